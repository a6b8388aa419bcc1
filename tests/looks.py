"""A scripted table, written as looks, in front of the real tracker and referee."""

import cmath
import math
from itertools import count

from msgspec.structs import replace

from companion.game import HOUSE, parse_card, parse_cards
from companion.live.follower import Follower
from companion.live.report import Reporter
from companion.sight.look import Arm, Look, Spotted

# The sides that they sit at. Ann plays first, and the last of the players deals.
ANN, BO, CY = 90, 210, 330
STOCK, DISCARDS = complex(-4.5, 0), complex(-3, 0)
_STEP_S = 0.125


class Table:
    """Places are numbered from the left, a card and a half apart. `cards` lie in order from the bottom up."""

    def __init__(self, row="R7 B4", rules=HOUSE, players=("Ann", "Bo", "Cy"), discards=DISCARDS, stock=True):
        self.lines, self.looks, self.cards, self.piles = [], [], [], {}
        self.time, self.discards, self.conditions = 0.0, discards, {}
        self._ids, self._stock = count(1), (Spotted(None, STOCK.real, STOCK.imag, id=-1),) * stock
        self._lost = self._cut = False
        self.reporter = Reporter(None, rules, players, lambda line: self.lines.append(line.as_dict()))
        self.follower = self.reporter.follower
        self.tell = self.follower.tap
        if row:
            self.deal(row)

    # Looks

    def wait(self, seconds, hand=None, side=None, holding=()):
        for _ in range(round(seconds / _STEP_S)):
            self.time += _STEP_S
            if self._lost:
                continue
            cards = [
                *self._showing(hand),
                *(self.card(face, hand) if isinstance(face, str) else face for face in holding),
            ]
            arms = () if hand is None else (_arm(hand, side),)
            read = tuple(card.id for card in cards)
            faces, backs = (tuple(card for card in cards if bool(card.card) is up) for up in (True, False))
            look = Look(self.time, faces, self._stock + backs, arms, read, cut=self._cut, **self.conditions)
            self._cut = False
            self.looks.append(look)
            self.reporter.take(look)

    def lose_picture(self):
        self._lost = True

    def regain_picture(self):
        self._lost, self._cut = False, True
        self.wait(1)

    def _showing(self, hand):
        for height, card in enumerate(self.cards):
            at = complex(card.x, card.y)
            nearest = min((abs(at - complex(one.x, one.y)) for one in self.cards[height + 1 :]), default=9)
            if nearest > 0.33 and (hand is None or abs(hand - at) > 0.9):
                under = [one.id for one in self.cards[:height] if math.dist(one.at, card.at) < 1]
                yield replace(card, indices=1 if nearest < 1 else 2, over=tuple(under))

    def card(self, face, at, **more):
        return Spotted(parse_card(face), round(at.real, 2), round(at.imag, 2), id=next(self._ids), **more)

    # Gestures

    def reach(self, side, *stops, pause=1.0):
        """An arm goes to each place in turn, and does something there."""
        for at, act in stops:
            self.wait(0.25, at + cmath.rect(1.5, math.radians(side)), side)
            self.wait(0.25, at, side)
            act()
            self.wait(0.125, at, side)
        self.wait(pause)

    def put(self, faces, at, step=0.5j, place=None, **more):
        def act():
            cards = [self.card(face, at + n * step, **more) for n, face in enumerate(faces.split())]
            self.cards += cards
            self.piles.setdefault(place, []).extend(cards)

        return at, act

    def take(self, place, how_many=9):
        def act():
            taken, self.piles[place] = self.piles[place][-how_many:], self.piles[place][:-how_many]
            self.cards = [card for card in self.cards if card not in taken]
            self.in_hand = taken

        return complex(*self.piles[place][-1].at) if self.piles.get(place) else at_place(place), act

    def drop(self):
        def act():
            if self.discards is not None:
                self.cards += [self.card(str(card.card), self.discards) for card in self.in_hand]

        return self.discards or complex(0, 4), act

    def fetch(self, face, place):
        return [(STOCK, lambda: None), self.put(face, at_place(place), place=place)]

    def deal(self, row, side=CY):
        self.wait(8)
        for place, face in enumerate(row.split()):
            self.reach(side, *self.fetch(face, place))

    def laying(self, place, faces, down=0.5, **more):
        return self.put(faces, complex(*self.piles[place][-1].at) + down * 1j, place=place, **more)

    def match(self, side, place, faces, down=0.5, **more):
        self.reach(side, self.laying(place, faces, down, **more))

    def clear(self, side, place, refill=None):
        self.reach(side, self.take(place), self.drop())
        if refill:
            self.reach(side, *self.fetch(refill, place))

    def place(self, side, face, place):
        self.reach(side, self.put(face, at_place(place), place=place))

    def draw(self, side):
        self.reach(side, (STOCK, lambda: None), pause=2)

    def lay_out(self, side, faces):
        self.reach(side, self.put(faces, cmath.rect(3.2, math.radians(side)), step=0.5))

    def sweep(self, side):
        self.reach(side, (0j, self.cards.clear))
        self.piles = {}

    def restart(self):
        """The program starts anew from what was saved."""
        self.follower = self.reporter.follower = Follower(None, self.follower.record)
        self.tell = self.follower.tap

    # What came of it

    def finish(self):
        self.wait(4)
        self.reporter.finish()
        return self

    @property
    def state(self):
        return self.follower.shown.table

    @property
    def row(self):
        return " ".join(str(pile.card) for pile in self.state.row.values())

    @property
    def hands(self):
        return list(self.state.hands.values())

    def pile(self, face):
        return next(number for number, pile in self.state.row.items() if pile.card == parse_card(face))

    def lying_on(self, face):
        return list(self.state.row[self.pile(face)].played)

    def events(self, *kinds):
        return [line for line in self.lines if line["event"] in kinds]

    @property
    def plays(self):
        """As "Ann G3 G4 on R7", and with a "!" if it was illegal."""
        return [
            f"{play['player']} {' '.join(play['cards'])} on {play['target']}{'' if play['legal'] else '!'}"
            for play in self.events("play")
        ]

    @property
    def said(self):
        return [line["event"] for line in self.events("foul", "question", "reminder", "trouble")]


def at_place(place):
    return complex(-1.2 + 1.5 * (place % 5), -2.7 * (place // 5))


def cards(faces):
    return list(parse_cards(faces))


def _arm(hand, side):
    back = cmath.rect(1, math.radians(side))
    corners = (hand + back * offset for offset in (-0.9 - 0.9j, -0.9 + 0.9j, 9 + 0.9j, 9 - 0.9j))
    return Arm((hand.real, hand.imag), side, tuple((corner.real, corner.imag) for corner in corners))
