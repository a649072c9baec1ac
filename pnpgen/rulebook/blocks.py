"""What a rulebook's file says: blocks, whose text is in the markup of cards and knows its lines."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Directive = Literal["components", "contents", "glossary", "new_page"]
Kind = Literal["heading", "paragraph", "code", "list", "item", "box", "table", "row", "rule"] | Directive

_EMPHASIS = re.compile(r"</?[bi]>|\*")
_HARD_BREAK = "&#10;"  # unlike a typed new line, it does not end what stars have opened


class SourceLine(NamedTuple):
    number: int
    markup: str


class ImageLink(NamedTuple):
    """A picture, which is typed as `![caption](target "width")`."""

    line: int
    target: str
    caption: str
    width: str


class Callout(NamedTuple):
    """`[Cost](element:cost)`, a link to the id of a layout's element."""

    line: int
    element: str


@dataclass
class MarkdownBlock:
    kind: Kind
    line: int
    text: list[SourceLine] = field(default_factory=list)
    children: list["MarkdownBlock"] = field(default_factory=list)
    images: list[ImageLink] = field(default_factory=list)
    callouts: list[Callout] = field(default_factory=list)
    number: int | None = None
    """A heading's level, or the first number of a numbered list."""
    item_numbers: list[int] = field(default_factory=list)
    """The number of each item of a numbered list."""
    bullet: str = ""
    """The mark that was typed before an item."""
    align: str = "start"
    width: str = ""
    """Either wide or narrow, if the designer has said whether it spans the columns."""


def is_only_pictures(block: MarkdownBlock) -> bool:
    has_text = any(line.markup.strip() for line in block.text)
    return block.kind == "paragraph" and bool(block.images) and not has_text


def is_legend(block: MarkdownBlock) -> bool:
    """Tell whether a block is a numbered list of callouts."""
    return block.number is not None and any(
        child.callouts for item in block.children for child in item.children
    )


def leads_in(block: MarkdownBlock) -> bool:
    """Tell whether a paragraph ends in a colon, and so belongs with the list or table after it."""
    return bool(block.text) and block.text[-1].markup.endswith((":", "："))


def joined(lines: list[str]) -> str:
    """Join the lines of a paragraph into one text. Between Chinese characters, a line's end is no space."""
    lines = [line for line in lines if line]
    while lines and not lines[-1].strip():
        lines.pop()
    text = ""
    for line in lines:
        if not text:
            text = line.lstrip()
        elif text.endswith("\n"):
            text = f"{text[:-1]}{_HARD_BREAK}{line}"
        else:
            ends = _EMPHASIS.sub("", text[-12:])[-1:] + _EMPHASIS.sub("", line[:12])[:1]
            text += line if all(map(_is_unspaced, ends)) else f" {line}"
    return text.strip()


def _is_unspaced(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF" and not "가" <= char <= "힣"
