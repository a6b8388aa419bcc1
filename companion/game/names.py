"""Players' names. They are kept exactly as typed, apart from spaces at either end."""

import unicodedata
from collections.abc import Sequence

from companion.errors import InputError
from companion.words import Message

LONGEST_NAME = 24


def name_key(name: str) -> str:
    """Equal for names that a table would take for the same person's."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def check_names(names: Sequence[str]) -> None:
    taken = set()
    for seat, name in enumerate(names, 1):
        if not name_key(name):
            raise InputError(Message("sheet-name-missing", seat=seat))
        if len(name) > LONGEST_NAME:
            raise InputError(Message("sheet-name-long", seat=seat, most=LONGEST_NAME))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(Message("sheet-name-unshowable", seat=seat))
        if name_key(name) in taken:
            raise InputError(Message("sheet-name-twice", name=name))
        taken.add(name_key(name))
