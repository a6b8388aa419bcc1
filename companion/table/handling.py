"""What players do with a pile, whichever clue gives it away: play on it, take from it, clear it."""

import math
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from companion.game.cards import Card
from companion.game.matching import Bonus
from companion.table.clues import Went
from companion.table.costs import Costs
from companion.table.lying import Lying
from companion.table.reaches import Sides
from companion.table.story import CARRIED_S, Cards, Fit, Kind, Move, Phase, Pile, Story, fit_of
from companion.table.turns import Act, Order, Way

Stories = Iterator[Story]

_SHORTEST_TURN_S = 2.0


class Handling:
    """A story that costs more than `limit` is not worth working out.

    The players may have said that some cards are `struck` from the game, and have `named` one that is misread.
    """

    def __init__(self, order: Order, costs: Costs) -> None:
        self.order, self.costs = order, costs
        self.stock_in_view, self.limit = False, math.inf
        self.struck: set[Lying] = set()
        self.named: dict[tuple[int, Card | None], Card | None] = {}  # by its pile and its reading

    def faces(self, pile: Pile, cards: tuple[Lying, ...]) -> Cards:
        return tuple(self.named.get((pile.number, card.card), card.card) for card in cards)

    def fit(self, faces: Cards) -> Fit:
        return fit_of(faces, self.order.rules)[0]

    def arm(self, player: int | None, sides: Sides) -> float:
        """The cost of an arm that may as well be a helper's."""
        return self.order.seating.cost(player, sides, self.costs.helper)

    def acting(self, story: Story, act: Act, sides: Sides, time: float) -> Iterator[tuple[Story, Way]]:
        """Play goes on with each player who may have acted, and leaves behind whatever is no match."""
        left = sum(pile.is_unfinished for pile in story.piles)
        for pile in story.piles:
            if pile.fit is Fit.HALF and not pile.closed:
                closing = pile.play(time, closed=True, doubted=not pile.cards[-1].alone)
                story = story.swapping(pile, replace(pile, closed=True)).paying(0, closing)
        for way in self.order.ways(story.turn, act, sides, self.stock_in_view):
            if story.cost + way.cost < self.limit:
                uncleared = sum(pile.fit is Fit.MATCH and pile.player != way.seat for pile in story.piles)
                draws = [Move(Kind.DRAW, time, player=seat, owed=owed) for seat, owed in way.draws]
                if act is Act.DRAW:  # anybody may deal a card out
                    draws[-1] = replace(draws[-1], sides=tuple((side, weight / 2) for side, weight in sides))
                unseen = sum(not owed for _, owed in way.draws) - (act is Act.DRAW)
                is_rash = (
                    story.turn.drawn
                    and way.seat == story.turn.player
                    and time - story.stirred_at < _SHORTEST_TURN_S / 3
                )
                cost = way.cost + self.costs.left_behind * (left + uncleared / 2)
                cost += self.costs.hasty * (
                    max(0, unseen - (time - story.stirred_at) / _SHORTEST_TURN_S)
                    + 2 * (is_rash and not story.turn.matches)
                )
                moved_at = story.moved_at if act is Act.DRAW else time
                yield (
                    story.paying(cost, *draws, turn=way.turn, moved_at=moved_at, stirred_at=time),
                    way,
                )

    def playing(
        self, story: Story, pile: Pile, cards: tuple[Lying, ...], sides: Sides, time: float
    ) -> Iterator[tuple[Story, Pile]]:
        """A pile grows to these cards. Whoever began a play finishes it."""
        if pile.fit is not Fit.BARE:
            arm = self.order.seating.cost(pile.player, sides, self.costs.other_arm)
            yield self.restacked(story.paying(arm, moved_at=time), pile, cards)
            return
        for played, way in self.acting(story, Act.MATCH, sides, time):
            yield self.restacked(played, replace(pile, player=way.seat), cards)

    def restacked(self, story: Story, pile: Pile, cards: tuple[Lying, ...]) -> tuple[Story, Pile]:
        """Other cards lie on a pile, so its player holds more or fewer, and has earned another bonus."""
        faces, turn, player = self.faces(pile, cards), story.turn, pile.player
        fit, bonus = fit_of(faces, self.order.rules)
        new = replace(pile, cards=cards, faces=faces, fit=fit, bonus=bonus, closed=False)
        cost = self.costs.miscounted * (turn.hand(player) == 0 and len(cards) > len(pile.cards))
        turn = turn.holding(player, len(pile.cards) - len(cards))
        if bonus is not pile.bonus and player is not None:
            draws = (bonus is Bonus.DOUBLE) - (pile.bonus is Bonus.DOUBLE)
            earned = (bonus is not Bonus.NONE) - (pile.bonus is not Bonus.NONE)
            owed = tuple(max(0, count + draws * (seat != player)) for seat, count in enumerate(turn.owed))
            turn = replace(turn, owed=owed, bonus=max(0, turn.bonus + earned))
        return story.swapping(pile, new).paying(cost, turn=turn), new

    def reread(self, story: Story, pile: Pile, cards: tuple[Lying, ...], time: float) -> Story:
        story, new = self.restacked(story, pile, cards)
        moves = [Move(Kind.REREAD, time, (pile.number,), new.faces[:1])] if new.faces[0] != pile.faces[0] else []
        moves += [new.play(time)] if new.faces[1:] != pile.faces[1:] else []
        return story.paying(0, *moves) if story.phase is Phase.PLAY else story

    def taken_back(self, story: Story, pile: Pile, height: int, went: Went) -> Story:
        """So many cards stay."""
        costs = self.costs
        cost = {Fit.HALF: costs.thought_again, Fit.MATCH: costs.undone}.get(pile.fit, 0.0)
        cost += costs.overlooked * (pile.cards[0] not in went.staying) + self.arm(pile.player, went.sides)
        story, new = self.restacked(story, pile, pile.cards[:height])
        story = story.paying(cost, Move(Kind.TAKE_BACK, went.time, (pile.number,), new.faces[1:]))
        if height > 1:
            return story.paying(costs.choice, new.play(went.time))
        turn = replace(story.turn, matches=max(0, story.turn.matches - 1))
        return replace(story.swapping(new, replace(new, player=None)), turn=turn)

    def cleared(self, story: Story, pile: Pile, went: Went) -> Stories:
        """A pile leaves the row as it was seen, or with a card on it that was not."""
        costs, time, top = self.costs, went.time, pile.cards[-1]
        if story.cost > self.limit:
            return
        if pile.fit is Fit.MATCH:
            yield _without(story, pile, time)
        elif pile.fit is Fit.BARE:
            stalled = self.order.is_stalled(story.turn)
            cost = costs.overlooked if stalled or went.unseen else costs.vanished / (1 + pile.came_unseen)
            if (went.unseen or pile.came_unseen) and not stalled:
                for played, way in self.acting(story.paying(cost), Act.MATCH, (), time):
                    played = replace(played, turn=played.turn.holding(way.seat, -1))
                    yield _without(played, pile, time, doubted=True)
            else:
                yield _without(story.paying(cost), pile, time, doubted=not stalled)
        else:
            # Half a pair is a foul only if it hid no card, and was still on top as the pile was carried off.
            on_top = top.alone and any(card.card == top.card for card in went.glimpsed)
            plain = not went.unseen and (pile.fit is Fit.WRONG or on_top)
            closing = [] if pile.closed else [pile.play(time, closed=True, doubted=not plain)]
            cost = costs.cleared_half if pile.fit is Fit.HALF else costs.cleared_wrong
            yield _without(story.paying(cost, *closing), pile, time)
        for cost, unseen in self._unseen_cards(story, pile, went) if len(pile.cards) < 3 else ():
            if self.fit((*pile.faces, *(card.card for card in unseen))) is Fit.MATCH:
                earlier = story.paying(cost, turn=replace(story.turn, refilled=False))
                for played, new in self.playing(earlier, pile, (*pile.cards, *unseen), went.sides, time):
                    yield _without(played.paying(0, new.play(time, sides=went.sides)), new, time)

    def ended(self, story: Story, time: float) -> Story:
        """Whoever made the last move has gone out."""
        turn, costs = story.turn, self.costs
        size = turn.hand(turn.last)
        miscounts = 1 if size is None else size and min(size / 2 + 1, 3)
        # Nobody has moved yet. With no players named, only the time since the last card came can tell.
        is_too_soon = turn.last is None if self.order.players else time - story.moved_at < _SHORTEST_TURN_S / 2
        miscounts += 3 * is_too_soon
        cost = costs.miscounted * miscounts + costs.cleared_half * any(pile.is_unfinished for pile in story.piles)
        return story.paying(cost, Move(Kind.END, time, player=turn.last), phase=Phase.SHOWN, ended_at=time)

    def _unseen_cards(self, story: Story, pile: Pile, went: Went) -> Iterator[tuple[float, tuple[Lying, ...]]]:
        """What may have lain on a pile: cards that showed only as it went, or the twin of its top card."""
        costs, top = self.costs, pile.cards[-1]
        known = {card.card for card in went.glimpsed if card.free_s > 0.3 and not story.is_off_row(card)}
        known.update(pile.faces, *(other.faces for other in story.piles if other.fit is not Fit.BARE))
        seen = {
            card.card: (costs.glimpsed if card.sure and card.lain_s else costs.in_flight, card)
            for card in went.glimpsed
            if card.card not in known and (card.touches(top) or not story.has_carried(card.card, went.time))
        }
        for count in range(1, 4 - len(pile.cards)):
            for some in combinations(seen.values(), count):
                yield sum(cost for cost, _ in some), tuple(card for _, card in some)
        if top.card and not went.unseen:
            both = sum(card.card == top.card and card.free_s > 0.3 and card.gone is None for card in went.glimpsed) > 1
            is_other = any(card.sure and card.free_s > 0.3 for _, card in seen.values())
            guessed = costs.choice + costs.by_chance(top.card) + costs.in_flight * is_other
            yield costs.glimpsed if both else guessed, (Lying(0, top.card, top.at),)


def _without(story: Story, pile: Pile, time: float, doubted: bool = False) -> Story:
    earlier = story.carried[:3] if time - story.carried_at < CARRIED_S / 2 else ()
    clear, carried = Move(Kind.CLEAR, time, (pile.number,), doubted=doubted), (card.card for card in pile.cards)
    return story.swapping(pile).paying(0, clear, carried=(*carried, *earlier), carried_at=time)
