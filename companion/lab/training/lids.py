"""Lids of the game's box in many designs. The cards printed on them are not in play, and their logo is no back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from companion.artwork import glyphs
from companion.artwork.faces import Face, draw_card
from companion.artwork.styles import Rgb, Style, hsv
from companion.game.cards import FACES, WILD_DOS
from companion.lab.render import layouts
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture, noise, random_surface
from companion.vision.geometry import CARD_HEIGHT, Matrix, Points

_WIDTH_PX = 300
_SLOGANS = ("THE WORLD'S #2 CARD GAME", "UN JUEGO DE CARTAS", "108 CARDS INSIDE", "FROM THE MAKERS OF UNO", "2-4  7+")


def draw_bare_lid(rng: Random, style: Style) -> Picture:
    """A ground, a logo and a slogan, with no cards yet."""
    size = (_WIDTH_PX, round(_WIDTH_PX * rng.choice([rng.uniform(1.15, 1.6), rng.uniform(0.7, 1.6)])))
    blue = hsv(rng.uniform(195, 235), rng.uniform(0.55, 1), rng.uniform(0.4, 0.85))
    colour = rng.choices([blue, style.inks["red"], style.inks["black"], _any_ink(rng)], [5, 1, 1, 3])[0]
    sheen = 1 + noise(rng, size, 200)[..., None] * rng.uniform(0, 0.15)
    lid = np.clip(np.array(colour[::-1]) * sheen, 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        share = rng.uniform(0.1, 0.5)
        lid = np.asarray(cv2.addWeighted(lid, 1 - share, random_surface(rng, size), share, 0), np.uint8)
    rise, black = rng.choice([rng.uniform(12, 24), rng.uniform(-10, 30)]), style.inks["black"]
    word, ink = rng.choice(["DOS"] * 5 + ["UNO", "DUO"]), rng.choice([style.inks["yellow"]] * 3 + [_any_ink(rng)])
    layers = [(rng.randint(21, 29), style.paper), (rng.randint(11, 19), black), (5, style.paper), (1, ink)]
    at = (0.5, rng.uniform(0.22, 0.36))
    _letter(lid, glyphs.text_mask(word, style.font), at, rng.uniform(0.55, 0.92), rise, layers[rng.choice([0, 0, 1]) :])
    for line in range(rng.randint(0, 2)):
        slogan, at = glyphs.text_mask(rng.choice(_SLOGANS), style.font), (rng.uniform(0.45, 0.7), 0.52 + 0.06 * line)
        layers = [(rng.choice([1, 5, 7]), black), (1, style.paper)]
        _letter(lid, slogan, at, rng.uniform(0.35, 0.7), rise, layers)
    return np.asarray(lid, np.uint8)


def draw_printed_cards(rng: Random, style: Style, count: int) -> list[Face]:
    """As an artist draws them for a lid: often with a bolder index, set further in. The last is a Wild DOS."""
    bolder = rng.choice([1, rng.uniform(1, 1.3)])
    inwards = rng.uniform(0, 0.3) * (bolder - 1) + rng.choice([0, rng.uniform(0, 0.04)])
    at = (style.index_at[0] + inwards, style.index_at[1] + inwards)
    style = replace(style, index_height=style.index_height * bolder, index_at=at)
    return [draw_card(card, style) for card in [*rng.sample(FACES, count - 1), WILD_DOS]]


def print_on(rng: Random, bare_lid: Picture, cards: Sequence[Face]) -> Scene:
    """A whole lid, whose `cards` are the printed ones."""
    lid, (height, width) = Scene(bare_lid), bare_lid.shape[:2]
    poses = list(rng.choices([_fan_at_the_foot, _strewn], [3, 1])[0](rng, height / width))
    faces = [*rng.sample(cards[:-1], len(poses) - 1), cards[-1] if rng.random() < 0.6 else rng.choice(cards)]
    line = rng.choice([0, *[rng.uniform(0.01, 0.04)] * 3])
    drop = np.array([rng.gauss(-0.5, 0.7), rng.gauss(0, 0.5)]) * line
    shadow = 0 if line else rng.choice([0, 0.2, 0.45])
    for face, pose in zip(faces, poses, strict=True):
        to_lid = np.diag([width, width, 1]) @ pose
        if line:
            blot = np.dstack([face.pixels_bgra[..., :3] // 12, face.pixels_bgra[..., 3]])
            swollen = np.diag([1 + 2 * line, 1 + 2 * line / CARD_HEIGHT, 1])
            lid.lay(Face(blot), to_lid @ layouts.move(*drop) @ swollen @ layouts.pose(0, 0), 0)
        lid.lay(face, to_lid @ layouts.pose(0, 0), shadow)
    for _ in range(rng.choice([0, 1, 1, 2])):
        _add_badge(rng, lid.picture)
    if rng.random() < 0.5:
        rim = rng.choice([(15, 15, 15), (200, 200, 200), (240, 240, 240), _any_ink(rng)])
        cv2.rectangle(lid.picture, (0, 0), (width - 1, height - 1), rim, rng.randint(2, 14))
    return lid


def _fan_at_the_foot(rng: Random, height: float) -> Iterator[Matrix]:
    """Poses of cards' centres, in widths of the lid. They grow from left to right, and the lid's edge cuts them off."""
    count, last = rng.choice([2, 3, 4, 4, 4, 5]), rng.uniform(0.34, 0.56)
    first, leap = last * rng.choice([1, rng.uniform(0.6, 1)]), rng.choice([0, rng.random()])
    lean, spread = rng.gauss(0, 7), rng.choice([-1, -1, 1]) * rng.uniform(5, 40)
    x, showing = rng.uniform(0.02, 0.25), rng.uniform(0.65, 1.3)
    for place in range(count):
        along = place / (count - 1)
        size = first + (last - first) * (along if place == count - 1 else along * (1 - leap))
        turn = lean + spread * (along - 0.5) + rng.gauss(0, 3)
        corner = layouts.move(x, height - size * showing * rng.uniform(0.95, 1.1), turn)
        yield corner @ np.diag([size, size, 1]) @ layouts.move(0.5, CARD_HEIGHT / 2)
        x += size * rng.uniform(0.36, 0.55)


def _strewn(rng: Random, height: float) -> Iterator[Matrix]:
    """Cards that fly in from the edges, or lie whole below the logo."""
    usual = rng.uniform(0.24, 0.42)
    for _ in range(rng.randint(2, 5)):
        size = usual * rng.uniform(0.8, 1.2)
        spot = layouts.move(rng.uniform(0.05, 0.95), height * rng.uniform(0.55, 1), rng.gauss(0, 35))
        yield spot @ np.diag([size, size, 1])


def _add_badge(rng: Random, lid: Picture) -> None:
    """The maker's mark, or the players' number and age, in a lower corner."""
    (height, width), size = lid.shape[:2], (rng.randint(25, 75), rng.randint(22, 50))
    left, top = rng.choice([4, 4, width - size[0] - 4]), height - size[1] - rng.randint(4, 30)
    badge = lid[top : top + size[1], left : left + size[0]]
    ground, ink = rng.sample([(20, 20, 20), (245, 245, 245), (250, 215, 30), _any_ink(rng)], 2)
    badge[:] = ground[::-1]
    badge[3:-3, 3:-3][noise(rng, size, 4)[3:-3, 3:-3] > 0.7] = ink[::-1]


def lay_lid(scene: Scene, lid: Picture, to_picture: Matrix, width: float, rounding: float = 0) -> None:
    """`to_picture` is from card widths about the lid's middle, and the lid is `width` of them across."""
    radius = round(rounding * lid.shape[1])
    shape = np.zeros(lid.shape[:2], np.uint8)
    shape[radius : lid.shape[0] - radius, radius : lid.shape[1] - radius] = 255
    shape = np.asarray(cv2.dilate(shape, _disc(2 * radius + 1)), np.uint8)
    stretch = np.diag([width, width * lid.shape[0] / lid.shape[1] / CARD_HEIGHT, 1])
    scene.lay(Face(np.dstack([lid, shape])), to_picture @ stretch @ layouts.pose(0, 0), 0.45)


