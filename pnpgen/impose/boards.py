"""A board that is larger than the paper: its tiles, each with glue flaps, marks and a map of the whole."""

from collections.abc import Iterator
from typing import NamedTuple

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Report, plural
from pnpgen.graphics.frames import WHITE, Frame, Item, Shape, Stroke, Text, placed
from pnpgen.graphics.geometry import (
    Box,
    Point,
    Transform,
    polyline,
    rectangle,
    rotation,
    scaling,
    translation,
)
from pnpgen.graphics.marks import Mark, marks_of
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.marks import HAIRLINE, INK, MARK_OFFSET, cut_line
from pnpgen.impose.page_parts import PALE
from pnpgen.impose.tiling import OVERLAP, BoardTile, divide, on_seam
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_BLEED = 1 * MM
_BORDER = 3 * MM  # round a tile, for its bleed and cut marks
_MAP = 30 * MM  # the map's longer side, where there is room
_SMALLEST_ROOM = 4 * OVERLAP


class BoardSheet(NamedTuple):
    piece: Piece
    is_back: bool
    tiles: list[BoardTile]
    tile: BoardTile

    @property
    def face(self) -> Face:
        return self.piece.back if self.is_back and self.piece.back else self.piece.front


def has_room(area: Box) -> bool:
    return min(area.width, area.height) - 2 * _BORDER >= _SMALLEST_ROOM


def board_sheets(piece: Piece, area: Box, report: Report) -> list[BoardSheet]:
    """Return the sheets of every copy of a board.

    A back is tiled as a second board, to be glued behind the first.
    """
    room = Size(*area.grown(-_BORDER)[2:])
    sheets = []
    for is_back, face in ((False, piece.front), (True, piece.back)):
        if face:
            texts = [mark for mark in marks_of(face.frame) if _is_read(mark)]
            tiles = divide(face.size, room, [line for mark in texts for line in _lines(mark)])
            _check_seams(piece, texts, tiles, report)
            sheets += [BoardSheet(piece, is_back, tiles, tile) for tile in tiles]
    return sheets * piece.count


def _is_read(mark: Mark) -> bool:
    """Tell whether a mark is a text or a QR code, which a seam would spoil."""
    return isinstance(mark.leaf, Text) or mark.origin.role == "qr"


def _lines(mark: Mark) -> list[Box]:
    if not isinstance(mark.leaf, Text):
        return [mark.bounds]
    return [*map(mark.transform.box, mark.leaf.lines or [mark.leaf.bounds])]


def _check_seams(piece: Piece, texts: list[Mark], tiles: list[BoardTile], report: Report) -> None:
    by_element: dict[object, list[Mark]] = {}
    for mark in texts:
        if "seam" not in mark.origin.ignore and any(on_seam(line, tiles) for line in _lines(mark)):
            by_element.setdefault(mark.origin.at, []).append(mark)
    for first, *others in by_element.values():
        what = "a QR code"
        if isinstance(first.leaf, Text):
            what = '"' + "".join(run.text for run in first.leaf.runs)[:30] + '"'
        more = f", as {'do' if others[1:] else 'does'} {plural(len(others), 'more text')}" if others else ""
        report.warning(
            "seam",
            f"{piece.component}: {what} lies on a seam between two sheets{more}",
            first.origin.at,
            hint="move it, or use larger paper; a slight slip in gluing would split it",
            component=piece.component,
            card=piece.id,
        )


