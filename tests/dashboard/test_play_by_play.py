"""Who played what, and a game with no camera, in a real browser."""

from contextlib import closing

from playwright.sync_api import expect

from companion.dashboard.server.links import Links
from companion.referee import commands
from companion.storage.games import FILE_NAME, SavedGames
from tests.dashboard_browser import PHONE
from tests.dashboard_server import let_phones_in
from tests.saved_games import ANN, BO, CY, Game

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def play(screen, on, *cards):
    screen.click(screen.main.locator(".pile", has=screen.page.get_by_label(on, exact=True)))
    screen.pick(*cards)


def test_who_played_what_three_turns_ago(dashboard, open_screen):
    record = Game().play(1, "G3 G4").see(commands.Draw(BO)).play(2, "Y4", CY).see(commands.Draw(ANN)).record
    with closing(SavedGames(dashboard.home / FILE_NAME)) as games:
        games.remember("open_game", games.start(record.steps))
    screen = open_screen(dashboard.start().address)

    def two_taps_answer():
        screen.open("Table")
        screen.tap("Moves")
        screen.click(screen.dialog.locator(".move").nth(3))
        screen.sees("Ann played the green 3 and the green 4 on the red 7.", "dialog h2")
        screen.sees("Turn 1", "dialog")
        assert screen.cards(".as-it-lay") == ["red 7", "green 3", "green 4", "blue 4"]
        screen.tap("Close")

    two_taps_answer()
    screen.score_typed("Ann", 12)
    screen.tap("Next round")
    screen.open("Scores")
    screen.has_totals(12, 0, 0)
    two_taps_answer()
    dashboard.kill()
    screen.page.goto(dashboard.start().address)
    screen.settle()
    two_taps_answer()


def test_a_whole_game_with_no_camera_from_two_phones(dashboard, open_screen, phone_address):
    with closing(SavedGames(dashboard.home / FILE_NAME)) as games:
        let_phones_in(games)
        tokens = [Links(games).token(name) for name in (None, "Bo")]
    dashboard.start("--lan")
    ann = open_screen(f"http://{phone_address}:{dashboard.port}/join/{tokens[0]}", SMALL_PHONE)
    ann.new_game(["Ann", "Bo"])
    bo = open_screen(f"http://{phone_address}:{dashboard.port}/join/{tokens[1]}", SMALL_PHONE | {"locale": "es"})
    bo.open("Mesa")
    bo.sees("Reparte Bo")
    bo.tap("Elegir las cartas de la fila")
    bo.pick("7 rojo", "4 azul")
    bo.sees("Le toca a Ann")

    play(ann, "red 7", "green 3", "green 4", "yellow 9")  # a pair, and the card that replaces its pile
    ann.tap("Next player")
    bo.sees("Te toca")
    bo.sees("3 + 4 suman 7", ".verdict.legal")
    play(bo, "4 azul", "8 rojo")
    ann.sees("The red 8 does not match the blue 4.", ".verdict.illegal")
    expect(ann.button("Score the round")).to_be_in_viewport(ratio=1)
    assert ann.fits_its_screen()
    bo.tap("Retirar")
    bo.tap("Robé una carta")
    bo.tap("Terminar mi turno")

    play(ann, "yellow 9", "blue 4", "blue 5", "green 8")
    play(ann, "green 8", "red 3", "red 5", "green 1")
    play(ann, "green 1", "blue 1")
    ann.sees("Ann seems to be out.")
    ann.tap("Score the round")
    bo.key_in("#", "#", "10")
    ann.give("Ann", 90)
    ann.has_totals(90, 0)
    bo.has_totals(90, 0)
    ann.tap("Next round")
    ann.sees("Want the plays checked?")

    # Nobody has to tap plays in.
    bo.sees("Ronda 2", ".heading")
    ann.score_typed("Ann", 15)
    bo.sees("¡Ann gana la partida!", ".celebration")
    expect(ann.main.locator(".moments li")).to_have_count(3)
    ann.sees("Ann played 5 cards in one turn of round 1.", ".moments")
