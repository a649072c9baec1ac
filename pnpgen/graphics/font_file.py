"""Reading a font file of any kind as OpenType data, or saying why that cannot be done."""

import io
import struct
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")

_OPENTYPE = (b"\0\1\0\0", b"OTTO", b"true")
_AGAIN = "download or copy it again"
_OTHER = "use its .ttf, .otf or .woff2 version"
_NOT_FONTS = {
    (b"<",): ("is a web page or an SVG file, not a font", "download the font file itself, not its page"),
    (b"PK",): ("is a zip archive", "unpack it, and name the font file that is inside"),
    (b"version https://git-lfs",): ("is a Git LFS pointer, not the font itself", "run: git lfs pull"),
    (b"%!", b"\x80\x01"): ("is a PostScript Type 1 font, which pnpgen cannot read", _OTHER),
    (b"MZ", b"STARTFONT", b"\1fcp"): ("is a bitmap font for screens", "use a font that has outlines"),
}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_PICTURE_TABLES = {"CBDT", "sbix", "SVG ", "EBDT", "bdat"}
_REQUIRED_TABLES = ("cmap", "head", "hhea", "hmtx", "maxp")


def unusable(path: Path, reason: str, hint: str | None = None) -> Problem:
    return Problem("font", f"the font {display_path(path)} {reason}", hint)


def read_font_file(path: Path) -> bytes:
    """Read a file as an OpenType font or collection, and check that each face has outlines."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise unusable(path, f"cannot be read: {error.strerror}") from error
    if data.startswith((b"wOFF", b"wOF2")):
        data = _unpack_woff(path, data)
    if not data.startswith((*_OPENTYPE, b"ttcf")):
        raise unusable(path, *_what_it_is(data))
    try:
        collection = data.startswith(b"ttcf")
        for start in struct.unpack_from(f">{int.from_bytes(data[8:12])}L", data, 12) if collection else [0]:
            _check_tables(path, data, start)
    except struct.error as error:
        raise unusable(path, "is cut short", _AGAIN) from error
    return data


def _what_it_is(data: bytes) -> tuple[str, str]:
    if not data:
        return "is an empty file", _AGAIN
    if data[34:36] == b"LP":
        return "is an Embedded OpenType (.eot) font, which pnpgen cannot read", _OTHER
    start = data[:100].removeprefix(b"\xef\xbb\xbf").lstrip()
    unknown = "is not a TrueType, OpenType or WOFF file", _AGAIN
    return next((said for magic, said in _NOT_FONTS.items() if start.startswith(magic)), unknown)


def _unpack_woff(path: Path, data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    if len(data) < max(int.from_bytes(data[8:12]), 44):
        raise unusable(path, "is cut short", _AGAIN)
    if data[4:8] == b"ttcf":
        raise unusable(path, "is a collection packed as WOFF2, which pnpgen cannot read", "use its .ttc file")
    if int.from_bytes(data[16:20]) > limits.ASSET_FILE_BYTES:
        most = limits.ASSET_FILE_BYTES // limits.MEGABYTE
        raise Problem("limit", f"{display_path(path)} unpacks to more than the limit of {most} MB")
    unpacked = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(unpacked, reorderTables=None)
    except Exception as error:  # fontTools, zlib and brotli each raise their own
        raise unusable(path, "is a WOFF file whose data cannot be unpacked", _AGAIN) from error
    return unpacked.getvalue()


def _check_tables(path: Path, data: bytes, start: int) -> None:
    ends = {}
    for number in range(struct.unpack_from(">H", data, start + 4)[0]):
        tag, _, offset, length = struct.unpack_from(">4sLLL", data, start + 12 + 16 * number)
        if not tag.isascii():
            raise unusable(path, "has a list of tables that cannot be read", _AGAIN)
        ends[tag.decode()] = offset + length
    if any(ends.get(tag, 0) > len(data) for tag in (*_REQUIRED_TABLES, *_OUTLINE_TABLES, "loca")):
        raise unusable(path, "is cut short", _AGAIN)
    if _OUTLINE_TABLES.isdisjoint(ends):
        has = "no outlines" if _PICTURE_TABLES.isdisjoint(ends) else "only bitmaps or colour pictures"
        raise unusable(path, f"has {has}", "use a font that has outlines, or save its pictures as icons")
    for tag in (*_REQUIRED_TABLES, "loca") if "glyf" in ends else _REQUIRED_TABLES:
        if tag not in ends:
            raise unusable(path, f'lacks the table "{tag}", which a font must have', _AGAIN)
