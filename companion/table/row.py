"""Keep the piles of the row up to date: commit to the explanation that leads for long enough, and report it."""

from collections.abc import Sequence
from itertools import pairwise

from companion.table import happenings as saw
from companion.table import squared
from companion.table.belief import Belief, Clearing, Pile
from companion.table.carried_off import went_with
from companion.table.evidence import Presence
from companion.table.gathering import LET_GO_S, gather
from companion.table.happenings import Fit, Happening
from companion.table.lying import LyingCard, stacked
from companion.table.moment import Moment
from companion.table.patience import patience_s
from companion.table.sight import picture_of
from companion.table.weighing import Evidence, Explanation, Outcome, weigh
from companion.vision.geometry import moved_by, overlap
from companion.vision.roles import MOST_IN_ROW_PILE

# A row card that was hidden for longer than this before a card lay over it may have been replaced.
_BRIEFLY_HIDDEN_S = 1.3
_MOST_BURIED = 6
_HELD_STILL_S = 1.5  # nobody holds a card over a pile quite still for longer
_KNOCK_S = 0.3  # until cards can be read again
_ON_IT = 0.5  # of a row card's area; a card that covers less lies at its edge
_SPREAD_WIDTHS = 0.25  # cards that are played lie at least this far off the one beneath, as a rule
# In seconds before and after a pile was last seen: when the hand that took it was there.
_TAKING_S = (0.6, 0.4)
# After this, the question about a pile that makes no sense has been asked, and the row is put right.
_SENSELESS_S = 2.0


