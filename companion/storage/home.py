"""The folder that holds saved games and settings."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    chosen = os.environ.get("DOS_COMPANION_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("dos-companion", appauthor=False)
