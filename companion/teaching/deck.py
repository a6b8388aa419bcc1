"""What the reader has been taught about the user's own deck, kept in their folder."""

import io
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

import cv2
import numpy as np

from companion.artwork.faces import draw_card
from companion.errors import InputError
from companion.game.cards import FACES
from companion.vision import Reading, Recogniser, SeenCard
from companion.vision.geometry import CARD_HEIGHT, LANDMARKS, OUTLINE
from companion.vision.labels import cut_squares, describe_dataset, labels_of, save_labelled
from companion.vision.mirrors import as_printed
from companion.vision.teaching import Adaptation, Examples, Layout, fit, teach
from companion.words import Message

_FORMAT = 1
_CARD_PX, _ACROSS = 100, 11


class Deck:
    """Applies what was taught before to `recogniser`, in place, so that everything that shares it reads alike.

    `problem` says why a saved adaptation could not be used, if so.
    """

    def __init__(self, recogniser: Recogniser, home: Path) -> None:
        self._recogniser = recogniser
        self._file = home / "deck.npz"
        self.photo_folder = home / "deck-photos"
        self.problem: Message | None = None
        if self._file.exists():
            self._load()

    @property
    def taught(self) -> bool:
        return self._recogniser.reader.adjustment is not None

    @property
    def has_photos(self) -> bool:
        return (self.photo_folder / "data.yaml").exists()

    def learn(self, layouts: Sequence[Layout], keep_pictures: bool = False) -> Adaptation:
        """Takes a few seconds. The adaptation is used and saved only if it `helps`; pictures only with consent."""
        if len(layouts) < 2 or not all(any(seen.card and seen.keypoints for seen in each.cards) for each in layouts):
            raise InputError(Message("deck-too-few"))
        adaptation = teach(self._recogniser, layouts, plain_deck())
        try:
            if keep_pictures:
                keep_photos(layouts, self.photo_folder)
            if adaptation.helps:
                self._save(adaptation)
        except OSError as error:
            raise InputError(Message("deck-not-saved", cause=error.strerror)) from None
        if adaptation.helps:
            self._recogniser.reader.adjustment, self.problem = adaptation.adjustment, None
        return adaptation

    def reset(self) -> None:
        """Read as when newly installed. Kept pictures stay."""
        self._file.unlink(missing_ok=True)
        self._recogniser.reader.adjustment = self.problem = None

    def zipped_photos(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path in sorted(self.photo_folder.rglob("*")):
                archive.write(path, path.relative_to(self.photo_folder.parent))
        return packed.getvalue()

    def delete_photos(self) -> None:
        shutil.rmtree(self.photo_folder, ignore_errors=True)

    def _save(self, adaptation: Adaptation) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self._file.with_suffix(".part.npz")
        np.savez_compressed(
            unfinished,
            format=_FORMAT,
            reader=self._recogniser.reader.fingerprint,
            adjustment=adaptation.adjustment,
            crops=adaptation.examples.crops,
            classes=adaptation.examples.classes,
        )
        unfinished.replace(self._file)

    def _load(self) -> None:
        reader = self._recogniser.reader
        try:
            with np.load(self._file) as saved:
                if saved["format"] > _FORMAT:
                    self.problem = Message("deck-newer")
                elif saved["reader"] == reader.fingerprint:
                    adjustment, (logits, features) = saved["adjustment"], reader.look(saved["crops"][:1])
                    if adjustment.shape != (features.shape[1], logits.shape[1]) or not np.isfinite(adjustment).all():
                        raise ValueError("the adjustment does not fit the reader")
                    reader.adjustment = adjustment
                else:
                    # The crops are kept for this: a later version's reader learns the same deck from them.
                    reader.adjustment = fit(reader, Examples(saved["crops"], saved["classes"]))
        except Exception:  # zip, zlib and NumPy each fail in their own ways, and none may stop the launch
            self.problem = Message("deck-damaged", file=str(self._file))


def plain_deck() -> Layout:
    """Every face in the usual inks, to rehearse while an odd deck is learnt.

    Three layouts show each rank in three colours only. From them alone, the reader learns that a 5 is never blue.
    """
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


def keep_photos(layouts: Sequence[Layout], folder: Path) -> None:
    """As an Ultralytics data set, a square around each card. The last layout is `val`, and is never trained on."""
    for layout in layouts:
        images, picture = folder / "images" / ("val" if layout is layouts[-1] else "train"), layout.picture.copy()
        # A card that was never settled would teach a wrong name with a label, and "no card" without one.
        for seen in (seen for seen in layout.cards if seen.card is None):
            cv2.fillConvexPoly(picture, seen.corners.round().astype(np.int32), (128, 128, 128))
        picture, reading = as_printed(picture, Reading(cards=tuple(seen for seen in layout.cards if seen.card)))
        for square, within in cut_squares(picture, labels_of(reading)):
            save_labelled(images / f"{uuid4().hex[:12]}.jpg", square, within)
    describe_dataset(folder)
