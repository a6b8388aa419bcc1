"""What is remembered of the table: the piles, how each last looked, and the stock."""

import math

import numpy as np

from companion.game.cards import Card
from companion.table.changes import common_shift
from companion.table.discards import Clearings
from companion.table.evidence import shifted
from companion.table.memory import Kind, Pile
from companion.table.view import View
from companion.vision.crops import Picture
from companion.vision.geometry import Points, overlap
from companion.vision.reading import Reading, SeenCard, moved


class Layout:
    def __init__(self, first_pile_number: int) -> None:
        self.next_number = first_pile_number
        self.stock: Points | None = None
        self.forget()

    def forget(self, old_row: list[Card | None] | None = None) -> None:
        """Start again from what is seen next or, given the `old_row`, from the next fresh row of two."""
        self.piles: list[Pile] = []
        self.pictures: dict[Pile, Picture] = {}
        self.clearings = Clearings()
        self.old_row = old_row
        self.following = self.seen_bare = self.winding_up = False
        self._doubted_since: dict[object, float] = {}

    def await_deal(self) -> None:
        self.forget([pile.cards[0].card for pile in self.row])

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

    def add(self, kind: Kind, cards: list[SeenCard], view: View) -> Pile:
        pile = Pile(self.next_number, kind, cards, unclear=len(cards) > 1)
        self.next_number += 1
        self.piles.append(pile)
        self.remember(pile, cards, view)
        return pile

    def remember(self, pile: Pile, cards: list[SeenCard], view: View) -> None:
        pile.cards, pile.read_at, self.pictures[pile] = cards, view.frame.time, view.frame.picture

    def remove(self, pile: Pile) -> None:
        self.piles.remove(pile)
        del self.pictures[pile]

    def mark_discards(self, number: int) -> None:
        if old := self.discards:
            old.kind = Kind.LOOSE
        if new := self.pile(number):
            new.kind = Kind.DISCARDS

    def waits(self, pile: Pile, patience_s: float, view: View) -> bool:
        """Put off a decision on a pile for up to so long from when it was first put off."""
        if view.frame.time - self._doubted_since.setdefault(pile, view.frame.time) < patience_s:
            view.postponed += pile.outlines
            return True
        del self._doubted_since[pile]
        return False

    def follow_bump(self, reading: Reading) -> bool:
        shift = common_shift(self.piles, self.stock, reading.cards, reading.backs)
        if shift is None:
            return False
        for pile in self.piles:
            pile.cards = list(moved(Reading(cards=tuple(pile.cards)), shift).cards)
            self.pictures[pile] = shifted(self.pictures[pile], shift)
        self.stock = None if self.stock is None else self.stock + shift
        self.clearings.gaps = [gap + shift for gap in self.clearings.gaps]
        return True

    def find_stock(self, view: View) -> None:
        """It stays where it was until it is seen to go. Then it is the back nearest the row, not somebody's hand."""
        backs = [back for back in view.backs if view.is_free([back])]
        if self.stock is not None:
            if stayed := [back for back in backs if overlap(back, self.stock) > 0.3]:
                self.stock = stayed[0]
            if stayed or not view.is_free([self.stock]) or view.changed_share([self.stock]) < 0.5:
                return
        anchors = [pile.centre for pile in self.piles if pile.kind is not Kind.LOOSE]
        anchors = anchors or [np.array(view.frame.picture.shape[1::-1]) / 2]
        self.stock = min(backs, key=lambda back: min(math.dist(back.mean(axis=0), at) for at in anchors), default=None)
