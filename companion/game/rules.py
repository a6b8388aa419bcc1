"""The settings of a table. The two rule sets are presets of them."""

from dataclasses import dataclass
from typing import Literal

from companion.errors import InputError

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
            raise InputError(f"There are no rules called {self.name!r}. Choose house or mattel.")
        if self.target < 1:
            raise InputError("The target must be at least 1 point.")
        if self.hash_needs_colour not in ("never", "alone", "always"):
            raise InputError("A # needs the row card's colour never, alone or always.")
        if self.stall_circuits is not None and self.stall_circuits < 1:
            raise InputError("A stall takes at least one circuit without a match.")
        if self.deck_size not in (108, 112):
            raise InputError("The deck has 108 or 112 cards.")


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
