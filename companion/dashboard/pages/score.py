"""Count the losers' cards, player by player, and put the round on the score sheet."""

from dataclasses import dataclass, field

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import button, buttons, choice, name, note, panel
from companion.dashboard.pages.score_line import Counting, LinePanel
from companion.dashboard.parts.films import picture_of
from companion.dashboard.parts.moves import line_name
from companion.dashboard.parts.picture import live_picture
from companion.dashboard.parts.sheet_changes import change_sheet
from companion.dashboard.parts.standings import colour_of
from companion.dashboard.view import View
from companion.live.snapshot import Snapshot
from companion.record.count import Count, Owner
from companion.record.rounds import Record, Round
from companion.referee.commands import Command, DropCount, Recount, SaveCount, StartCount
from companion.referee.notices import asking_for
from companion.scoring.checks import line_checks, round_checks
from companion.storage.films import film_of
from companion.words import Message, say


@dataclass
class _Chosen:
    """The line that this device is filling in, by game and round."""

    lines: dict[tuple[str, int], Owner] = field(default_factory=dict)


def scoring_button(view: View, now: Snapshot, look: str) -> h.Node:
    """A round that waits on the sheet has a button of its own, so this one is for the round on the table."""
    record = now.record
    played = record.round if record.round.has_moves and not record.being_counted else record.to_score
    label = Message("scores-go-on" if record.being_counted else "count-start")
    return button(label, view.tap(start_scoring, view, now.game_id, played.id), look)


def start_scoring(view: View, game_id: str, round_id: int) -> None:
    view.night.tell(StartCount(round_id), game_id=game_id)
    view.go("score", f"{game_id}/{round_id}")


def invitation(view: View) -> h.Node:
    """Tells a player's own phone, on whatever page, that their cards are wanted."""
    if view.is_host or (counting := Counting.of(view)) is None:
        return None
    if (player := view.player_in(counting.now)) is None or player not in counting.lines:
        return None
    label = Message("count-invitation-again" if player in counting.count.filled else "count-invitation-go")
    return h.p(".bar.invitation", role="status")[
        Message("count-invitation"), button(label, view.tap(view.go, "score"), "small")
    ]


def show(view: View) -> h.Node:
    if (counting := Counting.of(view)) is None:
        return None
    if not view.is_host:
        return own_line(view, counting)
    count, played, sheet = counting.count, counting.played, counting.sheet
    if count.winner is None:
        return h.div(".first-question")[
            _which_round(view, counting), panel(None, _who_went_out(view)), buttons(_back_button(view))
        ]
    lines = counting.lines
    unsettled = (*(shown.owner for shown in count.doubts), *counting.missing) if count.shown else ()
    chosen = view.kept(_Chosen).lines.setdefault((counting.game_id, played.id), next(iter((*unsettled, *lines))))
    owner = chosen if chosen in lines else lines[0]
    following = next((player for player in counting.missing if player != owner), None)
    onwards = (
        owner in count.filled
        and following is not None
        and buttons(button(Message("count-next", name=sheet.names[following]), _choosing(view, counting, following)))
    )
    has_camera = counting.is_on_table and view.sees_camera and counting.now.camera.has_picture
    return h.div(".counting")[
        h.div(".went-out")[
            h.h2[Message("count-went-out", name=sheet.names[count.winner], round=played.number)],
            button(Message("count-other-winner"), view.tap(view.open, _who_went_out), "small"),
            _which_round(view, counting),
        ],
        len(lines) > 1 and _lines(view, counting, owner),
        LinePanel(view, counting, owner).draw(onwards),
        h.div(".camera")[live_picture(view) if has_camera else shown_hands(view, counting.game_id, played)],
        h.div(".checks")[
            counting.is_on_table and snag_note(counting.record, count),
            sheet.rules.has_bonuses and not played.has_moves and h.p(".quiet")[Message("count-draw-first")],
            [note(check, "ask") for check in round_checks(count, played, sheet)],
        ],
        h.div(".finish")[_save_button(view, counting), _back_button(view)],
    ]


