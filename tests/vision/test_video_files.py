import struct
import subprocess
import sys

import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision.sources import CutOffError, VideoFile, find_source


def record(path, codec="mp4v", seconds=10):
    """Ten frames a second. A frame's grey is twice its number."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (64, 48))
    for number in range(10 * seconds):
        writer.write(np.full((48, 64, 3), 2 * number, np.uint8))
    writer.release()
    return path


def test_a_file_gives_its_own_clock_at_the_rate_asked_for(tmp_path):
    video = find_source(str(record(tmp_path / "a.mp4", seconds=1).rename(tmp_path / "la soirée.mp4")))
    assert [(frame.time, frame.lost_s) for frame in video.frames()] == [(pytest.approx(n / 10), 0) for n in range(10)]
    assert [frame.time for frame in video.frames(every_s=0.4)] == pytest.approx([0, 0.4, 0.8])


@pytest.mark.parametrize("every_s", [0, 0.7])
@pytest.mark.parametrize("name", ["a.mov", "a.mkv"])
def test_a_damaged_stretch_is_skipped_and_told_and_the_times_stay_true(tmp_path, name, every_s):
    path = record(tmp_path / name, "MJPG")
    data = bytearray(path.read_bytes())
    starts = [at for at in range(len(data)) if data[at : at + 3] == b"\xff\xd8\xff"]
    data[starts[40] : starts[60] - 16] = bytes(starts[60] - 16 - starts[40])
    path.write_bytes(data)
    frames = list(VideoFile(path).frames(every_s))
    assert frames[-1].time > 9
    assert all(frame.picture.mean() == pytest.approx(20 * frame.time, abs=3) for frame in frames)
    ((resumed, lost_s),) = [(frame.time, frame.lost_s) for frame in frames if frame.lost_s]
    assert resumed - lost_s == pytest.approx(4.0, abs=0.11)
    assert 1.9 < lost_s < 5  # Matroska resumes at its next cluster


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_cut_off_file_gives_what_it_has_and_then_says_so(tmp_path, name):
    path, times = record(tmp_path / name, "MJPG"), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(CutOffError, match=r"is cut off at 0:0[56] of 0:10"):
        for frame in VideoFile(path).frames():
            times.append(frame.time)
    assert 45 < len(times) < 65


def test_a_video_trimmed_on_a_phone_is_not_cut_off(tmp_path):
    path = record(tmp_path / "a.mp4")
    data = bytearray(path.read_bytes())
    (ticks_a_second,) = struct.unpack_from(">I", data, data.index(b"mvhd") + 16)
    for box, offset in [(b"mvhd", 20), (b"elst", 12)]:
        struct.pack_into(">I", data, data.index(box) + offset, 4 * ticks_a_second)
    path.write_bytes(data)
    assert len(list(VideoFile(path).frames())) == 40


@pytest.mark.parametrize("contents", [b"", b"hello"])
def test_a_file_that_is_no_video_is_refused(tmp_path, contents):
    (tmp_path / "a.mp4").write_bytes(contents)
    with pytest.raises(InputError, match="not a video"):
        list(VideoFile(tmp_path / "a.mp4").frames())


def test_opencv_and_ffmpeg_add_nothing_to_the_one_line(tmp_path):
    path = record(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[:500])
    done = subprocess.run([sys.executable, "-m", "companion", "watch", path], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
