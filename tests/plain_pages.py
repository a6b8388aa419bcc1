"""Open a plain Streamlit page with `AppTest`, through the real script, as some visitor."""

import re

import pytest
from streamlit.testing.v1 import AppTest

from companion.dashboard import shell
from companion.dashboard.kit import component, plain
from companion.dashboard.server.links import LAPTOP
from companion.dashboard.server.running import Running


@pytest.fixture
def running(tmp_path, monkeypatch):
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    made = Running()
    monkeypatch.setattr(Running, "current", made)
    yield made
    made.close()


@pytest.fixture
def open_page(running, monkeypatch):
    """`app.session_state.view` has the page that is open, the dialog and the latest message."""

    def opener(page, about="", visitor=LAPTOP, language="en"):
        monkeypatch.setattr(shell, "_visitor", lambda: visitor)
        monkeypatch.setattr(shell, "device_language", lambda *wishes: language)
        # Each run of an AppTest has a register of components of its own.
        monkeypatch.setattr(component, "_component", getattr(component._component, "__wrapped__", component._component))
        app = AppTest.from_string("from companion.dashboard.shell import show_page\nshow_page()", default_timeout=90)
        app.query_params.update(page=page, about=about)
        app.run()
        assert not app.exception
        return app

    return opener


def as_shown(markdown):
    """What a browser makes of `plain.text`."""
    return re.sub(r"\\(.)", r"\1", markdown.replace(plain.NOTHING, ""))
