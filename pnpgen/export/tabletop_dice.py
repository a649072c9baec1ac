"""Which of Tabletop Simulator's dice stands for a set of dice, and the image of a custom one."""

from pnpgen.export.image_jobs import ImageJob, ImageSpec
from pnpgen.export.job import Deck
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Box, rectangle, rotation, translation
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import INCH, Size

CUSTOM_DIE = "Custom_Dice"

_NUMBERED_SIDES = (4, 8, 10, 12, 20)
_PIXELS = 1024
# The program's template for six sides is a square with an empty top row. Lengths are shares of its width.
_CELLS = ((-1, 1, 180), (-1, 0, 0), (0, 1, 0), (0, 0, 0), (1, 0, 0), (1, 1, 180))
"""For each side: its column and row, counted from the middle, and how far it is rotated."""
_PITCH = 0.338
_SIDE = 0.305


def die_object(sides: int) -> str | None:
    """Name the kind of object for such a die: a custom cube, a numbered die, or None if there is neither."""
    if 6 % sides == 0:
        return CUSTOM_DIE
    return f"Die_{sides}" if sides in _NUMBERED_SIDES else None


def cube_image(deck: Deck) -> ImageJob:
    """Lay the faces out as the template does. Those of a die with two or three sides are repeated."""
    faces = [piece.front for piece in deck.sides] * (6 // len(deck.sides))
    side = faces[0].size.width
    width = side / _SIDE
    with_bleed = rectangle(Box(0.0, 0.0, side, side).grown((_PITCH * width - side) / 2))
    items = []
    for face, (column, row, degrees) in zip(faces, _CELLS, strict=True):
        middle = translation((0.5 + column * _PITCH) * width, (0.5 + row * _PITCH) * width)
        place = translation(-side / 2, -side / 2).then(rotation(degrees)).then(middle)
        items.append(Frame((face.frame,), place, with_bleed))
    template = Face(Size(width, width), "square", Frame(tuple(items)))
    return ImageJob((template,), ImageSpec(_PIXELS * INCH / width, (_PIXELS, _PIXELS)))
