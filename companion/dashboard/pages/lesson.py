"""Learn in five minutes: short puzzles, played by tapping."""

from itertools import count

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, note
from companion.dashboard.parts.cards import drawn
from companion.dashboard.parts.felt import Learner, felt, open_hand
from companion.dashboard.parts.hint_card import read_aloud
from companion.dashboard.parts.rule_choice import chosen_rules, rule_choice
from companion.dashboard.view import View
from companion.game.cards import points
from companion.game.notation import parse_cards
from companion.game.rules import Rules
from companion.learning.lesson import Lesson
from companion.learning.playthrough import Move, Playthrough
from companion.learning.puzzles import puzzles_for
from companion.words import Message, say

_SUM = parse_cards("G3 G4 R7")
_WAYS_TO_PRAISE = 4


class _Pupil(Learner):
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.is_shown = lesson, False

    @property
    def play(self) -> Playthrough:
        return self.lesson.play

    def attempt(self, move: Move) -> None:
        self.lesson = self.lesson.trying(move)
        self.is_shown &= self.lesson.remark is not None

    def add_up(self, total: int) -> None:
        self.lesson = self.lesson.adding_up(total)

    def be_shown(self) -> None:
        self.is_shown, self.picked = True, frozenset()


class _Desk:
    """What a device keeps. A lesson that is open goes on under its own rules, even if the table's change."""

    pupil: _Pupil | None = None
    is_open = False

    def begin(self, rules: Rules) -> None:
        """With the first puzzle that is not yet solved."""
        lesson = self.pupil and self.pupil.lesson
        solved = lesson.solved if lesson and lesson.rules == rules and not lesson.is_finished else frozenset()
        self.open(rules, next(place for place in count() if place not in solved), solved)

    def open(self, rules: Rules, place: int, solved: frozenset[int]) -> None:
        self.pupil, self.is_open = _Pupil(Lesson.start(rules, place, solved)), True

    def close(self) -> None:
        self.is_open = False


def show(view: View) -> h.Node:
    desk = view.kept(_Desk)
    if (pupil := desk.pupil) is None or not desk.is_open:
        return _welcome(view, desk)
    lesson = pupil.lesson
    return _finished(view, desk, lesson) if lesson.is_finished else _puzzle(view, desk, pupil, lesson)


def _welcome(view: View, desk: _Desk) -> h.Node:
    rules = chosen_rules(view)
    first, second, target = map(drawn, _SUM)
    return h.div(".learn-cover", data_screen="lesson-welcome")[
        h.div(".learn-sum", aria_hidden="true")[first, h.b["+"], second, h.b["→"], target],
        h.h1[Message("lesson-title")],
        h.p(".learn-lead")[Message("lesson-welcome"), " ", Message("lesson-how", count=len(puzzles_for(rules)))],
        buttons(button(Message("lesson-start"), view.tap(desk.begin, rules), "main")),
        h.section(".panel")[rule_choice(view)],
    ]


def _puzzle(view: View, desk: _Desk, pupil: _Pupil, lesson: Lesson) -> h.Node:
    puzzle, task = lesson.puzzle, lesson.task
    if lesson.is_solved:
        praise = Message("lesson-well-done", number=lesson.place % _WAYS_TO_PRAISE)
        line = Message("sentences", parts=(praise, puzzle.moral(lesson.rules)))
    else:
        line = task.ask if task else Message("lesson-adding")
    spoken = Message("sentences", parts=(lesson.remark.why, line)) if lesson.remark else line
    if lesson.is_solved:
        onward = button(Message("lesson-next"), _opening(view, desk, lesson, lesson.place + 1), "main")
    else:
        onward = button(Message("lesson-show-me"), view.tap(pupil.be_shown))
    return h.div(".learn-stage", data_screen="lesson-puzzle")[
        h.div(".learn-head")[h.h1[puzzle.title], _progress(view, desk, lesson)],
        h.div(class_=["learn-says", {"solved": lesson.is_solved}])[h.p(aria_live="polite")[line], read_aloud(spoken)],
        felt(view, lesson.scene, pupil if task else None, lesson.answer if pupil.is_shown else None)
        if puzzle.tasks
        else _adding_up(view, pupil, lesson),
        h.div(".learn-rest")[
            h.div(".learn-remark", aria_live="polite")[
                lesson.remark is not None and note(lesson.remark.why, "ask" if lesson.remark.legal else "bad")
            ],
            h.div(".learn-buttons")[onward, button(Message("lesson-leave"), view.tap(desk.close), "small")],
        ],
    ]


def _adding_up(view: View, pupil: _Pupil, lesson: Lesson) -> h.Node:
    answers = [
        choice(total, view.tap(pupil.add_up, total), lesson.is_solved and total == points(lesson.to_add_up))
        for total in lesson.totals
    ]
    hand = open_hand(1, lesson.to_add_up, worth=lesson.is_solved or pupil.is_shown, total=lesson.is_solved)
    return h.section(".felt.adding", id="adding")[hand, buttons(answers)]


def _progress(view: View, desk: _Desk, lesson: Lesson) -> h.Node:
    return h.nav(".learn-stars", aria_label=say(Message("lesson-puzzles")))[
        [
            h.button(
                _opening(view, desk, lesson, place),
                type="button",
                class_={"solved": place in lesson.solved},
                aria_current=place == lesson.place and "step",
                aria_label=say(
                    Message("lesson-puzzle", number=place + 1, title=puzzle.title, solved=place in lesson.solved)
                ),
            )["★" if place in lesson.solved else place + 1]
            for place, puzzle in enumerate(lesson.puzzles)
        ]
    ]


def _opening(view: View, desk: _Desk, lesson: Lesson, place: int) -> Attributes:
    return view.tap(desk.open, lesson.rules, place, lesson.solved)


def _finished(view: View, desk: _Desk, lesson: Lesson) -> h.Node:
    puzzles = len(lesson.puzzles)
    return h.div(".learn-cover", data_screen="lesson-finished")[
        h.div(".learn-medal", aria_hidden="true")["★"],
        h.h1[Message("lesson-finished" if len(lesson.solved) == puzzles else "lesson-nearly")],
        h.p(".learn-lead")[Message("lesson-stars", solved=len(lesson.solved), count=puzzles)],
        _progress(view, desk, lesson),
        buttons(
            button(Message("lesson-practise"), view.tap(view.go, "practice"), "main"),
            view.visitor.role != "seat" and button(Message("new-game"), view.tap(view.go, "new")),
            button(Message("lesson-again"), view.tap(desk.close)),
        ),
    ]
