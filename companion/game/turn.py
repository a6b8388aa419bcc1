"""What a player may do next, from what that player can see."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

from companion.game.cards import Card
from companion.game.matching import find_fault, matches_on
from companion.game.rules import Rules
from companion.game.verdicts import judgement
from companion.words import Message, Words

MAIN_PILES = 2


@dataclass(frozen=True)
class Match:
    """Put one card or a pair on the row card at position `pile`."""

    pile: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Draw:
    """Take one card from the stock."""


@dataclass(frozen=True)
class Place:
    """Add cards from the hand to the row."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Pass:
    """Stop matching."""


Action = Match | Draw | Place | Pass


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A moment in one player's turn. Under `house` the first two cards of `row` are the main piles."""

    rules: Rules
    row: tuple[Card, ...]
    hand: tuple[Card, ...]
    drawn: bool = False
    matched: bool = False
    # Only under `mattel`: the piles matched so far, and the bonus cards that they have earned.
    # Those become due once the row is refilled.
    matched_piles: frozenset[int] = frozenset()
    bonus_cards_earned: int = 0
    bonus_cards_due: int = 0

    @property
    def waits_for_refill(self) -> bool:
        """Whether a match is cleared before the next choice. If not, matches lie on the row until a `Pass`."""
        return self.rules.refills_at_once

    @property
    def main_piles(self) -> int:
        """How many piles, from the first, count towards the row's two. The rest are extra piles."""
        return min(MAIN_PILES, len(self.row)) if self.rules.has_extra_piles else len(self.row)

    def refills_due(self, cleared: Collection[int] = ()) -> int:
        """How many cards are turned up from the stock once these piles are cleared. No choice comes before that."""
        return max(MAIN_PILES - self.main_piles + sum([pile < self.main_piles for pile in cleared]), 0)

    def matches(self) -> list[Match]:
        """The matches that the hand holds, whether or not this is a moment to make one."""
        return [
            Match(pile, cards)
            for pile, target in enumerate(self.row)
            if pile not in self.matched_piles
            for cards in matches_on(target, self.hand, self.rules)
        ]

    def legal_actions(self) -> list[Action]:
        placements = combinations(sorted(self.hand, key=str), self.bonus_cards_due or 1)
        actions: list[Action] = [*self.matches(), Draw(), *map(Place, dict.fromkeys(placements)), Pass()]
        return [action for action in actions if self.refusal(action) is None]

    def refusal(self, action: Action) -> Words | None:
        """Why the action is not allowed now, or None if it is."""
        if isinstance(action, Match | Place):
            if not action.cards:
                return Message("turn-no-cards")
            for card, count in Counter(action.cards).items():
                if count > self.hand.count(card):
                    return Message("turn-not-another" if card in self.hand else "turn-not-held", card=card)
        if isinstance(action, Match) and not 0 <= action.pile < len(self.row):
            return Message("turn-not-in-row")
        out_of_order = self._house_refusal(action) if self.rules.name == "house" else self._mattel_refusal(action)
        if out_of_order:
            return out_of_order
        if isinstance(action, Match) and find_fault(self.row[action.pile], action.cards, self.rules):
            return judgement(self.row[action.pile], action.cards, self.rules).line
        return self._draw_refusal() if isinstance(action, Draw) else None

    def _house_refusal(self, action: Action) -> Words | None:
        if len(self.hand) == 2 and (self.matched or not self.drawn):
            going_out = isinstance(action, Match) and len(action.cards) == 2
            if (isinstance(action, Place) and len(action.cards) == 1) or (going_out and self.rules.last_pair_goes_out):
                return None
            return Message("turn-two-left-though-match" if isinstance(action, Match) else "turn-two-left")
        if isinstance(action, Place):
            return Message("turn-not-two-left")
        if isinstance(action, Match) and self.drawn and not self.matched and len(self.hand) <= 2:
            return Message("turn-drew-to-last")
        if isinstance(action, Pass) and not (self.drawn or self.matched):
            return Message("turn-must-match" if self.matches() else "turn-must-draw")
        return None

    def _mattel_refusal(self, action: Action) -> Words | None:
        if self.bonus_cards_due:
            if isinstance(action, Place) and len(action.cards) == self.bonus_cards_due:
                return None
            if isinstance(action, Match):
                return Message("turn-fresh-card")
            return Message("turn-bonus-due", count=self.bonus_cards_due)
        if isinstance(action, Match) and action.pile in self.matched_piles:
            return Message("turn-matched-already", card=self.row[action.pile])
        if isinstance(action, Place):
            if self.matched:
                return Message("turn-no-bonus")
            if not self.drawn:
                return Message("turn-not-begun")
            if len(action.cards) != 1:
                return Message("turn-add-one")
        if isinstance(action, Pass) and not self.matched:
            return Message("turn-match-or-add" if self.drawn else "turn-not-begun")
        return None

    def _draw_refusal(self) -> Words | None:
        if self.matched:
            return Message("turn-no-draw-after-match")
        if self.drawn:
            return Message("turn-drawn-already")
        if not self.rules.may_draw_with_match and self.matches():
            return Message("turn-match-not-draw-ruling" if self.rules.name == "house" else "turn-match-not-draw")
        return None
