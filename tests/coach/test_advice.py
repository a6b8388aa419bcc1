from collections import Counter
from random import Random

import pytest

from companion.coach.advice import advise, rate, why_better
from companion.coach.position import Miss, Shown
from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_card, parse_cards
from companion.game.cards import WILD_DOS
from companion.game.round import Round
from companion.game.turn import Draw, Match, Pass, Place
from companion.words import say
from tests.coach.claims import CLAIMS, check_advice, check_comparison
from tests.coach.random_turns import TABLES, every_table, random_turns
from tests.game.positions import turn_of


def shed(suggestion):
    return [card for step in suggestion.steps if isinstance(step, Match | Place) for card in step.cards]


@pytest.mark.parametrize(
    ("rules", "row", "hand"),
    [
        (HOUSE, "R4 B9", "W2 W2 G4 Y7 B6 R8"),
        (HOUSE, "R4 B10", "W2 W2 G1 G3 Y7 B6 R5"),
        (HOUSE, "R4 B9", "W2 W2 Y7 G6 R8 B5"),
        (MATTEL, "R4 B9", "W2 W2 B7 G6 Y8 G10"),
        (MATTEL, "R4 B1", "W2 W2 R1 R3 G6 Y8 G7"),
    ],
)
def test_two_wild_dos_are_not_spent_on_each_other_needlessly(rules, row, hand):
    advice = advise(turn_of(rules, row, hand), [7])
    twins = (WILD_DOS, WILD_DOS)
    assert Match(0, twins) in [move.steps[0] for move in advice.moves]
    assert Match(0, twins) not in advice.best.steps
    assert str(advice.best.line).startswith("Two Wild DOS on the red 4 are a waste.")


@pytest.mark.parametrize(("hand", "opponents"), [("W2 W2 Y10 G10 R8 B8", [7]), ("W2 W2 G4 Y10 B10 R8", [1])])
def test_two_wild_dos_are_no_waste_as_the_only_match_or_with_somebody_about_to_go_out(hand, opponents):
    advice = advise(turn_of(HOUSE, "R4 B1", hand), opponents)
    assert advice.best.steps == (Match(0, (WILD_DOS, WILD_DOS)),)
    assert "waste" not in str(advice.best.text)


def test_the_reason_is_what_sets_a_move_above_the_runner_up():
    turn = turn_of(HOUSE, "R7 B4", "G4 W2 Y3 R9 B10 G8 Y1")
    single, pair = (next(plan for _, plan in rate(turn) if len(plan.hand) == left) for left in (6, 5))
    assert str(why_better(turn, [], pair, single)) == "It leaves you 5 cards, instead of 6."
    assert str(why_better(turn, [], single, pair)).startswith("It saves your yellow 1 and yellow 3. Small cards help")


def test_a_wild_is_not_said_to_be_saved_and_played_at_once():
    advice = advise(turn_of(HOUSE, "R8 B7", "R3 R5 G7 W2 B8 Y# G3"))
    for suggestion in (advice.best, *advice.alternatives):
        assert str(suggestion.text).count("yellow #") <= 1


def test_a_bonus_card_earned_earlier_in_the_turn_is_still_laid_down():
    moment = {"matched": True, "matched_piles": frozenset({0}), "bonus_cards_earned": 1}
    best = advise(turn_of(MATTEL, "R7 B1", "G7 Y9 Y10 B8", **moment)).best
    assert [type(step) for step in best.steps] == [Place]
    assert str(best.do).startswith("Refill the row, then lay down")


def test_a_last_card_is_not_given_what_it_has_not_been_seen_to_miss():
    turn = turn_of(HOUSE, "R1 B1", "G8 Y9")
    for missed in parse_cards("G8 Y9"):
        shown = Shown(missed=(Miss((missed,)),) * 2)
        assert advise(turn, [1], shown).best.steps == (Place((missed,)),)


@pytest.mark.parametrize(
    ("rules", "row", "hand", "wild"),
    [
        (HOUSE, "R7 B1", "R# G7 Y9 B10 G8 Y8", "R#"),
        (HOUSE, "R7 B1", "W2 Y5 Y3 Y4 B8 R6", "W2"),
        (MATTEL, "R7 B1", "R7 G# Y9 B10 G8 Y8 B9", "G#"),
        (MATTEL, "R7 B1", "G3 Y4 Y5 W2 B10 G8 B9", "W2"),
    ],
)
def test_wilds_are_kept_early_and_shed_when_an_opponent_is_on_their_last_card(rules, row, hand, wild):
    turn, card = turn_of(rules, row, hand), parse_card(wild)
    early, late = advise(turn, [7]).best, advise(turn, [1]).best
    assert card not in shed(early)
    assert f"It saves your {card.name}" in str(why_better(turn, [7], early.plan, late.plan))
    assert card in shed(late)
    assert f"your {card.name} would give them {card.points} points" in str(late.text)


@pytest.mark.parametrize(("rules", "hand"), [(HOUSE, "G# Y9"), (MATTEL, "R7 G# Y9 B9 G8")])
def test_a_hash_is_not_laid_in_the_row_for_a_last_card_to_win_on(rules, hand):
    steps = advise(turn_of(rules, "R7 B1", hand), [1]).best.steps
    assert isinstance(steps[-1], Place)
    assert parse_card("G#") not in steps[-1].cards


