"""A name, whatever it holds, cannot turn the sentence round it."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.words import Message, isolated, say

MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f\u2029"


def outside_isolates(sentence):
    """What takes part in the sentence's own ordering, by Unicode's rules BD9 and P1."""
    depth, outside = 0, ""
    for letter in sentence:
        kind = unicodedata.bidirectional(letter)
        if kind in ("LRI", "RLI", "FSI"):
            depth += 1
        elif kind == "PDI" and depth:
            depth -= 1
        elif kind == "B" or not depth:
            depth, outside = 0, outside + letter
    return outside


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(MARKS + "aאب", max_size=10), st.sampled_from(MARKS[:-1] + "אب"))
def test_the_rest_of_a_sentence_keeps_its_direction(start, last):
    name = start + last
    assert outside_isolates(say(Message("sheet-name-twice", name=name))) == say(Message("sheet-name-twice", name=""))
    assert outside_isolates(say(Message("sentences", parts=("Ann", (name, name, "Bo"))))) == "Ann ,  and Bo"
    assert name.replace("\u2029", " ") in isolated(name)


@pytest.mark.parametrize("name", ["Ann", "Zoë", "李", "👨\u200d👩\u200d👧"])
def test_other_names_gain_no_invisible_letters(name):
    assert isolated(name) == name


def test_a_saved_sentence_holds_the_name_as_typed():
    assert dict(Message("sheet-name-twice", name="A\u202eb").parameters) == {"name": "A\u202eb"}
