"""Filling the gaps in painted operators, and storing in a document each thing that they need, once."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import count
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase.pdfdoc import PDFObjectReference

from pnpgen.core.progress import Progress
from pnpgen.graphics.geometry import extent
from pnpgen.pdf.fonts import OutlineSubset, Subset, TrueTypeSubset
from pnpgen.pdf.needs import (
    ANYWHERE,
    DictionaryResource,
    FontResource,
    Form,
    FormIfRepeated,
    GlyphCodes,
    ImageResource,
    Painted,
    SoftMask,
    StrokedGlyph,
)
from pnpgen.pdf.objects import dictionary, numbers, stream
from pnpgen.pdf.operators import path_operators

if TYPE_CHECKING:
    from pnpgen.pdf.derived import PagePixels

_NAME = re.compile(r"/([FGSX]\d+) ")
_KINDS = {"F": "Font", "G": "ExtGState", "S": "Shading", "X": "XObject"}
_HOLDS_OPERATORS = frozenset([FormIfRepeated, Form, SoftMask])
_HALO_MARGIN = 30_000  # font units round a glyph, within which its stroke is not clipped


class DocumentResources(dict[Hashable, str]):
    """Maps a need to what fills its gap. A resource's name is also its id in the reportlab document."""

    def __init__(self, document: Any, everything: Painted) -> None:
        """Count how often each form is used in `everything`, which is all that the document draws."""
        self._document = document
        self._art_widths = everything.art_widths
        self._uses: Counter[Hashable] = Counter()
        self._count_uses(everything)
        self._numbers = count()
        self._subsets: dict[FontResource, Subset] = {}
        self._dictionaries: dict[frozenset[str], Any] = {}

    def _count_uses(self, painted: Painted) -> None:
        need: Any
        for need in [need for need in painted.needs if type(need) in _HOLDS_OPERATORS]:
            self._uses[need] = uses = self._uses.get(need, 0) + 1
            if uses == 1:
                self._count_uses((need.form if isinstance(need, SoftMask) else need).content)

    def content(self, painted: Painted) -> tuple[bytes, Any]:
        """Return the operators of a page or form, and its resource dictionary."""
        operators = self._filled(painted).replace("<>", " ")
        names = frozenset(_NAME.findall(operators))
        if names not in self._dictionaries:
            kinds: dict[str, dict[str, Any]] = {}
            for name in names:
                kinds.setdefault(_KINDS[name[0]], {})[name] = PDFObjectReference(name)
            entries = dictionary(**{kind: dictionary(**named) for kind, named in kinds.items()})
            self._dictionaries[names] = self._document.Reference(entries)
        return operators.encode(), self._dictionaries[names]

    def finish(
        self, max_dpi: float, jpeg_quality: int | None, page_pixels: "PagePixels", progress: Progress
    ) -> None:
        """Embed the fonts and images that were needed."""
        for subset in self._subsets.values():
            self._document.Reference(dictionary(**subset.entries()), subset.name)
        if self._art_widths:
            from pnpgen.pdf.images import write_images

            images = {self[art][1:]: (*art, width) for art, width in self._art_widths}
            write_images(self._document, images, max_dpi, jpeg_quality, page_pixels, progress)

    def _filled(self, painted: Painted) -> str:
        return painted.operators % tuple(map(self.__getitem__, painted.needs))

    def __missing__(self, need: Hashable) -> str:
        match need:
            case FormIfRepeated(content) if self._uses[need] == 1:
                return self._filled(content)
            case FormIfRepeated(content):
                found = f"{self._form(Form(content))} Do\n"
            case GlyphCodes(font, cluster):
                found = self._subset(font).codes(cluster)
            case FontResource():
                found = f"/{self._subset(need).name}"
            case Form():
                found = self._form(need)
            case StrokedGlyph(typeface, glyph):
                outline = typeface.outline(glyph)
                box = extent(outline).grown(_HALO_MARGIN) if outline else ANYWHERE
                found = self._form(
                    Form(Painted(f"{path_operators(outline)} S" if outline else ""), None, box)
                )
            case SoftMask(form):
                light = dictionary(S="/Luminosity", G=PDFObjectReference(self[form][1:]))
                found = self._store("G", dictionary(SMask=light))
            case DictionaryResource(kind, entries):
                found = self._store(kind, dictionary(**dict(entries)))
            case _:
                assert isinstance(need, ImageResource)
                found = f"/X{next(self._numbers)}"
        self[need] = found
        return found

    def _subset(self, font: FontResource) -> Subset:
        if font not in self._subsets:
            kind = TrueTypeSubset if font.embedding == "truetype" else OutlineSubset
            self._subsets[font] = kind(f"F{next(self._numbers)}", font.typeface)
        return self._subsets[font]

    def _store(self, kind: str, resource: Any) -> str:
        name = f"{kind}{next(self._numbers)}"
        self._document.Reference(resource, name)
        return f"/{name}"

    def _form(self, form: Form) -> str:
        operators, resources = self.content(form.content)
        box = form.box
        edges = f"[{numbers(box.x, box.y, box.right, box.bottom)}]"
        entries = {"Type": "/XObject", "Subtype": "/Form", "Group": form.group, "Resources": resources}
        return self._store("X", stream(operators, BBox=edges, **entries))
