"""How far somebody has come through the puzzles, as a value. Each try is judged by the real rules."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from companion.game.cards import WILD_DOS, Card, points
from companion.game.notation import parse_cards
from companion.game.round import Round
from companion.game.rules import Rules
from companion.learning.playthrough import Move, Playthrough, Tabletop
from companion.learning.puzzles import Puzzle, Task, puzzles_for
from companion.words import Message, Words


@dataclass(frozen=True)
class Remark:
    """Why a try did not do. One that is `legal` only missed the puzzle's point."""

    why: Words
    legal: bool


@dataclass(frozen=True)
class Lesson:
    rules: Rules
    # The position among the puzzles: one past the last when the lesson is finished.
    place: int
    play: Playthrough
    tasks_done: int = 0
    remark: Remark | None = None
    is_solved: bool = False
    solved: frozenset[int] = frozenset()

    @classmethod
    def start(cls, rules: Rules, place: int = 0, solved: frozenset[int] = frozenset()) -> Self:
        puzzles = puzzles_for(rules)
        puzzle = puzzles[min(place, len(puzzles) - 1)]
        hands = [parse_cards(puzzle.hand), parse_cards(puzzle.other_hand)]
        round_ = Round(rules, hands=hands, row=parse_cards(puzzle.row), stock=parse_cards(puzzle.stock), rng=Random(0))
        return cls(rules, place, Playthrough(round_), solved=solved)

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        return puzzles_for(self.rules)

    @property
    def is_finished(self) -> bool:
        return self.place >= len(self.puzzles)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.place]

    @property
    def task(self) -> Task | None:
        """None once the puzzle is solved, and in the one that asks for a sum."""
        return next(iter(self.puzzle.tasks[self.tasks_done :]), None)

    @property
    def answer(self) -> Move | None:
        """A move that does the task. Earlier choices may have made the usual one impossible."""
        if (task := self.task) is None:
            return None
        moves = [task.move, *self.play.turn.legal_actions()]
        return next(move for move in moves if task.is_done_by(move) and not self.play.refusal(move))

    @property
    def scene(self) -> Tabletop:
        """A puzzle that ends in a match leaves it lying on the row card, to be looked at."""
        steps = self.play.steps
        return steps[-1].scene if self.is_solved and steps else self.play.scene

    def trying(self, move: Move) -> Self:
        """A try that does not do leaves the cards where they were."""
        if (task := self.task) is None:
            return self
        if refusal := self.play.refusal(move):
            return replace(self, remark=Remark(refusal, legal=False))
        if not task.is_done_by(move):
            why = task.aside[1] if task.aside and task.aside[0](move) else Message("lesson-beside-the-point")
            return replace(self, remark=Remark(why, legal=True))
        play = self.play.after(move)
        for action in task.reply:
            play = play.after(action)
        done = replace(self, play=play, tasks_done=self.tasks_done + 1, remark=None)
        return done if done.task else done._with_solved()

    @property
    def to_add_up(self) -> tuple[Card, ...]:
        return self.play.scene.hands[-1]

    @property
    def totals(self) -> list[int]:
        """The answers on offer for the sum: the true one, and those of the usual slips."""
        return sorted([points(self.to_add_up), *self._slips()])

    def adding_up(self, total: int) -> Self:
        """`total` is one of `totals`."""
        if not self.is_solved and (slip := self._slips().get(total)):
            return replace(self, remark=Remark(slip, legal=False))
        return self._with_solved() if total == points(self.to_add_up) else self

    def _slips(self) -> dict[int, Message]:
        true, wild_dos = points(self.to_add_up), WILD_DOS.points
        return {
            true - wild_dos: Message("lesson-slip-hash"),
            true - wild_dos + 2: Message("lesson-slip-wild-dos"),
            true + wild_dos: Message("lesson-slip-wild-dos"),
        }

    def _with_solved(self) -> Self:
        return replace(self, remark=None, is_solved=True, solved=self.solved | {self.place})
