"""Data sets, training, export and evaluation. Internal. Playing needs none of its libraries."""
