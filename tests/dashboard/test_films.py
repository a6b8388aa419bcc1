"""Score a film, check it in Review, say that something was wrong, and share a game."""

import io
import json
import threading
import zipfile

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from companion.dashboard.pages import mistake
from companion.dashboard.parts.films import picture_of
from companion.dashboard.server.downloads import Downloads
from companion.dashboard.server.links import Visitor
from companion.game import HOUSE
from companion.game.seating import Chair
from companion.live.watching import Watching
from companion.record.entries import Status
from companion.referee import commands
from companion.review.mistakes import FILE_NAME
from companion.storage.games import FILE_NAME as GAMES
from companion.storage.games import SavedGames
from companion.vision.sources import Frame
from tests.dashboard_server import wait_until
from tests.dashboard_tab import Tab
from tests.films import two_plays
from tests.saved_games import cards, save_game

HOST = Visitor("host")


def start(running, path):
    tab = Tab(running, "film")
    tab.submit(path=f' "{path}" ')
    tab.submit(names=["Annika", "Boris"])
    return tab


def scored(running, path):
    start(running, path)
    wait_until(lambda: not running.film.is_running)
    return running.film.game_ids[0]


def test_a_film_is_scored_through_a_reload_beside_tonights_game_and_only_once(running, film_of):
    running.night.new_game([Chair("Di"), Chair("Ed")], HOUSE)
    tonight, go_on = running.night.now, threading.Event()
    looks = [replace(look, damaged=look.time == 4, gap_s=2 * (look.time == 4)) for look in two_plays()]
    start(running, path := film_of(looks, lambda time: time > 10 and not go_on.wait(60)))
    wait_until(lambda: running.film.reached_s >= 10)
    reloaded = Tab(running, "film")
    assert f"{10 / looks[-1].time:.0%}"[0] in reloaded.text.partition("Scoring evening.mp4")[2][:2]
    go_on.set()
    wait_until(lambda: "evening.mp4 is saved as a game" in reloaded.text)
    assert "At 0:02\N{EN DASH}0:04: The film is damaged" in reloaded.text
    assert (running.night.now.game_id, running.night.now.record) == (tonight.game_id, tonight.record)
    reloaded.tap("Score another film")
    reloaded.submit(path=str(path.rename(path.with_name("other.mp4"))))
    assert ("scored already" in reloaded.text, len(running.night.games.all())) == (True, 2)
    reloaded.tap("Review the game")
    assert (reloaded.view.page, running.night.games.find(reloaded.view.about).sheet.names[1]) == ("review", "Boris")


def test_cancel_saves_nothing_and_keeps_the_film_and_the_names(running, film_of):
    tab = start(running, film_of(two_plays(), lambda time: time > 14 and not running.film._cancelled.wait(60)))
    tab.tap("Cancel")
    wait_until(lambda: not running.film.is_running)
    assert ("evening.mp4" in tab.text, "Boris" in tab.look().fields.values()) == (True, True)
    assert running.night.games.all() == []


@pytest.mark.parametrize(("name", "cause"), [("gone.mp4", "no file at"), (".", "no file at"), (GAMES, "not a video")])
def test_what_is_no_film_is_refused_at_once_and_a_phone_gives_no_path(running, tmp_path, name, cause):
    tab = Tab(running, "film")
    tab.submit(path=str(tmp_path / name))
    assert cause in tab.text
    assert Tab(running, "film", HOST).look().form == ""


def test_review_opens_on_what_needs_checking_and_settles_it(running, film_of, open_page):
    app = open_page("review", game_id := scored(running, film_of(two_plays())))

    def press(label):
        next(button for button in app.button if button.label.startswith(label)).click().run()
        assert not app.exception

    assert app.subheader[0].value.replace("\\", "") == "To be checked: 1 of 2"
    press("Skip")
    press("Allow it")
    assert running.night.games.record(game_id).round.moves[-1].act.status is Status.LEGAL
    assert app.subheader[0].value == "To be checked"
    press("Put it right")
    tab = Tab(running, "review")
    tab.view = app.session_state.view
    tab.tap("Boris")
    assert running.night.games.record(game_id).round.moves[0].act.player == 1
    assert running.night.now.game_id is None


def test_a_moves_picture_shows_at_the_computer_while_that_film_is_there(running, film_of):
    game_id = scored(running, path := film_of(two_plays()))
    move, view = running.night.games.record(game_id).round.moves[-1], Tab(running, "film").view
    grey = cv2.imdecode(np.frombuffer(picture_of(view, game_id, move.act), np.uint8), cv2.IMREAD_GRAYSCALE).mean()
    assert grey == pytest.approx(move.step.seconds, abs=3)
    assert picture_of(Tab(running, "film", HOST).view, game_id, move.act) is None
    film_of(two_plays()[:-8]).touch()
    assert picture_of(view, game_id, move.act) is None
    path.unlink()
    assert picture_of(view, game_id, move.act) is None


def saved_file(tab, tmp_path):
    assert "This is what the file says" in tab.text
    (tmp_path / FILE_NAME).write_bytes(data := tab.view.kept(Downloads)[FILE_NAME]())
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def verdict(tmp_path):
    watching = Watching(tmp_path / FILE_NAME, (), HOUSE, pytest.fail)
    list(watching.events())
    return " ".join(map(str, watching.verdict_on_mistake()))


