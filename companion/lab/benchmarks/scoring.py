"""Count generated end-of-round layouts as the dashboard does, with no corrections."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from companion.game.cards import Card, full_deck, points
from companion.game.rules import MATTEL
from companion.game.sheet import Sheet
from companion.lab.render import layouts
from companion.lab.render.gestures import Gestures
from companion.lab.render.rooms import random_seats, random_setting
from companion.lab.render.stage import Prop, Stage
from companion.live.follower import Follower
from companion.record.count import HEAP, Count
from companion.record.rounds import fold
from companion.scoring.checks import line_checks, round_checks
from companion.scoring.counting import KnownPile, known_piles, with_picture
from companion.vision import Recogniser
from companion.vision.careful_reading import read_carefully
from companion.vision.geometry import OUTLINE, project
from companion.vision.pictures import Still

_SHEET = Sheet(rules=MATTEL)


@dataclass(frozen=True)
class Outcome:
    exact: bool
    doubted: bool


@dataclass(frozen=True)
class LayoutResult:
    """The same picture, counted by a camera that had the table in view before, and as a photo on its own."""

    seed: int
    followed: Outcome
    photo: Outcome


def count_layout(seed: int, recogniser: Recogniser) -> LayoutResult:
    """The count is told no hand sizes, so a missed card raises no doubt here, as it would in a followed round."""
    rng = Random(seed)
    deck = full_deck()
    rng.shuffle(deck)
    stage = Stage(random_setting(rng), rng)
    _set_table(stage, deck, rng)
    follower = Follower(recogniser, fold())
    for frame in stage.wait(1.5):
        follower.see(frame)

    hand = [deck.pop() for _ in range(rng.randint(3, 12))]
    _lay_out(stage, hand, rng)
    picture = next(stage.wait(1)).picture
    still = Still.of(picture, read_carefully(recogniser, picture))
    known = known_piles(follower.piles, fold().round)
    return LayoutResult(seed, _count(still, known, hand), _count(still, (), hand))


def _count(still: Still, known: tuple[KnownPile, ...], hand: list[Card]) -> Outcome:
    if not still.reading.cards:
        return Outcome(exact=False, doubted=True)  # the dashboard says that it sees no cards
    count, played = with_picture(Count(), HEAP, still, bool(known), known), fold().round
    doubted = bool(count.doubts) or any(line_checks(count, played, HEAP)) or any(round_checks(count, played, _SHEET))
    return Outcome(count.points == points(hand), doubted)


def _set_table(stage: Stage, deck: list[Card], rng: Random) -> None:
    """The stock, a face-up discard pile and a row of two to four, half the time with the last match still on it."""
    hands, [seat] = Gestures(stage, rng, stock_on_left=rng.random() < 0.5), random_seats(rng, 1)
    hands.put([hands.stock]).act()
    for _ in range(2):
        hands.add_to_row(deck.pop(), 0).act()
        hands.match(0, [deck.pop()], [0.4]).act()
        for stop in hands.clear(0, seat):
            stop.act()
    for place in range(rng.randint(2, 4)):
        hands.add_to_row(deck.pop(), place).act()
    if rng.random() < 0.5:
        hands.match(rng.randrange(2), [deck.pop()], [rng.uniform(0.38, 0.55)]).act()
    stage.redraw()


def _lay_out(stage: Stage, hand: list[Card], rng: Random) -> None:
    """In front of the row, side by side or overlapping so that each index shows, and all within the picture."""
    step = rng.uniform(1.1, 1.3) if len(hand) <= 8 and rng.random() < 0.6 else rng.uniform(0.48, 0.75)
    middle = rng.uniform(-1, 1)
    props = [
        Prop(card, middle + (place - (len(hand) - 1) / 2) * step, 1.75 + rng.uniform(-0.1, 0.1), rng.uniform(-5, 5))
        for place, card in enumerate(hand)
    ]
    while not all(_in_view(stage, prop) for prop in props):
        props = [replace(prop, x=(prop.x - middle / 10) * 0.99) for prop in props]
    stage.props += [replace(prop, degrees=prop.degrees + rng.choice([0, 180])) for prop in props]
    stage.redraw()


def _in_view(stage: Stage, prop: Prop) -> bool:
    across = project(stage.view @ layouts.pose(prop.x, prop.y, prop.degrees), OUTLINE)[:, 0]
    return bool(np.all((across >= 0) & (across < stage.setting.size[0])))


def summarise(results: Iterable[LayoutResult]) -> dict[str, float]:
    tallies = Counter[str]()
    layouts_counted = 0
    for result in results:
        layouts_counted += 1
        for way, count in (("camera", result.followed), ("photo alone", result.photo)):
            tallies[f"{way}: exact, %"] += count.exact
            tallies[f"{way}: wrong with no doubt shown, %"] += not (count.exact or count.doubted)
            tallies[f"{way}: a doubt shown, %"] += count.doubted
    return {"layouts": layouts_counted} | {name: round(100 * n / layouts_counted, 1) for name, n in tallies.items()}
