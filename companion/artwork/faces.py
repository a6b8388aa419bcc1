"""Draw one card: a DOS face, another game's face, or a back."""

from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from companion.artwork import glyphs
from companion.artwork.glyphs import Mask
from companion.artwork.styles import Rgb, Style, hsv
from companion.game.cards import Card
from companion.vision.geometry import CARD_HEIGHT, CENTRE, Points

# The signs whose shape differs most from one printing to the next.
FREEHAND = {"#": glyphs.ruled_hash, "3": glyphs.penned_three}


def _no_points() -> Points:
    return np.zeros((0, 2))


@dataclass(frozen=True)
class Face:
    """A drawn card and what is printed on it. Points are in card widths from the top left corner."""

    pixels_bgra: NDArray[np.uint8]
    card: Card | None = None
    rank: str = ""
    colour: str = ""
    index_ink: Points = field(default_factory=_no_points)
    centre_ink: Points = field(default_factory=_no_points)
    is_back: bool = False

    @property
    def index_at(self) -> Points:
        return np.asarray((self.index_ink.min(axis=0) + self.index_ink.max(axis=0)) / 2)


class _Canvas:
    """A blank card that is drawn on in card widths."""

    def __init__(self, width_px: int, style: Style, ink: Rgb) -> None:
        self.width_px, self.style = width_px, style
        # Pillow's shapes have hard edges, so they are drawn double size and shrunk by `smooth`.
        self.scale = 2 * width_px
        self.size = (self.scale, 2 * round(width_px * CARD_HEIGHT))
        self.image = Image.new("RGB", self.size, style.paper)
        self.draw = ImageDraw.Draw(self.image)
        inner = self.box(1 - 2 * style.border, CARD_HEIGHT - 2 * style.border)
        self.draw.rounded_rectangle(inner, style.corner_radius * 0.75 * self.scale, fill=ink)

    def box(self, width: float, height: float) -> tuple[float, float, float, float]:
        x, y = CENTRE * self.scale
        half_width, half_height = width * self.scale / 2, height * self.scale / 2
        return x - half_width, y - half_height, x + half_width, y + half_height

    def oval(self, width: float, height: float, lean: int, ink: Rgb, arc: tuple[int, int] = (0, 360)) -> None:
        centre = (round(CENTRE[0] * self.scale), round(CENTRE[1] * self.scale))
        axes = (round(width * self.scale / 2), round(height * self.scale / 2))
        outline = [(int(x), int(y)) for x, y in cv2.ellipse2Poly(centre, axes, lean, *arc, 3)]
        self.draw.polygon(outline if arc == (0, 360) else [*outline, centre], fill=ink)

    def smooth(self) -> None:
        self.image, self.scale = self.image.reduce(2), self.width_px

    def stamp(
        self, mask: Mask, at: tuple[float, float], height: float, ink: Rgb,
        outline: float = 0, shadow: tuple[float, float] = (0, 0), twice: bool = False,
    ) -> Points:  # fmt: skip
        """Print a mask (`twice`: in the opposite corner as well) and return points that lie on its ink."""
        margin = 8 + round(0.06 * mask.shape[0] / height)
        fill = np.pad(mask, margin)
        per_width = mask.shape[0] / height
        layers: list[tuple[Mask, Rgb]] = [(fill, ink)]
        if outline:
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(outline * per_width)) + 1,) * 2)
            edge = np.asarray(cv2.dilate(fill, disc), np.uint8)
            shift = np.array(shadow[::-1]) * per_width
            drops = [np.roll(edge, tuple(np.round(shift * part).astype(int)), (0, 1)) for part in (0, 0.5, 1)]
            layers.insert(0, (np.maximum.reduce(drops), self.style.inks["black"]))
        size = (round(fill.shape[1] * self.scale / per_width), round(fill.shape[0] * self.scale / per_width))
        left, top = round(at[0] * self.scale - size[0] / 2), round(at[1] * self.scale - size[1] / 2)
        for layer, colour in layers:
            small = Image.fromarray(cv2.resize(layer, size, interpolation=cv2.INTER_AREA))
            self.image.paste(colour, (left, top), small)
            if twice:
                opposite = (self.image.width - left - size[0], self.image.height - top - size[1])
                self.image.paste(colour, opposite, small.rotate(180))
        rows, columns = np.nonzero(mask[::6, ::6] > 64)
        return np.asarray((np.c_[columns, rows] * 6 + 3 - np.array(mask.shape[::-1]) / 2) / per_width + at)

    def cut_out(self) -> NDArray[np.uint8]:
        alpha = Image.new("L", self.size)
        edge = (0, 0, self.size[0] - 1, self.size[1] - 1)
        ImageDraw.Draw(alpha).rounded_rectangle(edge, self.style.corner_radius * self.size[0], fill=255)
        return np.dstack([np.asarray(self.image)[..., ::-1], np.asarray(alpha.reduce(2))])


