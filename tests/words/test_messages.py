import pickle
import subprocess
import sys

import htpy as h
import numpy as np
import pytest

from companion.errors import InputError
from companion.game import FACES, Colour, parse_cards
from companion.words import Message, catalogue, say, speaking

R7, B8, WILD, Y_HASH = parse_cards("R7 B8 W2 Y#")


def fluent(pattern, language, **parameters):
    bundle = catalogue._bundle(f"trial = {pattern}", language)
    values = Message("trial", **parameters).parameters
    arguments = {name: catalogue._argument(value, language) for name, value in values}
    text, errors = bundle.format_pattern(bundle.get_message("trial").value, arguments)
    assert errors == []
    return text


@pytest.mark.parametrize(
    ("pattern", "value", "english", "spanish"),
    [
        ("{ $x }", R7, "red 7", "7 rojo"),
        ("{ $x }", (R7, B8, WILD), "red 7, blue 8 and Wild DOS", "7 rojo, 8 azul y comodín DOS"),
        ("{ $x }", ("Ana", "Isabel"), "Ana and Isabel", "Ana e Isabel"),
        ("{ $x }", 8501, "8501", "8501"),
        ("{ $x }", np.int64(12345), "12345", "12345"),
        ("{ $x }", 0.5, "0.5", "0,5"),
        ("{ $x }", "{ $y } <b>", "{ $y } <b>", "{ $y } <b>"),
        ("{ CAP(THE($x)) }", (Y_HASH, WILD), "The yellow # and the Wild DOS", "El # amarillo y el comodín DOS"),
        ("{ A($x) }", 8, "an 8", "un 8"),
        ("{ A($x) }", Message("unknown-card"), "an unknown card", "una carta desconocida"),
        ("{ OR(A($x)) }", (4, R7), "a 4 or a red 7", "un 4 o un 7 rojo"),
        ("{ OR($x) }", (7, 8), "7 or 8", "7 u 8"),
        ("{ PLURAL($x) }", B8, "blue 8s", "8 azules"),
        ('{ COLOUR($x, form: "fp") }', R7, "red", "rojas"),
        ("{ COLOUR($x) }", Colour.YELLOW, "yellow", "amarillo"),
        ('{ JOIN($x, by: " + ") }', (3, 4), "3 + 4", "3 + 4"),
        ("{ COUNT($x) ->\n [one] one\n *[other] more\n}", (R7,), "one", "one"),
        ("{ $x ->\n [yes] so\n *[no] not\n}", True, "so", "so"),
    ],
)
def test_parameters_are_worded(pattern, value, english, spanish):
    assert (fluent(pattern, "en", x=value), fluent(pattern, "es", x=value)) == (english, spanish)


def test_english_card_names_are_the_public_ones():
    assert [say(card) for card in FACES] == [card.name for card in FACES]


def test_a_page_says_it_in_its_own_language_and_keeps_text_as_text():
    message = Message("sentences", parts=("<b>Zoë</b>", Message("cards", count=1)))
    with speaking("es"):
        assert str(h.p[message]) == "<p>&lt;b&gt;Zoë&lt;/b&gt; 1 carta</p>"
        assert str(message) == str(InputError(message)) == "<b>Zoë</b> 1 card"
    assert say(message) == "<b>Zoë</b> 1 card"


def test_very_long_text_is_cut_rather_than_lost():
    assert say(Message("input-field-missing", name="x" * 9000)).endswith('x…" is missing.')


def test_a_message_survives_pickling():
    message = Message("cards", count=2)
    assert pickle.loads(pickle.dumps(message)) == message


def test_fluent_is_not_loaded_until_something_is_said():
    check = "import sys, companion.cli.main; sys.exit('fluent.runtime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
