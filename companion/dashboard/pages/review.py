"""A saved game, move by move and in figures. A plain Streamlit page, which changes nothing."""

from dataclasses import asdict
from functools import partial
from itertools import accumulate

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import html, text
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.graphs import lines_by_player
from companion.dashboard.parts.moves import row_as_it_lay, sentence, standing
from companion.dashboard.parts.standings import about_game, outcome, ranking
from companion.dashboard.view import View
from companion.review.moves import Move
from companion.review.rounds import Review, ReviewedRound, review_game
from companion.review.statistics import AllGames, figures_of
from companion.review.wording import deed, reason_for, standing_of
from companion.words import Message, say


def show(view: View) -> None:
    view.night.flush()
    review = review_game(view.night.games, view.about or view.night.game_id or "")
    sheet = review.sheet
    left, right = st.columns(2, vertical_alignment="center")
    with left.container(gap=None):
        st.title(text(outcome(sheet)), anchor=False)
        st.caption(text(about_game(review.game)))
    with right.container(horizontal=True, gap="xsmall", key="final-totals"):
        for player, total in ranking(sheet):
            st.metric(text(sheet.names[player]), total)
    if not review.rounds:
        st.info(text(Message("show-nothing")))
        return
    _rounds(review)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _totals(review)
    with right:
        _figures(view, review)


def _rounds(review: Review) -> None:
    st.subheader(text(Message("review-moves")), anchor=False)
    titles = [say(_title(review, place)) for place in range(len(review.rounds))]
    latest = max((place for place, played in enumerate(review.rounds) if played.moves), default=0)
    key = f"round-{review.game.id}"
    label, places = text(Message("column-round")), range(len(titles))
    place = st.selectbox(label, places, latest, titles.__getitem__, key, label_visibility="collapsed", filter_mode=None)
    played = review.rounds[place]
    if played.moves:
        _step_through(review, played, f"{key}-{place}")
    else:
        st.info(text(Message("review-no-moves")))
    if played.scored and played.scored.cards:
        st.caption(text(Message("review-counted")))
        html(h.div(".counted-cards")[spread([drawn(card) for card in played.scored.cards])])


def _title(review: Review, place: int) -> Message:
    played = review.rounds[place]
    if scored := played.scored:
        return Message(
            "review-round", round=played.number, name=review.sheet.names[scored.winner], points=scored.points
        )
    is_last = place == len(review.rounds) - 1 and not review.sheet.over
    return Message("review-round-open" if is_last else "review-round-unscored", round=len(review.sheet.rounds) + 1)


def _step_through(review: Review, played: ReviewedRound, key: str) -> None:
    moves = played.moves
    step = st.session_state[key] = min(st.session_state.get(key, 1), len(moves))
    move = moves[step - 1]
    left, right = st.columns(2, gap="medium")
    with left:
        html(
            h.section(".reviewed", aria_live="polite")[
                h.p(".quiet")[Message("move-turn", turn=move.turn), standing(move)],
                h.h3[sentence(move)],
                row_as_it_lay(move),
                h.p[reason_for(move)],
            ]
        )
        with st.container(horizontal=True, gap="small"):
            for label, to in ((Message("review-previous"), step - 1), (Message("review-next"), step + 1)):
                go, is_end = partial(st.session_state.update, {key: to}), not 1 <= to <= len(moves)
                st.button(text(label), key=label.code, on_click=go, disabled=is_end, width="stretch")
        if len(moves) > 1:
            st.slider(text(Message("review-move-of", count=len(moves))), 1, len(moves), key=key)
    with right:
        _hand_sizes(review, moves, step)
    with st.expander(text(Message("review-all-moves"))):
        st.dataframe([_as_row(number, move) for number, move in enumerate(moves, 1)], hide_index=True)


def _as_row(number: int, move: Move) -> dict[str, str | int]:
    return {
        say(Message("column-move")): number,
        say(Message("column-turn")): move.turn,
        say(Message("column-player")): move.player or "",
        say(Message("column-deed")): say(deed(move)),
        say(Message("column-verdict")): say(standing_of(move)) if move.call else "",
    }


def _hand_sizes(review: Review, moves: tuple[Move, ...], step: int) -> None:
    points = [
        (number, name, size)
        for number, move in enumerate(moves, 1)
        for name, size in zip(move.players, move.hand_sizes, strict=True)
        if size is not None
    ]
    if points:
        names = list(dict.fromkeys([*review.sheet.names.values(), *(name for _, name, _ in points)]))
        lines_by_player(points, names, Message("column-move"), Message("review-hand-sizes"), x=step)


def _totals(review: Review) -> None:
    sheet = review.sheet
    st.subheader(text(Message("review-totals")), anchor=False)
    points = [
        (number, sheet.names[player], total)
        for player in sheet.totals
        for number, total in enumerate(accumulate([0, *(won.points * (won.winner == player) for won in sheet.rounds)]))
    ]
    names = list(sheet.names.values())
    lines_by_player(points, names, Message("column-round"), Message("column-points"), y=sheet.rules.target)


def _figures(view: View, review: Review) -> None:
    st.subheader(text(Message("review-players")), anchor=False)
    every_game = st.toggle(text(Message("review-all-games")), key="all-games")
    with st.spinner(text(Message("review-adding-up"))):
        figures = view.kept(AllGames).figures(view.night.games) if every_game else figures_of(review)
    rows = [
        {say(Message("column-player")): name}
        | {say(Message(f"figure-{figure.replace('_', '-')}")): count for figure, count in asdict(own).items()}
        for name, own in figures.items()
    ]
    st.dataframe(rows, hide_index=True, column_config={say(Message("column-player")): {"pinned": True}})
    st.caption(text(Message("review-figures-note")))
