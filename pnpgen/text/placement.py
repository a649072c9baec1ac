"""Placing broken lines in a box, as runs of glyphs and the boxes of inline icons."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pnpgen.graphics.frames import Colour
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.typeface import Cluster, Run
from pnpgen.text.breaks import OBJECT, can_break
from pnpgen.text.glyphs import Font
from pnpgen.text.lines import FIRST_LINE, Spacing, TextBlock, TextLine, line_scale, measure
from pnpgen.text.shaped import ICON_HEIGHT, ICON_MARGIN, Look, Segment, ShapedText

BASELINE = 0.91  # ems from the top of a line, which centres both hanzi and capitals in it
ALIGNMENT = {
    "start": 0.0,
    "left": 0.0,
    "top": 0.0,
    "center": 0.5,
    "middle": 0.5,
    "right": 1.0,
    "bottom": 1.0,
    "justify": 0.0,
}
"""How much of the spare space each alignment puts before the content.

With `start` and `justify`, a right-to-left paragraph keeps to the right.
"""

_MAX_STRETCH = 0.3  # ems added to one gap, beyond which a justified line looks worse than a ragged one
# In ems, and the same in every font, so that an underline has no steps.
_UNDERLINE_DEPTH = 0.11
_UNDERLINE_THICKNESS = 0.055
_NUMBER_SIZE = 0.7  # the largest number on an icon, as a share of its height
_NUMBER_WIDTH = 0.72  # and as a share of its width
_DIGIT_MIDDLE = 0.355  # ems above the baseline


class InlineIcon(NamedTuple):
    name: str
    box: Box
    colour: Colour | None
    number: tuple[Run, ...]


class Placed(NamedTuple):
    runs: tuple[Run, ...]
    """In reading order."""
    icons: list[InlineIcon]
    line_boxes: list[Box]
    run_boxes: list[tuple[Colour | None, Box]]
    """Each run's own colour, if it has one, and its box. Empty for plain text."""


def place(
    shaped: ShapedText, block: TextBlock, spacing: Spacing, x: float, y: float, width: float, align: str
) -> Placed:
    """Set a block with its top at `y`, between `x` and `x + width`."""
    if block.compact and shaped.compact:
        shaped = shaped.compact()
    if shaped.plain and align != "justify":
        return _place_plain(shaped, block, spacing, x, y, width, ALIGNMENT[align])
    size = block.size
    placer = _Placer(shaped, block.size, spacing)
    boxes = []
    rtl = False
    new_paragraph = True
    for line in block.lines:
        rtl = line.start in shaped.rtl_paragraphs if new_paragraph else rtl
        new_paragraph = line.ends_paragraph
        share = 1.0 if rtl and align in ("start", "justify") else ALIGNMENT[align]
        starting_side = 1.0 if rtl else 0.0
        indent = line.indent if share == starting_side else 0.0  # a line hangs only from that side
        spare = width / size - line.width - indent
        wide = line.width + (placer.justify(line, spare) if align == "justify" else 0.0)
        left = x + size * (max(width / size - wide - indent, 0.0) * share + (0.0 if rtl else indent))
        scale = line_scale(shaped, line)
        if line.end > line.start:
            boxes.append(Box(left, y, wide * size, FIRST_LINE * scale * size))
            placer.add_line(line, left - line.left * size, y + BASELINE * scale * size)
        paragraph_gap = spacing.paragraph if line.ends_paragraph else 0.0
        y += size * (spacing.line + FIRST_LINE * (scale - 1) + paragraph_gap)
    return Placed(tuple(placer.runs), placer.icons, boxes, placer.run_boxes)


