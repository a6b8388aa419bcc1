"""Find a row that was known before a pause, a restart or an outage.

Piles are matched by face and place and keep their numbers, so that nothing is counted twice.
What differs is then left to the usual weighing.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.game.cards import Card
from companion.table import happenings as saw
from companion.table.belief import Belief, Clearing, Pile
from companion.table.happenings import Happening
from companion.table.lying import LyingCard, LyingCards, faces_of
from companion.table.moment import Moment
from companion.table.search import RESTED_S, SAME_PLACE, Faces, Search, Sorted, is_unmoved
from companion.vision.geometry import Points, overlap, width_of
from companion.vision.reading import SeenCard
from companion.vision.roles import DISCARDS_GAP_WIDTHS, Role

# A pile that cannot be found is waited for until the table is calm, but no longer than this.
_MISSING_S = 3.0
# Narrower cards are read only now and then, so one that is not found may well be there.
_LEGIBLE_PX = 30
_BESIDE_WIDTHS = 3.0  # how far from its row card a match may have been laid


def bind(faces: Faces, cards: Sequence[LyingCard], lying: LyingCards) -> list[LyingCard]:
    """The cards that are seen, for the faces that are believed. A hidden one lies under the next that shows."""
    free, found = list(cards), list[LyingCard | None]()
    for face in reversed(faces) if cards[0].card != faces[0] else faces:
        found.append(next((card for card in free if card.card == face), None))
        free = [card for card in free if card is not found[-1]]
    found = found[::-1] if cards[0].card != faces[0] else found
    bound = []
    for place, (face, card) in enumerate(zip(faces, found, strict=True)):
        if card is None:
            card = next(other for other in (*found[place:], *found[::-1], *cards) if other).stand_in(face)
            lying.all.append(card)
        bound.append(card)
    return bound


def find_again(search: Search, belief: Belief, roles: Sorted, moment: Moment) -> list[Happening] | None:
    buried = {card for group, _, _ in roles for card in _dealt_over(search, group)}
    roles = [([card for card in group if card not in buried], role, maybe) for group, role, maybe in roles]
    groups = [group for group, _, _ in roles]
    if not groups or any(
        card.readings < 2 and card.in_view and card.arrived <= moment.gap_at for card in moment.lying.all
    ):
        return None
    search.found_at = search.found_at or moment.time
    places = search.places if is_unmoved(search, belief, groups) else {}
    matched = _match(search, places, roles)
    lost = [number for number in search.piles if number not in matched and number not in places]
    if lost and moment.card_px < _LEGIBLE_PX:
        return None
    busy = bool(moment.motion.arms.any()) or moment.time - search.found_at < RESTED_S
    # Until the row is refilled, a match that has been put away by the stock looks like its second pile.
    put_away = (
        not places and len(groups) == 2 and any(_may_be_put_away(search, group, belief, busy) for group in groups)
    )
    if ((lost and busy) or put_away) and moment.time - search.found_at < _MISSING_S:
        return None
    spare = [group for group in groups if not any(group is other for other in matched.values())]
    for number, faces in search.piles.items():
        if number in matched:
            beside = [card for group in spare for card in group if _is_beside(card, matched[number][0])]
            rest = Counter(faces) - faces_of(matched[number])
            cards = bind(faces, [*matched[number], *(card for card in beside if rest[card.card])], moment.lying)
            for card, corners in zip(cards, places.get(number, ()), strict=False):
                if not card.in_view and all(overlap(corners, other.corners) > SAME_PLACE / 2 for other in cards):
                    card.seen = replace(card.seen, corners=corners)
        elif number in places:
            cards = [_remembered(face, corners, moment) for face, corners in zip(faces, places[number], strict=True)]
        else:
            belief.note(Clearing(number, tuple(faces), (), moment.time, finished=len(faces) > 1))
            continue
        pile = Pile(number, cards, after_gap=True, changed_at=moment.time)
        pile.buried = [card for card in buried if any(overlap(card.corners, at) for at in pile.outlines)]
        for card in pile.buried:
            card.buried = True
        pile.unclear = len(cards) > 1 and not all(card.in_view for card in cards)
        pile.told = tuple(card.face for card in cards), pile.unclear
        belief.row.append(pile)
    belief.row, belief.laid_along = belief.in_order(belief.row), search.line if places else None
    cleared = [
        *search.discarded,
        *(face for number in search.piles if number not in matched for face in search.piles[number][1:]),
    ]
    for group, role, maybe in sorted(roles, key=lambda entry: entry[1] is not Role.DISCARDS):
        free = any(group is other for other in spare) and not belief.cards.intersection(group)
        on_row = any(overlap(group[0].corners, corners) > 0.3 for pile in belief.row for corners in pile.outlines)
        if (
            free
            and not on_row
            and not belief.discards
            and (role is Role.DISCARDS or (group[-1].card in cleared and (maybe or len(groups) > len(search.piles))))
        ):
            belief.discards = belief.new_pile(group)
    gone: list[Happening] = [saw.PileGone(number, time=moment.gap_at - 1, after_gap=True) for number in lost]
    return [*gone, saw.RowOrdered(tuple(pile.number for pile in belief.row), time=moment.gap_at - 1)]


def _dealt_over(search: Search, group: Sequence[LyingCard]) -> Sequence[LyingCard]:
    """The cards of the last match, where they still show under the row card that took its place."""
    row_cards = [faces[0] for faces in search.piles.values()]
    depth = next((depth for depth, card in enumerate(group) if card.card in row_cards), 0)
    on_discards = search.discards_place is not None and overlap(group[0].corners, search.discards_place) > SAME_PLACE
    return group[:depth] if faces_of(group[:depth]) <= Counter(search.discarded) and not on_discards else ()


def _match(search: Search, places: Mapping[int, Sequence[Points]], roles: Sorted) -> dict[int, list[LyingCard]]:
    """The group of cards that each known pile has become. Twins go by their order in the row."""
    options = []
    for order, (number, faces) in enumerate(search.piles.items()):
        for position, (group, role, maybe_discards) in enumerate(roles):
            seen = [card.card for card in group]
            common = (Counter(seen) & Counter(faces)).total()
            likeness = 2 * (seen[0] == faces[0]) + (seen[-1] == faces[-1]) + common - 0.5 * (len(seen) - common)
            in_place = number in places and any(overlap(group[0].corners, at) > SAME_PLACE for at in places[number])
            if not (seen[0] == faces[0] or (common == len(seen) and seen[-1] == faces[-1])):
                continue
            # Away from its place, a match is likelier to lie on the discard pile than to have been moved.
            in_row = role is Role.ROW and not maybe_discards and number not in places
            if (
                in_place
                or in_row
                or (
                    seen == list(faces)
                    and (len(faces) == 1 or number not in places)
                    and (role is not Role.DISCARDS or len(faces) == 1)
                )
            ):
                options.append(
                    (likeness + 3 * in_place + (role is Role.ROW) - 0.1 * abs(order - position), number, position)
                )
    matched: dict[int, int] = {}
    for _, number, position in sorted(options, reverse=True):
        if number not in matched and position not in matched.values():
            matched[number] = position
    return {number: roles[position][0] for number, position in matched.items()}


def _may_be_put_away(search: Search, group: Sequence[LyingCard], belief: Belief, busy: bool) -> bool:
    """While the table is `busy`, a hand may hide the stock."""
    by_stock = belief.widths_from_stock(group[0].corners) < DISCARDS_GAP_WIDTHS
    played = len(group) > 1 or any(group[0].card in faces[1:] for faces in search.piles.values())
    return played and (by_stock or (belief.stock is None and busy))


def _is_beside(card: LyingCard, other: LyingCard) -> bool:
    return float(abs(card.centre - other.centre).max()) < _BESIDE_WIDTHS * width_of(other.corners)


def _remembered(face: Card | None, corners: Points, moment: Moment) -> LyingCard:
    seen = SeenCard(card=face, confidence=1.0, corners=corners)
    card = LyingCard(seen, None, moment.gap_at - 1, moment.gap_at - 1).stand_in(face)
    moment.lying.all.append(card)
    return card
