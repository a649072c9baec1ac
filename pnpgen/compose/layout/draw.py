"""Drawing nodes in their boxes, and finding what does not fit or lies too near the cut."""

from collections.abc import Iterable

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout import measure
from pnpgen.compose.layout.label_height import check_label_height
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawn, ElementNode
from pnpgen.compose.layout.outlines import outline_of, painted
from pnpgen.compose.layout.overflow import overflow_findings
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Frame, Item, Origin
from pnpgen.graphics.geometry import IDENTITY, Box, Outline, rotation
from pnpgen.graphics.pieces import ART_BLEED, MAX_BLEED, Cut, clearance
from pnpgen.graphics.units import MM, Size, millimetres
from pnpgen.model.layout import MASK_SHAPES, SHAPES

SLACK = 0.05 * MM


class FaceDrawer:
    """Draws on one size of face. `Drawer` documents the methods that nodes use."""

    def __init__(
        self,
        size: Size,
        cut: Cut,
        safe: float,
        finished_cards: bool = False,
        designed_size: Size | None = None,
    ) -> None:
        self.designed_size = designed_size
        self.finished_cards = finished_cards
        self.trim = Box(0.0, 0.0, *size)
        self._size = size
        self.cut = cut
        self._safe = safe

    def draw_placed(self, placed: Iterable[tuple[ElementNode, Box]], context: DrawContext) -> Content:
        return _joined([self._shared(node, box, context) for node, box in placed], ())

    def draw_group(self, nodes: tuple[ElementNode, ...], parent: Box, context: DrawContext) -> Content:
        drawn = []
        last = None
        pictures: list[Box] = []
        findings: Findings = ()
        for node in nodes:
            box = measure.position(node, parent, context.scale)
            if last == (node.element, box, node.values) and not node.children:
                message = f"each turn of the repeat draws {node.element.origin.label} in the same place"
                hint = "put it in a row or column, or use loop.index in its x or y"
                findings += make_findings("warning", Problem("layout", message, hint), node.element.origin)
            if "fill" in node.values or "stroke" in node.values:
                findings += check_label_height(node, box, self.trim, context.scale, pictures)
            if node.is_artwork:
                pictures.append(box)
            last = (node.element, box, node.values)
            drawn.append(self._shared(node, box, context))
        return _joined(drawn, tuple(dict.fromkeys(findings)))

    def _shared(self, node: ElementNode, box: Box, context: DrawContext) -> Drawn:
        """Draw a node, or reuse its frame if it is shared and was drawn in this place before.

        The PDF can then store that frame once.
        """
        if node.drawn is None:
            return self._node(node, box, context)
        key = (self, box, context)
        if (drawn := node.drawn.get(key)) is None:
            drawn = node.drawn[key] = self._node(node, box, context)
        return drawn

    def _node(self, node: ElementNode, box: Box, context: DrawContext) -> Drawn:
        """Draw one node in its box, as one frame with its origin. Every element of every kind comes here."""
        values = node.values
        origin = node.element.origin
        turn = IDENTITY
        if values.get("rotate"):
            turn = rotation(values["rotate"], box.centre)
            context = context._replace(rotation=turn.then(context.rotation))
        try:
            items, findings = self._content(node, box, context)
            if node.is_outline or "fill" in values or "stroke" in values:
                shape = painted(values, self._outline(node, box, context), box)
                if shape.stroke and (node.is_picture or values.get("clip") or "mask" in values):
                    items = [shape._replace(stroke=None), *items, shape._replace(fill=None)]
                else:
                    items = [shape, *items]
            if "mask" in values:
                items = self._masked(node, items, box)
        except Problem as problem:
            items, findings = [], make_findings("error", problem, origin, node.element.names)
        if values.get("shadow"):
            return Drawn(_with_shadow(node, Frame(tuple(items), turn), origin), findings)
        return Drawn(Frame(tuple(items), turn, None, values.get("opacity", 1.0), origin), findings)

    def _outline(self, node: ElementNode, box: Box, context: DrawContext) -> Outline:
        return outline_of(_shape_of(node), node.values, self._fill_box(node, box, context), self.cut)

    def _masked(self, node: ElementNode, items: list[Item], box: Box) -> list[Item]:
        """Apply a node's mask to its items.

        If the mask is a shape and the node is not, `_content` has clipped the items already.
        """
        values = node.values
        if values.get("bleed"):
            box = self.with_bleed(box, ART_BLEED)
        if node.mask:
            from pnpgen.compose.art.effects import mask_of

            return [Frame(tuple(items), mask=mask_of(node.mask, box))]
        if node.is_outline and values["mask"] in MASK_SHAPES:
            return [Frame(tuple(items), clip=outline_of(values["mask"], values, box, self.cut))]
        return items

    def _fill_box(self, node: ElementNode, box: Box, context: DrawContext) -> Box:
        """Return the box that a fill covers, with any bleed.

        A plain filled rectangle bleeds unasked, since nobody wants a white sliver beside one.
        """
        values = node.values
        square = _shape_of(node) == "rect"
        plain = square and context.rotation is IDENTITY and values.keys().isdisjoint(("stroke", "radius"))
        if not values.get("bleed", plain and "fill" in values):
            return box
        return self.with_bleed(box, MAX_BLEED if square else ART_BLEED)

    def with_bleed(self, box: Box, bleed: float) -> Box:
        width, height = self._size
        left = min(box.x, -bleed) if box.x <= SLACK else box.x
        top = min(box.y, -bleed) if box.y <= SLACK else box.y
        right = max(box.right, width + bleed) if box.right >= width - SLACK else box.right
        bottom = max(box.bottom, height + bleed) if box.bottom >= height - SLACK else box.bottom
        return Box(left, top, right - left, bottom - top)

    def _content(self, node: ElementNode, box: Box, context: DrawContext) -> Content:
        """Let the node draw its content, and clip that if it asks for it."""
        values = node.values
        clips = not node.is_outline and (values.get("clip") or values.get("mask") in MASK_SHAPES)
        if clips and not node.is_picture:
            context = context._replace(clip=context.rotation.box(box))
        items, findings = node.draw(self, measure.inner(node, box), context)
        if clips:
            items = [Frame(tuple(items), clip=self._outline(node, box, context))]
        return items, findings

    def check_safe_zone(self, node: ElementNode, boxes: list[Box], context: DrawContext) -> Findings:
        origin = node.element.origin
        if context.rotation is not IDENTITY or self.cut in ("round", "hex"):
            corners = [context.rotation.apply(*corner) for box in boxes for corner in box.corners()]
            clear = min(clearance(self._size, self.cut, corner) for corner in corners)
            boxes = [Box.around(corners)]
        else:
            clear = min([min(box.gaps(self.trim)) for box in boxes])
        clip = context.clip
        if clear < -SLACK or (clip and min(min(box.gaps(clip)) for box in boxes) < -SLACK):
            return overflow_findings(node, f"part of {origin.label} would be cut off", context)
        if clear >= self._safe - SLACK:
            return ()
        message = f"{origin.label} is outside the safe zone, within {millimetres(self._safe)} of the cut"
        hint = "move it inwards, or a slip of the blade will clip it"
        return make_findings("warning", Problem("safe-zone", message, hint), origin)

    def check_on_face(self, node: ElementNode, box: Box, context: DrawContext) -> Findings:
        """Warn if too little of a node is on the face.

        An icon must be seen whole, and so must a shape that a card's value repeats. Anything else need only
        be partly in view.
        """
        element = node.element
        repeat = element.spec.repeat
        origin = element.origin
        counted = repeat is not None and element.layout.varies(repeat.names)
        is_pattern = repeat and not counted and not node.must_be_whole  # a pattern may run over the edge
        if context.overfull or is_pattern:
            return ()
        if (node.must_be_whole or counted) and not (context.clip or node.values.get("bleed")):
            core = box.grown(-0.15 * min(box.width, box.height))  # few drawings fill their corners
            corners = [context.rotation.apply(*at) for at in core.corners()]
            if min([clearance(self._size, self.cut, corner) for corner in corners]) >= 0:
                return ()
            hint = f"move or shrink it at {origin.at}; if it is meant to run off, add bleed: true"
            problem = Problem("cut-off", f"{origin.label} runs off the edge", hint)
        elif repeat or self._is_in_view(box.grown(node.values.get("stroke_width", 0.5) / 2), node, context):
            return ()
        else:
            problem = Problem("cut-off", f"{origin.label} lies off the face", f"move it at {origin.at}")
        return make_findings("warning", problem, origin, element.names)

    def _is_in_view(self, box: Box, node: ElementNode, context: DrawContext) -> bool:
        if context.rotation is not IDENTITY:
            box = context.rotation.box(box)
        if node.is_picture and context.clip and not box.overlap(context.clip, 0):
            return False
        return box.overlap(self.trim, MM if node.is_picture and min(box[2:]) > 2 * MM else 0) is not None


def _shape_of(node: ElementNode) -> str:
    """Return the shape of an element's fill, stroke and clip."""
    shape: str = node.values.get("shape") or node.values.get("mask", "rect")
    return shape if shape in SHAPES else "rect"


def _with_shadow(node: ElementNode, drawn: Frame, origin: Origin) -> Frame:
    """Put a shadow under a frame. It falls the same way however the element is rotated."""
    from pnpgen.compose.art.effects import shadow_of

    colour, ink = node.values["shadow"], node.style.color
    if origin.role == "text" and ink and abs(colour.lightness - ink.lightness) > 0.2:
        # The shadow sets the letters off, as a halo does, so their contrast needs no check.
        origin = origin._replace(ignore=origin.ignore | {"contrast"})
    return Frame(
        (shadow_of(drawn, node.values), drawn), opacity=node.values.get("opacity", 1.0), origin=origin
    )


def _joined(drawn: list[Drawn], findings: Findings) -> Content:
    return [one.frame for one in drawn], findings + tuple([each for one in drawn for each in one.findings])
