"""Put right the labels of one picture in a data set."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.vision import load_picture
from companion.vision.crops import Picture
from companion.vision.geometry import OUTLINE, Points, project
from companion.vision.labels import CLASS_NAMES, Label, by_card, label_file, read_labels, save_labels
from companion.workbench.data_set import DataSet, list_doubtful
from companion.workbench.drawing import Ink, Tag, annotate

LEFT_OUT = "left-out"


class LabelledPicture:
    """`cards` run from left to right, each as the lines of its indices."""

    def __init__(self, data: DataSet, path: Path) -> None:
        self._data, self._path, self._picture = data, path, load_picture(path)
        self._size = self._picture.shape[1], self._picture.shape[0]
        self.cards = sorted(by_card(read_labels(path, *self._size)), key=lambda card: _outline(card)[:, 0].mean())

    def drawn(self) -> Picture:
        """With each card's number and name."""
        names = [CLASS_NAMES[card[0].class_id].partition("-")[0].replace("unknown", "?") for card in self.cards]
        outlines = map(_outline, self.cards)
        return annotate(self._picture, [Tag(at, f"{n + 1}: {names[n]}", Ink.DOUBT) for n, at in enumerate(outlines)])

    def save(self, class_ids: Sequence[int | None]) -> None:
        """One for each card, or None where there is no card. The picture is then no longer doubtful."""
        named = zip(self.cards, class_ids, strict=True)
        labels = [replace(label, class_id=new) for card, new in named if new is not None for label in card]
        save_labels(self._path, labels, *self._size)
        list_doubtful(self._data.folder, [path for path in self._data.doubtful if path != self._path])

    def leave_out(self) -> None:
        """Move it out of training's sight, but delete nothing."""
        aside = self._data.folder / LEFT_OUT / self._path.parent.name
        aside.mkdir(parents=True, exist_ok=True)
        for file in (self._path, label_file(self._path)):
            if file.exists():
                file.replace(aside / file.name)
        list_doubtful(self._data.folder, self._data.doubtful)


def _outline(card: Sequence[Label]) -> Points:
    """The box of its index, if too much of the card is outside the picture."""
    if (to_picture := next((label.to_picture for label in card if label.to_picture is not None), None)) is not None:
        return project(to_picture, OUTLINE)
    (left, top), (right, bottom) = card[0].box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
