"""Every face in the usual inks, to rehearse while an odd deck is learnt.

Three layouts show each rank in three colours only. From them alone, the reader learns that a 5 is never blue.
"""

import cv2
import numpy as np

from companion.artwork.faces import draw_card
from companion.game.cards import FACES
from companion.vision import SeenCard
from companion.vision.geometry import CARD_HEIGHT, LANDMARKS, OUTLINE
from companion.vision.teaching import Layout

_CARD_PX, _ACROSS = 100, 11


def plain_deck() -> Layout:
    picture, cards = np.full((760, 1440, 3), 90, np.uint8), []
    width, height = _CARD_PX, round(_CARD_PX * CARD_HEIGHT)
    for place, card in enumerate(FACES):
        row, column = divmod(place, _ACROSS)
        left, top = 45 + 125 * column, 33 + 180 * row
        face = draw_card(card)
        pixels = cv2.resize(face.pixels_bgra, (width, height), interpolation=cv2.INTER_AREA)
        np.copyto(picture[top : top + height, left : left + width], pixels[..., :3], where=pixels[..., 3:] > 127)
        corners, keypoints = (
            each * _CARD_PX + (left, top) for each in (OUTLINE, np.vstack([face.index_at, LANDMARKS]))
        )
        cards.append(SeenCard(card=card, confidence=1.0, corners=corners, keypoints=(keypoints,)))
    return Layout(picture, tuple(cards))
