"""The top of Review: what needs checking in a game, one thing at a time, with the taps that settle it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import html, text
from companion.dashboard.kit.widgets import note
from companion.dashboard.pages import mistake, result
from companion.dashboard.pages.table.play_by_play import close_up, which_card
from companion.dashboard.parts.films import clock, picture, troubles_in
from companion.dashboard.parts.moves import hands_as_counted, row_as_it_lay, standing
from companion.dashboard.view import View
from companion.errors import InputError
from companion.record.entries import Played, Status
from companion.record.rounds import Moment, Record, Round
from companion.referee import commands
from companion.referee.notices import Answer, answers_to
from companion.review.wording import reason_for, sentence
from companion.storage.films import film_of
from companion.words import Message


def show(view: View, game_id: str, record: Record) -> None:
    film = film_of(view.night.games, game_id)
    if film and view.sees_camera and not Path(film.path).is_file():
        html(note(Message("film-gone", name=film.name)))
    html(bool(troubles := troubles_in(film)) and h.div(".film")[troubles])
    if not (checks := [*record.to_be_checked, *unsettled_plays(record, with_fouls=film is not None)]):
        return
    key = f"check-{game_id}"
    place = st.session_state.get(key, 0) % len(checks)
    st.subheader(text(Message("checks-title", place=place + 1, count=len(checks))), anchor=False)
    with st.container(key="checks"):
        check = checks[place]
        _round(view, game_id, record, check) if isinstance(check, Round) else _play(view, game_id, record, check)
        with st.container(horizontal=True, gap="xsmall"):
            if isinstance(check, Round):
                _offer(view, Message("check-open"), view.open, result.checking, game_id, check.id, main=True)
            else:
                _answers(view, game_id, check)
            if len(checks) > 1:
                _offer(view, Message("checks-skip"), partial(st.session_state.update, {key: place + 1}))


def unsettled_plays(record: Record, with_fouls: bool) -> list[Moment]:
    """The doubtful ones first. Fouls that were called at the table have been dealt with there."""
    plays = [
        (play.status, move)
        for played in record.rounds
        if not played.removed
        for move in played.moves
        if isinstance(play := move.act, Played) and not play.taken_back
        if play.status is Status.DOUBTFUL or (with_fouls and play.id not in played.vouched)
    ]
    return [move for wanted in (Status.DOUBTFUL, Status.ILLEGAL) for status, move in plays if status is wanted]


def move_buttons(view: View, game_id: str, move: Moment) -> None:
    """For the move that Review has stepped to."""
    with st.container(horizontal=True, gap="xsmall"):
        _offer(view, Message("checks-put-right"), view.open, close_up, move.act.id, key="move")
        _offer(view, Message("mistake-button"), mistake.about_move, view, game_id, move.act.id)


def _round(view: View, game_id: str, record: Record, played: Round) -> None:
    hands = played.count is not None and hands_as_counted(record.sheet, played.count, played.players)
    told = h.div[h.h3[Message("check-title", round=played.number)], result.why_unscored(record, played), hands]
    html(h.section(".to-check")[told, picture(view, game_id, played)])


def _play(view: View, game_id: str, record: Record, move: Moment) -> None:
    played, seconds = record.round_of(move.act.id), move.step.seconds if film_of(view.night.games, game_id) else None
    when = [
        Message("table-round", round=played.number) if played else None,
        f" · {clock(seconds)}" if seconds else None,
    ]
    told = h.div[
        h.p(".quiet")[h.span[when], standing(move.act)],
        h.h3[sentence(move, record.sheet.names)],
        row_as_it_lay(move),
        isinstance(move.act, Played) and h.p[reason_for(move.act)],
    ]
    html(h.section(".to-check")[told, picture(view, game_id, move.act)])


def _answers(view: View, game_id: str, move: Moment) -> None:
    if not isinstance(play := move.act, Played):
        return
    answers = [
        Answer(Message("checks-foul-stands"), (commands.Confirm(play.id),)),
        Answer(Message("checks-allow"), (commands.Allow(play.id),)),
    ]
    if play.status is Status.DOUBTFUL:
        # Answers that clear a pile or end the round speak of the table as it is now, not as it was.
        answers = [one for one in answers_to(play) if all(isinstance(said, commands.Correction) for said in one.says)]
        answers.append(Answer(Message("moves-strike"), (commands.Strike(play.id),)))
    for answer in answers:
        if answer.pick:
            _offer(view, answer.label, view.open, which_card, *answer.pick, None)
        else:
            _offer(view, answer.label, partial(view.night.tell, *answer.says, game_id=game_id), key=str(play.id))
    _offer(view, Message("checks-put-right"), view.open, close_up, play.id)


def _offer(
    view: View, label: Message, function: Callable[..., object], *arguments: object, main: bool = False, key: str = ""
) -> None:
    """With a `key` of its own, the second half of a double click cannot answer the next question."""
    if st.button(text(label), key=f"check-{label.code}-{key}", type="primary" if main else "secondary"):
        try:
            function(*arguments)
        except InputError as error:  # another device has settled it meanwhile
            view.say(error.message, is_error=True)
        st.rerun()
