"""Choosing rules: a set to learn or practise under, and a set's options as form fields."""

import re
from dataclasses import dataclass, replace
from typing import Any

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import choice
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.rules import PRESETS, Rules
from companion.learning.rulebook import ADVICE
from companion.words import Message, say


@dataclass(eq=False)
class _Choice:
    """It lapses when the table's rules change."""

    instead_of: Rules | None = None
    rules: Rules | None = None

    def make(self, rules: Rules, instead_of: Rules) -> None:
        self.rules, self.instead_of = rules, instead_of


def chosen_rules(view: View) -> Rules:
    """The table's, unless this device has chosen the other set."""
    kept, table = view.kept(_Choice), view.night.now.rules
    return kept.rules if kept.rules and kept.instead_of == table else table


def rule_choice(view: View) -> h.Node:
    table, chosen = view.night.now.rules, chosen_rules(view)
    # The table's own options stand in for its preset.
    offered = (PRESETS | {table.name: table}).values()
    choices = [
        h.div(".rules-on-offer", role="group", aria_label=say(Message("lesson-which-rules")))[
            [
                choice(
                    [h.b[rules.title], h.span[rules.summary]],
                    view.tap(view.kept(_Choice).make, rules, table),
                    rules == chosen,
                )
                for rules in offered
            ]
        ],
        h.p(".quiet")[ADVICE],
    ]
    if view.night.now.sheet is None:
        return [h.h2[Message("lesson-which-rules")], choices]
    # The table has answered this question already.
    return h.details(".other-rules")[h.summary[Message("lesson-by-rules", rules=chosen.title)], h.div[choices]]


def options(rules: Rules) -> h.Node:
    """A field that has been typed in keeps its value while it stays on the page; the others follow `rules`."""
    hashes = {when: Message("options-hash-when", when=when) for when in ("never", "alone", "always")}
    decks = {str(size): Message("cards", count=size) for size in (108, 112)}
    stall = _number("stall", rules.stall_circuits or 0)
    # The id changes with the rule set, so that its own options start afresh. The target and the deck are the table's.
    of_the_set = h.div(id=f"options-{rules.name}")[
        _tick("pairs", Message("options-pairs"), rules.pairs_share_colour),
        _tick("draw", Message("options-draw"), rules.may_draw_with_match),
        rules.has_two_card_rule and _tick("last_pair", Message("options-last-pair"), rules.last_pair_goes_out),
        h.label(".field")[Message("options-hash"), _select("hash", hashes, rules.hash_needs_colour)],
        not rules.places_after_draw
        and h.label(".field")[Message("options-stall"), stall, Message("options-stall-unit")],
    ]
    return h.div(".table-options")[
        h.label(".field")[Message("options-target"), _number("target", rules.target), Message("options-target-unit")],
        h.details[
            h.summary[Message("options-more")],
            of_the_set,
            h.label(".field", id="deck-size")[Message("options-deck"), _select("deck", decks, str(rules.deck_size))],
        ],
    ]


def rules_from(rules: Rules, fields: Fields) -> Rules:
    hash_needs_colour: Any = fields.get("hash")
    return replace(
        rules,
        target=_whole(fields.get("target", ""), Message("options-bad-target")),
        pairs_share_colour="pairs" in fields,
        may_draw_with_match="draw" in fields,
        last_pair_goes_out="last_pair" in fields,
        hash_needs_colour=hash_needs_colour,
        stall_circuits=_whole(fields.get("stall", "0"), Message("options-bad-stall")) or None,
        deck_size=112 if fields.get("deck") == "112" else 108,
    )


def _whole(text: str, refusal: Message) -> int:
    if not re.fullmatch(r"\d{1,5}", text.strip()):
        raise InputError(refusal)
    return int(text)


def _number(name: str, value: int) -> h.Node:
    return h.input(".number", type="text", inputmode="numeric", name=name, value=str(value), autocomplete="off")


def _tick(name: str, label: Message, on: bool) -> h.Node:
    return h.label(".tick")[h.input(type="checkbox", name=name, checked=on), label]


def _select(name: str, labels: dict[str, Message], chosen: str) -> h.Node:
    return h.select(name=name)[
        [h.option(value=value, selected=value == chosen)[text] for value, text in labels.items()]
    ]
