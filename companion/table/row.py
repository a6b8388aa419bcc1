"""Keep the piles of the row up to date: gather the evidence on each, and commit to what leads for long enough."""

from collections.abc import Sequence
from itertools import pairwise

from companion.game.cards import Card
from companion.table import happenings as saw
from companion.table import squared
from companion.table.belief import Belief, Clearing, Pile
from companion.table.evidence import Presence, presence
from companion.table.happenings import Fit, Happening
from companion.table.lying import LyingCard, stacked
from companion.table.moment import Moment
from companion.table.roles import MOST_IN_ROW_PILE
from companion.table.sight import picture_of
from companion.table.weighing import Evidence, Explanation, Outcome, weigh
from companion.vision.geometry import moved_by, overlap

# A card that has lain open and quite still for this long has been let go, wherever the hand is.
_LET_GO_S = 0.7
_HELD_AT_MOST_S = 2.5
# How long an explanation must lead. Its cards have rested for two readings already.
_IN_HAND_S = 0.09  # the hand may only be hovering
UNSURE_S = 0.6  # a new row card is read better once the fingers have left it
_ACCUSING_S = 0.2  # the other card of a pair may yet show
_UNEXPECTED_S = 1.2  # an unmatched pile may turn up elsewhere, or on the discard pile
_MATCH_TAKEN_BACK_S = 2.0  # people pick a match up card by card
_PART_TAKEN_S = 1.0  # and a foul too
_TAKEN_BACK_S = 0.2
# A row card that was hidden for longer than this before a card lay over it may have been replaced.
_BRIEFLY_HIDDEN_S = 1.3
# A hand brings the last card of a play within this of carrying the pile off.
_ONE_MOVEMENT_S = 1.5
# How long a hand may hide a pile: as a rule, and if it is matched or the row has moved on.
_COVERED_S = (12.0, 3.0)
_TOO_BRIEF_S = 0.7  # for a match to be laid, cleared and replaced
_SNATCHED_S = 0.6  # too short to lay a card and pick up the pile
_MOST_BURIED = 6
_LOOK_S = 0.45
_COVERS, _ON_IT = 0.72, 0.5
_NUDGE_S = 0.5  # a card with the same face may be held over the pile
_LAIN_S = 0.29
_SPREAD_WIDTHS = 0.25  # cards that are played lie at least this far off the one beneath, as a rule
# After this, the question about a pile that makes no sense has been asked, and the row is put right.
_SENSELESS_S = 2.0


