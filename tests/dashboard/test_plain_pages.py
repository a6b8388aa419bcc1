import pytest
import streamlit as st

from companion.dashboard.kit import plain
from companion.dashboard.server.links import Visitor
from companion.dashboard.site_map import HOSTS, PAGES, Page
from companion.errors import InputError
from companion.words import Message
from tests.plain_pages import as_shown


def show(view):
    st.metric(plain.text(Message("cards", count=2)), view.about)
    if st.button("away"):
        view.go("ask")
    if st.button("fail"):
        raise InputError(Message("no-game-yet"))


@pytest.fixture(autouse=True)
def page(monkeypatch):
    monkeypatch.setitem(PAGES, "trial", Page(show, HOSTS, "scores", plain=True))


def test_a_plain_page_speaks_the_devices_language_and_knows_what_it_is_about(open_page):
    app = open_page("trial", "42", language="es")
    assert (app.metric[0].label, app.metric[0].value) == ("2 cartas", "42")
    assert as_shown(app.button[1].click().run().error[0].value) == "Aún no hay partida"


def test_a_plain_page_leads_to_another_page(open_page):
    app = open_page("trial", "42").button[0].click().run()
    assert (app.session_state.view.page, len(app.metric)) == ("ask", 0)
    assert "about" not in app.query_params


def test_a_seat_cannot_open_a_hosts_plain_page(open_page):
    app = open_page("trial", visitor=Visitor("seat", "ann"))
    assert (app.session_state.view.page, len(app.metric)) == ("hint", 0)
