"""DOS Companion: reads real DOS cards, rules on plays, advises and scores.

The public surface is the `dos-companion` command and the names in `companion.game.__all__` and
`companion.vision.__all__`. Every other module and name is internal and may change.
"""

__version__ = "0.1.0"
