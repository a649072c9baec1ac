"""The `text` element."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, ElementNode, Resolver
from pnpgen.compose.layout.overflow import excess, overflow_findings
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import LEGIBLE, PreparedText, TextStyle
from pnpgen.core.diagnostics import Problem, plural
from pnpgen.graphics.geometry import Box
from pnpgen.text.lines import TextBlock

if TYPE_CHECKING:
    from pnpgen.compose.text.tabled import TabledText


class TextNode(ElementNode):
    __slots__ = ("text",)
    text: "PreparedText | TabledText"

    content_keys = ("text",)
    rises_from_bottom = True
    narrows_in_row = True
    may_be_label = True

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        if not self.values["text"].strip():
            self.is_blank = True
            return ()
        self.text = resolver.prepare_text(self, self.values["text"])
        return self._with_text(self.text.findings(self.element.origin))

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        block = self.text.fit(self.style, self.values, width, math.inf if height is None else height, scale)
        return block.width, block.height

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        origin = self.element.origin
        block = self.text.fit(self.style, self.values, room.width, room.height, context.scale)
        findings = () if block.fits else self._overflow(block, room, context)
        if block.size < LEGIBLE:
            message = f"{origin.label} is set below {LEGIBLE:g}pt, which is too small to read"
            problem = Problem("small-text", message, "raise its size or min_size")
            findings += make_findings("warning", problem, origin)
        items, lines = self.text.draw(block, self.style, self.values, room, context.align, origin)
        if lines and block.fits and not context.overfull:
            findings += drawer.check_safe_zone(self, lines, context)
        return items, self._with_text(findings)

    def _with_text(self, findings: Findings) -> Findings:
        """Add the text to each finding that a card is to blame for, so that its field can be found."""
        return tuple([one._replace(text=self.values["text"]) if one.reads else one for one in findings])

    def drawings(self) -> Iterable[Drawing]:
        return self.text.icons.values()

    def describe(self) -> str:
        return self.text.description

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        """Leave out the font's name. A font counts by its file, which the description has.

        It also has what quotes, hyphens and tables do, so that they reprint only the cards they touch.
        """
        return style._replace(font="", smart_quotes=False, hyphenate=False, tables=False)

    def _overflow(self, block: TextBlock, room: Box, context: DrawContext) -> Findings:
        lines = len(block.lines)
        cure = ""
        if block.width > room.width + 0.05:
            word = self.text.widest(block, self.style, room.width)
            reason = f'"{word[:40]}" is {excess(block.width - room.width)} too wide'
            cure = self.style.hyphenation_hint(word)
        elif lines > self.values.get("lines", lines):
            reason = f"it takes {lines} lines, and may have {self.values['lines']:g}"
        else:
            reason = f"at {plural(lines, 'line')} it is {excess(block.height - room.height)} too high"
        message = f"{self.element.origin.label} does not fit, even at {block.size:g}pt: {reason}"
        return overflow_findings(self, message, context, cure)
