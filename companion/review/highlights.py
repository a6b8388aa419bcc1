"""The moments of a game that are worth retelling. Each is read from the log or the score sheet, never guessed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from companion.game.sheet import Sheet
from companion.review.moves import Cards, Did
from companion.review.rounds import Review
from companion.review.wording import named
from companion.words import Message

_RECAPPED = 3


@dataclass(frozen=True)
class Highlight:
    text: Message
    cards: Cards = ()


def recap(review: Review) -> list[Highlight]:
    """The three most remarkable. A game of which only the scores are known has three too, once a round is scored."""
    sheet = review.sheet
    if not sheet.rounds:
        return []
    rare = [*_comeback(sheet), *_best_turn(review), *_winning_run(sheet), *_narrow_win(sheet)]
    plain = [*_last_play(review), *_most_pairs(review), *_most_draws(review), *_margin(sheet), _rounds_won(sheet)]
    return [*rare[: _RECAPPED - 1], _biggest_round(sheet), *plain][:_RECAPPED]


def _biggest_round(sheet: Sheet) -> Highlight:
    number, best = max(enumerate(sheet.rounds, 1), key=lambda numbered: numbered[1].points)
    dearest = sorted(best.cards, key=lambda card: -card.points)[:4]
    text = Message("moment-biggest-round", name=sheet.names[best.winner], points=best.points, round=number)
    return Highlight(text, tuple(dearest))


def _comeback(sheet: Sheet) -> Iterator[Highlight]:
    if len(sheet.winners) != 1:
        return
    [winner], totals, gaps = sheet.winners, Counter[int](), []
    for number, scored in enumerate(sheet.rounds, 1):
        totals[scored.winner] += scored.points
        gaps.append((max(totals.values()) - totals[winner], number))
    gap, number = max(gaps)
    if gap >= sheet.rules.target / 5:
        yield Highlight(Message("moment-comeback", name=sheet.names[winner], points=gap, round=number))


def _winning_run(sheet: Sheet) -> Iterator[Highlight]:
    runs = [(len(list(run)), winner) for winner, run in groupby(scored.winner for scored in sheet.rounds)]
    rounds, winner = max(runs)
    if rounds >= 3:
        yield Highlight(Message("moment-run", name=sheet.names[winner], rounds=rounds))


def _lead(sheet: Sheet) -> tuple[str, str, int]:
    (first, most), (second, next_most), *_ = sorted(sheet.totals.items(), key=lambda entry: -entry[1])
    return sheet.names[first], sheet.names[second], most - next_most


def _narrow_win(sheet: Sheet) -> Iterator[Highlight]:
    first, second, points = _lead(sheet)
    if 0 < points <= sheet.rules.target / 10:
        yield Highlight(Message("moment-narrow", name=first, other=second, points=points))


def _margin(sheet: Sheet) -> Iterator[Highlight]:
    first, second, points = _lead(sheet)
    if points > sheet.rules.target / 10:
        yield Highlight(Message("moment-margin", name=first, other=second, points=points))
    elif not points:
        yield Highlight(Message("moment-level", name=first, other=second))


def _rounds_won(sheet: Sheet) -> Highlight:
    [(player, won)] = Counter(scored.winner for scored in sheet.rounds).most_common(1)
    return Highlight(Message("moment-rounds-won", name=sheet.names[player], won=won, rounds=len(sheet.rounds)))


def _best_turn(review: Review) -> Iterator[Highlight]:
    turns = [
        (name, played.number, tuple(card for move in matches for card in move.cards))
        for played in review.rounds
        if played.number
        for (_, name), matches in groupby(
            (move for move in played.moves if move.is_match), lambda move: (move.turn, move.player)
        )
        if name
    ]
    name, number, cards = max(turns, key=lambda turn: len(turn[2]), default=("", 0, ()))
    if len(cards) >= 3:
        yield Highlight(Message("moment-best-turn", name=name, cards=len(cards), round=number), cards)


def _last_play(review: Review) -> Iterator[Highlight]:
    """Only if it was seen to empty the hand of whoever won the last round."""
    last = next(played for played in reversed(review.rounds) if played.scored)
    move = next((move for move in reversed(last.moves) if move.is_match or move.did is Did.PLACE), None)
    winner = review.sheet.names[review.sheet.rounds[-1].winner]
    if move and move.seat is not None and move.player == winner and move.hand_sizes[move.seat] == 0:
        yield Highlight(Message("moment-went-out", name=winner, cards=named(move.cards)), move.cards)


def _most_pairs(review: Review) -> Iterator[Highlight]:
    yield from _clear_leader("moment-pairs", [move.player for move in review.moves if move.is_match and move.cards[1:]])


def _most_draws(review: Review) -> Iterator[Highlight]:
    yield from _clear_leader("moment-draws", [move.player for move in review.moves if move.did is Did.DRAW])


def _clear_leader(code: str, doers: list[str | None]) -> Iterator[Highlight]:
    (name, most), (_, next_most), *_ = [*Counter(filter(None, doers)).most_common(2), ("", 0), ("", 0)]
    if most > max(next_most, 1):
        yield Highlight(Message(code, name=name, count=most))
