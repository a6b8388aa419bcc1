"""The record of a game: what is written down, and the one fold that says what it amounts to. Pure and internal."""
