"""Embedding the glyphs that a document uses, so that its text prints and copies out as typed.

A PDF gives text to single glyphs, but a cluster may have several. So each cluster gets a glyph of its own:
the font's, in a TrueType subset, or else one that is made from the outlines of all its glyphs.
"""

import hashlib
import re
import struct
import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray

from pnpgen.graphics.font_file import unusable
from pnpgen.graphics.geometry import Outline, Transform, transformed
from pnpgen.graphics.typeface import Cluster, Glyphs, Typeface
from pnpgen.pdf.objects import dictionary, numbers, stream

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
_UNUSED_TABLES = "GSUB GPOS GDEF BASE MATH STAT COLR CPAL CBDT CBLC sbix".split()
_MOST_LETTERS = 8  # that MuPDF reads from one code
_LEAST_WIDTH = 0.11  # ems; poppler takes narrower letters to be printed over each other
_WEIGHTS = "Thin ExtraLight Light Regular Medium SemiBold Bold ExtraBold Black".split()


class _Character(NamedTuple):
    """What one code of the PDF font stands for. `width` is in ems."""

    text: str
    glyphs: Glyphs
    width: float


class Subset(ABC):
    def __init__(self, name: str, typeface: Typeface) -> None:
        self.name = name
        self.typeface = typeface
        self._codes: dict[_Character, int] = {}

    def codes(self, cluster: Cluster) -> str:
        """Return the codes and moves that show a cluster, inside the angle brackets of a `TJ` operator."""
        text = cluster.text
        glyphs = cluster.glyphs
        advance = cluster.advance
        offset = 0.0
        if len(glyphs) == 1 and glyphs[0][1]:  # right-to-left kerning moves the glyph as well
            offset = glyphs[0][1] / self.typeface.em
            glyphs = ((glyphs[0][0], 0, glyphs[0][2]),)
        width = sum([self.typeface.advance(glyph) for glyph, _, _ in glyphs])
        characters = self._characters(_Character(text, glyphs, width)) if glyphs else []
        if characters and _is_long_word(text):
            width = sum([character.width for character in characters])
        codes = "".join([f"{self._codes.setdefault(one, len(self._codes) + 1):04x}" for one in characters])
        return f"{move(offset)}{codes}{move(advance - width - offset)}"

    @abstractmethod
    def _characters(self, whole: _Character) -> list[_Character]:
        """Return the codes for one cluster, from left to right."""

    @abstractmethod
    def _program(self, name: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """Embed the glyphs, and return the entries that the font's descriptor and the font itself need."""

    @property
    def _bounds(self) -> list[float]:
        box = struct.unpack(">4h", self.typeface.table("head")[36:44].ljust(8, b"\0"))
        return [round(1000 * edge / self.typeface.em) for edge in box]

    def entries(self) -> dict[str, Any]:
        """Make the font's dictionary. Call it only once every cluster has been seen."""
        seed = repr((self.name, self.typeface.variations, list(self._codes))).encode()
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(seed).digest()[:6])
        name = f"{tag}+{_postscript_name(self.typeface)}"
        file, glyphs = self._program(name)
        descriptor = dictionary(
            Type="/FontDescriptor",
            FontName=f"/{name}",
            Flags=4,
            FontBBox=f"[{numbers(*self._bounds)}]",
            ItalicAngle=0,
            Ascent=880,
            Descent=-120,
            CapHeight=714,
            StemV=87,
            **file,
        )
        descriptor.__RefOnly__ = 1
        font = dictionary(
            Type="/Font",
            BaseFont=f"/{name}",
            CIDSystemInfo="<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            FontDescriptor=descriptor,
            W=f"[1 [{numbers(*(1000 * character.width for character in self._codes))}]]",
            **glyphs,
        )
        font.__RefOnly__ = 1
        return {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": f"/{name}",
            "Encoding": "/Identity-H",
            "DescendantFonts": PDFArray([font]),
            "ToUnicode": stream(self._to_unicode().encode()),
        }

    def _to_unicode(self) -> str:
        texts = ((code, character.text.encode("utf-16-be").hex()) for character, code in self._codes.items())
        pairs = [f"<{code:04x}> <{text}>" for code, text in texts if text]
        batches = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        return _CMAP.format("\n".join(f"{len(b)} beginbfchar\n{' '.join(b)}\nendbfchar" for b in batches))


class TrueTypeSubset(Subset):
    """The font's own glyphs, which HarfBuzz cuts out far faster than outlines can be written."""

    def _characters(self, whole: _Character) -> list[_Character]:
        return [whole]

    def _program(self, name: str) -> tuple[dict[str, Any], dict[str, Any]]:
        glyphs = [character.glyphs[0][0] for character in self._codes]
        if not (subset := _cut_out(self.typeface, glyphs)):
            raise unusable(self.typeface.path, "has glyphs that cannot be read", "download or copy it again")
        program, renumbered = subset
        order = b"".join(renumbered.get(glyph, 0).to_bytes(2) for glyph in (0, *glyphs))
        file = {"FontFile2": stream(program, Length1=len(program))}
        return file, {"Subtype": "/CIDFontType2", "CIDToGIDMap": stream(order)}


