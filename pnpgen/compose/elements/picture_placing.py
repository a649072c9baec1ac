"""Placing an image or an icon in its box."""

from typing import NamedTuple

from pnpgen.compose.art.drawing import SHARP, Drawing
from pnpgen.compose.art.effects import tinted
from pnpgen.compose.elements.picture_bleed import ALIKE, REACH, fitting_size, own_bleed, surround
from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout.nodes import ElementNode
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, Frame, Item, Picture
from pnpgen.graphics.geometry import IDENTITY, Box, Transform, rectangle, rotation
from pnpgen.graphics.pieces import ART_BLEED, Cut
from pnpgen.graphics.units import MM, Size
from pnpgen.resources import is_built_in
from pnpgen.text.placement import ALIGNMENT

_FRAMING = frozenset(["fit", "align", "valign", "zoom", "focus", "mask"])  # these say that cropping is meant
_TURNS = {"left": -90, "right": 90}
_FLIPS = {"horizontal": (-1, 1), "vertical": (1, -1), "both": (-1, -1)}
_HAIR = 0.02 * MM
_SPARE = 1.7 * MM  # what art may lose at each end, as 3:4 art does on a poker card


class PlacedPicture(NamedTuple):
    frame: Frame
    seen: Box
    findings: Findings


def draw_picture(node: ElementNode, drawing: Drawing, room: Box) -> PlacedPicture:
    picture = _PicturePlacer(node, drawing, room)
    box = picture.fitted(room)
    crops = picture.fit == "cover" or not box.within(room.grown(_HAIR))
    frame = picture.frame([picture.item(box)], box, room if crops or "radius" in node.values else None)
    return PlacedPicture(frame, box.overlap(room, 0) or room, picture.check_resolution(box))


def check_window(node: ElementNode, drawing: Drawing, room: Box) -> Findings:
    """Warn if a built-in layout crops a finished card to its window for art."""
    return (
        _PicturePlacer(node, drawing, room).check_window(room)
        if is_built_in(node.element.origin.at.file)
        else ()
    )


def draw_full_face(
    node: ElementNode, drawing: Drawing, trim: Box, cut: Cut, alone: bool, designed_size: Size | None
) -> PlacedPicture:
    """Draw an image whose box is the face. If it is `alone` there, it is taken for a finished card.

    With a `designed_size`, the bleed that it holds is judged at that size, and is scaled with the picture.
    """
    values = node.values
    size = Size(trim.width, trim.height)
    made_for = Size(*sorted(designed_size, reverse=size.width > size.height)) if designed_size else size
    stated = values.get("picture_bleed")
    bleeds = values.get("bleed")
    finished = stated is not None or (alone and _FRAMING.isdisjoint(values))
    held, is_guessed = stated, stated == "auto" or (stated is None and values.get("zoom", 1) == 1)
    whole_drawing = drawing
    if page := drawing.page:
        whole_drawing = page.on_white if alone and stated is not None else page.with_bleed
        if is_guessed and (known := page.bleed_round(made_for)) is not None:
            held, is_guessed = known, False
    picture = _PicturePlacer(node, whole_drawing, trim)
    if is_guessed:
        held = picture.own_bleed(made_for, if_either=ART_BLEED if bleeds and stated is None else 0.0)
    if held is None and stated is None:
        placed = draw_picture(node, drawing, trim.grown(ART_BLEED) if bleeds else trim)
        cropped = picture.check_cropping(picture.fitted(trim), trim, trim) if finished else ()
        return placed._replace(findings=placed.findings + cropped)

    scale = max(size.width / made_for.width, size.height / made_for.height)
    whole = trim.grown(scale * (held or 0.0))
    box = picture.fitted(whole)
    room = trim.grown(ART_BLEED) if values.get("bleed", held) else trim
    fills_face = trim.within(box.grown(REACH - ART_BLEED))
    needs_bleed = bool(bleeds) and fills_face and not room.within(box.grown(_HAIR))
    item = picture.item(box)
    items = [item]
    may_be_rounded = finished and fills_face and isinstance(item, Picture) and not item.bitmap.opaque
    if needs_bleed or may_be_rounded:
        origin = picture.origin._replace(ignore=picture.origin.ignore | {"no-bleed"})
        under = Frame((surround(item, picture.unturned(box), cut),), origin=node.element.origin)
        items = [under, Frame((item,), origin=origin)]
    findings = picture.check_resolution(box)
    if finished and _FRAMING.isdisjoint(values):
        findings += picture.check_cropping(box, whole, trim)
    if is_guessed and held is not None and (finished or bool(held) != bool(bleeds)):
        findings += _note_assumed_bleed(node, held, needs_bleed)
    return PlacedPicture(picture.frame(items, box, room), trim, findings)


def _excess(box: Box, room: Box) -> tuple[float, float, str]:
    """Measure how far `box` outgrows `room`: as a share of it, as a length, and at which ends."""
    across, down = box.width / room.width - 1, box.height / room.height - 1
    if down > across:
        return down, box.height - room.height, "top and bottom"
    return across, box.width - room.width, "left and right"


def _note_assumed_bleed(node: ElementNode, held: float, bleed_is_made: bool) -> Findings:
    if held:
        message = f"the picture is taken to hold {held / MM:.1f} mm of bleed, which lies outside the cut"
    else:
        message = "the picture is taken to end at the cut"
        if bleed_is_made:
            message += ", and bleed is made from its edge"
    origin = node.element.origin
    other = "0" if held else "3mm"
    built_in = is_built_in(origin.at.file)
    where = f"on the component, or add --picture-bleed {other}" if built_in else "on the image"
    hint = f"if that is wrong, write picture_bleed: {other} {where}"
    return make_findings("note", Problem("picture-bleed", message, hint), origin, frozenset())


