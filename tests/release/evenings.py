"""Have a release of format 1 play disorderly evenings and save them. `files/evenings.zip` was made so:

PYTHONPATH=<checkout of c18ceef> python tests/release/evenings.py play OUT/c18ceef 6
PYTHONPATH=<checkout of 3b991bb> python tests/release/evenings.py play OUT/3b991bb 8
PYTHONPATH=<checkout of 3b991bb> python tests/release/evenings.py show OUT/c18ceef OUT/3b991bb
"""

import io
import json
import os
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random


def answers(*arguments):
    from companion.cli.main import run

    with redirect_stdout(io.StringIO()) as printed:
        run([*arguments, "--json"])
    return [json.loads(line) for line in printed.getvalue().splitlines()]


def show(home):
    os.environ["DOS_COMPANION_HOME"] = str(home)
    games = [game | {"shown": answers("games", "show", game["id"])} for game in answers("games", "list")]
    (home / "games.json").write_text(json.dumps(games))


def play(home, games):
    from companion.live.night import GameNight
    from companion.storage.exchange import export_json
    from companion.storage.games import SavedGames

    night = GameNight(None, SavedGames(home / "games.sqlite3"))
    for seed in range(games):
        evening = Evening(night, Random(seed))
        for step in range(150):
            with suppress(ValueError, IndexError):
                evening.step()
            if (seed, step) == (0, 90):
                getattr(night, "flush", list)()
                (home / "earlier.json").write_bytes(export_json(night.games))
        if evening.is_later and seed % 2 and not night.sheet.over:
            evening.count()
    getattr(night, "flush", list)()
    (home / "export.json").write_bytes(export_json(night.games))
    night.close()


