"""What the players say is handed back to the story, and a gap in the picture costs no round."""

import pytest

from companion.game import parse_card
from companion.referee import commands
from companion.referee.undo import undoable
from companion.sight.look import Fault, View
from companion.sight.survey import ADVICE
from companion.vision.roles import Role
from tests.looks import ANN, BO, CY, DISCARDS, Table, at_place, cards
from tests.saved_games import scoring


@pytest.fixture
def table():
    return Table()


def latest(table):
    return table.follower.shown.round.moves[-1].act.id


def outcome(table):
    table.finish()
    return table.plays, table.row, table.said


def test_a_move_that_is_not_final_yet_can_be_corrected_and_stays_so(table):
    table.match(ANN, 1, "Y9")
    table.tell(commands.CorrectCard(latest(table), 1, parse_card("Y4")))
    table.wait(10)
    assert (table.lying_on("B4"), table.follower.notices) == (cards("Y4"), [])
    table.clear(ANN, 1, "G5")
    assert outcome(table) == (["Ann Y4 on B4"], "R7 G5", ["foul"])


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("how", ["named", "row set"])
def test_a_corrected_row_card_is_what_later_plays_are_judged_on(table, how, restart):
    nine = parse_card("R9")
    table.tell(
        commands.NameRowCard(table.pile("R7"), nine) if how == "named" else commands.SetRow((nine, parse_card("B4")))
    )
    if restart and how == "named":
        table.restart()
    table.wait(10)
    table.match(ANN, 0, "G9")
    table.clear(ANN, 0, "G5")
    assert outcome(table) == (["Ann G9 on R9"], "G5 B4", [])


@pytest.mark.parametrize("undo", [False, True])
def test_a_move_that_is_struck_out_stays_so_while_its_cards_lie_there(table, undo):
    table.match(ANN, 0, "G7")
    table.tell(commands.Undo(undoable(table.follower.shown).step) if undo else commands.Strike(latest(table)))
    table.wait(20)
    assert (table.lying_on("R7"), table.hands) == ([], [7, 7, 7])
    table.reach(ANN, table.take(0, 1), pause=4)
    table.match(ANN, 0, "G7")
    assert (table.lying_on("R7"), table.said) == (cards("G7"), [])


def test_a_play_that_is_tapped_in_and_then_made_counts_once(table):
    table.tell(commands.Play(table.pile("R7"), tuple(cards("G7"))))
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "G5")
    assert (*outcome(table), table.hands) == (["Ann G7 on R7"], "G5 B4", [], [6, 7, 7])


def test_a_card_said_to_be_a_new_row_card_stays_one(table):
    table.match(ANN, 0, "G7")
    table.match(ANN, 0, "Y9", 0.5)
    table.tell(
        commands.CorrectCard(latest(table), 2, None),
        commands.Clear(table.pile("R7")),
        commands.Refill(parse_card("Y9")),
    )
    table.wait(10)
    table.match(BO, 0, "B9")
    assert (table.row, table.lying_on("Y9"), table.follower.notices) == ("Y9 B4", cards("B9"), [])


def test_a_row_pile_can_be_marked_as_the_discards():
    table = Table(row="")
    for place, (face, at) in enumerate([("R7", at_place(0)), ("B4", at_place(1)), ("Y1", DISCARDS)]):
        table.put(face, at, place=place)[1]()
    table.wait(5)
    table.tell(commands.MarkDiscards(table.pile("Y1")))
    table.match(ANN, 2, "G9", 0.0)
    table.wait(10)
    roles = {str(pile.cards[-1].card): pile.role for pile in table.follower.piles}
    assert (table.row, table.said, roles) == ("R7 B4", [], {"R7": Role.ROW, "B4": Role.ROW, "G9": Role.DISCARDS})


def test_giving_the_turn_puts_the_seating_right(table):
    table.wait(5)
    table.tell(commands.GiveTurn(table.state.players[1]))
    for side, face, refill in ((ANN, "G7", "Y9"), (BO, "B9", "R5")):
        table.match(side, 0, face)
        table.clear(side, 0, refill)
    assert outcome(table)[0] == ["Bo G7 on R7", "Cy B9 on Y9"]


