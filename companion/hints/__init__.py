"""A player's hand and turn, kept privately. Internal."""
