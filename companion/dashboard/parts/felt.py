"""The table on screen, for the lesson and for practice. Cards are picked in the hand, then put somewhere."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button
from companion.dashboard.parts.cards import drawn
from companion.dashboard.view import View
from companion.game.cards import HIGHEST_NUMBER, Card, points
from companion.game.turn import Draw, Match, Pass, Place
from companion.learning.narration import name_of
from companion.learning.playthrough import YOU, Move, Playthrough, SayDos, Tabletop
from companion.words import Message, say

_MOST_BACKS = 8


class Learner(ABC):
    """Somebody at the table on screen. `picked` are places in their hand as it is shown."""

    picked: frozenset[int] = frozenset()

    @property
    @abstractmethod
    def play(self) -> Playthrough: ...

    @abstractmethod
    def attempt(self, move: Move) -> None: ...

    def pick(self, place: int) -> None:
        self.picked ^= {place}

    def put(self, pile: int | None) -> None:
        """On a row card, or with None in the row itself."""
        cards = tuple(card for place, card in enumerate(in_order(self.play.scene.hands[YOU])) if place in self.picked)
        self.make(Place(cards) if pile is None else Match(pile, cards))

    def make(self, move: Move) -> None:
        self.picked = frozenset()
        self.attempt(move)


def in_order(hand: Sequence[Card]) -> list[Card]:
    """By number, which makes sums easy to see."""
    return sorted(hand, key=lambda card: (card.number or HIGHEST_NUMBER + 1, str(card)))


def felt(view: View, scene: Tabletop, learner: Learner | None, lit: Move | None = None) -> h.Element:
    """Without a `learner` nothing can be tapped. `lit` is a move to point out."""
    return h.section(".felt", id="felt")[
        h.div(".rivals")[[_rival(scene, seat) for seat in range(1, len(scene.hands))]],
        _middle(view, scene, learner, lit),
        h.div(".tray")[
            _hand(view, scene, learner, lit),
            h.div(".felt-moves")[
                h.span(".felt-label", aria_hidden="true")[Message("felt-your-hand")],
                learner is not None and _other_moves(view, learner, lit),
            ],
        ],
    ]


def open_hand(seat: int, hand: Sequence[Card], worth: bool = True, total: bool = True) -> h.Element:
    """A hand laid down at the end of a round, with each card's `worth` under it and the `total` above."""
    return h.div(".open-hand")[
        h.b[name_of(seat), total and [" · ", Message("points", count=points(hand))]],
        h.div(".spread")[[h.span(".worth")[drawn(card), worth and h.b[card.points]] for card in in_order(hand)]],
    ]


def _rival(scene: Tabletop, seat: int) -> h.Element:
    count = len(scene.hands[seat])
    label = say(Message("felt-holds", name=name_of(seat), count=count))
    return h.div(".rival", role="img", aria_label=label, aria_current=scene.player == seat and "true")[
        h.span(f".robot.robot-{seat}"),
        h.b[name_of(seat)],
        h.span(".backs")[[h.i for _ in range(min(count, _MOST_BACKS))]],
        h.b(".count")[count],
    ]


def _middle(view: View, scene: Tabletop, learner: Learner | None, lit: Move | None) -> h.Element:
    stock = h.button(
        ".stock",
        _tap(view.tap(learner.make, Draw()) if learner else None),
        aria_label=say(Message("felt-draw")),
        id="stock",
    )[h.span(class_=["card back", {"lit": lit == Draw()}])]
    piles = [
        h.button(
            ".row-pile",
            _tap(view.tap(learner.put, pile) if learner else None),
            aria_label=say(Message("felt-put-on", card=card)),
            id=f"row-pile-{pile}",
        )[
            # The id has the browser bring in a new card, which is animated, when the face changes.
            h.span(".dealt", id=f"row-{pile}-{card}")[
                drawn(card, look="lit" if isinstance(lit, Match) and lit.pile == pile else "")
            ],
            [h.span(".laid")[drawn(played)] for played in scene.on_row[pile]],
        ]
        for pile, card in enumerate(scene.row)
    ]
    space = learner is not None and learner.play.allows_placing() and _space(view, learner, isinstance(lit, Place))
    row = h.div(".felt-row", role="group", aria_label=say(Message("felt-row")))[piles, space]
    return h.div(".felt-middle")[
        h.div[h.span(".felt-label", aria_hidden="true")[Message("felt-stock")], stock],
        h.div[h.span(".felt-label", aria_hidden="true")[Message("felt-row")], row],
    ]


def _space(view: View, learner: Learner, lit: bool) -> h.Element:
    return h.button(".space", _tap(view.tap(learner.put, None)), aria_label=say(Message("felt-place")), id="space")[
        h.span(class_=["card gap", {"lit": lit}])["+"]
    ]


def _hand(view: View, scene: Tabletop, learner: Learner | None, lit: Move | None) -> h.Element:
    wanted = Counter(lit.cards if isinstance(lit, Match | Place) else ())
    cards = [
        h.button(
            ".held-card",
            _tap(view.tap(learner.pick, place) if learner else None),
            id=f"held-{card}-{copy}",
            aria_pressed=str(learner is not None and place in learner.picked).lower(),
        )[drawn(card, look="lit" if copy <= wanted[card] else "")]
        for place, (card, copy) in enumerate(_with_copy_numbers(in_order(scene.hands[YOU])))
    ]
    label = say(Message("felt-your-hand"))
    return h.div(".felt-hand", role="group", aria_label=label, data_repeats=True)[cards]


def _other_moves(view: View, learner: Learner, lit: Move | None) -> h.Node:
    play = learner.play
    if play.owes_call:
        return button(Message("felt-call"), view.tap(learner.make, SayDos()), "main call")
    if play.refusal(Pass()):
        return None
    label = Message("felt-done-matching" if play.turn.matched_piles else "felt-end-turn")
    return button(label, view.tap(learner.make, Pass()), "main" if lit == Pass() else "")


def _tap(tap: Attributes | None) -> Attributes:
    # It stays a button while it cannot be tapped, so that it keeps the keyboard's focus.
    return {"type": "button"} | (tap or {"aria-disabled": "true", "tabindex": "-1"})


def _with_copy_numbers(cards: Sequence[Card]) -> Iterator[tuple[Card, int]]:
    return ((card, cards[: place + 1].count(card)) for place, card in enumerate(cards))
