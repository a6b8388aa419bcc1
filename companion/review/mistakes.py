"""That was wrong: what the companion saw of a round, and what really happened, in one file that names nobody.

The file is a zip of `mistake.json`, `looks.json` and perhaps `picture.jpg`. Its field names are a saved format.
"""

import io
import platform
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.sheet import Seat
from companion.record import entries
from companion.record.entries import Cards, Played, Status, Step
from companion.record.rounds import Moment, Record, Round, fold
from companion.referee.calls import named
from companion.review.wording import cards_of
from companion.sight.look import Look
from companion.words import Message

FILE_NAME = "dos-mistake.zip"
LONGEST_NOTE = 500
_FORMAT = 1
_ABOUT, _LOOKS, _PICTURE = "mistake.json", "looks.json", "picture.jpg"
_MOST_BYTES = 100 * 10**6
# Another version may time the same move a little differently.
_SAME_MOVE_S = 2.5
_KINDS: Mapping[type, "Kind"] = {Played: "play", entries.Placed: "place", entries.Drew: "draw"}
# An address, a path (whose folders may hold spaces), an e-mail address, a host or a file, a game's id.
_PRIVATE = re.compile(
    r"""\w+://\S+ | (?:(?<!\w)[a-z]:[\\/]|(?<![\w/\\])~?[\\/]+(?=[\w.]))(?:[^\\/\n]*[\\/])*\S* | \S+(?:[\\/]\S+){2,}
    | \S+@\S+ | \S*\w\.(?:[a-z][a-z0-9]+|\d+\.\d+\.\d+)\b\S* | \S*:\w*:\S*[a-f]\S* | \b(?=[a-f]*\d)[0-9a-f]{6,}\b""",
    re.IGNORECASE | re.VERBOSE,
)

Kind = Literal["play", "place", "draw", "row", "score"]


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Something in a round that a replay can be searched for.

    A move is looked for near `seconds`, or else anywhere; a row at the end. `seat` counts from 1, and None is anybody.
    """

    kind: Kind
    seconds: float | None = None
    seat: int | None = None
    cards: Cards = ()
    target: Card | None = None
    status: Status | None = None
    points: int | None = None

    @property
    def message(self) -> Message:
        name = Message("move-somebody") if self.seat is None else Message("mistake-seat", seat=self.seat)
        return Message(
            f"mistake-fact-{self.kind}", name=name, cards=[*map(named, self.cards)], target=[named(self.target)],
            status=self.status, points=self.points or 0,
        )  # fmt: skip

    def is_in(self, facts: Sequence["Fact"]) -> bool:
        return any(
            (self.kind, self.target, self.status, self.points) == (other.kind, other.target, other.status, other.points)
            and sorted(map(str, self.cards)) == sorted(map(str, other.cards))
            and self.seat in (None, other.seat)
            and (self.seconds is None or abs(self.seconds - (other.seconds or 0)) <= _SAME_MOVE_S)
            for other in facts
        )


class Mistake(msgspec.Struct, frozen=True, kw_only=True):
    """`wrong` is what the companion made of it, and `right` what happened. `players` sit from who played first."""

    format: int = _FORMAT
    note: str = ""
    wrong: Fact | None = None
    right: Fact | None = None
    version: str
    system: str
    rules: Rules
    players: tuple[str, ...]
    hindsight: bool = False  # it was a film that was scored
    round: int
    record: tuple[Step, ...]

    @property
    def lines(self) -> list[Message]:
        """What the player said."""
        return [
            *([Message("mistake-wrong", fact=self.wrong)] if self.wrong else []),
            *([Message("mistake-right", fact=self.right)] if self.right else []),
            *([Message("mistake-denied")] if self.wrong and not self.right else []),
            *([Message("mistake-note", note=self.note)] if self.note else []),
        ]

    def shortfalls(self, replayed: Record) -> list[Message]:
        """What a replay of the looks still gets wrong. A `right` that only adds a seat to `wrong` is no other move."""
        facts = list(facts_in(replayed))
        is_same = self.wrong and self.right and self.wrong.is_in([self.right])
        return [
            *([Message("mistake-misses", fact=self.right)] if self.right and not self.right.is_in(facts) else []),
            *(
                [Message("mistake-sees", fact=self.wrong)]
                if self.wrong and not is_same and self.wrong.is_in(facts)
                else []
            ),
        ]


def seats_in(played: Round) -> dict[int, int]:
    """By player. Seat 1 played first."""
    players = played.players
    first = players.index(played.dealer) + 1 if played.dealer in players else 0
    return {player: seat for seat, player in enumerate(players[first:] + players[:first], 1)}


def fact_of(move: Moment, seats: Mapping[int, int]) -> Fact | None:
    act = move.act
    if (kind := _KINDS.get(type(act))) is None or not isinstance(act, entries.Move):
        return None
    fact = Fact(kind=kind, seconds=move.step.seconds, seat=seats.get(-1 if act.player is None else act.player))
    if isinstance(act, Played):
        return replace(fact, cards=act.ruling.cards, target=act.ruling.target, status=act.ruling.status)
    return replace(fact, cards=cards_of(move))


def facts_in(record: Record) -> Iterator[Fact]:
    """Of a replay, whose players are numbered from the one who played first."""
    seats = {player: player + 1 for player in record.sheet.names}
    for played in record.rounds:
        yield from filter(None, (fact_of(move, seats) for move in played.moves))
        if played.score:
            yield Fact(kind="score", seat=seats[played.score.winner], points=played.score.points)
    yield Fact(kind="row", cards=tuple(pile.card for pile in record.table.row.values()))


def as_first_seen(record: Record) -> Record:
    """Without the players' corrections of moves."""

    def uncorrected(step: Step) -> Step:
        return replace(step, entries=tuple(one for one in step.entries if not isinstance(one, corrections)))

    corrections = (entries.Amendment, entries.Named)
    return fold(uncorrected(step) if step.by_hand else step for step in record.steps)


