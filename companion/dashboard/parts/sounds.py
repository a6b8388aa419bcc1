"""What a browser may sound or say, and passes to a screen reader. It does so once for each cue."""

from companion.dashboard.parts.standings import outcome
from companion.dashboard.parts.verdicts import headline_for
from companion.dashboard.view import View
from companion.record.entries import Status
from companion.referee.notices import Tone
from companion.words import Words, say


def cues(view: View) -> list[dict[str, str | bool]]:
    """A player's own phone never chimes: the table's screen does, and one chime is enough."""
    table, sheet, is_host = view.night.table, view.night.sheet, view.visitor.role != "seat"
    snapshot = table.snapshot()
    # Fouls and questions come as notices, so of the verdicts only the good ones are left to say.
    good = [ruling for ruling in snapshot.rulings if ruling.play.status is Status.LEGAL]
    said: list[tuple[str, bool, Words]] = [(f"ruling-{one.number}", False, headline_for(Status.LEGAL)) for one in good]
    said += [(f"notice-{one.number}", is_host and one.tone is Tone.FOUL, one.text) for one in snapshot.notices]
    if snapshot.trouble and is_host:
        said.append(("trouble", False, snapshot.trouble))
    if sheet and sheet.winners:
        said.append(("winner", False, outcome(sheet)))
    return [{"name": f"{id(table)}-{name}", "chime": chime, "words": say(words)} for name, chime, words in said]
