"""The coach's entry point: `advise`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from companion.coach.evaluator import Evaluator, load_evaluators
from companion.coach.instructions import instruction, sentences, what_follows
from companion.coach.no_match import explain_no_match
from companion.coach.outcome import Outcome
from companion.coach.plans import Plan
from companion.coach.ranking import WIN, Ranking, rank_plans
from companion.coach.reasons import reasons, waste
from companion.coach.shown import NOTHING_SHOWN, Position, Shown
from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.turn import Action, Match, Place, Turn
from companion.words import Message

ALTERNATIVES = 2
# Taken for a hand whose size is not known: neither freshly dealt nor about to go out.
USUAL_HAND = 5


@dataclass(frozen=True)
class Move:
    """`do` is the steps in words. `cards` and `piles` are the positions to highlight in the turn's hand and row."""

    steps: tuple[Action, ...]
    do: Message
    cards: tuple[int, ...]
    piles: tuple[int, ...]


@dataclass(frozen=True)
class Suggestion(Move):
    """`line` is the one short reason, `more` is for whoever asks why, and `then` is what the rules ask for next."""

    plan: Plan
    line: Message
    more: tuple[Message, ...]
    then: tuple[Message, ...]

    @property
    def spoken(self) -> Message:
        return sentences([self.do, self.line, *self.then])

    @property
    def text(self) -> Message:
        return sentences([self.do, self.line, *self.more, *self.then])


@dataclass(frozen=True)
class Advice:
    """Three levels of help: `nudge`; `moves`, each legal next step; and `best` with its `alternatives`."""

    nudge: Message
    moves: tuple[Move, ...]
    best: Suggestion
    alternatives: tuple[Suggestion, ...]
    # Whether following the advice is sure to empty the hand in this turn.
    wins: bool
    # Why nothing matches, where that is what stops the player.
    no_match: Message | None


def advise(
    turn: Turn, opponents: Sequence[int | None] = (), shown: Shown = NOTHING_SHOWN, evaluator: Evaluator | None = None
) -> Advice:
    """`opponents` are the others' hand sizes in playing order: None for one not known, or empty if none is."""
    position, ranked = _position(turn, opponents, shown), rate(turn, opponents, shown, evaluator)
    wins = ranked[0][0] >= WIN
    best, *others = (Outcome(position, plan) for plan in _varied([plan for _, plan in ranked]))
    needs = explain_no_match(turn) if _may_look_for_match(turn) and not turn.matches() else None
    if wins:
        why = [_winning(best)]
    else:
        why = _for(best, others[0]) if others else [_only_way(turn, best.plan)]
        if needs is not None:
            why = [*why, Message("coach-no-match"), *needs] if others else [Message("coach-no-match"), *needs]
        why = [*_wastes(position, best, ranked), *why]
    return Advice(
        nudge=_nudge(turn, best.plan, wins),
        moves=_moves(turn),
        best=_suggestion(turn, best.plan, why),
        alternatives=tuple(_suggestion(turn, other.plan, _against(other, best, wins)) for other in others),
        wins=wins,
        no_match=None if needs is None else sentences([Message("coach-no-match"), *needs]),
    )


def rate(
    turn: Turn, opponents: Sequence[int | None] = (), shown: Shown = NOTHING_SHOWN, evaluator: Evaluator | None = None
) -> Ranking:
    """Plans with their values, best first. A win is worth about 1 more than a loss, and a certain one `WIN`."""
    return rank_plans([_position(turn, opponents, shown)], evaluator or load_evaluators()[turn.rules.name])[0]


def why_better(turn: Turn, opponents: Sequence[int | None], plan: Plan, other: Plan) -> Message:
    """One short line, for a plan that the coach rates above the other."""
    this, that = (Outcome(_position(turn, opponents, NOTHING_SHOWN), each) for each in (plan, other))
    if (best := rate(turn, opponents)[0])[0] >= WIN and best[1] == plan:
        return _winning(this)
    return waste(that, this) or _for(this, that)[0]


def _position(turn: Turn, opponents: Sequence[int | None], shown: Shown) -> Position:
    if not turn.row or not turn.hand:
        raise InputError(Message("coach-needs-cards"))
    if opponents:
        check_table_size(len(opponents) + 1)
    if any(size is not None and size < 1 for size in opponents):
        raise InputError(Message("coach-round-over"))
    return Position(turn, tuple(size or USUAL_HAND for size in opponents) or (USUAL_HAND,), shown)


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


def _winning(outcome: Outcome) -> Message:
    return Message("coach-sure-win") if outcome.kept else Message("coach-wins")


def _for(this: Outcome, other: Outcome) -> list[Message]:
    # More than two reasons at once is more than a child takes in.
    return [reason.in_favour for reason in islice(reasons(this, other), 2)] or [Message("coach-rated-higher")]


def _against(other: Outcome, best: Outcome, best_wins: bool) -> list[Message]:
    """An alternative's line says what is wrong with it, and the rest what it has going for it."""
    if not other.kept:
        return [Message("coach-wins")]
    drawback = waste(other, best) or next((reason.against for reason in reasons(best, other) if reason.against), None)
    if best_wins:
        return [drawback or Message("coach-rated-lower")]
    return [drawback or Message("coach-rated-lower"), *(r.in_favour for r in islice(reasons(other, best), 1))]


def _wastes(position: Position, best: Outcome, ranked: Ranking) -> list[Message]:
    """A newcomer is tempted by two Wild DOS, wherever the coach ranks them."""
    tempting = (Outcome(position, plan) for _, plan in ranked if any(play.is_twins for play in plan.plays))
    return [found for outcome in islice(tempting, 1) if (found := waste(outcome, best))]


def _only_way(turn: Turn, plan: Plan) -> Message:
    if plan.plays:
        return Message("coach-only-match")
    return Message("coach-cards-alike") if plan.placed else Message("coach-drew-to-last")


def _suggestion(turn: Turn, plan: Plan, why: Sequence[Message]) -> Suggestion:
    move = _move(turn, plan.steps())
    then = tuple(what_follows(turn, move.steps))
    return Suggestion(move.steps, move.do, move.cards, move.piles, plan, why[0], tuple(why[1:]), then)


def _moves(turn: Turn) -> tuple[Move, ...]:
    if turn.bonus_cards_due > 1:
        # The choices of several cards are too many to list.
        return (Move((), Message("coach-place-any", count=turn.bonus_cards_due), tuple(range(len(turn.hand))), ()),)
    return tuple(_move(turn, [action]) for action in turn.legal_actions())


def _nudge(turn: Turn, best: Plan, wins: bool) -> Message:
    """Where to look, without naming a card of the hand."""
    if best.plays:
        look = Message("coach-nudge-match", target=turn.row[best.plays[0].pile])
        pair = Message("coach-nudge-pair") if len(best.plays[0].cards) == 2 else None
        return sentences([look, Message("coach-nudge-win") if wins else pair])
    if best.placed:
        return Message("coach-nudge-two-left") if turn.rules.name == "house" else Message("coach-nudge-place")
    if any(turn.refusal(match) is None for match in turn.matches()):
        return Message("coach-nudge-wait")
    return Message("coach-nudge-draw") if best.draws else Message("coach-nudge-pass")


def _move(turn: Turn, steps: Sequence[Action]) -> Move:
    cards: list[int] = []
    for card in (card for step in steps if isinstance(step, Match | Place) for card in step.cards):
        cards.append(next(place for place, held in enumerate(turn.hand) if held == card and place not in cards))
    piles = tuple(step.pile for step in steps if isinstance(step, Match))
    return Move(tuple(steps), instruction(turn, steps), tuple(cards), piles)
