"""What the referee shows and says, and for how long. It is quiet by default."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from companion.game.cards import Card
from companion.referee.calls import Status
from companion.referee.events import Played
from companion.referee.notices import Notice, Ruling, Tone
from companion.referee.prompts import prompts
from companion.referee.state import TableState

_LASTS_S = {Tone.FOUL: 60.0, Tone.QUESTION: 15.0, Tone.REMINDER: 12.0}
_RULINGS_KEPT = 12
_HIDDEN_CARD_S = 2.0


class NoticeBoard:
    def __init__(self, on_call: Callable[[Notice | Ruling], None] | None) -> None:
        self.notices: list[Notice] = []
        self.rulings: deque[Ruling] = deque(maxlen=_RULINGS_KEPT)
        self.doubts: dict[int, str | None] = {}
        self._on_call = on_call
        self._numbers = count(1)
        self.time = self._active_at = 0.0
        self._unseen_at = float("-inf")
        self._reminded: set[str] = set()
        self._open: dict[int, Ruling] = {}

    def tick(self, state: TableState, active: bool) -> None:
        """Let old notices lapse, and remind of what is overdue."""
        time = self.time
        if active or time < self._active_at:
            self._active_at, self._reminded = time, set()
        self.notices = [notice for notice in self.notices if time - notice.time < _LASTS_S[notice.tone]]
        waited = time - self._active_at
        if waited < _HIDDEN_CARD_S or state.between_rounds:
            return
        overdue = [
            (Tone.REMINDER, prompt.text, None)
            for prompt in prompts(state)[:1]
            if prompt.patience_s is not None and waited > prompt.patience_s
        ]
        questions = [
            (Tone.QUESTION, doubt, number)
            for number, pile in state.row.items()
            if pile.play and pile.play.status is Status.WAITING and (doubt := self.doubts.get(number))
        ]
        for tone, text, number in [*questions, *overdue]:
            if text not in self._reminded:
                self._reminded.add(text)
                self.post(tone, text, number)

    def post(self, tone: Tone, text: str, pile: int | None = None) -> None:
        if not any(notice.text == text and notice.pile == pile for notice in self.notices):
            self.notices.append(Notice(next(self._numbers), self.time, tone, text, pile))
            self._publish(self.notices[-1])

    def rule(self, target: Card | None, play: Played, picture: bytes | None, announce: bool = True) -> None:
        """Show a call. It replaces the last one on this pile while that play is still open, or is being corrected."""
        earlier = self._open.pop(play.pile, None)
        if earlier is None and play.by_hand:
            earlier = next((ruling for ruling in reversed(self.rulings) if ruling.play.pile == play.pile), None)
        picture = picture or (earlier.picture_jpeg if earlier else None)
        ruling = Ruling(earlier.number if earlier else next(self._numbers), target, play, picture, len(play.cards) > 1)
        if earlier and earlier in self.rulings:
            self.rulings.remove(earlier)
        self.rulings.append(ruling)
        if not ruling.final:
            self._open[play.pile] = ruling
        self.notices = [notice for notice in self.notices if notice.pile != play.pile]
        self._publish(ruling)
        if announce and play.status is Status.ILLEGAL:
            back = "the card" if len(play.cards) == 1 else "the cards"
            self.post(Tone.FOUL, f"{play.reason} Take {back} back.", play.pile)
        elif announce and play.status is Status.DOUBTFUL:
            self.post(Tone.QUESTION, play.reason, play.pile)

    def settle(self, pile: int) -> None:
        """The play on this pile will not grow any more."""
        if ruling := self._open.pop(pile, None):
            final = replace(ruling, final=True)
            self.rulings = deque((final if other is ruling else other for other in self.rulings), _RULINGS_KEPT)
            self._publish(final)

    def withdraw(self, pile: int, strike: bool = False) -> None:
        """Take down the notices on a pile and, to `strike`, its latest ruling too."""
        self.doubts.pop(pile, None)
        # A foul that is known only once its pile has gone must stay long enough to be read.
        self.notices = [
            replace(notice, pile=None, time=notice.time - _LASTS_S[Tone.FOUL] + _LASTS_S[Tone.REMINDER])
            if notice.pile == pile
            else notice
            for notice in self.notices
            if notice.pile != pile or (notice.tone is Tone.FOUL and notice.time == self.time and not strike)
        ]
        if strike:
            self._open.pop(pile, None)
            if struck := next((ruling for ruling in reversed(self.rulings) if ruling.play.pile == pile), None):
                self.rulings.remove(struck)

    def clear(self) -> None:
        self.notices, self.doubts = [], {}

    def before_play(self, state: TableState, seat: int | None, pile: int) -> None:
        """A match begins, by the player at `seat` if the arm was known: say what was left undone."""
        moved_on = seat is not None and state.player is not None and seat != state.player
        if state.rules.name == "mattel" and seat is not None and seat == state.player and pile in state.fresh_piles:
            text = "Is it still the same turn? A card that came into the row in this turn waits for the next player."
            self.post(Tone.QUESTION, text)
        elif state.refills_due and (moved_on or state.rules.name == "mattel"):
            self.post(Tone.REMINDER, "The row is short: refill it to two cards from the stock.")
        elif moved_on and state.player is not None and state.placements_due:
            name = state.players[state.player]
            if state.rules.name == "house":
                self.post(Tone.REMINDER, f"If {name} holds two cards, one of them goes beside the row.")
            else:
                why = "for the colour bonus" if state.matched else "after drawing without a match"
                self.post(Tone.REMINDER, f"{name} should put a card in the row {why}.")

    def unearned_placement(self, state: TableState) -> None:
        when = (
            "when a player holds exactly two" if state.rules.name == "house" else "for a colour bonus or after a draw"
        )
        self.post(Tone.QUESTION, f"Was that card due? A card from the hand goes in the row only {when}.")

    def cleared_unseen(self, target: Card | None) -> None:
        # Several at once are cards being swept up, and one word about it is enough.
        if self.time - self._unseen_at < _LASTS_S[Tone.QUESTION]:
            return
        self._unseen_at, name = self.time, target.name if target else "row card"
        self.post(
            Tone.QUESTION, f"The {name} was cleared before its match could be seen. Carrying on from the row as it is."
        )

    def _publish(self, call: Notice | Ruling) -> None:
        if self._on_call:
            self._on_call(call)
