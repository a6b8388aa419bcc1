"""`dos-companion hint`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.common import JsonOption, RuleSet, RulesOption, answer, cards_field, converse
from companion.errors import InputError
from companion.game.rules import MOST_PLAYERS
from companion.game.turn import Action, Draw, Match, Place, Turn

if TYPE_CHECKING:
    from companion.coach.advice import Advice, Suggestion


class Level(StrEnum):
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
        Level, typer.Option(case_sensitive=False, help="A nudge, all legal moves, or the best turn.")
    ] = Level.BEST,
    rules: RulesOption = RuleSet.HOUSE,
    as_json: JsonOption = False,
) -> None:
    """Advise a turn, as in: hint --row R7,B4 --hand R3,R4,W2"""
    from companion.coach.advice import advise

    def respond(case: dict[str, Any]) -> None:
        turn = _turn(case, rules)
        advice = advise(turn, _opponents(case))
        answer(as_json, _fields(turn, advice), _text(advice, level))

    if dash == "-":
        converse(as_json, respond)
    elif dash is not None or row is None or hand is None:
        raise InputError("Give the row and your hand, as in: hint --row R7,B4 --hand R3,R4,W2")
    else:
        words = opponents.replace(",", " ").split()
        sizes = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
        respond({"row": row, "hand": hand, "opponents": sizes, "drawn": drawn, "matched": matched})


def _turn(case: dict[str, Any], rules: RuleSet) -> Turn:
    row, hand = cards_field(case, "row"), cards_field(case, "hand")
    drawn, matched = case.get("drawn", False), case.get("matched", False)
    if not isinstance(drawn, bool) or not isinstance(matched, bool):
        raise InputError('"drawn" and "matched" are true or false.')
    if matched and rules is RuleSet.MATTEL:
        raise InputError("Under the mattel rules a hint covers all of a turn's matches, so ask before the first.")
    return Turn(rules=rules.rules, row=tuple(row), hand=tuple(hand), drawn=drawn, matched=matched)


def _opponents(case: dict[str, Any]) -> list[int]:
    sizes = [] if case.get("opponents") is None else case["opponents"]
    if not isinstance(sizes, list) or len(sizes) >= MOST_PLAYERS or not all(type(n) is int and n > 0 for n in sizes):
        raise InputError(f"Opponents are up to {MOST_PLAYERS - 1} hand sizes, each 1 or more, such as 5,7.")
    return sizes


def _text(advice: "Advice", level: Level) -> str:
    if level is Level.NUDGE:
        return advice.nudge
    if level is Level.MOVES:
        return "\n".join(filter(None, [advice.no_match, *(f"- {move.text}" for move in advice.moves)]))
    return "\n".join([advice.best.text, *(f"Or: {other.text}" for other in advice.alternatives)])


def _fields(turn: Turn, advice: "Advice") -> dict[str, Any]:
    def suggested(suggestion: "Suggestion") -> dict[str, Any]:
        return {"steps": [_step(turn, step) for step in suggestion.steps], "reason": suggestion.text}

    return {
        **suggested(advice.best),
        "wins": advice.wins,
        "nudge": advice.nudge,
        "moves": [_step(turn, step) for move in advice.moves for step in move.steps],
        "alternatives": [suggested(other) for other in advice.alternatives],
    }


def _step(turn: Turn, step: Action) -> dict[str, Any]:
    if isinstance(step, Match):
        return {"action": "match", "target": str(turn.row[step.pile]), "cards": [str(card) for card in step.cards]}
    if isinstance(step, Place):
        return {"action": "place", "cards": [str(card) for card in step.cards]}
    return {"action": "draw" if isinstance(step, Draw) else "pass"}
