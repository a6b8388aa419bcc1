"""`dos-companion hint`"""

from enum import StrEnum
from typing import Annotated, Any

import typer

import companion
from companion.cli.common import JsonOption, LanguageOption, RuleSet, RulesOption, answer, cards_field, converse
from companion.errors import InputError
from companion.words import Message

_OPTIONAL = ("opponents", "drawn", "matched", "gone", "missed")


class HelpLevel(StrEnum):
    NUDGE = "nudge"
    MOVES = "moves"
    BEST = "best"


def hint(
    dash: Annotated[str | None, typer.Argument(metavar="[-]", help="Read JSON lines instead.")] = None,
    row: Annotated[str | None, typer.Option(help="The row, main piles first.")] = None,
    hand: Annotated[str | None, typer.Option(help="Your cards.")] = None,
    opponents: Annotated[str, typer.Option(help="The others' hand sizes, in playing order.")] = "",
    drawn: Annotated[bool, typer.Option("--drawn", help="This turn's draw is already in the hand.")] = False,
    matched: Annotated[bool, typer.Option("--matched", help="You have matched in this turn (house).")] = False,
    level: Annotated[
        HelpLevel, typer.Option(case_sensitive=False, help="A nudge, all legal moves, or the best turn.")
    ] = HelpLevel.BEST,
    rules: RulesOption = RuleSet.HOUSE,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Advise a turn, as in: hint --row R7,B4 --hand R3,R4,W2"""

    def respond(case: dict[str, Any]) -> None:
        more = {name: case[name] for name in _OPTIONAL if case.get(name) is not None}
        given = companion.hint(cards_field(case, "row"), cards_field(case, "hand"), rules, language=language, **more)
        answer(as_json, given.as_dict(), given.text(level.value))

    if dash == "-":
        converse(as_json, respond)
    elif dash is not None or row is None or hand is None:
        raise InputError(Message("hint-cli-usage"))
    else:
        words = opponents.replace(",", " ").split()
        sizes = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
        respond({"row": row, "hand": hand, "opponents": sizes, "drawn": drawn, "matched": matched})
