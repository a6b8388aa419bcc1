"""A verdict that can be read from across the table: cards and one line, with the rest behind "Why?"."""

from collections.abc import Sequence

import htpy as h

from companion.dashboard.kit.widgets import button
from companion.dashboard.parts.cards import drawn
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.game.matching import rules_allowing
from companion.record.entries import Status
from companion.referee.commands import ChangeRules
from companion.words import Message, Words

SIGNS = {Status.LEGAL: "✓", Status.WAITING: "…", Status.DOUBTFUL: "?", Status.ILLEGAL: "✕"}


def headline_for(status: Status) -> Message:
    return Message(f"headline-{status}")


def verdict(
    status: Status,
    line: Words,
    *more: h.Node,
    headline: Words | None = None,
    cards: h.Node = None,
    why: Words | None = None,
) -> h.Element:
    """`cards` stand beside the headline: see `played_on`."""
    return h.section(f".verdict.{status.value}", role="status")[
        h.h2[h.b(".sign", aria_hidden="true")[SIGNS[status]], headline or headline_for(status)],
        cards,
        h.p[line],
        why and h.details(".why")[h.summary[Message("why")], h.p[why]],
        more,
    ]


def played_on(target: Card | None, cards: Sequence[Card | None]) -> h.Element:
    return h.span(".played-on")[[drawn(card) for card in cards], h.span[Message("on-card")], drawn(target)]


def other_way(view: View, target: Card | None, cards: Sequence[Card | None]) -> h.Node:
    """For a refusal that the other rule set would not make."""
    if target is None or not view.is_host:
        return None
    return button(Message("other-way"), view.tap(_play_that_way, view, target, tuple(filter(None, cards))))


def _play_that_way(view: View, target: Card, cards: tuple[Card, ...]) -> None:
    view.night.tell(ChangeRules(rules_allowing(target, cards, view.night.now.rules)))
    view.say(Message("other-way-taken"))
