"""A card came. It is no part of the row, a card that has moved, a play, or a new row card."""

import math

from msgspec.structs import replace

from companion.game.round import HAND_SIZE
from companion.game.turn import MAIN_PILES
from companion.table.clues import HINDSIGHT_S, Came, Went
from companion.table.handling import Handling, Stories
from companion.table.lying import NOWHERE, Lying
from companion.table.story import HEAP, Fit, Kind, Move, Phase, Pile, Story
from companion.table.turns import Act, Turn

_AT_ONCE_S = 0.5  # cards that come within this are laid together
_BY_DEALER = 0.65  # anybody may turn the row up, so the first move says more of who sits where
_DEALING_S = 7.0  # no deal is over sooner after the end of a round


class Arrivals:
    def __init__(self, handling: Handling) -> None:
        self._handling, self._costs = handling, handling.costs

    def explain(self, story: Story, came: Came) -> Stories:
        card = came.lying
        if card in self._handling.struck or any(card in pile.cards for pile in story.piles):
            yield story
            return
        yield self._stray(story, came)
        if story.phase is Phase.PLAY:
            if not story.is_on_heap(card):  # it may be out of a loser's hand
                yield self._stray(self._handling.ended(story, came.time), came).paying(self._by_winner(story, came))
            if story.is_off_row(card):
                yield from self._carried_off(story, came)
        elif story.phase is not Phase.DEALING and any(pile.is_seen(came.time - HINDSIGHT_S) for pile in story.piles):
            going_on = story.paying(self._costs.played_on, phase=Phase.PLAY)
            yield from self.in_the_row(going_on.saying_row(Kind.PLAY_ON, came.time), came)
        yield from self.in_the_row(story, came)

    def in_the_row(self, story: Story, came: Came) -> Stories:
        story = story.paying(self._costs.fleeting * (1 - came.weight))
        if story.cost > self._handling.limit:
            return
        for at, pile in enumerate(story.piles):
            yield from self._same_card(story, pile, came)
            if story.phase in (Phase.PLAY, Phase.DEALING) and abs(came.lying.at - pile.cards[0].at) < 3:
                yield from self._laid_on(story, pile, came)
                yield from self._dealt_over(story, pile, came)
                for bared in self._bared(story.paying(self._costs.overlooked), pile, came):
                    yield from self._laid_on(bared, bared.piles[at], came)
        yield from self._new_pile(story.paying(self._room(story, came)), came)
        if (
            story.phase is Phase.PLAY
            and story.has_carried(came.card, came.time)
            and (came.moved or came.flown or came.source)
        ):
            yield from self._was_the_heap(story, came)

    # No part of the row

    def _stray(self, story: Story, came: Came) -> Story:
        """Only a card that lies like a shown hand costs less once play is over."""
        costs, card = self._costs, came.lying
        on_row, on_place = story.is_on_row(card), story.is_on_place(card)
        in_play = story.phase in (Phase.PLAY, Phase.DEALING)
        if in_play and not (on_row or on_place) and story.has_carried(came.card, came.time):
            return self._discarded(story, came)
        if not on_row and story.is_on_heap(card):
            cost = costs.among if came.beneath or came.company or came.moved else costs.aside / 2
            unseen = (one.card for pile in story.piles for one in pile.cards if one not in came.present)
            cost += costs.by_chance(came.card) * (in_play and came.card in unseen)
        elif in_play and any(came.on.intersection(pile.cards[1:]) for pile in story.piles):
            cost = costs.stray
        elif came.apart or (not in_play and (came.moved or came.beneath or came.company > 1)):
            cost = costs.among if story.phase is Phase.PLAY or came.found else costs.choice
            if story.phase is not Phase.SWEEPING and story.places and (on_row or self._is_like_a_move(story, card)):
                cost = costs.aside if in_play and (on_place or story.is_in_line(card)) else costs.aside / 2
        elif _is_buried(story, came):
            cost = costs.aside
        elif on_row or self._is_like_a_move(story, card):
            cost = costs.stray if in_play else costs.aside if on_row or on_place else costs.aside / 2
        elif in_play and card.is_plain and not (came.familiar and (came.company or came.beneath or came.staying)):
            cost = costs.aside / (1 + came.familiar)
        else:
            cost = costs.choice
        return story.paying(cost * came.weight)

    def _by_winner(self, story: Story, came: Came) -> float:
        """Whoever lays a hand out has not gone out."""
        if (last := story.turn.last) is None:
            return 0.0
        arms = self._handling.order.seating.costs(came.sides, self._costs.other_arm)
        return max(0, min(cost for seat, cost in enumerate(arms) if seat != last) - arms[last])

    def _discarded(self, story: Story, came: Came) -> Story:
        """The discard pile is where faces arrive just after they have left the row."""
        costs, card = self._costs, came.lying
        oddities = bool(story.heap and not story.heap.gone) + story.is_in_line(card)
        cost = 0 if story.is_on_heap(card) else costs.new_heap * oddities / (1 + (came.source is not None))
        return story.paying(cost * came.weight, heap=card if came.weight > 0.5 else story.heap)

    def _carried_off(self, story: Story, came: Came) -> Stories:
        """A pile shows on the discards before its place has been seen to be empty."""
        cost = self._costs.overlooked if came.found else self._costs.choice
        for pile in story.piles:
            # What lay under the top card may be taken for a card that has come there since.
            is_taken = pile.is_at(came.source) and came.card in pile.faces
            is_gone = came.present.isdisjoint(pile.cards[-1:] if is_taken else pile.cards)
            if is_gone and abs(pile.cards[0].at - came.lying.at) > 1.5:
                went = Went(came.time, pile.cards[0], sides=came.sides, glimpsed=(came.lying,))
                for cleared in self._handling.cleared(story.paying(cost), pile, went):
                    if came.card in cleared.carried:
                        yield self._stray(cleared, came)

    def _was_the_heap(self, story: Story, came: Came) -> Stories:
        """Cleared cards come down on what was taken for a row card, above all on one that was found lying there."""
        costs, at = self._costs, came.lying.at
        for pile in story.piles:
            if pile.fit is not Fit.MATCH and abs(pile.cards[0].at - at) < HEAP:
                is_found = pile.cards[0].found and story.turn.hand(story.turn.last) is None
                is_straight_there = story.heap is None and story.stirred_at < story.carried_at
                cost = costs.overlooked if is_found else costs.vanished / (1 + is_straight_there)
                places = tuple(place for place in story.places if abs(place.at - at) > HEAP)
                yield story.swapping(pile).paying(cost, heap=came.lying, places=places).saying_row(Kind.ROW, came.time)

    # On a pile

    def _same_card(self, story: Story, pile: Pile, came: Came) -> Stories:
        """A card of the pile has been moved, or is read otherwise."""
        costs, card, under = self._costs, came.lying, pile.cards[0]
        for height, old in enumerate(pile.cards):
            distance = abs(old.at - card.at)
            if old in came.staying | came.twinned or (old.card != came.card and distance > 0.3):
                continue
            squared = height > 0 and distance > 0.2 and abs(card.at - under.at) < 0.3
            distance = min(distance, 0.8) if squared else distance
            if old.at == NOWHERE:
                cost = costs.overlooked * (height > 0 and under.at == NOWHERE)
            else:
                torn = max(0, distance - 1) * (len(pile.cards) > 1 and not came.found)
                turned = abs((card.facing / old.facing).imag) > 0.1
                cost = costs.moved * (1 + min(distance, 1 if came.found else 4) + torn + turned / 2)
                cost += costs.missing / 2 * (distance > 0.8 and old.gone is None and old not in came.hidden)
            cards = (*pile.cards[:height], card, *pile.cards[height + 1 :])
            if old.card != came.card:
                misread = costs.refocused if came.untouched and old is pile.cards[-1] else costs.misread
                cost += misread if old.sure and came.sure else costs.unsure
                yield self._handling.reread(story.paying(cost), pile, cards, came.time)
                continue
            new = replace(pile, cards=cards, squared=squared)
            moved = story.swapping(pile, new).paying(cost)
            if height:
                yield moved
            else:
                yield (moved := moved.with_place(card))
                yield from self._bared(moved, new, came)

    def _bared(self, story: Story, pile: Pile, came: Came) -> Stories:
        """What lay on a row card has been taken back, though its place was never seen to be empty."""
        if story.phase is Phase.PLAY and pile.is_unfinished and came.staying.isdisjoint(pile.cards[1:]):
            cost = self._costs.overlooked * came.hidden.isdisjoint(pile.cards[1:])
            went = Went(came.time, pile.cards[1], staying=frozenset(pile.cards[:1]))
            yield self._handling.taken_back(story.paying(cost), pile, 1, went)

    def _laid_on(self, story: Story, pile: Pile, came: Came) -> Stories:
        costs, card, under = self._costs, came.lying, pile.cards[0]
        offsets = [lower.offset(card.at) for lower in pile.cards]
        across, along = min((abs(offset.real), abs(offset.imag)) for offset in offsets)
        if across > 1.1 or along > 2.6 or len(pile.cards) > 3:
            return
        fit = self._handling.fit((*pile.faces, came.card))
        cost = self._by_the_rules(pile, fit, came) + costs.askew * (offsets[0].real ** 2 + across**2)
        cost += costs.untouched * came.untouched + costs.wrong_source * came.fetched
        cost += costs.among * len(came.hidden.intersection(pile.cards))
        cost += costs.crowded * ((came.company > 2) + (under in came.beneath) / 2 + (not came.on.issubset(pile.cards)))
        if any(lower.card == came.card and lower not in came.staying | came.twinned for lower in pile.cards):
            cost += costs.second_twin if len(pile.cards) > 1 else costs.flown_twin if came.flown else costs.twin
        is_beside = not any(lower.touches(card) for lower in pile.cards)
        may_be_a_hand = is_beside and "beside" not in story.habits
        if is_beside:
            story = story.by_habit("beside", costs.beside)
        if story.phase is Phase.DEALING:  # the other row card may be out of view
            story = self._begun(story.paying(costs.undue), came)
        if story.cost + cost > self._handling.limit:
            return
        height = min((n for n, other in enumerate(pile.cards) if n and other in came.beneath), default=len(pile.cards))
        cards = (*pile.cards[:height], card, *pile.cards[height:])
        sides = () if came.company and len(pile.cards) > 1 else came.sides  # one arm is evidence once
        may_be_heap = came.found and (under not in came.staying or came.time - under.came < 1)
        may_be_nudged = came.card in pile.faces and came.untouched
        may_be_no_play = may_be_heap or may_be_a_hand or may_be_nudged
        doubted = may_be_no_play if fit is Fit.WRONG else fit is Fit.HALF and came.alone is False
        for played, new in self._handling.playing(story.paying(cost), pile, cards, sides, came.time):
            play, moves = new.play(came.time, sides=came.sides, doubted=doubted), played.moves
            # Cards that are laid down together are one move.
            together = moves and (moves[-1].kind, moves[-1].piles) == (Kind.PLAY, play.piles)
            yield replace(
                played, moves=(*(moves[:-1] if together and play.time - moves[-1].time < 0.1 else moves), play)
            )

    def _by_the_rules(self, pile: Pile, fit: Fit, came: Came) -> float:
        """Most plays are legal. The cards of a foul lie there long enough to be noticed."""
        costs = self._costs
        added = costs.added * (pile.squared + (pile.fit is Fit.MATCH) / (2 if fit is Fit.MATCH else 1))
        if fit is Fit.WRONG:
            wrong = costs.wrong + costs.fleeting * (came.weight < 1) if came.sure else costs.unsure
            return added + wrong - costs.wrong / 2 * (pile.fit is Fit.WRONG)
        return added + (costs.half if fit is Fit.HALF else -costs.half * (pile.fit is Fit.HALF))

    def _dealt_over(self, story: Story, pile: Pile, came: Came) -> Stories:
        """A fresh card lies where the pile did, on top of it or not."""
        costs, played = self._costs, pile.cards[1:]
        is_played_too = came.time - story.moved_at < _AT_ONCE_S and not came.found
        if story.phase is not Phase.PLAY or is_played_too or not pile.cards[0].covers(came.lying.at, 0.1):
            return
        unseen = came.found or came.untouched
        plain = unseen or came.fetched or pile.squared or not came.hidden.isdisjoint(played)
        story = story.paying(costs.choice) if plain else story.by_habit("dealt over", costs.dealt_over)
        still_there = len(came.staying.intersection(played)) + (1 + 3 * unseen) * (pile.cards[0] in came.staying)
        cost = costs.among * still_there + costs.by_chance(came.card) * (came.card in pile.faces and not came.fetched)
        for cleared in self._handling.cleared(
            story.paying(cost), pile, Went(came.time, pile.cards[0], unseen=came.found)
        ):
            yield from self._new_pile(cleared if came.found else replace(cleared, carried=()), came)

    # A new row card

    def _new_pile(self, story: Story, came: Came) -> Stories:
        costs, handling, card, time = self._costs, self._handling, came.lying, came.time
        if story.cost > handling.limit:
            return
        pile = Pile(card.number, (card,), (came.card,))
        story = replace(story.with_place(card), heap=None if story.heap and card.touches(story.heap) else story.heap)
        unfetched = costs.wrong_source / 2 * (handling.stock_in_view and not came.fetched and not came.found)
        if story.phase is not Phase.PLAY:
            yield self._dealt(story.paying(unfetched + costs.choice), pile, came)
            return
        if story.has_carried(came.card, time):
            story = story.paying(costs.by_chance(came.card) * (0.4 if came.fetched else 0.8))
        pile = replace(pile, came_unseen=came.found or came.untouched)
        refilled, short = story.adding(pile), story.is_short
        refill = Move(Kind.REFILL, time, (pile.number,), pile.faces, place=refilled.piles.index(pile))
        if short or not came.found:
            early = costs.early * (not story.has_gap) + costs.undue * (not short) / (1 + 2 * came.fetched)
            arm = handling.order.seating.cost(story.turn.player, came.sides, costs.helper / 2)
            turn = replace(story.turn, refilled=story.turn.matches > 0)
            stirred_at = story.stirred_at if came.found else time
            yield refilled.paying(early + arm + unfetched, refill, turn=turn, stirred_at=stirred_at)
        story = story.adding(replace(pile, extra=handling.order.rules.has_extra_piles))
        if came.found and not short:
            yield story.paying(costs.undue / 2).saying_row(Kind.ROW, time)
            if story.turn.last is None:
                return
        story = story.paying(costs.wrong_source * came.fetched + costs.undue * short)
        for placed, way in handling.acting(story, Act.PLACE, came.sides, time):
            yield placed.paying(
                0, replace(refill, kind=Kind.PLACE, player=way.seat, sides=came.sides, doubted=way.undue)
            )

    def _dealt(self, story: Story, pile: Pile, came: Came) -> Story:
        """Every card is gathered up before a deal, and dealing takes a while."""
        costs = self._costs
        if story.phase is Phase.SHOWN:
            story = story.paying(costs.swept, Move(Kind.SWEEP, came.time))
        if story.phase is not Phase.DEALING:
            story = story.paying(costs.lingering * came.others, phase=Phase.DEALING, piles=())
        story = story.adding(pile).paying(costs.swept * (came.time - story.ended_at < _DEALING_S))
        return self._begun(story, came) if len(story.piles) == MAIN_PILES else story

    def _begun(self, story: Story, came: Came) -> Story:
        """The row lies there. The winner of the last round has dealt it, unless it is found among other cards."""
        turn, players = story.turn, self._handling.order.players
        story = replace(story, phase=Phase.PLAY, moved_at=came.time, stirred_at=-math.inf if came.found else came.time)
        if story.piles[0].cards[0].found and came.others >= MAIN_PILES:
            story = replace(story, turn=Turn(turn.player, (None,) * players, (0,) * players))
            return story.saying_row(Kind.FOUND, came.time)
        first = turn.player if turn.last is None or not players else (turn.last + 1) % players
        story = replace(story, turn=Turn(first, (HAND_SIZE,) * players, (0,) * players))
        sides = tuple((side, _BY_DEALER * weight) for side, weight in came.sides[:1] if not (came.found or came.moved))
        return story.saying_row(Kind.DEAL, came.time, None if first is None else (first - 1) % players, sides)

    def _room(self, story: Story, came: Came) -> float:
        """The cost of a new row card's place. With no row left, or a short one after a gap, it may be anywhere."""
        costs, card = self._costs, came.lying
        in_a_hand = came.company > 2 if came.found else came.company > 0 and not story.is_on_place(card)
        crowding = sum(pile.cards[0].covers(card.at) + pile.is_in_line_with(card) for pile in story.piles)
        crowding += in_a_hand or (not came.found and _is_buried(story, came))
        crowding += story.phase is Phase.PLAY and story.is_on_heap(card)
        most = math.inf if story.piles else costs.off_line
        if came.found:
            is_whole = not story.is_short and any(pile.cards[0] in came.present for pile in story.piles)
            most = costs.off_line * (1.5 if is_whole else 0.5)
        return costs.crowded * crowding + min(self._distance(story, card), most)

    def _distance(self, story: Story, card: Lying) -> float:
        """The cost of lying away from where row cards have lain."""
        costs = self._costs
        if not story.places or story.is_on_place(card):
            return 0.0
        offsets = [place.offset(card.at) for place in story.places]
        on_line = any(abs(offset.imag) < 0.4 + 0.15 * abs(offset.real) for offset in offsets)
        further = max(0, min(map(abs, offsets)) - 2)
        return min(costs.stray, (costs.next_to if on_line else costs.off_line) + further)

    def _is_like_a_move(self, story: Story, card: Lying) -> bool:
        if not story.places:
            return card.is_plain
        return self._distance(story, card) < self._costs.off_line / 2 or story.is_in_line(card)


def _is_buried(story: Story, came: Came) -> bool:
    """Whether it lies under a card that was in the row before it."""
    return any(card in came.beneath and card.came < came.time - 2 for pile in story.piles for card in pile.cards)
