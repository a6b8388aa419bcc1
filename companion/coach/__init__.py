"""Advice, from what one player can see. Internal."""
