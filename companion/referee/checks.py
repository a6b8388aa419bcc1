"""Whether something that the players say fits the table. A tap can arrive after its pile has gone."""

from companion.errors import InputError
from companion.game.rules import MOST_PLAYERS
from companion.referee import events, taps
from companion.referee.events import Event
from companion.referee.state import TableState
from companion.words import Message

_MOST_CARDS = 110


def check_word(word: Event | taps.Tap, state: TableState, can_undo: bool) -> None:
    for seat in (getattr(word, field, None) for field in ("player", "dealer", "winner")):
        if seat is not None and not 0 <= seat < len(state.players):
            raise InputError(Message("word-no-such-player"))
    match word:
        case events.TableSet(players=players) if len(players) > MOST_PLAYERS or len(set(players)) < len(players):
            raise InputError(Message("word-table-size", most=MOST_PLAYERS))
        case events.PlayAllowed() | events.CardCorrected() | taps.AsSeen() | taps.Play() | taps.Clear() if (
            word.pile not in state.row
        ):
            raise InputError(Message("word-pile-gone"))
        case events.PlayAllowed(pile=pile) | taps.AsSeen(pile=pile) if not state.row[pile].play:
            raise InputError(Message("word-play-gone"))
        case events.CardCorrected(pile=pile, position=position):
            # A lone card may hide its partner.
            played = len(state.row[pile].played)
            if not 0 <= position <= played + (played == 1):
                raise InputError(Message("word-card-gone"))
        case events.HandSizeSet(size=size) if not 0 <= size <= _MOST_CARDS:
            raise InputError(Message("word-hand-size", most=_MOST_CARDS))
        case events.CallMissed() if not state.rules.has_call:
            raise InputError(Message("word-no-call"))
        case events.Undone() if not can_undo:
            raise InputError(Message("word-no-undo"))
