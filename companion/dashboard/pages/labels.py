"""Correct the labels of a data set: the workbench's second part."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from companion.dashboard.kit.plain import text
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import FACES
from companion.vision.labels import BACK, UNKNOWN
from companion.vision.pictures import as_jpeg
from companion.words import Message, say
from companion.workbench.correcting import LEFT_OUT, LabelledPicture
from companion.workbench.data_set import DataSet, description_of, open_data_set

_NO_CARD = -1


@dataclass
class _Visit:
    """Each change counts, and is part of the widgets' keys, so that they start from what is saved."""

    changes: int = 0
    next_picture: Path | None = None
    done: Message | None = None


def show(view: View) -> None:
    st.caption(text(Message("labels-how")))
    st.code("dos-companion label PHOTOS --out DATA", language=None)
    if not (typed := st.text_input(text(Message("labels-folder")), key="labels-folder").strip().strip("\"'")):
        return
    try:
        if not description_of(folder := Path(typed).expanduser()).is_file():
            raise InputError(Message("labels-no-data", folder=typed))
        data = open_data_set(folder)
        if not data.has_keypoints:
            raise InputError(Message("train-boxes", folder=typed))
        _choose(view.page_draft(_Visit), data)
    except InputError as error:
        st.error(text(error.message))
    except (OSError, RuntimeError) as error:  # the second for a ~ that is nobody's home
        st.error(text(Message("labels-failed", cause=str(error))))


def _choose(visit: _Visit, data: DataSet) -> None:
    doubtful = data.doubtful
    pictures = list(dict.fromkeys([*doubtful, *data.pictures("train"), *data.pictures("val")]))
    if not pictures:
        raise InputError(Message("data-no-pictures", folder=str(data.folder)))
    if visit.done:
        st.success(text(visit.done))
        visit.done = None
    st.markdown(text(Message("labels-count", count=len(pictures), doubtful=len(doubtful))))
    names = {
        path: say(Message("labels-entry", name=f"{path.parent.name}/{path.name}", doubtful=path in doubtful))
        for path in pictures
    }
    first = pictures.index(visit.next_picture) if visit.next_picture in pictures else 0
    key = f"{data.file}-{visit.changes}"
    path = st.selectbox(text(Message("labels-picture")), pictures, first, names.__getitem__, key=f"picture-{key}")
    if done := _correct(LabelledPicture(data, path), f"{key}-{path}", path.name):
        following = pictures[(pictures.index(path) + 1) % len(pictures)]
        visit.changes, visit.next_picture, visit.done = visit.changes + 1, following, done
        st.rerun()


def _correct(picture: LabelledPicture, key: str, name: str) -> Message | None:
    """What was done, if a button was pressed."""
    left, right = st.columns([2, 1])
    left.image(as_jpeg(picture.drawn()), width="stretch")
    with right.form(f"form-{key}", border=False):
        chosen, columns = [], st.columns(2)
        for place, (label, *_) in enumerate(picture.cards):
            names = _choices(label.class_id)
            if place and place % 2 == 0:
                columns = st.columns(2)
            title, first = text(Message("labels-card", number=place + 1)), list(names).index(label.class_id)
            chosen.append(columns[place % 2].selectbox(title, names, first, names.__getitem__, key=f"{place}-{key}"))
        st.caption(text(Message("labels-missed")))
        with st.container(horizontal=True, gap="xsmall"):
            saved = st.form_submit_button(text(Message("labels-save")), type="primary")
            left_out = st.form_submit_button(text(Message("labels-leave-out")))
    if saved:
        picture.save([None if class_id == _NO_CARD else class_id for class_id in chosen])
        return Message("labels-saved", name=name)
    if left_out:
        picture.leave_out()
        return Message("labels-left-out", name=name, folder=LEFT_OUT)
    return None


def _choices(class_id: int) -> dict[int, str]:
    """A back is outlined from its centre and a face from its index, so neither can become the other."""
    none = {_NO_CARD: say(Message("deck-no-card"))}
    if class_id == BACK:
        return {BACK: say(Message("drawing-back")), **none}
    unknown = UNKNOWN if class_id < len(FACES) else class_id
    return {**{place: say(card) for place, card in enumerate(FACES)}, unknown: say(Message("unknown-card")), **none}
