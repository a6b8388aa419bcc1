import os
import shutil
import struct
import subprocess
import sys
import wave
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise

import av
import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from companion.errors import InputError
from companion.vision.frames import Pixels
from companion.vision.sources import CutOffError, Pace, VideoFile, find_source
from companion.vision.video_decoding import Decoder
from tests.vision.videos import grey, record, wipe

KINDS = [("a.mp4", "libx264"), ("a.mov", "libx265"), ("a.mkv", "libx264"), ("a.ts", "libx264"), ("a.avi", "mjpeg")]


def shown_s(frame):
    return frame.picture.mean() / 20


def turned(path, matrix):
    data, (a, b, c, d) = bytearray(path.read_bytes()), (part << 16 for part in matrix)
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a, b, 0, c, d)
    path.write_bytes(data)
    return path


def test_a_file_gives_its_own_clock_at_the_rate_asked_for(tmp_path):
    video = find_source(str(record(tmp_path / "a.mp4").rename(tmp_path / "la soirée %d.mp4")))
    assert [(frame.time, frame.lost_s) for frame in video.frames()] == [(pytest.approx(n / 10), 0) for n in range(100)]
    assert [frame.time for frame in video.frames(every_s=0.4, start_s=8.5)] == pytest.approx([8.8, 9.2, 9.6])


@pytest.mark.parametrize(("name", "codec"), KINDS)
def test_leaving_frames_undecoded_changes_none_of_the_others(tmp_path, name, codec):
    video, pace = VideoFile(record(tmp_path / name, codec, options={"g": "30"}, rate=30)), Pace(0.125)
    expected = [frame for frame in video.frames() if pace.wants(frame.time)]
    frames = list(video.frames(0.125))
    assert [(frame.time, frame.lost_s) for frame in frames] == [(frame.time, 0) for frame in expected]
    assert all(np.array_equal(got.picture, want.picture) for got, want in zip(frames, expected, strict=True))
    assert [shown_s(frame) for frame in frames] == pytest.approx([n / 8 for n in range(80)], abs=0.2)


@pytest.mark.parametrize("pixels", ["yuv420p", "yuvj422p", "yuv420p10le", "gray"])
@pytest.mark.parametrize("degrees", [0, 90])
def test_a_frames_small_picture_shows_what_the_whole_one_does(tmp_path, pixels, degrees):
    colours = np.random.default_rng(0).integers(0, 256, (3, 4, 3), np.uint8)
    picture = cv2.resize(colours, (1000, 562))
    path = record(tmp_path / "a.mov", "libx264", [0], lambda _: picture, set_up=lambda v: setattr(v, "pix_fmt", pixels))
    frame = next(VideoFile(turned(path, (0, 1, -1, 0)) if degrees else path).frames())
    assert frame.pixels.size == frame.picture.shape[1::-1] == ((562, 1000) if degrees else (1000, 562))
    assert np.abs(frame.pixels.small.astype(int) - Pixels.of(frame.picture).small).mean() < 2


@pytest.mark.parametrize("name", ["a.h264", "a.avi"])
def test_a_file_without_times_is_played_at_its_rate(tmp_path, name):
    frames = list(VideoFile(record(tmp_path / name, "libx264")).frames(0.5))
    assert len(frames) >= 17
    assert all(shown_s(frame) == pytest.approx(frame.time, abs=0.45) and not frame.lost_s for frame in frames)


def test_recordings_joined_end_to_end_run_on(tmp_path):
    path = record(tmp_path / "a.ts", "libx264")
    path.write_bytes(path.read_bytes() * 2)
    assert [frame.time for frame in VideoFile(path).frames(1)] == pytest.approx(range(20), abs=0.11)


@pytest.mark.parametrize("every_s", [0, 0.125])
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_screen_recording_shows_its_last_picture_while_it_writes_none(tmp_path, name, every_s):
    times = [0, 0.9, 1, 1 + 1 / 30, 7, 7.1, 7.2, 12, 12.1]
    frames = list(VideoFile(record(tmp_path / name, "libx264", times, rate=30)).frames(every_s))
    assert not any(frame.lost_s for frame in frames)
    assert frames[-1].time >= 12
    assert max(later.time - frame.time for frame, later in pairwise(frames)) < 0.25
    for frame in frames:
        assert shown_s(frame) == pytest.approx(max(time for time in times if time <= frame.time + 0.001), abs=0.2)


def test_frames_that_no_wanted_frame_needs_are_not_decoded(tmp_path, monkeypatch):
    options, decoded, give = {"g": "30", "bf": "3", "b_strategy": "0", "sc_threshold": "0"}, [], Decoder._give
    video = VideoFile(record(tmp_path / "a.mp4", "libx264", options=options, rate=30))
    monkeypatch.setattr(Decoder, "_give", lambda self, frame, times: decoded.append(frame) or give(self, frame, times))
    assert len(list(video.frames(0.125))) == 80
    assert len(decoded) < 220
    decoded.clear()
    assert next(video.frames(0.125, start_s=8.2)).time == pytest.approx(8.27, abs=0.01)
    assert len(decoded) < 10


