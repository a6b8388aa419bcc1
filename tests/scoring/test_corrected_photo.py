from companion.game import HOUSE, parse_card, parse_cards
from companion.record.entries import Status
from companion.scoring.corrected_photo import TablePhoto, faces
from companion.vision.roles import Role
from tests.seen_cards import outline, seen, still


def table():
    cards = (seen("R7", 0), seen("B4", 2), seen("G5", 0, 3), seen(None, 1.2, 3))
    return TablePhoto(still(*cards, backs=(outline(-3, 0),)))


def test_a_card_that_was_said_to_be_none_can_be_brought_back_and_numbers_do_not_shift():
    photo = table()
    photo.drop(2)
    photo.name(3, parse_card("W2"))
    assert faces(photo.ruled(HOUSE).cards(Role.HAND)) == parse_cards("W2")
    assert faces(photo.dropped) == parse_cards("G5")
    photo.restore(2)
    assert (faces(photo.ruled(HOUSE).cards(Role.HAND)), photo.dropped) == (parse_cards("G5 W2"), [])


def test_a_missed_card_joins_the_hand_the_row_or_a_match():
    photo = table()
    photo.add(Role.HAND, None, parse_card("Y1"))
    photo.add(Role.ROW, None, parse_card("Y9"))
    photo.add(Role.ROW, 0, parse_card("G3"))
    ruled = photo.ruled(HOUSE)
    assert (faces(ruled.cards(Role.HAND)), ruled.free_row) == (parse_cards("G5 Y1"), parse_cards("B4 Y9"))
    assert ruled.row[0].call.status is Status.WAITING
    photo.add(Role.ROW, 0, parse_card("G4"))
    assert photo.ruled(HOUSE).row[0].call.status is Status.LEGAL
    photo.make_row_card(7, HOUSE)
    assert photo.ruled(HOUSE).row[0].call.status is Status.ILLEGAL
    photo.drop(4)
    assert (faces(photo.ruled(HOUSE).cards(Role.HAND)), photo.dropped) == (parse_cards("G5"), [])
