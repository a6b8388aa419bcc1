"""Follow the hints through whole rounds with no camera, by the page's own buttons, beside the strict engine."""

from collections import Counter
from random import Random

import pytest

from companion.coach.plans import actions_for, play_plan
from companion.game import HOUSE, MATTEL
from companion.game.round import Round
from companion.game.seating import Chair
from companion.game.turn import Match, Pass
from companion.hints.onlooker import shown_to
from companion.hints.request import Phase
from companion.lab.sparring import greedy
from companion.referee import commands
from tests.coach.claims import check_advice
from tests.hint_page import HintPage

NAMES = ("Ann", "Bo", "Cy")


class Kitchen:
    """The engine holds the real cards. Those with a page do just what it says, and the others tell it nothing."""

    def __init__(self, running, round_, pages):
        self.night, self.round, self.pages = running.night, round_, pages
        self.said = Counter()

    def play_out(self):
        for seat, page in self.pages.items():
            page.give_hand(self.round.hands[seat])
        while self.round.winner is None:
            if page := self.pages.get(self.round.player):
                self.coached_turn(page)
            else:
                play_plan(self.round, greedy(self.round.turn, self.round.opponents))
        if page := self.pages.get(self.round.winner):
            assert "You win the round" in page.text

    def coached_turn(self, page):
        round_, seat = self.round, self.round.player
        self.name_new_cards(page, seat)
        if page.situation.phase is Phase.ADVICE and Counter(page.situation.row) != Counter(round_.row):
            assert round_.rules.stall_circuits  # only a fresh deal of the row goes untold
            assert len(self.pages) > 1
            page.tap("My turn is over")
        if page.situation.phase is Phase.ROW:
            page.taps, same = 0, self.has_the_row(page)
            page.start_turn(() if same else round_.row)
            assert page.taps <= max(3, len(round_.row) + 1)
        while round_.player == seat and round_.winner is None:
            self.follow_hint(page, seat)

    def follow_hint(self, page, seat):
        round_, situation = self.round, page.situation
        turn, real = situation.turn, round_.turn
        assert (Counter(turn.hand), turn.drawn, turn.matched) == (Counter(real.hand), real.drawn, real.matched)
        assert self.has_the_row(page)
        assert all(size in (None, real) for size, real in zip(situation.opponents, round_.opponents, strict=False))
        shown = shown_to(seat if self.night.now.sheet else None, self.night.now.record.round)
        self.said.update(check_advice(turn, situation.opponents, shown, situation.advice))
        assert str(situation.advice.best.line) in page.text
        actions = actions_for(turn, situation.advice.best.plan)
        turned_up, taken = [], round_._take
        round_._take = lambda count: turned_up.extend(cards := taken(count)) or cards
        for action in actions:
            round_.play(self.at_the_table(action, turn))
        del round_._take
        page.taps = 0
        page.tap("I played this")
        while page.situation.phase in (Phase.REFILL, Phase.NEW_CARD):
            page.pick([turned_up.pop(0)])
        assert page.taps <= 3
        if ending := page.situation.ending:
            assert ending.steps == tuple(round_.turn.legal_actions()) == (Pass(),) or round_.player != seat
            assert str(ending.line) in page.text
            if round_.player == seat:
                round_.play(Pass())
        assert round_.winner is not None or page.situation.on_turn == (round_.player == seat)
        self.said[page.situation.phase] += 1

    def at_the_table(self, action, turn):
        """The page may list the row in another order."""
        if not isinstance(action, Match):
            return action
        target = turn.row[action.pile]
        twins = [pile for pile, card in enumerate(self.round.row) if card == target]
        return Match(twins[turn.row[: action.pile].count(target)], action.cards)

    def has_the_row(self, page):
        row, real = page.situation.row, self.round.row
        return Counter(row) == Counter(real) and (
            not self.round.rules.has_extra_piles or Counter(row[:2]) == Counter(real[:2])
        )

    def name_new_cards(self, page, seat):
        """Drawn for somebody's double bonus. The page asks for them if that was told, and otherwise they are added."""
        for card in (Counter(self.round.hands[seat]) - Counter(page.situation.hand.cards)).elements():
            if len(self.pages) == len(self.round.hands):
                assert page.situation.phase is Phase.NEW_CARD
            elif page.situation.phase is not Phase.NEW_CARD:
                if "Show my hand" in page.text:
                    page.tap("Show my hand")
                page.tap("Add a card to your hand")
            page.pick([card])
            self.said["bonus draw"] += 1


@pytest.mark.parametrize("rules", [HOUSE, MATTEL], ids=["house", "mattel"])
@pytest.mark.parametrize("coached", ["everybody", "one of three", "one, with no game"])
def test_following_the_hints_is_legal_and_every_sentence_is_true(running, rules, coached):
    night, rng, said = running.night, Random(f"hints {coached}"), Counter()
    seats = 2 if coached == "everybody" else 3
    if "no game" in coached:
        night.tell(commands.ChangeRules(rules))
        pages = {0: HintPage(running)}
    else:
        night.new_game([Chair(name) for name in NAMES[:seats]], rules)
        pages = {seat: HintPage(running, NAMES[seat]) for seat in ([0, 1] if seats == 2 else [1])}
    for _ in range(2):
        dealer = night.now.record.round.dealer if night.now.sheet else 2
        kitchen = Kitchen(running, Round.deal(rules, seats, dealer, rng), pages)
        kitchen.play_out()
        said += kitchen.said
        if night.now.sheet:
            night.tell(commands.RemoveRound(night.now.record.round.id))
    assert said["put"] > 5
    assert said["draw"]
    assert said[Phase.ROW]
