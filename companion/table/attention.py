"""Decide which places are worth reading in this look."""

from companion.table.arms import Arms
from companion.table.belief import Belief, Pile
from companion.table.looking import Attention
from companion.table.lying import LyingCard, LyingCards
from companion.table.motion import Motion
from companion.vision.geometry import Points

# A new card is read at every look until it has rested for this long, or has been read so often.
_WATCHED_S, _WATCHED_READINGS = 0.8, 20
_NO_ROW_WATCHED_S = 1.7  # for a row to be found under a hand that stays by it
# A doubtful pile is read for this long after it changed.
_DOUBTED_S = 3.5
# Cleared cards are looked for on the discard pile for this long.
_DISCARDED_S = 2.0
# A hidden pile is looked for this often.
_HIDDEN_S = 0.5
# A row card is read at least this often, to know that it can still be.
_CHECKED_S = 3.0


def attend(belief: Belief, lying: LyingCards, motion: Motion, arms: Arms, time: float) -> Attention:
    believed, discards = belief.cards, belief.discards
    strangers = [card for card in lying.all if card not in believed]
    # An arm that is stretched across a pile is busy elsewhere, and the pile is read when it has gone.
    crossed = [pile for pile in belief.row if not pile.leading and arms.crosses(pile.cards[0].centre, time)]
    watched = [pile.outlines for pile in belief.row if pile not in crossed] + [[hole] for hole in belief.holes]
    if not belief.row:
        watched += [[card.corners] for card in strangers]
    if discards and (not belief.row or not discards.in_view or _is_anything_leaving(belief, time)):
        watched.append(discards.outlines)
    due = [corners for pile in belief.row if _is_due(pile, motion, time) for corners in pile.outlines]
    due += [card.corners for card in strangers if _is_new(card, _WATCHED_S if belief.row else _NO_ROW_WATCHED_S)]
    if belief.row and time - (latest := max(belief.row, key=lambda pile: pile.last_seen)).last_seen > _CHECKED_S:
        due += latest.outlines
    # While the camera moves, a pile is read together with the others, which show where the table lies.
    return Attention(due, watched, landmarks(belief) if motion.is_shaken(time) else (), bool(belief.row))


def landmarks(belief: Belief) -> list[Points]:
    cards = [pile.cards[-1].corners for pile in (*belief.row, belief.discards) if pile and pile.in_view]
    return cards if belief.stock is None else [*cards, belief.stock]


def _is_anything_leaving(belief: Belief, time: float) -> bool:
    unaccounted = any(not clearing.accounted for clearing in belief.clearings(time, _DISCARDED_S))
    return unaccounted or any(not pile.in_view for pile in belief.row)


def _is_due(pile: Pile, motion: Motion, time: float) -> bool:
    if not pile.in_view and time - pile.weighed_at > _HIDDEN_S:
        return True
    if pile.leading or pile.discarded or (pile.unclear and time - pile.changed_at < _DOUBTED_S):
        return True
    # After a hand has been at it, a pile gets a closer look once nothing is in the way.
    handled = pile.handling.began_at is not None or not pile.handling.calm
    return handled and not motion.arms[motion.mask_of(pile.outlines[-1:])].any()


def _is_new(card: LyingCard, watched_s: float) -> bool:
    return not card.in_view or (card.rested_s < watched_s and card.readings < _WATCHED_READINGS)