def mistake_in(
    record: Record, played: Round, wrong: Fact | None, right: Fact | None, note: str, version: str
) -> Mistake:
    """Names become seats, and the game is moved to the first of January 2000."""
    seats = seats_in(played)
    seats |= {player: seat for seat, player in enumerate(record.sheet.names.keys() - seats, len(seats) + 1)}
    called = {player: str(Message("mistake-seat", seat=seat)) for player, seat in seats.items()}
    shift = datetime(2000, 1, 1, tzinfo=UTC) - record.steps[0].at
    names: dict[str, str] = {}

    def nameless(entry: entries.Entry) -> entries.Entry:
        if not isinstance(entry, entries.Seated):
            return entry
        names.update({seat.name: called.get(seat.player, "") for seat in entry.seats})
        return replace(entry, seats=tuple(Seat(one.player, names[one.name], one.playing) for one in entry.seats))

    steps = tuple(
        replace(step, at=(step.at + shift).astimezone(UTC), entries=tuple(map(nameless, step.entries)))
        for step in record.steps
    )
    system = f"{platform.system()} {platform.release()} {platform.machine()}, {platform.python_version()}"
    return Mistake(
        note=without_secrets(note, names), wrong=wrong, right=right, version=version, system=system,
        rules=played.table.rules, players=tuple(called[player] for player in seats_in(played)), round=played.id,
        record=steps,
    )  # fmt: skip


def without_secrets(text: str, names: Mapping[str, str]) -> str:
    r"""Each of the `names`, and each word of one, gives way to its stand-in, however it is capitalised or accented.

    >>> without_secrets(r"ZOE, not Ann's turn: C:\Users\Bo Li\a.mp4 is on 10.0.0.7", {"Zoë Li": "1", "Ann": "2"})
    "1, not 2's turn: … is on …"
    """

    def letters(words: str) -> str:
        return "".join(one for one in unicodedata.normalize("NFKD", words) if unicodedata.category(one) != "Cf")

    def pattern(name: str) -> str:
        bare = [re.escape(one) + r"[\u0300-\u036f]*" for one in re.sub("[\u0300-\u036f]", "", name)]
        # In scripts without capitals, words may run together or take their particles without a space.
        before, after = (edge * (one.lower() != one.upper() or one.isdigit()) for edge, one in edges(name))
        return f"({before}{''.join(bare)}{after})"

    def edges(name: str) -> tuple[tuple[str, str], ...]:
        return (r"(?<![a-z0-9\u0300-\u052f])", name[0]), (r"(?![a-z0-9\u0300-\u052f])", name[-1])

    whole = {letters(name): stand_in for name, stand_in in names.items()}
    parts = {word: stand_in for name, stand_in in whole.items() for word in re.split(r"[\s-]+", name) if len(word) > 1}
    found = sorted((parts | whole).items(), key=lambda entry: -len(entry[0]))
    text = _PRIVATE.sub("\N{HORIZONTAL ELLIPSIS}", letters(text))
    if found:
        anybody = re.compile("|".join(pattern(name) for name, _ in found), re.IGNORECASE)
        text = anybody.sub(lambda match: found[(match.lastindex or 1) - 1][1], text)
    return unicodedata.normalize("NFC", text).strip()


def packed(mistake: Mistake, looks: Sequence[Look], picture: bytes | None = None) -> bytes:
    parts = {_ABOUT: msgspec.json.format(msgspec.json.encode(mistake), indent=1), _LOOKS: msgspec.json.encode(looks)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (parts | ({_PICTURE: picture} if picture else {})).items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated
    return file.getvalue()


def is_mistake(path: Path) -> bool:
    """Any zip is taken for one, so that a damaged one is not called a damaged video."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except (OSError, ValueError):
        return False


def read_mistake(path: Path) -> tuple[Mistake, list[Look]]:
    try:
        with zipfile.ZipFile(path) as archive:
            # A browser may have unpacked it, and its owner packed the folder again.
            parts = {Path(part.filename).name: part for part in archive.infolist() if part.file_size <= _MOST_BYTES}
            about, seen = archive.read(parts[_ABOUT]), archive.read(parts[_LOOKS])
        if msgspec.json.decode(about, type=dict)["format"] != _FORMAT:
            raise InputError(Message("looks-other-version", name=path.name))
        mistake, looks = msgspec.json.decode(about, type=Mistake), msgspec.json.decode(seen, type=list[Look])
    except (OSError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error, msgspec.DecodeError):
        raise InputError(Message("mistake-unreadable", name=path.name)) from None
    return mistake, sorted(looks, key=lambda look: look.time)
