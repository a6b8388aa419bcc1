"""Rule on the cards that lie on each pile, as they come, change and go."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from companion.game.cards import Card
from companion.referee import events, questions
from companion.referee.board import NoticeBoard
from companion.referee.calls import Status, call_pile
from companion.referee.events import Played
from companion.referee.log import Log
from companion.referee.notices import Question
from companion.referee.row_pile import RowPile
from companion.referee.turns import Turns
from companion.table import happenings as saw
from companion.words import Message

Cards = tuple[Card | None, ...]

# When play moves on, half a pair has this long to turn out to have been finished and cleared.
_MOVED_ON_S = 2.5
# For this long after cards were laid out, more on the edge of the row may be the next loser's.
_SHOWING_S = 12.0
# An empty hand may have been counted as this many cards.
_MISCOUNTED = 2


class Plays:
    def __init__(self, log: Log, board: NoticeBoard, turns: Turns) -> None:
        self._log, self._board, self._turns = log, board, turns
        # By pile: how the camera last had it, and when half a pair on it was left behind.
        self._seen: dict[int, saw.PileChanged] = {}
        self._left_at: dict[int, float] = {}
        self._laid_from: dict[int, Sequence[float]] = {}
        self.shown_at = -math.inf

    def changed(self, seen: saw.PileChanged) -> None:
        number = seen.pile
        pile, self._seen[number] = self._log.state.row[number], seen
        reread = seen.faces[0].card not in (None, pile.read_as) and pile.card == pile.read_as
        if reread and seen.faces[0].card:
            self._log.add(events.CardCorrected(pile=number, position=0, card=seen.faces[0].card))
        cards = pile.corrected([face.card for face in seen.faces[1:]])
        if Counter(cards) == Counter(pile.played):
            if pile.play and not pile.allowed:
                self._look_again(number, pile.play, reread)
            return
        if cards == self.undone_on(number) and not pile.play:
            return
        if _is_finished(pile) and cards and Counter(cards) < Counter(pile.played) and not seen.revised:
            return  # a good pair is being picked up card by card
        self._left_at.pop(number, None)
        if not seen.revised and not Counter(pile.played) <= Counter(cards):
            self._board.settle(number)
        if not cards:
            self._take_back(number, seen.revised)
            if seen.revised:
                self._turns.never_mind()
        elif seen.revised and pile.play:
            self._rule(number, cards, pile.play.player, self._doubt(number, cards), revised=True)
        else:
            for other in self._log.state.row.keys() - {number}:
                if self._log.state.row[other].play and not (seen.unclear and cards[-1] == seen.faces[-2].card):
                    self._left_at.setdefault(other, self._log.time)
            doubt = self._doubt(number, cards)
            self._rule(number, cards, self._player(seen), doubt)

    def gone(self, seen: saw.PileGone) -> None:
        state, number = self._log.state, seen.pile
        pile, play = state.row[number], state.row[number].play
        waiting = play is not None and play.status is Status.WAITING and not pile.allowed
        if play is None and (state.is_stalled or self.undone_on(number)):
            pass  # the main piles are being dealt afresh, or the players have had their say
        elif (play is None or waiting) and (whole := self._completed(pile, seen)):
            self._rule(number, whole, play.player if play else self._turns.actor(seen.sides), None)
        elif play and waiting:
            doubt = self._board.doubts.get(number)
            if doubt or not seen.as_seen:
                asked = questions.was_it_finished(pile.card, play.cards[0])
                self._rule(number, play.cards, play.player, asked, final=True, announce=False)
                if not doubt or self._log.time - play.time < 2:
                    self._board.ask_later(asked, number)
            else:
                self._rule(number, play.cards, play.player, None, final=True)
        elif play is None and state.hand_size != 0 and not seen.after_gap and not self._is_showing:
            self._board.ask_later(questions.cleared_unseen(pile.card), number)
        elif play and play.status is Status.LEGAL and self._board.is_unclaimed(number) and not seen.after_gap:
            self._credit_whoever_cleared(number, play, seen.sides)
        self._board.settle(number)
        self._board.withdraw(number)
        self._seen.pop(number, None)
        self._laid_from.pop(number, None)
        self._left_at.pop(number, None)

    def tick(self) -> None:
        """A play is final once play has moved on from it, and half a pair is then a wrong number."""
        for number in [number for number, time in self._left_at.items() if self._log.time - time > _MOVED_ON_S]:
            del self._left_at[number]
            pile = self._log.state.row.get(number)
            if pile and pile.play and pile.play.status is Status.WAITING and not pile.allowed:
                doubt = self._board.doubts.get(number) or self._twin_doubt(number)
                self._rule(number, pile.played, pile.play.player, doubt, final=True)
            if not self._board.is_unclaimed(number):
                self._board.settle(number)

    def lose_sight(self) -> None:
        """A pair may be finished while nobody looks."""
        self._left_at = {}

    def tapped(self, number: int, cards: Cards, player: int | None) -> None:
        self._board.settle(number)
        if self._log.state.row[number].play:
            self._take_back(number)
        if cards:
            self._rule(number, cards, player, None, final=True)
            self._board.settle(number)

    def correct(self, word: events.CardCorrected) -> None:
        played = list(self._log.state.row[word.pile].played)
        if word.position:
            played[word.position - 1 : word.position] = [word.card]
        self.rule_again(word.pile, tuple(played), vouched=word.position)

    def rule_again(self, number: int, cards: Cards | None = None, vouched: int | None = None) -> None:
        """After the players have changed the rules, or named the card at the position `vouched`."""
        if play := self._log.state.row[number].play:
            if (seen := self._seen.get(number)) and vouched is not None:
                faces = tuple(replace(face, sure=face.sure or at == vouched) for at, face in enumerate(seen.faces))
                self._seen[number] = replace(seen, faces=faces)
            cards = cards or play.cards
            final = play.status is Status.ILLEGAL and cards == play.cards
            self._rule(number, cards, play.player, self._unsure_card(number, cards), final=final, revised=True)

    def confirm(self, number: int) -> None:
        """The players say that the pile is just as it was seen."""
        if play := self._log.state.row[number].play:
            self._rule(number, play.cards, play.player, None, final=True, revised=True)

    def refilled(self, number: int, refill: Card | None) -> None:
        """The players say that a pile was cleared. A doubtful card on top of it may have been its `refill`."""
        play = self._log.state.row[number].play
        if play is None or play.status is not Status.DOUBTFUL or refill is None or play.cards[-1] != refill:
            return
        if rest := play.cards[:-1]:
            asked = questions.was_it_finished(self._log.state.row[number].card, rest[0])
            self._rule(number, rest, play.player, asked, final=True, revised=True, announce=False)
        else:
            self._take_back(number, revised=True)

    def undone(self, struck: Sequence[events.Event]) -> None:
        row = self._log.state.row
        for number in {event.pile for event in struck if isinstance(event, Played | events.PlayAllowed)} & row.keys():
            self._board.withdraw(number, strike=True)
            if play := row[number].play:
                self._board.rule(
                    row[number].card, play, play.line or Message("sentences", parts=[play.reason]), None, False
                )

    def undone_on(self, number: int) -> Cards:
        """Cards that the camera saw on a pile and the players struck out. They may lie there still."""
        for event in reversed(self._log.all):
            if isinstance(event, Played) and event.pile == number and not event.by_hand:
                return () if self._log.state.row[number].play else event.cards
            if isinstance(event, events.RoundStarted) or (isinstance(event, events.CardAdded) and event.pile == number):
                break
        return ()

    @property
    def _is_showing(self) -> bool:
        """Whether hands may be being laid out for scoring, as far as the count of the last player's cards goes."""
        size = self._log.state.hand_size
        return size == 0 or (self._log.time - self.shown_at < _SHOWING_S and (size is None or size <= _MISCOUNTED))

    def _look_again(self, number: int, play: Played, reread: bool) -> None:
        """The same cards are read more or less surely, or their row card otherwise."""
        doubt = self._doubt(number, play.cards)
        if reread or (play.status is Status.DOUBTFUL and doubt is None and not play.by_hand):
            self._rule(number, play.cards, play.player, doubt, revised=True)
        elif play.status is Status.WAITING:
            self._board.doubts[number] = doubt

    def _credit_whoever_cleared(self, number: int, play: Played, sides: Sequence[float]) -> None:
        """It was not plain whose arm made this match, and whoever made it clears it."""
        if (player := self._turns.second_thought(play.player, self._laid_from[number], sides)) != play.player:
            self._rule(number, play.cards, player, None, revised=True)

    def _take_back(self, number: int, revised: bool = False) -> None:
        if play := self._log.state.row[number].play:
            self._board.withdraw(number, strike=revised)
            line = Message("call-taken-back")
            self._log.add(
                Played(
                    pile=number,
                    cards=(),
                    status=Status.LEGAL,
                    reason=str(line),
                    player=play.player,
                    line=line,
                    revised=revised,
                )
            )

    def _completed(self, pile: RowPile, seen: saw.PileGone) -> Cards | None:
        """The match that was made and cleared in one movement, if what was glimpsed of it makes one."""
        if seen.after_gap or (self._is_showing and not pile.play):
            return None
        for count in range(1, 3 - len(pile.played)):
            for more in combinations(seen.glimpsed, count):
                cards = (*pile.played, *reversed(more))
                if call_pile(pile.card, cards, self._log.state.rules).status is Status.LEGAL:
                    return cards
        return None

    def _twin_doubt(self, number: int) -> Question | None:
        """A card that lands squarely on its twin looks like no card at all."""
        pile = self._log.state.row[number]
        twins = call_pile(pile.card, pile.played * 2, self._log.state.rules).status is Status.LEGAL
        return questions.is_one_hidden(number, pile.card, pile.played[0]) if twins else None

    def _player(self, seen: saw.PileChanged) -> int | None:
        state = self._log.state
        play, seat = state.row[seen.pile].play, self._turns.seats.known(seen.side)
        if play:
            if play.status is Status.WAITING or seat is None:
                return self._turns.second_thought(play.player, self._laid_from.get(seen.pile, ()), seen.sides)
            return self._turns.actor(seen.sides)
        self._laid_from[seen.pile] = seen.sides
        if not seen.after_gap:
            self._say_what_was_left_undone(seat if self._turns.is_plain(seen.sides) else None, seen.pile)
        player = self._turns.actor(seen.sides)
        # A newcomer's arm has a seat only now.
        plain = self._turns.is_plain(seen.sides) and not seen.after_gap and seen.faces[0] != seen.faces[-1]
        self._board.wait_for_player(seen.pile, player is not None and not plain)
        return player

    def _say_what_was_left_undone(self, seat: int | None, number: int) -> None:
        """A match begins, by the player at `seat` if the arm was known."""
        state = self._log.state
        moved_on = seat is not None and state.player is not None and seat != state.player
        if not state.rules.refills_at_once and seat is not None and not moved_on and number in state.fresh_piles:
            self._board.ask(questions.same_turn(state.row[number].card))
        elif state.refills_due and (moved_on or not state.rules.refills_at_once):
            self._board.remind(Message("owed-refill"))
        elif moved_on and state.player is not None and state.so_far.placing:
            self._board.remind(Message("owed-placed-late", why=state.so_far.placing, name=state.players[state.player]))

    def _rule(
        self, number: int, cards: Cards, player: int | None, doubt: Question | None,
        final: bool = False, revised: bool = False, announce: bool = True,
    ) -> None:  # fmt: skip
        target = self._log.state.row[number].card
        if None in (target, *cards):
            doubt = questions.which_card(number, (target, *cards))
        call = call_pile(target, cards, self._log.state.rules, doubt.text if doubt else None, final)
        play = self._log.add(
            Played(
                pile=number, cards=cards, status=call.status, reason=str(call.reason), player=player, bonus=call.bonus,
                other_rules_allow=call.other_rules_allow, line=call.line, why=call.why, revised=revised,
            )
        )  # fmt: skip
        assert isinstance(play, Played)
        self._board.doubts[number] = doubt
        if call.status is Status.LEGAL:
            self.shown_at = -math.inf
        seen = self._seen.get(number)
        self._board.rule(target, play, call.reason, seen.picture_jpeg if seen else None, announce)

    def _doubt(self, number: int, cards: Cards) -> Question | None:
        state = self._log.state
        pile = state.row[number]
        if unsure := self._unsure_card(number, cards):
            return unsure
        a_hand = len(cards) > 2 and not pile.play and self._log.time - self.shown_at < _SHOWING_S
        # Somebody else lays cards by a match that nobody clears, made by a player who may have gone out with it.
        by_other = self._turns.seats.known(self._seen[number].side) not in (None, state.player)
        by_other &= self._seen[number].at_edge
        went_out = by_other and (state.hand_size or 0) <= _MISCOUNTED and any(map(_is_finished, state.row.values()))
        if (a_hand or went_out or self._is_showing) and not (pile.play and pile.play.status is not Status.DOUBTFUL):
            return questions.is_round_over(number, cards, state)
        if not self._seen[number].unclear:
            return None
        if call_pile(pile.card, cards, state.rules).status is Status.WAITING:
            return questions.is_one_hidden(number, pile.card, cards[0])
        return questions.was_it_played(number, pile.card, cards)

    def _unsure_card(self, number: int, cards: Cards) -> Question | None:
        seen, pile = self._seen.get(number), self._log.state.row[number]
        # Three cards are no match whatever their faces.
        if seen is None or len(cards) > 2:
            return None
        named = {read for read, _ in pile.corrections}
        for position, (face, card) in enumerate(zip(seen.faces, (pile.card, *cards), strict=False)):
            if card and not face.sure and face.card == card and not (position and card in named):
                return questions.is_it(number, position, card)
        return None


def _is_finished(pile: RowPile) -> bool:
    return pile.allowed or (pile.play is not None and pile.play.status is Status.LEGAL)
