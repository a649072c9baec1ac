"""The `row` and `column` elements. They shrink all their text together until it fits."""

from abc import abstractmethod
from typing import NamedTuple

from pnpgen.compose.elements.container import ContainerNode
from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.measure import given_length, natural
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, ElementNode
from pnpgen.compose.layout.overflow import excess, overflow_findings
from pnpgen.compose.text.prepared import HYPHENATING_SCALE
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Length
from pnpgen.text.lines import TOLERANCE
from pnpgen.text.placement import ALIGNMENT

_SCALES = [1 - step / 40 for step in range(1, 40)]
_SLACK = 0.05  # points


class FlowBoxes(NamedTuple):
    """The boxes of a row's or column's children, from its inner corner, and the room that they need."""

    boxes: list[Box]
    width: float
    height: float

    def fits(self, room: Box) -> bool:
        return self.width <= room.width + _SLACK and self.height <= room.height + _SLACK


class FlowNode(ContainerNode):
    """This base class holds what rows and columns share."""

    __slots__ = ()

    narrows_in_row = True

    @abstractmethod
    def arrange(self, width: float, height: float | None, scale: float) -> FlowBoxes:
        """Give each child its box."""

    @abstractmethod
    def text_alignment(self, context: DrawContext) -> str:
        """Return the alignment of the texts inside that have none of their own."""

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        return self.arrange(width, height, scale)[1:]

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        arranged, scale = self._largest_fitting(room, context.scale)
        findings: Findings = ()
        for by, way in ((arranged.height - room.height, "high"), (arranged.width - room.width, "wide")):
            if by > _SLACK:
                label = self.element.origin.label
                message = (
                    f"{label} in the layout is {excess(by)} too {way} for its place, even at its smallest"
                )
                findings += overflow_findings(self, message, context)
                context = context._replace(overfull=True)
        context = context._replace(scale=scale, align=self.text_alignment(context))
        boxes = [Box(room.x + box.x, room.y + box.y, box.width, box.height) for box in arranged.boxes]
        items, of_children = drawer.draw_placed(zip(self.children, boxes, strict=True), context)
        return items, findings + of_children

    def _largest_fitting(self, room: Box, scale: float) -> tuple[FlowBoxes, float]:
        """Arrange the children at the largest scale at which they fit, or failing that at the smallest."""
        best = self.arrange(room.width, room.height, scale)
        if scale == 1 and not best.fits(room) and _hyphenates(self):
            scale = HYPHENATING_SCALE
            best = self.arrange(room.width, room.height, scale)
        scales = [] if best.fits(room) else [smaller for smaller in _SCALES if smaller < scale]
        if not scales:
            return best, scale
        low, high = -1, len(scales) - 1
        best = self.arrange(room.width, room.height, scales[high])
        while best.fits(room) and high - low > 1:
            middle = (low + high) // 2
            trial = self.arrange(room.width, room.height, scales[middle])
            if trial.fits(room):
                high, best = middle, trial
            else:
                low = middle
        return best, scales[high]

    def _distribute(
        self, nodes: tuple[ElementNode, ...], sizes: list[float], room: float, key: str
    ) -> list[float]:
        """Return where each child starts along the main axis, and raise the `sizes` of those that grow."""
        gap = self.values.get("gap", 0.0)
        spare = max(room - sum(sizes) - gap * (len(sizes) - 1), 0.0)
        if shares := sum([child.values.get("grow", 0.0) for child in nodes]):
            for index, child in enumerate(nodes):
                sizes[index] += spare * child.values.get("grow", 0.0) / shares
            spare = 0.0
        how = self.values.get(key, "left")
        if how == "justify" and len(sizes) > 1:
            gap += spare / (len(sizes) - 1)
        starts = []
        start = spare * ALIGNMENT[how]
        for size in sizes:
            starts.append(start)
            start += size + gap
        return starts


