"""Look a message up in a language's Fluent files. A file is parsed only when one of its messages is first said."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, Self

from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import fluent_number

from companion.words.message import CATALOGUES, ENGLISH, Message, Value, isolated

# Fluent refuses a parameter of over 2,500 letters.
_LONGEST = 2400


@lru_cache(maxsize=4096)
def worded(message: Message, language: str) -> str:
    """Raises `LookupError` if the code is unknown, or needs a parameter that the message lacks."""
    if message.code not in _sources(language):
        if language == ENGLISH:
            raise LookupError(f"There is no message {message.code!r}.")
        return worded(message, ENGLISH)
    bundle = _bundle(_sources(language)[message.code], language)
    arguments = {name: _argument(value, language) for name, value in message.parameters}
    pattern = bundle.get_message(message.code).value
    assert pattern is not None
    text, errors = bundle.format_pattern(pattern, arguments)
    if errors:
        raise LookupError(f"{message!r} cannot be said in {language!r}: {errors[0]}")
    return str(text)


@cache
def _sources(language: str) -> dict[str, str]:
    """For each code, the text of the file that defines it."""
    files = (file for file in (CATALOGUES / language).iterdir() if file.name.endswith(".ftl"))
    texts = (file.read_text(encoding="utf-8") for file in files)
    return {code: text for text in texts for code in re.findall(r"^([a-zA-Z][\w-]*) *=", text, re.MULTILINE)}


@cache
def _bundle(source: str, language: str) -> FluentBundle:
    functions: dict[str, Any] = {name: partial(function, language) for name, function in FUNCTIONS.items()}
    bundle = FluentBundle([language], functions, use_isolating=False)
    bundle.add_resource(FluentResource(source))
    return bundle


class _Phrase(str):
    """A parameter in words, which keeps its value for the functions below."""

    value: Value

    @classmethod
    def of(cls, text: str, value: Value) -> Self:
        phrase = cls(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        phrase.value = value
        return phrase


def _argument(value: Value, language: str) -> Any:
    if isinstance(value, int | float):
        return fluent_number(value, useGrouping=False)  # a port is 8501, not 8,501
    return _Phrase.of(_text(value, language), value)


def _text(value: Value, language: str) -> str:
    if isinstance(value, Message):
        return worded(value, language)
    return _joined(value, "list-and", language) if isinstance(value, tuple) else isolated(str(value))


def _joined(items: tuple[Value, ...], code: str, language: str) -> str:
    if len(items) < 2:
        return "".join(_text(item, language) for item in items)
    return worded(Message(code, rest=Message("list-commas", items=items[:-1]), last=items[-1]), language)


def _value(argument: Any) -> Value:
    value: Value = argument.value if isinstance(argument, _Phrase) else argument
    return int(value) if isinstance(value, int) else value


def _items(argument: Any) -> tuple[Value, ...]:
    value = _value(argument)
    return value if isinstance(value, tuple) else (value,)


def _with_article(code: str, language: str, argument: Any) -> _Phrase:
    items = tuple(Message(code, thing=item) for item in _items(argument))
    return _Phrase.of(_text(items, language), items)


def _colour(language: str, argument: Any, form: str = "m") -> str:
    value = _value(argument)
    colour = dict(value.parameters)["colour"] if isinstance(value, Message) else value
    return worded(Message("colour", colour=colour, form=form), language)


def _plural(language: str, card: _Phrase) -> str:
    assert isinstance(card.value, Message)
    return worded(Message("card-plural", **dict(card.value.parameters)), language)


# What a catalogue may call, beside Fluent's NUMBER. CONTRIBUTING.md shows each.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "THE": partial(_with_article, "card-the"),
    "A": partial(_with_article, "card-a"),
    "PLURAL": _plural,
    "COLOUR": _colour,
    "OR": lambda language, items: _joined(_items(items), "list-or", language),
    "JOIN": lambda language, items, by=" ": by.join(_text(item, language) for item in _items(items)),
    "COUNT": lambda language, items: fluent_number(len(_items(items))),
    "CAP": lambda language, text: text[:1].upper() + text[1:],
    "STARTS": lambda language, text, like: "yes" if re.match(like, str(text), re.IGNORECASE) else "no",
}
