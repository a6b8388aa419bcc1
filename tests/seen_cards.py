"""Readings made by hand, for tests that need no picture. Places are in card widths."""

from uuid import uuid4

from companion.game import parse_card
from companion.lab.render.layouts import pose
from companion.vision import Reading, SeenCard
from companion.vision.geometry import OUTLINE, project
from companion.vision.pictures import Still


def outline(x, y, degrees=0):
    return 100 * project(pose(x + 10, y + 10, degrees), OUTLINE)


def seen(card, x, y=0, confidence=1.0, degrees=0):
    return SeenCard(card=parse_card(card) if card else None, confidence=confidence, corners=outline(x, y, degrees))


def still(*cards, backs=()):
    return Still(uuid4().bytes, (2000, 2000), Reading(cards=cards, backs=backs))
