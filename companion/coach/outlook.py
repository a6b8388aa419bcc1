"""What a player knows just after a plan: the position that the evaluator rates."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.coach.matchbook import Faces, faces_of
from companion.coach.plans import Plan
from companion.game.turn import MAIN_PILES, Turn


class Outlook(NamedTuple):
    hand: Faces
    # The row without the cards that will be dealt to it, of which there are `fresh`.
    row: Faces
    fresh: int
    # Only under `house`: those cards of `row` that are extra piles.
    extras: Faces
    # Hand sizes in playing order, after any draws for double bonuses.
    opponents: tuple[int, ...]
    draws: bool
    plays_on: bool


def outlooks(turn: Turn, opponents: Sequence[int], plans: Sequence[Plan]) -> list[Outlook]:
    row, sizes = faces_of(turn.row), tuple(opponents)
    if turn.rules.refills_at_once:
        return [_after_house(row, sizes, plan) for plan in plans]
    return [_after_mattel(row, turn.matched_piles, sizes, plan) for plan in plans]


def _after_house(row: Faces, sizes: tuple[int, ...], plan: Plan) -> Outlook:
    mains, extras = row[:MAIN_PILES], row[MAIN_PILES:] + plan.placed
    if plan.plays:
        pile = plan.plays[0].pile
        if pile < MAIN_PILES:
            mains = mains[:pile] + mains[pile + 1 :]
        else:
            extras = row[MAIN_PILES:pile] + row[pile + 1 :]
    return Outlook(plan.hand, mains + extras, MAIN_PILES - len(mains), extras, sizes, plan.draws, bool(plan.plays))


def _after_mattel(row: Faces, matched: frozenset[int], sizes: tuple[int, ...], plan: Plan) -> Outlook:
    cleared = matched.union([play.pile for play in plan.plays])
    left = tuple([face for pile, face in enumerate(row) if pile not in cleared])
    if doubles := sum([play.is_double for play in plan.plays]):
        sizes = tuple([size + doubles for size in sizes])
    return Outlook(plan.hand, left + plan.placed, max(MAIN_PILES - len(left), 0), (), sizes, plan.draws, False)
