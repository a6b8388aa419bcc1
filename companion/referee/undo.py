"""Say what an undo would take back."""

from collections.abc import Sequence

from companion.referee import events
from companion.referee.events import Event
from companion.referee.state import TableState
from companion.words import Message


def describe(step: Sequence[Event], state: TableState) -> Message | None:
    """A few words for the button. A tap that also passed the turn is named for what else it did."""
    for event in sorted(step, key=lambda event: isinstance(event, events.TurnPassed | events.Drew)):
        match event:
            case events.Played(cards=cards) if cards:
                return Message("undo-play", cards=[card or Message("unknown-card") for card in cards])
            case events.Played():
                return Message("undo-take-back")
            case events.CardCorrected() | events.MoveCorrected():
                return Message("undo-correction")
            case events.PlayAllowed():
                return Message("undo-allowing")
            case events.DiscardsMarked():
                return Message("undo-discards")
            case events.Cleared():
                return Message("undo-clearing")
            case events.CardAdded(card=card):
                return Message("undo-row-card", card=card or Message("unknown-card"))
            case events.RowRead():
                return Message("undo-row")
            case events.HandSizeSet(player=player):
                return Message("undo-hand-size", name=state.players[player])
            case events.CallMissed(player=player):
                return Message("undo-missed-call", name=state.players[player])
    drew = next((event for event in step if isinstance(event, events.Drew)), None)
    if drew:
        return (
            Message("undo-any-draw") if drew.player is None else Message("undo-draw", name=state.players[drew.player])
        )
    return Message("undo-turn") if step else None
