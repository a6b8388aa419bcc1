import io
import json
import zipfile

import pytest
from msgspec.structs import replace

from companion.cli import watch as command
from companion.cli.main import run
from companion.game import parse_card
from companion.record.entries import Status
from companion.review.mistakes import Fact, fact_of, mistake_in, packed, read_mistake, seats_in, without_secrets
from tests.looks import ANN, BO, Table
from tests.saved_games import cards

NAMES = {"Zoë Lindqvist": "<1>", "Al": "<2>", "李": "<3>", "محمد": "<4>", "Ann-Marie": "<5>", "Оля": "<6>"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("ZOE and zoe\u0308 lindqvist, Lindqvist's", "<1> and <1>, <1>'s"),
        ("Al also played a legal 3/4, not Marie", "<2> also played a legal 3/4, not <5>"),
        ("是李出的牌 ومحمد ОЛЯ поля", "是<3>出的牌 و<4> <6> поля"),
        (r"see C:\Users\Al Smith\Videos\a b.mp4", "see … …"),
        ("in /home/smith/films/night.mov or ~/x or films/smith/x", "in …"),
        ("rtsp://me:pw@10.0.0.7/a 192.168.1.20:8080 fe80::1c me@mail.test smiths-pc.local", "… … … … …"),
        (
            "game 1f3a9c2e77 had 120 points at 10:30:15. The R7 was faded.",
            "game … had 120 points at 10:30:15. The R7 was faded.",
        ),
        ("Jugó mañana", "Jugó mañana"),
    ],
)
def test_what_is_typed_loses_names_paths_addresses_and_ids(typed, kept):
    assert without_secrets(typed, NAMES) == kept


@pytest.fixture(scope="module")
def table():
    table = Table(players=("Zoë", "李", "Cyrus"))
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y5")
    table.match(BO, 1, "Y9")
    return table.finish()


def file_about(table, path, wrong, right):
    record = table.follower.record
    path.write_bytes(packed(mistake_in(record, record.round, wrong, right, "Cyrus saw it", "0.1.0"), table.looks))
    return str(path)


def test_a_replay_needs_no_model_and_checks_each_part_of_what_was_said(table, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(command, "open_recogniser", pytest.fail)
    played = table.follower.record.round
    seen, row = fact_of(played.moves[0], seats_in(played)), Fact(kind="row", cards=cards("B4 Y5"))
    cases = [
        (None, seen, []),
        (replace(seen, seat=2), seen, []),
        (replace(seen, seat=None), seen, []),
        (replace(seen, seconds=seen.seconds + 9), row, []),
        (seen, None, ["seen"]),
        (seen, replace(seen, seat=2), ["missed", "seen"]),
        (seen, replace(seen, cards=cards("G3 G4")), ["missed", "seen"]),
        (None, replace(seen, target=parse_card("B7")), ["missed"]),
        (None, replace(seen, status=Status.ILLEGAL), ["missed"]),
        (None, replace(row, cards=cards("B4 Y6")), ["missed"]),
        (None, Fact(kind="score", seat=1, points=12), ["missed"]),
    ]
    for wrong, right, still in cases:
        assert run(["watch", file_about(table, tmp_path / "m.zip", wrong, right), "--json"]) == 0
        out, err = capsys.readouterr()
        assert [line.split()[1][:-1] for line in err.splitlines() if line.startswith("Still")] == still
        assert ("gets it right" in err, "Seat 3 saw it" in err) == (not still, True)
    plays = [line for line in map(json.loads, out.splitlines()) if line["event"] == "play"]
    assert [(play["player"], play["cards"]) for play in plays] == [("Seat 1", ["G7"]), ("Seat 2", ["Y9"])]


def test_a_file_that_was_unpacked_and_packed_again_is_read_and_a_damaged_one_is_named(table, tmp_path, capsys):
    file_about(table, path := tmp_path / "m.zip", None, None)
    whole, data = read_mistake(path), path.read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as parts, zipfile.ZipFile(path, "w") as again:
        for name in parts.namelist():
            again.writestr(f"dos-mistake/{name}", parts.read(name))
    assert read_mistake(path) == whole
    for damaged in (data[:-40], data[:200] + bytes(50) + data[250:]):
        path.write_bytes(damaged)
        assert (run(["watch", str(path)]), "m.zip is damaged" in capsys.readouterr().err) == (2, True)