def test_the_last_card_kept_is_the_one_that_matches():
    best = advise(turn_of(HOUSE, "R7 B4", "G7 Y9"), [5]).best
    assert best.steps == (Place(tuple(parse_cards("Y9"))),)
    assert str(best.line) == "Your green 7 can win next turn, if the red 7 is still there."


def test_a_double_bonus_is_explained_and_highlighted():
    best = advise(turn_of(MATTEL, "B1 R7", "G10 R5 W2"), [5]).best
    assert str(best.text).startswith(
        "Put your red 5 and Wild DOS on the red 7. 5 + 2 makes 7. "
        "All one colour, so you also lay down a card and everyone else draws."
    )
    assert (best.cards, best.piles) == ((1, 2, 0), (1,))


def test_a_nudge_says_where_and_not_what():
    assert str(advise(turn_of(HOUSE, "B1 R7", "G7 Y9 Y10 B8")).nudge) == "There is a match on the red 7."


@pytest.mark.parametrize(
    ("rules", "hand", "moment", "step", "words"),
    [
        (HOUSE, "R3 B4 Y9", {}, Draw, "Your red 3 and blue 4 add up to 7, but they are not the same colour."),
        (HOUSE, "G# Y9 Y10", {}, Draw, "Your green # can go alone only on a green card."),
        (HOUSE, "Y9", {}, Draw, "The red 7 needs a 7. The blue 1 needs a 1. That ends your turn."),
        (HOUSE, "Y9 Y9 Y8", {"drawn": True}, Pass, "End your turn."),
        (MATTEL, "Y9 Y9 Y8", {}, Draw, "Then make a match, or lay down one card."),
        (MATTEL, "Y9 Y9 Y8", {"drawn": True}, Place, 'Call "DOS"'),
    ],
)
def test_with_no_match_it_says_why_and_what_to_do(rules, hand, moment, step, words):
    advice = advise(turn_of(rules, "R7 B1", hand, **moment))
    assert isinstance(advice.best.steps[0], step)
    assert str(advice.no_match) in str(advice.best.text)
    assert words in str(advice.best.text)


def test_a_card_drawn_to_the_last_one_is_not_played():
    advice = advise(turn_of(HOUSE, "R7 B1", "Y9 G7", drawn=True))
    assert (advice.best.steps, advice.no_match) == ((Pass(),), None)
    assert "wait for your next turn" in str(advice.best.line)


def test_the_call_is_due_even_on_the_way_out():
    assert 'Call "DOS"' in str(advise(turn_of(MATTEL, "R7 B1", "G3 Y4 B1 Y9")).best.text)


@pytest.mark.parametrize("opponents", [[], [None], [None, 6]])
def test_hand_sizes_that_are_not_known_are_not_spoken_of(opponents):
    assert "nearly out" not in str(advise(turn_of(HOUSE, "R7 B1", "R# Y9 B10 G8"), opponents).best.text)


@pytest.mark.parametrize(("hand", "opponents"), [("", []), ("R3", [0]), ("R3", [5] * 8)])
def test_an_impossible_position_is_bad_input(hand, opponents):
    with pytest.raises(InputError):
        advise(turn_of(HOUSE, "R7 B1", hand), opponents)


def test_a_draw_is_given_no_count_and_the_move_that_sheds_the_most_is_not_passed_over_in_silence():
    advice = advise(turn_of(MATTEL, "G1 B3", "G1 B3 R10 Y9 Y8 R6"))
    assert [len(shed(each)) for each in (advice.best, *advice.alternatives)] == [2, 4, 0]
    assert str(advice.best.line) == "It keeps your green 1 ready for the green 1 next turn."
    assert "prefers that to getting rid of more cards now, with your green 1 and yellow 8" in str(advice.best.text)
    assert str(advice.alternatives[1].line) == "It adds a card to your hand first."


@every_table
def test_every_number_is_right_at_each_step_of_whole_rounds(rules):
    """A learner who plays at random asks also in the middle of a turn, and the look back compares any two plans."""
    rng = Random(1)
    for players in (2, 4):
        round_ = Round.deal(rules, players, 0, rng)
        for _ in range(25):
            turn, opponents = round_.turn, round_.opponents
            check_advice(turn, opponents, Shown(), advise(turn, opponents))
            check_comparison(turn, opponents, rng)
            round_.play(rng.choice(turn.legal_actions()))
            if round_.winner is not None:
                break


RARE = [
    turn_of(HOUSE, "R7 B4", "G4 W2 Y3 R9 B10 G8 Y1"),
    turn_of(HOUSE, "R# B1", "G#"),
    turn_of(MATTEL, "R7 B1", "G7 Y9 B8", matched=True, bonus_cards_due=2),
    turn_of(MATTEL, "R7 B1", "G7 Y9 B8", matched=True, matched_piles=frozenset({0}), bonus_cards_earned=1),
]


def test_what_the_coach_says_is_true_and_its_line_is_short():
    checked = Counter()
    for rules in TABLES.values():
        for turn, opponents in random_turns(rules, 150):
            shown = Shown(missed=(Miss(turn.row[:1]),) if len(turn.hand) % 2 else ())
            advice = advise(turn, opponents, shown)
            checked.update(check_advice(turn, opponents, shown, advice))
            for suggestion in (advice.best, *advice.alternatives):
                assert len(str(suggestion.line).split()) <= 16 + 3 * len(shed(suggestion))
                assert say(suggestion.text, "es") != str(suggestion.text)
    for turn in RARE:
        checked.update(check_advice(turn, [], Shown(), advise(turn)))
    assert set(checked) == set(CLAIMS)
