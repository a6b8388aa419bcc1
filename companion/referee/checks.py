"""Whether something that the players say fits the table. A tap can arrive after its pile has gone."""

from companion.errors import InputError
from companion.game.rules import MOST_PLAYERS
from companion.referee import events
from companion.referee.events import Event
from companion.referee.state import TableState

_MOST_CARDS = 110


def check_word(event: Event, state: TableState, can_undo: bool) -> None:
    for seat in (getattr(event, field, None) for field in ("player", "dealer", "winner")):
        if seat is not None and not 0 <= seat < len(state.players):
            raise InputError("That player is not at the table.")
    match event:
        case events.TableSet(players=players) if len(players) > MOST_PLAYERS or len(set(players)) < len(players):
            raise InputError(f"A table has up to {MOST_PLAYERS} players, each with a different name.")
        case events.PlayAllowed(pile=pile) | events.CardCorrected(pile=pile) | events.DiscardsMarked(pile=pile) if (
            pile not in state.row
        ):
            raise InputError("That pile is no longer in the row.")
        case events.PlayAllowed(pile=pile) if not state.row[pile].play:
            raise InputError("Nothing lies on that row card any more.")
        case events.CardCorrected(pile=pile, position=position) if not 0 <= position <= len(state.row[pile].played):
            raise InputError("That card is no longer on the pile.")
        case events.HandSizeSet(size=size) if not 0 <= size <= _MOST_CARDS:
            raise InputError(f"A hand holds from 0 to {_MOST_CARDS} cards.")
        case events.CallMissed() if state.rules.name == "house":
            raise InputError('There is no call of "DOS" under the house rules.')
        case events.Undone() if not can_undo:
            raise InputError("There is nothing to undo in this round.")
