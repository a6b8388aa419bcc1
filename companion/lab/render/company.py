"""The people round a simulated table: how they reach, and what they do besides playing."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from companion.game.cards import Card
from companion.lab.render.gestures import PLACES_A_LINE, Gestures, before
from companion.lab.render.habits import Habit
from companion.lab.render.people import Body, HeldHand
from companion.lab.render.rooms import random_clothes, random_seats
from companion.lab.render.stage import Frames, Prop, Sitter, Stage, Stop
from companion.vision.geometry import project


class Company:
    def __init__(self, stage: Stage, players: int, rng: Random) -> None:
        self._stage, self._rng, self._habits = stage, rng, stage.setting.habits
        self.seats = random_seats(rng, players)
        stock_on_left = rng.random() < 0.5
        self.hands = Gestures(stage, rng, Habit.DISCARDS_AWAY not in self._habits, stock_on_left)
        self._stock_keeper = min(range(players), key=lambda n: math.dist(self.seats[n].shoulder, self.hands.stock.spot))
        self._nearest = max(range(players), key=lambda n: self.seats[n].shoulder[1])
        self._laid_down: tuple[int, Sequence[Prop]] | None = None
        self._askew, self.is_leaning = np.zeros(3), False
        if Habit.SLEEVES in self._habits:
            self.seats = [replace(seat, sleeve_bgr=random_clothes(rng)) for seat in self.seats]
        if Habit.CLUTTER in self._habits:
            side = 1 if stock_on_left else -1
            stage.put_mug((rng.uniform(2, 5.5) * side, -3.0))
            stage.put_box((rng.uniform(-5.2, -4.4) * side, rng.uniform(1.8, 2.3)), rng)
        if self._habits & {Habit.PEOPLE, Habit.SLANT}:
            stage.figures += [body.draw for body in map(self._body, self.seats) if body]
        self._held = self._held_hand() if Habit.HELD_HAND in self._habits else None

    def does(self, habit: Habit, share: float) -> bool:
        """Whether a habit shows this time."""
        return habit in self._habits and self._rng.random() < share

    def at_stock(self, seat: int) -> int:
        """Who handles the stock for this player."""
        return self._stock_keeper if self.does(Habit.STOCK_KEEPER, 0.4) else seat

    def reach(self, seat: int, stops: Sequence[Stop]) -> Frames:
        """One visit to the table, and the pause after it."""
        if stops:
            yield from self._stage.reach(self.seats[seat], stops)
            if Habit.BRISK not in self._habits:
                yield from self._stage.wait(self.seats[seat].reach_s * self._rng.uniform(1.0, 2.2))

    def other_hand(self, seat: int) -> Sitter:
        x, y = self.seats[seat].shoulder
        return replace(self.seats[seat], shoulder=(x - 0.28 * y, y + 0.28 * x))

    def somebody_else(self, seat: int) -> int:
        return self._rng.choice([other for other in range(len(self.seats)) if other != seat])

    def hold(self, hands: Sequence[Sequence[Card]]) -> None:
        """Keep the fan that is in view true to its player's cards."""
        if self._held:
            on_table = self._crowded or (self._laid_down and self._laid_down[0] == self._nearest)
            self._held.hold(() if on_table or not hands else hands[self._nearest])

    def sit_back(self) -> Frames:
        """The round is over: nobody holds cards up or leans on the table."""
        yield from self._pick_up_hand()
        self.hold([])
        self._stage.resting, self._stage.fidgeting = {}, {}

    def _pick_up_hand(self) -> Frames:
        if self._laid_down:
            (seat, props), self._laid_down = self._laid_down, None
            yield from self.reach(seat, [self.hands.take(props)])

    def before_turn(self, seat: int, hands: Sequence[Sequence[Card]], places: list[int]) -> Frames:
        """`places` says where each row card lies, and is changed if one is moved."""
        rng, stage, other = self._rng, self._stage, self.somebody_else(seat)
        if self._laid_down and (self._laid_down[0] == seat or self._crowded):
            yield from self._pick_up_hand()
        if not self._laid_down and not self._crowded and self.does(Habit.HAND_DOWN, 0.4):
            cards = hands[other] if rng.random() < 0.7 else [None] * len(hands[other])
            stop = self.hands.lay_out(cards, self.seats[other])
            self._laid_down = other, stop.brought
            self.hold(hands)
            yield from self.reach(other, [stop])
        if self.does(Habit.NUDGES, 0.4):
            last, free = max(places), self.hands.free_place()
            if free < last:
                places[places.index(last)] = free
                yield from self.reach(seat, self.hands.tidy(last, free))
            else:
                yield from self.reach(rng.choice([seat, other]), [self.hands.nudge(rng.choice(places))])
        if self.does(Habit.HOVERING, 0.3):
            yield from self.reach(seat, [self.hands.hover(rng.uniform(0.5, 1.4)) for _ in range(rng.randint(1, 2))])
        if self.does(Habit.WITHDRAWN, 0.35):
            over = self.hands.hold_over(rng.choice(places), rng.choice(hands[seat]))
            yield from self.reach(seat, [over])
        if not self.is_leaning and self.does(Habit.LEANING, 0.35):
            self._lean(other)
        if self.does(Habit.PEOPLE, 0.6):
            stage.resting, stage.fidgeting = {}, {}
            for idle in self.seats:
                rng.choice([stage.resting, stage.fidgeting, {}])[idle] = before(idle)

    def _lean(self, seat: int) -> None:
        """The hand comes to rest on the stock or on a pile, whichever is furthest from its shoulder."""
        leaner = replace(self.seats[seat], dwell_s=self._rng.uniform(3, 10))
        spots = [self.hands.stock.spot, *(pile[0].spot for pile in self.hands.piles.values())]
        x, y = max((spot for spot in spots if abs(spot[0]) < 7), key=partial(math.dist, leaner.shoulder))
        spot = x + self._rng.uniform(-1, 1), y + self._rng.uniform(-0.5, 1)
        self.is_leaning = True
        self._stage.reach_meanwhile(leaner, [Stop(spot, on_leaving=partial(setattr, self, "is_leaning", False))])

    def at_any_moment(self) -> None:
        """Called for every frame: what pays no heed to the game."""
        rng, stage, step_s = self._rng, self._stage, 1 / self._stage.setting.frames_a_second
        if self.does(Habit.BUMPS, step_s / 25):
            # Each knock leaves the camera somewhere about its first aim, so that the row stays in view.
            reach = np.array([0.03 * stage.setting.size[0], 0.02 * stage.setting.size[0], 2.5])
            askew = reach * [rng.uniform(-1, 1) for _ in reach]
            stage.bump(*(askew - self._askew))
            self._askew = askew
        if not stage.lost and self.does(Habit.STALLS, step_s / 35):
            stage.lose_picture(rng.uniform(1, 5))

    @property
    def _crowded(self) -> bool:
        """The row may soon need the room in front of the players."""
        return max(self.hands.piles, default=0) >= PLACES_A_LINE - 1

    def _body(self, seat: Sitter) -> Body | None:
        """From a steep slant the far players show, whether or not they lean in."""
        stage, half = self._stage, np.array(self._stage.setting.size) / 2
        middle = half + stage.margin_px
        offset = project(stage.view, 0.9 * np.array(seat.shoulder)) - middle
        beyond = np.abs(offset) / half
        if beyond.max() > 1 and Habit.PEOPLE not in self._habits:
            return None
        outward = np.sign(offset) * (beyond == beyond.max())
        shirt = (seat.sleeve_bgr or random_clothes(self._rng))[0]
        at_px = middle + offset / max(1, beyond.max())
        return Body(at_px, outward, stage.setting.card_px, seat.skin_bgr, shirt, self._rng)

    def _held_hand(self) -> HeldHand:
        stage, seat, (width, height) = self._stage, self.seats[self._nearest], self._stage.setting.size
        edge_px = (stage.margin_px + width * (0.5 + 0.03 * seat.shoulder[0]), stage.margin_px + height)
        held = HeldHand(stage.table, edge_px, stage.setting.card_px, seat.skin_bgr, self._rng)
        stage.figures.append(held.draw)
        return held
