"""Saved games: an append-only log in SQLite, and the score sheet that follows from it. Internal."""
