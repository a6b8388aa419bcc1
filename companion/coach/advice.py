"""The coach's one entry point: `advise`."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.coach.evaluator import Evaluator, load_evaluators
from companion.coach.no_match import explain_no_match
from companion.coach.plans import Plan
from companion.coach.ranking import WIN, rank_plans
from companion.coach.reasons import reasons_for
from companion.coach.shown import Position
from companion.coach.words import describe_steps, describe_what_follows
from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.turn import Action, Match, Pass, Place, Turn

ALTERNATIVES = 2
# Taken for a hand whose size is not known: neither freshly dealt nor about to go out.
USUAL_HAND = 5


@dataclass(frozen=True)
class Suggestion:
    """`cards` and `piles` are the positions to highlight in the turn's hand and row."""

    steps: tuple[Action, ...]
    text: str
    cards: tuple[int, ...]
    piles: tuple[int, ...]


@dataclass(frozen=True)
class Advice:
    """Three levels of help: `nudge`; `moves`, each legal next step; and `best` with its `alternatives`."""

    nudge: str
    moves: tuple[Suggestion, ...]
    best: Suggestion
    alternatives: tuple[Suggestion, ...]
    # Whether following the advice is sure to empty the hand in this turn.
    wins: bool
    # Why nothing matches, where that is what stops the player. `best.text` begins with it.
    no_match: str | None


def advise(turn: Turn, opponents: Sequence[int | None] = (), evaluator: Evaluator | None = None) -> Advice:
    """`opponents` are the others' hand sizes in playing order: None for one not known, or empty if none is."""
    _check(turn, opponents)
    sizes = [size or USUAL_HAND for size in opponents] or [USUAL_HAND]
    (ranked,) = rank_plans([Position(turn, tuple(sizes))], evaluator or load_evaluators()[turn.rules.name])
    fewest_held = min((size for size in opponents if size), default=None)
    no_match = explain_no_match(turn) if _may_look_for_match(turn) and not turn.matches() else None
    wins = ranked[0][0] >= WIN
    best, *others = _varied([plan for _, plan in ranked])
    return Advice(
        nudge=_nudge(turn, best, wins),
        moves=_moves(turn),
        best=_suggest(turn, best, fewest_held, wins, no_match),
        alternatives=tuple(_suggest(turn, plan, fewest_held) for plan in others),
        wins=wins,
        no_match=no_match,
    )


def _check(turn: Turn, opponents: Sequence[int | None]) -> None:
    if not turn.row or not turn.hand:
        raise InputError("The row and the hand each need at least one card.")
    if opponents:
        check_table_size(len(opponents) + 1)
    if any(size is not None and size < 1 for size in opponents):
        raise InputError("Every other player holds at least one card, or the round is over.")


def _may_look_for_match(turn: Turn) -> bool:
    if turn.rules.name == "mattel":
        return not turn.bonus_cards_due
    return len(turn.hand) > 2 or (len(turn.hand) == 1 and (turn.matched or not turn.drawn))


def _varied(plans: list[Plan]) -> list[Plan]:
    """The best plan and its alternatives. Other matches teach more than the same ones with another card placed."""
    by_matches: dict[object, Plan] = {}
    for plan in plans:
        by_matches.setdefault((plan.plays, plan.draws), plan)
    chosen = list(dict.fromkeys([*by_matches.values(), *plans]))[: 1 + ALTERNATIVES]
    return sorted(chosen, key=plans.index)


def _suggest(
    turn: Turn, plan: Plan, fewest_held: int | None, wins: bool = False, no_match: str | None = None
) -> Suggestion:
    steps = plan.steps()
    reasons = reasons_for(turn, plan, fewest_held)
    if wins and plan.hand:
        reasons = ["Then you can go out in this turn, whatever card turns up!"]
    if isinstance(steps[0], Pass) and turn.rules.name == "house" and not _may_look_for_match(turn):
        reasons = ["After drawing to your last card you may not play until your next turn."]
    sentences = [no_match, describe_steps(turn, steps), *reasons, describe_what_follows(turn, steps)]
    return _highlighted(turn, steps, " ".join(filter(None, sentences)))


def _moves(turn: Turn) -> tuple[Suggestion, ...]:
    if turn.bonus_cards_due > 1:
        # The choices of several cards are too many to list.
        text = f"Lay down any {turn.bonus_cards_due} cards in the row."
        return (Suggestion((), text, tuple(range(len(turn.hand))), ()),)
    return tuple(_highlighted(turn, [action], describe_steps(turn, [action])) for action in turn.legal_actions())


def _nudge(turn: Turn, best: Plan, wins: bool) -> str:
    """Where to look, without naming a card of the hand."""
    if best.plays:
        look = f"There is a match on the {turn.row[best.plays[0].pile].name}."
        if wins:
            return f"{look} You can even go out in this turn!"
        return f"{look} Look for a pair." if len(best.plays[0].cards) == 2 else look
    if best.placed:
        if turn.rules.name == "house":
            return "You hold two cards, so one of them goes beside the row. Which is easier to match later?"
        return "It is time to lay down from your hand. What would you miss least?"
    if any(turn.refusal(match) is None for match in turn.matches()):
        return "You have a match, but you do not have to play it now."
    return "You have no match, so draw a card." if best.draws else "There is nothing more to play in this turn."


def _highlighted(turn: Turn, steps: Sequence[Action], text: str) -> Suggestion:
    cards: list[int] = []
    for card in (card for step in steps if isinstance(step, Match | Place) for card in step.cards):
        cards.append(next(place for place, held in enumerate(turn.hand) if held == card and place not in cards))
    return Suggestion(tuple(steps), text, tuple(cards), tuple(step.pile for step in steps if isinstance(step, Match)))
