"""A standee, flat: its two sides head to head, each with a flap at its feet.

Folded at the top, it stands like a tent, and the two flaps are glued over each other as its floor.
"""

from dataclasses import replace
from functools import lru_cache

from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.frames import Frame, Item, placed
from pnpgen.graphics.geometry import Box, rectangle, rotation, translation
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.marks import net_lines
from pnpgen.impose.page_parts import GREY
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_FLOOR = 0.4  # its depth, as a share of the height
_BLEED = 1 * MM


def flattened(piece: Piece, fonts: FontBook, glue: str) -> Piece:
    """Turn a standee into one face that draws its own cut and fold lines.

    With no back, both sides show the front.
    """
    return replace(piece, front=_net(piece.front, piece.back or piece.front, fonts, glue), back=None)


@lru_cache(maxsize=16)
def _net(front: Face, back: Face, fonts: FontBook, glue: str) -> Face:
    width, height = front.size
    floor = _FLOOR * height
    size = Size(width, 2 * (height + floor))
    side = rectangle(Box(-_BLEED, 0.0, width + 2 * _BLEED, height + _BLEED))
    items: list[Item] = [
        Frame((back.frame,), rotation(180).then(translation(width, floor + height)), side),
        Frame((front.frame,), translation(0.0, floor + height), side),
    ]
    if floor > 6 * MM:
        word = label(fonts, glue, 7, width=width, lines=1, colour=GREY, align="center")
        items.append(placed(word, 0.0, (floor - word.bounds.height) / 2))
    heights = floor, floor + height, floor + 2 * height
    net = CutPath(rectangle(Box(0.0, 0.0, *size)), tuple(((0.0, y), (width, y)) for y in heights))
    return Face(size, "box", Frame((*items, *net_lines(net))), net=net)
