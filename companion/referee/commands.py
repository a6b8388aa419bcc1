"""What the camera and the players can tell the referee. Both say the same things, and it infers nothing.

A `player` is the score sheet's number for a person: `table.players` lists them clockwise. In a tap, None is whoever
is on turn; from the camera it is somebody who could not be told. The camera numbers its piles from 1, never using a
number twice in a game, and a tap leaves that to the referee. A card of None could not be named.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.seating import Chair
from companion.record.count import Count, Snag
from companion.record.entries import Cards, Doubt

# On the table


@dataclass(frozen=True)
class Deal:
    """Seven cards each. With no `dealer`, it was whoever was due to deal."""

    dealer: int | None = None


@dataclass(frozen=True)
class SetRow:
    """The row as it lies, in its order. Without `piles`, the row cards that stay keep theirs."""

    cards: Cards
    piles: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Play:
    """All the cards that now lie on a row card. Said again, it is the same play, which has grown or is read better.

    A lone card waits for its partner unless the play is `final`, as a tapped one is. With a `doubt`, a play that looks
    illegal gets a question.
    """

    pile: int
    cards: Cards
    player: int | None = None
    doubt: Doubt | None = None
    final: bool = False


@dataclass(frozen=True)
class TakeBack:
    """The latest play on this pile went back into the hand."""

    pile: int


@dataclass(frozen=True)
class Clear:
    """With `unseen`, the table is asked whether the row card was matched. Half a pair is always asked about."""

    pile: int
    unseen: bool = False


@dataclass(frozen=True)
class Refill:
    """A row card from the stock. With no `place`, a tapped one fills the last gap."""

    card: Card | None
    pile: int | None = None
    place: int | None = None


@dataclass(frozen=True)
class Place:
    """A row card from a hand. If it is `doubted`, the table is asked whether one was due."""

    card: Card | None
    player: int | None = None
    pile: int | None = None
    place: int | None = None
    doubted: bool = False


@dataclass(frozen=True)
class Draw:
    """The turn's draw, or a card that was `owed` for a bonus or a penalty."""

    player: int | None = None
    owed: bool = False


@dataclass(frozen=True)
class MissCall:
    player: int


@dataclass(frozen=True)
class GiveTurn:
    """Needed only where no move shows it: a move by another player begins their turn."""

    player: int | None


@dataclass(frozen=True)
class PassTurn:
    """From the player who was `shown` on turn, so that two phones that both tap pass it only once."""

    shown: int | None


@dataclass(frozen=True)
class SetHand:
    """None is a hand of unknown size, as when the camera starts in the middle of a round."""

    player: int
    size: int | None


@dataclass(frozen=True)
class MarkDiscards:
    pile: int
    top: Card | None = None


@dataclass(frozen=True)
class NameRowCard:
    pile: int
    card: Card


@dataclass(frozen=True)
class EndRound:
    winner: int | None = None


@dataclass(frozen=True)
class PlayOn:
    """The round is not over after all."""


@dataclass(frozen=True)
class ShowHands:
    """The losers' cards, by player; None is a spread that may be anybody's. It is booked unless there is a `snag`.

    Say it again whenever it changes, but only once the showing has come to rest: a snag is asked about aloud.
    """

    winner: int | None
    hands: Mapping[int | None, Cards]
    snag: Snag | None = None


# Putting a move right, in any round. The camera's second thoughts give way to what the players have said.


@dataclass(frozen=True)
class CorrectCard:
    """`position` 0 is the row card, and one past the last adds a card. A `card` of None removes one."""

    move: int
    position: int
    card: Card | None


@dataclass(frozen=True)
class Credit:
    move: int
    player: int | None


@dataclass(frozen=True)
class Allow:
    move: int


@dataclass(frozen=True)
class Confirm:
    """The answer to a doubt: the play is just as it was seen."""

    move: int


@dataclass(frozen=True)
class Strike:
    """That did not happen. It takes any act's id."""

    move: int


@dataclass(frozen=True)
class Undo:
    """`step` is the number of the step that the button named."""

    step: int


# On the score sheet


@dataclass(frozen=True)
class StartCount:
    round: int


@dataclass(frozen=True)
class Recount:
    """`change` is one of `Count`'s methods. It is applied to the count as it is now, whatever other devices did."""

    round: int
    change: Callable[..., Count]
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class DropCount:
    """Back to the game. This and the next hold only if the count is still what the player has `seen`."""

    round: int
    seen: Count


@dataclass(frozen=True)
class SaveCount:
    round: int
    seen: Count
    as_heap: bool = False


@dataclass(frozen=True)
class EditScore:
    round: int
    winner: int
    points: int


@dataclass(frozen=True)
class RemoveRound:
    """Take its score off the sheet or, if it has none, abandon it."""

    round: int


@dataclass(frozen=True)
class PutBack:
    round: int


@dataclass(frozen=True)
class SeatPlayers:
    chairs: tuple[Chair, ...]
    rules: Rules


@dataclass(frozen=True)
class ChangeRules:
    rules: Rules


@dataclass(frozen=True)
class EndGame:
    pass


@dataclass(frozen=True)
class ReopenGame:
    pass


OnTable = (
    Deal | SetRow | Play | TakeBack | Clear | Refill | Place | Draw | MissCall | GiveTurn | PassTurn | SetHand
    | MarkDiscards | NameRowCard | EndRound | PlayOn
)  # fmt: skip
Correction = CorrectCard | Credit | Allow | Confirm | Strike
OnCount = ShowHands | StartCount | Recount | DropCount | SaveCount
OnSheet = EditScore | RemoveRound | PutBack | SeatPlayers | ChangeRules | EndGame | ReopenGame
Command = OnTable | Correction | OnCount | OnSheet | Undo
