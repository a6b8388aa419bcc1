"""Make a data set of somebody's own photos, labelled by the models."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from companion.errors import InputError
from companion.game.cards import Card
from companion.vision import Reading, Recogniser, SeenCard, load_picture
from companion.vision.labels import describe_dataset, labels_of, save_labelled
from companion.vision.mirrors import as_printed
from companion.words import Message
from companion.workbench.boxes import Box, card_at_corner, card_filling, read_boxes
from companion.workbench.data_set import description_of, list_doubtful, open_data_set
from companion.workbench.photos import JpegNames, photos_in

_VAL_EVERY = 5


class Labelling:
    """Labels `photos` one by one. From a data set of boxes, the models give the outlines and the boxes the names."""

    def __init__(self, recogniser: Recogniser, source: Path, out: Path) -> None:
        if not source.exists():
            raise InputError(Message("picture-missing", name=str(source)))
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise InputError(Message("label-folder-taken", folder=str(out)))
        described = description_of(source)
        self._boxed = open_data_set(source) if described.suffix in (".yaml", ".yml") and described.exists() else None
        if self._boxed and self._boxed.has_keypoints:
            raise InputError(Message("label-has-labels", folder=str(source)))
        if self._boxed:
            self._val = set(self._boxed.pictures("val"))
            self.photos = list(dict.fromkeys([*self._boxed.needed_pictures("train"), *sorted(self._val)]))
        else:
            self.photos, self._val = photos_in(source), set()
        self._recogniser, self._out, self._names = recogniser, out, JpegNames()
        self.labelled: list[Path] = []
        self.doubtful: list[Path] = []

    def label(self, photo: Path) -> None:
        """The data set is whole after each, so a stop loses nothing."""
        picture = load_picture(photo)
        reading = self._recogniser.read(picture)
        if reading.warning:
            raise InputError(Message("read-refused", image=str(photo), problem=reading.warning))
        if not all(seen.keypoints for seen in reading.cards):
            raise InputError(Message("label-no-outlines"))
        is_settled = bool(reading.cards or reading.backs) and all(seen.card and seen.sure for seen in reading.cards)
        if self._boxed:
            boxes = read_boxes(photo, self._boxed.names, picture.shape[1], picture.shape[0])
            reading, is_settled = _named_by(boxes, reading)
        is_val = photo in self._val if self._val else len(self.labelled) % _VAL_EVERY == 1
        path = self._out / "images" / ("val" if is_val else "train") / self._names.take(photo)
        picture, reading = as_printed(picture, reading)
        save_labelled(path, picture, labels_of(reading))
        if not self.labelled:
            describe_dataset(self._out)
        self.labelled.append(path)
        self.doubtful += [] if is_settled else [path]
        list_doubtful(self._out, self.doubtful)


def _named_by(boxes: Sequence[Box], reading: Reading) -> tuple[Reading, bool]:
    """Also whether boxes and cards agree in number, and no box overrules a sure reading."""
    names: dict[SeenCard, set[Card | None]] = {seen: set() for seen in reading.cards}
    all_placed = True
    for box in boxes:
        unnamed = [seen for seen in names if not names[seen]]
        if seen := card_at_corner(box, reading.cards) or card_filling(box, unnamed):
            names[seen].add(box.card)
        else:
            all_placed = False
    cards = tuple(replace(seen, card=next(iter(told))) if len(told) == 1 else seen for seen, told in names.items())
    agree = all(len(told) == 1 and (seen.card in told or not seen.sure) for seen, told in names.items())
    return replace(reading, cards=cards), all_placed and agree
