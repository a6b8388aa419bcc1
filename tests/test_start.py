"""`start.py` with real `venv` and pip, on a stand-in project that needs no network."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import start
from companion.cli.main import run as run_command
from start import System

# Its wheel points back at the project as Hatchling's does.
BACKEND = """
import os, zipfile

def build_editable(folder, *settings, **more):
    name, about = "trial-1-py3-none-any.whl", "trial-1.dist-info"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("_editable_impl_dos_companion.pth", os.getcwd())
        wheel.writestr("cv2/__init__.py", "")
        wheel.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\\nName: trial\\nVersion: 1\\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{about}/RECORD", "")
    return name
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Ángel's games"
    (folder / "companion").mkdir(parents=True)
    shutil.copy(start.__file__, folder)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text('[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]')
    (folder / "companion/__main__.py").write_text("import sys, cv2; print(*sys.argv[1:]); sys.exit(7)")
    return folder


def run(project):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [sys.executable, project / "start.py", "read", "a.jpg"]
    return subprocess.run(command, cwd=project.parent, env=variables, capture_output=True, text=True, errors="replace")


def test_it_sets_up_over_another_pythons_environment_once_and_notices_a_lost_package(project, monkeypatch):
    python = Path(start.python_in(project / ".venv"))
    python.parent.mkdir(parents=True)
    python.write_text("This Python has been uninstalled.")
    first = run(project)
    # As on Windows, Python reads the link back to the project in an encoding that lacks the folder's letters.
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": ""}
    subprocess.run([python, "-c", "import companion"], cwd=project.parent, env=os.environ | narrow, check=True)
    next(project.glob(".venv/**/*dos_companion.pth")).unlink()  # as when iCloud has hidden it
    second = run(project)
    assert (first.returncode, first.stdout) == (7, "read a.jpg\n"), first.stderr
    assert "Setting up" in first.stderr
    assert (second.returncode, second.stdout, second.stderr) == (7, "read a.jpg\n", "")

    steps = []
    monkeypatch.setattr(start, "ROOT", project.resolve())
    monkeypatch.setattr(start, "ENVIRONMENT", project / ".venv")
    monkeypatch.setattr(start, "make_environment", lambda: steps.append("rebuild"))
    monkeypatch.setattr(start, "install", lambda extra: steps.append("install"))
    start.set_up("")
    assert steps == []
    shutil.rmtree(next(project.glob(".venv/**/site-packages/cv2")))
    start.set_up("")
    assert steps == ["rebuild", "install"]


def test_opened_inside_the_zip_it_says_to_unpack(project):
    (project / "pyproject.toml").unlink()
    done = run(project)
    assert (done.returncode, "Unpack the whole ZIP" in done.stderr) == (1, True)


def test_a_second_window_does_not_set_up_at_the_same_time(tmp_path, monkeypatch):
    monkeypatch.setattr(start.tempfile, "gettempdir", lambda: tmp_path)
    with closing(start.lock_out_other_windows("a")), pytest.raises(start.SetUpError, match="another window"):
        start.lock_out_other_windows("a")
    start.lock_out_other_windows("a").close()


@pytest.mark.parametrize(
    ("system", "release", "machine", "found", "newest"),
    [
        ("Darwin", "21.6.0", "arm64", System("macos", "aarch64", 12.5), (3, 12)),
        ("Darwin", "22.4.0", "x86_64", System("macos", "x86_64", 13.3), (3, 12)),
        ("Darwin", "22.5.0", "arm64", System("macos", "aarch64", 13.4), (3, 13)),
        ("Darwin", "24.0.0", "x86_64", System("macos", "x86_64", 15), (3, 13)),
        ("Darwin", "23.0.0", "arm64", System("macos", "aarch64", 14), (3, 14)),
        ("Windows", "11", "ARM64", System("windows", "x86_64"), (3, 14)),
        ("Linux", "6.1.0-13", "aarch64", System("linux", "aarch64"), (3, 14)),
    ],
)
def test_each_system_gets_a_python_that_has_wheels(monkeypatch, system, release, machine, found, newest):
    for name, value in {"system": system, "release": release, "machine": machine}.items():
        monkeypatch.setattr(start.platform, name, lambda value=value: value)
    assert (start.this_system(), found.newest_python) == (found, newest)
    assert found.limits == (["onnxruntime<1.20"] if newest == (3, 12) else [])


def test_an_intel_mac_refuses_training_in_one_line_and_fetches_nothing(monkeypatch, capsys):
    for name, value in {"system": "Darwin", "release": "23.6.0", "machine": "x86_64"}.items():
        monkeypatch.setattr(start.platform, name, lambda value=value: value)
    monkeypatch.setattr(start, "packages_in_environment", lambda: pytest.fail("It began to set up"))
    assert (start.main(["train"]), run_command(["train"])) == (1, 2)
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["Training does not run on an Intel Mac, for which PyTorch is no longer made."] * 2


@pytest.mark.parametrize(("build", "fits"), [("win-amd64", True), ("win-arm64", False), ("win32", False)])
def test_windows_needs_an_x64_python(monkeypatch, build, fits):
    monkeypatch.setattr(start.platform, "system", lambda: "Windows")
    monkeypatch.setattr(start.sysconfig, "get_platform", lambda: build)
    assert start.this_python_fits() == fits


def test_after_a_double_click_on_windows_the_error_stays_readable(monkeypatch, tmp_path, capsys):
    prompts = []
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start.platform, "system", lambda: "Windows")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", prompts.append)
    assert (start.main([]), start.main(["read"])) == (1, 1)
    assert prompts == ["Press Enter to close this window."]
    assert "Unpack" in capsys.readouterr().err
