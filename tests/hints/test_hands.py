import threading
from types import SimpleNamespace

import pytest

from companion.game import MATTEL, parse_card, parse_cards
from companion.game.seating import Chair
from companion.game.turn import Match
from companion.hints import showing
from companion.hints.hand import HandNotes
from companion.hints.held_cards import hand_photo
from companion.hints.onlooker import shown_to
from companion.hints.request import HintRequest, Phase
from companion.hints.showing import Showing
from companion.referee import commands as say
from companion.vision import Reading
from tests.saved_games import ANN, BO, Game, cards, row_of
from tests.scenes import names
from tests.seen_cards import outline, seen, still


def noted(game, hand):
    notes = HandNotes(lambda: game.record, ANN)
    notes.take_cards(parse_cards(hand))
    return notes


def played(written, player=ANN):
    return say.Play(1, cards(written), player)


@pytest.mark.parametrize(
    ("since", "left", "drawn", "stale"),
    [
        ([played("R3"), played("R3 R4"), say.Clear(1)], "B8 B8", 0, False),
        ([played("B8"), say.TakeBack(1)], "R3 R4 B8 B8", 0, False),
        ([played("B8"), say.Strike(2)], "R3 R4 B8 B8", 0, False),
        ([say.Place(parse_card("B8"), ANN, 3)], "R3 R4 B8", 0, False),
        ([played("B8", BO), say.Draw(BO)], "R3 R4 B8 B8", 0, False),
        ([say.SeatPlayers((Chair("Bo", 1), Chair("Anna", 0)), MATTEL)], "R3 R4 B8 B8", 0, False),
        ([say.Draw(ANN)], "R3 R4 B8 B8", 1, False),
        ([say.Draw(ANN), played("G7")], "R3 R4 B8 B8", 0, False),
        ([played("R1 R6", BO), say.Draw(ANN, owed=True)], "R3 R4 B8 B8", 1, False),
        ([say.MissCall(ANN)], "R3 R4 B8 B8", 2, False),
        ([say.SetRow(cards("G5 R7"), (2, 1))], "R3 R4 B8 B8", 0, False),
        ([say.SetRow(cards("R7 Y9"), (1, 3))], "R3 R4 B8 B8", 0, True),
        ([played("R3"), say.Credit(2, BO)], "R3 R4 B8 B8", 0, False),
        ([played("Y1")], "R3 R4 B8 B8", 0, True),
        ([played("B8", None)], "R3 R4 B8 B8", 0, True),
        ([say.Draw(BO), say.Deal()], "", 0, True),
    ],
)
def test_a_known_hand_follows_its_players_plays_or_is_asked_for_again(since, left, drawn, stale):
    notes = noted(game := Game(("Ann", "Bo"), MATTEL, "R7 G5"), "R3 R4 B8 B8")
    hand = notes.now(game.see(*since).record)
    assert (list(hand.cards), hand.drawn, bool(hand.stale)) == (parse_cards(left), drawn, stale)


def test_a_hand_shown_half_way_through_a_pair_loses_only_the_second_card():
    notes = noted(game := Game().play(1, "R3"), "R4 B8")
    hand = notes.now(game.play(1, "R3 R4").record)
    assert (list(hand.cards), hand.stale) == (parse_cards("B8"), None)


def test_the_coach_is_told_what_has_gone_and_what_the_next_player_left():
    game = Game(("Ann", "Bo"), MATTEL, "R7 G5").play(1, "G3 R4").see(say.Clear(1), say.Draw(BO), say.GiveTurn(ANN))
    shown, five = shown_to(ANN, game.record.round), (parse_card("G5"),)
    assert (list(shown.gone), shown.missed) == (parse_cards("R7 G3 R4"), ((five, 1), (five, 0)))
    assert shown_to(ANN, game.deal().record.round) == ((), (), ())


class Unwatched(Game):
    now = property(lambda self: SimpleNamespace(record=self.record, following=False))
    tell = Game.tap


def test_the_tables_undo_takes_back_the_whole_of_a_hints_play():
    game = Unwatched(row=None).tap(row_of("R7 B4"))
    request = HintRequest(game, ANN)
    request.hand.take_cards(hand := parse_cards("G7 Y9 Y10 R8 G8"))
    situation = request.situation()
    request.play(situation.turn, [Match(0, cards("G7"))])
    assert (game.row, request.situation().phase) == (["B4"], Phase.REFILL)
    assert (game.undo(), game.row, list(request.situation().hand.cards)) == ("Undo green 7", ["R7", "B4"], hand)


def test_a_row_of_one_card_is_completed_before_any_advice():
    request = HintRequest(Unwatched(row=None), ANN)
    request.hand.take_cards(parse_cards("G7 Y9 Y10"))
    request.tap_row(parse_card("B4"))
    request.start_turn()
    assert request.situation().phase is Phase.REFILL
    request.name_refill(parse_card("R7"))
    assert "green 7" in str(request.situation().advice.best.do)


def fan(cards, x, y=0):
    return [seen(card, x + 0.4 * place, y) for place, card in enumerate(cards.split())]


ROW = [seen("R7", 0), seen("B4", 2)]


@pytest.mark.parametrize("row_is_known", [True, False])
@pytest.mark.parametrize("hand", ["G1 G5", "G1 G5 W2 Y9"])
def test_a_hand_that_is_held_up_is_read_and_stays_hidden_until_it_has_gone(monkeypatch, hand, row_is_known):
    monkeypatch.setattr(showing, "_READ_EVERY_S", 0)
    monkeypatch.setattr(showing, "_WAIT_S", 0)
    held, blurred, played = fan(hand, 0, 4), [seen(None, 0, 4, confidence=0.2)], [seen("G1", 2, 0.5)]
    # Up before the tap, then long in view, out of focus, lost with the picture, and down with one card played.
    views, read = iter([*[held] * 50, *[blurred] * 20, *[None] * 20, held, *[played] * 20]), []

    def look():
        return None if (cards := next(views)) is None else Reading(cards=(*ROW, *cards))

    watching = threading.Thread(target=Showing(look, ROW * row_is_known, read.append).watch)
    watching.start()
    watching.join()
    assert ([names(cards) for cards in read], len(list(views))) == ([hand], 15)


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