def fit_of(node: ElementNode, drawing: Drawing) -> str:
    """Return how a drawing fills its box: as the layout says, or else as suits its kind."""
    covers = node.is_artwork and (drawing.bitmap or "picture_bleed" in node.values)
    return str(node.values.get("fit", "cover" if covers else "contain"))


class _PicturePlacer:
    """Places a node's drawing. It is turned if it lies sideways to `room` and the node asks for that."""

    def __init__(self, node: ElementNode, drawing: Drawing, room: Box) -> None:
        values = node.values
        self._node = node
        self._drawing = drawing
        self._values = values
        self.origin = node.element.origin._replace(role="picture" if node.is_artwork else "icon")
        self.fit = fit_of(node, drawing)
        self._sideways = (drawing.aspect - 1) * (room.width / room.height - 1) < -(ALIKE**2)
        self._degrees = _TURNS.get(values.get("turn", ""), 0) if self._sideways else 0
        self._size = Size(drawing.width, drawing.height)
        if self._degrees:
            self._size = Size(drawing.height, drawing.width)

    def own_bleed(self, trim: Size, if_either: float) -> float | None:
        return own_bleed(self._size, bool(self._drawing.bitmap), trim, if_either)

    def fitted(self, room: Box) -> Box:
        """Return the box of the whole picture, with the parts that are cropped."""
        values, zoom = self._values, self._values.get("zoom", 1.0)
        width, height = room.width * zoom, room.height * zoom
        if self.fit != "stretch":
            choose = max if self.fit == "cover" else min
            scale = choose(width / self._size.width, height / self._size.height)
            width, height = self._size.width * scale, self._size.height * scale
        spare_x, spare_y = room.width - width, room.height - height
        x = spare_x * ALIGNMENT[values.get("align", "center")]
        y = spare_y * ALIGNMENT[values.get("valign", "middle")]
        if focus := values.get("focus"):
            across, down = self._transform(Box(0, 0, 1, 1)).apply(*focus)
            x = min(max(room.width / 2 - across * width, spare_x), 0.0) if spare_x < 0 else x
            y = min(max(room.height / 2 - down * height, spare_y), 0.0) if spare_y < 0 else y
        return Box(room.x + x, room.y + y, width, height)

    def unturned(self, box: Box) -> Box:
        return rotation(90, box.centre).box(box) if self._degrees else box

    def item(self, box: Box) -> Item:
        item = self._drawing.over(self.unturned(box), self._node.style.color or BLACK)
        return tinted(item, self._values["tint"]) if self._values.get("tint") else item

    def frame(self, items: list[Item], box: Box, clip: Box | None) -> Frame:
        """Turn and flip `items`, which are drawn upright, into `box`."""
        if (transform := self._transform(box)) is not IDENTITY:
            items = [Frame(tuple(items), transform)]
        radius = self._values.get("radius")
        outline = clip and rectangle(clip, radius.of(min(clip.width, clip.height)) if radius else 0.0)
        return Frame(tuple(items), clip=outline, origin=self.origin)

    def _transform(self, box: Box) -> Transform:
        x, y = box.centre
        turn = rotation(self._degrees, (x, y)) if self._degrees else IDENTITY
        if flip := _FLIPS.get(self._values.get("flip", "")):
            return turn.then(Transform(flip[0], 0.0, 0.0, flip[1], x - flip[0] * x, y - flip[1] * y))
        return turn

    def check_resolution(self, box: Box) -> Findings:
        dpi = 72 * min(self._size.width / box.width, self._size.height / box.height)
        if not self._drawing.bitmap or dpi >= SHARP * 0.99:
            return ()
        pixels = (round(side / 72 * SHARP) for side in self.unturned(box)[2:])
        hint = "for {} dpi it needs {} × {} pixels".format(SHARP, *pixels)
        return self._warning("low-resolution", f"prints at {dpi:.0f} dpi, and will look blurred", hint)

    def check_cropping(self, box: Box, whole: Box, trim: Box) -> Findings:
        """Warn if much of the picture is cropped.

        `whole` is the face with the bleed that the picture holds.
        """
        share, lost, ends = _excess(box, whole)
        if share < ALIKE or (lost < 2 * _SPARE and "picture_bleed" not in self._values):
            return ()
        size = fitting_size(*self._size, min(trim.width, trim.height))
        if is_built_in(self.origin.at.file):
            hint = f"it fits size: {size}, which for a folder of pictures is --size {size}"
        else:
            turn = "turn: right to turn it, or " if self._sideways and not self._degrees else ""
            hint = f"it fits size: {size}; or at {self.origin.at} write {turn}fit: cover to crop it"
        return self._warning("cropped", f"would lose {lost / 2 / MM:.1f} mm at its {ends}", hint)

    def check_window(self, room: Box) -> Findings:
        share, _, ends = _excess(self.fitted(room), room)
        if share < ALIKE:
            return ()
        what = f"would lose {share / (1 + share):.0%} of itself, at its {ends}, in the layout's window"
        hint = "to print a folder's pictures as whole cards, leave out --layout, or the component's front"
        return self._warning("cropped", what, hint)

    def _warning(self, code: str, what: str, hint: str) -> Findings:
        name = self._values[self._node.element.kind]
        findings = make_findings("warning", Problem(code, f'the picture "{name}" {what}', hint), self.origin)
        return tuple([one._replace(file_name=name) for one in findings])
