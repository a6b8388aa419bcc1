"""Entries and events to JSON and back, as docs/saved-games.md describes."""

import re
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.game.entries import Entry
from companion.referee.events import Event
from companion.words import Message, from_json, to_json

TABLE_PREFIX = "table."
_CARDS = {str(card): card for card in FACES}
_hints = cache(get_type_hints)
Made = TypeVar("Made")


def kind_of(made: type) -> str:
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", made.__name__).lower()
    return TABLE_PREFIX + name if issubclass(made, Event) else name


_KINDS: dict[str, type[Entry | Event]] = {
    **{kind_of(made): made for made in Entry.__subclasses__()},
    **{kind_of(made): made for made in Event.__subclasses__()},
}


def encode(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Message):
        return to_json(value)
    if isinstance(value, Enum):
        return value.value
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    return value.item() if hasattr(value, "item") else value  # NumPy's numbers are not JSON's


def decode(kind: str, data: Any) -> Entry | Event:
    """Fields that this version does not know are ignored. Anything else amiss raises `InputError`."""
    if kind not in _KINDS:
        raise InputError(Message("saved-entry-unknown", kind=repr(kind[:40])))
    made: Entry | Event = decode_as(_KINDS[kind], data)
    return made


def decode_as(wanted: type[Made], data: Any) -> Made:
    """What `encode` made of a dataclass."""
    try:
        made: Made = _build(wanted, data)
    except (TypeError, ValueError, KeyError, OverflowError) as error:
        wrong = Message("saved-entry-wrong", kind=repr(kind_of(wanted)))
        causes = (wrong, error) if isinstance(error, InputError) else (wrong,)
        raise InputError(Message("sentences", parts=causes)) from None
    return made


def _build(wanted: Any, value: Any) -> Any:
    if type(value) is wanted or (wanted is float and type(value) is int):
        return value
    origin, arguments = get_origin(wanted), get_args(wanted)
    if value is not None and (wanted is Message or (origin is not tuple and Message in arguments)):
        return from_json(value)
    if origin in (Union, UnionType):
        return None if value is None and NoneType in arguments else _build(arguments[0], value)
    if origin is Literal:
        return arguments[arguments.index(value)]
    if origin is tuple and isinstance(value, list):
        return tuple(_build(arguments[0], item) for item in value)
    if wanted is Card:
        return _CARDS[value]
    if isinstance(wanted, type) and issubclass(wanted, Enum):
        return wanted(value)
    if isinstance(wanted, type) and is_dataclass(wanted) and isinstance(value, dict):
        return wanted(**{name: _build(hint, value[name]) for name, hint in _hints(wanted).items() if name in value})
    raise TypeError
