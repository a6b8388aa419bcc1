"""Keep a tally of fouls, and show the totals after each round: python examples/follow_a_table.py film.mp4 Ann Bo"""

import sys
from collections import Counter

import companion

source, *players = sys.argv[1:]
fouls: Counter[str | None] = Counter()
for event in companion.watch(source, players, rules="house"):
    if isinstance(event, companion.PlayEvent) and not event.legal:
        fouls[event.player] += 1
        print(f"{event.player}: {event.reason}")
    elif isinstance(event, companion.ScoreEvent):
        print(*(f"{name} {total}" for name, total in event.table.totals.items()), sep=", ")
print("Fouls:", fouls.total())
