"""A tuck box, flat: its panels with the cut line solid and the folds dashed.

side | front | side | back | glue strip       The lid hangs on the back and tucks in behind the front.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.description import describe, digest
from pnpgen.graphics.frames import BLACK, WHITE, Colour, Frame, Item, Shape, Stroke, Text, placed
from pnpgen.graphics.geometry import Box, Outline, Point, polygon, polyline, rectangle, rotation, translation
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import ART_BLEED, Face
from pnpgen.graphics.units import MM, Size, millimetres
from pnpgen.model.game import TuckBox
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_GLUE = 8 * MM
_TUCK = 12 * MM
_TAPER = 2 * MM
_NOTCH = 8 * MM  # half its width
_NOTCH_DEPTH = 5 * MM
_GREY = Colour(0.45, 0.45, 0.45)
_CUT = Stroke(BLACK, 0.5, join=1)
_FOLD = Stroke(_GREY, 0.4, (1.5 * MM, 1 * MM))


def tuck_box(box: TuckBox, front: Face, back: Face, title: str, fonts: FontBook, lang: str) -> Face:
    width, height, depth = box.width, box.height, max(box.depth, 3 * MM)
    top = depth + _TUCK
    bottom = top + height
    edges = [0.0, depth, depth + width, 2 * depth + width, 2 * (depth + width)]
    end = edges[4] + _GLUE
    dust = min(depth, width / 2, 15 * MM)

    def flap(panel: int, y: float, reach: float, taper: float = _TAPER) -> list[Point]:
        left, right, taper = edges[panel], edges[panel + 1], min(taper, depth / 4)
        return [(left, y), (left + taper, y + reach), (right - taper, y + reach), (right, y)]

    lid = [(edges[3], top), *flap(3, _TUCK, -_TUCK, 2 * _TAPER), (edges[4], top)]
    strip = [(end, top + _TAPER), (end, bottom - _TAPER)]
    floor = [
        *flap(0, bottom, dust),
        *flap(1, bottom, depth, 0),
        *flap(2, bottom, dust),
        *flap(3, bottom, depth - MM),
    ]
    middle, dip = edges[1] + width / 2, top + _NOTCH_DEPTH * 4 / 3
    notch: Outline = (
        ("l", (middle - _NOTCH, top)),
        ("c", (middle - _NOTCH, dip, middle + _NOTCH, dip, middle + _NOTCH, top)),
    )
    rest = polygon([(0.0, 0.0), *flap(2, top, -dust), *lid, *strip, *reversed(floor)])[1:]
    cut = (*polyline(flap(0, top, -dust)), *notch, *rest)

    folds = [((x, top), (x, bottom)) for x in edges[1:]]
    folds += [((0.0, top), (edges[1], top)), ((edges[2], top), (edges[4], top))]
    folds += [((0.0, bottom), (edges[4], bottom)), ((edges[3], _TUCK), (edges[4], _TUCK))]
    net = CutPath(cut, tuple(folds))

    faces = [
        Frame((face.frame,), translation(edges[panel], top), rectangle(Box(0, 0, width, height)))
        for panel, face in ((1, front), (3, back))
    ]
    bleed: list[Item] = [
        replace(panel, clip=rectangle(Box(0, -ART_BLEED, width, height + 2 * ART_BLEED))) for panel in faces
    ]
    panels: list[Item] = [*faces]
    wording = Wording("paper", lang)
    glue = wording("glue")
    ink = _main_ink(front)
    tint = Colour(*(1 - 0.1 * (1 - channel) for channel in ink[:3]))
    for area, angle in (
        (Box(edges[0], top, depth, height), -90),
        (Box(edges[2], top, depth, height), 90),
        (Box(edges[3], _TUCK, width, depth), 180),
    ):
        panels += [Shape(rectangle(area), tint), *_caption(fonts, title, area, angle, ink)]
        bleed.insert(0, Shape(rectangle(area.grown(ART_BLEED)), tint))
    panels += _caption(fonts, glue, Box(edges[4], top, _GLUE, height), 90)
    panels += _caption(fonts, glue, Box(edges[3], bottom, width, depth - MM), 0)
    lines = [Shape(polyline(fold), stroke=_FOLD) for fold in net.folds]
    frame = Frame((Frame(tuple(panels), clip=net.outline), *lines, Shape(net.outline, stroke=_CUT)))
    said = {"inside": [width, height, depth], "panels": [front.fingerprint, back.fingerprint], "title": title}
    credits = front.credits + back.credits
    paper = [replace(face, items=(Shape(rectangle(Box(0, 0, width, height)), WHITE),)) for face in faces]
    unlined = Frame((*bleed, *paper, *panels))
    return Face(Size(end, bottom + depth), "box", frame, digest(describe(said)), credits, net, unlined)


def box_problems(box: TuckBox, front: Face, made: Face, title: str) -> Iterator[Problem]:
    """Yield a problem if the thumb notch cuts into text, or if the title is cut short on the sides."""
    middle = box.width / 2
    for leaf, words, origin, _ in marks_of(front.frame):
        in_notch = words.y < _NOTCH_DEPTH and words.x < middle + _NOTCH and words.right > middle - _NOTCH
        if in_notch and isinstance(leaf, Text) and "safe-zone" not in origin.ignore:
            hint = f"keep text {millimetres(_NOTCH_DEPTH)} from the top, in the middle of the front"
            yield Problem("safe-zone", "the thumb notch cuts into the text", hint)
    sides = (leaf for leaf, *_ in marks_of(made.frame) if isinstance(leaf, Text))
    texts = ["".join(run.text for run in text.runs).replace(" ", "") for text in sides]
    if (
        any(words.endswith("…") and title.replace(" ", "").startswith(words[:-1]) for words in texts)
        and "…" not in title
    ):
        yield Problem("long-title", "the title is cut short on the sides of the box", "shorten it")


def _main_ink(face: Face) -> Colour:
    """Return the dark colour that a face uses most often, so that the sides can match it."""
    inks: Counter[Colour] = Counter()
    own = (mark for mark in marks_of(face.frame) if not mark.miniature)
    for leaf in [mark.leaf for mark in own if mark.origin.role != "shadow"]:
        paints = (leaf.fill, leaf.stroke and leaf.stroke.colour) if isinstance(leaf, Shape) else ()
        inks.update(paint for paint in paints if isinstance(paint, Colour) and paint.lightness < 0.45)
    return inks.most_common(1)[0][0] if inks else BLACK


def _caption(fonts: FontBook, text: str, area: Box, angle: float, ink: Colour | None = None) -> list[Item]:
    """Set a title in the middle of a panel, if that is wide enough.

    With no `ink`, it is set as a small hint.
    """
    length, breadth = (area.height, area.width) if angle % 180 else (area.width, area.height)
    size = min(16.0 if ink else 7.0, (breadth - 2 * MM) / 1.1)
    if size < 6:
        return []
    lines = 2 if breadth > 3.2 * size else 1
    room = length - 6 * MM
    words = label(
        fonts, text, size, width=room, lines=lines, bold=bool(ink), colour=ink or _GREY, align="center"
    )
    centre = translation(area.x + area.width / 2, area.y + area.height / 2)
    return [Frame((placed(words, -room / 2, -words.bounds.height / 2),), rotation(angle).then(centre))]
