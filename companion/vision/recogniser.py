"""One picture in, its cards out: detect, read, pair, vote."""

import copy
import math
from collections.abc import Sequence
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from companion.bundled import bundled
from companion.errors import InputError
from companion.vision.crops import CENTRE_SPAN, INDEX_SPAN, Picture, Pyramid
from companion.vision.detector import Mark
from companion.vision.geometry import KEYPOINT_NAMES, Points, depth_inside, width_of
from companion.vision.lid_finder import SPAN, without_print
from companion.vision.mirrors import read_either_way
from companion.vision.networks import Network
from companion.vision.own_detector import is_card_detector, read_with_card_detector
from companion.vision.pairing import Index, Outline, pair_up
from companion.vision.pictures import load_picture
from companion.vision.piles import find_covers
from companion.vision.reader import Adjustment, Reader, Vote, count_votes
from companion.vision.reading import NO_COLOUR, SURE, Reading, SeenCard, calibrated, moved
from companion.vision.search import search, search_at_width
from companion.words import Message

# The name under which `train` leaves the power of `calibrated` in the reader, and the power where it has left none.
CALIBRATION, _USUAL_POWER = "calibration", 2


class Recogniser:
    """Reads the cards in pictures.

    `model` is a folder that `train` made, such a `detector.onnx` alone, or an Ultralytics ONNX export whose
    classes are cards. The shipped models are the default, and stand in for any that a folder lacks. With
    `threads` at 0 every core is used. Of its members only `read` is public.
    """

    leaves_out_print = True

    def __init__(self, model: str | Path | None = None, *, threads: int = 0) -> None:
        shipped = bundled("models")
        path = shipped if model is None else Path(model)
        self._detector = Network(path / "detector.onnx" if path.is_dir() else path, threads)
        reader, self._lid_finder = (
            Network(beside if (beside := self._detector.path.with_name(name)).is_file() else shipped / name, threads)
            for name in ("reader.onnx", "lid.onnx")
        )
        self.reader, self._power = Reader(reader), float(reader.metadata.get(CALIBRATION, _USUAL_POWER))
        self._names_cards = is_card_detector(self._detector)
        if not self._names_cards and self._detector.metadata.get("kpt_shape") != str([len(KEYPOINT_NAMES), 3]):
            raise InputError(Message("model-no-detector", path=str(self._detector.path)))

    def read(self, picture: Picture | str | Path, *, card_width_px: float | None = None) -> Reading:
        """Read a photo's file, or an 8-bit BGR picture as `load_picture` and OpenCV give them. It may be mirrored.

        Given roughly how wide the cards are, it looks for that size alone, as printed, which is faster.
        """
        if not isinstance(picture, np.ndarray):
            picture = load_picture(picture)
        if picture.dtype != np.uint8 or picture.ndim != 3 or picture.shape[2] != 3 or not picture.size:
            raise InputError(Message("model-not-bgr"))
        if card_width_px is None and is_grey(picture):
            return Reading(warning=str(NO_COLOUR))
        if self._names_cards:
            return read_with_card_detector(self._detector, picture)
        return read_either_way(self._read, picture) if card_width_px is None else self._read(picture, card_width_px)

    def read_part(self, picture: Picture, box: Sequence[float], card_width_px: float) -> Reading:
        """The cards within (left, top, right, bottom), in pixels of the whole picture."""
        left, top, right, bottom = map(int, box)
        part, rim = picture[top:bottom, left:right], round(SPAN / 2 * card_width_px)
        if self._names_cards:
            return moved(self.read(part, card_width_px=card_width_px), np.array([left, top]))
        # The lid that a card is printed on may lie mostly outside the part.
        around = Pyramid(picture[max(0, top - rim) : bottom + rim, max(0, left - rim) : right + rim])
        return moved(self._read(part, card_width_px, (around, np.minimum([left, top], rim))), np.array([left, top]))

    def _read(
        self, picture: Picture, card_width_px: float | None = None, around: tuple[Pyramid, Points] | None = None
    ) -> Reading:
        """`around` is a larger picture, and where this one lies in it."""
        pyramid = Pyramid(picture)
        if card_width_px is None:
            outlines, marks = search(self._detector, pyramid, partial(self._read_indices, pyramid))
        else:
            marks = search_at_width(self._detector, pyramid, card_width_px)
            outlines = pair_up(self._read_indices(pyramid, [mark for mark in marks if not mark.is_back]))
        unsettled = [card for card in outlines if not card.is_settled]
        votes = self.reader.read([pyramid.crop(card.centre, card.axes, CENTRE_SPAN) for card in unsettled])
        centres = dict(zip(unsettled, votes, strict=True))
        named = [seen for card in outlines if (seen := _name(card, centres.get(card), outlines, picture, self._power))]
        backs = self._confirm_backs(pyramid, [mark for mark in marks if mark.is_back])
        if self.leaves_out_print:
            named = without_print(self._lid_finder, *(around or (pyramid, np.zeros(2))), named, bool(card_width_px))
        cards = tuple(sorted(_without_phantoms(named), key=lambda card: card.corners[:, 0].mean()))
        return Reading(cards=cards, backs=backs, covers=find_covers(picture, cards))

    def adjusted(self, adjustment: Adjustment) -> "Recogniser":
        """A recogniser that shares these models and reads with what was taught."""
        twin = copy.copy(self)
        twin.reader = Reader(self.reader.network, adjustment)
        return twin

    def _read_indices(self, pyramid: Pyramid, marks: Sequence[Mark]) -> list[Index]:
        votes = self.reader.read([pyramid.crop(mark.at, mark.axes, INDEX_SPAN) for mark in marks])
        return [index for index in map(Index, marks, votes) if index.presence > 0.05]

    def _confirm_backs(self, pyramid: Pyramid, marks: Sequence[Mark]) -> tuple[Points, ...]:
        votes = self.reader.read([pyramid.crop(mark.centre, mark.axes, CENTRE_SPAN) for mark in marks])
        return tuple(
            mark.corners for mark, vote in zip(marks, votes, strict=True) if mark.score * vote.shows("back") > 0.3
        )


