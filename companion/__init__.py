"""DOS Companion: reads real DOS cards, rules on plays, advises and scores.

The public surface is the `dos-companion` command and the names in `companion.game.__all__` and
`companion.vision.__all__`. Every other module and name is internal and may change.
"""

import os

__version__ = "0.1.0"

# OpenCV and FFmpeg would print a line for every damaged packet and failed connection. These are read as OpenCV loads.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
