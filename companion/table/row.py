"""Keep the piles of the row up to date: gather the evidence on each, and commit to what leads for long enough."""

from collections.abc import Sequence

from companion.game.cards import Card
from companion.table import happenings as saw
from companion.table.belief import Belief, Clearing, Pile
from companion.table.evidence import Presence, hides_another, presence
from companion.table.happenings import Fit, Happening
from companion.table.lying import LyingCard, stacked
from companion.table.moment import Moment
from companion.table.sight import picture_of
from companion.table.weighing import Evidence, Explanation, Outcome, weigh
from companion.vision.geometry import overlap

# A card that has lain open and quite still for this long has been let go, wherever the hand is.
_LET_GO_S = 0.7
_HELD_AT_MOST_S = 2.5
# How long an explanation must lead. Its cards have rested for two readings already.
_ACCUSING_S = 0.2  # the other card of a pair may yet show
_UNEXPECTED_S = 1.2  # an unmatched pile may turn up elsewhere, or on the discard pile
_MATCH_TAKEN_BACK_S = 2.0  # people pick a match up card by card
_TAKEN_BACK_S = 0.2
# A row card that was hidden for longer than this before a card lay over it may have been replaced.
_BRIEFLY_HIDDEN_S = 1.3
# A hand brings the last card of a play within this of carrying the pile off.
_ONE_MOVEMENT_S = 1.5
_MOST_BURIED = 6


