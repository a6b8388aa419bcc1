"""Gather the evidence on one pile of the row: what shows of each of its cards, and how any new ones came."""

from collections.abc import Sequence

from companion.table.belief import Belief, Pile
from companion.table.evidence import Presence, presence
from companion.table.happenings import Fit
from companion.table.lying import LyingCard, stacked
from companion.table.moment import Moment
from companion.table.weighing import Evidence
from companion.vision.geometry import Points, overlap

# A card that has lain quite still for this long has been let go, wherever the hand is: if it lies open, and if not.
LET_GO_S, _HELD_AT_MOST_S = 0.7, 2.5
# How long a hand may hide a pile: as a rule, and if it is matched or the row has moved on.
_COVERED_S, _COVERED_IF_DONE_S = 12.0, 3.0
_TOO_BRIEF_S = 0.7  # for a match to be laid, cleared and replaced
_AT_ONCE_S = 0.45  # too short for one hand to do two things
# Shares of a card's area: what a card that is dealt on it covers, and the least that is more than touching it.
_COVERS, _TOUCHES = 0.72, 0.1


def gather(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> Evidence:
    """`new` are the cards that have come to rest on the pile or beside it, from the bottom up."""
    top = stacked([*(card for card in pile.cards[1:] if card.in_view), *new])[-1] if new else None
    covered = _is_under_a_hand(belief, pile, new, top, moment)
    old = _presences(pile, new, covered, moment)
    clear = bool(top and top.clear)
    let_go = min((card.rested_s for card in new), default=0.0) > (LET_GO_S if clear else _HELD_AT_MOST_S)
    beside = bool(new) and not any(overlap(new[0].corners, corners) > _TOUCHES for corners in pile.outlines)
    return Evidence(
        old=old,
        new=new,
        fit=lambda cards, fresh: moment.expectations.fit(None if fresh else pile.number, [card.card for card in cards]),
        in_hand=covered and ((beside and not clear) or not let_go),
        from_stock=None if belief.stock is None else _came_from_stock(belief, pile, new, moment),
        discarded=pile.discarded is not None if belief.discards else None,
        briefly_hidden=bool(new) and new[0].arrived - pile.last_seen < _TOO_BRIEF_S,
        glimpsed=bool(new) and moment.saw_on_its_way(new[-1]),
        unwatched=pile.after_gap or (bool(new) and _follows_a_cut(belief, pile, new[0], moment)),
        over_row_card=bool(new) and overlap(new[0].corners, pile.cards[0].corners) > _COVERS,
        twin_suspected=pile.handling.grown,
        always_cleared=moment.customs.always_clears,
        top_may_be_row_card=pile.unclear and len(pile.cards) > 1 and not any(card.in_view for card in pile.cards[:-1]),
    )


def _is_under_a_hand(
    belief: Belief, pile: Pile, new: Sequence[LyingCard], top: LyingCard | None, moment: Moment
) -> bool:
    outlines = [*pile.outlines, *(card.corners for card in new)]
    # The top card shows both its indices unless something is on it.
    held = top is not None and not top.open and top.rested_s < _HELD_AT_MOST_S
    if not (held or moment.arm_at(outlines) or moment.stirs(outlines)):
        return False
    # No hand stays on a pile for so long: what seems to be an arm is a trick of the light.
    moved_on = any(other.cards[0].arrived > pile.last_seen for other in belief.row)
    others = len(belief.row) > 1 or not all(gone.finished for gone in belief.clearings(moment.time, _COVERED_S))
    moved_on |= others and not any(card.in_view for card in belief.cards)
    done = moved_on or moment.fit_of(pile) is Fit.MATCH
    return bool(new) or moment.time - pile.last_seen < (_COVERED_IF_DONE_S if done else _COVERED_S)


def _presences(pile: Pile, new: Sequence[LyingCard], covered: bool, moment: Moment) -> dict[LyingCard, Presence]:
    """From the bottom up. The cards and the pile keep count of what is found absent."""
    on_top = [card.corners for card in moment.lying.all if card.in_view and card not in (*pile.cards, *pile.buried)]
    calm, old = pile.handling.calm, dict[LyingCard, Presence]()
    for place, card in reversed(list(enumerate(pile.cards))):
        upper: list[Points] = [other.corners for other, its in old.items() if its is not Presence.ABSENT]
        above = [corners for corners in (*on_top, *upper) if overlap(corners, card.corners)]
        then = calm[-1].look if card.look and calm and calm[-1].look.time > card.arrived else card.look
        old[card] = presence(card, pile.cards[:place], above, then, moment.look, covered)
        if old[card] is Presence.BURIED and covered and not new and Presence.SEEN not in old.values():
            # It shares the fate of the top card, which cannot be seen either.
            old[card] = old[pile.cards[-1]] if len(old) > 1 else Presence.COVERED
        card.found_absent += old[card] is Presence.ABSENT and not any(overlap(card.corners, at) for at in on_top)
    if old[pile.cards[-1]] is Presence.ABSENT and pile.missed_at < pile.cards[-1].last_seen:
        pile.missed_at = moment.time
    return {card: old[card] for card in pile.cards}


def _came_from_stock(belief: Belief, pile: Pile, new: Sequence[LyingCard], moment: Moment) -> bool:
    if new:
        return moment.came_from_stock(new[0], belief.row_cards, since=pile.cards[0].arrived)
    top = pile.cards[-1]
    # What shows where the top card has gone may be a refill with the face of a lower one.
    uncovered = pile.in_view and not top.in_view
    return uncovered and moment.arms.came_from_stock(top.last_seen + _AT_ONCE_S, since=pile.changed_at)


def _follows_a_cut(belief: Belief, pile: Pile, card: LyingCard, moment: Moment) -> bool:
    """Frames that are lost without a trace leave more than one thing changed, and no hand is seen to do it."""
    others = [other for other in (*belief.row, belief.discards) if other and other is not pile]
    changed_at = [other.cards[-1].arrived for other in others]
    changed_at += [other.last_seen for other in others if not other.in_view]
    more = moment.fit_of(pile) is Fit.MATCH or any(abs(time - card.arrived) < _AT_ONCE_S for time in changed_at)
    return more and not moment.saw_it_come(card)
