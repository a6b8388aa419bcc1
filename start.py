"""Set up a private environment in `.venv`, then open DOS Companion or run its tests.

python start.py           the dashboard
python start.py ARGS...   any `dos-companion` command, such as: read photo.jpg
python start.py test      the tests; with --quick, only the quick ones

Whichever Python the user has runs this file, so it keeps to Python 3.7 and to the standard library.
"""

from __future__ import annotations

import hashlib
import json
import os
import platform
import re
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
import traceback
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
OLDEST_MACOS = 12
# A file's tests stay in one process, where they share their fixtures.
PYTEST = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]


class SetUpError(Exception):
    """The message says what to do."""


class System(NamedTuple):
    """In uv's words: "windows", "macos" or "linux", and "x86_64" or "aarch64"."""

    name: str
    processor: str
    macos: float = 0

    @property
    def newest_python(self) -> tuple[int, int]:
        """The last one for which ONNX Runtime has a wheel. `.ci/wheels.py` checks these."""
        if self.name != "macos":
            return (3, 14)
        if self.macos < 13.4:
            return (3, 12)
        return (3, 13) if self.macos < 14 or self.is_intel_mac else (3, 14)

    @property
    def is_intel_mac(self) -> bool:
        return (self.name, self.processor) == ("macos", "x86_64")

    @property
    def limits(self) -> list[str]:
        """What pip cannot know: later wheels of ONNX Runtime are marked for macOS 13.0, and need 13.3 or 13.4."""
        return ["onnxruntime<1.20"] if 0 < self.macos < 13.4 else []


def this_system() -> System:
    if platform.system() == "Windows":
        return System("windows", "x86_64")  # OpenCV has no wheel for Windows on ARM, which runs x64 programs too
    processor = platform.machine().replace("arm64", "aarch64")
    if platform.system() == "Darwin":
        # Not `platform.mac_ver`, which tells an old Python that every macOS is 10.16. Darwin 22.5 is macOS 13.4.
        major, minor = (int(part) for part in platform.release().split(".")[:2])
        return System("macos", processor, round(major - 9 + min(max(minor - 1, 0), 9) / 10, 1))
    return System("linux", processor)


def this_python_fits() -> bool:
    system = this_system()
    return (
        OLDEST_PYTHON <= sys.version_info[:2] <= system.newest_python
        and sys.implementation.name == "cpython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and (system.name != "windows" or sysconfig.get_platform() == "win-amd64")
    )


