"""The options of a rule set, as form fields and back."""

import re
from dataclasses import replace
from typing import Any

import htpy as h

from companion.dashboard.view import Fields
from companion.errors import InputError
from companion.game.rules import Rules

_HASH = {"never": "never", "alone": "when played alone", "always": "always"}


def options(rules: Rules) -> h.Node:
    house = rules.name == "house"
    # The id makes the browser take fresh values when other rules are chosen.
    return h.div(id=f"options-{hash(rules)}")[
        h.label(".field")["Play to", _number("target", rules.target), "points"],
        h.details[
            h.summary["More options"],
            _tick("pairs", "A pair must be one colour", rules.pairs_share_colour),
            _tick("draw", "You may draw although you could match", rules.may_draw_with_match),
            house and _tick("last_pair", "Your last two cards may go out as a pair", rules.last_pair_goes_out),
            h.label(".field")["A # needs the row card's colour", _select("hash", _HASH, rules.hash_needs_colour)],
            house
            and h.label(".field")[
                "Offer a new row after",
                _number("stall", rules.stall_circuits or 0),
                "circuits with no match (0: never)",
            ],
            h.label(".field")[
                "Our deck has", _select("deck", {"108": "108 cards", "112": "112 cards"}, str(rules.deck_size))
            ],
        ],
    ]


def rules_from(rules: Rules, fields: Fields) -> Rules:
    hash_needs_colour: Any = fields.get("hash")
    return replace(
        rules,
        target=_whole(fields.get("target", ""), "the target"),
        pairs_share_colour="pairs" in fields,
        may_draw_with_match="draw" in fields,
        last_pair_goes_out="last_pair" in fields,
        hash_needs_colour=hash_needs_colour,
        stall_circuits=_whole(fields.get("stall", "0"), "the circuits") or None,
        deck_size=112 if fields.get("deck") == "112" else 108,
    )


def _whole(text: str, what: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text.strip()):
        raise InputError(f"Type {what} as a whole number of up to five digits.")
    return int(text)


def _number(name: str, value: int) -> h.Node:
    return h.input(".number", type="text", inputmode="numeric", name=name, value=str(value))


def _tick(name: str, label: str, on: bool) -> h.Node:
    return h.label(".tick")[h.input(type="checkbox", name=name, checked=on), label]


def _select(name: str, labels: dict[str, str], chosen: str) -> h.Node:
    return h.select(name=name)[
        [h.option(value=value, selected=value == chosen)[text] for value, text in labels.items()]
    ]
