"""The options of a rule set, as form fields and back."""

import re
from dataclasses import replace
from typing import Any

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.errors import InputError
from companion.game.rules import Rules
from companion.words import Message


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
