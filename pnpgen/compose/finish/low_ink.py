"""Any face with less ink: areas of colour become outlines, and what was light on them becomes dark.

Small marks such as pips and icons keep their fill, since filled and empty may be what a card says.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pnpgen.graphics.bitmaps.derived import Tinted
from pnpgen.graphics.frames import (
    TOKEN_MINIATURE,
    WHITE,
    Colour,
    Frame,
    Gradient,
    Leaf,
    Picture,
    Shape,
    Stroke,
    Text,
)
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.marks import Mark, MarkFinder, marks_of, with_leaves
from pnpgen.graphics.pieces import TOKEN_CUTS, Face, Piece
from pnpgen.graphics.units import MM

_MAX_FILLED = 7.001 * MM  # the longest side of a shape that keeps its fill
_MAX_TINTED = 15.001 * MM  # and of one that keeps a tint of it
_PALE = 0.82  # lightness above which a fill needs no outline in its place
_INK = Colour(0.15, 0.15, 0.15)
_LINE = 0.55  # the lightness of the darkest long line
_HAIRLINE = 0.4  # points
_RIM = 0.6 * MM


class _Background(NamedTuple):
    """A filled area drawn earlier on the face."""

    box: Box
    lightness: float
    kept: bool
    inverted: bool = False
    """A white mark that has turned dark, so that what was dark on it has to turn white."""
    picture: bool = False
    mark: Mark | None = None
    """What drew it, of which a clip may hide a part."""


class LowInk:
    def __init__(self) -> None:
        self._marks = MarkFinder()
        self._faces: dict[Face, Face] = {}
        self._frames: dict[object, Frame] = {}

    def piece(self, piece: Piece) -> Piece:
        return replace(piece, front=self._face(piece.front), back=piece.back and self._face(piece.back))

    def _face(self, face: Face) -> Face:
        if face not in self._faces:
            marks = self._marks.of(face.frame)
            frame = with_leaves(face.frame, _redrawn(marks), self._frames)
            unlined = face.unlined and with_leaves(
                face.unlined, _redrawn(self._marks.of(face.unlined)), self._frames
            )
            self._faces[face] = replace(face, frame=Frame((frame, *_rim(face, marks))), unlined=unlined)
        return self._faces[face]


def _redrawn(marks: list[Mark]) -> Iterator[Leaf]:
    """Yield each mark's leaf as it is drawn with less ink.

    A faded frame is the background of its own parts only. A miniature is redrawn as the face itself is.
    """
    layers: dict[Frame | None, list[_Background]] = {}
    halos = _icon_halos(marks)
    of_miniature: list[Leaf] = []
    for index, mark in enumerate(marks):
        layer = layers.setdefault(next((frame for frame in mark.frames if frame.opacity < 0.5), None), [])
        leaf, box = mark.leaf, mark.bounds
        if not of_miniature and mark.frames and (miniature := mark.miniature):
            of_miniature = _redrawn_miniature(miniature)[::-1]
            layer.append(_Background(box, 1.0, kept=False))  # its first mark is the blank card
        if of_miniature:
            yield of_miniature.pop()
        elif mark.origin.role == "shadow":
            yield Shape(())
        elif mark.origin.role == "qr" and isinstance(leaf, Shape):
            yield leaf if all(ink.lightness < 0.5 for ink in mark.colours) else leaf._replace(fill=_INK)
        elif index in halos and isinstance(leaf, Shape):
            yield _halo(leaf, box, layer)
        elif isinstance(leaf, Picture):
            yield _picture(leaf, mark, layer)
        elif isinstance(leaf, Text):
            yield _text(leaf, _under(box, layer, in_view=True))
        else:
            shape = _shape(leaf, mark, layer)
            yield _masked(mark, shape) if any(frame.mask for frame in mark.frames) else shape


def _redrawn_miniature(miniature: Frame) -> list[Leaf]:
    """Redraw a blank piece, the face on it and its edge. A token's edge stands in for its rim."""
    blank, *face, edge = marks = marks_of(Frame(miniature.items))
    leaves = [*_redrawn(marks)]
    if miniature.origin == TOKEN_MINIATURE and isinstance(edge.leaf, Shape):
        for ink in _ground_colours(face, blank.bounds.width)[-1:]:
            leaves[-1] = edge.leaf._replace(stroke=Stroke(ink, _RIM))
    return leaves


