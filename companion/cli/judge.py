"""`dos-companion judge`"""

from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, RuleSet, RulesOption, answer, cards_field, converse
from companion.errors import InputError
from companion.game import verdicts
from companion.game.cards import Card
from companion.game.notation import parse_card, parse_cards
from companion.words import Message, say


def judge(
    cards: Annotated[list[str] | None, typer.Argument(help="The cards played, or - to read JSON lines.")] = None,
    on: Annotated[str | None, typer.Option(help="The row card that they are put on.")] = None,
    rules: RulesOption = RuleSet.HOUSE,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Rule on one match, as in: judge --on R7 R3 R4"""

    def rule(targets: list[Card], played: list[Card]) -> None:
        if len(targets) != 1:
            raise InputError(Message("judge-one-target"))
        verdict = verdicts.judgement(targets[0], played, rules.rules)
        ruling = say(verdict.ruling) if verdict.ruling else None
        fields = {"legal": verdict.legal, "bonus": verdict.bonus, "reason": say(verdict.reason), "ruling": ruling}
        answer(as_json, fields, Message("judge-legal" if verdict.legal else "judge-not-legal", why=verdict.reason))

    if cards == ["-"]:
        converse(as_json, lambda case: rule(cards_field(case, "target"), cards_field(case, "cards")))
    elif on is None:
        raise InputError(Message("judge-no-target"))
    else:
        # Read together, so that `--on red 7 red 3` works without quotes.
        named = parse_cards(" ".join([on, *(cards or [])]))
        if len(on.replace(",", " ").split()) > 1:
            parse_card(on)
        rule(named[:1], named[1:])
