"""Find a way to go out in this turn that no unseen card can spoil. This is searched for, not left to the evaluator."""

from companion.coach.house_wins import HouseSearch
from companion.coach.matchbook import Faces, Play, faces_of, holds, matchbook, without
from companion.coach.plans import Plan, open_piles
from companion.game.turn import Turn

# A search gives up after looking at about this many matches, so that no hand can hang a hint.
MOST_WORK = 1_500_000


def certain_win(turn: Turn) -> Plan | None:
    """The whole winning turn under `mattel`, and its first match under `house`."""
    hand = tuple(sorted(faces_of(turn.hand)))
    return _house_win(turn, hand) if turn.rules.name == "house" else _mattel_win(turn, hand)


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
    if len(hand) > 3 * len(turn.row):
        return None
    options = matchbook(turn.rules).plays(hand, open_piles(turn))
    plays = _MattelSearch().shed(hand, len(hand), [sorted(plays, key=lambda play: -play.sheds) for plays in options])
    if plays is None:
        return None
    plan = Plan(hand)
    for play in sorted(plays):
        plan = plan.matching(play)
    return plan.placing_dearest()


class _MattelSearch:
    def __init__(self) -> None:
        self._work_left = MOST_WORK
        self._tried: set[object] = set()

    def shed(self, hand: Faces, needed: int, options: list[list[Play]]) -> list[Play] | None:
        """Matches that shed `needed` cards, bonus cards included. `options` has each pile's, biggest first."""
        if needed <= 0:
            return []
        self._work_left -= 20 + sum(map(len, options))
        options = [still for plays in options if (still := [play for play in plays if holds(hand, play.cards)])]
        position = hand, needed, frozenset(plays[0].pile for plays in options)
        if self._work_left < 0 or position in self._tried or _most_shed(hand, options) < needed:
            return None
        self._tried.add(position)
        tightest, *others = sorted(options, key=len)
        elsewhere = sum(plays[0].sheds for plays in others)
        for play in tightest:
            if play.sheds + elsewhere < needed:
                return None
            rest = self.shed(without(hand, play.cards), needed - play.sheds, others)
            if rest is not None:
                return [play, *rest]
        return self.shed(hand, needed, others)


def _most_shed(hand: Faces, options: list[list[Play]]) -> int:
    """An upper bound: no pile takes more than its biggest match, and no card is played twice."""
    playable = {face for plays in options for play in plays for face in play.cards}
    bonuses = sum(any(play.bonus for play in plays) for plays in options)
    return min(sum(plays[0].sheds for plays in options), sum(face in playable for face in hand) + bonuses)
