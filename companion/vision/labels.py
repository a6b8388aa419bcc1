"""Labels in the Ultralytics pose format: one line for each index that shows, and for each back.

The class names the face, so one data set teaches both models: the detector merges all faces into
"index", and the reader cuts its crops at the keypoints.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.vision.crops import INKS, RANKS
from companion.vision.geometry import CENTRE, KEYPOINT_NAMES, LANDMARKS, Matrix, Points, project
from companion.words import Message

_DOS_PRINTS = {(card.rank, str(card.colour or "black")): str(card) for card in FACES}
_FOREIGN_PRINTS = {
    (rank, ink): f"unknown-{ink}-{rank}" for ink in INKS for rank in RANKS if (rank, ink) not in _DOS_PRINTS
}
# The rank and ink of each class, in the order of the class numbers: the DOS faces first. The last is the back.
PRINTS = (*_DOS_PRINTS, *_FOREIGN_PRINTS)
CLASS_NAMES = (*_DOS_PRINTS.values(), *_FOREIGN_PRINTS.values(), "back")
BACK = len(PRINTS)

OUTSIDE, HIDDEN, VISIBLE = range(3)

_INDEX_BOX, _BACK_BOX = 0.34, 0.6
_DISC = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(8) * np.pi / 4]) / 2


@dataclass(frozen=True)
class Label:
    """One line of a label file, its keypoints in pixels."""

    class_id: int
    keypoints: Points
    visibility: Points

    @property
    def card(self) -> Card | None:
        return FACES[self.class_id] if self.class_id < len(FACES) else None


def label_line(class_id: int, to_picture: Matrix, index_at: Points, centre_shows: bool, size: tuple[int, int]) -> str:
    """`index_at` is on the card, in card widths. An index outside the picture gives no line."""
    middle, span = (CENTRE, _BACK_BOX) if class_id == BACK else (index_at, _INDEX_BOX)
    # Labels count from the picture's corner, pixel coordinates from the middle of the first pixel.
    patch = np.clip((project(to_picture, middle + _DISC * span) + 0.5) / size, 0, 1)
    low, high = patch.min(axis=0), patch.max(axis=0)
    if ((high - low) * size).min() < 3:
        return ""
    fields = [f"{value:.5f}" for value in (*(low + high) / 2, *(high - low))]
    keypoints = (project(to_picture, np.vstack([middle, LANDMARKS])) + 0.5) / size
    for name, (x, y) in zip(KEYPOINT_NAMES, keypoints, strict=True):
        visibility = HIDDEN if name == "centre" and not centre_shows else VISIBLE
        # Ultralytics drops a whole picture for one keypoint outside it.
        fields.append(f"{x:.5f} {y:.5f} {visibility}" if 0 <= x <= 1 and 0 <= y <= 1 else f"0 0 {OUTSIDE}")
    return f"{class_id} {' '.join(fields)}\n"


def read_labels(picture_path: Path, width: int, height: int) -> list[Label]:
    """The labels of `images/SPLIT/NAME.jpg`, which are in `labels/SPLIT/NAME.txt`."""
    path = picture_path.parents[2] / "labels" / picture_path.parent.name / f"{picture_path.stem}.txt"
    labels = []
    for line in path.read_text().splitlines() if path.exists() else []:
        try:
            class_id, *numbers = line.split()
            keypoints = np.array(numbers[4:], float).reshape(len(KEYPOINT_NAMES), 3)
            labels.append(
                Label(range(BACK + 1)[int(class_id)], keypoints[:, :2] * (width, height) - 0.5, keypoints[:, 2])
            )
        except (ValueError, IndexError):
            raise InputError(Message("data-bad-label", path=str(path))) from None
    return labels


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