@pytest.mark.parametrize("every_s", [0, 0.7])
@pytest.mark.parametrize(("name", "codec"), [("a.mov", "mjpeg"), ("a.mkv", "mjpeg"), *KINDS[:4]])
def test_a_damaged_stretch_is_skipped_and_told_and_the_times_stay_true(tmp_path, name, codec, every_s):
    rng = np.random.default_rng(0)
    options = {"g": "10", "bf": "0", "qp": "10"}
    noisy = lambda seconds: grey(seconds) + rng.integers(0, 3, (48, 64, 1), np.uint8)  # noqa: E731
    wipe(path := record(tmp_path / name, codec, picture=noisy, options=options), 4, 6)
    frames = list(VideoFile(path).frames(every_s))
    assert frames[-1].time > 9
    assert [shown_s(frame) for frame in frames] == pytest.approx([frame.time for frame in frames], abs=0.3)
    told = [frame for frame in frames if frame.lost_s]
    assert all(frame.time - frame.lost_s > 3.7 - every_s for frame in told)
    assert 1.7 < sum(frame.lost_s for frame in told) < 5  # Matroska resumes at its next cluster


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "mjpeg"), ("a.mkv", "mjpeg"), ("a.mov", "mjpeg")])
def test_a_cut_off_file_gives_what_it_has_and_then_says_so(tmp_path, name, codec):
    path, times = record(tmp_path / name, codec), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(CutOffError, match=r"is cut off at 0:0[56] of 0:10"):
        for frame in VideoFile(path).frames():
            times.append(frame.time)
    assert 45 < len(times) < 65


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4"])
def test_a_file_whose_sound_outlasts_its_picture_is_not_cut_off(tmp_path, name):
    frames = list(VideoFile(record(tmp_path / name, "libx264", sound_s=15)).frames())
    assert (len(frames), sum(frame.lost_s for frame in frames)) == (100, 0)


def test_a_video_trimmed_on_a_phone_is_only_what_was_kept(tmp_path):
    path = record(tmp_path / "a.mp4")
    data = bytearray(path.read_bytes())
    (film_ticks,), (track_ticks,) = (struct.unpack_from(">I", data, data.index(box) + 16) for box in (b"mvhd", b"mdhd"))
    struct.pack_into(">I", data, data.index(b"mvhd") + 20, 4 * film_ticks)
    struct.pack_into(">II", data, data.index(b"elst") + 12, 4 * film_ticks, 3 * track_ticks)
    path.write_bytes(data)
    frames = list(VideoFile(path).frames())
    assert [frame.time for frame in frames] == pytest.approx([n / 10 for n in range(40)])
    assert shown_s(frames[0]) == pytest.approx(3, abs=0.15)


@pytest.mark.parametrize(
    ("matrix", "corner"), [((0, 1, -1, 0), (0, -1)), ((-1, 0, 0, -1), (-1, -1)), ((0, -1, 1, 0), (-1, 0))]
)
def test_a_phones_film_is_turned_upright(tmp_path, matrix, corner):
    marked = grey(0)
    marked[:16, :16] = 255
    path = record(tmp_path / "a.mp4", "libx264", [0, 0.1], lambda seconds: marked)
    turned(path, matrix)
    for picture in (next(VideoFile(path).frames()).picture, VideoFile(path).picture_at(0)):
        assert (picture.shape, picture[corner].min() > 200) == ((64, 48, 3) if matrix[1] else (48, 64, 3), True)


def test_wide_pixels_are_made_square(tmp_path):
    widen = lambda video: setattr(video.codec_context, "sample_aspect_ratio", Fraction(3, 2))  # noqa: E731
    assert VideoFile(record(tmp_path / "a.mp4", "libx264", [0], set_up=widen)).picture_at(0).shape == (48, 96, 3)


@pytest.mark.parametrize(
    ("pixels", "matrix"), [("yuv420p", 0), ("yuv420p", 3), ("yuv420p", 8), ("gray", 2), ("bgr0", 0)]
)
def test_a_file_with_odd_colours_or_an_odd_label_for_them_is_played(tmp_path, pixels, matrix):
    def label(video):
        video.pix_fmt, video.codec_context.colorspace = pixels, matrix

    video = VideoFile(record(tmp_path / "a.mkv", "ffv1", [0], lambda seconds: grey(5), set_up=label))
    assert shown_s(next(video.frames())) == pytest.approx(5, abs=0.2)


def hlg(light):
    light = light * 0.265
    return np.where(light < 1 / 12, np.sqrt(3 * light), 0.1788 * np.log(np.maximum(12 * light - 0.2847, 1e-9)) + 0.5599)