def _icon_halos(marks: list[Mark]) -> set[int]:
    """Find the indexes of the marks that are halos of inline icons.

    A halo has the same origin object as its icon, which is drawn later, after the letters.
    """
    halos: set[int] = set()
    earlier: dict[int, list[int]] = {}
    inline = [index for index, mark in enumerate(marks) if mark.origin.role == "inline-icon"]
    for index in inline:
        same = earlier.setdefault(id(marks[index].origin), [])
        if same and same[-1] != index - 1:
            halos.update(same)
        same.append(index)
    return halos


def _halo(shape: Shape, box: Box, backgrounds: list[_Background]) -> Shape:
    """Turn an icon's halo white.

    A dark one is recorded as a background, so that a light icon on it turns dark.
    """
    if shape.stroke and shape.stroke.colour.lightness < _PALE:
        whole = box.grown(max(box.width, box.height) / 2)  # a bitmap's box may be larger than what it shows
        backgrounds.append(_Background(whole, 0.0, kept=False))
    return shape._replace(
        fill=shape.fill and WHITE, stroke=shape.stroke and shape.stroke._replace(colour=WHITE)
    )


def _masked(mark: Mark, shape: Shape) -> Shape:
    """Keep a tint of a large fill that is masked.

    The mask would hide the outline that usually replaces such a fill.
    """
    if shape.fill is None or (isinstance(shape.fill, Colour) and shape.fill != WHITE):
        return shape
    darkest = min(mark.colours, key=lambda colour: colour.lightness)
    return shape._replace(fill=_pale(darkest if darkest.lightness < _PALE else _INK, _PALE))


def _rim(face: Face, marks: list[Mark]) -> list[Shape]:
    """Draw a ring in a token's background colour.

    That colour is often all that tells one player's token from another's.
    """
    inks = _ground_colours(marks, face.size.width) if face.cut in TOKEN_CUTS else []
    return [Shape(face.outline(-0.5 * MM), stroke=Stroke(ink, _RIM)) for ink in inks[-1:]]


def _ground_colours(marks: list[Mark], width: float) -> list[Colour]:
    """List the flat colours that reach right across a face, from back to front."""
    wide = [mark.leaf for mark in marks if mark.bounds.width >= 0.99 * width]
    return [leaf.fill for leaf in wide if isinstance(leaf, Shape) and isinstance(leaf.fill, Colour)]


def _under(box: Box, backgrounds: list[_Background], *, in_view: bool = False) -> _Background:
    """Find the topmost area that holds most of `box`, or the paper. With `in_view`, its clips must too."""
    core = box.grown(-min(box.width, box.height) / 4)
    for background in reversed(backgrounds):
        if core.within(background.box):
            seen = background.mark.visible() if in_view and background.mark else background.box
            if seen and core.within(seen):
                return background
    return _Background(box, 1.0, kept=False)


def _on_paper(colour: Colour, background: _Background) -> Colour:
    """Return a colour for use without its background: as far from white as it was from that background."""
    solid = colour._replace(alpha=1.0).lightness
    if background.inverted:
        return WHITE if solid < background.lightness - 0.15 else _INK
    if background.kept or solid <= background.lightness:
        return colour
    contrast = min((solid - background.lightness) * colour.alpha * 2, 1.0)
    return Colour(*(1 - (1 - channel) * contrast for channel in _INK[:3]))


def _pale(colour: Colour, darkest: float = _LINE) -> Colour:
    strength = min(1.0, (1 - darkest) / max(1 - colour.lightness, 0.01))
    red, green, blue = (1 - (1 - channel) * strength for channel in colour[:3])
    return Colour(red, green, blue, colour.alpha)


