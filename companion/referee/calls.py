"""The referee's call on one pile. It does not depend on whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.matching import Bonus, find_fault
from companion.game.rules import Rules
from companion.game.verdicts import judgement, still_needed
from companion.record.entries import Cards, Doubt, Ruling, Status
from companion.words import Message, Words

# By their position in the pile.
UNSURE_CARDS = (Doubt.ROW_CARD, Doubt.FIRST_CARD, Doubt.SECOND_CARD)


@dataclass(frozen=True)
class Call:
    """`line` is short, `why` is what it leaves out, and `reason` is the whole."""

    status: Status
    line: Message
    reason: Message
    why: Message | None = None
    bonus: Bonus = Bonus.NONE
    other_rules_allow: bool = False


def call_pile(
    target: Card | None, cards: Sequence[Card | None], rules: Rules, doubt: Message | None = None, final: bool = False
) -> Call:
    """Rule on the cards that lie on `target`; None is a card that could not be named.

    With a `doubt` about what was seen, a play that looks illegal gets that question instead.
    Once `final`, a pair can no longer be completed.
    """
    known = [card for card in cards if card]
    if target is None or len(known) < len(cards):
        return Call(Status.DOUBTFUL, Message("ask-unread"), Message("ask-unread"))
    verdict = judgement(target, known, rules)
    line, reason, why = verdict.line, verdict.reason, verdict.why
    if verdict.legal:
        return Call(Status.LEGAL, line, reason, why, verdict.bonus)
    if len(known) == 1 and not final and (needs := still_needed(target, known[0], rules)):
        return Call(Status.WAITING, needs, needs)
    if doubt:
        return Call(Status.DOUBTFUL, doubt, doubt, line)
    if len(known) > 1 and _is_two_matches(target, known, rules):
        twice = Message("call-matched-already", target=target)
        reason, why = _sentences(reason, twice), _sentences(twice, *([why] if why else []))
    return Call(Status.ILLEGAL, line, reason, why, other_rules_allow=verdict.other_rules_allow)


def rule(target: Card | None, cards: Cards, rules: Rules, doubt: Doubt | None = None, final: bool = False) -> Ruling:
    """The call, as it is written down."""
    call = call_pile(target, cards, rules, _question(target, cards, doubt) if doubt else None, final)
    return Ruling(target, cards, call.status, rules, call.bonus, None if call.status is Status.LEGAL else doubt)


def call_of(ruling: Ruling) -> Call:
    """The words for a ruling."""
    asked = question_of(ruling) if ruling.status is Status.DOUBTFUL else None
    return call_pile(ruling.target, ruling.cards, ruling.rules, asked, ruling.status is not Status.WAITING)


def question_of(ruling: Ruling) -> Message:
    if None in (ruling.target, *ruling.cards):
        return Message("ask-unread")
    return _question(ruling.target, ruling.cards, ruling.doubt or Doubt.NOT_PLAYED)


def doubted_position(ruling: Ruling) -> int | None:
    """Of the card that is in doubt, counting from the row card, 0."""
    faces = (ruling.target, *ruling.cards)
    if None in faces:
        return faces.index(None)
    return min(UNSURE_CARDS.index(ruling.doubt), len(ruling.cards)) if ruling.doubt in UNSURE_CARDS else None


def named(card: Card | None) -> Card | Message:
    return card or Message("unknown-card")


def _question(target: Card | None, cards: Cards, doubt: Doubt) -> Message:
    if doubt in UNSURE_CARDS:
        return Message("ask-is-it", card=named((target, *cards)[min(UNSURE_CARDS.index(doubt), len(cards))]))
    return Message(f"ask-{doubt}", target=named(target), card=named(cards[0]), cards=list(map(named, cards)))


def _sentences(*parts: Words) -> Message:
    return parts[0] if len(parts) == 1 and isinstance(parts[0], Message) else Message("sentences", parts=parts)


def _is_two_matches(target: Card, cards: Sequence[Card], rules: Rules) -> bool:
    return any(
        find_fault(target, cards[:split], rules) is None and find_fault(target, cards[split:], rules) is None
        for split in range(1, len(cards))
    )
