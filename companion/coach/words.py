"""Say what to do in a player's words. `reasons` says why."""

from collections.abc import Iterable, Sequence

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for, matched_number
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.game.verdicts import a_number


def name_cards(cards: Iterable[Card]) -> str:
    """As in "red 3, red 4 and Wild DOS"."""
    *others, last = (card.name for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def describe_match(turn: Turn, match: Match, lay_down: bool) -> str:
    """`lay_down` is whether a card is left to lay down, should the match earn a bonus."""
    target, cards = turn.row[match.pile], match.cards
    put = f"Put your {name_cards(cards)} on the {target.name}{_arithmetic(target, cards)}."
    bonus = bonus_for(target, cards, turn.rules)
    if bonus is Bonus.NONE:
        return put
    colour = next((card.colour for card in (target, *cards) if card.colour), "the same colour")
    wild = any(card.is_wild_dos for card in (target, *cards))
    if bonus is Bonus.SINGLE:
        same = f"They {'count as' if wild else 'are both'} {colour}"
        return f"{put} {same}, so you also lay down a card." if lay_down else put
    prize = "you also lay down a card and everyone else draws" if lay_down else "everyone else draws"
    return f"{put} They {'all count as' if wild else 'are all'} {colour}, so {prize}."


def describe_steps(turn: Turn, steps: Sequence[Action]) -> str:
    sentences = []
    spare = len(turn.hand) - sum(len(step.cards) for step in steps if isinstance(step, Match))
    for step in steps:
        if isinstance(step, Match):
            sentences.append(describe_match(turn, step, lay_down=spare > 0))
            spare -= bonus_for(turn.row[step.pile], step.cards, turn.rules) is not Bonus.NONE
        else:
            sentences.append(_describe(turn, step, first=not sentences))
    return " ".join(sentences)


def describe_what_follows(turn: Turn, steps: Sequence[Action]) -> str:
    """What the rules ask for next, where a beginner would forget it. Empty if nothing."""
    sizes = [len(turn.hand)]
    for step in steps:
        sizes.append(sizes[-1] + (-len(step.cards) if isinstance(step, Match | Place) else isinstance(step, Draw)))
    if turn.rules.name == "mattel":
        call = 'Call "DOS" when you hold two cards.' if 2 in sizes[1:] and sizes[0] != sizes[1] else ""
        after_draw = "Then make a match, or add one card to the row." if isinstance(steps[0], Draw) else ""
        return f"{after_draw} {call}".strip()
    if isinstance(steps[0], Draw):
        return "That ends your turn." if sizes[0] == 1 else "If you have a match then, you may play it."
    if not isinstance(steps[0], Match) or sizes[-1] == 0:
        return ""
    if sizes[-1] != 2:
        return "Clear the pile, then look for another match."
    go_out = "go out with your last pair if it matches, or else " if turn.rules.last_pair_goes_out else ""
    return f"Clear the pile, then {go_out}put one of your last two cards beside the row."


def _describe(turn: Turn, step: Action, first: bool) -> str:
    if isinstance(step, Draw):
        return "Draw a card."
    if not isinstance(step, Place):
        return "End your turn."
    cards = name_cards(step.cards)
    if turn.rules.name == "house":
        return f"You hold two cards, so put your {cards} beside the row and end your turn."
    return f"Lay down your {cards} in the row." if first else f"Once the row is refilled, lay down your {cards} in it."


def _arithmetic(target: Card, cards: Sequence[Card]) -> str:
    """As in ": 5 + 2 makes 7". Empty where the numbers are plain to see."""
    total = matched_number(target, cards) or 0
    if len(cards) == 1:
        return f": the # counts as {a_number(total)}" if (target.number is None) != (cards[0].number is None) else ""
    first = cards[0].number or total - (cards[1].number or 1)
    terms = (first, total - first)
    hashes = [a_number(term) for card, term in zip(cards, terms, strict=True) if card.is_wild_number]
    your_hash = f"your {'# counts' if len(hashes) == 1 else '# cards count'} as {' and '.join(hashes)}, and "
    row_hash = ", which the # in the row can be" if target.is_wild_number else ""
    return f": {your_hash if hashes else ''}{terms[0]} + {terms[1]} makes {total}{row_hash}"
