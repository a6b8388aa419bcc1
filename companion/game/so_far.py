"""A turn as an onlooker knows it: what has been done, but not which cards are held. `turn` is the player's side."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.rules import Rules


class Placing(StrEnum):
    """Why a card goes from the hand into the row."""

    TWO_LEFT = "two-left"
    BONUS = "bonus"
    AFTER_DRAW = "after-draw"


@dataclass(frozen=True, kw_only=True)
class SoFar:
    """`placed` and `bonus_cards` count cards put in the row and earned. `uncleared`: a match still lies on the row.

    >>> from companion.game import MATTEL
    >>> turn = SoFar(rules=MATTEL, matched=True, bonus_cards=2, placed=1)
    >>> turn.placements_due, turn.placing, turn.is_over
    (1, <Placing.BONUS: 'bonus'>, False)
    """

    rules: Rules
    hand_size: int | None = None
    drawn: bool = False
    matched: bool = False
    placed: int = 0
    bonus_cards: int = 0
    uncleared: bool = False

    @property
    def has_begun(self) -> bool:
        return self.drawn or self.matched or self.placed > 0

    @property
    def placements_due(self) -> int:
        """Cards that the player must still put in the row, as far as is known. After a draw, a match does instead."""
        if self.rules.has_two_card_rule:
            return int(self.hand_size == 2 and not self.placed and (self.matched or not self.drawn))
        due = (self.bonus_cards if self.matched else self.drawn) - self.placed
        return max(0, due if self.hand_size is None else min(due, self.hand_size))

    @property
    def placing(self) -> Placing | None:
        """Why a card is due in the row, if one is."""
        if not self.placements_due:
            return None
        if self.rules.has_two_card_rule:
            return Placing.TWO_LEFT
        return Placing.BONUS if self.matched else Placing.AFTER_DRAW

    @property
    def matching_is_over(self) -> bool:
        """Placing a card ends it, and so does a draw to a last card, or clearing the row at the end of the turn."""
        drew_to_last = self.rules.has_two_card_rule and self.drawn and not self.matched and self.hand_size == 2
        return self.placed > 0 or drew_to_last or (self.matched and not self.uncleared and not self.clearing_is_due)

    @property
    def clearing_is_due(self) -> bool:
        """Whether a match is cleared and replaced before the player goes on. If not, it lies until the turn ends."""
        return self.rules.refills_at_once

    @property
    def is_over(self) -> bool:
        """Whether the rules leave this player nothing more to do."""
        return self.matching_is_over and not self.placements_due

    @property
    def is_probably_over(self) -> bool:
        """Whether the next card is more likely to come from the next player, though this one might go on."""
        return self.is_over or (self.rules.refills_at_once and self.has_begun and not self.placements_due)

    @property
    def call_is_due(self) -> bool:
        return self.rules.has_call and self.hand_size == 2


def is_stalled(rules: Rules, players: int, turns_without_match: int) -> bool:
    """Whether nobody has matched for so long that the main piles may be dealt afresh."""
    return 0 < (rules.stall_circuits or 0) * players <= turns_without_match
