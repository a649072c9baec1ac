"""A running preview: its server, and the session of the game that is open."""

import threading
import zlib
from pathlib import Path
from typing import Self

from pnpgen.pipeline import Request
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.server import Server
from pnpgen.preview.session import Session
from pnpgen.preview.turns import Turns
from pnpgen.resources import find_game

_PORTS = range(20_000, 32_000)  # below those that systems hand out by themselves


def _usual_ports(file: Path) -> list[int]:
    """List the ports to try, ending with 0, which is any port.

    A game gets the same ones each time, so that a page that was left open carries on.
    """
    first = zlib.crc32(bytes(file))
    return [*(_PORTS[(first + step) % len(_PORTS)] for step in range(3)), 0]


class Preview:
    """Follows a game while it is entered. Making one raises `UsageError` for a request that cannot work."""

    def __init__(self, request: Request, port: int | None = None, read_only: bool = False) -> None:
        self._rasteriser = Rasteriser()
        ports = _usual_ports(find_game(request.game)) if port is None else [port]
        self._server = Server(ports, self._rasteriser)
        try:
            self._session = Session(request, self._rasteriser, Turns(), read_only)
        except BaseException:
            self._server.server_close()
            raise
        self.url = self._server.url
        self._serving = threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True)

    def __enter__(self) -> Self:
        self._session.announce({}, has_start=False)
        self._server.game = self._session.served
        self._session.start()
        self._serving.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self._session.stop()
        self._rasteriser.finish()
