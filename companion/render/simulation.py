"""Whole games from the rules engine, acted out on a `Stage`, with their ground truth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for, find_fault, partners
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.render.gestures import ROW_PLACES, Gestures
from companion.render.rooms import random_seats
from companion.render.stage import Frames, Prop, Setting, Stage, Stop


@dataclass
class TruePlay:
    """`first_let_go` is when the hand let go of its first card; `ended` when the play stopped lying there unjudged."""

    player: int
    target: Card
    cards: tuple[Card, ...]
    legal: bool
    bonus: Bonus
    began: float
    first_let_go: float = 0.0
    ended: float = 0.0


@dataclass
class Truth:
    """It grows as frames are drawn. `rows` holds the row at the start of each turn."""

    plays: list[TruePlay] = field(default_factory=list)
    rows: list[tuple[float, list[Card]]] = field(default_factory=list)
    rounds: int = 0


class Simulation:
    """Seat 0 plays first. With `mishaps` there are bumps, elbows, tidying and hidden cards as well."""

    def __init__(
        self, rules: Rules, players: int, setting: Setting, rng: Random, foul_share: float = 0.1, mishaps: bool = True
    ) -> None:
        self.truth = Truth()
        self._rules, self._rng, self._foul_share, self._mishaps = rules, rng, foul_share, mishaps
        self._stage = Stage(setting, rng)
        self._seats = random_seats(rng, players)
        self._hands = Gestures(self._stage, rng, not mishaps or rng.random() < 0.8, not mishaps or rng.random() < 0.5)
        # Whoever sits nearest the stock may handle it for the others.
        self._stock_keeper = min(self._seats, key=lambda seat: abs(seat.shoulder[0] - self._hands.stock.x))
        self._keeper_share = rng.choice([0, 0.15, 0.4]) if mishaps else 0
        self._places: list[int] = []

    def frames(self, plays: int | None = None) -> Frames:
        """Round after round, until the end of the turn in which so many plays have been made."""
        dealer = len(self._seats) - 1
        if self._mishaps and self._rng.random() < 0.5:
            self._stage.put_mug((-self._hands.stock.x * 1.3, -3.1))
        while True:
            game = Round.deal(self._rules, len(self._seats), dealer, self._rng)
            yield from self._deal(game, dealer)
            while game.winner is None and len(game.row) < ROW_PLACES - 2:
                self.truth.rows.append((self._stage.time, list(game.row)))
                yield from self._play_turn(game)
                if plays is not None and len(self.truth.plays) >= plays:
                    yield from self._stage.wait(2)
                    return
            dealer = game.player
            yield from self._end_round(game)

    def _do(self, seat: int, stops: Sequence[Stop], at_stock: bool = False) -> Frames:
        keeper = at_stock and self._rng.random() < self._keeper_share
        actor = self._stock_keeper if keeper else self._seats[seat]
        if stops:
            yield from self._stage.reach(actor, stops)
            yield from self._stage.wait(actor.reach_s * self._rng.uniform(1.0, 2.2))

    def _deal(self, game: Round, dealer: int) -> Frames:
        self.truth.rounds += 1
        yield from self._stage.wait(0.5)
        yield from self._do(dealer, [self._hands.put([self._hands.stock])])
        self._places = [0, 1]
        for place, card in enumerate(game.row):
            yield from self._do(dealer, self._hands.refill(card, place))
        yield from self._stage.wait(1)

    def _end_round(self, game: Round) -> Frames:
        for seat, hand in enumerate(game.hands):
            if hand:
                yield from self._do(seat, [self._hands.lay_out(hand, self._seats[seat])])
        yield from self._stage.wait(2)
        for stop in self._hands.sweep():
            yield from self._do(game.player, [stop])

    def _play_turn(self, game: Round) -> Frames:
        seat = game.player
        if self._mishaps:
            yield from self._mishap(seat)
        while game.player == seat and game.winner is None:
            turn = game.turn
            action = self._choose(turn)
            temptation = {Match: 1, Draw: 0.3}.get(type(action), 0) if len(turn.hand) > 3 else 0
            if self._rng.random() < self._foul_share * temptation:
                yield from self._foul(seat, turn)
            sizes, stock = [len(hand) for hand in game.hands], len(game.stock)
            game.play(action)
            if isinstance(action, Match):
                yield from self._lay(seat, turn, action.pile, action.cards)
            elif isinstance(action, Draw):
                yield from self._do(seat, [Stop(self._hands.stock.spot)], at_stock=True)
            elif isinstance(action, Place):
                for card in action.cards:
                    self._places.append(self._hands.free_place())
                    yield from self._do(seat, [self._hands.add_to_row(card, self._places[-1])])
            if len(game.stock) > stock:
                yield from self._do(seat, self._hands.reshuffle(), at_stock=True)
            if game.winner is None and not game.turn.matched_piles:
                yield from self._renew_row(seat, game)
            for other, hand in enumerate(game.hands):
                for _ in range(len(hand) - sizes[other] if other != seat else 0):
                    yield from self._do(other, [Stop(self._hands.stock.spot)], at_stock=True)

    def _choose(self, turn: Turn) -> Action:
        actions = turn.legal_actions()
        matches = [action for action in actions if isinstance(action, Match)]
        return self._rng.choice(matches or actions)

    def _renew_row(self, seat: int, game: Round) -> Frames:
        """Clear and refill until the table shows the engine's row."""
        hands, stops = self._hands, list[list[Stop]]()
        wanted = Counter(game.row)
        staying = {}
        for place in self._places:
            card = hands.piles[place][0].card
            if len(hands.piles[place]) == 1 and card and wanted[card]:
                wanted[card] -= 1
                staying[place] = card
            else:
                stops.append(hands.clear(place, self._seats[seat]))
        cleared = len(stops)
        for card in wanted.elements():
            place = hands.free_place()
            stops.append(hands.refill(card, place))
            staying[place] = card
        self._places = []
        for card in game.row:
            self._places.append(
                next(place for place in staying if staying[place] == card and place not in self._places)
            )
        if self._rng.random() < 0.4:
            yield from self._do(seat, [stop for gesture in stops for stop in gesture])
        else:
            for number, gesture in enumerate(stops):
                yield from self._do(seat, gesture, at_stock=number >= cleared)

    def _lay(self, seat: int, turn: Turn, pile: int, cards: tuple[Card, ...]) -> Frames:
        rng, target, place = self._rng, turn.row[pile], self._places[pile]
        legal = find_fault(target, cards, self._rules) is None
        bonus = bonus_for(target, cards, self._rules) if legal else Bonus.NONE
        play = TruePlay(seat, target, cards, legal, bonus, self._stage.time)
        self.truth.plays.append(play)
        cards = tuple(rng.sample(cards, len(cards)))
        at_once = len(cards) > 2 or rng.random() < 0.4
        hidden = self._mishaps and at_once and len(cards) == 2 and rng.random() < 0.06
        offsets = [rng.uniform(0.38, 0.55) for _ in cards]
        if len(cards) > 2:
            offsets = [0.36] * 3
        elif hidden:
            offsets[1] = rng.uniform(0.08, 0.16)
        elif len(cards) == 1 or not at_once:
            offsets = [rng.choices([offset, rng.uniform(0.08, 0.3), 0.025], [72, 18, 10])[0] for offset in offsets]
        for part in [slice(None)] if at_once else [slice(n, n + 1) for n in range(len(cards))]:
            yield from self._do(seat, [self._hands.match(place, cards[part], offsets[part])])
            play.first_let_go = play.first_let_go or self._stage.let_go_at
        if hidden:
            yield from self._stage.wait(2.5)
            yield from self._do(seat, [self._hands.spread(place)])
        play.ended = self._stage.time

    def _foul(self, seat: int, turn: Turn) -> Frames:
        """An illegal match, which lies for a moment and is taken back. Each kind of fault is as likely as another."""
        kinds: dict[object, list[tuple[int, tuple[Card, ...]]]] = {}
        hand = self._rng.sample(turn.hand, min(len(turn.hand), 7))
        for pile in set(range(len(turn.row))) - turn.matched_piles:
            for cards in (cards for count in (1, 2, 3) for cards in combinations(hand, count)):
                fault = find_fault(turn.row[pile], cards, self._rules)
                # Half a pair that is taken back in time is no foul.
                if fault and not (len(cards) == 1 and partners(turn.row[pile], cards[0], self._rules)):
                    kinds.setdefault((fault, len(cards)), []).append((pile, cards))
        if kinds:
            pile, cards = self._rng.choice(self._rng.choice(list(kinds.values())))
            yield from self._lay(seat, turn, pile, cards)
            yield from self._stage.wait(1.5 if self._mishaps else 4)
            self.truth.plays[-1].ended = self._stage.time
            yield from self._do(seat, [self._hands.take_back(self._places[pile], len(cards))])

    def _mishap(self, seat: int) -> Frames:
        rng, stage, hands = self._rng, self._stage, self._hands
        other = rng.choice([other for number, other in enumerate(self._seats) if number != seat])
        x, y = other.shoulder
        at_edge = min(6.0 / max(abs(x), 0.1), 3.3 / max(abs(y), 0.1))
        edge = (x * at_edge, y * at_edge)
        stage.fidgeting = {}
        chance = rng.random()
        if chance < 0.05:
            yield from self._do(rng.randrange(len(self._seats)), [hands.nudge(rng.choice(self._places))])
        elif chance < 0.08 and hands.free_place() < max(self._places):
            last, free = self._places.index(max(self._places)), hands.free_place()
            yield from self._do(seat, hands.tidy(self._places[last], free))
            self._places[last] = free
        elif 0.08 <= chance < 0.095:
            stage.bump(rng.uniform(-25, 25), rng.uniform(-15, 15), rng.uniform(-1.5, 1.5))
            yield from stage.wait(1)
        elif 0.095 <= chance < 0.11:
            stage.relight(rng.uniform(0.65, 1.1))
            yield from stage.wait(1)
        elif 0.11 <= chance < 0.16:
            stage.resting = {} if stage.resting else {other: edge}
            stage.redraw()
        elif 0.16 <= chance < 0.21:
            stage.fidgeting = {other: edge}
        elif 0.21 <= chance < 0.22:
            face_down = [Prop(None, edge[0] + 0.15 * n, edge[1] * 1.1, 10 * n) for n in range(3)]
            yield from self._do(self._seats.index(other), [hands.put(face_down)])
