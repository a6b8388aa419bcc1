import csv
import io
import zipfile

import cv2
from streamlit.runtime.scriptrunner_utils import script_run_context

from companion.cli.main import run
from companion.dashboard.server.downloads import Downloads
from companion.game import FACES, parse_card
from companion.vision.labels import by_card, read_labels
from companion.workbench.trials import as_zip, try_photo
from tests.plain_pages import as_shown
from tests.scenes import lay, row_of


def png(cards):
    return cv2.imencode(".png", row_of(cards).picture)[1].tobytes()


def test_photos_and_a_video_are_read_and_a_bad_file_is_named(open_page, tmp_path, monkeypatch):
    warnings = []
    monkeypatch.setattr(script_run_context._LOGGER, "warning", lambda text, thread: warnings.append(thread))
    writer = cv2.VideoWriter(str(tmp_path / "a.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 8, (720, 540))
    for picture in [row_of("G5 Y9").picture] * 24:
        writer.write(picture)
    writer.release()
    app = open_page("workbench", language="es")
    files = {"a.png": png("R7 B#"), "notes.mp4": b"mine", "game.mp4": (tmp_path / "a.mp4").read_bytes()}
    app.file_uploader[0].set_value([(name, data, "application/octet-stream") for name, data in files.items()]).run()
    photo, video, said = (table.value for table in app.dataframe)
    assert (list(photo["Carta"]), photo["Confianza"].min() > 0.9) == (["7 rojo", "# azul"], True)
    assert (sorted(video["Carta"]), list(said["El árbitro"])) == (
        ["5 verde", "9 amarillo"],
        ["Fila: G5 Y9", "Ronda 1."],
    )
    assert ["notes.mp4" in as_shown(error.value) for error in app.error] == [True]
    assert set(warnings) <= {"MainThread"}  # AppTest's own
    packed = app.session_state.view.kept(Downloads)["dos-readings.zip"]()
    assert zipfile.ZipFile(io.BytesIO(packed)).namelist() == ["a.jpg", "game.mp4", "cards.csv"]


def test_the_download_holds_each_picture_and_a_table(recogniser):
    trials = [try_photo(recogniser, "=a.png", png(cards)) for cards in ("R7", "B4 W2")]
    with zipfile.ZipFile(io.BytesIO(as_zip(trials))) as archive:
        assert archive.namelist() == ["=a.jpg", "=a-2.jpg", "cards.csv"]
        rows = list(csv.DictReader(io.StringIO(archive.read("cards.csv").decode("utf-8-sig"))))
    assert [(row["file"], row["card"]) for row in rows] == [
        ("./=a.jpg", "R7"),
        ("./=a-2.jpg", "B4"),
        ("./=a-2.jpg", "W2"),
    ]


def test_labels_are_corrected_doubtful_pictures_first(open_page, tmp_path):
    photos, data = tmp_path / "photos", tmp_path / "data"
    photos.mkdir()
    (photos / "a.png").write_bytes(png("R7 B4 G5"))
    cv2.imwrite(str(photos / "b.png"), lay("", []).picture)
    assert run(["label", str(photos), "--out", str(data)]) == 0
    app = open_page("workbench")
    app.text_input[0].input(str(photos)).run()
    assert as_shown(app.error[0].value).endswith("dos-companion label")
    assert app.code[0].value == "dos-companion label PHOTOS --out DATA"
    app.text_input[0].input(f' "{data}" ').run()
    assert app.selectbox[0].options == ["val/b.jpg (doubtful)", "train/a.jpg"]
    app.button[1].click().run()
    assert (app.selectbox[0].options, (data / "doubtful.txt").read_text()) == (["train/a.jpg"], "")
    assert (data / "left-out" / "val" / "b.jpg").exists()
    app.selectbox[1].set_value(FACES.index(parse_card("Y1")))
    app.selectbox[3].set_value(-1)
    app.button[0].click().run()
    cards = by_card(read_labels(data / "images" / "train" / "a.jpg", 720, 540))
    assert [[str(label.card) for label in card] for card in cards] == [["Y1", "Y1"], ["B4", "B4"]]
    assert (len(app.selectbox), "saved" in app.success[0].value) == (3, True)