def pq(light):
    power = (light * 203 / 10000) ** 0.1593
    return ((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.8438


@pytest.mark.parametrize(
    ("curve", "matrix", "full"), [(hlg, 9, False), (pq, 9, False), (hlg, 9, True), (None, 1, False), (None, 1, True)]
)
def test_a_cards_colours_come_out_as_they_were_filmed(tmp_path, curve, matrix, full):
    colours = np.array([[210, 35, 40], [30, 150, 70], [20, 90, 190], [215, 190, 30], [25, 25, 25], [200, 200, 200]])
    signal = colours / 255
    if curve:
        to_2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
        signal = curve(signal ** (2.2 if curve is pq else 2) @ to_2020.T)
    red, blue = (0.2627, 0.0593) if curve else (0.2126, 0.0722)
    luma = signal @ [red, 1 - red - blue, blue]
    chroma = [(signal[:, 2] - luma) / (2 - 2 * blue), (signal[:, 0] - luma) / (2 - 2 * red)]
    levels = [luma * 1023 if full else 64 + luma * 876, *(512 + part * (1023 if full else 896) for part in chroma)]
    frame = av.VideoFrame(32 * len(colours), 64, "yuv420p10le")
    for plane, level in zip(frame.planes, levels, strict=True):
        rows = np.zeros((plane.height, plane.line_size // 2), "<u2")
        rows[:, : plane.width] = level.round().repeat(plane.width // len(colours))
        plane.update(rows.tobytes())
    frame.pts = 0
    with av.open(str(tmp_path / "a.mov"), "w") as file:
        video = file.add_stream(
            "libx265", 10, {"x265-params": "log-level=none:lossless=1:bframes=0", "preset": "ultrafast"}
        )
        video.width, video.height, video.pix_fmt, codec = frame.width, frame.height, "yuv420p10le", video.codec_context
        codec.colorspace = codec.color_primaries = matrix
        codec.color_trc, codec.color_range = {hlg: 18, pq: 16, None: 1}[curve], 2 if full else 1
        file.mux(video.encode(frame) + video.encode(None))
    seen = next(VideoFile(tmp_path / "a.mov").frames()).picture[32, 16::32, ::-1]
    assert np.abs(seen - colours).max() <= (20 if curve else 4), seen  # in HDR, the weakest of three is least exact


@pytest.mark.parametrize(("name", "codec"), [*KINDS, ("a.h264", "libx264")])
def test_the_picture_at_a_time_is_the_frame_that_had_that_time(tmp_path, name, codec):
    video = VideoFile(
        record(tmp_path / name, codec, options={"g": "25", "bf": "0" if name in ("a.h264", "a.avi") else "2"})
    )
    for frame in list(video.frames())[::12]:
        assert np.array_equal(video.picture_at(frame.time), frame.picture), frame.time


def test_a_film_tells_its_length_and_date(tmp_path):
    exported = {"creation_time": "2025-06-01T10:00:00Z"}
    filmed = {"com.apple.quicktime.creationdate": "2025-03-08T20:15:00+0100", **exported}
    never_set = {"creation_time": "1970-01-02T00:00:00Z"}
    for tags, date in [
        (filmed, (2025, 3, 8, 19, 15)),
        (exported, (2025, 6, 1, 10)),
        (never_set, (2024, 5, 4)),
        ({}, (2024, 5, 4)),
    ]:
        video = VideoFile(record(tmp_path / "a.mov", tags=tags))
        os.utime(video.path, (0, datetime(2024, 5, 4, tzinfo=UTC).timestamp()))
        assert (video.length_s, video.date) == (pytest.approx(10), datetime(*date, tzinfo=UTC))


def test_a_copy_has_the_fingerprint_of_its_film_and_another_film_of_that_size_has_not(tmp_path):
    data = np.random.default_rng(0).bytes(3_000_000)
    (tmp_path / "a").write_bytes(data)
    (tmp_path / "b").write_bytes(data[:1_000_000] + data[1_300_000:999_999:-1] + data[1_300_001:])
    shutil.copy(tmp_path / "a", tmp_path / "c")
    first, other, copy = (VideoFile(tmp_path / name).fingerprint for name in "abc")
    assert first == copy != other


def write_sound(path):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("a.mp4", lambda path: path.write_bytes(b""), "the file is empty"),
        ("a.mp4", lambda path: path.write_bytes(b"hello"), "other kind of file"),
        ("a.txt", lambda path: path.write_text("Ann 40\nBo 83\n" * 500), "other kind of file"),
        ("a.mp4", lambda path: path.write_bytes(record(path).read_bytes()[:32]), "cut off before its index"),
        ("a.wav", write_sound, "sound, but no picture"),
        ("a.mp4", lambda path: Image.fromarray(grey(5)).save(path, "JPEG"), "is a photo"),
        ("a.heic", lambda path: pillow_heif.from_pillow(Image.fromarray(grey(5))).save(path), "is a photo"),
        *[(f"a.{kind}", Image.fromarray(grey(5)).save, "is a photo") for kind in ("jpg", "png", "webp")],
    ],
)
def test_a_file_that_is_no_video_is_told_for_what_it_is(tmp_path, name, write, cause):
    write(tmp_path / name)
    with pytest.raises(InputError, match=cause):
        list(VideoFile(tmp_path / name).frames())


def test_ffmpeg_adds_nothing_to_the_one_line(tmp_path):
    path = record(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[:500])
    done = subprocess.run([sys.executable, "-m", "companion", "watch", path], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
