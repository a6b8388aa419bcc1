"""Players' names. They are kept exactly as typed, apart from spaces at either end."""

import unicodedata
from collections.abc import Sequence

from companion.errors import InputError

LONGEST_NAME = 24


def name_key(name: str) -> str:
    """Equal for names that a table would take for the same person's."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def check_names(names: Sequence[str]) -> None:
    taken = set()
    for seat, name in enumerate(names, 1):
        if not name_key(name):
            raise InputError(f"Seat {seat} has no name. Type one, or remove the seat.")
        if len(name) > LONGEST_NAME:
            raise InputError(f"The name in seat {seat} is too long. Use at most {LONGEST_NAME} letters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(f"The name in seat {seat} holds a character that cannot be shown.")
        if name_key(name) in taken:
            raise InputError(f"Two players are called {name}. Add an initial to tell them apart.")
        taken.add(name_key(name))
