"""For those who work with the models: annotated pictures and videos, and data sets of their own. Internal."""
