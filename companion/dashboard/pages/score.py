"""Count the losers' cards, player by player, and put the round on the score sheet."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, name, note, panel
from companion.dashboard.pages.score_line import LinePanel, line_name
from companion.dashboard.parts.picture import live_picture
from companion.dashboard.parts.standings import totals_line
from companion.dashboard.view import View, needs_a_game
from companion.game.sheet import Sheet
from companion.scoring.checks import line_checks, round_checks
from companion.scoring.tally import Owner, Tally
from companion.words import Message, say


@dataclass
class _Chosen:
    """The line that this device is filling in, by round."""

    lines: dict[str, Owner] = field(default_factory=dict)

    def choose(self, round_id: str, owner: Owner) -> None:
        self.lines = {round_id: owner}


def start_scoring(view: View) -> None:
    view.night.start_scoring()
    view.go("score")


def invitation(view: View) -> h.Node:
    """Tells a player's own phone, on whatever page, that their cards are wanted."""
    sheet, tally = view.night.sheet, view.night.tally
    if view.visitor.role != "seat" or view.page == "score" or sheet is None or tally is None:
        return None
    player = sheet.player_named(view.visitor.seat)
    if player is None or player not in tally.lines(sheet):
        return None
    label = Message("count-invitation-again" if player in tally.filled else "count-invitation-go")
    return h.p(".bar.invitation", role="status")[
        Message("count-invitation"), button(label, view.tap(view.go, "score"), "small main")
    ]


def show(view: View) -> h.Node:
    sheet, tally = view.night.sheet, view.night.tally
    if sheet is None:
        return needs_a_game(view)
    if tally is None:
        return _nothing_to_count(view, sheet)
    if view.visitor.role == "seat":
        return _own_line(view, sheet, tally)
    if tally.winner is None:
        return h.div(".first-question")[panel(None, _who_went_out(view)), buttons(_back_button(view))]
    lines = tally.lines(sheet)
    chosen = view.kept(_Chosen).lines.get(tally.round_id, lines[0])
    owner = chosen if chosen in lines else lines[0]
    following = next((player for player in tally.missing(sheet) if player != owner), None)
    onwards = (
        owner in tally.filled
        and following is not None
        and buttons(
            button(
                Message("count-next", name=sheet.names[following]),
                view.tap(view.kept(_Chosen).choose, tally.round_id, following),
            )
        )
    )
    return h.div(".counting")[
        h.div(".went-out")[
            h.h2[Message("count-went-out", name=sheet.names[tally.winner], round=len(sheet.rounds) + 1)],
            button(Message("count-other-winner"), view.tap(view.open, _who_went_out), "small"),
        ],
        len(lines) > 1 and _lines(view, sheet, tally, owner),
        LinePanel(view, sheet, tally, owner).draw(onwards),
        view.night.table.frame is not None and h.div(".camera")[live_picture(view)],
        h.div(".checks")[
            sheet.rules.has_bonuses and not tally.held and h.p(".quiet")[Message("count-draw-first")],
            [note(check, "ask") for check in round_checks(tally, sheet)],
        ],
        h.div(".finish")[_save_button(view, sheet, tally), _back_button(view)],
    ]


def _nothing_to_count(view: View, sheet: Sheet) -> h.Node:
    may_start = view.visitor.role != "seat" and not sheet.over
    last = sheet.rounds[-1] if sheet.rounds else None
    return panel(
        Message("count-none"),
        last is not None
        and h.p[Message("count-last", round=len(sheet.rounds), name=sheet.names[last.winner], points=last.points)],
        totals_line(sheet),
        buttons(
            may_start and button(Message("count-start"), view.tap(start_scoring, view), "main"),
            button(Message("count-see-scores"), view.tap(view.go, "scores")),
        ),
    )


def _own_line(view: View, sheet: Sheet, tally: Tally) -> h.Node:
    player = sheet.player_named(view.visitor.seat)
    if player is not None and player in tally.lines(sheet):
        own = LinePanel(view, sheet, tally, player).draw()
    else:
        own = panel(Message("count-you-won" if player is not None and player == tally.winner else "count-you-are-out"))
    return h.div(".own-count")[own, _lines(view, sheet, tally, player), h.p(".quiet")[Message("count-host-saves")]]


