"""From the names that a table gives to its seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from companion.errors import InputError
from companion.game.entries import Seat, Seated
from companion.game.first_dealer import first_dealer
from companion.game.names import name_key
from companion.game.rules import Rules
from companion.game.sheet import Sheet, fill_in
from companion.words import Message


@dataclass(frozen=True)
class Chair:
    """A seat as it was asked for. `player` is None for somebody who has not been in this game yet."""

    name: str
    player: int | None = None
    playing: bool = True
    deals: bool = False


def seat(chairs: Sequence[Chair], rules: Rules, sheet: Sheet | None = None) -> Seated:
    """Whoever left and comes back under the same name gets their points back. A first dealer is drawn by lot."""
    known = sheet.names if sheet else {}
    seated = {chair.player for chair in chairs}
    gone = {name_key(name): player for player, name in known.items() if player not in seated}
    for chair in chairs:
        renamed = chair.player in known and name_key(chair.name) != name_key(known[chair.player])
        if renamed and name_key(chair.name) in gone:
            raise InputError(Message("sheet-name-of-leaver", name=known[gone[name_key(chair.name)]]))
    fresh = count(max(known, default=-1) + 1)
    seats = tuple(
        Seat(
            player=gone.pop(name_key(chair.name), next(fresh)) if chair.player is None else chair.player,
            name=chair.name.strip(),
            playing=chair.playing,
        )
        for chair in chairs
    )
    dealer = next((taken.player for taken, chair in zip(seats, chairs, strict=True) if chair.deals), None)
    if dealer is None and sheet is None:
        playing = fill_in([Seated(rules=rules, seats=seats)]).playing
        dealer = playing[first_dealer(rules, len(playing), Random())].player
    return Seated(rules=rules, seats=seats, dealer=dealer)
