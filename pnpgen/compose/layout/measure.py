"""Giving every node its box.

`scale` is the factor on each text's size, which no text follows below its own floor.
"""

from pnpgen.compose.layout.nodes import ElementNode
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Length

NO_PADDING = (0.0, 0.0, 0.0, 0.0)


def inner(node: ElementNode, box: Box) -> Box:
    if "padding" not in node.values:
        return box
    top, right, bottom, left = node.values["padding"]
    return Box(box.x + left, box.y + top, max(box.width - left - right, 0), max(box.height - top - bottom, 0))


def natural(node: ElementNode, width: float, height: float | None, scale: float) -> tuple[float, float]:
    """Return the size that a node asks for, given at most `width`, and its height if that is settled."""
    if size := node.sizes.get((width, height, scale)):
        return size
    top, right, bottom, left = node.values.get("padding", NO_PADDING)
    wide, high = node.measure(
        max(width - left - right, 0), None if height is None else max(height - top - bottom, 0), scale
    )
    size = node.sizes[width, height, scale] = (wide + left + right, high + top + bottom)
    return size


def size_in_proportion(
    node: ElementNode, aspect: float, width: float, height: float | None
) -> tuple[float, float]:
    """Measure content that keeps its proportions. One that grows asks for no height of its own."""
    if height is not None:
        return height * aspect, height
    return (width, 0.0) if "grow" in node.values else (width, width / aspect)


def given_length(node: ElementNode, key: str, whole: float | None) -> float | None:
    """Return a width or height in points. It is None if left out, or if it is a share of no known whole."""
    length = node.values.get(key)
    if not isinstance(length, Length) or (length.share and whole is None):
        return None
    return length.of(whole or 0.0)


def _along(node: ElementNode, start: str, end: str, whole: float) -> tuple[float | None, float | None]:
    """Return the distances from the two ends of an axis. `inset` stands in for those that are left out."""
    values = node.values
    first, last = values.get(start), values.get(end)
    if inset := values.get("inset"):
        is_placed_from_end = last and _sized(node, start)
        first = first or (None if is_placed_from_end else inset)
        last = last or inset
    return first and first.of(whole), last and last.of(whole)


def _sized(node: ElementNode, start: str) -> bool:
    if start == "x":
        return "width" in node.values
    return "height" in node.values or node.values.get("shape") == "line"


def position(node: ElementNode, parent: Box, scale: float, to_content: bool = False) -> Box:
    """Work out a node's box in a group or face.

    With no size it reaches to the far side, unless `to_content`.
    """
    values = node.values
    left, right = _along(node, "x", "right", parent.width)
    top, bottom = _along(node, "y", "bottom", parent.height)
    width, height = given_length(node, "width", parent.width), given_length(node, "height", parent.height)
    centred = values.get("anchor") == "center"
    room = parent.width if centred else max(parent.width - (left or 0) - (right or 0), 0)
    # A picture or grid with one side given keeps its proportions, and an icon with none is as high as text.
    both_ends = (left is not None and right is not None, top is not None and bottom is not None)
    follows = (node.keeps_natural_size or (width is None) != (height is None)) and not all(both_ends)
    follows = follows and node.aspect is not None
    if width is None:
        fits_content = to_content or values.get("width") == "fit" or (follows and not both_ends[0])
        width = natural(node, room, height, scale)[0] if fits_content else room
    if height is None:
        level = values.get("shape") == "line" and not ("y" in values and "bottom" in values)
        from_below = node.rises_from_bottom and top is None and bottom is not None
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
    """Return where a box of `size` starts on an axis, given its distance from either end or from neither."""
    if start is not None:
        return start - size / 2 if centred else start
    if end is not None:
        return whole - end - (size / 2 if centred else size)
    return whole / 2 - size / 2 if centred else 0.0
