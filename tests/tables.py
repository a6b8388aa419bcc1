"""A scripted table in front of the real tracker and referee."""

from random import Random

from companion.game import HOUSE, parse_card, parse_cards
from companion.lab.render.gestures import Gestures
from companion.lab.render.rooms import felt
from companion.lab.render.stage import Setting, Sitter, Stage, Stop
from companion.live.report import Reporter

ANN, BO = Sitter((0, 8), (120, 160, 215), 0.3, 0.13), Sitter((0.5, -8), (50, 75, 120), 0.3, 0.13)


class ScriptedTable:
    """Ann sits below and plays first; Bo sits above and deals. With no recogniser it is only filmed."""

    def __init__(self, recogniser, rules=HOUSE, row="R7 B4", discards_show=True, habits=frozenset()):
        rng = Random(0)
        self.stage = Stage(Setting(cloth=felt(rng, (320, 180)), size=(1024, 576), card_share=0.08, habits=habits), rng)
        self.hands = Gestures(self.stage, rng, discards_show)
        self.lines, self.frames = [], None
        self._recogniser = recogniser
        self.reporter = Reporter(recogniser, rules, ("Ann", "Bo"), self.lines.append)
        self.follower = self.reporter.follower
        self.tell = self.follower.tap
        if row:
            self.deal(row)

    def restart(self):
        """The program starts anew from the saved log."""
        self.follower.open(self.follower.record)

    def deal(self, row):
        self.wait(0.4)
        cards = [self.hands.add_to_row(card, place) for place, card in enumerate(parse_cards(row))]
        self.do(BO, self.hands.put([self.hands.stock]), *cards)

    def wait(self, seconds):
        self.see(self.stage.wait(seconds))

    def see(self, frames):
        for frame in frames:
            if self._recogniser:
                self.reporter.see(frame)
            if self.frames is not None:
                self.frames.append(frame)

    def do(self, seat, *stops):
        self.see(self.stage.reach(seat, stops))
        self.wait(0.55)

    def match(self, seat, place, cards, *offsets):
        cards = parse_cards(cards)
        self.do(seat, self.hands.match(place, cards, offsets or [0.48] * len(cards)))

    def clear(self, seat, place, refill=None):
        self.do(seat, *self.hands.clear(place, seat))
        if refill:
            self.do(seat, *self.hands.refill(parse_card(refill), place))

    def place(self, seat, card):
        self.do(seat, self.hands.add_to_row(parse_card(card), self.hands.free_place()))

    def draw(self, seat):
        self.do(seat, Stop(self.hands.stock.spot))
        self.wait(0.6)

    def pile(self, card):
        return next(number for number, pile in self.state.row.items() if str(pile.card) == card)

    @property
    def state(self):
        return self.follower.shown.table

    @property
    def row(self):
        return " ".join(sorted(str(pile.card) for pile in self.state.row.values()))

    @property
    def plays(self):
        fields = [line.fields for line in self.lines if line.fields["event"] == "play"]
        return [(" ".join(play["cards"]), play["target"], play["legal"]) for play in fields]

    def said(self, *tones):
        tones = tones or ("foul", "question", "reminder")
        return [line.fields["text"] for line in self.lines if line.fields["event"] in tones]
