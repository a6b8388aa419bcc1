"""Score a recogniser on generated photographs that no model has trained on."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from companion.artwork.faces import Face, draw_card
from companion.artwork.glyphs import UNSEEN_FONTS
from companion.artwork.styles import Style, random_style
from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.game.notation import NotACardError, parse_card
from companion.lab.render import camera, layouts
from companion.lab.render.box import draw_lid
from companion.lab.render.scene import Scene, random_bend
from companion.lab.render.surfaces import Picture, random_surface
from companion.lab.training.lids import add_glare, draw_bare_lid, draw_printed_cards, lay_lid, print_on
from companion.lab.training.scenes import shown_hand
from companion.progress import with_bar
from companion.vision import Reading, Recogniser, load_picture
from companion.vision.geometry import CENTRE, OUTLINE, Matrix, project, width_of
from companion.vision.labels import VISIBLE, by_card, read_labels
from companion.vision.reading import SURE, calibrated
from companion.words import Message
from companion.workbench.boxes import are_round_corners, count_cards, read_boxes
from companion.workbench.data_set import DataSet, open_data_set

_SIZE = (960, 720)


# A card's width in pixels, the slant in degrees, and the distance in card widths.
Aim = Callable[[Random], tuple[float, float, float]]


def _aim(card_px: tuple[int, int], slant_degrees: tuple[int, int]) -> Aim:
    return lambda rng: (math.exp(rng.uniform(*map(math.log, card_px))), rng.uniform(*slant_degrees), rng.uniform(9, 16))


def _lid_camera(rng: Random) -> tuple[float, float, float]:
    """720p with a field of view of 65 degrees, 20 to 35 cm above the table and 25 to 42 cm from the cards."""
    height_cm, away_cm, card_cm, focal_px = rng.uniform(20, 35), rng.uniform(25, 42), 5.6, 1005
    distance = math.hypot(height_cm, away_cm) / card_cm
    return focal_px / distance, math.degrees(math.atan2(away_cm, height_cm)), distance


@dataclass(frozen=True)
class Kind:
    """`flaw` spoils the photograph, and is told how wide the cards are in it."""

    lay: Callable[[Random], list[Matrix]]
    aim: Aim = _aim((70, 170), (0, 45))  # noqa: RUF009
    flaw: Callable[[Picture, Random, float], Picture] | None = None
    bent: bool = False
    by_the_box: bool = False


def _row(rng: Random) -> list[Matrix]:
    return layouts.row(rng, rng.randint(2, 4))


def _piles(rng: Random) -> list[Matrix]:
    return [layouts.move(x, 0) @ pose for x in (-1.15, 1.15) for pose in layouts.pile(rng, rng.randint(2, 3))]


def _row_or_piles(rng: Random) -> list[Matrix]:
    return rng.choice([_row, _piles])(rng)


def _fan(rng: Random) -> list[Matrix]:
    return layouts.fan(rng, rng.randint(3, 8))


def _shown_hand(rng: Random) -> list[Matrix]:
    return shown_hand(rng, rng.randint(3, 8))


_KINDS = {
    "rows": Kind(_row),
    "piles": Kind(_piles),
    "fans": Kind(_fan),
    "small": Kind(_row, _aim((60, 60), (0, 30))),
    "slanted": Kind(_row_or_piles, _aim((100, 150), (55, 65))),
    "lid camera": Kind(_row_or_piles, _lid_camera),
    "close-ups": Kind(lambda rng: layouts.row(rng, 1), _aim((330, 450), (0, 20))),
}
BY_THE_BOX = Kind(lambda rng: rng.choice([_row, _fan, _shown_hand])(rng), _aim((70, 110), (0, 45)), by_the_box=True)
_HARD_KINDS = {
    "bent fans": Kind(_fan, bent=True),
    "by the box": BY_THE_BOX,
    "green cast": Kind(_row_or_piles, flaw=lambda picture, rng, _: camera.green_cast(picture, rng)),
    "dim stream": Kind(_row_or_piles, flaw=lambda picture, rng, _: camera.dim_stream(picture, rng)),
    "moving hand": Kind(_row_or_piles, flaw=camera.moving_hand),
    "shown hands": Kind(_shown_hand, _aim((70, 110), (45, 62)), flaw=lambda picture, rng, _: picture // 3),
}


@dataclass
class Accuracy:
    """A card is due if one of its indices shows whole. One that shows less may be named, but need not be."""

    scenes: int = 0
    exact: int = 0
    sure: int = 0
    wrong: int = 0
    due: Counter[Card] = field(default_factory=Counter)
    read: Counter[Card] = field(default_factory=Counter)
    claims: list[tuple[float, bool]] = field(default_factory=list)

    @property
    def cards(self) -> int:
        return self.due.total()

    def add(self, due: Counter[Card], there: Counter[Card], reading: Reading) -> None:
        named = Counter(seen.card for seen in reading.cards if seen.card)
        sure = Counter(seen.card for seen in reading.cards if seen.card and seen.sure)
        self.scenes += 1
        self.exact += due <= named <= there
        self.sure += (due & sure).total()
        self.wrong += (sure - there).total()
        self.due += due
        self.read += due & named
        unclaimed = there.copy()
        for seen in sorted(reading.cards, key=lambda seen: -seen.confidence):
            if seen.card:
                self.claims.append((seen.confidence, unclaimed[seen.card] > 0))
                unclaimed[seen.card] -= 1

    def calibration(self) -> list[dict[str, float]]:
        """For bands of confidence: how many cards were named, what was claimed, and how often it was right."""
        bands = []
        for low, high in pairwise((0, 0.5, SURE, 0.99, 1.01)):
            if claims := [claim for claim in self.claims if low <= claim[0] < high]:
                claimed, right = np.round(100 * np.mean(claims, axis=0), 2).tolist()
                bands.append({"from": low, "cards": len(claims), "claimed": claimed, "right": right})
        return bands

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
    width, slant, distance = kind.aim(rng)
    view = camera.view(_SIZE, width, slant, distance)
    scene = Scene(np.asarray(cv2.resize(random_surface(rng, (480, 360)), _SIZE), np.uint8))
    turn = layouts.move(0, 0, rng.uniform(0, 360))
    if kind.by_the_box:
        _put_box(scene, rng, style, view, turn)
    bend = random_bend(rng) if kind.bent else None
    for pose in kind.lay(rng):
        face = rng.choice(list(art.values())) if art else draw_card(rng.choice(FACES), style, max(176, round(width)))
        scene.lay(face, view @ turn @ pose, bend=bend)
    scene.picture = camera.photograph(scene.picture, rng, harshness=0.5)
    if kind.flaw:
        scene.picture = kind.flaw(scene.picture, rng, width)
    return scene


def _put_box(scene: Scene, rng: Random, style: Style, view: Matrix, turn: Matrix) -> None:
    """Beside the cards. Its logo is in plain view, covered, in glare or out of the picture, each as often."""
    if rng.random() < 0.25:  # the simulated games' lid, whose design no model has trained on
        lid = np.ascontiguousarray(draw_lid(rng, style).pixels_bgra[..., :3])
    else:
        lid = print_on(rng, draw_bare_lid(rng, style), draw_printed_cards(rng, style, 6)).picture
    logo, width = rng.choice(["plain", "covered", "in glare", "out of the picture"]), rng.uniform(1.6, 2.7)
    half_height = width * lid.shape[0] / lid.shape[1] / 2
    if logo == "out of the picture":
        far = rng.choice([0, 1])
        x, y = project(np.linalg.inv(view), np.array([rng.uniform(0.2, 0.8), far]) * _SIZE)
        place = view @ layouts.move(x, y, 180 * far + rng.uniform(-25, 25))
    else:
        place = view @ turn @ layouts.move(rng.uniform(-1, 1), half_height + rng.uniform(0.9, 1.8), rng.uniform(0, 360))
    lay_lid(scene, lid, place, width, rng.choice([0, 0.07]))
    on_logo = place @ layouts.pose(0, -0.45 * half_height, 90 + rng.uniform(-20, 20))
    if logo == "covered":
        note = Face(np.full((9, 9, 4), (235, 235, 235, 255), np.uint8))
        scene.lay(note, on_logo)
    elif logo == "in glare":
        add_glare(rng, scene.picture, project(on_logo, CENTRE), width_of(project(on_logo, OUTLINE)))


def fit_calibration(recogniser: Recogniser, scenes: int, seed: int) -> float:
    """The power under which the confidences of unsure cards best foretell which are right, given plain ones."""
    tally, recogniser = Accuracy(), copy(recogniser)
    # The power does not bear on the lid finder's doubts, so they must not bear on it.
    recogniser.leaves_out_print = False
    kinds = [kind for kind in (_KINDS | _HARD_KINDS).values() if not kind.by_the_box]
    rng = Random(f"calibrate {seed}")
    for number in with_bar(range(scenes), Message("train-calibrating")):
        scene = make_scene(kinds[number % len(kinds)], rng)
        tally.add(*truth_of(scene), recogniser.read(scene.picture))
    unsure = [claim for claim in tally.claims if claim[0] < SURE]

    def likelihood(power: float) -> float:
        return sum(math.log(abs(calibrated(chance, power) - (not right))) for chance, right in unsure)

    return max((tenths / 10 for tenths in range(10, 61)), key=likelihood)


def score_kinds(
    recogniser: Recogniser, scenes: int, seed: int, art: Path | None = None, hard: bool = False
) -> Iterator[tuple[str, Accuracy]]:
    faces, overall = _load_art(art) if art else None, Accuracy()
    for name, kind in (_HARD_KINDS if hard else _KINDS).items():
        rng, tally = Random(f"evaluate {seed} {name}"), Accuracy()
        for _ in with_bar(range(scenes), name):
            scene = make_scene(kind, rng, faces)
            reading = recogniser.read(scene.picture)
            for total in (tally, overall):
                total.add(*truth_of(scene), reading)
        yield name, tally
    yield "all", overall


def score_dataset(recogniser: Recogniser, folder: Path) -> Iterator[tuple[str, Accuracy]]:
    """Score the `val` pictures of a data set."""
    data = open_data_set(folder)
    score = _score_keypoints if data.has_keypoints else _score_boxes
    yield "all", score(recogniser, data, with_bar(data.needed_pictures("val"), "val"))


def _score_boxes(recogniser: Recogniser, data: DataSet, pictures: Iterable[Path]) -> Accuracy:
    """Every card with a box is due."""
    tally, read = Accuracy(), []
    for path in pictures:
        picture = load_picture(path)
        read.append((read_boxes(path, data.names, picture.shape[1], picture.shape[0]), recogniser.read(picture).cards))
    round_corners = are_round_corners(read)
    for boxes, cards in read:
        there = count_cards(boxes, cards, round_corners)
        tally.add(there, there, Reading(cards=cards))
    return tally


def _score_keypoints(recogniser: Recogniser, data: DataSet, pictures: Iterable[Path]) -> Accuracy:
    """A card is due if its centre and an index show."""
    tally = Accuracy()
    for path in pictures:
        picture = load_picture(path)
        due, there = Counter[Card](), Counter[Card]()
        for label, *_ in by_card(read_labels(path, picture.shape[1], picture.shape[0])):
            if label.card:
                there[label.card] += 1
                due[label.card] += int(label.visibility[1] == VISIBLE)
        tally.add(+due, there, recogniser.read(picture))
    return tally


def truth_of(scene: Scene) -> tuple[Counter[Card], Counter[Card]]:
    """The cards that are due, and all that are there."""
    due, there = Counter[Card](), Counter[Card]()
    for card in scene.cards:
        if card.face.card:
            there[card.face.card] += 1
            due[card.face.card] += any(scene.visible_share(card, card.face.index_ink, end) > 0.95 for end in (0, 1))
    return +due, there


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
        raise InputError(Message("data-no-art", folder=str(folder)))
    return faces
