"""Put a past move right: who made it, or which cards it was."""

from dataclasses import replace

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.game.round import MISSED_CALL_CARDS
from companion.referee.calls import call_pile
from companion.referee.events import CardCorrected, Event, MoveCorrected
from companion.referee.state import TableState
from companion.review.moves import Deal, Did, Move


def with_player(move: Move, seat: int, deal: Deal, state: TableState) -> Event:
    """`deal` and `state` are the present ones."""
    call = move.call and replace(move.call, player=seat)
    return _correction(move, replace(move, seat=seat, calls=(call,) if call else ()), deal, state)


def with_card(move: Move, position: int, card: Card | None, deal: Deal, state: TableState) -> Event:
    """`position` 0 is the row card that was played on, and one past the last adds a card. None removes one.

    A card that is still on the table is corrected there.
    """
    if card and move.pile in state.row and move in deal.moves and (move.did is Did.PLACE or move.lies_on(state)):
        return CardCorrected(pile=move.pile, position=0 if move.did is Did.PLACE else position, card=card)
    pile = [move.target, *move.cards]
    pile[position : position + 1] = [card] if card else []
    target, *cards = pile
    now = replace(move, target=target, cards=tuple(cards))
    if move.call:
        call = call_pile(target, cards, move.rules)  # half a pair may have had a partner that nobody saw
        played = replace(
            move.call, cards=now.cards, status=call.status, reason=str(call.reason), line=call.line, why=call.why,
            bonus=call.bonus, other_rules_allow=call.other_rules_allow,
        )  # fmt: skip
        now = replace(now, calls=(played,))
    return _correction(move, now, deal, state)


def _correction(was: Move, now: Move, deal: Deal, state: TableState) -> MoveCorrected:
    """Hands and the turn follow only within the round, and while everybody sits as they did."""
    counts = was in deal.moves and len(was.players) == len(state.players) and was.numbers == state.numbers
    changes = tuple(after - before for before, after in zip(_effect(was), _effect(now), strict=True))
    return MoveCorrected(
        move=was.number,
        seat=now.seat,
        target=now.target,
        cards=now.cards,
        call=now.call,
        hand_changes=changes if counts else (),
        lying=counts and was.lies_on(state),
        takes_turn=counts and was.in_turn and was is deal.moves[-1] and was.seat == state.player,
    )


def _effect(move: Move) -> list[int]:
    """On each hand. A card that was owed had been counted before it was drawn."""
    own = {Did.DRAW: int(move.in_turn), Did.MISSED_CALL: MISSED_CALL_CARDS}.get(move.did, -len(move.cards))
    others = int(move.call is not None and move.call.bonus is Bonus.DOUBLE)
    stands = move.seat is not None and not move.taken_back
    return [stands * (own if seat == move.seat else others) for seat in range(len(move.players))]
