"""Labels in the Ultralytics pose format: one line for each index that shows, and for each back.

The class names the face, so one data set teaches both models: the detector merges all faces into
"index", and the reader cuts its crops at the keypoints.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.game.cards import FACES
from companion.render.scene import LaidCard, Scene
from companion.vision.crops import INKS, RANKS
from companion.vision.geometry import CENTRE, KEYPOINT_NAMES, LANDMARKS, Points, project

_DOS_PRINTS = {(card.rank, str(card.colour or "black")): str(card) for card in FACES}
_FOREIGN_PRINTS = {
    (rank, ink): f"unknown-{ink}-{rank}" for ink in INKS for rank in RANKS if (rank, ink) not in _DOS_PRINTS
}
# The rank and ink of each class, in the order of the class numbers. The last class is the back.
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


def write_labels(scene: Scene, path: Path) -> None:
    lines = []
    for card in scene.cards:
        face = card.face
        if face.is_back:
            if scene.visible_share(card, face.centre_ink) > 0.6:
                lines.append(_line(scene, card, 0))
            continue
        # A 10 whose 0 is covered still counts, so that the reader learns to doubt a 1 at a card's edge.
        enough = 0.33 if face.rank == "10" else 0.5
        lines += [_line(scene, card, end) for end in (0, 1) if scene.visible_share(card, face.index_ink, end) > enough]
    path.write_text("".join(lines))


def read_labels(path: Path, width: int, height: int) -> list[Label]:
    labels = []
    for line in path.read_text().splitlines() if path.exists() else []:
        class_id, *numbers = line.split()
        keypoints = np.array(numbers[4:], float).reshape(len(KEYPOINT_NAMES), 3)
        labels.append(Label(int(class_id), keypoints[:, :2] * (width, height) - 0.5, keypoints[:, 2]))
    return labels


def _line(scene: Scene, card: LaidCard, end: int) -> str:
    face, size = card.face, np.array(scene.picture.shape[1::-1])
    middle, span = (CENTRE, _BACK_BOX) if face.is_back else (face.index_at, _INDEX_BOX)
    # Labels count from the picture's corner, pixel coordinates from the middle of the first pixel.
    patch = np.clip((project(card.ends[end], middle + _DISC * span) + 0.5) / size, 0, 1)
    low, high = patch.min(axis=0), patch.max(axis=0)
    if ((high - low) * size).min() < 3:
        return ""
    fields = [f"{value:.5f}" for value in (*(low + high) / 2, *(high - low))]
    centre_shows = scene.visible_share(card, face.centre_ink) > 0.55
    keypoints = (project(card.ends[end], np.vstack([middle, LANDMARKS])) + 0.5) / size
    for name, (x, y) in zip(KEYPOINT_NAMES, keypoints, strict=True):
        visibility = HIDDEN if name == "centre" and not centre_shows else VISIBLE
        # Ultralytics drops a whole picture for one keypoint outside it.
        fields.append(f"{x:.5f} {y:.5f} {visibility}" if 0 <= x <= 1 and 0 <= y <= 1 else f"0 0 {OUTSIDE}")
    class_id = BACK if face.is_back else PRINTS.index((face.rank, face.colour))
    return f"{class_id} {' '.join(fields)}\n"
