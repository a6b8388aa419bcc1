"""Every face in the usual inks, to rehearse while an odd deck is learnt.

Three layouts show each rank in three colours only. From them alone, the reader learns that a 5 is never blue.
"""

import numpy as np

from companion.game.cards import FACES
from companion.render import camera, layouts
from companion.render.faces import draw_card
from companion.render.scene import Scene
from companion.vision import SeenCard
from companion.vision.geometry import LANDMARKS, project
from companion.vision.teaching import Layout

_SIZE, _CARD_PX, _ACROSS = (1440, 760), 100, 11


def plain_deck() -> Layout:
    scene, view = Scene(np.full((*_SIZE[::-1], 3), 90, np.uint8)), camera.view(_SIZE, _CARD_PX, 0, 14)
    for place, card in enumerate(FACES):
        row, column = divmod(place, _ACROSS)
        scene.lay(draw_card(card), view @ layouts.pose(1.25 * (column - 5), 1.8 * (row - 1.5)))
    cards = [
        SeenCard(
            card=laid.face.card,
            confidence=1.0,
            corners=laid.corners,
            keypoints=(project(laid.to_picture, np.vstack([laid.face.index_at, LANDMARKS])),),
        )
        for laid in scene.cards
    ]
    return Layout(scene.picture, tuple(cards))
