"""What the Rules page says is held against what the engine does, for every setting of the options."""

from dataclasses import replace

from companion.game import FACES, HOUSE, MATTEL, judge, parse_card, parse_cards
from companion.game.turn import Draw, Match, Turn
from companion.learning import rulebook
from companion.words import LANGUAGES, say
from tests.learning.options import EVERY_RULES

SECTIONS = "setting_up wilds matching your_turn bonuses last_cards winning tips"


def lines(rules):
    answers = [part for question in rulebook.questions(rules) for part in (question.asked, question.answer)]
    return [line for section in SECTIONS.split() for line in getattr(rulebook, section)(rules)] + answers


def text(rules):
    return " ".join(map(say, lines(rules)))


def answer(rules, asked):
    return next(say(question.answer) for question in rulebook.questions(rules) if say(question.asked).startswith(asked))


def legal(rules, target, cards):
    return judge(parse_card(target), parse_cards(cards), rules).legal


def test_it_says_what_the_engine_does():
    for rules in EVERY_RULES:
        turn = Turn(rules=rules, row=tuple(parse_cards("R7 B1")), hand=tuple(parse_cards("G3 G4")))
        may_go_out = turn.refusal(Match(0, turn.hand)) is None
        may_draw = replace(turn, hand=tuple(parse_cards("G3 G4 Y9"))).refusal(Draw()) is None
        assert answer(rules, "Can I go out on a pair").startswith("Yes" if may_go_out else "No")
        assert answer(rules, "Must I play").startswith("No" if may_draw else "Yes")
        assert ("must be one colour" in text(rules)) != legal(rules, "R7", "G3 Y4")
        assert ("card of its own colour" in text(rules)) != legal(rules, "G9", "B#")
        assert ("in a pair too" in text(rules)) != legal(rules, "G9", "B# B3")
        assert ("everyone else draws" in text(rules)) == (judge(turn.row[0], turn.row[:1], rules).bonus != "none")


def test_what_it_says_of_wilds_in_the_row_holds_under_any_options():
    for rules in EVERY_RULES:
        assert legal(rules, "Y#", "R4 R6") and not legal(rules, "Y#", "R5 R6")
        assert all(legal(rules, "Y#", str(card)) for card in FACES if card.number)
        assert all(legal(rules, "W2", cards) for cards in ("W2", "B#", "R1 R1"))


def test_it_names_the_tables_numbers():
    said = text(replace(HOUSE, target=150, stall_circuits=5, deck_size=112))
    assert "150 points" in said and "5 times round" in said and "set to 112" in said
    assert "round the table" not in text(MATTEL)


def test_the_examples_show_a_wild_dos_and_both_verdicts():
    for rules in (HOUSE, MATTEL):
        examples = rulebook.examples(rules)
        assert any(card.is_wild_dos for example in examples for card in example.cards)
        assert {example.verdict.legal for example in examples} == {True, False}


def test_it_can_be_said_in_every_language():
    for line in {line for rules in EVERY_RULES for line in lines(rules)}:
        assert all(say(line, language).endswith((".", "?", "!", "»")) for language in LANGUAGES), line


def test_only_the_sheet_in_the_box_is_called_the_first_edition():
    assert ["first edition" in say(rules.source) for rules in (HOUSE, MATTEL)] == [False, True]
