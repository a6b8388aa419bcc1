import json
import threading
from dataclasses import FrozenInstanceError
from itertools import count

import numpy as np
import pytest

import companion
from companion.cli.main import run
from companion.game import MATTEL, parse_card
from companion.live import watching
from companion.sight.recording import write_looks
from companion.vision.sources import Frame, SourceLostError
from companion.words import current_language
from tests.films import two_plays, whole_round
from tests.saved_games import cards
from tests.tables import ANN, ScriptedTable

BLANK = np.zeros((90, 160, 3), np.uint8)


@pytest.fixture(autouse=True)
def _one_model(recogniser, monkeypatch):
    monkeypatch.setattr(watching, "Recogniser", lambda model: recogniser)


@pytest.mark.parametrize("language", ["en", "es"])
def test_events_are_what_the_command_prints(tmp_path, capsys, language):
    write_looks(path := tmp_path / "game.looks", whole_round())
    events = list(companion.watch(path, players=["Ann", "Bo"], rules="house", language=language))
    assert run(["watch", str(path), "--players", "Ann,Bo", "--json", "--language", language]) == 0
    assert capsys.readouterr().out.splitlines() == [json.dumps(event.as_dict()) for event in events]
    assert {"round", "row", "play", "place", "draw", "score"} == {event.event for event in events}
    [score] = [event for event in events if isinstance(event, companion.ScoreEvent)]
    assert score.table.totals[score.winner] == score.points == sum(card.points for card in score.hands[0].cards)


def test_an_event_is_typed_never_changes_and_holds_the_table():
    events = companion.watch(two_plays(), "Ann, Bo", language="es")
    first = next(events)
    assert (current_language(), first.line) == ("en", "Fila: R7 B4")
    assert (first.table.turn, dict(first.table.hand_sizes)) == ("Ann", {"Ann": 7, "Bo": 7})
    *_, foul = (event for event in events if isinstance(event, companion.PlayEvent))
    assert (foul.player, foul.cards, foul.target, foul.legal) == ("Bo", cards("Y9"), parse_card("B4"), False)
    assert (foul.table.row, foul.table.turn, dict(foul.table.hand_sizes)) == (cards("Y5 B4"), "Bo", {"Ann": 6, "Bo": 6})
    assert (first.table.hand_sizes["Ann"], len({first, foul, first})) == (7, 2)
    with pytest.raises(FrozenInstanceError):
        foul.legal = True
    with pytest.raises(TypeError):
        foul.table.totals["Bo"] = 1


def test_a_programs_own_frames_may_share_one_array_and_any_clock():
    table = ScriptedTable("R7 B4")
    table.match(ANN, 0, "G7")

    def frames(buffer):
        for frame in table.frames:
            buffer[:] = frame.picture
            yield 1.7e9 + frame.time, buffer

    events = companion.watch(frames(table.frames[0].picture.copy()), rules=MATTEL)
    assert [(one.cards, one.time < 60) for one in events if one.event == "play"] == [(cards("G7"), True)]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"source": [BLANK]}, "seconds, picture"),
        ({"source": [(0, BLANK[..., 0])]}, "BGR"),
        ({"source": [(0, BLANK / 2)]}, "BGR"),
        ({"source": [(1, BLANK), (0, BLANK)]}, "never fall"),
        ({"source": None}, "seconds, picture"),
        ({"players": ["Ann", "ann"]}, "ann"),
        ({"rules": "uno"}, "uno"),
        ({"language": "fr"}, "fr"),
    ],
)
def test_bad_input_is_a_value_error(given, cause):
    with pytest.raises(ValueError, match=cause):
        list(companion.watch(**{"source": []} | given))


def test_a_lost_camera_is_reported_without_a_frame_and_stopping_releases_it():
    class Camera:
        name, live, opened, released = "Camera", True, count(), threading.Event()

        def frames(self, every_s=0.0):
            if not next(self.opened):
                raise SourceLostError("unplugged")
            try:
                self.is_open = True
                for tick in count():
                    self.released.wait(0.05)
                    yield Frame(BLANK, tick * 5.0)
            finally:
                self.released.set()

    events = companion.watch(camera := Camera())
    assert next(events).text == "unplugged"
    assert (next(events).event, camera.is_open, camera.released.is_set()) == ("trouble", True, False)
    events.close()
    assert camera.released.wait(30)
