"""Keep corrected layouts as an Ultralytics data set, for `train --start-from` and `evaluate --data`."""

from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

import cv2
import numpy as np

from companion.vision import Reading
from companion.vision.labels import cut_squares, describe_dataset, labels_of, save_labelled
from companion.vision.teaching import Layout


def keep_photos(layouts: Sequence[Layout], folder: Path) -> None:
    """One square around each card. The last layout goes to `val`, so that it is never trained on."""
    for layout in layouts:
        images, picture = folder / "images" / ("val" if layout is layouts[-1] else "train"), layout.picture.copy()
        # A card that was never settled would teach a wrong name with a label, and "no card" without one.
        for seen in (seen for seen in layout.cards if seen.card is None):
            cv2.fillConvexPoly(picture, seen.corners.round().astype(np.int32), (128, 128, 128))
        labels = labels_of(Reading(cards=tuple(seen for seen in layout.cards if seen.card)))
        for square, within in cut_squares(picture, labels):
            save_labelled(images / f"{uuid4().hex[:12]}.jpg", square, within)
    describe_dataset(folder)
