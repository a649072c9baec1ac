"""Signs at the start of a line, which Markdown would take for a box or a bullet."""

import re
from collections.abc import Iterator
from itertools import groupby

from pnpgen.rulebook.blocks import MarkdownBlock

_HIDDEN = "\ufdd0"  # Unicode keeps this code for a program's own use
_GREATER_THAN = re.compile(r"^((?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*)>(?=[=\d])", re.MULTILINE)
_NUMBER = re.compile(r"(?:\*|<[bi]>)*(\d+)")


def hide_signs(text: str) -> str:
    """Hide the `>` of `>= 5` and `>6` from the parser of blocks. `restore_signs` puts it back."""
    return _GREATER_THAN.sub(rf"\1{_HIDDEN}", text)


def restore_signs(text: str) -> str:
    return text.replace(_HIDDEN, ">")


def bullets_like_signs(parent: MarkdownBlock) -> Iterator[tuple[int, str, str]]:
    """Yield the line, bullet and number of each item of `parent`'s lists whose bullet may be a plus or minus.

    That is so where the bullets are mixed, for a lone `+`, and for a second bullet on one line.
    """
    for is_list, run in groupby(parent.children, lambda block: block.kind == "list" and block.number is None):
        items = [item for block in run for item in block.children] if is_list else []
        mixed = len({item.bullet for item in items}) > 1
        for item in items:
            lone_plus = len(items) == 1 and item.bullet == "+"
            second_bullet = parent.kind == "item" and parent.line == item.line
            may_be_sign = item.bullet != "*" and (mixed or lone_plus or second_bullet)
            if may_be_sign and (number := _first_number(item)):
                yield item.line, item.bullet, number


def _first_number(item: MarkdownBlock) -> str:
    """Return the number with which an item's text starts, or an empty string."""
    lines = item.children[0].text if item.children else []
    found = _NUMBER.match(lines[0].markup) if lines else None
    return found[1] if found else ""
