"""Drawn cards, generated photographs of them, simulated games on film, and their ground truth. Internal."""
