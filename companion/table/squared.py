"""Find cards that lie so squarely on another that only one of the two can be read.

The pile is compared with how it looked before the last hand came to it.
"""

from collections.abc import Sequence

from companion.table.belief import Calm, Pile
from companion.table.border import border_shows
from companion.table.evidence import paper_changes
from companion.table.happenings import Fit
from companion.table.lying import LyingCard
from companion.table.moment import Moment
from companion.table.slivers import may_hide_another
from companion.vision.geometry import moved_by, overlap

# In square card widths: the paper that a twin adds to a pile, by itself and if one was seen on its way there.
_TWIN_CARDS, _TWIN_GLIMPSED_CARDS = 0.045, 0.02
# Outlines of one card differ by less than this from reading to reading, in card widths.
_TWIN_SHIFT_WIDTHS = 0.014
# No finger of an arm that is further away than this, in card widths, is on a pile.
_CLEAR_WIDTHS = 0.9
_REACH_S = 0.3


def note_hands(pile: Pile, moment: Moment) -> None:
    """At every look, whether or not the pile is read: keep a recent picture of it with no hand near."""
    handling = pile.handling
    if moment.arm_at(pile.outlines) or moment.stirs(pile.outlines):
        handling.began_at = moment.time if handling.began_at is None else handling.began_at
    elif (
        handling.began_at is None
        and handling.calm
        and pile.cards[-1].in_view
        and moment.is_calm(pile.outlines, _CLEAR_WIDTHS, 0.3)
        and border_shows(pile.cards[-1].corners, moment.look)
    ):
        handling.calm = [*handling.calm[:1], Calm(moment.look, pile.cards[-1].corners)]


def was_dealt_over(pile: Pile, moment: Moment) -> bool:
    """Whether a hand has come from the stock to a squared match, and left a card with the face of its top card."""
    top = pile.cards[-1]
    return (
        pile.handling.began_at is not None
        and top.clear
        and [card for card in pile.cards if card.in_view] == [top]
        and moment.expectations.fit(pile.number, [card.card for card in pile.cards]) is Fit.MATCH
        and moment.arms.came_from_stock(moment.time - 0.3, since=pile.changed_at)
        and any(glimpse.card == top.card and glimpse.time > pile.changed_at for glimpse in moment.lying.glimpses)
    )


def look_closer(pile: Pile, moment: Moment) -> bool:
    """Call it when the pile has been read with no hand in the way. True if a twin has been added to it."""
    handling = pile.handling
    top, calm, handled_at = pile.cards[-1], handling.calm, handling.began_at
    if (handled_at is None and calm) or not top.in_view:
        return False
    faces, now = [card.card for card in pile.cards], Calm(moment.look, top.corners)
    fits = moment.expectations.fit(pile.number, [*faces, top.card]) is Fit.MATCH
    if calm and calm[-1].look.time <= pile.changed_at:
        # A card that is laid beside a pile may have come with no hand seen at the pile itself.
        before = next((one for one in reversed(calm) if one.look.time < top.arrived - _REACH_S), calm[0])
        pile.may_hide = pile.may_hide and may_hide_another(top.corners, before.look, now.look)
    elif calm and fits and top.in_view and top.clear and _twin_has_landed(pile, calm, moment):
        # A blurred card that is on its way here adds paper too, but not for two looks in a row.
        handling.grown_looks += 1
        if handling.grown_looks < 2:
            return False
    handling.jolted |= bool(calm) and moved_by(calm[-1].outline, top.corners) > _TWIN_SHIFT_WIDTHS
    landed, handling.grown_looks = handling.grown_looks >= 2, 0
    handling.calm, handling.began_at, handling.grown = [now], None, handling.grown or landed
    # Shaking and shadows add paper too. Unless a twin was seen on its way, only the pile's clearing will tell.
    if not (landed and handled_at and _twin_was_glimpsed(top, handled_at, moment)):
        return False
    pile.may_hide = False
    pile.cards.insert(-1, top.stand_in(top.card))
    moment.lying.all.append(pile.cards[-2])
    top.arrived, pile.changed_at, pile.unclear = handled_at + 0.15, moment.time, True
    return True


def drop_false_twin(pile: Pile, new: Sequence[LyingCard], moment: Moment) -> bool:
    """A twin that was only inferred was never there, if somebody plays on the pile as if it were not."""
    if len(pile.cards) != 2 or not pile.unclear or pile.cards[0].look or pile.cards[0].card != pile.cards[1].card:
        return False
    fit = moment.expectations.fit(pile.number, [card.card for card in (pile.cards[1], *new)])
    if fit is Fit.WRONG or moment.came_from_stock(new[0], ()) or not pile.cards[1].in_view:
        return False
    moment.lying.forget([pile.cards.pop(0)])
    pile.unclear = pile.handling.grown = False
    return True


def _twin_was_glimpsed(top: LyingCard, since: float, moment: Moment) -> bool:
    return any(
        glimpse.card == top.card and glimpse.time > since - _REACH_S and moment.is_on_its_way(glimpse, top)
        for glimpse in moment.lying.glimpses
    )


def _twin_has_landed(pile: Pile, calm: list[Calm], moment: Moment) -> bool:
    """It makes the pile a hair larger than in each earlier picture."""
    top, since = pile.cards[-1], calm[-1].look.time
    others = [card for card in moment.lying.all if card.arrived > since and card is not top and card.in_view]
    if any(overlap(card.corners, top.corners) for card in others):
        return False
    glimpsed = _twin_was_glimpsed(top, since, moment)
    least = _TWIN_GLIMPSED_CARDS if glimpsed else _TWIN_CARDS
    for before in reversed(calm):
        if moved_by(before.outline, top.corners) < _TWIN_SHIFT_WIDTHS:
            return False
        grown, shrunk = paper_changes(before.outline, top.corners, before.look, moment.look)
        if grown - 2 * shrunk < least * (1 if len(calm) > 1 or glimpsed else 2):
            return False
    return True
