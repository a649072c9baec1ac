"""Writing one text in YAML or JSON, in the style that was there if that can hold it."""

import json
import re
import textwrap
from collections.abc import Callable

_SPECIAL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_NOT_PLAIN = re.compile(
    r"""\A(?:[-?:](?:\s|\Z)|[,\[\]{}#&*!|>'"%@`]|<<\Z|---|\.\.\.|\Z)|:(?:\s|\Z)|\s#|[\t\n]|\A | \Z"""
)
_NOT_PLAIN_IN_BRACKETS = re.compile(r"[,\[\]{}:?]")
_JSON_WORD = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|true|false")
_LEAST_WIDTH = 60

CanHold = Callable[[str], bool]
"""Whether the file's encoding has every character of a text."""


def json_text(text: str, quoted: bool, can_hold: CanHold) -> str:
    if not quoted and _JSON_WORD.fullmatch(text):
        return text
    return json.dumps(text, ensure_ascii=not can_hold(text) or bool(_SPECIAL.search(text)))


def yaml_text(text: str, style: str, in_brackets: bool, can_hold: CanHold) -> str:
    """Write a text as a YAML value on one line, in the given `style` of quotes if that can hold it."""
    if not needs_escapes(text, can_hold):
        if not (style or _NOT_PLAIN.search(text) or (in_brackets and _NOT_PLAIN_IN_BRACKETS.search(text))):
            return text
        if style == "'" and "\n" not in text:
            return "'{}'".format(text.replace("'", "''"))
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(_escaped(char) if needs_escapes(char, can_hold) else char for char in quoted)


def needs_escapes(text: str, can_hold: CanHold) -> bool:
    return bool(_SPECIAL.search(text)) or not can_hold(text)


def _escaped(char: str) -> str:
    return f"\\u{ord(char):04x}" if char <= "\uffff" else f"\\U{ord(char):08x}"


def block_lines(text: str, style: str, old: str) -> str | None:
    """Write a text as lines under `|` or `>`, indented and wrapped like the `old` ones.

    Returns None if such lines cannot hold it.
    """
    indent = old[: len(old) - len(old.lstrip(" "))]
    lines = text.split("\n")
    if style == ">":
        if any(line != line.strip(" \t") for line in lines):
            return None
        width = max(_LEAST_WIDTH, *map(len, old.split("\n"))) if "\n" in old else len(text) + len(indent)
        lines = [part for line in lines for part in (*_folded(line, width - len(indent)), "")][:-1]
    return "\n".join(line and indent + line for line in lines)


def _folded(line: str, width: int) -> list[str]:
    """Wrap a line so that YAML, which joins the parts with one space each, reads it back unchanged."""
    parts = textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    return parts if " ".join(parts) == line else [line]
