"""Find the row when its place is not known: at first sight, and after a pause, a restart or an outage.

Piles that were known are matched by face and place and keep their numbers, so that nothing is counted twice.
What differs is then left to the usual weighing.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.game.cards import Card
from companion.table import happenings as saw
from companion.table import row
from companion.table.belief import Belief, Clearing, Pile
from companion.table.gaps import is_black
from companion.table.happenings import Happening
from companion.table.lying import LyingCard, LyingCards, as_seen, faces_of, grouped
from companion.table.moment import Moment
from companion.table.roles import DISCARDS_GAP_WIDTHS, Arrangement, Role, arrange
from companion.table.row_line import RowLine
from companion.vision.geometry import Points, overlap, width_of
from companion.vision.reading import SeenCard

Faces = Sequence[Card | None]

# How long a new row must rest, with no hand at it and with one.
_RESTED_S, _HELD_S = 0.25, 1.5
# A pile that cannot be found is waited for until the table is calm, but no longer than this.
_MISSING_S = 3.0
_SAME_PLACE = 0.5
# Narrower cards are read only now and then, so one that is not found may well be there.
_LEGIBLE_PX = 30
# In card widths. After a greater move than the second, the camera has been set up anew.
_BESIDE_WIDTHS, _KNOCKED_WIDTHS = 3.0, 2.0


@dataclass
class Search:
    """What is looked for. `piles` were the row, with `places` where those are known.

    `discarded` are faces that may top the discard pile. With `old_row`, the round is over and a new row is awaited.
    """

    piles: Mapping[int, Faces] = field(default_factory=dict)
    places: Mapping[int, Sequence[Points]] = field(default_factory=dict)
    discarded: Faces = ()
    discards_place: Points | None = None
    stock_place: Points | None = None
    line: RowLine | None = None
    old_row: Faces | None = None
    # Only cards that came after this time can be a new deal.
    bare_at: float | None = None
    found_at: float | None = None


def find_row(search: Search, belief: Belief, moment: Moment) -> list[Happening] | None:
    """Fill in an empty belief. None if the row cannot be told yet."""
    groups = grouped([card for card in moment.lying.all if card.is_resting and card.in_view])
    piles = {as_seen(group): group for group in groups}
    _follow_stock(search, belief, groups)
    known = {
        pile: Role.DISCARDS
        for pile in piles
        if search.discards_place is not None
        and _is_unmoved(search, belief, groups)
        and overlap(pile.cards[-1].corners, search.discards_place) > _SAME_PLACE
    }
    table = arrange(list(piles), [] if belief.stock is None else [belief.stock], known)
    roles = [(piles[pile], role, pile is table.maybe_discards) for pile, role in table.roles.items()]
    if search.piles:
        return _find_again(search, belief, roles, moment)
    return _find_new(search, belief, table, roles, moment)


def was_swept_meanwhile(search: Search, belief: Belief, moment: Moment) -> bool:
    """Whether the stock can be seen again, with nothing face up of a row and a discard pile that lay there."""
    had_more_than_matches = search.discards_place is not None or any(len(faces) == 1 for faces in search.piles.values())
    bare = moment.readings.whole and belief.stock is not None and not moment.lying.all and not moment.motion.arms.any()
    return bool(search.piles) and had_more_than_matches and bare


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


_Sorted = Sequence[tuple[list[LyingCard], Role, bool]]


def _find_new(
    search: Search, belief: Belief, table: Arrangement, roles: _Sorted, moment: Moment
) -> list[Happening] | None:
    piles = [group for group, role, _ in roles if role is Role.ROW and group[0].card]
    cards = [card for group in piles for card in group]
    if search.old_row and cards and set(faces_of(cards)) <= set(search.old_row):
        search.bare_at = moment.time
        return None
    lit = not is_black(moment)  # a camera that is warming up shows no cards either
    bare = len(piles) < 2 if moment.readings.whole else all(len(group) > 1 for group in piles) and len(piles) < 2
    if bare and lit and all(card.is_resting for card in moment.lying.all):
        search.old_row = search.old_row and ()
        search.bare_at = search.bare_at or -1.0
    held = moment.arm_at([card.corners for card in cards]) or moment.stirs([card.corners for card in cards])
    if len(piles) < 2 or min(card.rested_s for card in cards) < (
        _HELD_S if held and not all(group[-1].clear for group in piles) else _RESTED_S
    ):
        return None
    fresh = len(cards) == 2 and Role.DISCARDS not in table.roles.values()
    if search.old_row is not None:
        # Hands that are shown for scoring are no deal. After a gap, the new round may be well under way.
        late = moment.is_after_gap(piles[0][0]) or (table.tidy and len(piles) == 2)
        if not (fresh or late) or min(card.arrived for card in cards) < (search.bare_at or -1.0):
            return None
    belief.row = [belief.new_pile(group) for group in piles]
    belief.discards = next((belief.new_pile(group) for group, role, _ in roles if role is Role.DISCARDS), None)
    last = max((group[0] for group in piles), key=lambda card: card.arrived)
    seen = saw.RowSeen(
        {pile.number: pile.cards[0].face for pile in belief.row},
        dealt=search.old_row is not None or (fresh and search.bare_at is not None),
        stock_in_view=belief.stock is not None, time=moment.time, sides=moment.sides_of(last),
    )  # fmt: skip
    for pile in belief.row:
        pile.told, pile.unclear = ((pile.cards[0].face,), False), len(pile.cards) > 1
        pile.changed_at = moment.time
    return [seen, *(changed for pile in belief.row for changed in row.tell(pile, moment))]


def _find_again(search: Search, belief: Belief, roles: _Sorted, moment: Moment) -> list[Happening] | None:
    buried = {card for group, _, _ in roles for card in _dealt_over(search, group)}
    roles = [([card for card in group if card not in buried], role, maybe) for group, role, maybe in roles]
    groups = [group for group, _, _ in roles]
    if not groups or any(
        card.readings < 2 and card.in_view and card.arrived <= moment.gap_at for card in moment.lying.all
    ):
        return None
    search.found_at = search.found_at or moment.time
    places = search.places if _is_unmoved(search, belief, groups) else {}
    matched = _match(search, places, roles)
    lost = [number for number in search.piles if number not in matched and number not in places]
    if lost and moment.card_px < _LEGIBLE_PX:
        return None
    busy = bool(moment.motion.arms.any()) or moment.time - search.found_at < _RESTED_S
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
                if not card.in_view and all(overlap(corners, other.corners) > _SAME_PLACE / 2 for other in cards):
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
    belief.row, belief.old_line = belief.in_order(belief.row), search.line if places else None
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
    on_discards = search.discards_place is not None and overlap(group[0].corners, search.discards_place) > _SAME_PLACE
    return group[:depth] if faces_of(group[:depth]) <= Counter(search.discarded) and not on_discards else ()


def _match(search: Search, places: Mapping[int, Sequence[Points]], roles: _Sorted) -> dict[int, list[LyingCard]]:
    """The group of cards that each known pile has become. Twins go by their order in the row."""
    options = []
    for order, (number, faces) in enumerate(search.piles.items()):
        for position, (group, role, maybe_discards) in enumerate(roles):
            seen = [card.card for card in group]
            common = (Counter(seen) & Counter(faces)).total()
            likeness = 2 * (seen[0] == faces[0]) + (seen[-1] == faces[-1]) + common - 0.5 * (len(seen) - common)
            in_place = number in places and any(overlap(group[0].corners, at) > _SAME_PLACE for at in places[number])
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


def _follow_stock(search: Search, belief: Belief, groups: Sequence[Sequence[LyingCard]]) -> None:
    """If the stock is elsewhere and no card is where it was, the camera has moved, and all places with it."""
    if groups and search.stock_place is not None and belief.stock is not None and not _is_any_in_place(search, groups):
        shift = belief.stock.mean(axis=0) - search.stock_place.mean(axis=0)
        if math.hypot(*shift) < _KNOCKED_WIDTHS * width_of(belief.stock):
            search.places = {number: [at + shift for at in places] for number, places in search.places.items()}
            search.discards_place = None if search.discards_place is None else search.discards_place + shift
            search.stock_place = search.stock_place + shift


def _is_unmoved(search: Search, belief: Belief, groups: Sequence[Sequence[LyingCard]]) -> bool:
    """Whether the stock or some card lies where it did, so that the old places still hold."""
    old, now = search.stock_place, belief.stock
    return (old is not None and now is not None and overlap(old, now) > 0.7) or _is_any_in_place(search, groups)


def _is_any_in_place(search: Search, groups: Sequence[Sequence[LyingCard]]) -> bool:
    return any(
        card.card == face and overlap(card.corners, corners) > 0.7
        for number, outlines in search.places.items()
        for face, corners in zip(search.piles[number], outlines, strict=True)
        for group in groups
        for card in group
    )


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
