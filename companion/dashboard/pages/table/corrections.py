"""The players' last word: what opens when a row card, a player or More is tapped. None closes a dialog."""

from collections.abc import Sequence

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, name
from companion.dashboard.parts.cards import card_name, picker
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.live.snapshot import Snapshot
from companion.referee import commands
from companion.words import Message, say

_HAND_SIZES = range(21)


def row_card(view: View, number: int) -> h.Node:
    now = view.night.now
    if (pile := now.table.row.get(number)) is None:
        return None
    discards = button(Message("correct-discards"), view.telling(commands.MarkDiscards(number)))
    return [
        h.h2[Message("correct-card", card=card_name(pile.card))],
        picker(view, _name_row_card, view, number),
        now.camera.source is not None and buttons(discards),
    ]


def _name_row_card(view: View, number: int, card: Card) -> None:
    correct(view, commands.NameRowCard(number, card))


def correct(view: View, card: commands.NameRowCard | commands.CorrectCard, game_id: str | None = None) -> None:
    """A camera that is often put right may not know this deck."""
    view.night.tell(card, game_id=game_id)
    if view.night.now.camera.source:
        view.running.deck_offer.count_correction()


def loose_pile(view: View, number: int) -> h.Node:
    return [
        h.h2[Message("correct-loose")],
        buttons(
            button(Message("correct-discards"), view.telling(commands.MarkDiscards(number))),
            button(Message("look-again"), view.tap(view.running.carry_on)),
        ),
    ]


def _drawing(view: View, now: Snapshot, player: int) -> Attributes:
    """With no camera nobody taps in the cards that are owed: the next move settles them."""
    is_owed = now.camera.source is not None and now.table.owed.get(player, 0) > 0
    return view.telling(commands.Draw(player, is_owed))


def turn_buttons(view: View, now: Snapshot) -> h.Node:
    table = now.table
    if not table.players:
        return None
    drawer = table.players[0] if table.next_to_draw is None else table.next_to_draw
    return [
        button(Message("turn-drew", name=now.record.sheet.names[drawer]), _drawing(view, now, drawer), "small"),
        button(Message("turn-next"), view.telling(commands.PassTurn(table.on_turn)), "small"),
    ]


def player(view: View, number: int) -> h.Node:
    now = view.night.now
    if number not in now.table.players:
        return None
    held = now.table.hands.get(number)
    sizes = [choice(str(size), view.telling(commands.SetHand(number, size)), size == held) for size in _HAND_SIZES]
    return [
        h.h2[name(now.record.sheet.names[number])],
        buttons(
            button(Message("correct-turn"), view.telling(commands.GiveTurn(number))),
            button(Message("correct-drew"), _drawing(view, now, number)),
            now.rules.has_call and button(Message("correct-call"), view.telling(commands.MissCall(number))),
        ),
        h.h3[Message("correct-hand")],
        h.div(".numbers")[sizes],
    ]


def who(choices: Sequence[h.Node]) -> h.Element:
    return h.div(".buttons.by-whom", role="group", aria_label=say(Message("correct-who")))[choices]


def more(view: View) -> h.Node:
    now, in_demo = view.night.now, view.running.in_demo
    camera: h.Node = view.at_laptop and button(Message("camera-choose"), view.tap(view.go, "devices"), "small")
    if now.camera.source:
        paused = now.camera.paused
        camera = [
            button(Message("look-again"), view.tap(view.running.carry_on), "small"),
            button(
                Message("picture-carry-on" if paused else "more-pause"),
                view.tap(view.running.carry_on if paused else view.running.pause),
                "small",
            ),
            not in_demo and button(Message("picture-without"), view.tap(view.running.watch, None), "small"),
        ]
    game = [
        now.camera.source is not None and turn_buttons(view, now),
        button(Message("more-players"), view.tap(view.go, "players"), "small"),
    ]
    return [
        h.h2[Message("more")],
        now.sheet is not None and [h.h3[Message("more-game")], buttons(game)],
        camera and [h.h3[Message("more-camera")], buttons(camera)],
        h.h3[Message("more-sound")],
        h.label(".tick")[h.input(type="checkbox", data_sound="chime"), Message("more-chime")],
    ]
