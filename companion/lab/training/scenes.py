"""The random scenes that the models learn from: small, crowded, and harder than most tables."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np

from companion.artwork.faces import FREEHAND, Face, draw_back, draw_card, draw_foreign_card, draw_freehand
from companion.artwork.styles import Style, hsv, random_style
from companion.game.cards import FACES, WILD_DOS
from companion.lab.render import camera, layouts
from companion.lab.render.scene import LaidCard, Scene, random_bend
from companion.lab.render.surfaces import Picture, random_surface, worn
from companion.lab.training.lids import add_glare, draw_bare_lid, draw_printed_cards, lay_lid, print_on
from companion.vision.geometry import CARD_HEIGHT, OUTLINE, Matrix, project, width_of

# A Wild DOS is one face where the other ranks are four, and a 10 is the easiest to hide half of.
_CARDS = (*FACES, *[WILD_DOS] * 3, *[card for card in FACES if card.rank == "10"])


def shown_hand(rng: Random, count: int) -> list[Matrix]:
    """A hand laid down to be counted, spread sideways or downwards so that little more than each index shows."""
    across, down = rng.choice([(rng.uniform(0.3, 0.5), rng.uniform(-0.05, 0.15)), (0.03, rng.uniform(0.34, 0.55))])
    steps = [place - (count - 1) / 2 + rng.gauss(0, 0.08) for place in range(count)]
    return [layouts.pose(across * step, down * step + rng.gauss(0, 0.03), rng.gauss(0, 3)) for step in steps]


class SceneMaker:
    """Draws a few decks and surfaces once, since that is the slow part, and makes many scenes of them."""

    def __init__(self, rng: Random, fonts: Sequence[str], side_px: int, scenes: int) -> None:
        self._rng, self._size = rng, (side_px, side_px)
        self._decks = [self._draw_deck(fonts) for _ in range(scenes // 4 + 1)]
        self._surfaces = [random_surface(rng, (side_px * 5 // 4,) * 2) for _ in range(scenes // 3 + 1)]
        self._lids = [draw_bare_lid(rng, random_style(rng, fonts, dos_only=True)) for _ in range(scenes // 40 + 1)]

    def make(self, smallest_px: float, largest_px: float) -> Scene:
        """A photographed scene whose cards are between these widths at its middle."""
        rng, side = self._rng, self._size[0]
        width = math.exp(rng.uniform(math.log(smallest_px), math.log(largest_px)))
        slant = rng.choice([rng.uniform(0, 25), rng.uniform(0, 50), rng.uniform(35, 70)])
        # A slanted card that is also tiny shows no index that anyone could find.
        width = max(width, 0.72 * smallest_px / math.cos(math.radians(slant)))
        distance = max(rng.uniform(3.5, 16), 2.2 * side / width * math.tan(math.radians(slant)))
        roll = rng.choice([rng.gauss(0, 8), rng.uniform(0, 360)])
        view = camera.view(self._size, width, slant, distance, roll)
        background = self._background()
        if rng.random() < 0.04:
            background = self._with_box(background, view)
        scene = Scene(self._with_other_sizes(background, largest_px) if rng.random() < 0.2 else background)
        if rng.random() > 0.04:
            room = (side / width) ** 2 / math.cos(math.radians(slant))
            for _ in range(rng.randint(1, min(6, 2 + int(room / 6)))):
                self._lay_group(scene, view)
        for card in scene.cards:
            if rng.random() < 0.07:
                spot = np.array([rng.choice([0, 1, rng.random()]), rng.uniform(0, CARD_HEIGHT)])
                scene.add_fingers(rng, project(card.to_picture, spot), width_of(card.corners))
        scene.picture = self._photograph(scene.picture, width)
        return scene

    def _photograph(self, picture: Picture, card_width_px: float) -> Picture:
        """A flaw comes with an otherwise fair camera: on top of a harsh one it would leave nothing to read."""
        rng = self._rng
        flaw = rng.choices(["none", "green cast", "dim stream", "moving hand"], [70, 12, 8, 10])[0]
        if flaw == "moving hand":
            picture = camera.moving_hand(picture, rng, card_width_px)
        picture = camera.photograph(picture, rng, rng.choice([0.3, 0.7, 1, 1] if flaw == "none" else [0.3, 0.5]))
        if flaw == "green cast":
            return camera.green_cast(picture, rng)
        return camera.dim_stream(picture, rng) if flaw == "dim stream" else picture

    def _draw_deck(self, fonts: Sequence[str]) -> list[Face]:
        rng = self._rng
        style = random_style(rng, fonts)
        foreign = 0.12 if style.centre == "circle" else 0.33
        deck = [draw_foreign_card(rng, style) if rng.random() < foreign else self._draw_face(style) for _ in range(7)]
        if rng.random() < 0.2:
            deck = [worn(face, rng) for face in deck]
        return [*deck, draw_back(rng, style)] if rng.random() < 0.6 else deck

    def _draw_face(self, style: Style) -> Face:
        rng = self._rng
        card = rng.choice(_CARDS)
        is_freehand = card.rank in FREEHAND and rng.random() < 0.45
        return draw_freehand(rng, card, style) if is_freehand else draw_card(card, style)

    def _background(self) -> Picture:
        rng = self._rng
        picture = self._turned_surface()
        if rng.random() < 0.3:
            edge = np.zeros(picture.shape[:2], np.uint8)
            corner = (rng.uniform(0, self._size[0]), rng.uniform(0, self._size[1]))
            box = cv2.boxPoints((corner, (rng.uniform(60, 250), rng.uniform(100, 500)), rng.uniform(0, 180)))
            cv2.fillConvexPoly(edge, box.astype(np.int32), 1)
            cv2.copyTo(self._turned_surface(), edge, picture)
        return picture

    def _turned_surface(self) -> Picture:
        rng, side = self._rng, self._size[0]
        middle = (side * rng.uniform(0.4, 0.8), side * rng.uniform(0.4, 0.8))
        turn = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), rng.uniform(0.8, 1.5))
        surface = cv2.warpAffine(rng.choice(self._surfaces), turn, self._size, borderMode=cv2.BORDER_REFLECT)
        return np.asarray(surface, np.uint8)

    def _with_box(self, background: Picture, view: Matrix) -> Picture:
        rng = self._rng
        place = layouts.move(rng.uniform(-0.7, 0.7), rng.uniform(-0.7, 0.7), rng.uniform(0, 360))
        scene = Scene(background)
        lay_lid(scene, rng.choice(self._lids), view @ place, rng.uniform(1.3, 2.6))
        return scene.picture

    def _with_other_sizes(self, background: Picture, largest_px: float) -> Picture:
        """Reading tries several scales, and neither a huge card's numeral nor a whole tiny card is an index."""
        rng, scene = self._rng, Scene(background)
        if rng.random() < 0.3:
            view = camera.view(self._size, rng.uniform(6, 18), rng.uniform(0, 30), 60)
            for _ in range(6):
                self._lay_group(scene, view)
        else:
            view = camera.view(self._size, largest_px * rng.uniform(1.8, 4.5), rng.uniform(0, 30), 12)
            pose = layouts.pose(rng.uniform(-0.4, 0.4), rng.uniform(-0.6, 0.6), rng.uniform(0, 360))
            scene.lay(rng.choice(rng.choice(self._decks)), view @ pose)
        return scene.picture

    def _lay_group(self, scene: Scene, view: Matrix) -> None:
        rng, side = self._rng, self._size[0]
        spot = np.array([rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)]) * side
        x, y = project(np.linalg.inv(view), spot)
        fan = layouts.fan(rng, rng.randint(3, 7), rng.random() < 0.6)
        poses = rng.choices(
            [layouts.row(rng, 1), layouts.row(rng, 3), layouts.pile(rng, rng.randint(2, 3)),
             layouts.heap(rng, rng.randint(2, 4)), fan, shown_hand(rng, rng.randint(3, 6))],
            [37, 11, 15, 13, 15, 9],
        )[0]  # fmt: skip
        deck, place = rng.choice(self._decks), layouts.move(x, y, rng.uniform(0, 360))
        shadow = rng.choice([0.03, 0.15, 0.3, 0.45])
        bend = random_bend(rng) if rng.random() < (0.5 if poses is fan else 0.04) else None
        for pose in poses:
            to_picture = view @ place @ pose
            in_front = (OUTLINE @ to_picture[2, :2] + to_picture[2, 2]).min() > 0.4
            if in_front:
                scene.lay(rng.choice(deck), to_picture, shadow, bend)


