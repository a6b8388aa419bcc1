"""The one screen that stays open during play."""

import htpy as h

from companion.dashboard.pages import table_dialogs as dialogs
from companion.dashboard.pages.score import start_scoring
from companion.dashboard.parts.cards import card_name, drawn
from companion.dashboard.parts.picture import Outline, label_for, live_picture
from companion.dashboard.parts.sources import source_offer
from companion.dashboard.parts.standings import progress, rules_title
from companion.dashboard.parts.verdicts import SIGNS, other_way, verdict
from companion.dashboard.parts.widgets import button, buttons, confirming, counted, name, note
from companion.dashboard.parts.winner import winner_screen
from companion.dashboard.view import View
from companion.game.entries import RoundRemoved, Seat
from companion.game.sheet import Sheet
from companion.live.table import Snapshot
from companion.referee import events
from companion.referee.calls import Status
from companion.referee.notices import Ruling, Tone
from companion.referee.state import RowPile
from companion.table.roles import Role


def show(view: View) -> h.Node:
    night = view.night
    snapshot, sheet = night.table.snapshot(), night.sheet
    watching, ruling = night.source is not None, _latest_ruling(view, snapshot)
    return [
        h.div(".stage")[_picture(view, snapshot), watching and _row(view, snapshot)],
        h.div(class_=["side", not watching and "scoreboard"])[
            winner_screen(view) or _headline(view, snapshot, ruling),
            watching and h.div(".told")[_told(snapshot, ruling)],
            _players(view, sheet, snapshot, watching) if sheet else None,
            _controls(view, snapshot, watching),
        ],
    ]


def _picture(view: View, snapshot: Snapshot) -> h.Node:
    another = view.at_laptop and button("Choose another camera", view.tap(view.go, "camera"))
    cover: h.Node = None
    if view.night.source is None:
        cover = source_offer(view)
    elif snapshot.state.paused:
        carry_on = button("Carry on", view.tap(view.night.table.tell, events.Resumed()), "main")
        cover = [h.h2["Paused"], h.p["The camera is off."], buttons(carry_on)]
    elif snapshot.trouble and not snapshot.has_picture:
        cover = [h.h2["No picture"], h.p[snapshot.trouble], buttons(another)]
    outlines = []
    for pile in snapshot.piles:
        in_row = snapshot.state.row.get(pile.number)
        believed = (in_row.card, *in_row.played) if in_row else ()
        for position, seen in enumerate(pile.cards):
            if position < len(believed):
                card = believed[position]
                sure = seen.sure or card != seen.card
                look = "foul" if in_row and _status(in_row) is Status.ILLEGAL else "" if sure else "unsure"
                tap = view.tap(view.open, dialogs.card, pile.number, position)
                outlines.append(Outline(seen.corners, label_for(card, sure), look, tap))
            elif position == len(pile.cards) - 1 and pile.role is Role.DISCARDS:
                outlines.append(Outline(seen.corners, "discards", "dim"))
            elif pile.role is Role.HAND:
                tap = view.tap(view.open, dialogs.loose_pile, pile.number)
                outlines.append(Outline(seen.corners, "", "dim", tap))  # not named: it may be somebody's hand
    return live_picture(view, outlines, cover)


def _status(pile: RowPile) -> Status | None:
    return None if pile.play is None else Status.LEGAL if pile.allowed else pile.play.status


def _row(view: View, snapshot: Snapshot) -> h.Node:
    piles = []
    for number, pile in snapshot.state.row.items():
        status = _status(pile)
        cards = [
            drawn(card, view.tap(view.open, dialogs.card, number, position))
            for position, card in enumerate((pile.card, *pile.played))
        ]
        sign = (
            status
            and h.b(
                ".sign",
            )[SIGNS[status]]
        )
        piles.append(h.div(class_=["pile", status and status.value], id=f"pile-{number}")[cards, sign])
    hint = "Tap a card to correct it." if piles else "Lay two cards face up."
    return h.section(".row", aria_label="The row")[
        h.div(".caption")[h.h2["The row"], h.p[hint]], h.div(".piles")[piles]
    ]


def _latest_ruling(view: View, snapshot: Snapshot) -> Ruling | None:
    """A foul that still lies on the table matters more than a good match made after it."""
    if view.night.source is None or not view.night.round_has_begun or snapshot.state.between_rounds:
        return None
    fouled = {number for number, pile in snapshot.state.row.items() if _status(pile) is Status.ILLEGAL}
    newest_first = snapshot.rulings[::-1]
    return next(iter([*(ruling for ruling in newest_first if ruling.play.pile in fouled), *newest_first]), None)


