import threading
from contextlib import contextmanager

from companion.live import awake
from tests.dashboard_server import wait_until


def test_the_machine_is_kept_awake_only_while_a_game_is_on(monkeypatch):
    playing, held = threading.Event(), threading.Event()

    @contextmanager
    def presenting(**options):
        held.set()
        yield
        held.clear()

    monkeypatch.setattr(awake.keep, "presenting", presenting)
    monkeypatch.setattr(awake, "_CHECK_S", 0.01)
    staying = awake.StayAwake(playing.is_set)
    for end in (playing.clear, staying.stop):
        playing.set()
        wait_until(held.is_set)
        end()
        wait_until(lambda: not held.is_set())
