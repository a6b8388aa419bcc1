"""A saved game, move by move and in figures. A plain Streamlit page."""

from dataclasses import asdict
from functools import partial
from itertools import accumulate

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import html, text
from companion.dashboard.pages import review_checks
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.charts import lines_by_player
from companion.dashboard.parts.films import picture
from companion.dashboard.parts.moves import row_as_it_lay, standing
from companion.dashboard.parts.share import share_button
from companion.dashboard.parts.standings import about_game, outcome, ranking
from companion.dashboard.view import View
from companion.game.sheet import Sheet
from companion.record.entries import Played
from companion.record.figures import added_up, figures_of
from companion.record.rounds import Moment, Record, Round
from companion.review.wording import deed, player_of, reason_for, sentence, standing_of
from companion.words import Message, say


def show(view: View) -> None:
    if not (game_id := view.about or view.night.now.game_id):
        st.info(text(Message("review-no-game")))
        return
    game = view.night.games.find(game_id)
    record = view.night.record_of(game.id)
    sheet = record.sheet
    left, right = st.columns(2, vertical_alignment="center")
    with left.container(gap=None):
        st.title(text(outcome(sheet)), anchor=False)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(text(about_game(game)), width="content")
            html(share_button(view, game.id, "download"), fitted=True)
    with right.container(horizontal=True, gap="xsmall", key="final-totals"):
        for player, total in ranking(sheet):
            st.metric(text(sheet.names[player]), total)
    if not record.rounds:
        st.info(text(Message("show-nothing")))
        return
    review_checks.show(view, game.id, record)
    _rounds(view, record, game.id)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _totals(sheet)
    with right:
        _figures(view, record)


def _rounds(view: View, record: Record, game_id: str) -> None:
    st.subheader(text(Message("review-moves")), anchor=False)
    titles = [say(_title(record, played)) for played in record.rounds]
    latest = max((place for place, played in enumerate(record.rounds) if played.has_moves), default=0)
    key = f"round-{game_id}"
    label, places = text(Message("column-round")), range(len(titles))
    place = st.selectbox(label, places, latest, titles.__getitem__, key, label_visibility="collapsed", filter_mode=None)
    played = record.rounds[place]
    if played.has_moves:
        _step_through(view, game_id, record.sheet, played.moves, f"{key}-{played.id}")
    else:
        st.info(text(Message("review-no-moves")))
    if played.score and (cards := [card for hand in played.score.hands for card in hand.cards]):
        st.caption(text(Message("review-counted")))
        html(h.div(".counted-cards")[spread([drawn(card) for card in cards])])


def _title(record: Record, played: Round) -> Message:
    if (score := played.score) and not played.removed:
        return Message("review-round", round=played.number, name=record.sheet.names[score.winner], points=score.points)
    is_open = played is record.round and not record.sheet.over
    return Message("review-round-open" if is_open else "review-round-unscored", round=played.number)


def _step_through(view: View, game_id: str, sheet: Sheet, moves: list[Moment], key: str) -> None:
    step = st.session_state[key] = min(st.session_state.get(key, 1), len(moves))
    move = moves[step - 1]
    left, right = st.columns(2, gap="medium")
    with left:
        html(
            h.section(".reviewed", aria_live="polite")[
                h.p(".quiet")[Message("move-turn", turn=max(move.after.turn, 1)), standing(move.act)],
                h.h3[sentence(move, sheet.names)],
                row_as_it_lay(move),
                isinstance(move.act, Played) and h.p[reason_for(move.act)],
            ]
        )
        with st.container(horizontal=True, gap="small"):
            for label, to in ((Message("review-previous"), step - 1), (Message("review-next"), step + 1)):
                go, is_end = partial(st.session_state.update, {key: to}), not 1 <= to <= len(moves)
                st.button(text(label), key=label.code, on_click=go, disabled=is_end, width="stretch")
        if len(moves) > 1:
            st.slider(text(Message("review-move-of", count=len(moves))), 1, len(moves), key=key)
        review_checks.move_buttons(view, game_id, move)
    with right:
        html(picture(view, game_id, move.act))
        _hand_sizes(sheet, moves, step)
    with st.expander(text(Message("review-all-moves"))):
        st.dataframe([_as_row(number, move, sheet) for number, move in enumerate(moves, 1)], hide_index=True)


def _as_row(number: int, move: Moment, sheet: Sheet) -> dict[str, str | int]:
    return {
        say(Message("column-move")): number,
        say(Message("column-turn")): max(move.after.turn, 1),
        say(Message("column-player")): player_of(move, sheet.names) or "",
        say(Message("column-deed")): say(deed(move)),
        say(Message("column-verdict")): say(standing_of(move.act)) if isinstance(move.act, Played) else "",
    }


def _hand_sizes(sheet: Sheet, moves: list[Moment], step: int) -> None:
    points = [
        (number, player, size)
        for number, move in enumerate(moves, 1)
        for player in move.after.players
        if (size := move.after.hands[player]) is not None
    ]
    if points:
        lines_by_player(points, sheet.names, Message("column-move"), Message("review-hand-sizes"), x=step)


def _totals(sheet: Sheet) -> None:
    scores = [line.score for line in sheet.lines]
    st.subheader(text(Message("review-totals")), anchor=False)
    points = [
        (number, player, total)
        for player in sheet.totals
        for number, total in enumerate(accumulate([0, *(won.points * (won.winner == player) for won in scores)]))
    ]
    lines_by_player(points, sheet.names, Message("column-round"), Message("column-points"), y=sheet.rules.target)


def _figures(view: View, record: Record) -> None:
    st.subheader(text(Message("review-players")), anchor=False)
    every_game = st.toggle(text(Message("review-all-games")), key="all-games")
    figures = added_up(game.figures for game in view.night.games.all()) if every_game else figures_of(record)
    rows = [
        {say(Message("column-player")): name}
        | {say(Message(f"figure-{figure.replace('_', '-')}")): count for figure, count in asdict(own).items()}
        for name, own in figures.items()
    ]
    st.dataframe(rows, hide_index=True, column_config={say(Message("column-player")): {"pinned": True}})
    st.caption(text(Message("review-figures-note")))
