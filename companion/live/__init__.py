"""The one running game: a camera thread, commands in, snapshots out. Internal."""
