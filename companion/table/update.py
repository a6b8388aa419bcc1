"""Bring the layout up to date from one view, and say what happened."""

import math
from dataclasses import replace

from companion.table import happenings as saw
from companion.table.arms import Arms
from companion.table.changes import Change, assign, compare
from companion.table.evidence import Comparison
from companion.table.first_sight import DISCARDS_REACH, ROW_REACH
from companion.table.happenings import Happening, Reach
from companion.table.layout import Layout
from companion.table.memory import Kind, Pile
from companion.table.view import View
from companion.vision.geometry import moved_by
from companion.vision.reading import SeenCard

# How long a decision on a pile is put off, by the reason for it.
_UNSURE_S, _IN_TRANSIT_S, _TIDYING_S, _COVERED_S = 0.2, 1.0, 2.0, 30.0
# Card widths between neighbours in a tidy row, at most.
_NEXT_TO = 1.9


class Update:
    """Piles that have gone are settled first, since their cards explain what has appeared elsewhere."""

    def __init__(self, layout: Layout, arms: Arms, view: View) -> None:
        self._layout, self._arms, self._view = layout, arms, view
        self._seen, strays = assign(layout.piles, view.plausible_piles)
        self._strays = [group for group in strays if self._has_arrived(group)]
        # Cards whose old place is still under an arm may be on their way to the discard pile.
        hidden = [pile for pile in layout.row if not self._seen[pile].is_clear and not view.is_free(pile.outlines)]
        self._in_transit = {old.card for pile in hidden for old in pile.cards}
        self._changes = {pile: change for pile in layout.piles if (change := self._change(pile))}

    def run(self) -> list[Happening]:
        gone = [pile for pile in self._changes if self._is_gone(pile)]
        self._strays += [cards for pile in gone if (cards := self._seen[pile].cards)]
        changed = [pile for pile in self._changes if pile not in gone]
        gone = [pile for pile in gone if not self._follow_move(pile)]
        if self._is_swept(gone):
            self._layout.forget(old_row=[])
            return [saw.Swept(Reach(self._view.frame.time, self._view.frame.time, None))]
        happenings = [happening for pile in gone for happening in self._remove(pile)]
        happenings += [happening for pile in changed for happening in self._apply(pile, self._changes[pile])]
        for group in sorted(self._strays, key=lambda group: self._reach(group[-1]).time):
            happenings += self._add(group)
        return sorted(happenings, key=lambda happening: happening.reach.time)

    def _has_arrived(self, group: list[SeenCard]) -> bool:
        outlines = [card.corners for card in group]
        if not any(card.sure for card in group) and self._view.changed_share(outlines) < 0.3:
            return False
        # What cannot be named just after a hand has left may still have a finger on it.
        if not all(card.card for card in group) and self._view.touched_since(outlines, self._view.frame.time - 0.7):
            self._view.postponed += outlines
            return False
        return self._view.at_rest(outlines)

    def _change(self, pile: Pile) -> Change | None:
        """What has become of a pile, or None if it is untouched or cannot be seen properly yet."""
        view, seen = self._view, self._seen[pile]
        outlines = [*pile.outlines, *(card.corners for card in seen.cards)]
        if not view.touched_since(outlines, pile.read_at) or not view.at_rest(outlines):
            return None
        # A card that differs only in how it was read this time has not been played.
        seen.new = [
            card for card in seen.new if view.changed_share([card.corners]) > (0.03 if card.confidence > 0.8 else 0.2)
        ]
        change = compare(pile, seen, Comparison(self._layout.pictures[pile], view.frame.picture))
        patience = 0.0
        if len(change.cards) < len(pile.cards) and view.may_be_covered(outlines):
            patience = _COVERED_S
        elif pile.kind is not Kind.ROW:
            pass
        elif not change.cards and len(pile.cards) == 1 and view.in_use.any() and not seen.new and not self._strays:
            patience, pile.seen_missing = _TIDYING_S, True
        elif seen.new and seen.new[-1].card in self._in_transit and self._layout.discards is None:
            patience = _IN_TRANSIT_S
        elif not all(card.sure for card in seen.new):
            patience = _UNSURE_S
        return None if self._layout.waits(pile, patience, view) else change

    def _is_gone(self, pile: Pile) -> bool:
        """A pile that is cleared and refilled in one visit can look covered, or as if a card was taken back."""
        change, seen, discards = self._changes[pile], self._seen[pile], self._layout.discards
        if not change.cards or (pile.seen_missing and not seen.is_clear):
            return True
        if pile.kind is not Kind.ROW or len(seen.cards) != 1:
            return False
        drew = self._arms.stock_covered_at > pile.read_at
        discarded = discards is not None and discards in self._changes and bool(self._seen[discards].new)
        discarded |= drew and discards is None and bool(self._strays)
        if change.covered_blindly:
            others = [other for other in self._changes if other is not pile and other.kind is Kind.ROW]
            to_stock = self._arms.went_to_stock(self._reach(seen.cards[0], pile).began, math.inf)
            return discarded or to_stock or any(not self._seen[other].known for other in others)
        if len(change.cards) < len(pile.cards) and seen.known:
            [(old, now)] = seen.known.items()
            return drew and (discarded or old is not pile.cards[0] or moved_by(old.corners, now.corners) > 0.06)
        # The refill may even have the face of the card that lay on top.
        discarded |= self._layout.clearings.discarded(pile.cards[-1], since=pile.read_at)
        return len(pile.cards) > 1 and drew and discarded and self._view.changed_share(pile.outlines) > 0.06

    def _follow_move(self, pile: Pile) -> bool:
        """Tidying: the same cards lie somewhere else."""
        if pile.kind is Kind.ROW and (len(pile.cards) > 1 or pile.handled) and self._layout.discards is None:
            return False
        wanted = [card.card for card in (pile.cards if pile.kind is Kind.ROW else pile.cards[-1:])]
        for group in self._strays:
            if [card.card for card in group[-len(wanted) :]] == wanted:
                pile.seen_missing = False
                self._strays.remove(group)
                self._layout.remember(pile, group, self._view)
                return True
        return False

    def _is_swept(self, gone: list[Pile]) -> bool:
        layout = self._layout
        if any(pile.kind is not Kind.LOOSE and pile not in gone for pile in layout.piles):
            return False
        unmatched = sum(pile.kind is Kind.ROW and len(pile.cards) == 1 and not pile.handled for pile in gone)
        with_discards = layout.discards is not None
        return layout.winding_up or unmatched >= 2 or (with_discards and (unmatched > 0 or layout.stock is None))

    def _remove(self, pile: Pile) -> list[Happening]:
        self._layout.remove(pile)
        if pile.kind is not Kind.ROW:
            return []
        reach = self._reach(pile.cards[-1], pile)
        if self._seen[pile].cards:
            self._arms.forget_stock_visits(reach.began, math.inf)
        self._layout.clearings.add(pile, reach.began)
        twin = pile.cards[-1] if pile.handled and not self._layout.winding_up else None
        return [saw.PileGone(replace(reach, time=reach.began), pile.number, twin)]

    def _apply(self, pile: Pile, change: Change) -> list[Happening]:
        layout, seen = self._layout, self._seen[pile]
        if pile.kind is not Kind.ROW:
            if pile.kind is Kind.DISCARDS and seen.new:
                layout.clearings.last_discarded = seen.cards, self._view.frame.time
            layout.remember(pile, seen.cards or pile.cards, self._view)
            return []
        reach = self._reach((seen.new or pile.cards)[-1], pile)
        if seen.new and layout.discards is None and self._came_with_clearing(seen.new, reach):
            pile.kind = Kind.DISCARDS
            layout.remember(pile, seen.cards, self._view)
            return [saw.PileIsDiscards(reach, pile.number)]
        differs = [card.card for card in change.cards] != [card.card for card in pile.cards]
        if differs:
            grown = len(change.cards) > len(pile.cards)
            # Once one hand has been laid out for scoring, the next may well land on the edge of the row.
            layout.winding_up &= len(change.cards) > len(pile.cards) + 1
            blind = change.covered_blindly and layout.stock is None
            pile.unclear = change.unclear or blind or (grown and pile.unclear) or layout.winding_up
        pile.seen_missing = False
        pile.handled = change.handled or (pile.handled and not differs)
        layout.remember(pile, change.cards, self._view)
        return [saw.PileChanged(reach, pile.number, tuple(pile.cards), pile.unclear)] if differs else []

    def _add(self, group: list[SeenCard]) -> list[Happening]:
        layout, view, reach = self._layout, self._view, self._reach(group[0])
        in_gap = layout.clearings.is_in_gap(group[0])
        if layout.discards is None and not in_gap and self._in_transit:
            view.postponed += [card.corners for card in group]
            return []
        if layout.discards is None and not in_gap and self._came_with_clearing(group, reach):
            layout.add(Kind.DISCARDS, group, view)
            return []
        crowded = sum(not layout.clearings.is_in_gap(other[0]) for other in self._strays) > 2
        if len(group) > (2 if in_gap else 1) or crowded or not self._is_by_row(group[0]):
            layout.add(Kind.LOOSE, group, view)
            layout.winding_up = True
            return [saw.CardsShown(reach, len(group))]
        pile = layout.add(Kind.ROW, group, view)
        play = [saw.PileChanged(reach, pile.number, tuple(group), True)] if len(group) > 1 else []
        return [saw.PileAdded(reach, pile.number, group[0]), *play]

    def _is_by_row(self, card: SeenCard) -> bool:
        """Near the other row cards, and not in somebody's resting hand."""
        places = [pile.cards[0].corners for pile in self._layout.row] + self._layout.clearings.gaps
        gap = min((math.dist(card.corners.mean(axis=0), place.mean(axis=0)) for place in places), default=0.0)
        return gap < (_NEXT_TO if self._view.may_be_covered([card.corners]) else ROW_REACH) * self._view.card_px

    def _came_with_clearing(self, cards: list[SeenCard], reach: Reach) -> bool:
        """Whether these are cards just cleared, rather than a refill or a play that happens to share a face."""
        clearings, stock = self._layout.clearings, self._layout.stock
        if (latest := clearings.latest(reach)) is None:
            return False
        pile, time = latest
        gap = math.inf if stock is None else math.dist(stock.mean(axis=0), cards[0].corners.mean(axis=0))
        if gap < DISCARDS_REACH * self._view.card_px:
            # After a match that was never seen, its top card has a face that nothing explains.
            return len(pile.cards) == 1 or clearings.held(cards[-1:], reach)
        return clearings.held(cards[-1:], reach, 1.6) and not self._arms.went_to_stock(time, reach.time)

    def _reach(self, card: SeenCard, pile: Pile | None = None) -> Reach:
        now = self._view.frame.time
        since = pile.read_at if pile else now - 5
        return self._arms.reach_at(card.corners.mean(axis=0), self._view.card_px, since, now)
