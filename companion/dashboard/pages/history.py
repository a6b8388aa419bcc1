"""Saved games. A plain Streamlit page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import htpy as h
import streamlit as st

from companion.dashboard.kit.plain import download, html, text
from companion.dashboard.kit.widgets import button, buttons, note
from companion.dashboard.parts.share import share_button
from companion.dashboard.parts.standings import about_game, outcome, rematch, resume, totals_line, when_started
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.sheet import name_key
from companion.record.figures import wins
from companion.storage.exchange import MOST_IMPORT_MEGABYTES, export_csv, export_json, import_json
from companion.storage.games import SavedGame, SavedGames
from companion.words import Message, Words, say

_AT_A_TIME = 10


@dataclass
class _Visit:
    shown: int = _AT_A_TIME
    uploads: int = 0
    imported: Words | None = None
    refused: Words | None = None

    def show_more(self) -> None:
        self.shown += _AT_A_TIME


def show(view: View) -> None:
    st.title(text(Message("menu-history")), anchor=False)
    if view.running.in_demo:
        st.info(text(Message("history-in-demo")))
        return
    games = view.night.games.all()
    for trouble in view.night.games.unreadable():
        st.error(text(trouble))
    left, right = st.columns([3, 2], gap="large")
    with left:
        _games(view, games)
    with right:
        _wins(games)
        _files(view)


def _games(view: View, games: list[SavedGame]) -> None:
    visit = view.page_draft(_Visit)
    if not games:
        st.info(text(Message("games-none")))
    if len(games) > _AT_A_TIME and (wanted := name_key(st.text_input(text(Message("history-find")), key="find"))):
        games = [game for game in games if any(wanted in name_key(name) for name in game.sheet.names.values())]
        st.caption(text(Message("history-found", count=len(games))))
    for game in games[: visit.shown]:
        with st.container(gap="xsmall", key=f"saved-{game.id}"):
            _game(view, game)
    if len(games) > visit.shown:
        st.button(text(Message("history-older")), key="older", on_click=visit.show_more)


def _game(view: View, game: SavedGame) -> None:
    sheet, is_tonights = game.sheet, game.id == view.night.now.game_id and not game.sheet.over
    st.subheader(text(Message("history-being-played") if is_tonights else outcome(sheet)), anchor=False)
    html(totals_line(sheet))
    st.caption(text(about_game(game)))
    if game.to_be_checked:
        html(note(Message("history-to-be-checked", rounds=game.to_be_checked), "ask"))

    def offer(label: Message, function: Callable[..., object], *arguments: object) -> None:
        st.button(text(label), key=f"{label.code}-{game.id}", on_click=_attempt, args=(view, function, *arguments))

    with st.container(horizontal=True, gap="xsmall"):
        offer(Message("history-review"), view.go, "review", game.id)
        html(share_button(view, game.id, "download"), fitted=True)
        if not sheet.over:
            offer(Message("history-resume"), _take_to_table, view, resume, game)
        offer(Message("history-edit"), view.go, "scores", game.id)
        if not is_tonights:
            offer(Message("rematch"), _take_to_table, view, rematch, game)
        if view.at_laptop:
            offer(Message("history-delete"), view.open, _ask_to_delete, game)


def _attempt(view: View, function: Callable[..., object], *arguments: object) -> None:
    """Another device may have deleted the game since this page was drawn."""
    try:
        function(*arguments)
    except InputError as error:
        view.say(error.message, is_error=True)


def _take_to_table(view: View, take: Callable[[View, str], None], game: SavedGame) -> None:
    sheet = view.night.now.sheet
    if sheet and not sheet.over and game.id != view.night.now.game_id:
        view.open(_ask_to_put_aside, take, game.id)
    else:
        take(view, game.id)


def _ask_to_put_aside(view: View, take: Callable[[View, str], None], game_id: str) -> h.Node:
    return (sheet := view.night.now.sheet) is not None and [
        h.h2[Message("history-put-aside")],
        totals_line(sheet),
        h.p[Message("history-put-aside-why")],
        buttons(
            button(Message("history-put-aside-yes"), view.tap(take, view, game_id), "main"),
            button(Message("cancel"), view.tap(view.dismiss)),
        ),
    ]


def _ask_to_delete(view: View, game: SavedGame) -> h.Node:
    return [
        h.h2[Message("history-delete-question", date=when_started(game))],
        totals_line(game.sheet),
        h.p[Message("history-delete-why")],
        buttons(
            button(Message("history-delete-yes"), view.tap(view.night.delete, game.id), "danger"),
            button(Message("cancel"), view.tap(view.dismiss)),
        ),
    ]


def _wins(games: list[SavedGame]) -> None:
    if standings := wins(game.sheet for game in games):
        st.subheader(text(Message("history-wins")), anchor=False)
        player, won, played = (say(Message(code)) for code in ("column-player", "history-wins", "column-games"))
        rows = [{player: own.name, won: own.wins, played: own.games} for own in standings]
        st.dataframe(rows, hide_index=True)


def _files(view: View) -> None:
    visit = view.page_draft(_Visit)
    st.subheader(text(Message("history-files")), anchor=False)
    with st.container(horizontal=True, gap="xsmall"):
        download(Message("history-csv"), view.download("dos-games.csv", partial(_export, view, export_csv)))
        download(Message("history-json"), view.download("dos-games.json", partial(_export, view, export_json)))
    if view.at_laptop:
        key = f"backup-{visit.uploads}"
        st.file_uploader(
            text(Message("history-import")),
            key=key,
            on_change=_import,
            args=(view, key),
            max_upload_size=MOST_IMPORT_MEGABYTES,
        )
    if visit.imported:
        st.success(text(visit.imported))
    if visit.refused:
        st.error(text(visit.refused))


def _export(view: View, export: Callable[[SavedGames], Iterable[bytes]]) -> bytes:
    return b"".join(export(view.running.real_night.games))


def _import(view: View, key: str) -> None:
    visit, file = view.page_draft(_Visit), st.session_state[key]
    if file is None:
        return
    visit.uploads, visit.imported, visit.refused = visit.uploads + 1, None, None  # a new key empties the uploader
    try:
        visit.imported = view.night.with_games(partial(import_json, data=file.getvalue(), name=file.name)).message
    except InputError as error:
        visit.refused = error.message
