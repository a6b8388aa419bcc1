"""What people do with cards on a `Stage`: lay, match, clear, draw, tidy and sweep."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from companion.game.cards import Card
from companion.render.stage import Prop, Seat, Spot, Stage, Stop

ROW_PLACES = 10


class Gestures:
    """Keeps track of the piles. Each method gives the stops of a hand, for `Stage.reach`."""

    def __init__(self, stage: Stage, rng: Random, discards_show: bool = True, stock_on_left: bool = True) -> None:
        self._stage, self._rng = stage, rng
        side = 1 if stock_on_left else -1
        self.stock = Prop(None, -4.5 * side, -0.9, rng.uniform(-5, 5))
        self._discard_spot = (-3.0 * side, -0.9) if discards_show else None
        self._places = [((-1.1 + 1.5 * (place % 5)) * side, -1.2 + 2.7 * (place // 5)) for place in range(ROW_PLACES)]
        self.piles: dict[int, list[Prop]] = {}
        self.discards: list[Prop] = []

    def free_place(self) -> int:
        return min(set(range(ROW_PLACES)) - set(self.piles))

    def add_to_row(self, card: Card, place: int) -> Stop:
        prop = self._near(card, self._places[place], 0.08, 5)
        self.piles[place] = [prop]
        return self.put([prop])

    def refill(self, card: Card, place: int) -> list[Stop]:
        return [Stop(self.stock.spot), self.add_to_row(card, place)]

    def match(self, place: int, cards: Sequence[Card], offsets: Sequence[float]) -> Stop:
        """Each card lands its offset, in card widths, further down than the last."""
        rng, props = self._rng, []
        for card, offset in zip(cards, offsets, strict=True):
            beneath = self.piles[place][-1]
            x = (beneath.x + self.piles[place][0].x) / 2 if offset > 0.2 else beneath.x
            turn = rng.choice([0, 180]) + rng.uniform(-28, 28) * offset + beneath.degrees
            props.append(Prop(card, x + rng.uniform(-0.55, 0.55) * offset, beneath.y + offset, turn))
            self.piles[place].append(props[-1])
        return self.put(props)

    def spread(self, place: int) -> Stop:
        top = self.piles[place][-1]
        return self._shift([top], 0, 0.45)

    def take_back(self, place: int, count: int) -> Stop:
        taken = self.piles[place][-count:]
        del self.piles[place][-count:]
        return self.take(taken)

    def clear(self, place: int, seat: Seat) -> list[Stop]:
        pile = self.piles.pop(place)
        if self._discard_spot is None:
            return [self.take(pile), Stop((0.75 * seat.shoulder[0], 0.75 * seat.shoulder[1]))]
        squared = self._rng.choice([0.02, 0.06, 0.2])
        props = [self._near(prop.card, self._discard_spot, squared, 40 * squared) for prop in pile]
        buried, self.discards = self.discards[:-2], [*self.discards[-2:], *props]

        def drop() -> None:
            self._remove(buried)
            self._stage.props += props

        return [self.take(pile), Stop(self._discard_spot, drop, props)]

    def reshuffle(self) -> list[Stop]:
        taken, self.discards = self.discards, []
        return [self.take(taken), Stop(self.stock.spot)] if taken else []

    def nudge(self, place: int) -> Stop:
        rng, (x, y), first = self._rng, self._places[place], self.piles[place][0]
        return self._shift(
            self.piles[place], x - first.x + rng.uniform(-0.2, 0.2), y - first.y + rng.uniform(-0.3, 0.3)
        )

    def tidy(self, place: int, to: int) -> list[Stop]:
        [prop] = self.piles.pop(place)
        assert prop.card
        return [self.take([prop]), self.add_to_row(prop.card, to)]

    def lay_out(self, cards: Sequence[Card], seat: Seat) -> Stop:
        """A hand is shown for scoring, towards its owner."""
        x, y = max(-4.0, min(4.0, seat.shoulder[0] / 2)), 2.6 if seat.shoulder[1] > -3 else -3.0
        step = self._rng.choice([0.45, 1.15]) if len(cards) < 5 else 0.45
        shown = cards[:12]
        return self.put(
            [self._near(card, (x + (n - len(shown) / 2) * step, y), 0.05, 4) for n, card in enumerate(shown)]
        )

    def sweep(self) -> list[Stop]:
        everything = sorted(self._stage.props, key=lambda prop: prop.x)
        self.piles, self.discards = {}, []
        share = len(everything) // 3 + 1
        return [self.take(everything[first : first + share]) for first in range(0, len(everything), share)]

    def put(self, props: Sequence[Prop]) -> Stop:
        return Stop(props[-1].spot, lambda: self._stage.props.extend(props), props)

    def take(self, props: Sequence[Prop]) -> Stop:
        return Stop(props[-1].spot, partial(self._remove, props))

    def _remove(self, props: Sequence[Prop]) -> None:
        self._stage.props = [prop for prop in self._stage.props if prop not in props]

    def _shift(self, props: Sequence[Prop], right: float, down: float) -> Stop:
        def push() -> None:
            for prop in props:
                prop.x, prop.y = prop.x + right, prop.y + down

        return replace(Stop(props[-1].spot), act=push)

    def _near(self, card: Card | None, spot: Spot, slip: float, turn: float) -> Prop:
        between = self._rng.uniform
        degrees = self._rng.choice([0, 180]) + between(-turn, turn)
        return Prop(card, spot[0] + between(-slip, slip), spot[1] + between(-slip, slip), degrees)