def _who_went_out(view: View) -> h.Node:
    sheet, tally = view.night.sheet, view.night.tally
    if sheet is None or tally is None:
        return None
    players = [
        choice(
            name(seat.name),
            view.tap(view.night.recount, tally.round_id, Tally.choose_winner, seat.player),
            tally.winner == seat.player,
        )
        for seat in sheet.playing
    ]
    return [h.h2[Message("count-who-went-out", round=len(sheet.rounds) + 1)], h.div(".went-out-choices")[players]]


def _lines(view: View, sheet: Sheet, tally: Tally, chosen: Owner) -> h.Node:
    def line(owner: Owner) -> h.Node:
        asks = any(shown.owner == owner for shown in tally.doubts) or any(line_checks(tally, owner))
        content = [
            h.span(".whose")[name(say(line_name(sheet, owner)))],
            asks and h.b(".sign", role="img", aria_label=say(Message("count-to-check")))["?"],
            h.b(".subtotal")[tally.subtotal(owner) if owner in tally.filled else "\N{EN DASH}"],
        ]
        if view.visitor.role == "seat":
            return (owner is not None or owner in tally.filled) and h.div(".line")[content]
        tap = view.tap(view.kept(_Chosen).choose, tally.round_id, owner)
        return h.button(".line", tap, type="button", aria_pressed=str(owner == chosen).lower())[content]

    lines = tally.lines(sheet)
    return h.section(class_=["lines", len(lines) > 3 and "many"], aria_label=say(Message("count-lines")))[
        [line(owner) for owner in lines]
    ]


def _save_button(view: View, sheet: Sheet, tally: Tally) -> h.Node:
    if tally.winner is None or not tally.filled:
        return button(Message("count-unfinished-short"), {}, "main", disabled=True)
    label = Message("count-give", points=tally.points, name=sheet.names[tally.winner])
    if tally.missing(sheet) or tally.doubts:
        return button(label, view.tap(view.open, _loose_ends), "main")
    return button(label, view.tap(_save, view, tally), "main")


def _loose_ends(view: View) -> h.Node:
    sheet, tally = view.night.sheet, view.night.tally
    if sheet is None or tally is None or tally.winner is None or not tally.filled:
        return None
    missing = [sheet.names[player] for player in tally.missing(sheet)]
    unnamed = sum(shown.card is None for shown in tally.doubts)
    return [
        h.h2[Message("count-sure", points=tally.points, name=sheet.names[tally.winner])],
        bool(missing) and note(Message("count-missing", names=missing), "ask"),
        len(tally.doubts) > unnamed and note(Message("count-doubts-left", cards=len(tally.doubts) - unnamed), "ask"),
        unnamed > 0 and note(Message("count-unnamed-left", cards=unnamed), "ask"),
        buttons(
            button(Message("count-go-on"), view.tap(view.dismiss), "main"),
            bool(missing) and button(Message("count-is-heap"), view.tap(_save, view, tally, True)),
            button(Message("count-save-anyway"), view.tap(_save, view, tally)),
        ),
    ]


def _save(view: View, tally: Tally, as_heap: bool = False) -> None:
    view.night.save_round(tally, as_heap)
    view.go("table")
    if (sheet := view.night.sheet) and not sheet.over and tally.winner is not None:
        code = "count-saved" if sheet.dealer == tally.winner else "count-saved-other-deals"
        view.say(Message(code, name=sheet.names[tally.winner], points=tally.points, dealer=sheet.names[sheet.dealer]))


def _back_button(view: View) -> h.Node:
    return button(Message("count-back"), view.tap(_leave, view))


def _leave(view: View) -> None:
    if (tally := view.night.tally) and not tally.is_blank:
        view.open(_keep_or_drop)
    else:
        _drop(view, tally)


def _keep_or_drop(view: View) -> h.Node:
    if (tally := view.night.tally) is None:
        return None
    return [
        h.h2[Message("count-keep-question", points=tally.points)],
        h.p[Message("count-keep-about")],
        buttons(
            button(Message("count-keep"), view.tap(view.go, "table"), "main"),
            button(Message("count-drop"), view.tap(_drop, view, tally), "danger"),
        ),
    ]


def _drop(view: View, tally: Tally | None) -> None:
    if tally:
        view.night.cancel_scoring(tally)
    view.go("table")
