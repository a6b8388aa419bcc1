"""Logs of a table, written out: Ann, Bo and Cy play on a red 7 (odd piles) and a blue 4 (even piles)."""

from companion.game import HOUSE, judge, parse_card, parse_cards
from companion.game.matching import partners
from companion.referee import events
from companion.record.entries import Status

PLAYERS = ("Ann", "Bo", "Cy")
ROW = (parse_card("R7"), parse_card("B4"))


def dealt(rules=HOUSE, players=PLAYERS):
    """Ann is to play."""
    return [
        events.TableSet(rules=rules, players=players),
        events.RoundStarted(dealer=len(players) - 1),
        events.RowRead(piles=(1, 2), cards=ROW),
    ]


def played(pile, written, player=0, rules=HOUSE):
    if not written:
        return events.Played(pile=pile, cards=(), status=Status.LEGAL, reason="Taken back.", player=player)
    target, cards = ROW[1 - pile % 2], tuple(parse_cards(written))
    verdict = judge(target, cards, rules)
    half = len(cards) == 1 and partners(target, cards[0], rules)
    status = Status.LEGAL if verdict.legal else Status.WAITING if half else Status.ILLEGAL
    return events.Played(
        pile=pile, cards=cards, status=status, reason=verdict.reason, player=player, bonus=verdict.bonus
    )


def told(moves):
    def words(move):
        cards = " ".join(map(str, move.cards))
        what = f"{cards} on {move.target} {move.status}" if move.call else f"{move.did} {cards}".strip()
        return f"{move.turn} {move.player} {what}{', taken back' * move.taken_back}"

    return [words(move) for move in moves]
