"""Look one reply ahead: what the next player is likely to hold, and so to do with each card that is left in the row.

Each card of their hand gets a chance for every face. That starts from the cards not yet seen, and falls for the faces
that would have matched what they left alone while they held it. The chances are worked out, not sampled.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.coach.matchbook import CARDS, COPIES, FACE_COUNT, HAND_SUMS, Fits, Floats, counts, faces_of
from companion.coach.position import Position
from companion.game.cards import Card

# A bigger hand is taken for its newest cards.
_MOST_HELD = 9
# How often a player leaves a match that they hold: seldom, unless it would cost a wild.
_HOLDS_BACK = np.log([0.3 if card.is_wild_dos or card.is_wild_number else 0.06 for card in CARDS], dtype=np.float32)
# A count of copies may be wrong, so no face is ever ruled out.
_TRACE = 0.02


class Replies(NamedTuple):
    """One entry for each position."""

    # The chance of each face: for a fresh card, and for each card of the next player's hand.
    unseen: Floats
    held: Floats
    # The chance that they can match each face: by one card, by one with a bonus, by a pair, by a pair with a bonus.
    takes: Floats
    # What holds whichever plan is chosen.
    summary: Floats


def foresee(fits: Fits, positions: Sequence[Position]) -> Replies:
    seen = counts([faces_of(turn.hand + turn.row + shown.gone + shown.next_hand) for turn, _, shown in positions])
    unseen = np.maximum(COPIES - seen, _TRACE)
    unseen /= unseen.sum(axis=1, keepdims=True)
    missed = _missed(positions)
    held = _held(fits, positions, unseen, missed)
    flat = held.reshape(-1, FACE_COUNT)

    by_card = 1 - (1 - flat @ fits.singles).reshape(*held.shape[:2], -1).prod(axis=1)
    # Each pair is counted from its newer card, which tells whether the player held both when they missed.
    older = held[:, ::-1].cumsum(axis=1)[:, ::-1] - held
    pairs = held[:, :, fits.first] * older[:, :, fits.second] + held[:, :, fits.second] * older[:, :, fits.first]
    passed_over = (missed.reshape(-1, FACE_COUNT) @ fits.pairs[:, :FACE_COUNT].T).reshape(pairs.shape)
    pairs *= np.exp(np.minimum(passed_over, 4) * np.maximum(_HOLDS_BACK[fits.first], _HOLDS_BACK[fits.second]))
    chances = np.minimum(pairs.sum(axis=1) / (1 + fits.twins), 0.99)
    by_pair = 1 - np.exp(np.log1p(-chances) @ fits.pairs)

    takes = np.hstack([by_card, by_pair]).reshape(len(positions), 4, FACE_COUNT)
    knows = [(bool(shown.gone), bool(shown.missed)) for _, _, shown in positions]
    summary = [np.array(knows) / 2, held.sum(axis=1) @ HAND_SUMS, (unseen - COPIES / COPIES.sum()) @ HAND_SUMS * 10]
    return Replies(unseen, held, takes, np.concatenate(summary, axis=1, dtype=np.float32))


def _missed(positions: Sequence[Position]) -> Floats:
    """For each card of the next player's hand, newest first: how often they missed each face while holding it."""
    depth = min(max(position.opponents[0] for position in positions), _MOST_HELD)
    missed: list[tuple[Card, ...]] = [()] * (len(positions) * depth)
    for place, (_, _, shown) in enumerate(positions):
        for cards, drawn_since in () if shown.next_hand else shown.missed:
            if drawn_since < depth:
                missed[place * depth + drawn_since] += cards
    return counts([faces_of(cards) if cards else () for cards in missed]).reshape(-1, depth, FACE_COUNT).cumsum(axis=1)


def _held(fits: Fits, positions: Sequence[Position], unseen: Floats, missed: Floats) -> Floats:
    passed_over = (missed.reshape(-1, FACE_COUNT) @ fits.singles[:, :FACE_COUNT].T).reshape(missed.shape)
    held: Floats = unseen[:, None] * np.exp(np.minimum(passed_over, 4) * _HOLDS_BACK)
    held /= held.sum(axis=2, keepdims=True)
    for place, (_, opponents, shown) in enumerate(positions):
        held[place, min(opponents[0], _MOST_HELD) :] = 0
        if known := faces_of(shown.next_hand[-_MOST_HELD:]):
            held[place, : len(known)] = np.eye(FACE_COUNT)[list(known)]
    return held
