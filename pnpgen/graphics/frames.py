"""Frames: drawings in which every decision has been made. The painter only draws them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pnpgen.core.diagnostics import Span
from pnpgen.graphics.geometry import IDENTITY, Box, Outline, Transform, translation
from pnpgen.graphics.typeface import Run


class Colour(NamedTuple):
    """A colour with its opacity. Each channel runs from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def lightness(self) -> float:
        """The grey that it makes on white paper."""
        return 1 - self.alpha * (1 - (0.299 * self.red + 0.587 * self.green + 0.114 * self.blue))

    def towards(self, other: "Colour", share: float) -> "Colour":
        """Return the colour that lies a share of the way to `other`, in opacity too."""
        return Colour(*[mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)])


BLACK = Colour(0.0, 0.0, 0.0)
WHITE = Colour(1.0, 1.0, 1.0)


class Gradient(NamedTuple):
    """A gradient. `geometry` is x0, y0, x1, y1 if it is linear, and x0, y0, r0, x1, y1, r1 if radial."""

    geometry: tuple[float, ...]
    stops: tuple[tuple[float, Colour], ...]
    transform: Transform = IDENTITY


class Stroke(NamedTuple):
    colour: Colour
    width: float
    dash: tuple[float, ...] = ()
    cap: int = 0  # butt, round, square
    join: int = 0  # mitre, round, bevel


class Shape(NamedTuple):
    outline: Outline
    fill: Colour | Gradient | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


class Text(NamedTuple):
    """A block of set text. `bounds` is the box round its lines, and `halo` is drawn behind the letters."""

    runs: tuple[Run, ...]
    colour: Colour
    bounds: Box
    halo: Stroke | None = None
    lines: tuple[Box, ...] = ()


@dataclass(frozen=True)
class Bitmap:
    """A raster image file, known by its content. The size in pixels is as seen, after any EXIF turn."""

    digest: str
    width: int
    height: int
    source: Path | bytes = field(compare=False, repr=False)
    """The file, or its content where it came from inside another."""
    opaque: bool = field(default=True, compare=False, repr=False)


class Picture(NamedTuple):
    """A bitmap stretched over `box`. `faint` prints it pale and grey, to save ink."""

    bitmap: Bitmap
    box: Box
    faint: bool = False


class Origin(NamedTuple):
    """What the items of a frame are, and which element of a layout drew them. It does not affect the PDF."""

    role: Literal["text", "shape", "icon", "inline-icon", "picture", "qr", "shadow", "miniature"]
    label: str = ""
    """What a message calls the element."""
    at: Span = Span("")
    reads: frozenset[str] = frozenset()
    """The names that the element's content reads."""
    ignore: frozenset[str] = frozenset()
    """The codes of the warnings that are silenced for it."""
    element_id: str = ""


MINIATURE = Origin("miniature")
"""Of a frame that holds a whole face, cut out. To the face that shows it, it is one picture."""
TOKEN_MINIATURE = Origin("miniature", "token")


class Mask(NamedTuple):
    """A soft mask.

    What it masks shows as much as `frame`, drawn on black, is light. Nothing shows outside `box`.
    """

    frame: "Frame"
    box: Box


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Frame:
    """Items drawn in order. `clip` and `mask` are in the items' own coordinates, before `transform`."""

    items: tuple["Item", ...]
    transform: Transform = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0
    origin: Origin | None = None
    mask: Mask | None = None

    @property
    def is_miniature(self) -> bool:
        return self.origin is not None and self.origin.role == "miniature"

    def __reduce__(self) -> tuple[object, ...]:  # quicker than a dataclass's own
        return Frame, (self.items, self.transform, self.clip, self.opacity, self.origin, self.mask)


Leaf = Shape | Text | Picture
Item = Leaf | Frame


def placed(item: Item, x: float, y: float) -> Frame:
    return Frame((item,), translation(x, y))
