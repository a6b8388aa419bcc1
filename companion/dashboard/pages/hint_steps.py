"""The one thing that the Hint page says or asks now."""

from collections.abc import Callable, Hashable

import htpy as h

from companion.coach.advice import Advice
from companion.coach.plans import actions_for
from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, note
from companion.dashboard.pages.hint_asker import Asker, HelpLevel
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.hint_card import hint_card, move_cards, read_aloud
from companion.dashboard.view import View
from companion.game.turn import Action, Match, Place, Turn
from companion.hints.request import Phase, Situation
from companion.words import Message, say

_LEVELS: tuple[HelpLevel, ...] = ("nudge", "best", "moves")


def step_panel(view: View, asker: Asker, situation: Situation, hidden: bool) -> h.Node:
    if situation.phase is Phase.ROW:
        content = _next_turn(view, asker, situation, hidden)
    elif situation.phase is Phase.REFILL:
        content = _refill(view, asker, situation, hidden)
    elif situation.phase is Phase.OUT:
        score = view.night.now.sheet is not None and buttons(
            button(Message("count-start"), view.tap(view.go, "score"), "main")
        )
        content = [h.h2[Message("hint-out")], score]
    elif hidden:
        content = [
            h.h2[Message("hint-look-away")],
            buttons(button(Message("hint-reveal"), view.tap(asker.reveal), "main")),
        ]
    elif situation.turn and situation.advice:
        content = _advice(view, asker, situation, situation.turn, situation.advice)
    else:
        content = _new_card(view, asker, situation)
    return h.section(".panel", id="hint-step", aria_label=say(Message("hint-coach")))[
        h.div(".hint-step", id=f"hint-step-{situation.phase}")[content],
        situation.undo is not None
        and buttons(button(situation.undo.label, view.tap(asker.request.undo, situation.undo.step), "small")),
    ]


def _next_turn(view: View, asker: Asker, situation: Situation, hidden: bool) -> h.Node:
    request, tapped = asker.request, situation.next_row
    ending = situation.ending
    row = [drawn(card, view.tap(request.untap_row, place)) for place, card in enumerate(tapped)]
    ask = Message("hint-tap-row", changed=bool(situation.row), extras=view.night.now.rules.has_extra_piles)
    # A button that turns a hidden hand face up says so.
    start = Message("hint-my-turn-reveal") if hidden else Message("hint-my-turn")
    return [
        ending is not None
        and h.div(".hint-line")[
            h.p(aria_live="polite")[Message("sentences", parts=(ending.line, ending.do))], read_aloud(ending.spoken)
        ],
        not ending and situation.undo is not None and h.p(".hint-over", aria_live="polite")[Message("hint-turn-over")],
        h.h2[Message("hint-on-your-turn")],
        h.p(".quiet")[ask],
        h.div(".hint-next-row")[
            spread(row or [drawn(card) for card in situation.row] or [h.span(".card.gap")] * 2),
            button(start, _seen(view, asker, request.start_turn), "main", not (tapped or situation.row)),
        ],
        picker(view, request.tap_row),
    ]


def _refill(view: View, asker: Asker, situation: Situation, hidden: bool) -> h.Node:
    title = h.h2(aria_live="polite")[Message("hint-which-refill")]
    if situation.watched:
        return [h.h2[Message("hint-refill-row")], h.p(".quiet")[Message("hint-camera-follows")]]
    return [title, picker(view, _and_reveal if not hidden else _only, asker, asker.request.name_refill)]


def _new_card(view: View, asker: Asker, situation: Situation) -> h.Node:
    asked = Message("hint-which-drawn") if situation.hand.drawn else Message("hint-which-unread")
    none = Message("hint-none-drawn") if situation.hand.drawn else Message("hint-not-a-card")
    return [
        h.h2(aria_live="polite")[asked],
        picker(view, _and_reveal, asker, asker.request.name_card),
        buttons(button(none, _seen(view, asker, asker.request.name_card, None), "small")),
    ]


