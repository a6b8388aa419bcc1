"""How a round ends, on every device: hands being shown, a round to be checked, its result, and the game's winner."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, panel
from companion.dashboard.pages import mistake, score
from companion.dashboard.pages.score_line import Counting
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.moves import hands_as_counted, hands_as_scored
from companion.dashboard.parts.share import share_button
from companion.dashboard.parts.sheet_changes import asking_first, change_sheet
from companion.dashboard.parts.standings import colour_of, outcome, ranking, rematch, scoreboard, to_go
from companion.dashboard.view import View
from companion.live.snapshot import Snapshot
from companion.record.rounds import Record, Round
from companion.referee import commands
from companion.review.highlights import recap
from companion.words import Message, say

_CONFETTI = 24
# A game that was left yesterday takes over no page but the Table.
_FOLLOWS_FOR = timedelta(minutes=10)


@dataclass(eq=False)
class _Closed:
    """The screen that this device has left, to get back to its page before the next deal."""

    screen: object = None


def ending(view: View) -> tuple[str, h.Node] | None:
    """The screen that takes the place of a page which follows the evening, and its name."""
    now, closed = view.night.now, view.kept(_Closed).screen
    is_table = view.page == "table"
    if (sheet := now.sheet) is None or not (is_table or datetime.now(UTC) - now.record.steps[-1].at < _FOLLOWS_FOR):
        return None
    played, scored = now.record.round, now.record.just_scored
    if sheet.over:
        end = (now.game_id, *sheet.winners, "over")
        close = not is_table and button(Message("close"), view.tap(_close, view, end), "small")
        return ("result", _game_over(view, now, close)) if is_table or closed != end else None
    if scored and closed != (screen := (now.game_id, scored.id, scored.score)):
        return "result", _round_over(view, now, scored, screen)
    if not view.is_host and (played.ended or played.count) and closed != (own := (now.game_id, played.id)):
        back = button(Message("count-back"), view.tap(_close, view, own), "small")
        return "score", [_own_hand(view, now), h.div(".own-count")[buttons(back)]]
    return None


def _close(view: View, screen: object, *said: commands.Command) -> None:
    view.night.tell(*said)
    view.kept(_Closed).screen = screen


def _own_hand(view: View, now: Snapshot) -> h.Node:
    played, player = now.record.round, view.player_in(now)
    if counting := played.count and Counting.of(view):
        return score.own_line(view, counting)
    if player is None or player == played.winner or player not in played.players:
        return h.div(".own-count")[score.you_won(player) if player == played.winner else panel(_who_is_out(now))]
    return h.div(".own-count")[
        panel(_who_is_out(now), score.draws_owed(played, player), h.p[Message("result-lay-yours")])
    ]


def _who_is_out(now: Snapshot) -> Message:
    winner = now.record.round.winner
    return Message("result-round-over") if winner is None else Message("voice-out", name=now.record.sheet.names[winner])


def _round_over(view: View, now: Snapshot, played: Round, screen: object) -> h.Node:
    sheet, following, won = now.record.sheet, now.record.round, played.score
    if won is None:
        return None
    if now.camera.source:
        onwards = button(Message("count-back"), view.tap(_close, view, screen), "small")
    else:  # nothing will see the next deal, so the table says when it has come
        deal = [commands.Deal()] if view.is_host else []
        onwards = button(Message("result-next"), view.tap(_close, view, screen, *deal), "main")
    return [
        h.div(class_=["heading", "won", colour_of(won.winner)])[
            h.h1[Message("count-went-out", name=sheet.names[won.winner], round=played.number)], voice_switch()
        ],
        waiting_rounds(view, now),
        camera_trouble(view, now),
        h.div(".result")[
            _sum(now.record, played),
            scoreboard(
                sheet,
                sheet.listed,
                lit=won.winner,
                about=partial(to_go, sheet),
                just_won=played.id,
            ),
        ],
        h.div(".controls")[
            following.dealer is not None
            and h.p(".next-deal")[Message("result-deals", name=sheet.names[following.dealer], round=following.number)],
            h.div[view.is_host and undo_button(view, now), mistake.mistake_button(view), onwards],
        ],
    ]


def _sum(record: Record, played: Round) -> h.Node:
    if (won := played.score) is None:
        return None
    has_more = len(won.hands) > 1 or any(hand.ranks for hand in won.hands)
    return h.section(class_=["sum", colour_of(won.winner)])[
        has_more and hands_as_scored(record.sheet, won),
        h.p(".gained")[
            h.span[Message("result-for", name=record.sheet.names[won.winner], round=played.number)],
            h.b[f"+{won.points}"],
        ],
    ]


def _game_over(view: View, now: Snapshot, close: h.Node) -> h.Node:
    record, sheet = now.record, now.record.sheet
    last = None if sheet.ended_early else record.just_scored
    moments = [
        h.li[h.p[moment.text], spread([drawn(card) for card in moment.cards])]
        for moment in (recap(record) if sheet.winners else ())
    ]
    deals_again = now.camera.has_picture and not now.camera.ended and not sheet.ended_early
    next_game = [
        undo_button(view, now),
        button(Message("winner-review"), view.tap(view.go, "review", now.game_id), "small"),
        button(Message("new-game"), view.tap(view.go, "new"), "main" if view.running.in_demo else "small"),
        not view.running.in_demo and button(Message("rematch"), view.tap(rematch, view, now.game_id), "main"),
    ]
    return [
        bool(sheet.winners)
        and h.div(".confetti", aria_hidden="true")[
            [h.i(style=f"--n: {piece}; --late: {piece * piece * 7 % 23}") for piece in range(_CONFETTI)]
        ],
        h.div(".heading.won.celebration")[h.h1[outcome(sheet)], voice_switch()],
        waiting_rounds(view, now),
        h.div(".result")[
            last is not None and _sum(record, last),
            scoreboard(
                sheet,
                dict(ranking(sheet)),
                lit=sheet.winners[0] if len(sheet.winners) == 1 else None,
                just_won=last.id if last else None,
            ),
        ],
        bool(moments) and h.ul(".moments")[moments],
        h.div(".controls")[
            deals_again and h.p(".next-deal")[Message("result-deal-again")],
            h.div[close, share_button(view, now.game_id), view.is_host and next_game],
        ],
    ]


def being_shown(view: View, now: Snapshot) -> h.Node:
    """The round on the table, from the last card until its score."""
    record, played = now.record, now.record.round
    if (count := played.count) is None:
        line: h.Node = h.p[Message("result-lay-cards")]
    else:
        line = score.snag_note(record, count) or h.p[Message("check-about" if count.shown else "table-scoring")]
    play_on = played.ended is not None and button(Message("result-play-on"), view.telling(commands.PlayOn()), "small")
    settle = now.game_id and played.is_to_be_checked and _settling(view, now.game_id, record, played, "small")
    return h.section(".panel.being-shown")[
        h.h2[_who_is_out(now)],
        line,
        count is not None and hands_as_counted(record.sheet, count, played.players),
        view.is_host and bool(settle or play_on) and buttons(settle, play_on),
    ]


def waiting_rounds(view: View, now: Snapshot) -> h.Node:
    """A line for the rounds that play has left behind without a score."""
    waiting = [one for one in now.record.to_be_checked if one.is_past or now.record.sheet.over]
    if not waiting or now.game_id is None:
        return None
    return h.div(".trouble.waits")[
        h.b(".sign", aria_hidden="true")["?"],
        h.p[Message("check-waiting", rounds=[one.number for one in waiting])],
        view.is_host
        and button(Message("check-open"), view.tap(view.open, checking, now.game_id, waiting[0].id), "small"),
    ]


def checking(view: View, game_id: str, round_id: int) -> h.Node:
    record = view.night.record_of(game_id)
    played = record.round_with(round_id)
    return to_be_checked(view, game_id, record, played, "main") if played and played.is_to_be_checked else None


def to_be_checked(view: View, game_id: str, record: Record, played: Round, look: str) -> h.Node:
    """What is known of a round that has no score, and the ways to settle it. The first of them gets the `look`."""
    count = played.count
    nobody = button(Message("check-nobody"), asking_first(view, game_id, commands.RemoveRound(played.id)), "small")
    told: h.Node = [
        h.h2[Message("check-title", round=played.number)],
        why_unscored(record, played),
        count is not None and hands_as_counted(record.sheet, count, played.players),
        view.is_host and buttons(_settling(view, game_id, record, played, look), nobody),
    ]
    return h.div(".checking")[h.div[told], score.shown_hands(view, game_id, played)]


def why_unscored(record: Record, played: Round) -> h.Node:
    count, names = played.count, record.sheet.names
    why = Message("check-nothing-read" if count is None else "check-about")
    if count and count.snag and not count.edited:
        who = Message("check-somebody") if count.snag.player is None else names[count.snag.player]
        why = Message(f"check-missing-{count.snag.missing}", name=who)
    return h.p[played.winner is not None and [Message("check-went-out", name=names[played.winner]), " "], why]


def _settling(view: View, game_id: str, record: Record, played: Round, look: str) -> h.Node:
    """A count with a gap in it is never booked by one tap."""
    count, correct = played.count, view.tap(score.start_scoring, view, game_id, played.id)
    if count is None or count.winner is None or not count.filled or count.doubts or count.missing(played.players):
        return button(Message("check-finish"), correct, look)
    give = Message("count-give", points=count.points, name=record.sheet.names[count.winner])
    return [
        button(give, view.tap(change_sheet, view, game_id, commands.SaveCount(played.id, count)), look),
        button(Message("check-correct"), correct, "small"),
    ]


def undo_button(view: View, now: Snapshot) -> h.Node:
    """A player's own phone takes back what was tapped in at the table, but no score."""
    undo = now.undo
    if undo is None or (undo.changes_sheet and not view.is_host):
        return button(Message("undo"), {}, "small undo", disabled=True)
    return button(undo.label, view.telling(commands.Undo(undo.step), game_id=now.game_id), "small undo")


