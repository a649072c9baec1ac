"""What xlsx and ods have in common: a zip archive of XML parts, read within the limits."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Severity
from pnpgen.load.formats.table_rows import TableRow

_CHUNK = 1 << 16
SLIVER = 4
"""How far a picture may reach into a cell without being in it: 4 points, or about 1.4 mm."""


class CellProblem(NamedTuple):
    severity: Severity
    code: str
    message: str
    hint: str


UNSAVED = CellProblem(
    "error",
    "formula",
    "this formula has no saved value",
    "open the workbook in a spreadsheet program, let it recalculate, and save it again",
)
NO_PICTURE = CellProblem(
    "warning",
    "cell-picture",
    "this cell's picture is not saved in the workbook, or is not of a kind that can be printed",
    "place a PNG or JPEG in the cell; or save it beside the workbook, and write its file name in the cell",
)


def broken_formula(error: str) -> CellProblem:
    message = f"this formula gives the error {error[:20]}"
    return CellProblem("error", "formula", message, "mend the formula, and save the workbook again")


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}


def local_name(name: str) -> str:
    """Return an XML name without its namespace."""
    return name.rpartition("}")[2]


class WorkbookArchive:
    """The zip archive of a workbook. Everything read from it counts against the limits."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}
        self.pictures: dict[str, Path] = {}
        """The files that pictures have been unpacked to, by their parts."""
        self._cells = self._characters = self._tags = self._unpacked = 0
        if sum(part.file_size for part in self._archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
            most = limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE
            raise Problem("limit", f"unpacked, this workbook is larger than the limit of {most} MB")

    def events(self, part: str) -> Iterator[tuple[str, Element]]:
        """Yield the `start` and `end` of each element in a part."""
        parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
        depth, tail = 0, b""
        with self._archive.open(self.parts[part.lower()]) as stream:
            while chunk := stream.read(_CHUNK):
                if b"<!DOCTYPE" in tail + chunk or b"\0" in chunk:  # entities could expand without bound
                    raise ParseError("not a workbook's XML")
                tail = chunk[-8:]
                self._tags += chunk.count(b"<")
                self._unpacked += len(chunk)
                if self._tags > limits.VALUES_IN_A_FILE or self._unpacked > limits.UNPACKED_WORKBOOK_BYTES:
                    raise _too_large()
                parser.feed(chunk)
                for event in parser.read_events():
                    depth += 1 if event[0] == "start" else -1
                    if depth > limits.NESTING:
                        raise Problem("limit", f"this workbook is nested more than {limits.NESTING} deep")
                    yield event  # type: ignore[misc]
        parser.close()

    def elements(self, part: str, *names: str) -> Iterator[Element]:
        """Yield each whole element with one of these names. It is emptied once it has been used."""
        for event, element in self.events(part):
            if event == "end" and local_name(element.tag) in names:
                yield element
                element.clear()

    def read(self, part: str) -> bytes:
        return self._archive.read(self.parts[part.lower()])

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the kind and path of each part that an xlsx part refers to, by the link's id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in (self.elements(listing, "Relationship") if listing.lower() in self.parts else ())
        }

    def charge(self, cells: int, characters: int) -> None:
        """Count cells and characters against the limits. Raises `Problem` once one is passed."""
        self._cells += cells
        self._characters += characters
        if self._cells > limits.VALUES_IN_A_FILE or self._characters > limits.DATA_FILE_BYTES:
            raise _too_large()


def _too_large() -> Problem:
    hint = "delete stray rows and columns, or save the sheet of cards alone as CSV"
    return Problem("limit", "this workbook has more cells or text than the limits allow", hint)


class FloatingPicture(NamedTuple):
    """A picture over a sheet. It has a `cell`, a row number and a column, if it keeps to one row."""

    cell: tuple[int, int] | None
    part: str | None


@dataclass
class SheetContent:
    rows: list[TableRow] = field(default_factory=list)
    problems: list[tuple[int, int, CellProblem]] = field(default_factory=list)
    """The cells' problems, each with its row number and column."""
    floating: list[FloatingPicture] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """Merged cells: each a column, with its first and last row."""


@dataclass
class Worksheet:
    name: str
    hidden: bool
    read: Callable[[], SheetContent]
