"""The looks behind a round, for "That was wrong": of the last minutes at the table, or of a film that was scored."""

import math
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import takewhile

import msgspec

from companion.errors import InputError
from companion.record.rounds import Record, Round
from companion.sight.look import Look
from companion.sight.recording import read_looks
from companion.sight.seeing import LOOK_EVERY_S
from companion.storage.films import looks_file
from companion.storage.games import SavedGames

_KEPT_S = 20 * 60
# A round's looks begin before its row is turned up, and end a while after its last step.
_BEFORE_S, _AFTER_S = 5.0, 60.0
_DECODER = msgspec.msgpack.Decoder(Look)


class Trail:
    """Looks are kept packed, in memory only. One thread may add them while others ask."""

    def __init__(self, games: SavedGames) -> None:
        self._games, self._since = games, datetime.now(UTC)
        self._packed: deque[bytes] = deque(maxlen=round(_KEPT_S / LOOK_EVERY_S))

    def add(self, look: Look) -> None:
        self._packed.append(msgspec.msgpack.encode(look))

    def looks_of(self, game_id: str | None, record: Record, played: Round, is_on_table: bool) -> list[Look]:
        """None are left of a round from long ago, or from before a restart, when the camera's clock was another."""
        file = looks_file(self._games, game_id) if game_id else None
        since = None if file else self._since
        seconds = seconds_in(played, since)
        if not seconds and not is_on_table:
            return []
        later = (second for one in record.rounds if one.id > played.id for second in seconds_in(one, since))
        end = math.inf if is_on_table else min([max(seconds) + _AFTER_S, *(second - _BEFORE_S for second in later)])
        start, looks = min(seconds, default=-math.inf) - _BEFORE_S, list[Look]()
        seen: Iterable[Look] = read_looks(file) if file else map(_DECODER.decode, self._packed.copy())
        with suppress(InputError):  # what a damaged file holds is better than nothing
            looks.extend(look for look in takewhile(lambda look: look.time <= end, seen) if look.time >= start)
        return looks


def seconds_in(played: Round, since: datetime | None = None) -> list[float]:
    """When the camera saw each of a round's steps."""
    steps = filter(None, (played.dealt, *played.steps.values(), played.scored))
    return [step.seconds for step in steps if step.seconds is not None and (since is None or step.at >= since)]
