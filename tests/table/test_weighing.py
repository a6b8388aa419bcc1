"""Which explanation of a pile wins, given the evidence. No pictures."""

import pytest

from companion.game import parse_card
from companion.record.table import Table
from companion.table.evidence import Presence
from companion.table.expectations import expect
from companion.table.lying import LyingCard
from companion.table.weighing import Evidence, weigh
from tests.seen_cards import seen

FIT = expect(Table()).fit


def lying(card, arrived, in_view=True):
    return LyingCard(seen(card, 0), None, arrived, arrived, misses=int(not in_view))


# Each old card is written with what is seen of it.
CASES = {
    "hidden by a hand": ("R7:covered", "", {"in_hand": True}, "unchanged R7"),
    "a match hidden by a hand": ("R7:covered G7:covered", "", {"in_hand": True}, "unchanged R7 G7"),
    "unread in glare": ("R7:unread", "", {}, "unchanged R7"),
    "nudged": ("R7:absent", "R7", {}, "changed R7"),
    "a match pushed square": ("R7:doubtful G7:absent", "G7", {}, "changed R7 G7"),
    "played on": ("R7:seen", "G7", {}, "changed R7 G7"),
    "played on squarely": ("R7:buried", "G7", {}, "changed R7 G7"),
    "a clear foul is not explained away": ("R7:seen", "Y9", {}, "changed R7 Y9"),
    "a wrong card that is still held": ("R7:seen", "Y9", {"in_hand": True}, "unchanged R7"),
    "a pair is finished": ("R7:seen G3:seen", "G4", {}, "changed R7 G3 G4"),
    "a foul is taken back": ("R7:seen Y9:absent", "", {}, "changed R7"),
    "a foul is swapped": ("R7:seen Y9:absent", "G7", {}, "changed R7 G7"),
    "cleared": ("R7:absent G7:absent", "", {}, "cleared"),
    "cleared under an arm": ("R7:covered G7:covered", "", {"in_hand": True, "discarded": True}, "cleared"),
    "cleared and refilled": ("R7:absent G7:absent", "Y9", {"from_stock": True}, "cleared Y9"),
    "refilled with the match's face": ("R7:absent G7:absent", "G7", {"discarded": True}, "cleared G7"),
    "refilled and played on in a gap": ("R7:absent G7:absent", "Y9 B9", {"unwatched": True}, "cleared Y9 B9"),
    "replaced in a gap": ("R7:buried", "Y9", {"unwatched": True}, "cleared Y9"),
    "dealt over": ("R7:unread G7:unread", "Y9", {"from_stock": True}, "dealt_over Y9"),
}


@pytest.mark.parametrize(("old", "new", "circumstances", "expected"), CASES.values(), ids=list(CASES))
def test_the_likeliest_explanation(old, new, circumstances, expected):
    written = [word.split(":") for word in old.split()]
    best = weigh(
        Evidence(
            old={lying(card, at, how == "seen"): Presence[how.upper()] for at, (card, how) in enumerate(written)},
            new=[lying(card, 10 + at) for at, card in enumerate(new.split())],
            fit=lambda cards, fresh: FIT(None, [card.card for card in cards]),
            **circumstances,
        )
    )
    outcome, *cards = expected.split()
    assert (best.outcome.name.lower(), [card.card for card in best.cards]) == (outcome, list(map(parse_card, cards)))
