"""Reading an SVG file that may be damaged, enormous, or link to files outside the game.

The result is a tree with no namespaces, no CSS and no links, in which every attribute is a supported one.
"""

import base64
import os
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from pnpgen.compose.art.svg import supported, values
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.graphics.bitmaps.reading import digest_of, read_bitmap
from pnpgen.graphics.frames import Bitmap
from pnpgen.resources import Resources, read_bytes

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SVG = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_BLANK = ("", "null", "undefined", "NaN")  # which some editors write for a value that is not set
_DROPPED = supported.ONLY_IN_CSS | {"class", "style"}
_SIZED_BY_CSS = supported.SHAPES | {"image"}


def damaged(name: str, reason: str) -> Problem:
    return Problem("bad-image", f"{name} is not a usable SVG file: {reason}")


@dataclass(eq=False)
class SvgDocument:
    name: str
    root: Any
    digest: str = ""
    """Of the file, and of the files that it links to."""
    images: dict[Any, "Bitmap | SvgDocument"] = field(default_factory=dict)
    """What each `<image>` and `<feImage>` shows."""
    warnings: list[str] = field(default_factory=list)

    def by_id(self) -> dict[str, Any]:
        return {node.get("id"): node for node in reversed(self.root.xpath("descendant-or-self::*[@id]"))}

    def size(self) -> tuple[float, float]:
        """Return its width and height in pixels. One that is not given follows from the viewBox."""
        width, height = (_absolute(self.root.get(name, "")) for name in ("width", "height"))
        if not (width and height) and "viewBox" in self.root.attrib:
            view = values.view_box(self.root.get("viewBox"))
            scale = width / view.width or height / view.height or 1.0
            width, height = view.width * scale, view.height * scale
        if not (width > 0 and height > 0 and 1e-4 < width / height < 1e4):
            raise damaged(self.name, "it has no viewBox, and no width and height")
        return width, height


def _absolute(text: str) -> float:
    with suppress(ValueError):
        return float(text[:-2]) * supported.FONT_SIZE if text.endswith("em") else values.length(text, 0.0)
    return 0.0


def read_document(path: Path, resources: Resources) -> SvgDocument:
    return parse_document(read_bytes(path, limits.SVG_FILE_BYTES), display_path(path), path, resources)


def parse_document(data: bytes, name: str, path: Path, resources: Resources) -> SvgDocument:
    """Parse a drawing that messages call `name`, and whose links lead from `path`."""
    return _Reader(path, resources, depth=0).read(data, name)


class _Reader:
    """Reads one file. `depth` counts the SVG files that led to it."""

    def __init__(self, path: Path, resources: Resources, depth: int) -> None:
        self._path = path
        self._resources = resources
        self._depth = depth
        self._files: dict[Path, Bitmap | SvgDocument] = {}

    def read(self, data: bytes, name: str) -> SvgDocument:
        parser = etree.XMLParser(
            remove_comments=True, remove_pis=True, resolve_entities="internal", no_network=True
        )
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            raise damaged(name, str(error.msg)) from None
        if root.tag.removeprefix(_SVG) != "svg":
            raise damaged(name, "it has no <svg> element")
        document = SvgDocument(name, root)
        _check_size(document)
        _remove_namespaces(root)
        _apply_styles(document)
        _remove_unsupported(document)
        linked = self._follow_links(document)
        _remove_dead_links(document)
        if linked:
            _check_size(document)
        # Git may change a file's line ends from one computer to the next.
        document.digest = digest_of(data.replace(b"\r\n", b"\n") + linked.encode())
        return document

    def _follow_links(self, document: SvgDocument) -> str:
        """Leave only links within the document. Returns the digests of the linked files."""
        targets: dict[str, Bitmap | SvgDocument | None] = {}
        merged: dict[SvgDocument, str] = {}
        for node in document.root.xpath("descendant-or-self::*[@href]"):
            link = node.attrib.pop("href")
            if node.tag == "a":
                continue
            if link not in targets:
                targets[link] = self._open(link, document.name)
            target, fragment = targets[link], unquote(link.partition("#")[2])
            if isinstance(target, SvgDocument):
                document.warnings += target.warnings
            if node.tag in ("image", "feImage") and target:
                document.images[node] = target
            elif isinstance(target, SvgDocument):
                if target not in merged:
                    merged[target] = f"linked{len(merged)}-"
                    _merge(target, document, merged[target])
                node.set("href", f"#{merged[target]}{fragment or target.root.get('id', '')}")
            elif node.tag != "image" and not target:
                node.set("href", f"#{fragment}")
        files = (targets[link] for link in sorted(targets) if not link.startswith("data:"))
        return "".join(file.digest for file in files if file)

    def _open(self, link: str, name: str) -> Bitmap | SvgDocument | None:
        """Open the file that a link leads to. Returns None for a link to a part of this file."""
        if link.startswith("data:"):
            header, _, content = link.partition(",")
            data = unquote_to_bytes(content)
            with suppress(ValueError):
                data = base64.b64decode(data + b"==") if header.endswith(";base64") else data
            inside = f"an image inside {name}"
            return self._read_svg(data, inside, self._path) if "svg" in header else read_bitmap(data, inside)
        if not (file := link.partition("#")[0]):
            return None
        if ":" in file or file.startswith(("/", "\\")):
            raise Problem("path", f'{name} links to "{file[:80]}", which is outside the game')
        path = self._resources.confine(self._path.parent / file, f"{file}, in {name},")
        if "%" in file and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long name
            path = self._resources.confine(self._path.parent / unquote(file), f"{file}, in {name},")
        self._resources.used.add(path)
        if path != self._path and path not in self._files:
            if path.suffix.lower() == ".svg":
                self._files[path] = self._read_svg(
                    read_bytes(path, limits.SVG_FILE_BYTES), display_path(path), path
                )
            else:
                data = read_bytes(path, limits.ASSET_FILE_BYTES)
                self._files[path] = read_bitmap(data, display_path(path), path)
        return self._files.get(path)

    def _read_svg(self, data: bytes, name: str, path: Path) -> SvgDocument:
        if self._depth:
            raise damaged(display_path(self._path), "another SVG file links to it, and it links to a third")
        return _Reader(path, self._resources, self._depth + 1).read(data, name)


