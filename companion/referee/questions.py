"""What the referee asks when it is unsure. Each question names its cards and has buttons that answer it."""

from collections.abc import Sequence

from companion.game.cards import Card
from companion.referee import events, taps
from companion.referee.notices import Answer, Question
from companion.referee.state import TableState
from companion.words import Message

Cards = Sequence[Card | None]

_YES, _NO = Message("answer-yes"), Message("answer-no")


def is_it(pile: int, position: int, card: Card) -> Question:
    yes = Answer(_YES, events.CardCorrected(pile=pile, position=position, card=card))
    return Question(
        Message("ask-is-it", card=card), (card,), (yes, Answer(Message("answer-other-card"), pick=(pile, position)))
    )


def which_card(pile: int, cards: Cards) -> Question:
    """`cards` run from the row card up, and one of them could not be named."""
    return Question(
        Message("ask-unread"), tuple(cards), (Answer(Message("choose-a-card"), pick=(pile, cards.index(None))),)
    )


def is_one_hidden(pile: int, target: Card | None, card: Card | None) -> Question:
    answers = Answer(Message("answer-name-it"), pick=(pile, 2)), Answer(_NO, taps.AsSeen(pile))
    return Question(Message("ask-hidden", card=_named(card), target=_named(target)), (target, card), answers)


def was_it_played(pile: int, target: Card | None, cards: Cards) -> Question:
    text = Message("ask-played", cards=[_named(card) for card in cards], target=_named(target))
    new = Answer(Message("answer-new-row-card"), taps.Clear(pile, cards[-1]))
    return Question(text, (target, *cards), (Answer(_YES, taps.AsSeen(pile)), new))


def is_round_over(pile: int, cards: Cards, state: TableState) -> Question:
    over = Answer(_YES, events.RoundEnded(winner=state.player if state.hand_size == 0 else None))
    text = Message("ask-round-over", cards=[_named(card) for card in cards])
    return Question(text, tuple(cards), (over, Answer(_NO, taps.AsSeen(pile))))


def was_it_finished(target: Card | None, card: Card | None) -> Question:
    return Question(Message("ask-finished", card=_named(card), target=_named(target)), (target, card))


def cleared_unseen(target: Card | None) -> Question:
    return Question(Message("ask-cleared-unseen", target=_named(target)), (target,))


def same_turn(target: Card | None) -> Question:
    return Question(Message("ask-same-turn", target=_named(target)), (target,))


def was_it_due(pile: int, card: Card | None, state: TableState) -> Question:
    text = Message("ask-due", card=_named(card), bonuses=state.rules.has_bonuses)
    return Question(text, (card,), (Answer(Message("answer-discards"), events.DiscardsMarked(pile=pile)),))


def _named(card: Card | None) -> Card | Message:
    return card or Message("unknown-card")
