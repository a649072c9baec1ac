"""One face of a font file, and runs of its glyphs."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pnpgen.graphics.font_file import read_font_file, unusable
from pnpgen.graphics.geometry import Box, Outline, Point, Segment

SLANT = 0.2  # of imitated italics
_THICKENING = 0.035  # ems of imitated bold

Variations = tuple[tuple[str, float], ...]
"""Where a variable font is set on its axes, such as `wght`."""
Glyphs = tuple[tuple[int, int, int], ...]


class _Pen:
    """Collects a glyph's outline. HarfBuzz sets the names of the methods."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self.segments.append(("m", point))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("l", point))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.segments.append(("c", (*first, *second, *end)))

    def qCurveTo(self, handle: Point, end: Point) -> None:
        start = self.segments[-1][1][-2:]
        x, y = handle
        first, second = (((2 * x + at[0]) / 3, (2 * y + at[1]) / 3) for at in (start, end))
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.segments.append(("h", ()))


class Typeface:
    """A font that HarfBuzz has read. Nothing changes it afterwards, so threads may share it."""

    def __init__(self, path: Path, data: bytes, index: int, variations: Variations) -> None:
        import uharfbuzz

        self.path = path
        self.index = index
        self.variations = variations
        self.face: Any = uharfbuzz.Face(data, index)
        self.font: Any = uharfbuzz.Font(self.face)
        if variations:
            self.font.set_variations(dict(variations))
        if not self.face.glyph_count:
            raise unusable(path, "has no glyphs that can be read", "download or copy it again")
        self.em: int = self.face.upem
        self.tables: frozenset[str] = frozenset(self.face.table_tags)
        self.has_pictures = not self.tables.isdisjoint(("COLR", "CBDT", "sbix", "SVG "))
        """Whether some glyphs are pictures in colour, of which only the outlines can be printed."""

    def glyph(self, char: str) -> int:
        """Return a character's glyph, or 0. Any space serves as a no-break one."""
        return self.font.get_nominal_glyph(ord(char)) or (self.glyph(" ") if char == "\u00a0" else 0)

    def advance(self, glyph: int) -> float:
        """Return a glyph's advance width, in ems."""
        return float(self.font.get_glyph_h_advance(glyph) / self.em)

    def is_blank(self, glyph: int) -> bool:
        if self.has_pictures:  # such a glyph's extents are those of its picture
            return not self.outline(glyph)
        extents = self.font.get_glyph_extents(glyph)
        return not (extents and (extents.width or extents.height))

    @cached_property
    def draws_nothing(self) -> bool:
        """Whether the glyph of every character that it has is blank."""
        return all(
            self.is_blank(self.glyph(chr(code))) for code in self.face.unicodes if code <= sys.maxunicode
        )

    def outline(self, glyph: int) -> Outline:
        """Return a glyph's outline in font units, with y upwards."""
        pen = _Pen()
        self.font.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.segments)

    def table(self, tag: str) -> bytes:
        return bytes(self.face.reference_table(tag).data)

    @cached_property
    def features(self) -> frozenset[str]:
        """The tags of its OpenType features."""
        tags: set[str] = set()
        for table in ("GSUB", "GPOS"):
            with suppress(UnicodeDecodeError):  # at a garbled tag
                for script in range(len(self.face.get_table_script_tags(table))):
                    for language in (0xFFFF, *range(len(self.face.get_script_language_tags(table, script)))):
                        tags.update(self.face.get_language_feature_tags(table, script, language))
        return frozenset(tags)

    @cached_property
    def digest(self) -> str:
        """A digest of the font's file, which is therefore the same for all its faces."""
        return hashlib.sha256(self.path.read_bytes()).hexdigest()[:16]

    def __reduce__(self) -> tuple[Any, ...]:
        return open_typeface, (self.path, self.index, self.variations)


class Cluster:
    """Characters that are drawn as one: a letter, a ligature, a letter with its marks, or a syllable.

    `glyphs` holds each glyph's number and its x and y from the cluster's origin, in font units, y upwards.
    `advance` is in ems, with kerning. Equal clusters are one object, which makes them quick to look up.
    """

    __slots__ = ("_description", "advance", "glyphs", "text")
    text: str
    glyphs: Glyphs
    advance: float
    _description: str

    def __new__(cls, text: str, glyphs: Glyphs, advance: float) -> "Cluster":
        key = text, glyphs, advance
        if (known := _clusters.get(key)) is not None:
            return known
        new = super().__new__(cls)
        new.text = text
        new.glyphs = glyphs
        new.advance = advance
        new._description = f"Cluster{key}"
        return _clusters.setdefault(key, new)

    def __repr__(self) -> str:
        return self._description

    def __reduce__(self) -> tuple[Any, ...]:
        return Cluster, (self.text, self.glyphs, self.advance)


_clusters: dict[tuple[str, Glyphs, float], Cluster] = {}
NO_CLUSTER = Cluster("", (), 0.0)
"""Stands for each character of a cluster but its first, so that there is one entry for each character."""


class Run(NamedTuple):
    """Glyphs of one typeface on one baseline, whose left end is at x, y.

    `text` is in reading order, and `clusters` run from left to right.
    `shifts` holds (index, ems): extra space to the left of the cluster at that index.
    """

    x: float
    y: float
    text: str
    typeface: Typeface
    size: float
    clusters: tuple[Cluster, ...]
    shifts: tuple[tuple[int, float], ...] = ()
    faux_italic: bool = False
    faux_bold: bool = False
    underline: Box | None = None
    only: Literal["", "halo", "letters"] = ""
    """The same for all the runs of a `Text`: set where its halo and its letters are separate items."""

    @property
    def slant(self) -> float:
        return SLANT if self.faux_italic else 0.0

    @property
    def thickening(self) -> float:
        """The width of the stroke that imitates bold."""
        return self.size * _THICKENING if self.faux_bold else 0.0

    def glyphs(self) -> Iterator[tuple[int, float, float]]:
        """Yield each glyph with its x and y from the run's left end, in font units, y upwards."""
        shifts = dict(self.shifts)
        pen = 0.0
        for index, cluster in enumerate(self.clusters):
            pen += shifts.get(index, 0.0)
            for glyph, x, y in cluster.glyphs:
                yield glyph, pen * self.typeface.em + x, y
            pen += cluster.advance


def open_typeface(path: Path, index: int = 0, variations: Variations = ()) -> Typeface:
    """Open a face of the font at `path`, read again only when the file has changed."""
    return _open(path, _version(path), index, variations)


def font_data(path: Path) -> bytes:
    """Return the font at `path` as OpenType data, read again only when the file has changed."""
    return _read(path, _version(path))


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=32)
def _read(path: Path, version: tuple[int, int]) -> bytes:
    return read_font_file(path)


@lru_cache(maxsize=64)
def _open(path: Path, version: tuple[int, int], index: int, variations: Variations) -> Typeface:
    return Typeface(path, _read(path, version), index, variations)
