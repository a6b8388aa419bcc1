"""Say moves in a player's words."""

from collections.abc import Sequence

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for
from companion.game.turn import Action, Draw, Match, Place, Turn


def name_cards(cards: Sequence[Card]) -> str:
    """As in "red 3, red 4 and Wild DOS"."""
    *others, last = (card.name for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def describe_match(turn: Turn, match: Match) -> str:
    target = turn.row[match.pile]
    bonus = {
        Bonus.NONE: "",
        Bonus.SINGLE: ", for a colour bonus",
        Bonus.DOUBLE: ", for a double bonus: everyone else draws",
    }[bonus_for(target, match.cards, turn.rules)]
    return f"Put your {name_cards(match.cards)} on the {target.name}{bonus}."


def explain(turn: Turn, steps: Sequence[Action]) -> str:
    """A planned turn, step by step."""
    sentences = [_describe(turn, step, after_match=place > 0) for place, step in enumerate(steps)]
    left = len(turn.hand) + sum(-len(step.cards) for step in steps if isinstance(step, Match | Place))
    if left == 0:
        sentences.append("That empties your hand: you win the round!")
    elif turn.rules.name == "mattel":
        if _passes_two_cards(turn, steps):
            sentences.append('Call "DOS" when you hold two cards.')
    elif isinstance(steps[-1], Match):
        then = "put one of your last two cards beside the row" if left == 2 else "look for another match"
        sentences.append(f"Clear the pile, then {then}.")
    return " ".join(sentences)


def _describe(turn: Turn, step: Action, after_match: bool) -> str:
    if isinstance(step, Match):
        return describe_match(turn, step)
    if isinstance(step, Draw):
        return "No card or pair of yours matches the row, so draw a card."
    if isinstance(step, Place):
        cards = name_cards(step.cards)
        if turn.rules.name == "house":
            return f"You hold two cards, so put your {cards} beside the row and end your turn."
        if after_match:
            return f"Once the row is refilled, add your {cards} to it for the bonus."
        return f"You still have no match, so add your {cards} to the row."
    if turn.matches():
        return "After drawing to your last card you may not play, so your turn is over."
    return "Nothing more matches, so your turn is over." if turn.matched else "Still no match, so your turn is over."


def _passes_two_cards(turn: Turn, steps: Sequence[Action]) -> bool:
    held = len(turn.hand)
    for step in steps:
        held += -len(step.cards) if isinstance(step, Match | Place) else isinstance(step, Draw)
        if held == 2:
            return True
    return False
