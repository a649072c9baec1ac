"""Giving every node its box. Rows and columns shrink all their text together until it fits.

`scale` is the factor on each text's size, which no text follows below its own floor.
"""

import math
from typing import NamedTuple

from pnpgen.compose.elements.grid import proportions
from pnpgen.compose.elements.nodes import Node
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Length
from pnpgen.text.lines import FIRST_LINE, TOLERANCE
from pnpgen.text.placement import ALIGNMENT

NO_PADDING = (0.0, 0.0, 0.0, 0.0)
_SCALES = [1 - step / 40 for step in range(1, 40)]


class Flow(NamedTuple):
    """The boxes of a row's or column's children, from its inner corner, and the room that they need."""

    boxes: list[Box]
    width: float
    height: float


def inner(node: Node, box: Box) -> Box:
    if "padding" not in node.values:
        return box
    top, right, bottom, left = node.values["padding"]
    return Box(box.x + left, box.y + top, max(box.width - left - right, 0), max(box.height - top - bottom, 0))


def natural(node: Node, width: float, height: float | None, scale: float) -> tuple[float, float]:
    """The size that a node's content asks for, given at most `width`, and its height if that is settled."""
    if size := node.sizes.get((width, height, scale)):
        return size
    top, right, bottom, left = node.values.get("padding", NO_PADDING)
    wide, high = _content(
        node, max(width - left - right, 0), None if height is None else max(height - top - bottom, 0), scale
    )
    size = node.sizes[width, height, scale] = (wide + left + right, high + top + bottom)
    return size


def _content(node: Node, width: float, height: float | None, scale: float) -> tuple[float, float]:
    if node.text:
        block = node.text.fit(node.style, node.values, width, math.inf if height is None else height, scale)
        return block.width, block.height
    if node.kind in ("row", "column"):
        return flow(node, width, height, scale, stretch=False)[1:]
    if node.kind == "group":
        boxes = [
            position(child, Box(0, 0, width, height or 0), scale, to_content=True) for child in node.children
        ]
        return max((box.right for box in boxes), default=0), max((box.bottom for box in boxes), default=0)
    if aspect := _aspect(node):
        if height is not None:
            return height * aspect, height
        if node.kind == "icon" and not isinstance(node.values.get("width"), Length):
            return FIRST_LINE * node.style.size * aspect, FIRST_LINE * node.style.size
        return (width, 0.0) if "grow" in node.values else (width, width / aspect)
    if node.values["shape"] == "line" or "grow" in node.values:
        return 0.0, 0.0
    return (height or 0.0), (width if isinstance(node.values.get("width"), Length) else 0.0)


def _aspect(node: Node) -> float | None:
    """The width over the height of a picture or a grid."""
    if node.kind == "grid":
        whole = proportions(node.values)
        return whole.width / whole.height
    return node.drawing.aspect if node.drawing else None


def _given(node: Node, key: str, whole: float | None) -> float | None:
    length = node.values.get(key)
    if not isinstance(length, Length) or (length.share and whole is None):
        return None
    return length.of(whole or 0.0)


def _along(node: Node, start: str, end: str, whole: float) -> tuple[float | None, float | None]:
    """The distances from the two ends of an axis. `inset` stands in for those that are left out."""
    values = node.values
    first, last = values.get(start), values.get(end)
    if inset := values.get("inset"):
        first, last = first or (None if last and _sized(node, start) else inset), last or inset
    return first and first.of(whole), last and last.of(whole)


def _sized(node: Node, start: str) -> bool:
    if start == "x":
        return "width" in node.values
    return "height" in node.values or node.values.get("shape") == "line"


def position(node: Node, parent: Box, scale: float, to_content: bool = False) -> Box:
    """A node's box in a group or face. With no size it reaches to the far side, unless `to_content`."""
    values = node.values
    left, right = _along(node, "x", "right", parent.width)
    top, bottom = _along(node, "y", "bottom", parent.height)
    width, height = _given(node, "width", parent.width), _given(node, "height", parent.height)
    centred = values.get("anchor") == "center"
    room = parent.width if centred else max(parent.width - (left or 0) - (right or 0), 0)
    # A picture or grid with one side given keeps its proportions, and an icon with none is as high as text.
    both_ends = (left is not None and right is not None, top is not None and bottom is not None)
    follows = (node.kind == "icon" or (width is None) != (height is None)) and not all(both_ends)
    follows = follows and _aspect(node) is not None
    if width is None:
        fits_content = to_content or values.get("width") == "fit" or (follows and not both_ends[0])
        width = natural(node, room, height, scale)[0] if fits_content else room
    if height is None:
        level = values.get("shape") == "line" and not ("y" in values and "bottom" in values)
        from_below = node.kind == "text" and top is None and bottom is not None
        fits_content = (
            to_content
            or level
            or from_below
            or values.get("height") == "fit"
            or (follows and not both_ends[1])
        )
        free = parent.height if centred else max(parent.height - (top or 0) - (bottom or 0), 0)
        height = natural(node, width, None, scale)[1] if fits_content else free
    if to_content:
        left, top = left or right or 0, top or bottom or 0
    x = _offset(left, right, width, parent.width, centred)
    y = _offset(top, bottom, height, parent.height, centred)
    return Box(parent.x + x, parent.y + y, max(width, 0), max(height, 0))


def _offset(start: float | None, end: float | None, size: float, whole: float, centred: bool) -> float:
    if centred:
        return (start if start is not None else whole / 2 if end is None else whole - end) - size / 2
    return start if start is not None else 0.0 if end is None else whole - end - size