def _place_plain(
    shaped: ShapedText, block: TextBlock, spacing: Spacing, x: float, y: float, width: float, share: float
) -> Placed:
    """Place plain text. It gives what the rest of `place` would, in half the time."""
    size = block.size
    text = shaped.text
    edges = shaped.edges
    shifts = shaped.shifts
    clusters = tuple(shaped.clusters)
    segments = shaped.segments
    shifted = [*sorted(shifts), len(text)]
    runs = []
    boxes = []
    segment = shift = 0
    new = tuple.__new__  # quicker than a named tuple's own constructor
    for start, stop, ink_left, ink_width, ends_paragraph, indent in block.lines:
        spare = width - ink_width * size
        if not share:
            left = x + indent * size
        elif spare > 0:
            left = x + spare * share
        else:
            left = x
        origin = left - ink_left * size
        base = y + BASELINE * size
        if start < stop:
            boxes.append(new(Box, (left, y, ink_width * size, FIRST_LINE * size)))
        while start < stop:
            _, end, font, _ = segments[segment]
            if end <= stop:
                segment += 1
            if end <= start:
                continue
            end = end if end < stop else stop
            moves: tuple[tuple[int, float], ...] = ()
            while (position := shifted[shift]) < end:
                shift += 1
                if position > start:
                    moves += ((position - start, shifts[position]),)
            if font:
                at = origin + edges[start] * size
                typed = text[start:end]
                glyphs = clusters[start:end]
                face = font.typeface
                italic = font.faux_italic
                bold = font.faux_bold
                runs.append(new(Run, (at, base, typed, face, size, glyphs, moves, italic, bold, None, "")))
            start = end
        y += size * (spacing.line + spacing.paragraph if ends_paragraph else spacing.line)
    return Placed(tuple(runs), [], boxes, [])


