"""The piles on the table and the stock, kept up to date from one view at rest to the next."""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.game.cards import Card
from companion.table import happenings as saw
from companion.table.arms import Arms
from companion.table.changes import Change, Sighting, assign, common_shift, compare
from companion.table.evidence import Comparison, shifted
from companion.table.first_sight import ROW_REACH, sort_piles
from companion.table.happenings import Happening, Reach
from companion.table.memory import Kind, Pile
from companion.table.piles import SeenPile
from companion.table.view import View
from companion.vision.crops import Picture
from companion.vision.geometry import Points, moved_by, overlap, width_of
from companion.vision.reading import Reading, SeenCard

_CLEARING_S = 6.0
_COVERED_AT_MOST_S = 30.0
_SECOND_LOOK_S = 0.2


@dataclass(frozen=True)
class _Cleared:
    pile: Pile
    reach: Reach


class Layout:
    def __init__(self, arms: Arms, first_pile_number: int) -> None:
        self.piles: list[Pile] = []
        self.stock: Points | None = None
        self.next_number = first_pile_number
        self._arms = arms
        self._pictures: dict[Pile, Picture] = {}
        self._cleared: list[_Cleared] = []
        self._doubted_since: dict[object, float] = {}
        self._gaps: list[Points] = []
        self._bare = self._ending = False
        self._last_row: list[Card | None] | None = None

    @property
    def outlines(self) -> list[Points]:
        return [corners for pile in self.piles for corners in pile.outlines]

    @property
    def row(self) -> list[Pile]:
        return [pile for pile in self.piles if pile.kind is Kind.ROW]

    @property
    def discards(self) -> Pile | None:
        return next((pile for pile in self.piles if pile.kind is Kind.DISCARDS), None)

    def pile(self, number: int) -> Pile | None:
        return next((pile for pile in self.piles if pile.number == number), None)

    def forget(self, until_dealt: bool = False) -> None:
        """Start again from what is seen next or, `until_dealt`, from the next fresh row of two."""
        self._last_row = [pile.cards[0].card for pile in self.row] if until_dealt else None
        self.piles, self._cleared, self._gaps = [], [], []
        self._pictures, self._doubted_since = {}, {}
        self._bare = self._ending = False

    def follow_bump(self, reading: Reading) -> bool:
        shift = common_shift(self.piles, self.stock, reading.cards, reading.backs)
        if shift is None:
            return False
        for pile in self.piles:
            pile.cards = [replace(card, corners=card.corners + shift) for card in pile.cards]
            self._pictures[pile] = shifted(self._pictures[pile], shift)
        self.stock = None if self.stock is None else self.stock + shift
        self._gaps = [gap + shift for gap in self._gaps]
        return True

    def update(self, view: View) -> list[Happening]:
        self._find_stock(view)
        if not self._pictures and not self._gaps:
            return self._first_sight(view)
        self._cleared = [cleared for cleared in self._cleared if view.frame.time - cleared.reach.time < _CLEARING_S]
        sightings, strays = assign(self.piles, [_plausible(pile, view) for pile in view.piles])
        changes = {pile: change for pile in self.piles if (change := self._change(pile, sightings[pile], view))}
        strays = [group for group in strays if self._has_arrived(group, view)]
        gone = [pile for pile, change in changes.items() if self._is_gone(pile, change, changes, sightings, view)]
        strays += [cards for pile in gone if (cards := sightings[pile].cards)]
        gone = [pile for pile in gone if not self._follow_move(pile, strays, view)]
        if self._is_swept(gone, view):
            self.forget(until_dealt=True)
            self._last_row = []
            return [saw.Swept(Reach(view.frame.time, view.frame.time, None)), *self._first_sight(view)]
        happenings = [happening for pile in gone for happening in self._remove(pile, sightings[pile], view)]
        # Cards whose old place is still under an arm may be on their way to the discard pile.
        missing = {
            old.card for pile in self.row if pile not in changes and not sightings[pile].known for old in pile.cards
        }
        for pile, change in changes.items():
            if pile in self.piles and pile.read_at < view.frame.time:
                happenings += self._apply(pile, change, sightings[pile], missing, view)
        for group in sorted(strays, key=lambda group: self._reach(group[-1], view).time):
            if missing and any(card.card in missing for card in group):
                view.postponed += [card.corners for card in group]
            else:
                happenings += self._add(group, crowd=len(strays) > 3, view=view)
        return sorted(happenings, key=lambda happening: happening.reach.time)

    def _first_sight(self, view: View) -> list[Happening]:
        piles = [pile for pile in view.piles if any(card.confidence > 0.6 for card in pile.cards)]
        kinds = sort_piles(piles, self.stock, view.card_px)
        row = [pile for pile, kind in kinds.items() if kind is Kind.ROW]
        fresh = len(row) == 2 and all(len(pile.cards) == 1 for pile in row) and Kind.DISCARDS not in kinds.values()
        faces = {pile.cards[0].card for pile in row}
        self._bare |= len(piles) < 2
        if len(row) < 2 or (self._last_row is not None and (not fresh or faces <= set(self._last_row))):
            return []
        if not view.at_rest(card.corners for pile in row for card in pile.cards):
            return []
        for pile, kind in kinds.items():
            self._remember(Pile(self._number(), kind, list(pile.cards), unclear=len(pile.cards) > 1), view)
        reach = self._reach(row[-1].cards[0], view)
        dealt = fresh and (self._bare or self._last_row is not None)
        self._last_row = None
        self._arms.take_stock_visits(math.inf)
        happenings: list[Happening] = [saw.RowSeen(reach, {pile.number: pile.cards[0] for pile in self.row}, dealt)]
        return happenings + [
            saw.PileChanged(reach, pile.number, tuple(pile.cards), True) for pile in self.row if len(pile.cards) > 1
        ]

    def _find_stock(self, view: View) -> None:
        """The back nearest to where the stock was or, failing that, to the row: a hand laid face down is further."""
        anchors = [pile.centre for pile in self.row] or [np.array(view.frame.picture.shape[1::-1]) / 2]
        backs = [back for back in view.backs if not (view.motion.mask_of([back]) & view.in_use).any()]
        if self.stock is not None:
            stayed = [back for back in backs if overlap(back, self.stock) > 0.3]
            if stayed or (view.motion.mask_of([self.stock]) & view.in_use).any():
                self.stock = stayed[0] if stayed else self.stock
                return
            if view.changed_share([self.stock]) < 0.3:
                return
        self.stock = min(backs, key=lambda back: min(math.dist(back.mean(axis=0), at) for at in anchors), default=None)

    def _change(self, pile: Pile, sighting: Sighting, view: View) -> Change | None:
        """What has become of a pile, or None if it is untouched or cannot be seen properly yet."""
        outlines = [*pile.outlines, *(card.corners for card in sighting.cards)]
        if not view.touched_since(outlines, pile.read_at) or not view.at_rest(outlines):
            return None
        # A card that differs only in how it was read this time has not been played.
        sighting.new = [
            card for card in sighting.new if view.changed_share([card.corners]) > (0.03 if card.sure else 0.2)
        ]
        change = compare(pile, sighting, Comparison(self._pictures[pile], view.frame.picture))
        patience = 0.0
        if any(not card.sure for card in sighting.new):
            patience = _SECOND_LOOK_S
        if len(change.cards) < len(pile.cards) and view.may_be_covered(outlines):
            patience = _COVERED_AT_MOST_S
        elif not change.cards and len(pile.cards) == 1 and pile.kind is Kind.ROW and view.in_use.any():
            patience = 2.0  # it may be on its way to a tidier place
        return None if self._wait(pile, patience, outlines, view) else change

    def _wait(self, key: object, patience_s: float, outlines: list[Points], view: View) -> bool:
        if view.frame.time - self._doubted_since.setdefault(key, view.frame.time) < patience_s:
            view.postponed += outlines
            return True
        del self._doubted_since[key]
        return False

    def _has_arrived(self, group: list[SeenCard], view: View) -> bool:
        outlines = [card.corners for card in group]
        if not any(card.sure for card in group) and view.changed_share(outlines) < 0.3:
            return False
        return view.at_rest(outlines)

    def _is_gone(
        self, pile: Pile, change: Change, changes: dict[Pile, Change], sightings: dict[Pile, Sighting], view: View
    ) -> bool:
        """A pile that is cleared and refilled in one visit can look covered, or as if a card was taken back."""
        sighting = sightings[pile]
        if not change.cards:
            return True
        if pile.kind is not Kind.ROW or len(sighting.cards) != 1:
            return False
        drew = self._arms.stock_covered_at > pile.read_at
        discarded = (discards := self.discards) in changes and discards is not None and bool(sightings[discards].new)
        if change.covered_blindly:
            others_too = any(
                other is not pile and not sightings[other].known for other in changes if other.kind is Kind.ROW
            )
            return (
                others_too
                or discarded
                or (drew and self._arms.went_to_stock(self._reach(sighting.cards[0], view, pile).began, math.inf))
            )
        if len(change.cards) < len(pile.cards) and sighting.known:
            old, now = next(iter(sighting.known.items()))
            return drew and (discarded or old is not pile.cards[0] or moved_by(old.corners, now.corners) > 0.09)
        return False

    def _follow_move(self, pile: Pile, strays: list[list[SeenCard]], view: View) -> bool:
        """Tidying: the same cards, still spread the same, lie somewhere else."""
        if pile.kind is Kind.ROW and len(pile.cards) > 1 and self.discards is None:
            return False
        wanted = pile.cards if pile.kind is Kind.ROW else pile.cards[-1:]
        for group in strays:
            if [card.card for card in group[-len(wanted) :]] == [card.card for card in wanted]:
                strays.remove(group)
                pile.cards = group
                self._remember(pile, view)
                return True
        return False

    def _is_swept(self, gone: list[Pile], view: View) -> bool:
        if not gone or any(pile.kind is not Kind.LOOSE and pile not in gone for pile in self.piles):
            return False
        unmatched = sum(pile.kind is Kind.ROW and len(pile.cards) == 1 and not pile.handled for pile in gone)
        with_discards = self.discards is not None
        return self._ending or unmatched >= 2 or (with_discards and (unmatched > 0 or self.stock is None))

    def _remove(self, pile: Pile, sighting: Sighting, view: View) -> list[Happening]:
        self.piles.remove(pile)
        del self._pictures[pile]
        if pile.kind is not Kind.ROW:
            return []
        reach = self._reach(pile.cards[-1], view, pile)
        if sighting.cards:
            self._arms.forget_stock_visits(reach.began, math.inf)
        reach = replace(reach, time=reach.began)
        self._cleared.append(_Cleared(pile, reach))
        self._gaps = [*self._gaps[-5:], pile.cards[0].corners]
        return [saw.PileGone(reach, pile.number, pile.cards[-1] if pile.handled else None)]

    def _apply(
        self, pile: Pile, change: Change, sighting: Sighting, missing: set[Card | None], view: View
    ) -> list[Happening]:
        if pile.kind is not Kind.ROW:
            pile.cards = sighting.cards or pile.cards
            self._remember(pile, view)
            return []
        faces = [card.card for card in sighting.new]
        if faces and faces[-1] in missing and not self._wait((pile, "clearing"), 1.0, pile.outlines, view):
            missing = set()
        elif faces and faces[-1] in missing:
            return []
        reach = self._reach((sighting.new or pile.cards)[-1], view, pile)
        if faces and self._were_just_cleared(sighting.new, reach, 2.5) and (self.discards is None or len(faces) > 1):
            if self.discards is None:
                pile.kind, pile.cards = Kind.DISCARDS, sighting.cards
                self._remember(pile, view)
                return [saw.PileIsDiscards(reach, pile.number)]
            change = replace(change, unclear=True)
        differs = [card.card for card in change.cards] != [card.card for card in pile.cards]
        unclear = change.unclear or (change.covered_blindly and self.stock is None)
        added = len(change.cards) > len(pile.cards)
        pile.handled = change.handled if differs else pile.handled or change.handled
        pile.unclear = (unclear or (added and pile.unclear)) if differs else pile.unclear
        pile.cards = change.cards
        self._remember(pile, view)
        self._ending &= not differs
        return [saw.PileChanged(reach, pile.number, tuple(pile.cards), pile.unclear)] if differs else []

    def _add(self, group: list[SeenCard], crowd: bool, view: View) -> list[Happening]:
        reach, centre = self._reach(group[0], view), group[0].corners.mean(axis=0)
        neighbours = [pile.centre for pile in self.row] + [gap.mean(axis=0) for gap in self._gaps]
        distance = min((math.dist(centre, other) for other in neighbours), default=0.0) / view.card_px
        refills = any(overlap(group[0].corners, cleared.pile.cards[0].corners) > 0.3 for cleared in self._cleared)
        if self.discards is None and not refills and self._look_like_discards(group, reach, view):
            kind = Kind.DISCARDS
        elif (
            len(group) > (2 if refills else 1)
            or crowd
            or distance > ROW_REACH * 0.7
            or view.may_be_covered([group[0].corners])
        ):
            kind = Kind.LOOSE
        else:
            kind = Kind.ROW
        pile = Pile(self._number(), kind, group)
        self._remember(pile, view)
        if kind is Kind.LOOSE:
            self._ending = True
            return [saw.CardsShown(reach, len(group))]
        if kind is Kind.DISCARDS:
            return []
        added: list[Happening] = [saw.PileAdded(reach, pile.number, group[0])]
        return added + ([saw.PileChanged(reach, pile.number, tuple(group), True)] if len(group) > 1 else [])

    def _look_like_discards(self, group: list[SeenCard], reach: Reach, view: View) -> bool:
        if not self._cleared or self._arms.went_to_stock(self._cleared[-1].reach.time, reach.began):
            return False
        by_stock = (
            self.stock is not None
            and math.dist(self.stock.mean(axis=0), group[0].corners.mean(axis=0)) < 2.2 * view.card_px
        )
        unseen_match = len(self._cleared[-1].pile.cards) == 1
        if by_stock and unseen_match:
            return True
        return self._were_just_cleared(group[-1:], reach, _CLEARING_S if by_stock else 1.6)

    def _were_just_cleared(self, cards: list[SeenCard], reach: Reach, within_s: float) -> bool:
        recent = [cleared for cleared in self._cleared if abs(reach.time - cleared.reach.time) < within_s]
        return {card.card for card in cards} <= {old.card for cleared in recent for old in cleared.pile.cards}

    def _reach(self, card: SeenCard, view: View, pile: Pile | None = None) -> Reach:
        since = pile.read_at if pile else view.frame.time - 5
        return self._arms.reach_at(card.corners.mean(axis=0), view.card_px, since, view.frame.time)

    def _remember(self, pile: Pile, view: View) -> None:
        if pile not in self.piles:
            self.piles.append(pile)
        pile.read_at, self._pictures[pile] = view.frame.time, view.frame.picture

    def _number(self) -> int:
        self.next_number += 1
        return self.next_number - 1


def _plausible(pile: SeenPile, view: View) -> SeenPile:
    """Without what is the wrong size to be lying on this table, or too doubtful to be a card."""
    cards = [card for card in pile.cards if card.confidence > 0.3 and 0.6 < width_of(card.corners) / view.card_px < 1.6]
    return replace(pile, cards=tuple(cards))
