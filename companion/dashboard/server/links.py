"""The unguessable links that let a phone in."""

import secrets
import threading
from dataclasses import dataclass
from typing import Literal

from companion.game.names import name_key
from companion.storage.games import SavedGames

_HOST = "host"
_SEAT = "seat:"


@dataclass(frozen=True)
class Visitor:
    """`seat` is the `name_key` of a seat link's player."""

    role: Literal["laptop", "host", "seat"]
    seat: str | None = None


LAPTOP = Visitor("laptop")


class Links:
    """A seat's link goes by the player's name, so it still works in the next game. A name of None is the host."""

    def __init__(self, games: SavedGames) -> None:
        self._games = games
        self._tokens: dict[str, str] = games.setting("links", {})
        self._lock = threading.Lock()

    def token(self, name: str | None) -> str:
        with self._lock:
            if _holder(name) not in self._tokens:
                self._save(self._tokens | {_holder(name): secrets.token_urlsafe(18)})
            return self._tokens[_holder(name)]

    def revoke(self, name: str | None) -> None:
        with self._lock:
            self._save({holder: token for holder, token in self._tokens.items() if holder != _holder(name)})

    def revoke_all(self) -> None:
        with self._lock:
            self._save({})

    def visitor(self, token: str) -> Visitor | None:
        for holder, known in self._tokens.items():
            if secrets.compare_digest(known.encode(), token.encode(errors="replace")):
                return Visitor("host") if holder == _HOST else Visitor("seat", holder.removeprefix(_SEAT))
        return None

    def _save(self, tokens: dict[str, str]) -> None:
        self._games.remember("links", tokens)
        self._tokens = tokens


def _holder(name: str | None) -> str:
    return _HOST if name is None else _SEAT + name_key(name)
