"""The kinds of element that a layout is made of. docs/development.md shows how to add one."""

from pnpgen.compose.art.drawing import SHARP
from pnpgen.compose.elements.flow import ColumnNode, RowNode
from pnpgen.compose.elements.grid import GridNode
from pnpgen.compose.elements.group import GroupNode, UseNode
from pnpgen.compose.elements.picture import IconNode, ImageNode
from pnpgen.compose.elements.qr import QrNode
from pnpgen.compose.elements.shape import ShapeNode
from pnpgen.compose.elements.text import TextNode
from pnpgen.compose.layout.nodes import ElementNode
from pnpgen.compose.text.prepared import PreparedText, TextPreparer, TextStyle

ELEMENT_KINDS: dict[str, type[ElementNode]] = {
    "text": TextNode,
    "shape": ShapeNode,
    "image": ImageNode,
    "icon": IconNode,
    "qr": QrNode,
    "group": GroupNode,
    "row": RowNode,
    "column": ColumnNode,
    "grid": GridNode,
    "use": UseNode,
}

__all__ = ["ELEMENT_KINDS", "SHARP", "PreparedText", "TextPreparer", "TextStyle"]
