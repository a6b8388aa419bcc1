"""Files on their way from a browser's file picker to the page that asked for them."""

import re
import secrets
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.vision.pictures import MOST_MEGABYTES, decode_picture
from companion.words import Message

_WAITING = 4


@dataclass(frozen=True)
class Upload:
    """A photo or an export is `data`, and never touches the disk. A video is copied to `path` until the end."""

    name: str
    data: bytes = b""
    path: Path = Path()

    def picture(self) -> Picture:
        return decode_picture(self.data, self.name)


class Uploads:
    def __init__(self) -> None:
        self._waiting: dict[str, Upload] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    async def receive(self, name: str, chunks: AsyncIterator[bytes], is_video: bool) -> str:
        """Returns a ticket for `take`."""
        ticket = secrets.token_hex(16)
        self._waiting[ticket] = await (self._to_disk(name, chunks) if is_video else _to_memory(name, chunks))
        for forgotten in list(self._waiting)[:-_WAITING]:
            self._waiting.pop(forgotten, None)
        return ticket

    def take(self, ticket: str) -> Upload:
        if (upload := self._waiting.pop(ticket, None)) is None:
            raise InputError(Message("upload-lost"))
        return upload

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    async def _to_disk(self, name: str, chunks: AsyncIterator[bytes]) -> Upload:
        try:
            self._folder = self._folder or tempfile.TemporaryDirectory(prefix="dos-", ignore_cleanup_errors=True)
            safe_name = re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "video"
            path = Path(tempfile.mkdtemp(dir=self._folder.name)) / safe_name
            with path.open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
        except OSError as error:
            raise InputError(Message("upload-not-copied", name=name, cause=error.strerror)) from None
        return Upload(name, path=path)


async def _to_memory(name: str, chunks: AsyncIterator[bytes]) -> Upload:
    data, size = bytearray(), 0
    # Read to the end even so: a browser that is cut short shows no answer.
    async for chunk in chunks:
        size += len(chunk)
        if size <= MOST_MEGABYTES * 10**6:
            data += chunk
    if size > len(data):
        raise InputError(Message("upload-too-large", name=name, megabytes=MOST_MEGABYTES))
    return Upload(name, bytes(data))
