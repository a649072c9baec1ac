"""Paragraphs that are only a name in braces, such as `{glossary}` or `{wide}`."""

from dataclasses import replace
from typing import get_args

from pnpgen.core.diagnostics import Problem
from pnpgen.rulebook.blocks import Directive, MarkdownBlock
from pnpgen.rulebook.writer import Writer

DIRECTIVES: dict[str, Directive] = {name: name for name in get_args(Directive)}
_WIDTHS = ("wide", "narrow")
_YIELD_TO_TERMS = ("contents", *_WIDTHS)  # games had terms of these names first


def read_directives(
    blocks: list[MarkdownBlock], writer: Writer, is_nested: bool = False
) -> list[MarkdownBlock]:
    """Give each directive its own kind of block. `{wide}` and `{narrow}` go into the block after them."""
    found = []
    asked: MarkdownBlock | None = None
    for block in blocks:
        name = _name(block, writer)
        if name in _WIDTHS or name == "new_page":
            _warn_of_unused(asked, writer)
            asked = None
        if name in _WIDTHS:
            asked = replace(block, width=name)
            if is_nested:
                _warn_of_unused(asked, writer)
                asked = None
            continue
        block = replace(block, kind=DIRECTIVES.get(name, block.kind), width=asked.width if asked else "")
        if block.kind != "table":
            block.children = read_directives(block.children, writer, is_nested=True)
        found.append(block)
        asked = None
    _warn_of_unused(asked, writer)
    return found


def _name(block: MarkdownBlock, writer: Writer) -> str:
    text = "".join(line.markup for line in block.text).strip()
    name = (
        text[1:-1] if block.kind == "paragraph" and text == f"{{{text[1:-1]}}}" and not block.images else ""
    )
    return "" if name in _YIELD_TO_TERMS and name in writer.game.spec.terms else name


def _warn_of_unused(asked: MarkdownBlock | None, writer: Writer) -> None:
    if asked:
        hint = "put it straight before a picture, table or other block, outside any list or box"
        writer.add("warning", Problem("markup", f"{{{asked.width}}} does nothing here", hint), asked.line)
