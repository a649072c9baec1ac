"""Writing cut paths as a DXF file of release 2010, in millimetres and with y upwards."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.geometry import Outline, Point, Transform
from pnpgen.graphics.units import MM, Size

_Tags = list[tuple[int, object]]
"""Group codes, each with its value."""
_Vertex = tuple[Point, float]
"""A point, and the bulge of the arc from it to the next: the tangent of a quarter of its angle."""

_ARC_ERROR = 0.02  # millimetres by which arcs may miss a curve
_COLOURS = {"0": 7, "CUT": 1, "FOLD": 5}  # white, red and blue
_SPACES = ("*Model_Space", "*Paper_Space")
_LINE_TYPE: _Tags = [(70, 0), (3, ""), (72, 65), (73, 0), (40, 0.0)]
_TABLES: dict[str, tuple[str, dict[str, _Tags]]] = {  # every table and entry that the format requires
    "VPORT": ("Viewport", {"*Active": [(70, 0)]}),
    "LTYPE": ("Linetype", dict.fromkeys(("ByBlock", "ByLayer", "Continuous"), _LINE_TYPE)),
    "LAYER": ("Layer", {name: [(70, 0), (62, ink), (6, "Continuous")] for name, ink in _COLOURS.items()}),
    "STYLE": ("TextStyle", {"Standard": [(70, 0), (40, 0.0), (41, 1.0), (3, "txt")]}),
    "VIEW": ("View", {}),
    "UCS": ("UCS", {}),
    "APPID": ("RegApp", {"ACAD": [(70, 0)]}),
    "DIMSTYLE": ("DimStyle", {"Standard": [(70, 0)]}),
    "BLOCK_RECORD": ("Block", {name: [] for name in _SPACES}),
}


def cut_dxf(size: Size, paths: Sequence[CutPath]) -> bytes:
    """Write each outline as a closed polyline on the layer CUT, and each fold as a line on the layer FOLD.

    The origin is the bottom left corner of a page of `size`.
    """
    handles = (f"{number:X}" for number in count(1))
    tables, owners = _tables(handles)
    upwards = Transform(1 / MM, 0.0, 0.0, -1 / MM, 0.0, size.height / MM)
    sections = {
        "CLASSES": [],
        "TABLES": tables,
        "BLOCKS": [tag for name in _SPACES for tag in _block(name, owners[name], handles)],
        "ENTITIES": _entities([path.placed(upwards) for path in paths], owners[_SPACES[0]], handles),
        "OBJECTS": _dictionaries(next(handles), next(handles)),
    }
    header: _Tags = [(9, "$ACADVER"), (1, "AC1024"), (9, "$HANDSEED"), (5, next(handles))]
    header += [(9, "$INSUNITS"), (70, 4), (9, "$MEASUREMENT"), (70, 1)]  # millimetres, metric
    tags: _Tags = []
    for name, body in ({"HEADER": header} | sections).items():
        tags += [(0, "SECTION"), (2, name), *body, (0, "ENDSEC")]
    return "".join(f"{code:3}\n{_text(value)}\n" for code, value in [*tags, (0, "EOF")]).encode()


def _text(value: object) -> str:
    return f"{round(value, 5) + 0.0:.5f}" if isinstance(value, float) else str(value)


def _tables(handles: Iterator[str]) -> tuple[_Tags, dict[str, str]]:
    """Return the tables, and the handle of each entry by its name."""
    tags: _Tags = []
    entry_handles = {}
    for table, (subclass, entries) in _TABLES.items():
        owner = next(handles)
        tags += [(0, "TABLE"), (2, table), (5, owner), (330, 0), (100, "AcDbSymbolTable"), (70, len(entries))]
        tags += [(100, "AcDbDimStyleTable")] if table == "DIMSTYLE" else []
        for name, values in entries.items():
            entry_handles[name] = next(handles)
            tags += [(0, table), (105 if table == "DIMSTYLE" else 5, entry_handles[name]), (330, owner)]
            tags += [(100, "AcDbSymbolTableRecord"), (100, f"AcDb{subclass}TableRecord"), (2, name), *values]
        tags.append((0, "ENDTAB"))
    return tags, entry_handles


def _entity(kind: str, subclass: str, layer: str, owner: str, handle: str) -> _Tags:
    return [(0, kind), (5, handle), (330, owner), (100, "AcDbEntity"), (8, layer), (100, subclass)]


def _block(name: str, owner: str, handles: Iterator[str]) -> _Tags:
    begin = _entity("BLOCK", "AcDbBlockBegin", "0", owner, next(handles))
    begin += [(2, name), (70, 0), (10, 0.0), (20, 0.0), (30, 0.0), (3, name), (1, "")]
    return begin + _entity("ENDBLK", "AcDbBlockEnd", "0", owner, next(handles))


def _dictionaries(root: str, groups: str) -> _Tags:
    tags: _Tags = [(0, "DICTIONARY"), (5, root), (330, 0), (100, "AcDbDictionary")]
    tags += [(3, "ACAD_GROUP"), (350, groups)]
    return [*tags, (0, "DICTIONARY"), (5, groups), (330, root), (100, "AcDbDictionary")]


def _entities(paths: list[CutPath], owner: str, handles: Iterator[str]) -> _Tags:
    tags: _Tags = []
    for (x0, y0), (x1, y1) in (fold for path in paths for fold in path.folds):
        tags += _entity("LINE", "AcDbLine", "FOLD", owner, next(handles))
        tags += [(10, x0), (20, y0), (30, 0.0), (11, x1), (21, y1), (31, 0.0)]
    for vertices in (ring for path in paths for ring in _rings(path.outline)):
        tags += _entity("LWPOLYLINE", "AcDbPolyline", "CUT", owner, next(handles))
        tags += [(90, len(vertices)), (70, 1)]
        for (x, y), bulge in vertices:
            tags += [(10, x), (20, y), (42, bulge)]
    return tags


def _rings(outline: Outline) -> Iterator[list[_Vertex]]:
    """Yield the vertices of each closed part of an outline, without its lines of no length."""
    vertices: list[_Vertex] = []
    start = here = (0.0, 0.0)
    for verb, xy in outline:
        end = (xy[-2], xy[-1]) if xy else start
        if verb == "m":
            vertices = []
            start = end
        elif verb == "c":
            vertices += _arcs([here, (xy[0], xy[1]), (xy[2], xy[3]), end], 0.0, 1.0)
        elif math.dist(here, end) > 1e-4:
            vertices.append((here, 0.0))
        if verb == "h":
            yield vertices
        here = end


def _arcs(curve: list[Point], first: float, last: float) -> list[_Vertex]:
    """Return arcs that follow a part of a cubic curve. One is enough for a card's corner."""
    start, *inner, end = (_on_curve(curve, first + (last - first) * step / 6) for step in range(7))
    bulges = [_bulge(start, point, end) for point in inner]
    if (max(bulges) - min(bulges)) * math.dist(start, end) / 2 <= _ARC_ERROR:
        return [(start, bulges[2])]
    middle = (first + last) / 2
    return _arcs(curve, first, middle) + _arcs(curve, middle, last)


def _on_curve(curve: list[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    x, y = (sum(w * point[axis] for w, point in zip(weights, curve, strict=True)) for axis in (0, 1))
    return x, y


def _bulge(start: Point, through: Point, end: Point) -> float:
    """Return the bulge of the arc through three points, which is positive if it turns anticlockwise."""
    ax, ay = through[0] - start[0], through[1] - start[1]
    bx, by = end[0] - through[0], end[1] - through[1]
    return math.tan(math.atan2(ax * by - ay * bx, ax * bx + ay * by) / 2)
