"""The web server: on loopback only, and serving nothing but the page, its data and what it asks for."""

import json
import os
import re
import secrets
import socketserver
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import parse_qs, quote

from pydantic import ValidationError

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Problem, Report, UsageError
from pnpgen.preview.embedded import embedded_codes, embedded_words
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.state import OfferedFile, PreviewState
from pnpgen.preview.uploads import Uploads
from pnpgen.resources import BUNDLED

_STATIC = Path(__file__).parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FONTS = ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "PnPSansSC-Regular.ttf", "NotoEmoji-Regular.ttf")
_PICTURE = re.compile(r"/picture/([0-9a-f]{1,64})/([1-9][0-9]{1,3})\.(png|bmp)")
_UPLOAD = re.compile(r"(.*upload)/([0-9a-f]{32})/([0-9]{1,9})")
_LONG_POLL = 25.0  # seconds that a request for news is held open
_LARGEST_REQUEST = 4_000_000  # bytes
_KEEP = "private, max-age=86400, immutable"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Action = Callable[[bytes], object]
"""Answers a request's JSON with data, or raises `Problem`."""


@dataclass
class Endpoints:
    """What one page may ask for. Its secret is good for nothing else."""

    actions: Mapping[str, Action]
    uploads: Uploads
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))


@dataclass(frozen=True)
class ServedGame:
    id: str
    """It is the same for one game in every run, and tells a page whether this is still its game."""
    state: PreviewState
    endpoints: Endpoints


def as_diagnostic(problem: Problem) -> dict[str, Any]:
    report = Report()
    report.problem(problem)
    return report.errors[0].as_json()


def _address(file: Path) -> str:
    return f"/{file.relative_to(_STATIC).as_posix()}"


