"""Where the table lies in the picture: learnt from the cards' shapes, and found again by their faces."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game.cards import Card
from companion.sight.look import View
from companion.vision.geometry import CARD_HEIGHT, Matrix, Points, area, axes_of, flattening, project, width_of

# Until a card has been seen, so many are taken to fit across the picture.
CARDS_ACROSS = 13
# Beyond the horizon there is no table. What is so many times as far as the middle is taken to be no further.
_FURTHEST = 3.0
# The error of a card's shape, the strain past which it is no card on the table, and the usual slant a card width.
_SHAPE_ERROR, _ODD_SHAPE, _USUAL_SLANT = 0.025, 0.06, 0.04
# In card widths: a correction of the coordinates that is too slight to bother with.
_CLOSE_ENOUGH = 0.04
_SHAPES_KEPT = 20
# Two sightings are of one card within so many card widths and a share of their distance, and so many radians.
_SAME_WIDTHS, _SAME_SHARE, _SAME_TURN = 0.25, 0.06, 0.2
_APART_WIDTHS = 1.1  # no one hand moves two cards that lie so far apart


@dataclass(frozen=True, eq=False)
class Landmark:
    """A face, or None for a back. One that is not `whole` shows a single index, as those printed on the box do."""

    card: Card | None
    corners: Points
    whole: bool = True


class Bearings:
    """`to_picture` maps card widths on the table to pixels, of the picture as it is read: unmirrored."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.mirrored, self.number, self.known = size, False, 0, False
        self._shapes: dict[tuple[int, ...], Landmark] = {}
        self._learning = False
        width = max(size) / CARDS_ACROSS
        self.place(np.array([[width, 0, size[0] / 2], [0, width, size[1] / 2], [0, 0, 1]]))

    def place(self, to_picture: Matrix) -> None:
        to_table = np.linalg.inv(to_picture)
        self.to_picture = to_picture / to_picture[2, 2]
        self._to_table = to_table / (to_table[2] @ (self.size[0] / 2, self.size[1] / 2, 1))
        shown = np.array([[-1, 0, self.size[0] - 1], [0, 1, 0], [0, 0, 1]]) if self.mirrored else np.eye(3)
        entries = (shown @ self.to_picture).ravel().tolist()
        self.view = View(*self.size, tuple(float(f"{entry:.4g}") for entry in entries), self.number)

    def resize(self, size: tuple[int, int]) -> None:
        """Most often, it is the same view with more or fewer pixels."""
        zoom, self.size = size[0] / self.size[0], size
        self.place(np.diag([zoom, zoom, 1]) @ self.to_picture)

    def flip(self) -> None:
        self.mirrored = not self.mirrored
        self.place(self.to_picture)

    def on_table(self, pixels: Points) -> Points:
        mapped = pixels @ self._to_table[:, :2].T + self._to_table[:, 2]
        return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], 1 / _FURTHEST))

    def in_picture(self, points: Points) -> Points:
        return project(self.to_picture, points)

    def card_px(self, pixel: tuple[float, float] | None = None) -> float:
        """How wide a card looks there, or in the middle: between its foreshortened width and its full one."""
        (a, b, c), (d, e, f), (g, h, i) = self._to_table.tolist()
        depth = 1.0 if pixel is None else max(g * pixel[0] + h * pixel[1] + i, 1 / _FURTHEST)
        return math.sqrt(depth**3 / abs(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)))

    def size_of(self, corners: Points) -> float:
        return math.sqrt(area(self.on_table(corners)) / CARD_HEIGHT)

    def start(self, seen: Sequence[Landmark]) -> None:
        """Give the table new coordinates, from these cards in the picture."""
        self.number, self.known, self._shapes = self.number + self.known, True, {}
        to_table = _overhead(_best_shapes(seen))
        x, y = project(to_table, np.array(self.size) / 2)
        self.place(np.linalg.inv(np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ to_table))

    def find(self, seen: Sequence[Landmark], remembered: Sequence[Landmark], if_turned: bool) -> bool:
        """Find the table in a picture taken from anywhere, or only `if_turned`, by two cards that lie as they did."""
        to_table = _overhead(_best_shapes(seen))
        flat = [Landmark(mark.card, project(to_table, mark.corners)) for mark in seen]
        move, agreeing = _best_move(flat, remembered, self._unturned)
        # Backs are all alike, so they are weak evidence. And a card that is carried past the stock looks just like
        # half a turn about that.
        centres = (mark.corners.mean(axis=0) for mark in flat if mark.card)
        faces = sum(np.isclose(agreeing, centre).all(axis=1).any() for centre in centres)
        is_enough = faces > 0 and faces + len(agreeing) > 2 + if_turned and _lie_apart(agreeing)
        return is_enough and self._turn_to(seen, move, to_table, if_turned)

    def find_by_one(self, seen: Sequence[Landmark], pixels: Points, corners: Points, if_turned: bool) -> bool:
        """The card at these `pixels` is the one that lay at these `corners`, and in their order."""
        to_table = _overhead(_best_shapes(seen))
        now, old = project(to_table, pixels) @ (1, 1j), corners @ (1, 1j)
        turn = (now - now.mean()).conj() @ (old - old.mean()) / (np.abs(now - now.mean()) ** 2).sum()
        return self._turn_to(seen, _as_map(turn, now, old), to_table, if_turned)

    @property
    def _unturned(self) -> complex:
        (a, b), (c, d) = self.to_picture[:2, :2]
        return cmath.exp(-1j * math.atan2(c - b, a + d))

    def _turn_to(self, seen: Sequence[Landmark], move: Matrix, to_table: Matrix, if_turned: bool) -> bool:
        if if_turned and abs(cmath.phase(complex(*move[:2, 0]) / self._unturned)) < _SAME_TURN:
            return False
        self.place(np.asarray(np.linalg.inv(move @ to_table), float))
        self._shapes = {}
        for mark in seen:
            if mark.whole:
                self.note(replace(mark, corners=self.on_table(mark.corners)))
        return True

    def check(self, seen: Sequence[Landmark], remembered: Sequence[Landmark]) -> None:
        """Optical flow can slip in a dim or shaken picture. Cards that are all off in one way put it right."""
        flat = [Landmark(mark.card, self.on_table(mark.corners)) for mark in seen]
        move, agreeing = _best_move(flat, remembered, 1)
        if _lie_apart(agreeing):
            slips = np.hypot(*(project(move, agreeing) - agreeing).T)
            if slips.mean() > _CLOSE_ENOUGH and slips.max() < 1:
                self.place(self.to_picture @ np.linalg.inv(move))

    def note(self, mark: Landmark) -> None:
        """A whole card lies there on the table. The latest in each place counts."""
        place = tuple(mark.corners.mean(axis=0).round().astype(int).tolist())
        self._shapes.pop(place, None)
        self._shapes, self._learning = dict([*self._shapes.items(), (place, mark)][-_SHAPES_KEPT:]), True

    def learn(self) -> Matrix | None:
        """Refine the coordinates so that the cards noted are truer in them. It returns the map from the old ones."""
        marks = list(self._shapes.values())
        if not self._learning or not any(mark.card for mark in marks):
            return None
        shapes = _faces_and_backs(marks)
        step = _truer(shapes, self.to_picture)
        self._learning = bool(np.abs(project(step, shapes) - shapes).max() > _CLOSE_ENOUGH)
        if not self._learning:
            return None
        self._shapes = {at: replace(mark, corners=project(step, mark.corners)) for at, mark in self._shapes.items()}
        self.place(self.to_picture @ np.linalg.inv(step))
        return step


