"""Count hands that lie beside the game's box, as a photo is counted for a score, with no corrections."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from companion.game.cards import points
from companion.lab.render.scene import Scene
from companion.lab.training.evaluate import BY_THE_BOX, make_scene, truth_of
from companion.progress import with_bar
from companion.scoring.counting import sort_out
from companion.vision import Reading, Recogniser
from companion.vision.careful_reading import read_carefully
from companion.words import Message


def count_by_the_box(recogniser: Recogniser, seeds: Sequence[int]) -> dict[str, float]:
    figures = Counter[str](scenes=len(seeds))
    for seed in with_bar(seeds, Message("measure-counting")):
        scene = hand_by_the_box(seed)
        figures.update(mark(scene, read_carefully(recogniser, scene.picture)))
    return dict(figures)


def hand_by_the_box(seed: int) -> Scene:
    """Every card of the hand shows a whole index, so that there is one right total."""
    rng = Random(f"box {seed}")
    while True:
        scene = make_scene(BY_THE_BOX, rng)
        due, there = truth_of(scene)
        if due == there:
            return scene


def mark(scene: Scene, reading: Reading) -> dict[str, int]:
    """A real card is lost if it is neither counted nor asked about, for whatever reason."""
    hand, _ = truth_of(scene)
    shown = list(sort_out(reading).values())
    counted = Counter(card.card for card in shown if card.card and not card.aside)
    is_exact, is_doubted = points(counted.elements()) == points(hand.elements()), any(card.doubt for card in shown)
    return {
        "exact totals": int(is_exact),
        "totals with a doubt": int(is_doubted),
        "wrong totals with no doubt": int(not is_exact and not is_doubted),
        "real cards": hand.total(),
        "real cards lost": (hand - Counter(card.card for card in shown if card.card)).total(),
        "other cards counted": (counted - hand).total(),
    }
