"""Whole games as they would be saved, played by the strict engine, with no pictures and no referee."""

from collections.abc import Iterator
from itertools import count
from random import Random

from companion.game.cards import points
from companion.game.entries import Entry, HandScored, RoundScored, Seat, Seated
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.sheet import fill_in
from companion.game.turn import Action, Draw, Match, Place
from companion.referee import events
from companion.referee.calls import call_pile
from companion.referee.events import Event


def logged_game(names: tuple[str, ...], rules: Rules, rng: Random) -> Iterator[Entry | Event]:
    """The first item seats the players. Each of them makes any match that they can, chosen at random."""
    seated = Seated(rules=rules, seats=tuple(Seat(player=player, name=name) for player, name in enumerate(names)))
    sheet, numbers = fill_in([seated]), count(1)
    yield from (seated, events.TableSet(rules=rules, players=names))
    while not sheet.over:
        round_ = Round.deal(rules, len(names), sheet.dealer, rng)
        yield events.RoundStarted(dealer=sheet.dealer)
        yield from _logged_round(round_, numbers, rng)
        assert round_.winner is not None
        scored = RoundScored(
            round_id=f"round-{len(sheet.rounds) + 1}",
            winner=round_.winner,
            points=round_.points,
            cards=tuple(card for hand in round_.hands for card in hand),
            hands=tuple(HandScored(player=seat, points=points(hand)) for seat, hand in enumerate(round_.hands) if hand),
        )
        sheet = sheet.after(scored)
        yield from (events.RoundEnded(winner=round_.winner), scored)


def _logged_round(round_: Round, numbers: Iterator[int], rng: Random) -> Iterator[Event]:
    piles = [(next(numbers), card) for card in round_.row]
    yield events.RowRead(piles=tuple(number for number, _ in piles), cards=tuple(round_.row))
    matched: list[int] = []
    while round_.winner is None:
        player, before, actions = round_.player, list(round_.row), round_.turn.legal_actions()
        action: Action = rng.choice([action for action in actions if isinstance(action, Match)] or actions)
        sizes = [len(hand) for hand in round_.hands]
        round_.play(action)
        if isinstance(action, Draw):
            yield events.Drew(player=player)
        elif isinstance(action, Match):
            target = before[action.pile]
            pile = next(number for number, card in piles if card == target and number not in matched)
            matched.append(pile)
            call = call_pile(target, action.cards, round_.rules)
            yield events.Played(
                pile=pile, cards=action.cards, status=call.status, reason=str(call.reason), player=player,
                bonus=call.bonus, line=call.line, why=call.why,
            )  # fmt: skip
        if not round_.played:  # matches may lie on the row until the turn is over
            fresh = list(round_.row)
            for number, card in list(piles):
                if card in fresh and number not in matched:
                    fresh.remove(card)
                else:
                    piles.remove((number, card))
                    yield events.Cleared(pile=number)
            placed = len(action.cards) if isinstance(action, Place) else 0
            for to_come, card in zip(reversed(range(len(fresh))), fresh, strict=True):
                piles.append((next(numbers), card))
                by = player if to_come < placed else None
                yield events.CardAdded(pile=piles[-1][0], card=card, from_hand=by is not None, player=by)
        for seat, size in enumerate(sizes):
            if seat != player:
                yield from [events.Drew(player=seat) for _ in range(len(round_.hands[seat]) - size)]
        if round_.player != player:
            yield events.TurnPassed(player=round_.player)
