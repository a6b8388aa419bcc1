import av
import numpy as np
import pytest

from companion.errors import InputError
from companion.vision.sources import VideoFile
from companion.vision.video_writer import VIDEO_SUFFIXES, VideoWriter

RED = (40, 35, 210)


def write(path, shapes=((49, 65), (49, 65), (65, 49), (49, 65)), times=(0, 0.001, 0.1, 2)):
    writer = VideoWriter(path)
    for shape, seconds in zip(shapes, times, strict=True):
        writer.add(np.full((*shape, 3), RED, np.uint8), seconds)
    writer.close()
    return path


@pytest.mark.parametrize("suffix", VIDEO_SUFFIXES)
def test_pictures_of_any_size_keep_their_times_and_colours(tmp_path, suffix, caplog):
    frames = list(VideoFile(write(tmp_path / "new" / f"a{suffix}")).frames())
    assert [frames[0].time, frames[-1].time] == pytest.approx([0, 2], abs=0.11 if suffix == ".avi" else 0.001)
    assert {frame.picture.shape for frame in frames} == {(48, 64, 3)}
    assert frames[-1].picture[24, 32] == pytest.approx(RED, abs=4)
    assert not caplog.text


def test_an_mp4_is_as_phones_need_it(tmp_path):
    path = write(tmp_path / "a.mp4", [(3840, 2160)], [0])
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(str(path)) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == ("h264", "yuv420p", 1080, 1920)


def test_an_older_file_is_kept_if_no_picture_comes(tmp_path):
    (tmp_path / "a.mp4").write_text("older")
    for name in ("a.mp4", "b.mp4"):
        VideoWriter(tmp_path / name).close()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
    with pytest.raises(InputError, match="must end in"):
        VideoWriter(tmp_path / "a.gif")
