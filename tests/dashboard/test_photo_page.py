from tests.table_stream import table_picture


def test_a_photo_is_read_ruled_on_and_corrected(dashboard, open_screen):
    screen = open_screen(dashboard.start().address)
    screen.tap("Read a photo")
    screen.upload("Choose a photo", "notes <b>.jpg", b"not a picture")
    screen.sees("notes <b>.jpg is not a picture", "[role=alert]")

    screen.upload_picture("Choose a photo", table_picture("R7 G3", "B8", fan="G1 G5 B4 Y8 R10"))
    assert screen.main.locator(".picture polygon").count() == 8
    screen.sees("green 3", ".picture")
    screen.sees("The green 3 on the red 7 needs a green 4.", ".verdict")
    screen.sees("The hand: 28 points")
    screen.sees("Put your yellow 8 on the blue 8.")

    screen.click(screen.main.locator(".label", has_text="green 3"))
    screen.pick("green 7")
    screen.sees("The green 7 matches the red 7.", ".verdict.legal")
    screen.tap("red 10")
    screen.tap("It is not a card")
    screen.sees("The hand: 18 points")
    screen.tap("Add a missed card")
    screen.pick("blue #")
    screen.page.reload()
    screen.tap("It is a card after all")
    screen.sees("The hand: 68 points")

    screen.tap("Put it away")
    screen.tap("Try an example")
    screen.sees("A pair must be one colour.", ".page-photo")
    screen.tap("The sheet in the box")
    screen.sees("5 + 4 makes 9.")
