"""A hint as it is shown: big cards, one short line, and the rest behind "Why?"."""

from collections.abc import Sequence

import htpy as h

from companion.coach.advice import Suggestion
from companion.coach.instructions import owes_call
from companion.dashboard.parts.cards import drawn
from companion.game.matching import Bonus, bonus_for
from companion.game.turn import Action, Draw, Match, Place, Turn
from companion.words import Message, say


def hint_card(turn: Turn, suggestion: Suggestion, *buttons: h.Node, others: Sequence[Suggestion] = ()) -> h.Element:
    """`others` are shown behind "Why?", each with what is wrong with it."""
    rest = [suggestion.do, *suggestion.more, *suggestion.then]
    return h.div(".hint-card")[
        move_cards(turn, suggestion.steps),
        h.div(".hint-line")[h.p(aria_live="polite")[suggestion.line], read_aloud(suggestion.spoken)],
        owes_call(turn, suggestion.steps) and h.p(".hint-call")[Message("hint-call")],
        any(buttons) and h.div(".buttons")[buttons],
        h.details(".hint-why")[
            h.summary[Message("why")],
            [h.p[part] for part in rest],
            [h.div(".hint-other")[move_cards(turn, other.steps), h.p[other.line]] for other in others],
        ],
    ]


def move_cards(turn: Turn, steps: Sequence[Action]) -> h.Element:
    """Each step as in [7] + [2] → [9]."""
    return h.span(".hint-move")[[h.span(".move-step")[_step(turn, step)] for step in steps]]


def read_aloud(words: Message) -> h.Element:
    label = say(Message("hint-read-aloud"))
    return h.button(".button.read-aloud", type="button", data_speak=say(words), aria_label=label, title=label)[
        h.svg(viewBox="0 0 24 24", aria_hidden="true")[
            h.Element("path")(d="M3 9v6h4l5 5V4L7 9z", fill="currentColor"),
            h.Element("path")(d="M15.5 8.5a5 5 0 0 1 0 7M18 5.5a9 9 0 0 1 0 13", fill="none", stroke="currentColor"),
        ]
    ]


def _step(turn: Turn, step: Action) -> h.Node:
    if isinstance(step, Match):
        first, *second = step.cards
        double = bonus_for(turn.row[step.pile], step.cards, turn.rules) is Bonus.DOUBLE
        return [
            drawn(first),
            [[h.b(".move-sign")["+"], drawn(card)] for card in second],
            _arrow(),
            drawn(turn.row[step.pile]),
            double and h.small(".move-note")[Message("hint-others-draw")],
        ]
    if isinstance(step, Place):
        where = Message("hint-beside-row") if turn.rules.has_extra_piles else Message("hint-in-row")
        return [[drawn(card) for card in step.cards], _arrow(), h.span(".move-place")[where]]
    if isinstance(step, Draw):
        return [h.span(".card.back"), h.b(".move-words")[Message("hint-draw")]]
    return h.b(".move-words")[Message("hint-stop-matching") if turn.bonus_cards_earned else Message("hint-pass")]


def _arrow() -> h.Element:
    return h.b(".move-sign", role="img", aria_label=say(Message("hint-goes-on")))["→"]
