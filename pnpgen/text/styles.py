"""How text is set: as a whole, and in spans that differ from the rest."""

from typing import NamedTuple

from pnpgen.graphics.frames import Colour
from pnpgen.model.fonts import Features
from pnpgen.model.styles import NamedStyle


class BaseStyle(NamedTuple):
    """What a whole text starts from. `size` is needed only by spans that have a size in points."""

    font: str = ""
    bold: bool = False
    italic: bool = False
    tracking: float = 0.0
    features: Features = ()
    size: float = 9.0
    lang: str = ""
    smart_quotes: bool = False
    hyphenate: bool = False


class SpanStyle(NamedTuple):
    """How a span differs from the whole text. What is None stays as it is."""

    colour: Colour | None = None
    font: str | None = None
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    small_caps: bool | None = None
    script: int | None = None
    """1 for superscript, and -1 for subscript."""
    size: float | None = None
    scale: float = 1.0
    """A factor on `size` or, without that, on the size of the whole text."""
    features: Features = ()

    def within(self, outer: "SpanStyle") -> "SpanStyle":
        own = {key: value for key, value in self._asdict().items() if value is not None}
        own["scale"] *= 1.0 if self.size else outer.scale
        own["features"] = outer.features + self.features
        return outer._replace(**own)


UNSTYLED = SpanStyle()


def span_style(named: NamedStyle) -> SpanStyle:
    points, share = named.size or (0, 0)
    looks = named.color, named.font, named.bold, named.italic, named.underline, named.small_caps
    return SpanStyle(*looks, size=points or None, scale=share or 1.0, features=named.features)
