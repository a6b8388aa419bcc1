"""What the referee shows and says, and for how long. It is quiet by default."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from companion.game.cards import Card
from companion.referee import taps
from companion.referee.calls import Status
from companion.referee.events import Played
from companion.referee.notices import Answer, Notice, Question, Ruling, Tone
from companion.referee.prompts import prompts
from companion.referee.state import TableState
from companion.words import Message

_LASTS_S = {Tone.FOUL: 60.0, Tone.QUESTION: 15.0, Tone.REMINDER: 12.0}
_RULINGS_KEPT = 40
# A doubt waits this long before it is asked about, since a better look or the next move often settles it.
_ASKS_AFTER_S = 2.0
# A pair is open to a better reading for this long.
_REVISED_WITHIN_S = 1.5
# And for this long if it is not plain who laid it, since the arm that clears it will tell.
_UNCLAIMED_S = 7.0


class NoticeBoard:
    """`doubts` holds, by pile, what is unsure about the cards that lie on it."""

    def __init__(self, on_call: Callable[[Notice | Ruling], None] | None) -> None:
        self.notices: list[Notice] = []
        self.rulings: deque[Ruling] = deque(maxlen=_RULINGS_KEPT)
        self.doubts: dict[int, Question | None] = {}
        self._on_call = on_call
        self._numbers = count(1)
        self.time = self._active_at = 0.0
        self._said: set[tuple[int | None, Message]] = set()
        self._open: dict[int, Ruling] = {}
        self._unclaimed: set[int] = set()
        self._later: dict[int, Question] = {}
        self._asked_of_gone: dict[int, Message] = {}

    def tick(self, state: TableState, active: bool) -> None:
        """Let old notices lapse, and say what has waited for long enough."""
        time = self.time
        if active:
            self._active_at, self._said = time, {said for said in self._said if said[0] in state.row}
        self.notices = [notice for notice in self.notices if time - notice.time < _LASTS_S[notice.tone]]
        for number, ruling in list(self._open.items()):
            play, waited = ruling.play, time - ruling.play.time
            open_s = _UNCLAIMED_S if self.is_unclaimed(number) else _REVISED_WITHIN_S
            if len(play.cards) > 1 and play.status is not Status.DOUBTFUL and waited > open_s:
                self.settle(number)
            doubt = self.doubts.get(number) if play.status is Status.WAITING and waited > _ASKS_AFTER_S else None
            if doubt and (number, doubt.text) not in self._said:
                self._said.add((number, doubt.text))
                self.ask(doubt, number)
        waited = time - self._active_at
        if waited < _ASKS_AFTER_S or state.between_rounds:
            return
        # Several at once are cards being swept up, and one word about it is enough.
        for number, question in list(self._later.items())[-1:]:
            self.ask(question, number if number in state.row else None)
            self._asked_of_gone = {number: question.text}
        self._later = {}
        for prompt in prompts(state)[:1]:
            overdue = prompt.patience_s is not None and waited > prompt.patience_s
            if overdue and isinstance(prompt.text, Message) and (None, prompt.text) not in self._said:
                self._said.add((None, prompt.text))
                self.remind(prompt.text)

    def remind(self, text: Message) -> None:
        self._post(Notice(next(self._numbers), self.time, Tone.REMINDER, text))

    def ask(self, question: Question, pile: int | None = None, repeats_ruling: bool = False) -> None:
        number, answers = next(self._numbers), question.answers
        if len(answers) < 2 and not repeats_ruling:
            answers = (Answer(Message("answer-fine"), taps.Dismiss(number)), *answers)
        self._post(
            Notice(number, self.time, Tone.QUESTION, question.text, pile, question.cards, answers, repeats_ruling)
        )

    def ask_later(self, question: Question, pile: int) -> None:
        """Once the table has been quiet for a moment, unless the round has ended by then."""
        self._later[pile] = question

    def unask(self, pile: int) -> None:
        """A pile is not what it was taken for, so the question that was put off about it falls."""
        self._later.pop(pile, None)
        asked = self._asked_of_gone.pop(pile, None)
        self.notices = [notice for notice in self.notices if notice.text != asked]

    def dismiss(self, number: int) -> None:
        self.notices = [notice for notice in self.notices if notice.number != number]

    def rule(
        self, target: Card | None, play: Played, reason: Message, picture: bytes | None, announce: bool = True
    ) -> None:
        """Show a call. It replaces the last one on this pile while that play is still open, or is being corrected."""
        earlier = self._open.pop(play.pile, None)
        if earlier is None and play.revised:
            earlier = next((ruling for ruling in reversed(self.rulings) if ruling.play.pile == play.pile), None)
        picture = picture or (earlier.picture_jpeg if earlier else None)
        ruling = Ruling(earlier.number if earlier else next(self._numbers), target, play, reason, picture)
        if earlier and earlier in self.rulings:
            self.rulings.remove(earlier)
        self.rulings.append(ruling)
        self._open[play.pile] = ruling
        alarm = next((notice for notice in self.notices if (notice.pile, notice.tone) == (play.pile, Tone.FOUL)), None)
        self.notices = [notice for notice in self.notices if notice.pile != play.pile]
        self._publish(ruling)
        if announce and play.status is Status.ILLEGAL:
            text = Message("call-foul", line=play.line, count=len(play.cards))
            foul = Notice(next(self._numbers), self.time, Tone.FOUL, text, play.pile, (target, *play.cards), (), True)
            if alarm and earlier:  # one foul that has grown by a card sounds once
                self.notices.append(replace(foul, number=alarm.number))
            else:
                self._post(foul)
        elif announce and play.status is Status.DOUBTFUL and (doubt := self.doubts.get(play.pile)):
            asked = (play.pile, doubt.text) in self._said
            self._said.add((play.pile, doubt.text))
            if not asked or play.by_hand:
                self.ask(doubt, play.pile, repeats_ruling=True)

    def wait_for_player(self, pile: int, unclaimed: bool) -> None:
        self._unclaimed = (self._unclaimed & self._open.keys()) - {pile} | ({pile} if unclaimed else set())

    def is_unclaimed(self, pile: int) -> bool:
        """Whether a match lies here whose player the arm that clears it may yet show."""
        return pile in self._unclaimed and pile in self._open and self._open[pile].play.status is Status.LEGAL

    def settle(self, pile: int) -> None:
        """The play on this pile will not grow any more."""
        if ruling := self._open.pop(pile, None):
            final = replace(ruling, final=True)
            self.rulings = deque((final if other is ruling else other for other in self.rulings), _RULINGS_KEPT)
            self._publish(final)

    def withdraw(self, pile: int, strike: bool = False) -> None:
        """Take down the notices on a pile and, to `strike`, its latest ruling too."""
        self.doubts.pop(pile, None)
        self._said = {said for said in self._said if said[0] != pile}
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
        self.notices, self.doubts, self._later = [], {}, {}

    def _post(self, notice: Notice) -> None:
        if not any((other.text, other.pile) == (notice.text, notice.pile) for other in self.notices):
            self.notices.append(notice)
            self._publish(notice)

    def _publish(self, call: Notice | Ruling) -> None:
        if self._on_call:
            self._on_call(call)
