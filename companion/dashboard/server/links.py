"""The unguessable links that let a phone in."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.game.sheet import name_key
from companion.storage.games import SavedGames

_HOST = "host"
_SEAT = "seat:"
_CAMERA = "camera"


@dataclass(frozen=True)
class Visitor:
    """`seat` is the `name_key` of a seat link's player. `device` tells one browser from another, across reloads."""

    role: Literal["laptop", "host", "seat"]
    seat: str | None = None
    device: str = field(default="", repr=False)

    @property
    def sees_camera(self) -> bool:
        """Pictures from the table's camera stay on the computer, because what goes to a phone is not encrypted."""
        return self.role == "laptop"


LAPTOP = Visitor("laptop")


class Links:
    """A seat's link goes by the player's name, so it works in the evening's next game. A name of None is the host.

    The camera's link makes nobody a visitor: it opens no page of the dashboard.
    """

    def __init__(self, games: SavedGames) -> None:
        self._games = games
        saved: dict[str, object] = games.setting("links", {})
        self._tokens = {holder: token for holder, token in saved.items() if isinstance(token, str) and token}
        self._lock = threading.Lock()

    def token(self, name: str | None) -> str:
        return self._token(_holder(name))

    def camera_token(self) -> str:
        return self._token(_CAMERA)

    def revoke(self, name: str | None) -> None:
        self._revoke(_holder(name))

    def revoke_camera(self) -> None:
        self._revoke(_CAMERA)

    def revoke_all(self) -> None:
        with self._lock:
            self._save({})

    def rename(self, renamed: Mapping[str, str]) -> None:
        """Links follow their players from old names to new. Whoever had a new name before must not see their hand."""
        moves = {_holder(old): _holder(new) for old, new in renamed.items()}
        with self._lock:
            untouched = self._tokens.keys() - moves.keys() - set(moves.values())
            moved = {new: self._tokens[old] for old, new in moves.items() if old in self._tokens}
            self._save({holder: self._tokens[holder] for holder in untouched} | moved)

    def visitor(self, token: str) -> Visitor | None:
        holder = self._holder_of(token)
        if holder.startswith(_SEAT):
            return Visitor("seat", holder.removeprefix(_SEAT))
        return Visitor("host") if holder == _HOST else None

    def is_camera(self, token: str) -> bool:
        return self._holder_of(token) == _CAMERA

    def _holder_of(self, token: str) -> str:
        for holder, known in self._tokens.items():
            if secrets.compare_digest(known.encode(errors="replace"), token.encode(errors="replace")):
                return holder
        return ""

    def _token(self, holder: str) -> str:
        with self._lock:
            if holder not in self._tokens:
                self._save(self._tokens | {holder: secrets.token_urlsafe(18)})
            return self._tokens[holder]

    def _revoke(self, holder: str) -> None:
        with self._lock:
            self._save({other: token for other, token in self._tokens.items() if other != holder})

    def _save(self, tokens: dict[str, str]) -> None:
        self._tokens = tokens  # a link is revoked even if the disk is full
        self._games.remember("links", tokens)


def _holder(name: str | None) -> str:
    return _HOST if name is None else _SEAT + name_key(name)
