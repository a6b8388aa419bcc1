"""The header, the dialog, the keyboard and the languages, in a real browser."""

from playwright.sync_api import expect

SPANISH_PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True, "locale": "es-MX"}


def focused(screen):
    return screen.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


def press(screen, *keys):
    for key in keys:
        screen.page.keyboard.press(key)
        screen.settle()


def tabs_are_on_one_line(screen):
    return screen.root.locator("#tabs button").evaluate_all(
        """tabs => tabs.length === 5 && tabs.every((tab) => tab.offsetTop === tabs[0].offsetTop
            && tab.scrollWidth <= tab.clientWidth && tab.getBoundingClientRect().right <= 360.5)"""
    )


def test_a_dispute_is_settled_by_keyboard_in_the_devices_language(dashboard, open_screen):
    screen = open_screen(dashboard.start().address, SPANISH_PHONE)
    screen.open("Consultar cartas")
    assert tabs_are_on_one_line(screen)
    screen.button("7 rojo").focus()
    press(screen, "Enter", "ArrowDown", *["ArrowLeft"] * 4, "Space")
    screen.sees("Al 3 verde sobre el 7 rojo le falta un 4 verde.", ".verdict.waiting")
    press(screen, "ArrowDown", "ArrowRight", "Enter")
    screen.sees("La pareja debe ser de un solo color.", ".verdict.illegal")
    screen.sees("Parejas de un color", ".judged-by [aria-pressed=true]")
    expect(screen.main.get_by_text("Las reglas de la caja lo permitirían.")).to_be_hidden()
    screen.tap("Las reglas de la caja")
    screen.sees("3 + 4 suman 7.", ".verdict.legal")

    screen.tap("English")
    screen.sees("The sheet in the box", ".judged-by [aria-pressed=true]")
    assert tabs_are_on_one_line(screen)
    screen.page.reload()
    screen.sees("3 + 4 makes 7.", ".verdict.legal")
    expect(screen.page.locator("html")).to_have_attribute("lang", "en")

    screen.new_game(["Ann", "Bo"])
    screen.open("Scores")
    screen.button("End the game").focus()
    press(screen, "Enter")
    expect(screen.dialog).to_be_focused()
    for _ in range(6):
        press(screen, "Tab")
        assert screen.page.evaluate("!document.activeElement.closest('#dos main, #menu')")
    screen.button("Cancel").focus()
    press(screen, "Escape")
    expect(screen.dialog).to_have_count(0)
    assert focused(screen) == "End the game"
