"""Scoring player by player, in real browsers."""

from playwright.sync_api import expect

from companion.dashboard.server.links import Links
from companion.storage.games import FILE_NAME, SavedGames
from tests.dashboard_browser import PHONE
from tests.dashboard_server import let_phones_in
from tests.saved_games import save_game
from tests.table_stream import table_picture


def test_each_loser_fills_a_line_one_from_their_own_phone_and_a_restart_loses_nothing(
    dashboard, open_screen, phone_address
):
    games = SavedGames(dashboard.home / FILE_NAME)
    let_phones_in(games)
    games.remember("open_game", save_game(games, ["Ann", "Bo", "Cy"]))
    link = Links(games).token("Cy")
    games.close()
    laptop = open_screen(f"{dashboard.start().address}/?page=scores")
    phone = open_screen(f"http://{phone_address}:{dashboard.port}/join/{link}", PHONE)
    # A target that has just been typed outlasts the choice of a rule set.
    laptop.tap("Change players or rules")
    laptop.root.get_by_label("Play to").fill("150")
    laptop.click(laptop.root.get_by_role("button", name="The sheet in the box"))
    laptop.tap("Save the changes")
    laptop.open("Scores")
    laptop.sees("The sheet in the box, to 150")

    laptop.tap("Score the round")
    laptop.tap("Ann", laptop.main)

    # A typed total needs no confirming, and a tapped card adds to it.
    laptop.root.get_by_label("Or type the total").press_sequentially("30")
    laptop.key_in("Wild DOS", "Take back the last card", "4")
    laptop.tap("Give Ann 34 points")
    laptop.sees("Nothing is counted for Cy.", "dialog")
    laptop.tap("Keep counting")

    phone.upload_picture("Choose a photo", table_picture(shown="G1 B10"))
    phone.page.wait_for_function("document.querySelector('.showing img')?.naturalWidth > 0")
    phone.key_in("#")
    assert phone.fits_its_screen()
    assert phone.root.get_by_role("button", name="Give Ann").count() == 0
    expect(laptop.main.locator(".lines .subtotal")).to_have_text(["34", "51", "–"])
    laptop.tap("Back to the game")
    laptop.tap("Keep it")

    dashboard.kill()
    dashboard.start()
    laptop.page.goto(f"{dashboard.address}/?page=score")
    expect(laptop.root.get_by_label("Or type the total")).to_have_value("30")
    laptop.tap("Give Ann 85 points")
    laptop.open("Scores")
    laptop.sees("AnnBo 34Cy 51+85", ".rounds")
