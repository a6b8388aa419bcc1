import re
from collections import Counter

import pytest

from companion.coach.advice import advise
from companion.errors import InputError
from companion.game import HOUSE, MATTEL, judge, parse_card, parse_cards, points
from companion.game.cards import WILD_DOS
from companion.game.turn import Draw, Match, Pass, Place
from tests.coach.random_turns import every_table, random_turns
from tests.game.positions import turn_of

CARD = r"(?:Wild DOS|(?:red|green|blue|yellow) (?:10|\d|#))"


def shed(suggestion):
    return [card for step in suggestion.steps if isinstance(step, Match | Place) for card in step.cards]


def named(text):
    return [parse_card(name) for name in re.findall(CARD, text)]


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


@pytest.mark.parametrize(
    ("rules", "row", "hand", "wild"),
    [
        (HOUSE, "R7 B1", "R# G7 Y9 B10 G8 Y8", "R#"),
        (HOUSE, "R7 B1", "W2 Y5 Y3 Y4 B8 R6", "W2"),
        (MATTEL, "R7 B1", "R7 G# Y9 B10 G8 Y8 B9", "G#"),
        (MATTEL, "R7 B1", "R7 W2 Y9 B10 G8 Y8 B9", "W2"),
    ],
)
def test_wilds_are_kept_early_and_shed_when_an_opponent_is_on_their_last_card(rules, row, hand, wild):
    turn, card = turn_of(rules, row, hand), parse_card(wild)
    early, late = advise(turn, [7]).best, advise(turn, [1]).best
    assert card not in shed(early)
    assert f"This keeps your {card.name} for later" in early.text
    assert card in shed(late)
    assert "only 1 card left" in late.text
    assert f"{card.points} more points" in late.text


@pytest.mark.parametrize(("rules", "hand"), [(HOUSE, "G# Y9"), (MATTEL, "R7 G# Y9 B9 G8")])
def test_a_hash_is_not_laid_in_the_row_for_a_last_card_to_win_on(rules, hand):
    steps = advise(turn_of(rules, "R7 B1", hand), [1]).best.steps
    assert isinstance(steps[-1], Place)
    assert parse_card("G#") not in steps[-1].cards


def test_the_last_card_kept_is_the_one_that_matches():
    best = advise(turn_of(HOUSE, "R7 B4", "G7 Y9"), [5]).best
    assert best.steps == (Place(tuple(parse_cards("Y9"))),)
    assert "the green 7, can win on the red 7" in best.text


def test_a_double_bonus_is_explained_and_highlighted():
    best = advise(turn_of(MATTEL, "B1 R7", "G10 R5 W2"), [5]).best
    assert best.text.startswith(
        "Put your red 5 and Wild DOS on the red 7: 5 + 2 makes 7. "
        "They all count as red, so you also lay down a card and everyone else draws."
    )
    assert (best.cards, best.piles) == ((1, 2, 0), (1,))


def test_a_nudge_says_where_and_not_what():
    assert advise(turn_of(HOUSE, "B1 R7", "G7 Y9 Y10 B8")).nudge == "There is a match on the red 7."


@pytest.mark.parametrize(
    ("rules", "hand", "moment", "step", "words"),
    [
        (HOUSE, "R3 B4 Y9", {}, Draw, "Your red 3 and blue 4 add up to 7, but they are not the same colour. Draw"),
        (HOUSE, "G# Y9 Y10", {}, Draw, "Your green # can go alone only on a green card."),
        (HOUSE, "Y9", {}, Draw, "The red 7 needs a 7. The blue 1 needs a 1. Draw a card. That ends your turn."),
        (HOUSE, "Y9 Y9 Y8", {"drawn": True}, Pass, "End your turn."),
        (MATTEL, "Y9 Y9 Y8", {}, Draw, "Then make a match, or add one card to the row."),
        (MATTEL, "Y9 Y9 Y8", {"drawn": True}, Place, 'Call "DOS"'),
    ],
)
def test_with_no_match_it_says_why_and_what_to_do(rules, hand, moment, step, words):
    advice = advise(turn_of(rules, "R7 B1", hand, **moment))
    assert isinstance(advice.best.steps[0], step)
    assert advice.best.text.startswith(advice.no_match)
    assert words in advice.best.text


