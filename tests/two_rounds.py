"""A short film of two whole rounds, to give to the companion as its camera."""

from random import Random

from companion.game import HOUSE
from companion.lab.render.films import Film, write_film
from companion.lab.render.rooms import felt
from companion.lab.render.simulation import Simulation
from companion.lab.render.stage import Setting


def write_two_rounds(path):
    """Two play by `HOUSE`, and seat 1 deals first. It lasts 98 s. Returns each round's winning seat and points."""
    setting = Setting(cloth=felt(Random(0), (320, 180)), size=(1024, 576), card_share=0.078, frames_a_second=10)
    simulation = Simulation(HOUSE, 2, setting, Random(35), foul_share=0, ways=frozenset(), luck=1)
    write_film(Film(HOUSE, 2, setting, simulation, simulation.frames(rounds=2)), path)
    return [(played.winner, played.points) for played in simulation.truth.rounds]
