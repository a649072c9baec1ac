"""The lines that a piece is cut and folded along, and writing them as an SVG for a cutting machine."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Outline, Point, Transform, polyline, scaling, transformed
from pnpgen.graphics.units import MM, Size

Line = tuple[Point, Point]

_HAIRLINE_MM = 0.01  # a laser's driver engraves a wider line instead of cutting it
_SVG_VERBS = {"m": "M", "l": "L", "c": "C", "h": "Z"}


class CutPath(NamedTuple):
    """The closed outline that a piece is cut along, and the straight lines that it is folded along."""

    outline: Outline
    folds: tuple[Line, ...] = ()

    @property
    def fold_outline(self) -> Outline:
        """All the folds, as one outline to stroke."""
        return tuple(segment for fold in self.folds for segment in polyline(fold))

    def placed(self, transform: Transform) -> "CutPath":
        folds = tuple((transform.apply(*start), transform.apply(*end)) for start, end in self.folds)
        return CutPath(transformed(self.outline, transform), folds)


class CutSheet(NamedTuple):
    """What a machine cuts from one sheet. `name` is that of its files, without their endings."""

    name: str
    size: Size
    paths: tuple[CutPath, ...]
    picture: Frame | None = None
    """What is printed inside the paths, for a machine that does its own printing."""


def cut_svg(size: Size, paths: Sequence[CutPath]) -> bytes:
    """Write an SVG of `size` in millimetres, with the folds as blue hairlines and the cuts as red ones.

    The folds come first, so that a machine scores a piece before it is loose.
    """
    width, height = (_number(side / MM) for side in size)
    in_mm = [path.placed(scaling(1 / MM)) for path in paths]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"'
        f' viewBox="0 0 {width} {height}">',
        *_group("fold", "#0000ff", (path.fold_outline for path in in_mm)),
        *_group("cut", "#ff0000", (path.outline for path in in_mm)),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _group(name: str, colour: str, outlines: Iterable[Outline]) -> list[str]:
    style = f'fill="none" stroke="{colour}" stroke-width="{_HAIRLINE_MM}"'
    paths = [f'<path {style} d="{_path_data(outline)}"/>' for outline in outlines if outline]
    return [f'<g id="{name}">', *paths, "</g>"] if paths else []


def _path_data(outline: Outline) -> str:
    return " ".join(word for verb, xy in outline for word in (_SVG_VERBS[verb], *map(_number, xy)))


def _number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
