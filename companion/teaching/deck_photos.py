"""Keep corrected layouts as an Ultralytics data set, for `train --start-from` and `evaluate --data`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from uuid import uuid4

import cv2
import numpy as np

from companion.game.cards import FACES
from companion.vision.crops import Picture
from companion.vision.geometry import depth_inside, fit_card, project, width_of
from companion.vision.labels import PRINTS, describe_dataset, label_line
from companion.vision.teaching import Layout

# The detector learns from pictures of this size, with cards of about this width.
_SIDE_PX, _CARD_PX = 256, 90


def keep_photos(layouts: Sequence[Layout], folder: Path) -> None:
    """One square around each card. The last layout goes to `val`, so that it is never trained on."""
    for layout in layouts:
        split = "val" if layout is layouts[-1] else "train"
        for kind in ("images", "labels"):
            (folder / kind / split).mkdir(parents=True, exist_ok=True)
        for picture, labels in _squares(layout):
            name = uuid4().hex[:12]
            (folder / "labels" / split / f"{name}.txt").write_text(labels)
            (folder / "images" / split / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    describe_dataset(folder)


def _squares(layout: Layout) -> Iterator[tuple[Picture, str]]:
    scale = min(1.0, _CARD_PX / float(np.median([width_of(seen.corners) for seen in layout.cards])))
    small = cv2.resize(layout.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    for middle in (seen.corners.mean(axis=0) * scale for seen in layout.cards):
        left, top = np.round(middle - _SIDE_PX / 2)
        shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
        to_square = shift @ np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])
        lines = []
        for seen in layout.cards:
            class_id = FACES.index(seen.card) if seen.card else PRINTS.index(("other", "other"))
            others = [other for other in layout.cards if other is not seen]
            for keypoints in seen.keypoints:
                to_picture = fit_card(keypoints[1:])
                index_at = project(np.linalg.inv(to_picture), keypoints[0])
                is_open = all(depth_inside(other.corners, keypoints[1]) < 0 for other in others)
                if (np.abs(project(to_square, keypoints[0]) - _SIDE_PX / 2) < _SIDE_PX / 2 - 1).all():
                    lines.append(label_line(class_id, to_square @ to_picture, index_at, is_open, (_SIDE_PX, _SIDE_PX)))
        yield np.asarray(cv2.warpAffine(small, shift[:2], (_SIDE_PX, _SIDE_PX)), np.uint8), "".join(lines)
