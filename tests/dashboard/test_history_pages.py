"""History and Review, as plain Streamlit pages."""

import json

import pytest

from companion.dashboard.frame import draw
from companion.dashboard.server.links import Visitor
from companion.referee import commands
from companion.storage.exchange import export_json
from tests.plain_pages import as_shown
from tests.saved_games import Game, save_game

NAMES = ("*Zoë*", ":smile: <b>", "[a](b) $1$")


@pytest.fixture
def old_game(running):
    """Finished, with another game being played."""
    games = running.night.games
    game = Game(NAMES).play(1, "G9").see(commands.TakeBack(1)).play(1, "G3 G4").see(commands.Draw(1))
    game_id = games.start(game.score(0, 120).record.steps)
    running.night.resume(save_game(games, ["Ann", "Bo"], (1, 30)))
    return game_id


def shown(elements):
    return [as_shown(element.value) for element in elements]


def drawn(app):
    return " ".join(element.proto.body for element in app.get("html"))


def answer(app, label):
    """Tap a button of the dialog that the page has opened."""
    view = app.session_state.view
    before = draw(view, {}).partition(f">{label}</button>")[0]
    view.answer(before.rpartition('data-tap="')[2].partition('"')[0], None)
    app.run()


def test_history_lists_games_with_names_as_typed(open_page, old_game):
    app = open_page("history")
    assert shown(app.subheader)[:2] == ["Being played", "*Zoë* wins the game!"]
    assert "<bdi>:smile: &lt;b&gt;</bdi>" in drawn(app)
    assert app.dataframe[0].value.values.tolist()[0] == ["*Zoë*", 1, 1]
    assert "¡*Zoë* gana la partida!" in shown(open_page("history", language="es").subheader)


def test_an_old_game_is_stepped_through_without_disturbing_tonights(open_page, running, old_game):
    tonight = running.night.now.game_id
    running.night.tell(commands.StartCount(2))
    app = open_page("history")
    app.button(f"history-review-{old_game}").click().run()
    assert shown(app.title) == ["*Zoë* wins the game!"]
    assert [(as_shown(metric.label), metric.value) for metric in app.metric] == list(
        zip(NAMES, ["120", "0", "0"], strict=True)
    )
    assert "*Zoë* played the green 9 on the red 7." in drawn(app)
    assert "Foul, taken back" in drawn(app)
    app.button("review-next").click().run()
    assert "played the green 3 and the green 4 on the red 7." in drawn(app)
    app.slider[0].set_value(3).run()
    assert ":smile: &lt;b&gt; drew a card." in drawn(app)
    assert app.button("review-next").disabled
    assert len(app.get("vega_lite_chart")) == 2
    assert (running.night.now.game_id, running.night.now.record.being_counted is not None) == (tonight, True)


def test_figures_for_the_game_and_over_all_games(open_page, old_game):
    app = open_page("review", about=old_game)
    assert app.dataframe[-1].value.values.tolist()[0] == ["*Zoë*", 1, 1, 1, 0, 0, 1, 0]
    app.toggle("all-games").set_value(True).run()
    assert app.dataframe[-1].value.set_index("Player")["Points given away"]["Ann"] == 30


def test_the_review_of_a_game_that_has_gone_says_so(open_page):
    assert "no longer" in shown(open_page("review", about="gone").error)[0]


def test_tonights_game_is_put_aside_only_after_asking(open_page, running, old_game):
    tonight, app = running.night.now.game_id, open_page("history")
    app.button(f"rematch-{old_game}").click().run()
    assert running.night.now.game_id == tonight
    answer(app, "Put it aside")
    assert tuple(running.night.now.sheet.names.values()) == NAMES
    assert len(running.night.games.all()) == 3


def test_the_delete_question_names_the_game(open_page, running, old_game):
    app = open_page("history")
    app.button(f"history-delete-{old_game}").click().run()
    question = draw(app.session_state.view, {})
    assert f"{running.night.games.find(old_game).started.astimezone():%B %Y, %H:%M}?" in question
    assert "<bdi>*Zoë*</bdi> <b>120</b>" in question
    answer(app, "Delete it")
    assert old_game not in [game.id for game in running.night.games.all()]


def test_phones_may_do_only_what_they_could(open_page, old_game):
    host = open_page("history", visitor=Visitor("host"))
    assert {as_shown(button.label) for button in host.button} == {"Review", "Resume", "Edit scores", "Rematch"}
    assert (drawn(host).count(" download="), len(host.file_uploader)) == (2, 0)
    for page in ("history", "review"):
        seat = open_page(page, about=old_game, visitor=Visitor("seat", "ann"))
        assert not (seat.title or seat.button or seat.dataframe)


def test_many_games_come_ten_at_a_time_and_can_be_searched(open_page, running):
    for number in range(12):
        save_game(running.night.games, ["Ann", f"Guest {number}"], (1, 100))
    app = open_page("history")
    assert drawn(app).count('class="totals"') == 10
    app.button("older").click().run()
    assert drawn(app).count('class="totals"') == 12
    app.text_input("find").input(" guest 7").run()
    assert shown(app.subheader)[:2] == ["Guest 7 wins the game!", "Wins"]


def test_an_import_says_what_it_did(open_page, running, old_game):
    backup = json.loads(b"".join(export_json(running.night.games)))
    backup["games"][0]["log"][-1]["entries"][-1]["score"]["points"] = 110
    app = open_page("history")
    app.file_uploader[0].upload("notes.json", b"mine").run()
    assert "notes.json is not" in shown(app.error)[0]
    app.file_uploader[0].upload("backup.json", json.dumps(backup).encode()).run()
    assert not app.error
    assert "both" in shown(app.success)[0]
    assert len(running.night.games.all()) == 3
