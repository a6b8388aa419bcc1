"""Find cards that lie so squarely on another that only one of the two can be read.

The pile is compared with how it looked before the last hand came to it.
"""

from companion.table.belief import Calm, Pile
from companion.table.border import border_shows
from companion.table.evidence import paper_changes, paper_round
from companion.table.happenings import Fit
from companion.table.moment import Moment
from companion.vision.geometry import moved_by, overlap

# In square card widths: the paper that a twin adds to a pile, by itself and if one was seen on its way there;
# and the edge of a card that is all but hidden.
_TWIN_CARDS, _TWIN_GLIMPSED_CARDS, _HIDDEN_CARDS = 0.025, 0.012, 0.008
# Outlines of one card differ by less than this from reading to reading, in card widths.
_TWIN_SHIFT_WIDTHS = 0.014
# No finger of an arm that is further away than this, in card widths, is on a pile.
_CLEAR_WIDTHS = 0.9


def note_hands(pile: Pile, moment: Moment) -> None:
    """At every look, whether or not the pile is read: keep a recent picture of it with no hand near."""
    if moment.arm_at(pile.outlines) or moment.stirs(pile.outlines):
        pile.handled_at = moment.time if pile.handled_at is None else pile.handled_at
    elif (
        pile.handled_at is None
        and pile.calm
        and moment.is_calm(pile.outlines, _CLEAR_WIDTHS, 0.3)
        and border_shows(pile.cards[-1].corners, moment.look)
    ):
        pile.calm = [*pile.calm[:1], Calm(moment.look, pile.cards[-1].corners)]


def look_closer(pile: Pile, moment: Moment) -> bool:
    """Call it when the pile has been read with no hand in the way. True if a twin has been added to it."""
    top, calm, handled_at = pile.cards[-1], pile.calm, pile.handled_at
    if handled_at is None and calm:
        pile.may_hide = False
        return False
    faces = [card.card for card in pile.cards]
    pile.calm, pile.handled_at, pile.may_hide = [Calm(moment.look, top.corners)], None, False
    if calm and calm[-1].look.time <= pile.changed_at:
        if moment.expectations.fit(pile.number, faces) is Fit.HALF:
            pile.unclear |= paper_round(top.corners, calm[-1].outline, calm[-1].look, moment.look) > _HIDDEN_CARDS
        return False
    fits = moment.expectations.fit(pile.number, [*faces, top.card]) is Fit.MATCH
    if not (calm and handled_at and fits and top.in_view and top.clear and _twin_has_landed(pile, calm, moment)):
        return False
    pile.cards.insert(-1, top.stand_in(top.card))
    moment.lying.all.append(pile.cards[-2])
    top.arrived, pile.changed_at, pile.unclear, pile.twin_guessed = handled_at + 0.15, moment.time, True, True
    return True


def _twin_has_landed(pile: Pile, calm: list[Calm], moment: Moment) -> bool:
    """It makes the pile a hair larger than in each earlier picture."""
    top, since = pile.cards[-1], calm[-1].look.time
    others = [card for card in moment.lying.all if card.arrived > since and card is not top and card.in_view]
    if any(overlap(card.corners, top.corners) for card in others):
        return False
    glimpsed = any(glimpse.card == top.card and glimpse.time > since for glimpse in moment.lying.glimpses)
    least = _TWIN_GLIMPSED_CARDS if glimpsed else _TWIN_CARDS
    for before in reversed(calm):
        if moved_by(before.outline, top.corners) < _TWIN_SHIFT_WIDTHS:
            return False
        grown, shrunk = paper_changes(before.outline, top.corners, before.look, moment.look)
        if grown - 2 * shrunk < least * (1 if len(calm) > 1 or glimpsed else 2):
            return False
    return True
