"""Looks in a file: gzipped JSON, a heading and then one look a line."""

import gzip
import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from companion.errors import InputError
from companion.sight.look import Look
from companion.words import Message

_HEADING, _VERSION = b"DOS Companion looks ", b"1\n"
# If the program is killed, no more than this much of the game is missing from the file.
_FLUSH_EVERY_S = 5.0
_LONGEST_LINE = 1 << 20
_DECODER = msgspec.json.Decoder(Look)


@contextmanager
def recording(path: Path) -> Iterator[Callable[[Look], None]]:
    """Gives a function that writes a look to the file."""
    flushed_at = 0.0

    def write(look: Look) -> None:
        nonlocal flushed_at
        with _writing(path):
            file.write(msgspec.json.encode(look) + b"\n")
            if look.time > flushed_at + _FLUSH_EVERY_S:
                file.flush()
                flushed_at = look.time

    with _writing(path):
        file = gzip.open(path, "wb", compresslevel=6)  # noqa: SIM115 - the caller's own errors are not the file's
        file.write(_HEADING + _VERSION)
    try:
        yield write
    finally:
        with _writing(path):
            file.close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError:
        raise InputError(Message("looks-unwritable", path=str(path))) from None


def write_looks(path: Path, looks: Iterable[Look]) -> None:
    with recording(path) as write:
        for look in looks:
            write(look)


def is_recording(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_HEADING)) == _HEADING
    except (OSError, EOFError, zlib.error):
        return False


def read_looks(path: Path) -> Iterator[Look]:
    """A file that is damaged or cut off gives its looks up to there, and then an `InputError`."""
    if not is_recording(path):
        raise InputError(Message("looks-foreign", name=path.name))
    time = -math.inf
    try:
        with gzip.open(path) as file:
            if file.readline(_LONGEST_LINE) != _HEADING + _VERSION:
                raise InputError(Message("looks-other-version", name=path.name))
            while line := file.readline(_LONGEST_LINE):
                look = _DECODER.decode(line)
                if look.time < time:
                    break
                time = look.time
                yield look
            else:
                return
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        pass
    raise InputError(Message("looks-damaged", name=path.name, seconds=round(max(time, 0))))
