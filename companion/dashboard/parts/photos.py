"""Buttons that bring a photo."""

import htpy as h

from companion.dashboard.kit.tab import Attributes
from companion.dashboard.kit.widgets import file_button
from companion.words import Message


def photo_buttons(action: Attributes, look: str = "") -> h.Node:
    """Chrome on Android 14 offers no camera in a picker for pictures, so touch screens get a button for each."""
    return [
        file_button(Message("upload-take"), action | {"capture": "environment"}, "image/*", f"{look} take-photo"),
        file_button(Message("upload-choose"), action, look=f"{look} choose-photo"),
    ]
