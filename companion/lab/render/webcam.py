"""Turn a clean drawing into a frame of video: the mount, the light, the lens, the sensor and the codec."""

import math
from random import Random

import cv2
import numpy as np

from companion.lab.render.habits import Habit, Habits
from companion.lab.render.lighting import Lighting
from companion.lab.render.surfaces import Picture, Size
from companion.lab.render.sway import Mount
from companion.vision.geometry import project

_GRAIN_MIDDLE = 32
_HUNT_S = 0.9


class Webcam:
    """`shutter_s` is how long what moves is smeared for."""

    def __init__(
        self, size: Size, lamp_bgr: tuple[float, float, float], flicker: float, grain: float, habits: Habits,
        rng: Random,
    ) -> None:  # fmt: skip
        self._size, self._flicker, self._rng = size, flicker, rng
        self._grain = _grain_sheet(size, grain, Habit.DIM in habits, rng)
        self._cut, self._gain = (0, 0), 1.0
        self.lighting = Lighting(size, lamp_bgr, habits, rng)
        self.mount = Mount(size, habits, rng)
        self.shutter_s = 1 / 15 if Habit.DIM in habits else 1 / 30 if Habit.BLUR in habits else 0.0
        self._quality = rng.randint(25, 50) if Habit.COMPRESSION in habits else None
        self._hunts_every_s = rng.uniform(7, 16) if Habit.FOCUS in habits else None

    def wind_on(self) -> None:
        """Draw the next frame's grain and flicker, taken or not, so that leaving frames out changes no other."""
        self._cut, self._gain = (
            (self._rng.randrange(32), self._rng.randrange(32)),
            1 + self._rng.gauss(0, self._flicker),
        )

    def take(self, canvas: Picture, time: float, version: int | None) -> Picture:
        """Canvases of one `version` are the same, which saves lighting them again."""
        picture, smear = canvas, np.zeros(2)
        if (framing := self.mount.framing(time)) is not None:
            warped = cv2.warpAffine(canvas, framing[:2], self._size, borderMode=cv2.BORDER_REPLICATE)
            picture = np.asarray(warped, np.uint8)
            if (later := self.mount.framing(time + self.shutter_s)) is not None:
                middle = np.array(self._size) / 2
                smear = np.abs(project(later, middle) - project(framing, middle))
        if self._hunts_every_s and (hunting_s := -time % self._hunts_every_s) < _HUNT_S:
            smear += 0.008 * self._size[0] * math.sin(math.pi * hunting_s / _HUNT_S)
        if smear.max() > 1.5:
            # An even width would shift the picture by half a pixel.
            across, down = (int(length + 0.5) | 1 for length in smear)
            picture = np.asarray(cv2.blur(picture, (across, down)), np.uint8)
        lit = self.lighting.shine(picture, time, version if picture is canvas else None)
        x, y = self._cut
        grain = self._grain[y : y + lit.shape[0], x : x + lit.shape[1]]
        taken = cv2.addWeighted(lit, self._gain, grain, 1, -_GRAIN_MIDDLE)
        if self._quality:
            encoded = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, self._quality])[1]
            return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
        return np.asarray(taken, np.uint8)


def _grain_sheet(size: Size, strength: float, blotchy: bool, rng: Random) -> Picture:
    """Fresh noise would cost more than all the rest of a frame, so one sheet is cut at random."""
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal((size[1] + 32, size[0] + 32, 3), np.float32)
    if blotchy:
        grain = grain[..., :1] * 0.7 + cv2.GaussianBlur(grain[::-1], (0, 0), 1.2) * 3
    return np.asarray(np.clip(grain * strength + _GRAIN_MIDDLE, 0, 255).round(), np.uint8)
