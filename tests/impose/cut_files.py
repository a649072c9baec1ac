"""Cut files read back with other code than wrote them, and the lines that a PDF says they should hold.

A line is an array of points close together, in millimetres from the page's top left.
"""

import io
import itertools
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

STEP = 0.5  # millimetres between the points of a straight line


def bezier(*points):
    """Points along a straight line or a cubic curve."""
    points = np.array(points, dtype=float)
    if len(points) == 2:
        return np.linspace(*points, 2 + int(np.linalg.norm(points[1] - points[0]) / STEP))
    t = np.linspace(0, 1, 48)[:, None]
    a, b, c, d = points
    return (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d


def through(points):
    return np.concatenate([bezier(*pair) for pair in itertools.pairwise(points)])


def traced(commands):
    """The lines of a path, given as pairs of m, l, c or h and its points."""
    lines = []
    for verb, points in commands:
        if verb == "m":
            start = here = points[0]
            lines.append([])
        else:
            points = points or [start]
            lines[-1].append(bezier(here, *points))
            here = points[-1]
    return [np.concatenate(line) for line in lines if line]


def read_svg(data):
    """The size, the red lines and the blue lines."""
    root = ElementTree.fromstring(data)
    size = [float(root.get(side).removesuffix("mm")) for side in ("width", "height")]
    assert [*map(float, root.get("viewBox").split())] == [0, 0, *size]
    verbs = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "closePath": "h"}
    lines = {"#ff0000": [], "#0000ff": []}
    for path in root.iter("{http://www.w3.org/2000/svg}path"):
        parse_path(path.get("d"), pen := RecordingPen())
        lines[path.get("stroke")] += traced((verbs[verb], xy) for verb, xy in pen.value if verb in verbs)
    return size, *lines.values()


def read_dxf(data, height):
    """The lines on the layers CUT and FOLD, of a file in which ezdxf finds nothing to mend."""
    document = ezdxf.read(io.StringIO(data.decode()))
    audit = document.audit()
    assert (audit.errors, audit.fixes) == ([], [])
    assert (document.acad_release, document.units) == ("R2010", ezdxf.units.MM)
    lines = {"CUT": [], "FOLD": []}
    for entity in document.modelspace():
        assert entity.closed if entity.dxf.layer == "CUT" else entity.dxftype() == "LINE"
        points = ezdxf.path.make_path(entity).flattening(0.003)
        lines[entity.dxf.layer].append(through([(at.x, height - at.y) for at in points]))
    return lines.values()


def true_shape(cut, width, height):
    """The outline and the folds of a piece in its own coordinates. A standee's are those of its front."""
    turn = np.linspace(0, 2 * np.pi, 241)
    if cut == "round":
        return [np.column_stack([1 + np.cos(turn), 1 + np.sin(turn)]) * (width / 2, height / 2)], []
    if cut == "hex":
        shares = [(2, 0), (4, 1), (4, 3), (2, 4), (0, 3), (0, 1), (2, 0)]
        return [through(np.array(shares) * (width / 4, height / 4))], []
    if cut == "card":
        centres = [(width - 3, height - 3), (3, height - 3), (3, 3), (width - 3, 3)]
        arcs = [
            (x + 3 * np.cos(angle), y + 3 * np.sin(angle))
            for quarter, (x, y) in enumerate(centres)
            for angle in turn[60 * quarter : 60 * quarter + 61 : 5]
        ]
        return [through([*arcs, arcs[0]])], []
    top, bottom = (-1.4 * height, 1.4 * height) if cut == "standee" else (0, height)
    folds = [bezier((0, y), (width, y)) for y in (-height, 0, height) if cut == "standee"]
    return [through([(0, top), (width, top), (width, bottom), (0, bottom), (0, top)])], folds


def shape_at(seen, cut):
    """The outline and the folds of a face that was seen in a PDF, on its page."""
    origin = np.array(seen.top_left)
    axes = np.array([seen.top_right, seen.bottom_left]) - origin
    size = np.linalg.norm(axes, axis=1)
    return [[origin + line / size @ axes for line in lines] for lines in true_shape(cut, *size)]


def distances(points, lines):
    """How far each point is from the nearest line. Any distance over a millimetre may be given as 1."""
    starts = np.concatenate([line[:-1] for line in lines])
    steps = np.concatenate([np.diff(line, axis=0) for line in lines])
    found = []
    for chunk in np.array_split(points, 1 + len(points) // 64):
        near = ((starts > chunk.min(axis=0) - 3) & (starts < chunk.max(axis=0) + 3)).all(axis=1)
        offsets, step = chunk[:, None] - starts[near], steps[near]
        share = ((offsets * step).sum(axis=2) / ((step**2).sum(axis=1) + 1e-12)).clip(0, 1)
        found.append(np.linalg.norm(offsets - share[..., None] * step, axis=2).min(axis=1, initial=1))
    return np.concatenate(found)


def mismatch(lines, others):
    """The furthest that any point of either set of lines is from the other set, up to a millimetre."""
    if not (lines and others):
        return float(bool(lines or others))
    return max(distances(np.concatenate(a), b).max() for a, b in ((lines, others), (others, lines)))


def length(lines):
    return sum(np.linalg.norm(np.diff(line, axis=0), axis=1).sum() for line in lines)
