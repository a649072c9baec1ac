"""Drawing nodes in their boxes, and finding what does not fit or lies too near the cut."""

from typing import NamedTuple

from pnpgen.compose.elements.grid import cell_boxes
from pnpgen.compose.elements.nodes import Drawn, Node
from pnpgen.compose.elements.shapes import outline_of, painted
from pnpgen.compose.elements.text import LEGIBLE
from pnpgen.compose.findings import Findings, found
from pnpgen.compose.layout import measure
from pnpgen.compose.layout.label_height import check_label_height
from pnpgen.compose.layout.overflow import excess, overflow, text_overflow
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Frame, Item, Origin
from pnpgen.graphics.geometry import IDENTITY, Box, Outline, Transform, rotation
from pnpgen.graphics.pieces import ART_BLEED, MAX_BLEED, Cut, clearance
from pnpgen.graphics.units import MM, Size, millimetres
from pnpgen.model.layout import MASK_SHAPES, SHAPES

_SLACK = 0.05 * MM

Content = tuple[list[Item], Findings]


class Context(NamedTuple):
    """What a node inherits from those round it."""

    scale: float = 1.0
    rotation: Transform = IDENTITY
    align: str = "start"
    clip: Box | None = None
    overfull: bool = False
    """A row or column round it has been reported as too full, which explains whatever is out of place."""
    alone: bool = False
    """Nothing else is drawn on the face."""