def review(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> list[Happening]:
    """`new` are the cards that have come to rest on a pile or beside it."""
    if not any(moment.readings.includes(card.corners) for card in (*pile.cards, *new)):
        return []
    pile.let_go |= pile.cards[-1].in_view and (pile.cards[-1].clear or moment.is_calm(pile.outlines))
    if not new and not pile.discarded and all(card.in_view for card in pile.cards):
        pile.leading = None
        return _look_closer(belief, pile, moment)
    evidence = _gather(belief, pile, belief.row_card_first(stacked(new)), moment)
    best, pile.weighed_at = weigh(evidence), moment.time
    if best != pile.leading:
        pile.leading, pile.leading_since = best, moment.time
    if best.outcome is Outcome.UNCHANGED:
        pile.leading = pile.discarded = None
        lone = not new and pile.cards[-1].open and [card for card in pile.cards if card.in_view] == pile.cards[-1:]
        senseless = fit_of(pile, moment) in ((Fit.WRONG, Fit.HALF) if pile.guessed else (Fit.WRONG,))
        if lone and pile.unclear and senseless and moment.time - pile.changed_at > _SENSELESS_S:
            return _take_as_seen(belief, pile, moment)
        return [] if new or Presence.COVERED in evidence.old.values() else _look_closer(belief, pile, moment)
    if moment.time - pile.leading_since < _patience_s(pile, best, evidence):
        return []
    pile.leading = None
    if best.outcome is Outcome.CHANGED:
        return _change(pile, best, evidence, moment)
    if fit_of(pile, moment) is Fit.MATCH and (best.outcome is Outcome.DEALT_OVER or not best.cards):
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
    pile.unclear, pile.may_hide = len(pile.cards) > 1 and not spread, fit_of(pile, moment) is Fit.HALF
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
    finished = fit_of(pile, moment) is Fit.MATCH
    faces = tuple(card.card for card in pile.cards)
    belief.note(Clearing(pile.number, faces, pile.outlines, moment.time, finished, bool(pile.discarded), refilled))
    after_gap = pile.after_gap or moment.gap_at >= left_at
    sides = tuple(moment.arms.sides_at(pile.cards[0].centre, left_at - 0.6, left_at + 0.4))
    if finished:
        return saw.PileGone(pile.number, time=left_at, sides=sides, after_gap=after_gap)
    glimpsed, as_seen = _went_with(belief, pile, left_at, keep, moment)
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


def fit_of(pile: Pile, moment: Moment) -> Fit:
    return moment.expectations.fit(pile.number, [card.card for card in pile.cards])


def _gather(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> Evidence:
    outlines = [*pile.outlines, *(card.corners for card in new)]
    arm = moment.arm_at(outlines)
    # The top card shows both its indices unless something is on it.
    top = stacked([*(card for card in pile.cards[1:] if card.in_view), *new])[-1] if new else None
    covered = arm or moment.stirs(outlines) or bool(top and not top.open and top.rested_s < _HELD_AT_MOST_S)
    # No hand stays on a pile for so long: what seems to be an arm is a trick of the light.
    newer = any(other.cards[0].arrived > pile.last_seen for other in belief.row)
    newer |= len(belief.row) > 1 and not any(card.in_view for card in belief.cards)
    covered &= bool(new) or moment.time - pile.last_seen < _COVERED_S[newer or fit_of(pile, moment) is Fit.MATCH]
    on_top = [card.corners for card in moment.lying.all if card.in_view and card not in (*pile.cards, *pile.buried)]
    old: dict[LyingCard, Presence] = {}
    for place, card in reversed(list(enumerate(pile.cards))):
        upper = [other.corners for other, its in old.items() if its is not Presence.ABSENT]
        above = [corners for corners in (*on_top, *upper) if overlap(corners, card.corners)]
        then = pile.calm[-1].look if card.look and pile.calm and pile.calm[-1].look.time > card.arrived else card.look
        old[card] = presence(card, pile.cards[:place], above, then, moment.look, covered)
        if (
            old[card] is Presence.BURIED
            and not any(its is Presence.SEEN for its in old.values())
            and not new
            and covered
        ):
            old[card] = next(iter(old.values())) if len(old) > 1 else Presence.COVERED
        card.found_absent += old[card] is Presence.ABSENT and not any(overlap(card.corners, at) for at in on_top)
    if old[pile.cards[-1]] is Presence.ABSENT and pile.missed_at < pile.cards[-1].last_seen:
        pile.missed_at = moment.time
    rested_s = min((card.rested_s for card in new), default=0.0)
    let_go = rested_s > (_LET_GO_S if top and top.clear else _HELD_AT_MOST_S)
    beside = bool(new) and not any(overlap(new[0].corners, corners) > 0.1 for corners in pile.outlines)
    came = new[0].arrived if new else moment.time
    from_stock = bool(new) and moment.came_from_stock(new[0], belief.row_cards, since=pile.cards[0].arrived)
    if not new and pile.in_view and not pile.cards[-1].in_view:  # what shows may be a refill with the same face
        from_stock = moment.arms.came_from_stock(pile.cards[-1].last_seen + _LOOK_S, since=pile.changed_at)
    others = [other for other in (*belief.row, belief.discards) if other and other is not pile]
    # Frames that are lost without a trace leave more than one thing changed.
    cut = fit_of(pile, moment) is Fit.MATCH or any(
        (abs(other.last_seen - came) < _LOOK_S and not other.in_view) or abs(other.cards[-1].arrived - came) < _LOOK_S
        for other in others
    )
    return Evidence(
        old={card: old[card] for card in pile.cards},
        new=new,
        fit=lambda cards, fresh: moment.expectations.fit(None if fresh else pile.number, [card.card for card in cards]),
        in_hand=covered and ((beside and not (top and top.clear)) or not let_go),
        from_stock=None if belief.stock is None else from_stock,
        discarded=pile.discarded is not None if belief.discards else None,
        briefly_hidden=bool(new) and came - pile.last_seen < _TOO_BRIEF_S,
        glimpsed=bool(new) and moment.saw_on_its_way(new[-1]),
        unwatched=pile.after_gap or (bool(new) and cut and not moment.saw_it_come(new[0])),
        over_row_card=bool(new) and overlap(new[0].corners, pile.cards[0].corners) > _COVERS,
        twin_suspected=pile.grown,
        always_cleared=moment.customs.always_clears,
        top_may_be_row_card=pile.unclear and len(pile.cards) > 1 and not any(card.in_view for card in pile.cards[:-1]),
    )


def _patience_s(pile: Pile, best: Explanation, evidence: Evidence) -> float:
    old = list(evidence.old)
    before = evidence.fit(old, False)
    if best.outcome is Outcome.CHANGED:
        added = len(evidence.new) > len(best.moved)
        if len(best.cards) < len(old) and not added:
            if not pile.let_go:
                return 0.0
            return _MATCH_TAKEN_BACK_S if before is Fit.MATCH else _PART_TAKEN_S if best.cards[1:] else _TAKEN_BACK_S
        if added and evidence.fit(best.cards, False) is Fit.WRONG:
            return 0.0 if evidence.new[-1].clear and evidence.new[-1].rested_s > _LAIN_S else _ACCUSING_S
        if not added and evidence.in_hand and len(old) == 1:
            return _NUDGE_S
        return _IN_HAND_S if evidence.in_hand else 0.0
    if best.outcome is Outcome.TOP_IS_ROW_CARD:
        return _IN_HAND_S
    if best.cards and not (best.cards[0].seen.sure and best.cards[-1].clear):
        return UNSURE_S
    if evidence.discarded or (best.cards and old[-1].last_seen < pile.missed_at < best.cards[0].arrived):
        return 0.0
    return 0.1 if before is Fit.MATCH or (best.cards and (evidence.from_stock or evidence.unwatched)) else _UNEXPECTED_S


def _change(pile: Pile, best: Explanation, evidence: Evidence, moment: Moment) -> list[Happening]:
    moved, old = dict(best.moved), pile.cards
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
        shows = evidence.old[old[0]] in (Presence.SEEN, Presence.UNREAD) or any(card.in_view for card in old)
        briefly = added[0].arrived - max(card.last_seen for card in old) < _BRIEFLY_HIDDEN_S
        # A card from the stock that covers the pile may be a refill, dealt over a match that was never seen.
        pile.guessed |= bool(evidence.from_stock) and not any(card.in_view for card in old)
        vouched = shows or (briefly and not evidence.unwatched)
        before = evidence.fit(old, False)
        # On a match of which little shows, this may as well be the next play on its refill.
        on_match = before is Fit.MATCH and evidence.from_stock is not False
        on_hidden = not (old[0].in_view or (before is Fit.WRONG and old[-1].in_view)) and before in (
            Fit.MATCH,
            Fit.WRONG,
        )
        doubted = pile.guessed or (pile.unclear and (before is Fit.WRONG or not old[0].in_view))
        pile.unclear = doubted or not vouched or on_match or on_hidden or len(cards) > MOST_IN_ROW_PILE
        pile.may_hide = evidence.fit(cards, False) is Fit.HALF
        if evidence.fit(cards, False) is Fit.MATCH and before is not Fit.MATCH:
            moment.customs.note_match(pile.outlines)
        pile.calm = [] if pile.after_gap else pile.calm
    elif len(cards) < len(old):
        pile.unclear = pile.may_hide = pile.guessed = False
    # A card that leaves in the hand that brought it was never played.
    happenings = tell(pile, moment, added[-1] if added else None, revised=not added and not pile.let_go)
    pile.after_gap, pile.let_go, pile.grown = False, not added, pile.grown and not added
    pile.handled_at, pile.calm = pile.handled_at or moment.time, pile.calm if added else []
    return happenings


def _look_closer(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    """With no hand in the way: has a card come that hides another, and is any face read better now?"""
    pile.after_gap = False
    top = pile.cards[-1]
    if not (top.in_view and top.clear) and not moment.is_calm(pile.outlines, still_s=_LET_GO_S):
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


def _went_with(
    belief: Belief, pile: Pile, left_at: float, keep: Sequence[LyingCard], moment: Moment
) -> tuple[tuple[Card, ...], bool]:
    """Cards that may have been laid on a pile as it was carried off; and whether its top card stayed on top."""
    top, faces = pile.cards[-1].card, [card.card for card in pile.cards]
    # When several unmatched piles go at once, the round is being swept up.
    others = [other for other in belief.row if other.cards[0].found_absent and len(other.cards) == 1]
    others_gone = [gone for gone in belief.clearings(moment.time, 3) if len(gone.faces) == 1 and not gone.accounted]
    if len(faces) == 1 and (others or len(others_gone) > (not pile.discarded)) and not keep:
        return (), False
    until = min([moment.time, *(card.arrived - 0.5 for card in keep)])
    lately = [glimpse for glimpse in moment.lying.glimpses if left_at - _ONE_MOVEMENT_S < glimpse.time <= until]
    leaving = [pile.discarded] if pile.discarded else []
    leaving += [glimpse.card for glimpse in lately if left_at < glimpse.time < left_at + 0.6][:1]
    at_pile = [
        glimpse.card
        for glimpse in reversed(lately)
        if (glimpse.card not in faces or (glimpse.time <= left_at and glimpse.time > pile.changed_at))
        and any(overlap(glimpse.corners, corners) for corners in pile.outlines)
    ]
    # Only a twin explains why a row card with nothing on it was put away.
    glimpsed = tuple(
        dict.fromkeys(
            [*(card for card in leaving if card not in faces or (len(faces) == 1 and pile.discarded)), *at_pile]
        )
    )
    # A card that is cleared was matched, and the one card that could lie on it unnoticed is its twin.
    if len(faces) == 1 and top and pile.jolted and top not in glimpsed:
        glimpsed += (top,)
    # A card that lay open until the pile was snatched up cannot have had another laid on it.
    snatched = pile.cards[-1].open and 0 < pile.missed_at - pile.cards[-1].last_seen < _SNATCHED_S
    stayed = leaving[0] == top if leaving else snatched
    return glimpsed, stayed and not at_pile and not pile.unclear and not pile.may_hide
