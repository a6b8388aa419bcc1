"""Search for a certain win under `house`, where every match on a main pile turns up a card not yet seen."""

from collections.abc import Callable

from companion.coach.matchbook import CARDS, Faces, PlannedMatch, holds, matchbook, without
from companion.game.rules import Rules
from companion.game.turn import MAIN_PILES

_FITS_A_ONE = frozenset(face for face, card in enumerate(CARDS) if card.number in (1, None))
_ANY_REFILL: list[Faces] = [(face,) for face in range(len(CARDS))]


class HouseSearch:
    def __init__(self, rules: Rules, most_work: int) -> None:
        self._rules, self._book = rules, matchbook(rules)
        self._work_left = most_work
        self._answers: dict[tuple[Faces, Faces], PlannedMatch | None] = {}

    def first_match(self, hand: Faces, row: Faces) -> PlannedMatch | None:
        """A match from which the hand goes out in this turn, whatever is turned up."""
        if (hand, row) not in self._answers:
            self._answers[hand, row] = self._search(hand, row)
        return self._answers[hand, row]

    def _search(self, hand: Faces, row: Faces) -> PlannedMatch | None:
        # Every fresh card may be a 1, so what does not fit a 1 must go on the cards now in the row.
        heavy = tuple([face for face in hand if face not in _FITS_A_ONE])
        if len(heavy) > 2 * len(row) or self._work_left < 0:
            return None
        self._work_left -= 100 * len(row)
        plays = [play for plays in self._book.plays(hand, enumerate(row)) for play in reversed(plays)]
        if found := self._cover(hand, hand, plays, [], self._can_be_ordered, set()):
            # Spare singles first, so that a pair and then a single take the hand from three cards to none.
            singles = [play for play in found if len(play.cards) == 1]
            return [*singles[1:], *(play for play in found if len(play.cards) == 2), *singles][0]
        if len(hand) == 2 or not self._fits_anything(hand):
            return None
        if self._cover(heavy, hand, plays, [], lambda chosen: True, set()) is None:
            return None
        return next((play for play in plays if self._survives_refills(hand, row, play)), None)

    def _survives_refills(self, hand: Faces, row: Faces, play: PlannedMatch) -> bool:
        left, before, after = without(hand, play.cards), row[: play.pile], row[play.pile + 1 :]
        refills = _ANY_REFILL if play.pile < MAIN_PILES else [()]
        return self._fits_anything(left) and all(self.first_match(left, before + fresh + after) for fresh in refills)

    def _fits_anything(self, hand: Faces) -> bool:
        """Only such a hand can count on a fresh card."""
        if _FITS_A_ONE.isdisjoint(hand):
            return False
        self._work_left -= 300
        return all(self._book.plays(hand, [(0, target)])[0] for target in range(len(CARDS)))

    def _can_be_ordered(self, plays: list[PlannedMatch]) -> bool:
        """A hand must jump over two cards, unless the table lets a last pair go out."""
        sizes = [len(play.cards) for play in plays]
        return sizes == [1] or (2 in sizes and (1 in sizes or self._rules.last_pair_goes_out))

    def _cover(
        self, wanted: Faces, hand: Faces, plays: list[PlannedMatch], chosen: list[PlannedMatch],
        accept: Callable[[list[PlannedMatch]], bool], tried: set[object],
    ) -> list[PlannedMatch] | None:  # fmt: skip
        """Add matches on different piles to `chosen` until the `wanted` cards of the hand are all played."""
        if not wanted:
            return chosen if accept(chosen) else None
        self._work_left -= 20 + 2 * len(plays)
        plays = [play for play in plays if holds(hand, play.cards)]
        ways: dict[int, list[PlannedMatch]] = {face: [] for face in wanted}
        room: dict[int, int] = {}
        for play in plays:
            useful = [face for face in play.cards if face in ways]
            room[play.pile] = max(room.get(play.pile, 0), len(useful))
            for face in set(useful):
                ways[face].append(play)
        position = hand, frozenset(room), frozenset(len(play.cards) for play in chosen)
        if self._work_left < 0 or sum(room.values()) < len(wanted) or position in tried:
            return None
        tried.add(position)
        for play in min(ways.values(), key=len):
            left = without(hand, play.cards)
            others = [other for other in plays if other.pile != play.pile]
            still_wanted = tuple([face for face in left if face in ways])
            if found := self._cover(still_wanted, left, others, [*chosen, play], accept, tried):
                return found
        return None
