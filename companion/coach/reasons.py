"""Say why a plan is good. Each reason is a fact that is checked against the position, never the evaluator's guess."""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.coach.matchbook import cards_of
from companion.coach.outlook import outlooks
from companion.coach.plans import Plan
from companion.coach.words import count_cards, name_cards
from companion.game.cards import Card, points
from companion.game.matching import matches_on
from companion.game.turn import Turn

# More than two reasons at once is more than a child takes in.
MOST_REASONS = 2
NEARLY_OUT = 2


def reasons_for(turn: Turn, plan: Plan, fewest_held: int | None) -> list[str]:
    """`fewest_held` is the smallest hand that another player is known to have."""
    if not plan.hand:
        return ["That empties your hand: you win the round!"]
    return list(islice(_reasons(turn, plan, fewest_held), MOST_REASONS))


def _reasons(turn: Turn, plan: Plan, fewest_held: int | None) -> Iterator[str]:
    kept, placed = cards_of(plan.hand), cards_of(plan.placed)
    shed = [*(card for play in plan.plays for card in cards_of(play.cards)), *placed]
    row_left = cards_of(outlooks(turn, [], [plan])[0].row)
    playable = [card for match in turn.matches() if turn.refusal(match) is None for card in match.cards]
    threatened = fewest_held is not None and fewest_held <= NEARLY_OUT

    if threatened and (wilds := _wilds(shed)):
        yield (
            f"Another player has only {count_cards(fewest_held or 0)} left. If they go out while you hold your "
            f"{name_cards(wilds)}, they get {points(wilds)} more points."
        )
    if len(kept) == 1 or (turn.rules.name == "house" and plan.plays and len(kept) > 2):
        yield from _next_match(turn, plan, kept, row_left)
    if plan.draws and playable:
        yield "You could match now, but you can still do that after drawing, and the new card may make a better match."
    if not threatened and not plan.draws:
        yield from _saved_wild([card for card in _wilds(kept) if card in playable or placed], shed)
    if len(shed) > 1:
        yield f"That gets rid of {len(shed)} cards and leaves you {len(kept)}."
    if len(placed) == 1:
        yield from _why_placed(placed[0], kept)
    if any(turn.row[play.pile].is_wild_number for play in plan.plays):
        yield "It takes a # off the row, where it would be easy for the next player to match."
    elif plan.plays and turn.rules.name == "mattel" and any(card.is_wild_number for card in row_left):
        yield "Watch out: a # stays in the row, and it is easy for the next player to match."
    if len(shed) == 1:
        yield f"That leaves you {count_cards(len(kept))}."
    if not shed and not plan.draws and playable:
        yield "You could match, but you do not have to: this keeps your cards for later."


def _next_match(turn: Turn, plan: Plan, kept: Sequence[Card], row_left: Sequence[Card]) -> Iterator[str]:
    found = [(cards, target) for target in row_left for cards in matches_on(target, kept, turn.rules)]
    if not found or plan.draws:
        return
    cards, target = max(found, key=lambda match: len(match[0]))
    if turn.rules.name == "house" and plan.plays:
        yield f"After that, your {name_cards(cards)} can go on the {target.name}."
    else:
        yield f"Your last card, the {cards[0].name}, can win on the {target.name} if that is still there next turn."


def _saved_wild(saved: Sequence[Card], shed: Sequence[Card]) -> Iterator[str]:
    for card in reversed(saved):
        if card not in shed:
            use = "it can be any number" if card.is_wild_number else "it is a 2 of any colour"
            yield f"This keeps your {card.name} for later, because {use}."
            return


def _why_placed(card: Card, kept: Sequence[Card]) -> Iterator[str]:
    if card.number == 1:
        yield "A 1 is hard for the next player to match, because no pair makes 1."
    elif card.number in (9, 10):
        pair = "pairs only with a 1" if card.number == 9 else "is too big for any pair"
        yield f"A {card.number} {pair}, so it is hard to get rid of."
    elif card.points > max(other.points for other in kept):
        yield f"The {card.name} is worth {card.points} points to the winner, more than any card that you keep."


def _wilds(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.is_wild_dos or card.is_wild_number]