def draw_card(card: Card, style: Style | None = None, width_px: int = 176) -> Face:
    """One of the 41 faces."""
    style = style or Style()
    if card.is_wild_dos:
        style = replace(style, centre="circle", index_outline=0.0)
    face = _draw_face(card.rank, card.colour or "black", _numeral(card.rank, style), style, width_px)
    return replace(face, card=card)


def draw_freehand(rng: Random, card: Card, style: Style, width_px: int = 176) -> Face:
    """A card of a rank in `FREEHAND`, whose sign comes from no font."""
    sign = FREEHAND[card.rank](rng)
    return replace(_draw_face(card.rank, card.colour or "black", sign, style, width_px), card=card)


def draw_foreign_card(rng: Random, style: Style, width_px: int = 176) -> Face:
    """A face that is not in the DOS deck."""
    colour, chance = rng.choice(["red", "green", "blue", "yellow"]), rng.random()
    if chance < 0.16:
        return _draw_face("2", colour, _numeral("2", style), style, width_px)
    if chance < 0.24:
        rank = str(rng.randint(1, 10))
        if chance < 0.19:
            return _draw_face(rank, "other", _numeral(rank, style), style, width_px)
        return _draw_playing_card(rng, rank, style, width_px)
    if chance < 0.38:
        return _draw_foreign_wild(rng, style, width_px)
    symbol = glyphs.reshape(glyphs.foreign_symbol(rng, style.font), rng.uniform(0.85, 1.1), style.slant, 0)
    centre = glyphs.foreign_symbol(rng, style.font) if rng.random() < 0.25 else symbol
    return _draw_face("other", colour, symbol, style, width_px, centre)


def draw_back(rng: Random | None = None, style: Style | None = None, width_px: int = 176) -> Face:
    """The back of a DOS card or, now and then when given `rng`, of another game's."""
    style = style or Style()
    canvas = _Canvas(width_px, style, style.inks["black"])
    word, rise = "DOS", 19.0
    if rng and rng.random() < 0.3:
        canvas.oval(0.7, 1.35, 28, style.inks["red"])
        word, rise = rng.choice(["UNO", "UNO", "ONE", "DUO"]), rng.uniform(10, 30)
    else:
        canvas.oval(style.circle_width - 0.04, style.circle_width - 0.04, 0, style.inks["blue"])
    canvas.smooth()
    letters = Image.fromarray(glyphs.text_mask(word, style.font, 0.04))
    logo = np.asarray(letters.rotate(rise, Image.Resampling.BILINEAR, expand=True))
    logo = glyphs.trim(logo)
    height = 0.8 * logo.shape[0] / logo.shape[1]
    rim = Image.fromarray(np.pad(logo, 12))
    halo = np.asarray(cv2.dilate(np.asarray(rim), np.ones((19, 19), np.uint8)), np.uint8)
    canvas.stamp(halo, (0.49, CENTRE[1] + 0.01), height * halo.shape[0] / logo.shape[0], style.paper)
    ink = canvas.stamp(logo, (0.5, CENTRE[1]), height, style.inks["yellow"], 0.01, (-0.025, 0.025))
    return Face(canvas.cut_out(), centre_ink=ink, is_back=True)


def _numeral(rank: str, style: Style) -> Mask:
    mask = glyphs.text_mask(rank, style.font, style.tightness)
    # A heavy # fills in and stops being one.
    mask = glyphs.reshape(mask, style.stretch, style.slant, min(style.weight, 1) if rank == "#" else style.weight)
    return glyphs.underline(mask, 0.09, 0.14) if rank in "69" and style.underlined else mask


