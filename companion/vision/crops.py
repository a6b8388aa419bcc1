"""Cut the small upright pictures that the reader looks at. Training and reading share this code."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.geometry import Matrix, Points

Picture = NDArray[np.uint8]

CROP_PX = 40
# In card widths. An index crop takes in the white border, which shows the colour of the lamp.
INDEX_SPAN = 0.48
CENTRE_SPAN = 1.1

# The reader's three heads, in the order of their outputs.
RANKS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "#", "other")
INKS = ("red", "green", "blue", "yellow", "black", "other")
PARTS = ("index", "centre", "back", "nothing")


class Pyramid:
    """A picture and its halvings, made when first needed."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def level(self, halvings: int) -> Picture:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            even = last[: max(2, last.shape[0] // 2 * 2), : max(2, last.shape[1] // 2 * 2)]
            size = (max(1, even.shape[1] // 2), max(1, even.shape[0] // 2))
            self._levels.append(np.asarray(cv2.resize(even, size, interpolation=cv2.INTER_AREA), np.uint8))
        return self._levels[halvings]

    def crop(self, middle: Points, axes: Matrix, span: float) -> Picture:
        """An upright, white-balanced square of `span` card widths. `axes` maps card widths to pixels (2x2)."""
        return white_balance(self.upright(middle, axes, span, CROP_PX))

    def upright(
        self, middle: Points, axes: Matrix, span: float, side_px: int, border: int = cv2.BORDER_REPLICATE
    ) -> Picture:
        """Such a square in the picture's own colours."""
        (a, b), (c, d) = (axes * (span / side_px)).tolist()
        halvings = max(0, math.floor(math.log2(max(abs(a * d - b * c), 1e-6)) / 2 + 0.35))
        # Pixel coordinates count from the middle of the first pixel, at every level.
        x, y = (middle + (0.5 - 2**halvings / 2)).tolist()
        half = (side_px - 1) / 2
        to_level = np.array([[a, b, x - half * (a + b)], [c, d, y - half * (c + d)]]) / 2**halvings
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        size = (side_px, side_px)
        crop = cv2.warpAffine(self.level(halvings), to_level, size, flags=flags, borderMode=border)
        return np.asarray(crop, np.uint8)


def white_balance(crop: Picture) -> Picture:
    """Make the card's paper white, so that dark green under an orange lamp is green and not black."""
    pixels = crop.reshape(-1, 3)
    count = len(pixels) // 10
    brightness = pixels[:, 0].astype(np.int32) + pixels[:, 1] + pixels[:, 2]
    paper = cv2.mean(pixels.take(np.argpartition(brightness, -count)[-count:], axis=0)[None])[:3]
    # The floor keeps a crop with no paper in it from being turned into any colour at all.
    blue, green, red = (225 / max(level, 0.4 * max(paper), 20) for level in paper)
    return np.asarray(cv2.transform(crop, np.array([[blue, 0, 0], [0, green, 0], [0, 0, red]])), np.uint8)
