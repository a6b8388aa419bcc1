import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card
from companion.game.seating import Chair
from companion.referee import commands as say
from companion.referee.undo import undoable
from tests.saved_games import ANN, BO, Game, cards


def test_a_pair_is_taken_back_whole_and_stays_so_while_it_lies_there():
    game = Game(rules=MATTEL, row="R8 B4").play(1, "G3").play(1, "G3 Y5")
    assert game.undo() == "Undo green 3 + yellow 5"
    game.see(say.SetRow(cards("R8 B4"), (1, 2))).play(1, "G3").play(1, "G3 Y5")  # as after a pause
    assert (game.moves, game.hands[ANN], undoable(game.record)) == ([], 7, None)
    assert game.see(say.TakeBack(1)).play(1, "G3 Y5").moves == ["1 Ann G3 Y5 on R8 legal"]


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ([say.Play(2, cards("G4")), say.Clear(2), say.Refill(parse_card("Y1"))], "Undo green 4"),
        ([say.Draw(BO)], "Undo Bo's draw"),
        ([say.GiveTurn(BO)], "Undo the change of turn"),
        ([say.SetHand(BO, 3)], "Undo Bo's count"),
        ([say.MissCall(BO)], 'Undo Bo\'s missed "DOS"'),
        ([say.Allow(2)], 'Undo "Allow it"'),
        ([say.Strike(2)], 'Undo "That did not happen"'),
        ([say.TakeBack(1)], "Undo taking back"),
        ([say.CorrectCard(2, 1, parse_card("R7"))], "Undo the correction"),
        ([say.NameRowCard(1, parse_card("R9"))], "Undo the correction"),
        ([say.MarkDiscards(1)], "Undo the discard pile"),
        ([say.Place(parse_card("Y1"))], "Undo the yellow 1 in the row"),
        ([say.SetRow(cards("Y1 Y3"))], "Undo the new row"),
        ([say.EndRound()], "Undo ending the round"),
        ([say.RemoveRound(1)], "Undo removing round 1"),
    ],
)
def test_it_says_what_it_takes_back_and_takes_back_just_that(said, label):
    game = Game(rules=MATTEL).play(1, "G9")
    before = game.table, game.moves, game.said()
    assert (game.tap(*said).undo(), (game.table, game.moves, game.said())) == (label, before)


def test_it_takes_back_what_the_button_named_although_play_has_gone_on_and_only_once():
    game = Game().see(say.Draw(ANN))
    named = say.Undo(undoable(game.record).step)
    assert game.play(1, "G7", BO).tap(named).moves == ["1 Bo G7 on R7 legal"]
    with pytest.raises(InputError, match="undone already"):
        game.tap(named)


def test_it_passes_over_a_new_name():
    game = Game().play(1, "G7").tap(say.SeatPlayers((Chair("Anna", 0), Chair("Bo", 1), Chair("Cy", 2)), HOUSE))
    assert (game.undo(), game.moves, game.sheet.names[ANN]) == ("Undo green 7", [], "Anna")


def test_it_reaches_the_last_score_but_not_the_moves_before_it():
    game = Game().play(1, "G7").show(ANN, bo="R3", cy="W2").deal("Y1 Y3")
    assert ("round 1" in game.undo(), game.sheet.totals[ANN], undoable(game.record)) == (True, 0, None)
