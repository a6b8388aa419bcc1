"""What the table should look at before it saves a round. None of it stands in the way."""

from collections import Counter
from collections.abc import Iterator

from companion.game.cards import copies, full_deck
from companion.game.sheet import Sheet
from companion.scoring.counting import Aside
from companion.scoring.tally import HEAP, Owner, Tally
from companion.words import Message


def line_checks(tally: Tally, owner: Owner) -> Iterator[Message]:
    """About one loser's line, or the heap."""
    cards = [shown for shown in tally.cards_of(owner) if not shown.replaced]
    if any(shown.aside is Aside.TABLE for shown in cards):
        yield Message("count-check-guessed-row")
    # The heap is expected to hold the cards of every loser who has no line of their own.
    if owner is HEAP:
        sizes = [held.cards for held in tally.held if held.player not in (tally.winner, *tally.filled)]
    else:
        sizes = [held.cards for held in tally.held if held.player == owner]
    counted, expected = sum(shown.counts for shown in cards), sum(size or 0 for size in sizes)
    comparable = cards and sizes and None not in sizes and tally.typed_for(owner) is None
    if comparable and counted != expected:
        yield Message("count-check-hand-size", counted=counted, expected=expected)


def round_checks(tally: Tally, sheet: Sheet) -> Iterator[Message]:
    for held in tally.held:
        if held.draws_owed and held.player != tally.winner:
            yield Message("count-check-owed", name=sheet.names[held.player], cards=held.draws_owed)
    if tally.winner is not None and (points := tally.subtotal(tally.winner)):
        yield Message("count-check-winner", name=sheet.names[tally.winner], points=points)
    if HEAP in tally.filled and len(tally.filled) > 1:
        yield Message("count-check-heap")
    spare = sheet.rules.deck_size - len(full_deck())
    counted = [shown for shown in tally.cards if shown.counts and shown.owner in tally.filled]
    for card, times in Counter(shown.card for shown in counted if not shown.colourless).items():
        if card and times > copies(card) + spare:
            yield Message("count-check-copies", card=card, times=times)
