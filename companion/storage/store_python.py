"""Keep the data folder out of the Microsoft Store's reach.

Windows diverts what the Store's Python writes under AppData to a folder of that one Python version. No other Python
sees it, and it is deleted when that version is uninstalled.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from companion.storage.games import FILE_NAME

_PACKAGE = "PythonSoftwareFoundation.Python."


def lasting_folder(usual: Path) -> Path:
    """`usual`, unless the Store's Python runs or has saved the only games there are.

    Then it is a folder in the user's profile, which is not diverted, and which every Python uses from then on.
    """
    lasting = Path.home() / f".{usual.name}"
    if lasting.is_dir():
        return lasting
    diverted = usual.parent.glob(f"Packages/{_PACKAGE}*/LocalCache/Local/{usual.name}/{FILE_NAME}")
    newest_first = [file.parent for file in sorted(diverted, key=lambda file: -file.stat().st_mtime)]
    is_in_use = (usual / FILE_NAME).exists()
    if _PACKAGE not in sys.base_prefix and (is_in_use or not newest_first):
        return usual
    if not (is_in_use or newest_first):
        return lasting
    return _copied(usual if is_in_use else newest_first[0], lasting)


def _copied(folder: Path, to: Path) -> Path:
    """Whole or not at all: if it fails, the games are used where they are, and the next start tries again."""
    try:
        with tempfile.TemporaryDirectory(dir=to.parent) as unfinished:
            copy = Path(unfinished, "copy")
            shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("running*"))
            copy.rename(to)
    except OSError:
        return folder
    return to