class Evening:
    def __init__(self, night, rng):
        from companion.live.seating import Chair

        from companion.game import HOUSE, MATTEL

        self.night, self.rng, self.piles, self.time = night, rng, count(1), count()
        self.is_later = hasattr(night, "recount")
        names = rng.sample(["Ann", "Bo", "*Zoë*", "李"], rng.randint(2, 4))
        night.new_game([Chair(name) for name in names], replace(rng.choice([HOUSE, MATTEL]), target=300))

    def step(self):
        from companion.game import FACES, judge
        from companion.referee import events

        rng, night, tell = self.rng, self.night, self.night.table.tell
        state = night.table.snapshot().state
        roll, seat = rng.random(), rng.randrange(len(state.players))
        if state.between_rounds or not state.row:
            self.deal({next(self.piles): rng.choice(FACES) for _ in range(2)})
            return
        number, pile = rng.choice(list(state.row.items()))
        if roll < 0.3:
            fitting = [card for card in FACES if judge(pile.card, [*pile.played, card], state.rules).legal]
            self.lay(number, (*pile.played, rng.choice(fitting if fitting and rng.random() < 0.6 else FACES))[:3])
        elif roll < 0.36 and pile.played:
            self.lay(number, pile.played[:-1])
        elif roll < 0.6 and pile.played:
            self.clear(number, rng.choice(FACES))
        elif 0.6 < roll < 0.84:
            corrected = events.CardCorrected(pile=number, position=rng.randrange(2), card=rng.choice(FACES))
            words = [events.Drew(player=seat), events.TurnPassed(player=seat), events.PlayAllowed(pile=number)]
            tell(rng.choice([*words, corrected, events.Undone(), events.CallMissed(player=seat)]))
        elif 0.84 < roll < 0.9 and self.is_later:
            self.by_hand(number, seat)
        elif roll > 0.93:
            self.on_the_sheet()

    def see(self, *happenings):
        self.night.table._follower.referee.see(happenings, next(self.time))
        self.night.table._publish()

    def log(self, *events):
        for event in events:
            self.night.table._referee._log.add(event)

    def deal(self, row):
        from companion.referee import events
        from companion.table import happenings as saw

        if self.is_later:
            self.see(saw.RowSeen({number: saw.Face(card) for number, card in row.items()}, dealt=True))
            return
        self.log(events.RoundStarted(dealer=0), events.RowRead(piles=tuple(row), cards=tuple(row.values())))

    def lay(self, number, cards):
        from companion.referee import events
        from companion.referee.calls import Status, call_pile
        from companion.table import happenings as saw

        state, rng = self.night.table.snapshot().state, self.rng
        if self.is_later:
            faces = tuple(saw.Face(card, rng.random() < 0.9) for card in (state.row[number].read_as, *cards))
            side = rng.randrange(len(state.players)) * 360 / len(state.players)
            self.see(saw.PileChanged(number, faces, rng.random() < 0.1, rng.random() < 0.1, sides=(side,)))
            return
        call = call_pile(state.row[number].card, cards, state.rules) if cards else None
        how = {"status": call.status, "reason": call.reason, "bonus": call.bonus} if call else {}
        how = {"status": Status.LEGAL, "reason": "Taken back."} | how
        self.log(events.Played(pile=number, cards=cards, player=state.player, **how))

    def clear(self, number, refill):
        from companion.referee import events
        from companion.table import happenings as saw

        if self.is_later:
            gone = [saw.PileGone(number, as_seen=True), *[saw.PileBack(number)] * (self.rng.random() < 0.1)]
            self.see(*gone, saw.PileAdded(next(self.piles), saw.Face(refill)))
            return
        self.log(
            events.Cleared(pile=number),
            events.CardAdded(pile=next(self.piles), card=refill, from_hand=False, player=None),
        )

    def by_hand(self, number, seat):
        from companion.review.correcting import with_card, with_player
        from companion.review.moves import list_deals

        from companion.game import FACES
        from companion.referee import events, taps

        rng, now = self.rng, self.night.table.snapshot()
        deals = list_deals(now.log)
        move, card = rng.choice([move for deal in deals[-2:] for move in deal.moves]), rng.choice(FACES)
        words = [taps.Play(number, (card,), seat), taps.Place(card, seat), events.DiscardsMarked(pile=number)]
        words += [with_player(move, seat, deals[-1], now.state)] if len(move.players) == len(now.state.players) else []
        words += [with_card(move, 1, card, deals[-1], now.state)] if move.cards else []
        self.night.table.tell(rng.choice(words))

    def count(self):
        from companion.scoring.tally import Tally

        from companion.game import FACES

        night = self.night
        winner, loser = self.rng.sample([seat.player for seat in night.sheet.playing], 2)
        night.start_scoring()
        night.recount(night.tally.round_id, Tally.choose_winner, winner)
        for card in self.rng.sample(FACES, 3):
            night.recount(night.tally.round_id, Tally.tap_in, loser, card)

    def on_the_sheet(self):
        from companion.game import FACES, points
        from companion.live.night import entries

        rng, night = self.rng, self.night
        sheet, roll = night.sheet, rng.random()
        if roll < 0.5 and self.is_later:
            self.count()
            night.save_round(night.tally)
        elif roll < 0.5:
            night.start_scoring()
            winner, cards = rng.choice(sheet.playing).player, tuple(rng.sample(FACES, 3))
            night.write(
                entries.RoundScored(round_id=night.tally.round_id, winner=winner, points=points(cards), cards=cards)
            )
            night.tally = None
            night.deal()
        elif roll < 0.6:
            night.abandon_round()
        elif roll < 0.7:
            night.write(entries.RoundRemoved(round_id=rng.choice(sheet.rounds).round_id))
        elif roll < 0.8:
            night.write(entries.RoundEdited(round_id=rng.choice(sheet.rounds).round_id, winner=0, points=11))
        elif not any(pile.play for pile in night.table.snapshot().state.row.values()):
            first, *others = sheet.seats
            night.write(entries.Seated(rules=sheet.rules, seats=(*others, replace(first, name=f"{first.name}2"))))


if __name__ == "__main__":
    if sys.argv[1] == "play":
        play(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        for folder in sys.argv[2:]:
            show(Path(folder))
