"""Find the row when its place is not known: at first sight, after a deal, and after a gap."""

from companion.table import happenings as saw
from companion.table import row
from companion.table.belief import Belief
from companion.table.gaps import is_black
from companion.table.happenings import Happening
from companion.table.lying import LyingCard, as_seen, faces_of, grouped
from companion.table.moment import Moment
from companion.table.reconciling import find_again
from companion.table.search import RESTED_S, SAME_PLACE, Search, Sorted, follow_stock, is_unmoved
from companion.vision.geometry import overlap
from companion.vision.roles import Arrangement, Role, arrange

_HELD_S = 1.5  # a new row with a hand at it must rest for this long


def find_row(search: Search, belief: Belief, moment: Moment) -> list[Happening] | None:
    """Fill in an empty belief. None if the row cannot be told yet."""
    groups = grouped([card for card in moment.lying.all if card.is_resting and card.in_view])
    piles = {as_seen(group): group for group in groups}
    follow_stock(search, belief, groups)
    known = {
        pile: Role.DISCARDS
        for pile in piles
        if search.discards_place is not None
        and is_unmoved(search, belief, groups)
        and overlap(pile.cards[-1].corners, search.discards_place) > SAME_PLACE
    }
    table = arrange(list(piles), [] if belief.stock is None else [belief.stock], known)
    roles = [(piles[pile], role, pile is table.maybe_discards) for pile, role in table.roles.items()]
    if search.piles:
        return find_again(search, belief, roles, moment)
    return _find_new(search, belief, table, roles, moment)


def was_swept_meanwhile(search: Search, belief: Belief, moment: Moment) -> bool:
    """Whether the stock can be seen again, with nothing face up of a row and a discard pile that lay there."""
    had_more_than_matches = search.discards_place is not None or any(len(faces) == 1 for faces in search.piles.values())
    bare = moment.readings.whole and belief.stock is not None and not moment.lying.all and not moment.motion.arms.any()
    return bool(search.piles) and had_more_than_matches and bare


def _may_be_print(card: LyingCard, moment: Moment) -> bool:
    """The box's edge cuts off every card printed on it. A real row has one that lies open, or runs off the picture."""
    look = moment.readings.look
    corners = look.in_picture(card.corners)
    return len(card.seen.keypoints) == 1 and bool(((corners >= 0) & (corners < look.picture.shape[1::-1])).all())


def _find_new(
    search: Search, belief: Belief, table: Arrangement, roles: Sorted, moment: Moment
) -> list[Happening] | None:
    piles = [group for group, role, _ in roles if role is Role.ROW and group[0].card]
    if all(_may_be_print(card, moment) for group in piles for card in group):
        piles = []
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
        _HELD_S if held and not all(group[-1].clear for group in piles) else RESTED_S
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
