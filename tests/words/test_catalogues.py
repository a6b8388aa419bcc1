"""The catalogues agree with each other and with the code."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from fluent.syntax import FluentParser
from fluent.syntax import ast as ftl

import companion
from companion.words import ENGLISH, LANGUAGES
from companion.words.catalogue import FUNCTIONS

PACKAGE = Path(companion.__file__).parent
TRANSLATIONS = [language for language in LANGUAGES if language != ENGLISH]


@cache
def files(language):
    parser = FluentParser(with_spans=False)
    paths = sorted((PACKAGE / "words" / language).glob("*.ftl"))
    return {path.name: parser.parse(path.read_text(encoding="utf-8")).body for path in paths}


@cache
def messages(language):
    return {entry.id.name: entry for body in files(language).values() for entry in body if type(entry) is ftl.Message}


def parts(node, kind, skip=()):
    if isinstance(node, list):
        return [part for item in node for part in parts(item, kind, skip)]
    if not isinstance(node, ftl.BaseNode):
        return []
    inner = parts([value for name, value in vars(node).items() if name not in skip], kind, skip)
    return [node, *inner] if isinstance(node, kind) else inner


def variables(language, code, skip=()):
    entry = messages(language).get(code)
    own = {part.id.name for part in parts(entry, ftl.VariableReference, skip)}
    return own.union(*(variables(language, part.id.name, skip) for part in parts(entry, ftl.MessageReference)))


@cache
def source_nodes():
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def patterns(code):
    """What an expression for a code can come to, where that can be told from the source."""
    if isinstance(code, ast.IfExp):
        return patterns(code.body) + patterns(code.orelse)
    if isinstance(code, ast.JoinedStr):
        return ["".join(part.value if isinstance(part, ast.Constant) else ".+" for part in code.values)]
    return [code.value] if isinstance(code, ast.Constant) else []


@cache
def calls():
    return [
        (f"{path.relative_to(PACKAGE)}:{node.lineno}", pattern, {keyword.arg for keyword in node.keywords})
        for path, node in source_nodes()
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message" and node.args
        for pattern in patterns(node.args[0])
    ]


def codes_like(pattern):
    if ".+" not in pattern:
        return [pattern] if pattern in messages(ENGLISH) else []
    return [code for code in messages(ENGLISH) if re.fullmatch(pattern, code)]


def test_there_is_spanish():
    assert "es" in TRANSLATIONS


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_file_parses_and_stands_alone(language):
    for name, body in files(language).items():
        assert [entry.content for entry in body if isinstance(entry, ftl.Junk)] == [], name
        assert not parts(body, ftl.Attribute), f"{name}: give each sentence a code of its own"
        defined = {entry.id.name for entry in body if isinstance(entry, ftl.Message | ftl.Term)}
        assert {part.id.name for part in parts(body, ftl.MessageReference | ftl.TermReference)} <= defined, name
        assert {part.id.name for part in parts(body, ftl.FunctionReference)} <= {*FUNCTIONS, "NUMBER"}, name


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_code_is_defined_twice(language):
    codes = Counter(entry.id.name for body in files(language).values() for entry in body if type(entry) is ftl.Message)
    assert [code for code, count in codes.items() if count > 1] == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_every_sentence_is_translated(language):
    assert sorted(messages(ENGLISH).keys() ^ messages(language).keys()) == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_shows_the_same_parameters(language):
    """It may choose its forms by others, as Spanish does for gender and number."""
    shown = {code: [variables(one, code, ["selector"]) for one in (ENGLISH, language)] for code in messages(language)}
    assert {code: both for code, both in shown.items() if both[0] != both[1]} == {}


def test_every_code_in_use_is_defined():
    assert [(place, pattern) for place, pattern, _ in calls() if not codes_like(pattern)] == []


def test_every_use_gives_the_parameters_that_any_language_needs():
    lacking = [
        (place, code, missing)
        for place, code, given in calls()
        if None not in given
        for language in LANGUAGES
        if (missing := variables(language, code) - given)
    ]
    assert lacking == []


def test_every_code_is_used():
    used = {node.value for _, node in source_nodes() if isinstance(node, ast.Constant)}
    used |= {code for _, pattern, _ in calls() for code in codes_like(pattern)}
    used |= {part.id.name for part in parts(list(messages(ENGLISH).values()), ftl.MessageReference)}
    assert sorted(messages(ENGLISH).keys() - used) == []