class LidSceneMaker(SceneMaker):
    """Scenes for the lid finder: printed cards, and real ones that lie as much like them as real ones can."""

    def __init__(self, rng: Random, fonts: Sequence[str], side_px: int, scenes: int, at_a_game: bool) -> None:
        """`at_a_game` adds long hands and sleeves, which cut cards off as a lid's edge does, and flawless cameras."""
        super().__init__(rng, fonts, side_px, scenes // 2)
        self._at_a_game = at_a_game
        styles = [random_style(rng, fonts, dos_only=rng.random() < 0.8) for _ in range(scenes // 16 + 1)]
        self._printed = [draw_printed_cards(rng, style, 6) for style in styles]
        self._lids += [draw_bare_lid(rng, style) for style in styles * 2]

    def make_with_lid(self) -> tuple[Picture, list[tuple[Matrix, bool]]]:
        """A picture and, for each index that shows, the map from its card and whether that is printed."""
        rng, side = self._rng, self._size[0]
        width, slant = side * rng.uniform(0.15, 0.3), rng.choice([rng.uniform(0, 25), rng.uniform(0, 62)])
        view = camera.view(self._size, width, slant, rng.uniform(9, 20), rng.uniform(0, 360))
        scene, lid = Scene(self._cloth()), None
        if rng.random() < 0.55:
            lid = print_on(rng, rng.choice(self._lids), rng.choice(self._printed))
            place = layouts.move(rng.gauss(0, 0.7), rng.gauss(-0.6, 0.7), rng.gauss(0, 20))
            lay_lid(scene, lid.picture, view @ place, rng.uniform(1.5, 3), rng.choice([0, rng.uniform(0.03, 0.1)]))
            if not scene.cards:
                lid = None
        if self._at_a_game and rng.random() < (0.2 if lid else 0.7):
            self._lay_long_hand(scene, view @ layouts.move(0, 0, rng.uniform(0, 360)), rng.uniform(0, 2))
        elif rng.random() < (0.25 if lid else 0.6):
            self._lay_look_alike(
                scene, view @ layouts.move(0, 0, rng.uniform(0, 360)), rng.uniform(0, 2.2 if lid else 1)
            )
        for _ in range(rng.choice([0, 0, 1, 1]) if lid else rng.randint(0 if scene.cards else 1, 2)):
            self._lay_group(scene, view)
        for card in scene.cards[:]:
            self._cover(scene, card, width)
        if self._at_a_game and rng.random() < (0.15 if lid else 0.45):
            self._reach_in(scene, view @ layouts.move(rng.gauss(0, 0.8), rng.gauss(0, 0.8), rng.uniform(0, 360)))
        shown = [(to_picture, True) for to_picture in _printed_indices(scene, lid)] if lid else []
        shown += [
            (to_picture, False)
            for card in scene.cards
            for end, to_picture in enumerate(card.ends)
            if scene.visible_share(card, card.face.index_ink, end) > 0.6
        ]
        if rng.random() < 0.25:
            add_glare(rng, scene.picture, np.array([rng.uniform(0, side), rng.uniform(0, side)]), width)
        is_flawless = self._at_a_game and rng.random() < 0.3
        return scene.picture if is_flawless else self._photograph(scene.picture, width), shown

    def _lay_long_hand(self, scene: Scene, view: Matrix, away: float) -> None:
        """Spread to either side, so that the corner without an index may be the one that shows."""
        rng, step = self._rng, self._rng.choice([1, -1]) * self._rng.uniform(0.35, 1.2)
        faces, shadow = rng.choice(rng.choice([self._printed, self._decks])), rng.choice([0.03, 0.2, 0.3, 0.45])
        for place in range(-rng.randint(0, 3), rng.randint(1, 4)):
            pose = layouts.pose(step * place, away + rng.gauss(0, 0.07), rng.gauss(0, 4))
            scene.lay(rng.choice(faces), view @ pose, shadow)

    def _reach_in(self, scene: Scene, view: Matrix) -> None:
        """A sleeve, plain or striped, with fingers at its end."""
        rng, sleeve = self._rng, np.dstack([self._cloth(), np.full(self._size, 255, np.uint8)])
        if rng.random() < 0.4:
            sleeve[np.arange(len(sleeve)) % rng.randint(20, 70) < 12, :, :3] = rng.choice([30, 240])
        tip, to_picture = project(view, np.array([0, -1.2])), view @ np.diag([rng.uniform(1, 1.8), 3, 1])
        scene.add_fingers(rng, tip, 1.5 * width_of(project(view, OUTLINE)))
        scene.lay(Face(sleeve), to_picture @ layouts.move(-0.5, 0), 0.3)

    def _lay_look_alike(self, scene: Scene, view: Matrix, away: float) -> None:
        """Real cards with the very faces of printed ones, so that only how they lie tells them apart."""
        rng, count = self._rng, self._rng.randint(2, 5)
        poses = rng.choice([layouts.fan(rng, count), shown_hand(rng, count), layouts.row(rng, count // 2)])
        faces, place = rng.choice(self._printed)[-len(poses) :], layouts.move(away, 0, rng.uniform(0, 360))
        shadow = rng.choice([0.03, 0.15, 0.3, 0.45])
        for face, pose in zip(faces, poses, strict=True):
            scene.lay(face, view @ place @ pose, shadow)

    def _cloth(self) -> Picture:
        """Often of a lid's own colours, or with an edge that could be a lid's."""
        rng, picture = self._rng, self._background()
        if rng.random() < 0.25:
            blue = hsv(rng.uniform(195, 235), rng.uniform(0.5, 1), rng.uniform(0.3, 0.85))
            colour = rng.choice([blue, blue, (15, 15, 15), hsv(rng.uniform(0, 360), rng.random(), rng.random())])
            return np.asarray(cv2.add(picture // rng.choice([6, 30]), (*colour[::-1], 0)), np.uint8)
        return picture

    def _cover(self, scene: Scene, card: LaidCard, width_px: float) -> None:
        """Now and then a hand, or some flat thing, hides part of a card or a lid."""
        rng, chance = self._rng, self._rng.random()
        spot = np.array([rng.random(), rng.uniform(0, CARD_HEIGHT)])
        if chance < 0.12:
            scene.add_fingers(rng, project(card.to_picture, spot), width_px * rng.uniform(0.8, 1.8))
        elif chance < 0.135:
            thing = np.dstack([self._turned_surface(), np.full(self._size, 255, np.uint8)])
            scene.lay(Face(thing), card.to_picture @ layouts.move(spot[0], spot[1], rng.uniform(0, 360)), 0.3)


def _printed_indices(scene: Scene, lid: Scene) -> Iterator[Matrix]:
    """The lid is the first thing that was laid in the scene."""
    laid, (height, width) = scene.cards[0], lid.picture.shape[:2]
    from_pixels = np.diag([1 / width, CARD_HEIGHT / height, 1])
    for card in lid.cards:
        for end, to_lid in enumerate(card.ends):
            in_scene = scene.visible_share(laid, project(from_pixels @ to_lid, card.face.index_ink))
            if min(in_scene, lid.visible_share(card, card.face.index_ink, end)) > 0.6:
                yield laid.to_picture @ from_pixels @ to_lid
