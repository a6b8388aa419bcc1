import asyncio
import itertools
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from starlette.requests import ClientDisconnect

from companion.dashboard.server import uploads
from companion.errors import InputError
from tests.dashboard_server import PATIENCE_S, request


@pytest.fixture
def temporary(tmp_path):
    return tmp_path / "uploads"


async def body(then=None):
    yield b"the start"
    if then:
        await then()


async def hang_up():
    raise ClientDisconnect


async def endless():
    while True:
        yield bytes(10**5)


def test_an_endless_body_is_cut_off_and_a_file_that_is_too_large_is_refused_unsent(dashboard):
    dashboard.start()
    for kind, limit in (("name=a.jpg", "MB"), ("name=a.mp4&video", "64 GB")):
        refusal = request(dashboard.port, f"/dos/upload?{kind}&size={65 * 10**9}")
        assert (refusal.status, limit in refusal.body.decode()) == (413, True)
    assert request(dashboard.port, "/dos/upload?size=1000").status == 204
    assert request(dashboard.port, "/dos/upload", method="POST", headers={"Content-Length": str(10**12)}).status == 413

    with socket.create_connection(("127.0.0.1", dashboard.port), PATIENCE_S) as line:
        line.sendall(b"POST /dos/upload HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\n")
        with suppress(ConnectionError):
            for megabytes in itertools.count():
                assert megabytes < 2 * uploads.MOST_MEGABYTES
                line.sendall(b"%x\r\n%s\r\n" % (10**6, bytes(10**6)))
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("chunks", "error"),
    [
        (lambda: body(hang_up), ClientDisconnect),
        (lambda: body(lambda: asyncio.Event().wait()), InputError),
        (endless, uploads.TooLargeError),
    ],
    ids=["dropped", "stalled", "endless"],
)
def test_a_video_that_does_not_arrive_whole_leaves_nothing_on_the_disk(temporary, monkeypatch, chunks, error):
    monkeypatch.setattr(uploads, "MOST_VIDEO_GIGABYTES", 0.001)
    monkeypatch.setattr(uploads, "_SILENT_S", 0.5)
    with pytest.raises(error) as _still_held:
        asyncio.run(uploads.Uploads(temporary).receive("a.mp4", chunks(), True))
    assert list(temporary.iterdir()) == []


def test_only_the_newest_video_is_kept_and_only_until_the_end(temporary):
    store = uploads.Uploads(temporary)
    taken = [store.take(asyncio.run(store.receive(name, body(), True))) for name in ("a.mp4", "b.mp4")]
    assert [video.path.exists() for video in taken] == [False, True]
    store.close()
    assert list(temporary.iterdir()) == []


def test_a_film_is_kept_beside_later_videos_and_a_killed_run_leaves_none_for_long(temporary):
    store = uploads.Uploads(temporary)
    store.keep(film := store.take(asyncio.run(store.receive("film.mp4", body(), True))))
    store.take(asyncio.run(store.receive("other.mp4", body(), True)))
    assert film.path.exists()
    uploads.Uploads(temporary)
    assert not film.path.exists()
    store.close()


def test_an_evenings_film_is_taken_if_the_disk_has_room(temporary, monkeypatch):
    monkeypatch.setattr(uploads.shutil, "disk_usage", lambda folder: SimpleNamespace(free=30 * 10**9))
    uploads.Uploads(temporary).check_size("evening.mov", 24 * 10**9, True)
    with pytest.raises(uploads.TooLargeError, match="no room"):
        uploads.Uploads(temporary).check_size("evening.mov", 30 * 10**9, True)
