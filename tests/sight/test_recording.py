import gzip

import pytest

from companion.errors import InputError
from companion.game import parse_cards
from companion.sight.look import Arm, Fault, Look, Spotted
from companion.sight.recording import is_recording, read_looks, recording, write_looks

(R7,) = parse_cards("R7")
ARM = Arm((0.5, 1.25), 90, ((0, 1), (1, 1), (1, 5), (0, 5)))
LOOKS = [
    Look(step / 8, (Spotted(R7, step / 100, 0.3, over=(2,)),), (Spotted(None, -3, 0),), (ARM,), fault=Fault.GLARE)
    for step in range(200)
]


@pytest.fixture
def path(tmp_path):
    write_looks(tmp_path / "game.looks", LOOKS)
    return tmp_path / "game.looks"


def test_looks_replay_exactly(path):
    assert is_recording(path)
    assert list(read_looks(path)) == LOOKS


def test_a_recording_whose_program_was_killed_gives_nearly_all_of_its_looks(tmp_path):
    with recording(tmp_path / "whole.looks") as write:
        for look in LOOKS:
            write(look)
        (tmp_path / "open.looks").write_bytes((tmp_path / "whole.looks").read_bytes())
    replayed = []
    with pytest.raises(InputError, match="cut off after 2"):
        for look in read_looks(tmp_path / "open.looks"):
            replayed += [look]
    assert len(replayed) > 160
    assert replayed == LOOKS[: len(replayed)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"looks 1", b"looks 2", "another version"),
        (b"DOS", b"UNO", "not a recording"),
        (b'"number":7', b'"number":77', "damaged"),
        (b"[2.0,", b"[0.5,", "damaged or cut off after 2 s"),
        (b"80,0,640,", b"", "damaged"),
        (b"[[0,1],[1,1],[1,5],[0,5]]", b"[]", "damaged"),
    ],
)
def test_a_file_that_was_altered_is_refused_with_the_cause(path, old, new, cause):
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(old, new)))
    with pytest.raises(InputError, match=cause):
        list(read_looks(path))


@pytest.mark.parametrize("content", [b"", b"\x1f\x8b broken", b"a shopping list"])
def test_another_kind_of_file_is_no_recording(path, content):
    path.write_bytes(content)
    assert not is_recording(path)


def test_a_place_that_cannot_be_written_is_named_before_any_look_is_made(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_looks(tmp_path / "no folder" / "game.looks", map(pytest.fail, ["A look was asked for"]))
