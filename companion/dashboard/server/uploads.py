"""Files on their way from a browser's file picker to the page that asked for them."""

import asyncio
import re
import secrets
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.vision.pictures import MOST_MEGABYTES, decode_picture
from companion.words import Message

# Two hours of a phone's 4K.
MOST_VIDEO_GIGABYTES = 64
# A file has this long, and a second more for every so many bytes that have come.
_SILENT_S, _SLOWEST_S, _SLOWEST_BYTES_A_SECOND = 20.0, 300.0, 200_000
# A film must leave room for tonight's scores.
_SPARE_BYTES = 200 * 10**6
_WAITING = 4


@dataclass(frozen=True)
class Upload:
    """A photo or an export is `data`, and never touches the disk. A video is copied to `path`, in a `folder`."""

    name: str
    data: bytes = b""
    path: Path = Path()
    folder: TemporaryDirectory[str] | None = None

    def picture(self) -> Picture:
        return decode_picture(self.data, self.name)


class TooLargeError(InputError):
    pass


def _check_size(name: str, size: int, is_video: bool) -> None:
    if is_video and size > MOST_VIDEO_GIGABYTES * 10**9:
        raise TooLargeError(Message("upload-video-too-large", name=name, gigabytes=MOST_VIDEO_GIGABYTES))
    if not is_video and size > MOST_MEGABYTES * 10**6:
        raise TooLargeError(Message("upload-too-large", name=name, megabytes=MOST_MEGABYTES))


class Uploads:
    """Videos are copied into `folder`, since the system's temporary one may be held in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting: dict[str, Upload] = {}
        self._video: Upload | None = None
        self._kept: list[Upload] = []
        shutil.rmtree(folder, ignore_errors=True)  # what a run that was killed has left

    def check_size(self, name: str, size: int, is_video: bool) -> None:
        _check_size(name, size, is_video)
        with suppress(OSError):
            if is_video and size + _SPARE_BYTES > shutil.disk_usage(self._folder.parent).free:
                raise TooLargeError(Message("upload-no-room", name=name))

    async def receive(self, name: str, chunks: AsyncIterator[bytes], is_video: bool) -> str:
        """Returns a ticket for `take`."""
        ticket, chunks = secrets.token_hex(16), _within_limits(name, chunks, is_video)
        if is_video:
            self._waiting[ticket] = await _to_disk(name, chunks, self._folder)
        else:
            self._waiting[ticket] = Upload(name, b"".join([chunk async for chunk in chunks]))
        for forgotten in list(self._waiting)[:-_WAITING]:
            _delete(self._waiting.pop(forgotten, None))
        return ticket

    def take(self, ticket: str) -> Upload:
        """A video takes the place of the one before."""
        if (upload := self._waiting.pop(ticket, None)) is None:
            raise InputError(Message("upload-lost"))
        if upload.folder:
            _delete(self._video)
            self._video = upload
        return upload

    def keep(self, video: Upload) -> None:
        """Until the end, whatever comes after it."""
        self._kept.append(video)
        self._video = None if self._video is video else self._video

    def close(self) -> None:
        for upload in (self._video, *self._kept, *self._waiting.values()):
            _delete(upload)


async def _within_limits(name: str, chunks: AsyncIterator[bytes], is_video: bool) -> AsyncIterator[bytes]:
    size, deadline = 0, time.monotonic() + _SLOWEST_S
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), min(_SILENT_S, deadline - time.monotonic())):
            size += len(chunk)
            deadline += len(chunk) / _SLOWEST_BYTES_A_SECOND
            _check_size(name, size, is_video)
            yield chunk
    except TimeoutError:
        raise InputError(Message("upload-lost")) from None


async def _to_disk(name: str, chunks: AsyncIterator[bytes], within: Path) -> Upload:
    try:
        with ExitStack() as unless_whole:
            within.mkdir(exist_ok=True)
            folder = TemporaryDirectory(dir=within, ignore_cleanup_errors=True)
            unless_whole.callback(folder.cleanup)
            path = Path(folder.name, re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "video")
            with path.open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
            unless_whole.pop_all()
    except OSError as error:
        raise InputError(Message("upload-not-copied", name=name, cause=error.strerror)) from None
    return Upload(name, path=path, folder=folder)


def _delete(upload: Upload | None) -> None:
    if upload and upload.folder:
        upload.folder.cleanup()
