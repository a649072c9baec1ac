"""The contents page: what is in a kit, and how to print and cut it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pnpgen.graphics.figures import Figure, blank, side_by_side, stacked
from pnpgen.graphics.frames import WHITE, Frame, Item, Shape, Stroke, Text, placed
from pnpgen.graphics.geometry import Box, rectangle, rotation, scaling, translation
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import MM, Size, millimetres
from pnpgen.impose.kit import Kit
from pnpgen.impose.marks import INK
from pnpgen.impose.page_parts import GREY, PALE, line, steps
from pnpgen.impose.wrapped_text import wrapped
from pnpgen.text.label import label

SMALLEST = Size(165 * MM, 215 * MM)  # on less paper than this the whole page is scaled down
LARGEST = Size(230 * MM, 320 * MM)  # and on more it is scaled up
PADDING = 8 * MM
COLUMN_GAP = 9 * MM
SHORTEST_ROW = 17 * MM
TALLEST_ROW = 38 * MM
MOST_LINES = 12  # beside a component's picture; any more follow its row


@dataclass
class _ComponentEntry:
    pieces: list[Piece] = field(default_factory=list)
    sheets: list[int] = field(default_factory=list)


class _Cell(NamedTuple):
    """One component: its picture, its title, size and sheets, and at the right how many there are."""

    picture: Figure
    wording: Figure
    wording_x: float
    copies: Text
    further_lines: list[Figure]


def contents_frames(kit: Kit, box: Box) -> list[Frame]:
    """Draw the contents inside `box`, as one frame for each page that they need."""
    down, up = (min(box.width / size.width, box.height / size.height) for size in (SMALLEST, LARGEST))
    scale = min(down, max(1.0, up))
    width, height = box.width / scale - 2 * PADDING, box.height / scale - 2 * PADDING
    layout = _ContentsLayout(kit, width)
    head = layout.head()
    foot = layout.foot()
    row_count = math.ceil(len(layout.entries) / 2)
    spare = (height - sum(section.height for section in head + foot)) / row_count
    row_height = min(spare, TALLEST_ROW) if spare >= SHORTEST_ROW else 1.4 * SHORTEST_ROW
    pages: list[list[Item]] = [[]]
    y = 0.0
    for section in (*head, *layout.rows(row_height), *foot):
        if y + section.height > height + 0.01:
            pages.append([])
            y = 0.0
        pages[-1].append(section.at(0.0, y))
        y += section.height
    onto_page = translation(PADDING, PADDING).then(scaling(scale)).then(translation(box.x, box.y))
    return [Frame(tuple(items), onto_page) for items in pages]


class _ContentsLayout:
    def __init__(self, kit: Kit, width: float) -> None:
        self.kit = kit
        self.width = width
        self.wording = kit.wording
        self._text = partial(label, kit.fonts, colour=INK)
        self._wrapped = partial(wrapped, kit.fonts)
        self.column = (width - COLUMN_GAP) / 2
        self.entries: dict[str, _ComponentEntry] = {}
        for piece in kit.pieces:
            self.entries.setdefault(piece.component, _ComponentEntry()).pieces.append(piece)
        for number, sheet in enumerate(kit.sheets, start=1):
            for name in {piece.component for piece in sheet.pieces}:
                self.entries[name].sheets.append(number)
        for number, tile in enumerate(kit.tiles, start=len(kit.sheets) + 1):
            self.entries[tile.piece.component].sheets.append(number)

    def head(self) -> list[Figure]:
        overline = self._text(self.wording("kit"), 8, bold=True, colour=GREY)
        return [
            Figure.of((overline,), self.width, overline.bounds.height + 1 * MM),
            *self._wrapped(self.kit.title, 30, self.width, lines=1, bold=True),
            stacked([self._totals(), self._heading("in-the-kit", self.width, below=0.0)]),
        ]

    def _totals(self) -> Figure:
        kit = self.kit
        totals = [(many, count) for _, many, count in kit.totals] + [("sheets", kit.sheet_count)]
        items: list[Item] = []
        x, y = 0.0, 2.5 * MM
        for key, count in totals:
            number = self._text(f"{count:,}", 13, bold=True)
            noun = self.wording(key, n=count, paper=kit.paper_name)
            caption = self._text(noun, 9, colour=GREY)
            length = _length(number) + _length(caption)
            if x + length > self.width:
                x = 0.0
                y += 6.5 * MM
            baselines_apart = number.runs[0].y - caption.runs[0].y
            items += [
                placed(number, x, y),
                placed(caption, x + _length(number) + 1.2 * MM, y + baselines_apart),
            ]
            x += length + 7 * MM
        return Figure.of(items, self.width, y + 12 * MM)

    def rows(self, height: float) -> Iterator[Figure]:
        """Yield the components in pairs. A row is `height` high, or as much more as its words need."""
        cells = [self._cell(name, entry, height) for name, entry in self.entries.items()]
        for index in range(0, len(cells), 2):
            pair = list(zip((0.0, self.column + COLUMN_GAP), cells[index : index + 2], strict=False))
            needed = max(height, *(cell.wording.height + 3 * MM for _, cell in pair))
            drawn = [placed(self._draw_cell(cell, needed), x, 0.0) for x, cell in pair]
            yield Figure.of(drawn, self.width, needed)
            for x, cell in pair:
                for rest in cell.further_lines:
                    yield Figure.of((rest.at(x + cell.wording_x, 0.0),), self.width, rest.height)

    def foot(self) -> list[Figure]:
        left, right = (
            stacked([self._heading(key, self.column), steps(self.kit.fonts, texts, 8.5, self.column)])
            for key, texts in (("how-to-print", self._printing()), ("how-to-cut", self._cutting()))
        )
        gap = blank(7 * MM)
        sections = [stacked([gap, side_by_side([left, right], COLUMN_GAP)])]
        if credits := self._wrapped(self.kit.credits, 8, self.width, colour=GREY):
            sections += [stacked([gap, self._heading("credits", self.width), credits[0]]), *credits[1:]]
        return sections

    def _printing(self) -> list[str]:
        kit = self.kit
        if kit.settings.cutter != "cricut" or len(kit.hand_cut_sheets) == kit.sheet_count:
            return self._printing_the_pdf()
        pictures = [self.wording("print-cricut", paper=kit.paper_name), self.wording("print-cricut-width")]
        if not kit.hand_cut_sheets:
            return pictures
        rest = self.wording("print-rest", numbers=_ranges(kit.hand_cut_sheets))
        return [*pictures, " ".join([rest, *self._printing_the_pdf()[:2]])]

    def _printing_the_pdf(self) -> list[str]:
        kit = self.kit
        has_backs = any(piece.back for sheet in kit.sheets for piece in sheet.pieces)
        split = kit.settings.split
        how = {
            "single": "print-fronts-only" if has_backs else "print-single",
            "fold": "print-fold",
            "duplex": "print-duplex-split" if split else "print-duplex",
            "duplex-short": "print-duplex-short-split" if split else "print-duplex-short",
        }
        return [
            self.wording("print-size", paper=kit.paper_name),
            self.wording(how[kit.sides]),
            self.wording("print-ruler"),
        ]

    def _cutting(self) -> list[str]:
        marks = self.kit.settings.marks
        has = {many for _, many, _ in self.kit.totals}
        machines = {template.cutter for template, _ in self.kit.sheets}
        by_hand = [sheet.template for sheet in self.kit.sheets if sheet.template.cutter == "none"]
        styles = {slot.kind.style for template in by_hand for slot in template.slots}
        has_cards = "card" in styles
        folded = {template.cutter for template, _ in self.kit.sheets if template.arrangement.area.fold}
        parts = [self.kit.game.components[name] for name in self.entries]
        dice_as = {part.dice.print_as for part in parts if part.dice}
        wanted = {
            "cut-fold": not folded.isdisjoint(("none", "laser")),
            "cut-by-silhouette": "silhouette" in machines,
            "cut-by-cricut": "cricut" in machines,
            "cut-by-laser": "laser" in machines,
            "cut-loose-backs": self.kit.has_loose_backs,
            "cut-by-hand": self.kit.settings.cutter != "none" and self.kit.hand_cut_sheets,
            "cut-blocks": any(template.mixed for template in by_hand),
            "cut-none": marks == "none" and (has_cards or "token" in styles),
            "cut-corners": has_cards and marks == "corners",
            "cut-lines": has_cards and marks in ("lines", "outlines"),
            "cut-order": has_cards,
            "cut-tokens": "token" in styles and "tokens" in has and marks != "none",
            "cut-standees": "standees" in has,
            "cut-boards": bool(self.kit.tiles),
            "cut-boxes": "boxes" in has,
            "cut-stickers": "stickers" in dice_as,
            "cut-cubes": "cube" in dice_as,
        }
        numbers = {"numbers": _ranges(self.kit.hand_cut_sheets), "stickers": _ranges(self.kit.sticker_sheets)}
        return [self.wording(key, **numbers) for key, applies in wanted.items() if applies]

    def _heading(self, key: str, width: float, below: float = 3 * MM) -> Figure:
        text = self._text(self.wording(key), 10.5, bold=True)
        y = text.bounds.height + 1 * MM
        return Figure.of((text, line((0.0, y), (width, y), width=0.9)), width, y + below)

    def _cell(self, name: str, entry: _ComponentEntry, height: float) -> _Cell:
        first = entry.pieces[0]
        picture = Box(0.0, 0.0, min(0.95 * height, 32 * MM), 0.84 * height)
        copies, size = sum(piece.count for piece in entry.pieces), str(first.front.size)
        if dice := self.kit.game.components[name].dice:
            copies, size = (
                dice.copies,
                self.wording("die-size", size=millimetres(dice.size), sides=dice.sides),
            )
        count = self._text(f"{copies:,}", 15, bold=True)
        x = picture.right + 3.5 * MM
        width = self.column - x - _length(count) - 2 * MM
        sheets = self.wording("on-sheets", n=len(entry.sheets), numbers=_ranges(entry.sheets))
        gap = blank(0.03 * height)
        lines = [
            *self._wrapped(self.kit.title_of(name), 10, width, lines=2 if height > 20 * MM else 1, bold=True),
            gap,
            *self._wrapped(size, 8, width, lines=1, colour=GREY),
            gap,
            *self._wrapped(sheets, 8, width, lines=1),
        ]
        behind = first.back if self.kit.sides != "single" and not first.is_token else None
        if behind is None and len(entry.pieces) > 1:
            behind = entry.pieces[-1].front
        thumbnail = Figure.of((_thumbnail(first.front, behind, picture),), picture.width, picture.height)
        return _Cell(thumbnail, stacked(lines[:MOST_LINES]), x, count, lines[MOST_LINES:])

    def _draw_cell(self, cell: _Cell, height: float) -> Frame:
        items: list[Item] = [
            cell.picture.at(0.0, (height - cell.picture.height) / 2),
            cell.wording.at(cell.wording_x, (height - cell.wording.height) / 2),
            placed(cell.copies, self.column - _length(cell.copies), (height - cell.copies.bounds.height) / 2),
        ]
        if not cell.further_lines:
            items.append(line((0.0, height), (self.column, height), PALE, 0.4))
        return Frame(tuple(items))


def _length(text: Text) -> float:
    return text.bounds.right


def _thumbnail(front: Face, behind: Face | None, box: Box) -> Frame:
    """Draw a piece in the middle of `box`, never above its real size, with a second face behind it."""
    width, height = front.size
    across, down = (0.64 * box.width, 0.9 * box.height) if behind else (box.width, box.height)
    scale = min(across / width, down / height, 1.0)
    outline = rectangle(Box(0.0, 0.0, width, height), 3 * MM) if front.cut == "card" else front.outline()
    edge = () if front.cut == "box" else (Shape(outline, stroke=Stroke(GREY, 0.4 / scale)),)
    step = min(0.7 * scale * width, 0.3 * box.width) / 2 if behind else 0.0
    drop = 0.0 if front.cut == "card" else min(step, (box.height - scale * height) / 2)
    layers = []
    for face, way, turn in ((behind, 1, 7 if front.cut == "card" else 0), (front, -1, 0)):
        if face:
            sized = translation(-width / 2, -height / 2).then(scaling(scale)).then(rotation(turn))
            middle = translation(box.x + box.width / 2 + way * step, box.y + box.height / 2 - way * drop)
            clipped = Frame((Shape(outline, WHITE), face.frame), clip=outline)
            layers.append(Frame((clipped, *edge), sized.then(middle)))
    return Frame(tuple(layers))


def _ranges(numbers: Sequence[int]) -> str:
    """Write sheet numbers as ranges, such as 1–4, 7."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
