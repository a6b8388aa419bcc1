"""Cut the reader's and the lid finder's examples: as the detector would, a little off, with decoys."""

import math
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.artwork.glyphs import TRAINING_FONTS
from companion.errors import InputError
from companion.lab.training.scenes import LidSceneMaker
from companion.vision.crops import CENTRE_SPAN, CROP_PX, INDEX_SPAN, INKS, PARTS, RANKS, Picture, Pyramid
from companion.vision.detector import find_marks
from companion.vision.geometry import CENTRE, LANDMARKS, Matrix, Points, fit_card, longest_stretch, project
from companion.vision.labels import BACK, HIDDEN, PRINTS, VISIBLE, Label, read_labels
from companion.vision.lid_finder import VIEW_PX, surroundings
from companion.vision.networks import Network
from companion.words import Message

# A crop and its classes for rank, ink and part. A head that has nothing to learn from it gets IGNORED.
Example = tuple[Picture, tuple[int, int, int]]
IGNORED = -1
_NOTHING = (IGNORED, IGNORED, PARTS.index("nothing"))
_SMALLEST_CARD_PX = 44
_SHARE_SEARCHED = 0.6
_MOST_FALSE_ALARMS = 6
_LID_SCENE_PX, _MOST_REAL_CARDS = 256, 5


def cut_examples(detector_path: Path, pictures: list[Path], seed: str) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The crops of some pictures of a data set, and their classes."""
    cv2.setNumThreads(1)
    rng, examples, detector = Random(seed), list[Example](), Network(detector_path, threads=1)
    for path in pictures:
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
        if picture is None:
            raise InputError(Message("data-not-a-picture", path=str(path)))
        labels = read_labels(path, picture.shape[1], picture.shape[0])
        pyramid = Pyramid(np.asarray(picture, np.uint8))
        examples += [*_cards(pyramid, labels, rng), *_decoys(pyramid, labels, rng)]
        if rng.random() < _SHARE_SEARCHED:
            examples += _false_alarms(pyramid, labels, detector)
    crops = np.array([crop for crop, _ in examples], np.uint8).reshape(-1, CROP_PX, CROP_PX, 3)
    return crops, np.array([classes for _, classes in examples], np.int64).reshape(-1, 3)


def cut_lid_examples(share: tuple[int, bool], seed: str) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The surroundings of the cards in so many new scenes, at a game or not, and whether each is printed."""
    cv2.setNumThreads(1)
    scenes, at_a_game = share
    rng, views, classes = Random(seed), [], []
    maker = LidSceneMaker(rng, TRAINING_FONTS, _LID_SCENE_PX, scenes, at_a_game)
    for _ in range(scenes):
        picture, shown = maker.make_with_lid()
        pyramid, real = Pyramid(picture), [card for card in shown if not card[1]]
        printed = [card for card in shown if card[1]]
        for to_picture, is_printed in printed + rng.sample(real, min(len(real), _MOST_REAL_CARDS)):
            axes = fit_card(project(to_picture, LANDMARKS))[:2, :2]
            views.append(surroundings(pyramid, *_a_little_off(rng, project(to_picture, CENTRE), axes, CENTRE_SPAN)))
            classes.append(is_printed)
    return np.array(views, np.uint8).reshape(-1, VIEW_PX, VIEW_PX, 3), np.array(classes, np.int64)


def _axes(label: Label) -> Matrix | None:
    """Pixels for one card width across and down, if enough of the card is in the picture to tell."""
    return None if label.to_picture is None else label.to_picture[:2, :2]


def _cards(pyramid: Pyramid, labels: list[Label], rng: Random) -> Iterator[Example]:
    for label in labels:
        axes = _axes(label)
        if axes is None or (width := longest_stretch(axes)) < _SMALLEST_CARD_PX:
            continue
        index, centre = label.keypoints[:2]
        if label.class_id == BACK:
            turned = axes * rng.choice([1, -1])
            yield _crop(pyramid, rng, centre, turned, CENTRE_SPAN), (IGNORED, IGNORED, PARTS.index("back"))
            continue
        rank, ink = PRINTS[label.class_id]
        face = RANKS.index(rank), INKS.index(ink)
        yield _crop(pyramid, rng, index, axes, INDEX_SPAN), (*face, PARTS.index("index"))
        if label.visibility[1] == VISIBLE and rng.random() < 0.55:
            yield _crop(pyramid, rng, centre, axes, CENTRE_SPAN), (*face, PARTS.index("centre"))
        elif label.visibility[1] == HIDDEN and rng.random() < 0.12 and _is_clear(centre, 0.3 * width, labels):
            yield _crop(pyramid, rng, centre, axes, CENTRE_SPAN), _NOTHING


