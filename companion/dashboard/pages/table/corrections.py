"""The players' last word: what opens when a card, a player or More is tapped. None closes a dialog."""

from collections.abc import Callable, Sequence

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, name
from companion.dashboard.pages.table.glance import Glance, status_of
from companion.dashboard.parts.cards import card_name, picker
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.record.entries import Status
from companion.referee import events, taps
from companion.words import Message, say

Dialog = Callable[..., h.Node]
_HAND_SIZES = range(21)


def card(view: View, number: int, position: int) -> h.Node:
    """A `position` one past the top adds a card that the camera cannot see."""
    glance = Glance.of(view)
    pile = glance.state.row.get(number)
    if pile is None or position > len(pile.played) + 1:
        return None
    faces = (pile.card, *pile.played)
    is_hidden, flagged = position == len(faces), status_of(pile) not in (None, Status.LEGAL)
    return [
        h.h2[Message("correct-hidden") if is_hidden else Message("correct-card", card=card_name(faces[position]))],
        picker(view, correct_card, view, number, position),
        not glance.by_hand
        and buttons(
            flagged and button(Message("allow-it"), glance.telling(events.PlayAllowed(pile=number))),
            button(Message("correct-discards"), glance.telling(events.DiscardsMarked(pile=number))),
        ),
    ]


def correct_card(view: View, number: int, position: int, face: Card) -> None:
    view.night.table.tell(events.CardCorrected(pile=number, position=position, card=face))
    if view.night.source is not None:
        view.running.deck_offer.count_correction()


def loose_pile(view: View, number: int) -> h.Node:
    glance = Glance.of(view)
    return [
        h.h2[Message("correct-loose")],
        buttons(
            button(Message("correct-discards"), glance.telling(events.DiscardsMarked(pile=number))),
            button(Message("look-again"), glance.telling(events.RowRead())),
        ),
    ]


def drawing(glance: Glance, seat: int) -> Attributes:
    return glance.telling(taps.Draw(seat) if glance.by_hand else events.Drew(player=seat))


def player(view: View, seat: int) -> h.Node:
    glance = Glance.of(view)
    state = glance.state
    if seat >= len(state.players):
        return None
    sizes = [
        choice(str(size), glance.telling(events.HandSizeSet(player=seat, size=size)), size == state.hand_sizes[seat])
        for size in _HAND_SIZES
    ]
    return [
        h.h2[name(state.players[seat])],
        buttons(
            button(Message("correct-turn"), glance.telling(events.TurnPassed(player=seat))),
            button(Message("correct-drew"), drawing(glance, seat)),
            state.rules.has_call and button(Message("correct-call"), glance.telling(events.CallMissed(player=seat))),
        ),
        h.h3[Message("correct-hand")],
        h.div(".numbers")[sizes],
    ]


def who(choices: Sequence[h.Node]) -> h.Element:
    return h.div(".buttons.by-whom", role="group", aria_label=say(Message("correct-who")))[choices]


def more(view: View) -> h.Node:
    glance = Glance.of(view)
    paused = glance.state.paused
    camera = [
        button(Message("look-again"), glance.telling(events.RowRead())),
        button(
            Message("picture-carry-on" if paused else "more-pause"),
            glance.telling(events.Resumed() if paused else events.Paused()),
        ),
        not view.running.in_demo and button(Message("picture-without"), view.tap(view.night.watch, None)),
    ]
    game = [
        button(Message("more-players"), view.tap(view.go, "players")),
        not view.running.in_demo and button(Message("winner-review"), view.tap(view.go, "review", view.night.game_id)),
    ]
    return [
        h.h2[Message("more")],
        glance.is_host and not glance.by_hand and [h.h3[Message("more-camera")], buttons(camera)],
        glance.is_host and glance.sheet is not None and [h.h3[Message("more-game")], buttons(game)],
        h.h3[Message("more-sound")],
        h.label(".tick")[h.input(type="checkbox", data_sound="chime"), Message("more-chime")]
        if glance.is_host
        else None,
        h.label(".tick")[h.input(type="checkbox", data_sound="speech"), Message("more-speech")],
    ]
