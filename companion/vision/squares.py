"""Cut a labelled photo into pictures like those that the detector learns from: small, with cards of its size."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.vision.crops import Picture
from companion.vision.geometry import longest_stretch
from companion.vision.labels import Label, by_card

SIDE_PX, _CARD_PX = 256, 90


def cut_squares(
    picture: Picture, labels: Sequence[Label], side_px: int = SIDE_PX
) -> Iterator[tuple[Picture, list[Label]]]:
    """One square around each card, with the labels that lie in it. A photo with no card gives its middle."""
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
