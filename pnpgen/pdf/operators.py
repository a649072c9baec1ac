"""Paths, colours and strokes as PDF operators."""

from functools import lru_cache

from pnpgen.graphics.frames import Colour, Stroke
from pnpgen.graphics.geometry import Outline, Transform
from pnpgen.pdf.objects import numbers

_SEGMENTS = {"m": "%.3f %.3f m", "l": "%.3f %.3f l", "c": "%.3f %.3f %.3f %.3f %.3f %.3f c", "h": "h"}


@lru_cache(maxsize=2048)
def path_operators(outline: Outline) -> str:
    # Adding zero turns -0.0 into 0.0. The cache cannot tell them apart, so they must print alike.
    return " ".join([_SEGMENTS[verb] % tuple([n + 0.0 for n in points]) for verb, points in outline])


@lru_cache(maxsize=512)
def transform_operator(transform: Transform) -> str:
    return f"{numbers(*[n + 0.0 for n in transform])} cm "


@lru_cache(maxsize=512)
def rgb(colour: Colour) -> str:
    return " ".join(f"{round(channel, 4) + 0.0:g}" for channel in colour[:3])


@lru_cache(maxsize=512)
def stroke_operators(stroke: Stroke) -> str:
    dash = numbers(*stroke.dash) if any(stroke.dash) else ""
    return f"{rgb(stroke.colour)} RG {numbers(stroke.width)} w [{dash}] 0 d {stroke.cap} J {stroke.join} j "
