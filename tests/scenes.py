"""Small pictures of known cards."""

from random import Random

from companion.artwork.faces import draw_card
from companion.game import parse_cards
from companion.lab.render import camera, layouts
from companion.lab.render.rooms import felt
from companion.lab.render.scene import Scene


def lay(cards, poses, card_px=110, slant=0, size=(720, 540), cloth=(62, 112, 34)):
    scene, view = Scene(felt(Random(0), size, cloth)), camera.view(size, card_px, slant, 12)
    for card, pose in zip(parse_cards(cards), poses, strict=True):
        scene.lay(draw_card(card, width_px=max(176, card_px)), view @ pose)
    return scene


def row_of(cards, **options):
    return lay(cards, layouts.row(Random(1), len(parse_cards(cards))), **options)


def names(cards):
    return " ".join(str(seen.card or "unknown") for seen in cards)
