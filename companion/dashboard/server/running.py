"""Everything that belongs to the process rather than to a browser tab."""

import threading
import time
from typing import ClassVar

from companion.dashboard.demo import DEMO_RULES, DemoGame
from companion.dashboard.kit.tab import DeviceDrafts
from companion.dashboard.server.cameras import CameraCheck, LastCamera, remove_saved_passwords
from companion.dashboard.server.downloads import Pictures
from companion.dashboard.server.film_scoring import FilmScoring
from companion.dashboard.server.folder_lock import FolderLock
from companion.dashboard.server.links import Links
from companion.dashboard.server.phone_camera import PhoneCamera
from companion.dashboard.server.phones import Phones
from companion.dashboard.server.uploads import Uploads
from companion.game.seating import Chair
from companion.live.awake import StayAwake
from companion.live.night import GameNight
from companion.storage.games import SavedGames
from companion.storage.home import home_folder, open_for_play
from companion.teaching.deck import Deck
from companion.teaching.deck_check import DeckOffer
from companion.vision import Recogniser
from companion.vision.sources import Camera, Source, list_cameras

_CAMERAS_FRESH_S = 3.0
# Long enough for a round that is played while every screen is locked.
_FORGOTTEN_S = 30 * 60


class Running:
    current: ClassVar["Running | None"] = None

    def __init__(self) -> None:
        self.folder_lock = FolderLock(home_folder())
        remove_saved_passwords(home_folder())
        self._games, self.storage_warning = open_for_play(home_folder())
        recogniser = Recogniser()
        self.deck = Deck(recogniser, home_folder())
        self.deck_offer = DeckOffer(self._games)
        self.real_night = self.night = GameNight(recogniser, self._games)
        self.links = Links(self._games)
        self.real_night.on_rename = self.links.rename
        self.phones = Phones(self._games, home_folder(), self.links, self._let_phone_camera_go)
        self.phone_camera = PhoneCamera()
        self._last_camera = LastCamera(self._games, self.phone_camera)
        self.camera_check = CameraCheck()
        self.device_drafts = DeviceDrafts()
        self.pictures = Pictures()
        self.uploads = Uploads(home_folder() / "uploads")
        self.film: FilmScoring | None = None
        self.last_looked_at = time.monotonic()
        self._cameras: tuple[float, list[Camera]] = (-_CAMERAS_FRESH_S, [])
        self._paused_for_demo = False
        self._lock = threading.RLock()
        self._awake = StayAwake(self._is_playing)

    def close(self) -> None:
        self._awake.stop()
        if self.film:
            self.film.cancel()
        self.night.watch(None)
        self.real_night.close()
        self.uploads.close()
        self.folder_lock.release()

    @property
    def in_demo(self) -> bool:
        return self.night is not self.real_night

    def start_demo(self) -> None:
        """The demo has a game night of its own, in memory, so that it never touches saved games."""
        with self._lock:
            self.leave_demo()
            self._paused_for_demo = not self.real_night.now.camera.paused
            self.real_night.pause()
            night = GameNight(self.real_night.recogniser, SavedGames(None))
            night.new_game([Chair("Ann"), Chair("Bo", deals=True)], DEMO_RULES)
            night.watch(DemoGame())
            self.night = night

    def leave_demo(self) -> None:
        with self._lock:
            demo, self.night = self.night, self.real_night
            if demo is not self.real_night:
                demo.watch(None)
                if self._paused_for_demo:
                    self.real_night.carry_on()

    def cameras(self) -> list[Camera]:
        if time.monotonic() - self._cameras[0] > _CAMERAS_FRESH_S:
            self._cameras = (time.monotonic(), list_cameras())
        return self._cameras[1]

    def watch(self, source: Source | None) -> None:
        """A person's choice, which holds for later games too. None is off, until a person chooses again."""
        if source is self.phone_camera:
            self.phones.switch_on(camera=True)
        with self._lock:
            self._paused_for_demo = False
            self.leave_demo()
            self._last_camera.choose(source)
            self.real_night.watch(source)

    def pause(self) -> None:
        """The camera is released, and a restart does not switch it on again."""
        self.night.pause()
        if not self.in_demo:
            self._last_camera.note_use(False)

    def carry_on(self) -> None:
        self.night.carry_on()
        if not self.in_demo:
            self._last_camera.note_use(True)

    @property
    def last_source(self) -> Source | None:
        return self._last_camera.find()

    @property
    def camera_is_missing(self) -> bool:
        """Nobody has switched it off, yet a game goes on without it."""
        now = self.night.now
        return self._last_camera.is_on and now.camera.source is None and now.sheet is not None and not now.sheet.over

    def watch_last_source(self) -> None:
        """For a game that is started or resumed: merely opening the dashboard switches no camera on.

        Nor does this begin to listen for a phone, whose link has ended with its evening.
        """
        with self._lock:
            last = self._last_camera
            wanted = last.is_on and (not last.is_phone or self.phones.camera_listener)
            if wanted and self.night.now.camera.source is None and (source := last.find()):
                last.choose(source)
                self.night.watch(source)

    def watch_as_before(self) -> None:
        """For a page that was open before a restart."""
        if self.camera_is_missing and self._last_camera.was_just_in_use:
            self.watch_last_source()

    def watch_phone_again(self) -> None:
        """A phone that is still propped up after a restart carries on by itself."""
        if self._last_camera.is_phone and self._last_camera.was_just_in_use:
            self.watch_last_source()

    def _let_phone_camera_go(self) -> None:
        with self._lock:
            if self.real_night.now.camera.source is self.phone_camera:
                self.real_night.watch(None)

    def _is_playing(self) -> bool:
        now = self.night.now
        game_on = now.camera.source is not None or (now.sheet is not None and not now.sheet.over)
        is_scoring = self.film is not None and self.film.is_running
        return is_scoring or (game_on and time.monotonic() - self.last_looked_at < _FORGOTTEN_S)