def _lie_apart(centres: Points) -> bool:
    return len(centres) > 1 and bool(np.ptp(centres, axis=0).max() > _APART_WIDTHS)


def _best_shapes(marks: Sequence[Landmark]) -> Points:
    """The logo on the box can pass for a back, and its fan for cards, so two whole faces outweigh any others."""
    whole = [mark for mark in marks if mark.whole]
    faces = [mark for mark in whole if mark.card]
    return np.array([mark.corners for mark in (faces if len(faces) > max(1, len(whole) / 4) else whole or marks)])


def _faces_and_backs(marks: Sequence[Landmark]) -> Points:
    """A back's outline may be far off. But a short row says little of the slant, so those of its size count too."""
    faces = [mark.corners for mark in marks if mark.card]
    width = float(np.median([width_of(corners) for corners in faces]))
    backs = [mark.corners for mark in marks if not mark.card and abs(width_of(mark.corners) / width - 1) < 0.1]
    return np.array(faces + backs if len(faces) > 1 else faces)


def _overhead(outlines: Points) -> Matrix:
    """A map from the picture in which these cards are as true as they can be."""
    to_table = np.eye(3)
    to_table[:2, :2] = flattening(list(outlines))
    to_table[:2, 2] = -to_table[:2, :2] @ np.mean(outlines, axis=(0, 1))
    for _ in range(3):
        to_table = _truer(project(to_table, outlines), np.asarray(np.linalg.inv(to_table), float)) @ to_table
    return to_table


