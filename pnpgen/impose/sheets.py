"""Sheets: pieces in their places, and the drawing of each side."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple

from pnpgen.graphics.frames import Frame, Item
from pnpgen.graphics.geometry import Outline, Transform
from pnpgen.graphics.pieces import Cut, Piece
from pnpgen.impose.blocks import SlotType
from pnpgen.impose.cutters import FLAT_CUTTERS
from pnpgen.impose.marks import card_marks, fold_line, for_machine, token_outline
from pnpgen.impose.packing import Arrangement
from pnpgen.impose.slots import slots
from pnpgen.model.printing import Marks


class SheetTemplate:
    """What all sheets of one arrangement share, computed once.

    `mirror` takes a point of a front to the point of its back, across the fold or on the other side.
    """

    def __init__(self, arrangement: Arrangement, marks: Marks, flip: Transform) -> None:
        self.arrangement = arrangement
        self.slots = list(slots(arrangement))
        self.mirror = arrangement.area.fold or flip
        self.cutter = arrangement.blocks[0].kind.cutter
        self._marks: Marks = "none" if self.cutter == "silhouette" else marks
        self._placements: dict[tuple[int, Cut, bool], tuple[Transform, Outline]] = {}

    @cached_property
    def mixed(self) -> bool:
        """Whether a cut between its cards, carried on across the sheet, could spoil another piece."""
        grids = {(block.kind, block.turned) for block in self.arrangement.blocks}
        return len(grids) > 1 and any(kind.style == "card" for kind, _ in grids)

    def fronts(self, pieces: Sequence[Piece]) -> list[Item]:
        items: list[Item] = [
            Frame(
                (piece.front.frame if self.cutter == "none" else for_machine(piece.front),),
                *self._placement(index, piece.front.cut, back=False),
            )
            for index, piece in enumerate(pieces)
        ]
        if self._marks != "none":
            items += [
                Frame((token_outline(piece.front.size, piece.front.cut),), slot.front)
                for slot, piece in zip(self.slots, pieces, strict=True)
                if piece.is_token
            ]
        return items + self._front_marks

    def backs(self, pieces: Sequence[Piece]) -> list[Item]:
        items: list[Item] = [
            Frame((piece.back.frame,), *self._placement(index, piece.back.cut, back=True))
            for index, piece in enumerate(pieces)
            if piece.back
        ]
        return items + self._back_marks if items else []

    def _placement(self, index: int, cut: Cut, back: bool) -> tuple[Transform, Outline]:
        key = index, cut, back
        if key not in self._placements:
            slot = self.slots[index]
            transform = slot.back(self.mirror) if back else slot.front
            self._placements[key] = transform, slot.clip(cut, back)
        return self._placements[key]

    @cached_property
    def _front_marks(self) -> list[Item]:
        marks = card_marks(self.arrangement, self.slots, self._marks, back=False)
        is_folded = self.arrangement.area.fold and self.cutter not in FLAT_CUTTERS
        fold = fold_line(self.arrangement) if is_folded else None
        return [item for item in (marks, fold) if item]

    @cached_property
    def _back_marks(self) -> list[Item]:
        marks = card_marks(self.arrangement, self.slots, self._marks, back=True)
        return [Frame((marks,), self.mirror)] if marks else []


class PrintSheet(NamedTuple):
    template: SheetTemplate
    pieces: list[Piece]
    """One for each of the template's slots."""


def assign_pieces(
    pieces: Mapping[SlotType, Sequence[Piece]],
    arrangements: Sequence[Arrangement],
    marks: Marks,
    flip: Transform,
) -> list[PrintSheet]:
    """Put every copy of every piece in a place of its kind, in order."""
    queues: dict[SlotType, Iterator[Piece]] = {
        kind: chain.from_iterable(repeat(piece, piece.count) for piece in pile)
        for kind, pile in pieces.items()
    }
    templates = {arrangement: SheetTemplate(arrangement, marks, flip) for arrangement in set(arrangements)}
    return [
        PrintSheet(template, [next(queues[slot.kind]) for slot in template.slots])
        for template in map(templates.__getitem__, arrangements)
    ]
