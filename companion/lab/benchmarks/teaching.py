"""Teach the reader a printing and a lamp that it was not trained for, and test it on new views."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from companion.artwork.faces import draw_card
from companion.artwork.glyphs import UNSEEN_FONTS
from companion.artwork.styles import Style, hsv
from companion.game.cards import FACES, Card
from companion.lab.render import camera, layouts
from companion.lab.render.scene import Scene
from companion.lab.render.surfaces import wood
from companion.teaching.deck import plain_deck
from companion.vision import Recogniser
from companion.vision.geometry import overlap
from companion.vision.teaching import LAYOUTS, Layout, teach

# Orange for red, teal for green and violet for blue, in a narrow italic: all outside `random_style`.
ODD_STYLE = Style(
    inks={**Style().inks, "red": hsv(22, 0.9, 0.95), "green": hsv(180, 0.85, 0.55), "blue": hsv(262, 0.7, 0.65)},
    font=UNSEEN_FONTS[1],
    stretch=0.78,
    slant=0.3,
)
ODD_LAMP_BGR = (0.42, 0.95, 0.72)
_SIZE = (1280, 720)


def photograph_layout(cards: Sequence[Card], rng: Random) -> Scene:
    scene = Scene(wood(rng, _SIZE))
    view = camera.view(_SIZE, rng.uniform(100, 130), rng.uniform(0, 35), 14, rng.uniform(-8, 8))
    for place, card in enumerate(rng.sample(cards, len(cards))):
        pose = layouts.pose(1.4 * (place % 6 - 2.5), 2 * (place // 6) - 1, rng.uniform(-9, 9) + rng.choice([0, 180]))
        scene.lay(draw_card(card, ODD_STYLE), view @ pose)
    scene.picture = camera.photograph((scene.picture * ODD_LAMP_BGR).astype(np.uint8), rng, harshness=0.25)
    return scene


def corrected_layout(recogniser: Recogniser, scene: Scene) -> Layout:
    """As a player would leave it: every card that was found has its right name."""
    cards = [
        replace(seen, card=truth.face.card, confidence=1.0)
        for seen in recogniser.read(scene.picture).cards
        for truth in scene.cards
        if overlap(seen.corners, truth.corners) > 0.8
    ]
    return Layout(scene.picture, tuple(cards))


def measure_teaching(recogniser: Recogniser, views: int, seed: int) -> dict[str, float]:
    rng = Random(seed)
    shown = [corrected_layout(recogniser, photograph_layout(cards, rng)) for cards in LAYOUTS]
    start = time.perf_counter()
    taught = recogniser.adjusted(teach(recogniser, shown, plain_deck()).adjustment)
    seconds = time.perf_counter() - start
    right = Counter[str]()
    for _ in range(views):
        cards = rng.sample(FACES, 12)
        picture = photograph_layout(cards, rng).picture
        for name, reader in (("before", recogniser), ("after", taught)):
            right[name] += len(set(cards) & {seen.card for seen in reader.read(picture).cards})
    return {
        "cards in new views": 12 * views,
        "read before, %": round(100 * right["before"] / (12 * views), 1),
        "read after, %": round(100 * right["after"] / (12 * views), 1),
        "seconds to teach": round(seconds, 1),
    }