def _truer(shapes: Points, to_picture: Matrix) -> Matrix:
    """The small stretch and slant, about their middle, that best takes the strain out of these cards' shapes."""
    middle = shapes.mean(axis=(0, 1))
    x, y = (shapes.mean(axis=1) - middle).T
    axes = np.array([axes_of(corners) for corners in shapes])
    strains = ((axes @ axes.swapaxes(1, 2) - np.eye(2)) / 2)[:, (0, 1, 0), (0, 1, 1)]
    one, nil = np.ones_like(x), np.zeros_like(x)
    effects = np.array([[one, nil, nil, -2 * x, -y], [nil, one, nil, -x, -2 * y], [nil, nil, one, -y / 2, -x / 2]])
    effects = effects.transpose(2, 0, 1)
    prior = np.diag([0, 0, 0, 1, 1]) * (_SHAPE_ERROR / _USUAL_SLANT) ** 2
    # It is the whole slant that is usually small. A fit that is held back only step by step runs away.
    slant = np.r_[0, 0, 0, to_picture[2, :2] / (to_picture[2] @ (*middle, 1))]
    misses = (strains - np.median(strains, axis=0)) / 3
    for _ in range(3):
        weights = 1 / (1 + (misses**2).sum(axis=1) / _ODD_SHAPE**2) ** 2
        weighted = effects * (weights / weights.max())[:, None, None]
        normal = np.einsum("nij,nik->jk", weighted, effects) + prior
        fit = np.linalg.solve(normal, prior @ slant - np.einsum("nij,ni->j", weighted, strains))
        misses = strains + effects @ fit
    wide, tall, skew, across, down = fit.clip(-0.3, 0.3)
    shift = np.array([[1, 0, middle[0]], [0, 1, middle[1]], [0, 0, 1]])
    return np.asarray(shift @ [[1 + wide, skew, 0], [skew, 1 + tall, 0], [across, down, 1]] @ np.linalg.inv(shift))


def _best_move(seen: Sequence[Landmark], remembered: Sequence[Landmark], likely_turn: complex) -> tuple[Matrix, Points]:
    """The turn, shift and slight zoom that lays most of the cards seen on remembered ones, and where they are."""
    pairs = [(now, old) for now in seen for old in remembered if now.card == old.card]
    if not pairs:
        return np.eye(3), np.zeros((0, 2))
    now, old = (np.array([mark.corners for mark in marks]) @ (1, 1j) for marks in zip(*pairs, strict=True))
    here, there = now.mean(axis=1), old.mean(axis=1)
    turns = (old @ (-1, -1, 1, 1)) / (now @ (-1, -1, 1, 1))
    turns /= np.abs(turns)
    best, best_turn, best_score = np.zeros(len(pairs), bool), likely_turn, -math.inf
    for first, turn in ((first, way * turn) for first, turn in enumerate(turns.tolist()) for way in (1, -1)):
        misses = np.abs((here - here[first]) * turn + there[first] - there)
        agree = misses < _SAME_WIDTHS + _SAME_SHARE * np.abs(here - here[first])
        agree &= np.abs((turns / turn).imag) < _SAME_TURN
        count = min(len(set(here[agree])), len(set(there[agree])))
        score = count + 0.3 * (turn / likely_turn).real - 0.01 * min(abs(here[first] - there[first]), 10)
        if score > best_score:
            best, best_turn, best_score = agree, turn, score
    here, there = here[best], there[best]
    # The cards' own angles count as two points half a card width apart, which matters only if they lie close.
    spokes = here - here.mean()
    turn = (spokes.conj() @ (there - there.mean()) + 0.12 * best_turn) / ((np.abs(spokes) ** 2).sum() + 0.12)
    return _as_map(turn, here, there), np.unique(here).view(float).reshape(-1, 2)


def _as_map(turn: complex, here: np.ndarray, there: np.ndarray) -> Matrix:
    shift = there.mean() - turn * here.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