def test_a_round_that_the_players_ended_takes_no_more_plays_until_the_next_deal(table):
    table.match(ANN, 0, "G7")
    table.tell(commands.EndRound(table.state.players[0]))
    table.match(BO, 1, "Y9")
    table.restart()
    table.wait(5)
    table.sweep(ANN)
    table.deal("Y3 G10", ANN)
    table.match(BO, 0, "B3")
    assert (table.finish().plays, table.row, "foul" in table.said) == (["Ann G7 on R7", "Bo B3 on Y3"], "Y3 G10", False)


def moved_view(table):
    table.conditions = {"view": View(number=1)}
    for place, pile in table.piles.items():
        table.piles[place] = [table.card(str(card.card), complex(*card.at) + 2 + 1j) for card in pile]
    table.cards = [card for pile in table.piles.values() for card in pile]


@pytest.mark.parametrize("lain_s", [0, 15])
@pytest.mark.parametrize("interrupt", [Table.restart, lambda table: table.follower.read_again(), moved_view])
def test_nothing_is_counted_twice_after_an_interruption(table, interrupt, lain_s):
    table.wait(15)
    table.match(ANN, 0, "G3 G4")
    table.wait(lain_s)
    interrupt(table)
    table.wait(5)
    table.reach(ANN, table.take(0), table.put("Y9", complex(*table.piles[0][0].at)))
    said = ["trouble"] if interrupt is moved_view else []  # the seats must be learnt again
    assert (*outcome(table), table.hands) == (["Ann G3 G4 on R7"], "Y9 B4", said, [5, 7, 7])


def test_a_match_put_away_during_a_restart_is_not_taken_for_the_row(table):
    table.match(ANN, 0, "G7")
    table.wait(15)
    table.lose_picture()
    table.clear(ANN, 0, "Y9")
    table.restart()
    table.regain_picture()
    table.wait(12)
    assert outcome(table) == (["Ann G7 on R7"], "Y9 B4", [])


def test_a_gap_from_one_match_to_the_next_accuses_nobody(table):
    table.match(ANN, 0, "G7")
    table.lose_picture()
    table.clear(ANN, 0, "Y9")
    table.match(ANN, 0, "B9")
    table.regain_picture()
    table.clear(ANN, 0, "G5")
    assert outcome(table) == (["Ann G7 on R7", "Ann B9 on Y9"], "G5 B4", [])


@pytest.mark.parametrize("first", ["", "G3"])
def test_what_a_gap_may_have_hidden_is_asked_about(first):
    table = Table(discards=None)
    if first:
        table.match(ANN, 0, first, alone=True)
    table.lose_picture()
    table.match(ANN, 0, "G4" if first else "G7")
    table.clear(ANN, 0, "Y9")
    table.regain_picture()
    assert outcome(table) == ([], "Y9 B4", ["question"])


@pytest.mark.parametrize("fault", [Fault.DARK, Fault.ADRIFT, Fault.HURRIED])
def test_while_it_cannot_follow_it_says_why_once_and_books_nothing(table, fault):
    lying, table.cards, table.conditions = table.cards, [], {"fault": fault}
    table.wait(10)
    assert (table.follower.following, [line["text"] for line in table.events("trouble")]) == (
        False,
        [str(ADVICE[fault])],
    )
    table.cards, table.conditions = lying, {}
    table.wait(1)
    table.match(ANN, 0, "G7")
    assert (table.follower.following, *outcome(table)) == (True, ["Ann G7 on R7"], "R7 B4", ["trouble"])


def test_a_row_that_stays_covered_is_a_trouble(table):
    table.wait(10, at_place(0) + 0.75, CY)
    assert (table.row, table.said) == ("R7 B4", ["trouble"])


def test_a_camera_that_never_shows_a_row_says_so():
    table = Table(row="")
    table.wait(61)
    assert "No row can be seen" in table.events("trouble")[0]["text"]


def test_a_tap_while_a_rematch_is_being_dealt_does_not_begin_it(table):
    table.match(ANN, 0, "G7")
    table.follower.tap(*scoring(1, 0, 120))
    table.sweep(ANN)
    table.wait(8)
    rematches, looks = [], table.reporter.take
    table.follower._on_rematch = lambda finished, rematch: rematches.append(rematch)

    def tap_at_every_look(look):
        looks(look)
        before = len(rematches)
        table.follower.tap(commands.ChangeRules(table.follower.record.sheet.rules))
        assert len(rematches) == before

    table.reporter.take = tap_at_every_look
    table.deal("Y1 Y3")
    table.wait(15)
    assert (len(rematches), table.follower.record.sheet.lines) == (1, ())
