import time
from contextlib import contextmanager
from queue import Queue

import numpy as np
import pytest

from companion.live import feed as feeds
from companion.live.feed import Feed
from companion.vision.sources import Frame, VideoFile
from tests.vision.videos import record

PICTURE = np.zeros((48, 64, 3), np.uint8)


class Clocks:
    wall = steady = 1000.0

    def time(self):
        return self.wall

    def monotonic(self):
        return self.steady


class Camera:
    """Gives a frame for each `lost_s` that is put in, and ends at None."""

    name, live = "The camera", True

    def __init__(self):
        self.coming = Queue()

    def frames(self, every_s=0):
        for lost_s in iter(self.coming.get, None):
            yield Frame(PICTURE, 0, lost_s)


class Evening:
    def __init__(self, clocks):
        self.clocks, self.camera, self.frame = clocks, Camera(), None
        self.feed = Feed(self.camera)

    def look(self, after_s, times=1, lost_s=0):
        """The reader comes back for a frame after so long."""
        for _ in range(times):
            self.clocks.wall += after_s
            self.clocks.steady += after_s
            self.camera.coming.put(lost_s)
            self.frame = self.feed.next_frame(self.frame, 20)
        return str(self.feed.trouble)


@pytest.fixture
def evening(monkeypatch):
    monkeypatch.setattr(feeds, "time", clocks := Clocks())
    yield (evening := Evening(clocks))
    evening.camera.coming.put(None)
    evening.feed.stop()


def test_a_reader_that_keeps_falling_behind_is_told_so_and_one_hold_up_is_not(evening):
    assert [evening.look(0.5, 30), evening.look(4), evening.look(0.5, 40)] == ["None"] * 3
    assert "too slow" in evening.look(2, 5)
    assert evening.feed.has_picture
    assert evening.look(0.5, 30) == "None"


def test_a_stream_that_cannot_be_decoded_in_time_is_the_computers_fault(evening):
    assert "too slow" in evening.look(0.9, 5, lost_s=1.5)


def test_a_camera_that_sends_nothing_is_not_the_computers_fault(evening):
    evening.look(0.1)
    for _ in range(60):
        evening.feed.next_frame(evening.frame, 0)
        evening.clocks.wall += 0.5
        evening.clocks.steady += 0.5
    assert ("stopped sending" in str(evening.feed.trouble), evening.feed.has_picture) == (True, False)
    assert evening.look(0.1) == "None"


@pytest.mark.parametrize("steady_clock_sleeps", [True, False])
def test_sleep_is_told_as_sleep_and_counts_in_the_frames_times(evening, steady_clock_sleeps):
    evening.look(0.5, 2)
    evening.clocks.wall += 600
    evening.clocks.steady += 0 if steady_clock_sleeps else 600
    assert "was asleep" in evening.look(0.5)
    assert evening.frame.time == pytest.approx(601.5)
    assert {evening.look(0.5) for _ in range(30)} == {str(feeds.Message("trouble-asleep")), "None"}


def test_setting_the_clock_back_changes_nothing(evening):
    evening.look(0.5)
    evening.clocks.wall -= 3600
    assert (evening.look(0.5), evening.frame.time) == ("None", 1.0)


@contextmanager
def playing(video, start_at):
    feed = Feed(video, start_at)
    yield feed
    feed.stop()


@pytest.mark.parametrize(("start_at", "busy_s"), [(0, 0), (0, 0.1), (0.5, 0)])
def test_a_file_gives_the_same_frames_however_slow_its_reader_and_never_hurries(tmp_path, start_at, busy_s):
    video = VideoFile(record(tmp_path / "a.mp4", times=[n / 30 for n in range(27)], rate=30))
    expected = [frame.time for frame in video.frames(1 / 16) if frame.time >= start_at]
    began, times, frame = time.monotonic(), [], None
    with playing(video, start_at) as feed:
        while frame := feed.next_frame(frame, 20):
            times.append(frame.time)
            time.sleep(busy_s)
    assert (times, feed.ended, feed.trouble) == (expected, True, None)
    assert time.monotonic() - began > expected[-1] - expected[0] - 0.02
