"""Find a way to go out in this turn that no unseen card can spoil. This is searched for, not left to the evaluator."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from companion.coach.matchbook import CARDS, Faces, PlannedMatch, faces_of, holds, matchbook, without
from companion.coach.plans import Plan, open_piles
from companion.game.rules import Rules
from companion.game.turn import MAIN_PILES, Turn

# A search gives up after looking at about this many matches, so that no hand can hang a hint.
MOST_WORK = 1_500_000


def certain_win(turn: Turn) -> Plan | None:
    """The whole winning turn under `mattel`, and its first match under `house`."""
    hand = tuple(sorted(faces_of(turn.hand)))
    return _house_win(turn, hand) if turn.waits_for_refill else _mattel_win(turn, hand)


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


_FITS_A_ONE = frozenset(face for face, card in enumerate(CARDS) if card.number in (1, None))
_ANY_REFILL: list[Faces] = [(face,) for face in range(len(CARDS))]


class HouseSearch:
    """Where every match on a main pile turns up a card not yet seen."""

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


_PRICING_STEPS = 40
_ROUNDING = 1e-6


class _Offer(NamedTuple):
    worth: float
    play: PlannedMatch


def shed_all(hand: Faces, options: list[list[PlannedMatch]], most_work: int) -> list[PlannedMatch] | None:
    """At most one match on each pile, which with their bonuses shed the whole hand. `options` holds each pile's.

    Piles compete for the same few cards, above all the wilds. So each card gets a price, and a match is worth what it
    sheds less the prices of its cards. Whatever the prices, no turn sheds more than the best worth of every pile plus
    the price of the hand (a Lagrangian bound), and good prices make that tight enough for 25 cards on a row of 10.
    """
    if sum(max(play.sheds for play in plays) for plays in options if plays) < len(hand):
        return None
    # With every card free the biggest matches are tried first, which finds an easy win soonest.
    quick = _Search(dict.fromkeys(hand, 0.0), most_work // 10)
    plays = quick.start(hand, options)
    if plays or not quick.gave_up:
        return plays
    return _Search(_prices(hand, options), most_work // 2).start(hand, options)


def _offers(plays: list[PlannedMatch], prices: dict[int, float]) -> list[_Offer]:
    return [_Offer(play.sheds - sum([prices[face] for face in play.cards]), play) for play in plays]


def _prices(hand: Faces, options: list[list[PlannedMatch]]) -> dict[int, float]:
    """Raise the price of cards that too many piles want, and lower that of the rest."""
    held = Counter(hand)
    prices = dict.fromkeys(held, 0.0)
    for step in range(_PRICING_STEPS):
        best = [max(_offers(plays, prices)) for plays in options if plays]
        wanted = Counter(face for worth, play in best if worth > 0 for face in play.cards)
        prices = {face: max(price + (wanted[face] - held[face]) / (step + 3), 0) for face, price in prices.items()}
    return prices


class _Search:
    def __init__(self, prices: dict[int, float], most_work: int) -> None:
        self._prices, self._work_left = prices, most_work
        self._tried: set[object] = set()

    @property
    def gave_up(self) -> bool:
        return self._work_left < 0

    def start(self, hand: Faces, options: list[list[PlannedMatch]]) -> list[PlannedMatch] | None:
        return self._shed(hand, len(hand), [sorted(_offers(plays, self._prices), reverse=True) for plays in options])

    def _shed(self, hand: Faces, needed: int, offers: list[list[_Offer]]) -> list[PlannedMatch] | None:
        """Matches that shed `needed` more cards. `offers` holds each remaining pile's, best first."""
        if needed <= 0:
            return []
        self._work_left -= 20 + sum(map(len, offers))
        offers = [still for pile in offers if (still := [offer for offer in pile if holds(hand, offer.play.cards)])]
        position = hand, needed, frozenset(pile[0].play.pile for pile in offers)
        if not offers or self.gave_up or position in self._tried:
            return None
        self._tried.add(position)
        playable = {face for pile in offers for offer in pile for face in offer.play.cards}
        tightest, *others = sorted(offers, key=len)
        elsewhere = sum(max(pile[0].worth, 0) for pile in others)
        least_worth = needed - elsewhere - sum(self._prices[face] for face in hand if face in playable) - _ROUNDING
        for worth, play in tightest:
            if worth < least_worth:
                break
            rest = self._shed(without(hand, play.cards), needed - play.sheds, others)
            if rest is not None:
                return [play, *rest]
        return self._shed(hand, needed, others) if least_worth <= 0 else None
