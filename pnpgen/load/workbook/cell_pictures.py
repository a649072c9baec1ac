"""Pictures in a workbook. Each is unpacked to a temporary file, whose name becomes its cell's value."""

import atexit
import hashlib
import posixpath
import shutil
import tempfile
from functools import cache, cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.load.workbook.archive import SLIVER, FloatingPicture, WorkbookArchive, attributes, local_name

_EMU_IN_A_POINT, _USUAL_HEIGHT = 12_700, 15


@cache
def _folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="pnpgen-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def unpack(archive: WorkbookArchive, part: str | None) -> str | None:
    """Write a part's picture to a temporary file, and return its name, which changes with its content.

    Returns None if the part holds no picture that can be used.
    """
    suffix = posixpath.splitext(part or "")[1].lower()
    if part is None or part.lower() not in archive.parts or suffix not in IMAGE_SUFFIXES:
        return None
    if part not in archive.pictures:
        data = archive.read(part)
        path = archive.pictures[part] = _folder() / f"picture-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"
        try:
            if not path.is_file() or path.stat().st_size != len(data):
                path.write_bytes(data)
        except OSError as error:
            raise Problem(
                "write", f"its pictures cannot be unpacked to {path.parent}: {error.strerror}"
            ) from None
    return archive.pictures[part].name


def _attribute(element: Element, tag: str, name: str) -> str:
    """Return an attribute of the first element called `tag` inside this one."""
    return next(
        (attributes(each).get(name, "") for each in element.iter() if local_name(each.tag) == tag), ""
    )


class CellPictures:
    """Finds the part that holds the picture in a cell of an xlsx workbook."""

    def __init__(self, archive: WorkbookArchive, parts: dict[str, str]) -> None:
        """Prepare to find pictures. `parts` are those that the workbook links to, by their kind."""
        self._archive = archive
        self._parts = {kind.lower(): path for kind, path in parts.items()}
        self.saved_by_calc = False

    @cached_property
    def wps(self) -> dict[str, str | None]:
        """The part of each picture that WPS saved in a cell, by the name that its DISPIMG formula gives."""
        part = self._parts.get("cellimage", "xl/cellimages.xml")
        targets = self._targets(part)
        return {
            _attribute(picture, "cNvPr", "name"): targets.get(_attribute(picture, "blip", "embed"))
            for picture in (self._archive.elements(part, "pic") if targets else ())
        }

    @cached_property
    def excel(self) -> dict[str, str | None]:
        """The part of each picture that Excel saved in a cell, by the cell's `vm` attribute.

        That leads through the metadata to a rich value, and from that to a link.
        """
        kinds = ("sheetmetadata", "rdrichvalue", "rdrichvaluestructure", "richvaluerel")
        if not self._parts.keys() >= set(kinds):
            return {}
        metadata, values, structures, links = map(self._parts.__getitem__, kinds)
        read, targets = self._archive.elements, self._targets(links)
        parts = [targets.get(attributes(link)["id"]) for link in read(links, "rel")]
        keys = [[key.get("n") for key in structure] for structure in read(structures, "s")]
        pictures = []
        for value in read(values, "rv"):
            texts = (child.text for child in value if local_name(child.tag) == "v")
            link = dict(zip(keys[int(value.attrib["s"])], texts, strict=False)).get(
                "_rvRel:LocalImageIdentifier"
            )
            pictures.append(parts[int(link)] if link else None)
        rich: list[str | None] = []
        types, found = [], {}
        for group in read(metadata, "metadataTypes", "futureMetadata", "valueMetadata"):
            if local_name(group.tag) == "metadataTypes":
                types = [kind.get("name") for kind in group]
            elif group.get("name") == "XLRICHVALUE":
                rich = [pictures[int(_attribute(block, "rvb", "i"))] for block in group]
            elif local_name(group.tag) == "valueMetadata":
                for number, block in enumerate(group, 1):
                    if types[int(_attribute(block, "rc", "t")) - 1] == "XLRICHVALUE":
                        found[str(number)] = rich[int(_attribute(block, "rc", "v"))]
        return found

    def floating(self, sheet: str, heights: dict[int, float]) -> list[FloatingPicture]:
        """Return the pictures that lie over a sheet's cells. `heights` are those of its rows, in points."""
        found = []
        for kind, part in self._archive.links(sheet).values():
            if kind == "drawing" and (targets := self._targets(part)):
                for anchor in self._archive.elements(
                    part, "oneCellAnchor", "twoCellAnchor", "absoluteAnchor"
                ):
                    found += self._pictures(anchor, heights, targets)
        return found

    def _pictures(
        self, anchor: Element, heights: dict[int, float], targets: dict[str, str]
    ) -> list[FloatingPicture]:
        """List an anchor's pictures: a group has several, and one that is only linked to has no part."""
        links = [
            attributes(each).get("embed", "") for each in anchor.iter() if local_name(each.tag) == "blip"
        ]
        # This is how LibreOffice saves a picture that is anchored "To Cell", whatever its size.
        anchored_to_cell = self.saved_by_calc and anchor.get("editAs") == "oneCell"
        return [
            FloatingPicture(_cell_of(anchor, heights, anchored_to_cell), targets.get(link)) for link in links
        ]

    def _targets(self, part: str) -> dict[str, str]:
        return {name: path for name, (_, path) in self._archive.links(part).items()}


def _cell_of(anchor: Element, heights: dict[int, float], anchored_to_cell: bool) -> tuple[int, int] | None:
    """Return the row number and column of a picture's top left corner, provided that it keeps to that row."""
    corners = {
        local_name(corner.tag): {local_name(child.tag): int(child.text or 0) for child in corner}
        for corner in anchor
        if local_name(corner.tag) in ("from", "to")
    }
    if (start := corners.get("from")) is None:
        return None
    if anchored_to_cell:
        in_one_row = True
    elif end := corners.get("to"):
        last_row = end["row"] - 1 if end["rowOff"] < SLIVER * _EMU_IN_A_POINT else end["row"]
        in_one_row = last_row <= start["row"]
    else:  # only its size is saved: one that starts low in its row is more likely the next row's
        in_one_row = start["rowOff"] / _EMU_IN_A_POINT < heights.get(start["row"] + 1, _USUAL_HEIGHT) / 2
    return (start["row"] + 1, start["col"]) if in_one_row else None
