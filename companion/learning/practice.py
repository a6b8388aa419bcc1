"""Practice rounds against the computer, as a value. The computer answers at once; a page shows its steps slowly."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Self

from companion.coach.advice import Advice, advise, coach
from companion.coach.plans import actions_for, beginner, play_plan
from companion.errors import InputError
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.turn import Action
from companion.learning.look_back import Slip, look_back
from companion.learning.narration import is_worth_showing
from companion.learning.playthrough import YOU, Move, Playthrough, SayDos, Step
from companion.words import Message

MOST_COMPUTERS = 3


class Level(StrEnum):
    EASY = "easy"
    COACH = "coach"


@dataclass(frozen=True, eq=False)
class Practice:
    level: Level
    seed: str
    play: Playthrough
    # By seat, the rounds won before this one.
    earlier_wins: tuple[int, ...]
    dealer: int
    # As it stood before the learner's last action.
    before: Self | None = field(default=None, repr=False)

    @classmethod
    def start(cls, rules: Rules, computers: int, level: Level, seed: str) -> Self:
        """The learner plays first."""
        if not 1 <= computers <= MOST_COMPUTERS:
            raise InputError(Message("practice-table-size", most=MOST_COMPUTERS))
        return cls.deal(rules, level, seed, (0,) * (computers + 1), dealer=computers)

    @classmethod
    def deal(cls, rules: Rules, level: Level, seed: str, wins: tuple[int, ...], dealer: int) -> Self:
        round_ = brisk_deal(rules, len(wins), dealer, Random(f"{seed}-{sum(wins)}"))
        return cls(level, seed, Playthrough(round_), wins, dealer)._answered()

    @property
    def rules(self) -> Rules:
        return self.play.turn.rules

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(won + (seat == self.play.winner) for seat, won in enumerate(self.earlier_wins))

    @property
    def news(self) -> list[Step]:
        """What has happened from the learner's last action on."""
        return self.shown_since(len(self.before.play.steps) if self.before else 0)

    def shown_since(self, count: int) -> list[Step]:
        return [step for step in self.play.steps[count:] if is_worth_showing(step)]

    @cached_property
    def advice(self) -> Advice:
        return advise(self.play.turn, self.play.opponents)

    @property
    def hinted_move(self) -> Action:
        """The very next thing to do, of all that the advice names."""
        return actions_for(self.play.turn, self.advice.best.plan)[0]

    @cached_property
    def slips(self) -> list[Slip]:
        return look_back(self.play.steps)

    def after(self, move: Move) -> Self:
        """The learner's move and the computer's answers. Raises `InputError` with the rules' reason."""
        if refusal := self.play.refusal(move):
            raise InputError(refusal)
        before = self.before if isinstance(move, SayDos) else self
        return replace(self, play=self.play.after(move), before=before)._answered()

    def back_at(self, slip: Slip) -> Self:
        """As it stood when the learner made that choice."""
        return next(earlier for earlier in self._history() if len(earlier.play.steps) <= slip.at)

    def next_round(self) -> Self:
        """The winner deals."""
        return self.deal(self.rules, self.level, self.seed, self.wins, self.play.winner or YOU)

    def _history(self) -> Iterator[Self]:
        earlier: Self | None = self
        while earlier:
            yield earlier
            earlier = earlier.before

    def _answered(self) -> Self:
        play = self.play
        # Seeded by the moment, so that the same move after Undo gets the same answer.
        rng = Random(f"{self.seed}-{sum(self.earlier_wins)}-{len(play.steps)}")
        choose = beginner(rng) if self.level is Level.EASY else coach
        while play.winner is None and play.scene.player != YOU and not play.owes_call:
            for action in actions_for(play.turn, choose(play.turn, play.opponents)):
                play = play.after(action)
        return replace(self, play=play)


# For each player: about twice what the usual round takes.
_MOST_MOVES = 30
_TRIALS, _MOST_SHUFFLES = 2, 20


def brisk_deal(rules: Rules, players: int, dealer: int, rng: Random) -> Round:
    """Shuffles again if beginners would take too long over the deal. Who would win it does not come into it."""
    for _ in range(_MOST_SHUFFLES):
        dealt = Round.deal(rules, players, dealer, rng)
        if all(ends_soon(dealt, rng) for _ in range(_TRIALS)):
            break
    return dealt


def ends_soon(dealt: Round, rng: Random, most_moves: int = _MOST_MOVES) -> bool:
    round_, choose = deepcopy(dealt), beginner(rng)
    for _ in range(most_moves * len(round_.hands)):
        play_plan(round_, choose(round_.turn, round_.opponents))
        if round_.winner is not None:
            return True
    return False