class OutlineSubset(Subset):
    """Glyphs that are written out from outlines, which works for any cluster of any kind of font."""

    def _characters(self, whole: _Character) -> list[_Character]:
        first, *rest = _pieces(whole.text)
        width = whole.width / (1 + len(rest))
        if _is_long_word(whole.text):
            width = max(width, _MOST_LETTERS * _LEAST_WIDTH)
        return [_Character(first, whole.glyphs, width), *(_Character(text, (), width) for text in rest)]

    def _program(self, name: str) -> tuple[dict[str, Any], dict[str, Any]]:
        from pnpgen.pdf.cff import cff_font

        glyphs = [(self._outline(character), 1000 * character.width) for character in self._codes]
        file = {"FontFile3": stream(cff_font(name, glyphs, self._bounds), Subtype="/CIDFontType0C")}
        return file, {"Subtype": "/CIDFontType0"}

    def _outline(self, character: _Character) -> Outline:
        typeface = self.typeface
        unit = 1000 / self.typeface.em
        return tuple(
            segment
            for glyph, x, y in character.glyphs
            for segment in transformed(
                typeface.outline(glyph), Transform(unit, 0, 0, unit, x * unit, y * unit)
            )
        )


def is_one_glyph(cluster: Cluster) -> bool:
    """Tell whether one code of a TrueType subset can show a cluster."""
    return len(cluster.glyphs) == 1 and not cluster.glyphs[0][2] and len(_pieces(cluster.text)) == 1


@lru_cache(maxsize=64)
def has_truetype_subsets(typeface: Typeface) -> bool:
    """Tell whether a typeface can be embedded as a TrueType subset.

    A faulty table makes a subset fail, or makes readers leave it blank, though the outlines are sound.
    """
    import uharfbuzz

    if "glyf" not in typeface.tables or not (subset := _cut_out(typeface, [])):
        return False
    versions = [typeface.table(tag)[:2] for tag in ("head", "hhea", "maxp")]
    sound = versions == [b"\0\1"] * 3 and int.from_bytes(typeface.table("head")[18:20]) == typeface.em
    return sound and {"glyf", "head", "hhea", "hmtx", "loca", "maxp"} <= {
        *uharfbuzz.Face(subset[0]).table_tags
    }


def _cut_out(typeface: Typeface, glyphs: list[int]) -> tuple[bytes, dict[int, int]] | None:
    """Make a TrueType font with just these glyphs, and their numbers in it."""
    import uharfbuzz

    request = uharfbuzz.SubsetInput()
    request.glyph_set.update(set(glyphs))
    request.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in _UNUSED_TABLES})
    request.flags = uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    for axis, value in typeface.variations:
        request.pin_axis_location(typeface.face, axis, value)
    try:
        plan = uharfbuzz.SubsetPlan(typeface.face, request)
        return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())
    except (RuntimeError, MemoryError):
        return None


@lru_cache(maxsize=512)
def move(ems: float) -> str:
    """Return a move to the right, for the inside of the angle brackets of a `TJ` operator."""
    return f">{round(-1000 * ems, 1):g}<" if abs(ems) >= 5e-5 else ""


def _pieces(text: str) -> list[str]:
    """Split a cluster's text into the pieces that need a code each, from left to right.

    Readers turn right-to-left text round letter by letter, and MuPDF garbles a code for several emoji.
    """
    if len(text) > 1 and unicodedata.bidirectional(text[0]) in ("R", "AL"):
        return list(reversed(text))
    if _is_long_word(text):
        return [text[start : start + _MOST_LETTERS] for start in range(0, len(text), _MOST_LETTERS)]
    return list(text) if len(text) > 1 and max(text) > "\uffff" else [text]


def _is_long_word(text: str) -> bool:
    """Tell whether a cluster is a hyphen that stands for more of its word than one code can hold."""
    return len(text) > _MOST_LETTERS and text[:2].isalpha() and text[0] < "\u0590"


def _postscript_name(typeface: Typeface) -> str:
    """Return the name under which a typeface is embedded.

    A variable font's own name is that of its default instance, so the weight in use is put in it.
    """
    name = typeface.face.get_name(6) or ""
    if weight := dict(typeface.variations).get("wght"):
        style = _WEIGHTS[min(max(round(weight / 100), 1), 9) - 1]
        if "Italic" in name:
            style += "Italic"
        name = f"{name.partition('-')[0]}-{style}"
    return re.sub("[^A-Za-z0-9-]", "", name).strip("-")[:63] or "Font"
