"""The one kind of error that is the user's to fix."""

from companion.words import Words


class InputError(ValueError):
    """Bad input. The message is one line, names the cause, and is fit to show to a player. `str` gives its English."""

    def __init__(self, message: Words) -> None:
        super().__init__(message)
        self.message = message
