"""The built-in demo, for people with no camera or no cards: a game to watch and a photo to try."""

from dataclasses import dataclass
from random import Random

from companion.artwork.faces import draw_back, draw_card
from companion.game.notation import parse_cards
from companion.game.rules import HOUSE, Rules
from companion.lab.render import camera, layouts
from companion.lab.render.rooms import felt
from companion.lab.render.scene import Scene
from companion.lab.render.simulation import Simulation
from companion.lab.render.stage import Frames, Setting
from companion.lab.render.surfaces import Picture


@dataclass(frozen=True)
class DemoGame:
    """A source of frames: an endless simulated game, with a foul now and then. Seat 0 plays first."""

    rules: Rules = HOUSE
    players: int = 2
    seed: int = 1
    name: str = "Demo game"
    live: bool = False

    def frames(self, every_s: float = 0.0) -> Frames:
        rng = Random(self.seed)
        setting = Setting(cloth=felt(rng, (640, 360)), card_share=0.082)
        return Simulation(self.rules, self.players, setting, rng, foul_share=0.3, foul_lies_s=4).frames()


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
