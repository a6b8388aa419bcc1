"""What people do with cards on a `Stage`: lay, match, clear, draw, tidy and sweep."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from companion.game.cards import Card
from companion.lab.render.arms import Spot
from companion.lab.render.habits import Habit
from companion.lab.render.stage import Prop, Sitter, Stage, Stop

ROW_PLACES = 10
PLACES_A_LINE = 5


class Gestures:
    """Keeps track of the piles. Each method gives the stops of a hand, for `Stage.reach`."""

    def __init__(self, stage: Stage, rng: Random, discards_show: bool = True, stock_on_left: bool = True) -> None:
        self._stage, self._rng = stage, rng
        side, habits = 1 if stock_on_left else -1, stage.setting.habits
        stock, discards, line = (-4.5, -0.9), -3.0, [-1.1, 0.4, 1.9, 3.4, 4.9]
        if Habit.STOCK_AWAY in habits:
            stock = (-9.4, -0.9)
        elif Habit.STOCK_BETWEEN in habits:
            stock, discards, line = (0.2, -1.2), -4.8, [-1.3, 1.7, 3.2, -2.8, 4.7]
        elif Habit.HEAP in habits:
            stock, discards = (-2.8, -0.9), -4.8
        self.stock = Prop(None, stock[0] * side, stock[1], rng.uniform(-5, 5))
        self.discard_spot = (discards * side, -0.9) if discards_show else None
        self._places = [(x * side, y) for y in (-1.2, 1.5) for x in line]
        self.piles: dict[int, list[Prop]] = {}
        self.discards: list[Prop] = []
        # Old matches that a row card was dealt on top of.
        self._beneath: dict[int, list[Prop]] = {}

    def deal(self, dealer: Sitter, seats: Sequence[Sitter], cards: int) -> tuple[list[Stop], list[list[Prop]]]:
        """Cards skim face down to each player, singly or a few at a time. Also gives the heap that each gets."""
        rng, stops, heaps = self._rng, [], [list[Prop]() for _ in seats]
        hand = _short_of((0, 0), dealer, 2.2)
        at_once = rng.choice([1, 2, 4] if len(seats) < 4 else [2, 4])

        def skim(props: list[Prop], seat: Sitter) -> None:
            self._stage.props += props
            for prop in props:
                to = self._near(None, before(seat), 0.25, 30)
                self._stage.slide(prop, to.x, to.y, to.degrees, 0.3)

        for dealt in range(0, cards, at_once):
            for seat, heap in zip(seats, heaps, strict=True):
                props = [self._near(None, hand, 0.1, 20) for _ in range(min(at_once, cards - dealt))]
                heap += props
                stops.append(Stop(_short_of(hand, seat, 0.6), partial(skim, props, seat), props))
        return stops, heaps

    def free_place(self) -> int:
        return min(set(range(ROW_PLACES)) - set(self.piles))

    def add_to_row(self, card: Card, place: int) -> Stop:
        prop = self._near(card, self._places[place], 0.08, 5)
        prop.role = "row"
        self.piles[place] = [prop]
        return self.put([prop])

    def refill(self, card: Card, place: int) -> list[Stop]:
        return [Stop(self.stock.spot), self.add_to_row(card, place)]

    def deal_on_top(self, card: Card, place: int) -> list[Stop]:
        """Push a match square, and turn up the fresh card on it."""
        pile, old = self.piles[place], self._beneath.get(place, [])
        self._beneath[place] = pile

        def square() -> None:
            for prop in pile:
                to = self._near(None, self._places[place], 0.06, 4)
                upright = to.degrees + 180 * round((prop.degrees - to.degrees) / 180)
                self._stage.slide(prop, to.x, to.y, upright, 0.2)

        fetch, fresh = self.refill(card, place)

        def cover() -> None:
            self._remove(old)
            for prop in pile:
                prop.role = "other"
            fresh.act()

        return [Stop(pile[-1].spot, square), fetch, replace(fresh, act=cover)]

    def draw(self) -> Stop:
        return Stop(self.stock.spot, taken=[replace(self.stock)])

    def match(self, place: int, cards: Sequence[Card], offsets: Sequence[float]) -> Stop:
        """Each card lands its offset, in card widths, further down than the last."""
        rng, props = self._rng, []
        for card, offset in zip(cards, offsets, strict=True):
            beneath = self.piles[place][-1]
            x = (beneath.x + self.piles[place][0].x) / 2 if offset > 0.2 else beneath.x
            turn = rng.choice([0, 180]) + rng.uniform(-28, 28) * offset + beneath.degrees
            props.append(Prop(card, x + rng.uniform(-0.55, 0.55) * offset, beneath.y + offset, turn, "played"))
            self.piles[place].append(props[-1])
        return self.put(props)

    def drop_on_middle(self, place: int, cards: Sequence[Card]) -> Stop:
        """The first card hides all but a rim or a corner of the row card. A second leaves the first's index showing."""
        rng, pile = self._rng, self.piles[place]
        for card in cards:
            prop = self._near(card, pile[0].spot, 0.14, 22)
            if len(pile) > 1:
                # Away from the index at the top left, or from the one at the bottom right.
                away = rng.choice([-1, 1]) * complex(rng.uniform(0.3, 0.45), rng.uniform(0.05, 0.3))
                away *= cmath.rect(1, math.radians(pile[-1].degrees))
                turn = pile[-1].degrees + rng.choice([0, 180]) + rng.uniform(-10, 10)
                prop = Prop(card, pile[-1].x + away.real, pile[-1].y + away.imag, turn)
            pile.append(replace(prop, role="played"))
        return self.put(pile[-len(cards) :])

    def lay_beside(self, place: int, cards: Sequence[Card]) -> Stop:
        """The first card lies just clear of the row card, below it, and each further one overlaps the last."""
        pile = self.piles[place]
        for card in cards:
            down = self._rng.uniform(1.62, 1.85) if len(pile) == 1 else self._rng.uniform(0.4, 0.5)
            prop = self._near(card, (pile[0].x + self._rng.uniform(-0.2, 0.2), pile[-1].y + down), 0, 8)
            pile.append(replace(prop, role="played"))
        return self.put(pile[-len(cards) :])

    def toss(self, place: int, card: Card, seat: Sitter) -> Stop:
        """The hand lets go well short of the pile, and the card spins to rest on it."""
        rng, target = self._rng, self.piles[place][0]
        x, y = target.x + rng.uniform(-0.35, 0.35), target.y + rng.uniform(-0.3, 0.8)
        degrees, start = rng.choice([0, 180]) + rng.uniform(-65, 65), _short_of((x, y), seat, rng.uniform(1.6, 2.6))
        prop = Prop(card, *start, degrees + rng.uniform(-70, 70), "played")
        self.piles[place].append(prop)

        def let_fly() -> None:
            self._stage.props.append(prop)
            self._stage.slide(prop, x, y, degrees, 0.35)

        return Stop(start, let_fly, [prop])

    def hover(self, seconds: float, holding: Sequence[Prop] = ()) -> Stop:
        """Over any pile, or a little off it."""
        x, y = self._places[self._rng.choice(sorted(self.piles))]
        spot = (x + self._rng.uniform(-0.6, 0.6), y + self._rng.uniform(-0.5, 1.2))
        return Stop(spot, brought=holding, hover_s=seconds)

    def hold_over(self, place: int, card: Card) -> Stop:
        """As if to lay it, but it never leaves the hand."""
        prop = self._near(card, (self.piles[place][0].x, self.piles[place][0].y + 0.3), 0.3, 20)
        return Stop(prop.spot, brought=[prop], hover_s=self._rng.uniform(0.5, 1.8))

    def draw_back(self, place: int, seat: Sitter) -> Stop:
        """Just far enough to uncover the pile, for half a second."""
        pile = self.piles[place]
        nearest = min(self._places[place], pile[-1].spot, key=partial(math.dist, seat.shoulder))
        return Stop(_short_of(nearest, seat, self._rng.uniform(1.3, 2.2)), hover_s=self._rng.uniform(0.35, 0.55))

    def spread(self, place: int) -> Stop:
        top = self.piles[place][-1]
        return self.shift([top], 0, 0.45)

    def take_back(self, place: int, count: int) -> Stop:
        taken = self.piles[place][-count:]
        del self.piles[place][-count:]
        return self.take(taken)

    def clear(self, place: int, seat: Sitter) -> list[Stop]:
        pile = self.piles.pop(place)
        take = replace(self.take(self._beneath.pop(place, []) + pile), taken=pile)
        if self.discard_spot is None:
            return [take, Stop((0.95 * seat.shoulder[0], 0.95 * seat.shoulder[1]))]
        habits, squared = self._stage.setting.habits, self._rng.choice([0.02, 0.06, 0.2])
        slip, turn, showing, slowness = (0.38, 50, 9, 1.8) if Habit.HEAP in habits else (squared, 40 * squared, 2, 1)
        props = [self._near(prop.card, self.discard_spot, slip, turn) for prop in pile]
        if Habit.FACE_DOWN in habits:
            props = [replace(prop, card=None) for prop in props]
        buried, self.discards = self.discards[:-showing], [*self.discards[-showing:], *props]

        def drop() -> None:
            self._remove(buried)
            self._stage.props += props

        return [take, Stop(self.discard_spot, drop, () if Habit.HEAP in habits else props, slowness=slowness)]

    def reshuffle(self) -> list[Stop]:
        taken, self.discards = self.discards, []
        return [self.take(taken), Stop(self.stock.spot)] if taken else []

    def nudge(self, place: int) -> Stop:
        rng, (x, y), first = self._rng, self._places[place], self.piles[place][0]
        pile = self._beneath.get(place, []) + self.piles[place]
        return self.shift(pile, x - first.x + rng.uniform(-0.2, 0.2), y - first.y + rng.uniform(-0.3, 0.3))

    def tidy(self, place: int, to: int) -> list[Stop]:
        [prop] = self.piles.pop(place)
        assert prop.card
        return [self.take([*self._beneath.pop(place, []), prop]), self.add_to_row(prop.card, to)]

    def lay_out(self, cards: Sequence[Card | None], seat: Sitter) -> Stop:
        """A hand is put down between turns, towards its owner."""
        x, y = max(-4.0, min(4.0, seat.shoulder[0] / 2)), 2.6 if seat.shoulder[1] > -3 else -3.0
        step = self._rng.choice([0.45, 1.15]) if len(cards) < 5 else 0.45
        shown = cards[:12]
        return self.put(
            [self._near(card, (x + (n - len(shown) / 2) * step, y), 0.05, 4) for n, card in enumerate(shown)]
        )

    def sweep(self) -> list[Stop]:
        """Cards are picked up by the handful, or first pushed into one heap, which brings buried ones to light."""
        rng, stock_stays = self._rng, self._rng.random() < 0.5
        everything = [prop for prop in self._stage.props if prop is not self.stock or not stock_stays]
        self.piles, self._beneath, self.discards = {}, {}, []
        # The next stock goes where this one lies now, wherever this one is pushed.
        self.stock = self.stock if stock_stays else replace(self.stock)
        across, share = sorted(everything, key=lambda prop: prop.x), len(everything) // rng.randint(3, 5) + 1
        handfuls = [across[first : first + share] for first in range(0, len(across), share)]
        if rng.random() < 0.5:
            return [replace(self.take(handful), taken=handful[-1:]) for handful in handfuls]
        middle = (rng.uniform(-1.5, 1.5), rng.uniform(-0.5, 1))

        def push(handful: list[Prop]) -> None:
            for prop in handful:
                to = self._near(None, middle, 0.8, 0)
                self._stage.slide(prop, to.x, to.y, prop.degrees + rng.uniform(-50, 50), 0.6)

        pushes = [(Stop(one[-1].spot, partial(push, one)), Stop(middle)) for one in handfuls]
        return [*chain(*pushes), Stop(middle, partial(self._remove, everything), taken=everything[-1:])]

    def put(self, props: Sequence[Prop]) -> Stop:
        return Stop(props[-1].spot, lambda: self._stage.props.extend(props), props)

    def take(self, props: Sequence[Prop]) -> Stop:
        return Stop(props[-1].spot, partial(self._remove, props), taken=props)

    def _remove(self, props: Sequence[Prop]) -> None:
        self._stage.props = [prop for prop in self._stage.props if prop not in props]

    def shift(self, props: Sequence[Prop], right: float, down: float) -> Stop:
        def push() -> None:
            for prop in props:
                self._stage.slide(prop, prop.x + right, prop.y + down, prop.degrees, 0.2)

        return Stop(props[-1].spot, push)

    def _near(self, card: Card | None, spot: Spot, slip: float, turn: float) -> Prop:
        between = self._rng.uniform
        degrees = self._rng.choice([0, 180]) + between(-turn, turn)
        return Prop(card, spot[0] + between(-slip, slip), spot[1] + between(-slip, slip), degrees)


def before(seat: Sitter) -> Spot:
    """In front of a player, near the picture's edge."""
    x, y = seat.shoulder
    share = min(5.9 / max(abs(x), 0.1), 2.9 / max(abs(y), 0.1))
    return x * share, y * share


def _short_of(spot: Spot, seat: Sitter, distance: float) -> Spot:
    share = distance / math.dist(spot, seat.shoulder)
    return spot[0] + (seat.shoulder[0] - spot[0]) * share, spot[1] + (seat.shoulder[1] - spot[1]) * share
