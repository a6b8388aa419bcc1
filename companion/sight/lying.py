"""The latest reading of each card on the table, and which parts of the picture are worth reading again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

import cv2
import numpy as np
from msgspec.structs import replace

from companion.sight.bearings import Bearings, Landmark
from companion.sight.borders import Shot, is_let_go, lies_alone
from companion.sight.look import Arm, Spotted
from companion.sight.motion import RESTED_S, Mask, Motion
from companion.vision.frames import Pixels
from companion.vision.geometry import CARD_HEIGHT, Matrix, Points, area, project
from companion.vision.reading import SURE, Reading, SeenCard, among_dos_cards

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels

# In card widths. An index is found to within a few hundredths; a centre, judged from one index, less exactly.
_SAME_INDEX, _SAME_CENTRE = 0.1, 0.22
# In card widths: a hand is at a card; the room for its card round a hand; the margin that keeps a card whole.
_AT_CARD, _ROUND_HAND, _MARGIN = 1.7, 0.9, 0.2
# An index that is nearer to the edge of what was read may be cut: a 10 without its 0 is a sure 1.
_WHOLE_INDEX = 0.25
_LEAST_CONFIDENCE = 0.1
_SIZES = (0.4, 2.2)
# Shares of a card's box: that stirs it, that moves with it, and that hides it.
_STIRRED, _MOVING, _HIDDEN = 0.015, 0.3, 0.7
# A card is read again this long after it came, went or was doubted.
_AGAIN_S = (0.1, 0.45, 1.5)
_CROSSED_S = 0.5  # for so long, a card waits for a forearm to get off it
_SETTLED_S = 0.6  # after which its pose is no longer revised
_NEW_S, _REMEMBERED_S = 3.0, 10.0
_CALM_WITHIN = 0.45  # card widths


@dataclass(eq=False)
class Lying:
    """`corners` and `indices` are on the table. One that is not `there` is remembered, in case it was only hidden."""

    spotted: Spotted
    corners: Points
    indices: Points
    read_at: float
    news_at: float
    there: bool = True
    rests: bool = False  # it has been read twice in one pose
    measured: bool = False  # its shape has gone into the bearings
    stirred_at: float | None = None  # since it was read
    box: Box = field(default=(0, 0, 0, 0))
    moving: float = 0.0  # the share of its box
    calm: Shot | None = None  # the last picture of it with no arm near
    before: Shot | None = (
        None  # such a picture of what it was laid on or beside, until it is known whether it came alone
    )

    @property
    def remembered_s(self) -> float:
        return _REMEMBERED_S if self.rests else 0.5 if self.spotted.moving else _NEW_S

    @property
    def has_changed(self) -> bool:
        return self.moving > _MOVING

    @property
    def landmark(self) -> Landmark:
        return Landmark(self.spotted.card, self.corners)

    @property
    def is_landmark(self) -> bool:
        """Whether it lay on the table, whole and surely read."""
        card = self.spotted
        return self.rests and card.confidence >= SURE and card.indices != 1 and 0.8 < card.size < 1.25


class Cards:
    def __init__(self) -> None:
        self.all: list[Lying] = []
        self.read: set[Lying] = set()
        self._ids = count(1)

    @property
    def there(self) -> list[Lying]:
        return [card for card in self.all if card.there]

    def landmarks(self) -> list[Landmark]:
        """Cards that have never been free of an arm may be a hand that is held still."""
        return [card.landmark for card in self.all if card.rests and card.calm]

    def notice(self, motion: Motion, bearings: Bearings, time: float) -> None:
        """Begin a look: find what has stirred. A card in flight is not carried over."""
        self.all = [card for card in self.all if card.there or time - card.news_at < card.remembered_s]
        if not self.all:
            return
        outlines = bearings.in_picture(np.array([card.corners for card in self.all]))
        for card, box in zip(self.all, np.hstack([outlines.min(axis=1), outlines.max(axis=1)]).tolist(), strict=True):
            card.box = tuple(box)
            card.moving = share(motion.moving, card.box, motion.scale)
            if card.moving > _STIRRED and card.stirred_at is None:
                card.stirred_at = time
            if card.has_changed and not card.rests:
                card.there, card.news_at = False, time if card.there else card.news_at

    def wanted(self, motion: Motion, bearings: Bearings, arms: Sequence[Arm], time: float) -> list[Box]:
        """The boxes to read: they do not overlap, and each holds whole cards."""
        boxes, hands = list[Box](), set[Arm]()
        for card in self.all:
            if card.spotted.moving and not card.there:
                continue
            again = _AGAIN_S if card.spotted.confidence < SURE else _AGAIN_S[: 1 + (not card.there)]
            if card.stirred_at is None and not any(card.read_at < card.news_at + wait <= time for wait in again):
                continue
            at_it = [arm for arm in arms if math.dist(arm.hand, card.spotted.at) < _AT_CARD]
            covered = share(motion.covered, card.box, motion.scale)
            waited = time - (time if card.stirred_at is None else card.stirred_at) > _CROSSED_S
            # An arm that is stretched across a pile is busy elsewhere, and the pile is read when it has gone.
            if at_it or covered < _STIRRED or (waited and covered < _HIDDEN):
                boxes.append(card.box)
                hands.update(at_it)
        for arm in hands:
            boxes.append(
                _box_of(bearings.in_picture(arm.hand + _ROUND_HAND * np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])))
            )
        # What moves by itself in mid-table may be a card that has just been let go.
        loose = [np.array(arm.outline) for arm in arms if arm.side is None]
        boxes += [_box_of(bearings.in_picture(outline)) for outline in loose if area(outline) > 1]
        boxes += map(_box_of, motion.put_down)
        # Cards that lie on one another are read together.
        boxes += [card.box for card in self.there if any(_shared(card.box, box) > 0.25 for box in boxes)]
        return _merged([grown(box, _MARGIN * bearings.card_px(box[2:])) for box in boxes], bearings.size)

    def worth_reading(self, changed: Mask, scale: float, bearings: Bearings) -> Box | None:
        """The box round all the cards and all that has changed. With no cards it is the whole picture."""
        if not self.all:
            return None
        x, y, width, height = (side / scale for side in cv2.boundingRect(changed.view(np.uint8)))
        boxes = [card.box for card in self.all] + [(x, y, x + width, y + height)] * bool(width)
        box = grown(_box_of(np.reshape(boxes, (-1, 2))), 2 * _MARGIN * bearings.card_px())
        return next(iter(_merged([box], bearings.size)), None)

    def take(self, reading: Reading, box: Box, motion: Motion, bearings: Bearings, time: float) -> list[Lying]:
        """Replace what was known inside a box by its reading, which is in pixels. It returns the cards now gone."""
        left, top, right, bottom = box
        # Nothing is cut off at the picture's own edge that another reading could show.
        (width, height), far = bearings.size, math.inf
        box = left or -far, top or -far, right if right < width else far, bottom if bottom < height else far
        faces = among_dos_cards(reading).cards
        backs = [SeenCard(card=None, confidence=1, corners=corners) for corners in reading.backs]
        found = dict[SeenCard, Lying]()
        for seen in [*(seen for seen in faces if seen.card and seen.confidence > _LEAST_CONFIDENCE), *backs]:
            if card := self._see(seen, box, list(found.values()), motion, bearings, time):
                found[seen] = card
        for seen, card in found.items():
            lower = (faces[lower] for upper, lower in reading.covers if faces[upper] is seen)
            over = tuple(sorted(found[other].spotted.id for other in lower if other in found))
            card.spotted = replace(card.spotted, over=over) if card.read_at == time else card.spotted
        missed = [card for card in self.all if card not in found.values() and _shared(card.box, box) > 0.97]
        gone = [card for card in missed if card.there]
        for card in missed:
            card.there, card.read_at, card.stirred_at = False, time, None
            card.news_at = time if card in gone else card.news_at
        return gone

    def settle(self, pixels: Pixels, motion: Motion, bearings: Bearings, time: float) -> None:
        """End a look: tell new cards from arms, and look closely at those that were laid on others."""
        shot = pixels, bearings.to_picture
        new = [card for card in self.there if time - card.spotted.since < _NEW_S] if motion.arms else []
        stirred = motion.moved_at > time - RESTED_S
        laid = [
            card
            for card in new
            if share(stirred, card.box, motion.scale) < _STIRRED
            or (card in self.read and card.spotted.indices == 2 and is_let_go(card.corners, shot))
        ]
        motion.accept([bearings.in_picture(card.corners) for card in laid])
        for card in self.all:
            near = grown(card.box, _CALM_WITHIN * bearings.card_px())
            if card.there and not card.moving and not share(motion.covered, near, motion.scale):
                card.calm = shot
                if card.before and card.rests and card.stirred_at is None:
                    if card.is_landmark and card.spotted.card:
                        card.spotted = replace(card.spotted, alone=lies_alone(card.corners, card.before, shot))
                    card.before = None

    def move(self, step: Matrix) -> None:
        """The table's coordinates have been refined."""
        back = np.linalg.inv(step)
        for card in self.all:
            card.corners, card.indices = project(step, card.corners), project(step, card.indices)
            card.calm, card.before = (shot and (shot[0], shot[1] @ back) for shot in (card.calm, card.before))
            card.spotted = _posed(card.spotted, card.corners)

    def _see(
        self, seen: SeenCard, box: Box, taken: Sequence[Lying], motion: Motion, bearings: Bearings, time: float
    ) -> Lying | None:
        pixels = np.array([*seen.corners, *(points[0] for points in seen.keypoints)])
        points = bearings.on_table(pixels)
        corners, indices = points[:4], points[4:]
        now = _posed(Spotted(seen.card, 0, 0, 0, round(seen.confidence - 0.005, 2), len(indices) or 2), corners)
        if not _SIZES[0] < now.size < _SIZES[1]:
            return None
        own_box = _box_of(seen.corners)
        gaps = {
            card: _gap(card, now, indices) for card in self.all if card.spotted.card == seen.card and card not in taken
        }
        card = min((card for card in gaps if gaps[card] < 1), key=lambda card: gaps[card] - card.there, default=None)
        if is_cut := _shared(own_box, box) < 0.97:
            inner = grown(box, -_WHOLE_INDEX * bearings.card_px(own_box[2:]))
            whole = any(inner[0] < x < inner[2] and inner[1] < y < inner[3] for x, y in pixels[4:].tolist())
            if (card and card.there) or not whole or any(gap < 3 and card.there for card, gap in gaps.items()):
                return card if card and card.there else None
        if card is None:
            moving = share(motion.moving, own_box, motion.scale) > _MOVING
            now = replace(now, id=next(self._ids), since=time, moving=moving)
            near = grown(own_box, _CALM_WITHIN * bearings.card_px() * 0.8)
            recent = (other for other in self.all if other.calm and (other.there or time - other.news_at < _NEW_S))
            below = max(recent, key=lambda other: _shared(other.box, near), default=None)
            before = below.calm if below and _shared(below.box, near) else None
            self.all.append(card := Lying(now, corners, indices, time, time, before=before))
        else:
            old = card.spotted
            if now.indices > old.indices or (now.indices == old.indices and time - old.since < _SETTLED_S):
                card.corners, card.indices, old = corners, indices, _posed(old, corners)
            if old.confidence >= SURE > now.confidence:
                card.news_at = time
            card.rests = True
            now = replace(old, confidence=now.confidence, indices=now.indices, moving=False)
            if not card.measured and now.confidence >= SURE and now.indices == 2:
                card.measured = True
                bearings.note(Landmark(now.card, corners))
        card.spotted, card.there, card.read_at = now, True, time
        card.stirred_at, card.box = time if is_cut else None, own_box
        self.read.add(card)
        return card


