"""Follow whole simulated rounds with nobody at the keyboard, and mark the scores that are booked."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.lab.benchmarks.filmed import Game, filmed
from companion.lab.benchmarks.marking import NAMES, Report
from companion.lab.render.showing import Way
from companion.lab.render.truth import TrueRound, Truth
from companion.live.watching import watch


class Outcome(StrEnum):
    EXACT = "booked exactly"
    WRONG = "booked wrongly"  # or twice, or put right only later
    ASKED = "not booked, and asked about"
    SILENT = "not booked, and nothing said"


@dataclass(frozen=True)
class RoundEnd:
    """`by_seat` is whether each loser was given their own cards."""

    truth: TrueRound
    outcome: Outcome
    asked: bool
    by_seat: bool
    said: tuple[str, ...]

    @property
    def is_right(self) -> bool:
        return self.outcome is Outcome.EXACT or (self.outcome is Outcome.ASKED and not self.truth.shown)

    def __str__(self) -> str:
        truth = self.truth
        hands = ", ".join(f"{NAMES[hand.player]} {' '.join(map(str, hand.cards))}" for hand in truth.hands)
        return f"{truth.last_move:.0f} s: {self.outcome}; {hands} ({' '.join(truth.ways)}): {' / '.join(self.said)}"


def count_rounds(game: Game, kept_in: Path | None = None) -> list[RoundEnd]:
    script, looks = filmed(game, kept_in=kept_in)
    reports = [event.as_dict() for event in watch(looks, NAMES[: script.players], script.rules)]
    return list(mark_round_ends(script.truth, reports))


def mark_round_ends(truth: Truth, reports: Sequence[Report]) -> Iterator[RoundEnd]:
    """`reports` are the objects of `watch --json`. A round has those from its deal to the next."""
    ends = [*(played.dealt_at or math.inf for played in truth.rounds[1:]), math.inf]
    for played, end in zip(truth.rounds, ends, strict=True):
        if played.winner is None:
            continue
        during = [report for report in reports if (played.dealt_at or 0) <= report["time"] < end]
        scores = [report for report in during if report["event"] == "score"]
        asked = [one["text"] for one in during if one["event"] == "question" and one["time"] > (played.last_move or 0)]
        booked = [(score["winner"], score["points"]) for score in scores]
        if booked:
            outcome = Outcome.EXACT if booked == [(NAMES[played.winner], played.points)] else Outcome.WRONG
        else:
            outcome = Outcome.ASKED if asked else Outcome.SILENT
        hands = {hand["player"]: sorted(hand["cards"]) for score in scores[-1:] for hand in score["hands"]}
        by_seat = hands == {NAMES[hand.player]: sorted(map(str, hand.cards)) for hand in played.hands}
        said = (*asked, *(f"{score['winner']} scores {score['points']}" for score in scores))
        yield RoundEnd(played, outcome, bool(asked), by_seat, said)


def summarise(ends: Sequence[RoundEnd]) -> dict[str, float]:
    figures: dict[str, float] = {"round ends": len(ends)}
    for kind, shown in (("fully shown", True), ("not fully shown", False)):
        outcomes = Counter(end.outcome for end in ends if end.truth.shown == shown)
        figures |= {kind: outcomes.total()} | {f"{kind}: {outcome}": outcomes[outcome] for outcome in Outcome}
    exact = [end for end in ends if end.outcome is Outcome.EXACT]
    # Where a card was first kept back, the question is what brings it out.
    figures["exact, after a needless question"] = sum(one.asked and not _was_put_right(one.truth) for one in exact)
    figures["exact, and each card with its holder"] = sum(end.by_seat for end in exact)
    return figures


def _was_put_right(played: TrueRound) -> bool:
    mishaps = {Way.HELD_BACK, Way.SOME_HELD_BACK, Way.COVERED, Way.NOT_DRAWN}
    return Way.PUT_RIGHT in played.ways and not mishaps.isdisjoint(played.ways)
