"""The `shape` element. The drawer paints its fill and stroke, as it does for every kind."""

from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, ElementNode, Resolver
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import TextStyle
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Length


class ShapeNode(ElementNode):
    __slots__ = ()

    is_outline = True

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        return ()

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        """Make a shape with one side given as wide as it is high."""
        if self.values["shape"] == "line" or "grow" in self.values:
            return 0.0, 0.0
        has_width = isinstance(self.values.get("width"), Length)
        return (height or 0.0), (width if has_width else 0.0)

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        return [], drawer.check_on_face(self, room, context)

    def describe(self) -> str:
        return ""

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        return TextStyle()
