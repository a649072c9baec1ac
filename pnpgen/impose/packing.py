"""Which kinds of piece go where on which sheet, using as few sheets as straight cuts allow."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.blocks import Pattern, SlotType, around, best_pattern, fill, places, rank
from pnpgen.impose.cutters import FLAT_CUTTERS, cutter_areas
from pnpgen.impose.paper import TOLERANCE, Area

GUTTER = 6 * MM  # between different kinds, unless it costs a sheet
FOLD_GUTTER = 4 * MM  # between the fold and the pieces, where there is room
ROOM_FOR_MARKS = 4 * MM


class Arrangement(NamedTuple):
    """Where the fronts lie on a sheet. Most of a kit's sheets have equal arrangements."""

    area: Area
    blocks: Pattern


@dataclass(slots=True)
class _OpenSheet:
    area: Area
    blocks: Pattern
    spaces: tuple[Box, ...]
    reach: Box
    part_empty: bool


_MayJoin = Callable[[SlotType, _OpenSheet], bool]
_JOINING: tuple[_MayJoin, ...] = (
    lambda kind, sheet: False,
    lambda kind, sheet: sheet.part_empty and sheet.blocks[0].kind.style == kind.style,
    lambda kind, sheet: sheet.part_empty,
    lambda kind, sheet: True,
)


def fits(kind: SlotType, paper: Size, margin: float) -> bool:
    return any(best_pattern(area.box, kind, 1) for area in _areas(kind, paper, margin))


def _areas(kind: SlotType, paper: Size, margin: float) -> list[Area]:
    return cutter_areas(kind.cutter, paper, margin, kind.folded)


def pack(counts: Mapping[SlotType, int], paper: Size, margin: float) -> list[Arrangement]:
    """Arrange sheets with a place for each piece, as far as may be in the order of `counts`.

    Each kind must fit the paper.
    """
    groups: dict[object, dict[SlotType, int]] = defaultdict(dict)
    for kind, count in counts.items():
        # A piece with no back would put the cuts of a folded sheet off its centre.
        groups[kind.group, kind.cutter, kind.folded and kind.cutter in FLAT_CUTTERS][kind] = count
    sheets = [sheet for group in groups.values() for sheet in min(_attempts(group, paper, margin), key=len)]

    order = {kind: index for index, kind in enumerate(counts)}
    sheets.sort(key=lambda sheet: order[sheet.blocks[0].kind])
    centred = cache(_centred)  # most sheets are alike
    return [centred(sheet.area, sheet.blocks, sheet.reach, paper) for sheet in sheets]


def _attempts(counts: Mapping[SlotType, int], paper: Size, margin: float) -> Iterator[list[_OpenSheet]]:
    """Yield ways to pack, the tidiest first, so that a less tidy one is taken only if it saves a sheet."""
    as_given = list(counts)
    largest_first = sorted(counts, key=lambda kind: (not kind.folded, -math.prod(kind.size)))
    orders = [as_given] if as_given == largest_first else [as_given, largest_first]
    for may_join in _JOINING if len(counts) > 1 else _JOINING[:1]:
        for gutter, order in product((GUTTER, 0.0), orders):
            yield _first_fit({kind: counts[kind] for kind in order}, paper, margin, gutter, may_join)


def _first_fit(
    counts: Mapping[SlotType, int], paper: Size, margin: float, gutter: float, may_join: _MayJoin
) -> list[_OpenSheet]:
    """Give each kind in turn the spaces of the earlier sheets that it may join, and then new sheets."""
    sheets: list[_OpenSheet] = []
    for kind, wanted in counts.items():
        for sheet in sheets:
            if not wanted:
                break
            if may_join(kind, sheet) and (sheet.area.fold or not kind.folded):
                wanted -= _fill_spaces(sheet, kind, wanted, gutter)
        while wanted:
            options = [(best_pattern(area.box, kind, wanted), area) for area in _areas(kind, paper, margin)]
            pattern, area = min((pair for pair in options if pair[0]), key=lambda pair: rank(pair[0], wanted))
            filling = fill(area.box, pattern, wanted, gutter)
            repeats, wanted = divmod(wanted, places(filling.blocks))
            sheets += [_OpenSheet(area, *filling, part_empty=False) for _ in range(repeats)]
            sheets[-1].part_empty = not wanted
    return sheets


def _fill_spaces(sheet: _OpenSheet, kind: SlotType, wanted: int, gutter: float) -> int:
    """Lay pieces in a sheet's free spaces, and say how many went in."""
    laid = 0
    spaces: list[Box] = []
    least = min(kind.size) - TOLERANCE
    for space in sheet.spaces:
        worth_trying = laid < wanted and space.width > least and space.height > least
        if worth_trying and (pattern := best_pattern(space, kind, wanted - laid)):
            filling = fill(space, pattern, wanted - laid, gutter)
            sheet.blocks += filling.blocks
            spaces += filling.spaces
            laid += places(filling.blocks)
        else:
            spaces.append(space)
    sheet.spaces = tuple(spaces)
    return laid


def _centred(area: Area, blocks: Pattern, reach: Box, paper: Size) -> Arrangement:
    """Centre the blocks, or draw them up to the fold. A part-filled sheet lines up with the full ones.

    Silhouette Studio centres a cut file on the page, so there it is the cuts themselves that are centred.
    """
    used = Box.around([*reach.corners(), *around(blocks).corners()])
    dx = _shift(area.box.x, area.box.width - used.width, paper.width - used.width)
    dy = _shift(area.box.y, area.box.height - used.height, paper.height - used.height)
    if blocks[0].kind.cutter == "silhouette":
        x, y = Box.union([block.box for block in blocks]).centre
        dx = paper.width / 2 - x
        dy = paper.height / 2 - y
    if area.fold and area.fold.a < 0:
        dx = min(FOLD_GUTTER, (area.box.width - used.width) / 2)
    elif area.fold:
        dy = min(FOLD_GUTTER, (area.box.height - used.height) / 2)
    return Arrangement(area, tuple(block._replace(x=block.x + dx, y=block.y + dy) for block in blocks))


def _shift(start: float, spare: float, spare_paper: float) -> float:
    """Return the shift that centres the blocks on the paper or, if that crowds the label, in the area."""
    centred = spare_paper / 2 - start
    return centred if spare - centred >= ROOM_FOR_MARKS else spare / 2