def review(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> list[Happening]:
    """`new` are the cards that have come to rest on a pile or beside it."""
    if not any(moment.readings.includes(card.corners) for card in (*pile.cards, *new)):
        return []
    new = _bury(pile, new, moment)
    top = pile.cards[-1]
    pile.let_go |= top.rested_s > _HELD_STILL_S or (top.in_view and (top.clear or moment.is_calm(pile.outlines)))
    if not new and not pile.discarded and all(card.in_view for card in pile.cards):
        pile.leading = None
        return _look_closer(belief, pile, moment)
    if new and squared.drop_false_twin(pile, stacked(new), moment):
        return tell(pile, moment, revised=True)
    evidence = gather(belief, pile, belief.row_card_first(stacked(new)), moment)
    best, pile.weighed_at = weigh(evidence), moment.time
    if best != pile.leading:
        pile.leading, pile.leading_since = best, moment.time
    if best.outcome is Outcome.UNCHANGED:
        pile.leading = pile.discarded = None
        lone = not new and top.clear and [card for card in pile.cards if card.in_view] == [top]
        senseless = moment.fit_of(pile) in ((Fit.WRONG, Fit.HALF) if pile.guessed else (Fit.WRONG,))
        settled = moment.time - pile.changed_at > _SENSELESS_S
        if lone and pile.unclear and senseless and settled and not moment.arm_at(pile.outlines):
            return _take_as_seen(belief, pile, moment)
        return [] if new or Presence.COVERED in evidence.old.values() else _look_closer(belief, pile, moment)
    if moment.time - pile.leading_since < patience_s(pile, best, evidence):
        return []
    pile.leading = None
    if best.outcome is Outcome.CHANGED:
        return _change(belief, pile, best, evidence, moment)
    if moment.fit_of(pile) is Fit.MATCH and (best.outcome is Outcome.DEALT_OVER or not best.cards):
        moment.customs.note_end(dealt_over=bool(best.cards))
    gone = remove(belief, pile, moment, refilled=bool(best.cards), keep=best.cards)
    if not best.cards:
        return [gone]
    fresh = belief.new_pile(best.cards)
    if best.outcome is Outcome.DEALT_OVER or any(card.in_view for card in pile.buried):
        fresh.guessed = best.outcome is Outcome.DEALT_OVER and evidence.from_stock is False and pile.in_view
        fresh.buried = [*pile.buried, *pile.cards][-_MOST_BURIED:]
        for card in fresh.buried:
            card.buried = True
        moment.lying.all += [card for card in fresh.buried if card not in moment.lying.all]
    return [gone, *add(belief, fresh, moment)]


def add(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    """A new pile joins the row. If cards lie on it already, frames must have been missed."""
    first = pile.cards[0]
    pile.told, pile.changed_at = ((first.face,), False), moment.time
    pile.after_gap = moment.is_after_gap(first) or len(pile.cards) > 1
    # A match that was dealt over is squared, and half a pair may hide its other half.
    spread = all(
        (lower in upper.beneath or not overlap(lower.corners, upper.corners))
        and moved_by(lower.corners, upper.corners) > _SPREAD_WIDTHS
        for lower, upper in pairwise(pile.cards)
    )
    pile.unclear, pile.may_hide = len(pile.cards) > 1 and not spread, moment.fit_of(pile) is Fit.HALF
    added = saw.PileAdded(
        pile.number, first.face, belief.add_to_row(pile),
        time=first.arrived, sides=moment.sides_of(first), after_gap=pile.after_gap,
    )  # fmt: skip
    return [added, *tell(pile, moment, pile.cards[-1])]


def remove(
    belief: Belief, pile: Pile, moment: Moment, refilled: bool = False, keep: Sequence[LyingCard] = ()
) -> Happening:
    belief.row.remove(pile)
    moment.lying.forget([card for card in pile.cards if card not in keep])
    left_at = max((card.last_seen for card in pile.cards if card not in keep), default=moment.time)
    finished = moment.fit_of(pile) is Fit.MATCH
    faces = tuple(card.card for card in pile.cards)
    belief.note(Clearing(pile.number, faces, pile.outlines, moment.time, finished, bool(pile.discarded), refilled))
    after_gap = pile.after_gap or moment.gap_at >= left_at
    sides = tuple(moment.arms.sides_at(pile.cards[0].centre, left_at - _TAKING_S[0], left_at + _TAKING_S[1]))
    if finished:
        return saw.PileGone(pile.number, time=left_at, sides=sides, after_gap=after_gap)
    glimpsed, as_seen = went_with(belief, pile, left_at, keep, moment)
    as_seen = as_seen and bool(sides) and not after_gap
    return saw.PileGone(pile.number, glimpsed, as_seen, time=left_at, sides=sides, after_gap=after_gap)


def tell(pile: Pile, moment: Moment, laid: LyingCard | None = None, revised: bool = False) -> list[Happening]:
    """The pile as it now is, unless the referee knows that."""
    faces = tuple(card.face for card in pile.cards)
    unclear = pile.unclear or pile.may_hide
    if (faces, unclear) == pile.told:
        return []
    pile.told = faces, unclear
    changed = saw.PileChanged(
        pile.number, faces, unclear, revised, picture_of(pile.outlines, moment.look),
        time=laid.arrived if laid else moment.time, sides=moment.sides_of(laid) if laid else (),
        after_gap=pile.after_gap or bool(laid and moment.is_after_gap(laid)),
        at_edge=any(overlap(pile.outlines[0], corners) < _ON_IT for corners in pile.outlines[1:2]),
    )  # fmt: skip
    return [changed]


def _bury(pile: Pile, new: Sequence[LyingCard], moment: Moment) -> list[LyingCard]:
    """The cards that are new indeed. One of an old match, under the row card, may be made out only later."""
    row_card = pile.cards[0]
    if row_card.in_view and row_card.clear:
        for card in new:
            if card in row_card.beneath and not card.open and (pile.buried or moment.is_after_gap(card)):
                card.buried = True
                pile.buried.append(card)
    return [card for card in new if card not in pile.buried]


def _change(belief: Belief, pile: Pile, best: Explanation, evidence: Evidence, moment: Moment) -> list[Happening]:
    moved, old, believed = dict(best.moved), pile.cards, belief.cards
    added = [card for card in evidence.new if card not in moved.values()]
    cards = list(best.cards)
    for was, card in moved.items():
        card.sure_readings += was.sure_readings
    for place in reversed(range(len(cards) - 1)):
        # Cards that were pushed square lie under the one that is seen to have moved.
        if moved and not cards[place].in_view and any(upper in moved.values() for upper in cards[place:]):
            cards[place] = cards[place + 1].stand_in(cards[place].card)
            moment.lying.all.append(cards[place])
    moment.lying.forget([card for card in old if card not in cards])
    pile.cards, pile.changed_at = cards, moment.time
    if added:
        # A card from the stock that covers the pile may be a refill, dealt over a match that was never seen.
        pile.guessed |= bool(evidence.from_stock) and not any(card.in_view for card in old)
        before = evidence.fit(old, False)
        pile.unclear = len(cards) > MOST_IN_ROW_PILE or _may_be_another_pile(belief, pile, added, evidence)
        # A knock can make a patterned cloth seem to have moved by a whole pile.
        anchored = any(card.in_view and card.arrived < added[0].arrived for card in believed)
        pile.unclear |= not anchored and moment.motion.is_shaken(added[0].arrived - _KNOCK_S)
        pile.may_hide = evidence.fit(cards, False) is Fit.HALF
        if evidence.fit(cards, False) is Fit.MATCH and before is not Fit.MATCH:
            moment.customs.note_match(pile.outlines)
    elif len(cards) < len(old):
        pile.unclear = pile.may_hide = pile.guessed = False
    # A card that leaves in the hand that brought it was never played.
    happenings = tell(pile, moment, added[-1] if added else None, revised=not added and not pile.let_go)
    handling = pile.handling
    handling.began_at, handling.grown = handling.began_at or moment.time, handling.grown and not added
    handling.calm = handling.calm if added and not pile.after_gap else []
    pile.after_gap, pile.let_go = False, not added
    return happenings


def _may_be_another_pile(belief: Belief, pile: Pile, added: Sequence[LyingCard], evidence: Evidence) -> bool:
    """Whether a card may have been laid on something other than the cards that were believed to lie there."""
    old = list(evidence.old)
    before = evidence.fit(old, False)
    shows = evidence.old[old[0]] in (Presence.SEEN, Presence.UNREAD) or any(card.in_view for card in old)
    briefly = added[0].arrived - max(card.last_seen for card in old) < _BRIEFLY_HIDDEN_S
    vouched = shows or (briefly and not evidence.unwatched)
    # On a match of which little shows, this may as well be the next play on its refill.
    edge_shows = old[0].in_view or (old[-1].in_view and evidence.old[old[0]] is Presence.UNREAD)
    on_match = before is Fit.MATCH and (evidence.from_stock is not False or not edge_shows)
    on_hidden_foul = before is Fit.WRONG and not (old[0].in_view or old[-1].in_view)
    doubted = pile.guessed or (pile.unclear and (before is Fit.WRONG or not old[0].in_view))
    # A card that play has moved on from, and that now gets a match of its own, may have been a refill.
    left_behind = len(old) > 1 and any(other.changed_at > old[-1].arrived for other in belief.row if other is not pile)
    doubted |= left_behind and before is not Fit.MATCH and evidence.fit([old[-1], *added], True) is Fit.MATCH
    return doubted or not vouched or on_match or on_hidden_foul


def _look_closer(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    """With no hand in the way: has a card come that hides another, and is any face read better now?"""
    pile.after_gap = False
    top = pile.cards[-1]
    if not (top.in_view and top.clear) and not moment.is_calm(pile.outlines, still_s=LET_GO_S):
        return []
    if not moment.is_calm([top.corners]):
        return []
    if squared.was_dealt_over(pile, moment):
        return _take_as_seen(belief, pile, moment)
    if squared.look_closer(pile, moment):
        return tell(pile, moment, pile.cards[-1])
    # A card that is read otherwise than before is no ground for an accusation.
    pile.unclear |= [face.card for face in pile.told[0]] != [card.card for card in pile.cards] and len(pile.cards) > 1
    return tell(pile, moment, revised=True)


def _take_as_seen(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    """The top card, which is all that shows of a pile, is the row card from now on."""
    top = pile.cards[-1]
    moment.customs.note_end(dealt_over=True)
    gone = remove(belief, pile, moment, refilled=True, keep=[top])
    top.arrived = moment.time
    return [gone, *add(belief, belief.new_pile([top]), moment)]
