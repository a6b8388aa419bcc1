"""Whole games as a camera would have them recorded, played by the strict engine, with no pictures."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from random import Random

from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.seating import Chair
from companion.game.turn import Action, Draw, Match, Place
from companion.record.rounds import Record, fold
from companion.referee import commands
from companion.referee.commands import Command
from companion.referee.referee import see, tap


def recorded_game(names: tuple[str, ...], rules: Rules, rng: Random, most_steps: int | None = None) -> Record:
    """It stops at the end of a round, once it is won or has `most_steps`."""
    record, piles = tap(fold(), commands.SeatPlayers(tuple(map(Chair, names)), rules)), count(1)
    while not record.sheet.over and (most_steps is None or len(record.steps) < most_steps):
        round_ = Round.deal(rules, len(names), record.round.dealer or 0, rng)
        record = see(record, played_round(round_, piles, rng), datetime.now(UTC), 0)
    return record


def played_round(round_: Round, numbers: Iterator[int], rng: Random) -> Iterator[Command]:
    """Each player makes any match that they can, chosen at random. `round_` is as it is after each command."""
    piles = [(next(numbers), card) for card in round_.row]
    yield commands.Deal()
    yield commands.SetRow(tuple(round_.row), tuple(number for number, _ in piles))
    matched: list[int] = []
    while round_.winner is None:
        player, before, actions = round_.player, list(round_.row), round_.turn.legal_actions()
        action: Action = rng.choice([action for action in actions if isinstance(action, Match)] or actions)
        sizes = [len(hand) for hand in round_.hands]
        round_.play(action)
        if isinstance(action, Draw) and len(round_.hands[player]) > sizes[player]:
            yield commands.Draw(player)
        elif isinstance(action, Match):
            matched.append(
                next(number for number, card in piles if card == before[action.pile] and number not in matched)
            )
            yield commands.Play(matched[-1], action.cards, player)
        if not round_.played:  # matches may lie on the row until the turn is over
            fresh = list(round_.row)
            for number, card in list(piles):
                if card in fresh and number not in matched:
                    fresh.remove(card)
                else:
                    piles.remove((number, card))
                    yield commands.Clear(number)
            placed = len(action.cards) if isinstance(action, Place) else 0
            for to_come, card in zip(reversed(range(len(fresh))), fresh, strict=True):
                piles.append((pile := next(numbers), card))
                yield commands.Place(card, player, pile) if to_come < placed else commands.Refill(card, pile)
        for seat, size in enumerate(sizes):
            if seat != player:
                yield from [commands.Draw(seat, owed=True)] * (len(round_.hands[seat]) - size)
    yield commands.ShowHands(round_.winner, {seat: tuple(hand) for seat, hand in enumerate(round_.hands) if hand})