def _view_tags() -> str:
    """Link the style sheets and the `main.js` of each view's folder."""
    styles = [f'<link rel="stylesheet" href="{_address(file)}">' for file in sorted(_STATIC.glob("*/*.css"))]
    mains = sorted(_STATIC.glob("*/main.js"))
    return "\n".join(
        [*styles, *(f'<script type="module" src="{_address(file)}"></script>' for file in mains)]
    )


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share a port
    request_queue_size = 64

    def __init__(self, ports: Iterable[int], rasteriser: Rasteriser) -> None:
        """Listen on the first of `ports` that is free."""
        for port in ports:
            try:
                super().__init__(("127.0.0.1", port), _Handler)
                break
            except OSError as error:
                message = f"port {port} cannot be used: {error.strerror}"
        else:
            raise UsageError("port", message, "leave out --port, and a free one is picked")
        self.game: ServedGame | None = None
        """The open game. It is replaced as a whole, so a request is checked and answered by the same one."""
        self.start: Endpoints | None = None
        """Those of the start page, if the preview has one."""
        self.rasteriser = rasteriser
        port = self.server_address[1]
        self.url = f"http://127.0.0.1:{port}/"
        names = ("127.0.0.1", "localhost")
        self.hosts = {*(f"{name}:{port}" for name in names), *(names if port == 80 else ())}
        self.files = {_address(file): file for file in _STATIC.rglob("*") if file.suffix in _TYPES}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # which is only a page being closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        game, start = self.server.game, self.server.start
        if self._is_foreign(may_be_a_link=path == "/" or (path == "/start" and start is not None)):
            self._refuse(HTTPStatus.FORBIDDEN)
        elif path == "/" and game:
            self._page("index.html", views=_view_tags(), game=game.id)
        elif path == "/":
            self._send(b"", "text/plain", HTTPStatus.SEE_OTHER, location="/start")
        elif path == "/start" and start:
            self._page("start/index.html")
        elif path == "/start/session" and start:
            self._send_json({"secret": start.secret, "actions": [*start.actions]})
        elif file := self.server.files.get(path):
            self._send(file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
        elif path[1:] in _FONTS:
            self._send((BUNDLED / "fonts" / path[1:]).read_bytes(), "font/ttf", cache=_KEEP)
        elif path == "/news":
            self._news(game, {name: values[0] for name, values in parse_qs(query).items()})
        elif game and (asked := _PICTURE.fullmatch(path)):
            self._picture(game.state, asked[1], int(asked[2]), asked[3])
        elif path.startswith("/download/"):
            self._download(game.state.files if game else {}, path)
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length, upload = self.headers.get("Content-Length", ""), _UPLOAD.fullmatch(self.path[1:])
        if not re.fullmatch("[0-9]{1,9}", length) or (int(length) > _LARGEST_REQUEST and not upload):
            self.close_connection = True
            self._refuse(HTTPStatus.BAD_REQUEST)
            return
        name = upload[1] if upload else self.path[1:]
        body = b"" if upload else self.rfile.read(int(length))
        self.close_connection |= upload is not None  # a file that is refused is left unread
        if not (endpoints := self._permitted(name)):
            self._refuse(HTTPStatus.FORBIDDEN)
            return
        try:
            if upload:
                endpoints.uploads.receive(upload[2], int(upload[3]), int(length), self.rfile.read)
            self._send_json({} if upload else endpoints.actions[name](body))
        except ValidationError:
            self._refuse(HTTPStatus.BAD_REQUEST)
        except Problem as problem:
            self._send_json(as_diagnostic(problem), HTTPStatus.CONFLICT)
        except ConnectionError:
            raise
        except Exception as error:  # the page shows it, and keeps what was typed
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"{type(error).__name__}: {error}")

    def _permitted(self, action: str) -> Endpoints | None:
        """Return the endpoints that have this action, if the request comes from their own page."""
        game = self.server.game
        of_game = game.endpoints if game else None
        endpoints = self.server.start if action.startswith("start/") else of_game
        if endpoints is None or action not in endpoints.actions or self._is_foreign():
            return None
        is_own = self.headers.get("Origin", "").lower() == f"http://{self.headers.get('Host', '')}".lower()
        secret = self.headers.get("X-Secret", "").encode(errors="replace")
        return endpoints if is_own and secrets.compare_digest(secret, endpoints.secret.encode()) else None

    def _page(self, file: str, **values: str) -> None:
        page = Template((_STATIC / file).read_text(encoding="utf-8"))
        html = page.substitute(values, words=embedded_words(), codes=embedded_codes())
        self._send(html.encode(), "text/html; charset=utf-8")

    def _is_foreign(self, may_be_a_link: bool = False) -> bool:
        """Tell whether the request comes from another site.

        Such a site can point its own name at loopback, or have the browser ask on its behalf.
        """
        from_elsewhere = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_own_host = self.headers.get("Host", "").lower() in self.server.hosts
        return (from_elsewhere and not may_be_a_link) or not is_own_host

    def _download(self, files: Mapping[str, OfferedFile], address: str) -> None:
        try:
            file = files[address]
            data = file.path.read_bytes()
        except (KeyError, OSError):
            wordings = Wording("page", "en"), Wording("page", "zh")
            self._refuse(HTTPStatus.GONE, "".join(wording("downloadGone") + "\n" for wording in wordings))
            return
        file.on_fetch()
        kind = "application/pdf" if file.path.suffix == ".pdf" else "application/octet-stream"
        self._send(data, kind, name=file.path.name)

    def _news(self, game: ServedGame | None, query: dict[str, str]) -> None:
        if not re.fullmatch("[0-9]{1,20}", since := query.get("since", "0")):
            self._refuse(HTTPStatus.BAD_REQUEST)
            return
        if game is None or query.get("game", game.id) != game.id:
            self._send_json({"otherGame": {"isOpen": bool(game), "hasStart": bool(self.server.start)}})
            return
        news = game.state.updates(query.get("lang"), int(since), _LONG_POLL)
        self.close_connection |= game.state.closed
        self._send(news.encode(), "application/json")

    def _picture(self, state: PreviewState, look: str, dpi: int, kind: str) -> None:
        """Send the picture of a face or a sheet.

        A draft is asked for as a BMP file, which is quicker to make, and is not cached.
        """
        page = state.picture(look)
        try:
            data = page and self.server.rasteriser.picture(page, dpi, kind)
        except Exception as error:  # the page shows it in the picture's place
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"{type(error).__name__}: {error}")
            return
        if data:
            self._send(data, f"image/{kind}", cache=_KEEP if kind == "png" else "no-store")
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def _refuse(self, status: HTTPStatus, reason: str = "") -> None:
        self._send((reason or status.phrase).encode(errors="replace"), "text/plain; charset=utf-8", status)

    def _send_json(self, data: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(data).encode(), "application/json", status)

    def _send(
        self,
        body: bytes,
        kind: str,
        status: HTTPStatus = HTTPStatus.OK,
        cache: str = "no-store",
        name: str = "",
        location: str = "",
    ) -> None:
        self.send_response(status)
        own = {"Content-Type": kind, "Content-Length": str(len(body)), "Cache-Control": cache}
        if name:
            own["Content-Disposition"] = f"inline; filename*=UTF-8''{quote(name, errors='replace')}"
        if location:
            own["Location"] = location
        if self.close_connection:
            own["Connection"] = "close"
        for header, value in (own | _HEADERS).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, so that requests do not fill the terminal."""
