"""`dos-companion hint`"""

from typing import Annotated, Any

import typer

from companion.cli.common import JsonOption, RuleSet, RulesOption, answer, cards_field, converse
from companion.coach.greedy import plan_turn
from companion.coach.words import explain
from companion.errors import InputError
from companion.game.rules import MOST_PLAYERS
from companion.game.turn import Action, Draw, Match, Place, Turn


def hint(
    dash: Annotated[str | None, typer.Argument(metavar="[-]", help="Read JSON lines instead.")] = None,
    row: Annotated[str | None, typer.Option(help="The row, main piles first.")] = None,
    hand: Annotated[str | None, typer.Option(help="Your cards.")] = None,
    opponents: Annotated[str, typer.Option(help="The others' hand sizes, in playing order.")] = "",
    drawn: Annotated[bool, typer.Option("--drawn", help="This turn's draw is already in the hand.")] = False,
    matched: Annotated[bool, typer.Option("--matched", help="You have matched in this turn (house).")] = False,
    rules: RulesOption = RuleSet.HOUSE,
    as_json: JsonOption = False,
) -> None:
    """Advise a turn, as in: hint --row R7,B4 --hand R3,R4,W2"""

    def advise(case: dict[str, Any]) -> None:
        turn = _turn(case, rules)
        steps = plan_turn(turn)
        reason = explain(turn, steps)
        answer(as_json, {"steps": [_step(turn, step) for step in steps], "reason": reason}, reason)

    if dash == "-":
        converse(as_json, advise)
    elif dash is not None or row is None or hand is None:
        raise InputError("Give the row and your hand, as in: hint --row R7,B4 --hand R3,R4,W2")
    else:
        sizes = [int(size) if size.isdecimal() else size for size in opponents.replace(",", " ").split()]
        advise({"row": row, "hand": hand, "opponents": sizes, "drawn": drawn, "matched": matched})


def _turn(case: dict[str, Any], rules: RuleSet) -> Turn:
    row, hand = cards_field(case, "row"), cards_field(case, "hand")
    if not row or not hand:
        raise InputError("The row and the hand each need at least one card.")
    sizes = case.get("opponents") or []
    if not isinstance(sizes, list) or len(sizes) >= MOST_PLAYERS or not all(type(n) is int and n > 0 for n in sizes):
        raise InputError(f"Opponents are up to {MOST_PLAYERS - 1} hand sizes, each 1 or more, such as 5,7.")
    drawn, matched = case.get("drawn", False), case.get("matched", False)
    if not isinstance(drawn, bool) or not isinstance(matched, bool):
        raise InputError('"drawn" and "matched" are true or false.')
    if matched and rules is RuleSet.MATTEL:
        raise InputError("Under the mattel rules a hint covers all of a turn's matches, so ask before the first.")
    return Turn(rules=rules.rules, row=tuple(row), hand=tuple(hand), drawn=drawn, matched=matched)


def _step(turn: Turn, step: Action) -> dict[str, Any]:
    if isinstance(step, Match):
        return {"action": "match", "target": str(turn.row[step.pile]), "cards": [str(card) for card in step.cards]}
    if isinstance(step, Place):
        return {"action": "place", "cards": [str(card) for card in step.cards]}
    return {"action": "draw" if isinstance(step, Draw) else "pass"}
