"""A referee that is handed happenings, as the tracker would hand them: no picture and no model."""

from itertools import count

from companion.game import HOUSE, parse_card
from companion.referee import events
from companion.record.entries import Status
from companion.referee.notices import Notice, Ruling
from companion.referee.prompts import prompts
from companion.referee.referee import Referee
from companion.table import happenings as saw

# The sides that their arms come from.
ANN, BO, CY = 90.0, 270.0, 0.0


def faces(written):
    """`G7?` is not read surely, and `?` not at all."""
    return tuple(
        saw.Face(parse_card(word.rstrip("?")) if word != "?" else None, "?" not in word) for word in written.split()
    )


def sides(side):
    """One arm, none that was seen, or a tuple of several."""
    return side if isinstance(side, tuple) else () if side is None else (side,)


class Script:
    """The last player deals and Ann plays first. Piles are named by their row cards as they were read."""

    def __init__(self, rules=HOUSE, row="R7 B4", players=("Ann", "Bo")):
        self.log, self.calls, self.time = [], [], 0.0
        self._numbers, self._piles = count(1), {}
        self.referee = Referee((), self.log.append, self.calls.append)
        self.tell = self.referee.tell
        self.tell(events.TableSet(rules=rules, players=players, numbers=tuple(range(len(players)))))
        if players:
            self.tell(events.RoundStarted(dealer=len(players) - 1))
        if row:
            self.deal(row)

    def see(self, *happenings):
        self.time += 1
        self.referee.see(happenings, self.time)

    def wait(self, seconds):
        for _ in range(seconds):
            self.see()

    def deal(self, row):
        self._piles = {}
        self.see(saw.RowSeen({self._number(face): face for face in faces(row)}, dealt=True))

    def lay(self, side, target, cards, **how):
        """`cards` are all that now lie on `target`."""
        self.see(saw.PileChanged(self.pile(target.rstrip("?")), faces(f"{target} {cards}"), sides=sides(side), **how))

    def clear(self, side, target, refill=None, **how):
        self.see(saw.PileGone(self.pile(target), sides=sides(side), **{"as_seen": True, **how}))
        if refill:
            self.place(side, refill)

    def place(self, side, card, **how):
        [face] = faces(card)
        self.see(saw.PileAdded(self._number(face), face, sides=sides(side), **how))

    def draw(self, side):
        self.see(saw.StockVisited(sides=sides(side)))

    def answer(self, label):
        [question] = [notice for notice in self.referee.notices if notice.tone == "question"]
        self.tell(next(answer.word for answer in question.answers if str(answer.label) == label))

    def pile(self, card):
        return self._piles[card]

    def played(self, target):
        return " ".join(map(str, self.state.row[self.pile(target)].played))

    def said(self, *tones):
        notices = [call for call in self.calls if isinstance(call, Notice)]
        return [str(notice.text) for notice in notices if notice.tone in tones or not tones]

    @property
    def state(self):
        return self.referee.state

    @property
    def row(self):
        return " ".join(str(pile.card) for pile in self.state.row.values())

    @property
    def status(self):
        return self.referee.rulings[-1].play.status

    @property
    def owed(self):
        return " ".join(str(prompt.text) for prompt in prompts(self.state))

    @property
    def plays(self):
        """The verdicts that have become final."""
        return [
            (" ".join(map(str, call.play.cards)), str(call.target), call.play.status is Status.LEGAL)
            for call in self.calls
            if isinstance(call, Ruling) and call.final and call.play.status in (Status.LEGAL, Status.ILLEGAL)
        ]

    def _number(self, face):
        self._piles[str(face.card)] = number = next(self._numbers)
        return number
