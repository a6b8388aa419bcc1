"""The end of a simulated round: the ways in which losers lay out their hands, and fail to."""

import cmath
import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random

import numpy as np

from companion.game.cards import Card
from companion.lab.render.arms import Spot
from companion.lab.render.company import Company
from companion.lab.render.gestures import before
from companion.lab.render.habits import Habit
from companion.lab.render.stage import Frames, Prop, Stage, Stop
from companion.lab.render.truth import TrueHand, Truth
from companion.vision.geometry import Points, project
from companion.vision.sources import Frame


class Way(StrEnum):
    """With none of these, each loser in turn lays a whole hand side by side, in front of their seat."""

    # How the cards are laid
    TOGETHER = "together"  # everybody at once
    CARD_BY_CARD = "card-by-card"
    OVERLAPPING = "overlapping"
    FANNED = "fanned"
    ONE_SPREAD = "one-spread"  # each hand goes on where the last one ended
    NEAR_ROW = "near-row"
    # What becomes of them
    PUSHED = "pushed"  # somebody counts them with a finger, and moves them
    LEANED_ON = "leaned-on"  # an arm lies over them for a while
    TAKEN_EARLY = "taken-early"  # a hand is picked up before the next is laid
    LATE = "late"  # a loser lays their last cards seconds after the rest
    # What else goes on
    ROW_RENEWED = "row-renewed"  # the winner clears the last match and refills the row
    ROOM_MADE = "room-made"  # the row, the discards and the box are pushed aside
    DOUBLE_OUT = "double-out"  # under `mattel`, the winner goes out with a double bonus if they can
    DRAWN_LATE = "drawn-late"  # the draws for it are made after the hands are laid
    # What keeps a card from the camera
    HELD_BACK = "held-back"  # a loser shows nothing
    SOME_HELD_BACK = "some-held-back"
    COVERED = "covered"  # a card lies under its neighbour
    NOT_DRAWN = "not-drawn"  # the draws are forgotten
    PUT_RIGHT = "put-right"  # any of those four is put right in a while, as if on request


Ways = frozenset[Way]

# One way is drawn from each line, or with what is left of its chances, none.
_CHANCES = (
    {Way.TOGETHER: 0.35, Way.CARD_BY_CARD: 0.15, Way.TAKEN_EARLY: 0.15},
    {Way.OVERLAPPING: 0.35, Way.FANNED: 0.2},
    {Way.ONE_SPREAD: 0.2, Way.NEAR_ROW: 0.3},
    {Way.PUSHED: 0.3}, {Way.LEANED_ON: 0.15}, {Way.LATE: 0.15}, {Way.ROW_RENEWED: 0.25}, {Way.ROOM_MADE: 0.2},
    {Way.DOUBLE_OUT: 0.25}, {Way.DRAWN_LATE: 0.35, Way.NOT_DRAWN: 0.3},
    {Way.HELD_BACK: 0.1, Way.SOME_HELD_BACK: 0.1, Way.COVERED: 0.1}, {Way.PUT_RIGHT: 0.4},
)  # fmt: skip
_LONGEST_LINE = 7
_GRID = np.array([(x, y) for x in np.arange(-7, 7.1, 0.25) for y in np.arange(-5.5, 4.6, 0.25)])


def random_ways(rng: Random) -> Ways:
    drawn = (rng.choices([*line, None], [*line.values(), 1 - sum(line.values())])[0] for line in _CHANCES)
    return frozenset(way for way in drawn if way)


