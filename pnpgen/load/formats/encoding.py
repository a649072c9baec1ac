"""Turning a text file's bytes into text, in whichever encoding it was saved."""

import codecs
import re
import unicodedata

from pnpgen.core.diagnostics import Problem, Report, Severity, Span
from pnpgen.load.formats.garbled_text import is_garbled, warn_of_garbled_text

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
_SAMPLE = 1 << 16


def decode(data: bytes, file: str, report: Report, encoding: str | None = None) -> str:
    """A file's text, with every line ending in a plain line feed. Raises `Problem`."""
    codec = _codec(encoding) if encoding else None
    for mark, marked in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            data, codec = data[len(mark) :], marked
            break
    text = _decode(data, codec, file) if codec else _detect(data, file, report)
    if 0 < text.count("\0") <= len(text) / 50:
        at = Span(file, text.count("\n", 0, text.index("\0")) + 1)
        hint = "delete it, or type the line again"
        raise Problem("encoding", "this line holds the invisible control character U+0000", hint, at)
    if "\0" in text:
        hint = "pnpgen reads YAML, JSON, CSV, TSV, xlsx and ods; save the cards as one of those"
        raise Problem("encoding", "this is not a text file", hint, Span(file))
    text = normalise(text.lstrip("\ufeff").rstrip("\x1a"))
    if is_garbled(text):
        lines = enumerate(text.split("\n"), 1)
        warn_of_garbled_text(((line, Span(file, number)) for number, line in lines), "line", report)
    return text


def normalise(text: str) -> str:
    """Plain line feeds, and one spelling of each accented letter, so that texts that look alike are equal."""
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


def _decode(data: bytes, codec: str, file: str) -> str:
    try:
        return data.decode(codec)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Problem(
            "encoding", f"this line is not {codec} text", _ENCODING_HINT, Span(file, line)
        ) from None


def _detect(data: bytes, file: str, report: Report) -> str:
    if b"\0" in data:  # UTF-16 with no mark has a zero byte beside each ASCII character
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > 2 * min(even, odd) and max(even, odd) > len(data) / 40:
            return _decode(data, "utf-16-be" if even > odd else "utf-16-le", file)
        return data.decode("latin-1")
    try:
        return data.decode()
    except UnicodeDecodeError:
        lenient = data.decode(errors="replace")
    broken = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 5 * broken:
        return _decode(data, "utf-8", file)  # UTF-8 with a few stray bytes: say where
    from pnpgen.load.formats.code_pages import CODE_PAGES, guess_code_page

    codec, doubtful = guess_code_page(data)
    if codec is None:
        raise Problem(
            "encoding", "this file is not UTF-8, and its encoding is not clear", _ENCODING_HINT, Span(file)
        )
    text = data.decode(codec)
    sample = re.search(r"\w{0,8}[^\0-\x7f]+\w{0,8}", text[: 4 * _SAMPLE])
    message = f"read as {CODE_PAGES[codec][0]}" + (f', which gives "{sample[0][:24]}"' if sample else "")
    severity: Severity = "warning" if doubtful else "note"
    report.add(severity, "encoding", message, Span(file), hint=f"if that looks wrong, {_ENCODING_HINT}")
    return text
