from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, entries, parse_cards
from companion.game.entries import Seat, Seated
from companion.game.sheet import fill_in
from tests.saved_games import scored, seated

THREE = seated("Ann", "Bo", "Cy", dealer=2)


def test_totals_dealer_and_winner_follow_the_rounds():
    sheet = fill_in([THREE])
    assert (sheet.dealer, sheet.over) == (2, False)
    sheet = fill_in([THREE, scored("a", 0, 60), scored("b", 1, 99)])
    assert (sheet.totals, sheet.dealer, sheet.winners) == ({0: 60, 1: 99, 2: 0}, 1, [])
    assert sheet.after(scored("c", 0, 40)).winners == [0]


def test_editing_or_removing_a_round_changes_all_that_follows():
    won = fill_in([THREE, scored("a", 0, 60), scored("b", 0, 50)])
    edited = won.after(entries.RoundEdited(round_id="b", winner=1, points=50))
    assert (edited.totals, edited.dealer, edited.over) == ({0: 60, 1: 50, 2: 0}, 1, False)
    assert edited.after(entries.RoundEdited(round_id="a", winner=1, points=60)).winners == [1]
    emptied = won.after(entries.RoundRemoved(round_id="b")).after(entries.RoundRemoved(round_id="a"))
    assert (emptied.rounds, emptied.dealer) == ((), 2)


def test_a_round_keeps_its_cards_only_while_they_add_up_to_it():
    sheet = fill_in([THREE, replace(scored("a", 0, 7), cards=tuple(parse_cards("R7")))])
    assert sheet.after(entries.RoundEdited(round_id="a", winner=1, points=7)).rounds[0].cards
    assert not sheet.after(entries.RoundEdited(round_id="a", winner=0, points=9)).rounds[0].cards


def test_switching_rules_keeps_the_scores_and_moves_the_target():
    sheet = fill_in([THREE, scored("a", 0, 120), replace(THREE, rules=MATTEL, dealer=None)])
    assert (sheet.totals[0], sheet.over, sheet.dealer) == (120, False, 0)


def test_a_dealer_who_sits_out_passes_the_deal_on_and_a_leaver_keeps_their_points():
    ann, bo, cy = THREE.seats
    sheet = fill_in([THREE, scored("a", 1, 30)])
    assert sheet.after(Seated(rules=HOUSE, seats=(ann, replace(bo, playing=False), cy))).dealer == 2
    left = sheet.after(Seated(rules=HOUSE, seats=(cy, ann)))
    assert (left.totals, left.names[1], left.dealer) == ({2: 0, 0: 0, 1: 30}, "Bo", 2)


def test_a_game_ended_early_goes_to_whoever_leads():
    level = fill_in([THREE, scored("a", 0, 30), scored("b", 1, 30), entries.GameEnded()])
    assert level.winners == [0, 1]
    assert not level.after(entries.GameReopened()).over
    assert fill_in([THREE, entries.GameEnded()]).winners == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (seated("Ann", " "), "Seat 2 has no name"),
        (seated("Ann", "\u200b"), "Seat 2 has no name"),
        (seated("Zoë", "zoe\u0308"), "Two players are called"),
        (seated("Ann", "B" * 25), "too long"),
        (seated("Ann", "B\ro"), "cannot be shown"),
        (seated("Ann"), "2 to 8 players"),
        (seated(*"ABCDEFGHI"), "2 to 8 players"),
        (seated("Ann", "Bo", dealer=5), "dealer"),
        (Seated(rules=HOUSE, seats=(Seat(player=0, name="A"), Seat(player=0, name="B"))), "two seats"),
        (scored("a", 0, 5), "already"),
        (scored("b", 7, 5), "one of the players"),
        (scored("b", 0, -1), "from 0"),
        (entries.RoundRemoved(round_id="x"), "no longer"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(entry, cause):
    with pytest.raises(InputError, match=cause):
        fill_in([THREE, scored("a", 0, 1), entry])


def test_the_deal_of_one_who_leaves_passes_to_the_next_player():
    four = seated("Ann", "Bo", "Cy", "Di")
    ann, _, cy, di = four.seats
    sheet = fill_in([four, scored("a", 1, 30), replace(four, seats=(ann, cy, di))])
    assert sheet.dealer == 2
    assert sheet.after(replace(four, seats=(ann, di))).dealer == 3
    assert sheet.after(replace(four, seats=(cy, di, ann))).dealer == 2


def test_a_removed_round_is_put_back_in_its_place():
    whole = fill_in([THREE, scored("a", 0, 60), scored("b", 1, 50)])
    assert whole.after(entries.RoundRemoved(round_id="a"), scored("a", 0, 60)) == whole


def test_rounds_after_the_target_was_reached_are_known_but_still_count():
    sheet = fill_in([replace(THREE, rules=MATTEL), scored("a", 0, 110), scored("b", 1, 130), scored("c", 1, 90)])
    assert sheet.late_rounds == ()
    edited = sheet.after(entries.RoundEdited(round_id="a", winner=0, points=205))
    assert (edited.late_rounds, edited.winners) == (sheet.rounds[1:], [1])


def test_a_late_joiner_was_not_at_the_table_in_earlier_rounds():
    sheet = fill_in([seated("Ann", "Bo"), scored("a", 0, 5), THREE, scored("b", 1, 5)])
    assert (sheet.at_table("a"), sheet.at_table("b")) == ((0, 1), (0, 1, 2))
    assert (sheet.player_named(" CY"), sheet.player_named("Di")) == (2, None)
