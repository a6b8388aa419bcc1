"""The built-in demo, for people with no camera or no cards: a game to watch and a photo to try."""

from dataclasses import dataclass, replace
from random import Random

from companion.artwork.faces import draw_back, draw_card
from companion.game.notation import parse_cards
from companion.game.rules import HOUSE
from companion.lab.render import camera, layouts
from companion.lab.render.rooms import felt
from companion.lab.render.scene import Scene
from companion.lab.render.simulation import Simulation
from companion.lab.render.stage import Frames, Setting
from companion.lab.render.surfaces import Picture
from companion.vision.sources import Pace

DEMO_RULES = replace(HOUSE, target=50)
# This deal brings a foul in the first turn, and a round to each player before the deciding one.
_SEED = 6


@dataclass(frozen=True)
class DemoGame:
    """A source of frames: a short game for two under `DEMO_RULES`, to its winner. Seat 1 deals."""

    name: str = "Demo game"
    live: bool = False

    def frames(self, every_s: float = 0.0) -> Frames:
        simulation = demo_simulation()
        simulation.stage.wanted = Pace(every_s).wants
        return simulation.evening()


def demo_simulation() -> Simulation:
    setting = Setting(cloth=felt(Random(0), (640, 360)), card_share=0.078)
    return Simulation(DEMO_RULES, 2, setting, Random(_SEED), foul_share=0.25, foul_lies_s=4, ways=frozenset(), luck=1)


def demo_photo() -> Picture:
    """The stock, a legal pair, a pair of two colours, an open row card, and a hand."""
    rng, size = Random(4), (1280, 800)
    scene, view = Scene(felt(rng, size)), camera.view(size, 122, 14, 16)
    scene.lay(draw_back(), view @ layouts.pose(-4.1, -1.5, -4))
    for x, cards in ((-1.6, "R7 R3 R4"), (0.7, "B9 G5 Y4"), (3.0, "Y6")):
        for place, card in enumerate(parse_cards(cards)):
            scene.lay(draw_card(card), view @ layouts.pose(x + 0.14 * place, -1.9 + 0.52 * place, rng.uniform(-5, 5)))
    hand = parse_cards("G1 G5 B6 W2 R8 Y#")
    for card, pose in zip(hand, layouts.fan(Random(0), len(hand)), strict=True):
        scene.lay(draw_card(card), view @ layouts.move(0, 1.55) @ pose)
    return scene.picture
