from pnpgen.graphics import paint
from pnpgen.graphics.frames import BLACK, WHITE, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.paint import PaintSampler


def test_a_shared_sample_counts_towards_the_limit_as_a_new_one_does(monkeypatch):
    monkeypatch.setattr(paint, "_MAX_WORK", 3)
    marks = marks_of(Frame((Shape(rectangle(Box(0, 0, 2, 2)), BLACK),)))
    for _ in range(2):
        background = PaintSampler().background(marks)
        assert [background(x, 1) for x in (1, 3, 1, 1, 5)] == [BLACK, WHITE, BLACK, None, None]
    assert PaintSampler().background(marks)(5, 1) == WHITE
