"""The `image` and `icon` elements. The code that places them is imported only when a face has one."""

from collections.abc import Iterable

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.draw import SLACK
from pnpgen.compose.layout.measure import size_in_proportion
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, ElementNode, Resolver
from pnpgen.compose.layout.overflow import overflow_findings
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import TextStyle
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import ART_BLEED
from pnpgen.graphics.units import Length
from pnpgen.text.lines import FIRST_LINE


class PictureNode(ElementNode):
    """This base class holds what images and icons share."""

    __slots__ = ("drawing",)
    drawing: Drawing

    content_keys = ("image", "icon")
    is_picture = True

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        drawing, findings = resolver.open_picture(self, self.element.kind)
        if drawing is None:
            self.is_blank = True
        else:
            self.drawing = drawing
        return findings

    @property
    def aspect(self) -> float:
        return self.drawing.aspect

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        return size_in_proportion(self, self.aspect, width, height)

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        from pnpgen.compose.elements.picture_placing import check_window, draw_full_face, draw_picture

        if not (room.width and room.height):
            message = f"there is no room left for {self.element.origin.label}"
            return [], overflow_findings(self, message, context)
        is_art = self.is_artwork and not self.drawing.face
        if is_art and max(map(abs, context.rotation.box(room).gaps(drawer.trim))) <= SLACK:
            frame, seen, findings = draw_full_face(
                self, self.drawing, room, drawer.cut, context.alone, drawer.designed_size
            )
        else:
            box = drawer.with_bleed(room, ART_BLEED) if self.values.get("bleed") else room
            frame, seen, findings = draw_picture(self, self.drawing, box)
            if is_art and drawer.finished_cards:
                findings += check_window(self, self.drawing, room)
        return [frame], findings + drawer.check_on_face(self, seen, context)

    def drawings(self) -> Iterable[Drawing]:
        return (self.drawing,)

    def describe(self) -> str:
        return self.drawing.digest


class ImageNode(PictureNode):
    __slots__ = ()

    width_follows_row_height = True
    is_artwork = True

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        return TextStyle(color=style.color)


class IconNode(PictureNode):
    __slots__ = ()

    keeps_natural_size = True
    must_be_whole = True

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        """Make an icon with no width or height as high as a line of text."""
        if height is None and not isinstance(self.values.get("width"), Length):
            line = FIRST_LINE * self.style.size
            return line * self.aspect, line
        return size_in_proportion(self, self.aspect, width, height)

    @staticmethod
    def style_used(style: TextStyle) -> TextStyle:
        return TextStyle(size=style.size, color=style.color)