def camera_trouble(view: View, now: Snapshot) -> h.Node:
    """An evening that nobody operates must say when it has stopped following, whichever screen is up."""
    if view.night.hands.showing:
        words: h.Node = [h.b[Message("camera-no-peeking")], " ", Message("camera-hand-shown")]
        way = button(Message("camera-show-table"), view.tap(view.night.hands.stop_showing), "small")
    elif now.camera.paused:
        words = [h.b[Message("picture-paused")], ". ", Message("picture-camera-off")]
        way = button(Message("picture-carry-on"), view.tap(view.running.carry_on), "small")
    elif now.trouble or now.camera.ended:
        words = [h.b[Message("picture-lost")], " ", now.trouble] if now.trouble else h.b[Message("picture-ended")]
        way = button(Message("picture-without"), view.tap(view.running.watch, None), "small")
    else:
        return None
    return h.div(".trouble")[h.b(".sign", aria_hidden="true")["!"], h.p[words], view.is_host and way]


def voice_switch() -> h.Element:
    """The browser keeps the choice. Its style sheet shows the words when a tap is needed before it may speak."""
    return h.label(".voice", title=say(Message("voice-offer")))[
        h.input(type="checkbox", data_sound="speech", aria_label=say(Message("voice-offer"))),
        h.svg(viewBox="0 0 24 24", aria_hidden="true")[
            h.path(d="M3 9v6h4l5 5V4L7 9z", fill="currentColor"),
            h.path(".on", d="M15.5 8.5a5 5 0 0 1 0 7M18 5.5a9 9 0 0 1 0 13"),
            h.path(".off", d="M16 9l6 6M22 9l-6 6"),
        ],
    ]