def test_a_card_drawn_to_the_last_one_is_not_played():
    advice = advise(turn_of(HOUSE, "R7 B1", "Y9 G7", drawn=True))
    assert (advice.best.steps, advice.no_match) == ((Pass(),), None)
    assert "may not play" in advice.best.text


def test_the_call_is_due_even_on_the_way_out():
    assert 'Call "DOS"' in advise(turn_of(MATTEL, "R7 B1", "G3 Y4 B1 Y9")).best.text


@pytest.mark.parametrize("opponents", [[], [None], [None, 6]])
def test_hand_sizes_that_are_not_known_are_not_spoken_of(opponents):
    assert "Another player" not in advise(turn_of(HOUSE, "R7 B1", "R# Y9 B10 G8"), opponents).best.text


@pytest.mark.parametrize(("hand", "opponents"), [("", []), ("R3", [0]), ("R3", [5] * 8)])
def test_an_impossible_position_is_bad_input(hand, opponents):
    with pytest.raises(InputError):
        advise(turn_of(HOUSE, "R7 B1", hand), opponents)


@every_table
def test_what_the_coach_says_is_true(rules):
    checked = Counter()
    for turn, opponents in random_turns(rules, 400):
        advice = advise(turn, opponents)
        assert not (advice.no_match and turn.matches())
        assert len({suggestion.steps for suggestion in (advice.best, *advice.alternatives)}) == 1 + len(
            advice.alternatives
        )
        for suggestion in (advice.best, *advice.alternatives):
            checked.update(check_claims(turn, opponents, suggestion))
    assert set(checked) >= {"sum", "count", "threat", "keeps", "next", "win"}


def check_claims(turn, opponents, suggestion):
    """Read the claims back out of the words, and yield the kind of each that was checked."""
    text, gone = suggestion.text, shed(suggestion)
    kept = Counter(turn.hand) - Counter(gone)
    matches = [step for step in suggestion.steps if isinstance(step, Match)]
    placed = [card for step in suggestion.steps if isinstance(step, Place) for card in step.cards]
    row_left = [card for pile, card in enumerate(turn.row) if pile not in suggestion.piles] + placed
    assert [turn.hand[place] for place in suggestion.cards] == gone
    assert len(set(suggestion.cards)) == len(gone)
    assert set(named(text)) <= {*turn.hand, *turn.row}
    bonuses = [judge(turn.row[match.pile], match.cards, turn.rules).bonus for match in matches]
    assert text.count("everyone else draws") == bonuses.count("double")
    assert text.count("also lay down a card") == (len(placed) if matches else 0)
    assert ("you win the round" in text) == (not kept)
    if not kept:
        yield "win"
    pairs = [match for match in matches if len(match.cards) == 2]
    for match, terms in zip(pairs, re.findall(r"(\d+) \+ (\d+) makes (\d+)", text), strict=True):
        first, second, total = map(int, terms)
        assert 0 < first < first + second == total <= 10
        for card, number in zip((*match.cards, turn.row[match.pile]), (first, second, total), strict=True):
            assert card.number in (None, number)
        yield "sum"
    for left in re.findall(r"leaves you (\d+)", text):
        assert int(left) == kept.total()
        yield "count"
    for held, cards, worth in re.findall(r"only (\d+) cards? left.*hold your (.*), they get (\d+) more", text):
        assert (int(held), int(worth)) == (min(opponents), points(named(cards)))
        assert Counter(named(cards)) <= Counter(gone)
        yield "threat"
    for card in re.findall(f"keeps your ({CARD})", text):
        assert parse_card(card) in kept
        yield "keeps"
    for cards, target in re.findall(
        f"(?:After that, your|Your last card, the) (.*?) can (?:go|win) on the ({CARD})", text
    ):
        assert Counter(named(cards)) <= kept
        assert parse_card(target) in row_left
        assert judge(parse_card(target), named(cards), turn.rules).legal
        yield "next"
