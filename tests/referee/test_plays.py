"""What the camera or a tap says of the table, and the moves, verdicts and questions that follow."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card
from companion.game.round import Round
from companion.game.seating import Chair
from companion.lab.benchmarks.recorded_games import played_round
from companion.record.entries import Doubt
from companion.referee import commands as say
from companion.referee.notices import notices
from tests.saved_games import ANN, BO, CY, PLAYERS, Game, cards, row_of


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def mattel():
    return Game(rules=MATTEL)


@pytest.mark.parametrize("rules", [replace(HOUSE, stall_circuits=None), MATTEL], ids=lambda rules: rules.name)
@pytest.mark.parametrize("seed", range(4))
def test_a_fair_round_is_followed_as_the_engine_plays_it_and_without_a_word(rules, seed):
    game, rng = Game(rules=rules, row=None), Random(seed)
    round_ = Round.deal(rules, 3, CY, rng)
    *moves, shown = played_round(round_, count(1), rng)
    for command in moves:
        assert game.see(command).said(still_s=3) == []
    assert game.hands == [len(hand) for hand in round_.hands]
    assert game.see(shown).sheet.totals[round_.winner] == round_.points


@pytest.mark.parametrize(
    ("seen", "moves"),
    [
        (["G3", "G3 G4"], ["1 Ann G3 G4 on R7 legal"]),
        (["G9", "G7"], ["1 Ann G7 on R7 legal"]),
        (["G9", "", "G7"], ["1 Ann G9 on R7 illegal, taken back", "1 Ann G7 on R7 legal"]),
        (["R#", "R# R3"], ["1 Ann R# R3 on R7 legal"]),
        (["G7", "G7 Y9"], ["1 Ann G7 on R7 legal", "1 Ann Y9 on R7 illegal"]),
        (["G7", "G7 Y9", "", "G7"], ["1 Ann G7 on R7 legal", "1 Ann Y9 on R7 illegal, taken back"]),
    ],
)
def test_a_play_is_one_move_however_many_looks_it_took(game, seen, moves):
    for written in seen:
        game.play(1, written) if written else game.see(say.TakeBack(1))
    assert (game.moves, game.hands[ANN]) == (moves, 7 - len(seen[-1].split()))


@pytest.mark.parametrize(
    ("written", "why"),
    [("G9", "does not match"), ("G3 B4", "one colour"), ("G1 G3 G3", "never 3"), ("B#", "on a blue card")],
)
def test_a_foul_says_why_until_it_is_taken_back(game, written, why):
    [foul] = game.play(1, written, final=True).said(still_s=100)
    assert foul.startswith("foul") and why in foul and "back" in foul
    assert game.see(say.TakeBack(1)).said() == []


def test_a_foul_that_grows_is_the_same_notice(game):
    [first], [second] = (notices(game.play(1, written).record) for written in ("G9", "G9 G1"))
    assert first.key == second.key


def test_half_a_pair_waits_and_is_asked_about_if_it_is_cleared(game):
    assert (game.play(1, "G3").said(still_s=60), "needs a green 4" in game.owed) == ([], True)
    [asked] = notices(game.see(say.Clear(1), say.Refill(parse_card("Y9"), 3)).record)
    assert (asked.tone, game.said(still_s=16)) == ("question", [])
    game.tap(say.CorrectCard(*asked.answers[0].pick, parse_card("G4")))
    assert (game.moves, game.hands[ANN], game.said()) == (["1 Ann G3 G4 on R7 legal"], 5, [])


@pytest.mark.parametrize(
    ("written", "doubt", "names", "label"),
    [
        ("G9", Doubt.FIRST_CARD, "Is that a green 9?", "Yes"),
        ("G9", Doubt.ROW_CARD, "Is that a red 7?", "Yes"),
        ("G9", Doubt.NOT_PLAYED, "Was the green 9 played on the red 7?", "Yes"),
        ("G3", Doubt.HIDDEN, "hidden under the green 3", "No"),
        ("G9 Y8", Doubt.ROUND_OVER, "Is the round over?", "No"),
    ],
)
def test_a_doubt_names_its_card_and_is_a_foul_only_once_confirmed(game, written, doubt, names, label):
    [asked] = notices(game.play(1, written, doubt=doubt, final=True).record)
    assert (asked.tone, names in str(asked.text)) == ("question", True)
    game.tap(*next(answer.says for answer in asked.answers if str(answer.label) == label))
    assert [notice.tone for notice in notices(game.record)] == ["foul"]


def test_a_card_taken_for_a_play_can_be_the_new_row_card(game):
    [asked] = notices(game.play(1, "G9", doubt=Doubt.NOT_PLAYED).record)
    game.tap(*asked.answers[1].says)
    assert (game.row, game.moves, game.hands[ANN]) == (["G9", "B4"], [], 7)


def test_a_correction_lasts_although_the_camera_reads_on(game):
    game.play(1, "G9").tap(say.CorrectCard(game.last, 1, parse_card("G3")), say.Credit(game.last, BO))
    game.play(1, "G9", final=True).see(say.Credit(game.last, CY), say.Strike(game.last)).play(1, "G9 G4")
    assert (game.moves, game.hands) == (["1 Bo G3 G4 on R7 legal"], [7, 5, 7])


def test_a_corrected_row_card_is_what_every_play_on_it_is_judged_on(game):
    game.play(1, "G9").tap(say.NameRowCard(1, parse_card("R9"))).see(say.NameRowCard(1, parse_card("R1")))
    assert (game.moves, game.row) == (["1 Ann G9 on R9 legal"], ["R9 G9", "B4"])


def test_a_move_of_an_earlier_round_can_be_put_right_or_struck_out(game):
    first, second = game.play(1, "G9").last, game.see(say.Draw(BO)).last
    game.score(ANN, 5).deal().tap(say.CorrectCard(first, 1, parse_card("G7")), say.Strike(second))
    [move] = game.record.rounds[0].moves
    assert (move.act.id, move.act.is_match, game.hands) == (first, True, [7, 7, 7])


def test_a_foul_that_is_allowed_and_then_taken_back_leaves_the_turn_as_it_was(mattel):
    mattel.play(1, "G9").tap(say.Allow(mattel.last)).see(say.TakeBack(1))
    assert (mattel.table.on_turn, mattel.table.matched, mattel.hands[ANN]) == (ANN, False, 7)
    mattel.tap(say.Play(1, cards("G7")))
    assert mattel.moves == ["1 Ann G9 on R7 illegal, taken back", "1 Ann G7 on R7 legal"]


def test_other_rules_apply_to_what_still_lies_there(game):
    game.play(2, "G1 B3").see(say.Clear(2)).play(1, "G3 B4").tap(
        say.ChangeRules(replace(HOUSE, pairs_share_colour=False))
    )
    assert game.moves == ["1 Ann G1 B3 on B4 illegal", "1 Ann G3 B4 on R7 legal"]


def test_a_double_bonus_is_prompted_step_by_step(mattel):
    mattel.play(1, "R3 R4")
    assert (mattel.hands, "Bo and Cy each draw 1" in mattel.owed, "Ann: put one card" in mattel.owed) == (
        [5, 8, 8],
        True,
        True,
    )
    mattel.see(say.Clear(1), say.Refill(parse_card("Y9"), 3), say.Place(parse_card("G1"), ANN, 4))
    mattel.see(say.Draw(BO, owed=True), say.Draw(CY, owed=True))
    assert (mattel.hands, mattel.table.on_turn, mattel.owed) == ([4, 8, 8], BO, "Bo: match a row card, or draw.")


def test_what_rests_on_a_count_or_a_turn_is_never_a_foul(mattel):
    mattel.play(1, "G7").see(say.Clear(1))
    assert (mattel.said(still_s=5), mattel.said(still_s=9)[0][:26]) == ([], "reminder: The row is short")
    mattel.see(say.Refill(parse_card("Y9"), 3)).play(3, "Y9")
    assert mattel.said(still_s=3)[0].startswith("question: Is it still the same turn?")
    assert mattel.play(2, "G4", BO).said(still_s=3) == [
        "reminder: Ann should put a card in the row for the colour bonus."
    ]


def test_a_doubted_placement_can_be_the_discard_pile(mattel):
    [asked] = notices(mattel.see(say.Place(parse_card("G1"), ANN, 3, doubted=True)).record, still_s=3)
    mattel.tap(*asked.answers[0].says)
    assert (mattel.row, mattel.hands[ANN], mattel.moves) == (["R7", "B4"], 7, [])


def test_a_round_can_be_tapped_in_and_the_turn_passes_by_itself():
    game = Game(rules=MATTEL, row=None).tap(row_of("R7 B4"))
    seven, _ = game.table.row
    game.tap(say.Play(seven, cards("R3 R4"))).tap(say.Clear(seven), say.Refill(parse_card("Y9")))
    game.tap(say.Place(parse_card("G1"))).tap(say.Draw())
    assert (game.row, game.hands, game.table.on_turn) == (["Y9", "B4", "G1"], [4, 9, 8], BO)
    assert game.tap(say.PassTurn(BO)).tap(say.PassTurn(BO)).table.on_turn == CY


def test_an_extra_pile_is_not_replaced(game):
    game.see(say.SetHand(ANN, 2), say.Place(parse_card("G1"), ANN, 3)).play(3, "Y1", BO).see(say.Clear(3))
    assert (game.table.refills_due, game.row) == (0, ["R7", "B4"])


def test_a_player_who_joins_after_two_draws_leaves_the_round_as_it_stands(game):
    game.see(say.Draw(ANN), say.Draw(BO)).tap(say.SeatPlayers(tuple(map(Chair, (*PLAYERS, "Di"))), HOUSE))
    assert (game.hands, game.table.player, game.row, len(game.moves)) == ([8, 8, 7, None], BO, ["R7", "B4"], 2)


@pytest.mark.parametrize("has_drawn", [False, True])
def test_when_the_player_on_turn_sits_out_it_is_the_next_ones_turn(game, has_drawn):
    game.see(say.Draw(ANN), say.Draw(BO) if has_drawn else say.GiveTurn(BO))
    game.tap(say.SeatPlayers(tuple(Chair(name, playing=name != "Bo") for name in PLAYERS), HOUSE))
    assert (game.table.on_turn, game.tap(say.PassTurn(CY)).table.on_turn) == (CY, ANN)


def test_with_nobody_named_plays_are_still_judged():
    game = Game(names=()).play(1, "G7", None).play(2, "G9", None)
    assert game.moves == ["1 None G7 on R7 legal", "2 None G9 on B4 illegal"]


@pytest.mark.parametrize(
    "command",
    [
        say.Draw(7),
        say.Play(9, cards("R7")),
        say.TakeBack(1),
        say.Allow(99),
        say.SetHand(0, 500),
        say.MissCall(0),
        say.Undo(1),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_tap_that_does_not_fit_is_refused_whole_and_the_cameras_word_is_dropped(game, command):
    before = game.record
    with pytest.raises(InputError):
        game.tap(say.Draw(ANN), command)
    assert game.see(command).record is before
