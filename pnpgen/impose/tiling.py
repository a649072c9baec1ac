"""Dividing a board among as few sheets as will do, with its seams kept off its text where they can be."""

import math
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.paper import TOLERANCE

OVERLAP = 10 * MM
CLEARANCE = 0.5 * MM  # between a seam and text


class BoardTile(NamedTuple):
    """One sheet's part of a board. `box` shows once the tiles are joined. A `turned` one prints sideways."""

    name: str
    box: Box
    turned: bool


def divide(board: Size, room: Size, texts: Sequence[Box]) -> list[BoardTile]:
    """Divide a board into tiles, in the order of joining.

    `room` is the most of a sheet that a tile and its flaps may take.
    """
    by_rows = _strips(board, room, texts)
    by_columns = [
        BoardTile(tile.name, _transposed(tile.box), not tile.turned)
        for tile in _strips(Size(*board[::-1]), room, [*map(_transposed, texts)])
    ]
    return min(by_rows, by_columns, key=lambda tiles: _rank(tiles, texts))


def on_seam(text: Box, tiles: Sequence[BoardTile]) -> bool:
    return sum(bool(text.overlap(tile.box, 0.1 * MM)) for tile in tiles) > 1


def _rank(tiles: list[BoardTile], texts: Sequence[Box]) -> tuple[int, ...]:
    crossed = sum(on_seam(text, tiles) for text in texts)
    return len(tiles), crossed, len({tile.turned for tile in tiles})


def _transposed(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _strips(board: Size, room: Size, texts: Sequence[Box]) -> list[BoardTile]:
    """Divide a board into rows of tiles, each row all upright or all turned."""
    sizes = {False: room, True: Size(room.height, room.width)}
    across = {turned: _count(board.width, size.width) for turned, size in sizes.items()}
    choices = []
    for upright in range(_count(board.height, room.height) + 1):
        left = board.height - upright * (room.height - OVERLAP)
        turned = 0 if upright and left <= OVERLAP + TOLERANCE else _count(left, room.width)
        choices.append([False] * upright + [True] * turned)
    rows = min(choices, key=lambda rows: (sum(across[turned] for turned in rows), len(set(rows)), len(rows)))
    ys = _seams(board.height, [sizes[turned].height for turned in rows], [(t.y, t.bottom) for t in texts])
    tiles = []
    for row, (turned, top, bottom) in enumerate(zip(rows, ys, ys[1:], strict=False)):
        within = [(text.x, text.right) for text in texts if text.y < bottom and top < text.bottom]
        xs = _seams(board.width, [sizes[turned].width] * across[turned], within)
        for column, (start, end) in enumerate(pairwise(xs), 1):
            tiles.append(
                BoardTile(f"{_letters(row)}{column}", Box(start, top, end - start, bottom - top), turned)
            )
    return tiles


def _count(length: float, room: float) -> int:
    """Return how many tiles a length takes. All but the last lose some room to a flap."""
    return max(1, math.ceil((length - OVERLAP - TOLERANCE) / (room - OVERLAP)))


def _seams(length: float, rooms: list[float], texts: list[tuple[float, float]]) -> list[float]:
    """Return both ends of a length, and each seam between them.

    A seam goes where it crosses least text and, of such places, where it divides the length most evenly.
    """
    seams = [0.0]
    for index, room in enumerate(rooms[:-1]):
        start = seams[-1]
        later = sum(other - OVERLAP for other in rooms[index + 1 :]) + OVERLAP
        first, last = max(start + OVERLAP, length - later), min(start + room - OVERLAP, length - OVERLAP)
        even = start + (length - start) * (room - OVERLAP) / (room - OVERLAP + later)
        edges = [edge for low, high in texts for edge in (low - CLEARANCE, high + CLEARANCE)]
        places = [min(max(even, first), last), *(edge for edge in edges if first <= edge <= last)]
        seams.append(min(places, key=lambda at: (_crossings(at, texts), abs(at - even))))
    return [*seams, length]


def _crossings(at: float, texts: list[tuple[float, float]]) -> int:
    return sum(low - CLEARANCE / 2 < at < high + CLEARANCE / 2 for low, high in texts)


def _letters(number: int) -> str:
    rest, last = divmod(number, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
