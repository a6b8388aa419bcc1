"""Keep each device's practice round through a restart: as its deal and the learner's moves, from which all follows."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from companion.errors import InputError
from companion.game.notation import as_cards
from companion.game.rules import Rules
from companion.game.turn import Action, Draw, Match, Pass, Place
from companion.learning.playthrough import YOU, SayDos
from companion.learning.practice import MOST_COMPUTERS, Level, Practice

_MOST_DEVICES = 20


class _Move(msgspec.Struct, omit_defaults=True):
    action: Literal["match", "place", "draw", "pass"]
    cards: tuple[str, ...] = ()
    pile: int = 0


class _Saved(msgspec.Struct):
    rules: Rules
    level: Level
    seed: str
    wins: Annotated[tuple[int, ...], msgspec.Meta(min_length=2, max_length=MOST_COMPUTERS + 1)]
    dealer: int
    moves: list[_Move]
    owes_call: bool


def save_practice(home: Path, device: str, practice: Practice) -> None:
    """Raises `OSError` if the disk refuses. Only the devices that practised last are kept."""
    moves = [_written(step.action) for step in practice.play.steps if step.seat == YOU]
    deal = practice.rules, practice.level, practice.seed, practice.earlier_wins, practice.dealer
    file = _file(home, device)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.with_suffix(".new").write_bytes(msgspec.json.encode(_Saved(*deal, moves, practice.play.owes_call)))
    file.with_suffix(".new").replace(file)
    for old in sorted(file.parent.glob("*.json"), key=lambda path: path.stat().st_mtime)[:-_MOST_DEVICES]:
        old.unlink()


def load_practice(home: Path, device: str) -> Practice | None:
    """None if there is none that can be read."""
    try:
        saved = msgspec.json.decode(_file(home, device).read_bytes(), type=_Saved)
    except (OSError, msgspec.DecodeError):
        return None
    practice = Practice.deal(saved.rules, saved.level, saved.seed, saved.wins, saved.dealer)
    # Another version's computer may answer differently. The round then goes on from the last move that fits.
    with suppress(InputError):
        for move in saved.moves:
            practice = _called(practice).after(_read(move))
    return practice if saved.owes_call else _called(practice)


def _file(home: Path, device: str) -> Path:
    return home / "practice" / f"{hashlib.sha256(device.encode()).hexdigest()[:16]}.json"


def _called(practice: Practice) -> Practice:
    return practice.after(SayDos()) if practice.play.owes_call else practice


def _written(action: Action) -> _Move:
    if isinstance(action, Match):
        return _Move("match", tuple(map(str, action.cards)), action.pile)
    if isinstance(action, Place):
        return _Move("place", tuple(map(str, action.cards)))
    return _Move("draw" if isinstance(action, Draw) else "pass")


def _read(move: _Move) -> Action:
    cards = tuple(as_cards(move.cards))
    actions: dict[str, Action] = {"match": Match(move.pile, cards), "place": Place(cards), "draw": Draw()}
    return actions.get(move.action, Pass())
