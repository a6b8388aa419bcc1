"""How a table looks through a camera: slant, light, and the flaws of cheap lenses and sensors."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np

from companion.lab.render.surfaces import Field, Picture, Size, noise
from companion.vision.geometry import Matrix

_LUMA_BGR = np.array([0.114, 0.587, 0.299])


def view(size: Size, card_width_px: float, slant_degrees: float, distance: float, roll_degrees: float = 0) -> Matrix:
    """Map the table, in card widths about the point looked at, to pixels. `distance` is in card widths too."""
    slant, focal = math.radians(slant_degrees), card_width_px * distance
    pinhole = np.array([[focal, 0, 0], [0, focal * math.cos(slant), 0], [0, -math.sin(slant), distance]])
    framing = np.vstack([cv2.getRotationMatrix2D((0, 0), roll_degrees, 1), (0, 0, 1)])
    framing[:2, 2] = size[0] / 2, size[1] / 2
    return np.asarray(framing @ pinhole / distance)


def photograph(picture: Picture, rng: Random, harshness: float = 1.0) -> Picture:
    """Light a clean picture and take it with a random camera. `harshness` runs from 0 (a studio) to 1."""
    size = (picture.shape[1], picture.shape[0])
    light: Field = picture.astype(np.float32) / np.float32(255)
    light *= _shading(rng, size, harshness)[..., None]
    if rng.random() < 0.35 * harshness:
        glare = np.clip(noise(rng, size, rng.uniform(25, 160)) - rng.uniform(-0.3, 0.9), 0, 1)
        light += (1 - light) * (glare * rng.uniform(0.2, 0.7))[..., None]
    light = np.asarray(cv2.transform(_blur(light, rng, harshness), _colour_response(rng, harshness)), np.float32)
    light += _grain(rng, size) * (rng.random() ** 3 * 0.045 * harshness + 0.002)
    tone = (np.linspace(0, 1, 256) ** math.exp(rng.gauss(0, 0.2 * harshness)) * 255).astype(np.uint8)
    taken = cv2.LUT(cv2.convertScaleAbs(np.maximum(light, 0), alpha=255), tone)
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.2)
        taken = cv2.addWeighted(taken, 1 + amount, cv2.GaussianBlur(taken, (0, 0), 1.2), -amount, 0)
    if rng.random() < 0.6:
        quality = round(95 - rng.uniform(0, 60) * harshness)
        encoded = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
    return np.asarray(taken, np.uint8)


# Bad pictures that random lamps and lenses seldom add up to, but that real webcams take every day.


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


def _shading(rng: Random, size: Size, harshness: float) -> Field:
    shade = np.exp(noise(rng, size, max(size) * rng.uniform(0.5, 1.2)) * rng.uniform(0, 0.25) * harshness)
    if rng.random() < 0.3:
        edge = np.clip(noise(rng, size, rng.uniform(70, 250)) * rng.uniform(2, 25) - 1, 0, 1)
        shade *= 1 - edge * rng.uniform(0.15, 0.55) * harshness
    return np.asarray(shade, np.float32)


def _colour_response(rng: Random, harshness: float) -> Matrix:
    """Lamp colour, exposure, washed-out or lurid colour and flare, as one matrix on BGR."""
    strength = rng.choice([0.04, 0.1, 0.1, 0.26]) * harshness
    warmth, green = rng.gauss(0.3, 1) * strength, rng.gauss(0, 0.55) * strength
    lamp = np.exp([-warmth * 1.2, green, warmth * 0.7])
    exposure = rng.choice([rng.uniform(0.7, 1.15), rng.uniform(0.7, 1.15), rng.uniform(0.25, 0.8), rng.uniform(1, 1.4)])
    saturation = 1 + rng.triangular(-0.6, 0.4, 0) * harshness
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([[0.15, 0.55, 0.3]] * 3)
    gain = lamp / lamp.max() * exposure**harshness
    flare = rng.random() ** 3 * 0.22 * harshness
    return np.asarray(np.c_[gain[:, None] * mix * (1 - flare), gain * flare])


def _blur(light: Field, rng: Random, harshness: float) -> Field:
    if rng.random() < 0.15 * harshness:
        streak, angle, reach = np.zeros((9, 9), np.float32), rng.uniform(0, math.pi), rng.uniform(1, 3)
        for step in np.linspace(-reach, reach, 12):
            streak[round(4 + step * math.sin(angle)), round(4 + step * math.cos(angle))] += 1 / 12
        return np.asarray(cv2.filter2D(light, -1, streak), np.float32)
    return np.asarray(cv2.GaussianBlur(light, (0, 0), 0.3 + rng.random() ** 2.5 * 1.4 * harshness), np.float32)


@cache
def _grain_sheet(size: Size) -> Field:
    # Fresh noise for each picture would cost more than all the rest, so one sheet is cut at random.
    random = np.random.default_rng(0)
    shape = (size[1] + 64, size[0] + 64)
    blotches = cv2.GaussianBlur(random.standard_normal((*shape, 3), np.float32), (0, 0), 1.0)
    return np.asarray(random.standard_normal((*shape, 1), np.float32) * 0.8 + blotches * 2.2, np.float32)


def _grain(rng: Random, size: Size) -> Field:
    x, y = rng.randrange(64), rng.randrange(64)
    return _grain_sheet(size)[y : y + size[1], x : x + size[0]]
