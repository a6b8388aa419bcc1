import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from companion.storage import home

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_3.13.496.0_x64__qbz5n2kfra8p0"
OTHER = r"C:\Python313"


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """Gives the data folder under a Python that is installed there."""
    monkeypatch.delenv("DOS_COMPANION_HOME")
    monkeypatch.setattr(home, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(home.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(home.platformdirs, "user_data_path", lambda name, **more: tmp_path / "Local" / name)

    def folder_under(python):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "base_prefix", python)
            return home.home_folder()

    return folder_under


def save(folder, text, when=0):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "games.sqlite3").write_text(text)
    os.utime(folder / "games.sqlite3", (when, when))


def diverted(tmp_path, version):
    return tmp_path / f"Local/Packages/PythonSoftwareFoundation.Python.{version}_qbz/LocalCache/Local/dos-companion"


def test_games_played_under_the_stores_python_are_there_under_any_other(windows, tmp_path):
    assert windows(OTHER) == tmp_path / "Local/dos-companion"
    save(windows(STORE), "tonight")
    assert windows(OTHER) == windows(STORE) == tmp_path / ".dos-companion"


@pytest.mark.parametrize("python", [STORE, OTHER])
def test_games_that_were_diverted_before_outlast_that_python(windows, tmp_path, python):
    save(diverted(tmp_path, "3.11"), "newer", 2000)
    save(diverted(tmp_path, "3.12"), "older", 1000)
    windows(python)
    shutil.rmtree(tmp_path / "Local/Packages")
    assert (windows(OTHER) / "games.sqlite3").read_text() == "newer"


def test_games_in_the_usual_folder_come_first(windows, tmp_path):
    save(diverted(tmp_path, "3.11"), "stray", 2000)
    save(tmp_path / "Local/dos-companion", "usual", 1000)
    assert windows(OTHER) == tmp_path / "Local/dos-companion"
    assert (windows(STORE) / "games.sqlite3").read_text() == "usual"
