"""Whatever happens in whatever order, the saved game is the live one, and Undo puts back just what was there."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.errors import InputError
from companion.game import HOUSE, MATTEL, parse_cards
from companion.game.seating import Chair
from companion.live.night import GameNight
from companion.record.count import Count, Missing, Snag
from companion.record.entries import Doubt
from companion.referee import commands as say
from companion.referee.notices import notices
from companion.review.highlights import recap
from companion.review.transcript import transcript
from companion.storage.exchange import export_json, import_json
from companion.storage.games import SavedGames
from tests.saved_games import scoring

CARD = st.sampled_from(parse_cards("R1 R3 R4 R7 G3 G7 B4 R# W2"))
CARDS = st.lists(CARD, min_size=1, max_size=3).map(tuple)
ANY = st.integers(0, 11)
RULES = st.sampled_from([replace(rules, target=150) for rules in (HOUSE, MATTEL)])
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def state(record):
    """All that a page could show. A round that holds nothing yet is as good as none."""
    rounds = [
        (one.id, one.number, one.dealer, one.acts, one.ended, one.count, one.score, one.removed, one.table)
        for one in record.rounds
        if one.acts or one.count or one.score
    ]
    return record.sheet, rounds, record.table, notices(record)


def pick(things, number):
    things = list(things)
    return things[number % len(things)] if things else 0


class AnyEvening(RuleBasedStateMachine):
    @initialize(rules=RULES)
    def begin(self, rules):
        self.games, self.piles = SavedGames(None), count(1)
        self.night = GameNight(None, self.games)  # nothing is read from a picture
        self.night.new_game([Chair(name, deals=name == "Ann") for name in NAMES[:3]], rules)
        self.deal(parse_cards("R7 B4"), by_camera=True)

    def teardown(self):
        self.night.close()

    @property
    def record(self):
        return self.night.now.record

    def player(self, number):
        return pick(self.record.table.players, number)

    def say(self, *said, by_camera=False, try_undo=False):
        if by_camera:
            self.night.see(*said)
            return
        before = self.record
        with suppress(InputError):
            self.night.tell(*said)
        if self.record.steps == before.steps:
            assert state(self.record) == state(before)
        elif try_undo and self.record.steps[-1].undoable:
            self.night.tell(say.Undo(self.night.now.undo.step))
            assert state(self.record) == state(before)

    @rule(row=st.lists(CARD, min_size=2, max_size=3), by_camera=st.booleans())
    def deal(self, row, by_camera):
        piles = tuple(next(self.piles) for _ in row) if by_camera else None
        self.say(*[say.Deal()] * by_camera, say.SetRow(tuple(row), piles), by_camera=by_camera)

    @rule(
        pile=ANY,
        cards=CARDS,
        who=ANY,
        doubt=st.none() | st.sampled_from(Doubt),
        by_camera=st.booleans(),
        undo=st.booleans(),
    )
    def play(self, pile, cards, who, doubt, by_camera, undo):
        before, play = self.record, say.Play(pick(self.record.table.row, pile), cards, self.player(who), doubt)
        self.say(play, by_camera=by_camera, try_undo=undo)
        if by_camera and undo and self.record.last_id > before.last_id:
            self.night.tell(say.Undo(self.night.now.undo.step))
            self.say(play, by_camera=True)
            assert state(self.record) == state(before)

    @rule(kind=ANY, pile=ANY, card=CARD, who=ANY, by_camera=st.booleans(), undo=st.booleans())
    def on_the_table(self, kind, pile, card, who, by_camera, undo):
        pile, who, new = pick(self.record.table.row, pile), self.player(who), next(self.piles) if by_camera else None
        said = [
            [say.Clear(pile), say.Refill(card, new)], [say.Draw(who)], [say.Draw(who, owed=True)], [say.TakeBack(pile)],
            [say.Place(card, who, new)], [say.MissCall(who)], [say.GiveTurn(who)], [say.NameRowCard(pile, card)],
            [say.MarkDiscards(pile)], [say.EndRound(who)], [say.PlayOn()], [say.SetHand(who, 2)],
        ]  # fmt: skip
        self.say(*said[kind], by_camera=by_camera, try_undo=undo)

    @rule(kind=ANY, move=ANY, position=st.integers(0, 3), card=st.none() | CARD, who=ANY, undo=st.booleans())
    def correct(self, kind, move, position, card, who, undo):
        move = pick((one.act.id for played in self.record.rounds for one in played.moves), move)
        said = [say.CorrectCard(move, position, card), say.Credit(move, self.player(who)), say.Allow(move)]
        self.say(pick([*said, say.Confirm(move), say.Strike(move)], kind), try_undo=undo)

    @rule()
    def undo(self):
        if offered := self.night.now.undo:
            self.night.tell(say.Undo(offered.step))
            assert self.night.now.undo is None or self.night.now.undo.step != offered.step

    @rule(names=st.permutations(NAMES), size=st.integers(2, 4), sits_out=ANY, rules=RULES)
    def change_seats(self, names, size, sits_out, rules):
        sheet = self.record.sheet
        self.say(
            say.SeatPlayers(tuple(Chair(name, playing=at != sits_out) for at, name in enumerate(names[:size])), rules)
        )
        assert {player: self.record.sheet.totals[player] for player in sheet.totals} == sheet.totals

    @rule(who=ANY, cards=CARDS, snag=st.booleans())
    def show_hands(self, who, cards, snag):
        hands = {player: cards for player in self.record.table.players if player != self.player(who)}
        before = self.record.sheet.totals
        self.say(say.ShowHands(self.player(who), hands, Snag(Missing.CARDS) if snag else None), by_camera=True)
        assert not snag or sum(self.record.sheet.totals.values()) <= sum(before.values())

    @rule(kind=ANY, which=ANY, who=ANY, points=st.integers(0, 60), card=CARD, undo=st.booleans())
    def on_the_sheet(self, kind, which, who, points, card, undo):
        record, who = self.record, self.player(who)
        new, old = record.to_score.id, pick((played.id for played in record.rounds), which)
        moves = {played.id: played.acts for played in record.rounds if played.has_moves}
        said = [
            scoring(new, who, points), [say.StartCount(new), say.Recount(new, Count.tap_in, (who, card))],
            [say.EditScore(old, who, points)], [say.RemoveRound(old)], [say.PutBack(old)],
        ]  # fmt: skip
        self.say(*pick(said, kind), try_undo=undo)
        assert {played.id: played.acts for played in self.record.rounds if played.has_moves} == moves

    @rule(through_an_export=st.booleans())
    def restart(self, through_an_export):
        before, game_id = self.record, self.night.now.game_id
        games = SavedGames(None, copy_of=None if through_an_export else self.games)
        if through_an_export:
            import_json(games, b"".join(export_json(self.games)), "backup.json")
            games.remember("open_game", game_id)
        self.night.close()
        self.games, self.night = games, GameNight(None, games)
        assert (self.night.now.game_id, state(self.record)) == (game_id, state(before))

    @invariant()
    def the_saved_game_is_the_live_one(self):
        now = self.night.now
        assert state(self.games.record(now.game_id)) == state(now.record)

    @invariant()
    def it_adds_up_and_can_be_told(self):
        record, won = self.record, Counter()
        for played in record.rounds:
            if played.score and not played.removed:
                won[played.score.winner] += played.score.points
        assert +Counter(record.sheet.totals) == +won
        assert record.table.on_turn in (*record.table.players, None)
        told = [*transcript(record), *recap(record), *self.night.now.prompts, *notices(record, 30)]
        assert all(str(one.text) for one in told)
        assert self.night.now.undo is None or str(self.night.now.undo.label)


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(
    max_examples=60, stateful_step_count=50, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
