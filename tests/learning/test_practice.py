from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.round import Round
from companion.game.turn import Draw, Match, Pass, Place
from companion.learning.look_back import MOST_SLIPS, look_back
from companion.learning.narration import what_followed, what_now, what_was_done
from companion.learning.playthrough import YOU, Playthrough, SayDos
from companion.learning.practice import Level, Practice, brisk_deal, ends_soon
from companion.words import LANGUAGES, say
from tests.learning.options import EVERY_RULES
from tests.learning.players import careless, following_hints, played_out


def position(rules, row, hand, other="Y10 G9 R7 B9 G7", stock="B1 R1 G1 Y1 B1 R1"):
    hands = [parse_cards(hand), parse_cards(other)]
    return Playthrough(Round(rules, hands=hands, row=parse_cards(row), stock=parse_cards(stock), rng=Random(0)))


def put(cards, pile):
    return Match(pile, tuple(parse_cards(cards)))


def after(play, *moves):
    for move in moves:
        play = play.after(move)
    return play


def told(step):
    return " ".join(map(say, (what_was_done(step), *what_followed(step))))


@pytest.mark.parametrize("number", range(12))
def test_a_careless_round_ends_and_every_step_is_told_truly(number):
    rng = Random(number)
    rules = rng.choice(EVERY_RULES) if number > 3 else (HOUSE, MATTEL)[number % 2]
    start = Practice.start(rules, 1 + number % 3, rng.choice(list(Level)), str(number))
    end, moves = played_out(start, careless(rng))
    hands = [Counter(hand) for hand in start.play.scene.hands]
    for step in end.play.steps:
        hands[step.seat] -= Counter(getattr(step.action, "cards", ()))
        hands = [hand + Counter(cards) for hand, cards in zip(hands, step.drawn, strict=True)]
        assert hands == [Counter(hand) for hand in step.scene.hands]
        assert all(
            say(line, language) for line in (what_was_done(step), *what_followed(step)) for language in LANGUAGES
        )
        if step.seat != YOU and step.action == Draw():
            assert told(step).split(". ")[0].endswith(("draws a card", "draws a card."))
    assert sum(end.wins) == 1 and not hands[end.play.winner]
    assert (SayDos() in moves) <= rules.has_call
    assert len(end.slips) <= MOST_SLIPS
    for slip in end.slips:
        assert end.back_at(slip).play.turn == slip.turn
        assert slip.turn.refusal(slip.better[0]) is None and say(slip.why, "es")


@pytest.mark.parametrize("rules", [HOUSE, MATTEL])
def test_whoever_follows_the_hints_is_told_of_no_slip(rules):
    for seed in "abc":
        end, _ = played_out(Practice.start(rules, 2, Level.EASY, seed), following_hints)
        assert end.slips == []


def test_undo_takes_back_the_computers_answer_and_the_same_move_gets_it_again():
    practice = Practice.start(MATTEL, 3, Level.EASY, "undo").after(Draw())
    move = Place(practice.play.turn.hand[:1])
    later = practice.after(move)
    assert {step.seat for step in later.news} == {0, 1, 2, 3}
    assert later.before is practice and len(practice.play.steps) == 1
    assert practice.after(move).play.steps == later.play.steps


def test_an_illegal_move_is_refused_with_the_rules_reason():
    with pytest.raises(InputError, match="Start your turn with a match or a draw"):
        Practice.start(MATTEL, 1, Level.EASY, "").after(Pass())


@pytest.mark.parametrize("computers", [0, 4])
def test_there_are_one_to_three_computer_players(computers):
    with pytest.raises(InputError, match="1 to 3"):
        Practice.start(HOUSE, computers, Level.EASY, "")


def test_the_winner_deals_the_next_round():
    end, _ = played_out(Practice.start(HOUSE, 2, Level.COACH, "deal"), following_hints)
    fresh = end.next_round()
    first = fresh.play.steps[0].seat if fresh.play.steps else YOU
    assert (first, fresh.earlier_wins, fresh.before) == ((end.play.winner + 1) % 3, end.wins, None)


