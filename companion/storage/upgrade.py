"""Bring what was saved in format 1 to today's. No other module knows that format.

It held a score sheet's entries among the referee's observations, with players as seats, and had no rounds or moves.
Those are worked out here, once, just as the releases that wrote it showed them.
"""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate, count, pairwise, takewhile
from pathlib import Path
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from companion.game.cards import FACES, Card, points
from companion.game.matching import Bonus
from companion.game.rules import HOUSE, Rules
from companion.game.sheet import HandScore, Score, Seat
from companion.record import entries
from companion.record.count import Count
from companion.record.entries import Act, Cards, Doubt, Entry, Played, Ruling, Status, Step
from companion.record.rounds import fold
from companion.record.table import Table
from companion.storage.steps import STEPS_TABLE, insert_steps

Data = dict[str, Any]
_CARDS: dict[str | None, Card | None] = {str(card): card for card in FACES} | {None: None}
_UNDOABLE = ("played", "drew", "turn_passed", "hand_size_set", "call_missed", "play_allowed", "card_corrected")
# By the English of the question, which is all that the first release kept of it.
_DOUBTS = {"hidden": Doubt.HIDDEN, "round over": Doubt.ROUND_OVER, "second card": Doubt.FINISHED_UNSEEN}
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError)
# Lets an old export be told from the game that it is a part of, although an upgrade is no line-by-line matter.
UPGRADES_TABLE = """CREATE TABLE upgrades (
    game TEXT PRIMARY KEY NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    steps INTEGER NOT NULL,
    checksums BLOB NOT NULL
)"""


@dataclass(frozen=True)
class OldLine:
    at: datetime
    kind: str
    data: Any


def keep_copy(path: Path) -> None:
    """Beside it, less a stream's password."""
    names = (path.with_stem(f"{path.stem}-format-1" + (f"-{number}" if number > 1 else "")) for number in count(1))
    unfinished = shutil.copyfile(path, path.with_suffix(".part"))
    with closing(sqlite3.connect(unfinished, isolation_level=None)) as copy:
        copy.execute("PRAGMA secure_delete = ON")
        copy.execute("DELETE FROM settings WHERE name = 'source' AND value LIKE '%://%' AND value GLOB '*[@=]*'")
    unfinished.replace(next(name for name in names if not name.exists()))


def upgrade_database(connection: sqlite3.Connection) -> None:
    """Inside the caller's transaction."""
    connection.execute(STEPS_TABLE)
    connection.execute(UPGRADES_TABLE)
    counts = dict(connection.execute("SELECT substr(name, 7), value FROM settings WHERE name LIKE 'count:%'"))
    for (game_id,) in connection.execute("SELECT id FROM games").fetchall():
        rows = connection.execute("SELECT at, kind, data FROM entries WHERE game = ? ORDER BY number", (game_id,))
        saved = rows.fetchall()
        try:
            lines = [OldLine(datetime.fromisoformat(at).astimezone(), kind, _parsed(data)) for at, kind, data in saved]
            steps = upgraded(lines, _parsed(counts.get(game_id)))
            insert_steps(connection, game_id, steps)
            note_upgrade(connection, game_id, lines, steps)
        except _DAMAGE:  # it could not be read before either, and stays in the file as it was
            connection.execute("INSERT INTO steps VALUES (?, 1, 1, ?)", (game_id, json.dumps(saved, default=repr)))
    connection.execute("DELETE FROM settings WHERE name LIKE 'count:%'")
    connection.execute("DROP TABLE entries")


def note_upgrade(connection: sqlite3.Connection, game_id: str, lines: Sequence[OldLine], steps: Sequence[Step]) -> None:
    connection.execute("INSERT OR REPLACE INTO upgrades VALUES (?, ?, ?)", (game_id, len(steps), _checksums(lines)))


def compare(connection: sqlite3.Connection, game_id: str, lines: Sequence[OldLine], saved_steps: int) -> int | None:
    """0 if a game that was upgraded holds all of these lines, 1 if they only go on from it, and otherwise None."""
    steps, had = connection.execute("SELECT steps, checksums FROM upgrades WHERE game = ?", (game_id,)).fetchone() or (
        0,
        b"",
    )
    given = _checksums(lines)
    return 0 if had.startswith(given) else 1 if had and given.startswith(had) and steps == saved_steps else None


