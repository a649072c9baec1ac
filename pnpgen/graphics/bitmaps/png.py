"""The compressed rows of a PNG file, which a PDF can hold without decoding them."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHANNELS = {0: 1, 2: 3, 3: 1}  # by colour type: grey, RGB and palette
_FILTER_TYPES = 5


class PngRows(NamedTuple):
    """Rows of 8-bit samples, each after a filter byte, as one zlib stream."""

    size: tuple[int, int]
    channels: int
    palette: bytes
    compressed: bytes

    def verify(self) -> None:
        """Raise an error unless every row is there. This is quicker than decoding the pixels."""
        from isal.isal_zlib import decompressobj  # more than twice as fast as zlib

        stride = 1 + self.size[0] * self.channels
        rows = decompressobj().decompress(self.compressed, stride * self.size[1])
        if len(rows) < stride * self.size[1] or max(rows[::stride]) >= _FILTER_TYPES:
            raise ValueError("a row is missing or damaged")


def plain_rows(data: bytes) -> PngRows | None:
    """Return a PNG's compressed rows, or None unless it is 8-bit, opaque and not interlaced."""
    if not data.startswith(_SIGNATURE):
        return None
    width, height, depth, colour_type, _, _, interlaced = struct.unpack_from(">IIBBBBB", data, 16)
    if depth != 8 or interlaced or colour_type not in _CHANNELS:
        return None
    parts: dict[bytes, list[memoryview]] = {b"IDAT": [], b"PLTE": []}
    for kind, start, end in _chunks(data):
        parts.setdefault(kind, []).append(memoryview(data)[start:end])
    palette = b"".join(parts[b"PLTE"]) if colour_type == 3 else b""
    if b"tRNS" in parts or (colour_type == 3 and not palette):
        return None
    return PngRows((width, height), _CHANNELS[colour_type], palette, b"".join(parts[b"IDAT"]))


def verify_checksums(data: bytes) -> None:
    """Raise an error if the pixel data is damaged. Pillow does not look at its checksums."""
    for kind, start, end in _chunks(data):
        if (
            kind == b"IDAT"
            and zlib.crc32(memoryview(data)[start - 4 : end]).to_bytes(4) != data[end : end + 4]
        ):
            raise ValueError("a checksum is wrong")


def may_be_turned(data: bytes) -> bool:
    """Tell whether there is a chunk that could hold an orientation.

    Pillow decodes the whole file to find out.
    """
    return any(
        kind == b"eXIf" or data.startswith((b"Raw profile type exif", b"XML:com.adobe.xmp"), start)
        for kind, start, _ in _chunks(data)
    )


def _chunks(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Yield each chunk's kind, and where its content starts and ends."""
    position = len(_SIGNATURE)
    kind = b""
    while position + 8 <= len(data) and kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, position)
        yield kind, position + 8, position + 8 + length
        position += length + 12
