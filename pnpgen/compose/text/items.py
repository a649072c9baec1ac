"""Placed text as frame items: its colours, its halo, its icons and the numbers on them."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from pnpgen.compose.art.drawing import Drawing
from pnpgen.graphics.frames import BLACK, WHITE, Colour, Frame, Item, Origin, Shape, Stroke, Text
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.marks import Mark, marks_of
from pnpgen.graphics.paint import PaintSampler
from pnpgen.text.placement import InlineIcon, Placed

_NUMBER_SAMPLES = [(0.5, 0.5), (0.38, 0.35), (0.62, 0.35), (0.38, 0.65), (0.62, 0.65)]  # shares of an icon


def text_items(
    placed: Placed, colour: Colour, halo: Stroke | None, icons: Mapping[str, Drawing], origin: Origin
) -> list[Item]:
    """Turn placed text into frame items. Every halo lies under every letter and icon."""
    whole = Text(placed.runs, colour, _around(placed.line_boxes), halo, tuple(placed.line_boxes))
    if not (halo or placed.run_boxes or placed.icons or colour.alpha < 1):
        return [whole]
    texts = _by_colour(whole, placed) if any(own for own, _ in placed.run_boxes) else [whole]
    drawn = [(icon, icons[icon.name].over(icon.box, icon.colour or colour)) for icon in placed.icons]
    # Icons that share an origin and have two colours between them are not checked for contrast.
    shared = origin._replace(role="inline-icon")
    items: list[Item] = []
    if halo:
        from pnpgen.compose.text.icon_halo import icon_halo

        solid = halo._replace(colour=halo.colour._replace(alpha=1.0))
        rims: list[Item] = [Frame(icon_halo(item, solid), origin=shared) for icon, item in drawn]
        if len(texts) > 1 or halo.colour.alpha < 1 or _needs_group(whole):
            rims.append(Frame((_only("halo", whole._replace(halo=solid)),), origin=shared))
            texts = [_only("letters", text) for text in texts]
        items += [Frame(tuple(rims), opacity=halo.colour.alpha)] if rims else []
    items += [_grouped(text) if _needs_group(text) else text for text in texts]
    for icon, item in drawn:
        number = (_number(icon, item, icon.colour or colour, halo),) if icon.number else ()
        items.append(Frame((item, *number), origin=shared if halo else origin._replace(role="inline-icon")))
    return items


def _around(lines: list[Box]) -> Box:
    if len(lines) == 1:
        return lines[0]
    left, top = min([line.x for line in lines]), min([line.y for line in lines])
    return Box(left, top, max([line.right for line in lines]) - left, lines[-1].bottom - top)


def _by_colour(whole: Text, placed: Placed) -> list[Text]:
    """Split a text into parts of one colour each.

    They stay in reading order, so that the words still copy out in that order.
    """
    texts = []
    for own, group in groupby(zip(placed.runs, placed.run_boxes, strict=True), lambda pair: pair[1][0]):
        runs, boxes = zip(*((run, box) for run, (_, box) in group), strict=True)
        texts.append(Text(runs, own or whole.colour, _around([*boxes]), whole.halo, boxes))
    return texts


def _only(part: Literal["halo", "letters"], text: Text) -> Text:
    runs = (run._replace(only=part, text=run.text if part == "letters" else "") for run in text.runs)
    return text._replace(runs=tuple(runs))


def _needs_group(text: Text) -> bool:
    """Tell whether a text must be faded as a group.

    Imitated bold is a stroke over a fill, which would both show through a see-through colour.
    """
    return text.colour.alpha < 1 and any(run.faux_bold for run in text.runs)


def _grouped(text: Text) -> Frame:
    return Frame((text._replace(colour=text.colour._replace(alpha=1.0)),), opacity=text.colour.alpha)


def _number(icon: InlineIcon, drawn: Item, colour: Colour, halo: Stroke | None) -> Text:
    """Draw the number on an icon.

    Inside a hollow icon it has the text's colour, and otherwise black or white, whichever stands out. On a
    bitmap or a detailed drawing, it is black with a white halo.
    """
    sampler = PaintSampler()
    marks = marks_of(Frame((drawn,)))
    x, y, width, height = icon.box
    paints = [sampler.at(marks, x + across * width, y + down * height) for across, down in _NUMBER_SAMPLES]
    bounds = icon.box.grown(-min(width, height) / 4)
    detailed = any(_has_corner_in(mark, bounds) for mark in marks)
    if not detailed and all(paint.alpha < 0.3 for paint in paints):
        return Text(icon.number, colour, bounds, halo)
    inks = {
        (BLACK if paint.colour.lightness > 0.5 else WHITE) if paint.colour and paint.alpha > 0.7 else None
        for paint in paints
    }
    if not detailed and len(inks) == 1 and (ink := inks.pop()):
        return Text(icon.number, ink, bounds)
    return Text(icon.number, BLACK, bounds, Stroke(WHITE, icon.number[0].size / 5, join=1))


def _has_corner_in(mark: Mark, box: Box) -> bool:
    outline = mark.leaf.outline if isinstance(mark.leaf, Shape) else ()
    corners = (mark.transform.apply(*points[-2:]) for _, points in outline if points)
    return any(box.x < x < box.right and box.y < y < box.bottom for x, y in corners)
