"""Only `game/` knows which rule set does what. The rest of the code asks a `Rules`."""

import ast
from pathlib import Path

import pytest

import companion

PACKAGE = Path(companion.__file__).parent


def tells_rule_sets_apart(node):
    if isinstance(node, ast.MatchValue):
        return names_a_rule_set(node.value)
    return isinstance(node, ast.Compare) and any(map(names_a_rule_set, [node.left, *node.comparators]))


def names_a_rule_set(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(names_a_rule_set, node.elts))
    return ast.unparse(node).rpartition(".")[2] in ("'house'", "'mattel'", "HOUSE", "MATTEL")


@pytest.mark.parametrize("code", ['r.name == "house"', "r is RuleSet.MATTEL", 'n in ("mattel",)', "HOUSE != r"])
def test_a_comparison_is_recognised(code):
    assert any(map(tells_rule_sets_apart, ast.walk(ast.parse(code))))


def test_nothing_outside_the_game_compares_a_rule_set():
    found = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if path.parent != PACKAGE / "game"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if tells_rule_sets_apart(node)
    ]
    assert not found, "\n".join(found)
