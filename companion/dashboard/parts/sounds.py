"""What a browser may sound or say. It plays each cue once."""

from companion.dashboard.parts.verdicts import headline_for
from companion.dashboard.view import View
from companion.referee.calls import Status
from companion.referee.notices import Tone
from companion.words import say


def cues(view: View) -> list[dict[str, str | bool]]:
    if view.visitor.role == "seat":
        return []
    table = view.night.table
    snapshot = table.snapshot()
    # Fouls and questions come as notices, so of the verdicts only the good ones are left to say.
    good = [ruling for ruling in snapshot.rulings if ruling.play.status is Status.LEGAL]
    said = [(f"ruling {ruling.number}", False, say(headline_for(Status.LEGAL))) for ruling in good]
    said += [(f"notice {notice.number}", notice.tone is Tone.FOUL, notice.text) for notice in snapshot.notices]
    return [{"name": f"{id(table)} {name}", "chime": chime, "words": words} for name, chime, words in said]