class _Placer:
    """Places the lines of one block, in order."""

    def __init__(self, shaped: ShapedText, size: float, spacing: Spacing) -> None:
        self.runs: list[Run] = []
        self.icons: list[InlineIcon] = []
        self.run_boxes: list[tuple[Colour | None, Box]] = []
        self._shaped = shaped
        self._size = size
        self._box_height = min(FIRST_LINE, spacing.line)  # so that the boxes of runs do not overlap
        self._clusters = tuple(shaped.clusters)
        self._starts = [segment[0] for segment in shaped.segments]
        self._shifts = shaped.shifts
        self._shifted = sorted(shaped.shifts)
        self._gaps: list[int] = []
        self._stretch = 0.0

    def justify(self, line: TextLine, spare: float) -> float:
        """Share `spare` among the gaps of the next line if that looks well, and say how much was shared."""
        classes = self._shaped.classes
        shifts = self._shaped.shifts
        gaps = [
            i
            for i in range(line.start + 1, line.end)
            if classes[i - 1] in " I" or (classes[i] == "I" and classes[i - 1] != "O")
        ]
        if line.ends_paragraph or not gaps or not 0 < spare / len(gaps) <= _MAX_STRETCH:
            gaps = []
            spare = 0.0
        self._gaps = gaps
        self._stretch = spare / len(gaps) if gaps else 0.0
        self._shifts = shifts | {i: shifts.get(i, 0.0) + self._stretch for i in gaps}
        self._shifted = sorted(self._shifts)
        return spare

    def _segments_in(self, first: int, stop: int) -> list[Segment]:
        if first == stop:
            return []
        segments = self._shaped.segments
        starts = self._starts
        found = segments[bisect_right(starts, first) - 1 : bisect_left(starts, stop)]
        if found[0][0] < first:
            found[0] = (first, *found[0][1:])
        if found[-1][1] > stop:
            start, _, font, look = found[-1]
            found[-1] = start, stop, font, look
        return found

    def add_line(self, line: TextLine, origin: float, baseline: float) -> None:
        """Place the runs and icons of one line.

        Each segment has a slot, which reaches to the next one in reading order.
        """
        shaped = self._shaped
        size = self._size
        stop = line.end
        copied = min(self._end_of_parted_word(line.start), stop)  # the line above has this much of its text
        segments = self._segments_in(line.start, copied) + self._segments_in(copied, stop)
        edges = [
            shaped.edges[start] + self._stretch * bisect_right(self._gaps, start) for start, *_ in segments
        ]
        edges.append(shaped.edges[stop - 1] + shaped.widths[stop - 1] + self._stretch * len(self._gaps))
        levels = [shaped.levels[start] if shaped.levels else 0 for start, *_ in segments]
        if hyphen := shaped.hyphens and shaped.hyphens.get(stop):
            edges.append(edges[-1] + hyphen.width)
            levels.append(levels[-1])
        slots = [(origin + edges[i] * size, (edges[i + 1] - edges[i]) * size) for i in range(len(levels))]
        if shaped.levels:
            from pnpgen.text.bidi import visual_order

            x = slots[0][0]
            for index in visual_order(levels):
                slots[index] = x, slots[index][1]
                x += slots[index][1]
        for (start, end, font, look), level, slot in zip(segments, levels, slots, strict=False):
            rtl = bool(level % 2)
            x = slot[0] + (self._shifts.get(end, 0.0) * size if rtl and end < stop else 0.0)
            if look.icon:
                self._add_icon(look, x, baseline, shaped.widths[start])
            elif font:
                inside = self._shifted[bisect_right(self._shifted, start) : bisect_left(self._shifted, end)]
                moves = sorted((end - i if rtl else i - start, self._shifts[i] / look.scale) for i in inside)
                clusters = self._clusters[start:end]
                if start < copied:
                    clusters = tuple([Cluster(one.text and " ", one.glyphs, one.advance) for one in clusters])
                self._add_run(font, look, clusters, rtl, tuple(moves), x, baseline, slot)
        if hyphen:
            mark = hyphen.cluster
            if shaped.hyphenates:
                rest = self._clusters[stop : self._end_of_parted_word(stop)]
                text = " " if copied == stop else "".join([cluster.text for cluster in rest])
                mark = Cluster(text, mark.glyphs, mark.advance)
            self._add_run(hyphen.font, hyphen.look, (mark,), False, (), slots[-1][0], baseline, slots[-1])

    def _end_of_parted_word(self, position: int) -> int:
        """Return the end of the word that is hyphenated at `position`, or that position if none is.

        Such a word copies out whole: its hyphen stands for the rest of it, and the rest stands for spaces.
        MuPDF and several other readers would ignore the PDF's own means for this, ActualText.
        """
        text, classes, hyphens = self._shaped.text, self._shaped.classes, self._shaped.hyphens or {}
        if not (self._shaped.hyphenates and position in hyphens):
            return position
        for end in range(position + 1, len(text)):
            if text[end] in f" \n{OBJECT}" or (end not in hyphens and can_break(classes, end)):
                return end
        return len(text)

    def _add_run(
        self,
        font: Font,
        look: Look,
        clusters: tuple[Cluster, ...],
        rtl: bool,
        shifts: tuple[tuple[int, float], ...],
        x: float,
        baseline: float,
        slot: tuple[float, float],
    ) -> None:
        if not any(cluster.glyphs for cluster in clusters):
            return
        em = look.size * self._size
        left, width = slot
        line = Box(left, baseline + _UNDERLINE_DEPTH * em, width, _UNDERLINE_THICKNESS * em)
        y = baseline - look.rise * self._size
        size = look.scale * self._size
        height = self._box_height * em
        self.run_boxes.append(
            (look.colour, Box(left, baseline - height * BASELINE / FIRST_LINE, width, height))
        )
        text = "".join([cluster.text for cluster in clusters])
        run = x, y, text, font.typeface, size, clusters[::-1] if rtl else clusters, shifts
        self.runs.append(Run(*run, font.faux_italic, font.faux_bold, line if look.underline else None))

    def _add_icon(self, look: Look, x: float, baseline: float, advance: float) -> None:
        em = look.scale * self._size
        top = baseline - look.rise * self._size - BASELINE * em
        box = Box(x + ICON_MARGIN * em, top, advance * self._size - 2 * ICON_MARGIN * em, ICON_HEIGHT * em)
        self.icons.append(
            InlineIcon(look.icon, box, look.colour, _centred(look.number, box) if look.number else ())
        )


def _centred(number: ShapedText, icon: Box) -> tuple[Run, ...]:
    size = min(_NUMBER_SIZE * icon.height, _NUMBER_WIDTH * icon.width / max(number.edges[-1], 0.1))
    block = measure(number, size, Spacing(), float("inf"), float("inf"), 1)
    top = icon.y + icon.height / 2 + (_DIGIT_MIDDLE - BASELINE) * size
    return place(number, block, Spacing(), icon.x, top, icon.width, "center").runs
