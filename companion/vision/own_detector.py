"""Read with a user's own Ultralytics detector, whose boxes are whole cards and whose classes are faces."""

import ast
import re

import cv2
import numpy as np

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.notation import NotACardError, parse_card
from companion.vision.crops import Picture
from companion.vision.networks import Network
from companion.vision.reading import Reading, SeenCard
from companion.words import Message

_LEAST_SCORE, _MOST_OVERLAP = 0.25, 0.6
_USUAL_SIZE = (640, 640)


def is_card_detector(network: Network) -> bool:
    # RT-DETR's rows have the shape of YOLO's and another meaning. Older exports name it only in their description.
    kind = network.metadata.get("head") or " ".join(network.metadata.get("description", "").split()[:2])
    if re.search("rt-?detr", kind, re.IGNORECASE):
        raise InputError(Message("model-rt-detr", path=str(network.path)))
    return network.metadata.get("task") == "detect" and any(map(card_named, _class_names(network)))


def read_with_card_detector(network: Network, picture: Picture) -> Reading:
    names, size = _class_names(network), network.fixed_size or _USUAL_SIZE
    height, width = picture.shape[:2]
    scale = min(size[0] / height, size[1] / width)
    fitted = (max(1, int(width * scale)), max(1, int(height * scale)))
    output = network.run_on_picture(
        np.asarray(cv2.resize(picture, fitted, interpolation=cv2.INTER_AREA), np.uint8), size
    )
    if output.ndim == 2 and output.shape[1] == 6:
        # Exports with NMS built in, and NMS-free models, give rows of x1, y1, x2, y2, score, class.
        low, high, scores, classes = output[:, :2], output[:, 2:4], output[:, 4], output[:, 5].astype(int)
    elif output.ndim == 2 and len(output) == 4 + len(names):
        middle, half = output[:2].T, output[2:4].T / 2
        low, high, scores, classes = (
            np.subtract(middle, half),
            np.add(middle, half),
            output[4:].max(axis=0),
            output[4:].argmax(axis=0),
        )
    else:
        raise InputError(Message("model-no-boxes", path=str(network.path)))
    cards, backs = [], []
    for kept in cv2.dnn.NMSBoxes(np.c_[low, high - low].tolist(), scores.tolist(), _LEAST_SCORE, _MOST_OVERLAP):
        (left, top), (right, bottom), name = low[kept], high[kept], names[classes[kept]]
        if max(right, bottom) <= 2:  # shares of the picture, where YOLO gives pixels
            raise InputError(Message("model-no-boxes", path=str(network.path)))
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float) / scale
        if name.lower() == "back":
            backs.append(corners)
        else:
            cards.append(SeenCard(card=card_named(name), confidence=float(scores[kept]), corners=corners))
    return Reading(cards=tuple(sorted(cards, key=lambda card: card.corners[0, 0])), backs=tuple(backs))


def _class_names(network: Network) -> list[str]:
    try:
        return [str(name) for name in ast.literal_eval(network.metadata.get("names", "{}")).values()]
    except (ValueError, SyntaxError, AttributeError):
        return []


def card_named(name: str) -> Card | None:
    try:
        return parse_card(name)
    except NotACardError:
        return None
