"""Labels in the Ultralytics pose format: one line for each index that shows, and for each back.

The class names the face, so one data set teaches both models: the detector merges all faces into
"index", and the reader cuts its crops at the keypoints.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.vision.crops import INKS, RANKS, Picture
from companion.vision.geometry import (
    BACK_BOX,
    CENTRE,
    INDEX_BOX,
    KEYPOINT_NAMES,
    LANDMARKS,
    Matrix,
    Points,
    card_to_picture,
    depth_inside,
    fit_card,
    longest_stretch,
    project,
)
from companion.vision.reading import Reading
from companion.words import Message

_DOS_PRINTS = {(card.rank, str(card.colour or "black")): str(card) for card in FACES}
_FOREIGN_PRINTS = {
    (rank, ink): f"unknown-{ink}-{rank}" for ink in INKS for rank in RANKS if (rank, ink) not in _DOS_PRINTS
}
# The rank and ink of each class, in the order of the class numbers: the DOS faces first. The last is the back.
PRINTS = (*_DOS_PRINTS, *_FOREIGN_PRINTS)
CLASS_NAMES = (*_DOS_PRINTS.values(), *_FOREIGN_PRINTS.values(), "back")
BACK = len(PRINTS)
UNKNOWN = PRINTS.index(("other", "other"))

OUTSIDE, HIDDEN, VISIBLE = range(3)

_DISC = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(8) * np.pi / 4]) / 2


@dataclass(frozen=True, eq=False)
class Label:
    """One line of a label file, in pixels. `box` is its top left and bottom right corner."""

    class_id: int
    box: Points
    keypoints: Points
    visibility: Points

    @property
    def card(self) -> Card | None:
        return FACES[self.class_id] if self.class_id < len(FACES) else None

    @cached_property
    def to_picture(self) -> Matrix | None:
        """The map from its card to the picture, if enough of the card is in the picture to tell."""
        known = self.visibility[1:] != OUTSIDE
        if known.sum() < 3 or self.visibility[0] == OUTSIDE:
            return None
        design = np.c_[LANDMARKS[known], np.ones(known.sum())]
        return np.vstack([np.linalg.solve(design.T @ design, design.T @ self.keypoints[1:][known]).T, (0, 0, 1)])

    def moved(self, scale: float, shift: Points) -> "Label":
        return replace(self, box=self.box * scale + shift, keypoints=self.keypoints * scale + shift)

    def line(self, size: tuple[int, int]) -> str:
        """An index outside a picture of this width and height gives no line."""
        # Labels count from the picture's corner, pixel coordinates from the middle of the first pixel.
        low, high = np.clip((self.box + 0.5) / size, 0, 1)
        if ((high - low) * size).min() < 3:
            return ""
        fields = [f"{value:.5f}" for value in (*(low + high) / 2, *(high - low))]
        for (x, y), visibility in zip((self.keypoints + 0.5) / size, self.visibility, strict=True):
            # Ultralytics drops a whole picture for one keypoint outside it.
            inside = visibility != OUTSIDE and 0 <= x <= 1 and 0 <= y <= 1
            fields.append(f"{x:.5f} {y:.5f} {visibility:.0f}" if inside else f"0 0 {OUTSIDE}")
        return f"{self.class_id} {' '.join(fields)}\n"


def make_label(class_id: int, to_picture: Matrix, index_at: Points, centre_shows: bool) -> Label:
    """`index_at` is on the card, in card widths."""
    middle, span = (CENTRE, BACK_BOX) if class_id == BACK else (index_at, INDEX_BOX)
    patch = project(to_picture, middle + _DISC * span)
    visibility = [HIDDEN if name == "centre" and not centre_shows else VISIBLE for name in KEYPOINT_NAMES]
    keypoints = project(to_picture, np.vstack([middle, LANDMARKS]))
    return Label(class_id, np.array([patch.min(axis=0), patch.max(axis=0)]), keypoints, np.array(visibility, float))


def labels_of(reading: Reading) -> list[Label]:
    """A label for each index that was seen, and for each back."""
    labels = []
    for place, seen in enumerate(reading.cards):
        class_id = FACES.index(seen.card) if seen.card else UNKNOWN
        above = [other for n, other in enumerate(reading.cards) if n != place and (place, n) not in reading.covers]
        for keypoints in seen.keypoints:
            to_picture = fit_card(keypoints[1:])
            is_open = all(depth_inside(other.corners, keypoints[1]) < 0 for other in above)
            labels.append(make_label(class_id, to_picture, project(np.linalg.inv(to_picture), keypoints[0]), is_open))
    return labels + [make_label(BACK, card_to_picture(back), CENTRE, True) for back in reading.backs]


def by_card(labels: Sequence[Label]) -> list[list[Label]]:
    """A card has a line for each index that shows, and both name one centre."""
    cards: list[list[Label]] = []
    for label in labels:
        if card := next((card for card in cards if len(card) == 1 and _are_one_card(card[0], label)), None):
            card.append(label)
        else:
            cards.append([label])
    return cards


def _are_one_card(first: Label, second: Label) -> bool:
    if first.class_id != second.class_id or OUTSIDE in (first.visibility[1], second.visibility[1]):
        return False
    (index, centre), (other_index, other_centre) = first.keypoints[:2], second.keypoints[:2]
    reach = math.dist(index, centre)
    return math.dist(centre, other_centre) < 0.6 * reach < 0.6 * math.dist(index, other_index)


def label_file(picture_path: Path) -> Path:
    """As in Ultralytics: the last `images` of the picture's path becomes `labels`."""
    images = next((folder for folder in picture_path.parents if folder.name == "images"), None)
    path = picture_path if images is None else images.with_name("labels") / picture_path.relative_to(images)
    return path.with_suffix(".txt")