def _decoys(pyramid: Pyramid, labels: list[Label], rng: Random) -> Iterator[Example]:
    """The background, a card's bare corner, and an index the wrong way up."""
    picture = pyramid.level(0)
    spots = [np.array([rng.uniform(0, side) for side in picture.shape[1::-1]]) for _ in range(4)]
    # The detector is fooled by busy places, not by bare table.
    spots.sort(key=lambda spot: -picture[int(spot[1]) :, int(spot[0]) :][:8, :8].std(axis=(0, 1)).sum())
    width = rng.uniform(45, 200)
    if _is_clear(spots[0], 20, labels):
        yield pyramid.crop(spots[0], _turn(rng.uniform(0, 2 * math.pi)) * width, INDEX_SPAN), _NOTHING
    label = rng.choice(labels) if labels else None
    if label is None or label.class_id == BACK or (axes := _axes(label)) is None:
        return
    chance, bare_corner = rng.random(), label.keypoints[0] + axes @ (0.6, 0)
    if chance < 0.25:
        wrong_way = axes @ _turn(rng.uniform(1.1, 2 * math.pi - 1.1))
        yield pyramid.crop(label.keypoints[0], wrong_way, INDEX_SPAN), _NOTHING
    elif chance < 0.55 and _is_clear(bare_corner, 0.2 * longest_stretch(axes), labels):
        yield _crop(pyramid, rng, bare_corner, axes @ _turn(math.pi / 2), INDEX_SPAN), _NOTHING


def _false_alarms(pyramid: Pyramid, labels: list[Label], detector: Network) -> list[Example]:
    """What the detector takes for an index or a back and is not: the reader's job is to know better."""
    alarms = []
    for mark in find_marks(detector, pyramid):
        real = [label.keypoints[0] for label in labels if (label.class_id == BACK) == mark.is_back]
        # Huge cards are in the scenes without labels, and their indices are real.
        if mark.width_px < 190 and all(math.dist(at, mark.at) > 0.2 * mark.width_px for at in real):
            if not mark.is_back:
                alarms.append((pyramid.crop(mark.at, mark.axes, INDEX_SPAN), _NOTHING))
            elif _is_clear(mark.at, 0.3 * mark.width_px, labels):
                alarms.append((pyramid.crop(mark.at, mark.axes, CENTRE_SPAN), _NOTHING))
    return alarms[:_MOST_FALSE_ALARMS]


def _is_clear(spot: Points, reach: float, labels: list[Label]) -> bool:
    """Whether no index and no uncovered centre is within reach."""
    marks = [mark for label in labels for mark in label.keypoints[:2][label.visibility[:2] == VISIBLE]]
    return all(math.dist(mark, spot) > reach for mark in marks)


def _crop(pyramid: Pyramid, rng: Random, middle: Points, axes: Matrix, span: float) -> Picture:
    return pyramid.crop(*_a_little_off(rng, middle, axes, span), span)


def _a_little_off(rng: Random, middle: Points, axes: Matrix, span: float) -> tuple[Points, Matrix]:
    slip = rng.choice([0.5, 1, 1, 1.7])
    skew = np.array([[rng.gauss(0, 0.055 * slip) for _ in range(2)] for _ in range(2)])
    axes = axes @ (_turn(rng.gauss(0, 0.06 * slip)) + skew) * math.exp(rng.gauss(0, 0.07 * slip))
    miss = np.array([rng.gauss(0, 0.045 * span * slip) for _ in range(2)])
    return middle + axes @ miss, axes


def _turn(radians: float) -> Matrix:
    return np.array([[math.cos(radians), -math.sin(radians)], [math.sin(radians), math.cos(radians)]])
