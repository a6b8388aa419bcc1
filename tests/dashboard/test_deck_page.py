import zipfile
from random import Random

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.lab.benchmarks.teaching import photograph_layout
from companion.vision.geometry import overlap
from companion.vision.teaching import LAYOUTS
from tests.table_stream import table_picture


def correct_every_card(screen, scene):
    """Compare each outline with what really lies there, as a player does."""
    outlines = screen.main.locator(".picture polygon")
    for place in reversed(range(outlines.count())):
        corners = np.array([point.split(",") for point in outlines.nth(place).get_attribute("points").split()], float)
        truth = next((laid.face.card.name for laid in scene.cards if overlap(laid.corners, corners) > 0.8), None)
        card = screen.main.locator(".panel .card").nth(place)
        if truth != card.get_attribute("aria-label") or "unsure" in card.get_attribute("class"):
            screen.click(card)
            screen.tap(truth or "It is not a card", screen.dialog)


def test_an_odd_deck_is_learnt_from_three_corrected_layouts(dashboard, open_screen):
    screen, rng = open_screen(dashboard.start().address), Random(0)
    screen.tap("New game")
    screen.tap("Check my deck", screen.main)
    for cards in LAYOUTS:
        assert screen.cards("main") == [card.name for card in cards]
        scene = photograph_layout(cards, rng)
        screen.upload("Choose a photo", "layout.png", cv2.imencode(".png", scene.picture)[1].tobytes())
        if cards is LAYOUTS[1]:
            screen.page.reload()
            screen.sees("Is each card right?")
        correct_every_card(screen, scene)
        screen.tap("All right, go on")
    consent = screen.root.get_by_label("Keep the corrected pictures")
    expect(consent).not_to_be_checked()
    consent.check()
    screen.tap("Learn my deck")
    screen.sees("From now on your deck is read this way.")
    with screen.page.expect_download() as download:
        screen.root.get_by_text("Export the kept pictures").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "deck-photos/data.yaml" in archive.namelist()
    screen.tap("Forget my deck")
    screen.tap("Forget it")
    assert not (dashboard.home / "deck.npz").exists()

    # It is offered once before the first game, and again after repeated corrections.
    screen.open("Home")
    screen.tap("New game")
    assert screen.button("Skip").count() == 0
    screen.open("Ask about cards")
    screen.upload_picture("Choose a photo", table_picture("R7"))
    for face in ("red 1", "red 3", "red 4", "red 5", "red 6"):
        screen.click(screen.main.locator(".card").first)
        screen.pick(face)
    screen.sees("Cards are often misread.")
    screen.tap("Skip")
    assert screen.button("Skip").count() == 0