def shown_hands(view: View, game_id: str, played: Round) -> h.Node:
    """The table as it was when the camera counted it."""
    jpeg = picture_of(view, game_id, played)
    return jpeg is not None and h.img(".shown-hands", src=view.picture_address(jpeg), alt=say(Message("check-picture")))


def own_line(view: View, counting: Counting) -> h.Node:
    """What a player's own phone shows of a count."""
    count, player = counting.count, view.player_in(counting.now)
    if player is not None and player in counting.lines:
        is_asked = count.snag is not None and count.snag.player in (None, player)
        own: h.Node = [
            is_asked and snag_note(counting.record, count),
            draws_owed(counting.played, player),
            LinePanel(view, counting, player).draw(),
        ]
    else:
        own = you_won(player, count.points) if player == count.winner else panel(Message("count-you-are-out"))
    return h.div(".own-count")[own, _lines(view, counting, player), h.p(".quiet")[Message("count-host-saves")]]


def you_won(player: int | None, points: int = 0) -> h.Node:
    """The points grow as the others count."""
    return (
        player is not None
        and h.section(class_=["sum", colour_of(player)])[
            h.p(".gained")[h.span[Message("count-you-won")], h.b[f"+{points}" if points else "★"]]
        ]
    )


def snag_note(record: Record, count: Count) -> h.Node:
    """What the camera asks for, until the players take the count over."""
    return count.snag is not None and not count.edited and note(asking_for(count.snag, record), "ask")


def draws_owed(played: Round, player: int) -> h.Node:
    owed = played.table.owed.get(player, 0)
    return owed > 0 and note(Message("count-you-owe", cards=owed), "ask")


def _which_round(view: View, counting: Counting) -> h.Node:
    record, own = counting.record, counting.played
    rounds = {one.id: one for one in (*record.to_be_checked, own, *([] if record.sheet.over else [record.round]))}
    # A round that was taken off the sheet has the number of the one after it.
    numbers = {one.number for one in rounds.values()}
    choices = [
        choice(
            Message(
                "table-round" if one.has_moves or len(numbers) == len(rounds) else "count-new-round", round=one.number
            ),
            view.tap(view.dismiss) if one is own else view.tap(_change_round, view, one.id),
            one is own,
        )
        for _, one in sorted(rounds.items())
    ]
    return len(choices) > 1 and h.div(".buttons.which-round")[h.span[Message("count-which-round")], choices]


def _change_round(view: View, round_id: int) -> None:
    """What the players have entered goes with them. What the camera read stays with its own round."""
    if (counting := Counting.of(view)) is None:
        return
    count = counting.count
    moved: list[Command] = [] if count.shown or count.is_blank else [Recount(round_id, Count.with_lines_of, (count,))]
    view.night.tell(DropCount(counting.played.id, count), StartCount(round_id), *moved, game_id=counting.game_id)
    view.go("score", f"{counting.game_id}/{round_id}")


def _who_went_out(view: View) -> h.Node:
    if (counting := Counting.of(view)) is None:
        return None
    played = counting.played
    players = [
        h.span(class_=colour_of(player))[
            choice(
                name(counting.sheet.names[player]),
                view.telling(Recount(played.id, Count.choose_winner, (player,)), game_id=counting.game_id),
                counting.count.winner == player,
            )
        ]
        for player in played.players
    ]
    return [h.h2[Message("count-who-went-out", round=played.number)], h.div(".went-out-choices")[players]]


def _choosing(view: View, counting: Counting, owner: Owner) -> Attributes:
    return view.tap(_choose, view, counting.game_id, counting.played.id, owner)


def _choose(view: View, game_id: str, round_id: int, owner: Owner) -> None:
    view.kept(_Chosen).lines[game_id, round_id] = owner


