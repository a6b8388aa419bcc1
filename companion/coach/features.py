"""Describe outlooks in numbers. No feature names a colour, so what is learned about red holds for blue."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.coach.matchbook import CARDS, POINTS, Faces, matchbook
from companion.coach.outlook import Outlook
from companion.game.cards import Colour, copies
from companion.game.rules import Rules

Floats = NDArray[np.float32]

_FACE_COUNT = len(CARDS)
_RANKS = np.array([[(card.number or 0) == rank for rank in range(11)] for card in CARDS], np.float32)
_COLOURS = np.array([[card.colour == colour for colour in Colour] for card in CARDS], np.float32)
_SHARE_OF_DECK = np.array([copies(card) / 108 for card in CARDS], np.float32)
_HAND_SUMS = np.column_stack([_RANKS / 2, np.array(POINTS) / 60]).astype(np.float32)
# The chance of a fresh card, given its rank and overall.
_CHANCES = np.column_stack([_RANKS / _RANKS.sum(axis=0), _SHARE_OF_DECK * 2]).astype(np.float32)
# Hands beyond these sizes are too rare to learn from, so bigger ones are rated as if they were no bigger.
_BIG_HAND, _LONG_ROW = 30, 8
_ANYBODY_NEARLY_OUT = slice(0, 4)


def features(rules: Rules, outlooks: Sequence[Outlook]) -> Floats:
    """One row of numbers for each outlook."""
    fits, count = _fits(rules), len(outlooks)
    hands = _counts([outlook.hand for outlook in outlooks])
    rows = _counts([outlook.row for outlook in outlooks])
    extras = _counts([outlook.extras for outlook in outlooks])
    sizes = np.array([_sizes(len(o.hand), len(o.row), o.fresh, o.opponents, o.draws, o.plays_on) for o in outlooks])

    pairs = ((hands[:, fits.first] > 0) & (hands[:, fits.second] > fits.twins)).astype(np.float32)
    # Which faces the hand matches: by one card, by one with a bonus, by a pair, by a pair with a bonus, and at all.
    reach = np.minimum(np.hstack([hands @ fits.singles, pairs @ fits.pairs]), 1).reshape(count, 4, _FACE_COUNT)
    reach = np.concatenate([reach, reach.max(axis=1, keepdims=True)], axis=1)
    on_row = (reach * rows[:, None, :]).sum(axis=2)

    # Which cards and pairs fit the row, without and with a bonus: the next player's chances, and the hand's own.
    cards_fit = np.minimum(rows @ fits.singles_by_target, 1).reshape(count, 2, -1)
    pairs_fit = np.minimum(rows @ fits.pairs_by_target, 1).reshape(count, 2, -1)
    chances = np.hstack([cards_fit @ _SHARE_OF_DECK, pairs_fit @ fits.share_of_pairs])
    held = np.array([min(outlook.opponents[0], _BIG_HAND) for outlook in outlooks], np.float32)[:, None]
    tries = np.hstack([held, held, held * (held - 1) / 2, held * (held - 1) / 2])
    threats = 1 - np.maximum(1 - chances, 0) ** tries

    # Points in the hand matter only as far as somebody may go out, and one layer learns such a product slowly.
    sums = hands @ _HAND_SUMS
    next_goes_out = np.hstack(
        [threats[:, :1] * (held == 1), threats[:, 1:3] * (held == 2), threats[:, 3:] * (held == 3)]
    )
    danger = np.hstack([next_goes_out, sizes[:, _ANYBODY_NEARLY_OUT]])

    columns = [
        sizes,
        sums,
        next_goes_out,
        danger * sums[:, -1:],
        np.sort(hands @ _COLOURS, axis=1) / 4,
        (reach @ _CHANCES).reshape(count, -1) / 2,
        np.minimum(rows @ _RANKS, 3),
        np.minimum(extras @ _RANKS, 2),
        np.minimum(on_row, 1),
        np.minimum(on_row, 4) / 2,
        np.minimum((cards_fit * hands[:, None, :]).sum(axis=2), 6) / 2,
        np.minimum((pairs_fit * pairs[:, None, :]).sum(axis=2), 6) / 2,
        chances * 2,
        threats,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


class _Fits:
    """The matchbook as matrices. Columns are the row card's faces, twice: for a match, and for one with a bonus."""

    def __init__(self, rules: Rules) -> None:
        book = matchbook(rules).on
        pairs = sorted({cards for matches in book for cards, _ in matches if len(cards) == 2})
        index = {cards: place for place, cards in enumerate([*((face,) for face in range(_FACE_COUNT)), *pairs])}
        table = np.zeros((len(index), 2, _FACE_COUNT), np.float32)
        for target, matches in enumerate(book):
            for cards, bonus in matches:
                table[index[cards], :, target] = 1, bonus
        by_card, by_pair = table[:_FACE_COUNT], table[_FACE_COUNT:]
        self.singles, self.pairs = by_card.reshape(_FACE_COUNT, -1), by_pair.reshape(len(pairs), -1)
        self.singles_by_target, self.pairs_by_target = (part.T.reshape(_FACE_COUNT, -1) for part in (by_card, by_pair))
        self.first, self.second = np.array(pairs).T
        self.twins = (self.first == self.second).astype(np.float32)
        self.share_of_pairs = _SHARE_OF_DECK[self.first] * _SHARE_OF_DECK[self.second] * (2 - self.twins)


@lru_cache(maxsize=64)
def _fits(rules: Rules) -> _Fits:
    return _Fits(rules)


def _counts(groups: Sequence[Faces]) -> Floats:
    cells = [place * _FACE_COUNT + face for place, group in enumerate(groups) for face in group]
    counts = np.bincount(np.array(cells, np.intp), minlength=len(groups) * _FACE_COUNT)
    return counts.reshape(len(groups), _FACE_COUNT).astype(np.float32)


@lru_cache(maxsize=4096)
def _sizes(hand: int, row: int, fresh: int, opponents: tuple[int, ...], draws: bool, plays_on: bool) -> Floats:
    sizes = [min(size, _BIG_HAND) for size in opponents]
    return np.array(
        [
            *(min(sizes) <= size for size in range(1, 6)),
            *(hand <= size for size in range(1, 9)),
            *(sizes[0] <= size for size in range(1, 6)),
            *(size / 8 for size in (min(hand, _BIG_HAND), sizes[0], min(sizes), sum(sizes) / len(sizes))),
            sum(size <= 2 for size in sizes) / 2,
            1 / len(sizes),
            len(sizes) / 4,
            min(row, _LONG_ROW) / 3,
            fresh >= 1,
            fresh >= 2,
            draws,
            plays_on,
        ],
        np.float32,
    )
