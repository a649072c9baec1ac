"""Turning the inline Markdown of one block into the markup of cards, with its pictures and callouts."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from pnpgen.rulebook.addresses import address_kind, anchor, as_printed
from pnpgen.rulebook.blocks import Callout, ImageLink, MarkdownBlock, SourceLine, joined

PAGE_LINK = re.compile(r"\0(\d+)\0")
"""Stands for the page of the heading on that line. The parser lets no typed NUL through."""
_TAGS = {"strong": "b", "em": "i"}
_MAX_EMPHASIS = 8  # deeper underscores print as typed


class FileContext(NamedTuple):
    """What a block's text needs to know of the whole file."""

    anchors: dict[str, int]
    """The line of each heading, by its anchor."""
    prints_pages: bool
    """Whether a link to a heading is followed by its page."""
    definitions: dict[str, int]
    """The line on which each label of a link is defined."""
    warn: Callable[[int, str, str], None]
    """Takes a line, a message and a hint."""


def literal(text: str) -> str:
    """Return the markup that prints just this text."""
    return re.sub(r"[][{}:<&\\\"']", lambda mark: f"&#{ord(mark[0])};", text).replace("*", "\\*")


def read_inline(inline: Token, numbers: Sequence[int], block: MarkdownBlock, document: FileContext) -> None:
    """Fill in a block's text, pictures and callouts. `numbers` are those of the text's lines in the file."""
    line_ends = [end.start() for end in re.finditer("\n", inline.content)]

    def line_at(position: int) -> int:
        return numbers[min(bisect_left(line_ends, position), len(numbers) - 1)]

    block.text = _InlineReader(block, document, line_at).read(inline.children or [])


class _InlineReader:
    def __init__(self, block: MarkdownBlock, document: FileContext, line_at: Callable[[int], int]) -> None:
        self._block = block
        self._document = document
        self._line_at = line_at
        self._line = line_at(0)
        self._lines: list[tuple[int, list[str]]] = [(self._line, [])]
        self._emphasis = 0
        self._links: list[tuple[Token, list[str]]] = []  # each with its text so far

    def read(self, tokens: list[Token]) -> list[SourceLine]:
        for token in tokens:
            if "end" in token.meta and token.type != "image":
                self._line = self._line_at(token.meta["end"])
            markup = self._markup(token)
            self._lines[-1][1].append(markup)
            if self._links:
                self._links[-1][1].append(token.content)
            if token.type in ("softbreak", "hardbreak"):
                self._lines.append((self._line, []))
        return [SourceLine(number, "".join(parts)) for number, parts in self._lines]

    def _markup(self, token: Token) -> str:
        match token.type:
            case "softbreak":
                return ""
            case "hardbreak":
                return "\n"
            case "code_inline":
                return literal(token.content)
            case "text_special":
                is_for_cards = token.markup in ("\\*", "\\:", token.content)
                return token.markup if is_for_cards else literal(token.content)
            case "em_open" | "em_close" | "strong_open" | "strong_close":
                return self._emphasis_mark(token)
            case "link_open":
                return self._open_link(token)
            case "link_close":
                return self._close_link()
            case "image":
                self._image(token)
                return ""
            case "open_comment":
                hint = "close it with -->; a comment that holds a blank line must have its lines to itself"
                self._document.warn(self._line, '"<!--" is not closed, so what follows it prints', hint)
                return "<!--"
            case "struck":
                message = f'"{token.meta["typed"][:60]}" prints as typed, and is not struck out'
                self._document.warn(self._line, message, r"remove the words; for a plain ~, type \~")
        return token.content

    def _emphasis_mark(self, token: Token) -> str:
        depth = self._emphasis + 1 if token.nesting > 0 else self._emphasis
        self._emphasis += token.nesting
        if depth > _MAX_EMPHASIS:
            return token.markup
        return f"<{_TAGS[token.tag]}>" if token.nesting > 0 else f"</{_TAGS[token.tag]}>"

    def _open_link(self, link: Token) -> str:
        self._links.append((link, []))
        address = str(link.attrs["href"])
        if address_kind(address) != "element":
            return ""
        self._block.callouts.append(Callout(self._line, unquote(address).removeprefix("element:")))
        return "<b>"

    def _close_link(self) -> str:
        link, parts = self._links.pop()
        address = str(link.attrs["href"])
        title = link.attrs.get("title")
        line = self._document.definitions.get(link.meta.get("label", ""), self._line)
        warn = self._document.warn
        if title:
            warn(line, f'the link\'s title "{str(title)[:60]}" does not print', "move it into the text")
        kind = address_kind(address)
        if kind == "element":
            return "</b>"
        if kind == "web":
            printed = as_printed(address)
            bare = printed.removeprefix("mailto:").removeprefix("tel:")
            return "" if bare in as_printed("".join(parts)) else f" ({literal(printed)})"
        if kind == "heading":
            if heading := self._document.anchors.get(anchor(address)):
                return f"\0{heading}\0" if self._document.prints_pages else ""
            if anchor(address) not in ("", "top"):
                warn(line, f'the link "{address[:60]}" leads to no heading', "only the link's text prints")
        else:
            hint = "for a picture, put ! before it" if kind == "picture" else "name it in the text"
            warn(line, f'the link\'s address "{address[:60]}" does not print', hint)
        return ""

    def _image(self, token: Token) -> None:
        line = self._line
        images = self._block.images
        place = len(images)  # a picture inside its caption comes after it
        inside = MarkdownBlock("paragraph", line, images=images)
        caption = _InlineReader(inside, self._document, lambda _: line).read(token.children or [])
        if inside.callouts:
            self._document.warn(
                line, "a callout in a caption points at nothing", "move it to a numbered list"
            )
        text = joined([one.markup for one in caption])
        target = unquote(str(token.attrs["src"]))
        width = str(token.attrs.get("title", ""))
        images.insert(place, ImageLink(line, target, text, width))
        self._line = self._line_at(token.meta["end"])
