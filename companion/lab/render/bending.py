"""A card that bows in the hand."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from companion.vision.geometry import CARD_HEIGHT, CENTRE, LANDMARKS, Matrix, Points, project

_HALF_CARD = np.vstack([LANDMARKS, (1, CARD_HEIGHT / 2), (0.2, 0.21)])


@dataclass(frozen=True, eq=False)
class Bend:
    """How far the long edges, and the ends, seem to have moved from where a flat card's would be, in card widths."""

    edges: Points
    ends: Points

    def moved(self, points: Points) -> Points:
        out = ((points - CENTRE) / CENTRE) ** 2
        return np.asarray(points + out[..., :1] * self.edges + out[..., 1:] * self.ends)

    def flat(self, points: Points) -> Points:
        """The points of the card that show at `points`."""
        guess = points
        for _ in range(3):
            on_card = np.clip(guess, 0, 2 * CENTRE)
            guess = points + on_card - self.moved(on_card)
        return guess

    def light(self, points: Points) -> Points:
        """One side turns towards the lamp and the other away."""
        return np.asarray(np.clip(0.92 + (points[..., 0] - 0.5) * 4 * self.edges[0], 0.6, 1))

    def near(self, end: Matrix) -> Matrix:
        """The map of a flat card that fits the half of this one which `end` turns to the top."""
        return np.asarray(cv2.findHomography(_HALF_CARD, self.moved(project(end, _HALF_CARD)))[0])


def random_bend(rng: Random) -> Bend:
    """The paper rises towards the camera, which sees that rise from one side."""
    aside = np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)])
    return Bend(aside * rng.uniform(0.03, 0.1), aside * rng.uniform(-0.12, 0.12))
