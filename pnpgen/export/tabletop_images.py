"""The images of a virtual table: Tabletop Simulator's sheets of cards, and the faces of other pieces."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pnpgen.export.image_jobs import ImageJob, ImageSpec, pixels_of
from pnpgen.graphics.frames import Colour, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.pieces import MAX_BLEED, Face, Piece
from pnpgen.graphics.units import INCH, Size

_MAX_PIXELS = 4096  # along either side of an image
_MAX_GRID = (10, 7)
_MIN_GRID = 2
_MIN_TILE_PIXELS = 256  # since a small token is read by zooming in
_GREY = Colour(0.8, 0.8, 0.8)


class CardSheet(NamedTuple):
    """Cards in the order of their slots. `backs` is either a matching grid, or one back for all."""

    pieces: Sequence[Piece]
    faces: ImageJob
    backs: ImageJob


@cache
def blank_face(size: Size) -> Face:
    return Face(size, "card", Frame((Shape(rectangle(Box(0, 0, *size).grown(MAX_BLEED)), _GREY),)))


def fitting_dpi(size: Size, dpi: float) -> float:
    """Return `dpi`, or less where the smallest sheet of such cards would be too large."""
    return min(dpi, math.floor(_MAX_PIXELS / _MIN_GRID * INCH / max(size)))


def piece_dpi(size: Size, dpi: float) -> float:
    """Return `dpi`, or the nearest at which an image of one piece is neither too small nor too large."""
    dpi = max(dpi, math.ceil(_MIN_TILE_PIXELS * INCH / max(size)))
    return min(dpi, math.floor(_MAX_PIXELS * INCH / max(size)))


def sheets_of(pieces: Sequence[Piece], dpi: float) -> Iterator[CardSheet]:
    """Divide the cards among sheets.

    A card takes one slot however many copies it has. The last slot is kept for the hidden face.
    """
    size = pieces[0].front.size
    dpi = fitting_dpi(size, dpi)
    single = ImageSpec(dpi, pixels_of(size, dpi))
    columns, rows = (
        min(limit, _MAX_PIXELS // side) for limit, side in zip(_MAX_GRID, single.pixels, strict=True)
    )
    sheets = math.ceil(len(pieces) / (columns * rows - 1))
    each = math.ceil(len(pieces) / sheets)
    for first in range(0, len(pieces), each):
        cards = pieces[first : first + each]
        fronts = tuple(piece.front for piece in cards)
        backs = tuple(piece.back or blank_face(size) for piece in cards)
        if len(cards) == 1:
            yield CardSheet(cards, ImageJob(fronts, single), ImageJob(backs, single))
            continue
        spec = single._replace(grid=_grid(len(cards) + 1, columns, rows))
        spare = (blank_face(size),) * (math.prod(spec.grid) - len(cards))
        if len(set(backs)) == 1:
            yield CardSheet(
                cards, ImageJob(fronts + spare[1:] + backs[:1], spec), ImageJob(backs[:1], single)
            )
        else:
            yield CardSheet(cards, ImageJob(fronts + spare, spec), ImageJob(backs + spare, spec))


def _grid(slots: int, max_columns: int, max_rows: int) -> tuple[int, int]:
    """Return the smallest grid that holds `slots`. It is never a single row or column."""
    grids = (
        (columns, max(_MIN_GRID, math.ceil(slots / columns)))
        for columns in range(max_columns, _MIN_GRID - 1, -1)
    )
    return min((grid for grid in grids if grid[1] <= max_rows), key=math.prod)


def tile_images(piece: Piece, dpi: float) -> tuple[ImageJob, ImageJob]:
    """Make the images of a piece's top and bottom. A hexagon is laid on a flat side, in a square image."""
    size, is_hex = piece.front.size, piece.front.cut == "hex"
    dpi = piece_dpi(size, dpi)
    if piece.front.cut == "board":  # one image, which may be as large as a whole sheet
        board = ImageJob((piece.front,), ImageSpec(dpi, pixels_of(size, dpi)))
        return board, board
    dpi = fitting_dpi(size, dpi)
    spec = ImageSpec(dpi, pixels_of(Size(max(size), max(size)) if is_hex else size, dpi))
    degrees = 90 if is_hex else 0
    return ImageJob((piece.front,), spec, degrees), ImageJob((piece.back or piece.front,), spec, degrees)
