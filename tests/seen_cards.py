"""Readings made by hand, for tests that need no picture. Places are in card widths."""

from companion.game import parse_card
from companion.render.layouts import pose
from companion.vision import SeenCard
from companion.vision.geometry import OUTLINE, project


def outline(x, y):
    return 100 * project(pose(x + 10, y + 10), OUTLINE)


def seen(card, x, y=0, confidence=1.0):
    return SeenCard(card=parse_card(card) if card else None, confidence=confidence, corners=outline(x, y))