def draw_tile(sheet: BoardSheet, area: Box, fonts: FontBook, wording: Wording) -> Frame:
    """Draw a tile at the top left of `area`.

    Its flaps carry the picture on, so a slip in gluing shows no gap.
    """
    box = sheet.tile.box
    size = sheet.face.size
    right = min(OVERLAP, size.width - box.right)
    below = min(OVERLAP, size.height - box.bottom)
    whole = Box(box.x, box.y, box.width + right, box.height + below)
    items: list[Item] = [Frame((sheet.face.frame,), clip=rectangle(whole.grown(_BLEED)))]
    flaps = [Box(box.right, box.y, right, box.height), Box(box.x, box.bottom, box.width, below)]
    for flap in flaps:
        if min(flap.width, flap.height) > MM:
            items += _flap(flap, sheet, fonts, wording)
    items += cut_line(tuple(segment for line in _cut_marks(box, whole) for segment in polyline(line)))
    onto_page = translation(-box.x, -box.y)
    if sheet.tile.turned:
        onto_page = onto_page.then(Transform(0.0, -1.0, 1.0, 0.0, 0.0, whole.width))
    onto_page = onto_page.then(translation(area.x + _BORDER, area.y + _BORDER))
    used = onto_page.box(whole).grown(_BORDER)
    beside = Box(used.right, area.y, area.right - used.right, area.height)
    under = Box(area.x, used.bottom, area.width, area.bottom - used.bottom)
    spare = max(beside, under, key=lambda free: min(free.width, free.height)).grown(-MM)
    if min(spare.width, spare.height) >= OVERLAP:
        return Frame((Frame(tuple(items), onto_page), _map(sheet, spare, fonts)))
    flap = max(flaps, key=lambda flap: flap.width * flap.height).grown(-MM)
    if min(flap.width, flap.height) > 0:
        items.append(_map(sheet, flap, fonts))
    return Frame(tuple(items), onto_page)


def _cut_marks(box: Box, whole: Box) -> Iterator[list[Point]]:
    """Yield the marks at both ends of each edge of a tile, outside the picture.

    They show where it is cut, or where the next tile is to lie.
    """
    near, far = _BLEED + MARK_OFFSET / 2, _BORDER
    for x in (box.x, box.right):
        yield [(x, whole.y - near), (x, whole.y - far)]
        yield [(x, whole.bottom + near), (x, whole.bottom + far)]
    for y in (box.y, box.bottom):
        yield [(whole.x - near, y), (whole.x - far, y)]
        yield [(whole.right + near, y), (whole.right + far, y)]


def _flap(flap: Box, sheet: BoardSheet, fonts: FontBook, wording: Wording) -> list[Item]:
    """Draw arrowheads whose tips touch the seam, and the names of the tiles that cover the flap."""
    names = [tile.name for tile in sheet.tiles if flap.overlap(tile.box, MM)]
    text = label(fonts, wording("glue-on", tiles=", ".join(names)), 7, bold=True, colour=INK)
    length = max(flap.width, flap.height)
    runs_down = flap.x > sheet.tile.box.x
    # Drawn along a level seam at y = 0, with the flap beneath it.
    plate = Box((length - text.bounds.width) / 2, 3.5 * MM, text.bounds.width, text.bounds.height)
    items: list[Item] = [Shape(rectangle(plate.grown(MM), MM), WHITE), placed(text, plate.x, plate.y)]
    for x in (0.15 * length, 0.85 * length):
        arrow = (*polyline([(x, 0.5), (x + 1.5 * MM, 3 * MM), (x - 1.5 * MM, 3 * MM)]), ("h", ()))
        items.append(Shape(arrow, INK, Stroke(WHITE, 0.5, join=1)))
    along = rotation(-90).then(translation(flap.x, flap.bottom)) if runs_down else translation(flap.x, flap.y)
    return [Frame((Frame(tuple(items), along),), clip=rectangle(flap))]


def _map(sheet: BoardSheet, room: Box, fonts: FontBook) -> Frame:
    """Draw a map of how the tiles join, with this one shaded."""
    width, height = sheet.face.size
    scale = min(_MAP / max(width, height), room.width / width, room.height / height)
    items: list[Item] = []
    for tile in sheet.tiles:
        box = scaling(scale).box(tile.box)
        size = min(7.0, 0.6 * box.height, box.width / len(tile.name))
        name = label(fonts, tile.name, size, width=box.width, lines=1, colour=INK, align="center")
        items += [
            Shape(rectangle(box), PALE if tile is sheet.tile else WHITE, HAIRLINE),
            placed(name, box.x, box.y + (box.height - name.bounds.height) / 2),
        ]
    return Frame(tuple(items), translation(room.x, room.y))
