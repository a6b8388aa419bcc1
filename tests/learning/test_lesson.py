import pytest

from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.turn import Draw, Match, Pass, Place
from companion.learning.lesson import Lesson
from companion.learning.playthrough import SayDos
from companion.learning.puzzles import puzzles_for
from companion.words import LANGUAGES, say
from tests.learning.options import EVERY_RULES


def at(code, rules=HOUSE):
    return Lesson.start(rules, [puzzle.code for puzzle in puzzles_for(rules)].index(code))


def put(cards, pile):
    return Match(pile, tuple(parse_cards(cards)))


def endings(lesson):
    """Where each way of doing the tasks leads."""
    if lesson.task is None:
        return [lesson]
    assert lesson.trying(lesson.answer).remark is None
    tries = [lesson.trying(move) for move in (*lesson.play.turn.legal_actions(), SayDos())]
    return [end for tried in tries if tried.remark is None for end in endings(tried)]


def test_no_accepted_move_leads_to_a_dead_end_whatever_the_options():
    for rules in EVERY_RULES:
        for place, puzzle in enumerate(puzzles_for(rules)[:-1]):
            ends = endings(Lesson.start(rules, place))
            assert ends and all(end.is_solved and end.solved == {place} for end in ends), (rules, puzzle.code)


def test_every_puzzle_has_its_words_in_every_language():
    for puzzle in {puzzle for rules in EVERY_RULES for puzzle in puzzles_for(rules)}:
        for message in (puzzle.title, puzzle.moral(HOUSE), *(task.ask for task in puzzle.tasks)):
            assert all(0 < len(say(message, language).split()) <= 26 for language in LANGUAGES)


def test_each_rule_set_is_taught_only_its_own_rules():
    house, mattel = ({puzzle.code for puzzle in puzzles_for(rules)} for rules in (HOUSE, MATTEL))
    assert house - mattel == {"one-colour", "wild-dos", "hash", "going-on", "draw", "third-pile"}
    assert mattel - house == {"any-colours", "any-hash", "whole-row", "draw-place", "single", "double", "call"}


@pytest.mark.parametrize(
    ("code", "rules", "move", "legal", "reason"),
    [
        ("same", HOUSE, put("Y8", 1), False, "The yellow 8 does not match the yellow 9"),
        ("same", HOUSE, put("", 0), False, "First tap a card"),
        ("same", HOUSE, Draw(), False, "You have a match"),
        ("same", MATTEL, Draw(), True, "allowed too"),
        ("pair", HOUSE, put("W2 G6", 1), False, "2 + 6 makes 8"),
        ("pair", HOUSE, put("W2 R3 G6", 1), False, "never 3"),
        ("one-colour", HOUSE, put("G3 Y4", 0), False, "one colour"),
        ("wild-dos", HOUSE, put("W2 W2", 1), True, "a waste"),
        ("hash", HOUSE, put("B#", 0), False, "must lie on a blue card"),
        ("draw", HOUSE, Pass(), False, "draw a card"),
        ("shed", HOUSE, put("B8", 0), True, "40 points"),
        ("single", MATTEL, put("Y8", 0), True, "no bonus"),
        ("double", MATTEL, put("B4 R5", 0), True, "no bonus"),
    ],
)
def test_a_wrong_try_gets_its_reason_and_moves_no_card(code, rules, move, legal, reason):
    lesson = at(code, rules)
    tried = lesson.trying(move)
    assert (tried.remark.legal, tried.scene, tried.is_solved) == (legal, lesson.scene, False)
    assert reason in say(tried.remark.why)


@pytest.mark.parametrize("placed", ["B8", "R8"])
def test_the_last_card_wins_after_the_third_pile_and_the_computers_turn(placed):
    two_left = at("third-pile").trying(put("Y6", 0))
    assert "two cards left" in say(two_left.trying(Draw()).remark.why)
    last = two_left.trying(Place(tuple(parse_cards(placed))))
    assert last.scene.row == tuple(parse_cards(f"B1 Y8 {placed}"))
    assert last.trying(last.answer).play.winner == 0


def test_the_double_bonus_has_the_other_player_draw():
    (sizes,) = {tuple(map(len, end.scene.hands)) for end in endings(at("double", MATTEL))}
    assert sizes == (3, 6)


def test_play_waits_for_the_call():
    two_left = at("call", MATTEL).trying(put("G7", 0))
    assert "DOS" in say(two_left.trying(Pass()).remark.why)
    assert two_left.trying(SayDos()).is_solved


def test_adding_up_names_the_slip():
    lesson = at("adding")
    assert lesson.totals == [50, 52, 70, 90]
    assert "40" in say(lesson.adding_up(50).remark.why)
    assert "20" in say(lesson.adding_up(52).remark.why)
    assert [lesson.adding_up(total).is_solved for total in lesson.totals] == [False, False, True, False]