def _lines(view: View, counting: Counting, chosen: Owner) -> h.Node:
    count = counting.count

    def line(owner: Owner) -> h.Node:
        asks = any(shown.owner == owner for shown in count.doubts) or any(line_checks(count, counting.played, owner))
        content = [
            h.span(".whose")[name(say(line_name(counting.sheet, owner)))],
            asks and h.b(".sign", role="img", aria_label=say(Message("count-to-check")))["?"],
            h.b(".subtotal")[count.subtotal(owner) if owner in count.filled else "\N{EN DASH}"],
        ]
        look = ["line", owner is not None and colour_of(owner)]
        if not view.is_host:
            return (owner is not None or owner in count.filled) and h.div(class_=look)[content]
        pressed = str(owner == chosen).lower()
        return h.button(_choosing(view, counting, owner), class_=look, type="button", aria_pressed=pressed)[content]

    lines = counting.lines
    return h.section(class_=["lines", len(lines) > 3 and "many"], aria_label=say(Message("count-lines")))[
        [line(owner) for owner in lines]
    ]


def _saving(view: View, counting: Counting, as_heap: bool = False) -> Attributes:
    save = SaveCount(counting.played.id, counting.count, as_heap)
    return view.tap(change_sheet, view, counting.game_id, save, _leave)


def _save_button(view: View, counting: Counting) -> h.Node:
    count = counting.count
    if count.winner is None or not count.filled:
        return button(Message("count-unfinished-short"), {}, "main", disabled=True)
    label = Message("count-give", points=count.points, name=counting.sheet.names[count.winner])
    has_loose_ends = counting.missing or count.doubts
    return button(label, view.tap(view.open, _loose_ends) if has_loose_ends else _saving(view, counting), "main")


def _loose_ends(view: View) -> h.Node:
    if (counting := Counting.of(view)) is None or (count := counting.count).winner is None or not count.filled:
        return None
    names = counting.sheet.names
    missing = [names[player] for player in counting.missing]
    unnamed = sum(shown.card is None for shown in count.doubts)
    return [
        h.h2[Message("count-sure", points=count.points, name=names[count.winner])],
        bool(missing) and note(Message("count-missing", names=missing), "ask"),
        len(count.doubts) > unnamed and note(Message("count-doubts-left", cards=len(count.doubts) - unnamed), "ask"),
        unnamed > 0 and note(Message("count-unnamed-left", cards=unnamed), "ask"),
        buttons(
            button(Message("count-go-on"), view.tap(view.dismiss), "main"),
            bool(missing) and button(Message("count-is-heap"), _saving(view, counting, as_heap=True)),
            button(Message("count-save-anyway"), _saving(view, counting)),
        ),
    ]


def _back_button(view: View) -> h.Node:
    return button(Message("count-back"), view.tap(_go_back, view))


def _go_back(view: View) -> None:
    """What the camera has read is never thrown away by going back."""
    counting = Counting.of(view)
    if counting and not counting.count.is_blank and not counting.count.shown:
        view.open(_keep_or_drop)
    else:
        _drop(view, DropCount(counting.played.id, counting.count) if counting else None)


def _keep_or_drop(view: View) -> h.Node:
    if (counting := Counting.of(view)) is None:
        return None
    return [
        h.h2[Message("count-keep-question", points=counting.count.points)],
        h.p[Message("count-keep-about")],
        buttons(
            button(Message("count-keep"), view.tap(_leave, view), "main"),
            button(
                Message("count-drop"), view.tap(_drop, view, DropCount(counting.played.id, counting.count)), "danger"
            ),
        ),
    ]


def _drop(view: View, drop: DropCount | None) -> None:
    if drop:
        view.night.tell(drop, game_id=Counting.game_named(view))
    _leave(view)


def _leave(view: View) -> None:
    if (game_id := Counting.game_named(view)) in (None, view.night.now.game_id):
        view.go("table")
    else:  # a film's game is checked from Review, which may hold more to check
        view.go("review" if film_of(view.night.games, game_id or "") else "scores", game_id or "")
