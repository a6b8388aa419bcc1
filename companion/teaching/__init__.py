"""Check my deck: teaching the reader one printing, under one lamp. Internal."""
