"""The Rules page's text, for one table's rules and options."""

from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.notation import parse_cards
from companion.game.round import HAND_SIZE
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, Rules
from companion.game.verdicts import Judgement, judgement
from companion.words import Message

# For wherever a rule set is chosen.
ADVICE = Message("rulebook-advice", easiest=HOUSE.title)
# The row card comes first.
_EXAMPLES = ("R5 B5", "R7 G3 G4", "R7 G3 Y4", "R9 G7 W2", "B5 B#", "G9 B#", "R# R3 R6", "R# R5 R6")


@dataclass(frozen=True)
class Example:
    target: Card
    cards: tuple[Card, ...]
    verdict: Judgement


@dataclass(frozen=True)
class CommonQuestion:
    asked: Message
    answer: Message


def setting_up(rules: Rules) -> list[Message]:
    return [
        Message("rulebook-players", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS),
        Message("rulebook-dealer", cut=rules.highest_card_deals),
        Message("rulebook-deal", count=HAND_SIZE),
        Message("rulebook-stock"),
        Message("rulebook-who-starts"),
    ]


def wilds(rules: Rules) -> list[Message]:
    """What a Wild DOS is, and what a # is."""
    return [Message("rulebook-wild-dos"), Message("rulebook-hash", colour=rules.hash_needs_colour)]


def matching(rules: Rules) -> list[Message]:
    return [Message("rulebook-single"), Message("rulebook-pair", one_colour=rules.pairs_share_colour)]


def examples(rules: Rules) -> list[Example]:
    return [
        Example(target, tuple(cards), judgement(target, cards, rules)) for target, *cards in map(parse_cards, _EXAMPLES)
    ]


def your_turn(rules: Rules) -> list[Message]:
    start = Message("rulebook-match-or-draw", may_draw=rules.may_draw_with_match)
    if rules.may_match_fresh_cards:
        return [start, Message("rulebook-go-on"), Message("rulebook-after-draw")]
    return [start, Message("rulebook-each-once"), Message("rulebook-place-after-draw"), Message("rulebook-refill")]


def bonuses(rules: Rules) -> list[Message]:
    lines = [Message("rulebook-single-bonus"), Message("rulebook-double-bonus"), Message("rulebook-bonus-when")]
    return lines if rules.has_bonuses else []


def last_cards(rules: Rules) -> list[Message]:
    two_cards = [Message("rulebook-two-cards", pair_goes_out=rules.last_pair_goes_out), Message("rulebook-last-card")]
    return [
        *([Message("rulebook-call")] if rules.has_call else []),
        *(two_cards if rules.has_two_card_rule else [Message("rulebook-going-out")]),
    ]


def winning(rules: Rules) -> list[Message]:
    return [Message("rulebook-scoring"), Message("rulebook-target", target=rules.target)]


def tips(rules: Rules) -> list[Message]:
    return [Message("rulebook-tip-wild-dos", bonuses=rules.has_bonuses), Message("rulebook-tip-shed")]


def questions(rules: Rules) -> list[CommonQuestion]:
    pair_goes_out = rules.last_pair_goes_out or not rules.has_two_card_rule
    return [
        CommonQuestion(
            Message("rulebook-must-play"), Message("rulebook-must-play-answer", may_draw=rules.may_draw_with_match)
        ),
        CommonQuestion(Message("rulebook-out-on-pair"), Message("rulebook-out-on-pair-answer", allowed=pair_goes_out)),
        CommonQuestion(Message("rulebook-pair-on-hash"), Message("rulebook-pair-on-hash-answer")),
        CommonQuestion(Message("rulebook-row-wild-dos"), Message("rulebook-row-wild-dos-answer")),
        CommonQuestion(Message("rulebook-say-dos"), Message("rulebook-say-dos-answer", call=rules.has_call)),
        CommonQuestion(Message("rulebook-stock-empty"), Message("rulebook-stock-empty-answer")),
        CommonQuestion(Message("rulebook-stall"), Message("rulebook-stall-answer", times=rules.stall_circuits or 0)),
        CommonQuestion(Message("rulebook-deck"), Message("rulebook-deck-answer", size=rules.deck_size)),
        CommonQuestion(Message("rulebook-uno"), Message("rulebook-uno-answer")),
        CommonQuestion(Message("rulebook-reverse"), Message("rulebook-reverse-answer")),
        CommonQuestion(Message("rulebook-which"), ADVICE),
    ]
