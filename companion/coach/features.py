"""Describe outlooks in numbers. No feature names a colour, so what is learned about red holds for blue."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion.coach.matchbook import CARDS, FACE_COUNT, HAND_SUMS, RANKS, SHARE_OF_DECK, Floats, counts, fits_under
from companion.coach.outcome import Outlook, outlooks
from companion.coach.plans import Plan
from companion.coach.position import Position
from companion.coach.replies import Replies, foresee
from companion.game.cards import Colour

_COLOURS = np.array([[card.colour == colour for colour in Colour] for card in CARDS], np.float32)
# The chance of a fresh card, given its rank and overall.
_CHANCES = np.column_stack([RANKS / RANKS.sum(axis=0), SHARE_OF_DECK * 2]).astype(np.float32)
# Hands beyond these sizes are too rare to learn from, so bigger ones are rated as if they were no bigger.
_BIG_HAND, _LONG_ROW = 30, 8
_ANYBODY_NEARLY_OUT = slice(0, 4)
_EASE = (0.2, 0.3, 0.45, 0.7)


def features(positions: Sequence[Position], plans: Sequence[Sequence[Plan]]) -> Floats:
    """One row of numbers for each plan of each position. The positions share their rules."""
    fits = fits_under(positions[0].turn.rules)
    ahead = [
        o for (turn, opponents, _), its in zip(positions, plans, strict=True) for o in outlooks(turn, opponents, its)
    ]
    owners = np.repeat(np.arange(len(positions)), [len(its) for its in plans])
    replies = Replies(*(part[owners] for part in foresee(fits, positions)))
    count = len(ahead)
    hands = counts([outlook.hand for outlook in ahead])
    rows = counts([outlook.row for outlook in ahead])
    extras = counts([outlook.extras for outlook in ahead])
    sizes = np.array([_sizes(len(o.hand), len(o.row), o.fresh, o.opponents, o.draws, o.plays_on) for o in ahead])

    pairs = ((hands[:, fits.first] > 0) & (hands[:, fits.second] > fits.twins)).astype(np.float32)
    # Which faces the hand matches: by one card, by one with a bonus, by a pair, by a pair with a bonus, and at all.
    reach = np.minimum(np.hstack([hands @ fits.singles, pairs @ fits.pairs]), 1).reshape(count, 4, FACE_COUNT)
    reach = np.concatenate([reach, reach.max(axis=1, keepdims=True)], axis=1)
    on_row = (reach * rows[:, None, :]).sum(axis=2)

    # Which cards and pairs fit the row, without and with a bonus: the next player's chances, and the hand's own.
    cards_fit = np.minimum(rows @ fits.singles_by_target, 1).reshape(count, 2, -1)
    pairs_fit = np.minimum(rows @ fits.pairs_by_target, 1).reshape(count, 2, -1)
    chances = np.hstack([cards_fit @ SHARE_OF_DECK, pairs_fit @ fits.share_of_pairs])
    held = np.array([min(outlook.opponents[0], _BIG_HAND) for outlook in ahead], np.float32)[:, None]
    tries = np.hstack([held, held, held * (held - 1) / 2, held * (held - 1) / 2])
    threats = 1 - np.maximum(1 - chances, 0) ** tries

    # Points in the hand matter only as far as somebody may go out, and one layer learns such a product slowly.
    sums = hands @ HAND_SUMS
    next_goes_out = np.hstack(
        [threats[:, :1] * (held == 1), threats[:, 1:3] * (held == 2), threats[:, 3:] * (held == 3)]
    )
    danger = np.hstack([next_goes_out, sizes[:, _ANYBODY_NEARLY_OUT]])

    # How easily each card of the hand goes on a fresh card, alone or with a partner, and how many go on the row.
    ease = fits.card_chances + pairs @ fits.pair_chances
    own_pairs = pairs_fit * pairs[:, None, :]
    stuck = (hands * (cards_fit[:, 0] + own_pairs[:, 0] @ fits.members == 0)).sum(axis=1)

    columns = [
        sizes,
        sums,
        next_goes_out,
        danger * sums[:, -1:],
        np.sort(hands @ _COLOURS, axis=1) / 4,
        (reach @ _CHANCES).reshape(count, -1) / 2,
        np.minimum(rows @ RANKS, 3),
        np.minimum(extras @ RANKS, 2),
        np.minimum(on_row, 1),
        np.minimum(on_row, 4) / 2,
        np.minimum((cards_fit * hands[:, None, :]).sum(axis=2), 6) / 2,
        np.minimum(own_pairs.sum(axis=2), 6) / 2,
        chances * 2,
        threats,
        # A network with fewer inputs reads the first ones, so new columns go at the end.
        np.column_stack([np.minimum((hands * (ease < most)).sum(axis=1), 8) / 3 for most in _EASE]),
        np.column_stack([stuck == 0, stuck <= 1, stuck <= 2, np.minimum(stuck, 10) / 4]),
        np.einsum("okf,of->ok", reach, replies.unseen - SHARE_OF_DECK) * 8,
        replies.summary,
        *_after_reply(ahead, replies, rows, cards_fit, reach, sums[:, -1:]),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _after_reply(
    ahead: Sequence[Outlook], replies: Replies, rows: Floats, cards_fit: Floats, reach: Floats, points: Floats
) -> list[Floats]:
    """What the next player can do with the row that is left, and what is then still there for this hand."""
    takes = replies.takes
    held, fresh = np.array([(min(o.opponents[0], _BIG_HAND), o.fresh) for o in ahead], np.float32).T[:, :, None]
    no_card = (1 - cards_fit @ replies.held.transpose(0, 2, 1)).prod(axis=2)
    no_pair = (1 - takes[:, 2:] * np.minimum(rows, 1)[:, None]).prod(axis=2)
    on_fresh = np.einsum("okf,of->ok", takes, replies.unseen)
    threats = 1 - np.hstack([no_card, no_pair]) * np.maximum(1 - on_fresh, 0) ** fresh
    stays = (1 - takes[:, 0]) * (1 - takes[:, 2])
    sheds = 2 - stays + takes[:, 2] - (1 - takes[:, 1]) * (1 - takes[:, 3])
    shed = np.minimum((sheds * (rows + fresh * replies.unseen)).sum(axis=1, keepdims=True), 10)
    goes_out = np.hstack(
        [threats[:, :1] * (held == 1), threats[:, 1:3] * (held == 2), threats[:, 2:] * (held == 3), shed >= held]
    )
    left_for_me = reach * (np.minimum(rows, 2) * stays)[:, None]
    return [
        threats,
        on_fresh,
        (1 - threats[:, :1]) * (1 - threats[:, 2:3]),
        shed / 3,
        np.clip(shed - held, -3, 1) / 2,
        goes_out,
        goes_out * points,
        np.minimum(left_for_me.max(axis=2), 1),
        np.minimum(left_for_me.sum(axis=2), 3) / 2,
    ]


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
