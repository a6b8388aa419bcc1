"""What the players can tell the referee, beside single events. A `player` of None is whoever is on turn."""

from dataclasses import dataclass

from companion.game.cards import Card


@dataclass(frozen=True)
class SetRow:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    """All the cards that lie on a row card. With none, they were taken back."""

    pile: int
    cards: tuple[Card, ...]
    player: int | None = None


@dataclass(frozen=True)
class Clear:
    pile: int
    refill: Card | None = None


@dataclass(frozen=True)
class Refill:
    card: Card


@dataclass(frozen=True)
class Place:
    card: Card
    player: int | None = None


@dataclass(frozen=True)
class Draw:
    player: int | None = None


@dataclass(frozen=True)
class Pass:
    pass


@dataclass(frozen=True)
class AsSeen:
    """The answer to a doubt: the pile is just as the camera has it."""

    pile: int


@dataclass(frozen=True)
class Dismiss:
    notice: int


Move = SetRow | Play | Clear | Refill | Place | Draw | Pass
Tap = Move | AsSeen | Dismiss
