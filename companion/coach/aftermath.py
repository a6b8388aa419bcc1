"""What a plan leads to, in the terms that reasons are given in."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from companion.coach.matchbook import cards_of
from companion.coach.outlook import outlooks
from companion.coach.plans import Plan
from companion.coach.shown import Position
from companion.coach.tables import FACE_COUNT, SHARE_OF_DECK, Floats, counts, fits_under
from companion.game.cards import WILD_DOS, Card
from companion.game.matching import matches_on
from companion.game.turn import Match

Cards = tuple[Card, ...]


class Aftermath:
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
    def last_card_target(self) -> Card | None:
        """A row card on which the only card kept could win."""
        rules = self.position.turn.rules
        return next((card for card in self.row if self.held == 1 and any(matches_on(card, self.kept, rules))), None)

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

    def keeps_unlike(self, other: "Aftermath") -> Cards:
        """The cards that this plan keeps and the other gives up, cheapest first."""
        return tuple((Counter(self.kept) - Counter(other.kept)).elements())
