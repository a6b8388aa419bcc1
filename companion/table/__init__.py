"""Cards to piles, and piles over time to what happened. Knows no rules. Internal."""
