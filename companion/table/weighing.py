"""Weigh the explanations of what is seen at one pile. Pure: evidence in, the likeliest explanation out.

A cost is a measure of surprise, in natural logarithms of odds: 0.7 halves an explanation's chance.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations, product

from companion.table.evidence import Presence
from companion.table.happenings import Fit
from companion.table.lying import LyingCard, stacked

# That a card is still in the pile, or has left it, given what is seen of it.
_KEPT = {Presence.BURIED: 0.2, Presence.DOUBTFUL: 1.2, Presence.ABSENT: 4.5}
_LEFT = {Presence.SEEN: 8.0, Presence.UNREAD: 3.0, Presence.COVERED: 2.0, Presence.BURIED: 0.4}
# Most plays are legal, and what is taken back or cleared depends on what lies there.
_PLAYED = {Fit.NOTHING: 0.0, Fit.MATCH: 0.3, Fit.HALF: 0.8, Fit.WRONG: 2.0}
_TAKEN_BACK = {Fit.NOTHING: 0.0, Fit.MATCH: 2.2, Fit.HALF: 0.9, Fit.WRONG: 0.2}
_CLEARED = {Fit.NOTHING: 2.0, Fit.MATCH: 0.3, Fit.HALF: 1.8, Fit.WRONG: 1.8}
_NUDGED = 0.8
_PUSHED_ALONG = 0.2  # a card has moved with the one on top of it, and is now hidden
_SAME_FACE = 2.0  # another card happens to have the face of one that lay here
_NOT_DISCARDED = 1.5  # a refill has come, yet nothing went to the discard pile
_NO_TIME = 2.5  # for a whole match that nobody saw
_ON_A_MATCH = 0.7  # a further card on a finished match
_PLAYED_BLIND = 0.6  # on a card that an arm hides, and which may have gone
_PLAYED_FROM_STOCK = 2.0
_PLAYED_UNSEEN = 2.6  # with no hand in sight, right over the card beneath
_DEALT_OVER = 1.0  # and as much again for each old card that still shows, which a dealer would have covered
_DEALT_OVER_UNMATCHED = 3.4
_DEALT_ASKEW = 2.0  # a refill that leaves much of the old row card bare
_UNHEARD_OF = 3.0  # at a table where matches have always been cleared
_MISTAKEN = 0.6  # a doubtful foul was a refill
_STILL_IN_HAND, _NOT_THERE = 1.5, 9.0  # a new card is left unexplained, with and without a hand at it


class Outcome(Enum):
    UNCHANGED = auto()  # though perhaps hidden
    CHANGED = auto()  # nudged, played on or taken back
    CLEARED = auto()  # and perhaps refilled
    DEALT_OVER = auto()
    TOP_IS_ROW_CARD = auto()  # it was dealt, not played, and now it is played on


@dataclass(frozen=True)
class Explanation:
    """`cards` lie there now, from the bottom up. `moved` maps old cards to themselves in a new place."""

    outcome: Outcome
    cards: tuple[LyingCard, ...]
    moved: tuple[tuple[LyingCard, LyingCard], ...] = ()
    cost: float = field(default=0.0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """`old` are the cards believed to be in the pile and `new` the others that rest there, each from the bottom up.

    `fit` judges cards as this pile's, or as a fresh one's.
    """

    old: Mapping[LyingCard, Presence]
    new: Sequence[LyingCard] = ()
    fit: Callable[[Sequence[LyingCard], bool], Fit]
    in_hand: bool = False  # the new cards may not have been let go
    from_stock: bool | None = False  # None where the stock is out of view
    discarded: bool | None = None  # the discard pile has grown by what lay here; None where there is none in view
    briefly_hidden: bool = False  # the old cards showed until just before the new ones came
    glimpsed: bool = False  # the new cards were seen on their way
    unwatched: bool = False  # after a gap, or with no hand seen
    over_row_card: bool = True  # the first new card covers it, as one that is dealt on it would
    twin_suspected: bool = False  # a twin may lie on the top card unnoticed
    top_may_be_row_card: bool = False
    always_cleared: bool = False  # these players do not deal over a match


def weigh(evidence: Evidence) -> Explanation:
    explanations = [
        _unchanged(evidence),
        *_changed(evidence),
        *_cleared(evidence),
        *_dealt_over(evidence),
        *_rebased(evidence),
    ]
    return min(explanations, key=lambda explanation: explanation.cost)


def _unchanged(evidence: Evidence) -> Explanation:
    cost = sum(_KEPT.get(presence, 0.0) for presence in evidence.old.values()) + _SAME_FACE * bool(evidence.discarded)
    if evidence.new and evidence.in_hand:
        cost = min(cost, 0.4) + _STILL_IN_HAND
    elif evidence.new:
        cost += _NOT_THERE
    return Explanation(Outcome.UNCHANGED, tuple(evidence.old), cost=cost)


def _changed(evidence: Evidence) -> Iterator[Explanation]:
    old = list(evidence.old)
    before = evidence.fit(old, False)
    for moved in _moves(evidence):
        added = [card for card in evidence.new if card not in moved.values()]
        loose = [card for card in old[1:] if card not in moved and not card.in_view]
        for gone in (gone for count in range(len(loose) + 1) for gone in combinations(loose, count)):
            if not (moved or added or gone):
                continue
            kept = [card for card in old if card not in gone]
            cost = _NUDGED * bool(moved) + _SAME_FACE * bool(evidence.discarded) + _TAKEN_BACK[before] * bool(gone)
            cost += _PLAYED_FROM_STOCK * bool(moved and gone and not added and evidence.from_stock)
            cost += _NO_TIME * bool(gone and added and evidence.briefly_hidden)
            cost += sum(_LEFT.get(evidence.old[card], 0.0) for card in gone)
            for place, card in enumerate(kept):
                presence = evidence.old[card]
                if card in moved:
                    # A card that has been half covered is only measured less exactly than before.
                    remeasured = bool(added) and moved[card] is not evidence.new[-1] and not moved[card].open
                    cost += _LEFT[presence] if presence is Presence.UNREAD and not remeasured else 0.0
                    cost += _LEFT[Presence.SEEN] * any(upper in moved[card].beneath for upper in kept[place:])
                elif any(upper in moved for upper in kept[place:]):
                    cost += min(_KEPT.get(presence, 0.0), _PUSHED_ALONG)
                else:
                    cost += _KEPT.get(presence, 0.0) + _PLAYED_BLIND * (presence is Presence.COVERED) * (
                        2 if place else 1
                    )
            cards = [moved.get(card, card) for card in kept]
            if added:
                cards = [cards[0], *stacked([*cards[1:], *added])]
                cost += _playing(evidence, kept, added, cards) + _ON_A_MATCH * (before is Fit.MATCH and not gone)
            yield Explanation(Outcome.CHANGED, tuple(cards), tuple(moved.items()), cost)


def _playing(
    evidence: Evidence, kept: Sequence[LyingCard], added: Sequence[LyingCard], cards: Sequence[LyingCard]
) -> float:
    unseen = [card for card, its in evidence.old.items() if its is not Presence.SEEN]
    # An edge that still shows vouches for a twin, but only if one was seen on its way.
    unseen = [
        card
        for card in unseen
        if evidence.old[card] is not Presence.UNREAD or (card is kept[-1] and not evidence.glimpsed)
    ]
    fit = evidence.fit(cards, False)
    nothing_shows = not any(evidence.old[card] in (Presence.SEEN, Presence.UNREAD) for card in kept)
    return (
        _PLAYED[fit]
        + _PLAYED_FROM_STOCK * bool(evidence.from_stock)
        + _PLAYED_UNSEEN * (evidence.unwatched and nothing_shows and not (len(cards) == 2 and fit is Fit.MATCH))
        + _SAME_FACE * any(card.card == other.card for card in added for other in unseen)
    )


def _moves(evidence: Evidence) -> Iterator[dict[LyingCard, LyingCard]]:
    """Each way in which new cards could be old ones that have moved."""
    missing = [card for card in evidence.old if not card.in_view]
    for choice in product(*([None, *(new for new in evidence.new if new.card == old.card)] for old in missing)):
        moved = {old: new for old, new in zip(missing, choice, strict=True) if new}
        if len(set(moved.values())) == len(moved):
            yield moved


def _cleared(evidence: Evidence) -> Iterator[Explanation]:
    old = list(evidence.old)
    before = evidence.fit(old, False)
    showing = [card for card in old if card.in_view]
    # A refill can have the face of a card that lay here, and land on its very place.
    if len(showing) > 1 or (showing and (before is not Fit.MATCH or (not showing[0].open and not evidence.new))):
        return
    cards = (*showing, *evidence.new)
    cost = sum(_LEFT.get(evidence.old[card], 0.0) for card in old if card not in showing) + _CLEARED[before]
    if evidence.discarded:
        cost /= 4
    elif cards and before is not Fit.MATCH and not evidence.unwatched:
        cost += _NOT_DISCARDED * (evidence.discarded is False) + _NO_TIME * (evidence.briefly_hidden and not old[1:])
    if cards:
        cost += _PLAYED[evidence.fit(cards, True)] + _SAME_FACE * any(cards[0].card == card.card for card in old)
        cost += 0.5 * bool(showing) - 1.2 * bool(evidence.from_stock or (evidence.unwatched and before is Fit.MATCH))
    yield Explanation(Outcome.CLEARED, cards, cost=cost)


def _dealt_over(evidence: Evidence) -> Iterator[Explanation]:
    old = list(evidence.old)
    finished = evidence.fit(old, False) is Fit.MATCH
    if evidence.twin_suspected and evidence.from_stock:
        finished |= evidence.fit([*old, old[-1]], False) is Fit.MATCH
    if evidence.new and (finished or evidence.from_stock):
        shows = (Presence.SEEN, Presence.UNREAD) if old[0].in_view else (Presence.SEEN,)
        cost = (
            _DEALT_OVER * (1 + sum(presence in shows for presence in evidence.old.values()))
            + _PLAYED[evidence.fit(evidence.new, True)]
        )
        cost += {True: -1.2, None: -0.5, False: 0.0}[evidence.from_stock] + _DEALT_OVER_UNMATCHED * (not finished)
        cost += _SAME_FACE * any(evidence.new[0].card == card.card for card in old if not card.in_view)
        cost += _PLAYED_BLIND * sum(presence is Presence.COVERED for presence in evidence.old.values())
        cost += _UNHEARD_OF * (evidence.always_cleared and not evidence.from_stock)
        cost += _DEALT_ASKEW * (not evidence.over_row_card)
        yield Explanation(Outcome.DEALT_OVER, tuple(evidence.new), cost=cost)


def _rebased(evidence: Evidence) -> Iterator[Explanation]:
    *beneath, top = evidence.old
    if evidence.new and evidence.top_may_be_row_card and evidence.fit([*beneath, top], False) is Fit.WRONG:
        cards = (top, *evidence.new)
        cost = _MISTAKEN + _KEPT.get(evidence.old[top], 0.0) + _PLAYED[evidence.fit(cards, True)]
        yield Explanation(Outcome.TOP_IS_ROW_CARD, cards, cost=cost + _PLAYED_FROM_STOCK * bool(evidence.from_stock))
