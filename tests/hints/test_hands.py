import pytest

from companion.game import Bonus, parse_card, parse_cards
from companion.hints.hands import Hand, follow, held_cards
from companion.referee import events
from companion.referee.calls import Status
from companion.vision import Reading
from tests.scenes import names
from tests.seen_cards import seen

HAND = Hand(tuple(parse_cards("R3 R4 B8 B8")))


def played(cards, player=0, bonus=Bonus.NONE):
    cards = tuple(parse_cards(cards))
    return events.Played(pile=1, cards=cards, status=Status.LEGAL, reason="", player=player, bonus=bonus)


@pytest.mark.parametrize(
    ("since", "left", "stale"),
    [
        ([played("R3"), played("R3 R4"), events.Cleared(pile=1)], "B8 B8", False),
        ([played("B8"), played("")], "R3 R4 B8 B8", False),
        ([played("B8"), events.Undone()], "R3 R4 B8 B8", False),
        ([events.CardAdded(pile=3, card=parse_card("B8"), from_hand=True, player=0)], "R3 R4 B8", False),
        ([played("B8", player=1), events.Drew(player=1)], "R3 R4 B8 B8", False),
        ([events.Drew(player=0)], "R3 R4 B8 B8", True),
        ([played("G1 G4", player=1, bonus=Bonus.DOUBLE)], "R3 R4 B8 B8", True),
        ([played("Y1")], "R3 R4 B8 B8", True),
        ([played("B8", player=None)], "R3 R4 B8 B8", True),
        ([events.RoundStarted(dealer=1)], "", True),
    ],
)
def test_a_known_hand_follows_its_players_plays_or_is_asked_for_again(since, left, stale):
    hand = follow(HAND, 0, since)
    assert (list(hand.cards), bool(hand.stale)) == (parse_cards(left), stale)


def test_a_held_hand_is_told_from_the_table_behind_it():
    row = [seen("R7", 0), seen("B4", 2)]
    fan = [seen(card, 0.4 * place, 3) for place, card in enumerate(["G1", "G5", "W2"])]
    assert names(held_cards(Reading(cards=(*row, *fan)))) == "G1 G5 W2"
    assert names(held_cards(Reading(cards=(*row, fan[0])), row)) == "G1"
