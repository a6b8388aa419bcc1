"""Keep track of where the stock lies."""

from companion.table.belief import Belief
from companion.table.lying import as_seen, grouped
from companion.table.moment import Moment
from companion.vision.geometry import overlap
from companion.vision.roles import Role, arrange

# Whole readings, with no arm in the way, that must miss the stock before it is taken to have gone.
_MISSES = 2


class StockFinder:
    """It stays where it was until it is seen to go, so that a hand laid face down is not taken for it."""

    def __init__(self) -> None:
        self._misses = 0

    def update(self, belief: Belief, moment: Moment) -> None:
        readings, stock = moment.readings, belief.stock
        backs = [back for back in readings.backs if readings.includes(back) and not moment.stirs([back])]
        if stock is not None and (stayed := [back for back in backs if overlap(back, stock) > 0.3]):
            self._misses, belief.stock = 0, max(stayed, key=lambda back: overlap(back, stock))
            if belief.row or len(backs) == 1:
                return
        elif stock is not None:
            self._misses += readings.includes(stock) and not moment.arm_at([stock])
            if self._misses < _MISSES:
                return
        groups = [pile.cards for pile in belief.row] or grouped(moment.lying.all)
        piles = [as_seen(group) for group in groups]
        self._misses = 0
        belief.stock = arrange(piles, backs, dict.fromkeys(piles if belief.row else (), Role.ROW)).stock
