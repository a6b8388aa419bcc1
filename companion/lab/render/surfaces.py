"""What cards lie on and among: wood, cloth, stone and the clutter of a desk."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from companion.artwork import glyphs
from companion.artwork.faces import Face
from companion.artwork.styles import Rgb, hsv

Field = NDArray[np.float32]
Picture = NDArray[np.uint8]
Size = tuple[int, int]


def noise(rng: Random, size: Size, cell_width: float, cell_height: float | None = None) -> Field:
    """Smooth noise of about unit spread, whose blotches are one cell large."""
    shape = (int(size[1] / (cell_height or cell_width)) + 2, int(size[0] / cell_width) + 2)
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(shape, np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)


def worn(face: Face, rng: Random) -> Face:
    """The same card with scuffed or mottled ink."""
    size = (face.pixels_bgra.shape[1], face.pixels_bgra.shape[0])
    scuffs = noise(rng, size, rng.uniform(1.5, 6), rng.uniform(1.5, 9)) + 0.6 * noise(rng, size, 30)
    bare = np.clip((scuffs - rng.uniform(0, 1.8)) * rng.uniform(0.08, 0.3), 0, 0.6)[..., None]
    pixels = face.pixels_bgra.copy()
    pixels[..., :3] += ((255 - pixels[..., :3]) * bare).astype(np.uint8)
    return replace(face, pixels_bgra=pixels)


def random_surface(rng: Random, size: Size) -> Picture:
    """A background in BGR."""
    painters: dict[Callable[[Random, Size], Picture], int] = {
        wood: 20, _stone: 6, _cloth: 9, _plain: 12, _jumble: 16, _foliage: 9, _ornament: 9,
        _keyboard: 8, _print: 7, _tokens: 5,
    }  # fmt: skip
    return rng.choices(list(painters), list(painters.values()))[0](rng, size)


def wood(rng: Random, size: Size) -> Picture:
    across = np.arange(size[1], dtype=np.float32)[:, None] / rng.uniform(1.5, 9)
    rings = np.sin(across + rng.uniform(1, 5) * noise(rng, size, rng.uniform(120, 400), 60))
    grain = rings * rng.uniform(0.01, 0.09) + noise(rng, size, 50, 1.5) * rng.uniform(0.01, 0.08)
    grain += noise(rng, size, 250, 35) * 0.05
    if rng.random() < 0.4:
        grain[:: rng.randint(50, 160)] -= 0.5
    return _tint(hsv(rng.uniform(14, 40), rng.uniform(0.15, 0.75), rng.uniform(0.25, 0.9)), grain)


def pattern(rng: Random, size: Size) -> Picture:
    """A patterned cloth, enlarged to suit cards about 150 pixels wide."""
    cloth = rng.choice([_cloth, _foliage, _ornament])(rng, (size[0] // 2, size[1] // 2))
    return np.asarray(cv2.resize(cloth, size), np.uint8)


def _tint(colour: Rgb, variation: Field) -> Picture:
    return np.clip((1 + variation[..., None]) * np.array(colour[::-1], np.float32), 0, 255).astype(np.uint8)


def _any_colour(rng: Random) -> Rgb:
    return hsv(rng.uniform(0, 360), rng.random() ** 1.5, rng.uniform(0.03, 1))


def _plain(rng: Random, size: Size) -> Picture:
    if rng.random() < 0.2:
        return np.full((size[1], size[0], 3), 255, np.uint8)
    colour = rng.choice([_any_colour(rng), _any_colour(rng), (215, 215, 212), (18, 18, 20), (25, 100, 45)])
    return _tint(colour, noise(rng, size, 1.5) * rng.uniform(0, 0.06) + noise(rng, size, 150) * 0.04)


def _stone(rng: Random, size: Size) -> Picture:
    roughness = rng.uniform(0, 0.8)
    mottle = np.sum([noise(rng, size, cell) * (cell / 64) ** roughness for cell in (2, 5, 12, 28, 64)], axis=0)
    if rng.random() < 0.4:
        mottle = np.minimum(np.abs(mottle) * 3, 2) - 1.5
    return _tint(_any_colour(rng), mottle * rng.uniform(0.04, 0.2))


def _cloth(rng: Random, size: Size) -> Picture:
    y, x = np.indices(size[::-1], np.float32) / rng.uniform(8, 70)
    if rng.random() < 0.6:
        share = rng.uniform(0.15, 0.6)
        pattern = ((x % 1 < share) * 0.5 + (y % 1 < share) * rng.choice([0, 0.5, 0.5])).astype(np.float32)
    else:
        x += 0.5 * (y // 1 % 2)
        petals = 1 + rng.choice([0, 0.35]) * np.cos(rng.randint(4, 7) * np.arctan2(y % 1 - 0.5, x % 1 - 0.5))
        pattern = (np.hypot(x % 1 - 0.5, y % 1 - 0.5) < rng.uniform(0.15, 0.38) * petals).astype(np.float32)
    ground, figure = rng.sample([_any_colour(rng), rng.choice([(240, 240, 235), _any_colour(rng)])], 2)
    weave = noise(rng, size, 1.5) * 0.05
    return np.asarray(cv2.blendLinear(_tint(figure, weave), _tint(ground, weave), pattern, 1 - pattern), np.uint8)


def _jumble(rng: Random, size: Size) -> Picture:
    """Shapes of every size over each other, which is what a room looks like to a small network."""
    picture = _stone(rng, size)
    for _ in range(rng.randint(8, 150) * max(1, size[0] * size[1] // 150_000)):
        x, y, reach = rng.randrange(size[0]), rng.randrange(size[1]), int(4 / rng.uniform(0.03, 1) ** 1.1)
        colour, thickness = _any_colour(rng), rng.choice([-1, -1, -1, 1, 2, 4])
        shape = rng.random()
        if shape < 0.3:
            axes = (reach, int(reach * rng.uniform(0.3, 1)))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, thickness, cv2.LINE_AA)
        elif shape < 0.8:
            box = cv2.boxPoints(((x, y), (3 * reach, reach * rng.uniform(0.1, 2)), rng.choice([0, 0, 90, 30, 65])))
            cv2.drawContours(picture, [box.astype(np.int32)], 0, colour, thickness, cv2.LINE_AA)
        else:
            axes = (rng.randint(30, 250), rng.randint(20, 120))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 360), 0, 150, colour, rng.randint(1, 6), cv2.LINE_AA)
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), rng.choice([0.4, 0.6, 1.5, 3])), np.uint8)


def _foliage(rng: Random, size: Size) -> Picture:
    """Sprays of leaves and petals in a few strong colours, as on an oilcloth."""
    picture = _plain(rng, size)
    inks = [(245, 245, 245), *(hsv(rng.uniform(0, 360), rng.uniform(0.4, 1), rng.uniform(0.2, 1)) for _ in range(3))]
    length = rng.uniform(4, 22)
    for _ in range(round(rng.uniform(0.03, 0.4) * size[0] * size[1] / (length**2 * 4)) + 1):
        x, y, heading = rng.randrange(size[0]), rng.randrange(size[1]), rng.uniform(0, 360)
        ink, edge = rng.sample(inks, 2)
        for _ in range(rng.randint(1, 6)):
            at = (round(x + rng.gauss(0, length)), round(y + rng.gauss(0, length)))
            axes = (round(length * rng.uniform(0.5, 1.3)), round(length * rng.uniform(0.12, 0.6)))
            heading += rng.gauss(0, 30)
            cv2.ellipse(picture, at, axes, heading, 0, 360, ink, -1, cv2.LINE_AA)
            if rng.random() < 0.4:
                cv2.ellipse(picture, at, axes, heading, 0, 360, edge, rng.randint(1, 2), cv2.LINE_AA)
    return picture


def _ornament(rng: Random, size: Size) -> Picture:
    """Lace, tiles and rugs: a small busy pattern, mirrored over and over."""
    side = rng.randint(24, 90)
    if rng.random() < 0.5:
        motif = rng.choice([_foliage, _jumble])(rng, (side, side))
    else:
        inks = np.array([_any_colour(rng), (240, 240, 240), _any_colour(rng), _any_colour(rng)], np.uint8)
        motif = inks[(noise(rng, (side, side), rng.uniform(4, 18)) * rng.uniform(0.6, 1.6)).astype(int) % 4]
    pattern = np.pad(motif, ((0, max(0, size[1] - side)), (0, max(0, size[0] - side)), (0, 0)), "symmetric")
    return np.asarray(cv2.GaussianBlur(pattern[: size[1], : size[0]], (0, 0), 0.6), np.uint8)


def _keyboard(rng: Random, size: Size) -> Picture:
    """Light numerals near the corners of dark rounded boxes: the nearest thing to an index in a home."""
    dark = rng.random() < 0.8
    key, legend = ((rng.randint(5, 60),) * 3, (230, 230, 230)) if dark else ((225, 225, 220), (40, 40, 40))
    image = Image.new("RGB", size, (rng.choice([10, 25, 120, 170, 200]),) * 3)
    draw, pitch = ImageDraw.Draw(image), rng.randint(14, 70)
    font = glyphs.load_font(rng.choice(glyphs.TRAINING_FONTS), max(6, pitch // 8 * 3))
    inset = rng.uniform(0.1, 0.3) * pitch
    for y in range(0, size[1], pitch):
        for x in range(-rng.randrange(pitch), size[0], pitch):
            draw.rounded_rectangle((x, y, x + pitch * 0.85, y + pitch * 0.85), pitch // 8, key)
            draw.text((x + inset, y + inset / 2), rng.choice("1234567890#22QWERTYASDFGH+"), legend, font)
    return np.array(image)


def _print(rng: Random, size: Size) -> Picture:
    """Newspapers, screens and the lids of boxes."""
    image = Image.new("RGB", size, rng.choice([(240, 240, 235), (20, 22, 35), _any_colour(rng), (0, 92, 170)]))
    draw, y = ImageDraw.Draw(image), 0
    while y < size[1]:
        height = rng.choice([8, 10, 12, 16, 22, 30, 48, 80])
        words = "".join(rng.choices("DOS the WORLD'S card game 0123456789#2   ", k=2 * size[0] // height))
        font = glyphs.load_font(rng.choice(glyphs.TRAINING_FONTS), height)
        ink = rng.choice([(250, 250, 250), (15, 15, 15), (250, 220, 40), _any_colour(rng)])
        edge = rng.choice([0, height // 14])
        draw.text((rng.randint(-20, 60), y), words, ink, font, stroke_width=edge, stroke_fill=(10, 10, 10))
        y += round(height * rng.uniform(1.1, 2.2))
    return np.array(image)[..., ::-1].copy()


def _tokens(rng: Random, size: Size) -> Picture:
    """Cards and tiles with pictures but no index."""
    picture = rng.choice([wood, _plain])(rng, size)
    width = rng.randint(30, 110)
    height = round(width * rng.uniform(0.6, 1.6))
    for top in range(0, size[1] - height, round(height * 1.15)):
        for left in range(0, size[0] - width, round(width * 1.15)):
            tile = picture[top : top + height, left : left + width]
            tile[:] = rng.choice([(240, 240, 240), (225, 225, 235), (235, 235, 235), _any_colour(rng)])
            count, ink = rng.randint(1, 3), hsv(rng.uniform(0, 360), 0.9, rng.uniform(0.4, 0.9))
            step, thickness = rng.choice([10, 90]), rng.choice([-1, 1, 2])
            for place in range(count):
                centre = (width * (place + 1) // (count + 1), height // 2)
                outline = np.array(cv2.ellipse2Poly(centre, (width // 10, height // 3), 0, 0, 360, step))
                cv2.drawContours(tile, [outline], 0, ink, thickness, cv2.LINE_AA)
    return picture
