"""Turning a text file's bytes into text, in whichever encoding it was saved."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Report, Severity, Span
from pnpgen.load.formats.garbled_text import is_garbled, mixed_scripts, warn_of_garbled_text

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WIDER = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")
_ENCODING_HINT = (
    'save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding: --encoding, or encoding: in game.yaml'
)
# The encodings that are detected. Left to choose among all that it knows, chardet misreads more short files.
_UNICODE = ("ascii", "utf-8", "utf-16-le", "utf-16-be")
_CODE_PAGES = {
    "gb18030": "GBK",
    "cp950": "Big5",
    "cp932": "Shift-JIS",
    "cp949": "cp949",
    "cp874": "cp874",
    **{f"cp{number}": f"Windows-{number}" for number in range(1250, 1258)},
}
_DOUBTFUL = 0.01  # chardet's confidence is low even when it is right, but seldom this low
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")


class Encoding(NamedTuple):
    """A file's encoding. It has a `confidence`, from 0 to 1, only if it was detected."""

    codec: str
    confidence: float | None = None


def decode(data: bytes, file: str, report: Report, encoding: str | None = None) -> str:
    """Return a file's text, with every line ending in a plain line feed. Raises `Problem`."""
    codec, confidence = find_encoding(data, file, encoding)
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        at = Span(file, data.count(b"\n", 0, getattr(error, "start", 0)) + 1)
        raise Problem("encoding", f"this line is not {codec} text", _ENCODING_HINT, at) from None
    if "\0" in text:
        raise _not_text(text.encode(errors="replace"), file)
    if confidence is not None and codec in _CODE_PAGES:
        _show_sample(text, codec, confidence, file, report)
    text = normalise(text.lstrip("\ufeff").rstrip("\x1a"))
    if is_garbled(text):
        lines = enumerate(text.split("\n"), 1)
        warn_of_garbled_text(((line, Span(file, number)) for number, line in lines), "line", report)
    return text


def find_encoding(data: bytes, file: str, named: str | None) -> Encoding:
    """Return the encoding that a byte order mark gives, or else the named one, or else the detected one."""
    codec = _codec(named) if named else None
    for mark, marked in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return Encoding(marked)
    return Encoding(codec) if codec else _detect(data, file)


def normalise(text: str) -> str:
    """Give a text plain line feeds and one spelling of each accent, so that like texts are equal."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _codec(name: str) -> str:
    try:
        codec = codecs.lookup(name).name
        if codec not in _NOT_FOR_FILES and "a".encode(codec):
            return _WIDER.get(codec, codec)
    except (LookupError, ValueError):
        pass
    hint = "the usual ones are utf-8, utf-16, gbk, big5, shift-jis, and windows-1250 to windows-1257"
    raise Problem("encoding", f'there is no encoding "{name}"', hint)


def _detect(data: bytes, file: str) -> Encoding:
    import chardet

    found = chardet.detect(
        data.rstrip(b"\x1a"),  # the end-of-file mark of DOS would make a short file look binary
        include_encodings=[*_UNICODE, *_CODE_PAGES],
        prefer_superset=True,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if (codec := found["encoding"]) is None:
        raise _not_text(data, file)
    if codec == "big5hkscs":  # chardet's one name for every kind of Big5; Windows saves cp950
        codec = "cp950"
    if codec == "cp1252" and data.isascii():  # so that the editor may add any character to it
        codec = "utf-8"
    return Encoding(codec, found["confidence"])


def _not_text(data: bytes, file: str) -> Problem:
    """Make the error for a file with control characters: a stray one in a text, or a binary file."""
    first = _CONTROL.search(data)
    if first and len(_CONTROL.findall(data, 0, 1000)) <= max(2, len(data[:1000]) / 50):
        message = f"this line holds the invisible control character U+{ord(first[0]):04X}"
        at = Span(file, data.count(b"\n", 0, first.start()) + 1)
        return Problem("encoding", message, "delete it, or type the line again", at)
    hint = "pnpgen reads YAML, JSON, CSV, TSV, xlsx and ods; save the cards as one of those"
    return Problem("encoding", "this is not a text file", hint, Span(file))


def _show_sample(text: str, codec: str, confidence: float, file: str, report: Report) -> None:
    """Say which code page was detected, with a sample by which the user can check it."""
    message = f"read as {_CODE_PAGES[codec]}"
    if sample := re.search(r"\w{0,8}[^\0-\x7f]+\w{0,8}", text[: 1 << 18]):
        message += f', which gives "{sample[0][:24]}"'
    if mixed := mixed_scripts(text, codec):
        message = f'read as {_CODE_PAGES[codec]}, which gives "{mixed[:24]}"; that looks garbled'
    severity: Severity = "warning" if mixed or confidence < _DOUBTFUL else "note"
    report.add(severity, "encoding", message, Span(file), hint=f"if that looks wrong, {_ENCODING_HINT}")