def _merge(other: SvgDocument, document: SvgDocument, prefix: str) -> None:
    """Copy another file into this one's definitions, with `prefix` before each of its ids."""
    copy = deepcopy(other.root)
    copy.set("id", copy.get("id", ""))
    for original, node in zip(other.root.iter(), copy.iter(), strict=True):
        for name, value in node.items():
            if name in ("id", "href"):
                node.set(name, re.sub("^#?", rf"\g<0>{prefix}", value, count=1))
            else:
                node.set(name, value.replace("url(#", f"url(#{prefix}"))
        if original in other.images:
            document.images[node] = other.images[original]
    etree.SubElement(document.root, "defs").append(copy)


def _remove_dead_links(document: SvgDocument) -> None:
    """Remove the links to ids that are not in the document.

    A browser ignores them, but resvg would hide an element with such a filter, and take an href for a file's
    name.
    """
    ids = document.by_id()
    for name in ("href", "clip-path", "filter", "mask"):
        for node in document.root.xpath(f"descendant-or-self::*[@{name}]"):
            found = re.fullmatch(r"url\(#([^)]*)\)|#(.*)", node.get(name), re.DOTALL)
            if found and (target := found[1] or found[2] or "") not in ids:
                del node.attrib[name]
                if node.tag == "use":
                    document.warnings.append(f'it uses "#{target[:40]}", which is not in it')


def _check_size(document: SvgDocument) -> None:
    """Count the elements with a copy in place of each link within the file."""
    ids, sizes = document.by_id(), {}

    def size(node: Any, depth: int) -> int:
        if depth > limits.SVG_LINK_DEPTH:
            message = f"{document.name} has links nested more than the limit of {limits.SVG_LINK_DEPTH} deep"
            raise Problem("limit", message)
        if node not in sizes:
            sizes[node] = 1  # what a link back to it counts for
            link = node.get("href", node.get(_XLINK_HREF, "")).strip().partition("#")[2]
            linked = [ids[link]] if link in ids and node.tag.removeprefix(_SVG) != "a" else []
            sizes[node] += sum([size(part, depth + 1) for part in (*node, *linked)])
        return sizes[node]

    if size(document.root, 0) > limits.SVG_ELEMENTS:
        message = f"{document.name} has more than the limit of {limits.SVG_ELEMENTS:,} elements"
        raise Problem("limit", message)


def _remove_namespaces(root: Any) -> None:
    """Drop what drawing programs keep for themselves, and give the rest plain names."""
    for node in root.iter():
        node.tag = "metadata" if (tag := node.tag.removeprefix(_SVG)).startswith("{") else tag
        for name, value in node.items():
            if name.startswith("{") and name != XML_SPACE:
                del node.attrib[name]
            if name in ("href", _XLINK_HREF) and (name == "href" or "href" not in node.attrib):
                node.set("href", value.strip())
    etree.cleanup_namespaces(root)


def _apply_styles(document: SvgDocument) -> None:
    """Turn CSS into attributes, and drop every value that is not supported."""
    root, styles = document.root, {}
    if root.xpath("boolean(//style | //@style | //@*[contains(., 'var(')])"):
        from pnpgen.compose.art.svg.css import cascade

        styles = cascade(root, document.warnings.append)
    has_text = root.find(".//text") is not None
    for node in root.iter(*supported.ELEMENTS):
        style = styles.get(node, {})
        given = [
            (name, value) for name, value in node.items() if name not in _DROPPED and "var(" not in value
        ]
        node.attrib.clear()
        for name, value in style.items():
            if name in supported.PROPERTIES or (name in supported.GEOMETRY and node.tag in _SIZED_BY_CSS):
                given.append((name, value))
            elif not (name in supported.GEOMETRY or supported.INVISIBLE_PROPERTIES.fullmatch(name)):
                document.warnings.append(f'its CSS property "{name[:40]}" is not applied')
        for name, value in given:
            if (value := value.strip()) in _BLANK:
                continue
            try:
                node.set(name, supported.checked(name, value))
            except ValueError:
                if has_text or name not in supported.TEXT_PROPERTIES:
                    document.warnings.append(f'its {name} "{value[:40]}" is not understood')


def _remove_unsupported(document: SvgDocument) -> None:
    pending = list(document.root)
    while pending:
        node = pending.pop()
        if node.tag in supported.ELEMENTS:
            pending += node
            continue
        # Inkscape leaves empty boxes of flowed text, and Illustrator an object that only it can read.
        empty = node.tag == "flowRoot" and not "".join(node.itertext()).strip()
        if not (
            node.tag in supported.INVISIBLE_ELEMENTS or empty or "adobe" in node.get("requiredExtensions", "")
        ):
            document.warnings.append(f"its <{node.tag}> is not drawn")
        node.tag = "metadata"
    etree.strip_elements(document.root, "metadata", with_tail=False)
