"""A sentence as a value, a code and its parameters, and the language in which it is said."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from importlib.resources import files
from typing import Any, Protocol, TypeAlias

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


Value: TypeAlias = "Message | str | int | float | tuple[Value, ...]"


class Sayable(Protocol):
    """Something that has words for itself, such as a card or an error."""

    @property
    def message(self) -> "Message | str": ...


Parameter: TypeAlias = "Message | Sayable | str | float | Enum | Sequence[Parameter] | None"


@dataclass(frozen=True, init=False, repr=False)
class Message:
    """`str` gives its English. As a child of an htpy element it is said in the language of the page.

    >>> message = Message("cards", count=2)
    >>> str(message), say(message, "es")
    ('2 cards', '2 cartas')
    """

    code: str
    parameters: tuple[tuple[str, Value], ...]

    def __init__(self, code: str, /, **parameters: Parameter) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "parameters", tuple((name, _value(parameters[name])) for name in sorted(parameters)))

    def __call__(self) -> str:
        return say(self)

    def __str__(self) -> str:
        return say(self, ENGLISH)

    def __repr__(self) -> str:
        return f"Message({', '.join([repr(self.code), *(f'{name}={value!r}' for name, value in self.parameters)])})"


# Text that is no message is shown as it is: a player's name, say.
Words: TypeAlias = Message | str


def say(words: Message | Sayable | str, language: str | None = None) -> str:
    """Put into words, in `language` or else in the one being spoken."""
    message = words if isinstance(words, Message | str) else words.message
    if isinstance(message, str):
        return message
    from companion.words.catalogue import worded  # Fluent takes a while to import, and many runs say nothing

    return worded(message, language or current_language())


def isolated(text: str) -> str:
    """Typed text, such as a name, fenced so that it cannot reorder or reverse what stands beside it.

    Text that runs from left to right comes back as it is.
    """
    kinds = Counter(map(unicodedata.bidirectional, text))
    overrides = sum(kinds[kind] for kind in ("LRE", "RLE", "LRO", "RLO"))
    opened, closed = sum(kinds[kind] for kind in ("LRI", "RLI", "FSI")), kinds["PDI"]
    if not (overrides or opened or closed or kinds.keys() & {"R", "AL", "AN", "PDF"}):
        return text
    # The text's own marks must neither close the fence nor use up its end, and a new paragraph would end it.
    inside = text.replace("\N{PARAGRAPH SEPARATOR}", " ") + "\N{POP DIRECTIONAL FORMATTING}" * overrides
    return "\N{FIRST STRONG ISOLATE}" * (1 + closed) + inside + "\N{POP DIRECTIONAL ISOLATE}" * (1 + opened)


def _value(given: Any) -> Value:
    if type(given) in (str, int, float, Message):
        value: Value = given
        return value
    if given is None:
        return "none"
    if isinstance(given, bool):
        return "yes" if given else "no"
    if isinstance(given, Enum):
        return given.value if isinstance(given.value, str) else given.name.lower()
    if isinstance(given, tuple | list):
        return tuple(map(_value, given))
    if hasattr(given, "message"):
        return _value(given.message)
    return _value(given.item()) if hasattr(given, "item") else str(given)  # NumPy's numbers; paths