@pytest.fixture
def at_table(running, with_camera):
    """A live game in which the camera has seen `two_plays`."""
    running.night.new_game([Chair("Annika"), Chair("Boris", deals=True)], HOUSE)
    for look in two_plays():
        running.night._take(running.night._follower, look, Frame(np.zeros((720, 1280, 3), np.uint8), look.time))
    with_camera()
    return Tab(running, "table")


def test_a_wrong_move_becomes_a_file_that_names_nobody_and_fails_until_it_is_mended(running, at_table, tmp_path):
    before = running.night.now.record
    running.night.tell(commands.SeatPlayers((Chair("Annika", 0), Chair("Borja", 1)), HOUSE))
    at_table.tap("That was wrong", "Borja played")
    at_table.submit()
    assert "just what the companion saw" in at_table.text
    at_table.tap("yellow 9", "yellow 4")
    at_table.submit()
    at_table.submit(note=f"BORIS and borja in {running.night.now.game_id}, {tmp_path}")
    parts = saved_file(at_table, tmp_path)
    about = json.loads(parts["mistake.json"])
    assert (sorted(parts), about["note"]) == (["looks.json", "mistake.json"], "Seat 2 and Seat 2 in …, …")
    assert [(about[side]["cards"], about[side]["status"], about[side]["seat"]) for side in ("wrong", "right")] == [
        ([{"colour": "yellow", "number": 9}], "illegal", 2), ([{"colour": "yellow", "number": 4}], "legal", 2),
    ]  # fmt: skip
    secrets = ("annika", "boris", "borja", running.night.now.game_id, str(before.steps[0].at.date()))
    assert not [secret for secret in secrets if secret in b"".join(parts.values()).decode().lower()]
    assert verdict(tmp_path).startswith("Still missed: Seat 2 played the yellow 4 on the blue 4, which is legal.")
    assert running.night.now.record.round.moves[-1].act.cards == cards("Y9")


def test_a_correction_is_offered_as_what_happened_and_a_picture_goes_in_only_if_ticked(running, film_of, tmp_path):
    game_id = scored(running, film_of(two_plays()))
    move = running.night.games.record(game_id).round.moves[0].act
    running.night.tell(commands.Credit(move.id, 1), game_id=game_id)
    from_review = Tab(running, "film")
    mistake.about_move(from_review.view, game_id, move.id)
    from_review.submit()
    assert from_review.look().pictures == 1
    from_review.submit(picture="on")
    parts = saved_file(from_review, tmp_path)
    about = json.loads(parts["mistake.json"])
    assert (about["wrong"]["seat"], about["right"]["seat"], about["hindsight"]) == (1, 2, True)
    assert parts["picture.jpg"] == picture_of(from_review.view, game_id, move)
    assert "Still seen: Seat 1 played the green 7" in verdict(tmp_path)


def test_a_missed_play_and_the_row_can_be_told_and_a_players_own_phone_is_not_asked(running, at_table, tmp_path):
    at_table.tap("That was wrong", "A play was missed")
    at_table.submit()
    assert "question mark" in at_table.text
    at_table.tap("unknown card", "red 7", "unknown card", "green 7", "Annika")
    at_table.submit()
    at_table.submit()
    saved_file(at_table, tmp_path)
    assert verdict(tmp_path) == "This replay gets it right."
    at_table.tap("Close", "That was wrong", "The row", "blue 4", "blue 6")
    at_table.submit()
    at_table.submit()
    saved_file(at_table, tmp_path)
    assert verdict(tmp_path).startswith("Still missed: The row was the yellow 5 and the blue 6.")
    assert "That was wrong" not in Tab(running, "table", Visitor("seat", "Boris")).labels


def test_share_saves_one_picture_that_grows_with_the_game(dashboard, open_screen):
    names = ["Maximiliana von Hohenzol", "李小龍", "محمد بن علي", "अर्जुन", "W" * 24, "<b>&\"'", "Zoë 🎉", "Bo"]
    games = SavedGames(dashboard.home / GAMES)
    large = save_game(games, names, *((turn % 8, 7 + turn) for turn in range(19)), (2, HOUSE.target))
    games.remember("open_game", save_game(games, ["Ann", "Bo"], (1, 30), (0, HOUSE.target)))
    games.close()
    screen = open_screen(f"{dashboard.start().address}/?page=table")

    def shared():
        with screen.page.expect_download() as download:
            screen.page.get_by_role("button", name="Share").first.click()
        assert download.value.suggested_filename.endswith(".png")
        return cv2.imread(str(download.value.path()))

    small = shared()
    screen.open("History")
    screen.sees("Ann wins the game!", ".st-key-plain")
    assert np.array_equal(shared(), small)
    screen.page.goto(f"{dashboard.address}/?page=review&about={large}")
    many = shared()
    assert (small.shape[1], many.shape[1], len(many) > len(small) + 400) == (1080, 1080, True)
    for picture in (small, many):
        is_gold = cv2.inRange(picture[262:360], (53, 200, 245), (73, 220, 255)) > 0
        assert is_gold.sum() > 2000
        assert np.ptp(picture[600:, [*range(50), *range(-50, 0)]], axis=(0, 1)).max() < 40, "Something is in the margin"
