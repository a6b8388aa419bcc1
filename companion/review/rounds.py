"""A saved game, round by round: each line of the score sheet with the moves that led to it."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from companion.errors import InputError
from companion.game.entries import Entry, RoundScored, Seated
from companion.game.names import name_key
from companion.game.sheet import Sheet
from companion.referee.events import Event
from companion.review.moves import Cards, Deal, Move, list_deals, renamed
from companion.storage.games import SavedGame, SavedGames


@dataclass(frozen=True)
class ReviewedRound:
    """`scored` and `number` are None for a deal that is not on the score sheet: abandoned, or still being played."""

    moves: tuple[Move, ...] = ()
    last_row: Cards = ()
    number: int | None = None
    scored: RoundScored | None = None
    scored_at: datetime | None = None


@dataclass(frozen=True)
class Review:
    """Moves carry the names that the players had in the end. `times` says when each table event was saved."""

    game: SavedGame
    rounds: tuple[ReviewedRound, ...]
    times: tuple[datetime, ...]

    @property
    def sheet(self) -> Sheet:
        return self.game.sheet

    @property
    def moves(self) -> list[Move]:
        return [move for played in self.rounds for move in played.moves]


def review_game(games: SavedGames, game_id: str) -> Review:
    """It only reads, so the game that is being played is not disturbed."""
    game = games.find(game_id)
    log: list[Event] = []
    times: list[datetime] = []
    written: list[tuple[int, datetime, Entry]] = []  # each with the number of table events before it
    for line in games.lines(game_id):
        with suppress(InputError):  # as when a game is resumed: no score depends on a table event
            read, at = line.read(), datetime.fromisoformat(line.at).astimezone()
            if isinstance(read, Event):
                log.append(read)
                times.append(at)
            else:
                written.append((len(log), at, read))
    deals = [deal for deal in list_deals(log) if deal.moves or deal.last_row]
    _use_last_names(deals, [(place, entry) for place, _, entry in written if isinstance(entry, Seated)], game.sheet)
    return Review(game, tuple(_rounds(deals, written, game.sheet)), tuple(times))


def _use_last_names(deals: list[Deal], seatings: list[tuple[int, Seated]], sheet: Sheet) -> None:
    """The first release logged only names with its plays, so their numbers come from the seating of the time."""
    places = [place for place, _ in seatings]
    numbers = [{seat.name: seat.player for seat in seated.seats} for _, seated in seatings]

    def numbered(move: Move) -> Move:
        known = numbers[bisect_right(places, move.number) - 1]
        return move if move.numbers else replace(move, numbers=tuple(known.get(name, -1) for name in move.players))

    for deal in deals:
        deal.moves = [renamed(numbered(move), sheet.names) for move in deal.moves]


def _rounds(deals: list[Deal], written: list[tuple[int, datetime, Entry]], sheet: Sheet) -> list[ReviewedRound]:
    on_sheet = {scored.round_id: (number, scored) for number, scored in enumerate(sheet.rounds, 1)}
    waiting, rounds, seen = list(deals), list[ReviewedRound](), set[str]()
    for place, at, entry in written:
        if not isinstance(entry, RoundScored) or entry.round_id in seen:  # a second one puts a removed round back
            continue
        seen.add(entry.round_id)
        reviewed = ReviewedRound()
        if (found := _deal_scored(waiting, place, sheet.names[entry.winner])) is not None:
            *unscored, deal = waiting[: found + 1]
            del waiting[: found + 1]
            rounds += [ReviewedRound(tuple(other.moves), other.last_row) for other in unscored if other.moves]
            reviewed = ReviewedRound(tuple(deal.moves), deal.last_row)
        if entry.round_id in on_sheet:
            number, scored = on_sheet[entry.round_id]
            rounds.append(replace(reviewed, number=number, scored=scored, scored_at=at))
        elif reviewed.moves:
            rounds.append(reviewed)
    return rounds + [ReviewedRound(tuple(deal.moves), deal.last_row) for deal in waiting]


def _deal_scored(deals: list[Deal], place: int, winner: str) -> int | None:
    """Which deal a score at this place in the log is for. A table may deal on while somebody is still counting."""

    def fit(step: int) -> tuple[bool, bool, int]:
        ended = (ended_at := deals[step].ended_at) is not None and ended_at < place
        return ended and name_key(deals[step].winner or "") == name_key(winner), ended, step

    begun = [step for step, deal in enumerate(deals) if deal.moves and deal.moves[0].number < place]
    return max(begun, key=fit, default=None)
