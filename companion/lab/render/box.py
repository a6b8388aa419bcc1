"""The lid of the game's box, whose logo is no back and whose printed cards are not in play."""

from random import Random

import cv2
import numpy as np

from companion.artwork import glyphs
from companion.artwork.faces import Face, draw_card
from companion.artwork.glyphs import Mask
from companion.artwork.styles import Style
from companion.game.cards import FACES, WILD_DOS
from companion.lab.render import layouts
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import Picture
from companion.vision.geometry import CARD_HEIGHT, OUTLINE, Matrix, project

# In card widths.
LID_WIDTH = 1.7
_WIDTH_PX = 300
_BLACK = (15, 15, 15)


def draw_lid(rng: Random, style: Style) -> Face:
    """In the proportions of a card, so that it can be laid in a scene as one."""
    size = (_WIDTH_PX, round(_WIDTH_PX * CARD_HEIGHT))
    lid = Scene(np.full((size[1], size[0], 3), style.inks["blue"][::-1], np.uint8))
    rise = rng.uniform(12, 24)
    logo = _lettering("DOS", style.font, size, (0.5, rng.uniform(0.4, 0.55)), rng.uniform(0.8, 0.92), rise)
    _print(lid.picture, logo, [(25, style.paper), (17, _BLACK), (5, style.paper), (1, style.inks["yellow"])])
    slogan = _lettering("THE #2 CARD GAME", style.font, size, (0.55, rng.uniform(0.76, 0.84)), 0.65, rise)
    _print(lid.picture, slogan, [(5, _BLACK), (1, style.paper)])
    step, card_px = rng.uniform(0.15, 0.2), _WIDTH_PX * rng.uniform(0.38, 0.5)
    for place, card in enumerate([*rng.sample(FACES, 3), WILD_DOS]):
        spot = layouts.move(_WIDTH_PX * (0.2 + step * place), size[1] * rng.uniform(0.9, 0.94), 20 - 13 * place)
        to_lid = spot @ np.diag([card_px, card_px, 1]) @ layouts.pose(0, 0)
        outline = project(to_lid, OUTLINE).astype(np.int32) - np.array([2, 0])
        cv2.polylines(lid.picture, [outline], True, _BLACK, 6, cv2.LINE_AA)
        lid.lay(draw_card(card, style), to_lid, shadow=0)
    return Face(np.dstack([lid.picture, np.full(size[::-1], 255, np.uint8)]))


def lay_lid(picture: Picture, lid: Face, to_picture: Matrix) -> Picture:
    """`to_picture` is from card widths about the lid's middle."""
    scene = Scene(picture)
    scene.lay(lid, to_picture @ np.diag([LID_WIDTH, LID_WIDTH, 1]) @ layouts.pose(0, 0), 0.45)
    return scene.picture


def _lettering(text: str, font: str, size: tuple[int, int], at: tuple[float, float], width: float, rise: float) -> Mask:
    """`at` and `width` are in widths of the lid."""
    letters = glyphs.text_mask(text, font)
    middle = np.array(letters.shape[::-1]) / 2
    turn = cv2.getRotationMatrix2D(middle.tolist(), rise, width * size[0] / letters.shape[1])
    turn[:, 2] += np.array(at) * size[0] - middle
    return np.asarray(cv2.warpAffine(letters, turn, size), np.uint8)


def _print(picture: Picture, letters: Mask, layers: list[tuple[int, tuple[int, int, int]]]) -> None:
    """Each layer is the letters, swollen by so many pixels, in an ink."""
    for swell_px, ink in layers:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (swell_px, swell_px))
        picture[cv2.dilate(letters, disc) > 127] = ink[::-1]
