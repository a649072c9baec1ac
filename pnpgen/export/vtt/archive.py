"""The .vtt file: a zip of one JSON file for each table, and the pictures that they show."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from pnpgen.core.diagnostics import Problem
from pnpgen.core.limits import MEGABYTE

# The program's own limits. It refuses a file that reaches any of them.
ASSET_BYTES = 10 * MEGABYTE
TABLE_BYTES = 20 * MEGABYTE
FILE_BYTES = 500 * MEGABYTE

_FEWER_PIXELS = "use a lower --dpi"


def asset_name(picture: Path, component: str) -> str:
    """Return the name by which the program finds a picture: its CRC-32 as a signed number, and its size."""
    data = picture.read_bytes()
    _check_size(f"a picture of {component}", len(data), ASSET_BYTES, _FEWER_PIXELS)
    signed = int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)
    return f"assets/{signed}_{len(data)}"


def write_archive(tables: Sequence[Mapping[str, Any]], assets: Mapping[str, Path], file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for number, table in enumerate(tables):
            data = json.dumps(table, separators=(",", ":")).encode()
            _check_size("the list of pieces", len(data), TABLE_BYTES, "choose fewer components with --only")
            archive.writestr(_entry(f"{number}.json"), data, zipfile.ZIP_DEFLATED)
        for name, path in assets.items():
            archive.writestr(_entry(name), path.read_bytes())
    _check_size("the file", file.tell(), FILE_BYTES, _FEWER_PIXELS)


def _entry(name: str) -> zipfile.ZipInfo:
    """Make an entry that is the same at any time, and on any system."""
    entry = zipfile.ZipInfo(name)
    entry.create_system = 0
    return entry


def _check_size(what: str, size: int, limit: int, hint: str) -> None:
    if size >= limit:
        message = f"{what} has {size / MEGABYTE:.1f} MB, and VirtualTabletop takes less than {limit >> 20} MB"
        raise Problem("limit", message, hint)
