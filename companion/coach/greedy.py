"""A greedy player: it matches whenever it can, sheds the most cards, then the most points."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.cards import Card, points
from companion.game.matching import Bonus, bonus_for
from companion.game.turn import Action, Draw, Match, Pass, Place, Turn


def next_action(turn: Turn) -> Action:
    matches = [match for match in turn.matches() if turn.refusal(match) is None]
    if matches:
        # Of equal matches `max` keeps the first, so a main pile wins over an extra pile of the same face.
        return max(matches, key=lambda match: _gain(turn, match))
    others: list[Action] = [Draw(), _dearest(turn.hand, turn.bonus_cards_due or 1), Pass()]
    return next(action for action in others if turn.refusal(action) is None)


def plan_turn(turn: Turn) -> list[Action]:
    """The steps up to where a card not yet seen would decide what comes next."""
    action = next_action(turn)
    if turn.rules.name == "house" or not isinstance(action, Match):
        return [action]
    steps: list[Action] = []
    bonuses = 0
    while isinstance(action, Match):
        steps.append(action)
        bonuses += _earns_bonus(turn, action)
        hand = list(turn.hand)
        for card in action.cards:
            hand.remove(card)
        turn = replace(turn, hand=tuple(hand), matched=True, matched_piles=turn.matched_piles | {action.pile})
        action = next_action(turn)
    if bonuses and turn.hand:
        steps.append(_dearest(turn.hand, bonuses))
    return steps


def _earns_bonus(turn: Turn, match: Match) -> bool:
    return bonus_for(turn.row[match.pile], match.cards, turn.rules) is not Bonus.NONE


def _gain(turn: Turn, match: Match) -> tuple[int, int]:
    return len(match.cards) + _earns_bonus(turn, match), points(match.cards)


def _dearest(hand: Sequence[Card], count: int) -> Place:
    return Place(tuple(sorted(hand, key=lambda card: -card.points)[:count]))
