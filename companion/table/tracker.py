"""Frames in, happenings out: steady the picture, read it, weigh each pile, and reconcile after any gap."""

import math
from collections.abc import Mapping

import numpy as np

from companion.table import discards, loose, row, squared
from companion.table import happenings as saw
from companion.table.anchoring import anchored
from companion.table.arms import Arms
from companion.table.arrivals import sort_arrivals
from companion.table.attention import attend, landmarks
from companion.table.belief import Belief, Pile
from companion.table.customs import Customs
from companion.table.finding import find_row, was_swept_meanwhile
from companion.table.gaps import cut_at, has_lost_sight
from companion.table.happenings import Expectations, Happening
from companion.table.looking import Looking, Readings, mapped
from companion.table.lying import LyingCards, grouped
from companion.table.moment import Moment
from companion.table.motion import Motion
from companion.table.search import Faces, Search
from companion.table.sight import PileInView
from companion.table.steady import Look
from companion.table.stock import StockFinder
from companion.table.sweeping import Sweeping
from companion.vision import Recogniser
from companion.vision.roles import Role
from companion.vision.sources import Frame, Pace

# Frames that follow each other more closely are skipped. A brisk match lies open for four or five looks.
LOOK_EVERY_S = 0.125
# A whole play fits into a longer gap between frames.
_OUTAGE_S = 1.2
# A visit to the stock waits this long, for what the same hand did to the piles to be told first.
_VISIT_WAITS_S = 0.9


