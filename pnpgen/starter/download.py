"""Downloading a sheet over https. This is the only module that uses the network."""

import re
import ssl
import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from urllib.error import URLError
from urllib.parse import parse_qs, quote, urlencode, urljoin, urlsplit
from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.core.version import __version__
from pnpgen.load.cards import is_web_page

FORMATS = ("csv", "tsv", "xlsx", "ods")
WAIT_SECONDS = 30.0  # for any one answer from the server
TOTAL_SECONDS = 180.0
_MAX_REDIRECTS = 5
_BROWSER_PAGE = re.compile(
    r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)"
    r"(?:/(|edit|view|preview|htmlview|copy|pubhtml|pubhtml/sheet|pub|export))?/?",
    re.ASCII,
)
_SHARE = (
    'in Google Sheets, press Share and choose "Anyone with the link";'
    " or download the sheet yourself, as you must from a service that needs a login"
)


def export_address(source: str, file_format: str) -> str:
    """Return where the sheet that a browser shows at `source` is downloaded from.

    Any other address is kept, as is one that asks for a download already.
    """
    parts = urlsplit(_checked(re.sub(r"^(?=docs\.google\.com/)", "https://", source.strip())))
    kept = parts._replace(fragment="").geturl()
    if not (sheet := _BROWSER_PAGE.fullmatch(parts.path)):
        return kept
    prefix, sheet_id, page = sheet.groups("")
    asked = parse_qs(parts.query)
    published = bool(prefix) or page.startswith("pub")
    format_key = "output" if published else "format"
    if page in ("pub", "export") and asked.get(format_key) == [file_format] and "gid=" not in parts.fragment:
        return kept
    query = {format_key: file_format}
    # After a change of tab, only the # is up to date.
    given = asked | parse_qs(parts.fragment)
    keys = ("gid", "resourcekey") if file_format in ("csv", "tsv") else ("resourcekey",)
    query |= {key: given[key][0] for key in keys if key in given}
    if "range" in asked:  # after the #, a range only selects cells in the browser
        query |= {key: given[key][0] for key in ("gid", "single") if key in given}
        query["range"] = asked["range"][0]
    path = f"/spreadsheets/d/{prefix}{sheet_id}/{'pub' if published else 'export'}"
    return parts._replace(path=path, query=urlencode(query, safe=":"), fragment="").geturl()


def _checked(address: str) -> str:
    """Return `address` in ASCII. Raises `Problem` unless it is a plain https one."""
    try:
        parts = urlsplit(address)
        usable = parts.scheme == "https" and parts.hostname and parts.port != 0 and "@" not in parts.netloc
        if usable and parts.netloc.isascii():
            return quote(parts.geturl(), safe="%/:=&?~#+!$,;'@()*[]")
    except ValueError:
        pass
    hint = "copy it from the browser's address bar; it starts with https:// and holds no password"
    raise Problem("source", f'"{address[:200]}" is not an https address that can be fetched', hint)


def download(address: str, announce: Callable[[str], None]) -> bytes:
    """Download the file at `address`. Each address is announced before it is fetched. Raises `Problem`."""
    opener = OpenerDirector()  # with no handler for redirects or other schemes
    opener.add_handler(ProxyHandler())
    opener.add_handler(HTTPSHandler(context=ssl.create_default_context()))
    deadline = time.monotonic() + TOTAL_SECONDS
    for _ in range(_MAX_REDIRECTS + 1):
        announce(address)
        host = urlsplit(address).hostname
        try:
            request = Request(address, headers={"User-Agent": f"pnpgen/{__version__}"})
            with opener.open(request, timeout=WAIT_SECONDS) as reply:
                if reply.status not in (301, 302, 303, 307, 308) or not reply.headers["Location"]:
                    return _content(reply, deadline)
                address = _checked(urljoin(address, reply.headers["Location"]).partition("#")[0])
        except (OSError, HTTPException, ValueError) as error:
            raise _failure(error.reason if isinstance(error, URLError) else error, str(host)) from None
    raise Problem("download", f"the address was redirected more than {_MAX_REDIRECTS} times", _SHARE)


def _content(reply: HTTPResponse, deadline: float) -> bytes:
    if reply.status in (401, 403):
        raise Problem("download", "the sheet is private", _SHARE)
    if reply.status in (400, 404, 410):
        hint = "it, or its tab, may have been deleted: copy the address from the browser again"
        raise Problem("download", f"there is no sheet at that address (status {reply.status})", hint)
    if reply.status != 200:
        raise Problem("download", f"the server answered with status {reply.status}", "try again later")
    data = bytearray()
    while len(data) + (reply.length or 0) <= limits.DATA_FILE_BYTES:
        if time.monotonic() > deadline:
            raise TimeoutError
        if not (chunk := reply.read1(1 << 16)):
            break
        data += chunk
    else:
        message = f"the download is larger than the limit of {limits.DATA_FILE_BYTES // limits.MEGABYTE} MB"
        raise Problem("limit", message, "take one tab, as a .csv file, or download the sheet yourself")
    if reply.length:
        raise HTTPException
    start = data[:500].decode("utf-8-sig", "replace")
    if reply.headers.get_content_type() == "text/html" or is_web_page(start):
        raise Problem(
            "download", "the server sent a web page, such as a login page, and not the sheet", _SHARE
        )
    return bytes(data)


def _failure(reason: object, host: str) -> Problem:
    if isinstance(reason, TimeoutError):
        return Problem("download", f"{host} took too long to answer", "check the connection, and try again")
    if isinstance(reason, ssl.SSLCertVerificationError):
        hint = "check the computer's date; with Python from python.org on macOS, run Install Certificates"
        return Problem("download", f"the certificate of {host} is not trusted: {reason.verify_message}", hint)
    if isinstance(reason, HTTPException):
        return Problem("download", f"the answer from {host} was broken off", "try again")
    why = getattr(reason, "strerror", None) or reason
    return Problem("download", f"{host} cannot be reached: {why}", "check the address and the connection")
