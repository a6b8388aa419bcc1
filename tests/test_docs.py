"""The manual's links lead somewhere, what it names exists, and its examples run."""

import doctest
import io
import re
import shlex
import shutil
import sys
from pathlib import Path

import cv2
import pytest
import typer

from companion.cli.main import app, run
from companion.dashboard.site_map import HOSTS, PAGES, Page
from tests.plain_pages import open_page, running  # noqa: F401
from tests.scenes import row_of

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests/release/files"
MANUAL = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")])
each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(*pages):
    return "\n".join(page.read_text(encoding="utf-8") for page in pages)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def prose(page):
    return " ".join(re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL).split())


def leads_somewhere(target, heading):
    if not (heading and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)$", text_of(target), re.MULTILINE)
    return heading in {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


@each_page
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page.parent / (link[0] or page.name), link[1])] == []


def test_every_page_is_in_the_readme_and_every_picture_on_a_page():
    readme, everything = text_of(ROOT / "README.md"), text_of(*MANUAL)
    assert [page.name for page in MANUAL if f"({page.relative_to(ROOT).as_posix()})" not in readme] == ["README.md"]
    assert [one.name for one in ROOT.glob("docs/pictures/*") if f"pictures/{one.name})" not in everything] == []


def test_code_and_sentences_point_only_to_pages_that_exist():
    kinds = (
        "*.py",
        "*.toml",
        ".ci/*",
        "datasets/*.toml",
        *(f"companion/**/*.{end}" for end in ("py", "ftl", "js", "css")),
    )
    code = text_of(*(file for kind in kinds for file in ROOT.glob(kind) if file.is_file()))
    named = re.findall(r"([\w/-]+\.md)\b#?([\w-]*)", code)
    assert named
    assert [(file, heading) for file, heading in named if not leads_somewhere(ROOT / file, heading)] == []


@each_page
def test_every_source_file_that_is_named_exists(page):
    paths = re.findall(r"`([\w.]+/[\w./-]*)`", prose(page))
    source = [path for path in paths if path.endswith(".py") or path.count("/") > 1 or path.startswith("tests/")]
    assert [path for path in source if not any((top / path).exists() for top in (ROOT, ROOT / "companion"))] == []


@each_page
def test_every_button_in_bold_is_in_the_catalogue(page):
    """A whole sentence in bold is a warning."""
    labels = re.findall(
        r"(?:^[\w-]+ =|^ +\*?\[\w+\]) (.+)$", text_of(*ROOT.glob("companion/words/en/*.ftl")), re.MULTILINE
    )
    known = {re.sub(r" {.*}$", "", label.replace("{ $name }", "Ann")) for label in labels}
    bold = re.findall(r"\*\*(.+?)\*\*", prose(page))
    assert [words for words in bold if words not in known and not words.endswith(".")] == []


@each_page
def test_every_long_command_has_the_flags_that_it_is_given(page):
    """Training and benchmarks take too long to run here, so they are only parsed."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()] + re.findall("`(.+?)`", prose(page))
    for line in lines:
        if call := re.fullmatch(
            r"(?:dos-companion |python3 start.py |(?=benchmark ))(?!test|ARGS)([^A-Z]+|.+#.+)", line
        ):
            command, words = typer.main.get_command(app), shlex.split(call[1], comments=True)
            while words and words[0] in getattr(command, "commands", ()):
                command = command.commands[words.pop(0)]
            assert not (words and hasattr(command, "commands")), line
            command.make_context(line, words)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """What the examples speak of: a photo of a hand, a short film and some saved games."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOS_COMPANION_HOME", str(tmp_path))
    cv2.imwrite("hand.jpg", row_of("G3 G4 Y9").picture)
    shutil.copy(RELEASED / "game.mp4", tmp_path)
    shutil.copy(RELEASED / "home/games.sqlite3", tmp_path)


COMMANDS = ROOT / "docs/commands.md"


@pytest.mark.parametrize("block", blocks(COMMANDS, "console"), ids=lambda block: block.split()[2])
def test_a_command_prints_what_the_manual_shows(block, files, monkeypatch, capsys):
    """`...` stands for any text."""
    for example in block.split("$ ")[1:]:
        typed, _, shown = example.partition("\n")
        words = shlex.split(typed)
        given = words[1] if words[0] == "echo" else ""
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        assert run(words[words.index("dos-companion") + 1 :]) == 0, typed
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_python_example_runs(files, capsys):
    exec("".join(blocks(COMMANDS, "python")), {})
    printed = capsys.readouterr().out
    assert printed.startswith("3 + 4 makes 7, which matches the red 7.")
    assert "\n16 Put your green 3 and green 4 on the red 7." in printed
    assert "{'Ann': 0, 'Bo': 0}" in printed


def test_the_example_of_a_page_draws(open_page, monkeypatch):  # noqa: F811
    names = {}
    exec("".join(blocks(ROOT / "CONTRIBUTING.md", "python")), names)
    monkeypatch.setitem(PAGES, "stats", Page(names["show"], HOSTS, "scores", plain=True))
    assert open_page("stats").metric[0].value == "0"