def test_deals_that_drag_are_shuffled_again():
    def dragging(deal):
        return sum(not ends_soon(deal(HOUSE, 2, 1, Random(seed)), Random(-1), most_moves=60) for seed in range(80))

    assert dragging(brisk_deal) < dragging(Round.deal) / 2


def test_a_double_bonus_is_told_and_makes_a_call_due():
    play = position(MATTEL, "B9 Y6", "R10 Y7", other="B4 B5 R8 G8 G7")
    play = after(play, Draw(), Place(tuple(parse_cards("R10"))), SayDos(), put("B4 B5", 0), Pass())
    play = play.after(Place(tuple(parse_cards("R8"))))
    assert [told(step) for step in play.steps[2:]] == [
        "Bip puts a blue 4 and a blue 5 on the blue 9. Double bonus!",
        "Bip is done matching.",
        "Bip adds a red 8 to the row, for the bonus. For the double bonus, you draw a red 1. Bip calls “DOS!”",
    ]
    assert play.steps[2].scene.on_row == (tuple(parse_cards("B4 B5")), (), ())


def test_a_stall_is_told():
    play = position(replace(HOUSE, stall_circuits=1), "R3 Y3", "B9 G10 Y8", stock="R9 R10 G4 B5")
    last = after(play, Draw(), Pass(), Draw(), Pass()).steps[-1]
    assert told(last).endswith("so the row is dealt again. A green 4 and a blue 5 come up.")


@pytest.mark.parametrize(
    ("rules", "hand", "moves", "words"),
    [
        (HOUSE, "G7 B9 Y9 R10", [], "Your turn"),
        (HOUSE, "G7 B9 Y9 R10", [put("G7", 0)], "Match again"),
        (HOUSE, "G7 B9 Y9", [put("G7", 0)], "Two cards left!"),
        (HOUSE, "G8 B9 Y9", [Draw()], "or end your turn"),
        (MATTEL, "G8 B9 Y9", [Draw()], "or put one card"),
        (MATTEL, "G7 B9 Y9", [put("G7", 0)], "Call"),
        (MATTEL, "R7 B4 Y9 G9 R10", [put("R7", 0), put("B4", 1), Pass()], "Put 2 cards"),
    ],
)
def test_the_learner_is_told_what_they_may_do(rules, hand, moves, words):
    assert words in say(what_now(after(position(rules, "R7 B4", hand), *moves)))


def test_the_look_back_finds_a_certain_win_that_was_let_go():
    (slip,) = look_back(after(position(MATTEL, "R7 B4", "G3 Y4 G4"), put("G4", 1), SayDos(), Pass()).steps)
    assert (slip.number, slip.played) == (1, (put("G4", 1),))
    assert sum(len(step.cards) for step in slip.better) == 3


def test_the_look_back_takes_matches_in_any_order_as_one_choice():
    play = position(MATTEL, "R7 B9", "G3 Y4 G9 Y10 R10 G10")
    for order in ([put("G3 Y4", 0), put("G9", 1)], [put("G9", 1), put("Y4 G3", 0)]):
        assert look_back(after(play, *order, Pass()).steps) == []


def test_the_look_back_finds_a_wild_kept_while_the_other_is_nearly_out():
    play = position(HOUSE, "R8 G1", "B8 Y9 R# G10 B10", other="Y5", stock="B7 B7")
    (slip,) = look_back(after(play, put("B8", 0), Pass()).steps)
    assert slip.better == (put("R#", 0),) and "40" in say(slip.why)


def test_going_out_is_never_a_slip():
    play = after(position(MATTEL, "R7 B7", "R3 R4"), put("R3 R4", 1))
    assert play.winner == YOU and look_back(play.steps) == []
