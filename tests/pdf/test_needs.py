"""What painted operators need of a document."""

import pickle

from pnpgen.graphics.frames import BLACK, Frame, Text
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.typeface import Cluster, Run, open_typeface
from pnpgen.pdf.needs import FormIfRepeated
from pnpgen.pdf.painter import Painter
from pnpgen.resources import BUNDLED


def painted(words):
    typeface = open_typeface(BUNDLED / "fonts/NotoSans-Regular.ttf")
    clusters = tuple(Cluster(char, ((typeface.glyph(char), 0, 0),), 0.5) for char in words)
    text = Text((Run(0, 0, words, typeface, 9, clusters),), BLACK, Box(0, 0, 1, 1))
    return Painter().paint(Frame((text,)))


def test_needs_are_equal_whichever_painter_made_them_and_after_pickling():
    first = painted("ab" * 150)
    assert isinstance(first.needs[0], FormIfRepeated)
    assert len({first, painted("ab" * 150), pickle.loads(pickle.dumps(first))}) == 1
    assert first != painted("ba" * 150)
