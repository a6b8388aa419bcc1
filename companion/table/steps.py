"""The ways in which a story can explain each clue. A card that came has the most, and they are in `arrivals`."""

from msgspec.structs import replace

from companion.table.arrivals import Arrivals
from companion.table.clues import HINDSIGHT_S, Came, Clue, Still, Went
from companion.table.handling import Handling, Stories
from companion.table.lying import Lying
from companion.table.stock import Reached
from companion.table.story import Fit, Kind, Move, Phase, Pile, Story
from companion.table.turns import Act

_SQUARING_S = 1.2  # a hand that is at the stock so soon after the row is turned up is still the dealer's
_IDLE_S = 12.0  # after so long with an empty hand and no move, the round is over though nobody shows a card


class Steps:
    def __init__(self, handling: Handling) -> None:
        self._handling, self._costs, self._arrivals = handling, handling.costs, Arrivals(handling)

    def explain(self, story: Story, clue: Clue) -> Stories:
        match clue:
            case Came():
                return self._arrivals.explain(story, clue)
            case Went():
                return self._went(story, clue)
            case Reached():
                return self._reached(story, clue)
            case Still():
                return self._still(story, clue)

    def _went(self, story: Story, went: Went) -> Stories:
        costs, card = self._costs, went.lying
        pile = next((pile for pile in story.piles if card in pile.cards), None)
        if pile is None:
            yield story
            return
        weight = 1 if card is pile.cards[-1] else 0.5
        weight *= 1 if went.is_handled else 0.5
        tops = [*went.glimpsed, *went.staying.intersection(pile.cards)] if card is not pile.cards[0] else went.glimpsed
        if any(one.card in pile.faces[1:] and one.lain_s and abs(one.at - pile.cards[0].at) < 0.3 for one in tops):
            weight *= 0.1  # the pile has been pushed square
        elif went.again and not story.is_on_heap(went.again):  # it may only have been moved
            weight *= 0.2 if abs(went.again.at - card.at) < 1 else 0.35 if pile.fit is Fit.BARE else 0.6
        yield story.paying(costs.missing * weight)
        if (was := went.again) and was.came < card.came and was.touches(card) and was not in pile.cards:
            cards = tuple(was if one is card else one for one in pile.cards)  # it has been nudged back
            yield story.swapping(pile, replace(pile, cards=cards)).paying(costs.moved)
        if story.phase is Phase.PLAY:
            yield from self._left_the_row(story, pile, went)
            return
        story = story.swapping(pile).paying(costs.choice)
        if story.phase is Phase.DEALING:
            yield story.paying(costs.aside, places=tuple(place for place in story.places if place is not card))
        elif story.phase is Phase.SHOWN and pile.fit is Fit.BARE:
            yield story.paying(0, Move(Kind.SWEEP, went.time), phase=Phase.SWEEPING)
        else:
            yield story

    def _left_the_row(self, story: Story, pile: Pile, went: Went) -> Stories:
        """It was taken back, cleared with its pile, or swept up."""
        costs, handling, height = self._costs, self._handling, pile.cards.index(went.lying)
        while height > 1 and pile.cards[height - 1] not in went.staying:
            height -= 1
        if height and went.staying.isdisjoint(pile.cards[height:]):
            yield handling.taken_back(story, pile, height, went)
        staying = [card for card in pile.cards if card in went.staying]
        cleared = handling.cleared(story.paying(handling.arm(story.turn.player, went.sides)), pile, went)
        if not staying:
            yield from cleared
            ended = handling.ended(story, went.time).swapping(pile)
            yield ended.paying(costs.swept, Move(Kind.SWEEP, went.time), phase=Phase.SWEEPING)
        elif len(staying) == 1:  # what seems to stay is a fresh card of the same face, in the same place
            fresh = Pile(went.lying.number, (staying[0],), (staying[0].card,))
            refill = Move(Kind.REFILL, went.time, (fresh.number,), fresh.faces, place=story.piles.index(pile))
            is_seen_twice = any(card.card == staying[0].card for card in went.glimpsed)
            cost = costs.by_chance(staying[0].card) / 2 if is_seen_twice else costs.undone + costs.choice
            yield from (one.paying(cost, refill, piles=story.swapping(pile, fresh).piles) for one in cleared)

    def _reached(self, story: Story, reached: Reached) -> Stories:
        costs, order = self._costs, self._handling.order
        if story.phase in (Phase.SHOWN, Phase.SWEEPING) and any(story.turn.owed):
            yield story.paying(2 * costs.idle_reach * reached.weight)
            for way in order.ways(story.turn, Act.DRAW, reached.sides, stock_in_view=True):
                if way.draws == ((way.seat, True),):
                    draw = Move(Kind.DRAW, reached.time, player=way.seat, owed=True)
                    yield story.paying(way.cost, draw, turn=way.turn)
            return
        is_dealers = story.turn.last is None and reached.time - story.moved_at < _SQUARING_S
        if reached.fetched or is_dealers or story.phase is not Phase.PLAY or not order.players:
            cost = costs.idle_reach if story.phase is Phase.SHOWN else costs.choice
            yield story.paying(cost * reached.weight * (not reached.fetched))
            return
        yield story.paying(costs.idle_reach * reached.weight / (2 if reached.time - story.carried_at < 2 else 1))
        story = story.paying(costs.fleeting * (1 - reached.weight) / 2 + costs.undue * story.is_short)
        yield from (drawn for drawn, _ in self._handling.acting(story, Act.DRAW, reached.sides, reached.time))

    def _still(self, story: Story, still: Still) -> Stories:
        """What has been wrong for a while costs again, until it is put right."""
        handling, time = self._handling, still.time
        for pile in story.piles:
            if pile.faces != handling.faces(pile, pile.cards):
                story = handling.reread(story, pile, pile.cards, time)
        if story.phase in (Phase.SHOWN, Phase.SWEEPING) and still.bare:
            swept = [Move(Kind.SWEEP, time)] if story.phase is Phase.SHOWN else []
            story = story.paying(0, *swept, phase=Phase.DEALING, piles=())
        held = {card for pile in story.piles for card in pile.cards}
        loose = [
            card for card in still.lying if not (card in held or card in handling.struck or story.is_on_heap(card))
        ]
        lost = [pile for pile in story.piles if all(_is_lost(card, time) for card in pile.cards)]
        waiting = _waiting(story, loose, still)
        if story.phase is Phase.PLAY:
            shown = [
                card.came for card in loose if card.came > story.moved_at and card.is_plain and story.is_off_row(card)
            ]
            is_out = story.turn.hand(story.turn.last) == 0 and (bool(shown) or time - story.moved_at > _IDLE_S)
            is_out &= not any(pile.is_unfinished for pile in story.piles)
            if still.bare and not story.piles:
                yield handling.ended(story, time).paying(0, Move(Kind.SWEEP, time), phase=Phase.DEALING)
            if shown or is_out:
                yield handling.ended(story, min(shown, default=time))
            faults = len(waiting) + is_out + (bool(shown) + (not story.piles)) / 2 + (still.bare and bool(story.heap))
        else:
            left = sum(card in held or card is story.heap for card in still.lying)
            unswept = min(left, 2) * (story.phase is Phase.SWEEPING)
            faults = min(len(waiting), 2) / (1 if story.piles else 2) + unswept
        yield (story := story.paying(self._costs.lingering * (faults + len(lost))))
        for pile in lost:
            dropped = story.swapping(pile).paying(self._costs.lingering)
            yield dropped.saying_row(Kind.ROW, time) if story.phase is Phase.PLAY else dropped
        for card in waiting:
            lying = frozenset(still.lying)
            came = Came(time, card, card.card, card.sure, found=True, staying=lying, others=len(lying) - 1)
            yield from self._arrivals.in_the_row(story, came)


def _waiting(story: Story, loose: list[Lying], still: Still) -> list[Lying]:
    """The cards that a story leaves out, although they lie as a row card or a play would."""
    plain = (card for card in loose if card.is_plain)
    lone = [card for card in plain if all(other is card or abs(other.at - card.at) >= 1.2 for other in still.lying)]
    if story.phase is not Phase.PLAY:
        return [] if story.phase is Phase.SHOWN else lone
    row = [pile.cards[0] for pile in story.piles]
    on_top = [
        card
        for card in loose
        if any(card.touches(one) and (card.came > one.came or card in one.beneath) for one in row)
    ]
    return [card for card in lone if story.has_gap or not story.is_off_row(card)] + on_top


def _is_lost(card: Lying, time: float) -> bool:
    return card.gone is not None and time - card.gone > HINDSIGHT_S