def _draw_face(rank: str, colour: str, mask: Mask, style: Style, width_px: int, centre: Mask | None = None) -> Face:
    ink = style.inks[colour]
    canvas = _Canvas(width_px, style, ink)
    lean = round(20 + 500 * style.outline)
    if style.centre == "circle":
        canvas.oval(style.circle_width, style.circle_width, 0, style.paper)
    elif style.centre != "plain":
        canvas.oval(style.circle_width * 0.78, 1.36, lean, style.paper)
        if style.centre == "ring":
            canvas.oval(style.circle_width * 0.78 - 0.07, 1.29, lean, ink)
    if colour == "black":
        _quarters(canvas, style.circle_width - 0.067, style.circle_width - 0.067, 0)
    canvas.smooth()
    taller = 1.23 if rank in "69" and style.underlined else 1.0
    centre = mask if centre is None else centre
    height = min(style.numeral_height * taller, 0.68 * centre.shape[0] / centre.shape[1])
    fill = ink if style.centre == "oval" else style.paper
    at = (0.5, CENTRE[1] + (taller - 1) * style.numeral_height * 0.3)
    centre_ink = canvas.stamp(centre, at, height, fill, style.outline, style.shadow)
    index_ink = _stamp_indices(canvas, mask, style.paper, taller)
    if style.colour_mark:
        mark = glyphs.text_mask("▲◆●■★✚"[list(style.inks).index(colour)], glyphs.SYMBOL_FONT)
        beside = (index_ink[:, 0].max() + 0.07, style.index_at[1] - 0.03)
        below = (style.index_at[0] - 0.04, index_ink[:, 1].max() + 0.06)
        canvas.stamp(mark, beside if style.weight % 2 else below, 0.06, style.paper, twice=True)
    return Face(canvas.cut_out(), None, rank, colour, index_ink, centre_ink)


def _stamp_indices(canvas: _Canvas, mask: Mask, ink: Rgb, taller: float = 1.0) -> Points:
    style = canvas.style
    height = min(style.index_height * taller, 0.29 * mask.shape[0] / mask.shape[1])
    # A wide index, such as the 10, keeps its left edge and runs further right.
    width = height * mask.shape[1] / mask.shape[0]
    at = (
        style.index_at[0] + max(0, width - 0.85 * style.index_height) / 2,
        style.index_at[1] + (height - style.index_height) / 2,
    )
    return canvas.stamp(mask, at, height, ink, style.index_outline, style.index_shadow, twice=True)


def _quarters(canvas: _Canvas, width: float, height: float, lean: int) -> None:
    for quarter, colour in enumerate(["green", "yellow", "red", "blue"]):
        canvas.oval(width, height, lean, canvas.style.inks[colour], (90 * quarter, 90 * quarter + 90))


def _draw_foreign_wild(rng: Random, style: Style, width_px: int) -> Face:
    canvas = _Canvas(width_px, style, style.inks["black"])
    canvas.oval(0.72, 1.36, 27, style.paper)
    drawn_four = rng.random() < 0.5
    if not drawn_four:
        _quarters(canvas, 0.66, 1.3, 27)
    canvas.smooth()
    middle = (0.5, float(CENTRE[1]))
    if drawn_four:
        block = np.full((60, 40), 255, np.uint8)
        for place, colour in enumerate(["green", "blue", "red", "yellow"]):
            at = (0.3 + 0.13 * place, middle[1] + rng.uniform(-0.2, 0.2))
            canvas.stamp(block, at, 0.34, style.inks[colour], 0.012)
        index = glyphs.text_mask("+4", style.font) if rng.random() < 0.7 else glyphs.foreign_symbol(rng, style.font)
        index_ink = _stamp_indices(canvas, index, style.paper)
    else:
        oval = np.zeros((100, 80), np.uint8)
        cv2.ellipse(oval, (40, 50), (28, 48), 27, 0, 360, 255, -1)
        index_ink = _stamp_indices(canvas, oval, style.paper)
        for quarter, colour in enumerate(["green", "yellow", "red", "blue"]):
            slice_ = np.zeros_like(oval)
            cv2.ellipse(slice_, (40, 50), (22, 42), 27, 90 * quarter, 90 * quarter + 90, 255, -1)
            _stamp_indices(canvas, slice_, style.inks[colour])
    centre_ink = np.array([(x, y) for x in (-0.15, 0, 0.15) for y in (-0.2, 0, 0.2)]) + middle
    return Face(canvas.cut_out(), None, "other", "black", index_ink, centre_ink)


def _draw_playing_card(rng: Random, rank: str, style: Style, width_px: int) -> Face:
    style = replace(style, index_outline=0.0, index_at=(0.12, 0.16))
    canvas = _Canvas(width_px, style, style.paper)
    canvas.smooth()
    ink = rng.choice([style.inks["red"], style.inks["black"], hsv(rng.uniform(0, 360), 0.9, 0.6)])
    suit = glyphs.text_mask(rng.choice("♠♣♥♦"), glyphs.SYMBOL_FONT)
    index_ink = _stamp_indices(canvas, glyphs.text_mask(rank, style.font, 0.1), ink)
    canvas.stamp(suit, (0.12, 0.35), 0.11, ink, twice=True)
    for row in range(rng.randint(1, 3)):
        canvas.stamp(suit, (0.34, 0.3 + 0.45 * row), 0.22, ink, twice=True)
    return Face(canvas.cut_out(), None, rank, "other", index_ink)
