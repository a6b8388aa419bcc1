"""Check each sentence of a hint against the position, by the rules alone and without the coach's own working."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from companion.coach.advice import CLOSE, advise, rate, why_better
from companion.coach.position import Shown
from companion.game import FACES, Bonus, judge, points
from companion.game.cards import WILD_DOS, copies
from companion.game.matching import find_fault, matches_on
from companion.game.turn import Draw, Match, Pass, Place
from tests.coach.random_turns import round_at

_CARDS = {card.message: card for card in FACES}


class After:
    """The position that some steps leave. `hint` is all that was asked and answered."""

    def __init__(self, hint, steps):
        self.hint, self.steps, self.turn, self.rules = hint, steps, hint.turn, hint.turn.rules
        self.matches = [(step.cards, self.turn.row[step.pile]) for step in steps if isinstance(step, Match)]
        self.placed = [card for step in steps if isinstance(step, Place) for card in step.cards]
        self.shed = [card for cards, _ in self.matches for card in cards] + self.placed
        assert Counter(self.shed) <= Counter(self.turn.hand)
        self.kept = list((Counter(self.turn.hand) - Counter(self.shed)).elements())
        self.draws = Draw() in steps
        self.held = len(self.kept) + self.draws
        gone = {step.pile for step in steps if isinstance(step, Match)} | self.turn.matched_piles
        self.row = [card for pile, card in enumerate(self.turn.row) if pile not in gone] + self.placed
        self.bonuses = [judge(target, cards, self.rules).bonus for cards, target in self.matches]

    @property
    def ends_with(self):
        """The cards in hand when the strict engine ends the turn, with no further choice made. None if one is due."""
        round_ = round_at(self.turn)
        for step in self.steps:
            if isinstance(step, Place) and round_.turn.matched_piles:
                round_.play(Pass())
            round_.play(step)
        if round_.player == 0 and round_.winner is None and round_.turn.refusal(Pass()) is None:
            round_.play(Pass())
        return len(round_.hands[0]) if round_.player or round_.winner is not None else None

    @property
    def fresh(self):
        """How many cards the engine turns up for these steps."""
        round_ = round_at(self.turn)
        for step in (step for step in self.steps if isinstance(step, Match)):
            round_.play(step)
        if round_.turn.matched_piles:
            round_.play(Pass())
        return len(round_.row) - len(self.row) + len(self.placed)

    def can_go_on_with(self, cards, target):
        turn = replace(self.turn, row=tuple(self.row), hand=tuple(self.kept), matched=True)
        return self.rules.may_match_fresh_cards and turn.refusal(Match(self.row.index(target), cards)) is None

    @property
    def reach(self):
        return sum(copies(card) for card in FACES if any(matches_on(card, self.kept, self.rules)))

    @property
    def ways(self):
        every = {cards for target in self.row for cards in _matches_on(target, self.rules)}
        pairs = [cards for cards in every if len(cards) == 2]
        singles = sum(copies(cards[0]) for cards in every if len(cards) == 1)
        return singles, sum(copies(a) * copies(b) * (1 + (a != b)) for a, b in pairs)

    @property
    def value(self):
        return self.hint.values[self.steps]


@cache
def _matches_on(target, rules):
    tries = [cards for size in (1, 2) for cards in combinations_with_replacement(FACES, size)]
    return [cards for cards in tries if not find_fault(target, cards, rules)]


class Hint:
    def __init__(self, turn, opponents, shown, advice):
        self.turn, self.shown, self.advice = turn, shown, advice
        self.threatened = any(size is not None and size <= 2 for size in opponents)
        self.values = {tuple(plan.steps()): value for value, plan in rate(turn, opponents, shown)}
        self.offered = [After(self, each.steps) for each in (advice.best, *advice.alternatives)]


def _is_wild(card):
    return card.is_wild_dos or card.is_wild_number


def _harder(this, other):
    return this.ways != other.ways and all(mine <= its for mine, its in zip(this.ways, other.ways, strict=True))


def _sum(this, first, second, total):
    return 0 < first < first + second == total <= 10 and any(
        len(cards) == 2
        and all(c.number in (None, n) for c, n in zip((*cards, on), (first, second, total), strict=True))
        for cards, on in this.matches
    )


def _counts_as(this, card, number):
    for cards, target in this.matches:
        if card in cards:
            rest = list(cards)
            rest.remove(card)
            totals = [number + n for n in ([rest[0].number] if rest[0].number else range(1, 10))] if rest else [number]
            if card.is_wild_number and any(total <= 10 and target.number in (None, total) for total in totals):
                return True
    return False


def _row_counts_as(this, card, number):
    return card.is_wild_number and any(
        target == card and sum(c.number or 1 for c in cards) <= number <= min(sum(c.number or 10 for c in cards), 10)
        for cards, target in this.matches
    )


def _waste(this, target):
    best, twins = this.hint.offered[0], (WILD_DOS, WILD_DOS)
    legal = this.turn.refusal(Match(this.turn.row.index(target), twins)) is None
    return legal and not this.hint.threatened and all(cards != twins for cards, _ in best.matches)


def _needs(this, target, number, one_colour):
    return target in this.turn.row and (target.number, one_colour) == (number, this.rules.pairs_share_colour)


def _passes_two(this):
    sizes = [len(this.turn.hand)]
    for step in this.steps:
        sizes.append(sizes[-1] + (1 if step == Draw() else -len(getattr(step, "cards", ()))))
    return 2 in sizes[1:]


def _legal_matches(this):
    return [action for action in this.turn.legal_actions() if isinstance(action, Match)]


# By code: whether the sentence holds of `this` move, compared with the `other`. Its parameters follow.
CLAIMS = {
    "put": lambda this, other, cards, target: (
        (cards, target) in this.matches and judge(target, cards, this.rules).legal
    ),
    "sum": lambda this, other, **terms: _sum(this, **terms),
    "counts-as": lambda this, other, card, number: _counts_as(this, card, number),
    "row-counts-as": lambda this, other, card, number: _row_counts_as(this, card, number),
    "single-bonus": lambda this, other: Bonus.SINGLE in this.bonuses and bool(this.placed or this.kept),
    "double-bonus": lambda this, other, lay_down: (
        Bonus.DOUBLE in this.bonuses and (not lay_down or bool(this.placed or this.kept))
    ),
    "place": lambda this, other, cards: this.turn.refusal(Place(cards)) is None and list(cards) == this.placed,
    "place-after-refill": lambda this, other, cards: (
        list(cards) == this.placed
        and len(cards)
        == min(sum(b is not Bonus.NONE for b in this.bonuses) + this.turn.bonus_cards_earned, len(cards) + this.held)
    ),
    "place-beside": lambda this, other, cards: len(this.turn.hand) == 2 and this.turn.refusal(Place(cards)) is None,
    "place-any": lambda this, other, count: count == this.turn.bonus_cards_due,
    "draw": lambda this, other: this.turn.refusal(Draw()) is None,
    "pass": lambda this, other: this.turn.refusal(Pass()) is None and not this.turn.bonus_cards_earned,
    "stop-matching": lambda this, other: this.turn.refusal(Pass()) is None and this.turn.bonus_cards_earned > 0,
    "call": lambda this, other: this.rules.has_call and _passes_two(this),
    "then-match-or-place": lambda this, other: this.draws and this.rules.places_after_draw,
    "then-over": lambda this, other: this.draws and this.rules.has_two_card_rule and len(this.turn.hand) == 1,
    "then-may-match": lambda this, other: this.draws and len(this.turn.hand) > 2,
    "then-look-again": lambda this, other: (
        this.rules.may_match_fresh_cards and bool(this.matches) and this.held not in (0, 2)
    ),
    "then-two-left": lambda this, other, pair_goes_out: (
        this.rules.has_two_card_rule and this.held == 2 and pair_goes_out == this.rules.last_pair_goes_out
    ),
    "wins": lambda this, other: this.held == 0,
    # tests/coach/test_wins.py checks `wins` against every refill.
    "sure-win": lambda this, other: this.hint.advice.wins and this.held > 0,
    "waste": lambda this, other, target: _waste(this, target),
    "sheds-wilds": lambda this, other, cards, **worth: (
        this.hint.threatened
        and all(map(_is_wild, cards))
        and Counter(cards) <= Counter(this.shed)
        and worth == {"points": points(cards)}
    ),
    "last-card": lambda this, other, card, target: (
        this.kept == [card] and target in this.row and judge(target, [card], this.rules).legal
    ),
    "match-after-draw": lambda this, other: (
        this.draws and replace(this.turn, hand=(*this.kept, WILD_DOS), drawn=True).refusal(other.steps[0]) is None
    ),
    "keeps-wild": lambda this, other, card, dos: (
        _is_wild(card) and dos == card.is_wild_dos and card not in this.shed and card in other.shed
    ),
    "still-possible": lambda this, other, cards, target: (
        this.can_go_on_with(cards, target) and (cards, target) in other.matches
    ),
    "next-match": lambda this, other, cards, target: this.can_go_on_with(cards, target),
    "fewer-left": lambda this, that, count, other: (this.ends_with, that.ends_with) == (count, other) and count < other,
    "others-draw": lambda this, other, count: (
        count == this.bonuses.count(Bonus.DOUBLE) > other.bonuses.count(Bonus.DOUBLE)
    ),
    "hash-away": lambda this, other, card: card.is_wild_number and card in other.row and card not in this.row,
    "leaves-missed": lambda this, other, card: (
        card in this.row and card not in other.row and any(card in miss.cards for miss in this.hint.shown.missed)
    ),
    "places-one": lambda this, other: any(card.number == 1 for card in this.placed),
    "more-reach": lambda this, other, count: this.reach > other.reach and count == len(this.kept),
    "keeps-small": lambda this, other, cards: (
        all(card.number <= 4 and card in this.kept and card in other.shed and card not in this.shed for card in cards)
        and this.reach > other.reach
    ),
    "spends-small": lambda this, other, cards: CLAIMS["keeps-small"](other, this, cards),
    "sheds-big": lambda this, other, card: card.number >= 7 and card in this.shed and card in other.kept,
    "harder-row": _harder,
    "more-points": lambda this, that, **worth: (
        worth == {"points": points(this.shed), "other": points(that.shed)} and points(this.shed) > points(that.shed)
    ),
    "sheds-more": lambda this, other: len(this.shed) > len(other.shed) - other.draws,
    "sheds-fewer": lambda this, other: len(this.shed) < len(other.shed),
    "adds-card": lambda this, other: this.draws and not other.draws,
    "keeps-match": lambda this, other, cards, target: (
        Counter(cards) <= Counter(this.kept) and target in this.row and (cards, target) in other.matches
    ),
    "fewer-fresh": lambda this, other: this.fresh < other.fresh,
    "more-fresh": lambda this, other: this.fresh > other.fresh,
    "passes-over": lambda this, other, cards: (
        other.held < this.held and Counter(cards) == Counter(other.shed) - Counter(this.shed)
    ),
    "close-call": lambda this, other: 0 <= this.value - other.value < CLOSE,
    "rated-higher": lambda this, other: this.value > other.value,
    "only-match": lambda this, other: len({(m.cards, this.turn.row[m.pile]) for m in _legal_matches(this)}) == 1,
    "cards-alike": lambda this, other: len(set(this.turn.hand)) == 1,
    "drew-to-last": lambda this, other: this.turn.drawn and this.turn.legal_actions() == [Pass()] and this.held <= 2,
    "risks-wilds": lambda this, other, **said: (
        CLAIMS["sheds-wilds"](other, this, **said) and set(said["cards"]) <= set(this.kept)
    ),
    "spends-wild": lambda this, other, card: _is_wild(card) and card in this.shed and card not in other.shed,
    "more-left": lambda this, that, count, other: (this.ends_with, that.ends_with) == (count, other) and count > other,
    "hash-left": lambda this, other, card: CLAIMS["hash-away"](other, this, card),
    "less-reach": lambda this, other, count: this.reach < other.reach and count == len(this.kept) == this.held,
    "keeps-big": lambda this, other, card: CLAIMS["sheds-big"](other, this, card),
    "easier-row": lambda this, other: _harder(other, this),
    "as-good": lambda this, other: 0 <= other.value - this.value < CLOSE,
    "rated-lower": lambda this, other: this.value < other.value,
    "no-match": lambda this, other: not this.turn.matches(),
    "needs-any": lambda this, other, target: target.is_wild_number and target in this.turn.row,
    "needs-single": lambda this, other, target, number: (
        target in this.turn.row and target.number == number and 1 in (number, len(this.turn.hand))
    ),
    "needs": lambda this, other, **said: _needs(this, **said),
    "miss-hash": lambda this, other, card: (
        card.is_wild_number and card in this.turn.hand and this.rules.hash_needs_colour != "never"
    ),
    "miss-colour": lambda this, other, cards, total: (
        Counter(cards) <= Counter(this.turn.hand)
        and sum(card.number for card in cards) == total
        and len({card.colour for card in cards} - {None}) == 2
    ),
    "nudge-match": lambda this, other, target: target == this.matches[0][1],
    "nudge-pair": lambda this, other: len(this.matches[0][0]) == 2,
    "nudge-win": lambda this, other: this.hint.advice.wins,
    "nudge-two-left": lambda this, other: len(this.turn.hand) == 2 and this.rules.has_two_card_rule,
    "nudge-place": lambda this, other: bool(this.placed),
    "nudge-wait": lambda this, other: bool(_legal_matches(this)) and not this.matches,
    "nudge-draw": lambda this, other: this.draws and not _legal_matches(this),
    "nudge-pass": lambda this, other: this.turn.legal_actions() == [Pass()],
}


def check_advice(turn, opponents, shown, advice):
    """Returns the codes that were checked. A sentence with no entry in `CLAIMS` fails."""
    hint = Hint(turn, opponents, shown, advice)
    best, *others = hint.offered
    assert len({each.steps for each in hint.offered}) == len(hint.offered)
    checked = [*_check(advice.nudge, best, None), *_check(advice.best.text, best, others[0] if others else None)]
    fewest = min(After(hint, steps).held for steps in hint.values)
    if best.held > fewest and not advice.wins:
        assert "passes-over" in checked
        assert others[0].held == fewest
    for suggestion, after in zip(advice.alternatives, others, strict=True):
        checked += _check(suggestion.text, after, best)
    for move in advice.moves:
        checked += _check(move.do, After(hint, move.steps), None)
    for suggestion, after in zip((advice.best, *advice.alternatives), hint.offered, strict=True):
        assert [turn.hand[place] for place in suggestion.cards] == after.shed
        assert len(set(suggestion.cards)) == len(after.shed)
        said = dict(_sentences(suggestion.text))
        assert ("call" in said) == CLAIMS["call"](after, None)
        assert ("wins" in said) == (after.held == 0)
        if "keeps-wild" in said:
            said = {code: values for code, values in said.items() if code not in ("passes-over", "keeps-match")}
            assert not any(said["keeps-wild"]["card"] in values.get("cards", ()) for values in said.values())
    return checked


def check_comparison(turn, opponents, rng):
    """What is said for the best plan against any other."""
    hint, (best, *others) = Hint(turn, opponents, Shown(), advise(turn, opponents)), rate(turn, opponents)
    worse = [plan for value, plan in others if value < best[0]]
    for plan in rng.sample(worse, min(len(worse), 2)):
        line = why_better(turn, opponents, best[1], plan)
        list(_check(line, hint.offered[0], After(hint, tuple(plan.steps()))))


def _check(message, this, other):
    for code, values in _sentences(message):
        assert CLAIMS[code](this, other, **values), (code, str(message), this.turn)
        yield code


def _sentences(message):
    values = dict(message.parameters)
    if message.code == "sentences":
        return [sentence for part in values["parts"] for sentence in _sentences(part)]
    return [(message.code.removeprefix("coach-"), {name: _plain(value) for name, value in values.items()})]


def _plain(value):
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return {"yes": True, "no": False, **_CARDS}.get(value, value)
