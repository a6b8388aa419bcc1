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
    screen.tap("Hold it up to the camera")
    table.sees("No peeking")
    stream.show(table_picture("R7", "B1", fan="G7 B10 Y8 R9"))
    screen.sees("Got them")
    assert request(dashboard.port, "/dos/live.jpg").status == 204
    assert "green 7" not in screen.page.content() + table.page.content()
    stream.show(table_picture("R7", "B1"))
    table.page.wait_for_selector("#live")
    table.has_cards(".row", "red 7", "blue 1")

    screen.tap("Reveal")
    screen.sees("Put your green 7 on the red 7")
    assert screen.lit_cards() == ["red 7", "green 7"]
    screen.tap("All my moves")
    assert screen.main.locator(".suggestions .choice").count() == 1

    stream.show(table_picture("R7 G7", "B1"))
    screen.has_cards("[aria-label='The hand']", "blue 10", "yellow 8", "red 9")
    table.tap("Drew a card")
    screen.sees("Show your hand again")
    screen.tap("Tap in my cards")
    screen.tap("Start again")
    screen.pick("blue 10", "green 1")
    screen.tap("Done")
    screen.has_cards("[aria-label='The hand']", "blue 10", "green 1")
    screen.open("Table")
    screen.open("Hint")
    screen.sees("Reveal")
    assert "blue 10" not in screen.page.content()