def _picture(picture: Picture, mark: Mark, backgrounds: list[_Background]) -> Picture:
    """Make a picture faint, unless it is small and on a light background.

    A tinted icon keeps its colour, as a shape of its size does.
    """
    box = mark.bounds
    background = _under(box, backgrounds)
    longest = max(box.width, box.height)
    bitmap = picture.bitmap
    if isinstance(bitmap, Tinted) and longest <= _MAX_TINTED:
        colour = _on_paper(bitmap.colour, background) if bitmap.colour.lightness > _PALE else bitmap.colour
        small = longest <= _MAX_FILLED
        backgrounds.append(_Background(box, bitmap.colour.lightness, kept=small, mark=mark))
        return picture._replace(bitmap=replace(bitmap, colour=colour if small else _pale(colour)))
    kept = longest <= _MAX_FILLED and background.lightness > 0.5
    backgrounds.append(_Background(box, 0.5, kept, picture=True, mark=mark))
    return picture._replace(faint=not kept)


def _text(text: Text, background: _Background) -> Text:
    if background.inverted and text.halo and text.halo.colour.lightness > _PALE:
        return text  # it stands on its halo, which stays light
    if background.kept:
        return text._replace(colour=_on_paper(text.colour, background))
    watermark = (
        abs(text.colour.lightness - background.lightness) < 0.15
        and background.lightness > _PALE
        and not text.halo
    )
    colour = text.colour if text.colour.lightness < 0.5 or (watermark and text.colour != WHITE) else _INK
    return text._replace(colour=colour, halo=text.halo and text.halo._replace(colour=WHITE))


def _shape(shape: Shape, mark: Mark, backgrounds: list[_Background]) -> Shape:
    box = mark.bounds
    background = _under(box, backgrounds)
    small = max(box.width, box.height) <= _MAX_FILLED
    hairline = _HAIRLINE / (mark.transform.scale or 1.0)
    fill, stroke = shape.fill, shape.stroke
    if isinstance(fill, Gradient):
        fill = min((colour for _, colour in fill.stops), key=lambda colour: colour.lightness)
    if stroke:
        stroke = stroke._replace(colour=_on_paper(stroke.colour, background))
        if not small:
            stroke = stroke._replace(colour=_pale(stroke.colour), width=min(stroke.width, hairline))
    if fill is None:
        return shape._replace(stroke=stroke)
    lightness = fill._replace(alpha=1.0).lightness * fill.alpha + background.lightness * (1 - fill.alpha)
    if small:
        white = min(fill[:3]) > _PALE and not background.kept and lightness > background.lightness + 0.15
        inverted = white or (background.inverted and lightness > _PALE)
        backgrounds.append(_Background(box, lightness, kept=True, inverted=inverted, mark=mark))
        if white or background.inverted:
            fill = _on_paper(fill, background)
        return shape._replace(fill=fill, stroke=stroke)
    backgrounds.append(_Background(box, lightness, kept=False, mark=mark))
    if isinstance(shape.fill, Gradient) and min(colour.alpha for _, colour in shape.fill.stops) < 0.1:
        stops = tuple([(at, WHITE._replace(alpha=colour.alpha)) for at, colour in shape.fill.stops])
        return shape._replace(fill=shape.fill._replace(stops=stops), stroke=stroke)  # a fade has no edge
    stands_out = background.picture or abs(lightness - background.lightness) > 1 - _PALE
    if stands_out and not stroke:
        stroke = Stroke(_pale(fill._replace(alpha=1.0) if lightness < 0.6 else _INK), hairline, join=1)
    if (
        stands_out
        and max(box.width, box.height) <= _MAX_TINTED
        and (lightness < _PALE or background.lightness < 0.5)
    ):
        return shape._replace(fill=_pale(fill if lightness < _PALE else _INK, _PALE), stroke=stroke)
    return shape._replace(fill=WHITE if fill.alpha == 1 else None, stroke=stroke)
