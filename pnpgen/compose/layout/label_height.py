"""Finding a label that lacks a height, so that its fill or stroke runs on far below its words."""

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout import measure
from pnpgen.compose.layout.nodes import ElementNode
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM

_TALL_ON_PURPOSE = frozenset(["height", "bottom", "valign", "rotate"])
_SPARE = 10 * MM
_ONE_LINE = 2  # ems, which two lines exceed


def check_label_height(node: ElementNode, box: Box, face: Box, scale: float, pictures: list[Box]) -> Findings:
    """Warn of a label that is far taller than its words. `pictures` are the images drawn before it.

    A panel for rules may hold few words too. So a label is what fits its width to its words, or is one line
    whose fill hides a picture over half the face's height.
    """
    values = node.values
    if not node.may_be_label or not _TALL_ON_PURPOSE.isdisjoint(values):
        return ()
    fits_width = values.get("width") == "fit"
    hides_picture = (
        "fill" in values
        and "inset" not in values
        and any((hidden := box.overlap(one, 0)) and hidden.height > face.height / 2 for one in pictures)
    )
    if not (fits_width or hides_picture):
        return ()
    _, needed = measure.natural(node, box.width, None, scale)
    top, _, bottom, _ = values.get("padding", measure.NO_PADDING)
    is_one_line = needed - top - bottom < _ONE_LINE * node.style.size
    if box.height - needed < max(_SPARE, needed) or not (fits_width or is_one_line):
        return ()
    origin, paint = node.element.origin, "fill" if "fill" in values else "stroke"
    message = f"{origin.label} has no height, so its {paint} runs on far below its words"
    hint = "write height: fit to end it with them; or, if it is meant, give it a height or a bottom"
    return make_findings("warning", Problem("layout", message, hint), origin)
