from tests.dashboard_server import request
from tests.table_stream import table_picture


def test_a_hand_held_up_to_the_camera_stays_private_and_follows_the_play(dashboard, open_screen, stream):
    screen = open_screen(dashboard.start().address)
    screen.new_game(["Ann", "Bo"])
    stream.show(table_picture("R7", "B1"))
    screen.watch(stream.address)
    screen.has_cards(".row", "red 7", "blue 1")
    table = open_screen(f"{dashboard.address}/?page=table")

    screen.open("Hint")
    screen.sees("Ann's hand")
    screen.tap("Hold them up to the camera")
    table.sees("No peeking")
    stream.show(table_picture("R7", "B1", fan="G7 B10 Y8 R9"))
    screen.sees("Got them")
    assert request(dashboard.port, "/dos/live.jpg").status == 204
    assert "green 7" not in screen.page.content() + table.page.content()
    stream.show(table_picture("R7", "B1"))
    table.page.wait_for_selector("#live")
    table.has_cards(".row", "red 7", "blue 1")

    screen.tap("Show my hint")
    screen.has_cards(".hint-card > .hint-move", "green 7", "red 7")
    assert screen.lit_cards() == ["red 7", "green 7"]
    screen.page.evaluate("() => { speechSynthesis.speak = (said) => (window.said = said.text); }")
    screen.tap("Read it aloud")
    assert screen.page.evaluate("window.said").startswith("Put your green 7 on the red 7. It is your only match.")

    stream.show(table_picture("R7 G7", "B1"))
    screen.has_cards("[aria-label='Your hand']", "blue 10", "yellow 8", "red 9")
    screen.sees("refill the row")
    stream.show(table_picture("Y4", "B1"))
    screen.sees("End your turn")
    screen.tap("I played this")
    screen.sees("This is for your next turn")
    screen.open("Table")
    screen.open("Hint")
    screen.sees("Show my hint")
    assert "blue 10" not in screen.page.content()