def read_rows(picture_path: Path) -> list[list[str]]:
    """The lines of a picture's label file, split. A picture with no cards need not have one."""
    path = label_file(picture_path)
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else ""
    return [line.split() for line in text.splitlines() if line.strip()]


def read_labels(picture_path: Path, width: int, height: int) -> list[Label]:
    labels = []
    for class_id, *numbers in read_rows(picture_path):
        try:
            middle, span = np.array(numbers[:4], float).reshape(2, 2) * (width, height)
            keypoints = np.array(numbers[4:], float).reshape(len(KEYPOINT_NAMES), 3)
            box, in_pixels = np.array([middle - span / 2, middle + span / 2]), keypoints[:, :2] * (width, height)
            labels.append(Label(range(BACK + 1)[int(class_id)], box - 0.5, in_pixels - 0.5, keypoints[:, 2]))
        except (ValueError, IndexError):
            raise InputError(Message("data-bad-label", path=str(label_file(picture_path)))) from None
    return labels


def save_labels(picture_path: Path, labels: Sequence[Label], width: int, height: int) -> None:
    label_file(picture_path).parent.mkdir(parents=True, exist_ok=True)
    label_file(picture_path).write_text("".join(label.line((width, height)) for label in labels))


def save_labelled(picture_path: Path, picture: Picture, labels: Sequence[Label]) -> None:
    save_labels(picture_path, labels, picture.shape[1], picture.shape[0])
    picture_path.parent.mkdir(parents=True, exist_ok=True)
    picture_path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())


def pictures_in(folder: Path) -> list[Path]:
    pictures = sorted(path for path in folder.glob("*") if path.suffix.lower() in {".jpg", ".jpeg", ".png"})
    if not pictures:
        raise InputError(Message("data-no-pictures", folder=str(folder)))
    return pictures


def describe_dataset(folder: Path) -> Path:
    """Write the `data.yaml` that makes a folder a data set."""
    description = {
        "train": "images/train",
        "val": "images/val",
        "kpt_shape": [len(KEYPOINT_NAMES), 3],
        "names": list(CLASS_NAMES),
    }
    # JSON is YAML, and writing it needs nothing from the `train` extra.
    (folder / "data.yaml").write_text(json.dumps(description, indent=1))
    return folder / "data.yaml"


SIDE_PX, _CARD_PX = 256, 90


def cut_squares(
    picture: Picture, labels: Sequence[Label], side_px: int = SIDE_PX
) -> Iterator[tuple[Picture, list[Label]]]:
    """Pictures like those that the detector learns from: one small square around each card, with the labels in it.

    A photo with no card gives its middle.
    """
    widths = [longest_stretch(label.to_picture[:2, :2]) for label in labels if label.to_picture is not None]
    scale = min(1.0, _CARD_PX / float(np.median(widths)) if widths else side_px / min(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    middles = [np.mean([label.keypoints[0] for label in card], axis=0) for card in by_card(labels)]
    for middle in middles or [np.array(picture.shape[1::-1]) / 2]:
        corner = np.round(middle * scale - side_px / 2)
        square = cv2.warpAffine(small, np.c_[np.eye(2), -corner], (side_px, side_px))
        moved = [label.moved(scale, (scale - 1) / 2 - corner) for label in labels]
        inside = [label for label in moved if (np.abs(label.keypoints[0] - side_px / 2) < side_px / 2 - 1).all()]
        yield np.asarray(square, np.uint8), inside
