"""A score belongs to its round, whoever enters it and whenever."""

from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.game import parse_card
from companion.record.count import Count, Missing, Snag
from companion.referee import commands as say
from tests.saved_games import ANN, BO, CY, Game, cards, told


@pytest.fixture
def game():
    return Game().play(1, "G7")


def rounds(game):
    return [
        (played.deal, played.score and not played.removed and played.score.points, *told(played, game.record))
        for played in game.record.rounds
    ]


def test_a_sure_count_is_booked_and_the_winner_deals(game):
    game.show(ANN, bo="R3 W2", cy="B#")
    [line] = game.sheet.lines
    assert [(hand.player, hand.points, hand.cards) for hand in line.score.hands] == [
        (BO, 23, cards("R3 W2")),
        (CY, 40, cards("B#")),
    ]
    assert (game.said(), game.record.round.dealer, game.table.on_turn, game.record.to_be_checked) == ([], ANN, BO, [])


def test_a_snag_is_asked_about_and_settled_on_the_table(game):
    game.show(ANN, Snag(Missing.HAND, CY), bo="R3")
    assert (game.said(), game.sheet.lines) == (["question: Cy, lay your cards on the table."], ())
    assert game.show(ANN, bo="R3", cy="G5").sheet.totals[ANN] == 8


@pytest.mark.parametrize("hands", [{"bo": "R3"}, {"bo": "R3", "cy": "G5 ?"}])
def test_a_count_with_a_gap_is_never_booked(game, hands):
    assert game.show(ANN, **hands).sheet.lines == ()


def test_a_round_that_nobody_settles_waits_and_wins_nothing(game):
    game.show(ANN, Snag(Missing.HAND, CY), bo="B# R# Y#").deal("Y1 Y3").play(1, "G1", BO).show(BO, ann="R5", cy="R5")
    [waiting] = game.record.to_be_checked
    assert (waiting.number, waiting.count.points, game.sheet.over, game.sheet.lines[0].number) == (1, 120, False, 2)
    game.tap(say.StartCount(1), say.Recount(1, Count.tap_in, (CY, parse_card("R1"))))
    assert game.tap(say.SaveCount(1, game.record.rounds[0].count)).sheet.winners == [ANN]


def test_a_card_that_is_laid_down_late_changes_the_cameras_own_score(game):
    assert game.show(ANN, bo="R3", cy="G5").show(ANN, bo="R3", cy="G5 W2").sheet.totals[ANN] == 28
    game.show(ANN, Snag(Missing.FACE, CY), bo="R3", cy="G5 W2 ?")
    assert (game.sheet.lines, len(game.record.to_be_checked)) == ((), 1)


def test_an_undone_score_is_not_booked_again_by_the_camera(game):
    game.show(ANN, bo="R3", cy="G5").undo()
    game.show(ANN, bo="R3", cy="G5 G1")
    assert (game.sheet.lines, game.record.to_be_checked[0].count.points) == ((), 9)


def test_what_the_players_enter_wins_over_the_camera(game):
    game.tap(say.StartCount(1), say.Recount(1, Count.type_total, (BO, "30"))).show(ANN, bo="R3", cy="G5")
    assert (game.sheet.lines, game.record.round.count.points) == ((), 35)
    assert game.tap(say.SaveCount(1, game.record.round.count)).show(ANN, bo="R3", cy="G5").sheet.totals[ANN] == 35


def test_going_back_to_the_game_changes_nothing(game):
    table = game.see(say.Clear(1), say.Refill(parse_card("Y9"), 3)).table
    game.tap(say.StartCount(1)).tap(say.DropCount(1, game.record.round.count))
    assert (game.table, game.record.round.count, game.hands[ANN]) == (table, None, 6)


@pytest.mark.parametrize("how", [Game.undo, lambda game: game.tap(say.RemoveRound(1))], ids=["undone", "removed"])
@pytest.mark.parametrize("dealt_on", [False, True])
def test_a_score_that_is_entered_again_keeps_its_moves(game, how, dealt_on):
    game.score(ANN, 10)
    how(game.deal("Y1 Y3") if dealt_on else game)
    assert rounds(game.score(ANN, 12))[0] == (1, 12, "1 Ann G7 on R7 legal")


def test_scores_typed_in_after_two_filmed_rounds_go_to_them_in_order(game):
    game.deal("Y1 Y3").play(2, "G3", BO).score(ANN, 10).score(BO, 20).score(CY, 5)
    assert rounds(game) == [(1, 10, "1 Ann G7 on R7 legal"), (2, 20, "1 Bo G3 on Y3 legal"), (3, 5)]


def test_the_scored_round_that_still_lies_there_is_not_played_again(game):
    game.score(ANN, 10).see(say.SetRow(cards("R7 B4"), (1, 2))).play(1, "G7")
    assert (len(game.record.rounds), game.see(say.SetRow(cards("Y1 B4"), (3, 4))).row) == (1, ["Y1", "B4"])


def test_a_count_is_saved_only_once_and_only_as_it_was_seen(game):
    game.tap(say.StartCount(1), say.Recount(1, Count.choose_winner, (ANN,)))
    looked_at = game.tap(say.Recount(1, Count.tap_in, (BO, parse_card("W2")))).record.round.count
    for stale in (say.SaveCount, say.DropCount):
        with pytest.raises(InputError, match="changed the count"):
            game.tap(stale(1, replace(looked_at, winner=CY)))
    assert len(game.tap(say.SaveCount(1, looked_at)).tap(say.SaveCount(1, looked_at)).sheet.lines) == 1
    with pytest.raises(InputError, match="no longer being scored"):
        game.tap(say.Recount(1, Count.tap_in, (BO, parse_card("W2"))))


def test_an_abandoned_round_scores_nothing_and_an_ended_game_takes_no_more(game):
    game.tap(say.StartCount(1), say.RemoveRound(1))
    assert (game.record.to_be_checked, game.record.round.number, game.record.round.dealer) == ([], 1, CY)
    with pytest.raises(InputError, match="over"):
        game.tap(say.EndGame()).score(ANN, 5)
    assert game.tap(say.ReopenGame()).score(ANN, 5).sheet.lines[0].number == 1