class Showing:
    """Acts out the end of the truth's last round, from the winning move to just before the sweep."""

    def __init__(self, stage: Stage, company: Company, truth: Truth, ways: Ways, rng: Random) -> None:
        self._stage, self._company, self._truth, self._ways, self._rng = stage, company, truth, ways, rng
        self._hands, self._round = company.hands, truth.rounds[-1]
        self._planned: list[Prop] = []  # laid, or on their way
        self._laid: dict[int, list[Prop]] = {}
        self._cramped: set[int] = set()

    def act(self, hands: Sequence[Sequence[Card]], owed: Sequence[int]) -> Frames:
        """The last `owed` cards of each hand are still in the stock."""
        rng, ways = self._rng, self._ways
        losers = rng.sample([seat for seat, hand in enumerate(hands) if hand], len(hands) - 1)
        drawn_late = ways & {Way.DRAWN_LATE, Way.NOT_DRAWN}
        held = {seat: list(hands[seat][: len(hands[seat]) - (owed[seat] if drawn_late else 0)]) for seat in losers}
        undrawn = {seat: hands[seat][len(held[seat]) :] for seat in losers}
        yield from self._stage.wait(rng.uniform(0.5, 3))
        for seat in losers:
            for _ in range(0 if drawn_late else owed[seat]):
                yield from self._company.reach(seat, [self._draw(seat)])
        if Way.ROOM_MADE in ways:
            yield from self._make_room(losers[0])

        culprit, slow = max(losers, key=lambda seat: (len(held[seat]) > 1, rng.random())), losers[-1]
        kept = self._keep(held[culprit], Way.SOME_HELD_BACK in ways, everything=Way.HELD_BACK in ways)
        covered = [held[culprit].pop()] if Way.COVERED in ways and len(held[culprit]) > 1 else []
        late = self._keep(held[slow], Way.LATE in ways)
        hidden = yield from self._lay_hands({seat: held[seat] for seat in losers if held[seat]}, culprit, covered)
        if late:
            yield from self._stage.wait(rng.uniform(2, 7))
            yield from self._lay(slow, late)
        if Way.DRAWN_LATE in ways:
            yield from self._lay_draws(undrawn)
        yield from self._handle(losers)
        if Way.PUT_RIGHT in ways and (kept or hidden or any(undrawn.values())):
            yield from self._stage.wait(rng.uniform(7, 12))
            yield from self._lay(culprit, kept)
            yield from self._uncover(culprit, hidden)
            yield from self._lay_draws(undrawn)
            kept, hidden = [], []
        yield from self._stage.wait(rng.uniform(2.5, 7))
        unseen = self._cramped | {seat for seat in losers if undrawn[seat]} | ({culprit} if kept or hidden else set())
        self._round.hands = [TrueHand(seat, tuple(hands[seat]), seat not in unseen) for seat in sorted(losers)]

    def _keep(self, hand: list[Card], some: bool, everything: bool = False) -> list[Card]:
        """Takes cards out of those that are about to be laid."""
        count = len(hand) if everything else self._rng.randint(1, len(hand) - 1) if some and len(hand) > 1 else 0
        return [hand.pop() for _ in range(count)]

    def _lay_hands(
        self, hands: dict[int, list[Card]], culprit: int, covered: list[Card]
    ) -> Generator[Frame, None, list[Prop]]:
        """Returns the `covered` cards of the culprit's, as they lie."""
        rng, stage, hidden = self._rng, self._stage, list[Prop]()
        for turn, (seat, cards) in enumerate(hands.items()):
            lines = self._arrange(seat, cards)
            if seat == culprit and covered:
                over = rng.choice(lines[0])
                slip = rng.uniform(0.03, 0.14)
                hidden = [Prop(covered[0], over.x - slip, over.y - rng.uniform(0, slip), over.degrees)]
                lines[0].insert(lines[0].index(over), hidden[0])
                self._laid[seat] += hidden
            if Way.TOGETHER in self._ways:
                stops = [self._put(line) for line in lines]
                stage.reach_meanwhile(self._company.seats[seat], stops, after_s=0.1 * turn + rng.uniform(0, 1))
                continue
            yield from self._put_down(seat, lines)
            if Way.TAKEN_EARLY in self._ways and turn < len(hands) - 1 and seat != culprit:
                yield from stage.wait(rng.uniform(2, 4))
                props = self._laid.pop(seat)
                self._planned = [prop for prop in self._planned if prop not in props]
                yield from self._company.reach(seat, [self._hands.take(props)])
            yield from stage.wait(rng.uniform(0, 2.5))
        yield from stage.settle()
        return hidden

    def _lay(self, seat: int, cards: Sequence[Card]) -> Frames:
        yield from self._put_down(seat, self._arrange(seat, cards))

    def _put_down(self, seat: int, lines: list[list[Prop]]) -> Frames:
        singly = Way.CARD_BY_CARD in self._ways and Way.COVERED not in self._ways
        for line in lines:
            yield from self._company.reach(seat, [self._put([prop]) for prop in line] if singly else [self._put(line)])

    def _put(self, props: list[Prop]) -> Stop:
        def note() -> None:
            self._round.shown_at = self._round.shown_at or self._stage.time

        return replace(self._hands.put(props), on_leaving=note)

    def _draw(self, seat: int) -> Stop:
        return replace(self._hands.draw(), act=lambda: self._truth.draws.append((self._stage.time, seat)))

    def _lay_draws(self, undrawn: dict[int, Sequence[Card]]) -> Frames:
        for seat, cards in undrawn.items():
            for card in cards:
                yield from self._company.reach(seat, [self._draw(seat), self._put(self._arrange(seat, [card])[0])])
            undrawn[seat] = []

    def _uncover(self, seat: int, hidden: list[Prop]) -> Frames:
        for prop in hidden:
            yield from self._company.reach(seat, [self._push([prop], prop.spot, seat)])

    def _make_room(self, seat: int) -> Frames:
        rng, box = self._rng, self._stage.box
        piles = [pile for pile in (*self._hands.piles.values(), self._hands.discards) if pile]
        for pile in rng.sample(piles, min(len(piles), rng.randint(1, 3))):
            aside = (pile[0].x + rng.uniform(-2, 2), pile[0].y + rng.uniform(-2, 2))
            yield from self._company.reach(seat, [self._push(pile, aside)])
        if box:
            yield from self._company.reach(seat, [self._hands.shift([box], math.copysign(0.7, box.x), 0.4)])

    def _handle(self, losers: list[int]) -> Frames:
        rng, stage, laid = self._rng, self._stage, [props for props in self._laid.values() if props]
        if Way.LEANED_ON in self._ways and laid:
            leaning = self._company.seats[rng.choice(losers)]
            yield from stage.reach(leaning, [Stop(rng.choice(rng.choice(laid)).spot, hover_s=rng.uniform(2, 5))])
        for props in rng.sample(laid, rng.randint(1, len(laid))) if Way.PUSHED in self._ways and laid else []:
            yield from stage.wait(rng.uniform(0.5, 2))
            moved = props if rng.random() < 0.6 else props[-1:]
            x, y = np.mean([prop.spot for prop in moved], axis=0) + np.array([rng.uniform(-2, 2), rng.uniform(-1, 1)])
            counting = [Stop(prop.spot) for prop in props[:4]]
            yield from self._company.reach(rng.randrange(len(losers) + 1), [*counting, self._push(moved, (x, y))])

    def _push(self, props: list[Prop], towards: Spot, seat: int | None = None) -> Stop:
        """To the nearest clear place. If there is none they stay, and that `seat` has not shown them."""
        middle = np.mean([prop.spot for prop in props], axis=0)
        place = self._clear_place(
            [replace(one, x=one.x - middle[0], y=one.y - middle[1]) for one in props], towards, props
        )
        if place is None and seat is not None:
            self._cramped.add(seat)
        right, down = (0, 0) if place is None else place - middle
        return self._hands.shift(props, right, down)

    def _arrange(self, seat: int, cards: Sequence[Card]) -> list[list[Prop]]:
        """Lines of cards, each where there is room for it. Where there is none, lines get tighter and shorter."""
        ways, rng = self._ways, self._rng
        step = rng.uniform(0.45, 0.7) if ways & {Way.OVERLAPPING, Way.FANNED} else rng.uniform(1.08, 1.35)
        x, y = before(self._company.seats[seat])
        # Half the players lay their cards to face themselves, and the others square with the row.
        facing = math.degrees(math.atan2(-x, y)) if rng.random() < 0.5 else rng.choice([0, 180])
        wanted = (0.35 * x + 0.8, 0.35 * y - 0.6) if Way.NEAR_ROW in ways else (0.75 * x, 0.85 * y)
        if Way.ONE_SPREAD in ways:
            facing, wanted = 0, (-3, 1.4)
        lines, left, longest = [], list(cards), _LONGEST_LINE
        while left:
            line = self._line(left[:longest], step, facing)
            if mine := self._laid.get(seat) or (self._planned if Way.ONE_SPREAD in ways else None):
                wanted = (mine[-1].x + 1.2 + step * (len(line) - 1) / 2, mine[-1].y)
            place = self._clear_place(line, wanted)
            if place is None and longest > 1:
                step, facing, longest = min(step, 0.5), 0, longest - (step <= 0.5)
                continue
            if place is None:
                self._cramped.add(seat)
            x, y = wanted if place is None else place
            lines.append([replace(prop, x=prop.x + x, y=prop.y + y) for prop in line])
            self._planned += lines[-1]
            self._laid.setdefault(seat, []).extend(lines[-1])
            del left[:longest]
        return lines

    def _line(self, cards: Sequence[Card], step: float, facing: float) -> list[Prop]:
        """About (0, 0), each card to the right of the one beneath it."""
        rng, props, radius = self._rng, [], self._rng.uniform(1.6, 3)
        for place, card in enumerate(cards):
            along, turn = (place - (len(cards) - 1) / 2) * step, rng.uniform(-5, 5)
            spot = complex(along, rng.uniform(-0.08, 0.08))
            if Way.FANNED in self._ways:
                angle = along / (radius + 0.56)
                spot, turn = radius * 1j * (1 - cmath.rect(1, angle)), math.degrees(angle)
            spot *= cmath.rect(1, math.radians(facing))
            props.append(Prop(card, spot.real, spot.imag, facing + turn + rng.choice([0, 180])))
        return props

    def _clear_place(self, props: Sequence[Prop], wanted: Spot, moving: Sequence[Prop] = ()) -> Points | None:
        """The nearest place to put these cards, which lie about (0, 0), so that they are in view and touch nothing."""
        stage, habits = self._stage, self._stage.setting.habits
        others = [prop for prop in {*stage.props, *self._planned} if prop not in moving]
        discs = [(complex(*spot), 0.6) for spot in _ends(others)]
        discs += [(complex(*stage.mug), 1.0)] if stage.mug else []
        discs += [(complex(*stage.box.spot), 1.6)] if stage.box else []
        ends = _GRID[:, None] + _ends(props)
        fits = np.ones(len(_GRID), bool)
        for centre, radius in discs:
            fits &= (np.abs(ends[..., 0] + 1j * ends[..., 1] - centre) > radius + 0.6).all(axis=1)
        # A camera that strays, or a head that leans in, would hide what lies at the very edge.
        rim = 1.5 if habits & {Habit.HAND_HELD, Habit.BUMPS, Habit.PEOPLE, Habit.SLANT} else 0.6
        for corner in ((-rim, -rim), (rim, rim), (rim, -rim), (-rim, rim)):
            pixels = project(stage.view, ends + corner) - stage.margin_px
            fits &= ((pixels > 0) & (pixels < stage.setting.size)).all(axis=(1, 2))
        places = _GRID[fits]
        return np.asarray(places[np.linalg.norm(places - wanted, axis=1).argmin()]) if len(places) else None


def _ends(props: Sequence[Prop]) -> Points:
    """Two discs, one about each of these points, cover a card closely enough."""
    halves = [(complex(*prop.spot), 0.35j * cmath.rect(1, math.radians(prop.degrees))) for prop in props]
    ends = np.array([middle + sign * half for middle, half in halves for sign in (-1, 1)], complex)
    return np.column_stack([ends.real, ends.imag])
