"""Compare one reading with the piles in memory."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from companion.table.evidence import Comparison
from companion.table.memory import Pile
from companion.table.piles import SAME_PILE, SeenPile
from companion.vision.geometry import Points, depth_inside, moved_by, overlap, width_of
from companion.vision.reading import SeenCard


@dataclass
class Sighting:
    """The cards now seen at a remembered pile: `known` maps each remembered card to itself as seen now."""

    known: dict[SeenCard, SeenCard] = field(default_factory=dict)
    new: list[SeenCard] = field(default_factory=list)

    @property
    def is_clear(self) -> bool:
        """Whether a remembered card was really recognised, and not only assumed from a doubtful index."""
        return any(now is not old for old, now in self.known.items())

    @property
    def cards(self) -> list[SeenCard]:
        return [*self.known.values(), *self.new]


@dataclass(frozen=True)
class Change:
    """What a pile holds after a visit. With no `cards` it has gone; `covered_blindly` is when that may be so."""

    cards: list[SeenCard]
    unclear: bool = False
    handled: bool = False
    covered_blindly: bool = False


def assign(piles: Sequence[Pile], seen: Sequence[SeenPile]) -> tuple[dict[Pile, Sighting], list[list[SeenCard]]]:
    """Share the seen cards out among the remembered piles. What lies on none comes back in groups."""
    cards = [card for group in seen for card in group.cards]
    sightings = {pile: Sighting() for pile in piles}
    pairs = [
        (moved_by(old.corners, card.corners), pile, old, card)
        for pile in piles
        for old in pile.cards
        for card in cards
        if (card.card == old.card and overlap(old.corners, card.corners) > 0.35)
        or (old.card is None and moved_by(old.corners, card.corners) < 0.15)
    ]
    for _, pile, old, card in sorted(pairs, key=lambda pair: pair[0]):
        if card in cards and old not in sightings[pile].known:
            sightings[pile].known[old] = card
            cards.remove(card)
    for pile in piles:
        for old, card in product(pile.cards, cards):
            if card in cards and _is_misread_of(card, old, sightings[pile].known.get(old, old)):
                sightings[pile].known.setdefault(old, old)
                cards.remove(card)
    # Twice, because the second card of a pair may lie on the first alone.
    for card in [*cards, *cards]:
        shares = {
            pile: max(overlap(card.corners, other.corners) for other in [*pile.cards, *sighting.cards])
            for pile, sighting in sightings.items()
        }
        if card in cards and shares and shares[pile := max(shares, key=shares.__getitem__)] > SAME_PILE:
            sightings[pile].new.append(card)
            cards.remove(card)
    strays = [[card for card in group.cards if card in cards] for group in seen]
    return sightings, [group for group in strays if group]


def compare(pile: Pile, sighting: Sighting, pictures: Comparison) -> Change:
    """Work out from the top down which remembered cards still lie there, seen or not."""
    sighting = _with_twins_apart(pile, sighting, pictures)
    new = list(sighting.new)
    above = [card.corners for card in new]
    kept: list[SeenCard] = []
    unclear = handled = blind = held_down = False
    for old in reversed(pile.cards):
        if now := sighting.known.get(old):
            shift = moved_by(old.corners, now.corners)
            if not kept and not new and shift > 0.07 and pictures.still_there(old.corners, [now.corners]):
                # The same face in another place, with the old edge still showing, is a second card.
                if now.sure:
                    new, above = [now], [now.corners]
                else:
                    handled = True
                now = old
            elif not kept and not new:
                handled = 0.018 < shift < 0.2
            # A half-covered card is measured and read less well than it was when it lay open.
            kept.append(
                replace(now, confidence=max(old.confidence, now.confidence)) if not above or shift > 0.3 else old
            )
            held_down = True
        elif held_down:
            kept.append(old)
        else:
            there = pictures.still_there(old.corners, above)
            if _lower_card_shows_through(old, pile, sighting) or there is False or (there is None and not above):
                continue
            kept.append(old)
            held_down = bool(there)
            blind = there is None and old is pile.cards[0]
            unclear |= there is None and not blind
        above.append(kept[-1].corners)
    if not kept:
        return Change([])
    kept.reverse()
    if len(new) == 1:
        moved = [sighting.known[old].corners for old in sighting.known]
        unclear |= pictures.hides_another(new[0].corners, [corners for corners in moved if _is_new(corners, pile)])
    # A card that barely touches the pile may be a neighbour in the row.
    unclear |= any(
        max(overlap(card.corners, other.corners) for other in [*kept, *new] if other is not card) < 0.24 for card in new
    )
    return Change(kept + new, unclear, handled, blind)


def _with_twins_apart(pile: Pile, sighting: Sighting, pictures: Comparison) -> Sighting:
    """A lower card's face, seen whole on top of a pile that is still there, is a second card with that face."""
    top = pile.cards[-1]
    twins = {
        old: now
        for old, now in sighting.known.items()
        if old is not top
        and len(now.keypoints) == 2
        and moved_by(old.corners, now.corners) > 0.25
        and overlap(top.corners, now.corners) > 0.3
        and pictures.still_there(old.corners, [now.corners, *(card.corners for card in sighting.new)])
    }
    known = {old: now for old, now in sighting.known.items() if old not in twins}
    return Sighting(known, [*sighting.new, *twins.values()])


def _lower_card_shows_through(old: SeenCard, pile: Pile, sighting: Sighting) -> bool:
    """A card of the same colour in the same place looks much alike, but its index could not be seen through another."""
    seen = [
        now for lower in pile.cards[: pile.cards.index(old)] if (now := sighting.known.get(lower, lower)) is not lower
    ]
    margin = 0.1 * width_of(old.corners)
    return any(depth_inside(old.corners, index[0]) > margin for now in seen if now.sure for index in now.keypoints)


def _is_misread_of(card: SeenCard, old: SeenCard, now: SeenCard) -> bool:
    """An index that has just been half covered may read as anything. Not so if its card `now` lies elsewhere."""
    if card.sure or len(card.keypoints) != 1 or moved_by(old.corners, now.corners) > 0.25:
        return False
    return any(math.dist(card.keypoints[0][0], index[0]) < 0.16 * width_of(old.corners) for index in old.keypoints)


def _is_new(corners: Points, pile: Pile) -> bool:
    return all(moved_by(corners, old) > 0.12 for old in pile.outlines)


def common_shift(
    piles: Sequence[Pile], stock: Points | None, cards: Sequence[SeenCard], backs: Sequence[Points]
) -> Points | None:
    """How far the whole picture has moved, if the camera was bumped or the cloth pulled."""
    moves = [
        [
            card.corners.mean(axis=0) - pile.cards[-1].corners.mean(axis=0)
            for card in cards
            if card.card == pile.cards[-1].card
        ]
        for pile in piles
    ]
    if stock is not None:
        moves.append([back.mean(axis=0) - stock.mean(axis=0) for back in backs])
    if not piles or not any(moves):
        return None
    width = width_of(piles[0].cards[-1].corners)

    def support(shift: Points, slack: float) -> int:
        return sum(any(math.dist(move, shift) < slack * width for move in options) for options in moves)

    best = max((move for options in moves for move in options), key=lambda move: support(move, 0.25))
    if support(np.zeros(2), 0.05) or support(best, 0.25) < max(2, len(moves) - 1):
        return None
    return np.asarray(
        np.mean([move for options in moves for move in options if math.dist(move, best) < 0.25 * width], axis=0)
    )
