"""Options and output that the commands share."""

import json
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.notation import parse_card, parse_cards
from companion.game.rules import PRESETS, Rules
from companion.words import LANGUAGES, Message, Words, say
from companion.words.message import SPOKEN

if TYPE_CHECKING:
    from companion.vision import Recogniser

BAD_INPUT = 2
# In bytes. Every card of the deck, spelled out, takes under a tenth of it.
LONGEST_LINE = 20_000


class RuleSet(StrEnum):
    HOUSE = "house"
    MATTEL = "mattel"

    @property
    def rules(self) -> Rules:
        return PRESETS[self]


RulesOption = Annotated[
    RuleSet,
    typer.Option("--rules", case_sensitive=False, help="house: pairs are one colour. mattel: the sheet in the box."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
ModelOption = Annotated[Path | None, typer.Option(help="A folder made by `train`, or your own ONNX export.")]


def _speak(language: str) -> str:
    if language.lower() not in LANGUAGES:
        raise InputError(Message("no-such-language", asked=language[:40], languages=LANGUAGES))
    SPOKEN.set(language.lower())
    return language.lower()


# A command only declares it: from then on `say`, `answer` and `complain` speak that language.
LanguageOption = Annotated[
    str,
    typer.Option(
        "--language", callback=_speak, is_eager=True, metavar="|".join(LANGUAGES), help="The language of sentences."
    ),
]


def answer(as_json: bool, fields: dict[str, Any], text: Words) -> None:
    print(json.dumps(fields) if as_json else say(text), flush=True)


def complain(problem: Words | Exception) -> None:
    text = say(problem) if isinstance(problem, Message | InputError) else str(problem)
    print(" ".join(text.splitlines()), file=sys.stderr, flush=True)


def open_recogniser(model: Path | None) -> "Recogniser":
    """The model asked for, or else the shipped one with what "Check my deck" has taught it."""
    from companion.storage.home import home_folder
    from companion.teaching.deck import Deck
    from companion.vision import Recogniser

    recogniser = Recogniser(model)
    if model is None and (problem := Deck(recogniser, home_folder()).problem):
        complain(problem)
    return recogniser


def converse(as_json: bool, respond: Callable[[dict[str, Any]], None]) -> None:
    """Answer each line of standard input at once. A bad line gets an error in its place, and the rest go on."""
    failed = False
    for number, raw in enumerate(iter(_next_line, b""), 1):
        try:
            if len(raw) > LONGEST_LINE:
                raise InputError(Message("input-too-long", most=LONGEST_LINE))
            if line := raw.decode("utf-8-sig", errors="replace").strip():
                respond(_json_object(line))
        except InputError as error:
            failed = True
            complain(Message("input-line", number=number, problem=error))
            if as_json:
                answer(True, {"error": say(error)}, "")
        while len(raw) > LONGEST_LINE and not raw.endswith(b"\n"):
            raw = _next_line()
    if failed:
        raise typer.Exit(BAD_INPUT)


def cards_field(case: dict[str, Any], name: str) -> list[Card]:
    """A JSON field that holds cards: a list, or one text."""
    if name not in case:
        raise InputError(Message("input-field-missing", name=name))
    value = case[name]
    return [parse_card(str(item)) for item in value] if isinstance(value, list) else parse_cards(str(value))


def _next_line() -> bytes:
    """Or as much of it as shows that it is too long."""
    return sys.stdin.buffer.readline(LONGEST_LINE + 1)


def _json_object(line: str) -> dict[str, Any]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError):
        case = None
    if not isinstance(case, dict):
        raise InputError(Message("input-not-json"))
    return case