def set_up(extra: str) -> None:
    """Install what is needed, unless that was done for this folder and this list of dependencies."""
    if not (ROOT / "pyproject.toml").exists():
        raise SetUpError("The rest of DOS Companion is missing. Unpack the whole ZIP file, and open start.py there.")
    if extra == "train" and this_system().is_intel_mac:
        raise SetUpError("Training does not run on an Intel Mac, for which PyTorch is no longer made.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}.json"
    try:
        done = json.loads(stamp.read_text())
    except (OSError, ValueError):
        done = {"for": None, "packages": []}
    packages = packages_in_environment()
    usable = packages is not None and packages.issuperset(done["packages"])
    if usable and done["for"] == wanted:
        return
    with closing(lock_out_other_windows(wanted)):
        tell("Setting up DOS Companion. This needs the internet and takes a few minutes, once.")
        if not usable:
            make_environment()
        install(extra)
        if usable and not runs(python_in(ENVIRONMENT), "-c", "import cv2, onnxruntime, streamlit"):
            make_environment()
            install(extra)
        stamp.write_text(json.dumps({"for": wanted, "packages": sorted(packages_in_environment() or ())}))
    tell("Set-up is done.")


def packages_in_environment() -> set[str] | None:
    """None if it is missing, or has no pip, or if its Python is gone or does not fit."""
    question = (
        "import os, sys, sysconfig, pip; sys.path.insert(0, ''); import start; start.this_python_fits() or sys.exit(1);"
        "print(*filter(str.isidentifier, os.listdir(sysconfig.get_path('purelib'))))"
    )
    answer = runs(python_in(ENVIRONMENT), "-c", question)
    return None if answer is None else set(answer.stdout.split()) - {"__pycache__"}


def lock_out_other_windows(key: str) -> sqlite3.Connection:
    """SQLite's is the one lock in the standard library that every system frees however the process ends."""
    lock = sqlite3.connect(str(Path(tempfile.gettempdir(), f"dos-companion-{key[:16]}.lock")), timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        raise SetUpError("DOS Companion is being set up in another window. Wait for that one.") from None
    return lock


def make_environment() -> None:
    system = this_system()
    if system.name == "macos" and system.macos < OLDEST_MACOS:
        raise SetUpError(f"DOS Companion needs macOS {OLDEST_MACOS} or newer.")
    # This Python may be that of the environment which is about to be emptied.
    own = getattr(sys, "_base_executable", sys.executable)
    new_environment(own if this_python_fits() else find_python(system), ENVIRONMENT)


def find_python(system: System) -> str:
    """One that fits: from this computer if it has one, or else fetched by uv into a folder of uv's own."""
    oldest, newest = ("{}.{}".format(*version) for version in (OLDEST_PYTHON, system.newest_python))
    need = f"Python {oldest} to {newest}" + (" for x64" if system.name == "windows" else "")
    tell(f"This is Python {platform.python_version()}, and DOS Companion needs {need}. Looking for one.")
    request = f"cpython->={oldest},<={newest}.99-{system.name}-{system.processor}"
    with tempfile.TemporaryDirectory() as folder:
        python = python_in(Path(folder))
        find = (python, "-m", "uv", "python", "find", "--system", "--no-project", request)
        try:
            new_environment(sys.executable, Path(folder))
            pip_install(python, "uv>=0.8")
        except SetUpError as error:
            tell(str(error))
        else:
            if not runs(*find):
                tell(f"Fetching Python {newest}.")
                fetch = [python, "-m", "uv", "python", "install", "--no-bin", "--no-registry", request]
                subprocess.call(fetch, stdout=sys.stderr)
        found = runs(*find)
    if not found:
        raise SetUpError(
            f"DOS Companion needs {need}, and none could be found or fetched. "
            f"Install Python {newest} from https://www.python.org/downloads/ and start again."
        )
    return found.stdout.strip()


def new_environment(python: str, folder: Path) -> None:
    if subprocess.call([python, "-m", "venv", "--clear", str(folder)], stdout=sys.stderr):
        on_linux = this_system().name == "linux"
        raise SetUpError(
            f"Python could not make {folder}. Close DOS Companion if it is open, and keep it in a folder of your own."
            + (" On Debian or Ubuntu run: sudo apt install python3-venv" if on_linux else "")
        )


def install(extra: str) -> None:
    pip_install(python_in(ENVIRONMENT), "--editable", f".[{extra}]" if extra else ".", *this_system().limits)
    # The install leaves this folder's path in UTF-8, which Python 3.11 and early 3.12 read in the system's code page.
    # With an accent in it they may never start again (python/cpython#117793). A relative path has none.
    packages = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    for link in ENVIRONMENT.glob(f"{packages}/*dos_companion*.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def pip_install(python: str, *what: str) -> None:
    """Wheels only: where the newest release has none, pip would otherwise spend an hour compiling it, and fail."""
    command = [python, "-m", "pip", "install", "--only-binary", ":all:", "--disable-pip-version-check", *what]
    log, fetched = [], 0
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=variables(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            log.append(line)
            package = re.match(r"Collecting ([\w.-]+)", line)
            if package:
                fetched += 1
                progress(f"  Fetching part {fetched}: {package[1]}")
            elif line.startswith("Installing collected"):
                progress("")
                tell("  Unpacking...")
    if pip.returncode:
        tell("\n" + "".join(log[-15:]))
        offline = re.search(r"Retrying|ConnectionError|ProxyError|SSLError|timed out", "".join(log))
        advice = "Check the internet connection and try again." if offline else "The lines above say why."
        raise SetUpError(f"Setting up failed. {advice}")


def python_in(folder: Path) -> str:
    return str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def variables() -> dict[str, str]:
    """For a helper whose output is read here."""
    return {**os.environ, "PYTHONIOENCODING": "utf-8"}


def runs(*command: str) -> subprocess.CompletedProcess[str] | None:
    """What it printed, or None if it failed."""
    try:
        return subprocess.run(
            command, cwd=ROOT, env=variables(), capture_output=True, check=True, encoding="utf-8", errors="replace"
        )
    except (OSError, subprocess.CalledProcessError):
        return None


def tell(text: str) -> None:
    """On standard error, so that a command's answer stands alone."""
    print(text, file=sys.stderr, flush=True)


def progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text:<60}", end="\r", file=sys.stderr, flush=True)


def start(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    set_up(arguments[0] if arguments[:1] in (["test"], ["train"]) else "")
    # iCloud marks the file that an editable install leaves as hidden, and Python then ignores it.
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    command = [*PYTEST, *arguments[1:]] if testing else ["-P", "-m", "companion", *arguments]
    program = subprocess.Popen(
        [python_in(ENVIRONMENT), *command], cwd=ROOT if testing else None, env={**os.environ, "PYTHONPATH": path}
    )
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # Ctrl-C reaches the program too; let it finish stopping


def main(arguments: list[str]) -> int:
    status = 1
    try:
        status = start(arguments)
    except KeyboardInterrupt:
        return 130
    except (SetUpError, OSError) as error:
        tell(str(error))
    except Exception:
        traceback.print_exc()
    if status and not arguments and this_system().name == "windows" and sys.stdin.isatty():
        input("Press Enter to close this window.")  # after a double click it would vanish with the reason
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
