"""Drawn cards and generated photographs of them, with their ground truth. Internal."""
