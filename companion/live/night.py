"""A game night: commands go in through one queue, and snapshots come out. Its thread is the only writer of a game."""

import logging
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

import numpy as np

from companion.errors import InputError
from companion.game.rules import Rules
from companion.game.seating import Chair, first_dealer
from companion.hints.hands import Hands
from companion.live.camera import Camera
from companion.live.follower import Follower
from companion.live.snapshot import Snapshot, picture_key
from companion.live.trail import Trail
from companion.record.count import Count, Owner
from companion.record.rounds import Record, fold
from companion.referee import commands
from companion.referee.commands import Command
from companion.referee.referee import tap
from companion.scoring.counting import known_piles, picture_name, with_picture
from companion.sight.look import Look
from companion.storage.database import StorageError
from companion.storage.games import SavedGames
from companion.vision import Reading, Recogniser, SeenCard
from companion.vision.careful_reading import read_carefully
from companion.vision.crops import Picture
from companion.vision.pictures import Still, as_jpeg
from companion.vision.roles import Role
from companion.vision.sources import Frame, Source
from companion.words import Message

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# A failure is shown for this many looks after the last one, so that it can be read.
_FAULT_SHOWN_LOOKS = 40
_PILE_PICTURES, _PILE_PX = 40, 320


def _queued(
    work: Callable[Concatenate["GameNight", Arguments], Result],
) -> Callable[Concatenate["GameNight", Arguments], Result]:
    """Do it on the night's one thread, wait for it, and have a snapshot of the outcome ready by then."""

    @wraps(work)
    def send(night: "GameNight", /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        def run() -> Result:
            try:
                return work(night, *arguments, **named)
            finally:
                night._publish()

        return night._queue.submit(run).result()

    return send


class GameNight:
    """Any thread may call any method. `on_rename` is given the old and new names of those who were renamed."""

    def __init__(self, recogniser: Recogniser, games: SavedGames) -> None:
        self.recogniser, self.games = recogniser, games
        self.on_rename: Callable[[dict[str, str]], None] = lambda names: None
        self.trail = Trail(games)
        self._queue = ThreadPoolExecutor(1, "night")
        self._camera = Camera(self._look)
        self._follower = Follower(recogniser, fold(), self._begin_rematch)
        self._game_id: str | None = None
        self._saved = self._fault_looks = 0
        self._save_trouble: Message | None = None
        self._dismissed: set[str] = set()
        self._stills: dict[str, Still] = {}
        self._pile_pictures: dict[Hashable, bytes] = {}
        self._round_pictures: dict[Hashable, bytes] = {}
        self.hands = Hands(self, self.read_now, self._row_in_view)
        self._publish()
        with suppress(InputError):  # there was none, it is gone, or it cannot be read
            self.resume(games.setting("open_game", ""))

    @property
    def now(self) -> Snapshot:
        snapshot, camera = self._snapshot, self._camera.state
        is_on = camera.source is not None and not camera.paused and not camera.ended
        return replace(
            snapshot,
            camera=camera,
            following=snapshot.following and is_on and camera.has_picture,
            trouble=camera.trouble or (snapshot.trouble if is_on else None),
        )

    def record_of(self, game_id: str) -> Record:
        """Of any saved game."""
        now = self._snapshot
        return now.record if game_id == now.game_id else self.games.record(game_id)

    @_queued
    def tell(self, *said: Command, game_id: str | None = None) -> None:
        """The players' word, as one step: all of it, or `InputError`. Another game is changed where it is saved."""
        if game_id not in (None, self._game_id) and game_id:
            before = self.games.record(game_id)
            self.games.append(game_id, tap(before, *said).steps[len(before.steps) :])
        else:
            self._tap(*said)

    @_queued
    def see(self, *seen: Command) -> None:
        """As if the camera had seen it."""
        self._follower.say(*seen)

    @_queued
    def count_picture(self, round_id: int, owner: Owner, still: Still, from_camera: bool) -> None:
        """Add the cards in a picture to a count. Only the table's own camera sees things where they were seen."""
        played = self._follower.shown.round_with(round_id)
        known = known_piles(self._follower.piles, played) if played and from_camera else ()

        def add(count: Count) -> Count:
            return with_picture(count, owner, still, from_camera, known)

        self._tap(commands.Recount(round_id, add))
        self._stills = {**self._stills, picture_name(still): still}

    @_queued
    def dismiss(self, notice_key: str) -> None:
        self._dismissed.add(notice_key)

    @_queued
    def new_game(self, chairs: Sequence[Chair], rules: Rules) -> None:
        """Unless a chair deals, the first dealer is drawn by lot."""
        record = tap(fold(), commands.SeatPlayers(tuple(chairs), rules))
        if not any(chair.deals for chair in chairs):
            dealer = record.sheet.players[first_dealer(rules, len(record.sheet.players), Random())]
            chairs = [
                replace(chair, deals=seat.player == dealer)
                for chair, seat in zip(chairs, record.sheet.seats, strict=True)
            ]
            record = tap(fold(), commands.SeatPlayers(tuple(chairs), rules))
        camera, game_id = self._camera.state, self.games.start(record.steps)
        film = camera.source if camera.source and not (camera.source.live or camera.ended or camera.paused) else None
        if film:  # the preview has used up its beginning
            self._camera.pause()
        self._open(game_id, record)
        if film:
            self._camera.watch(film)

    def rematch(self, game_id: str) -> None:
        sheet = self.record_of(game_id).sheet
        self.new_game([Chair(seat.name, playing=seat.playing) for seat in sheet.seats], sheet.rules)

    @_queued
    def resume(self, game_id: str) -> None:
        if game_id != self._game_id:
            self._open(game_id, self.games.record(game_id))

    @_queued
    def delete(self, game_id: str) -> None:
        self.games.delete(game_id)
        if game_id == self._game_id:
            self._game_id = None
            self._open(None, fold())

    @_queued
    def with_games(self, change: Callable[[SavedGames], Result]) -> Result:
        """For an import, which may add to the open game."""
        self._save(self._follower.record)
        outcome = change(self.games)
        self._take_in_imports()
        return outcome

    def close(self) -> None:
        with suppress(RuntimeError):  # it is closed already
            self.watch(None)
        self._queue.shutdown()
        self.games.close()

    # The camera

    @_queued
    def watch(self, source: Source | None) -> None:
        """Follow another source, or none. The game is kept, and its row is looked for in the new picture."""
        self._camera.watch(source)
        if source is None:
            self.hands.stop_showing()
        self._follower.read_again()

    @_queued
    def pause(self) -> None:
        self._camera.pause()

    @_queued
    def carry_on(self) -> None:
        """After a pause, or when the players ask for the table to be looked at again."""
        self._follower.read_again()
        self._camera.carry_on()

    @property
    def frame(self) -> Frame | None:
        return self._camera.frame

    def read_now(self) -> Reading | None:
        """Every card in the newest frame, as in a photo."""
        frame = self.frame
        return self.recogniser.read(frame.picture) if frame else None

    def camera_picture(self) -> Picture:
        if self.hands.showing:
            raise InputError(Message("night-camera-busy"))
        frame = self.frame
        if frame is None or not self._camera.state.has_picture:
            raise InputError(Message("night-no-picture"))
        return frame.picture

    def read(self, picture: Picture) -> Still:
        """With piles and their order, for verdicts."""
        return Still.of(picture, self.recogniser.read(picture))

    def read_carefully(self, picture: Picture) -> Still:
        """For counting."""
        return Still.of(picture, read_carefully(self.recogniser, picture))

    def _row_in_view(self) -> list[SeenCard]:
        return [seen for pile in self.now.piles if pile.role is not Role.HAND for seen in pile.cards]

    def _look(self, frame: Frame) -> None:
        """On the camera's thread, so that no tap waits for a picture to be read."""
        try:
            if not self.hands.showing and (look := (follower := self._follower).look(frame)):
                self._take(follower, look, frame)
        except Exception:  # one bad frame must not end the evening
            if self._camera.state.source:
                logging.getLogger(__name__).exception("Following the table failed")
                self._recover()

    @_queued
    def _take(self, follower: Follower, look: Look, frame: Frame) -> None:
        if follower is not self._follower:  # another game has been opened meanwhile
            return
        count = self._follower.shown.round.count
        on_table = self._follower.shown.round.id
        self.trail.add(look)
        self._follower.take(look)
        self._fault_looks = max(0, self._fault_looks - 1)
        shown = self._follower.shown
        for pile in self._follower.piles:
            play = shown.table.row[pile.number].play if pile.number in shown.table.row else None
            if play and (key := picture_key(self._game_id, play)) not in self._pile_pictures:
                kept = list(self._pile_pictures.items())[1 - _PILE_PICTURES :]
                self._pile_pictures = dict([*kept, (key, _close_up(frame.picture, np.vstack(pile.outlines)))])
        if (played := shown.round_with(on_table)) and played.count not in (None, count):
            self._round_pictures = {**self._round_pictures, picture_key(self._game_id, played): as_jpeg(frame.picture)}

    @_queued
    def _recover(self) -> None:
        self._fault_looks = _FAULT_SHOWN_LOOKS
        self._follower.read_again()

    # Saving

    def _tap(self, *said: Command) -> None:
        self._take_in_imports()
        before = self._follower.record.sheet

        def keep(record: Record) -> None:
            # A change to the score sheet is on the disk before it shows. Play and counting go on with a full disk.
            self._save(record, insist=record.sheet != before)

        self._follower.tap(*said, keep=keep)
        names = self._follower.record.sheet.names
        if renamed := {old: names[player] for player, old in before.names.items() if names[player] != old}:
            self.on_rename(renamed)

    def _save(self, record: Record, insist: bool = False) -> None:
        try:
            if self._game_id and len(record.steps) > self._saved:
                self.games.append(self._game_id, record.steps[self._saved :])
                self._saved, self._save_trouble = len(record.steps), None
        except StorageError as error:
            if insist:
                raise
            self._save_trouble = Message("night-plays-unsaved", cause=error.message)

    def _take_in_imports(self) -> None:
        """Another process may have imported a later state of the open game."""
        if self._game_id and self.games.length(self._game_id) > self._saved:
            self._open(self._game_id, self.games.record(self._game_id))

    def _begin_rematch(self, finished: Record, rematch: Record) -> None:
        self._save(finished, insist=True)
        self._switch_to(self.games.start(rematch.steps), rematch)

    def _open(self, game_id: str | None, record: Record) -> None:
        if game_id != self._game_id:
            self._save(self._follower.record, insist=True)
        self._switch_to(game_id, record)
        # Nothing that was seen before may bear on it, so that one film gives one result.
        self._follower, self.trail = Follower(self.recogniser, record, self._begin_rematch), Trail(self.games)

    def _switch_to(self, game_id: str | None, record: Record) -> None:
        self._game_id, self._saved, self._save_trouble, self._dismissed = game_id, len(record.steps), None, set()
        with suppress(StorageError):  # the next start then opens the game before
            self.games.remember("open_game", game_id)

    def _publish(self) -> None:
        follower = self._follower
        self._save(follower.record)
        counted = {card.picture for played in follower.shown.rounds if played.count for card in played.count.cards}
        self._stills = {name: still for name, still in self._stills.items() if name in counted}
        self._snapshot = Snapshot(
            game_id=self._game_id,
            record=follower.shown,
            notices=tuple(notice for notice in follower.notices if notice.key not in self._dismissed),
            piles=follower.piles,
            following=follower.following,
            trouble=Message("trouble-failed") if self._fault_looks else follower.trouble,
            save_trouble=self._save_trouble,
            stills=self._stills,
            pictures=self._pile_pictures | self._round_pictures,
        )


def _close_up(picture: Picture, corners: np.ndarray) -> bytes:
    margin = 0.12 * np.ptp(corners, axis=0).max()
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + margin, 0).astype(int)
    cut = picture[top:bottom, left:right]
    return as_jpeg(cut if cut.size else picture, _PILE_PX)
