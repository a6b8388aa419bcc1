"""What is written down for each thing that happens on the table, and for each correction of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from companion.errors import InputError
from companion.game.cards import Card
from companion.game.rules import Rules
from companion.record import entries
from companion.record.entries import Cards, Doubt, Entry, Played, Ruling, Status
from companion.record.rounds import Record, Round
from companion.record.table import Pile
from companion.referee import commands
from companion.referee.calls import doubted_position, rule
from companion.words import Message

_MOST_CARDS = 110


def on_the_table(record: Record, command: commands.OnTable, by_hand: bool) -> Iterator[Entry]:
    played, ids = record.round, count(record.last_id + 1)
    table, at = played.table, played.id
    for player in (getattr(command, name, None) for name in ("player", "dealer", "winner")):
        if player is not None and player not in table.players:
            raise InputError(Message("word-no-such-player"))
    if not by_hand and played not in record.rounds and record.rounds and not _begins_a_round(record, command):
        return  # the round that was scored still lies there
    said: int | None = getattr(command, "player", None)
    player = table.on_turn if said is None and by_hand else said
    if by_hand and _begins_a_turn(command, player != table.player):
        # Cards that are owed are in the hands' sizes already, and nobody taps them in.
        yield from (entries.Drew(at, next(ids), owing, owed=True) for owing in Counter(table.owed).elements())
    match command:
        case commands.Deal() if played.has_moves or played.count or played.ended:
            yield entries.Dealt(at + 1, command.dealer)
        case commands.Deal():
            yield entries.Dealt(at, command.dealer)
            yield from (entries.Struck(at, act) for act in played.acts)
        case commands.SetRow() if by_hand and played.ended:
            first = next(ids)
            yield entries.RowSet(at + 1, first, tuple(_tapped_piles({}, command.cards, first)), command.cards)
        case commands.SetRow():
            first = next(ids)
            piles = command.piles or tuple(_tapped_piles(dict(table.row), command.cards, first))
            yield entries.RowSet(at, first, piles, command.cards)
        case commands.Play():
            yield from _play(played, command, player, next(ids), by_hand)
        case commands.TakeBack():
            denied = (act for act in played.struck.values() if isinstance(act, Played) and act.pile == command.pile)
            yield from (entries.TakenBack(at, act.id) for act in denied if not by_hand)
            if play := _pile(played, command.pile).play:
                yield entries.TakenBack(at, play.id)
            elif by_hand:
                raise InputError(Message("word-play-gone"))
        case commands.Clear():
            if (play := _pile(played, command.pile).play) and play.status is Status.WAITING:
                yield entries.Ruled(at, play.id, _again(play.ruling, Doubt.FINISHED_UNSEEN), play.seen)
            denied = (act for act in played.struck.values() if isinstance(act, Played) and act.pile == command.pile)
            yield entries.Cleared(at, next(ids), command.pile, command.unseen and not play and not any(denied))
        case commands.Refill(card=card, pile=pile, place=place):
            number = next(ids)
            yield entries.TurnedUp(at, number, pile or _tapped_pile(number), card, place if pile else table.gap)
        case commands.Place(card=card, pile=pile) if not _was_denied(played, pile):
            number = next(ids)
            yield entries.Placed(at, number, player, pile or _tapped_pile(number), card, command.place, command.doubted)
        case commands.Draw():
            yield entries.Drew(at, next(ids), player, command.owed)
        case commands.MissCall():
            if not table.rules.has_call:
                raise InputError(Message("word-no-call"))
            yield entries.MissedCall(at, next(ids), command.player)
        case commands.GiveTurn():
            yield entries.TurnGiven(at, next(ids), command.player)
        case commands.PassTurn() if command.shown == table.on_turn:
            following = table.next_to(command.shown) if command.shown is not None else next(iter(table.players), None)
            yield entries.TurnGiven(at, next(ids), following)
        case commands.SetHand(size=size):
            if not 0 <= (size or 0) <= _MOST_CARDS:
                raise InputError(Message("word-hand-size", most=_MOST_CARDS))
            yield entries.HandSet(at, next(ids), command.player, size)
        case commands.MarkDiscards(pile=pile):
            # It was never in the row, so none of its cards came from a hand.
            on_it = (act for act in played.acts.values() if isinstance(act, Played | entries.Placed))
            yield from (entries.Struck(at, act.id) for act in on_it if act.pile == pile)
            top = (table.row[pile].seen, *table.row[pile].played)[-1] if pile in table.row else None
            yield entries.DiscardsMarked(at, next(ids), pile, command.top or top)
        case commands.NameRowCard():
            _pile(played, command.pile)
            yield from _name_row_card(played, command.pile, command.card, next(ids), by_hand)
        case commands.EndRound() if played.ended != (ended := entries.Ended(at, command.winner)):
            yield ended
        case commands.PlayOn() if played.ended:
            yield entries.PlayedOn(at)
            if played.count and not played.count.edited:
                yield entries.Counted(at, None)


def correct(record: Record, command: commands.Correction, by_hand: bool) -> Iterator[Entry]:
    if (played := record.round_of(command.move)) is None:
        raise InputError(Message("word-move-gone"))
    act, at = played.acts[command.move], played.id
    if not by_hand and act.id in played.vouched:
        return
    match command, act:
        case commands.Strike(), _:
            yield entries.Struck(at, act.id)
        case commands.Credit(player=player), entries.Move():
            if player is not None and player not in record.sheet.names:
                raise InputError(Message("word-no-such-player"))
            yield from [entries.Credited(at, act.id, player)] if player != act.player else []
        case commands.Allow(), Played():
            yield entries.Allowed(at, act.id)
        case commands.Confirm(), Played():
            yield entries.Ruled(at, act.id, _again(act.ruling, None), act.seen)
        case commands.CorrectCard(card=Card() as card), entries.Placed(pile=pile):
            yield from _name_row_card(played, pile, card, record.last_id + 1, by_hand)
        case commands.CorrectCard(position=0, card=Card() as card), Played(pile=pile):
            yield from _name_row_card(played, pile, card, record.last_id + 1, by_hand)
        case commands.CorrectCard(position=position), Played() if 0 < position <= len(act.ruling.cards) + 1:
            was = act.ruling
            cards = (*was.cards[: position - 1], *filter(None, [command.card]), *was.cards[position:])
            if len(cards) <= act.beneath:
                yield entries.Struck(at, act.id)
                return
            doubt = was.doubt if doubted_position(was) not in (None, position) else None
            # Half a pair may have had a partner that nobody saw.
            ruling = rule(
                was.target, cards, was.rules, doubt, final=was.status is Status.ILLEGAL and cards == was.cards
            )
            yield entries.Ruled(at, act.id, ruling, (act.seen or was.cards) if by_hand else None)
        case _:
            raise InputError(Message("word-card-gone"))


def rule_again(record: Record, rules: Rules) -> Iterator[Entry]:
    """New rules apply at once to the plays that still lie on the table."""
    for play in (pile.play for pile in record.table.row.values()):
        if play and not play.allowed and (was := play.ruling).rules != rules:
            ruling = rule(was.target, was.cards, rules, was.doubt, was.status is not Status.WAITING)
            yield entries.Ruled(play.round, play.id, ruling, play.seen)


def _play(played: Round, said: commands.Play, player: int | None, new_id: int, by_hand: bool) -> Iterator[Entry]:
    pile, cards, seen = _pile(played, said.pile), said.cards, None
    play = pile.play
    if not cards:
        raise InputError(Message("verdict-no-cards"))
    if not by_hand and _was_denied(played, said.pile, cards):
        return
    if play and not by_hand and play.id in played.vouched:
        # The camera goes on reading what the players have put right. Only a card that is added is news.
        read = play.seen or play.ruling.cards
        if len(cards) <= len(read):
            return
        cards, seen = (*play.ruling.cards[: len(read)], *cards[len(read) :]), cards
    ruling = rule(pile.card, cards, played.table.rules, said.doubt, said.final or by_hand)
    on_top = (
        play is not None
        and len(cards) > len(play.ruling.cards)
        and cards[: len(play.ruling.cards)] == play.ruling.cards
    )
    if play is None or (on_top and play.status is Status.LEGAL and ruling.status is not Status.LEGAL):
        beneath = len(play.ruling.cards) if play else 0
        yield Played(played.id, new_id, player, said.pile, ruling, beneath, seen)
        return
    if ruling != play.ruling:
        yield entries.Ruled(played.id, play.id, ruling, seen)
    if said.player not in (None, play.player) and (by_hand or play.id not in played.vouched):
        yield entries.Credited(played.id, play.id, said.player)


def _name_row_card(played: Round, pile: int, card: Card, new_id: int, by_hand: bool) -> Iterator[Entry]:
    acts = played.acts.values()
    told = any(isinstance(act, entries.Named) and act.pile == pile and not act.reread for act in acts)
    yield entries.Named(played.id, new_id, pile, card, reread=not by_hand)
    for play in acts if by_hand or not told else ():
        if isinstance(play, Played) and play.pile == pile:
            was = play.ruling
            doubt = None if was.doubt is Doubt.ROW_CARD else was.doubt
            final = was.status is Status.ILLEGAL and card == was.target
            yield entries.Ruled(played.id, play.id, rule(card, was.cards, was.rules, doubt, final), play.seen)


def _again(ruling: Ruling, doubt: Doubt | None) -> Ruling:
    return rule(ruling.target, ruling.cards, ruling.rules, doubt, final=True)


def _was_denied(played: Round, pile: int | None, cards: Cards | None = None) -> bool:
    """Whether the players struck out this move. Its cards may well lie there still."""
    return any(
        act.pile == pile and (cards is None or Counter(cards) <= Counter(act.seen or act.ruling.cards))
        if isinstance(act, Played)
        else isinstance(act, entries.Placed) and act.pile == pile and cards is None
        for act in played.struck.values()
        if act.id in played.vouched
    )


def _begins_a_turn(command: commands.OnTable, by_another: bool) -> bool:
    if isinstance(command, commands.Draw):
        return not command.owed
    return isinstance(command, commands.PassTurn) or (
        by_another and isinstance(command, commands.Play | commands.Place | commands.GiveTurn)
    )


def _begins_a_round(record: Record, command: commands.OnTable) -> bool:
    """A camera that is switched on between two rounds may miss the deal, but finds a row of other cards."""
    old = {card for pile in record.rounds[-1].table.row.values() for card in (pile.seen, *pile.played)}
    return isinstance(command, commands.Deal) or (
        isinstance(command, commands.SetRow) and not old >= set(command.cards)
    )


def _pile(played: Round, number: int) -> Pile:
    """A tap can arrive after its pile has gone."""
    if number not in played.table.row:
        raise InputError(Message("word-pile-gone"))
    return played.table.row[number]


def _tapped_pile(act_id: int, place: int = 0) -> int:
    """Below 0, so that it is none that the camera gives."""
    return -act_id * 1000 - place


def _tapped_piles(row: dict[int, Pile], cards: Cards, act_id: int) -> Iterator[int]:
    for place, card in enumerate(cards):
        kept = next((number for number, pile in row.items() if pile.card == card and not pile.plays), None)
        row.pop(kept or 0, None)
        yield kept or _tapped_pile(act_id, place)
