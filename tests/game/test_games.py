from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.cards import full_deck
from companion.game.round import Round
from companion.game.seating import first_dealer
from companion.game.turn import Draw, Match, Pass
from tests.game.positions import match, place, table, written
from tests.saved_games import Game

both_rules = pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=["house", "mattel"])


def play_at_random(round_, rng, deck):
    cards = Counter(deck)
    for _ in range(20_000):
        actions = round_.turn.legal_actions()
        matches = [action for action in actions if isinstance(action, Match)]
        round_.play(rng.choice(matches if matches and rng.random() < 0.9 else actions))
        places = [*round_.hands, round_.row, round_.played, round_.stock, round_.discards]
        assert sum(map(len, places)) == len(deck)
        if round_.winner is not None or rng.random() < 0.1:
            assert Counter(card for cards in places for card in cards) == cards
        if round_.winner is not None:
            assert [seat for seat, hand in enumerate(round_.hands) if not hand] == [round_.winner]
            return
    pytest.fail("The round did not finish.")


@both_rules
@pytest.mark.parametrize("players", range(2, 9))
def test_random_games_keep_every_card_and_reach_the_target(rules, players):
    rng = Random(players)
    game = Game("ABCDEFGH"[:players], rules, row=None)
    while not game.sheet.over:
        assert max(game.sheet.totals.values()) < rules.target
        round_ = Round.deal(rules, players, game.record.round.dealer, rng)
        assert ([len(hand) for hand in round_.hands], len(round_.row)) == ([7] * players, 2)
        assert round_.player == game.table.on_turn
        play_at_random(round_, rng, full_deck())
        assert game.score(round_.winner, round_.points).record.round.dealer == round_.winner
    assert game.sheet.totals[game.sheet.winners[0]] >= rules.target


@both_rules
def test_a_deck_of_112_plays(rules):
    deck, rng = full_deck() + parse_cards("R10 R10 R10 W2"), Random(112)
    play_at_random(Round.deal(replace(rules, deck_size=112), 4, 0, rng, deck), rng, deck)


def test_a_count_of_copies_never_makes_a_play_illegal():
    round_ = table(HOUSE, "R5 R10", "R5 R5 R5 R5 R5", "R5")
    match(round_, "R5 R5", on="R10")
    assert len(round_.hands[0]) == 3


def test_an_empty_stock_is_replaced_by_the_discards():
    round_ = table(HOUSE, "R7 B4", "G3 G4 R9 R9 R9", "B8", stock="")
    match(round_, "G3 G4", on="R7")
    assert sorted(map(str, [round_.row[0], *round_.stock])) == ["G3", "G4", "R7"]
    assert round_.discards == []


@both_rules
def test_with_no_card_to_draw_the_turn_goes_on_as_if_drawn(rules):
    round_ = table(rules, "R7 B4", "R9 R9 B9", "B8", stock="")
    round_.play(Draw())
    assert written(round_.hands[0]) == "R9 R9 B9"
    if rules is HOUSE:
        round_.play(Pass())
    else:
        place(round_, "R9")
    assert round_.player == 1


@pytest.mark.parametrize(("rules", "target"), [(HOUSE, 100), (MATTEL, 200), (replace(HOUSE, target=50), 50)])
def test_the_game_ends_when_a_total_reaches_the_target(rules, target):
    game = Game(rules=rules).score(2, target - 1).score(1, 30)
    assert (game.sheet.totals, game.sheet.winners) == ({0: 0, 1: 30, 2: target - 1}, [])
    assert game.score(2, 1).sheet.winners == [2]


@both_rules
def test_anybody_may_deal_first(rules):
    assert {first_dealer(rules, 4, Random(seed)) for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize("players", [0, 1, 9])
def test_a_table_has_two_to_eight_players(players):
    with pytest.raises(InputError, match="2 to 8 players"):
        Round.deal(HOUSE, players, 0, Random(0))


def test_too_small_a_deck_is_bad_input():
    with pytest.raises(InputError, match="too few"):
        Round.deal(HOUSE, 2, 0, Random(0), full_deck()[:15])
