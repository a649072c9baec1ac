"""A running preview: its server, and the session of the game that is open."""

import threading
import zlib
from pathlib import Path
from typing import Self

from pnpgen.pipeline import Request
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.server import Server
from pnpgen.preview.session import Session
from pnpgen.preview.start import own_copy
from pnpgen.preview.start.page import StartPage
from pnpgen.preview.turns import Turns
from pnpgen.reprinting import is_bundled
from pnpgen.resources import find_game

_PORTS = range(20_000, 32_000)  # below those that systems hand out by themselves


def _usual_ports(file: Path) -> list[int]:
    """List the ports to try, ending with 0, which is any port.

    A game or a folder gets the same ones each time, so that a page that was left open carries on.
    """
    first = zlib.crc32(bytes(file))
    return [*(_PORTS[(first + step) % len(_PORTS)] for step in range(3)), 0]


class Preview:
    """Serves while it is entered. With no request it has a start page, which opens one game at a time.

    Making one raises `UsageError` for a request that cannot work.
    """

    def __init__(self, request: Request | None, port: int | None = None, read_only: bool = False) -> None:
        self._read_only = read_only
        self._rasteriser, self._turns = Rasteriser(), Turns()  # every game shares the fonts
        self._switching = threading.RLock()
        self._closed = False
        ports = _usual_ports(find_game(request.game) if request else Path.cwd())
        self._server = Server(ports if port is None else [port], self._rasteriser)
        if request is None:
            self._server.start = StartPage(self._open, self._rasteriser, self._turns, read_only).endpoints
        try:
            self._session = self._new_session(request, is_bundled(request.game)) if request else None
        except BaseException:
            self._server.server_close()
            raise
        self.url = self._server.url
        self._serving = threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True)

    def __enter__(self) -> Self:
        if self._session:
            self._server.game = self._session.served
            self._session.start()
        self._serving.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        with self._switching:
            self._closed = True
            if self._session:
                self._session.stop()
        if self._server.start:
            self._server.start.uploads.close()
        self._rasteriser.finish()

    def _new_session(self, request: Request, bundled: bool) -> Session:
        session = Session(request, bundled, self._rasteriser, self._turns, self._read_only)
        actions = {} if self._read_only else own_copy.actions(session, self._turns, self._switch)
        session.announce(actions, has_start=self._server.start is not None)
        return session

    def _open(self, file: Path, bundled: bool) -> None:
        """Open a game of the start page. If it is the open one, it keeps its history."""
        with self._switching:
            if not (self._session and self._session.file == file):
                self._switch(Request(file), bundled)

    def _switch(self, request: Request, bundled: bool = False) -> Session:
        """Replace the open game. Its page is told so, and its secret stops working."""
        with self._switching:
            if self._closed:
                raise ConnectionAbortedError
            earlier, self._session = self._session, self._new_session(request, bundled)
            self._server.game = self._session.served
            if earlier:
                earlier.stop()
            self._session.start()
            return self._session
