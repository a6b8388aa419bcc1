"""What the kit promises every page: taps, files, labels as typed, and its hold on Streamlit."""

import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import streamlit
from packaging.requirements import Requirement
from playwright.sync_api import expect

from companion.dashboard.kit.tab import Tab
from tests.dashboard_browser import PHONE
from tests.dashboard_server import ROOT, request

# The page's clock stands still but for this, so that a busy computer cannot stretch a double tap.
SET_THE_TIME = "ms => Object.defineProperty(Event.prototype, 'timeStamp', { get: () => ms, configurable: true })"


def test_streamlits_private_names_stand_in_one_place_and_still_exist():
    ours = [path for path in (ROOT / "companion").rglob("*") if path.suffix in (".js", ".css", ".py")]
    found = {
        (path.name, name)
        for path in ours
        for match in re.findall(r"data-testid\W+(\w+)|(data-test-[\w-]+)|(_stcore)", path.read_text(encoding="utf-8"))
        for name in filter(None, match)
    }
    assert {file for file, _ in found} == {"streamlit.css", "network.js"}
    theirs = "".join(path.read_text("utf-8") for path in Path(streamlit.__file__).parent.glob("static/static/js/*.js"))
    assert [name for _, name in found if name not in theirs] == []


def test_only_the_tested_series_of_streamlit_is_allowed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [allowed] = [each.specifier for each in map(Requirement, listed) if each.name == "streamlit"]
    major, minor = map(int, version("streamlit").split(".")[:2])
    assert [f"{major}.{minor + step}.0" in allowed for step in (-1, 0, 1)] == [False, True, False]


def test_taps_that_arrive_together_answer_only_the_dialog_that_they_were_made_on():
    tab, answers = Tab(str), []

    def answer(card):
        answers.append(card)
        tab.open(print, "first" if len(answers) < 2 else "second")

    tab.open(print, "first")
    name = tab.tap(answer, "R3")["data-tap"]
    for _ in range(3):
        tab.answer(name, None)
    assert answers == ["R3", "R3"]
    tab.begin_drawing()
    assert tab.tap(answer, "R3")["data-tap"] != name


def test_a_double_tap_never_answers_the_next_dialog_yet_cards_go_in_quickly(dashboard, open_screen):
    screen, now = open_screen(dashboard.start().address, PHONE), [0]

    def touch(name, times):
        """The dashboard has answered each touch by the next, which comes 200 ms later by the page's clock."""
        box = screen.button(name).last.bounding_box()
        now[0] += 5000
        for _ in range(times):
            now[0] += 200
            screen.page.evaluate(SET_THE_TIME, now[0])
            with screen.page.expect_console_message(lambda message: message.text == "clicked"):
                screen.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            screen.settle()

    screen.page.evaluate("addEventListener('click', () => setTimeout(console.log, 0, 'clicked'), true)")
    screen.new_game(["Ann", "Bo"])
    touch("Choose the row's cards", 2)
    expect(screen.dialog).to_contain_text("Choose them from left to right.")
    screen.pick("red 6", "blue 1")

    screen.tap(re.compile("blue 1"), screen.root.locator(".row"))
    touch("green 1", 2)
    expect(screen.dialog).to_contain_text("Which card replaces the blue 1?")
    screen.pick("yellow 9")

    screen.tap(re.compile("red 6"), screen.root.locator(".row"))
    touch("red 3", 3)
    expect(screen.dialog).to_contain_text("Which card replaces the red 6?")


def test_a_file_waits_for_a_slow_browser_and_labels_hold_only_what_was_typed(dashboard, open_screen):
    names = [":smile: a@b.co www.c.de", "x -> y -- :red[z]", "http://a.b :+1:"]
    screen = open_screen(dashboard.start().address)
    screen.new_game(names)
    screen.open("History")
    link = screen.plain.get_by_role("link", name="Export a backup")
    address = link.get_attribute("href")
    with screen.page.expect_download() as download:
        link.click()
    backup = download.value.path().read_text("utf-8")
    assert (download.value.suggested_filename, names[1] in backup) == ("dos-games.json", True)

    screen.tap("Review", screen.plain)
    labels = screen.plain.locator("[data-testid=stMetricLabel]")
    expect(labels).to_have_count(3)
    assert labels.evaluate_all("labels => labels.map((label) => label.textContent)") == names
    assert labels.locator("a").count() == 0
    # However many redraws later, but for this device alone.
    assert screen.page.request.get(dashboard.address + address).json()["games"]
    assert request(dashboard.port, address).status == 404
