"""Rule on a match, and say why in a player's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import InputError
from companion.game.cards import HIGHEST_NUMBER, Card
from companion.game.matching import Bonus, Fault, bonus_for, find_fault, matched_number, share_colour
from companion.game.rules import HOUSE, MATTEL, Rules

_BONUS_WORDS = {
    Bonus.NONE: "",
    Bonus.SINGLE: " Same colour: put one card from your hand in the row.",
    Bonus.DOUBLE: " Both are its colour: put one card from your hand in the row, and everyone else draws one.",
}


@dataclass(frozen=True)
class Verdict:
    """`reason` is complete: it includes the `ruling`, and says when the other rule set allows the play."""

    legal: bool
    bonus: Bonus
    reason: str
    ruling: str | None = None
    other_rules_allow: bool = False


def judge(target: Card, cards: Sequence[Card], rules: Rules = HOUSE) -> Verdict:
    """Rule on putting `cards` on the row card `target`.

    >>> from companion.game import parse_card, parse_cards
    >>> judge(parse_card("R7"), parse_cards("G3 G4")).reason
    '3 + 4 makes 7, which matches the red 7.'
    """
    if not cards:
        raise InputError("Name at least one card to put on the row card.")
    fault = find_fault(target, cards, rules)
    ruling = _ruling(target, cards, rules, fault)
    footnote = f" (A ruling: {ruling}.)" if ruling else ""
    if fault is None:
        bonus = bonus_for(target, cards, rules)
        return Verdict(True, bonus, _approval(target, cards) + _BONUS_WORDS[bonus] + footnote, ruling)
    other, other_words = (MATTEL, "The sheet in the box") if rules.name == "house" else (HOUSE, "The house rules")
    allowed = find_fault(target, cards, other) is None
    remark = f" {other_words} would allow it." if allowed else ""
    return Verdict(False, Bonus.NONE, _refusal(target, cards, fault) + remark + footnote, ruling, allowed)


def a_number(number: int) -> str:
    return f"an {number}" if number == 8 else f"a {number}"


def _sum(target: Card, cards: Sequence[Card]) -> str:
    """A pair whose numbers fit, as in "3 + # (as 4) makes 7"."""
    total = matched_number(target, cards) or 0
    first = cards[0].number or total - (cards[1].number or 1)
    terms = [
        f"# (as {number})" if card.is_wild_number else "Wild DOS (2)" if card.is_wild_dos else str(number)
        for card, number in zip(cards, (first, total - first), strict=True)
    ]
    return f"{terms[0]} + {terms[1]} makes {total}"


def _approval(target: Card, cards: Sequence[Card]) -> str:
    if len(cards) == 2:
        return f"{_sum(target, cards)}, which matches the {target.name}."
    if cards[0].is_wild_number and target.number:
        return f"The {cards[0].name} counts as {a_number(target.number)}, which matches the {target.name}."
    if target.is_wild_number and cards[0].number:
        return f"The {target.name} counts as {a_number(cards[0].number)}, so the {cards[0].name} matches it."
    return f"The {cards[0].name} matches the {target.name}."


def _refusal(target: Card, cards: Sequence[Card], fault: Fault) -> str:
    if fault is Fault.TOO_MANY:
        return f"A match is one card or two, never {len(cards)}."
    if fault is Fault.MIXED_PAIR:
        colours = f"{cards[0].colour} and {cards[1].colour}"
        return f"{_sum(target, cards)}, but a pair must be one colour, and these are {colours}."
    if fault is Fault.HASH_COLOUR:
        if target.is_wild_dos:
            return "A # must lie on its own colour, and the Wild DOS cannot be two colours at once."
        stray = next(card for card in cards if card.is_wild_number and card.colour != target.colour)
        alone = " played alone" if len(cards) == 1 else ""
        return f"A {stray.name}{alone} must lie on a {stray.colour} card, and the row card is {target.colour}."
    if len(cards) == 1:
        return f"The {cards[0].name} does not match the {target.name}: one card must be the same number."
    terms = " + ".join(card.rank for card in cards)
    least = sum(card.number or 1 for card in cards)
    total = f"at least {least} (a # is never 0)" if any(card.is_wild_number for card in cards) else str(least)
    if target.is_wild_number:
        return f"{terms} makes {total}, but a # in the row stands for {HIGHEST_NUMBER} at most."
    return f"{terms} makes {total}, but the {target.name} needs {target.number}."


def _ruling(target: Card, cards: Sequence[Card], rules: Rules, fault: Fault | None) -> str | None:
    """The point that the rules' source leaves open and this verdict depends on, if there is one."""
    if rules.name == "mattel":
        wild = any(card.is_wild_dos for card in (target, *cards))
        earned = fault is None and bonus_for(target, cards, rules) is not Bonus.NONE
        return "a Wild DOS takes the colour that earns the bonus" if wild and earned else None
    if fault is Fault.WRONG_NUMBER and target.is_wild_number:
        return "a # stops at 10"
    if fault is not None:
        return None
    hashes = [card for card in cards if card.is_wild_number]
    if hashes and rules.hash_needs_colour != "never":
        if target.is_wild_dos and len(cards) == 1:
            return "a Wild DOS in the row counts as the colour of the #"
        if not share_colour([target, *hashes]):
            return "a # in a pair need not be the row card's colour"
    if target.is_wild_number:
        if not share_colour([target, *cards]):
            return "a # in the row takes number cards of any colour"
        return "whoever matches a # in the row chooses its number"
    return None