def is_grey(picture: Picture) -> bool:
    """True for a picture with detail but no colour at all. A blank frame is merely empty."""
    step = max(1, max(picture.shape) // 200)
    if np.ptp(picture[:: 10 * step, :: 10 * step], axis=2).max() > 6:  # a glance settles most pictures
        return False
    sample = picture[::step, ::step].astype(np.int16)
    return bool(np.abs(sample - sample[..., 1:2]).max() <= 3 and np.ptp(sample) > 60)


def _name(
    outline: Outline, centre: Vote | None, outlines: Sequence[Outline], picture: Picture, power: float
) -> SeenCard | None:
    """The card that an outline shows, or None if it is probably no card at all."""
    others = [other for other in outlines if other is not outline and other.presence > 0.5]
    votes = [(index.vote, max(index.presence, 0.5)) for index in outline.indices]
    backed_up = 0.0
    if centre:
        # Where two cards lie nearly square on each other, the numeral belongs to the one that shows both indices.
        rivals = compress(others, outline.distances_to([other.centre for other in others]) < 0.35)
        trust = centre.shows("centre") * all(len(rival.indices) < len(outline.indices) for rival in rivals)
        backed_up = trust * max(index.vote.agreement(centre) for index in outline.indices)
        votes += [(centre, trust)] if trust > 0.3 else []
    card, chance, nearest = count_votes(votes)
    presence = 1 - (1 - outline.presence) * (1 - 0.97 * backed_up)
    if len(outline.indices) == 1 and backed_up < 0.3 and not _is_mostly_hidden(outline, others, picture):
        # A real card that nothing covers would show more than one corner.
        presence = min(presence**8, SURE - 0.1)
    if presence < 0.6:
        return None
    keypoints = tuple(index.mark.keypoints for index in outline.indices)
    confidence = calibrated(chance * presence, power)
    return SeenCard(card=card, confidence=confidence, corners=outline.corners, keypoints=keypoints, nearest=nearest)


def _without_phantoms(cards: Sequence[SeenCard]) -> list[SeenCard]:
    """Drop a doubtful lone index whose card would be the wrong size for its neighbour, or that is a centre numeral."""
    solid = [card for card in cards if card.sure and len(card.keypoints) == 2] or [card for card in cards if card.sure]

    def is_phantom(card: SeenCard) -> bool:
        if card.sure or len(card.keypoints) == 2 or not solid:
            return False
        index = card.keypoints[0][0]
        gap, width = min((math.dist(index, other.corners.mean(axis=0)), width_of(other.corners)) for other in solid)
        return gap < 0.2 * width or not 0.72 < width_of(card.corners) / width < 1.3

    return [card for card in cards if not is_phantom(card)]


def _is_mostly_hidden(outline: Outline, others: Sequence[Outline], picture: Picture) -> bool:
    """Whether another card or the picture's edge explains why the centre numeral cannot be read."""
    reach = 0.22 * outline.width_px
    size = np.array(picture.shape[1::-1])
    at_edge = bool(((outline.centre < reach) | (outline.centre > size - reach)).any())
    return at_edge or any(depth_inside(other.corners, outline.centre) > -reach for other in others)
