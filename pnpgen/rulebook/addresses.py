"""What the address of a link or picture leads to."""

import re
from typing import Literal
from urllib.parse import unquote

AddressKind = Literal["element", "picture", "heading", "web", "file"]

_KINDS: dict[AddressKind, re.Pattern[str]] = {
    "element": re.compile(r"element:"),
    "picture": re.compile(r"(?:card|back|setup):"),
    "heading": re.compile(r"#"),
    "web": re.compile(r".*://|mailto:|tel:|www\."),
    "file": re.compile(r"\.{0,2}/\w|.*\w\.[A-Za-z]\w{1,7}(?:[#?/]|$)"),
}


def address_kind(address: str) -> AddressKind | None:
    """Tell what an address leads to. Returns None for one such as `3` or `Free`, which is no address."""
    return next((kind for kind, pattern in _KINDS.items() if pattern.match(address)), None)


def as_printed(address: str) -> str:
    """Decode an address's percent escapes, unless a reader could then not type it."""
    decoded = unquote(address)
    return decoded if decoded.isprintable() and not re.search("[ \ufffd]", decoded) else address


def anchor(text: str) -> str:
    """Reduce a heading, or a link to it, to the letters and digits that every Markdown tool keeps."""
    return re.sub(r"[\W_]", "", unquote(text).casefold())
