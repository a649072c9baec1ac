"""The `group` and `use` elements, whose children each say where they lie."""

from pnpgen.compose.elements.container import ContainerNode
from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.measure import position
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, Resolver
from pnpgen.compose.layout.resolve import restyled
from pnpgen.compose.scope.names import Scope
from pnpgen.graphics.geometry import Box


class GroupNode(ContainerNode):
    __slots__ = ()

    fills_row_height = True

    @property
    def fingerprinted_as(self) -> str:
        """Name it a group, even when it is the cell of a grid."""
        return "group"

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        room = Box(0, 0, width, height or 0)
        boxes = [position(child, room, scale, to_content=True) for child in self.children]
        return max((box.right for box in boxes), default=0), max((box.bottom for box in boxes), default=0)

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        return drawer.draw_group(self.children, room, context)


class UseNode(GroupNode):
    """A `use` is a group of another layout's elements."""

    __slots__ = ()

    @property
    def fingerprinted_as(self) -> str:
        return "group" if self.element.used else "use"

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        if (layout := self.element.used) is None:  # its name is blank
            return ()
        inner = layout.scope(scope)
        inner.update({name: scope[name] for name in self.element.spec.vars})
        layout_style = restyled(self.style, layout.style, inner)
        self.style = restyled(layout_style, self.element.style, scope)
        if background := layout.background.values(inner).get("background"):
            self.values = {"fill": background, **self.values}
        self.children, findings = resolver.resolve_all(layout.elements, inner, self.style)
        return findings
