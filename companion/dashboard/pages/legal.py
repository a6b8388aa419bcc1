"""Settle a dispute from tapped cards alone."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.verdicts import other_way, verdict
from companion.dashboard.parts.widgets import button, buttons, panel
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.verdicts import judge
from companion.referee.calls import Status

_MOST_CARDS = 5


@dataclass(eq=False)
class _Dispute:
    """The row card comes first."""

    cards: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        if len(self.cards) >= _MOST_CARDS:
            raise InputError("That is more cards than any match. Start again.")
        self.cards.append(card)

    def take_back(self, place: int) -> None:
        del self.cards[place : place + 1 if place else None]


def show(view: View) -> h.Node:
    dispute = view.draft(_Dispute)
    cards = [drawn(card, view.tap(dispute.take_back, place)) for place, card in enumerate(dispute.cards)]
    gap = h.span(".card.gap")
    ask = "Tap the card or cards played on it" if cards else "First tap the row card"
    return [
        h.h1["Is this legal?"],
        h.div(".columns")[
            panel(ask, picker(view, dispute.add)),
            h.div(".dispute")[
                panel(
                    None,
                    spread(cards[1:] or gap, h.span["on"], cards[:1] or gap),
                    buttons(button("Start again", view.tap(dispute.take_back, 0), "small", disabled=not cards)),
                ),
                len(cards) > 1 and _verdict(view, dispute.cards[0], dispute.cards[1:]),
            ],
        ],
    ]


def _verdict(view: View, target: Card, played: list[Card]) -> h.Node:
    ruled = judge(target, played, view.night.rules)
    offer = ruled.other_rules_allow and buttons(other_way(view, target, played))
    return verdict(Status.LEGAL if ruled.legal else Status.ILLEGAL, ruled.reason, offer)
