"""The rules in short, as this table has chosen them."""

import htpy as h

from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.widgets import button, buttons, note, panel
from companion.dashboard.view import View
from companion.game.notation import parse_cards
from companion.game.rules import Rules
from companion.game.verdicts import judge

_EXAMPLES = [parse_cards(text) for text in ("R7 B7", "R7 G3 G4", "R7 G3 Y4", "R7 B#")]
_HASH = {
    "never": "A # is any number from 1 to 10.",
    "alone": "A # is any number from 1 to 10. Played alone, it must lie on its own colour.",
    "always": "A # is any number from 1 to 10. It must lie on its own colour, in a pair too.",
}


def show(view: View) -> h.Node:
    rules = view.night.rules
    examples = [
        spread(
            h.b(".sign")["✓" if judge(target, played, rules).legal else "✕"],
            [drawn(card) for card in played],
            h.span["on"],
            drawn(target),
        )
        for target, *played in _EXAMPLES
    ]
    change = view.tap(view.go, "players" if view.night.sheet else "new")
    return [
        h.h1["How we play"],
        h.div(".columns")[
            panel("A match", _list(_matching(rules)), h.div(".examples")[examples]),
            h.div[
                panel("Your turn", _list(_house_turn(rules) if rules.name == "house" else _mattel_turn(rules))),
                panel("Winning", _list(_winning(rules))),
            ],
        ],
        view.visitor.role != "seat" and buttons(button("Change the rules", change)),
        note("These are the rules of the first edition of DOS. DOS Second Edition is another game."),
    ]


def _list(lines: list[str | None]) -> h.Node:
    return h.ul[[h.li[line] for line in lines if line]]


def _matching(rules: Rules) -> list[str | None]:
    return [
        "Everyone gets seven cards. Two cards lie face up, as the row.",
        "Put one card on a row card of the same number, or two cards that add up to it. Never three.",
        "The two cards of a pair must be one colour." if rules.pairs_share_colour else "A pair may be any colours.",
        "Wild DOS is a 2 of any colour.",
        _HASH[rules.hash_needs_colour],
    ]


def _drawing(rules: Rules) -> str:
    return "You may draw although you could match." if rules.may_draw_with_match else "If you can match, you must."


def _house_turn(rules: Rules) -> list[str | None]:
    unless = " If they match as a pair, you may go out with them instead." if rules.last_pair_goes_out else ""
    stall = f"After {rules.stall_circuits} times round the table with no match, you may deal a new row."
    return [
        "Match, clear that pile and replace it from the stock. Go on for as long as you like.",
        f"With no match, draw one card. If it gives you a match, you may play it. {_drawing(rules)}",
        f"With two cards left, put one beside the row and end your turn.{unless}",
        "With one card left, match it and win, or else draw and end your turn.",
        stall if rules.stall_circuits else None,
    ]


def _mattel_turn(rules: Rules) -> list[str | None]:
    return [
        "Match as many row cards as you like, each once. Then clear them and refill the row to two.",
        f"Or draw one card. Then match, or add a card from your hand to the row. {_drawing(rules)}",
        "One card of the row card's colour: add a card from your hand to the row.",
        "A pair of the row card's colour: add a card, and everyone else draws one.",
        'With two cards left, call "DOS". If you are caught without the call, draw two.',
    ]


def _winning(rules: Rules) -> list[str | None]:
    return [
        "Empty your hand to score everyone else's cards: numbers as they are, Wild DOS 20, and # 40.",
        f"The winner deals next. The first to {rules.target} points wins the game.",
    ]
