"""One round at a table with an English laptop and a Spanish phone."""

from tests.dashboard_browser import PHONE
from tests.qr_codes import scan
from tests.table_stream import table_picture

SPY_ON_SPEECH = """() => {
    window.heard = [];
    localStorage.setItem("dos-speech", "on");
    speechSynthesis.speak = (said) => heard.push(`${said.lang}: ${said.text}`);
}"""


def test_each_device_follows_the_round_in_its_own_language(dashboard, open_screen, stream, phone_address):
    laptop = open_screen(dashboard.start().address)
    laptop.new_game(["Ann", "Iñaki"])
    laptop.open("Set-up")
    laptop.tap("Show the QR codes")
    phone = open_screen(scan(laptop, "Iñaki"), PHONE | {"locale": "es-AR"})
    phone.open("Mesa")
    phone.page.evaluate(SPY_ON_SPEECH)
    stream.show(table_picture("R7", "B9"))
    laptop.watch(stream.address)
    laptop.has_cards(".row", "red 7", "blue 9")
    phone.has_cards(".row", "7 rojo", "9 azul")

    stream.show(table_picture("R7 G3 Y4", "B9"))
    laptop.sees("A pair must be one colour.", ".verdict.illegal")
    phone.sees("La pareja debe ser de un solo color.", ".verdict.illegal")
    phone.sees("Retira las cartas.", "[aria-live] .unseen")
    phone.page.wait_for_function("heard.some((said) => said.startsWith('es: La pareja debe ser'))")
    stream.show(table_picture("R7", "B9"))
    phone.has_cards(".row", "7 rojo", "9 azul")
    stream.show(table_picture("R7 G7", "B9"))
    laptop.sees("The green 7 matches the red 7.", ".verdict.legal")
    phone.sees("El 7 verde empareja con el 7 rojo.", ".verdict.legal")

    laptop.tap("Score the round")
    laptop.tap("Ann", laptop.main)
    phone.key_in("8", "#")
    laptop.give("Ann", 48)
    laptop.has_totals(48, 0)
    phone.sees("Ann gana la ronda 1")
    phone.open("Puntos")
    phone.has_totals(48, 0)
    phone.sees("Ronda 1")
    assert phone.fits_its_screen()
