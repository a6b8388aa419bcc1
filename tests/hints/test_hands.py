import pytest

from companion.game import MATTEL, Bonus, parse_card, parse_cards
from companion.hints.hand import Hand, Noted, follow
from companion.hints.held_cards import hand_photo, held_up
from companion.hints.remembering import shown_to
from companion.referee import events
from companion.record.entries import Status
from companion.vision import Reading
from tests.scenes import names
from tests.seen_cards import outline, seen, still

HAND = Hand(tuple(parse_cards("R3 R4 B8 B8")))
DEALT = [
    events.TableSet(rules=MATTEL, players=("Ann", "Bo")),
    events.RoundStarted(dealer=1),
    events.RowRead(piles=(1, 2), cards=tuple(parse_cards("R7 G5"))),
]


def played(cards, player=0, bonus=Bonus.NONE):
    cards = tuple(parse_cards(cards))
    return events.Played(pile=1, cards=cards, status=Status.LEGAL, reason="", player=player, bonus=bonus)


@pytest.mark.parametrize(
    ("since", "left", "drawn", "stale"),
    [
        ([played("R3"), played("R3 R4"), events.Cleared(pile=1)], "B8 B8", 0, False),
        ([played("B8"), played("")], "R3 R4 B8 B8", 0, False),
        ([played("B8"), events.Undone()], "R3 R4 B8 B8", 0, False),
        ([events.CardAdded(pile=3, card=parse_card("B8"), from_hand=True, player=0)], "R3 R4 B8", 0, False),
        ([played("B8", player=1), events.Drew(player=1)], "R3 R4 B8 B8", 0, False),
        ([events.TableSet(rules=MATTEL, players=("Anna", "Bo"))], "R3 R4 B8 B8", 0, False),
        ([events.Drew(player=0)], "R3 R4 B8 B8", 1, False),
        ([events.Drew(player=0), played("G7")], "R3 R4 B8 B8", 0, False),
        ([played("R1 R6", player=1, bonus=Bonus.DOUBLE), events.Drew(player=0)], "R3 R4 B8 B8", 1, False),
        ([events.CallMissed(player=0)], "R3 R4 B8 B8", 2, False),
        ([events.RowRead(piles=(2, 1), cards=tuple(parse_cards("G5 R7")))], "R3 R4 B8 B8", 0, False),
        ([events.RowRead(piles=(1, 3), cards=tuple(parse_cards("R7 Y9")))], "R3 R4 B8 B8", 0, True),
        ([played("R3"), events.MoveCorrected(move=3, seat=1, target=None, cards=())], "R4 B8 B8", 0, True),
        ([played("Y1")], "R3 R4 B8 B8", 0, True),
        ([played("B8", player=None)], "R3 R4 B8 B8", 0, True),
        ([events.RoundStarted(dealer=1)], "", 0, True),
    ],
)
def test_a_known_hand_follows_its_players_plays_or_is_asked_for_again(since, left, drawn, stale):
    hand = follow([Noted(HAND, 0, len(DEALT))], 0, [*DEALT, *since])
    assert (list(hand.cards), hand.drawn, bool(hand.stale)) == (parse_cards(left), drawn, stale)


def test_a_hand_shown_half_way_through_a_pair_loses_only_the_second_card():
    log = [*DEALT, played("R3"), played("R3 R4")]
    hand = follow([Noted(Hand(tuple(parse_cards("R4 B8"))), 0, len(log) - 1)], 0, log)
    assert (list(hand.cards), hand.stale) == (parse_cards("B8"), None)


def test_the_coach_is_told_what_has_gone_and_what_the_next_player_left():
    ann = [played("R3 R4"), events.Cleared(pile=1), events.TurnPassed(player=1)]
    bo = [events.Drew(player=1), events.TurnPassed(player=0)]
    shown, five = shown_to(0, [*DEALT, *ann, *bo]), (parse_card("G5"),)
    assert (list(shown.gone), shown.missed) == (parse_cards("R7 R3 R4"), ((five, 1), (five, 0)))
    assert shown_to(0, [*DEALT, *ann, *bo, events.RoundStarted(dealer=0)]) == ((), (), ())


def fan(cards, x, y=0):
    return [seen(card, x + 0.4 * place, y) for place, card in enumerate(cards.split())]


def test_a_held_hand_is_told_from_the_table_behind_it():
    row = [seen("R7", 0), seen("B4", 2)]
    assert names(held_up(Reading(cards=(*row, *fan("G1 G5 W2", 0, 3), seen("Y9", 3, 3))), row)) == "G1 G5 W2 Y9"


@pytest.mark.parametrize(
    ("cards", "backs", "held", "left_out"),
    [
        ([*fan("R3 G5 Y3 B5", 0), *fan("G7 B8 Y#", 4)], [], "R3 G5 Y3 B5 G7 B8 Y#", ""),
        ([*fan("R3 G5 Y3 B5 G3", 0), seen("G7", 4)], [], "R3 G5 Y3 B5 G3 G7", ""),
        ([seen("R3", 0), seen("G5", 1.2), seen("Y3", 0, 2), seen("B5", 1.2, 2)], [], "R3 G5 Y3 B5", ""),
        ([seen("R8", 0), seen("B7", 1.7), *fan("G7 Y5", 0, 4)], [outline(-3, 0)], "G7 Y5", "R8 B7"),
        ([seen("R8", 0), seen("B7", 1.7), *fan("G7 Y5 Y3 W2 B#", 0, 4)], [], "G7 Y5 Y3 W2 B#", "R8 B7"),
    ],
)
def test_a_photo_is_all_hand_unless_it_shows_the_table_too(cards, backs, held, left_out):
    photo = hand_photo(still(*cards, backs=tuple(backs)))
    assert (names(photo.held), names(photo.left_out)) == (held, left_out)
