"""The coach's entry point: `advise`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from companion.coach.evaluator import Evaluator, load_evaluators
from companion.coach.instructions import instruction, sentences, what_follows
from companion.coach.matchbook import CARDS
from companion.coach.outcome import Outcome
from companion.coach.plans import Plan
from companion.coach.position import NOTHING_SHOWN, Position, Shown
from companion.coach.ranking import WIN, Ranking, rank_plans, sheds_most
from companion.coach.reasons import explain_no_match, reasons, waste
from companion.errors import InputError
from companion.game.round import check_table_size
from companion.game.turn import Action, Match, Place, Turn
from companion.words import Message

ALTERNATIVES = 2
# Taken for a hand whose size is not known: neither freshly dealt nor about to go out.
USUAL_HAND = 5
# Plans whose values differ by less than this are as good as each other, for all that the evaluator can tell.
CLOSE = 0.015


@dataclass(frozen=True)
class LegalMove:
    """`do` is the steps in words. `cards` and `piles` are the positions to highlight in the turn's hand and row."""

    steps: tuple[Action, ...]
    do: Message
    cards: tuple[int, ...]
    piles: tuple[int, ...]


@dataclass(frozen=True)
class Suggestion(LegalMove):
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
    moves: tuple[LegalMove, ...]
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
    best, *others = (Outcome(position, plan) for plan in _varied(turn, ranked[: 1 if wins else None]))
    close = {plan for value, plan in ranked if value > ranked[0][0] - CLOSE}
    needs = explain_no_match(turn) if _may_look_for_match(turn) and not turn.matches() else None
    no_match = [] if needs is None else [Message("coach-no-match"), *needs]
    if wins:
        why = [_winning(best)]
    elif others:
        tempting = _tempting_twins(position, [plan for _, plan in ranked if plan not in close], others)
        wasted = [found for outcome in tempting if (found := waste(outcome, best))]
        why = [*wasted, *_for(best, others[0], others[0].plan in close), *no_match]
        if others[0].held < best.held:
            why.append(Message("coach-passes-over", cards=best.keeps_unlike(others[0])))
    else:
        why = no_match or [_only_way(best.plan)]
    return Advice(
        nudge=_nudge(turn, best.plan, wins),
        moves=_moves(turn),
        best=_suggestion(turn, best.plan, why),
        alternatives=tuple(
            _suggestion(turn, other.plan, _against(other, best, other.plan in close)) for other in others
        ),
        wins=wins,
        no_match=sentences(no_match) if no_match else None,
    )


def rate(
    turn: Turn, opponents: Sequence[int | None] = (), shown: Shown = NOTHING_SHOWN, evaluator: Evaluator | None = None
) -> Ranking:
    """Plans with their values, best first. A win is worth about 1 more than a loss, and a certain one `WIN`."""
    return rank_plans([_position(turn, opponents, shown)], evaluator or load_evaluators()[turn.rules.name])[0]


def coach(turn: Turn, opponents: Sequence[int]) -> Plan:
    """The coach as a player."""
    return rate(turn, opponents)[0][1]


def why_better(turn: Turn, opponents: Sequence[int | None], plan: Plan, other: Plan) -> Message:
    """One short line, for a plan that the coach rates above the other."""
    this, that = (Outcome(_position(turn, opponents, NOTHING_SHOWN), each) for each in (plan, other))
    if (best := rate(turn, opponents)[0])[0] >= WIN and best[1] == plan:
        return _winning(this)
    return waste(that, this) or _for(this, that, close=False)[0]


def _position(turn: Turn, opponents: Sequence[int | None], shown: Shown) -> Position:
    if not turn.hand:
        raise InputError(Message("coach-needs-cards"))
    if due := turn.refills_due():
        raise InputError(Message("coach-short-row", count=due))
    if opponents:
        check_table_size(len(opponents) + 1)
    if any(size is not None and size < 1 for size in opponents):
        raise InputError(Message("coach-round-over"))
    return Position(turn, tuple(size or USUAL_HAND for size in opponents) or (USUAL_HAND,), shown)


def _may_look_for_match(turn: Turn) -> bool:
    if not turn.rules.has_two_card_rule:
        return not turn.bonus_cards_due
    return len(turn.hand) > 2 or (len(turn.hand) == 1 and (turn.matched or not turn.drawn))


