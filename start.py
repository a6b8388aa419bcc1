"""Set up a private environment in `.venv`, then open DOS Companion or run its tests.

python start.py           the dashboard
python start.py ARGS...   any `dos-companion` command, such as: read photo.jpg
python start.py test      the tests
"""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up(extra: str) -> None:
    """Install what is needed, unless that was done for this folder and this list of dependencies."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up DOS Companion. This needs the internet and takes a few minutes, once.", file=sys.stderr)
    has_pip = PYTHON.exists() and PYTHON.with_name("pip" + PYTHON.suffix).exists()
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)], stdout=sys.stderr):
        sys.exit("Python could not make an environment. On Debian or Ubuntu run: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed; the lines above say why. Check the internet connection and try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the first thing that an old Python runs
        sys.exit("DOS Companion needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        set_up("test")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("train" if arguments[:1] == ["train"] else "")
    program = subprocess.Popen([str(PYTHON), "-m", "companion", *arguments])
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            continue  # Ctrl-C reaches the program too; let it finish stopping


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
