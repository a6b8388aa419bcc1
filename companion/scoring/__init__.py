"""Counting the cards at the end of a round. Internal."""
