"""Say why the table cannot be followed, and what to do about it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.table.sight import PileInView
from companion.table.tracker import Tracker
from companion.vision import Recogniser, camera_advice
from companion.vision.crops import Picture
from companion.vision.roles import Role
from companion.words import Message, Words

NO_ROW = Message("trouble-no-row")
HIDDEN = Message("trouble-hidden")
# How long the table may go unfollowed before the players are told why.
_BLIND_S = 5.0
# A sharp picture of any table has some edge that rises by this share of its whole contrast from pixel to pixel.
_SHARP_SHARE = 0.12
_LEAST_CONTRAST_LEVELS = 60
_SHARPNESS_AT_PX = 640


class Lookout:
    """Watches how a tracker fares. Finding a cause costs a few whole readings, so it is done seldom."""

    def __init__(self, recogniser: Recogniser, tracker: Tracker) -> None:
        self._recogniser, self._tracker = recogniser, tracker
        self._watching_since: float | None = None
        self._trouble: Words | None = None
        self._diagnosed_at = self._sure_at = -math.inf

    def start_again(self) -> None:
        self._watching_since = self._trouble = None

    def check(self, picture: Picture, time: float, piles: Sequence[PileInView]) -> Words | None:
        """The trouble that has lasted until this look, if any."""
        self._watching_since = time if self._watching_since is None else self._watching_since
        following = self._tracker.following
        row = [seen for pile in piles if pile.role is Role.ROW for seen in pile.cards]
        if following and all(seen.card and seen.sure for seen in row):
            self._sure_at = time
        blind = time - max(self._watching_since, self._tracker.followed_at) >= _BLIND_S
        if not blind and time - max(self._watching_since, self._sure_at) < _BLIND_S:
            self._trouble = None
        elif time - self._diagnosed_at > _BLIND_S:
            self._diagnosed_at, cause = time, self.diagnose(picture)
            # A mirrored picture can seem to be followed, and a poor one to be in the middle of a deal.
            causes = (
                [camera_advice.MIRRORED]
                if following
                else [camera_advice.MIRRORED, camera_advice.DARK, camera_advice.BLURRED, camera_advice.SMALL]
            )
            self._trouble = cause if blind or cause in causes else None
        return self._trouble

    def diagnose(self, picture: Picture) -> Words | None:
        """While cards are shuffled and dealt, a table with no row on it is no trouble."""
        advice, dealing = camera_advice.setup_advice(picture, self._recogniser), self._tracker.awaits_deal
        if advice == [camera_advice.NO_CARDS]:
            if _has_tiny_cards(picture, self._recogniser):
                return camera_advice.SMALL
            return camera_advice.BLURRED if _is_blurred(picture) else None if dealing else camera_advice.NO_CARDS
        causes = [
            cause
            for cause in advice
            if cause not in (camera_advice.AT_EDGE, camera_advice.SLANTED, camera_advice.GLARE) or not dealing
        ]
        return causes[0] if causes else None if dealing else HIDDEN if self._tracker.following else NO_ROW


def _has_tiny_cards(picture: Picture, recogniser: Recogniser) -> bool:
    height, width = picture.shape[:2]
    middle = picture[height // 4 : -height // 4, width // 4 : -width // 4]
    reading = recogniser.read(np.asarray(cv2.resize(middle, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8))
    return any(card.confidence > 0.4 for card in reading.cards)


def _is_blurred(picture: Picture) -> bool:
    """Whether there are things as bright as cards in view, none of them with a sharp edge."""
    scale = min(1.0, _SHARPNESS_AT_PX / max(picture.shape))
    grey = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).min(axis=2).astype(np.float32)
    contrast = float(np.percentile(grey, 99.7) - np.median(grey))
    steepest = max(np.percentile(np.abs(np.diff(grey, axis=axis)), 99.9) for axis in (0, 1))
    return contrast > _LEAST_CONTRAST_LEVELS and steepest < _SHARP_SHARE * contrast
