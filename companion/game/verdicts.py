"""Rule on a match, and say why in a player's words."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.matching import Bonus, Fault, bonus_for, find_fault, matched_number, partners, share_colour
from companion.game.notation import CardsGiven, as_card, as_cards
from companion.game.rules import HOUSE, Rules, as_rules
from companion.words import Message


@dataclass(frozen=True)
class Verdict:
    """`reason` is complete, and English: it includes the `ruling`, and says when the other rule set allows the play."""

    legal: bool
    bonus: Bonus
    reason: str
    ruling: str | None = None
    other_rules_allow: bool = False


@dataclass(frozen=True)
class Judgement:
    """A verdict in any language. `line` is short, `why` is what it leaves out, and `reason` is the whole."""

    legal: bool
    bonus: Bonus
    line: Message
    why: Message | None
    reason: Message
    ruling: Message | None
    other_rules_allow: bool


def judge(target: Card | str, cards: CardsGiven, rules: Rules | str = HOUSE) -> Verdict:
    """Rule on putting `cards` on the row card `target`. Cards may be given in notation, and rules by name.

    >>> judge("R7", ["G3", "G4"]).reason
    '3 + 4 makes 7, which matches the red 7.'
    """
    made = judgement(as_card(target), as_cards(cards), as_rules(rules))
    ruling = str(made.ruling) if made.ruling else None
    return Verdict(made.legal, made.bonus, str(made.reason), ruling, made.other_rules_allow)


def judgement(target: Card, cards: Sequence[Card], rules: Rules) -> Judgement:
    if not cards:
        raise InputError(Message("verdict-no-cards"))
    fault = find_fault(target, cards, rules)
    ruling = _ruling(target, cards, rules, fault)
    allowed = fault is not None and find_fault(target, cards, rules.other) is None
    remarks = [Message(f"verdict-allowed-by-{rules.other.name}")] if allowed else []
    remarks += [Message("verdict-ruling", ruling=ruling)] if ruling else []
    bonus = Bonus.NONE if fault else bonus_for(target, cards, rules)
    line, long = _refusal(target, cards, fault) if fault else _approval(target, cards)
    if bonus is not Bonus.NONE:
        line = Message("sentences", parts=(line, Message(f"verdict-bonus-{bonus}")))
        long = Message("sentences", parts=(long, Message(f"verdict-long-bonus-{bonus}")))
    whole = Message("sentences", parts=(long, *remarks)) if remarks else long
    why = Message("sentences", parts=remarks) if remarks else None
    return Judgement(not fault, bonus, line, why, whole, ruling, allowed)


def still_needed(target: Card, first: Card, rules: Rules) -> Message | None:
    """What would complete a pair of which `first` lies on `target`, if anything would.

    >>> from companion.game import parse_card
    >>> print(still_needed(parse_card("R7"), parse_card("G3"), HOUSE))
    The green 3 on the red 7 needs a green 4.
    """
    wanted = partners(target, first, rules)
    return Message("verdict-needs", card=first, target=target, wanted=_described(wanted)) if wanted else None


def _described(wanted: Sequence[Card]) -> Message:
    """The partners as a player would ask for them: "a red 4"."""
    numbered = [card for card in wanted if card.number] or wanted
    numbers = {card.number for card in numbered}
    colours = {card.colour for card in numbered if card.colour}
    if len(numbered) == 1:
        return Message("card-a", thing=numbered[0])
    if len(numbers) == 1:
        return Message("card-a", thing=numbered[0].rank)
    return Message("verdict-second-of-colour", colour=colours.pop()) if len(colours) == 1 else Message("verdict-second")


def _sum(target: Card, cards: Sequence[Card]) -> Message:
    """A pair whose numbers fit, as in "3 + # (as 4) makes 7"."""
    total = matched_number(target, cards) or 0
    first = cards[0].number or total - (cards[1].number or 1)
    terms = [_term(card, number) for card, number in zip(cards, (first, total - first), strict=True)]
    return Message("verdict-sum", terms=terms, total=total)


def _term(card: Card, number: int) -> Message | int:
    if card.is_wild_number:
        return Message("verdict-hash-as", number=number)
    return Message("verdict-wild-as-two") if card.is_wild_dos else number


def _approval(target: Card, cards: Sequence[Card]) -> tuple[Message, Message]:
    """In short, and in full."""
    card = cards[0]
    if len(cards) == 2:
        added = _sum(target, cards)
        return Message("verdict-pair", sum=added), Message("verdict-long-pair", sum=added, target=target)
    if card.is_wild_number and target.number:
        return (
            Message("verdict-counts-as", card=card, number=target.number),
            Message("verdict-long-hash", card=card, number=target.number, target=target),
        )
    if target.is_wild_number and card.number:
        return (
            Message("verdict-counts-as", card=target, number=card.number),
            Message("verdict-long-on-hash", card=card, number=card.number, target=target),
        )
    return (Message("verdict-single", card=card, target=target),) * 2


def _refusal(target: Card, cards: Sequence[Card], fault: Fault) -> tuple[Message, Message]:
    """In short, and in full."""
    if fault is Fault.TOO_MANY:
        return (Message("verdict-too-many", count=len(cards)),) * 2
    if fault is Fault.MIXED_PAIR:
        long = Message("verdict-long-mixed", sum=_sum(target, cards), first=cards[0], second=cards[1])
        return Message("verdict-mixed"), long
    if fault is Fault.HASH_COLOUR:
        if target.is_wild_dos:
            return Message("verdict-two-colours"), Message("verdict-long-two-colours")
        stray = next(card for card in cards if card.is_wild_number and card.colour != target.colour)
        long = Message("verdict-long-hash-colour", card=stray, alone=len(cards) == 1, target=target)
        return Message("verdict-hash-colour", card=stray), long
    if len(cards) == 1:
        return (
            Message("verdict-other-number", card=cards[0], target=target),
            Message("verdict-long-other-number", card=cards[0], target=target),
        )
    terms = [card.rank for card in cards]
    total = sum(card.number or 1 for card in cards)
    at_least = any(card.is_wild_number for card in cards)
    added = Message("verdict-sum-at-least" if at_least else "verdict-sum", terms=terms, total=total)
    explained = Message("verdict-never-zero", sum=added) if at_least else added
    if target.number is None:
        return Message("verdict-over-ten", sum=added), Message("verdict-long-over-ten", sum=explained)
    return (
        Message("verdict-wrong-sum", sum=added, number=target.number),
        Message("verdict-long-wrong-sum", sum=explained, target=target, number=target.number),
    )


def _ruling(target: Card, cards: Sequence[Card], rules: Rules, fault: Fault | None) -> Message | None:
    """The point that the rules' source leaves open and this verdict depends on, if there is one."""
    if rules.name == "mattel":
        wild = any(card.is_wild_dos for card in (target, *cards))
        earned = fault is None and bonus_for(target, cards, rules) is not Bonus.NONE
        return Message("ruling-wild-earns-bonus") if wild and earned else None
    if fault is Fault.WRONG_NUMBER and target.is_wild_number:
        return Message("ruling-hash-stops")
    if fault is not None:
        return None
    hashes = [card for card in cards if card.is_wild_number]
    if hashes and rules.hash_needs_colour != "never":
        if target.is_wild_dos and len(cards) == 1:
            return Message("ruling-wild-takes-hash")
        if not share_colour([target, *hashes]):
            return Message("ruling-hash-in-pair")
    if target.is_wild_number:
        return Message("ruling-hash-number" if share_colour([target, *cards]) else "ruling-hash-any-colour")
    return None
