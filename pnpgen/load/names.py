"""Making text safe to use as an id or a file name."""

import re

from pnpgen.core.files import WINDOWS_DEVICE
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS


def as_id(text: str) -> str:
    """Return `text` as a name that an expression can use."""
    name = re.sub("_+", "_", "".join(char if f"a{char}".isidentifier() else "_" for char in text)).strip("_")
    return name if name.isidentifier() else f"cards_{name}".rstrip("_")


def as_file_name(text: str) -> str:
    """Return `text` as the name of a file or folder on any system."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]', "_", text)
    name = name.encode()[:180].decode(errors="ignore").strip(". ")
    return f"_{name}" if WINDOWS_DEVICE.fullmatch(name) else name or "game"


def tab_id(tab: str, taken: list[str]) -> str:
    """Make a component's id from the name of its tab."""
    name = as_id(tab.lower())
    while name in taken or name in WORDS_OF_EXPRESSIONS:
        name += "_cards"
    return name
