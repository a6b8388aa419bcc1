"""Search for the cheapest story of the looks, and say which of its moves are final."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.game.rules import Rules
from companion.sight.look import Look
from companion.table.clues import HINDSIGHT_S, Clue, Clues
from companion.table.costs import COSTS, Costs
from companion.table.handling import Handling
from companion.table.lying import NOWHERE, Lying
from companion.table.seating import Seating
from companion.table.steps import Steps
from companion.table.story import Cards, Kind, Move, Phase, Pile, Story, fit_of
from companion.table.turns import Order, Turn

Beam = list[Story]

_WIDTH, _DEPTH = 12, 11.0  # how many stories are kept, and how much more than the best they may cost
_SEARCH_EVERY_S = 0.24
# A move is final once no story within this margin disputes it, and at the latest after so many seconds.
_MARGIN, _LATEST_S = 5.0, 12.0
_FOUL_MARGIN = 2.5
# No foul is called if the story has just cost so much, over so many seconds. Half of that is enough if the row card
# was out of sight for longer than it takes to lay a card on it.
_STRAINED, _STRAIN_S, _LAYING_S = 16.5, 4.0, 0.7
# A foul is called once its cards have lain for so long, and a doubt is shown once it has lasted.
_SOONEST_FOUL_S, _SOONEST_DOUBT_S = 0.8, 2.0


@dataclass(frozen=True)
class KnownPile:
    """`faces` run from the row card up, and the camera has `read` them so."""

    faces: Cards
    read: Cards
    player: int | None = None
    extra: bool = False


@dataclass(frozen=True)
class Known:
    """The table as the record has it, by seat. No pile has had a number above `last_pile`."""

    rules: Rules
    turn: Turn
    row: Mapping[int, KnownPile] = field(default_factory=dict)
    ended: bool = False
    last_pile: int = 0


class Tracker:
    def __init__(self, known: Known, costs: Costs = COSTS, hindsight: bool = False) -> None:
        """With `hindsight`, as for a film that nobody waits on, a move is final only once no story disputes it."""
        self._hindsight, self._learnt_until = hindsight, -math.inf
        self._costs, self._clues = costs, Clues(known.last_pile + 1)
        self._handling = Handling(Order(known.rules, len(known.turn.hands), costs), costs)
        self._steps = Steps(self._handling)
        self._settled: Beam = [Story()]
        self._open: list[tuple[Clue, Beam]] = []
        self._time = self._searched_at = -math.inf
        self._view = 0
        self._is_stale = False  # more is known of the seats than when the open stories were found
        self._paid = deque[tuple[float, float]](maxlen=round(2 * _LATEST_S / _SEARCH_EVERY_S))  # by the best story
        self._struck: dict[int, list[Lying]] = {}
        self.go_on_from(known)

    @property
    def best(self) -> Story:
        return self._beam[0]

    @property
    def seating(self) -> Seating:
        return self._handling.order.seating

    @property
    def in_view(self) -> list[Lying]:
        return list(self._clues.faces.shown.values())

    @property
    def open_moves(self) -> list[Move]:
        """The best story's moves that are not final. A foul that may yet be explained away is not shown at once."""
        moves = []
        for move in map(self._weighed, self.best.moves):
            may_pass = (move.doubted or move.closed) and (move.foul or move.kind is not Kind.PLAY)
            if may_pass and self._time - move.time < _SOONEST_DOUBT_S:
                break
            moves.append(move)
        return moves

    def see(self, look: Look) -> list[Move] | None:
        """The moves that have become final, or None if this look was only noted."""
        if look.view.number != self._view:
            self._view = look.view.number
            self.lose_sight()
            self.forget_sides()
        self._time = look.time
        self._clues.see(look)
        if look.time - self._searched_at < _SEARCH_EVERY_S:
            return None
        self._searched_at = look.time
        settled, unsettled = self._clues.take()
        self._handling.stock_in_view = self._clues.stock.in_view
        self._search([*settled, *unsettled])
        self._paid.append((look.time, self.best.cost))
        if settled:
            self._settled, self._open = self._open[len(settled) - 1][1], self._open[len(settled) :]
            self._clues.forget({card for story in self._beam[:3] for pile in story.piles for card in pile.cards})
        self._learn_sides([move for move in self.best.moves if look.time - move.time > HINDSIGHT_S])
        agreed = self._agreed(math.inf, math.inf) if self._hindsight else self._agreed(_MARGIN, _LATEST_S)
        return [*self._taken_away(), *self._make_final(agreed)]

    def finish(self) -> list[Move]:
        """There will be no more looks."""
        self._search([clue for clues in self._clues.take() for clue in clues])
        return self.settle(len(self.best.moves))

    def settle(self, count: int) -> list[Move]:
        """So many of the open moves are final now, and no other story will be heard of again."""
        final = [self._weighed(move) for move in self.best.moves[:count]]
        self._learn_sides(final)
        self._settled, self._open = [replace(self.best, moves=self.best.moves[count:])], []
        self._clues.settle(self._time + 0.01)
        return final

    def go_on_from(self, known: Known) -> None:
        """The players have put the table right. Whatever they have left out of it stays out while it lies there."""
        story, handling, order = self.best, self._handling, self._handling.order
        if (known.rules, len(known.turn.hands)) != (order.rules, order.players):
            handling.order = Order(known.rules, len(known.turn.hands), self._costs)
        spare = [pile for pile in story.piles if pile.number not in known.row]
        loose = [card for card in self.in_view if card is not story.heap]
        loose = [card for card in loose if not any(card in pile.cards for pile in story.piles if pile not in spare)]
        was = {pile.number: pile.cards for pile in story.piles}
        # A pile that was tapped in is one that shows its face, or else one that was misread.
        misread = [pile.cards for pile in spare if all(pile.faces[0] != one.read[0] for one in known.row.values())]
        piles = []
        for number, one in known.row.items():
            if number not in was and misread and all(card.card != one.read[0] for card in loose):
                was[number] = misread.pop(0)
            piles.append(self._pile(number, one, list(was.get(number, ())), loose))
        kept = {card for pile in piles for card in pile.cards}
        unsaid = {card for move in story.moves for card in move.lying[-1:]}
        for pile in story.piles:
            if struck := [card for card in pile.cards if card not in kept | unsaid]:
                handling.struck.update(struck)
                self._struck |= {pile.number: struck} if pile.number in known.row else {}
        if story.phase is Phase.SHOWN and not known.ended:
            handling.struck.update(self.in_view)
        if known.ended and story.phase is not Phase.PLAY and self._time > -math.inf:
            self._settled, self._open = [replace(story, turn=known.turn, moves=())], []
            return
        phase = Phase.SHOWN if known.ended else Phase.PLAY if piles or known.turn.last is not None else Phase.DEALING
        self._settled, self._open = [replace(story, phase=phase, piles=tuple(piles), turn=known.turn, moves=())], []

    def mark_discards(self, cards: Sequence[Lying]) -> None:
        places = tuple(place for place in self.best.places if not place.touches(cards[0]))
        self._settled = [replace(self.best, heap=cards[-1], places=places)]

    def lose_sight(self) -> None:
        """Cards may now be anywhere in the picture, so the row is looked for by its faces."""
        self.settle(0)
        self._clues = Clues(self._clues.faces.next_number)
        piles = tuple(
            replace(pile, cards=tuple(Lying(0, card.card, NOWHERE, gone=-math.inf) for card in pile.cards))
            for pile in self.best.piles
        )
        self._settled = [replace(self.best, piles=piles, places=(), heap=None)]

    def forget_sides(self) -> None:
        self._handling.order = Order(self._handling.order.rules, self._handling.order.players, self._costs)

    @property
    def _beam(self) -> Beam:
        return self._open[-1][1] if self._open else self._settled

    def _pile(self, number: int, known: KnownPile, was: list[Lying], loose: list[Lying]) -> Pile:
        cards: list[Lying] = []
        for face, read in zip(known.faces, known.read, strict=True):
            near = [card for card in loose if not cards or abs(card.at - cards[0].at) < 2.5]
            same = (card for card in (*was, *near) if card.card in (face, read) and card not in cards)
            card = was[0] if was and not cards else next(same, None) or Lying(0, read, NOWHERE)
            self._handling.named[number, card.card] = face
            loose[:] = [other for other in loose if other is not card]
            cards.append(card)
        fit, bonus = fit_of(known.faces, self._handling.order.rules)
        return Pile(number, tuple(cards), known.faces, fit, known.player, bonus, known.extra)

    def _taken_away(self) -> list[Move]:
        """Once the cards of a play that was struck out have gone, the same may be played in earnest."""
        gone = [number for number, cards in self._struck.items() if all(card.gone is not None for card in cards)]
        self._struck = {number: cards for number, cards in self._struck.items() if number not in gone}
        bare = [pile.number for pile in self._settled[0].piles if pile.number in gone and len(pile.cards) == 1]
        return [Move(Kind.TAKE_BACK, self._time, (number,)) for number in bare]

    def _search(self, clues: Sequence[Clue]) -> None:
        """Stories are kept after each open clue, so only what follows a clue that has changed is searched again."""
        same, handling = 0, self._handling
        while not self._is_stale and same < min(len(clues), len(self._open)) and clues[same] == self._open[same][0]:
            same += 1
        self._open, self._is_stale = self._open[:same], False
        for clue in clues[same:]:
            cheapest: dict[object, Story] = {}
            handling.limit = math.inf
            for before in self._beam:
                for story in self._steps.explain(before, clue):
                    if story.cost < handling.limit:
                        handling.limit = min(handling.limit, story.cost + _DEPTH)
                        if cheapest.setdefault(state := story.state, story).cost > story.cost:
                            cheapest[state] = story
            beam = sorted(cheapest.values(), key=lambda story: story.cost)[:_WIDTH]
            self._open.append((clue, [story for story in beam if story.cost < handling.limit]))

    def _weighed(self, move: Move) -> Move:
        """A foul needs sure readings of cards that have lain there, and a margin over the best innocent story."""
        if not move.foul or move.doubted:
            return move
        innocent = (
            story.cost for story in self._beam
            if not any(one.foul and (move.lying[-1] in one.lying or one.piles == move.piles) for one in story.moves)
        )  # fmt: skip
        is_close = min(innocent, default=math.inf) < self.best.cost + _FOUL_MARGIN
        lain_s = [card.lain_s for card in move.lying[1:]]
        is_fleeting = lain_s[-1] < _SOONEST_FOUL_S or min(lain_s) < _SOONEST_FOUL_S / 2
        return replace(move, doubted=is_close or is_fleeting or self._is_strained(move) or move.unsure is not None)

    def _is_strained(self, play: Move) -> bool:
        """Where even the best story is a poor one, the true one may not be among those that were kept."""
        paid = [cost for time, cost in self._paid if -_STRAIN_S < time - play.time < 1]
        is_row_seen = play.lying[0].seen_at > play.lying[-1].came - _LAYING_S
        return bool(paid) and paid[-1] - paid[0] > _STRAINED / (1 if is_row_seen else 2)

    def _agreed(self, margin: float, latest_s: float) -> Sequence[Move]:
        best = self.best
        rivals = [story.moves for story in self._beam if story.cost < best.cost + margin]
        # The score waits for every move, so stories that agree that the round is over may not dispute them for long.
        is_over = all(any(move.kind is Kind.END for move in moves) for moves in rivals)
        for count, move in enumerate(best.moves):
            age_s = self._time - move.time
            disputed = any(count >= len(moves) or moves[count].gist != move.gist for moves in rivals)
            # Nothing waits for the start or the end of a round, and a mistake there would spoil it.
            is_last = move.kind in (Kind.END, Kind.DEAL) and all(
                one.kind is Kind.SWEEP for one in best.moves[count + 1 :]
            )
            soonest_s = HINDSIGHT_S * (2 if move.kind is Kind.END and best.turn.hand(move.player) != 0 else 1)
            is_settled = age_s >= soonest_s and any(_begins(one, best.moves[: count + 1]) for one in self._settled)
            if not is_settled or (disputed and age_s < latest_s * (0.7 if is_over else 5 if is_last else 1)):
                return best.moves[:count]
        return best.moves

    def _make_final(self, moves: Sequence[Move]) -> list[Move]:
        def agreeing(beam: Beam) -> Beam:
            return [replace(story, moves=story.moves[len(moves) :]) for story in beam if _begins(story, moves)]

        final, clues = list(map(self._weighed, moves)), [clue for clue, _ in self._open]
        if moves:
            self._settled, self._open = agreeing(self._settled), [(clue, agreeing(beam)) for clue, beam in self._open]
        if not all(beam for _, beam in self._open):
            self._open = []
            self._search(clues)
        return final

    def _learn_sides(self, moves: Sequence[Move]) -> None:
        """Where each player sits is needed before their moves are final."""
        for move in moves:
            if move.player is not None and move.sides and move.time >= self._learnt_until:
                self._learnt_until = move.time + 0.01
                self.seating.learn(move.player, move.sides)
                self._is_stale = True


def _begins(story: Story, moves: Sequence[Move]) -> bool:
    return [move.gist for move in story.moves[: len(moves)]] == [move.gist for move in moves]
