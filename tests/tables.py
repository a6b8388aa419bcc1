"""A scripted table on film."""

from random import Random

from companion.game import parse_card, parse_cards
from companion.lab.render.gestures import Gestures
from companion.lab.render.rooms import felt
from companion.lab.render.stage import Setting, Sitter, Stage

ANN, BO = Sitter((0, 8), (120, 160, 215), 0.3, 0.13), Sitter((0.5, -8), (50, 75, 120), 0.3, 0.13)


class ScriptedTable:
    """Ann sits below and plays first; Bo sits above and deals."""

    def __init__(self, row="R7 B4"):
        rng = Random(0)
        self.stage = Stage(Setting(cloth=felt(rng, (320, 180)), size=(1024, 576), card_share=0.08), rng)
        self.hands, self.frames = Gestures(self.stage, rng), []
        self.deal(row)

    def deal(self, row):
        self.wait(0.4)
        cards = [self.hands.add_to_row(card, place) for place, card in enumerate(parse_cards(row))]
        self.do(BO, self.hands.put([self.hands.stock]), *cards)

    def wait(self, seconds):
        self.frames += self.stage.wait(seconds)

    def do(self, seat, *stops):
        self.frames += self.stage.reach(seat, stops)
        self.wait(0.55)

    def match(self, seat, place, cards, *offsets):
        cards = parse_cards(cards)
        self.do(seat, self.hands.match(place, cards, offsets or [0.48] * len(cards)))

    def clear(self, seat, place, refill=None):
        self.do(seat, *self.hands.clear(place, seat))
        if refill:
            self.do(seat, *self.hands.refill(parse_card(refill), place))
