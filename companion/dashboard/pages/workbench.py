"""Try the models on photos or a video. A plain Streamlit page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from companion.dashboard.kit.plain import download, text
from companion.dashboard.pages import labels
from companion.dashboard.parts.cards import card_name
from companion.dashboard.view import View
from companion.errors import InputError
from companion.vision import SeenCard
from companion.vision.video_writer import VIDEO_SUFFIXES
from companion.words import Message, say
from companion.workbench.trials import Trial, as_zip, try_photo, try_video

_MOST_MEGABYTES = 500
_VIDEOS = (*VIDEO_SUFFIXES, ".m4v", ".webm")


@dataclass
class _Bench:
    tried: dict[str, Trial | Message] = field(default_factory=dict)

    @property
    def trials(self) -> list[Trial]:
        return [trial for trial in self.tried.values() if isinstance(trial, Trial)]


def show(view: View) -> None:
    st.title(text(Message("bench-title")), anchor=False)
    trying, correcting = st.tabs([text(Message("bench-try")), text(Message("labels-title"))])
    with trying:
        _try(view)
    with correcting:
        labels.show(view)


def _try(view: View) -> None:
    files = st.file_uploader(
        text(Message("bench-drop", megabytes=_MOST_MEGABYTES)),
        accept_multiple_files=True,
        max_upload_size=_MOST_MEGABYTES,
        key="bench-files",
    )
    bench = view.page_draft(_Bench)
    bench.tried = {file.file_id: bench.tried[file.file_id] for file in files if file.file_id in bench.tried}
    on_top = st.empty()
    for file in files:
        place = st.empty()
        if file.file_id not in bench.tried:
            with place:
                bench.tried[file.file_id] = _attempt(view, file)
        with place.container():
            match bench.tried[file.file_id]:
                case Trial() as trial:
                    _trial(trial, file.file_id)
                case problem:
                    st.error(text(problem))
    if bench.trials:
        # Not this bench itself, whose videos would then outlive the page.
        link = view.download("dos-readings.zip", lambda: as_zip(view.page_draft(_Bench).trials))
        with on_top:
            download(Message("bench-download"), link, "main")


def _attempt(view: View, file: UploadedFile) -> Trial | Message:
    label, tab = text(Message("bench-reading", name=file.name)), get_script_run_ctx()
    bar = st.progress(0.0, label)

    def reached(share: float) -> None:
        add_script_run_ctx(ctx=tab)  # a video is decoded on a thread that Streamlit does not know
        bar.progress(share, label)

    try:
        if Path(file.name).suffix.lower() in _VIDEOS:
            return try_video(view.night.recogniser, view.night.now.rules, file.name, file.getvalue(), reached)
        return try_photo(view.night.recogniser, file.name, file.getvalue())
    except InputError as error:
        return Message("sentences", parts=(error.message,))


def _trial(trial: Trial, key: str) -> None:
    st.subheader(text(trial.name), anchor=False)
    left, right = st.columns([2, 1])
    place = 0
    if len(trial.shots) > 1:
        times = [_minutes(shot.time or 0) for shot in trial.shots]
        fullest = max(range(len(times)), key=lambda place: len(trial.shots[place].cards))
        label = text(Message("bench-moment"))
        place = left.select_slider(label, range(len(times)), fullest, times.__getitem__, key=f"moment-{key}")
    left.image(trial.shots[place].jpeg, width="stretch")
    with right:
        _cards(trial.shots[place].cards)
    if trial.events:
        moment, said = say(Message("bench-moment")), say(Message("bench-said"))
        rows = [{moment: _minutes(event.time), said: say(event.message)} for event in trial.events]
        st.dataframe(rows, hide_index=True)


def _cards(cards: Sequence[SeenCard]) -> None:
    if not cards:
        st.info(text(Message("bench-no-cards")))
        return
    card, confidence, sure = (say(Message(code)) for code in ("bench-card", "bench-confidence", "bench-sure"))
    rows = [{card: card_name(seen.card), confidence: seen.confidence, sure: seen.sure} for seen in cards]
    st.dataframe(rows, hide_index=True, column_config={confidence: st.column_config.NumberColumn(format="%.3f")})


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
