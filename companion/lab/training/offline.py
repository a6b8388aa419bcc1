"""Import this before Ultralytics: it keeps that library off the network and out of the user's settings."""

import os
import shutil

from platformdirs import user_cache_path

from companion.artwork.glyphs import FONT_FOLDER

_CONFIG = user_cache_path("dos-companion") / "training"
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(_CONFIG), ORT_DISABLE_TELEMETRY="1")

# Ultralytics downloads this font unless it finds a file of that name.
(_CONFIG / "Ultralytics").mkdir(parents=True, exist_ok=True)
shutil.copyfile(FONT_FOLDER / "LiberationSans-Bold.ttf", _CONFIG / "Ultralytics" / "Arial.ttf")