def _varied(turn: Turn, ranked: Ranking) -> list[Plan]:
    """The best plan and its alternatives. Other numbers teach more than the same ones in other colours.

    The runner-up, against which reasons are given, is the plan that sheds the most: a newcomer would play that.
    """

    def matches(plan: Plan) -> object:
        plays = [
            (turn.row[pile].rank, [CARDS[face].rank for face in cards], bonus) for pile, cards, bonus in plan.plays
        ]
        return str(sorted(plays)), plan.draws

    plans = [plan for _, plan in ranked]
    by_matches: dict[object, Plan] = {}
    by_placed: dict[object, Plan] = {}
    for plan in plans:
        by_matches.setdefault(matches(plan), plan)
        by_placed.setdefault((matches(plan), *(CARDS[face].rank for face in plan.placed)), plan)
    unlike = list(dict.fromkeys([*by_matches.values(), *by_placed.values()]))
    best, *others = sorted((unlike if len(unlike) > 1 else plans)[: 1 + ALTERNATIVES], key=plans.index)
    return list(dict.fromkeys([best, sheds_most(ranked), *others]))[: 1 + ALTERNATIVES]


def _winning(outcome: Outcome) -> Message:
    return Message("coach-sure-win") if outcome.kept else Message("coach-wins")


def _for(this: Outcome, other: Outcome, close: bool) -> list[Message]:
    # More than two reasons at once is more than a child takes in.
    found = [reason.in_favour for reason in islice(reasons(this, other), 2)]
    return found or [Message("coach-close-call") if close else Message("coach-rated-higher")]


def _against(other: Outcome, best: Outcome, close: bool) -> list[Message]:
    """An alternative's line says what is wrong with it, and the rest what it has going for it."""
    drawbacks = (reason.against for reason in reasons(best, other) if reason.against)
    line = Message("coach-as-good") if close else waste(other, best) or next(drawbacks, Message("coach-rated-lower"))
    return [line, *(reason.in_favour for reason in islice(reasons(other, best), 1))]


def _tempting_twins(position: Position, worse: Sequence[Plan], others: Sequence[Outcome]) -> list[Outcome]:
    """Two Wild DOS on a 4 tempt a newcomer wherever the coach ranks them. On a # they are just one match of many."""
    offered = [other.plan for other in others]
    for plan in worse:
        if any(play.is_twins and (position.turn.row[play.pile].number or plan in offered) for play in plan.plays):
            return [Outcome(position, plan)]
    return []


def _only_way(plan: Plan) -> Message:
    if plan.plays:
        return Message("coach-only-match")
    return Message("coach-cards-alike") if plan.placed else Message("coach-drew-to-last")


def _suggestion(turn: Turn, plan: Plan, why: Sequence[Message]) -> Suggestion:
    move = _move(turn, plan.steps())
    then = tuple(what_follows(turn, move.steps))
    return Suggestion(move.steps, move.do, move.cards, move.piles, plan, why[0], tuple(why[1:]), then)


def _moves(turn: Turn) -> tuple[LegalMove, ...]:
    if turn.bonus_cards_due > 1:
        # The choices of several cards are too many to list.
        return (
            LegalMove((), Message("coach-place-any", count=turn.bonus_cards_due), tuple(range(len(turn.hand))), ()),
        )
    return tuple(_move(turn, [action]) for action in turn.legal_actions())


def _nudge(turn: Turn, best: Plan, wins: bool) -> Message:
    """Where to look, without naming a card of the hand."""
    if best.plays:
        look = Message("coach-nudge-match", target=turn.row[best.plays[0].pile])
        pair = Message("coach-nudge-pair") if len(best.plays[0].cards) == 2 else None
        return sentences([look, Message("coach-nudge-win") if wins else pair])
    if best.placed:
        return Message("coach-nudge-two-left") if turn.rules.has_two_card_rule else Message("coach-nudge-place")
    if any(turn.refusal(match) is None for match in turn.matches()):
        return Message("coach-nudge-wait")
    return Message("coach-nudge-draw") if best.draws else Message("coach-nudge-pass")


def _move(turn: Turn, steps: Sequence[Action]) -> LegalMove:
    cards: list[int] = []
    for card in (card for step in steps if isinstance(step, Match | Place) for card in step.cards):
        cards.append(next(place for place, held in enumerate(turn.hand) if held == card and place not in cards))
    piles = tuple(step.pile for step in steps if isinstance(step, Match))
    return LegalMove(tuple(steps), instruction(turn, steps), tuple(cards), piles)
