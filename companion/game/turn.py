"""What a player may do next, from what that player can see."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from companion.game.cards import Card
from companion.game.matching import find_fault, matches_on
from companion.game.rules import Rules
from companion.game.verdicts import judge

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
    # Only under `mattel`: the piles matched so far and, once the row is refilled, the bonus cards due.
    matched_piles: frozenset[int] = frozenset()
    bonus_cards_due: int = 0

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

    def refusal(self, action: Action) -> str | None:
        """Why the action is not allowed now, or None if it is."""
        if isinstance(action, Match | Place):
            if not action.cards:
                return "Choose at least one card."
            for card, count in Counter(action.cards).items():
                if count > self.hand.count(card):
                    return f"You do not hold {'another' if card in self.hand else 'a'} {card.name}."
        if isinstance(action, Match) and not 0 <= action.pile < len(self.row):
            return "There is no such card in the row."
        out_of_order = self._house_refusal(action) if self.rules.name == "house" else self._mattel_refusal(action)
        if out_of_order:
            return out_of_order
        if isinstance(action, Match) and find_fault(self.row[action.pile], action.cards, self.rules):
            return judge(self.row[action.pile], action.cards, self.rules).reason
        return self._draw_refusal() if isinstance(action, Draw) else None

    def _house_refusal(self, action: Action) -> str | None:
        if len(self.hand) == 2 and (self.matched or not self.drawn):
            going_out = isinstance(action, Match) and len(action.cards) == 2
            if (isinstance(action, Place) and len(action.cards) == 1) or (going_out and self.rules.last_pair_goes_out):
                return None
            ruling = " (A ruling: this holds even for two that would match.)" if isinstance(action, Match) else ""
            return f"With two cards left, put one of them beside the row and end your turn.{ruling}"
        if isinstance(action, Place):
            return "A card goes beside the row only when a turn starts with two cards, or a match leaves two."
        if isinstance(action, Match) and self.drawn and not self.matched and len(self.hand) <= 2:
            return "After drawing to your last card the turn ends, without playing."
        if isinstance(action, Pass) and not (self.drawn or self.matched):
            return "You have a match, so make one." if self.matches() else "You have no match, so draw a card."
        return None

    def _mattel_refusal(self, action: Action) -> str | None:
        if self.bonus_cards_due:
            if isinstance(action, Place) and len(action.cards) == self.bonus_cards_due:
                return None
            if isinstance(action, Match):
                return "Matching is over once the row is refilled: a fresh card waits for the next player."
            cards = "one card" if self.bonus_cards_due == 1 else f"{self.bonus_cards_due} cards"
            return f"Put {cards} from your hand in the row for your bonus. (A ruling: placing is compulsory.)"
        if isinstance(action, Match) and action.pile in self.matched_piles:
            return f"The {self.row[action.pile].name} has been matched already: each row card takes one match a turn."
        if isinstance(action, Place):
            if self.matched:
                return "After a match, cards go in the row only for a bonus, once the row is refilled."
            if not self.drawn:
                return "Start your turn with a match or a draw."
            if len(action.cards) != 1:
                return "After a draw, add exactly one card to the row."
        if isinstance(action, Pass) and not self.matched:
            return "Make a match or add a card to the row." if self.drawn else "Start your turn with a match or a draw."
        return None

    def _draw_refusal(self) -> str | None:
        if self.matched:
            return "There is no draw after a match."
        if self.drawn:
            return "You have drawn already: it is one card a turn."
        if not self.rules.may_draw_with_match and self.matches():
            ruling = " (A ruling: no drawing while you hold a match.)" if self.rules.name == "house" else ""
            return f"You have a match, so make one instead of drawing.{ruling}"
        return None
