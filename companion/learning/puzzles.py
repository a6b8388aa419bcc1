"""The lesson's puzzles. Which ones a table gets follows from what its rules do, options included."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.game.cards import WILD_DOS, Card
from companion.game.notation import parse_cards
from companion.game.rules import Rules
from companion.game.turn import Action, Draw, Match, Pass, Place
from companion.learning.playthrough import Move, SayDos
from companion.words import Message

Test = Callable[[Move], bool]


@dataclass(frozen=True)
class Task:
    """One thing to do. The rules judge a try first; then it must be `move`, or whatever `also` takes."""

    code: str
    move: Move
    also: Test = lambda move: False
    # A legal try that deserves words of its own.
    aside: tuple[Test, Message] | None = None
    # What the computer then plays.
    reply: tuple[Action, ...] = ()

    @property
    def ask(self) -> Message:
        return Message(f"lesson-{self.code}-task")

    def is_done_by(self, move: Move) -> bool:
        if isinstance(move, Match) and isinstance(self.move, Match):
            same = move.pile == self.move.pile and sorted(move.cards, key=str) == sorted(self.move.cards, key=str)
            return same or self.also(move)
        return move == self.move or self.also(move)


@dataclass(frozen=True)
class Puzzle:
    """Cards are in notation. A puzzle with no `tasks` asks what the other hand is worth."""

    code: str
    row: str
    hand: str
    tasks: tuple[Task, ...]
    stock: str = "G10 B10 R9 Y9"
    other_hand: str = "Y10 G9 R7 B9 G7"

    @property
    def title(self) -> Message:
        return Message(f"lesson-{self.code}-title")

    def moral(self, rules: Rules) -> Message:
        return Message(f"lesson-{self.code}-moral", target=rules.target)


def puzzles_for(rules: Rules) -> tuple[Puzzle, ...]:
    return (
        _SAME_NUMBER,
        _PAIR,
        _ONE_COLOUR if rules.pairs_share_colour else _ANY_COLOURS,
        # With bonuses two Wild DOS on a 4 are no waste: they earn the double one.
        *(() if rules.has_bonuses else (_WILD_DOS,)),
        _HASH_ANYWHERE if rules.hash_needs_colour == "never" else _HASH_ON_ITS_COLOUR,
        _GOING_ON if rules.may_match_fresh_cards else _WHOLE_ROW,
        _DRAW_AND_PLACE if rules.places_after_draw else _DRAW_AND_PLAY,
        *((_SINGLE_BONUS, _DOUBLE_BONUS) if rules.has_bonuses else ()),
        *((_CALL,) if rules.has_call else ()),
        *((_THIRD_PILE,) if rules.has_two_card_rule else ()),
        _SHED_WILDS,
        _ADDING_UP,
    )


def _put(cards: str, pile: int) -> Match:
    return Match(pile, tuple(parse_cards(cards)))


def _place(cards: str) -> Place:
    return Place(tuple(parse_cards(cards)))


def _matched(move: Move) -> tuple[Card, ...]:
    return move.cards if isinstance(move, Match) else ()


def _any_match(move: Move) -> bool:
    return isinstance(move, Match)


def _any_place(move: Move) -> bool:
    return isinstance(move, Place)


def _any_pair(move: Move) -> bool:
    return len(_matched(move)) == 2


def _with_hash(move: Move) -> bool:
    return any(card.is_wild_number for card in _matched(move))


def _two_wild_dos(move: Move) -> bool:
    return _matched(move) == (WILD_DOS, WILD_DOS)


_SAME_NUMBER = Puzzle("same", "R5 Y9", "Y8 B5 G7 R10", (Task("same", _put("B5", 0)),))
_PAIR = Puzzle("pair", "Y1 B5", "W2 G6 R3 Y9 B10", (Task("pair", _put("W2 R3", 1)),))
_ONE_COLOUR = Puzzle("one-colour", "R7 B1", "G3 Y4 B9 G4 R10", (Task("one-colour", _put("G3 G4", 0)),))
_ANY_COLOURS = Puzzle("any-colours", "R7 B1", "G3 B9 Y4 R10 G8", (Task("any-colours", _put("G3 Y4", 0)),))
_WILD_DOS = Puzzle(
    "wild-dos",
    "R9 B4",
    "W2 Y8 G7 W2 R6",
    (Task("wild-dos", _put("G7 W2", 0), aside=(_two_wild_dos, Message("lesson-waste"))),),
)
_HASH_ON_ITS_COLOUR = Puzzle("hash", "G9 B5", "R10 B# Y10 G10", (Task("hash", _put("B#", 1)),))
_HASH_ANYWHERE = Puzzle("any-hash", "G9 R5", "R10 B# Y10 G10", (Task("any-hash", _put("B#", 0), _with_hash),))
_GOING_ON = Puzzle(
    "going-on", "Y6 R1", "B8 G6 R10 Y9 G7", (Task("going-on", _put("G6", 0)), Task("go-again", _put("B8", 0))), "R8 G5"
)
_WHOLE_ROW = Puzzle(
    "whole-row",
    "R6 G9",
    "Y6 R10 B9 G10 Y8",
    (
        Task("whole-row", _put("Y6", 0), _any_match),
        Task("other-card", _put("B9", 1), _any_match),
        Task("finish", Pass()),
    ),
    "R8 G5",
)
_DRAW_AND_PLAY = Puzzle("draw", "R3 Y1", "B9 G10 Y7 R8", (Task("draw", Draw()), Task("drawn", _put("G3", 0))), "G3 B6")
_DRAW_AND_PLACE = Puzzle(
    "draw-place", "R3 Y1", "B9 G10 Y7 R8", (Task("draw", Draw()), Task("place", _place("G10"), _any_place)), "B6"
)
_BONUS_TASKS = (Task("finish-for-bonus", Pass()), Task("place-bonus", _place("R10"), _any_place))
_SINGLE_BONUS = Puzzle(
    "single",
    "G8 R1",
    "Y8 R10 G8 B9 Y7",
    (Task("single", _put("G8", 0), aside=(_any_match, Message("lesson-no-bonus"))), *_BONUS_TASKS),
)
_DOUBLE_BONUS = Puzzle(
    "double",
    "B9 Y1",
    "B4 R10 R5 B5 Y7 G8",
    (Task("double", _put("B4 B5", 0), aside=(_any_pair, Message("lesson-no-bonus"))), *_BONUS_TASKS),
)
_CALL = Puzzle("call", "Y7 R1", "B9 G7 R10", (Task("call", _put("G7", 0)), Task("call-now", SayDos())))
_THIRD_PILE = Puzzle(
    "third-pile",
    "R6 G10",
    "B8 Y6 R8",
    (
        Task("third-pile", _put("Y6", 0)),
        Task("two-left", _place("B8"), _any_place, reply=(_put("Y10", 1), Pass())),
        Task("last-card", _put("R8", 1), _any_match),
    ),
    "B1 Y8 G4",
)
_SHED_WILDS = Puzzle(
    "shed",
    "R8 G1",
    "B8 Y9 R# G10",
    (Task("shed", _put("R#", 0), _with_hash, aside=(_any_match, Message("lesson-keeps-hash"))),),
    other_hand="Y5",
)
_ADDING_UP = Puzzle("adding", "", "", (), other_hand="R7 W2 G3 B#")
