"""Make sense of cards that lie on no known pile: a pile that was moved, the discards, a new row card, or a hand."""

import math
from collections.abc import Sequence

from companion.table import discards, row
from companion.table import happenings as saw
from companion.table.belief import Belief, Pile
from companion.table.happenings import Fit, Happening
from companion.table.lying import LyingCard, as_seen, faces_of
from companion.table.moment import Moment
from companion.table.patience import UNSURE_S
from companion.table.reconciling import bind
from companion.vision.geometry import moved_by
from companion.vision.roles import ROW_GAP_WIDTHS, Role, arrange

# How long a loose card must rest before it joins the row: where a refill is expected, elsewhere, and under a hand.
_IN_HOLE_S, _PLACED_S, _HELD_S = 0.1, 0.2, 2.0
# And before cards that stay loose count as shown.
_SHOWN_S = 0.6
# A card waits this long for a hidden row card with its face to show that it is still there.
_TWIN_WAITS_S = 3.0
# So many cards that come at once are a hand, wherever they lie.
_A_HAND = 3


def review(belief: Belief, groups: Sequence[list[LyingCard]], moment: Moment) -> list[Happening]:
    _renumber(belief, groups)
    happenings: list[Happening] = []
    for pile in sorted(belief.loose, key=lambda pile: pile.cards[0].arrived):
        if pile.in_view:
            happenings += _take_in(belief, pile, moment)
    return happenings


def _renumber(belief: Belief, groups: Sequence[list[LyingCard]]) -> None:
    """A loose pile keeps its number while it keeps a card, so that a tap on it finds it."""
    free, belief.loose = belief.loose, []
    for group in groups:
        pile = next((pile for pile in free if set(pile.cards) & set(group)), None) or belief.new_pile(group)
        pile.cards, free = group, [other for other in free if other is not pile]
        belief.loose.append(pile)


def _take_in(belief: Belief, pile: Pile, moment: Moment) -> list[Happening]:
    cards = [card for card in pile.cards if card.is_there]
    rested_s = min(card.rested_s for card in cards if card.in_view)
    if rested_s < _HELD_S + 1 and discards.were_cleared(cards, belief, moment):
        belief.loose.remove(pile)
        discards.begin(belief, pile, moment)
        return []
    held = not cards[-1].clear and moment.arm_at(pile.outlines)
    in_hole = bool(belief.hole_share(cards[0].corners))
    if rested_s < (_IN_HOLE_S if in_hole and len(cards) == 1 else _HELD_S if held else _PLACED_S):
        return []
    if rested_s < UNSURE_S and not (cards[0].seen.sure and cards[-1].clear):
        return []
    for hidden in (other for other in belief.row if not other.in_view and faces_of(cards) <= faces_of(other.cards)):
        if hidden.cards[-1].found_absent and hidden.cards[0].found_absent and hidden.last_seen < cards[0].arrived:
            return _move(belief, hidden, pile, moment)
        if rested_s < _TWIN_WAITS_S:
            return []
    if back := _come_back(belief, pile, cards, moment):
        return back
    if _joins_row(belief, pile, cards, in_hole, held, moment):
        belief.loose.remove(pile)
        pile.cards = cards
        return row.add(belief, pile, moment)
    if rested_s > _SHOWN_S and not held and pile.told[0] == ():
        pile.told = tuple(card.face for card in cards), False
        # The box, or a hand that has lain there all along, is nothing new when it is read again.
        return [saw.CardsShown(time=moment.time)] if rested_s < _HELD_S + 1 and moment.saw_it_come(cards[-1]) else []
    return []


