"""Which languages there are, and which one is being spoken to whoever is being answered."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files

ENGLISH = "en"
CATALOGUES = files("companion") / "words"
LANGUAGES = tuple(sorted(folder.name for folder in CATALOGUES.iterdir() if (folder / "common.ftl").is_file()))

SPOKEN = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return SPOKEN.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within this, and in this thread alone, `say` uses `language`."""
    token = SPOKEN.set(language)
    try:
        yield
    finally:
        SPOKEN.reset(token)


def language_for(wishes: str | None) -> str:
    """The first of a browser's languages that there is a catalogue for. Browsers list them best first.

    >>> language_for("ca-ES,es-MX;q=0.9,en;q=0.8"), language_for("fi")
    ('es', 'en')
    """
    asked = (re.split(r"[-_;]", wish.strip().lower())[0] for wish in (wishes or "").split(","))
    return next((language for language in asked if language in LANGUAGES), ENGLISH)
