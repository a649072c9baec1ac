"""What the stages hand on: composed faces, the pieces they belong to, and pages."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Box, Outline, Point, ellipse, hexagon_corners, polygon, rectangle
from pnpgen.graphics.units import INCH, MM, Size

Cut = Literal["card", "round", "square", "hex", "box", "board", "standee"]
"""How a piece is cut out. Tokens are round, square or hex; a box's face draws its own cut and fold lines."""

TOKEN_CUTS = ("round", "square", "hex")
ART_BLEED = INCH / 8  # how far bleeding images reach past the trim
MAX_BLEED = 10 * MM  # how far bleeding flat colour reaches
CARD_CORNER = 3 * MM  # the radius of a card's corners, once they are rounded


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """One side of a piece. The origin is the trim's top left corner.

    The frame is not clipped and may reach past the trim: whoever places it clips it to the bleed wanted.
    Faces that are the same object print the same, so an unchanged back is one `Face` for a whole deck.
    """

    size: Size
    cut: Cut
    frame: Frame
    fingerprint: str = ""
    """A digest of what the designer said of it, which is the same in every version of pnpgen."""
    credits: tuple[str, ...] = ()
    """The name, author and licence of each icon set that it draws from."""
    net: CutPath | None = None
    """The cuts and folds of a face that draws its own, such as a box or a flattened standee."""
    unlined: Frame | None = None
    """A box as a shop prints it, or a machine cuts it: without its lines, and with bleed."""

    @property
    def cut_path(self) -> CutPath:
        """Its true shape, in its own coordinates. Unlike `outline`, it rounds a card's corners."""
        if self.cut == "card":
            return CutPath(rectangle(Box(0.0, 0.0, *self.size), CARD_CORNER))
        return self.net or CutPath(self.outline())

    def outline(self, bleed: float = 0.0) -> Outline:
        return cut_outline(self.size, self.cut, bleed)


@dataclass(frozen=True, slots=True)
class Piece:
    """A card, token, box, board or standee, and how many of it to print."""

    component: str
    id: str
    count: int
    front: Face
    back: Face | None = None

    @property
    def is_token(self) -> bool:
        return self.front.cut in TOKEN_CUTS

    @property
    def fingerprints(self) -> tuple[str, str]:
        return self.front.fingerprint, self.back.fingerprint if self.back else ""


@dataclass(frozen=True, slots=True)
class Page:
    """One PDF page. Each of `bookmarks` is an entry in the PDF's outline that leads here."""

    size: Size
    frame: Frame
    bookmarks: tuple[str, ...] = ()
    trim_box: Box | None = None
    bleed_box: Box | None = None
    links: tuple[tuple[Box, int], ...] = ()
    """Each area that leads to another page, and the index of that page."""


def icon_credits(pieces: Iterable[Piece]) -> list[str]:
    """List the name, author and licence of each icon set that these pieces draw from."""
    faces = (face for piece in pieces for face in (piece.front, piece.back) if face)
    return sorted({credit for face in faces for credit in face.credits})


def cut_outline(size: Size, cut: Cut, bleed: float = 0.0) -> Outline:
    """Return the line a piece is cut along, moved outwards by `bleed`."""
    box = Box(0.0, 0.0, *size).grown(bleed)
    if cut == "round":
        return ellipse(box)
    if cut == "hex":
        tip = bleed * (2 / math.sqrt(3) - 1)
        return polygon(hexagon_corners(Box(box.x, box.y - tip, box.width, box.height + 2 * tip)))
    return rectangle(box)


def safe_distance(cut: Cut, stated: float | None) -> float:
    """Return how far inside the cut text stays: as a layout states, or else by the kind of piece."""
    if stated is not None:
        return stated
    return 1 * MM if cut in (*TOKEN_CUTS, "standee") else 3 * MM


def clearance(size: Size, cut: Cut, point: Point) -> float:
    """Return how far inside the cut line a point lies; negative outside it."""
    x, y = abs(point[0] - size.width / 2), abs(point[1] - size.height / 2)
    rx, ry = size.width / 2, size.height / 2
    if cut == "round":
        return (1 - math.hypot(x / rx, y / ry)) * min(rx, ry)
    if cut == "hex":
        return min(rx - x, (rx * (ry - y) - x * ry / 2) / math.hypot(rx, ry / 2))
    return min(rx - x, ry - y)
