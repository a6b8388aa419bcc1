"""Frames in, looks out: what lies where, and where the arms are. Knows cards, but no rules and no story."""
