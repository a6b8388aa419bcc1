"""Bad pictures that random lamps and lenses seldom add up to, but that real webcams take every day."""

import math
from random import Random

import cv2
import numpy as np

from companion.lab.render.surfaces import Picture

_LUMA_BGR = np.array([0.114, 0.587, 0.299])


def green_cast(picture: Picture, rng: Random) -> Picture:
    """A webcam with no white balance: green all over, and its colours washed out."""
    colour, flare = rng.uniform(0.3, 0.7), rng.uniform(0.03, 0.25)
    gain = np.array([rng.uniform(0.55, 0.95), 1, rng.uniform(0.5, 0.85)]) * rng.uniform(0.75, 1.2)
    mix = colour * np.eye(3) + (1 - colour) * _LUMA_BGR
    return np.asarray(cv2.transform(picture, gain[:, None] * np.c_[mix * (1 - flare), [255 * flare] * 3]), np.uint8)


def dim_stream(picture: Picture, rng: Random) -> Picture:
    """A dark, grainy frame of a stream that is short of bits."""
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(1, 4), picture.shape)
    dim = np.clip(picture * rng.uniform(0.2, 0.5) + grain, 0, 255).astype(np.uint8)
    encoded = cv2.imencode(".jpg", dim, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(18, 50)])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)


def moving_hand(picture: Picture, rng: Random, card_width_px: float) -> Picture:
    """Smeared along a line by up to two thirds of an index's height, while the shutter was open."""
    reach, angle = card_width_px * rng.uniform(0.02, 0.06), rng.uniform(0, math.pi)
    middle = math.ceil(reach)
    streak = np.zeros((2 * middle + 1,) * 2, np.float32)
    for step in np.linspace(-reach, reach, 8 * middle):
        streak[round(middle + step * math.sin(angle)), round(middle + step * math.cos(angle))] += 1
    return np.asarray(cv2.filter2D(picture, -1, streak / streak.sum()), np.uint8)
