"""The `qr` element: a QR code, with the clear margin that a scanner needs."""

import math
from functools import lru_cache
from itertools import groupby

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout.measure import size_in_proportion
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, ElementNode, Resolver
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import TextStyle
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, WHITE, Frame, Shape
from pnpgen.graphics.geometry import Box, Outline, rectangle
from pnpgen.graphics.units import MM, Length

_QUIET_ZONE = 4  # modules on each side, as the standard asks
_USUAL_MODULE = 0.6 * MM
_SMALLEST_MODULE = 0.35 * MM  # four dots at 300 dpi
_MODULES_TO_AN_ELEMENT = 10
_UTF_8 = 26  # the standard's number for it; with none, a scanner has to guess

Modules = tuple[tuple[bool, ...], ...]
"""The rows of a code's squares, of which the dark ones are true."""


class QrNode(ElementNode):
    __slots__ = ("modules",)
    modules: Modules

    keeps_natural_size = True

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        data = self.values["qr"].strip().encode()
        self.is_blank = not data
        if len(data) > (most := limits.QR_BYTES):
            message = f"a QR code may hold {most:,} bytes at most, and this text takes {len(data):,}"
            raise Problem("limit", message, "put the text on a web page, and give its address")
        if data:
            self.modules = _encoded(data)
            resolver.count(self.element, len(self.modules) ** 2 // _MODULES_TO_AN_ELEMENT)
        self.values = {"fill": WHITE, **self.values}
        if "color" not in self.element.spec.model_fields_set:  # the text round it may well be white
            self.style = self.style._replace(color=BLACK)
        return ()

    @property
    def aspect(self) -> float:
        return 1.0

    @property
    def _across(self) -> int:
        return len(self.modules) + 2 * _QUIET_ZONE

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        if height is None and not isinstance(self.values.get("width"), Length):
            width = min(width, self._across * _USUAL_MODULE)
        return size_in_proportion(self, self.aspect, width, height)

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        module = min(room.width, room.height) / self._across
        code = Box(*room.centre, 0, 0).grown(module * len(self.modules) / 2)
        origin = self.element.origin
        findings = drawer.check_safe_zone(self, [code], context)
        if module < _SMALLEST_MODULE:
            message = f"{origin.label} is too small to scan: its squares are {module / MM:.2f} mm wide"
            least = math.ceil(self._across * _SMALLEST_MODULE / MM)
            hint = f"make it {least}mm wide and high, or shorten its text"
            findings += make_findings("warning", Problem("qr-code", message, hint), origin)
        squares = Shape(_outline(self.modules, code), self.style.color)
        return [Frame((squares,), origin=origin._replace(role="qr"))], findings

    def describe(self) -> str:
        return ""

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        return TextStyle(color=style.color)


@lru_cache(maxsize=64)
def _encoded(data: bytes) -> Modules:
    from reportlab.graphics.barcode import qrencoder

    class Encoding(qrencoder.QRECI):  # type: ignore[misc]
        bitlength = 8  # reportlab counts none, and so may choose too small a code

    code = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.M)
    if not data.isascii():
        code.addData(Encoding(_UTF_8))
    code.addData(qrencoder.QR8bitByte(data))
    code.make()
    return tuple([tuple(map(bool, row)) for row in code.modules])


def _outline(modules: Modules, box: Box) -> Outline:
    """Draw each run of dark squares as a rectangle. They make one outline, so that no seams show."""
    side = box.width / len(modules)
    runs = []
    for row, squares in enumerate(modules):
        column = 0
        for is_dark, run in groupby(squares):
            length = len([*run])
            if is_dark:
                runs.append(Box(box.x + column * side, box.y + row * side, length * side, side))
            column += length
    return tuple([step for run in runs for step in rectangle(run)])
