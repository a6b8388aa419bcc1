"""An evening with nobody at the keyboard, in a real browser."""

from playwright.sync_api import expect

from tests.dashboard_browser import SPY_ON_SOUND
from tests.two_rounds import write_two_rounds

NAMES = ("Ann", "Bo")
# A film waits for a busy machine, and then takes several times its length.
FILM_MS = 900_000


def test_a_film_of_two_rounds_is_scored_with_no_tap_and_the_scores_outlast_a_restart(dashboard, open_screen, tmp_path):
    film = tmp_path / "evening.mp4"
    rounds = [(NAMES[seat], points) for seat, points in write_two_rounds(film)]
    screen = open_screen(dashboard.start().address)
    screen.page.evaluate(SPY_ON_SOUND)
    screen.tap("New game")
    for seat, name in enumerate(NAMES, 1):
        screen.root.get_by_label(f"Name in seat {seat}").fill(name)
    screen.root.get_by_label("seat 2 deals").check()
    screen.root.get_by_label("Say fouls and scores aloud").check()
    screen.tap("Other cameras and videos")
    screen.root.get_by_label("Address or path").fill(str(film))
    screen.tap("Watch")
    screen.tap("Start the game")

    expect(screen.main).to_contain_text("The video has ended.", timeout=FILM_MS)
    screen.sees(f"{rounds[-1][0]} wins round 2")
    totals = [sum(points for winner, points in rounds if winner == name) for name in NAMES]
    screen.has_totals(*totals)
    said = [words.split(" The totals")[0] for words in screen.page.evaluate("heard.words") if words]
    # Who deals is said only until the cards are down, which a busy browser may miss.
    assert [words for words in said[1:] if not words.endswith(" deals.")] == [
        words
        for number, (name, points) in enumerate(rounds, 1)
        for words in (f"{name} is out.", f"{name} gets {points} points for round {number}.")
    ]

    dashboard.kill()
    screen.page.goto(f"{dashboard.start().address}/?page=scores")
    lines = [f"Round {number}{name}+{points}Edit" for number, (name, points) in enumerate(rounds, 1)]
    expect(screen.main.locator(".rounds tr")).to_have_text(lines)
