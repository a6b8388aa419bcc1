"""The ways in which a story can explain each clue, and what they cost."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from companion.game.cards import Card, copies
from companion.game.matching import Bonus, bonus_for, find_fault, partners
from companion.game.round import HAND_SIZE
from companion.game.rules import Rules
from companion.game.turn import MAIN_PILES
from companion.table.clues import Came, Clue, Cut, Reached, Sides, Still, Went
from companion.table.costs import Costs
from companion.table.lying import NOWHERE, Lying
from companion.table.story import Cards, Fit, Kind, Move, Phase, Pile, Story
from companion.table.turns import Act, Order, Turn, Way

Stories = Iterator[Story]

_HEAP = 1.15  # card widths from the last discard to the next
_CARRIED_S, _IDLE_S = 5.0, 12.0
_DEALING_S = 7.0  # no deal is over sooner after the last round's cards were gathered up
_PLACES = 10


@lru_cache(maxsize=8192)
def fit_of(faces: Cards, rules: Rules) -> tuple[Fit, Bonus]:
    """`faces` run from the row card up. A card that could not be named may be just what is needed."""
    target, *cards = (face for face in faces if face) if None not in faces else (None, *faces[1:])
    played = [card for card in cards if card]
    if not cards:
        return Fit.BARE, Bonus.NONE
    if target is None:
        return Fit.HALF if len(cards) < 3 else Fit.WRONG, Bonus.NONE
    if find_fault(target, played, rules) is None:
        return Fit.MATCH, bonus_for(target, played, rules)
    return Fit.HALF if len(played) == 1 and partners(target, played[0], rules) else Fit.WRONG, Bonus.NONE


def _paying(story: Story, cost: float, *moves: Move, **changes: Any) -> Story:
    return replace(story, cost=story.cost + cost, moves=story.moves + moves, **changes)


def _side(sides: Sides) -> int | None:
    return sides[0] if len(sides) == 1 else None


def _row(kind: Kind, piles: tuple[Pile, ...], time: float, player: int | None = None, side: int | None = None) -> Move:
    return Move(
        kind, time, tuple(pile.number for pile in piles), tuple(pile.faces[0] for pile in piles), player, side=side
    )


def _is_below(card: Lying, pile: Pile) -> bool:
    offset = pile.cards[0].offset(card.at)
    return abs(offset.real) < 0.7 and abs(offset.imag) < 2.35


def _with_pile(piles: tuple[Pile, ...], new: Pile) -> tuple[Pile, ...]:
    """The row runs from left to right."""
    at = sum(pile.cards[0].at.real < new.cards[0].at.real for pile in piles)
    return (*piles[:at], new, *piles[at:])


def _play(pile: Pile, time: float, closed: bool = False, **more: Any) -> Move:
    foul = pile.fit is Fit.WRONG or (closed and pile.fit is Fit.HALF)
    return Move(Kind.PLAY, time, (pile.number,), pile.faces[1:], pile.player, closed, foul, lying=pile.cards, **more)


class Steps:
    def __init__(self, order: Order, costs: Costs) -> None:
        self.order, self._costs = order, costs
        self.stock_in_view = False
        self.limit = math.inf  # a story that costs more is not worth working out
        # What the players have said: the cards that are no part of the game, and what a misread card is, by its pile.
        self.struck: set[Lying] = set()
        self.named: dict[tuple[int, Card | None], Card | None] = {}

    @property
    def _rules(self) -> Rules:
        return self.order.rules

    def explain(self, story: Story, clue: Clue) -> Stories:
        match clue:
            case Came():
                return self._came(story, clue)
            case Went():
                return self._went(story, clue)
            case Reached():
                return self._reached(story, clue)
            case Still():
                return self._still(story, clue)
            case Cut():
                return iter([story])

    # A card came

    def _came(self, story: Story, came: Came, stray: bool = True) -> Stories:
        costs, card = self._costs, came.lying
        if card in self.struck or any(card in pile.cards for pile in story.piles):
            yield story
            return
        if stray:
            yield self._stray(story, came)
            if story.phase is Phase.PLAY:
                if not self._on_heap(story, card):
                    yield self._stray(self._ended(story, came.time), came)
                if self._off_row(story, card):
                    yield from self._carried_off(story, came)
            elif story.phase is not Phase.DEALING and story.piles:
                going_on = _paying(story, costs.swept, _row(Kind.PLAY_ON, story.piles, came.time), phase=Phase.PLAY)
                yield from self._came(going_on, came, stray=False)
        story = _paying(story, costs.fleeting * (1 - came.weight))
        if story.cost > self.limit:
            return
        for pile in story.piles:
            yield from self._same_card(story, pile, came)
            if story.phase in (Phase.PLAY, Phase.DEALING) and abs(card.at - pile.cards[0].at) < 3:
                yield from self._laid_on(story, pile, came)
                yield from self._dealt_over(story, pile, came)
                for bared in self._bared(_paying(story, costs.helper), pile, came):
                    yield from self._laid_on(bared, bared.piles[story.piles.index(pile)], came)
        yield from self._new_pile(story, came, self._room(story, came))
        if story.phase is Phase.PLAY and came.card in story.carried and came.time - story.carried_at < _CARRIED_S:
            yield from self._was_the_heap(story, came)

    def _stray(self, story: Story, came: Came) -> Story:
        """The card is no part of the row. Only one that lies like a shown hand costs less once play is over."""
        costs, card = self._costs, came.lying
        on_row = any(abs(card.at - other.at) < 1.1 for pile in story.piles for other in pile.cards)
        on_heap, in_play = self._on_heap(story, card) and not on_row, story.phase in (Phase.PLAY, Phase.DEALING)
        if came.card in story.carried and came.time - story.carried_at < _CARRIED_S and not on_row and in_play:
            moved = (
                0
                if on_heap
                else costs.new_heap
                * (
                    bool(story.heap and not story.heap.gone)
                    + 2 * self._on_place(story, card)
                    + any(_is_below(card, pile) for pile in story.piles)
                )
            )
            return _paying(story, moved * came.weight, heap=card if came.weight > 0.5 else story.heap)
        if on_heap:
            cost = costs.among * (1 if came.beneath or came.company or came.moved else 2.5)
            unseen = (one for pile in story.piles for one in pile.cards if one.seen_at < came.time)
            cost += costs.same_face * (in_play and any(one.card == came.card for one in unseen))
        elif came.apart or (not in_play and (came.moved or came.beneath or came.company > 1)):
            cost = costs.among if story.phase is Phase.PLAY or came.found else costs.among / 2
            if story.phase is not Phase.SWEEPING and story.places and (on_row or self._is_like_a_move(story, card)):
                cost = costs.aside if in_play and self._on_place(story, card) else costs.aside / 2
        elif self._is_buried(story, came):
            cost = costs.aside
        elif on_row or self._is_like_a_move(story, card):
            cost = costs.stray if in_play else costs.aside if on_row or self._on_place(story, card) else costs.aside / 2
        else:
            usual = came.familiar and bool(came.company or came.beneath or came.staying)
            cost = costs.aside / (1 + came.familiar) if in_play and card.is_plain and not usual else costs.among / 2
        return _paying(story, cost * came.weight)

    def _is_like_a_move(self, story: Story, card: Lying) -> bool:
        if not story.places:
            return card.is_plain
        return self._spot(story, card) < self._costs.off_line / 2 or any(_is_below(card, pile) for pile in story.piles)

    def _on_place(self, story: Story, card: Lying) -> bool:
        return any(abs(card.at - place.at) < 0.6 for place in story.places)

    def _carried_off(self, story: Story, came: Came) -> Stories:
        """A pile shows on the discards before its place has been seen to be empty."""
        for pile in story.piles:
            if abs(pile.cards[0].at - came.lying.at) > 1.5 and all(card.seen_at < came.time for card in pile.cards):
                went = Went(came.time, pile.cards[0], None, came.sides, False, frozenset(), frozenset(), (came.lying,))
                for cleared in self._cleared(_paying(story, self._costs.choice * (1 + 2 * came.found)), pile, went):
                    if came.card in cleared.carried:
                        yield self._stray(cleared, came)

    def _same_card(self, story: Story, pile: Pile, came: Came) -> Stories:
        """A card of the pile has been moved, or is read otherwise."""
        costs, card = self._costs, came.lying
        for height, old in enumerate(pile.cards):
            distance = abs(old.at - card.at)
            squared = height > 0 and distance > 0.2 and abs(card.at - pile.cards[0].at) < 0.3
            distance = min(distance, 0.8) if squared and old.card == came.card else distance
            if old in came.staying or (old.card != came.card and distance > 0.3):
                continue
            cost = costs.moved * (
                2 * (height > 0 and pile.cards[0].at == NOWHERE)
                if old.at == NOWHERE
                else 1 + min(distance, 1 if came.found else 4)
            )
            cost += costs.moved * max(0, distance - 1) * (len(pile.cards) > 1 and not came.found and old.at != NOWHERE)
            cost += (
                costs.missing
                / 2
                * (distance > 0.8 and old.gone is None and old.at != NOWHERE and old not in came.hidden)
            )
            cards = (*pile.cards[:height], card, *pile.cards[height + 1 :])
            places = self._with_place(story, card) if height == 0 else story.places
            if old.card == came.card:
                new = replace(pile, cards=cards, squared=squared)
                yield (moved := _paying(story, cost, piles=self._swap(story, pile, new), places=places))
                if height == 0:
                    yield from self._bared(moved, new, came)
            else:
                cost += costs.misread * (1 if old.sure and came.sure else 0.3)
                yield self._reread(_paying(story, cost), pile, cards, came.time)

    def _bared(self, story: Story, pile: Pile, came: Came) -> Stories:
        """What lay on a row card has been taken back, though its place was never seen to be empty."""
        if story.phase is Phase.PLAY and pile.fit in (Fit.HALF, Fit.WRONG) and came.staying.isdisjoint(pile.cards[1:]):
            cost = self._costs.helper * came.hidden.isdisjoint(pile.cards[1:])
            went = Went(came.time, pile.cards[1], None, (), False, frozenset(), frozenset(pile.cards[:1]), ())
            yield self._taken_back(_paying(story, cost), pile, 1, went)

    def _reread(self, story: Story, pile: Pile, cards: tuple[Lying, ...], time: float) -> Story:
        story, new = self._restack(story, pile, cards)
        moves = [Move(Kind.REREAD, time, (pile.number,), new.faces[:1])] if new.faces[0] != pile.faces[0] else []
        moves += [_play(new, time)] if new.faces[1:] != pile.faces[1:] else []
        return _paying(story, 0, *moves) if story.phase is Phase.PLAY else story

    def _laid_on(self, story: Story, pile: Pile, came: Came) -> Stories:
        costs, card, under = self._costs, came.lying, pile.cards[0]
        offsets = [lower.offset(card.at) for lower in pile.cards]
        across, along = min((abs(offset.real), abs(offset.imag)) for offset in offsets)
        if across > 1.1 or along > 2.6 or len(pile.cards) > 3:
            return
        cost = costs.askew * (abs(offsets[0].real) ** 2 + across**2) + costs.wrong_source * came.fetched
        cost += costs.among * len(came.hidden.intersection(pile.cards))
        cost += costs.crowded * ((came.company > 2) + (under in came.beneath) / 2)
        if any(lower.card == came.card and lower not in came.staying for lower in pile.cards):
            cost += costs.twin * (0.5 if came.flown and len(pile.cards) == 1 else 0.8)
        if not any(lower.touches(card) for lower in pile.cards):
            story = self._habit(story, "beside", costs.beside)
        if story.phase is Phase.DEALING:
            story = self._begin(_paying(story, costs.undue), came)
        fit, _ = fit_of((*pile.faces, came.card), self._rules)
        cost += {Fit.MATCH: -costs.half * (pile.fit is Fit.HALF), Fit.HALF: costs.half}.get(
            fit, costs.wrong * (1 if came.sure else 0.6)
        )
        cost += costs.fleeting * (came.weight < 1 and fit is Fit.WRONG and came.sure)
        cost += costs.added * (
            (pile.fit is Fit.MATCH) / (2 if fit is Fit.MATCH else 1) + pile.squared
        ) - costs.wrong / 2 * (pile.fit is Fit.WRONG)
        if story.cost + cost > self.limit:
            return
        height = min((n for n, other in enumerate(pile.cards) if n and other in came.beneath), default=len(pile.cards))
        for played, way in self._playing(
            _paying(story, cost), pile, () if came.company and len(pile.cards) > 1 else came.sides, came.time
        ):
            played, new = self._restack(played, way, (*pile.cards[:height], card, *pile.cards[height:]))
            doubted = (
                came.found and (under not in came.staying or came.time - under.came < 1)
                if fit is Fit.WRONG
                else fit is Fit.HALF and came.alone is False
            )
            play, last = _play(new, came.time, side=_side(came.sides), doubted=doubted), played.moves[-1:]
            together = [
                one for one in last if one.kind is Kind.PLAY and one.piles == play.piles and play.time - one.time < 0.1
            ]
            yield replace(played, moves=(*played.moves[: len(played.moves) - len(together)], play))

    def _playing(self, story: Story, pile: Pile, sides: Sides, time: float) -> Iterator[tuple[Story, Pile]]:
        """Each player who may be adding to a pile."""
        if pile.fit is not Fit.BARE:
            yield (
                _paying(story, self.order.seating.cost(pile.player, sides, self._costs.other_arm), moved_at=time),
                pile,
            )
            return
        for way in self._ways(story, 0, Act.MATCH, sides):
            new = replace(pile, player=way.seat)
            yield self._taking(replace(story, piles=self._swap(story, pile, new)), way, time), new

    def _dealt_over(self, story: Story, pile: Pile, came: Came) -> Stories:
        """A fresh card lies where the pile did, on top of it or not."""
        if story.phase is not Phase.PLAY or not pile.cards[0].covers(came.lying.at, 0.1):
            return
        story = _paying(story, self._costs.same_face * (came.card in pile.faces and not came.fetched))
        if came.found or pile.squared or any(card in came.hidden for card in pile.cards[1:]):
            story = _paying(story, self._costs.choice)
        else:
            story = self._habit(story, "dealt over", self._costs.dealt_over)
        shown = len(came.staying.intersection(pile.cards[1:])) + 4 * (came.found and pile.cards[0] in came.staying)
        went = Went(came.time, pile.cards[0], None, (), came.found, frozenset(), frozenset(), ())
        for cleared in self._cleared(_paying(story, self._costs.among * shown), pile, went):
            yield from self._new_pile(cleared if came.found else replace(cleared, carried=()), came, 0.0)

    def _room(self, story: Story, came: Came) -> float:
        """The cost of a new row card's place."""
        costs, card = self._costs, came.lying
        cost = costs.crowded * sum(pile.cards[0].covers(card.at) + _is_below(card, pile) for pile in story.piles)
        cost += costs.crowded * (
            came.company > 2
            if came.found
            else (came.company > 0 and not self._on_place(story, card)) or self._is_buried(story, came)
        )
        cost += costs.crowded * (story.phase is Phase.PLAY and self._on_heap(story, card))
        return cost + min(
            self._spot(story, card),
            costs.off_line / 2 if came.found else costs.off_line if not story.piles else math.inf,
        )

    def _spot(self, story: Story, card: Lying) -> float:
        costs = self._costs
        if not story.places or any(abs(card.at - place.at) < 0.6 for place in story.places):
            return 0.0
        offsets = [place.offset(card.at) for place in story.places]
        further = min(abs(offset) for offset in offsets) - 2
        on_line = any(abs(offset.imag) < 0.4 + 0.15 * abs(offset.real) for offset in offsets)
        return min(costs.stray, (costs.next_to if on_line else costs.off_line) + max(0, further))

    def _new_pile(self, story: Story, came: Came, room: float) -> Stories:
        costs, card, time = self._costs, came.lying, came.time
        if story.cost + room > self.limit:
            return
        pile = Pile(card.number, (card,), (came.card,))
        heap = None if story.heap is None or card.touches(story.heap) else story.heap
        story = _paying(story, room, places=self._with_place(story, card), heap=heap)
        sourced = costs.wrong_source * (self.stock_in_view and not came.fetched and not came.found) / 2
        if story.phase is not Phase.PLAY:
            if story.phase is Phase.SHOWN:
                story = _paying(story, costs.swept, Move(Kind.SWEEP, time))
            story = _paying(story, costs.swept * (time - story.swept_at < _DEALING_S))
            if story.phase is not Phase.DEALING:  # every card is gathered up before a deal
                story = _paying(story, costs.lingering * came.others)
            piles = _with_pile(story.piles if story.phase is Phase.DEALING else (), pile)
            story = _paying(story, sourced + costs.choice, phase=Phase.DEALING, piles=piles)
            yield self._begin(story, came) if len(piles) == MAIN_PILES else story
            return
        story = _paying(
            story,
            costs.same_face
            * (0.4 if came.fetched else 0.8)
            * (came.card in story.carried and time - story.carried_at < _CARRIED_S),
        )
        mains = [other for other in story.piles if not other.extra]
        short = sum(other.fit is not Fit.MATCH for other in mains) < MAIN_PILES
        due = (
            0
            if len(mains) < MAIN_PILES
            else costs.helper
            if short
            else costs.helper + costs.undue / (1 + 2 * came.fetched)
        )
        due += self.order.seating.cost(story.turn.player, came.sides, costs.helper / 2)
        piles = _with_pile(story.piles, pile)
        refill = Move(Kind.REFILL, time, (pile.number,), pile.faces, place=piles.index(pile))
        if not came.found or short:
            yield _paying(story, due + sourced, refill, piles=piles)
        piles = _with_pile(story.piles, replace(pile, extra=self._rules.has_extra_piles))
        if came.found and not short:
            yield _paying(story, costs.undue / 2, _row(Kind.ROW, piles, time), piles=piles)
            if story.turn.last is None:
                return
        cost = costs.wrong_source * came.fetched + costs.undue * short
        for way in self._ways(story, cost, Act.PLACE, came.sides):
            place = replace(refill, kind=Kind.PLACE, player=way.seat, side=_side(came.sides), doubted=way.undue)
            yield _paying(self._taking(replace(story, piles=piles), way, time), cost, place)

    def _begin(self, story: Story, came: Came) -> Story:
        """The row lies there. The winner of the last round has dealt it, unless it was found so."""
        turn, players = story.turn, self.order.players
        if story.piles[0].cards[0].found and came.others >= MAIN_PILES:
            found, turn = _row(Kind.FOUND, story.piles, came.time), Turn(turn.player, (None,) * players, (0,) * players)
            return _paying(story, 0, found, phase=Phase.PLAY, turn=turn, moved_at=came.time)
        first = turn.player if turn.last is None or not players else (turn.last + 1) % players
        dealer = None if first is None else (first - 1) % players
        deal = _row(Kind.DEAL, story.piles, came.time, dealer, _side(came.sides))
        turn = Turn(first, (HAND_SIZE,) * players, (0,) * players)
        return _paying(story, 0, deal, phase=Phase.PLAY, turn=turn, moved_at=came.time)

    def _was_the_heap(self, story: Story, came: Came) -> Stories:
        """Cleared cards come down on what was taken for a row card."""
        for pile in story.piles:
            if (
                pile.fit is Fit.BARE
                and pile.cards[0].found
                and story.heap is None
                and abs(pile.cards[0].at - came.lying.at) < _HEAP
            ):
                piles = self._swap(story, pile)
                places = tuple(place for place in story.places if abs(place.at - came.lying.at) > _HEAP)
                row = _row(Kind.ROW, piles, came.time)
                unknown = story.turn.hand(story.turn.last) is None and pile.cards[0].found
                yield _paying(
                    story,
                    self._costs.helper if unknown else self._costs.vanished,
                    row,
                    piles=piles,
                    heap=came.lying,
                    places=places,
                )

    # A card went

    def _went(self, story: Story, went: Went) -> Stories:
        costs = self._costs
        pile = next((pile for pile in story.piles if went.lying in pile.cards), None)
        if pile is None:
            yield (
                replace(story, heap=None)
                if went.lying is story.heap and story.phase is Phase.PLAY and not went.staying and not went.again
                else story
            )
            return
        weight = 1 if went.lying is pile.cards[-1] else 0.5
        if went.again and not self._on_heap(story, went.again):  # it may only have been moved
            near = min(abs(went.again.at - card.at) for card in (went.lying, pile.cards[0])) < 1
            weight *= 0.2 if near else 0.35 if pile.fit is Fit.BARE else 0.6
        yield _paying(story, costs.missing * weight)
        if story.phase is not Phase.PLAY:
            sweep = story.phase is Phase.SHOWN and pile.fit is Fit.BARE
            if story.phase is Phase.DEALING:
                story = replace(story, places=tuple(place for place in story.places if place is not went.lying))
            story = _paying(story, 0, Move(Kind.SWEEP, went.time), phase=Phase.SWEEPING) if sweep else story
            yield _paying(
                story, costs.aside * (story.phase is Phase.DEALING) + costs.choice, piles=self._swap(story, pile)
            )
            return
        height = pile.cards.index(went.lying)
        while height > 1 and pile.cards[height - 1] in went.leaving:
            height -= 1
        if height and not went.staying.intersection(pile.cards[height:]):
            yield self._taken_back(story, pile, height, went)
        staying = [card for card in pile.cards if card in went.staying]
        arm = self.order.seating.cost(story.turn.player, went.sides, costs.helper)
        for cleared in self._cleared(_paying(story, arm), pile, went):
            if not staying:
                yield cleared
            elif len(staying) == 1:
                fresh = Pile(went.lying.number, (staying[0],), (staying[0].card,))
                refill = Move(Kind.REFILL, went.time, (fresh.number,), fresh.faces, place=story.piles.index(pile))
                flown = any(card.card == staying[0].card for card in went.glimpsed)
                yield _paying(cleared, costs.same_face / (1 + flown), refill, piles=self._swap(story, pile, fresh))
        if not staying:
            ended = self._ended(story, went.time)
            swept = Move(Kind.SWEEP, went.time)
            cost = costs.swept
            yield _paying(ended, cost, swept, phase=Phase.SWEEPING, piles=self._swap(story, pile))

    def _taken_back(self, story: Story, pile: Pile, height: int, went: Went) -> Story:
        costs = self._costs
        cost = {Fit.HALF: costs.thought_again, Fit.MATCH: costs.undone}.get(pile.fit, 0.0)
        cost += costs.helper * (pile.cards[0] not in went.staying)
        cost += self.order.seating.cost(pile.player, went.sides, costs.helper)
        story, new = self._restack(story, pile, pile.cards[:height])
        moves = [Move(Kind.TAKE_BACK, went.time, (pile.number,), new.faces[1:])]
        if height > 1:
            return _paying(story, cost + costs.choice, *moves, _play(new, went.time))
        turn = replace(story.turn, matches=max(0, story.turn.matches - 1))
        return _paying(story, cost, *moves, turn=turn, piles=self._swap(story, new, replace(new, player=None)))

    def _cleared(self, story: Story, pile: Pile, went: Went) -> Stories:
        """A pile leaves the row as it was seen, or with a card on it that was not."""
        costs, time = self._costs, went.time
        if story.cost > self.limit:
            return
        if pile.fit is Fit.MATCH:
            yield self._without(story, pile, time)
        elif pile.fit is Fit.BARE:
            stalled = self.order.is_stalled(story.turn)
            cost = costs.helper if stalled or went.unseen else costs.vanished
            yield self._without(_paying(story, cost), pile, time, doubted=not stalled)
        else:
            top = pile.cards[-1]
            on_top = any(card.card == top.card for card in went.glimpsed)
            plain = not went.unseen and (pile.fit is Fit.WRONG or (top.alone is True and on_top))
            closing = [] if pile.closed else [_play(pile, time, closed=True, doubted=not plain)]
            yield self._without(
                _paying(story, costs.left_wrong * (1 if pile.fit is Fit.HALF else 1.5), *closing), pile, time
            )
        for cost, cards in self._completions(story, pile, went):
            earlier = _paying(story, cost, turn=replace(story.turn, cleared=False))
            for played, way in self._playing(earlier, pile, went.sides, time):
                played, new = self._restack(played, way, (*pile.cards, *cards))
                yield self._without(_paying(played, 0, _play(new, time)), new, time)

    def _completions(self, story: Story, pile: Pile, went: Went) -> Iterator[tuple[float, tuple[Lying, ...]]]:
        costs, top = self._costs, pile.cards[-1]
        if len(pile.cards) > 2:
            return
        rested = {card.card for card in went.glimpsed if card.free_s > 0.3 and not self._off_row(story, card)}
        known = {
            *rested,
            *(face for other in story.piles if other is pile or other.fit is not Fit.BARE for face in other.faces),
        }
        carried = story.carried if went.time - story.carried_at < _CARRIED_S else ()
        seen = {
            card.card: card for card in went.glimpsed
            if card.card not in known and (card.card not in carried or card.touches(top))
        }  # fmt: skip
        options: list[tuple[float, tuple[Lying, ...]]]
        options = [(costs.glimpsed * (1 if card.sure and card.lain_s else 1.8), (card,)) for card in seen.values()]
        if pile.fit is Fit.BARE:
            options += [(a + b, one + two) for n, (a, one) in enumerate(options) for b, two in options[:n]]
        if not went.unseen:
            both = sum(card.card == top.card and card.free_s > 0.3 and card.gone is None for card in went.glimpsed) > 1
            options.append(
                (
                    costs.glimpsed if both else costs.twin - math.log(copies(top.card) / 3 if top.card else 1),
                    (Lying(0, top.card, top.at),),
                )
            )
        for cost, cards in options:
            if fit_of((*pile.faces, *(card.card for card in cards)), self._rules)[0] is Fit.MATCH:
                yield cost, cards

    def _is_buried(self, story: Story, came: Came) -> bool:
        return any(card in came.beneath and card.came < came.time - 2 for pile in story.piles for card in pile.cards)

    def _on_heap(self, story: Story, card: Lying) -> bool:
        if story.heap is None:
            return False
        return abs(card.at - story.heap.at) < _HEAP * (1.45 if self._off_row(story, card) else 1)

    def _off_row(self, story: Story, card: Lying) -> bool:
        return all(abs(card.at - place.at) > 1 for place in story.places)

    def _without(self, story: Story, pile: Pile, time: float, doubted: bool = False) -> Story:
        carried = tuple(card.card for card in pile.cards) + (
            story.carried[:3] if time - story.carried_at < _CARRIED_S / 2 else ()
        )
        turn = replace(story.turn, cleared=True) if story.turn.matches else story.turn
        clear = Move(Kind.CLEAR, time, (pile.number,), doubted=doubted)
        return _paying(story, 0, clear, piles=self._swap(story, pile), turn=turn, carried=carried, carried_at=time)

    # A hand went to the stock, or time passed

    def _reached(self, story: Story, reached: Reached) -> Stories:
        costs = self._costs
        if story.phase is not Phase.PLAY or not self.order.players:
            yield _paying(story, costs.choice * reached.weight)
            return
        yield _paying(story, costs.idle_reach * reached.weight * (0.5 if reached.time - story.carried_at < 2 else 1))
        cost = costs.fleeting * (1 - reached.weight) / 2
        cost += costs.undue * (sum(not pile.extra and pile.fit is not Fit.MATCH for pile in story.piles) < MAIN_PILES)
        for way in self._ways(story, cost, Act.DRAW, reached.sides):
            yield _paying(replace(self._taking(story, way, reached.time), moved_at=story.moved_at), cost)

    def _still(self, story: Story, still: Still) -> Stories:
        """What has been wrong for a while costs again, until it is put right."""
        costs, time = self._costs, still.time
        for pile in story.piles:
            if pile.faces != self._faces(pile, pile.cards):
                story = self._reread(story, pile, pile.cards, time)
        if story.phase in (Phase.SHOWN, Phase.SWEEPING) and still.bare:
            swept = [Move(Kind.SWEEP, time)] * (story.phase is Phase.SHOWN)
            story = _paying(story, 0, *swept, phase=Phase.DEALING, piles=())
        lost = [pile for pile in story.piles if all(_is_lost(card, time) for card in pile.cards)]
        held = {card for pile in story.piles for card in pile.cards}
        loose = [
            card for card in still.lying
            if card not in held and card not in self.struck and not self._on_heap(story, card)
        ]  # fmt: skip
        lone = [
            card
            for card in loose
            if card.is_plain and not any(other is not card and abs(other.at - card.at) < 1.2 for other in still.lying)
        ]
        short = sum(not pile.extra for pile in story.piles) < MAIN_PILES
        if story.phase is Phase.PLAY:
            waiting = [card for card in lone if short or not self._off_row(story, card)]
            waiting += [
                card
                for card in loose
                if any(
                    card.touches(pile.cards[0]) and (card.came > pile.cards[0].came or card in pile.cards[0].beneath)
                    for pile in story.piles
                )
            ]
            shown = [
                card for card in loose if card.came > story.moved_at and card.is_plain and self._off_row(story, card)
            ]
            cost = costs.lingering * (
                len(lost)
                + len(waiting)
                + (bool(shown) + (not story.piles)) / 2
                + (still.bare and story.heap is not None)
            )
            if still.bare and not story.piles:
                yield _paying(self._ended(story, time), 0, Move(Kind.SWEEP, time), phase=Phase.DEALING)
            out = story.turn.hand(story.turn.last) == 0 and all(
                pile.fit in (Fit.BARE, Fit.MATCH) for pile in story.piles
            )
            out &= time - story.moved_at > _IDLE_S
            if shown or out:
                cost += costs.lingering * out
                yield self._ended(story, min((card.came for card in shown), default=time))
        else:
            waiting = lone if story.phase is not Phase.SHOWN else []
            cost = costs.lingering * len(lost) + costs.lingering * min(len(waiting), 2) / (1 if story.piles else 2)
            left = any(card in held or card is story.heap for card in still.lying)
            cost += costs.lingering * (story.phase is Phase.SWEEPING and left)
        yield (story := _paying(story, cost))
        for pile in lost:
            piles = self._swap(story, pile)
            moves = [_row(Kind.ROW, piles, time)] if story.phase is Phase.PLAY else []
            yield _paying(story, costs.lingering, *moves, piles=piles)
        for card in waiting:
            came = Came(
                time,
                card,
                card.card,
                card.sure,
                found=True,
                staying=frozenset(still.lying),
                others=len(still.lying) - 1,
            )
            yield from self._came(story, came, stray=False)

    def _ended(self, story: Story, time: float) -> Story:
        """Whoever made the last move has gone out."""
        size = story.turn.hand(story.turn.last)
        cost = self._costs.miscounted * (1.5 if size is None else size and min(size / 2 + 1, 3))
        cost += self._costs.left_wrong * any(pile.fit in (Fit.HALF, Fit.WRONG) for pile in story.piles)
        cost += 3 * self._costs.miscounted * (story.turn.last is None and self.order.players > 0)
        return _paying(story, cost, Move(Kind.END, time, player=story.turn.last), phase=Phase.SHOWN, swept_at=time)

    # Bookkeeping

    def _ways(self, story: Story, cost: float, act: Act, sides: Sides) -> list[Way]:
        spare = self.limit - story.cost - cost
        return [way for way in self.order.ways(story.turn, act, sides, self.stock_in_view) if way.cost < spare]

    def _taking(self, story: Story, way: Way, time: float) -> Story:
        """Play goes on, and leaves behind whatever is no match."""
        draws = (Move(Kind.DRAW, time, player=seat, owed=owed) for seat, owed in way.draws)
        left: float = sum(pile.fit in (Fit.HALF, Fit.WRONG) for pile in story.piles)
        left += sum(pile.fit is Fit.MATCH and pile.player != way.seat for pile in story.piles) / 2
        for pile in story.piles:
            if pile.fit is Fit.HALF and not pile.closed:
                closing = _play(pile, time, closed=True, doubted=not pile.cards[-1].alone)
                story = _paying(story, 0, closing, piles=self._swap(story, pile, replace(pile, closed=True)))
        return _paying(story, way.cost + left * self._costs.left_wrong / 2, *draws, turn=way.turn, moved_at=time)

    def _restack(self, story: Story, pile: Pile, cards: tuple[Lying, ...]) -> tuple[Story, Pile]:
        """Other cards lie on a pile, so its player holds more or fewer, and has earned another bonus."""
        faces = self._faces(pile, cards)
        fit, bonus = fit_of(faces, self._rules)
        new, turn = replace(pile, cards=cards, faces=faces, fit=fit, bonus=bonus, closed=False), story.turn
        cost = self._costs.miscounted * (turn.hand(pile.player) == 0 and len(cards) > len(pile.cards))
        turn = turn.holding(pile.player, len(pile.cards) - len(cards))
        if bonus is not pile.bonus and pile.player is not None:
            double = (bonus is Bonus.DOUBLE) - (pile.bonus is Bonus.DOUBLE)
            owed = tuple(max(0, count + double * (seat != pile.player)) for seat, count in enumerate(turn.owed))
            turn = replace(
                turn, owed=owed, bonus=max(0, turn.bonus + (bonus is not Bonus.NONE) - (pile.bonus is not Bonus.NONE))
            )
        return _paying(story, cost, piles=self._swap(story, pile, new), turn=turn), new

    def _faces(self, pile: Pile, cards: tuple[Lying, ...]) -> Cards:
        return tuple(self.named.get((pile.number, card.card), card.card) for card in cards)

    def _swap(self, story: Story, old: Pile, *new: Pile) -> tuple[Pile, ...]:
        at = [pile.number for pile in story.piles].index(old.number)
        return (*story.piles[:at], *new, *story.piles[at + 1 :])

    def _with_place(self, story: Story, card: Lying) -> tuple[Lying, ...]:
        return (card, *(place for place in story.places if abs(place.at - card.at) > 0.6))[:_PLACES]

    def _habit(self, story: Story, name: str, cost: float) -> Story:
        """What a table has done before, it is likely to do again."""
        times = story.habits.count(name)
        return _paying(story, cost / (1 + times), habits=(*story.habits, name) if times < 4 else story.habits)


def _is_lost(card: Lying, time: float) -> bool:
    return card.gone is not None and time - card.gone > 3
