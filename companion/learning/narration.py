"""Say what happened in a step, and what the learner may do next. No card that only the computer holds is named."""

from collections.abc import Iterator

from companion.game.matching import Bonus, bonus_for
from companion.game.turn import Draw, Match, Pass, Place
from companion.learning.playthrough import YOU, Cards, Playthrough, Step
from companion.words import Message


def name_of(seat: int) -> Message:
    return Message("felt-name", seat=seat)


def what_was_done(step: Step) -> Message:
    name, you = name_of(step.seat), step.seat == YOU
    match step.action:
        case Match(pile, cards):
            return Message("step-match", cards=_some(cards), target=step.turn.row[pile], name=name, you=you)
        case Place(cards):
            return Message("step-place", cards=_some(cards), why=_why_placed(step), name=name, you=you)
        case Draw() if not step.drawn[step.seat]:
            return Message("step-nothing-to-draw")
        case Draw() if step.seat == YOU:
            return Message("step-you-draw", cards=step.drawn[YOU])
        case Draw():
            return Message("step-draw", name=name)
        case Pass():
            return Message("step-pass", matched=step.turn.matched, name=name, you=you)


def what_followed(step: Step) -> Iterator[Message]:
    if isinstance(match := step.action, Match):
        bonus = bonus_for(step.turn.row[match.pile], match.cards, step.turn.rules)
        if bonus is not Bonus.NONE:
            yield Message("step-bonus", kind=bonus)
    if step.new_row:
        yield Message("step-new-row")
    if step.turned_up:
        yield Message("step-turned-up", cards=step.turned_up)
    if step.seat != YOU and step.drawn[YOU]:
        yield Message("step-you-must-draw", cards=step.drawn[YOU])
    elif any(cards for seat, cards in enumerate(step.drawn) if seat != step.seat):
        yield Message("step-others-draw")
    for seat in step.callers:
        yield Message("step-call", name=name_of(seat))


def is_worth_showing(step: Step) -> bool:
    """Ending a turn is no news unless something comes of it."""
    return not isinstance(step.action, Pass) or any(what_followed(step))


def what_now(play: Playthrough) -> Message:
    """The learner's choices, which do not give away whether they hold a match."""
    turn = play.turn
    if play.owes_call:
        return Message("practice-call")
    if turn.bonus_cards_due:
        return Message("practice-place-bonus", count=turn.bonus_cards_due)
    if play.allows_placing():
        if turn.rules.has_two_card_rule:
            return Message("practice-two-left", pair_goes_out=turn.rules.last_pair_goes_out)
        return Message("practice-match-or-place")
    if turn.matched:
        return Message("practice-match-again")
    return Message("practice-match-or-end" if turn.drawn else "practice-your-turn")


def _some(cards: Cards) -> Message:
    twins = len(cards) == 2 and cards[0] == cards[1]
    return Message("step-twins", card=cards[0]) if twins else Message("step-some", cards=cards)


def _why_placed(step: Step) -> str:
    return "bonus" if step.turn.bonus_cards_due else "two-left" if step.turn.rules.has_two_card_rule else "drawn"
