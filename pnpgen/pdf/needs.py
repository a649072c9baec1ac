"""Painted operators, and what they need of a document. Needs are plain values, so equal ones are shared."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from weakref import WeakValueDictionary

from pnpgen.graphics.frames import Bitmap
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.typeface import Cluster, Typeface

Embedding = Literal["truetype", "outlines"]

ANYWHERE = Box(-15_000, -15_000, 30_000, 30_000)


class Painted(NamedTuple):
    """A drawing that has been turned into PDF operators."""

    operators: str
    """With a gap, `%s`, for each of `needs`."""
    needs: tuple[Hashable, ...] = ()
    """What only a document can name or number, such as a font or a glyph."""
    art_widths: tuple[tuple[tuple[Bitmap, bool], float], ...] = ()
    """The greatest width at which each bitmap prints, faint or not."""


class FontResource(NamedTuple):
    typeface: Typeface
    embedding: Embedding


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class GlyphCodes:
    """What shows a cluster in a font, inside the angle brackets of a `TJ` operator.

    Every letter on a page needs one, so `glyph_codes` makes equal ones one object, which is quick to look up.
    """

    font: FontResource
    cluster: Cluster

    def __reduce__(self) -> tuple[Any, ...]:
        return glyph_codes, (self.font, self.cluster)


_glyph_codes: WeakValueDictionary[tuple[FontResource, Cluster], GlyphCodes] = WeakValueDictionary()


def glyph_codes(font: FontResource, cluster: Cluster) -> GlyphCodes:
    return _glyph_codes.setdefault((font, cluster), GlyphCodes(font, cluster))


class StrokedGlyph(NamedTuple):
    typeface: Typeface
    glyph: int


class ImageResource(NamedTuple):
    bitmap: Bitmap
    faint: bool


class DictionaryResource(NamedTuple):
    """A small dictionary. `kind` is G for a graphics state and S for a shading."""

    kind: str
    entries: tuple[tuple[str, Any], ...]


class Form(NamedTuple):
    content: Painted
    group: str | None = None
    box: Box = ANYWHERE


class SoftMask(NamedTuple):
    form: Form


@dataclass(slots=True)
class FormIfRepeated:
    """Operators that are long enough to be stored as a form, if they stand more than once."""

    content: Painted
    _hash: int = field(init=False)

    def __post_init__(self) -> None:
        self._hash = hash(self.content)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:  # hashes differ from process to process
        return FormIfRepeated, (self.content,)


def needed(need: Hashable) -> Painted:
    """Return a gap for the name of a resource, or for the operators that stand in place of a form."""
    inside = need.content.art_widths if isinstance(need, (Form, FormIfRepeated)) else ()
    return Painted("%s", (need,), inside)


def joined(*parts: str | Painted) -> Painted:
    operators: list[str] = []
    needs: list[Hashable] = []
    widths: dict[tuple[Bitmap, bool], float] = {}
    for part in parts:
        if isinstance(part, str):
            operators.append(part)
            continue
        operators.append(part.operators)
        needs += part.needs
        for art, width in part.art_widths:
            widths[art] = max(widths.get(art, 0.0), width)
    return Painted("".join(operators), tuple(needs), tuple(widths.items()))
