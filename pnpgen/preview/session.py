"""One game while it is open: its watcher and the work that follows a save, each on a thread of its own."""

import hashlib
import threading
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from pnpgen.core.diagnostics import Report, display_path
from pnpgen.pipeline import Request, load
from pnpgen.preview.actions import page_actions
from pnpgen.preview.context import PageContext
from pnpgen.preview.exports import Exports
from pnpgen.preview.game_changes import GameChanges
from pnpgen.preview.printing import Printing
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.rebuilder import Rebuilder, Superseded
from pnpgen.preview.server import Action, Endpoints, ServedGame
from pnpgen.preview.state import PreviewState, Section
from pnpgen.preview.turns import Turns
from pnpgen.preview.watcher import Watcher, folders_of
from pnpgen.resources import GAME_FILE, find_game, given_name

_HALF_WRITTEN = 0.1  # seconds for which a broken file may be one that an editor is still writing
_HEAD_START = 0.12  # seconds in which the page can ask for the changed pictures, ahead of the slower work
_FIRST_PICTURE = 0.04  # seconds in which it can fetch an edited card's picture, ahead of the other cards
_LONGEST_WAIT = 0.5  # seconds for which pictures may hold the slower work up at a time


def game_id(file: Path) -> str:
    """Return the name by which the page knows a game, in place of its path."""
    return hashlib.sha256(bytes(file)).hexdigest()[:16]


class Session:
    """Follows a game from `start` until `stop`. Making one raises `UsageError` if the request cannot work."""

    def __init__(
        self, request: Request, bundled: bool, rasteriser: Rasteriser, turns: Turns, read_only: bool
    ) -> None:
        self.file = find_game(request.game)
        with turns.for_request():
            if game := load(request, Report()):
                game.language(str(request.settings.get("lang", "")))
        # The page edits the whole game, and each of its tabs chooses an edition to look at.
        self._first_edition = request.edition
        self.bundled, request = bundled, replace(request, game=self.file, edition=None)
        self._state, self._rasteriser, self._turns = PreviewState(), rasteriser, turns
        self._rebuilder = Rebuilder(request, self._state, partial(self._saved, None))
        self._printing = Printing(self._rebuilder, self._state, self._rasteriser)
        self._exports = Exports(self._rebuilder, self._state, self._rasteriser)
        changes = GameChanges(self.file, self._state, self.bundled)
        page = PageContext(self._rebuilder, self._state, changes, self._turns)
        actions = page_actions(page, self._printing, self._exports, self.bundled, read_only)
        endpoints = Endpoints(actions, page.uploads)
        self.served = ServedGame(game_id(self.file), self._state, endpoints)
        self._watcher = Watcher(self._saved)
        self._lock = threading.Lock()
        self._due = threading.Event()
        self._changed: set[Path] | None = None
        self._closing = False
        self._turn_ends = 0.0
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._work, self._watcher.run)]

    @property
    def request(self) -> Request:
        """Return the request with the options that are in force now."""
        return self._rebuilder.request

    def announce(self, actions: Mapping[str, Action], has_start: bool) -> None:
        """Add the preview's own actions to the game's, and tell the page what it may ask for."""
        endpoints = self.served.endpoints
        endpoints.actions = {**endpoints.actions, **actions}
        session = {
            "secret": endpoints.secret,
            "actions": [*endpoints.actions],
            "name": given_name(self.file),
            "place": display_path(self.file),
            "kind": "bundled" if self.bundled else "game" if self.file.name == GAME_FILE else "lone",
            "hasStart": has_start,
            **({"edition": self._first_edition} if self._first_edition else {}),
        }
        self._state.publish(Section("session", None, session), Section("history", None, {}))

    def start(self) -> None:
        self._watcher.watch(folders_of(self.file), [self.file])
        self._due.set()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._closing = True
        self._due.set()
        self._watcher.stop()
        self._state.close()
        for thread in self._threads:
            thread.join()
        self._rebuilder.setups.cancel()
        with self._turns.for_request():  # a request may still be using their folders
            self._printing.close()
            self._exports.close()
            self.served.endpoints.uploads.close()

    def _saved(self, paths: set[Path] | None) -> None:
        with self._lock:
            self._changed = None if paths is None or self._changed is None else self._changed | paths
            self._due.set()

    def _work(self) -> None:
        while self._due.wait():
            with self._lock:
                changed, self._changed = self._changed, set()
                self._due.clear()
            if self._closing:
                return
            try:
                self._rebuilder.show_busy()
                with self._turns.for_background():
                    self._rebuild(changed)
            except Superseded:
                continue
            except Exception as error:  # this thread has to be there for the next save
                self._rebuilder.show_crash(error)

    def _rebuild(self, changed: set[Path] | None) -> None:
        rebuilder = self._rebuilder
        if head_start := rebuilder.read_cards(changed):
            self._wait(_FIRST_PICTURE)
            rebuilder.show_cards(self._wait)
            self._wait(_HEAD_START)
        rebuilder.read()
        if rebuilder.broken:
            self._wait(_HALF_WRITTEN)
        rebuilder.show_cards(self._wait)
        self._wait(0 if head_start else _HEAD_START)
        self._watch()
        rebuilder.show_the_rest(self._yield_to_pictures)
        self._watch()

    def _watch(self) -> None:
        assets = self._rebuilder.assets
        folders, files = folders_of(self.file), {self.file.resolve()}
        for lookups in filter(None, [self._rebuilder.lookups, assets.resources if assets else None]):
            folders |= lookups.searched
            files |= lookups.used | lookups.sought
        self._watcher.watch(folders, files)

    def _wait(self, seconds: float = 0.0) -> None:
        if seconds or self._turns.wanted:
            with self._turns.given_up():
                self._due.wait(seconds)
        if self._due.is_set() or self._closing:
            raise Superseded

    def _yield_to_pictures(self) -> None:
        """Pause while pictures are being painted, since the reader is waiting for them.

        If there are many, the pause ends after a while, so that the other work also goes on.
        """
        self._wait()
        if (now := time.monotonic()) > self._turn_ends and self._rasteriser.busy:
            while self._rasteriser.busy and time.monotonic() < now + _LONGEST_WAIT:
                self._wait(0.01)
            self._turn_ends = time.monotonic() + _LONGEST_WAIT / 5
