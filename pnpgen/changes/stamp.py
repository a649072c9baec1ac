"""The stamp: a short code at a card's edge that tells a fresh card from a stale one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from pnpgen.core.diagnostics import Report
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.frames import WHITE, Frame, Item, Shape, Text, placed
from pnpgen.graphics.geometry import Box, Transform, rectangle, rotation, translation
from pnpgen.graphics.marks import MarkFinder
from pnpgen.graphics.pieces import Cut, Face, Piece, clearance
from pnpgen.graphics.units import MM, Size
from pnpgen.model.record import Printed, old_stamps, stamp_code
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_TEXT_SIZE = 5.5
_CAP_HEIGHT = 0.714  # the height of capitals, as a share of the text size
_PLATE = Box(0.0, 0.0, 7.4 * MM, 2 * MM)
_FROM_CUT = (2 * MM, 1 * MM)  # the second keeps the plate outside the usual safe zone, where no text is
_FROM_CORNER = 6 * MM  # clear of a corner that is rounded off
_FROM_DRAWING = 0.3 * MM
_FROM_QR_CODE = 1.5 * MM
_SMALL = 15 * MM  # a drawing up to this size may be an icon that means something


class Stamper:
    """Stamps the pieces of a game, given all of them as they were composed, and the cards on the table."""

    def __init__(self, pieces: Sequence[Piece], fonts: FontBook, table: Sequence[Printed]) -> None:
        self._fonts = fonts
        self._old_stamps = old_stamps(table)
        self._marks = MarkFinder()
        decks: dict[str, list[Piece]] = {}
        for piece in pieces:
            decks.setdefault(piece.component, []).append(piece)
        self._stamped_on_back = {name for name, deck in decks.items() if _shares_front(deck)}

    def stamp_all(self, pieces: Sequence[Piece], report: Report) -> list[Piece]:
        """Return the pieces with their stamps.

        Boxes and boards get none, nor do small pieces with no room.
        """
        stamped = [None if piece.front.cut in ("box", "board") else self._stamped(piece) for piece in pieces]
        for piece, done in zip(pieces, stamped, strict=True):
            if done is None and piece.front.cut == "card":
                message = f'card "{piece.id}" has no stamp, since there is no room beside its text'
                hint = "keep text 3mm from the cut along one edge"
                report.warning("stamp", message, hint=hint, component=piece.component, card=piece.id)
        return [done or piece for piece, done in zip(pieces, stamped, strict=True)]

    def _stamped(self, piece: Piece) -> Piece | None:
        """Return the piece with its code, or None if it has no room."""
        on_back = piece.component in self._stamped_on_back
        face = piece.back if on_back else piece.front
        place = face and self._place(face)
        if not (face and place):
            return None
        code = self._old_stamps.get(piece.fingerprints) or stamp_code(piece.fingerprints)
        face = replace(face, frame=Frame((face.frame, Frame(self._plate(code), place))))
        return replace(piece, back=face) if on_back else replace(piece, front=face)

    def _plate(self, code: str) -> tuple[Item, ...]:
        """Draw the code in black on a white plate, which can be read on any colour."""
        text = label(self._fonts, code, _TEXT_SIZE)
        baseline = (_PLATE.height + _CAP_HEIGHT * _TEXT_SIZE) / 2
        letters = placed(text, (_PLATE.width - text.bounds.width) / 2, baseline - text.runs[0].y)
        return Shape(rectangle(_PLATE, 0.6 * MM), WHITE), letters

    def _place(self, face: Face) -> Transform | None:
        """Find the first place that covers nothing or, on a card, the one that covers least and no text."""
        marks = (
            (mark.bounds.grown(_FROM_QR_CODE), True)
            if mark.origin.role == "qr"
            else (mark.bounds, isinstance(mark.leaf, Text))
            for mark in self._marks.of(face.frame)
        )
        obstacles = [(bounds, is_text) for bounds, is_text in marks if is_text or max(bounds[2:]) <= _SMALL]
        best, least = None, math.inf if face.cut == "card" else 0.0
        for place, box in _places(face.size, face.cut):
            roomy = box.grown(_FROM_DRAWING)
            shares = ((_overlap(box if is_text else roomy, bounds), is_text) for bounds, is_text in obstacles)
            covered = sum(math.inf if is_text else area for area, is_text in shares if area)
            if not covered:
                return place
            if covered < least:
                best, least = place, covered
        return best


def _shares_front(deck: list[Piece]) -> bool:
    """Return whether the side that all the deck's cards have in common is the one called the front."""
    fronts = {drawing_digest(piece.front) for piece in deck}
    return len(fronts) == 1 and len({drawing_digest(piece.back) for piece in deck}) > 1


@cache
def _places(size: Size, cut: Cut) -> list[tuple[Transform, Box]]:
    """List where a stamp may go, best first: along the bottom, the top, and up the sides."""
    width, height = size
    along = (width - _FROM_CORNER - _PLATE.width, _FROM_CORNER, (width - _PLATE.width) / 2)
    upwards = (height - _FROM_CORNER, (height + _PLATE.width) / 2)
    places = []
    for edge in _FROM_CUT if cut == "card" else (1 * MM, 2 * MM, 3 * MM, 4 * MM):
        for y in (height - edge - _PLATE.height, edge):
            places += [translation(x, y) for x in (along if cut == "card" else along[2:])]
        for x in (width - edge - _PLATE.height, edge) if cut == "card" else ():
            places += [rotation(-90).then(translation(x, y)) for y in upwards]
    boxes = ((place, place.box(_PLATE)) for place in places)
    return [
        (place, box)
        for place, box in boxes
        if all(clearance(size, cut, corner) > 0.99 * MM for corner in box.corners())
    ]


def _overlap(plate: Box, ink: Box) -> float:
    """Return the area that two boxes share, which is 0 if they only touch."""
    shared = plate.overlap(ink, 0.01)
    return shared.width * shared.height if shared else 0.0
