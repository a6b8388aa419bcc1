"""A hint for a program or for the command line: plain values in, and plain values out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.coach.advice import Advice, advise
from companion.coach.position import Miss, Shown
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.notation import CardsGiven, as_cards
from companion.game.rules import HOUSE, MOST_PLAYERS, Rules, as_rules
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.words import ENGLISH, LANGUAGES, Message, say, speaking

Level = Literal["nudge", "moves", "best"]


@dataclass(frozen=True)
class Step:
    """Only a match has a `target`, and only a match or a placement has `cards`."""

    action: Literal["match", "draw", "place", "pass"]
    target: Card | None = None
    cards: tuple[Card, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        fields = {"action": self.action, "target": self.target and str(self.target), "cards": [*map(str, self.cards)]}
        return {name: value for name, value in fields.items() if value}


@dataclass(frozen=True)
class Way:
    """One way to play the turn, up to where an unseen card would decide what comes next."""

    steps: tuple[Step, ...]
    reason: str

    def as_dict(self) -> dict[str, Any]:
        return {"steps": [step.as_dict() for step in self.steps], "reason": self.reason}


@dataclass(frozen=True)
class Hint(Way):
    """The best way. `wins` is whether it is sure to go out in this turn, and `moves` are all the legal next steps."""

    wins: bool
    nudge: str
    moves: tuple[Step, ...]
    alternatives: tuple[Way, ...]
    _texts: Mapping[Level, str] = field(repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """What `hint --json` prints."""
        return super().as_dict() | {
            "wins": self.wins,
            "nudge": self.nudge,
            "moves": [step.as_dict() for step in self.moves],
            "alternatives": [way.as_dict() for way in self.alternatives],
        }

    def text(self, level: Level = "best") -> str:
        """What `hint --level` prints."""
        return self._texts[level]

    def __str__(self) -> str:
        return self.text()


def hint(
    row: CardsGiven, hand: CardsGiven, rules: Rules | str = HOUSE, *, opponents: Sequence[int] = (),
    drawn: bool = False, matched: bool = False, gone: CardsGiven = (), missed: Sequence[Mapping[str, Any]] = (),
    language: str = ENGLISH,
) -> Hint:  # fmt: skip
    """Advise a turn. The arguments are those of the `hint` command's JSON lines. Bad input raises `ValueError`."""
    if language not in LANGUAGES:
        raise InputError(Message("no-such-language", asked=str(language)[:40], languages=LANGUAGES))
    if not isinstance(drawn, bool) or not isinstance(matched, bool):
        raise InputError(Message("hint-cli-flags"))
    turn = Turn(rules=as_rules(rules), row=(*as_cards(row),), hand=(*as_cards(hand),), drawn=drawn, matched=matched)
    if matched and not turn.waits_for_refill:
        raise InputError(Message("hint-cli-ask-first"))
    if not _all(opponents, int) or len(opponents) >= MOST_PLAYERS or min(opponents, default=1) < 1:
        raise InputError(Message("hint-cli-opponents", most=MOST_PLAYERS - 1))
    advice = advise(turn, opponents, Shown(tuple(as_cards(gone)), _misses(missed)))
    with speaking(language):
        return Hint(
            steps=_steps(turn, advice.best.steps),
            reason=say(advice.best.text),
            wins=advice.wins,
            nudge=say(advice.nudge),
            moves=_steps(turn, [step for move in advice.moves for step in move.steps]),
            alternatives=tuple(Way(_steps(turn, other.steps), say(other.text)) for other in advice.alternatives),
            _texts=_texts(advice),
        )


def _all(given: object, kind: type) -> bool:
    """Whether it is a list of such things. To Python a truth value is a number, and a text a list."""
    return isinstance(given, list | tuple) and all(isinstance(one, kind) and type(one) is not bool for one in given)


def _misses(missed: Sequence[Mapping[str, Any]]) -> tuple[Miss, ...]:
    if _all(missed, Mapping) and all("cards" in miss for miss in missed):
        since = [miss.get("drawn_since", 0) for miss in missed]
        if _all(since, int) and min(since, default=0) >= 0:
            return tuple(map(Miss, [tuple(as_cards(miss["cards"])) for miss in missed], since))
    raise InputError(Message("hint-cli-missed"))


def _steps(turn: Turn, actions: Sequence[Action]) -> tuple[Step, ...]:
    def step(action: Action) -> Step:
        if isinstance(action, Match):
            return Step("match", turn.row[action.pile], action.cards)
        if isinstance(action, Place):
            return Step("place", cards=action.cards)
        return Step("draw" if isinstance(action, Draw) else "pass")

    return tuple(map(step, actions))


def _texts(advice: Advice) -> dict[Level, str]:
    moves = [*([say(advice.no_match)] if advice.no_match else []), *(f"- {say(move.do)}" for move in advice.moves)]
    best = [advice.best.text, *(Message("hint-cli-or", do=other.do, line=other.line) for other in advice.alternatives)]
    return {"nudge": say(advice.nudge), "moves": "\n".join(moves), "best": "\n".join(map(say, best))}
