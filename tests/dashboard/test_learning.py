"""The laptop learns the house rules in English. A seat's phone learns the sheet in the box in Spanish."""

from dataclasses import replace
from itertools import zip_longest
from random import Random

import pytest

from companion.dashboard.kit.tab import DeviceDrafts
from companion.dashboard.pages import practice as practice_page
from companion.dashboard.parts.felt import in_order
from companion.dashboard.server.links import Links, Visitor
from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.turn import Match
from companion.learning.lesson import Lesson
from companion.learning.narration import name_of, what_was_done
from companion.learning.practice import Level, Practice
from companion.storage.games import FILE_NAME, SavedGames
from companion.words import Message, say
from tests.dashboard_browser import LAPTOP, PHONE
from tests.dashboard_server import let_phones_in
from tests.dashboard_tab import Tab
from tests.learning.at_the_felt import AtTheFelt
from tests.learning.players import careless, played_out

# Playwright would wait for each card to come to rest.
STILL = {"reduced_motion": "reduce"}
SMALL_PHONE = PHONE | STILL | {"viewport": {"width": 360, "height": 640}, "locale": "es"}


@pytest.fixture
def devices(dashboard, open_screen, phone_address):
    games = SavedGames(dashboard.home / FILE_NAME)
    let_phones_in(games)
    link = Links(games).token("Ann")
    games.close()
    dashboard.start()

    def opener(laptop_query, phone_query):
        laptop = open_screen(f"{dashboard.address}/?{laptop_query}", LAPTOP | STILL)
        phone = open_screen(f"http://{phone_address}:{dashboard.port}/?link={link}&{phone_query}", SMALL_PHONE)
        phone.click(phone.main.get_by_role("button", name=say(MATTEL.title, "es")))
        return AtTheFelt(laptop), AtTheFelt(phone, "es")

    return opener


def finish_lesson(device, rules):
    for place in range(len(Lesson.start(rules).puzzles)):
        lesson = Lesson.start(rules, place)
        while lesson.task:
            device.sees(lesson.task.ask, ".learn-says")
            device.make(lesson.answer)
            lesson = lesson.trying(lesson.answer)
        if not lesson.is_solved:
            device.press(device.screen.button("70"))
        device.sees(lesson.puzzle.moral(rules), ".learn-says")
        assert device.screen.fits_its_screen()
        device.tap("lesson-next")
        device.by_keyboard &= place < 1
    device.sees(Message("lesson-finished"), "main")


def test_the_lesson_is_finished_under_each_rule_set(devices):
    laptop, phone = devices("", "page=learn")
    laptop.by_keyboard = True
    laptop.press(laptop.screen.main.get_by_role("button", name="Learn in five minutes"))
    laptop.tap("lesson-start")
    laptop.make(Match(0, tuple(parse_cards("G7"))))
    laptop.screen.sees("The green 7 does not match the red 5.", ".learn-remark")
    laptop.tap("lesson-show-me")
    assert laptop.screen.lit_cards() == ["red 5", "blue 5"]
    finish_lesson(laptop, HOUSE)

    laptop.screen.open("Rules")
    laptop.screen.main.get_by_text("Can I go out on a pair?").click()
    laptop.screen.sees("No. With two cards left", ".questions details[open]")

    phone.tap("lesson-start")
    finish_lesson(phone, MATTEL)
    phone.screen.page.reload()
    phone.sees(Message("lesson-finished"), "main")


def short_round(rules, computers, level):
    """The first seed whose round, played carelessly, is short and has something to look back on."""
    for seed in map(str, range(300)):
        start = Practice.start(rules, computers, level, seed)
        end, moves = played_out(start, careless(Random(0)))
        if 5 <= len(moves) <= 9 and end.slips:
            return start, moves
    raise AssertionError("No seed gives such a round")


def play_round(device, practice, moves):
    """Pauses after each move, so that another device can play in between."""
    for number, move in enumerate(moves):
        if number == 2:
            device.screen.page.reload()
            device.felt.wait_for()
        if number == 3 and not practice.play.owes_call:
            device.tap("practice-hint")
            device.sees(practice.advice.best.line, "#practice-hint")
            device.make(move)
            device.tap("undo")
        device.shows(practice.play.scene)
        assert device.screen.fits_its_screen()
        device.make(move)
        practice = practice.after(replace(move, cards=tuple(in_order(move.cards))) if hasattr(move, "cards") else move)
        device.skip_the_computer()
        if practice.play.winner is None and practice.news:
            device.sees(what_was_done(practice.news[-1]), ".practice-news")
        yield
    winner, slip = practice.play.winner, practice.slips[0]
    device.sees(Message("practice-won", name=name_of(winner), you=winner == 0, points=practice.play.points), "main h1")
    device.sees(slip.why, ".slip")
    device.press(device.screen.main.locator(".slip .button").first)
    device.shows(practice.back_at(slip).play.scene)


def test_two_devices_practise_at_once_and_no_game_is_saved(devices, dashboard):
    house, mattel = short_round(HOUSE, 1, Level.EASY), short_round(MATTEL, 3, Level.COACH)
    laptop, phone = devices(f"page=practice&about={house[0].seed}", f"page=practice&about={mattel[0].seed}")
    phone.press(phone.screen.button("3"))
    phone.tap("practice-level", level=Level.COACH)
    for device in (laptop, phone):
        device.tap("practice-deal")
    list(zip_longest(play_round(laptop, *house), play_round(phone, *mattel)))

    games = SavedGames(dashboard.home / FILE_NAME)
    assert not games.all()
    games.close()


def test_practice_goes_on_after_a_restart(running, monkeypatch):
    tab = Tab(running, "practice")
    tab.tap(say(Message("practice-deal")))
    player = tab.view.kept(practice_page._Corner).player
    player.attempt(player.practice.hinted_move)
    player.skip()
    before = tab.text
    monkeypatch.setattr(running, "device_drafts", DeviceDrafts())
    assert Tab(running, "practice").text == before
    assert Tab(running, "practice", Visitor("host", device="another")).text != before
