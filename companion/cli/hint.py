"""`dos-companion hint`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.common import JsonOption, LanguageOption, RuleSet, RulesOption, answer, cards_field, converse
from companion.coach.position import Miss, Shown
from companion.errors import InputError
from companion.game.rules import MOST_PLAYERS
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.words import Message, say

if TYPE_CHECKING:
    from companion.coach.advice import Advice, Suggestion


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
    from companion.coach.advice import advise

    def respond(case: dict[str, Any]) -> None:
        turn = _turn(case, rules)
        advice = advise(turn, _opponents(case), _shown(case))
        answer(as_json, _fields(turn, advice), _text(advice, level))

    if dash == "-":
        converse(as_json, respond)
    elif dash is not None or row is None or hand is None:
        raise InputError(Message("hint-cli-usage"))
    else:
        words = opponents.replace(",", " ").split()
        sizes = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
        respond({"row": row, "hand": hand, "opponents": sizes, "drawn": drawn, "matched": matched})


def _turn(case: dict[str, Any], rules: RuleSet) -> Turn:
    row, hand = cards_field(case, "row"), cards_field(case, "hand")
    drawn, matched = case.get("drawn", False), case.get("matched", False)
    if not isinstance(drawn, bool) or not isinstance(matched, bool):
        raise InputError(Message("hint-cli-flags"))
    turn = Turn(rules=rules.rules, row=tuple(row), hand=tuple(hand), drawn=drawn, matched=matched)
    if matched and not turn.waits_for_refill:
        raise InputError(Message("hint-cli-ask-first"))
    return turn


def _opponents(case: dict[str, Any]) -> list[int]:
    sizes = [] if case.get("opponents") is None else case["opponents"]
    if not isinstance(sizes, list) or len(sizes) >= MOST_PLAYERS or not all(type(n) is int and n > 0 for n in sizes):
        raise InputError(Message("hint-cli-opponents", most=MOST_PLAYERS - 1))
    return sizes


def _shown(case: dict[str, Any]) -> Shown:
    missed = [] if case.get("missed") is None else case["missed"]
    if not isinstance(missed, list) or not all(isinstance(miss, dict) for miss in missed):
        raise InputError(Message("hint-cli-missed"))
    misses = [Miss(tuple(cards_field(miss, "cards")), miss.get("drawn_since", 0)) for miss in missed]
    if not all(type(miss.drawn_since) is int and miss.drawn_since >= 0 for miss in misses):
        raise InputError(Message("hint-cli-missed"))
    return Shown(() if case.get("gone") is None else tuple(cards_field(case, "gone")), tuple(misses))


def _text(advice: "Advice", level: HelpLevel) -> str:
    if level is HelpLevel.NUDGE:
        return say(advice.nudge)
    if level is HelpLevel.MOVES:
        lines = [say(advice.no_match)] if advice.no_match else []
        return "\n".join([*lines, *(f"- {say(move.do)}" for move in advice.moves)])
    others = [Message("hint-cli-or", do=other.do, line=other.line) for other in advice.alternatives]
    return "\n".join(map(say, [advice.best.text, *others]))


def _fields(turn: Turn, advice: "Advice") -> dict[str, Any]:
    def suggested(suggestion: "Suggestion") -> dict[str, Any]:
        return {"steps": [_step(turn, step) for step in suggestion.steps], "reason": say(suggestion.text)}

    return {
        **suggested(advice.best),
        "wins": advice.wins,
        "nudge": say(advice.nudge),
        "moves": [_step(turn, step) for move in advice.moves for step in move.steps],
        "alternatives": [suggested(other) for other in advice.alternatives],
    }


def _step(turn: Turn, step: Action) -> dict[str, Any]:
    if isinstance(step, Match):
        return {"action": "match", "target": str(turn.row[step.pile]), "cards": [str(card) for card in step.cards]}
    if isinstance(step, Place):
        return {"action": "place", "cards": [str(card) for card in step.cards]}
    return {"action": "draw" if isinstance(step, Draw) else "pass"}