def _advice(view: View, asker: Asker, situation: Situation, turn: Turn, advice: Advice) -> h.Node:
    def played(actions: tuple[Action, ...]) -> Attributes:
        """No tap where a camera sees the cards go down."""
        moves_cards = turn.matched_piles or any(isinstance(action, Match | Place) for action in actions)
        unseen = not (situation.watched and moves_cards)
        return _seen(view, asker, asker.request.play, turn, actions) if situation.on_turn and unseen else {}

    if asker.level == "nudge":
        content: h.Node = h.div(".hint-line")[h.p[advice.nudge], read_aloud(advice.nudge)]
    elif asker.level == "moves":
        content = _moves(turn, advice, played)
    else:
        best = played(tuple(actions_for(turn, advice.best.plan)))
        follows = situation.on_turn and h.span(".quiet")[Message("hint-camera-follows")]
        done = button(Message("hint-played"), best, "main") if best else follows
        content = hint_card(turn, advice.best, done, others=advice.alternatives)
    levels = [choice(Message(f"hint-level-{it}"), view.tap(asker.ask_for, it), it == asker.level) for it in _LEVELS]
    return [
        not situation.on_turn
        and buttons(
            note(Message("hint-not-your-turn")),
            button(Message("hint-my-turn"), _seen(view, asker, asker.request.start_turn), "small"),
        ),
        content,
        h.div(".buttons.hint-levels")[levels],
        _this_turn(view, asker, situation, turn),
    ]


def _moves(turn: Turn, advice: Advice, played: Callable[[tuple[Action, ...]], Attributes]) -> h.Node:
    moves = [(move.steps, move.do) for move in advice.moves if move.steps]
    # Several bonus cards are told one at a time.
    for card in () if moves else dict.fromkeys(turn.hand):
        moves.append(((Place((card,)),), Message("coach-place", cards=(card,))))
    return [
        any(played(steps) for steps, _ in moves) and h.p(".quiet")[Message("hint-tap-move")],
        h.div(".hint-moves")[
            [
                h.button(".button", played(steps), type="button", aria_label=say(do))[move_cards(turn, steps)]
                if played(steps)
                else h.div(role="img", aria_label=say(do))[move_cards(turn, steps)]
                for steps, do in moves
            ]
        ],
    ]


def _this_turn(view: View, asker: Asker, situation: Situation, turn: Turn) -> h.Node:
    """What the coach takes for granted, and how to put it right."""
    request = asker.request
    so_far = "matched" if turn.matched else "drawn" if turn.drawn else "nothing"
    fewest = [
        choice(Message("hint-fewest-choice", count=count or 0), _seen(view, asker, request.tell_fewest, count), chosen)
        for count in (1, 2, None)
        for chosen in [count == situation.fewest]
    ]
    return h.details(".hint-facts")[
        h.summary[Message("hint-more")],
        buttons(
            h.span(".quiet")[Message("hint-so-far", done=so_far)],
            not (turn.drawn or turn.matched)
            and button(Message("hint-drew-already"), _seen(view, asker, request.drew_already), "small"),
            situation.on_turn
            and not situation.watched
            and button(Message("hint-new-turn"), view.tap(request.end_turn), "small"),
        ),
        None in (situation.opponents or [None]) and buttons(h.span(".quiet")[Message("hint-fewest")], fewest),
    ]


def _seen(view: View, asker: Asker, function: Callable[..., object], *arguments: Hashable) -> Attributes:
    """A tap by somebody who is looking at their cards, which so stay in view a while longer."""
    return view.tap(_and_reveal, asker, function, *arguments)


def _and_reveal(asker: Asker, function: Callable[..., object], *arguments: object) -> None:
    function(*arguments)
    asker.reveal()
    if (situation := asker.request.situation()).phase is Phase.ROW and not situation.on_turn:
        asker.hide()


def _only(asker: Asker, function: Callable[..., object], *arguments: object) -> None:
    function(*arguments)
