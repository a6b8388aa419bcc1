"""A film that is being scored, beside tonight's game. It belongs to the process, so it outlives any page."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError

from companion.errors import InputError
from companion.game.rules import Rules
from companion.live.film import score_film
from companion.live.night import GameNight
from companion.live.watching import Watching
from companion.sight.look import Look
from companion.vision.sources import VideoFile
from companion.words import Message, Words

# Before this, the speed so far says little.
_ESTIMATE_AFTER_S = 3.0


class FilmScoring:
    """When it has ended there are `game_ids`, or a `failure`, or neither if it was cancelled."""

    def __init__(self, night: GameNight, video: VideoFile, players: Sequence[str], rules: Rules) -> None:
        self.video, self.length_s, self.reached_s = video, video.length_s, 0.0
        self.game_ids: list[str] = []
        self.failure: Words | None = None
        self._night, self._cancelled = night, threading.Event()
        self._began = self._looked_at = time.monotonic()
        watching = Watching(video, players, rules, lambda: night.recogniser, hindsight=True)
        watching.on_look.append(self._note)
        self._thread = threading.Thread(target=self._run, args=(watching,), name="film", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def share(self) -> float | None:
        """None for a film that does not state its length."""
        return min(1.0, self.reached_s / self.length_s) if self.length_s else None

    @property
    def left_s(self) -> float | None:
        taken_s, share = time.monotonic() - self._began, self.share
        return taken_s * (1 - share) / share if share and taken_s > _ESTIMATE_AFTER_S else None

    def cancel(self) -> None:
        self._cancelled.set()
        self._thread.join(5.0)

    def _note(self, look: Look) -> None:
        self.reached_s, camera = look.time, self._night.now.camera
        # A camera that is following tonight's game needs the processor more: the film takes half at most.
        rest_s = min(1.0, time.monotonic() - self._looked_at) if camera.has_picture and not camera.paused else 0
        if self._cancelled.wait(rest_s):
            raise CancelledError
        self._looked_at = time.monotonic()

    def _run(self, watching: Watching) -> None:
        try:
            self.game_ids = score_film(watching, self._night.games, lambda event: None)
        except CancelledError:
            pass
        except InputError as error:
            self.failure = error.message
        except OSError as error:
            self.failure = Message("film-not-read", name=self.video.name, cause=error.strerror)
        except Exception:  # the page must not wait for ever
            logging.getLogger(__name__).exception("Scoring a film failed")
            self.failure = Message("tap-failed")
