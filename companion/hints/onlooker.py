"""What anybody at the table knows of this round, as the coach takes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.coach.position import Misses, Shown
from companion.game.cards import Card
from companion.game.round import HAND_SIZE
from companion.game.turn import Turn
from companion.record import entries
from companion.record.rounds import Round
from companion.record.table import Table


def open_row(table: Table) -> list[Card]:
    """The row cards that nothing lies on, main piles first."""
    return [
        pile.card for pile in sorted(table.row.values(), key=lambda pile: pile.extra) if pile.card and not pile.plays
    ]


def turn_at(table: Table, hand: Sequence[Card]) -> tuple[Turn, list[int]]:
    """The turn of whoever is on turn, and the numbers of the piles in its row."""
    turn, piles = table.turn_with(hand)
    if table.so_far.clearing_is_due:
        # A match that has yet to be cleared away is as good as gone.
        piles = [number for number in piles if not table.row[number].plays]
        return replace(turn, row=tuple(open_row(table)), matched_piles=frozenset()), piles
    if table.so_far.matching_is_over:
        return replace(turn, matched_piles=frozenset(), bonus_cards_earned=0), piles
    return turn, piles


def shown_to(player: int | None, played: Round) -> Shown:
    gone: list[Card] = []
    misses = Misses()
    for moment in played.history:
        act, before, after = moment.act, moment.before, moment.after
        if before.player != after.player or isinstance(act, entries.TurnGiven):
            _note_turns_end(misses, before)
        if isinstance(act, entries.Cleared) and (spent := before.row.get(act.pile)):
            gone += [card for card in (spent.card, *spent.played) if card]
            if spent.card and spent.play and spent.play.player is not None:
                misses.matched(spent.play.player, spent.card)
            if _stock_is_spent(before, gone):
                gone = []
        elif isinstance(act, entries.Drew) and act.player is not None:
            if not act.owed:
                misses.left(act.player, _passed_over(after))
            misses.drew(act.player)
    if played.table.turn_is_over:
        _note_turns_end(misses, played.table)
    following = played.table.next_to(player)
    return Shown(tuple(gone), () if following is None else misses.of(following))


def opponents_of(player: int | None, played: Round, watched: bool) -> tuple[int | None, ...]:
    """The others' hand sizes, in playing order. With no camera, only those whose every turn was told are known."""
    table = played.table
    if player not in table.players:
        return ()
    begun = {moment.after.turn: moment.after.player for moment in played.moves if moment.after.moved}
    if table.now.moved:
        del begun[table.turn]  # it is not over yet
    turns, seat = Counter(begun.values()), table.players.index(player)
    others = table.players[seat + 1 :] + table.players[:seat]
    known = [other for other in others if watched or turns[other] >= max(turns[player] - 1, 1)]
    # An empty hand in the middle of a round is a miscount.
    return tuple(table.hands[other] or None if other in known else None for other in others)


def _note_turns_end(misses: Misses, table: Table) -> None:
    # Whoever has to put a card beside the row did not choose that over a match.
    had_to_place = table.placed and table.rules.has_two_card_rule
    if table.player is not None and (table.drawn or table.matched) and not had_to_place:
        misses.left(table.player, _passed_over(table))


def _passed_over(table: Table) -> list[Card]:
    """The row cards that the player on turn has had the chance to match."""
    return [pile.card for pile in table.row.values() if pile.card and table.may_match(pile)]


def _stock_is_spent(table: Table, gone: Sequence[Card]) -> bool:
    """The discards are then shuffled into a new stock."""
    held = sum(HAND_SIZE if size is None else size for size in table.hands.values())
    return len(gone) + held + len(table.row) >= table.rules.deck_size
