"""What the referee says: the latest verdict, its questions, and what is owed."""

import htpy as h

from companion.dashboard.kit.widgets import button, buttons
from companion.dashboard.pages.table import corrections, tapping
from companion.dashboard.pages.table.glance import Glance, status_of
from companion.dashboard.pages.table.play_by_play import close_up
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.moves import sentence
from companion.dashboard.parts.standings import rules_title
from companion.dashboard.parts.verdicts import other_way, played_on, verdict
from companion.record.entries import Status
from companion.referee import events
from companion.referee.notices import Answer, Notice, Tone
from companion.referee.prompts import Owed
from companion.review.moves import Move
from companion.review.wording import standing_of
from companion.words import Message, Words

_MOST_PRESSING = (Status.ILLEGAL, Status.DOUBTFUL, Status.WAITING)


def whose_turn(glance: Glance) -> h.Node:
    """For a player's own phone, which is looked at in a glance."""
    if glance.is_host or (seat := glance.on_turn) is None:
        return None
    if seat == glance.own_seat:
        return h.p(".whose-turn.mine", role="status")[Message("table-your-turn")]
    return h.p(".whose-turn", role="status")[Message("table-turn", name=glance.state.players[seat])]


def _latest_play(glance: Glance) -> Move | None:
    """A foul that still lies on the table matters more than a good match made after it."""
    if glance.state.between_rounds:
        return None
    plays = [move for move in reversed(glance.deals[-1].moves) if move.call]
    lying = [move for move in plays if move.lies_on(glance.state)]
    return next(iter([*(move for status in _MOST_PRESSING for move in lying if move.status is status), *plays]), None)


def latest_verdict(glance: Glance) -> h.Node:
    move = _latest_play(glance)
    if move is None or move.call is None or move.status is None:
        return _calm(*_before_play(glance))
    is_open = move.lies_on(glance.state) and move.status is not Status.LEGAL
    if move.allowed or move.taken_back or not (move.is_match or is_open):
        settled = standing_of(move) if move.allowed or move.taken_back else Message("table-cleared")
        return _calm(settled, sentence(move))
    line = move.call.line or move.call.reason
    return verdict(
        move.status,
        Message("table-by", name=move.player, line=line) if move.player and move.is_match else line,
        is_open and _ways_out(glance, move),
        cards=played_on(move.target, move.cards),
        why=move.call.why,
    )


def _calm(title: Words, line: Words) -> h.Element:
    return h.section(".verdict.idle", role="status")[h.h2[title], h.p[line]]


def _before_play(glance: Glance) -> tuple[Message, Message]:
    if (sheet := glance.sheet) is None:
        return Message("table-no-game" if glance.by_hand else "table-watching"), Message("table-no-score")
    title = Message("table-round", round=len(sheet.rounds) + 1)
    if glance.view.night.tally:
        return title, Message("table-scoring")
    return title, Message("table-deals", name=sheet.names[sheet.dealer], rules=rules_title(sheet))


def _ways_out(glance: Glance, move: Move) -> h.Node:
    view, pile = glance.view, move.pile
    if move.call is None or pile is None or move.status is Status.WAITING:
        return None
    take_back = glance.may_tap and button(Message("take-back"), view.tap(tapping.take_back, view, pile))
    if not glance.is_host:
        return take_back and buttons(take_back)
    asked = (notice for notice in glance.snapshot.notices if notice.repeats_ruling and notice.pile == pile)
    if answers := [_answer(glance, answer) for notice in asked for answer in notice.answers]:
        return buttons(answers)
    return buttons(
        take_back,
        button(Message("allow-it"), glance.telling(events.PlayAllowed(pile=pile))),
        move.call.other_rules_allow and other_way(view, move.target, move.cards),
        move.status is Status.DOUBTFUL and button(Message("table-correct"), view.tap(view.open, close_up, move.number)),
    )


def _answer(glance: Glance, answer: Answer) -> h.Node:
    view = glance.view
    tap = glance.telling(answer.word) if answer.word else view.tap(view.open, corrections.card, *answer.pick or ())
    return button(answer.label, tap, "small")


def told(glance: Glance) -> h.Node:
    """Whatever the verdict does not say already. A reminder is a prompt that has waited too long."""
    snapshot, shown = glance.snapshot, _latest_play(glance)
    if glance.is_over or glance.view.night.tally:
        return None
    on_show = shown.pile if shown and shown.lies_on(glance.state) else None
    notices = [
        notice
        for notice in snapshot.notices
        if not (notice.repeats_ruling and on_show is not None and notice.pile == on_show)
    ][-1:]  # one at a time leaves room for what is owed
    reminded = {notice.text for notice in notices}
    in_doubt = {number for number, pile in glance.state.row.items() if status_of(pile) is Status.DOUBTFUL}
    prompts = [
        prompt.text
        for prompt in snapshot.prompts
        if prompt.text not in reminded
        and prompt.pile not in in_doubt
        and not (prompt.kind is Owed.PARTNER and prompt.pile == on_show)
        and not (prompt.kind is Owed.DEAL and glance.by_hand)
    ]
    return h.div(".told")[[_notice(glance, notice) for notice in notices], [h.p(".prompt")[text] for text in prompts]]


def _notice(glance: Glance, notice: Notice) -> h.Node:
    answers = (
        glance.is_host and bool(notice.answers) and buttons([_answer(glance, answer) for answer in notice.answers])
    )
    return h.div(class_=["asked", notice.tone is Tone.FOUL and "foul"], id=f"notice-{notice.number}")[
        h.p[notice.text], spread([drawn(card) for card in notice.cards]), answers
    ]
