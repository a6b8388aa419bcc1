"""A pause, a restart, an outage or "read again" at any moment of one game, in front of the real tracker."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from companion.referee.log import standing

from companion.game import HOUSE, parse_card
from companion.live.follower import Follower
from companion.referee import events
from companion.referee.notices import Notice
from companion.storage.games import Line
from tests.tables import ANN, BO, ScriptedTable

# The players say that the red 7 is a red 9 and the green 3 a green 4, and they allow the red 8 on the yellow 5.
MATCHES = ["R9 G9", "B4 G4", "Y8 B3 B5", "Y5 R8"]
LAST_ROW = "G6 R1"
KINDS = ["pause", "restart", "outage", "read again"]
# Shorter than any match lies open.
LONGEST_HARMLESS_GAP_S = 0.7


def film():
    table = ScriptedTable(None, row="")
    table.frames = []
    table.deal("R7 B4")
    for seat, place, visits, refill in (
        (ANN, 0, "G9", "Y8"),
        (BO, 1, "G3", "Y5"),
        (ANN, 0, "B3 B5", "G6"),
        (BO, 1, "R8", "R1"),
    ):
        for card in visits.split():
            table.match(seat, place, card)
        table.wait(0.8)
        table.clear(seat, place, refill)
    table.wait(4)
    return table.frames[::2]


class Remembering:
    """Reads each part of a frame once, however often the film is shown."""

    def __init__(self, recogniser, frames):
        self._recogniser, self._frames, self._readings = recogniser, frames, {}

    def read(self, picture, card_width_px=None):
        if not any(picture.base is frame.picture for frame in self._frames):
            return self._recogniser.read(picture, card_width_px=card_width_px)
        key = picture.ctypes.data, picture.shape, card_width_px and round(card_width_px)
        if key not in self._readings:
            self._readings[key] = self._recogniser.read(picture, card_width_px=card_width_px)
        return self._readings[key]


@pytest.fixture(scope="module")
def game(recogniser):
    frames = film()
    return frames, Remembering(recogniser, frames)


class Evening:
    """The players say each thing once, as soon as the page shows what it is about."""

    def __init__(self, recogniser):
        self.recogniser, self.saved, self.calls, self.started_at = recogniser, [], [], 0.0
        self.unsaid = {
            "R7": lambda pile: events.CardCorrected(pile=pile, position=0, card=parse_card("R9")),
            "B4 G3": lambda pile: events.CardCorrected(pile=pile, position=1, card=parse_card("G4")),
            "Y5 R8": lambda pile: events.PlayAllowed(pile=pile),
        }
        self.said, self.lying = set(), {}
        self.start()
        self.follower.tell(events.TableSet(rules=HOUSE, players=("Ann", "Bo")))
        self.follower.tell(events.RoundStarted(dealer=1))

    def start(self):
        log = [line.read() for line in self.saved]
        self.follower = Follower(
            self.recogniser, log, lambda event: self.saved.append(Line.of(event)), self.calls.append
        )

    def interrupt(self, kind, time):
        if kind == "pause":
            self.follower.tell(events.Paused())
            self.follower.tell(events.Resumed())
            self.follower.read_again()
        elif kind == "restart":
            self.started_at = time
            self.start()
        elif kind == "read again":
            self.follower.tell(events.RowRead())

    def see(self, frame):
        self.follower.see(replace(frame, time=frame.time - self.started_at))
        for number, pile in list(self.follower.referee.state.row.items()):
            shown = " ".join(map(str, (pile.card, *pile.played)))
            assert not any(shown.startswith(corrected) and not pile.allowed for corrected in self.said), "a tap is lost"
            for about in [about for about in self.unsaid if shown.startswith(about)]:
                self.follower.tell(self.unsaid.pop(about)(number))
                self.said.add(about)
            self.lying[number] = " ".join(map(str, (pile.card, *pile.played)))

    @property
    def matches(self):
        """The last word on each pile, even if that came only as it was cleared."""
        plays = {e.pile: e.cards for e in standing(self.follower.referee.log) if isinstance(e, events.Played)}
        return [
            " ".join([self.lying.get(pile, "?").split()[0], *map(str, cards)]) for pile, cards in plays.items() if cards
        ]


def play_through(game, kind, at_s, gap_s):
    frames, recogniser = game
    evening, interrupted = Evening(recogniser), False
    for frame in frames:
        if at_s <= frame.time < at_s + gap_s:
            continue
        if frame.time >= at_s and not interrupted:
            evening.interrupt(kind, frame.time)
            interrupted = True
        evening.see(frame)
    state = evening.follower.referee.state
    fouls = [call.cards for call in evening.calls if isinstance(call, Notice) and call.tone == "foul"]
    assert [" ".join(map(str, cards)) for cards in fouls] in ([], ["Y5 R8"])
    assert (" ".join(str(pile.card) for pile in state.row.values()), state.between_rounds) == (LAST_ROW, False)
    # What a long gap hid may be missing, wholly or by one card of the pair; nothing may be there twice.
    assert Counter(evening.matches) <= Counter([*MATCHES, "Y8 B3"])
    assert sum(state.hand_sizes) >= 14 - 5
    if gap_s <= LONGEST_HARMLESS_GAP_S:
        assert (evening.matches, len(fouls)) == (MATCHES, 1)
    return evening


def test_the_game_is_followed_when_nothing_interrupts_it(game):
    assert play_through(game, "outage", 0, 0).follower.referee.state.hand_sizes == [4, 5]


@pytest.mark.parametrize("seed", range(16))
def test_nothing_is_counted_twice_no_tap_is_lost_and_nobody_is_accused(game, seed):
    rng, kind = Random(seed), KINDS[seed % len(KINDS)]
    gap_s = 0 if kind == "read again" else rng.choice([0.3, 1.5, 3, 5])
    play_through(game, kind, rng.uniform(0, game[0][-1].time - 4 - gap_s), gap_s)


def test_a_match_put_away_during_a_restart_is_not_taken_for_the_row(game):
    play_through(game, "restart", 21.2, 1.5)
