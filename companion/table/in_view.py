"""The table as a page draws it: values that never change, in the picture's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.sight.look import View
from companion.table.lying import NOWHERE, Lying
from companion.table.story import Story
from companion.vision.geometry import Points
from companion.vision.reading import SeenCard
from companion.vision.roles import Role


@dataclass(frozen=True, eq=False)
class PileInView:
    """`cards` run from the bottom up, as they were read. A row pile's `number` is its key in the record's row."""

    number: int
    role: Role
    cards: tuple[SeenCard, ...]
    lying: tuple[Lying, ...] = ()

    @property
    def centre(self) -> Points:
        return np.asarray(self.cards[0].corners.mean(axis=0))

    @property
    def outlines(self) -> list[Points]:
        return [card.corners for card in self.cards]


def piles_in_view(story: Story, shown: Sequence[Lying], view: View) -> tuple[PileInView, ...]:
    """The row, and then the other cards that have been let go, each with those that it touches."""

    def pile(number: int, role: Role, cards: Sequence[Lying]) -> PileInView:
        seen = (
            SeenCard(card=one.card, confidence=one.confidence, corners=view.in_picture(one.corners)) for one in cards
        )
        return PileInView(number, role, tuple(seen), tuple(cards))

    row = {one.number: [card for card in one.cards if card.at != NOWHERE] for one in story.piles}
    piles = [pile(number, Role.ROW, cards) for number, cards in row.items() if cards]
    loose = [card for card in shown if card.lain_s and not any(card in cards for cards in row.values())]
    while loose:
        group = [loose.pop()]
        for member in group:
            group += [card for card in loose if card.touches(member)]
            loose = [card for card in loose if card not in group]
        group.sort(key=lambda card: card.came)
        is_heap = story.heap is not None and any(card.touches(story.heap) for card in group)
        piles.append(pile(group[0].number, Role.DISCARDS if is_heap else Role.HAND, group))
    return tuple(piles)
