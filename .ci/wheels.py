"""Check that every system in the README gets wheels, with every Python that `start.py` accepts there."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from start import OLDEST_MACOS, OLDEST_PYTHON, ROOT, System

TARGETS = {"windows": "pc-windows-msvc", "macos": "apple-darwin", "linux": "manylinux_2_31"}
PROCESSORS = ("x86_64", "aarch64")
# Windows on ARM is given an x64 Python, and a later macOS takes whatever macOS 14 does.
SYSTEMS = [
    System("windows", "x86_64"),
    *(System("macos", processor, version) for processor in PROCESSORS for version in range(OLDEST_MACOS, 15)),
    *(System("linux", processor) for processor in PROCESSORS),
]


def resolves(system: System, minor: int) -> bool:
    command = ["uv", "pip", "compile", "--quiet", "pyproject.toml", "--only-binary", ":all:"]
    command += ["--python-platform", f"{system.processor}-{TARGETS[system.name]}", "--python-version", f"3.{minor}"]
    macos = {"MACOSX_DEPLOYMENT_TARGET": f"{system.macos}.0"} if system.macos else {}
    done = subprocess.run(command, cwd=ROOT, env=os.environ | macos, capture_output=True, text=True)
    if done.returncode:
        print(f"No wheels for Python 3.{minor} on {system}:\n{done.stderr}")
    return not done.returncode


if __name__ == "__main__":
    cases = [(system, minor) for system in SYSTEMS for minor in range(OLDEST_PYTHON[1], system.newest_python[1] + 1)]
    with ThreadPoolExecutor(8) as pool:
        passed = sum(pool.map(lambda case: resolves(*case), cases))
    print(f"Wheels resolve for {passed} of {len(cases)} pairs of system and Python")
    sys.exit(passed < len(cases))
