"""Whole games from the rules engine, acted out on a `Stage`, with their ground truth."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from companion.game.cards import Card
from companion.game.matching import Bonus, bonus_for, find_fault
from companion.game.round import HAND_SIZE
from companion.game.rules import Rules
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.lab.render.arms import Arm
from companion.lab.render.company import Company
from companion.lab.render.decisions import LaxRound, choose, half_a_pair, plain_foul
from companion.lab.render.gestures import PLACES_A_LINE, ROW_PLACES
from companion.lab.render.habits import Habit
from companion.lab.render.showing import Showing, Way, Ways, random_ways
from companion.lab.render.stage import Frames, Setting, Sitter, Stage, Stop
from companion.lab.render.truth import TruePlay, TrueRound, TrueTurn, Truth, Witness
from companion.vision.sources import Frame


class Simulation:
    """Seat 0 plays first. The habits are the setting's. A foul lies for `foul_lies_s` before it is taken back.

    Hands are shown in these `ways`, or in others each round. `luck` is the share of turns with no match that are given
    one, because a turn that is only a draw costs film and tests little.
    """

    def __init__(
        self, rules: Rules, players: int, setting: Setting, rng: Random, foul_share: float = 0.1,
        foul_lies_s: float = 1.5, ways: Ways | None = None, luck: float = 0.5,
    ) -> None:  # fmt: skip
        self.truth = Truth()
        self._rules, self._foul_share, self._foul_lies_s = rules, foul_share, foul_lies_s
        self._ways, self._lucky_share = ways, luck
        # Apart, so that a seed gives the same cards under any light and at any frame rate.
        self._luck, self._rng, camera = (Random(rng.getrandbits(32)) for _ in range(3))
        self.stage = Stage(setting, camera)
        self._company = Company(self.stage, players, self._rng)
        self._hands, self._does, self._reach = self._company.hands, self._company.does, self._company.reach
        self._witness = Witness(self.stage, self.truth)
        self.stage.on_moment = self._on_moment
        self._places: list[int] = []
        self._asked = self._in_outage = False
        self._unfilmed_turns = 0

    def ask(self) -> None:
        """The referee has a question. Players who have just hidden a card may spread it, in a while."""
        self._asked = True

    def frames(self, plays: int | None = None, rounds: int | None = None, from_turn: int = 0) -> Frames:
        """Round after round, until so many are swept, or to the end of the turn in which so many plays have been made.

        The camera and the truth start `from_turn` turns in.
        """
        self._unfilmed_turns, self.stage.rolling = from_turn, not from_turn
        while len(self.truth.rounds) != rounds and not self._has_made(plays):
            yield from self._play_round(plays)
        yield from self._linger()

    def evening(self) -> Frames:
        """Round after round, until a total reaches the target."""
        totals = Counter[int | None]()
        while self.truth.winner is None:
            yield from self._play_round()
            last = self.truth.rounds[-1]
            totals[last.winner] += last.points
            if totals[last.winner] >= self._rules.target:
                self.truth.winner = last.winner
        yield from self._linger()

    def _has_made(self, plays: int | None) -> bool:
        return plays is not None and len(self.truth.plays) >= plays

    def _linger(self) -> Frames:
        self.stage.on_moment = self._witness.see
        self.stage.lose_picture(0)
        yield from self.stage.wait(3.5)

    def _on_moment(self, arms: Sequence[Arm]) -> None:
        self._witness.see(arms)
        self._company.at_any_moment()

    def _play_round(self, plays: int | None = None) -> Frames:
        players, earlier = len(self._company.seats), self.truth.rounds
        dealer = next((one.winner for one in reversed(earlier) if one.winner is not None), players - 1)
        game = LaxRound.deal(self._rules, players, dealer, self._luck)
        ways = random_ways(self._luck) if self._ways is None else self._ways
        earlier.append(this := TrueRound(dealer, self.stage.time, ways=tuple(sorted(ways))))
        yield from self._deal(game, dealer)
        this.dealt_at, owed = self.stage.time, list[int]()
        while game.winner is None and len(game.row) < ROW_PLACES - 2:
            owed = yield from self._play_turn(game, Way.DOUBLE_OUT in ways)
            if self._has_made(plays):
                return
        self._witness.in_round, this.winner = False, game.winner
        yield from self._end_outage()
        yield from self._company.sit_back()
        if game.winner is not None:
            if Way.ROW_RENEWED in ways:
                yield from self._renew_row(game.winner, game)
            yield from Showing(self.stage, self._company, self.truth, ways, self._rng).act(game.hands, owed)
        this.sweeping_at = self.stage.time
        yield from self._reach(
            self._rng.choice([game.player, self._company.somebody_else(game.player)]), self._hands.sweep()
        )
        this.swept_at = self.stage.time

    def _deal(self, game: LaxRound, dealer: int) -> Frames:
        stage, seats, hands = self.stage, self._company.seats, self._hands
        self._witness.new_round()
        yield from stage.wait(self._rng.uniform(0.5, 2))
        order = seats[dealer + 1 :] + seats[: dealer + 1]
        stops, heaps = hands.deal(seats[dealer], order, HAND_SIZE)
        yield from stage.reach(replace(seats[dealer], dwell_s=0.1), stops)
        for seat, heap in zip(order[:-1], heaps, strict=False):
            stage.reach_meanwhile(seat, [hands.take(heap)], after_s=self._rng.uniform(0, 1.5))
        if hands.stock not in stage.props:
            yield from self._reach(dealer, [hands.put([hands.stock])])
        yield from self._reach(dealer, [hands.take(heaps[-1])])
        self._places = [0, 1]
        for place, card in enumerate(game.row):
            yield from self._reach(dealer, self._noting_refill(hands.refill(card, place), card))
        yield from stage.settle()
        self._witness.in_round = True
        yield from stage.wait(1)

    def _play_turn(self, game: LaxRound, double_out: bool) -> Generator[Frame, None, list[int]]:
        """Returns the cards that each player has yet to draw, if the turn ends the round."""
        seat, twins, action = game.player, self._does(Habit.TWIN, 0.5), None
        if not self.stage.rolling and len(self.truth.turns) == self._unfilmed_turns:
            yield from self._start_rolling()
        self.truth.turns.append(TrueTurn(self.stage.time, seat, tuple(game.row), tuple(map(len, game.hands))))
        if double_out and self._rules.has_bonuses and len(game.hands[seat]) in (2, 3):
            action = game.slip_in_a_double()
        elif twins or (not game.turn.matches() and (self._luck.random() < self._lucky_share or len(game.row) > 4)):
            game.slip_in_a_match(self._luck, twins)
        yield from self._company.before_turn(seat, game.hands, self._places)
        while game.player == seat and game.winner is None:
            self._company.hold(game.hands)
            sizes, stock = [len(hand) for hand in game.hands], len(game.stock)
            yield from self._act(game, action or choose(game.turn, self._luck, twins))
            action = None
            if len(game.stock) > stock:
                yield from self._reach(self._company.at_stock(seat), self._hands.reshuffle())
            owed = [len(hand) - sizes[other] if other != seat else 0 for other, hand in enumerate(game.hands)]
            if game.winner is None:
                if not game.turn.matched_piles:
                    yield from self._renew_row(seat, game)
                for other in (other for other, cards in enumerate(owed) for _ in range(cards)):
                    yield from self._draw(other, last_of_turn=True)
        return owed

    def _start_rolling(self) -> Frames:
        yield from self._end_outage()
        self.stage.rolling = True
        self.truth.begin_here()
        yield from self.stage.wait(2)

    def _noting_refill(self, stops: list[Stop], card: Card) -> list[Stop]:
        return [*stops[:-1], replace(stops[-1], on_leaving=lambda: self.truth.refills.append((self.stage.time, card)))]

    def _note_placement(self, seat: int, card: Card) -> None:
        self.truth.placements.append((self.stage.time, seat, card))
        self.truth.rounds[-1].last_move = self.stage.time

    def _act(self, game: LaxRound, action: Action) -> Frames:
        seat, turn = game.player, game.turn
        temptation = {Match: 1, Draw: 0.3}.get(type(action), 0) if len(turn.hand) > 3 else 0
        if self._luck.random() < self._foul_share * temptation and (foul := plain_foul(turn, self._luck)):
            yield from self._lay(seat, turn, foul)
            yield from self.stage.wait(self._foul_lies_s)
            yield from self._reach(seat, [self._hands.take_back(self._places[foul.pile], len(foul.cards))])
        elif self._does(Habit.SECOND_THOUGHTS, 0.25 * temptation) and (half := half_a_pair(turn, self._rng)):
            yield from self._reach(seat, [self._hands.match(self._places[half.pile], half.cards, [0.45])])
            yield from self.stage.wait(self._rng.uniform(0.3, 2))
            yield from self._reach(seat, [self._hands.take_back(self._places[half.pile], 1)])
        if temptation == 1 and self._does(Habit.WRONG_SINGLE, 0.2) and (half := half_a_pair(turn, self._rng)):
            game.get_away_with(half)
            yield from self._lay(seat, turn, half)
            yield from self.stage.wait(self._rng.uniform(1, 3))
            return
        game.play(action)
        if isinstance(action, Match):
            yield from self._lay(seat, turn, action)
        elif isinstance(action, Draw):
            yield from self._draw(seat, last_of_turn=game.player != seat)
        elif isinstance(action, Place):
            for card in action.cards:
                self._places.append(self._hands.free_place())
                stop = self._hands.add_to_row(card, self._places[-1])
                yield from self._reach(seat, [replace(stop, on_leaving=partial(self._note_placement, seat, card))])
        self._witness.in_round = game.winner is None

    def _draw(self, seat: int, last_of_turn: bool) -> Frames:
        stop = replace(self._hands.draw(), act=lambda: self.truth.draws.append((self.stage.time, seat)))
        actor = self._company.at_stock(seat)
        if last_of_turn and self._does(Habit.TWO_ARMS, 0.7):
            self.stage.reach_meanwhile(self._company.seats[actor], [stop])
            yield from self.stage.wait(0.4)
        else:
            yield from self._reach(actor, [stop])

    def _renew_row(self, seat: int, game: LaxRound) -> Frames:
        """Clear and refill until the table shows the engine's row."""
        hands, wanted = self._hands, Counter(game.row)
        lying, spent = dict[int, Card](), list[int]()
        for place in (place for place in self._places if place in hands.piles):
            card = hands.piles[place][0].card
            if len(hands.piles[place]) == 1 and card and wanted[card]:
                wanted[card] -= 1
                lying[place] = card
            else:
                spent.append(place)
        fresh = list(wanted.elements())
        dealt_over = sorted(spent)[: len(fresh)] if self._does(Habit.DEALT_ON_TOP, 0.85) else []
        clearing = [hands.clear(place, self._company.seats[seat]) for place in spent if place not in dealt_over]
        covering, refilling = [], []
        for card in fresh:
            if dealt_over:
                covering.append(self._noting_refill(hands.deal_on_top(card, place := dealt_over.pop()), card))
            else:
                refilling.append(self._noting_refill(hands.refill(card, place := hands.free_place()), card))
            lying[place] = card
        self._places = []
        for card in game.row:
            self._places.append(next(place for place in lying if lying[place] == card and place not in self._places))
        if len(clearing) == 1 and refilling and self._does(Habit.TWO_ARMS, 0.7):
            self.stage.reach_meanwhile(self._company.other_hand(seat), refilling.pop(0), after_s=0.1)
            yield from self._reach(seat, clearing.pop())
            yield from self.stage.settle()
        if self._rng.random() < (0.8 if self._does(Habit.BRISK, 1) else 0.4):
            yield from self._reach(seat, [stop for stops in clearing + covering + refilling for stop in stops])
        else:
            for stops in clearing + covering:
                yield from self._reach(seat, stops)
            for stops in refilling:
                yield from self._reach(self._company.at_stock(seat), stops)

    def _lay(self, seat: int, turn: Turn, match: Match) -> Frames:
        rng, stage, hands, actor = self._rng, self.stage, self._hands, self._company.seats[seat]
        target, place = turn.row[match.pile], self._places[match.pile]
        legal = find_fault(target, match.cards, self._rules) is None
        bonus = bonus_for(target, match.cards, self._rules) if legal else Bonus.NONE
        play = TruePlay(seat, target, match.cards, legal, bonus, stage.time)
        self.truth.plays.append(play)

        def let_go() -> None:
            play.first_let_go, play.last_let_go = play.first_let_go or stage.time, stage.time
            self.truth.rounds[-1].last_move = stage.time

        pair = legal and len(match.cards) == 2 and not self._in_outage
        swept = pair and self._does(Habit.ONE_MOVEMENT, 0.75)
        hidden = pair and not swept and self._does(Habit.HIDDEN, 0.35)
        stops = self._landings(place, target, rng.sample(match.cards, len(match.cards)), actor, swept, hidden)
        visits = [[replace(stop, on_leaving=let_go)] for stop in stops]
        # A pair that is carried off still shows its second card, on top of the discard pile.
        excuse = "hidden" if hidden else "carried off" if swept and not hands.discard_spot else None
        excuse = excuse or ("under an arm" if self._company.is_leaning else None)
        self._witness.follow(play, list(hands.piles[place]), excuse)
        if self._does(Habit.HOVERING, 0.5):
            visits[0].insert(0, hands.hover(rng.uniform(0.4, 1.2), holding=stops[0].brought))
        if self._does(Habit.TWO_ARMS, 0.4):
            other = self._company.seats[self._company.somebody_else(seat)]
            stage.reach_meanwhile(other, [hands.hover(rng.uniform(0.2, 0.5))], after_s=rng.uniform(0, 0.3))
        self._asked = False
        for visit in visits[:-1]:
            yield from self._reach(seat, visit)
        if swept:
            yield from self._reach(seat, visits[-1] + hands.clear(place, actor))
        elif self._does(Habit.BRISK, 1):
            yield from stage.reach(actor, [*visits[-1], hands.draw_back(place, actor)], stay=True)
        else:
            yield from self._reach(seat, visits[-1])
        if hidden:
            yield from self._spread_if_asked(seat, place)
        if self._in_outage:
            yield from self._end_outage()
        elif legal and not swept:
            yield from self._perhaps_begin_outage()

    def _landings(
        self, place: int, target: Card, cards: list[Card], actor: Sitter, apart: bool, hidden: bool
    ) -> list[Stop]:
        """Where a match's cards come down: one stop for each visit that it takes."""
        rng, hands = self._rng, self._hands
        if hidden:
            return [hands.match(place, cards, [rng.uniform(0.38, 0.55), rng.uniform(0.02, 0.16)])]
        if cards == [target] and self._does(Habit.TWIN, 1):
            return [hands.match(place, cards, [rng.uniform(0.04, 0.3)])]
        at_once = len(cards) > 2 or (not apart and (self._does(Habit.TOGETHER, 1) or rng.random() < 0.4))
        parts = [cards] if at_once else [[card] for card in cards]
        if max(hands.piles) < PLACES_A_LINE and self._does(Habit.BESIDE, 0.85):
            return [hands.lay_beside(place, part) for part in parts]
        if len(cards) < 3 and not apart and self._does(Habit.TOSSED, 0.8):
            return [hands.toss(place, card, actor) for card in cards]
        if self._does(Habit.MIDDLE, 0.9):
            return [hands.drop_on_middle(place, part) for part in parts]
        stops = []
        for part in parts:
            offsets = [0.36 if len(part) > 2 else rng.uniform(0.38, 0.55) for _ in part]
            if len(part) == 1 and part[0] != hands.piles[place][-1].card:
                offsets = rng.choices([offsets[0], rng.uniform(0.08, 0.3), 0.025], [72, 18, 10])
            stops.append(hands.match(place, part, offsets))
        return stops

    def _spread_if_asked(self, seat: int, place: int) -> Frames:
        yield from self.stage.wait(self._rng.uniform(0.5, 1.5))
        if self._asked and self._rng.random() < 0.7:
            yield from self.stage.wait(self._rng.uniform(1.5, 3.5))
            yield from self._reach(seat, [self._hands.spread(place)])
            yield from self.stage.wait(1)

    def _perhaps_begin_outage(self) -> Frames:
        for habit in (Habit.OUTAGE, Habit.OUTAGE_JUMP):
            if not self._in_outage and self._does(habit, 0.2):
                yield from self.stage.wait(0.8)
                self.stage.lose_picture(clock_runs=habit is Habit.OUTAGE_JUMP)
                self._in_outage = True

    def _end_outage(self) -> Frames:
        if self._in_outage:
            self.stage.lose_picture(0)
            self._in_outage = False
            yield from self.stage.wait(self._rng.uniform(1, 2))
