"""The referee's call on one pile. It does not depend on whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.game.cards import Card
from companion.game.matching import Bonus, find_fault, partners
from companion.game.rules import Rules
from companion.game.verdicts import a_number, judge


class Status(StrEnum):
    LEGAL = "legal"
    WAITING = "waiting"  # the first card of a pair
    DOUBTFUL = "doubtful"  # a question, never an accusation
    ILLEGAL = "illegal"


@dataclass(frozen=True)
class Call:
    status: Status
    reason: str
    bonus: Bonus = Bonus.NONE
    other_rules_allow: bool = False


def call_pile(
    target: Card | None, cards: Sequence[Card | None], rules: Rules, doubt: str | None = None, final: bool = False
) -> Call:
    """Rule on the cards that lie on `target`; None is a card that could not be named.

    With a `doubt` about what was seen, a play that looks illegal gets that question instead.
    Once `final`, a pair can no longer be completed.
    """
    known = [card for card in cards if card]
    if target is None or len(known) < len(cards):
        return Call(Status.DOUBTFUL, "One of these cards could not be read. Which card is it?")
    verdict = judge(target, known, rules)
    if verdict.legal:
        return Call(Status.LEGAL, verdict.reason, verdict.bonus)
    if len(known) == 1 and not final and (wanted := partners(target, known[0], rules)):
        return Call(Status.WAITING, f"The {known[0].name} on the {target.name} needs {_describe(wanted)}.")
    if doubt:
        return Call(Status.DOUBTFUL, doubt)
    reason = verdict.reason
    if len(known) > 1 and _is_two_matches(target, known, rules):
        reason += f" The {target.name} was matched already, and a row card takes only one match."
    return Call(Status.ILLEGAL, reason, other_rules_allow=verdict.other_rules_allow)


def _is_two_matches(target: Card, cards: Sequence[Card], rules: Rules) -> bool:
    return any(
        find_fault(target, cards[:split], rules) is None and find_fault(target, cards[split:], rules) is None
        for split in range(1, len(cards))
    )


def _describe(wanted: Sequence[Card]) -> str:
    """The partners as a player would ask for them: "a red 4"."""
    numbers = {card.number for card in wanted if card.number}
    if numbers == {2}:
        return "a Wild DOS"
    colours = {card.colour for card in wanted if card.colour and card.number}
    colour = f"{colours.pop()} " if len(colours) == 1 else ""
    if len(numbers) != 1:
        return f"a second {colour}card"
    return f"a {colour}{numbers.pop()}" if colour else a_number(numbers.pop())