class Tracker:
    """Its clock is the frames' own, and must not run backwards. `followed_at` is when it last knew the table."""

    def __init__(self, recogniser: Recogniser, first_pile_number: int = 1) -> None:
        self._recogniser = recogniser
        self._belief = Belief(first_pile_number)
        self._search: Search | None = Search()
        self._motion: Motion | None = None
        self._look: Look | None = None
        self._gap_at: float | None = None
        self._customs = Customs()
        self._pace = Pace(LOOK_EVERY_S)
        self._begin()
        self.followed_at = -math.inf

    @property
    def following(self) -> bool:
        return self._search is None

    @property
    def awaits_deal(self) -> bool:
        return self._search is not None and self._search.old_row is not None

    @property
    def piles(self) -> tuple[PileInView, ...]:
        belief, look = self._belief, self._look
        roles = dict.fromkeys(belief.row, Role.ROW) | dict.fromkeys(belief.loose, Role.HAND)
        roles |= {belief.discards: Role.DISCARDS} if belief.discards and belief.discards.in_view else {}
        return tuple(
            PileInView(pile.number, role, tuple(mapped(card.seen, look.to_picture) for card in cards))
            for pile, role in roles.items()
            if look and (cards := [card for card in pile.cards if card.in_view or role is Role.ROW])
        )

    def reconcile(self, piles: Mapping[int, Faces], discarded: Faces = ()) -> None:
        """Read the table anew, and report only how it differs from this row, given as it was read."""
        belief, old = self._belief, self._search or Search()
        places = {**old.places, **{pile.number: pile.outlines for pile in belief.row}}
        search = Search(
            piles=piles,
            places={number: places[number] for number in piles if len(places.get(number, ())) == len(piles[number])},
            discarded=[*discarded, *(card.card for card in belief.discards.cards)] if belief.discards else discarded,
            discards_place=belief.discards.cards[-1].corners if belief.discards else old.discards_place,
            stock_place=old.stock_place if belief.stock is None else belief.stock,
            line=belief.line or old.line,
        )
        self._belief, self._search = Belief(belief.next_number), search
        self._begin()

    def await_deal(self, old_row: Faces) -> None:
        """Report nothing until these cards have gone and a new row lies there."""
        belief = self._belief
        faces = [*old_row, *(card.card for card in belief.cards)] if belief.row or old_row else []
        since = self._search.bare_at if self._search else self._look.time if self._look else None
        self._await(Search(old_row=faces, bare_at=since))

    def mark_discards(self, number: int) -> None:
        """The players say that this pile is the discard pile."""
        belief = self._belief
        for piles in (belief.row, belief.loose):
            if pile := next((pile for pile in piles if pile.number == number), None):
                piles.remove(pile)
                belief.discards, belief.discards_proven = pile, True

    def unmark_discards(self) -> None:
        self._belief.discards = None

    def see(self, frame: Frame, expectations: Expectations) -> list[Happening] | None:
        """None for a frame that is skipped."""
        since = frame.time - self._look.time if self._look else math.inf
        if not self._pace.wants(frame.time) and not frame.lost_s:
            return None
        if self._motion is None or self._motion.frame_shape != frame.picture.shape:
            self._motion = Motion(frame.picture, frame.time)
            self._lose_sight()
        elif since > _OUTAGE_S:
            self._lose_sight()
            self.followed_at = max(self.followed_at, frame.time if since > 2 * _OUTAGE_S else -math.inf)
        if self._gap_at is None or (self._search and self._search.piles and not self._lying.all):
            self._gap_at = frame.time
        card_px = self._looking.card_px or max(frame.picture.shape) / 12
        self._look = look = self._motion.update(frame.picture, frame.time, card_px)
        self._arms.update(self._motion, frame.time, card_px, self._belief.stock)
        readings = self._read(look, self._motion)
        if self.following and (cut := cut_at(self._lying.all, frame.time)):
            self._gap_at = cut
            self._looking.read_all_next()
            for pile in self._belief.row:
                pile.after_gap = True
        moment = Moment(
            readings=readings, lying=self._lying, motion=self._motion, arms=self._arms, expectations=expectations,
            customs=self._customs, card_px=self._looking.card_px or card_px, gap_at=self._gap_at,
        )  # fmt: skip
        for pile in self._belief.row:
            squared.note_hands(pile, moment)
        return self._with_stock_visits(self._make_sense(moment) if readings.boxes else [], moment)

    def _begin(self) -> None:
        self._lying, self._arms, self._looking = LyingCards(), Arms(), Looking(self._recogniser)
        self._stock, self._sweeping = StockFinder(), Sweeping()
        self._gap_at = None

    def _await(self, deal: Search) -> None:
        old, self._belief = self._belief, Belief(self._belief.next_number)
        self._belief.stock, self._search, self._sweeping = old.stock, deal, Sweeping()

    def _lose_sight(self) -> None:
        if self._search is None:
            self.reconcile({pile.number: [card.card for card in pile.cards] for pile in self._belief.row})
        else:
            self._search.found_at = None
            self._belief.stock = None
            self._begin()

    def _read(self, look: Look, motion: Motion) -> Readings:
        belief, believed = self._belief, self._belief.cards
        if self._search and self._search.piles and self._search.found_at and look.time - self._search.found_at < 1:
            self._looking.read_all_next()
        motion.landmarks = landmarks(belief)
        readings = self._looking.read(look, motion, attend(belief, self._lying, motion, self._arms, look.time))
        if readings.boxes:
            readings = anchored(readings, believed, belief.stock, motion, self._looking.card_px or 1.0)
            self._look = readings.look
            self._lying.update(readings, motion, believed)
            motion.accept(card.corners for card in self._lying.all if card.in_view and card.clear and card.is_resting)
        return readings

    def _make_sense(self, moment: Moment) -> list[Happening]:
        belief = self._belief
        self._stock.update(belief, moment)
        happenings: list[Happening] = []
        if self._search is not None:
            if was_swept_meanwhile(self._search, belief, moment):
                self.await_deal(())
                return [saw.Swept(time=moment.time)]
            found = find_row(self._search, belief, moment)
            if found is None:
                groups = grouped([card for card in self._lying.all if card.is_resting])
                belief.loose = [Pile(0, group) for group in groups]
                if len(groups) < 4:  # a row may be being dealt
                    dealt_at = [group[0].arrived for group in groups if group[0].seen.sure]
                    self.followed_at = max([self.followed_at, *dealt_at])
                return []
            happenings, self._search, belief.loose = found, None, []
            self._arms.take_stock_visits(math.inf)
        elif has_lost_sight(belief, moment):
            self._lose_sight()
            return []
        arrivals = sort_arrivals(belief, moment)
        if arrivals.on_discards:
            discards.land(belief, arrivals.on_discards, moment)
        changes: list[Happening] = []
        for pile in list(belief.row):
            new = arrivals.on_row[pile]
            changes += discards.mistaken_for_row(belief, pile, new, moment) or row.review(belief, pile, new, moment)
        changes += loose.review(belief, arrivals.loose, moment)
        happenings += sorted(changes, key=lambda happening: happening.time)
        if self._sweeping.is_over(belief, happenings, moment):
            # The next deal may have begun since the last pile was seen.
            gone_at = max((gone.time for gone in happenings if isinstance(gone, saw.PileGone)), default=moment.time)
            self._await(Search(old_row=(), bare_at=gone_at))
            return [*happenings, saw.Swept(time=moment.time)]
        if moment.readings.whole or happenings:
            self._looking.measure([pile.cards[0].corners for pile in belief.row])
        if any(card.last_seen == moment.time and card.seen.sure for pile in belief.row for card in pile.cards):
            self.followed_at = moment.time
        return happenings

    def _with_stock_visits(self, happenings: list[Happening], moment: Moment) -> list[Happening]:
        stock = self._belief.stock
        if stock is None or self._search:
            return happenings
        undecided = any(pile.leading or not pile.in_view for pile in self._belief.row)
        waited = moment.time - _VISIT_WAITS_S * (3 if undecided else 1)
        for visit in self._arms.take_stock_visits(max([waited, *(happening.time for happening in happenings)])):
            # A hand that was at the stock for a single look may have been on its way to or from a pile.
            busy = [pile.changed_at for pile in self._belief.row] + [
                gone.time for gone in self._belief.clearings(moment.time)
            ]
            if visit.longest_stop < 2 and any(
                -_VISIT_WAITS_S / 2 < time - visit.began < _VISIT_WAITS_S for time in busy
            ):
                continue
            sides = tuple(self._arms.sides_at(np.asarray(stock.mean(axis=0)), visit.began, visit.ended))
            place = sum(happening.time < visit.began for happening in happenings)
            happenings.insert(place, saw.StockVisited(time=visit.began, sides=sides))
        return happenings
