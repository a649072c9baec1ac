"""Reading JSON into the same tree as YAML: the standard reader keeps no line numbers, and no `1.10`."""

import json
import re
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.core.tree import Map, Seq
from pnpgen.load.formats.yaml_hints import too_deep

TOKEN = re.compile(
    r"""(?:\s+|//[^\n]*|/\*.*?\*/)*+
    ("(?:[^"\\\n]+|\\.)*+"|-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null|NaN|.|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_STRINGS = json.JSONDecoder(strict=False)


def parse_json(text: str, file: str, report: Report) -> Any:
    """Return the file's value, or a list of them if it has one on each line. `null` and `NaN` are blank."""
    parser = _JsonParser(text, file, report)
    values = Seq(parser.at)
    while parser.token:
        at = parser.at
        values.put(parser.value(0), at)
    return values[0] if len(values) == 1 else values


class _JsonParser:
    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.report = text, report
        self.tokens = TOKEN.finditer(text)
        self.token, self.at, self.size = "", Span(file, 1), 0
        self.advance()

    def advance(self) -> None:
        found = next(self.tokens, None)
        self.token = found[1] if found else ""
        if found and self.token and (breaks := self.text.count("\n", found.start(), found.start(1))):
            self.at = Span(self.at.file, (self.at.line or 1) + breaks)

    def unexpected(self, wanted: str) -> Problem:
        hint = 'keys and texts go in plain "double quotes" on one line, with a comma between items'
        found = self.token[:30] if self.token else "the end of the file"
        return Problem("json", f"this is not valid JSON: expected {wanted}, but found {found}", hint, self.at)

    def string(self) -> str:
        text = self.token[1:-1]
        if "\\" in text:
            try:
                text = _STRINGS.decode(self.token)
                text.encode()
            except ValueError:
                hint = "to print a backslash, write it twice"
                raise Problem(
                    "json", "this text has a \\ that stands for no character", hint, self.at
                ) from None
        self.advance()
        return text

    def value(self, depth: int) -> Any:
        self.size += 1
        if depth > limits.NESTING:
            raise too_deep(self.at)
        if self.size > limits.VALUES_IN_A_FILE:
            raise Problem("limit", f"the file has over {limits.VALUES_IN_A_FILE:,} values", at=self.at)
        token = self.token
        if token in ("[", "{"):
            return self.collection(Seq(self.at) if token == "[" else Map(self.at), depth + 1)
        if len(token) > 1 and token[0] == '"':
            return self.string()
        if len(token) < 2 and not (token.isascii() and token.isdigit()):
            raise self.unexpected("a value")
        self.advance()
        return "" if token in ("null", "NaN") else token

    def collection(self, items: Map | Seq, depth: int) -> Map | Seq:
        close = "]" if isinstance(items, Seq) else "}"
        self.advance()
        while self.token != close:
            at = self.at
            if isinstance(items, Seq):
                items.put(self.value(depth), at)
            else:
                if len(self.token) < 2 or self.token[0] != '"':
                    raise self.unexpected("a key")
                key = self.string()
                if self.token != ":":
                    raise self.unexpected("a colon")
                self.advance()
                items.put_once(key, self.value(depth), at, self.report)
            if self.token == ",":
                self.advance()
            elif self.token != close:
                raise self.unexpected(f"a comma or {close}")
        self.advance()
        return items
