"""An SVG document made ready for resvg, which draws whatever the painter cannot."""

import base64
import io
import math
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree

from pnpgen.compose.art.svg import values
from pnpgen.compose.art.svg.document import XML_SPACE, SvgDocument
from pnpgen.compose.art.svg.fonts import choose_fonts, digests_of_own_fonts
from pnpgen.compose.art.svg.paths import parse_path
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.bitmaps.reading import checked_bytes, decode, digest_of, is_as_stored, open_bitmap
from pnpgen.graphics.bitmaps.scalable import MAX_PIXELS, pixel_size
from pnpgen.graphics.bitmaps.svg_bitmap import SvgBitmap
from pnpgen.graphics.frames import BLACK, Bitmap, Colour
from pnpgen.graphics.geometry import IDENTITY
from pnpgen.resources import Resources

_VIEWPORT = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")
_OUTER = ("transform", "transform-origin", "clip-path", "mask", "filter")
_BY_THE_PIXEL = ("feConvolveMatrix", "feDiffuseLighting", "feSpecularLighting")
_TRIAL_PIXELS = 10_000
_READ_FROM_STYLE = ("font-kerning", "image-rendering", "isolation", "mix-blend-mode")


class Raster:
    """Prepares a document for resvg, and makes bitmaps of it.

    Making a `Raster` may add to the document's warnings.
    """

    def __init__(self, document: SvgDocument, resources: Resources) -> None:
        self._document = document
        self._resources = resources
        self._fonts: dict[Path, None] = {}
        self.font_digests = ""
        """Of the game's own fonts that its text names."""
        self._embedded = 0
        self._content = self._serialised(document)
        size = document.size()
        width, height = pixel_size(size, MAX_PIXELS)
        self._bitmap = SvgBitmap("", width, height, b"", False, size, tuple(self._fonts), document.name)

    def try_out(self) -> None:
        """Render it small, so that a fault shows when checking and not when printing."""
        trial = decode(
            self.in_colour(BLACK).render(
                *pixel_size(self._bitmap.view, _TRIAL_PIXELS), limits.SVG_TRIAL_SECONDS
            )
        )
        self._bitmap = replace(self._bitmap, opaque=trial.mode != "RGBA")
        if trial.mode == "RGBA" and trial.getbbox() is None:
            self._document.warnings.append("nothing in it can be seen")

    def in_colour(self, ink: Colour) -> SvgBitmap:
        code = values.hex_code(ink)
        source = f'<g color="{code}" fill="{code}">'.encode() + self._content + b"</g>"
        opaque = self._bitmap.opaque and ink.alpha == 1
        return replace(self._bitmap, digest=digest_of(source), source=source, opaque=opaque)

    def _serialised(self, document: SvgDocument) -> bytes:
        root = deepcopy(document.root)
        warn = self._document.warnings.append
        for original, node in zip(document.root.iter(), root.iter(), strict=True):
            if image := document.images.get(original):
                node.set("href", self._data_uri(image))
        fonts = choose_fonts(root, self._resources, warn)
        self._fonts |= dict.fromkeys(fonts)
        self.font_digests += digests_of_own_fonts(root, fonts)
        for mask in root.xpath(".//mask[not(ancestor-or-self::*[@fill])]"):
            mask.set("fill", "black")  # black hides, whatever the text's colour is
        _warn_of_effects(root, warn)
        _replace_symbols(root)
        for node in root.iter():
            _adapt(node, warn)
        width, height = document.size()
        root.attrib.update({"x": "0", "y": "0", "width": repr(width), "height": repr(height)})
        root.set("overflow", "visible")
        paper = root.get("background-color", root.get("background"))
        background = f'<rect width="100%" height="100%" fill="{paper}"/>' if paper else ""
        # On the root, a browser applies these outside the viewBox, and turns it about its centre.
        outer = etree.Element("g", {"transform-origin": "50% 50%"})
        outer.attrib.update({name: root.attrib.pop(name) for name in _OUTER if name in root.attrib})
        outer.append(root)
        return background.encode() + bytes(etree.tostring(outer))

    def _data_uri(self, image: Bitmap | SvgDocument) -> str:
        if isinstance(image, SvgDocument):
            width, height = image.size()
            opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width!r}" height="{height!r}">'
            kind, data = "svg+xml", opening.encode() + self._serialised(image) + b"</svg>"
        else:
            kind, data = _for_resvg(checked_bytes(image))
        self._embedded += len(data)
        if self._embedded > limits.ASSET_FILE_BYTES:
            most = limits.ASSET_FILE_BYTES // limits.MEGABYTE
            raise Problem(
                "limit", f"the images in {self._document.name} are larger than the limit of {most} MB"
            )
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _warn_of_effects(root: Any, warn: Callable[[str], None]) -> None:
    if root.xpath(".//*[self::svg or self::symbol]//*[@mix-blend-mode != 'normal']"):
        warn("a blend mode inside a nested <svg> or a <symbol> does not reach what lies outside it")
    for node in root.xpath("descendant-or-self::*[@filter != 'none']"):
        whole = IDENTITY
        for step in reversed(node.xpath("ancestor-or-self::*/@transform[. != 'inherit']")):
            whole = whole.then(values.transform(step))
        a, b, c, d, _, _ = whole
        if abs(a * c + b * d) > 0.05 * math.hypot(a, b) * math.hypot(c, d):
            warn("a filter on a skewed part of it is not skewed")


