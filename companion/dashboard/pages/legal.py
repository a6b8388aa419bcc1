"""Settle a dispute from tapped cards alone."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, panel
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.verdicts import other_way, verdict
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card
from companion.game.rules import Rules
from companion.game.verdicts import judgement, still_needed
from companion.record.entries import Status
from companion.words import Message, Words, say

_MOST_CARDS = 5


@dataclass(eq=False)
class _Dispute:
    """The row card comes first. Trying the other rules here changes nothing at the table."""

    cards: list[Card] = field(default_factory=list)
    by_other_rules: bool = False

    def add(self, card: Card) -> None:
        if len(self.cards) >= _MOST_CARDS:
            raise InputError(Message("legal-too-many"))
        self.cards.append(card)

    def take_back(self, place: int) -> None:
        del self.cards[place : place + 1 if place else None]

    def use_other_rules(self, other: bool) -> None:
        self.by_other_rules = other


def show(view: View) -> h.Node:
    dispute, own = view.page_draft(_Dispute), view.night.now.rules
    cards = [drawn(card, view.tap(dispute.take_back, place)) for place, card in enumerate(dispute.cards)]
    gap = h.span(".card.gap")
    again = button(Message("legal-again"), view.tap(dispute.take_back, 0), "small", disabled=not cards)
    return [
        h.h1[Message("menu-legal")],
        h.div(".columns")[
            panel(Message("legal-tap-played" if cards else "legal-tap-row"), picker(view, dispute.add)),
            h.div(".dispute")[
                panel(None, spread(cards[1:] or gap, h.span[Message("legal-on")], cards[:1] or gap), buttons(again)),
                len(cards) > 1 and _verdict(view, dispute, own.other if dispute.by_other_rules else own),
                _rule_sets(view, dispute, own),
            ],
        ],
    ]


def _rule_sets(view: View, dispute: _Dispute, own: Rules) -> h.Node:
    return h.div(".buttons", role="group", aria_label=say(Message("legal-rules")))[
        [
            choice(rules.title, view.tap(dispute.use_other_rules, other), other == dispute.by_other_rules)
            for rules, other in ((own, False), (own.other, True))
        ],
        view.night.now.sheet is not None
        and dispute.by_other_rules
        and h.p(".quiet")[Message("legal-game-uses", rules=own.title)],
    ]


def _verdict(view: View, dispute: _Dispute, rules: Rules) -> h.Node:
    target, *played = dispute.cards
    ruled = judgement(target, played, rules)
    line: Words
    if not ruled.legal and len(played) == 1 and (needed := still_needed(target, played[0], rules)):
        status, line = Status.WAITING, needed
    else:
        status, line = Status.LEGAL if ruled.legal else Status.ILLEGAL, ruled.line
    offered = ruled.other_rules_allow and not dispute.by_other_rules and view.night.now.sheet is not None
    return verdict(
        status,
        line,
        h.p(".judged-by")[Message("legal-judged-by", rules=rules.title)],
        offered and buttons(other_way(view, target, played)),
        why=ruled.reason if ruled.reason != line else None,
    )
