"""Looks become the story of a round: `tracker` finds the `steps` that best explain the `clues` in them."""