def upgraded(lines: Sequence[OldLine], tally: Data | None = None) -> list[Step]:
    """A score that cannot be read raises. An observation that cannot, or the unfinished `tally`, costs only itself."""
    table, first_scores = _OldTable(), dict[str, tuple[int, int]]()
    for place in _standing(lines):
        kind, data = lines[place].kind, lines[place].data
        if kind.startswith("table."):
            with suppress(*_DAMAGE):
                table.add(place, kind.removeprefix("table."), data)
        elif kind == "seated":
            table.named = {seat["name"]: seat["player"] for seat in data["seats"]}
        elif kind == "round_scored":
            first_scores.setdefault(data["round_id"], (place, data["winner"]))
    rounds = _rounds(table.deals, first_scores)
    ids = {deal.scored_as: number for number, deal in enumerate(rounds, 1)}
    written = [(place, entry) for number, deal in enumerate(rounds, 1) for place, entry in deal.entries(number)]
    written += _sheet_entries(lines, ids)
    written += _unscored(rounds, lines, None if not tally or tally.get("round_id") in ids else tally)
    steps = []
    for place, entry in sorted(written, key=lambda one: one[0]):
        by_hand = not lines[place].kind.startswith("table.") or bool(lines[place].data.get("by_hand"))
        steps.append(Step(lines[place].at, (entry,), by_hand, isinstance(entry, entries.Move | entries.Scored)))
    if not fold(steps).sheet.seats:
        raise ValueError("a game starts with its players")
    return steps


@dataclass(eq=False)
class _Deal:
    """`acts` are by their places in the log, and are given their round at the end."""

    began: int
    dealer: int | None = None
    players: tuple[int, ...] = ()
    rules: Rules = HOUSE
    acts: dict[int, Act] = field(default_factory=dict)
    ended: int | None = None
    winner: int | None = None
    plays_on: bool = False
    scored_as: str | None = None

    @property
    def first_move(self) -> int | None:
        return next((place for place, act in self.acts.items() if isinstance(act, entries.Move)), None)

    def entries(self, round_id: int) -> Iterator[tuple[int, Any]]:
        if self.first_move is not None:
            yield self.began, entries.Dealt(round_id, self.dealer)
        table = Table.dealt(self.rules, self.players, self.dealer)
        for place, act in self.acts.items():
            if isinstance(act, entries.Drew):
                act = replace(act, owed=act.player is not None and table.owed.get(act.player, 0) > 0)
            table = table if isinstance(act, Played) and act.taken_back else table.after(act, {})
            yield place, replace(act, round=round_id)
        if self.ended is not None and not self.plays_on:
            yield self.ended, entries.Ended(round_id, self.winner)


