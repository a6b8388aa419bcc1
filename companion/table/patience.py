"""How long an explanation of a pile must lead before it is believed. Its cards have rested for two readings already."""

from companion.table.belief import Pile
from companion.table.happenings import Fit
from companion.table.weighing import Evidence, Explanation, Outcome

UNSURE_S = 0.6  # a new row card is read better once the fingers have left it
_NEXT_LOOK_S = 0.09  # a hand may only be hovering
_ACCUSING_S = 0.2  # the other card of a pair may yet show
_LAIN_S = 0.29  # and it would have shown by now, if the first has lain bare for so long
_NUDGE_S = 0.5  # a card with the same face may be held over the pile
_UNEXPECTED_S = 1.2  # an unmatched pile may turn up elsewhere, or on the discard pile
_MATCH_TAKEN_BACK_S = 2.0  # people pick a match up card by card
_PART_TAKEN_S = 1.0  # and a foul too
_TAKEN_BACK_S = 0.2


def patience_s(pile: Pile, best: Explanation, evidence: Evidence) -> float:
    if best.outcome is Outcome.CHANGED:
        return _for_a_change(pile, best, evidence)
    if best.outcome is Outcome.TOP_IS_ROW_CARD:
        return _NEXT_LOOK_S
    if best.cards and not (best.cards[0].seen.sure and best.cards[-1].clear):
        return UNSURE_S
    seen_empty = best.cards and pile.cards[-1].last_seen < pile.missed_at < best.cards[0].arrived
    if evidence.discarded or seen_empty:
        return 0.0
    refilled = best.cards and (evidence.from_stock or evidence.unwatched)
    return _NEXT_LOOK_S if refilled or evidence.fit(pile.cards, False) is Fit.MATCH else _UNEXPECTED_S


def _for_a_change(pile: Pile, best: Explanation, evidence: Evidence) -> float:
    if len(evidence.new) > len(best.moved):
        if evidence.fit(best.cards, False) is Fit.WRONG:
            return 0.0 if evidence.new[-1].clear and evidence.new[-1].rested_s > _LAIN_S else _ACCUSING_S
    elif len(best.cards) < len(pile.cards):
        if not pile.let_go:
            return 0.0
        if evidence.fit(pile.cards, False) is Fit.MATCH:
            return _MATCH_TAKEN_BACK_S
        return _PART_TAKEN_S if best.cards[1:] else _TAKEN_BACK_S
    elif evidence.in_hand and len(pile.cards) == 1:
        return _NUDGE_S
    return _NEXT_LOOK_S if evidence.in_hand else 0.0
