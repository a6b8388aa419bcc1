"""A verdict that can be read from across the table."""

from collections.abc import Sequence

import htpy as h

from companion.dashboard.parts.widgets import button
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.referee.calls import Status

HEADLINES = {
    Status.LEGAL: ("✓", "Good match"),
    Status.WAITING: ("…", "One more card"),
    Status.DOUBTFUL: ("?", "Please check"),
    Status.ILLEGAL: ("✕", "Not a match"),
}


def verdict(status: Status, reason: str, *more: h.Node, headline: str | None = None) -> h.Element:
    sign, usual = HEADLINES[status]
    return h.section(f".verdict.{status.value}", role="status")[
        h.h2[h.b(".sign", aria_hidden="true")[sign], headline or usual], h.p[reason], more
    ]


def other_way(view: View, target: Card | None, cards: Sequence[Card | None]) -> h.Node:
    """For a refusal that the other rule set would not make."""
    if target is None or view.visitor.role == "seat":
        return None
    return button("We play it that way", view.tap(_play_that_way, view, target, tuple(filter(None, cards))))


def _play_that_way(view: View, target: Card, cards: tuple[Card, ...]) -> None:
    view.night.play_the_other_way(target, cards)
    view.say("From now on that is a match at this table. The scores are kept.")
