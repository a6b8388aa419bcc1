"""Check that every system in the README gets wheels that work, with every Python that `start.py` accepts there."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from start import OLDEST_MACOS, OLDEST_PYTHON, ROOT, System

TARGETS = {"windows": "pc-windows-msvc", "macos": "apple-darwin", "linux": "manylinux_2_31"}
PROCESSORS = ("x86_64", "aarch64")
# Windows on ARM is given an x64 Python, and a later macOS takes whatever macOS 14 does.
SYSTEMS = [
    System("windows", "x86_64"),
    *(System("macos", processor, version) for processor in PROCESSORS for version in (OLDEST_MACOS, 13, 13.4, 14)),
    *(System("linux", processor) for processor in PROCESSORS),
]


def resolves(system: System, minor: int) -> bool:
    command = ["uv", "pip", "compile", "--quiet", "pyproject.toml", "-", "--only-binary", ":all:"]
    command += ["--python-platform", f"{system.processor}-{TARGETS[system.name]}", "--python-version", f"3.{minor}"]
    macos = {"MACOSX_DEPLOYMENT_TARGET": f"{system.macos:.1f}"} if system.macos else {}
    limits = "\n".join(system.limits)
    done = subprocess.run(command, cwd=ROOT, env=os.environ | macos, input=limits, capture_output=True, text=True)
    problem = done.stderr if done.returncode else unfit(system, done.stdout)
    if problem:
        print(f"No working wheels for Python 3.{minor} on {system}:\n{problem}")
    return not problem


def unfit(system: System, pins: str) -> str:
    """Wheels that install there, and then do not work."""
    series = {name: (int(major), int(minor)) for name, major, minor in re.findall(r"(?m)^(\S+)==(\d+)\.(\d+)", pins)}
    if system.is_intel_mac and series["opencv-python"] >= (4, 13):
        return "This OpenCV has no FFmpeg."
    if 0 < system.macos < 13.4 and series["onnxruntime"] >= (1, 20):
        return "This ONNX Runtime needs a later macOS than its wheel says."
    return ""


if __name__ == "__main__":
    cases = [(system, minor) for system in SYSTEMS for minor in range(OLDEST_PYTHON[1], system.newest_python[1] + 1)]
    with ThreadPoolExecutor(8) as pool:
        passed = sum(pool.map(lambda case: resolves(*case), cases))
    print(f"Wheels resolve for {passed} of {len(cases)} pairs of system and Python")
    sys.exit(passed < len(cases))
