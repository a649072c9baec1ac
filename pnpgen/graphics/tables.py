"""The columns, rows and rules of a table, in a rulebook or on a card."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pnpgen.graphics.figures import offsets
from pnpgen.graphics.frames import Colour, Shape, Stroke
from pnpgen.graphics.geometry import polyline


class TableGrid(NamedTuple):
    """A table's columns. `gutter` lies between them, and `padding` above and below each row's cells."""

    widths: list[float]
    gutter: float
    padding: float

    @classmethod
    def fitted(
        cls,
        columns: int,
        width_of: Callable[[int, float], float],
        width: float,
        gutter: float,
        padding: float,
    ) -> "TableGrid":
        """Share a width among the columns. `width_of` measures a column's widest cell in a given room."""
        least = [width_of(column, 1.0) for column in range(columns)]
        most = [width_of(column, float("inf")) for column in range(columns)]
        return cls(_column_widths(least, most, width - gutter * (columns - 1)), gutter, padding)

    @property
    def lefts(self) -> list[float]:
        return offsets(self.widths, [self.gutter] * (len(self.widths) - 1))

    def row_height(self, cell_heights: Iterable[float]) -> float:
        return max(cell_heights) + 2 * self.padding


def row_rule(row: int, x: float, y: float, width: float, heading: Colour, body: Colour) -> Shape:
    """Draw the rule under a row. That under row 0, the headings, is heavier."""
    stroke = Stroke(body, 0.4) if row else Stroke(heading, 0.8)
    return Shape(polyline([(x, y), (x + width, y)]), stroke=stroke)


def _column_widths(least: list[float], most: list[float], room: float) -> list[float]:
    """Choose the widths. Columns that fit an equal share get all they ask, and others the rest."""
    if sum(most) <= room or sum(least) >= room:
        asked = most if sum(most) <= room else least
        return [one * room / sum(asked) for one in asked]
    modest = [high if high <= room / len(most) else low for low, high in zip(least, most, strict=True)]
    least = modest if sum(modest) < room else least
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