def add_glare(rng: Random, picture: Picture, middle: Points, card_width_px: float) -> None:
    """A lamp's reflection, as on a tin: it can wash a logo out altogether."""
    down, across = np.ogrid[: picture.shape[0], : picture.shape[1]]
    reach = [card_width_px * rng.uniform(0.4, 1.2) for _ in range(2)]
    bell = np.exp(-(((across - middle[0]) / reach[0]) ** 2) - ((down - middle[1]) / reach[1]) ** 2)
    picture += ((255 - picture) * np.minimum(bell * rng.uniform(0.5, 1.3), 0.97)[..., None]).astype(np.uint8)


def _any_ink(rng: Random) -> Rgb:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.3, 1))


def _disc(side_px: int) -> Picture:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side_px, side_px)), np.uint8)


def _letter(
    lid: Picture, letters: Picture, at: tuple[float, float], width: float, rise: float, layers: list[tuple[int, Rgb]]
) -> None:
    """`at` and `width` are shares of the lid. Each layer is the letters, swollen by so many pixels, in an ink."""
    size = (lid.shape[1], lid.shape[0])
    middle = np.array(letters.shape[::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), rise, width * size[0] / letters.shape[1])
    turn[:, 2] += np.array(at) * size - middle
    placed = cv2.warpAffine(letters, turn, size)
    for swell_px, ink in layers:
        lid[cv2.dilate(placed, _disc(swell_px)) > 127] = ink[::-1]
