"""Paragraphs that are only a name in braces, such as `{glossary}` or `{wide}`."""

from dataclasses import replace
from typing import get_args

from pnpgen.core.diagnostics import Problem
from pnpgen.rulebook.blocks import Directive, MarkdownBlock
from pnpgen.rulebook.writer import Writer

DIRECTIVES: dict[str, Directive] = {name: name for name in get_args(Directive)}
_WIDTHS = ("wide", "narrow")
_YIELD_TO_TERMS = ("contents", *_WIDTHS)  # games had terms of these names first


class DirectiveReader:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._has_contents = False

    def read(self, blocks: list[MarkdownBlock], is_nested: bool = False) -> list[MarkdownBlock]:
        """Give each directive its own kind of block. `{wide}` and `{narrow}` go into the block after them."""
        found = []
        width = ""
        names = [*map(self._name, blocks)]
        for block, name, following in zip(blocks, names, [*names[1:], None], strict=False):
            if name in _WIDTHS and (is_nested or following in (None, "new_page", *_WIDTHS)):
                hint = "put it straight before a picture, table or other block, outside any list or box"
                self._warn(block, f"{{{name}}} does nothing here", hint)
            elif name in _WIDTHS:
                width = name
                continue
            elif name == "contents" and self._has_contents:
                self._warn(block, "only the first {contents} prints", "remove one of them")
            else:
                self._has_contents |= name == "contents"
                children = block.children if block.kind == "table" else self.read(block.children, True)
                found.append(
                    replace(block, kind=DIRECTIVES.get(name, block.kind), width=width, children=children)
                )
            width = ""
        return found

    def _name(self, block: MarkdownBlock) -> str:
        """Return what stands between the braces, if the block is nothing else."""
        text = "".join(line.markup for line in block.text).strip()
        name = text[1:-1]
        if block.kind != "paragraph" or block.images or text != f"{{{name}}}":
            return ""
        return "" if name in _YIELD_TO_TERMS and name in self._writer.game.spec.terms else name

    def _warn(self, block: MarkdownBlock, message: str, hint: str) -> None:
        self._writer.add("warning", Problem("markup", message, hint), block.line)