class ColumnNode(FlowNode):
    __slots__ = ()

    fills_row_height = True

    def text_alignment(self, context: DrawContext) -> str:
        align: str = self.values.get("align", context.align)
        return align

    def arrange(self, width: float, height: float | None, scale: float) -> FlowBoxes:
        widths, heights = [], []
        needed = 0.0
        for child in self.children:
            wide = given_length(child, "width", width)
            high = given_length(child, "height", height)
            asked_width, asked_height = natural(child, width if wide is None else wide, high, scale)
            if wide is None and (child.values.get("width") == "fit" or child.keeps_natural_size):
                wide = asked_width
            widths.append(width if wide is None else wide)
            heights.append(asked_height if high is None else high)
            needed = max(needed, min(asked_width, width) if wide is None else wide)
        tall = sum(heights) + self.values.get("gap", 0.0) * max(len(heights) - 1, 0)
        tops = self._distribute(self.children, heights, tall if height is None else height, "valign")
        share = ALIGNMENT[self.values.get("align", "left")]
        boxes = [
            Box(max(width - wide, 0) * share, top, wide, high)
            for wide, high, top in zip(widths, heights, tops, strict=True)
        ]
        return FlowBoxes(boxes, needed, tall)


class RowNode(FlowNode):
    __slots__ = ()

    may_be_label = True

    def text_alignment(self, context: DrawContext) -> str:
        return "start"

    def arrange(self, width: float, height: float | None, scale: float) -> FlowBoxes:
        gap = self.values.get("gap", 0.0)
        wraps = self.values.get("wrap", False)
        share = ALIGNMENT[self.values.get("valign", "middle")]
        boxes: list[Box] = []
        needed = top = 0.0
        for line in self._lines(width, height, scale) if self.children else ():
            nodes = tuple([child for child, _ in line])
            widths = _shrink_to_fit(line, width - gap * (len(line) - 1), scale)
            needed = max(needed, sum(widths) + gap * (len(line) - 1))
            lefts = self._distribute(nodes, widths, width, "align")
            given = [given_length(child, "height", height) for child in nodes]
            heights = [
                natural(child, wide, None, scale)[1] if high is None else high
                for child, wide, high in zip(nodes, widths, given, strict=True)
            ]
            tall = max(heights)
            room = tall if height is None or wraps else max(tall, height)
            for child, left, wide, high, fixed in zip(nodes, lefts, widths, heights, given, strict=True):
                if fixed is None and (not high or child.fills_row_height):
                    boxes.append(Box(left, top, wide, room))
                else:
                    boxes.append(Box(left, top + (room - high) * share, wide, high))
            top += tall + gap
        return FlowBoxes(boxes, needed, max(top - gap, 0.0))

    def _lines(
        self, width: float, height: float | None, scale: float
    ) -> list[list[tuple[ElementNode, float]]]:
        """Divide the children into lines, each child with the width that it asks for."""
        gap = self.values.get("gap", 0.0)
        wraps = self.values.get("wrap", False)
        lines: list[list[tuple[ElementNode, float]]] = [[]]
        used = 0.0
        for child in self.children:
            wide = given_length(child, "width", width)
            if wide is None:
                grows = "grow" in child.values and not wraps
                high = given_length(child, "height", height)
                if high is None and child.width_follows_row_height and not wraps:
                    high = height
                wide = 0.0 if grows else natural(child, width, high, scale)[0]
            if wraps and lines[-1] and used + wide > width + TOLERANCE:
                lines.append([])
                used = 0.0
            lines[-1].append((child, wide))
            used += wide + gap
        return lines


def _hyphenates(node: ElementNode) -> bool:
    return node.style.hyphenate or any(map(_hyphenates, node.children))


def _shrink_to_fit(line: list[tuple[ElementNode, float]], room: float, scale: float) -> list[float]:
    """Return the widths in a line. If they come to more than `room`, the widest text narrows and wraps."""
    widths = [wide for _, wide in line]
    too_much = sum(widths) - room
    if too_much > TOLERANCE:
        flexible = [
            index
            for index, (child, _) in enumerate(line)
            if child.narrows_in_row and not isinstance(child.values.get("width"), Length)
        ]
        for index in sorted(flexible, key=lambda index: -widths[index]):
            if too_much > TOLERANCE:
                offered = max(widths[index] - too_much, widths[index] / 3)
                narrower = natural(line[index][0], offered, None, scale)[0]
                too_much -= widths[index] - narrower
                widths[index] = narrower
    return widths
