"""Find a way to go out in this turn that no unseen card can spoil. This is searched for, not left to the evaluator."""

from companion.coach.matchbook import CARDS, Faces, Play, faces_of, holds, matchbook, without
from companion.coach.plans import Plan, open_piles
from companion.game.rules import Rules
from companion.game.turn import MAIN_PILES, Turn

# The work after which a search gives up, counted in matches tried, so that no hand can hang a hint.
MOST_WORK = 1_500_000
_FITS_A_ONE = frozenset(face for face, card in enumerate(CARDS) if card.number in (1, None))


def certain_win(turn: Turn) -> Plan | None:
    """The whole winning turn under `mattel`, and its first match under `house`."""
    hand = tuple(sorted(faces_of(turn.hand)))
    search = _Search(turn.rules)
    if turn.rules.name == "house":
        if turn.drawn and not turn.matched and len(hand) <= 2:
            return None
        row = faces_of(turn.row)
        first = search.first_house_match(hand, row)
        # A main pile serves at least as well as an extra pile of the same face.
        return Plan(hand).matching(first._replace(pile=row.index(row[first.pile]))) if first else None
    if turn.bonus_cards_due:
        return Plan((), placed=hand) if turn.bonus_cards_due >= len(hand) else None
    plan = Plan(hand)
    for play in sorted(search.shed_all(hand, open_piles(turn)) or []):
        plan = plan.matching(play)
    if plan.plays:
        return plan.placing_dearest()
    return Plan((), placed=hand) if turn.drawn and not turn.matched and len(hand) == 1 else None


class _Search:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._book = rules, matchbook(rules)
        self._work = 0
        self._house_answers: dict[tuple[Faces, Faces], Play | None] = {}

    def shed_all(self, hand: Faces, piles: list[tuple[int, int]]) -> list[Play] | None:
        """Matches on these piles that use up the hand, bonus cards included, in an order that is allowed."""
        if len(hand) > len(piles) * (2 if self._rules.name == "house" else 3):
            return None
        options = [sorted(plays, key=lambda play: -play.sheds) for plays in self._book.plays(hand, piles)]
        self._work += 30 * len(piles)
        return self._extend(hand, options, [], len(hand), set())

    def first_house_match(self, hand: Faces, row: Faces) -> Play | None:
        if (hand, row) not in self._house_answers:
            self._house_answers[hand, row] = self._try_house(hand, row)
        return self._house_answers[hand, row]

    def _try_house(self, hand: Faces, row: Faces) -> Play | None:
        # Every fresh card may be a 1, so what does not fit a 1 must go on the cards now in the row.
        if sum(face not in _FITS_A_ONE for face in hand) > 2 * len(row) or self._work > MOST_WORK:
            return None
        if plays := self.shed_all(hand, list(enumerate(row))):
            return plays[0]
        if len(hand) == 2 or not self._fits_anything(hand):
            return None
        for options in self._book.plays(hand, enumerate(row)):
            for play in options:
                left, before, after = without(hand, play.cards), row[: play.pile], row[play.pile + 1 :]
                refills = [(face,) for face in range(len(CARDS))] if play.pile < MAIN_PILES else [()]
                if self._fits_anything(left) and all(
                    self.first_house_match(left, before + fresh + after) for fresh in refills
                ):
                    return play
        return None

    def _fits_anything(self, hand: Faces) -> bool:
        """Only such a hand can count on a fresh card."""
        if _FITS_A_ONE.isdisjoint(hand):
            return False
        self._work += 500
        return all(any(holds(hand, cards) for cards, _ in matches) for matches in self._book.on)

    def _extend(
        self, hand: Faces, options: list[list[Play]], chosen: list[Play], needed: int, failed: set[object]
    ) -> list[Play] | None:
        """`options` holds each remaining pile's matches, biggest first. `needed` more cards must be shed."""
        if needed <= 0:
            return self._in_order(chosen)
        self._work += 20 + sum(map(len, options))
        options = [still for plays in options if (still := [play for play in plays if holds(hand, play.cards)])]
        if self._work > MOST_WORK or _most_shed(hand, options) < needed:
            return None
        options.sort(key=len)
        sizes = frozenset(len(play.cards) for play in chosen)
        position = hand, needed, sizes, frozenset(plays[0].pile for plays in options)
        if position in failed:
            return None
        failed.add(position)
        elsewhere = sum(plays[0].sheds for plays in options[1:])
        for play in options[0]:
            if play.sheds + elsewhere < needed:
                return None
            left = without(hand, play.cards)
            if found := self._extend(left, options[1:], [*chosen, play], needed - play.sheds, failed):
                return found
        return self._extend(hand, options[1:], chosen, needed, failed)

    def _in_order(self, plays: list[Play]) -> list[Play] | None:
        """Under `house` a hand must jump over two cards, by ending with a pair and then a single."""
        if self._rules.name == "mattel":
            return plays
        singles = [play for play in plays if len(play.cards) == 1]
        pairs = [play for play in plays if len(play.cards) == 2]
        if len(singles) == len(plays) == 1 or (singles and pairs):
            return singles[1:] + pairs + singles[:1]
        return pairs if pairs and self._rules.last_pair_goes_out else None


def _most_shed(hand: Faces, options: list[list[Play]]) -> int:
    """An upper bound: no pile takes more than its biggest match, and no card is played twice."""
    playable = {face for plays in options for play in plays for face in play.cards}
    bonuses = sum(any(play.bonus for play in plays) for plays in options)
    return min(sum(plays[0].sheds for plays in options), sum(face in playable for face in hand) + bonuses)
