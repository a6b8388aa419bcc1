"""Small video files, written as phones and screen recorders write them."""

from fractions import Fraction

import av
import numpy as np

QUIET = {
    "libx264": {"preset": "veryfast", "qp": "10"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:qp=10"},
}


def grey(seconds):
    """A picture that tells its time."""
    return np.full((48, 64, 3), round(20 * seconds) % 250, np.uint8)


def record(path, codec="mpeg4", times=None, picture=grey, options=None, sound_s=0, tags=None, set_up=None, rate=10):
    """Ten seconds at ten frames a second, unless `times` are given."""
    with av.open(str(path), "w", options={"movflags": "use_metadata_tags+faststart"}) as file:
        file.metadata.update(tags or {})
        video = file.add_stream(codec, rate, QUIET.get(codec, {}) | (options or {}))
        video.height, video.width = picture(0).shape[:2]
        video.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        sound = file.add_stream("aac", 8000, layout="mono") if sound_s else None
        if set_up:
            set_up(video)
        for seconds in [n / rate for n in range(10 * rate)] if times is None else times:
            frame = av.VideoFrame.from_ndarray(picture(seconds), "bgr24")
            frame.pts, frame.time_base = round(seconds * rate), Fraction(1, rate)
            file.mux(video.encode(frame))
        file.mux(video.encode(None))
        if sound:
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_s), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            file.mux(sound.encode(silence) + sound.encode(None))
    return path


def wipe(path, from_s, to_s):
    """Zero the bytes of these seconds, as a failing memory card would."""
    with av.open(str(path)) as file:
        places = [each.pos for each in file.demux(video=0) if each.size and from_s <= each.pts * each.time_base <= to_s]
    data = bytearray(path.read_bytes())
    data[min(places) : max(places) - 16] = bytes(max(places) - 16 - min(places))
    path.write_bytes(data)
