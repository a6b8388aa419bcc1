"""What the referee says: one verdict, one question, and what is owed."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages import result
from companion.dashboard.pages.table import tapping
from companion.dashboard.pages.table.play_by_play import cards_to_correct, close_up, which_card
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.verdicts import other_way, played_on, verdict
from companion.dashboard.view import View
from companion.live.snapshot import Snapshot
from companion.record.entries import Played, Status
from companion.referee import commands
from companion.referee.calls import call_of
from companion.referee.notices import Notice, Tone
from companion.referee.prompts import Owed
from companion.review.wording import sentence, standing_of
from companion.words import Message

_MOST_PRESSING = (Status.ILLEGAL, Status.DOUBTFUL, Status.WAITING)


def calls(view: View, now: Snapshot) -> h.Node:
    played = now.record.round
    if played.ended or played.count:
        return h.div(".calls")[result.being_shown(view, now)]
    if not played.acts and now.camera.source is None:
        return None
    play = _latest_play(now)
    others = [notice for notice in now.notices if play is None or notice.move != play.id]
    return h.div(".calls")[
        play is not None and _verdict(view, now, play),
        [_notice(view, notice) for notice in others[-1:]],  # one at a time leaves room for what is owed
        _owed(now, play),
    ]


def _lying(now: Snapshot) -> list[Played]:
    return [pile.play for pile in now.table.row.values() if pile.play]


def _latest_play(now: Snapshot) -> Played | None:
    """A foul that still lies on the table matters more than a good match made after it."""
    plays = [act for act in reversed(now.record.round.acts.values()) if isinstance(act, Played)]
    lying = [play for play in plays if play in _lying(now)]
    return next(iter([*(play for status in _MOST_PRESSING for play in lying if play.status is status), *plays]), None)


def _verdict(view: View, now: Snapshot, play: Played) -> h.Node:
    names, ruling = now.record.sheet.names, play.ruling
    if (move := now.record.moment_of(play.id)) is None:
        return None
    asked = next((notice for notice in now.notices if notice.move == play.id and notice.answers), None)
    is_open = play.status is not Status.LEGAL and (asked is not None or play in _lying(now))
    if play.allowed or not (play.is_match or is_open):
        settled = standing_of(play) if play.allowed or play.taken_back else Message("table-cleared")
        return h.section(".verdict.idle", role="status")[h.h2[settled], h.p[sentence(move, names)]]
    call = call_of(ruling)
    line = asked.text if asked else call.line
    return verdict(
        play.status,
        Message("table-by", name=names[play.player], line=line) if play.player is not None and play.is_match else line,
        is_open and (_answers(view, asked) if asked else _ways_out(view, now, play)),
        cards=cards_to_correct(view, move, None) if view.is_host else played_on(ruling.target, play.cards),
        why=call.why,
    )


def _ways_out(view: View, now: Snapshot, play: Played) -> h.Node:
    if play.status is Status.WAITING:
        return None
    ruling = play.ruling
    take_back = tapping.may_tap(view, now) and button(Message("take-back"), view.telling(commands.TakeBack(play.pile)))
    if not view.is_host:
        return take_back and buttons(take_back)
    return buttons(
        take_back,
        button(Message("allow-it"), view.telling(commands.Allow(play.id))),
        call_of(ruling).other_rules_allow and other_way(view, ruling.target, ruling.cards),
        not take_back and button(Message("table-correct"), view.tap(view.open, close_up, play.id)),
    )


def _answers(view: View, notice: Notice) -> h.Node:
    answers = [
        button(
            answer.label,
            view.tap(view.open, which_card, *answer.pick, None) if answer.pick else view.telling(*answer.says),
            "small",
        )
        for answer in notice.answers
    ]
    if notice.tone is Tone.QUESTION and notice.move is None:
        answers.append(button(Message("answer-fine"), view.tap(view.night.dismiss, notice.key), "small"))
    return view.is_host and bool(answers) and buttons(answers)


def _notice(view: View, notice: Notice) -> h.Node:
    return h.div(class_=["asked", notice.tone is Tone.FOUL and "foul"], id=f"notice-{notice.key}")[
        h.p[notice.text], spread([drawn(card) for card in notice.cards]), _answers(view, notice)
    ]


def _owed(now: Snapshot, shown: Played | None) -> h.Node:
    """Whatever is not said already. A reminder is a prompt that has waited too long."""
    reminded = {notice.text for notice in now.notices}
    in_doubt = {play.pile for play in _lying(now) if play.status is Status.DOUBTFUL}
    return h.div(".owed")[
        [
            h.p(".prompt")[prompt.text]
            for prompt in now.prompts
            if prompt.text not in reminded
            and prompt.pile not in in_doubt
            and not (prompt.kind is Owed.PARTNER and shown and prompt.pile == shown.pile)
        ]
    ]
