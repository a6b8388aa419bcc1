"""Every way in which a table can set the options that change play."""

from dataclasses import replace
from itertools import product

from companion.game import HOUSE, MATTEL

EVERY_RULES = [
    replace(
        preset, pairs_share_colour=pairs, hash_needs_colour=colour, may_draw_with_match=draw, last_pair_goes_out=out
    )
    for preset, pairs, colour, draw, out in product(
        (HOUSE, MATTEL), (True, False), ("never", "alone", "always"), (True, False), (True, False)
    )
    if preset.has_two_card_rule or not out
]
