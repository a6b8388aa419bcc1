"""The rules in full, as this table has chosen them."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, panel
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.view import View
from companion.game.notation import parse_cards
from companion.game.rules import Rules
from companion.learning import rulebook
from companion.words import Message, say


def show(view: View) -> h.Node:
    rules = view.night.now.rules
    change = view.tap(view.go, "players" if view.night.now.sheet else "new")
    questions = [h.details[h.summary[each.asked], h.p[each.answer]] for each in rulebook.questions(rules)]
    return [
        h.div(".rulebook-head")[
            h.div[h.h1[Message("rulebook-title")], h.p[h.b[rules.title], ". ", Message("rulebook-aim")]],
            view.visitor.role != "seat" and buttons(button(Message("rulebook-change"), change, "small")),
        ],
        h.div(".columns.rulebook")[
            h.div[
                _section(Message("rulebook-setting-up"), rulebook.setting_up(rules)),
                panel(Message("rulebook-cards"), _cards(rules)),
                _section(
                    Message("rulebook-matching"), rulebook.matching(rules), map(_example, rulebook.examples(rules))
                ),
            ],
            h.div[
                _section(Message("rulebook-your-turn"), rulebook.your_turn(rules)),
                _section(Message("rulebook-bonuses"), rulebook.bonuses(rules)),
                _section(Message("rulebook-last-cards"), rulebook.last_cards(rules)),
                _section(Message("rulebook-winning"), rulebook.winning(rules)),
                panel(Message("rulebook-tips"), map(_illustrated, ("W2 W2", "R# W2"), rulebook.tips(rules))),
                panel(Message("rulebook-questions"), h.div(".questions")[questions]),
            ],
        ],
        h.footer(".quiet")[rules.source, " ", Message("rulebook-second-edition")],
    ]


def _section(title: Message, lines: list[Message], *more: h.Node) -> h.Node:
    return bool(lines) and panel(title, h.ul[[h.li[line] for line in lines]], more)


def _cards(rules: Rules) -> h.Node:
    return map(_illustrated, ("R1 G10", "W2", "B#"), [Message("rulebook-numbers"), *rulebook.wilds(rules)])


def _illustrated(cards: str, line: Message) -> h.Node:
    return h.div(".illustrated")[spread([drawn(card) for card in parse_cards(cards)]), h.p[line]]


def _example(example: rulebook.Example) -> h.Node:
    legal = example.verdict.legal
    label = say(Message("rulebook-allowed" if legal else "rulebook-not-allowed"))
    first, *second = example.cards
    return h.div(".example")[
        h.b(class_=["sign", "yes" if legal else "no"], role="img", aria_label=label)["✓" if legal else "✕"],
        spread(
            drawn(first),
            [[h.b["+"], drawn(card)] for card in second],
            h.b(role="img", aria_label=say(Message("hint-goes-on")))["→"],
            drawn(example.target),
        ),
        h.p[example.verdict.line],
    ]
