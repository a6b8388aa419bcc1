"""Choose the rules to learn or practise under, without touching tonight's game."""

from dataclasses import dataclass

import htpy as h

from companion.dashboard.kit.widgets import choice
from companion.dashboard.view import View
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
