"""File names made from ids: the same from run to run, and safe on Windows, macOS and Linux."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable

from pnpgen.core.files import WINDOWS_DEVICE

_MAX_LENGTH = 48  # characters, which at four bytes each still fit a file system's 255
_FORBIDDEN = frozenset('<>:"/\\|?*')


def file_names(ids: Iterable[str]) -> dict[str, str]:
    """Make a file name for each id. No two are alike, even to a file system that ignores case.

    An id that is unsafe or clashes gets its own digest as a suffix, so that no name depends on their order.
    """
    names = {id_: _safe(id_) for id_ in ids}
    for digits in (6, 32):
        uses = Counter(map(_folded, names.values()))
        for id_, name in names.items():
            if uses[_folded(name)] > 1:
                names[id_] = f"{name[:_MAX_LENGTH]}-{_digest(id_)[:digits]}"
    return names


def _safe(id_: str) -> str:
    letters = (
        "_" if letter in _FORBIDDEN or not letter.isprintable() else letter
        for letter in unicodedata.normalize("NFC", id_)
    )
    name = "".join(letters).lstrip(". ")[:_MAX_LENGTH].rstrip(". ")
    if WINDOWS_DEVICE.fullmatch(name):
        name = f"_{name}"
    return name if name and name == id_ else f"{name or '_'}-{_digest(id_)[:6]}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())


def _digest(id_: str) -> str:
    return hashlib.sha256(id_.encode("utf-8", "surrogatepass")).hexdigest()
