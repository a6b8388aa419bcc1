"""Say what to do. `reasons` says why."""

from collections.abc import Iterable, Sequence

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for, matched_number
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.words import Message


def sentences(parts: Iterable[Message | None]) -> Message:
    return Message("sentences", parts=[part for part in parts if part])


def instruction(turn: Turn, steps: Sequence[Action]) -> Message:
    said: list[Message | None] = []
    spare = len(turn.hand) - sum(len(step.cards) for step in steps if isinstance(step, Match))
    for step in steps:
        if isinstance(step, Match):
            target = turn.row[step.pile]
            bonus = bonus_for(target, step.cards, turn.rules)
            said += [Message("coach-put", cards=step.cards, target=target), *_arithmetic(target, step.cards)]
            said.append(_bonus(bonus, can_lay_down=spare > 0))
            spare -= bonus is not Bonus.NONE
        elif isinstance(step, Place):
            said.append(_placing(turn, step.cards, refilled=not (said or turn.bonus_cards_earned)))
        elif isinstance(step, Draw):
            said.append(Message("coach-draw"))
        else:
            said.append(Message("coach-stop-matching") if turn.bonus_cards_earned else Message("coach-pass"))
    return sentences(said)


def owes_call(turn: Turn, steps: Sequence[Action]) -> bool:
    """Whether these steps bring the hand to two cards, where the rules want that called."""
    return turn.rules.has_call and 2 in _sizes(turn, steps)[1:]


def what_follows(turn: Turn, steps: Sequence[Action]) -> list[Message]:
    """What the rules ask for next, where a beginner would forget it."""
    left, first = _sizes(turn, steps)[-1], steps[0]
    call = [Message("coach-call")] if owes_call(turn, steps) else []
    if turn.rules.places_after_draw:
        return [Message("coach-then-match-or-place"), *call] if isinstance(first, Draw) else call
    if isinstance(first, Draw):
        return [Message("coach-then-over") if left == 2 else Message("coach-then-may-match")]
    if not isinstance(first, Match) or not left:
        return []
    if left != 2:
        return [Message("coach-then-look-again")]
    return [Message("coach-then-two-left", pair_goes_out=turn.rules.last_pair_goes_out)]


def _sizes(turn: Turn, steps: Sequence[Action]) -> list[int]:
    sizes = [len(turn.hand)]
    for step in steps:
        if isinstance(step, Match | Place | Draw):
            sizes.append(sizes[-1] + (1 if isinstance(step, Draw) else -len(step.cards)))
    return sizes


def _placing(turn: Turn, cards: Sequence[Card], refilled: bool) -> Message:
    if turn.rules.has_two_card_rule:
        return Message("coach-place-beside", cards=cards)
    return Message("coach-place", cards=cards) if refilled else Message("coach-place-after-refill", cards=cards)


def _bonus(bonus: Bonus, can_lay_down: bool) -> Message | None:
    if bonus is Bonus.DOUBLE:
        return Message("coach-double-bonus", lay_down=can_lay_down)
    return Message("coach-single-bonus") if bonus is Bonus.SINGLE and can_lay_down else None


def _arithmetic(target: Card, cards: Sequence[Card]) -> list[Message]:
    """What each # counts as, and a pair's sum. Nothing where the numbers are plain to see."""
    total = matched_number(target, cards) or 0
    first = total if len(cards) == 1 else cards[0].number or total - (cards[1].number or 1)
    numbers = (first, total - first)
    said = [
        Message("coach-counts-as", card=card, number=number)
        for card, number in zip(cards, numbers, strict=False)
        if card.is_wild_number and (len(cards) == 2 or target.number)
    ]
    if len(cards) == 2:
        said.append(Message("coach-sum", first=first, second=total - first, total=total))
    if target.is_wild_number and (len(cards) == 2 or cards[0].number):
        said.append(Message("coach-row-counts-as", card=target, number=total))
    return said