class _OldTable:
    """Reads the observations in order. An act's id is its place in the log, counted from 1."""

    def __init__(self) -> None:
        self.deals = [_Deal(0)]
        self.named: dict[str, int] = {}
        self._rules, self._players = HOUSE, tuple[int, ...]()
        self._row: dict[int, Card | None] = {}
        # By pile: the places of the plays on it; and of those on piles that were cleared, or lost from sight.
        self._lying: dict[int, list[int]] = {}
        self._cleared: dict[int, tuple[int, Card | None, list[int]]] = {}
        self._lost: list[list[int]] = []
        self._corrected: set[int] = set()

    def add(self, place: int, kind: str, data: Data) -> None:
        deal, pile, number = self.deals[-1], data.get("pile", 0), place + 1
        player = self._player(data.get("player"))
        act: Act | None = None
        match kind:
            case "table_set":
                self._rules = convert(data["rules"], Rules)
                self._players = tuple(data.get("numbers") or [self.named.get(name, -1) for name in data["players"]])
                if deal.first_move is None:
                    deal.players, deal.rules = self._players, self._rules
            case "round_started":
                self.deals.append(_Deal(place, self._player(data["dealer"]), self._players, self._rules))
                self._lying, self._cleared, self._lost = {}, {}, []
                if self._row and deal.ended is None:  # the row was found before the deal was announced
                    self.deals[-1].acts[place] = entries.RowSet(0, number, tuple(self._row), tuple(self._row.values()))
            case "round_ended":
                deal.ended, deal.winner, deal.plays_on = place, self._player(data["winner"]), False
            case "row_read":
                piles, cards = convert(data["piles"], tuple[int, ...]), _cards(data["cards"])
                self._row = {at: self._row.get(at, card) for at, card in zip(piles, cards, strict=True)}
                self._lost += filter(None, [self._lying.pop(at) for at in list(self._lying) if at not in self._row])
                act, deal.plays_on = entries.RowSet(0, number, piles, tuple(self._row.values())), True
            case "card_added":
                card = self._row[pile] = _CARDS[data["card"]]
                added = pile, card, convert(data.get("place"), int | None)
                act = (
                    entries.Placed(0, number, player, *added)
                    if data["from_hand"]
                    else entries.TurnedUp(0, number, *added)
                )
            case "played":
                self._play(place, pile, player, data)
            case "cleared":
                self._cleared[pile] = place, self._row.pop(pile), self._lying.pop(pile, [])
                act = entries.Cleared(0, number, pile)
            case "restored":
                cleared_at, self._row[pile], self._lying[pile] = self._cleared.pop(pile)
                del deal.acts[cleared_at]
            case "drew":
                act = entries.Drew(0, number, player)
            case "turn_passed":
                act = entries.TurnGiven(0, number, player)
            case "hand_size_set" if player is not None:
                act = entries.HandSet(0, number, player, int(data["size"]))
            case "call_missed":
                act = entries.MissedCall(0, number, player)
            case "play_allowed":
                self._amend(self._lying[pile][-1], allowed=True)
            case "card_corrected":
                self._corrected.add(pile)
                if data["position"] == 0 and (card := _CARDS[data["card"]]) and pile in self._row:
                    self._row[pile], act = card, entries.Named(0, number, pile, card, not data.get("by_hand"))
            case "move_corrected":
                self._correct(data)
            case "discards_marked":
                on_it = [
                    at
                    for at, one in deal.acts.items()
                    if isinstance(one, entries.Move) and getattr(one, "pile", None) == pile
                ]
                deal.acts = {at: one for at, one in deal.acts.items() if at not in on_it}
                self._row.pop(pile, None)
                self._lying.pop(pile, None)
                act = entries.DiscardsMarked(0, number, pile, _CARDS[data.get("top")])
        if act:
            deal.acts[place] = act
            self._lost = [] if isinstance(act, entries.Move) else self._lost

    def _play(self, place: int, pile: int, player: int | None, data: Data) -> None:
        ruling = self._ruling(self._row[pile], data)
        cards, plays = ruling.cards, self.deals[-1].acts
        for lost in self._lost:
            # The first release logged a match again, for the next player, if it lay there through a pause.
            if isinstance(last := plays[lost[-1]], Played) and (last.ruling.target, last.ruling.cards) == (
                ruling.target,
                cards,
            ):
                self._lost.remove(lost)
                self._lying[pile] = lost
                return
        lying = self._lying.setdefault(pile, [])
        corrected = bool(cards) and bool(data.get("revised") or (data.get("by_hand") and pile in self._corrected))
        self._corrected.discard(pile)
        while lying and not corrected and _has_left(self._played(lying[-1]), cards):
            self._amend(lying.pop(), taken_back=True)
            if lying and self._played(lying[-1]).ruling.cards == cards:
                return  # the play underneath
        if not cards:
            return
        earlier = self._played(lying[-1]) if lying else None
        if earlier and (corrected or not _lies_on_top(earlier, ruling)):
            allowed = earlier.allowed and earlier.ruling.cards == cards
            self._amend(lying[-1], player=player, ruling=ruling, allowed=allowed)
        else:
            plays[place] = Played(0, place + 1, player, pile, ruling, len(earlier.ruling.cards) if earlier else 0)
            lying.append(place)
            self._lost = []

    def _correct(self, data: Data) -> None:
        place = data["place"]
        move = next(deal.acts[place] for deal in self.deals if place in deal.acts)
        self._amend(place, player=self._player(data["seat"]))
        if isinstance(move, Played):
            self._amend(
                place, ruling=replace(self._ruling(_CARDS[data["target"]], data["call"]), rules=move.ruling.rules)
            )
        elif isinstance(move, entries.Placed):
            self._amend(place, card=_CARDS[data["cards"][0]])

    def _ruling(self, target: Card | None, call: Data) -> Ruling:
        cards, status, asked = _cards(call["cards"]), Status(call["status"]), call["reason"]
        doubt = next((doubt for words, doubt in _DOUBTS.items() if words in asked), Doubt.NOT_PLAYED)
        if asked.startswith("Is that"):
            faces = zip((Doubt.ROW_CARD, Doubt.FIRST_CARD, Doubt.SECOND_CARD), (target, *cards), strict=False)
            doubt = next((unsure for unsure, card in faces if card and f"{card.name}?" in asked), doubt)
        bonus = Bonus(call.get("bonus", Bonus.NONE))
        return Ruling(target, cards, status, self._rules, bonus, doubt if status is Status.DOUBTFUL else None)

    def _player(self, seat: int | None) -> int | None:
        return self._players[seat] if seat is not None and self._players[seat] >= 0 else None

    def _played(self, place: int) -> Played:
        play = self.deals[-1].acts[place]
        assert isinstance(play, Played)
        return play

    def _amend(self, place: int, **changes: object) -> None:
        acts = next(deal.acts for deal in self.deals if place in deal.acts)
        acts[place] = replace(acts[place], **changes)


