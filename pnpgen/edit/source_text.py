"""A text file that can be changed in places, keeping its encoding, its byte order mark and its line ends."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Span
from pnpgen.load.formats import find_encoding

_AS_UTF8 = 'save the file as UTF-8 ("CSV UTF-8" in Excel), and try again'


class Splice(NamedTuple):
    """A replacement: `text` takes the place of what lies from `start` up to `end`."""

    start: int
    end: int
    text: str = ""


class SourceText:
    """A file's text, which can be changed in places and encoded as it was.

    In `text` and in splices, every line ends in a plain line feed.
    """

    def __init__(self, data: bytes, file: str, encoding: str | None) -> None:
        self.file = file
        self._codec, self._raw = _decoded(data, file, encoding)
        self._written_in = _narrowest(self._codec, self._raw, encoding)
        self._start = len(self._raw) - len(self._raw.lstrip("\ufeff"))
        body = self._raw[self._start :].rstrip("\x1a")
        self.text = body.replace("\r\n", "\n").replace("\r", "\n")
        self._crlf = [found.start() - index for index, found in enumerate(re.finditer("\r\n", body))]
        first = re.search("\r\n?|\n", body)
        self._newline = first[0] if first else "\n"

    def can_hold(self, text: str) -> bool:
        try:
            return text.encode(self._written_in).decode(self._codec) == text
        except UnicodeError:
            return all(char in self._raw or (char != text and self.can_hold(char)) for char in set(text))

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        end = self.text.find("\n", index)
        return len(self.text) if end < 0 else end

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """Return the file's bytes with the splices made. Raises `Problem` if its encoding lacks a character.

        Splices must not overlap. Those at one place are made in the order given.
        """
        parts, done = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            if not self.can_hold(text):
                char = next((char for char in text if not self.can_hold(char)), text)
                message = f"this file is in the encoding {self._written_in}, which has no {char!r}"
                raise Problem("encoding", message, _AS_UTF8, Span(self.file))
            parts += [self._raw[done : self._raw_index(start)], text.replace("\n", self._newline)]
            done = self._raw_index(end)
        return "".join([*parts, self._raw[done:]]).encode(self._codec)

    def _raw_index(self, index: int) -> int:
        return self._start + index + bisect_left(self._crlf, index)


def _decoded(data: bytes, file: str, encoding: str | None) -> tuple[str, str]:
    """Return the loader's codec and the text just as it is stored, if that can be written back unchanged."""
    codec = find_encoding(data, file, encoding).codec
    with suppress(UnicodeError):
        raw = data.decode(codec)
        if raw.encode(codec) == data:
            return codec, raw
    raise Problem("encoding", "this file cannot be written back in its own encoding", _AS_UTF8, Span(file))


def _narrowest(codec: str, text: str, named: str | None) -> str:
    """Give the codec that new text must fit. GBK is read as GB18030, which has more characters."""
    if codec != "gb18030" or (named and codecs.lookup(named).name == codec):
        return codec
    return "gbk" if all(len(char.encode(codec)) <= 2 for char in set(text)) else codec
