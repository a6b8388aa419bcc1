"""Mark what a referee reported against the truth of a simulated game."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from companion.lab.render.truth import TruePlay, Truth

Report = dict[str, Any]

NAMES = tuple("ABCDEFGH")
REPAIR_S, PROMPT_S = 3.0, 1.5
# How long after a play has left the table it may still be reported, and still be called a foul.
_LATEST_REPORT_S, _LATEST_FOUL_S = 15.0, 3.0
_LATEST_DRAW_S = 20.0
# Reports carry their time to a hundredth of a second.
_ROUNDING_S = 0.011
_SPOIL_A_ROUND = ("missed", "invented", "foul not flagged", "false foul")


@dataclass
class Marks:
    """`repairs_s` has, for each time that the row was wrong, how long it lay in plain view until it was right."""

    counts: Counter[str] = field(default_factory=Counter)
    repairs_s: list[float] = field(default_factory=list)
    misses: list[tuple[float, str]] = field(default_factory=list)

    def miss(self, kind: str, time: float, words: str) -> None:
        self.counts[kind] += 1
        self.misses.append((round(time, 1), f"{kind}: {words}"))


def mark(truth: Truth, reports: Sequence[Report]) -> Marks:
    """`reports` are the objects of `watch --json`."""
    marks = Marks(Counter(rounds=len(truth.rounds)))

    def events(kind: str) -> list[Report]:
        return [report for report in reports if report["event"] == kind]

    truth = replace(truth, plays=[replace(play, ended=_once_seen(play.ended, truth)) for play in truth.plays])
    invented = _mark_plays(marks, truth, events("play"))
    _mark_fouls(marks, truth, events("foul"), [report for report in invented if not report["legal"]])
    _mark_draws(marks, truth, events("draw"))
    _mark_rows(marks, truth, events("row"))
    _mark_nags(marks, truth, [*events("question"), *events("reminder"), *events("trouble")])
    spoilt = [time for time, words in marks.misses if words.startswith(_SPOIL_A_ROUND)]
    ends = [*(played.began for played in truth.rounds[1:]), math.inf]
    for played, end in zip(truth.rounds, ends, strict=False):
        marks.counts["clean"] += not any(played.began <= time < end for time in spoilt)
    marks.misses.sort()
    return marks


def _once_seen(time: float, truth: Truth) -> float:
    """What happens in an outage cannot be known before the picture is back."""
    return next((end for start, end in truth.outages if start <= time < end), time)


def _mark_plays(marks: Marks, truth: Truth, reports: list[Report]) -> list[Report]:
    """Returns the reports of plays that were not made."""
    left, missed = list(reports), []
    for play in truth.plays:
        found = [report for report in left if _is_report_of(report, play)]
        # The same play may be made twice in a row; a report goes to the later one if it can.
        later = [other for other in truth.plays if other.began > play.began]
        if len(found) == 1 and any(
            _is_report_of(found[0], other) and other.first_let_go < found[0]["time"] for other in later
        ):
            found = []
        marks.counts.update({"unseen" if play.unseen else "plays": 1, "legal": int(play.legal)})
        if not found:
            missed.append(play)
            continue
        left.remove(report := found[0])
        marks.counts["unseen right" if play.unseen else "right"] += 1
        if play.unseen:
            continue
        if report["player"] == NAMES[play.player]:
            marks.counts["right player"] += 1
        else:
            marks.miss("wrong player", play.began, f"{_describe(play)}, given to {report['player']}")
    for play in missed:
        near = [_quote(report) for report in left if play.began <= report["time"] <= play.ended + 5]
        kind = f"never lay open ({play.unseen})" if play.unseen else "missed"
        marks.miss(kind, play.began, f"{_describe(play)}; got {' and '.join(near) or 'nothing'}")
    for report in left:
        marks.miss("invented", report["time"], _quote(report))
    return left


def _is_report_of(report: Report, play: TruePlay) -> bool:
    return bool(
        _is_about(report, play)
        and (report["legal"], report["bonus"]) == (play.legal, play.bonus)
        and sorted(report["cards"]) == sorted(map(str, play.cards))
    )


def _is_about(report: Report, play: TruePlay) -> bool:
    return bool(play.began <= report["time"] <= play.ended + _LATEST_REPORT_S and report["target"] == str(play.target))


def _mark_fouls(marks: Marks, truth: Truth, fouls: list[Report], invented: list[Report]) -> None:
    """An accusation is a foul that is called, or a play that is reported as illegal with no foul called."""
    false, planted = list(fouls), [play for play in truth.plays if not play.legal]
    for play in planted:
        flags = [foul for foul in false if play.began <= foul["time"] <= play.ended + _LATEST_FOUL_S]
        # A foul may be called again as its cards land one by one, but not again once they have gone.
        flags = flags[:1] + [foul for foul in flags[1:] if foul["time"] <= play.ended]
        false = [foul for foul in false if foul not in flags]
        if not play.unseen:
            marks.counts.update(planted=1, flagged=int(bool(flags)))
            if not flags:
                marks.miss("foul not flagged", play.began, _describe(play))
            elif (delay_s := flags[0]["time"] - _once_seen(play.last_let_go, truth)) > PROMPT_S:
                marks.miss("slow foul", play.began, f"{delay_s:.1f} s for {_describe(play)}")
    for foul in false:
        marks.miss("false foul", foul["time"], foul["text"])
    for report in invented:
        called = any(0 <= report["time"] - foul["time"] <= _LATEST_REPORT_S for foul in false)
        # A real foul that is reported with a wrong card is an invented play, but accuses no innocent player.
        misread = any(_is_about(report, play) for play in planted)
        if not called and not misread:
            marks.miss("false foul", report["time"], _quote(report))


def _mark_draws(marks: Marks, truth: Truth, reports: list[Report]) -> None:
    left = list(reports)
    for time, player in truth.draws:
        latest = _once_seen(time, truth) + _LATEST_DRAW_S
        found = [one for one in left if one["player"] == NAMES[player] and time - 2 <= one["time"] <= latest]
        marks.counts.update(draws=1, drawn=int(bool(found)))
        if found:
            left.remove(found[0])
        else:
            marks.miss("draw not found", time, NAMES[player])
    for report in left:
        marks.miss("false draw", report["time"], report["player"])


def _mark_nags(marks: Marks, truth: Truth, reports: list[Report]) -> None:
    """A question is needed about a play that never lay open, a foul, or a round whose hands were not all shown."""
    needs = [(play.began, play.ended + _LATEST_REPORT_S / 2) for play in truth.plays if play.unseen or not play.legal]
    needs += [
        (played.last_move or 0, (played.swept_at or math.inf) + _LATEST_REPORT_S)
        for played in truth.rounds
        if played.sweeping_at and not played.shown
    ]
    for report in reports:
        need = next((need for need in needs if need[0] <= report["time"] <= need[1]), None)
        if need and report["event"] == "question":
            needs.remove(need)
            marks.counts["needed question"] += 1
        else:
            marks.miss("needless", report["time"], f"{report['event']}: {report['text']}")


def _mark_rows(marks: Marks, truth: Truth, reports: list[Report]) -> None:
    """Time in plain view adds up for as long as the row that was last reported is not the true one."""
    waiting, believed = list(reports), list[str]()
    wrong_s, first = 0.0, (0.0, "")

    def close() -> None:
        if wrong_s:
            marks.repairs_s.append(round(wrong_s, 2))
        if round(wrong_s, 2) > REPAIR_S:
            marks.miss("slow row", first[0], f"wrong for {wrong_s:.1f} s in plain view; {first[1]}")

    for row in truth.rows:
        now, cards = row.start, sorted(map(str, row.cards))
        while now < row.end:
            while waiting and waiting[0]["time"] <= now + _ROUNDING_S:
                believed = sorted(waiting.pop(0)["cards"])
            until = min(row.end, waiting[0]["time"]) if waiting else row.end
            if believed == cards:
                close()
                wrong_s = 0.0
            elif row.plain_view:
                first = first if wrong_s else (now, f"wanted {' '.join(cards)}, got {' '.join(believed) or 'nothing'}")
                wrong_s += until - now
            now = until
    close()


def _describe(play: TruePlay) -> str:
    cards, verdict = " ".join(map(str, play.cards)), "legal" if play.legal else "illegal"
    lay = f"lay from {play.last_let_go:.1f} to {play.ended:.1f} s"
    return f"{NAMES[play.player]}'s {verdict} {cards} on {play.target}, which {lay}"


def _quote(report: Report) -> str:
    return f"{'legal' if report['legal'] else 'illegal'} {' '.join(report['cards'])} on {report['target']}"
