"""Paper dice, flat: six faces in a cross, with a glue tab on one side of each of the seven open edges."""

from collections.abc import Sequence
from dataclasses import replace

from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.frames import Frame, Item, placed
from pnpgen.graphics.geometry import Box, Outline, Point, polygon, rectangle, translation
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.marks import net_lines
from pnpgen.impose.page_parts import GREY
from pnpgen.model.game import Component
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_CELLS = ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1))
"""The column and row of each side. Folded, the first lies opposite the last, and so on inwards."""
_TAB_SHARE = 0.3  # of an edge
_DEEPEST_TAB = 12 * MM
_BLEED = 1 * MM


def folded_dice(dice: Component, faces: Sequence[Piece], fonts: FontBook, glue: str) -> list[Piece]:
    """Turn these faces into as many whole cubes as they make. The rest stay loose, to glue onto old cubes."""
    whole = dice.whole_dice({piece.id: piece.count for piece in faces})
    if not whole:
        return list(faces)
    fronts = {piece.id: piece.front for piece in faces}
    net = _net([fronts[card.id] for card in dice.sides], fonts, glue)
    used = {card.id: whole * card.count for card in dice.cards}
    loose = [replace(piece, count=piece.count - used[piece.id]) for piece in faces]
    return [Piece(dice.id, dice.id, whole, net), *(piece for piece in loose if piece.count)]


def _net(sides: Sequence[Face], fonts: FontBook, glue: str) -> Face:
    edge = sides[0].size.width
    tab = min(_TAB_SHARE * edge, _DEEPEST_TAB)
    items: list[Item] = [
        Frame((face.frame,), translation(tab + column * edge, row * edge), _with_bleed(edge, column, row))
        for face, (column, row) in zip(sides, _CELLS, strict=True)
    ]
    word = label(fonts, glue, 6, width=edge, lines=1, colour=GREY, align="center")
    if tab > word.bounds.height + _BLEED:
        drop = (tab - _BLEED - word.bounds.height) / 2
        rows = edge - tab + drop, 2 * edge + _BLEED + drop
        items += [placed(word, tab + column * edge, y) for column in (0, 2, 3) for y in rows]
    net = _cut_path(edge, tab).placed(translation(tab, 0.0))
    return Face(Size(tab + 4 * edge, 3 * edge), "box", Frame((*items, *net_lines(net))), net=net)


def _with_bleed(edge: float, column: int, row: int) -> Outline:
    """Return a face's square, with bleed on each side where no other face lies."""
    beside = (column - 1, row), (column, row - 1), (column + 1, row), (column, row + 1)
    left, top, right, bottom = (0.0 if cell in _CELLS else _BLEED for cell in beside)
    return rectangle(Box(-left, -top, left + edge + right, top + edge + bottom))


def _cut_path(edge: float, tab: float) -> CutPath:
    """Make the outline and the folds, with the left edge of the first column at 0."""

    def with_tab(column: int) -> list[Point]:
        left = column * edge
        return [(left, edge), (left + tab, edge - tab), (left + edge - tab, edge - tab)]

    lid = [(edge, edge), (edge, 0.0), (2 * edge, 0.0)]
    upper = [(-tab, edge + tab), *with_tab(0), *lid, *with_tab(2), *with_tab(3), (4 * edge, edge)]
    lower = [(x, 3 * edge - y) for x, y in reversed(upper)]
    folds = [((0.0, y), (4 * edge, y)) for y in (edge, 2 * edge)]
    folds += [((column * edge, edge), (column * edge, 2 * edge)) for column in range(4)]
    return CutPath(polygon(upper + lower), tuple(folds))
