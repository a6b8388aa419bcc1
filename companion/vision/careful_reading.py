"""Read a picture that a score will rest on: three times, turned differently, and compare."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision import Reading, Recogniser, SeenCard
from companion.vision.crops import Picture, Pyramid
from companion.vision.geometry import moved_by, overlap, width_of
from companion.vision.hidden_cards import find_hidden

_QUARTER_TURNS = (0, 1, 2)
_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180}
# The reader's crops gain nothing from cards that are wider than this.
_ENOUGH_PX = 120
# In card widths. Neighbours in a hand lie further apart than this, or their indices would not show.
_SAME_PLACE = 0.3
_NOT_WORTH_ASKING = 0.2
_ECHO = 0.4
# Below this confidence a card is more probably not there.
LIKELY = 0.5


def read_carefully(recogniser: Recogniser, picture: Picture) -> Reading:
    """A real card is there in every look, and a trick of the light is not. Confidence is the mean over all looks."""
    first = recogniser.read(picture)
    if first.warning:
        return first
    found = [[seen] for seen in first.cards]
    smallest_px = min((width_of(seen.corners) for seen in first.cards), default=0.0)
    halvings = int(math.log2(max(smallest_px / _ENOUGH_PX, 1)))
    smaller = Pyramid(picture).level(halvings)
    for turns in _QUARTER_TURNS[1:]:
        unmatched = list(found)
        for seen in sorted(_look(recogniser, smaller, turns, 2**halvings), key=lambda seen: -seen.confidence):
            twins = [looks for looks in unmatched if _gap(looks, seen) < _SAME_PLACE]
            if twins:
                looks = min(twins, key=lambda looks: _gap(looks, seen))
                unmatched.remove(looks)
                looks.append(seen)
            else:
                found.append([seen])
    cards = [
        replace(
            max(looks, key=lambda seen: seen.confidence),
            confidence=sum(seen.confidence for seen in looks) / len(_QUARTER_TURNS),
        )
        for looks in found
    ]
    cards = _name_the_unknown(cards)
    cards = [replace(seen, confidence=min(seen.confidence, _ECHO)) if is_echo(seen, cards) else seen for seen in cards]
    # A doubt over a face that nobody could name, in one look alone, would be noise.
    kept = [seen for seen in cards if seen.confidence > (_NOT_WORTH_ASKING if seen.card else LIKELY)]
    kept += find_hidden(picture, Reading(cards=tuple(kept), backs=first.backs))
    return Reading(cards=tuple(sorted(kept, key=lambda seen: seen.corners[:, 0].mean())), backs=first.backs)


def _name_the_unknown(cards: list[SeenCard]) -> list[SeenCard]:
    """Where some looks name a card and others cannot, all agree that it is there. Its face stays in doubt."""
    kept = [seen for seen in cards if seen.card]
    for unknown in (seen for seen in cards if not seen.card):
        named = [seen for seen in kept if seen.card and moved_by(seen.corners, unknown.corners) < _SAME_PLACE]
        if not named:
            kept.append(unknown)
        elif not (best := max(named, key=lambda seen: seen.confidence)).sure:
            kept[kept.index(best)] = replace(best, confidence=min(best.confidence + unknown.confidence, 0.8))
    return kept


def is_echo(seen: SeenCard, cards: Sequence[SeenCard]) -> bool:
    """Whether an unsure card is more probably a second sight of a sure one, on which it lies."""
    twins = [other for other in cards if other.sure and other.card == seen.card]
    return not seen.sure and any(overlap(twin.corners, seen.corners) > 0.7 for twin in twins)


def _gap(looks: list[SeenCard], seen: SeenCard) -> float:
    return min(moved_by(look.corners, seen.corners) for look in looks) if looks[0].card == seen.card else np.inf


def _look(recogniser: Recogniser, picture: Picture, quarter_turns: int, scale: int) -> list[SeenCard]:
    turned = np.asarray(cv2.rotate(picture, _ROTATIONS[quarter_turns]), np.uint8)
    cards = []
    for seen in recogniser.read(turned).cards:
        corners, (height, width) = seen.corners, turned.shape[:2]
        for _ in range(quarter_turns):
            corners, height, width = np.c_[height - 1 - corners[:, 1], corners[:, 0]], width, height
        cards.append(replace(seen, corners=(corners + 0.5) * scale - 0.5))
    return cards
