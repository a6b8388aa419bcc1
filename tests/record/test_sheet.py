from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL
from companion.game.seating import Chair
from companion.referee import commands as say
from tests.saved_games import ANN, BO, CY, PLAYERS, Game, seating


def game_of(*rounds, names=PLAYERS, rules=HOUSE):
    game = Game(names, rules, row=None)
    for winner, points in rounds:
        game.score(winner, points)
    return game


def reseat(game, *chairs):
    return game.tap(say.SeatPlayers(tuple(Chair(one) if isinstance(one, str) else one for one in chairs), HOUSE))


def totals(game):
    return [(game.sheet.names[player], total) for player, total in game.sheet.totals.items()]


def test_totals_dealer_and_winner_follow_the_rounds():
    assert game_of().record.round.dealer == CY
    game = game_of((ANN, 60), (BO, 99))
    assert (game.sheet.totals, game.record.round.dealer, game.sheet.winners) == ({0: 60, 1: 99, 2: 0}, BO, [])
    assert game.score(ANN, 40).sheet.winners == [ANN]


def test_editing_or_removing_a_round_changes_all_that_follows():
    game = game_of((ANN, 60), (ANN, 50)).tap(say.EditScore(2, BO, 50))
    assert (game.sheet.totals, game.table.on_turn, game.sheet.over) == ({0: 60, 1: 50, 2: 0}, CY, False)
    whole = game.tap(say.EditScore(1, BO, 60)).sheet
    assert whole.winners == [BO]
    game.tap(say.RemoveRound(2), say.RemoveRound(1))
    assert (game.sheet.lines, game.record.round.dealer) == ((), CY)
    assert game.tap(say.PutBack(2), say.PutBack(1)).sheet == whole


def test_a_round_keeps_its_hands_only_while_they_explain_it():
    game = Game().show(ANN, bo="R7", cy="R1")
    assert game.tap(say.EditScore(1, ANN, 8)).sheet.lines[0].score.hands
    assert not game.tap(say.EditScore(1, BO, 8)).sheet.lines[0].score.hands


def test_switching_rules_keeps_the_scores_and_moves_the_target():
    sheet = game_of((ANN, 120)).tap(say.ChangeRules(MATTEL)).sheet
    assert (sheet.totals[ANN], sheet.over) == (120, False)


def test_points_follow_the_person_when_names_are_retyped_to_swap_chairs():
    game = reseat(game_of((ANN, 30)), Chair("bo", ANN), Chair("Ann", BO), Chair("Cyrus", CY))
    assert totals(game) == [("bo", 0), ("Ann", 30), ("Cyrus", 0)]


def test_whoever_leaves_stays_on_the_sheet_and_comes_back_to_their_points():
    game = reseat(game_of((BO, 30)), "Ann", "Di")
    assert totals(game) == [("Ann", 0), ("Di", 0), ("Bo", 30), ("Cy", 0)]
    with pytest.raises(InputError, match="Bo has played in this game and left"):
        reseat(game, Chair("bo", ANN), "Di")
    assert totals(reseat(game, "BO", "Di"))[0] == ("BO", 30)


def test_the_deal_of_one_who_sits_out_or_leaves_passes_to_the_next_player():
    game = game_of((BO, 30), names=(*PLAYERS, "Di"))
    assert reseat(game, "Ann", Chair("Bo", playing=False), "Cy", "Di").record.round.dealer == CY
    assert reseat(game, "Ann", "Di").record.round.dealer == 3
    assert reseat(game, Chair("Ann", deals=True), "Di").record.round.dealer == ANN


def test_a_game_ended_early_goes_to_whoever_leads():
    game = game_of((ANN, 30), (BO, 30)).tap(say.EndGame())
    assert (game.sheet.winners, game.tap(say.ReopenGame()).sheet.over) == ([ANN, BO], False)
    assert game_of().tap(say.EndGame()).sheet.winners == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (seating("Ann", " "), "Seat 2 has no name"),
        (seating("Ann", "\u200b"), "Seat 2 has no name"),
        (seating("Zoë", "zoe\u0308"), "Two players are called"),
        (seating("Ann", "B" * 25), "too long"),
        (seating("Ann", "B\ro"), "cannot be shown"),
        (seating("Ann"), "2 to 8 players"),
        (seating(*"ABCDEFGHI"), "2 to 8 players"),
        (say.SeatPlayers((Chair("A"), Chair("B"), Chair("C", playing=False, deals=True)), HOUSE), "dealer"),
        (say.PutBack(1), "already"),
        (say.EditScore(1, 7, 5), "one of the players"),
        (say.EditScore(1, 0, -1), "from 0"),
        (say.RemoveRound(9), "no longer"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(command, cause):
    with pytest.raises(InputError, match=cause):
        game_of((ANN, 1)).tap(command)


def test_rounds_after_the_target_was_reached_are_known_but_still_count():
    game = game_of((ANN, 110), (BO, 130), (BO, 90), rules=replace(MATTEL, target=200))
    assert game.sheet.late_lines == ()
    sheet = game.tap(say.EditScore(1, ANN, 205)).sheet
    assert (sheet.late_lines, sheet.winners) == (sheet.lines[1:], [BO])


def test_a_late_joiner_was_not_at_the_table_in_earlier_rounds():
    sheet = reseat(game_of((ANN, 5), names=PLAYERS[:2]), *PLAYERS).score(BO, 5).sheet
    assert [line.at_table for line in sheet.lines] == [(0, 1), (0, 1, 2)]
    assert (sheet.player_named(" CY"), sheet.player_named("Di")) == (2, None)
