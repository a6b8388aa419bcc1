import json
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from msgspec.structs import replace as amended

from companion.cli.main import run
from companion.game import HOUSE
from companion.live.film import score_film
from companion.live.watching import Watching
from companion.storage import films
from companion.storage.games import FILE_NAME, SavedGames, insert_game
from tests.films import FILMED, two_plays, whole_round
from tests.looks import Table
from tests.saved_games import Game, told


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path / "home"))
    with closing(SavedGames(tmp_path / "home" / FILE_NAME)) as opened:
        yield opened


@pytest.fixture
def score(games, recogniser):
    def scorer(path, rules=HOUSE):
        watching = Watching(path, ("Ann", "Bo"), rules, lambda: recogniser, hindsight=True)
        return score_film(watching, games, lambda event: None)

    return scorer


def test_the_command_saves_a_game_dated_from_the_film_and_only_once(film_of, games, capsys):
    path = film_of(two_plays())
    assert run(["watch", str(path), "--save-game", "--players", "Ann,Bo", "--json"]) == 0
    saved, [game] = json.loads(capsys.readouterr().out.splitlines()[-1]), games.all()
    assert (saved["event"], saved["id"], saved["new"], game.started) == ("game", game.id, True, FILMED)
    record = games.record(game.id)
    assert told(record.round, record) == ["1 Ann G7 on R7 legal", "2 Bo Y9 on B4 illegal"]
    assert all(
        abs(step.at - FILMED - timedelta(seconds=step.seconds or 0)).total_seconds() < 0.1 for step in record.steps
    )
    assert (game.to_be_checked, games.setting("open_game", "")) == (1, "")

    renamed = path.rename(path.with_name("last night.mov"))
    assert run(["watch", str(renamed), "--save-game"]) == 0
    assert (capsys.readouterr().out, games.all()) == (f"Saved already, as game {game.id}\n", [game])
    assert films.film_of(games, game.id).path == str(renamed.resolve())


def test_a_rematch_is_a_second_game_and_the_films_folder_goes_with_the_last(film_of, games, score):
    first, second = score(film_of(whole_round(then_a_deal=True)), replace(HOUSE, target=40))
    won, rematch = games.find(first), games.find(second)
    assert (won.sheet.totals, won.sheet.winners, won.to_be_checked) == ({0: 44, 1: 0}, [0], 0)
    assert rematch.started > won.started + timedelta(seconds=20)
    assert (told(games.record(second).round, games.record(second)), rematch.to_be_checked) == (
        ["1 Bo B3 on Y3 legal"],
        1,
    )
    games.delete(first)
    assert films.looks_file(games, second)
    games.delete(second)
    assert list((games.database.path.parent / "films").iterdir()) == []


def test_deleting_an_imported_game_with_an_odd_id_deletes_no_folder(games):
    (games.database.path.parent / "films").mkdir()
    with games.database.writing() as connection:
        insert_game(connection, "ab..", FILMED, Game().record.steps)
    games.delete("ab..")
    assert games.database.path.exists()


def test_damaged_stretches_are_kept_with_their_times(film_of, games, score):
    gaps = {3.0: 1.0, 4.0: 0.5, 19.0: 0.25}
    looks = [amended(look, damaged=look.time in gaps, gap_s=gaps.get(look.time, 0)) for look in two_plays()]
    [game_id] = score(film_of(looks))
    assert [(one.from_s, one.to_s) for one in films.film_of(games, game_id).troubles] == [(2, 4), (18.75, 19)]


def test_a_moves_picture_is_from_when_the_hand_has_gone(film_of, games, score):
    looks = two_plays()
    [game_id] = score(film_of(looks))
    move = games.record(game_id).round.moves[0]
    seconds = films.film_of(games, game_id).clearest[films.picture_name(game_id, 1, move.act.id)]
    [look] = [look for look in looks if look.time == seconds]
    assert (look.arms, sorted(str(one.card) for one in look.cards)) == ((), ["B4", "G7", "R7"])


def test_nothing_is_saved_of_a_film_that_is_interrupted_or_holds_no_game(film_of, games, score, capsys):
    def interrupt(time):
        if time > 15:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score(film_of(two_plays(), interrupt))
    path = str(film_of(Table().finish().looks))
    assert (run(["watch", path, "--save-game"]), "--players" in capsys.readouterr().err) == (2, True)
    assert run(["watch", path, "--save-game", "--players", "A,B"]) == 2
    assert "No game was found in evening.mp4" in capsys.readouterr().err
    assert (games.all(), (games.database.path.parent / "films").exists()) == ([], False)
