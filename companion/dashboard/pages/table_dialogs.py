"""The players' last word: what opens when something on the table page is tapped. None closes a dialog."""

import htpy as h

from companion.dashboard.parts.cards import card_name, drawn, picker, spread
from companion.dashboard.parts.verdicts import headline_for
from companion.dashboard.parts.widgets import button, buttons, choice, name
from companion.dashboard.view import Attributes, View
from companion.game.cards import Card
from companion.referee import events
from companion.referee.calls import Status

_HAND_SIZES = range(21)


def card(view: View, number: int, position: int) -> h.Node:
    table = view.night.table
    pile = table.snapshot().state.row.get(number)
    if pile is None or position > len(pile.played):
        return None
    flagged = pile.play is not None and pile.play.status is not Status.LEGAL and not pile.allowed
    return [
        h.h2[f"Read as: {card_name((pile.card, *pile.played)[position])}. Which card is it?"],
        picker(view, _correct, view, number, position),
        buttons(
            flagged and button("Allow this play", view.tap(table.tell, events.PlayAllowed(pile=number))),
            button("This is the discard pile", view.tap(table.tell, events.DiscardsMarked(pile=number))),
        ),
    ]


def _correct(view: View, number: int, position: int, face: Card) -> None:
    view.night.table.tell(events.CardCorrected(pile=number, position=position, card=face))
    view.running.deck_offer.count_correction()


def loose_pile(view: View, number: int) -> h.Node:
    tell = view.night.table.tell
    return [
        h.h2["These cards are not part of the row"],
        buttons(
            button("This is the discard pile", view.tap(tell, events.DiscardsMarked(pile=number))),
            button("Read the table afresh", view.tap(tell, events.RowRead())),
        ),
    ]


def player(view: View, seat: int) -> h.Node:
    state, tell = view.night.table.snapshot().state, view.night.table.tell
    if seat >= len(state.players):
        return None
    sizes = [
        choice(str(size), view.tap(tell, events.HandSizeSet(player=seat, size=size)), size == state.hand_sizes[seat])
        for size in _HAND_SIZES
    ]
    return [
        h.h2[name(state.players[seat])],
        buttons(
            button("It is their turn", view.tap(tell, events.TurnPassed(player=seat))),
            button("They drew a card", view.tap(tell, events.Drew(player=seat))),
            state.rules.name == "mattel"
            and button('They did not call "DOS"', view.tap(tell, events.CallMissed(player=seat))),
        ),
        h.h3["Cards in their hand"],
        h.div(".numbers")[sizes],
    ]


def proof(view: View, jpeg: bytes | None, tap: Attributes) -> h.Node:
    """The small picture that a verdict keeps."""
    image = jpeg and h.img(src=view.running.pictures.address(jpeg), alt="")
    return h.button(".proof", tap, type="button", aria_label="Look at the latest verdicts")[image or "Look"]


def recent_verdicts(view: View) -> h.Node:
    rulings = view.night.table.snapshot().rulings
    return [
        h.h2["The latest verdicts"],
        [
            h.div(".ruling", id=f"ruling-{ruling.number}")[
                ruling.picture_jpeg is not None
                and h.img(src=view.running.pictures.address(ruling.picture_jpeg), alt="The pile as it lay"),
                h.div[
                    h.h3[headline_for(ruling.play.status)],
                    spread([drawn(played) for played in ruling.play.cards], h.span["on"], drawn(ruling.target)),
                    h.p[ruling.play.reason],
                ],
            ]
            for ruling in reversed(rulings)
        ],
    ]


def sound(view: View) -> h.Node:
    return [
        h.h2["Sound on this device"],
        h.label(".tick")[h.input(type="checkbox", data_sound="chime"), "Chime for a foul"],
        h.label(".tick")[h.input(type="checkbox", data_sound="speech"), "Read verdicts and questions aloud"],
    ]
