"""Hints for common YAML syntax mistakes."""

import re
from itertools import pairwise

import yaml
from yaml.scanner import ScannerError

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span

TEMPLATE = 'put the whole value in quotes, as in "{{ name }}"'
COMMA = 'inside { }, a comma ends the text: put the text in "quotes", or give each key a line of its own'
UNCLOSED = "a quote on this line is never closed"
_VALUE = r"^\s*(?:- +)*(?:[^\s\"'{\[#][^:]*: +|- +)"
_UNQUOTED = r"^(?:[^\"'#]|\"[^\"]*\"|'[^']*')*?"
_OPEN_QUOTE = _VALUE + r"(\"(?:[^\"\\]|\\.)*|'(?:[^']|'')*)$"
_KEY = re.compile(r"( *)(?:- +)*[^\s\"'#:][^:]{0,40}:(?: |$)")
_MISTAKES = (
    (r"^ *\t|^ *-\t", "this line is indented with a tab; use spaces instead"),
    (r"^ *[\u3000\xa0]", "this line is indented with full-width or no-break spaces; use plain spaces"),
    (r"^[^:]*:[\u3000\xa0]", "the space after the colon is a full-width or no-break one; use a plain space"),
    (r"^[^:\"'#]*：", 'this line has a full-width colon "："; write a plain ":" and a space after the key'),
    (r"^\s*(?:- +)?[\w-]+:[^\s/]", 'put a space after the colon, as in "name: Fireball"'),
    (_UNQUOTED + r"\{\{", TEMPLATE),
    (
        _UNQUOTED + r"\{[^\"']*\w: +\w[^\"',:}]*\[",
        'inside { }, an expression or a text that holds [ ] goes in quotes, as in "count(hand[0]) == 2"',
    ),
    (
        _UNQUOTED + r"[:,] +#[0-9a-fA-F]{3,8}\b",
        'put the colour in quotes, as in "#ff0000": a # starts a comment',
    ),
    (_VALUE + r"[*&!%@`|>][^\n]", "a value that starts with a sign such as * & ! % @ or > goes in quotes"),
    (_VALUE + r"\"[^\"]*\\[^\"\\nt]", "in double quotes, write a backslash twice, or use single quotes"),
    (_OPEN_QUOTE, UNCLOSED),
    (
        _VALUE + r"(\"[^\"]*\"|'[^']*'|\[[^\]]*\]|\{[^}]*\}) *[^\s#,:}\]]",
        "put the whole value in quotes, of a kind that it does not hold itself: ' or \"",
    ),
    (r"^\s*(?:- +)*[^\s\"'{\[#][^:]*: +[^\s\"'{\[][^#]*:(\s|$)", 'a value that holds ": " goes in quotes'),
    (r"^\s*-[^\s\d-]", 'put a space after the dash, as in "- name: Fireball"'),
)
_LINE_UP = "line up the keys of one card under each other, and close every quote and bracket"


def syntax_hint(line: str) -> str | None:
    """Return a hint if this line has one of the usual mistakes."""
    return next((hint for pattern, hint in _MISTAKES if re.search(pattern, line[:400])), None)


def unclosed_quote(lines: list[str]) -> int | None:
    """Find the first line that leaves a quote open, though the next is a key and not the rest of its text."""
    filled = [(number, line) for number, line in enumerate(lines) if line.strip()]
    for (number, line), (_, after) in pairwise(filled):
        if (
            ('"' in line or "'" in line)
            and re.search(_OPEN_QUOTE, line[:2000])
            and (key := _KEY.match(after))
        ):
            indent = len(line) - len(line.lstrip(" -"))
            if _KEY.match(line) and len(key[1]) <= indent:
                return number
    return None


def too_deep(at: Span) -> Problem:
    return Problem("limit", f"this is nested more than {limits.NESTING} deep", at=at)


def explain(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    """Turn the parser's error into a `Problem` with the likely line and a hint.

    The parser often stops a line after the mistake, so look there and where the broken value began.
    """
    lines = text.split("\n")
    stopped = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    read = "".join(lines[: stopped + 1])
    if sum(map(read.count, "[{")) - sum(map(read.count, "]}")) > limits.NESTING:  # the parser has a limit too
        return too_deep(Span(file, stopped + 1))
    start = error.context_mark
    in_one_value = start and (isinstance(error, ScannerError) or text.startswith(("[", "{"), start.index))
    suspects = [min(start.line, stopped), stopped] if start and in_one_value else [stopped]
    message = f"this is not valid YAML ({error.problem})"
    if (opened := unclosed_quote(lines[: stopped + 1])) is not None:
        return Problem("yaml", "this is not valid YAML", UNCLOSED, Span(file, opened + 1))
    for number in [*suspects, *range(stopped - 1, max(stopped - 3, -1), -1)]:
        if hint := syntax_hint(lines[number]):
            return Problem("yaml", message, hint, Span(file, number + 1))
    return Problem("yaml", message, _LINE_UP, Span(file, suspects[0] + 1))