def flow(node: Node, width: float, height: float | None, scale: float, stretch: bool = True) -> Flow:
    """Lay out a row or column. Without `stretch`, only the room needed is of interest."""
    if node.kind == "column":
        return _column(node, width, height, scale)
    return _row(node, width, height, scale, stretch)


def fit_flow(node: Node, room: Box, scale: float) -> tuple[Flow, float]:
    """The flow at the largest scale at which it fits, or failing that at the smallest."""

    def fits(found: Flow) -> bool:
        return found.width <= room.width + 0.05 and found.height <= room.height + 0.05

    best = flow(node, room.width, room.height, scale)
    scales = [] if fits(best) else [smaller for smaller in _SCALES if smaller < scale]
    if not scales:
        return best, scale
    low, high = -1, len(scales) - 1
    best = flow(node, room.width, room.height, scales[high])
    while fits(best) and high - low > 1:
        middle = (low + high) // 2
        found = flow(node, room.width, room.height, scales[middle])
        low, high, best = (low, middle, found) if fits(found) else (middle, high, best)
    return best, scales[high]


def _distribute(
    node: Node, nodes: tuple[Node, ...], sizes: list[float], room: float, key: str
) -> list[float]:
    """Where each child starts along the main axis. Those that grow have their `sizes` raised."""
    gap = node.values.get("gap", 0.0)
    spare = max(room - sum(sizes) - gap * (len(sizes) - 1), 0.0)
    if shares := sum([child.values.get("grow", 0.0) for child in nodes]):
        for index, child in enumerate(nodes):
            sizes[index] += spare * child.values.get("grow", 0.0) / shares
        spare = 0.0
    how = node.values.get(key, "left")
    if how == "justify" and len(sizes) > 1:
        gap += spare / (len(sizes) - 1)
    starts, start = [], spare * ALIGNMENT[how]
    for size in sizes:
        starts.append(start)
        start += size + gap
    return starts


def _column(node: Node, width: float, height: float | None, scale: float) -> Flow:
    widths, heights, needed = [], [], 0.0
    align = node.values.get("align", "left")
    for child in node.children:
        wide, high = _given(child, "width", width), _given(child, "height", height)
        asked = natural(child, width if wide is None else wide, high, scale)
        fits_content = child.values.get("width") == "fit" or child.kind == "icon"
        widths.append(wide if wide is not None else asked[0] if fits_content else width)
        heights.append(asked[1] if high is None else high)
        needed = max(needed, wide if wide is not None else asked[0] if fits_content else min(asked[0], width))
    tall = sum(heights) + node.values.get("gap", 0.0) * max(len(heights) - 1, 0)
    tops = _distribute(node, node.children, heights, tall if height is None else height, "valign")
    boxes = [
        Box(max(width - wide, 0) * ALIGNMENT[align], top, wide, high)
        for wide, high, top in zip(widths, heights, tops, strict=True)
    ]
    return Flow(boxes, needed, tall)


def _row(node: Node, width: float, height: float | None, scale: float, stretch: bool) -> Flow:
    gap, wraps = node.values.get("gap", 0.0), node.values.get("wrap", False)
    lines: list[list[tuple[Node, float]]] = [[]]
    used = 0.0
    for child in node.children:
        wide = _given(child, "width", width)
        if wide is None:
            grows = "grow" in child.values and not wraps
            high = _given(child, "height", height)
            if high is None and child.kind == "image" and not wraps:
                high = height
            wide = 0.0 if grows else natural(child, width, high, scale)[0]
        if wraps and lines[-1] and used + wide > width + TOLERANCE:
            lines.append([])
            used = 0.0
        lines[-1].append((child, wide))
        used += wide + gap

    boxes: list[Box] = []
    needed, top = 0.0, 0.0
    for line in lines if node.children else ():
        nodes = tuple([child for child, _ in line])
        widths = _shrink_to_fit(line, width - gap * (len(line) - 1), scale)
        needed = max(needed, sum(widths) + gap * (len(line) - 1))
        lefts = _distribute(node, nodes, widths, width, "align")
        given = [_given(child, "height", height) for child in nodes]
        heights = [
            natural(child, wide, None, scale)[1] if high is None else high
            for child, wide, high in zip(nodes, widths, given, strict=True)
        ]
        tall = max(heights)
        room = max(tall, height) if stretch and height is not None and not wraps else tall
        share = ALIGNMENT[node.values.get("valign", "middle")]
        for child, left, wide, high, fixed in zip(nodes, lefts, widths, heights, given, strict=True):
            fills = fixed is None and (not high or child.kind in ("group", "column"))
            boxes.append(
                Box(left, top, wide, room) if fills else Box(left, top + (room - high) * share, wide, high)
            )
        top += tall + gap
    return Flow(boxes, needed, max(top - gap, 0.0))


def _shrink_to_fit(line: list[tuple[Node, float]], room: float, scale: float) -> list[float]:
    """The widths in a line. If they come to more than `room`, the widest text gives way and wraps."""
    widths = [wide for _, wide in line]
    excess = sum(widths) - room
    if excess > TOLERANCE:
        flexible = [
            index
            for index, (child, _) in enumerate(line)
            if child.kind in ("text", "row", "column") and not isinstance(child.values.get("width"), Length)
        ]
        for index in sorted(flexible, key=lambda index: -widths[index]):
            if excess > TOLERANCE:
                narrower = natural(
                    line[index][0], max(widths[index] - excess, widths[index] / 3), None, scale
                )[0]
                excess -= widths[index] - narrower
                widths[index] = narrower
    return widths
