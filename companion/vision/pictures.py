"""Open photos as people bring them, and keep one that has been read in memory, to be looked at."""

import re
import struct
import warnings
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Self

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps
from PIL.ImageFile import ImageFile

from companion.errors import InputError
from companion.vision.crops import Picture
from companion.vision.reading import NO_COLOUR, Reading
from companion.words import Message

MOST_MEGABYTES = 60
MOST_MEGAPIXELS = 120

pillow_heif.register_heif_opener()
# Pillow hands some other formats to outside programs. MPO, which some phones write, opens as JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
_JPEG_END = b"\xff\xd9"
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
# Noise that a decoder takes for more of the picture wherever it has stopped, be that before a restart marker.
_JPEG_NOISE = b"".join(bytes([*range(40, 240, 3), 0xFF, 0xD0 + restart % 8]) for restart in range(9))


def load_picture(path: str | Path) -> Picture:
    """A photo as upright 8-bit BGR. Raises `InputError`, a `ValueError`, with the cause if it cannot be used."""
    file = Path(path)
    try:
        if file.is_dir():
            raise InputError(Message("picture-is-a-folder", name=str(path)))
        with file.open("rb") as stream:
            _check_bytes(file.stat().st_size, str(path))
            data = stream.read(MOST_MEGABYTES * 10**6 + 1)
    except FileNotFoundError:
        raise InputError(Message("picture-missing", name=str(path))) from None
    except OSError as error:
        raise InputError(Message("picture-not-opened", name=str(path), cause=error.strerror)) from None
    return decode_picture(data, str(path))


def decode_picture(data: bytes, name: str) -> Picture:
    """As `load_picture`, for a file's contents."""
    if not data:
        raise InputError(Message("picture-empty", name=name))
    _check_bytes(len(data), name)
    too_large = InputError(Message("picture-too-many-pixels", name=name, most=MOST_MEGAPIXELS))
    damaged = InputError(Message("picture-damaged", name=name))
    try:
        with warnings.catch_warnings(action="ignore"), _open(data, name) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            return np.ascontiguousarray(np.asarray(_as_rgb(_upright(_loaded(image, data, name))))[..., ::-1])
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, TypeError, struct.error):
        raise damaged from None


def _open(data: bytes, name: str) -> ImageFile:
    """Not `Image.open`: importing Ultralytics replaces that with one which meets a bad file by installing a package."""
    Image.init()
    for kind in _FORMATS:
        opener, accepts = Image.OPEN[kind]
        # AVIF and HEIC may start alike, with the brand `mif1`, and name their own further on.
        if accepts and accepts(data[:16]) is True and (kind != "AVIF" or re.search(b"avi[fs]", data[8:48])):
            return opener(BytesIO(data), "")
    raise InputError(Message("picture-unknown-kind", name=name))


def _loaded(image: ImageFile, data: bytes, name: str) -> Image.Image:
    """Some phones leave out a JPEG's end marker, or put data of their own in its place."""
    start = image.fp.tell() if image.fp else 0
    try:
        image.load()
    except OSError:
        if image.format not in ("JPEG", "MPO"):
            raise
        marker = None if image.info.get("progressive") else _JPEG_MARKER.search(data, start)
        scans = data[: marker.start()] if marker else data
        image = _open(scans + _JPEG_END, name)
        # An end marker also makes a cut-off file decode. Only a whole one is the same whatever comes before that.
        if image.tobytes() != _open(scans + _JPEG_NOISE + _JPEG_END, name).tobytes():
            raise
    return image


def _check_bytes(count: int, name: str) -> None:
    if count > MOST_MEGABYTES * 10**6:
        raise InputError(Message("picture-too-many-bytes", name=name, most=MOST_MEGABYTES))


def _upright(image: Image.Image) -> Image.Image:
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except Exception:  # broken EXIF raises many things, and cards read at any rotation anyway
        return image
    return image


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        # Pillow would clip these to 255 rather than scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Mid grey, against which both a white border and a black back show.
        image = Image.alpha_composite(Image.new("RGBA", image.size, (128, 128, 128)), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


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
            raise InputError(NO_COLOUR)
        return cls(as_jpeg(picture), (picture.shape[1], picture.shape[0]), reading)


def as_jpeg(picture: Picture, longest_px: int = _SHOWN_PX) -> bytes:
    scale = longest_px / max(picture.shape)
    if scale >= 1:
        shown: cv2.typing.MatLike = picture
    else:
        size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
        shown = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()
