"""Random evenings, held against a model that is too simple to be wrong in the same way."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.errors import InputError
from companion.game import HOUSE, entries
from companion.live.night import GameNight
from companion.game.seating import Chair, seat
from companion.storage.games import SavedGames
from tests.saved_games import count

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


class Model:
    """People are numbered as they first come. Whoever leaves keeps their chair, and comes back to it."""

    def __init__(self):
        self.names, self.chairs, self.gone, self.out = dict(enumerate(NAMES[:3])), [0, 1, 2], set(), set()
        self.rounds, self.target, self.ended = {}, 100, False

    @property
    def seats(self):
        return [person for person in self.chairs if person not in self.gone]

    def totals(self):
        won = sum((Counter({winner: points}) for winner, points in self.rounds.values()), Counter())
        return {person: won[person] for person in {*self.seats, *(winner for winner, _ in self.rounds.values())}}

    def over(self):
        return self.ended or max(self.totals().values()) >= self.target

    def winners(self):
        best = max(self.totals().values())
        return {person for person, total in self.totals().items() if self.over() and total == best > 0}

    def dealer(self):
        due = self.chairs.index(list(self.rounds.values())[-1][0] if self.rounds else 0)
        return next(person for person in (self.chairs * 2)[due:] if person not in self.gone | self.out)


class Evening:
    """Each step does one thing both to the game night and to the model."""

    def __init__(self, rng):
        self.rng, self.model, self.counted = rng, Model(), None
        self.games = SavedGames(None)
        self.night = GameNight(None, self.games)  # nothing is read from a picture
        self.night.new_game([Chair(name, deals=name == "Ann") for name in NAMES[:3]], HOUSE)

    def reseat(self, newcomer=None):
        model = self.model
        chairs = [
            Chair(model.names[person], None if person == newcomer else person, person not in model.out)
            for person in model.seats
        ]
        self.night.write(seat(chairs, replace(HOUSE, target=model.target), self.night.sheet))

    def spare_player(self):
        """Somebody without whom two still play."""
        playing = set(self.model.seats) - self.model.out
        return self.rng.choice([person for person in self.model.seats if len(playing - {person}) >= 2] or [None])

    def join(self):
        model = self.model
        if len(model.seats) < 6:
            name = self.rng.choice([name for name in NAMES if name not in map(model.names.get, model.seats)])
            person = next((person for person in model.names if model.names[person] == name), len(model.names))
            if person not in model.names:
                model.chairs.insert(model.chairs.index(self.rng.choice(model.seats)) + 1, person)
            model.names[person] = name
            model.gone.discard(person)
            self.reseat(newcomer=person)

    def leave(self):
        if (person := self.spare_player()) is not None:
            self.model.gone.add(person)
            self.model.out.discard(person)
            self.reseat()

    def rename(self):
        self.model.names[self.rng.choice(self.model.seats)] = f"Guest {self.rng.random():.9f}"
        self.reseat()

    def sit_out_or_in(self):
        if (person := self.spare_player()) is not None:
            self.model.out ^= {person}
            self.reseat()

    def change_target(self):
        self.model.target = self.rng.choice([50, 100, 300, 1000])
        self.reseat()

    def count(self):
        if not self.model.over():
            self.counted = (self.rng.choice(sorted(set(self.model.seats) - self.model.out)), self.rng.randint(0, 60))
            self.tally = count(self.night, *self.counted)

    def score(self):
        if self.counted is None:
            self.count()
        if self.counted and self.model.over():
            with pytest.raises(InputError, match="over"):
                self.night.save_round(self.tally)
        elif self.counted:
            self.night.save_round(self.night.tally)
            self.model.rounds[self.tally.round_id], self.counted = self.counted, None

    def edit(self):
        if self.model.rounds:
            round_id = self.rng.choice(list(self.model.rounds))
            winner, points = self.rng.choice(list(self.model.names)), self.rng.randint(0, 120)
            self.model.rounds[round_id] = (winner, points)
            self.night.write(entries.RoundEdited(round_id=round_id, winner=winner, points=points))

    def remove(self):
        if self.model.rounds:
            round_id = self.rng.choice(list(self.model.rounds))
            del self.model.rounds[round_id]
            self.night.write(entries.RoundRemoved(round_id=round_id))

    def end_or_reopen(self):
        self.model.ended = not self.model.ended and self.rng.random() < 0.5
        self.night.write(entries.GameEnded() if self.model.ended else entries.GameReopened())

    def restart(self):
        self.night.flush()
        self.night = GameNight(None, self.games)


STEPS = "join leave rename sit_out_or_in change_target count score score score edit remove end_or_reopen restart"


@pytest.mark.parametrize("seed", range(15))
def test_totals_dealer_and_winner_follow_the_model(seed):
    evening, done = Evening(Random(seed)), []
    for step in evening.rng.choices(STEPS.split(), k=60):
        getattr(evening, step)()
        done.append(step)
        model, night, sheet = evening.model, evening.night, evening.night.sheet
        assert (sheet.totals, sheet.names) == (model.totals(), model.names), done
        assert (sheet.dealer, sheet.over, set(sheet.winners)) == (model.dealer(), model.over(), model.winners()), done
        assert (night.tally and (night.tally.winner, night.tally.points)) == (
            None if sheet.over else evening.counted
        ), done
        playing = tuple(model.names[person] for person in model.seats if person not in model.out)
        assert night.table.snapshot().state.players == playing, done
    evening.night.close()
