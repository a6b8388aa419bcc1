import re
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.errors import InputError
from companion.vision import load_picture
from companion.vision.pictures import decode_picture
from tests.scenes import names, row_of

PICTURE = row_of("R7 B4 G9").picture
IMAGE = Image.fromarray(PICTURE[..., ::-1])


def encoded(kind, image=IMAGE, **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def looks_right(picture):
    return picture.shape == PICTURE.shape and np.abs(picture.astype(int) - PICTURE).mean() < 4


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "RGB"), ("a.png", "RGB"), ("a.webp", "RGB"), ("a.heic", "RGB"), ("a.jpg", "CMYK"), ("a.png", "RGBA"),
     ("a.avif", "RGB"), ("Zoë's table 李.JPG", "RGB")],
)  # fmt: skip
def test_formats_and_names(tmp_path, name, mode):
    IMAGE.convert(mode).save(tmp_path / name)
    assert looks_right(load_picture(tmp_path / name))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.heic", "a.avif"])
def test_exif_rotation_is_applied(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    IMAGE.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif.tobytes())
    assert looks_right(load_picture(tmp_path / name))


@pytest.mark.parametrize("kind", ["AVIF", "HEIF"])
def test_avif_and_heic_are_told_apart_under_their_shared_brand(tmp_path, kind):
    data = encoded(kind)
    (tmp_path / "a").write_bytes(data[:8] + b"mif1" + data[12:])
    assert looks_right(load_picture(tmp_path / "a"))


def test_sixteen_bits_are_scaled(tmp_path):
    cv2.imwrite(str(tmp_path / "colour.png"), PICTURE.astype(np.uint16) * 257)
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((8, 8), 100 * 257, np.uint16))
    assert looks_right(load_picture(tmp_path / "colour.png"))
    assert (load_picture(tmp_path / "grey.png") == 100).all()


def test_what_is_transparent_stays_hidden(tmp_path, recogniser):
    pixels = np.dstack([PICTURE, np.full(PICTURE.shape[:2], 255, np.uint8)])
    pixels[:, :285, 3] = 0
    cv2.imwrite(str(tmp_path / "a.png"), pixels)
    assert names(recogniser.read(load_picture(tmp_path / "a.png")).cards) == "B4 G9"


def test_a_48_megapixel_photo_reads(tmp_path, recogniser):
    cv2.imwrite(str(tmp_path / "a.jpg"), cv2.resize(PICTURE, (8000, 6000)))
    assert names(recogniser.read(load_picture(tmp_path / "a.jpg")).cards) == "R7 B4 G9"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("share", [0.01, 0.6])
def test_a_cut_off_file_is_refused(tmp_path, kind, share):
    data = encoded(kind)
    (tmp_path / "a").write_bytes(data[: int(len(data) * share)])
    with pytest.raises(InputError, match="cut off"):
        load_picture(tmp_path / "a")


JPEGS = [{}, {"optimize": True}, {"progressive": True}, {"restart_marker_rows": 1}]


@pytest.mark.parametrize("options", JPEGS)
def test_a_whole_jpeg_needs_no_end_marker(options):
    data = encoded("JPEG", **options)
    assert np.array_equal(decode_picture(data[:-2], "a"), decode_picture(data, "a"))


def test_a_phones_own_data_may_stand_for_the_end_marker():
    data = encoded("JPEG")
    assert np.array_equal(decode_picture(data[:-2] + b"\0\0SEFH\xff\xc3\0\1SEFT", "a"), decode_picture(data, "a"))


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_is_refused_wherever_it_is_cut(options):
    data = encoded("JPEG", **options)
    restarts = [found.start() for found in re.finditer(rb"\xff[\xd0-\xd7]", data)][::5]
    for end in [*range(300, len(data) - 100, len(data) // 20), *restarts, *(at + 2 for at in restarts)]:
        with pytest.raises(InputError, match="cut off"):
            decode_picture(data[:end], "a")


def test_a_path_is_read_like_its_picture(tmp_path, recogniser):
    IMAGE.save(tmp_path / "a.png")
    assert {names(recogniser.read(path).cards) for path in (tmp_path / "a.png", str(tmp_path / "a.png"))} == {
        "R7 B4 G9"
    }


def test_a_program_that_has_replaced_pillows_open_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "a.png").write_bytes(encoded("PNG"))
    (tmp_path / "b.png").write_text("words")
    monkeypatch.setattr(Image, "open", None)
    assert np.array_equal(load_picture(tmp_path / "a.png"), PICTURE)
    with pytest.raises(InputError, match="not a picture"):
        load_picture(tmp_path / "b.png")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("not a picture"), "not a picture"),
        (lambda path: path.write_bytes(bytes(60_000_001)), "larger than 60 MB"),
        (lambda path: path.write_bytes(encoded("PNG", Image.new("1", (11_000, 11_000)))), "120 megapixels"),
        (lambda path: path.write_bytes(encoded("PNG", Image.new("1", (20_000, 20_000)))), "120 megapixels"),
    ],
)
def test_refusals_name_the_cause(tmp_path, make, cause):
    make(tmp_path / "a.jpg")
    with pytest.raises(InputError, match=cause):
        load_picture(tmp_path / "a.jpg")
