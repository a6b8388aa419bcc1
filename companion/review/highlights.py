"""The moments of a game that are worth retelling. Each is read from the record, never guessed."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from companion.game.sheet import Sheet
from companion.record.entries import Cards, Drew, Placed, Played
from companion.record.rounds import Moment, Record
from companion.referee.calls import named
from companion.review.wording import cards_of, player_of
from companion.words import Message

_RECAPPED = 3


@dataclass(frozen=True)
class Highlight:
    text: Message
    cards: Cards = ()


def recap(record: Record) -> list[Highlight]:
    """The three most remarkable. A game of which only the scores are known has three too, once a round is scored."""
    sheet = record.sheet
    if not sheet.lines:
        return []
    rare = [*_comeback(sheet), *_best_turn(record), *_winning_run(sheet), *_narrow_win(sheet)]
    plain = [*_last_play(record), *_most_pairs(record), *_most_draws(record), *_margin(sheet), _rounds_won(sheet)]
    return [*rare[: _RECAPPED - 1], _biggest_round(sheet), *plain][:_RECAPPED]


def _biggest_round(sheet: Sheet) -> Highlight:
    line = max(sheet.lines, key=lambda line: line.score.points)
    number, best = line.number, line.score
    dearest = sorted((card for hand in best.hands for card in hand.cards), key=lambda card: -card.points)[:4]
    text = Message("moment-biggest-round", name=sheet.names[best.winner], points=best.points, round=number)
    return Highlight(text, tuple(dearest))


def _comeback(sheet: Sheet) -> Iterator[Highlight]:
    if len(sheet.winners) != 1:
        return
    [winner], totals, gaps = sheet.winners, Counter[int](), []
    for line in sheet.lines:
        totals[line.score.winner] += line.score.points
        gaps.append((max(totals.values()) - totals[winner], line.number))
    gap, number = max(gaps)
    if gap >= sheet.rules.target / 5:
        yield Highlight(Message("moment-comeback", name=sheet.names[winner], points=gap, round=number))


def _winning_run(sheet: Sheet) -> Iterator[Highlight]:
    runs = [(len(list(run)), winner) for winner, run in groupby(line.score.winner for line in sheet.lines)]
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
    [(player, won)] = Counter(line.score.winner for line in sheet.lines).most_common(1)
    return Highlight(Message("moment-rounds-won", name=sheet.names[player], won=won, rounds=len(sheet.lines)))


def _best_turn(record: Record) -> Iterator[Highlight]:
    names = record.sheet.names
    turns = [
        (name, played.number, tuple(card for move in matches for card in cards_of(move)))
        for played in record.rounds
        if played.score and not played.removed
        for (_, name), matches in groupby(
            filter(_is_match, played.moves), lambda move: (move.after.turn, player_of(move, names))
        )
        if name
    ]
    name, number, cards = max(turns, key=lambda turn: len(turn[2]), default=("", 0, ()))
    if len(cards) >= 3:
        yield Highlight(Message("moment-best-turn", name=name, cards=len(cards), round=number), cards)


def _last_play(record: Record) -> Iterator[Highlight]:
    """Only if it was seen to empty the hand of whoever won the last round."""
    line, names = record.sheet.lines[-1], record.sheet.names
    moves = next(played.moves for played in record.rounds if played.id == line.round_id)
    move = next((move for move in reversed(moves) if _is_match(move) or isinstance(move.act, Placed)), None)
    winner = line.score.winner
    if move and player_of(move, names) == names[winner] and move.after.hands.get(winner) == 0:
        text = Message("moment-went-out", name=names[winner], cards=[named(card) for card in cards_of(move)])
        yield Highlight(text, cards_of(move))


def _most_pairs(record: Record) -> Iterator[Highlight]:
    return _clear_leader("moment-pairs", record, lambda move: _is_match(move) and len(cards_of(move)) > 1)


def _most_draws(record: Record) -> Iterator[Highlight]:
    return _clear_leader("moment-draws", record, lambda move: isinstance(move.act, Drew))


def _is_match(move: Moment) -> bool:
    return isinstance(move.act, Played) and move.act.is_match


def _clear_leader(code: str, record: Record, counts: Callable[[Moment], bool]) -> Iterator[Highlight]:
    doers = [player_of(move, record.sheet.names) for played in record.rounds for move in played.moves if counts(move)]
    (name, most), (_, next_most), *_ = [*Counter(filter(None, doers)).most_common(2), ("", 0), ("", 0)]
    if most > max(next_most, 1):
        yield Highlight(Message(code, name=name, count=most))