def _has_left(play: Played, cards: Cards) -> bool:
    """Whether these cards show the play's to have gone from the pile, rather than to have been misread."""
    was = play.ruling.cards
    return cards[: len(was)] != was and (was[: len(cards)] == cards or play.status is Status.ILLEGAL)


def _lies_on_top(play: Played, ruling: Ruling) -> bool:
    """More cards on a finished play. The second card of a pair is the same play."""
    was = play.ruling.cards
    spoilt = play.status is Status.LEGAL and ruling.status is not Status.LEGAL
    return len(ruling.cards) > len(was) and (len(was) > 1 or spoilt)


def _standing(lines: Sequence[OldLine]) -> list[int]:
    """The places of the lines that no undo struck out. A correction's `move` is turned into such a place."""
    events = [
        place for place, line in enumerate(lines) if line.kind.startswith("table.") and isinstance(line.data, dict)
    ]
    kept: list[int] = []
    for place in events:
        if lines[place].kind == "table.undone":
            undone = _undone(lines, kept)
            kept = [one for one in kept if one not in undone]
        else:
            kept.append(place)
        if lines[place].kind == "table.move_corrected" and lines[place].data.get("move") in range(len(events)):
            lines[place].data["place"] = events[lines[place].data["move"]]
    return sorted([*kept, *(place for place, line in enumerate(lines) if not line.kind.startswith("table."))])


def _undone(lines: Sequence[OldLine], kept: Sequence[int]) -> list[int]:
    for at in reversed(range(len(kept))):
        last, before = lines[kept[at]], kept[:at][::-1]
        kind, step = last.kind.removeprefix("table."), last.data.get("step")
        if kind in ("round_started", "table_set"):
            break
        if step:
            return [kept[at], *takewhile(lambda place: lines[place].data.get("step") == step, before)]  # noqa: B023
        if kind in _UNDOABLE:
            # With no steps, a correction and the call that it led to went together.
            led = (
                kind == "played"
                and last.data.get("by_hand")
                and before
                and lines[before[0]].kind.endswith("d_corrected")
            )
            return [kept[at], *before[: bool(led)]]
    return []


def _rounds(deals: list[_Deal], scores: dict[str, tuple[int, int]]) -> list[_Deal]:
    """The deals in order, with an empty one for each score that has none. A table may deal on while it counts."""
    waiting, rounds = [deal for deal in deals if deal.first_move is not None or deal is deals[-1]], list[_Deal]()
    for round_id, (place, winner) in scores.items():
        fits = [
            (ended and deal.winner == winner, ended, at)
            for at, deal in enumerate(waiting)
            if (first := deal.first_move) is not None and first < place
            for ended in [deal.ended is not None and deal.ended < place]
        ]
        taken = max(fits)[-1] + 1 if fits else 0
        rounds, waiting = [*rounds, *(waiting[:taken] or [_Deal(place)])], waiting[taken:]
        rounds[-1].scored_as = round_id
    return rounds + waiting


