"""The web server: on loopback only, and serving nothing but the page, its data and what it asks for."""

import json
import os
import re
import secrets
import socketserver
import sys
from collections.abc import Callable, Iterable, Mapping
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
from pnpgen.preview.state import PreviewState
from pnpgen.resources import BUNDLED

_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FONTS = ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "PnPSansSC-Regular.ttf")
_PICTURE = re.compile(r"/picture/([0-9a-f]{1,64})/([1-9][0-9]{1,3})\.(png|bmp)")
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


def as_diagnostic(problem: Problem) -> dict[str, Any]:
    (report := Report()).problem(problem)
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

    def __init__(self, ports: Iterable[int], state: PreviewState, rasteriser: Rasteriser) -> None:
        """It listens on the first of `ports` that is free."""
        for port in ports:
            try:
                super().__init__(("127.0.0.1", port), _Handler)
                break
            except OSError as error:
                message = f"port {port} cannot be used: {error.strerror}"
        else:
            raise UsageError("port", message, "leave out --port, and a free one is picked")
        self.secret = secrets.token_urlsafe(32)
        self.actions: Mapping[str, Action] = {}
        self.state = state
        self.rasteriser = rasteriser
        port = self.server_address[1]
        self.url = f"http://127.0.0.1:{port}/"
        names = ("127.0.0.1", "localhost")
        self.hosts = {*(f"{name}:{port}" for name in names), *(names if port == 80 else ())}
        self.files = {_address(file): file for file in _STATIC.rglob("*") if file.suffix in _TYPES}
        del self.files["/index.html"]
        del self.files["/gallery.html"]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # which is only a page being closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if self._is_foreign(may_be_a_link=path == "/"):
            self._refuse(HTTPStatus.FORBIDDEN)
        elif path == "/":
            page = Template((_STATIC / "index.html").read_text(encoding="utf-8"))
            html = page.substitute(words=embedded_words(), codes=embedded_codes(), views=_view_tags())
            self._send(html.encode(), "text/html; charset=utf-8")
        elif file := self.server.files.get(path):
            self._send(file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
        elif path[1:] in _FONTS:
            self._send((BUNDLED / "fonts" / path[1:]).read_bytes(), "font/ttf", cache=_KEEP)
        elif path == "/news":
            self._news({name: values[0] for name, values in parse_qs(query).items()})
        elif asked := _PICTURE.fullmatch(path):
            self._picture(asked[1], int(asked[2]), asked[3])
        elif path.startswith("/download/"):
            self._download(path)
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > _LARGEST_REQUEST:
            self.close_connection = True
            self._refuse(HTTPStatus.BAD_REQUEST)
            return
        body, secret = self.rfile.read(int(length)), self.headers.get("X-Secret", "")
        is_own = self.headers.get("Origin", "").lower() == f"http://{self.headers.get('Host', '')}".lower()
        has_secret = secrets.compare_digest(secret.encode(errors="replace"), self.server.secret.encode())
        action = self.server.actions.get(self.path[1:])
        if self._is_foreign() or not (is_own and has_secret and action):
            self._refuse(HTTPStatus.FORBIDDEN)
            return
        try:
            self._send(json.dumps(action(body)).encode(), "application/json")
        except ValidationError:
            self._refuse(HTTPStatus.BAD_REQUEST)
        except Problem as problem:
            self._send(json.dumps(as_diagnostic(problem)).encode(), "application/json", HTTPStatus.CONFLICT)
        except ConnectionError:
            raise
        except Exception as error:  # the page shows it, and keeps what was typed
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"{type(error).__name__}: {error}")

    def _is_foreign(self, may_be_a_link: bool = False) -> bool:
        """Another site can point its own name at loopback, or have the browser ask on its behalf."""
        from_elsewhere = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_own_host = self.headers.get("Host", "").lower() in self.server.hosts
        return (from_elsewhere and not may_be_a_link) or not is_own_host

    def _download(self, address: str) -> None:
        try:
            file = self.server.state.files[address]
            data = file.path.read_bytes()
        except (KeyError, OSError):
            wordings = Wording("page", "en"), Wording("page", "zh")
            self._refuse(HTTPStatus.GONE, "".join(wording("downloadGone") + "\n" for wording in wordings))
            return
        file.on_fetch()
        self._send(data, "application/pdf", name=file.path.name)

    def _news(self, query: dict[str, str]) -> None:
        if not re.fullmatch("[0-9]{1,20}", since := query.get("since", "0")):
            self._refuse(HTTPStatus.BAD_REQUEST)
            return
        news = self.server.state.updates(query.get("lang"), int(since), _LONG_POLL)
        self.close_connection |= self.server.state.closed
        self._send(news.encode(), "application/json")

    def _picture(self, look: str, dpi: int, kind: str) -> None:
        """A draft is asked for as a BMP file, which is quicker to make, and is not worth keeping."""
        page = self.server.state.picture(look)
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

    def _send(
        self,
        body: bytes,
        kind: str,
        status: HTTPStatus = HTTPStatus.OK,
        cache: str = "no-store",
        name: str = "",
    ) -> None:
        self.send_response(status)
        own = {"Content-Type": kind, "Content-Length": str(len(body)), "Cache-Control": cache}
        if name:
            own["Content-Disposition"] = f"inline; filename*=UTF-8''{quote(name, errors='replace')}"
        for header, value in (own | _HEADERS).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line in the terminal."""