class Drawer:
    """Draws on one size of face."""

    def __init__(self, size: Size, cut: Cut, safe: float, finished_cards: bool = False) -> None:
        """With `finished_cards`, the cards' pictures come from a folder, and each is a whole card."""
        self._finished_cards = finished_cards
        self.trim = Box(0.0, 0.0, *size)
        self._size = size
        self._cut = cut
        self._safe = safe

    def group(self, nodes: tuple[Node, ...], parent: Box, context: Context) -> Content:
        """Draw the elements of a group or of the face, each where it says."""
        drawn, last = [], None
        pictures: list[Box] = []
        findings: Findings = ()
        for node in nodes:
            box = measure.position(node, parent, context.scale)
            if last == (node.element, box, node.values) and not node.children:
                message = f"each turn of the repeat draws {node.element.origin.label} in the same place"
                hint = "put it in a row or column, or use loop.index in its x or y"
                findings += found("warning", Problem("layout", message, hint), node.element.origin)
            if "fill" in node.values or "stroke" in node.values:
                findings += check_label_height(node, box, self.trim, context.scale, pictures)
            if node.kind == "image":
                pictures.append(box)
            last = (node.element, box, node.values)
            drawn.append(self._shared(node, box, context))
        return _joined(drawn, tuple(dict.fromkeys(findings)))

    def _shared(self, node: Node, box: Box, context: Context) -> Drawn:
        """A shared node is drawn once in each place, as one frame that the PDF can then store once."""
        if node.drawn is None:
            return self._node(node, box, context)
        if (drawn := node.drawn.get(key := (self, box, context))) is None:
            drawn = node.drawn[key] = self._node(node, box, context)
        return drawn

    def _node(self, node: Node, box: Box, context: Context) -> Drawn:
        values, origin, turn = node.values, node.element.origin, IDENTITY
        if values.get("rotate"):
            turn = rotation(values["rotate"], box.centre)
            context = context._replace(rotation=turn.then(context.rotation))
        try:
            items, findings = self._content(node, box, context)
            if node.kind == "shape" or "fill" in values or "stroke" in values:
                shape = painted(values, self._outline(node, box, context), box)
                if shape.stroke and (node.drawing or values.get("clip") or "mask" in values):
                    items = [shape._replace(stroke=None), *items, shape._replace(fill=None)]
                else:
                    items = [shape, *items]
            if "mask" in values:
                items = self._masked(node, items, box)
        except Problem as problem:
            items, findings = [], found("error", problem, origin, node.element.names)
        if values.get("shadow"):
            return Drawn(_with_shadow(node, Frame(tuple(items), turn), origin), findings)
        return Drawn(Frame(tuple(items), turn, None, values.get("opacity", 1.0), origin), findings)

    def _outline(self, node: Node, box: Box, context: Context) -> Outline:
        return outline_of(_shape_of(node), node.values, self._fill_box(node, box, context), self._cut)

    def _masked(self, node: Node, items: list[Item], box: Box) -> list[Item]:
        """A shape that masks another kind of element is that element's own, and has clipped it already."""
        values = node.values
        if values.get("bleed"):
            box = self._with_bleed(box, ART_BLEED)
        if node.mask:
            from pnpgen.compose.art.effects import mask_of

            return [Frame(tuple(items), mask=mask_of(node.mask, box))]
        if node.kind == "shape" and values["mask"] in MASK_SHAPES:
            return [Frame(tuple(items), clip=outline_of(values["mask"], values, box, self._cut))]
        return items

    def _fill_box(self, node: Node, box: Box, context: Context) -> Box:
        """A plain filled rectangle bleeds unasked, since nobody wants a white sliver beside one."""
        values = node.values
        square = _shape_of(node) == "rect"
        plain = square and context.rotation is IDENTITY and values.keys().isdisjoint(("stroke", "radius"))
        if not values.get("bleed", plain and "fill" in values):
            return box
        return self._with_bleed(box, MAX_BLEED if square else ART_BLEED)

    def _with_bleed(self, box: Box, bleed: float) -> Box:
        width, height = self._size
        left = min(box.x, -bleed) if box.x <= _SLACK else box.x
        top = min(box.y, -bleed) if box.y <= _SLACK else box.y
        right = max(box.right, width + bleed) if box.right >= width - _SLACK else box.right
        bottom = max(box.bottom, height + bleed) if box.bottom >= height - _SLACK else box.bottom
        return Box(left, top, right - left, bottom - top)

    def _content(self, node: Node, box: Box, context: Context) -> Content:
        if node.kind == "shape":
            return [], self._check_on_face(node, box, context)
        values, room = node.values, measure.inner(node, box)
        clips = values.get("clip") or values.get("mask") in MASK_SHAPES
        if clips and not node.drawing:
            context = context._replace(clip=context.rotation.box(box))
        if node.text:
            items, findings = self._text(node, room, context)
        elif node.drawing:
            items, findings = self._picture(node, room, context)
        elif node.kind == "group":
            items, findings = self.group(node.children, room, context)
        elif node.kind == "grid":
            cells = zip(node.children, cell_boxes(values, room), strict=True)
            items, findings = _joined([self._node(cell, at, context) for cell, at in cells], ())
            findings = tuple(dict.fromkeys(findings))
        else:
            items, findings = self._flow(node, room, context)
        if clips:
            items = [Frame(tuple(items), clip=self._outline(node, box, context))]
        return items, findings

    def _flow(self, node: Node, room: Box, context: Context) -> Content:
        flow, scale = measure.fit_flow(node, room, context.scale)
        findings: Findings = ()
        for by, way in ((flow.height - room.height, "high"), (flow.width - room.width, "wide")):
            if by > 0.05:
                label = node.element.origin.label
                message = (
                    f"{label} in the layout is {excess(by)} too {way} for its place, even at its smallest"
                )
                findings += _overflows(node, message, context)
                context = context._replace(overfull=True)
        align = node.values.get("align", context.align) if node.kind == "column" else "start"
        context = context._replace(scale=scale, align=align)
        drawn = [
            self._shared(child, Box(room.x + box.x, room.y + box.y, box.width, box.height), context)
            for child, box in zip(node.children, flow.boxes, strict=True)
        ]
        return _joined(drawn, findings)

    def _text(self, node: Node, room: Box, context: Context) -> Content:
        assert node.text is not None
        origin = node.element.origin
        block = node.text.fit(node.style, node.values, room.width, room.height, context.scale)
        findings = () if block.fits else _overflows(node, text_overflow(node, block, room), context)
        if block.size < LEGIBLE:
            message = f"{origin.label} is set below {LEGIBLE:g}pt, which is too small to read"
            findings += found("warning", Problem("small-text", message, "raise its size or min_size"), origin)
        items, lines = node.text.draw(block, node.style, node.values, room, context.align, origin)
        if lines and block.fits and not context.overfull:
            findings += self._check_safe_zone(node, lines, context)
        return items, findings

    def _check_safe_zone(self, node: Node, lines: list[Box], context: Context) -> Findings:
        origin = node.element.origin
        if context.rotation is not IDENTITY or self._cut in ("round", "hex"):
            corners = [context.rotation.apply(*corner) for line in lines for corner in line.corners()]
            clear = min(clearance(self._size, self._cut, corner) for corner in corners)
            lines = [Box.around(corners)]
        else:
            clear = min([min(line.gaps(self.trim)) for line in lines])
        clip = context.clip
        if clear < -_SLACK or (clip and min(min(line.gaps(clip)) for line in lines) < -_SLACK):
            return _overflows(node, f"part of {origin.label} would be cut off", context)
        if clear >= self._safe - _SLACK:
            return ()
        message = f"{origin.label} is outside the safe zone, within {millimetres(self._safe)} of the cut"
        hint = "move it inwards, or a slip of the blade will clip it"
        return found("warning", Problem("safe-zone", message, hint), origin)

    def _check_on_face(self, node: Node, box: Box, context: Context) -> Findings:
        """An icon, or one of the shapes that a card counts out, is to be seen whole; all else, in part."""
        element, repeat, origin = node.element, node.element.spec.repeat, node.element.origin
        counted = repeat is not None and element.layout.varies(repeat.names)
        if context.overfull or (repeat and not counted and node.kind != "icon"):  # a pattern may run over
            return ()
        if (node.kind == "icon" or counted) and not (context.clip or node.values.get("bleed")):
            core = box.grown(-0.15 * min(box.width, box.height))  # few drawings fill their corners
            corners = [context.rotation.apply(*at) for at in core.corners()]
            if min([clearance(self._size, self._cut, corner) for corner in corners]) >= 0:
                return ()
            hint = f"move or shrink it at {origin.at}; if it is meant to run off, add bleed: true"
            problem = Problem("cut-off", f"{origin.label} runs off the edge", hint)
        elif repeat or self._is_in_view(box.grown(node.values.get("stroke_width", 0.5) / 2), node, context):
            return ()
        else:
            problem = Problem("cut-off", f"{origin.label} lies off the face", f"move it at {origin.at}")
        return found("warning", problem, origin, element.names)

    def _is_in_view(self, box: Box, node: Node, context: Context) -> bool:
        if context.rotation is not IDENTITY:
            box = context.rotation.box(box)
        if node.drawing and context.clip and not box.overlap(context.clip, 0):
            return False
        return box.overlap(self.trim, MM if node.drawing and min(box[2:]) > 2 * MM else 0) is not None

    def _picture(self, node: Node, room: Box, context: Context) -> Content:
        from pnpgen.compose.elements.picture import check_window, draw_full_face, draw_picture

        if not (room.width and room.height):
            return [], _overflows(node, f"there is no room left for {node.element.origin.label}", context)
        if node.kind == "image" and max(map(abs, context.rotation.box(room).gaps(self.trim))) <= _SLACK:
            frame, seen, findings = draw_full_face(node, room, self._cut, context.alone)
        else:
            bleeds = node.values.get("bleed")
            frame, seen, findings = draw_picture(node, self._with_bleed(room, ART_BLEED) if bleeds else room)
            if self._finished_cards and node.kind == "image":
                findings += check_window(node, room)
        return [frame], findings + self._check_on_face(node, seen, context)


def _shape_of(node: Node) -> str:
    """The shape of an element's fill, stroke and clip."""
    shape: str = node.values.get("shape") or node.values.get("mask", "rect")
    return shape if shape in SHAPES else "rect"


def _with_shadow(node: Node, drawn: Frame, origin: Origin) -> Frame:
    """The shadow falls the same way however the element is rotated."""
    from pnpgen.compose.art.effects import shadow_of

    colour, ink = node.values["shadow"], node.style.color
    if node.text and ink and abs(colour.lightness - ink.lightness) > 0.2:
        origin = origin._replace(
            ignore=origin.ignore | {"contrast"}
        )  # it sets the letters off, as a halo does
    return Frame(
        (shadow_of(drawn, node.values), drawn), opacity=node.values.get("opacity", 1.0), origin=origin
    )


def _joined(drawn: list[Drawn], findings: Findings) -> Content:
    return [one.frame for one in drawn], findings + tuple([each for one in drawn for each in one.findings])


def _overflows(node: Node, message: str, context: Context) -> Findings:
    return () if context.overfull else found("error", overflow(node, message), node.element.origin)
