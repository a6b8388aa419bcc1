"""What the table should look at before it saves a round. None of it stands in the way."""

from collections import Counter
from collections.abc import Iterator

from companion.game.cards import copies, full_deck
from companion.game.sheet import Sheet
from companion.record.count import HEAP, Aside, Count, Owner
from companion.record.rounds import Round
from companion.words import Message


def line_checks(count: Count, played: Round, owner: Owner) -> Iterator[Message]:
    """About one loser's line, or the heap."""
    cards = [shown for shown in count.cards_of(owner) if not shown.replaced]
    if any(shown.aside is Aside.TABLE for shown in cards):
        yield Message("count-check-guessed-row")
    # Hand sizes mean something only if the plays were followed to the end.
    is_followed = played.has_moves and not played.is_past and (played.ended or 0 in played.table.hands.values())
    held = {player: played.table.hands.get(player) for player in played.players} if is_followed else {}
    # The heap is expected to hold the cards of every loser who has no line of their own.
    if owner is HEAP:
        sizes = [size for player, size in held.items() if player not in (count.winner, *count.filled)]
    else:
        sizes = [size for player, size in held.items() if player == owner]
    counted, expected = sum(shown.counts for shown in cards), sum(size or 0 for size in sizes)
    comparable = cards and not count.shown and sizes and None not in sizes and count.typed_for(owner) is None
    if comparable and counted != expected:
        yield Message("count-check-hand-size", counted=counted, expected=expected)


def round_checks(count: Count, played: Round, sheet: Sheet) -> Iterator[Message]:
    for player, owed in played.table.owed.items():
        if owed and player != count.winner and not count.shown:
            yield Message("count-check-owed", name=sheet.names[player], cards=owed)
    if count.winner is not None and (points := count.subtotal(count.winner)):
        yield Message("count-check-winner", name=sheet.names[count.winner], points=points)
    if HEAP in count.filled and len(count.filled) > 1:
        yield Message("count-check-heap")
    spare = sheet.rules.deck_size - len(full_deck())
    counted = [shown for shown in count.cards if shown.counts and shown.owner in count.filled]
    for card, times in Counter(shown.card for shown in counted if not shown.colourless).items():
        if card and times > copies(card) + spare:
            yield Message("count-check-copies", card=card, times=times)