def _headline(view: View, snapshot: Snapshot, ruling: Ruling | None) -> h.Node:
    sheet = view.night.sheet
    if ruling is None:
        title = f"Round {len(sheet.rounds) + 1}" if sheet else "Just watching"
        about: h.Node = (
            [name(sheet.names[sheet.dealer]), f" deals. {rules_title(sheet)}."] if sheet else "No score is kept."
        )
        return h.section(".verdict.idle")[h.h2[title], h.p[about]]
    play, pile = ruling.play, snapshot.state.row.get(ruling.play.pile)
    earlier = dialogs.proof(view, ruling.picture_jpeg, view.tap(view.open, dialogs.recent_verdicts))
    still_open = pile is not None and _status(pile) not in (None, Status.LEGAL)
    # Half a pair turns out to be a foul only once it has been cleared, and the chime needs its reason.
    announced = any(notice.repeats_ruling for notice in snapshot.notices)
    if play.status is not Status.LEGAL and not still_open and not announced:
        settled = "Allowed" if pile and pile.allowed else "Taken back" if pile else "Cleared away"
        words = f"The {' and '.join(map(card_name, play.cards))} on the {card_name(ruling.target)}. Play on."
        return h.section(".verdict.idle", role="status")[h.h2[settled], h.p[words], earlier]
    disputed = buttons(
        button("Allow it", view.tap(view.night.table.tell, events.PlayAllowed(pile=play.pile))),
        play.other_rules_allow and other_way(view, ruling.target, play.cards),
    )
    return verdict(play.status, play.reason, earlier, still_open and play.status is not Status.WAITING and disputed)


def _told(snapshot: Snapshot, ruling: Ruling | None) -> h.Node:
    """What is owed, and whatever the referee has said that the verdict does not."""
    shown = ruling.play.reason if ruling else ""
    notices = [notice for notice in snapshot.notices if not (shown and notice.repeats_ruling)][-2:]
    owed = [prompt.text for prompt in snapshot.prompts if str(prompt.text) != shown]
    return [
        snapshot.ended and not snapshot.trouble and note("The video has ended."),
        [note(notice.text, "bad" if notice.tone is Tone.FOUL else "ask") for notice in reversed(notices)],
        [h.p(".prompt")[text] for text in owed],
    ]


def _players(view: View, sheet: Sheet, snapshot: Snapshot, watching: bool) -> h.Node:
    def player(seat: Seat) -> h.Node:
        place, state = sheet.seat_of(seat.player), snapshot.state
        followed = watching and place is not None and place < len(state.hand_sizes)
        size = state.hand_sizes[place] if followed and place is not None else None
        on_turn = followed and state.player == place and not state.between_rounds
        about = (
            "sits out"
            if place is None
            else ""
            if not followed
            else "? cards"
            if size is None
            else counted(size, "card")
        )
        tap = view.tap(view.open, dialogs.player, place) if followed else view.tap(view.go, "scores")
        return h.button(".player", tap, type="button", aria_current="true" if on_turn else None)[
            h.span(".who")[on_turn and "▶ ", name(seat.name)],
            h.span(".held")[about],
            h.b(".total")[sheet.totals[seat.player]],
            progress(sheet, seat.player),
        ]

    many = len(sheet.seats) > 3
    return h.section(class_=["players", many and "many"], aria_label="Players")[[player(seat) for seat in sheet.seats]]


def _controls(view: View, snapshot: Snapshot, watching: bool) -> h.Node:
    night, state = view.night, snapshot.state
    sheet, tell = night.sheet, night.table.tell
    if snapshot.undo or not (sheet and sheet.rounds):
        undo = button("Undo", view.tap(tell, events.Undone()), "small", disabled=not snapshot.undo)
    else:
        question = f"Take round {len(sheet.rounds)} off the score sheet?"
        removal = RoundRemoved(round_id=sheet.rounds[-1].round_id)
        undo = button("Undo", confirming(view, question, "Take it off", night.write, removal), "small")
    following = 0 if state.player is None else (state.player + 1) % len(state.players)
    pause = events.Resumed() if state.paused else events.Paused()
    live = [
        button("Next player", view.tap(tell, events.TurnPassed(player=following)), "small", not state.players),
        button("Drew a card", view.tap(tell, events.Drew(player=state.player or 0)), "small", state.player is None),
        button("Read afresh", view.tap(tell, events.RowRead()), "small"),
        button("Carry on" if state.paused else "Pause", view.tap(tell, pause), "small"),
        button("Sound", view.tap(view.open, dialogs.sound), "small"),
    ]
    if sheet is None:
        main = button("New game", view.tap(view.go, "new"), "main")
    else:
        label = "Go on scoring" if night.tally else "Score the round"
        main = button(label, view.tap(start_scoring, view), "main", disabled=sheet.over)
    without_camera = [
        button("Is this legal?", view.tap(view.go, "legal"), "small"),
        button("Players, rules", view.tap(view.go, "players"), "small", disabled=sheet is None),
    ]
    return h.div(".controls")[undo, live if watching else without_camera, main]