def _adapt(node: Any, warn: Callable[[str], None]) -> None:
    """Write an element as resvg expects it, and warn of what only the vector renderer supports."""
    if style := [f"{name}:{node.attrib.pop(name)}" for name in _READ_FROM_STYLE if name in node.attrib]:
        node.set("style", ";".join(style))
    if node.tag in ("circle", "ellipse", "rect"):  # browsers put no markers on these
        node.attrib.update(dict.fromkeys(("marker-start", "marker-mid", "marker-end"), "none"))
    if node.tag == "svg":  # without both, resvg does not clip
        node.attrib.update({name: node.get(name, "100%") for name in ("width", "height")})
    if node.get("white-space", "").startswith("pre"):
        node.set(XML_SPACE, "preserve")
    if node.get("vector-effect", "none") != "none":
        warn("its non-scaling strokes are scaled")
    if "pathLength" in node.attrib and node.xpath("ancestor-or-self::*[@stroke-dasharray != 'none']"):
        warn("its pathLength is not applied")
    if node.tag in _BY_THE_PIXEL:
        warn(f"its <{node.tag}> filter works by the pixel, and is fainter in print than on a screen")
    if node.tag == "feDisplacementMap":
        with suppress(ValueError):
            [scale] = values.numbers(node.get("scale", "0"))
            node.set("scale", repr(math.sqrt(abs(scale))))  # resvg applies it twice
            if scale < 0:
                warn("its <feDisplacementMap> filter moves things the opposite way")
    if node.tag == "path":
        try:
            parse_path(node.get("d", ""))
        except ValueError:
            warn("one of its paths is damaged, and is drawn only up to the damage")


def _replace_symbols(root: Any) -> None:
    """Replace each `<symbol>` with a group, and give each use of it a viewport of its own.

    resvg gets percentages wrong in a `<symbol>` and a `<use>`.
    """
    viewports = {}
    for symbol in list(root.iter("symbol")):
        own = {name: symbol.attrib.pop(name) for name in _VIEWPORT if name in symbol.attrib}
        viewports[f"#{symbol.get('id')}"] = own
        symbol.attrib.pop("display", None)
        hidden = etree.Element("defs")
        symbol.addprevious(hidden)
        hidden.append(symbol)
        symbol.tag = "g"
    nested = {f"#{node.get('id')}" for node in root.iter("svg")}
    for number, use in enumerate(root.xpath(".//use[@href]")):
        if (link := use.get("href")) in nested:
            continue
        size = {name: use.attrib.pop(name) for name in ("width", "height") if name in use.attrib}
        if link in viewports:
            group = etree.SubElement(etree.SubElement(root, "defs"), "g", id=f"pnpgen-use-{number}")
            etree.SubElement(etree.SubElement(group, "svg", viewports[link] | size), "use", href=link)
            use.set("href", f"#pnpgen-use-{number}")


def _for_resvg(data: bytes) -> tuple[str, bytes]:
    """Convert a bitmap for resvg, and return its format and its bytes.

    resvg knows neither colour profiles nor orientations, nor every format.
    """
    with open_bitmap(data) as image:
        if image.format == "JPEG" and is_as_stored(image, data):
            return "jpeg", data
    file = io.BytesIO()
    decode(data).save(file, "PNG", compress_level=1)
    return "png", file.getvalue()
