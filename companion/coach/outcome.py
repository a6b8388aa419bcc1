"""What a plan leads to: as an `Outlook` for the evaluator to rate, and as an `Outcome` for reasons to speak of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from companion.coach.matchbook import FACE_COUNT, SHARE_OF_DECK, Faces, Floats, cards_of, counts, faces_of, fits_under
from companion.coach.plans import Plan
from companion.coach.position import Position
from companion.game.cards import WILD_DOS, Card
from companion.game.matching import matches_on
from companion.game.turn import Match, Turn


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
    row, mains, has_extras = faces_of(turn.row), turn.main_piles, turn.rules.has_extra_piles

    @cache
    def left_after(piles: tuple[int, ...]) -> tuple[Faces, int, Faces]:
        cleared = turn.matched_piles.union(piles)
        left = [pile for pile in range(len(row)) if pile not in cleared]
        return tuple(row[at] for at in left), turn.refills_due(cleared), tuple(row[at] for at in left if at >= mains)

    def outlook(plan: Plan) -> Outlook:
        left, fresh, extras = left_after(tuple([play.pile for play in plan.plays]))
        doubles = sum([play.is_double for play in plan.plays])
        sizes = tuple([size + doubles for size in opponents])
        extras += plan.placed if has_extras else ()
        plays_on = bool(plan.plays) and turn.waits_for_refill
        return Outlook(plan.hand, left + plan.placed, fresh, extras, sizes, plan.draws, plays_on)

    return [outlook(plan) for plan in plans]


Cards = tuple[Card, ...]


class Outcome:
    """`row` is what stays of the row, with the cards placed and without the `fresh` ones to come."""

    def __init__(self, position: Position, plan: Plan) -> None:
        self.position, self.plan, turn = position, plan, position.turn
        (self._outlook,) = outlooks(turn, position.opponents, [plan])
        self.kept, self.placed, self.row = cards_of(plan.hand), cards_of(plan.placed), cards_of(self._outlook.row)
        self.fresh = self._outlook.fresh
        self.matches = [(cards_of(play.cards), turn.row[play.pile]) for play in plan.plays]
        self.shed = (*(card for cards, _ in self.matches for card in cards), *self.placed)
        self.held = len(self.kept) + plan.draws
        self.doubles = sum(play.is_double for play in plan.plays)

    @property
    def ends_with(self) -> int | None:
        """The cards in hand at the end of the turn, if no more is matched. None where the rules ask for more first."""
        must_place = self._outlook.plays_on and self.position.turn.rules.has_two_card_rule and len(self.kept) == 2
        return None if self.plan.draws or must_place else len(self.kept)

    @property
    def twins_target(self) -> Card | None:
        """The row card on which two Wild DOS are spent together."""
        return next((target for cards, target in self.matches if cards == (WILD_DOS, WILD_DOS)), None)

    @cached_property
    def further_matches(self) -> list[tuple[Cards, Card]]:
        """Those that can be made straight afterwards, on cards now in the row. Pairs first."""
        if not self._outlook.plays_on:
            return []
        turn = replace(self.position.turn, row=self.row, hand=self.kept, matched=True)
        legal = [action for action in turn.legal_actions() if isinstance(action, Match)]
        return [(match.cards, self.row[match.pile]) for match in sorted(legal, key=lambda match: -len(match.cards))]

    @property
    def matches_kept(self) -> list[tuple[Cards, Card]]:
        """Those that the cards kept have on the row cards that stay."""
        return [(cards, card) for card in self.row for cards in matches_on(card, self.kept, self.position.turn.rules)]

    @property
    def last_card_target(self) -> Card | None:
        """A row card on which the only card kept could win."""
        return next((target for _, target in self.matches_kept), None) if self.held == 1 else None

    @cached_property
    def reach(self) -> float:
        """The share of the deck that the cards kept can match."""
        fits, hand = fits_under(self.position.turn.rules), counts([self.plan.hand])[0]
        pairs = (hand[fits.first] > 0) & (hand[fits.second] > fits.twins)
        return float((hand @ fits.singles + pairs @ fits.pairs > 0)[:FACE_COUNT] @ SHARE_OF_DECK)

    @cached_property
    def ways_to_match_row(self) -> Floats:
        """The shares of all cards, and of all pairs, that match something in `row`."""
        fits, row = fits_under(self.position.turn.rules), counts([self._outlook.row])[0]
        cards, pairs = (table[:, :FACE_COUNT] @ row > 0 for table in (fits.singles, fits.pairs))
        return np.array([cards @ SHARE_OF_DECK, pairs @ fits.share_of_pairs])

    def keeps_unlike(self, other: "Outcome") -> Cards:
        """The cards that this plan keeps and the other gives up, cheapest first."""
        return tuple((Counter(self.kept) - Counter(other.kept)).elements())
