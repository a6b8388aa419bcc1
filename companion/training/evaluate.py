"""Score a recogniser on generated photographs that no model has trained on."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.game.notation import NotACardError, parse_card
from companion.render import camera, layouts
from companion.render.faces import Face, draw_card
from companion.render.glyphs import UNSEEN_FONTS
from companion.render.scene import Scene
from companion.render.styles import random_style
from companion.render.surfaces import random_surface
from companion.training.progress import with_bar
from companion.vision import Reading, Recogniser
from companion.vision.geometry import Matrix

_SIZE = (960, 720)


@dataclass(frozen=True)
class Kind:
    lay: Callable[[Random], list[Matrix]]
    card_px: tuple[int, int] = (70, 170)
    slant_degrees: tuple[int, int] = (0, 45)


def _row(rng: Random) -> list[Matrix]:
    return layouts.row(rng, rng.randint(2, 4))


def _piles(rng: Random) -> list[Matrix]:
    return [layouts.move(x, 0) @ pose for x in (-1.15, 1.15) for pose in layouts.pile(rng, rng.randint(2, 3))]


KINDS = {
    "rows": Kind(_row),
    "piles": Kind(_piles),
    "fans": Kind(lambda rng: layouts.fan(rng, rng.randint(3, 8))),
    "small": Kind(_row, (60, 60), (0, 30)),
    "slanted": Kind(lambda rng: rng.choice([_row, _piles])(rng), (100, 150), (55, 65)),
    "close-ups": Kind(lambda rng: layouts.row(rng, 1), (330, 450), (0, 20)),
}


@dataclass
class Tally:
    """A card is due if one of its indices shows whole. One that shows less may be named, but need not be."""

    scenes: int = 0
    exact: int = 0
    sure: int = 0
    wrong: int = 0
    due: Counter[Card] = field(default_factory=Counter)
    read: Counter[Card] = field(default_factory=Counter)

    @property
    def cards(self) -> int:
        return self.due.total()

    def add(self, scene: Scene, reading: Reading) -> None:
        laid = [(card.face.card, card) for card in scene.cards if card.face.card]
        there = Counter(face for face, _ in laid)
        due = Counter(
            face
            for face, card in laid
            if max(scene.visible_share(card, card.face.index_ink, end) for end in (0, 1)) > 0.95
        )
        named = Counter(seen.card for seen in reading.cards if seen.card)
        sure = Counter(seen.card for seen in reading.cards if seen.card and seen.sure)
        self.scenes += 1
        self.exact += due <= named <= there
        self.sure += (due & sure).total()
        self.wrong += (sure - there).total()
        self.due += due
        self.read += due & named

    def rates(self) -> dict[str, float]:
        """`read` and `sure` are percentages of the cards due, `wrong` of those marked sure, `exact` of scenes."""
        shares = {
            "read": (self.read.total(), self.cards),
            "sure": (self.sure, self.cards),
            "wrong": (self.wrong, self.sure + self.wrong),
            "exact": (self.exact, self.scenes),
        }
        rates = {name: 100 * part / max(whole, 1) for name, (part, whole) in shares.items()}
        rates["worst face"] = min((100 * self.read[face] / count for face, count in self.due.items()), default=0)
        return {name: round(rate, 2) for name, rate in rates.items()}


def make_scene(kind: Kind, rng: Random, art: Mapping[Card, Face] | None = None) -> Scene:
    style = random_style(rng, UNSEEN_FONTS, dos_only=True)
    width = math.exp(rng.uniform(*map(math.log, kind.card_px)))
    view = camera.view(_SIZE, width, rng.uniform(*kind.slant_degrees), rng.uniform(9, 16))
    scene = Scene(np.asarray(cv2.resize(random_surface(rng, (480, 360)), _SIZE), np.uint8))
    turn = layouts.move(0, 0, rng.uniform(0, 360))
    for pose in kind.lay(rng):
        face = rng.choice(list(art.values())) if art else draw_card(rng.choice(FACES), style, max(176, round(width)))
        scene.lay(face, view @ turn @ pose)
    scene.picture = camera.photograph(scene.picture, rng, harshness=0.5)
    return scene


def score_kinds(recogniser: Recogniser, scenes: int, seed: int, art: Path | None = None) -> Iterator[tuple[str, Tally]]:
    faces, overall = _load_art(art) if art else None, Tally()
    for name, kind in KINDS.items():
        rng, tally = Random(f"evaluate {seed} {name}"), Tally()
        for _ in with_bar(range(scenes), name):
            scene = make_scene(kind, rng, faces)
            reading = recogniser.read(scene.picture)
            tally.add(scene, reading)
            overall.add(scene, reading)
        yield name, tally
    yield "all", overall


def _load_art(folder: Path) -> dict[Card, Face]:
    """Upright pictures of whole cards, named like R7.png, W2.png or Bhash.png."""
    faces = {}
    for path in sorted(folder.glob("*.png")):
        try:
            card = parse_card(path.stem.replace("hash", "#"))
        except NotACardError:
            continue
        with Image.open(path) as image:
            pixels = np.asarray(image.convert("RGBA"))[..., [2, 1, 0, 3]]
        faces[card] = replace(draw_card(card), pixels_bgra=np.ascontiguousarray(pixels))
    if not faces:
        raise InputError(f"{folder} holds no card pictures named like R7.png.")
    return faces
