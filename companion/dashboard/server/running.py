"""Everything that belongs to the process rather than to a browser tab."""

import threading
import time
from contextlib import suppress
from typing import ClassVar

from companion.dashboard.demo import DEMO_RULES, DemoGame
from companion.dashboard.kit.tab import DeviceDrafts
from companion.dashboard.server.camera_check import CameraCheck
from companion.dashboard.server.downloads import Pictures
from companion.dashboard.server.folder_lock import FolderLock
from companion.dashboard.server.links import Links
from companion.dashboard.server.phone_camera import PhoneCamera
from companion.dashboard.server.phones import Phones
from companion.dashboard.server.uploads import Uploads
from companion.errors import InputError
from companion.game.seating import Chair
from companion.live.awake import StayAwake
from companion.live.night import GameNight
from companion.storage.games import SavedGames
from companion.storage.home import home_folder, open_for_play
from companion.teaching.deck import Deck
from companion.teaching.deck_check import DeckOffer
from companion.vision import Recogniser
from companion.vision.sources import Camera, Source, Stream, find_source, list_cameras

_CAMERAS_FRESH_S = 3.0
_PHONE_SOURCE = ":phone"
# Long enough for a round that is played while every screen is locked.
_FORGOTTEN_S = 30 * 60


class Running:
    current: ClassVar["Running | None"] = None

    def __init__(self) -> None:
        self.folder_lock = FolderLock(home_folder())
        self._games, self.storage_warning = open_for_play(home_folder())
        recogniser = Recogniser()
        self.deck = Deck(recogniser, home_folder())
        self.deck_offer = DeckOffer(self._games)
        self.real_night = self.night = GameNight(recogniser, self._games)
        self.links = Links(self._games)
        self.real_night.on_rename = self.links.rename
        self.phones = Phones(self._games, home_folder())
        self.phone_camera = PhoneCamera()
        self.camera_check = CameraCheck()
        self.device_drafts = DeviceDrafts()
        self.pictures = Pictures()
        self.uploads = Uploads()
        self.last_looked_at = time.monotonic()
        self._cameras: tuple[float, list[Camera]] = (-_CAMERAS_FRESH_S, [])
        self._paused_for_demo = False
        self._lock = threading.RLock()
        self._awake = StayAwake(self._is_playing)

    def close(self) -> None:
        self._awake.stop()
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
        """A camera, a phone or a stream is remembered for the next game."""
        self._paused_for_demo = False
        self.leave_demo()
        self.real_night.watch(source)
        text = source.name if isinstance(source, Camera) else source.address if isinstance(source, Stream) else ""
        self._games.remember("source", _PHONE_SOURCE if source is self.phone_camera else text)

    @property
    def last_source(self) -> Source | None:
        text = self._games.setting("source", "")
        if text == _PHONE_SOURCE:
            return self.phone_camera
        if "://" in text:
            with suppress(InputError):  # an earlier version kept the address just as it was typed
                return find_source(text)
        return next((camera for camera in self.cameras() if camera.name == text), None)

    def watch_last_source(self) -> None:
        """Only when a game is started or resumed: merely opening the dashboard switches no camera on."""
        if self.night.now.camera.source is None and (source := self.last_source):
            self.night.watch(source)

    def watch_phone_again(self) -> None:
        """A phone that is still propped up after a restart carries on by itself."""
        with self._lock:
            if self.night.now.camera.source is None and self._games.setting("source", "") == _PHONE_SOURCE:
                self.night.watch(self.phone_camera)

    def stop_using_phones(self) -> None:
        self.phones.switch_off()
        if self.last_source is self.phone_camera:
            self.watch(None)

    def _is_playing(self) -> bool:
        now = self.night.now
        game_on = now.camera.source is not None or (now.sheet is not None and not now.sheet.over)
        return game_on and time.monotonic() - self.last_looked_at < _FORGOTTEN_S
