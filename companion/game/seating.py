"""From the names that a table gives to its seats, and who deals first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from companion.errors import InputError
from companion.game.cards import full_deck
from companion.game.rules import Rules
from companion.game.sheet import Seat, Sheet, name_key
from companion.words import Message


@dataclass(frozen=True)
class Chair:
    """A seat as it was asked for. `player` is who sat in it before, if anybody did."""

    name: str
    player: int | None = None
    playing: bool = True
    deals: bool = False


def seats_for(chairs: Sequence[Chair], sheet: Sheet) -> tuple[Seat, ...]:
    """Points follow the person: a name that the sheet knows is that player, in whichever chair it is typed.

    Any other name renames whoever sat in that chair or, if they have moved, is a newcomer's.
    """
    known = {name_key(name): player for player, name in sheet.names.items()}
    named = [known.pop(name_key(chair.name), None) for chair in chairs]
    fresh, seats = count(max(sheet.names, default=-1) + 1), []
    for chair, player in zip(chairs, named, strict=True):
        stays = chair.player if chair.player in sheet.names and chair.player not in named else None
        if player is not None and stays is not None and sheet.has_left(player):
            raise InputError(Message("sheet-name-of-leaver", name=sheet.names[player]))
        player = stays if player is None else player
        seats.append(Seat(next(fresh) if player is None else player, chair.name.strip(), chair.playing))
    return tuple(seats)


def first_dealer(rules: Rules, players: int, rng: Random) -> int:
    """A seat, counted from 0. Where the highest card deals, wilds count 0 and players who tie draw again."""
    if not rules.highest_card_deals:
        return rng.randrange(players)
    seats = list(range(players))
    while len(seats) > 1:
        drawn = [0 if card.is_wild_dos else card.number or 0 for card in rng.sample(full_deck(), len(seats))]
        seats = [seat for seat, number in zip(seats, drawn, strict=True) if number == max(drawn)]
    return seats[0]
