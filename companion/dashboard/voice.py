"""What the table's screen says aloud, so that the evening can be followed without looking."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from companion.dashboard.parts.standings import outcome, ranking
from companion.dashboard.view import View
from companion.record.entries import Step
from companion.record.rounds import Record
from companion.referee.notices import Tone
from companion.words import Message, Words, say

# A game that is resumed, or a phone that wakes up, is not told what is older than this.
_NEWS_LASTS = timedelta(seconds=60)


@dataclass(frozen=True)
class _Cue:
    """A browser sounds each `name` once. A screen reader gets the words even if they are not `spoken`."""

    name: str
    words: Words
    chime: bool = False
    spoken: bool = True


def cues(view: View) -> list[dict[str, str | bool]]:
    """A player's own phone never chimes: the table's screen does, and one chime is enough."""
    now = view.night.now
    asked = [
        _Cue(notice.key, notice.text, chime=notice.tone is Tone.FOUL, spoken=notice.tone is not Tone.REMINDER)
        for notice in now.notices
    ]
    if now.trouble and view.is_host:
        asked.append(_Cue(f"trouble-{now.record.round.id}-{now.trouble}", now.trouble, chime=True, spoken=False))
    return [
        {
            "name": f"{now.game_id}-{cue.name}",
            "words": say(cue.words),
            "chime": cue.chime and view.is_host,
            "spoken": cue.spoken,
        }
        for cue in (*(_news(now.record) if now.sheet else ()), *asked)
    ]


def _news(record: Record) -> Iterator[_Cue]:
    """In the order in which it is said."""
    sheet, on_table = record.sheet, record.round
    scored = [(one, one.score) for one in record.rounds if one.score and not one.removed and _is_fresh(one.scored)]
    for played in (*(one for one, _ in scored if one is record.just_scored), on_table):
        if played.winner is not None:
            yield _Cue(f"out-{played.id}-{played.winner}", Message("voice-out", name=sheet.names[played.winner]))
    totals = [Message("voice-total", name=sheet.names[player], total=total) for player, total in ranking(sheet)]
    for played, score in scored:
        points = Message("voice-points", name=sheet.names[score.winner], points=score.points, round=played.number)
        words = Message("sentences", parts=[points, Message("voice-totals", totals=totals)])
        yield _Cue(f"score-{played.id}-{score.winner}-{score.points}", words)
    if not _is_fresh(record.steps[-1]):
        return
    if sheet.winners:
        yield _Cue(f"winner-{'-'.join(map(str, sheet.winners))}", outcome(sheet))
    elif not sheet.over and on_table.dealer is not None and not (on_table.acts or on_table.count or on_table.ended):
        yield _Cue(f"deals-{on_table.id}-{on_table.dealer}", Message("voice-deals", name=sheet.names[on_table.dealer]))


def _is_fresh(step: Step | None) -> bool:
    return step is not None and datetime.now(UTC) - step.at < _NEWS_LASTS
