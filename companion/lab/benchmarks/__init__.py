"""Measurements of strength, accuracy and speed. Internal."""
