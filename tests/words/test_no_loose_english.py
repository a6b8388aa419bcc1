"""No sentence is written into the code, where it could never be translated."""

import ast
import re
from pathlib import Path

import pytest

import companion

PACKAGE = Path(companion.__file__).parent
# The names of measurements are also JSON keys, and stay English. Errors are checked here too.
FOR_DEVELOPERS = {"lab", "artwork", "benchmark.py", "demo.py"}
PROSE = re.compile(
    r"^\W*[A-Z][a-z']+(\W*$|[,.:!?]? [a-z{#])|\b(the|an?|is|are|to|of|and|not|your?)\b \w| (the|and|on|of) $"
)
# Where English is for programmers, or is no prose.
EXCUSED_CALLS = re.compile(
    r"(Message|Typer|Option|Argument|TypeVar|ParamSpec|NewType|(Value|Type|Key|Lookup|Runtime|Assertion|NotImplemented)Error"
    r"|\.(exception|warning|debug|execute|executemany|executescript|compile|fullmatch|search|sub|findall))$"
)
NO_SENTENCES = {
    "DOS Companion",
    "Companion",
    "Ann",
    "Bo",
    "Android",
    "Darwin",
    "Packages/",
    "Authorization",
    "Basic x",
    "Basic ",
    "Cc",
    "Cf",
    "Cs",
    "Is that",
}


def loose_english(node, only_errors=False):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if getattr(node, "name", "") == "__repr__" or (
        isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
    ):
        return
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        if EXCUSED_CALLS.search(called):
            for keyword in node.keywords if called == "Message" else ():
                yield from loose_english(keyword, only_errors)
            return
        only_errors &= called != "InputError"
    text = node.value if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.JoinedStr):
        text = "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
    if isinstance(text, str) and not only_errors and text not in NO_SENTENCES and PROSE.search(text):
        yield node.lineno, text
        return
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in ("annotation", "returns", "msg"):
                yield from loose_english(child, only_errors)


@pytest.mark.parametrize(
    "code", ['button("Undo")', 'h.p["Tap the row card."]', 'InputError(f"{name} is not here")', 'h.span(title="Go on")']
)
def test_a_loose_sentence_is_recognised(code):
    assert list(loose_english(ast.parse(code)))


def test_every_sentence_is_in_a_catalogue():
    found = [
        f"{path.relative_to(PACKAGE)}:{line}: {text[:70]}"
        for path in sorted(PACKAGE.rglob("*.py"))
        for line, text in loose_english(
            ast.parse(path.read_text("utf-8")), not FOR_DEVELOPERS.isdisjoint(path.relative_to(PACKAGE).parts)
        )
    ]
    assert not found, "\n".join(found)