def _joins_row(
    belief: Belief, pile: Pile, cards: Sequence[LyingCard], in_hole: bool, held: bool, moment: Moment
) -> bool:
    first = cards[0]
    if first.card is None and not (in_hole or moment.expectations.refill_due):
        return False
    in_line = belief.in_line(first.corners)
    if not in_line and _is_matched(cards, belief, moment):
        return True
    # Cards that come together are a match that is put away, unless frames are missing.
    together = cards[-1].arrived - first.arrived < _PLACED_S and moment.saw_it_come(first)
    if len(cards) > 1 and not ((in_line and not together) or in_hole or moment.expectations.refill_due):
        return False
    # What has lain there for long, such as the box, joins only a row that it is in line with.
    if first.rested_s > _HELD_S + 1 and (len(cards) > 1 or not belief.row):
        return False
    if in_hole and len(cards) <= _A_HAND and not as_seen(cards).is_fan:
        return True
    at_once = [other for other in belief.loose if abs(other.cards[0].arrived - first.arrived) < 0.5]
    if len(at_once) >= _A_HAND and not moment.is_after_gap(first):
        return False
    seen = {other: as_seen(other.cards) for other in (*belief.row, *belief.loose)}
    known = {seen[other]: Role.ROW for other in belief.row}
    if belief.discards:
        seen[belief.discards] = as_seen(belief.discards.cards[-1:])
        known[seen[belief.discards]] = Role.DISCARDS
    # What was judged to be somebody's cards stays so, and so does what turns up off the row's line.
    if not in_line and (pile.told[0] or not (belief.is_line_full or moment.saw_it_come(first))):
        return False
    expected = moment.expectations.may_place or moment.expectations.refill_due or belief.is_line_full
    placed = [seen[pile]] if expected and not held and not pile.told[0] else []
    table = arrange(list(seen.values()), [] if belief.stock is None else [belief.stock], known, placed)
    role = table.roles[seen[pile]]
    if role is Role.DISCARDS and moment.is_after_gap(first) and not moment.expectations.refill_due:
        belief.loose.remove(pile)
        belief.discards = pile
        return False
    return role is Role.ROW or (role is Role.DISCARDS and not moment.is_after_gap(first) and len(cards) == 1)


def _is_matched(cards: Sequence[LyingCard], belief: Belief, moment: Moment) -> bool:
    """Whether a card that lay alone, near the row but off its line, has had a match laid on it."""
    first, line = cards[0], belief.line
    gaps = [math.hypot(*line.between(first.corners, pile.cards[0].corners)) for pile in belief.row if line]
    return (
        min(gaps, default=math.inf) < ROW_GAP_WIDTHS
        and first.was_clear
        and all(card.arrived - first.arrived > _HELD_S and moment.saw_it_come(card) for card in cards[1:])
        and moment.expectations.fit(None, [card.card for card in cards]) is Fit.MATCH
    )


def _move(belief: Belief, pile: Pile, there: Pile, moment: Moment) -> list[Happening]:
    """Tidying: the same cards lie somewhere else."""
    belief.loose.remove(there)
    before, faces = list(belief.row), [card.card for card in pile.cards]
    moment.lying.forget(pile.cards)
    belief.holes.append(pile.cards[0].corners)
    pile.cards, pile.leading, pile.handling.calm = bind(faces, there.cards, moment.lying), None, []
    belief.row.remove(pile)
    belief.add_to_row(pile)
    order = tuple(other.number for other in belief.row)
    return [] if belief.row == before else [saw.RowOrdered(order, time=moment.time)]


def _come_back(belief: Belief, there: Pile, cards: Sequence[LyingCard], moment: Moment) -> list[Happening]:
    """A pile that left without a trace and shows again was only hidden, or was being moved."""
    for clearing in reversed(belief.clearings(moment.time)):
        faces = list(clearing.faces)
        if (
            clearing.accounted
            or clearing.refilled
            or any(card.card not in faces for card in cards)
            or cards[-1].card != faces[-1]
        ):
            continue
        same_place = not clearing.outlines or moved_by(clearing.outlines[-1], cards[-1].corners) < 0.04
        if clearing.finished and not same_place and moment.time - clearing.time < discards.CARRIED_S:
            continue  # it is being put away
        if len(cards) > 1 or (
            (same_place or len(faces) == 1) and not moment.came_from_stock(cards[0], belief.row_cards)
        ):
            belief.forget(clearing)
            belief.loose.remove(there)
            pile = Pile(clearing.number, bind(faces, cards, moment.lying), after_gap=True)
            pile.unclear = moment.fit_of(pile) is not Fit.NOTHING
            pile.told = tuple(card.face for card in pile.cards), pile.unclear
            return [saw.PileBack(pile.number, belief.add_to_row(pile), time=cards[0].arrived)]
    return []