def share(mask: Mask, box: Box, scale: float) -> float:
    """How much of a box in the picture is true in a thumbnail's mask."""
    left, top, right, bottom = (max(0, round(side * scale)) for side in box)
    part = mask[top:bottom, left:right]
    return int(np.count_nonzero(part)) / max(part.size, 1)


def _posed(card: Spotted, corners: Points) -> Spotted:
    a, b, c, d = (complex(*corner) for corner in corners.tolist())
    centre, across, down = (a + b + c + d) / 4, (b + c - a - d) / 2, (c + d - a - b) / 2
    angle = math.degrees(math.atan2(across.imag - down.real, across.real + down.imag))
    size = math.sqrt(abs((across.conjugate() * down).imag) / CARD_HEIGHT)
    return replace(
        card, x=round(centre.real, 2), y=round(centre.imag, 2), angle=round(angle) % 360, size=round(size, 2)
    )


def _gap(card: Lying, now: Spotted, indices: Points) -> float:
    """How far a card is from where this one lay, where less than 1 is the same pose."""
    by_centre = math.dist(card.spotted.at, now.at) / _SAME_CENTRE
    gaps = [math.dist(one, other) for one in card.indices.tolist() for other in indices.tolist()]
    # Where only the other index shows now, or a back has none, the centres must do.
    return min(gaps) / _SAME_INDEX if gaps and min(gaps) < 1 else by_centre


def _box_of(points: Points) -> Box:
    xs, ys = points.T.tolist()
    return min(xs), min(ys), max(xs), max(ys)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _shared(box: Box, other: Box) -> float:
    """The share of the first box that lies in the second."""
    width, height = min(box[2], other[2]) - max(box[0], other[0]), min(box[3], other[3]) - max(box[1], other[1])
    return max(width, 0) * max(height, 0) / max((box[2] - box[0]) * (box[3] - box[1]), 1)


def _merged(boxes: list[Box], size: tuple[int, int]) -> list[Box]:
    """Joined until they are apart, which keeps a card from being read twice, and cut to whole pixels of the picture."""
    apart: list[Box] = []
    while boxes:
        box = boxes.pop()
        if other := next((other for other in apart if _shared(box, other)), None):
            apart.remove(other)
            boxes.append((min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])))
        else:
            apart.append(box)
    cut = [(max(0, int(a)), max(0, int(b)), min(size[0], int(c)), min(size[1], int(d))) for a, b, c, d in apart]
    return [box for box in cut if min(box[2] - box[0], box[3] - box[1]) > 16]
