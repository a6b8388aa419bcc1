"""Find a way to go out in this turn that no unseen card can spoil. This is searched for, not left to the evaluator."""

from companion.coach.house_wins import HouseSearch
from companion.coach.matchbook import Faces, faces_of, matchbook
from companion.coach.mattel_wins import shed_all
from companion.coach.plans import Plan, open_piles
from companion.game.turn import Turn

# A search gives up after looking at about this many matches, so that no hand can hang a hint.
MOST_WORK = 1_500_000


def certain_win(turn: Turn) -> Plan | None:
    """The whole winning turn under `mattel`, and its first match under `house`."""
    hand = tuple(sorted(faces_of(turn.hand)))
    return _house_win(turn, hand) if turn.rules.refills_at_once else _mattel_win(turn, hand)


def _house_win(turn: Turn, hand: Faces) -> Plan | None:
    if turn.drawn and not turn.matched and len(hand) <= 2:
        return None
    row = faces_of(turn.row)
    first = HouseSearch(turn.rules, MOST_WORK).first_match(hand, row)
    # A main pile serves at least as well as an extra pile of the same face.
    return Plan(hand).matching(first._replace(pile=row.index(row[first.pile]))) if first else None


def _mattel_win(turn: Turn, hand: Faces) -> Plan | None:
    if turn.bonus_cards_due:
        return Plan((), placed=hand) if turn.bonus_cards_due >= len(hand) else None
    if turn.drawn and not turn.matched and len(hand) == 1:
        return Plan((), placed=hand)
    options = matchbook(turn.rules).plays(hand, open_piles(turn))
    plays = shed_all(hand, options, MOST_WORK)
    if plays is None:
        return None
    plan = Plan(hand, due=turn.bonus_cards_earned)
    for play in sorted(plays):
        plan = plan.matching(play)
    return plan.placing_dearest()
