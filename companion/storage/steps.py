"""A game's steps as rows of the database, and back."""

import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from companion.errors import InputError
from companion.record import entries
from companion.record.entries import Step
from companion.words import Message

STEPS_TABLE = """CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    on_sheet INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID"""
_ON_SHEET = (entries.Seated, entries.Scored, entries.Removed, entries.GameEnded, entries.GameReopened, entries.Undone)
_DECODER, _ENCODER = msgspec.json.Decoder(Step), msgspec.json.Encoder()
# Stands in for a step that cannot be read, so that the later ones keep their numbers.
_NOTHING = Step(datetime.fromtimestamp(0, UTC), ())


def insert_steps(connection: sqlite3.Connection, game_id: str, steps: Sequence[Step]) -> None:
    rows = [
        (game_id, number, any(isinstance(one, _ON_SHEET) for one in step.entries), _ENCODER.encode(step).decode())
        for number, step in enumerate(steps, count_steps(connection, game_id) + 1)
    ]
    connection.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)


def count_steps(connection: sqlite3.Connection, game_id: str) -> int:
    return connection.execute("SELECT MAX(number) FROM steps WHERE game = ?", (game_id,)).fetchone()[0] or 0


def read_steps(connection: sqlite3.Connection, game_id: str) -> list[Step]:
    """One that cannot be read costs only itself, unless a score depends on it."""
    steps = []
    for on_sheet, data in connection.execute(
        "SELECT on_sheet, data FROM steps WHERE game = ? ORDER BY number", (game_id,)
    ):
        try:
            steps.append(_DECODER.decode(data))
        except (msgspec.DecodeError, TypeError) as error:
            if on_sheet:
                raise InputError(Message("saved-step-damaged", cause=str(error))) from None
            steps.append(_NOTHING)
    return steps
