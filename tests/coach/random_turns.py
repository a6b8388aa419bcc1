"""Seeded positions under both rule sets and their options."""

from dataclasses import replace
from random import Random

import pytest

from companion.game import HOUSE, MATTEL, Bonus
from companion.game.cards import full_deck
from companion.game.round import Round
from companion.game.turn import Turn

TABLES = {
    "house": HOUSE,
    "house, loose": replace(
        HOUSE, pairs_share_colour=False, hash_needs_colour="never", may_draw_with_match=True, last_pair_goes_out=True
    ),
    "house, strict": replace(HOUSE, hash_needs_colour="always"),
    "mattel": MATTEL,
    "mattel, strict": replace(MATTEL, pairs_share_colour=True, hash_needs_colour="always", may_draw_with_match=False),
}
every_table = pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
# More wilds and low cards than a deck has, for more matches and more wins.
RICH_DECK = full_deck() + [card for card in full_deck() if (card.number or 0) <= 3] * 2


def random_turns(rules, count, most_held=8, longest_row=4):
    rng = Random(5)
    for _ in range(count):
        held = rng.randint(1, most_held)
        cards = tuple(rng.sample(rng.choice([full_deck(), RICH_DECK]), held + rng.randint(2, longest_row)))
        matched = rules.name == "house" and rng.random() < 0.3
        turn = Turn(rules=rules, hand=cards[:held], row=cards[held:], drawn=rng.random() < 0.3, matched=matched)
        yield turn, [rng.randint(1, 9) for _ in range(rng.randint(0, 3))]


def round_at(turn):
    round_ = Round(turn.rules, hands=[turn.hand, full_deck()[:5]], row=turn.row, stock=full_deck(), rng=Random(0))
    round_._drawn, round_._matched = turn.drawn, turn.matched
    round_._on_piles, round_._bonus_cards_due = dict.fromkeys(turn.matched_piles, ()), turn.bonus_cards_due
    round_._bonuses = [Bonus.SINGLE] * turn.bonus_cards_earned
    return round_
