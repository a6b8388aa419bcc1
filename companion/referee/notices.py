"""Fouls, questions and reminders. They are read off the record, so an undo or a correction takes them down."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.record import entries
from companion.record.count import Snag
from companion.record.entries import Cards, Doubt, Played, Status
from companion.record.rounds import Moment, Record
from companion.record.table import Table
from companion.referee import commands
from companion.referee.calls import call_of, doubted_position, named, question_of
from companion.referee.commands import Command
from companion.referee.prompts import prompts
from companion.words import Message

# A doubt waits this long before it is asked about, since a better look or the next move often settles it.
_ASKS_AFTER_S = 2.0
# What is said of cards that have left the table lapses after this long, or with the next move.
_LASTS_S = 15.0
_YES, _NO = Message("answer-yes"), Message("answer-no")


class Tone(StrEnum):
    FOUL = "foul"
    QUESTION = "question"
    REMINDER = "reminder"


@dataclass(frozen=True)
class Answer:
    """A button. It `says` commands as one tap, or lets the players `pick` the card at a move and position."""

    label: Message
    says: tuple[Command, ...] = ()
    pick: tuple[int, int] | None = None


@dataclass(frozen=True)
class Notice:
    """`key` stays the same for as long as it is the same matter, so that it is sounded once. `move` is a play's id."""

    key: str
    tone: Tone
    text: Message
    cards: Cards = ()
    answers: tuple[Answer, ...] = ()
    move: int | None = None


def notices(record: Record, still_s: float = 0.0) -> list[Notice]:
    """The oldest first. `still_s` is how long the camera has seen nothing happen."""
    played = record.round
    if played.count and played.count.snag:
        snag = played.count.snag
        return [Notice(f"snag-{played.id}-{snag.missing}-{snag.player}", Tone.QUESTION, asking_for(snag, record))]
    if played.ended or played.count or record.sheet.over:
        return []
    history = played.history
    lying = {pile.play.id for pile in played.table.row.values() if pile.play}
    moves = [0, 0, *(place for place, moment in enumerate(history) if isinstance(moment.act, entries.Move))]
    said: list[Notice] = []
    for place, moment in enumerate(history):
        is_news = place >= moves[-1] and still_s < _LASTS_S
        if isinstance(moment.act, Played) and (is_news or moment.act.id in lying):
            # Ids may still shift while the story is open; piles do not.
            nth = sum(isinstance(one.act, Played) and one.act.pile == moment.act.pile for one in history[:place])
            said += _of_play(moment.act, f"{played.id}-{moment.act.pile}-{nth}", still_s)
        # A whole play has been missed, which is said even if the game goes straight on.
        if isinstance(act := moment.act, entries.Cleared) and act.unseen and place >= moves[-2] and still_s < _LASTS_S:
            said += _of_missed_play(act, moment.before)
        if is_news and still_s >= _ASKS_AFTER_S and not moment.step.by_hand:
            said += _in_passing(moment, record)
    for prompt in prompts(record)[:1]:
        if prompt.patience_s is not None and still_s > prompt.patience_s:
            key = f"{prompt.kind}-{played.id}-{played.table.turn}-{prompt.pile}"
            said.append(Notice(key, Tone.REMINDER, prompt.text))
    return said


def asking_for(snag: Snag, record: Record) -> Message:
    name = Message("snag-everybody") if snag.player is None else record.sheet.names[snag.player]
    return Message(f"snag-{snag.missing}", name=name)


def _of_play(play: Played, key: str, still_s: float) -> Iterator[Notice]:
    ruling, cards = play.ruling, (play.ruling.target, *play.ruling.cards)
    if play.taken_back:
        return
    if play.status is Status.ILLEGAL:
        text = Message("call-foul", line=call_of(ruling).line, count=len(play.cards))
        yield Notice(f"foul-{key}", Tone.FOUL, text, cards, move=play.id)
    elif play.status is Status.DOUBTFUL or (play.status is Status.WAITING and ruling.doubt and still_s > _ASKS_AFTER_S):
        yield Notice(f"ask-{key}", Tone.QUESTION, question_of(ruling), cards, answers_to(play), play.id)


def answers_to(play: Played) -> tuple[Answer, ...]:
    ruling, as_seen = play.ruling, (commands.Confirm(play.id),)
    if (position := doubted_position(ruling)) is not None:
        if (card := (ruling.target, *ruling.cards)[position]) is None:
            return (Answer(Message("choose-a-card"), pick=(play.id, position)),)
        yes = Answer(_YES, (commands.CorrectCard(play.id, position, card),))
        return yes, Answer(Message("answer-other-card"), pick=(play.id, position))
    if ruling.doubt in (Doubt.HIDDEN, Doubt.FINISHED_UNSEEN):
        return Answer(Message("answer-name-it"), pick=(play.id, len(ruling.cards) + 1)), Answer(_NO, as_seen)
    if ruling.doubt is Doubt.ROUND_OVER:
        return Answer(_YES, (commands.Strike(play.id), commands.EndRound())), Answer(_NO, as_seen)
    dealt_over = (
        commands.CorrectCard(play.id, len(ruling.cards), None), commands.Clear(play.pile),
        commands.Refill(ruling.cards[-1]),
    )  # fmt: skip
    return Answer(_YES, as_seen), Answer(Message("answer-new-row-card"), dealt_over)


def _of_missed_play(cleared: entries.Cleared, before: Table) -> Iterator[Notice]:
    if pile := before.row.get(cleared.pile):
        text = Message("ask-cleared-unseen", target=named(pile.card))
        yield Notice(f"unseen-{cleared.round}-{cleared.pile}", Tone.QUESTION, text, (pile.card,))


def _in_passing(moment: Moment, record: Record) -> Iterator[Notice]:
    """What rests on an inferred turn or hand size, and so is never a foul."""
    act, before = moment.act, moment.before
    match act:
        case entries.Placed(doubted=True):
            text = Message("ask-due", card=named(act.card), bonuses=before.rules.has_bonuses)
            answer = Answer(Message("answer-discards"), (commands.MarkDiscards(act.pile),))
            yield Notice(f"due-{act.round}-{act.pile}", Tone.QUESTION, text, (act.card,), (answer,))
        case Played(player=int(), is_match=True) if before.player is not None and act.pile in before.row:
            pile, key = before.row[act.pile], f"turn-{act.round}-{act.pile}"
            is_same_turn = act.player == before.player and moment.after.turn == before.turn
            if is_same_turn and not pile.plays and not before.may_match(pile):
                yield Notice(key, Tone.QUESTION, Message("ask-same-turn", target=named(pile.card)), (pile.card,))
            elif act.player != before.player and before.moved and (why := before.so_far.placing):
                text = Message("owed-placed-late", why=why, name=record.sheet.names[before.player])
                yield Notice(key, Tone.REMINDER, text)
