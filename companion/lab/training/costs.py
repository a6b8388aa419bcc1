"""Fit the story's costs to simulated games: nudge one at a time, and keep what makes clearly fewer mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from companion.lab.benchmarks.filmed import Script
from companion.lab.benchmarks.marking import NAMES, Report, mark
from companion.live.report import Reporter
from companion.sight.look import Look
from companion.table.costs import COSTS, Costs

Filmed = tuple[Script, Sequence[Look]]

_NUDGES = (1.4, 1 / 1.4)
# What each kind of mistake counts for.
_HARM = {
    "false foul": 3, "missed": 1, "invented": 1, "foul not flagged": 1, "wrong player": 0.5, "false draw": 0.5,
    "needless": 0.5, "draw not found": 0.2,
}  # fmt: skip
# Real tables differ from any simulator, so a cost is changed only for a gain of this size, in more than one game.
_LEAST_GAIN = 2.0
_MOST_HARM = 8.0  # a game that has gone wrong altogether changes by chance


@dataclass(frozen=True)
class Trial:
    """`harm` is that with this value, as far as it was tried, and `before` with the best costs until then."""

    name: str
    value: float
    harm: float
    before: float
    kept: bool


def fit_costs(games: Sequence[Filmed], names: Sequence[str], costs: Costs = COSTS) -> Iterator[Trial]:
    best = [harm_in(game, costs) for game in games]
    for name in names:
        for nudge in _NUDGES:
            value = round(getattr(costs, name) * nudge, 1)
            tried, harms = replace(costs, **{name: value}), list(best)
            # Only a game with mistakes can get better, so most trials are over before the others are played.
            waiting = sorted(range(len(games)), key=best.__getitem__)
            while waiting and sum(harms) - sum(best[at] for at in waiting) <= sum(best) - _LEAST_GAIN:
                at = waiting.pop()
                harms[at] = harm_in(games[at], tried)
            better = sum(harm < before for harm, before in zip(harms, best, strict=True))
            kept = better > 1 and sum(harms) <= sum(best) - _LEAST_GAIN
            yield Trial(name, value, round(sum(harms), 1), round(sum(best), 1), kept)
            if kept:
                costs, best = tried, harms
                break


def harm_in(game: Filmed, costs: Costs) -> float:
    (script, looks), reports = game, list[Report]()
    names = NAMES[: script.players]
    reporter = Reporter(None, script.rules, names, lambda event: reports.append(event.as_dict()), costs=costs)
    for look in looks:
        reporter.take(look)
    reporter.finish()
    counts = mark(script.truth, reports).counts
    return min(_MOST_HARM, sum(harm * counts[kind] for kind, harm in _HARM.items()))
