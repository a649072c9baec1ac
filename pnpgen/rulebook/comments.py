"""Removing `<!-- comments -->` before the Markdown is parsed, so that they may stand anywhere but in code."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

# A comment holds no second opening, so one that is left open cannot reach the end of the next.
COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)

_INDENT = r"(?>(?:[ \t>]|[-+*] |\d{1,9}[.)] )*)"  # with the marks of boxes and lists
_MARK = re.compile(
    rf"^{_INDENT}(?:(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}})|(?P<first><!--))|\\.|(?P<ticks>`+)|(?P<later><!--)",
    re.MULTILINE,
)
_BLANK_LINE = re.compile(r"\n[ \t>]*(?=\n)")
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z|<!--)")
_TABLE_RULE = re.compile(r"[ \t>:|-]+")


def without_comments(source: str) -> tuple[str, list[int]]:
    """Return the text without its comments, and for each of its lines the number that it has in `source`."""
    source = re.sub(r"\r\n?", "\n", source)
    parts = []
    position = 0
    for start, end in _comments(source):
        parts += [source[position:start], "\n" * source.count("\n", start, end)]
        position = end
    lines = "".join([*parts, source[position:]]).split("\n")
    dropped = set(_gaps_in_tables(source.split("\n"), lines))
    kept = [index for index in range(len(lines)) if index not in dropped]
    return "\n".join(lines[index] for index in kept), [index + 1 for index in kept]


def _comments(source: str) -> Iterator[tuple[int, int]]:
    """Find where each comment starts and ends. To hold a blank line, it must have its lines to itself."""
    blank_lines = [blank.start() for blank in _BLANK_LINE.finditer(source)]

    def in_one_paragraph(start: int, end: int) -> bool:
        return bisect(blank_lines, start) == bisect(blank_lines, end - 1)

    code_ends = _code_ends(source)
    position = 0
    while mark := _MARK.search(source, position):
        position = mark.end()
        if fence := mark["fence"]:
            closing = re.compile(rf"^[ \t>]*{fence[0]}{{{len(fence)},}}[ \t]*$|\Z", re.MULTILINE)
            position = next(closing.finditer(source, position)).end()
        elif mark["ticks"]:
            end = code_ends.get(mark.start())
            if end and in_one_paragraph(mark.start(), end):
                position = end
        elif mark["first"] or mark["later"]:
            comment = COMMENT.match(source, position - len("<!--"))
            stands_alone = comment and mark["first"] and _LINE_END.match(source, comment.end())
            if comment and (stands_alone or in_one_paragraph(*comment.span())):
                yield comment.span()
                position = comment.end()


def _code_ends(source: str) -> dict[int, int]:
    """Map the start of each run of backticks to the end of the next run that is as long."""
    ends: dict[int, int] = {}
    last_start: dict[str, int] = {}
    for run in re.finditer("`+", source):
        if run[0] in last_start:
            ends[last_start[run[0]]] = run.end()
        last_start[run[0]] = run.start()
    return ends


def _gaps_in_tables(typed: list[str], left: list[str]) -> Iterator[int]:
    """Find the lines between two rows of a table that held only comments. Left blank, they would end it."""
    filled = [index for index, line in enumerate(left) if line.strip(" \t>")]
    for above, below in pairwise(filled):
        gap = range(above + 1, below)
        if not gap or "|" not in left[above] or "|" not in left[below]:
            continue
        following = "".join(left[below + 1 : below + 2])
        starts_table = "-" in following and _TABLE_RULE.fullmatch(following)
        as_typed = COMMENT.sub("x", "\n".join(typed[above : below + 1]))
        if not starts_table and not _BLANK_LINE.search(as_typed):
            yield from gap
