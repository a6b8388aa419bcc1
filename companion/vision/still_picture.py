"""A picture that has been read, kept in memory to be looked at."""

from dataclasses import dataclass
from typing import Self

import cv2

from companion.errors import InputError
from companion.vision import Reading
from companion.vision.crops import Picture

_SHOWN_PX = 1280


@dataclass(frozen=True, eq=False)
class Still:
    """`size` is the width and height that the reading's corners refer to; the JPEG may be smaller."""

    jpeg: bytes
    size: tuple[int, int]
    reading: Reading

    @classmethod
    def of(cls, picture: Picture, reading: Reading) -> Self:
        if reading.warning:
            raise InputError(reading.warning_words)
        return cls(as_jpeg(picture), (picture.shape[1], picture.shape[0]), reading)


def as_jpeg(picture: Picture, longest_px: int = _SHOWN_PX) -> bytes:
    scale = longest_px / max(picture.shape)
    if scale >= 1:
        shown: cv2.typing.MatLike = picture
    else:
        size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
        shown = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()
