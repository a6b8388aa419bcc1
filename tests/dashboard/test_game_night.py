"""Whole evenings in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.dashboard_browser import LAPTOP, PHONE, SPY_ON_SOUND
from tests.dashboard_server import wait_until
from tests.table_stream import table_picture


@pytest.mark.parametrize(
    ("rules", "target", "device"),
    [("Pairs are one colour, to 100", 100, LAPTOP), ("The sheet in the box, to 200", 200, PHONE)],
    ids=["house on a laptop", "mattel on a phone"],
)
def test_a_game_is_played_to_its_target(dashboard, open_screen, stream, rules, target, device):
    screen = open_screen(dashboard.start().address, device)
    screen.new_game(["Ann", "Bo"], rules)
    screen.sees(f"Round 1{rules}Bo deals", ".heading")

    # A live source, a correction and an undo.
    stream.show(table_picture("R7", "B4"))
    screen.watch(stream.address)
    screen.has_cards(".row", "red 7", "blue 4")
    stream.show(table_picture("R7 G7", "B4"))
    screen.sees("The green 7 matches the red 7.", ".verdict.legal")
    screen.tap("green 7", screen.root.locator(".verdict"))
    screen.pick("green 9")
    screen.sees("The green 9 does not match the red 7", ".verdict.illegal")
    assert screen.fits_its_screen(vertically=device is LAPTOP)
    screen.tap("Undo the correction")
    screen.has_cards(".verdict.legal", "green 7", "red 7")

    # Only the sheet in the box has a call to miss.
    screen.click(screen.main.locator(".player", has_text="Bo"))
    if target == 200:
        screen.tap('They did not call "DOS"')
        screen.sees("Bo draws 2")
        screen.tap('Undo Bo\'s missed "DOS"')
    else:
        assert screen.button('They did not call "DOS"').count() == 0
        screen.tap("Close")

    # Round 1 from the camera, which leaves the row out.
    screen.start_scoring("Ann")
    stream.show(table_picture("R7 G7", "B4", shown="Y8 W2 R5"))
    screen.awaits_cards_in_video()
    screen.tap("Count from the camera")
    assert sorted(screen.cards(".left-out")) == ["blue 4", "green 7", "red 7"]
    screen.button("Give Ann 33 points").dblclick()
    screen.has_totals(33, 0)

    # Round 2 from a photo, with one card corrected and one tapped in. A reload loses none of it.
    screen.start_scoring("Bo")
    screen.upload_picture("Choose a photo", table_picture(shown="G1 B10 Y#"))
    screen.tap("green 1", screen.root.locator(".counted"))
    screen.key_in("4", "3")
    screen.page.reload()
    screen.tap("Give Bo 57 points")
    screen.has_totals(33, 57)

    # The server is killed and started again. The tab finds it by itself.
    logo = screen.root.locator(".logo")
    drawn_before = logo.get_attribute("data-tap")
    dashboard.kill()
    dashboard.start()
    expect(logo).not_to_have_attribute("data-tap", drawn_before)
    screen.has_totals(33, 57)
    screen.sees("Bo deals round 3.")

    screen.score_typed("Ann", 5)
    screen.tap("Undo round 3's score")
    screen.has_totals(33, 57)
    screen.tap("Go on scoring")
    screen.root.get_by_label("Or type the total").fill(str(target - 33))
    screen.give("Ann", target - 33)
    screen.sees("Ann wins the game!", ".celebration")

    # An edit takes the win away.
    screen.open("Scores")
    screen.tap("Edit round 3")
    screen.dialog.get_by_label("Won by").select_option(label="Bo")
    screen.tap("Save")
    screen.sees("Now Bo wins, instead of Ann.", "dialog")
    screen.tap("Change it")
    screen.sees("Bo wins the game!")
    [saved] = dashboard.saved_games()
    assert [(scored["winner"], scored["points"]) for scored in saved["rounds"]] == [
        ("Ann", 33),
        ("Bo", 57),
        ("Bo", target - 33),
    ]
    screen.tap("Rematch")
    screen.has_totals(0, 0)


def test_the_players_have_the_last_word(dashboard, open_screen, stream):
    screen = open_screen(dashboard.start().address)
    screen.new_game(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"])
    stream.show(table_picture("R7", "B9"))
    screen.watch(stream.address)
    screen.has_cards(".row", "red 7", "blue 9")
    screen.page.evaluate(SPY_ON_SOUND)
    screen.root.get_by_label("Say fouls and scores aloud").check()

    on_turn = screen.main.locator(".player[aria-current]")
    expect(on_turn).to_contain_text("Cy7 cards")
    for label in ("More", "Next player", "More", "Di drew"):
        screen.tap(label)
    expect(on_turn).to_contain_text("Di8 cards")
    screen.click(on_turn)
    screen.tap("5", screen.dialog)
    expect(on_turn).to_contain_text("Di5 cards")

    stream.show(table_picture("R7 G3", "B9"))
    screen.sees("needs a green 4", ".verdict.waiting")
    assert screen.page.evaluate("heard.tones") == 0
    stream.show(table_picture("R7 G3 Y4", "B9"))
    screen.sees("must be one colour", ".verdict.illegal")
    screen.page.wait_for_function("heard.tones > 0 && heard.words.some((said) => said.includes('one colour'))")
    assert screen.fits_its_screen(vertically=True)
    expect(screen.main.locator(".prompt")).to_be_in_viewport(ratio=1)
    screen.tap("Put it right")
    screen.page.wait_for_function("document.querySelector('.close-up img')?.naturalWidth > 0")
    screen.tap("Close")
    screen.tap("Allow it")
    screen.sees("Allowed", ".verdict")
    screen.tap('Undo "Allow it"')
    screen.tap("We play it that way")
    screen.sees("3 + 4 makes 7", ".verdict.legal")
    screen.open("Rules")
    screen.sees("They can be any colours.")

    screen.open("Table")
    screen.tap("More")
    screen.tap("Pause")
    wait_until(lambda: not stream.viewers, "the camera to be released")
    stream.show(table_picture("Y1", "G5", "B8"))
    screen.tap("Carry on")
    screen.tap("More")
    screen.tap("Look at the table again")
    screen.has_cards(".row", "yellow 1", "green 5", "blue 8")
    screen.tap("yellow 1", screen.root.locator(".row"))
    screen.tap("This is the discard pile")
    screen.has_cards(".row", "green 5", "blue 8")
    stream.close()
    screen.sees("No picture", ".picture")
    screen.has_cards(".row", "green 5", "blue 8")


def test_the_voice_is_offered_with_the_game_and_says_nothing_twice(dashboard, open_screen):
    screen = open_screen(dashboard.start().address)
    screen.page.add_init_script(f"({SPY_ON_SOUND})()")
    screen.page.evaluate(SPY_ON_SOUND)

    def has_said(*words):
        screen.page.wait_for_function("last => heard.words.includes(last)", arg=words[-1])
        assert list(filter(None, screen.page.evaluate("heard.words.splice(0)"))) == list(words)

    screen.tap("New game")
    for seat, name in enumerate(["Ann", "Bo", "Cy"], 1):
        screen.root.get_by_label(f"Name in seat {seat}").fill(name)
    expect(screen.root.locator(".chair:visible")).to_have_count(4)
    screen.root.get_by_label("seat 3 deals").check()
    screen.root.get_by_label("Say fouls and scores aloud").check()
    screen.tap("Start the game")
    has_said("The voice is on.", "Cy deals.")
    screen.score_typed("Bo", 12)
    has_said("Bo is out.", "Bo gets 12 points for round 1. The totals: Bo 12, Ann 0 and Cy 0.", "Bo deals.")

    # Neither a reload, nor another language, nor a score that is undone and given again is news.
    screen.tap("Undo round 1's score")
    screen.tap("Go on scoring")
    screen.give("Bo", 12)
    screen.sees("Bo wins round 1")
    assert not any(screen.page.evaluate("heard.words"))
    screen.page.reload()
    for label in ("Español", "Siguiente ronda", "Contar la ronda"):
        screen.tap(label)
    screen.tap("Ann", screen.main)
    has_said("Ann se quedó sin cartas.")


def test_names_stay_as_typed_and_two_tabs_show_one_changing_evening(dashboard, open_screen):
    names = ["=1+1", "<b>", "*Zoë*", ":smile:", "李"]
    screen = open_screen(dashboard.start().address)
    for refused, cause in (("", "Seat 2 has no name"), ("ann", "Two players are called ann"), ("x" * 30, "too long")):
        screen.new_game(["Ann", refused])
        screen.sees(cause, "[role=alert]")
    screen.new_game(names)
    other = open_screen(f"{dashboard.address}/?page=table")
    screen.score_typed("<b>", 12)
    other.has_totals(0, 12, 0, 0, 0)
    for page in ("Home", "Table", "Hint", "Scores", "History"):
        screen.open(page)
        for name in names:
            screen.sees(name, ".st-key-plain" if page == "History" else "#dos main")

    screen.open("Scores")
    screen.tap("Change players or rules")
    screen.root.get_by_label("seat 3 sits out").check()
    screen.tap("Remove seat 1")
    screen.tap("Move seat 2 up")
    screen.root.get_by_label("Name in seat 5").fill("Ann")
    screen.click(screen.root.get_by_role("button", name="The sheet in the box"))
    screen.root.get_by_label("Play to").fill("50")
    screen.tap("Save the changes")
    expect(other.main.locator(".who")).to_have_text(["*Zoë*", "<b>", ":smile:", "李", "Ann"])
    other.sees("*Zoë*sits out")
    other.sees("<b> deals round 2.")
    other.sees("38 to go")

    screen.open("Ask about cards")
    screen.pick("red 6")
    screen.button("red 3", screen.root.locator(".picker")).dblclick()
    screen.sees("the others draw one", ".verdict.legal")

    screen.open("Scores")
    screen.open("Hint")
    screen.page.wait_for_url("**page=hint")
    screen.page.go_back()
    screen.tap("End the game")
    screen.tap("End it")
    other.sees("<b> wins the game!", ".celebration")
    screen.open("History")
    with screen.page.expect_download() as download:
        screen.plain.get_by_role("link", name="Export a backup").click()
    backup = download.value.path()
    screen.tap("Delete", screen.plain)
    screen.tap("Delete it")
    screen.sees("No games have been saved yet.", ".st-key-plain")
    screen.plain.locator("input[type=file]").set_input_files(backup)
    screen.sees("wins the game!", ".st-key-plain")
    screen.tap("Review", screen.plain)
    expect(screen.plain.locator(".legend").last).to_contain_text("*Zoë*")
    expect(screen.plain.locator(".vega-embed").last).to_be_visible()
