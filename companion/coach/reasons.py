"""Say why one plan is better than another, and why a hand has no match.

Each reason is a fact of the position that tells the two apart, never the evaluator's guess. It has two wordings: for
the plan that it favours, and against the other.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from companion.coach.outcome import Cards, Outcome
from companion.coach.ranking import NEARLY_OUT
from companion.game.cards import Card, points
from companion.game.matching import matched_number
from companion.game.turn import Turn
from companion.words import Message

_SMALL_CARD, _BIG_CARD = 4, 7
# Of the deck. A smaller difference is not worth a sentence.
_MORE_REACH = 0.05


class Reason(NamedTuple):
    in_favour: Message
    against: Message | None = None


def reasons(this: Outcome, other: Outcome) -> Iterator[Reason]:
    """What speaks for `this` rather than `other`, weightiest first."""
    threatened = min(this.position.opponents) <= NEARLY_OUT
    saved, dropped = this.keeps_unlike(other), other.keeps_unlike(this)
    if threatened:
        yield from _wilds_dropped(_wilds(dropped), _wilds(saved))
    if (target := this.last_card_target) and not other.last_card_target:
        yield Reason(Message("coach-last-card", card=this.kept[0], target=target))
    if this.plan.draws and other.matches and len(this.kept) > 1:
        yield Reason(Message("coach-match-after-draw"))
    wild = None if threatened else next((card for card in reversed(_wilds(saved)) if card not in this.shed), None)
    if wild:
        yield Reason(
            Message("coach-keeps-wild", card=wild, dos=wild.is_wild_dos), Message("coach-spends-wild", card=wild)
        )
    yield from _cards_shed(this, other, wild)
    if threatened and not _wilds(dropped) and (both := _wilds(this.shed)):
        # The one fact that does not tell the plans apart: a beginner must hear it whenever it holds.
        yield Reason(Message("coach-sheds-wilds", cards=both, points=points(both)))
    if this.doubles > other.doubles:
        yield Reason(Message("coach-others-draw", count=this.doubles))
    yield from _row_left(this, other)
    if this.held > other.held and not this.plan.draws:
        yield from _held_back(this, other)
    yield from _cards_kept(this, other, saved, dropped)


def waste(outcome: Outcome, best: Outcome) -> Message | None:
    """Two Wild DOS spent together, where the best plan does without that and nobody is about to go out."""
    target = outcome.twins_target
    if target and outcome.kept and not best.twins_target and min(best.position.opponents) > NEARLY_OUT:
        return Message("coach-waste", target=target)
    return None


def _wilds_dropped(dropped: Cards, saved: Cards) -> Iterator[Reason]:
    if points(dropped) > points(saved):
        worth = points(dropped)
        yield Reason(
            Message("coach-sheds-wilds", cards=dropped, points=worth),
            Message("coach-risks-wilds", cards=dropped, points=worth),
        )


def _cards_shed(this: Outcome, other: Outcome, kept_for_later: Card | None) -> Iterator[Reason]:
    further = [match for match in this.further_matches if kept_for_later not in match[0]]
    if still := [match for match in further if match in other.matches]:
        yield Reason(Message("coach-still-possible", cards=still[0][0], target=still[0][1]))
    elif further and _held_after(this, further) < _held_after(other, other.further_matches) and this.held >= other.held:
        yield Reason(Message("coach-next-match", cards=further[0][0], target=further[0][1]))
    if this.held < other.held and not any(match in this.matches for match in other.further_matches):
        if this.ends_with is None or other.ends_with is None:
            yield Reason(
                Message("coach-sheds-more"), Message("coach-adds-card" if other.plan.draws else "coach-sheds-fewer")
            )
        else:
            yield Reason(
                Message("coach-fewer-left", count=this.ends_with, other=other.ends_with),
                Message("coach-more-left", count=other.ends_with, other=this.ends_with),
            )


def _held_after(outcome: Outcome, further: list[tuple[Cards, Card]]) -> int:
    return outcome.held - (len(further[0][0]) if further else 0)


def _row_left(this: Outcome, other: Outcome) -> Iterator[Reason]:
    if this.plan.draws or other.plan.draws:
        return
    if hashes := [card for card in other.row if card.is_wild_number and card not in this.row]:
        yield Reason(Message("coach-hash-away", card=hashes[0]), Message("coach-hash-left", card=hashes[0]))
    missed = {card for cards, drawn_since in this.position.shown.missed if drawn_since <= 1 for card in cards}
    if blocks := [card for card in this.row if card in missed and card not in other.row]:
        yield Reason(Message("coach-leaves-missed", card=blocks[0]))
    if _ones(this.placed) > _ones(other.placed):
        yield Reason(Message("coach-places-one"))


def _cards_kept(this: Outcome, other: Outcome, saved: Cards, dropped: Cards) -> Iterator[Reason]:
    played = {*this.shed, *(card for cards, _ in this.further_matches for card in cards), *_wilds(saved)}
    small = saved and all((card.number or 0) <= _SMALL_CARD and card not in played for card in saved)
    if small and this.held > other.held and not this.plan.draws and this.reach >= other.reach + _MORE_REACH:
        yield Reason(Message("coach-keeps-small", cards=saved), Message("coach-spends-small", cards=saved))
    if this.held == other.held and this.reach >= other.reach + _MORE_REACH:
        yield Reason(Message("coach-more-reach", count=this.held), Message("coach-less-reach", count=other.held))
    biggest = max((card for card in dropped if card.number), key=lambda card: card.number or 0, default=None)
    if biggest and (biggest.number or 0) >= max([_BIG_CARD, *((card.number or 0) + 1 for card in saved)]):
        yield Reason(Message("coach-sheds-big", card=biggest), Message("coach-keeps-big", card=biggest))
    if this.fresh == other.fresh and not (this.plan.draws or other.plan.draws):
        gap = other.ways_to_match_row - this.ways_to_match_row
        if gap.min() > -1e-6 and gap.max() > 1e-3:
            yield Reason(Message("coach-harder-row"), Message("coach-easier-row"))
    # Whoever is told to keep cards back is owed a reason, however small the gain.
    worth_saying = 1e-3 if this.held > other.held else _MORE_REACH
    if this.held != other.held and not this.plan.draws and this.reach >= other.reach + worth_saying:
        yield Reason(Message("coach-more-reach", count=this.held), Message("coach-less-reach", count=other.held))
    if other.shed and points(this.shed) > points(other.shed):
        yield Reason(Message("coach-more-points", points=points(this.shed), other=points(other.shed)))


def _held_back(this: Outcome, other: Outcome) -> Iterator[Reason]:
    """What is to be had from keeping cards that could go now."""
    if not this.further_matches and (waiting := [match for match in this.matches_kept if match in other.matches]):
        cards, target = waiting[0]
        yield Reason(Message("coach-keeps-match", cards=cards, target=target))
    if this.fresh < other.fresh:
        yield Reason(Message("coach-fewer-fresh"), Message("coach-more-fresh"))


def _wilds(cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card.is_wild_dos or card.is_wild_number)


def _ones(cards: Iterable[Card]) -> int:
    return sum(card.number == 1 for card in cards)


MOST_ROW_CARDS_EXPLAINED = 3


def explain_no_match(turn: Turn) -> list[Message]:
    """For a hand that fits nothing in the row: what each row card needs, and the nearest miss."""
    targets = list(dict.fromkeys(card for pile, card in enumerate(turn.row) if pile not in turn.matched_piles))
    misses = [miss for target in targets if (miss := _near_miss(turn, target))]
    return [*(_needs(turn, target) for target in targets[:MOST_ROW_CARDS_EXPLAINED]), *misses[:1]]


def _needs(turn: Turn, target: Card) -> Message:
    if target.number is None:
        return Message("coach-needs-any", target=target)
    if target.number == 1 or len(turn.hand) == 1:
        return Message("coach-needs-single", target=target, number=target.number)
    return Message("coach-needs", target=target, number=target.number, one_colour=turn.rules.pairs_share_colour)


def _near_miss(turn: Turn, target: Card) -> Message | None:
    """With no match in the hand, cards whose numbers fit can be wrong only in colour."""
    for card in turn.hand:
        if matched_number(target, [card]):
            return Message("coach-miss-hash", card=card)
    for pair in combinations(turn.hand, 2):
        plain = not any(card.is_wild_number for card in pair)
        if plain and (total := matched_number(target, pair)):
            return Message("coach-miss-colour", cards=pair, total=total)
    return None
