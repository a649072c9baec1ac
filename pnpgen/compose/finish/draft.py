"""Marking a faulty piece, so that a draft cannot be taken for a finished print."""

from dataclasses import replace

from pnpgen.core.catalogue import Wording
from pnpgen.graphics.frames import WHITE, Colour, Frame, Shape, Stroke, placed
from pnpgen.graphics.geometry import rotation, translation
from pnpgen.graphics.pieces import Piece
from pnpgen.graphics.units import MM
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_RED = Colour(0.85, 0.1, 0.1)


def mark_faulty(piece: Piece, fonts: FontBook, lang: str) -> Piece:
    """Return the piece with a red border and a word across its front. The back stays as it is."""
    face = piece.front
    width, height = face.size
    size = min(width, height) / 5
    wording = Wording("paper", lang)
    word = label(fonts, wording("faulty"), size, bold=True, colour=_RED)
    word = word._replace(halo=Stroke(WHITE, size / 8, join=1))
    centred = placed(word, -word.bounds.width / 2, -word.bounds.height / 2)
    banner = Frame((centred,), rotation(-30).then(translation(width / 2, height / 2)), opacity=0.6)
    border = Shape(face.outline(-0.75 * MM), stroke=Stroke(_RED, 1.5 * MM))
    return replace(piece, front=replace(face, frame=Frame((face.frame, border, banner)), unlined=None))
