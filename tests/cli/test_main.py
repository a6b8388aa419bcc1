import os
import sys

import pytest

from companion import __version__
from companion.cli import read
from companion.cli.main import run


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"dos-companion {__version__}\n"


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("DLL load failed while importing onnxruntime_pybind11_state: The specified module could not", "vc_redist.x64"),
        ("libGL.so.1: cannot open shared object file: No such file or directory", "apt install libgl1"),
    ],
)
def test_a_missing_system_library_says_what_to_install(monkeypatch, capsys, error, advice):
    def fail(*arguments):
        raise ImportError(error)

    monkeypatch.setattr(read, "open_recogniser", fail)
    assert run(["read", "a.jpg"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert advice in line


def test_wildcards_are_expanded_on_windows(tmp_path, monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    for name in ("a.jpg", "b.jpg"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("typer.core.os", Windows())
    monkeypatch.setattr(sys, "argv", ["dos-companion", "read", "*.jpg"])
    assert run() == 2
    assert sorted(capsys.readouterr().err.splitlines()) == ["a.jpg is empty.", "b.jpg is empty."]


def test_help_lists_the_model_makers_commands_apart(capsys):
    assert run(["--help"]) == 0
    players, makers = capsys.readouterr().out.split("Commands for players")[1].split("Commands for those who make")
    assert ("  watch " in players, "  games " in players, "  train " in players) == (True, True, False)
    assert ("  train " in makers, "  benchmark " in makers, "  watch " in makers) == (True, True, False)
