"""The settings of a table. The two rule sets are presets of them."""

from dataclasses import dataclass
from typing import Literal

from companion.errors import InputError
from companion.words import Message

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`name` chooses how a turn goes; the other fields are options, set with `dataclasses.replace`."""

    name: Literal["house", "mattel"]
    target: int
    pairs_share_colour: bool
    hash_needs_colour: Literal["never", "alone", "always"]
    may_draw_with_match: bool
    stall_circuits: int | None
    last_pair_goes_out: bool = False
    deck_size: Literal[108, 112] = 108

    def __post_init__(self) -> None:
        if self.name not in ("house", "mattel"):
            raise InputError(Message("rules-unknown", name=repr(self.name)))
        if self.target < 1:
            raise InputError(Message("rules-bad-target"))
        if self.hash_needs_colour not in ("never", "alone", "always"):
            raise InputError(Message("rules-bad-hash"))
        if self.stall_circuits is not None and self.stall_circuits < 1:
            raise InputError(Message("rules-bad-stall"))
        if self.deck_size not in (108, 112):
            raise InputError(Message("rules-bad-deck"))

    # Nothing outside this package looks at `name`: it asks one of these.

    @property
    def has_bonuses(self) -> bool:
        """A match in the row card's colour puts a card from the hand in the row, and a pair makes the others draw."""
        return self.name == "mattel"

    @property
    def has_call(self) -> bool:
        """A player with two cards calls "DOS"."""
        return self.name == "mattel"

    @property
    def places_after_draw(self) -> bool:
        """Whoever draws and does not match adds a card to the row. Otherwise a turn may be just a draw."""
        return self.name == "mattel"

    @property
    def highest_card_deals(self) -> bool:
        return self.name == "mattel"

    @property
    def refills_at_once(self) -> bool:
        """A matched pile is replaced at once, and the player may go on, also on the fresh card.

        Otherwise each card that was in the row takes one match, and all are cleared at the end of the turn.
        """
        return self.name == "house"

    @property
    def may_match_fresh_cards(self) -> bool:
        """A card that was turned up in this turn may be matched in it."""
        return self.refills_at_once

    @property
    def has_two_card_rule(self) -> bool:
        """A player with two cards puts one beside the row, which ends the turn."""
        return self.name == "house"

    @property
    def has_extra_piles(self) -> bool:
        """A card from the hand is an extra pile, which is not replaced and does not count towards the row's two."""
        return self.name == "house"

    @property
    def other(self) -> "Rules":
        """The other rule set, as it comes."""
        return MATTEL if self.name == "house" else HOUSE

    @property
    def title(self) -> Message:
        """What players call these rules."""
        if self.name == "mattel":
            return Message("rules-title-mattel")
        return Message("rules-title-house" if self.pairs_share_colour else "rules-title-house-any-pair")

    @property
    def summary(self) -> Message:
        """How the rule set differs from the other, in a line."""
        return Message(f"rules-summary-{self.name}")

    @property
    def source(self) -> Message:
        """Where the rule set comes from."""
        return Message(f"rules-source-{self.name}")


HOUSE = Rules(
    name="house",
    target=100,
    pairs_share_colour=True,
    hash_needs_colour="alone",
    may_draw_with_match=False,
    stall_circuits=3,
)
MATTEL = Rules(
    name="mattel",
    target=200,
    pairs_share_colour=False,
    hash_needs_colour="never",
    may_draw_with_match=True,
    stall_circuits=None,
)
PRESETS = {"house": HOUSE, "mattel": MATTEL}


def as_rules(given: Rules | str) -> Rules:
    """The rules themselves, or a rule set by its name."""
    if isinstance(given, Rules):
        return given
    if (name := str(given).strip().lower()) not in PRESETS:
        raise InputError(Message("rules-unknown", name=repr(given)))
    return PRESETS[name]