def _sheet_entries(lines: Sequence[OldLine], ids: dict[str | None, int]) -> Iterator[tuple[int, Entry]]:
    scores: dict[int, Score] = {}
    for place, line in enumerate(lines):
        data = line.data
        match line.kind:
            case "seated":
                seats = convert(data["seats"], tuple[Seat, ...])
                yield (
                    place,
                    entries.Seated(convert(data["rules"], Rules), seats, convert(data.get("dealer"), int | None)),
                )
            case "round_scored" | "round_edited":
                at, won = ids[data["round_id"]], convert((data["winner"], data["points"]), tuple[int, int])
                scores[at] = scores[at].edited(*won) if line.kind == "round_edited" else Score(*won, _hands(data))
                yield place, entries.Scored(at, scores[at])
            case "round_removed":
                yield place, entries.Removed(ids[data["round_id"]])
            case "game_ended" | "game_reopened":
                yield place, entries.GameEnded() if line.kind == "game_ended" else entries.GameReopened()
            case kind if kind != "round_abandoned" and not kind.startswith("table."):
                raise ValueError(kind)


def _hands(scored: Data) -> tuple[HandScore, ...]:
    """The cards were kept for the whole round. Each hand takes those of its ranks, or else one heap takes all."""
    cards = [card for card in _cards(scored.get("cards", ())) if card]
    hands = convert(scored.get("hands", ()), tuple[HandScore, ...])
    if cards and sorted(rank for hand in hands for rank in hand.ranks) != sorted(card.rank for card in cards):
        if not hands:
            return (HandScore(None, points(cards), tuple(card.rank for card in cards), tuple(cards)),)
        # With no ranks to go by, they are all kept on the first line.
        return (HandScore(hands[0].player, hands[0].points, hands[0].ranks, tuple(cards)), *hands[1:])

    def take(rank: str) -> Card:
        return cards.pop([card.rank for card in cards].index(rank))

    return tuple(
        HandScore(one.player, one.points, one.ranks, tuple(map(take, one.ranks if cards else ()))) for one in hands
    )


def _unscored(rounds: Sequence[_Deal], lines: Sequence[OldLine], tally: Data | None) -> Iterator[tuple[int, Entry]]:
    """An unfinished count goes to the deal in which it was begun. Any other deal without a score was abandoned."""
    counted, last = None, len(lines) - 1
    if tally:
        with suppress(*_DAMAGE):
            faces = [one | {name: _card_data(one.get(name)) for name in ("card", "read_as")} for one in tally["cards"]]
            unfinished = convert(tally | {"cards": faces, "by_hand": True, "edited": True}, Count)
            events = [place for place, line in enumerate(lines) if line.kind.startswith("table.")]
            opened = [0, *events][: tally.get("opened_at", len(events)) + 1][-1]
            open_deals = [(deal.began <= opened, at) for at, deal in enumerate(rounds, 1) if not deal.scored_as]
            counted = max(open_deals, default=(True, len(rounds) + 1))[1]
            yield last, entries.Counted(counted, unfinished)
    for at, (deal, following) in enumerate(pairwise(rounds), 1):
        if not deal.scored_as and at != counted:
            yield max(following.began, deal.began, *deal.acts), entries.Removed(at)


def _cards(written: Sequence[str | None]) -> Cards:
    return tuple(_CARDS[card] for card in written)


def _card_data(written: str | None) -> Data | None:
    return {"colour": card.colour, "number": card.number} if (card := _CARDS[written]) else None


def _parsed(text: str | None) -> Any:
    with suppress(ValueError, TypeError):
        return json.loads(text or "")


def _checksums(lines: Sequence[OldLine]) -> bytes:
    texts = (f"{line.at.timestamp()}{line.kind}".encode() for line in lines)
    return b"".join(
        value.to_bytes(4) for value in accumulate(texts, lambda last, text: zlib.crc32(text, last), initial=0)
    )
