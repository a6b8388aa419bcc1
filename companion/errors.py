"""The one kind of error that is the user's to fix."""


class InputError(ValueError):
    """Bad input. The message is one line, names the cause, and is fit to show to a player."""
