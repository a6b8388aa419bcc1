"""Open photos as people bring them."""

import struct
import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps

from companion.errors import InputError
from companion.vision.crops import Picture

MOST_MEGABYTES = 60
MOST_MEGAPIXELS = 120

pillow_heif.register_heif_opener()
# Pillow hands some other formats to outside programs. MPO, which some phones write, opens as JPEG.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "TIFF", "BMP", "GIF")


def load_picture(path: str | Path) -> Picture:
    """A photo as upright 8-bit BGR. Raises `InputError`, a `ValueError`, with the cause if it cannot be used."""
    file = Path(path)
    try:
        if file.is_dir():
            raise InputError(f"{path} is a folder, not a picture.")
        with file.open("rb") as stream:
            _check_bytes(file.stat().st_size, str(path))
            data = stream.read(MOST_MEGABYTES * 10**6 + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from None
    return decode_picture(data, str(path))


def decode_picture(data: bytes, name: str) -> Picture:
    """As `load_picture`, for a file's contents."""
    if not data:
        raise InputError(f"{name} is empty.")
    _check_bytes(len(data), name)
    too_large = InputError(f"{name} is larger than {MOST_MEGAPIXELS} megapixels. Use a smaller picture.")
    damaged = InputError(f"{name} is cut off or damaged. Copy or take the picture again.")
    try:
        with warnings.catch_warnings(action="ignore"), _open(data, name) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            image.load()
            return np.ascontiguousarray(np.asarray(_as_rgb(_upright(image)))[..., ::-1])
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, TypeError, struct.error):
        raise damaged from None


def _open(data: bytes, name: str) -> Image.Image:
    """Not `Image.open`: importing Ultralytics replaces that with one which meets a bad file by installing a package."""
    for load_formats in (Image.preinit, Image.init):
        load_formats()
        for opener, accepts in (Image.OPEN[kind] for kind in _FORMATS if kind in Image.OPEN):
            if accepts and accepts(data[:16]):
                return opener(BytesIO(data), "")
    raise InputError(f"{name} is not a picture that can be read. Use JPEG, PNG, WebP or HEIC.")


def _check_bytes(count: int, name: str) -> None:
    if count > MOST_MEGABYTES * 10**6:
        raise InputError(f"{name} is larger than {MOST_MEGABYTES} MB. Use a smaller picture.")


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