def review(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> list[Happening]:
    """`new` are the cards that have come to rest on a pile or beside it."""
    if not any(moment.readings.includes(card.corners) for card in (*pile.cards, *new)):
        return []
    if not new and not pile.discarded and all(card.in_view for card in pile.cards):
        pile.leading = None
        return _look_closer(pile, moment)
    evidence = _gather(belief, pile, stacked(new), moment)
    best = weigh(evidence)
    if best != pile.leading:
        pile.leading, pile.leading_since, pile.lead_readings = best, moment.time, 0
    pile.lead_readings += 1
    if best.outcome is Outcome.UNCHANGED:
        pile.leading = pile.discarded = None
        return [] if new or Presence.COVERED in evidence.old.values() else _look_closer(pile, moment)
    if moment.time - pile.leading_since < _patience_s(best, evidence):
        return []
    pile.leading = None
    if best.outcome is Outcome.CHANGED:
        return _change(pile, best, evidence, moment)
    gone = remove(belief, pile, moment, refilled=bool(best.cards), keep=best.cards)
    if not best.cards:
        return [gone]
    fresh = belief.new_pile(best.cards)
    if best.outcome is Outcome.DEALT_OVER or any(card.in_view for card in pile.buried):
        fresh.buried = [*pile.buried, *pile.cards][-_MOST_BURIED:]
        moment.lying.all += [card for card in fresh.buried if card not in moment.lying.all]
    return [gone, *add(belief, fresh, moment)]


def add(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    """A new pile joins the row. If cards lie on it already, nobody saw that they were played on it."""
    first = pile.cards[0]
    pile.told, pile.changed_at, pile.unclear = ((first.face,), False), moment.time, len(pile.cards) > 1
    added = saw.PileAdded(
        pile.number, first.face, belief.add_to_row(pile),
        time=first.arrived, side=moment.side_of(first), after_gap=moment.is_after_gap(first),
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
    belief.note(Clearing(pile.number, faces, pile.outlines, moment.time, finished, bool(pile.discarded) or refilled))
    after_gap = pile.after_gap or moment.gap_at >= left_at
    if finished:
        return saw.PileGone(pile.number, time=left_at, after_gap=after_gap)
    glimpsed, as_seen = _went_with(pile, left_at, keep, moment)
    side = moment.arms.side_at(pile.cards[0].centre, left_at - 0.6, left_at + 0.4)
    as_seen = as_seen and side is not None and not after_gap
    return saw.PileGone(pile.number, glimpsed, as_seen, time=left_at, side=side, after_gap=after_gap)


def tell(pile: Pile, moment: Moment, laid: LyingCard | None = None, revised: bool = False) -> list[Happening]:
    """The pile as it now is, unless the referee knows that."""
    faces = tuple(card.face for card in pile.cards)
    if (faces, pile.unclear) == pile.told:
        return []
    pile.told = faces, pile.unclear
    changed = saw.PileChanged(
        pile.number, faces, pile.unclear, revised, picture_of(pile.outlines, moment.look),
        time=laid.arrived if laid else moment.time, side=moment.side_of(laid) if laid else None,
        after_gap=pile.after_gap or bool(laid and moment.is_after_gap(laid)),
    )  # fmt: skip
    return [changed]


def fit_of(pile: Pile, moment: Moment) -> Fit:
    return moment.expectations.fit(pile.number, [card.card for card in pile.cards])


def _gather(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> Evidence:
    outlines = [*pile.outlines, *(card.corners for card in new)]
    arm = moment.arm_at(outlines)
    covered = arm or moment.stirs(outlines)
    on_top = [card.corners for card in moment.lying.all if card.in_view and card not in (*pile.cards, *pile.buried)]
    old: dict[LyingCard, Presence] = {}
    for place, card in reversed(list(enumerate(pile.cards))):
        upper = [other.corners for other, its in old.items() if its is not Presence.ABSENT]
        above = [corners for corners in (*on_top, *upper) if overlap(corners, card.corners)]
        # A card in mid-air hides a place as a hand does.
        old[card] = presence(card, pile.cards[:place], above, moment.look, covered)
        if old[card] is Presence.BURIED and not any(its is Presence.SEEN for its in old.values()) and not new:
            old[card] = next(iter(old.values())) if len(old) > 1 else Presence.COVERED
        card.found_absent += old[card] is Presence.ABSENT and not new
    rested_s = min((card.rested_s for card in new), default=0.0)
    let_go = rested_s > (_LET_GO_S if new and new[-1].open else _HELD_AT_MOST_S)
    beside = bool(new) and not any(overlap(new[0].corners, corners) > 0.1 for corners in pile.outlines)
    came = new[0].arrived if new else moment.time
    from_stock = moment.arms.came_from_stock(came)
    return Evidence(
        old={card: old[card] for card in pile.cards},
        new=new,
        fit=lambda cards, fresh: moment.expectations.fit(None if fresh else pile.number, [card.card for card in cards]),
        in_hand=covered and (beside or not let_go),
        from_stock=None if belief.stock is None else from_stock,
        discarded=pile.discarded is not None,
        unwatched=pile.after_gap or (bool(new) and not moment.arms.came_to(new[0].centre, came - 1, came + 0.3)),
    )


def _patience_s(best: Explanation, evidence: Evidence) -> float:
    old = list(evidence.old)
    before = evidence.fit(old, False)
    if best.outcome is Outcome.CHANGED:
        added = len(evidence.new) > len(best.moved)
        if len(best.cards) - len(evidence.new) + len(best.moved) < len(old) and not added:
            return _MATCH_TAKEN_BACK_S if before is Fit.MATCH else _TAKEN_BACK_S
        return _ACCUSING_S if added and evidence.fit(best.cards, False) is Fit.WRONG else 0.0
    if evidence.discarded:
        return 0.0
    return 0.1 if best.cards or before is Fit.MATCH else _UNEXPECTED_S


def _change(pile: Pile, best: Explanation, evidence: Evidence, moment: Moment) -> list[Happening]:
    moved, old = dict(best.moved), pile.cards
    added = [card for card in evidence.new if card not in moved.values()]
    cards = list(best.cards)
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
        vouched = shows or (briefly and not evidence.unwatched and not evidence.from_stock)
        # On a match of which little shows, this may as well be the next play on its refill.
        on_match = evidence.fit(old, False) is Fit.MATCH and (not old[0].in_view or evidence.from_stock is not False)
        pile.unclear = not vouched or on_match or (pile.unclear and len(old) > 1 and not old[0].in_view)
        pile.before_play = pile.calm
        if len(cards) == 2 and (pile.calm is None or pile.after_gap):
            pile.unclear |= evidence.fit(cards, False) is Fit.HALF
    elif len(cards) < len(old):
        pile.unclear, pile.before_play = False, None
    happenings = tell(pile, moment, added[-1] if added else None)
    pile.after_gap = False
    return happenings


def _look_closer(pile: Pile, moment: Moment) -> list[Happening]:
    """With no hand in the way: does half a pair hide its other half, and is any face read better now?"""
    pile.after_gap = False
    if moment.arm_at(pile.outlines) or moment.stirs(pile.outlines):
        return []
    if pile.before_play and fit_of(pile, moment) is Fit.HALF:
        pile.unclear |= hides_another(pile.cards[-1], pile.cards[:-1], pile.before_play, moment.look)
    pile.calm, pile.before_play = moment.look, None
    return tell(pile, moment, revised=True)


def _went_with(pile: Pile, left_at: float, keep: Sequence[LyingCard], moment: Moment) -> tuple[tuple[Card, ...], bool]:
    """Cards that may have been laid on a pile as it was carried off; and whether its top card stayed on top."""
    top, faces = pile.cards[-1].card, [card.card for card in pile.cards]
    until = min([moment.time, *(card.arrived - 0.5 for card in keep)])
    lately = [glimpse for glimpse in moment.lying.glimpses if left_at - _ONE_MOVEMENT_S < glimpse.time <= until]
    leaving = [pile.discarded] if pile.discarded else []
    leaving += [glimpse.card for glimpse in lately if left_at < glimpse.time < left_at + 0.6][:1]
    at_pile = [
        glimpse.card
        for glimpse in reversed(lately)
        if glimpse.card not in faces and any(overlap(glimpse.corners, corners) for corners in pile.outlines)
    ]
    # A card under the row card's twin, or under the top card, cannot be what is seen on top.
    glimpsed = tuple(dict.fromkeys([*(card for card in leaving if card == top or card not in faces), *at_pile]))
    # A pile that is seen to leave with a half pair's own face on top has told nothing new, unless that is its twin.
    return glimpsed, bool(leaving) and leaving[0] == top and not at_pile and not pile.unclear and not pile.before_play
