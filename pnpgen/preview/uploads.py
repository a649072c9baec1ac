"""Files that the page sends. It announces a batch, sends each file, and then names the batch in a request."""

import os
import re
import secrets
import tempfile
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.core.files import write_failure
from pnpgen.graphics import font_file
from pnpgen.graphics.bitmaps.reading import read_bitmap
from pnpgen.graphics.picture_files import BITMAP_SUFFIXES, IMAGE_SUFFIXES, UNREADABLE_SUFFIXES
from pnpgen.load import as_file_name
from pnpgen.load.cards import SUFFIXES, TEXT_SUFFIXES

CARD_SUFFIXES = (*SUFFIXES, ".pdf")
_ALL_SUFFIXES = (*CARD_SUFFIXES, *IMAGE_SUFFIXES, *font_file.SUFFIXES)
_BATCHES_KEPT = 3  # since several pages may be open
_CHUNK = 1 << 20  # bytes


class AnnouncedFile(BaseModel):
    name: str
    size: Annotated[int, Field(ge=0)]


class BatchAsked(BaseModel):
    files: Annotated[list[AnnouncedFile], Field(min_length=1)]


class _Batch:
    def __init__(self, files: list[AnnouncedFile]) -> None:
        self.files = files
        self.received: set[int] = set()
        self.temporary = tempfile.TemporaryDirectory(prefix="pnpgen-", ignore_cleanup_errors=True)
        self.folder = Path(self.temporary.name)


class Uploads:
    """Holds each batch in a temporary folder until it is taken. `suffixes` are the endings that it admits."""

    def __init__(self, suffixes: Collection[str] = _ALL_SUFFIXES) -> None:
        self._suffixes = suffixes
        self._batches: dict[str, _Batch] = {}
        self._lock = threading.Lock()

    def begin(self, body: bytes) -> dict[str, str]:
        """Hold the announced files to the limits, before any is sent, and name their batch."""
        announced = BatchAsked.model_validate_json(body).files
        files = [AnnouncedFile(name=safe_name(file.name), size=file.size) for file in announced]
        _check_batch(files)
        for file in files:
            self._check_announced(file)
        name = secrets.token_hex(16)
        with self._lock:
            self._batches[name] = _Batch(files)
            for abandoned in list(self._batches)[:-_BATCHES_KEPT]:
                self._batches.pop(abandoned).temporary.cleanup()
        return {"batch": name}

    def _check_announced(self, file: AnnouncedFile) -> None:
        suffix = Path(file.name).suffix.lower()
        if suffix in UNREADABLE_SUFFIXES:
            message = f"{file.name} is a kind of picture that cannot be read"
            raise Problem("bad-image", message, "save it as PNG or JPEG")
        if suffix not in self._suffixes:
            hint = "save a spreadsheet as .xlsx or .csv, and a picture as PNG, JPEG or SVG"
            raise Problem("upload", f"{file.name} is not a kind of file that can be used here", hint)
        if file.size > (limit := _size_limit(suffix)):
            raise Problem("limit", f"{file.name} is larger than the limit of {limit // limits.MEGABYTE} MB")

    def receive(self, name: str, index: int, length: int, read: Callable[[int], bytes]) -> None:
        """Store one file of a batch. Nothing is read unless a file of just this length was announced."""
        batch = self._batches.get(name)
        if batch is None or index >= len(batch.files) or index in batch.received:
            raise _incomplete()
        file = batch.files[index]
        if length != file.size:
            raise Problem("upload", f"{file.name} changed while it was being sent", "drop it again")
        path = batch.folder / file.name
        try:
            with path.open("xb") as stored:
                while (left := length - stored.tell()) > 0:
                    if not (chunk := read(min(left, _CHUNK))):
                        raise _incomplete()
                    stored.write(chunk)
        except ConnectionError:
            raise
        except OSError as error:
            raise Problem("write", write_failure(path, error).message) from error
        batch.received.add(index)

    @contextmanager
    def taken(self, name: str) -> Iterator[list[Path]]:
        """Give a batch's files, in one folder that is removed afterwards. Raises `Problem`.

        Each has a safe name, and each picture, font and PDF file is what its name says.
        """
        with self._lock:
            batch = self._batches.pop(name, None)
        if batch is None:
            raise _incomplete()
        with batch.temporary:
            if len(batch.received) < len(batch.files):
                raise _incomplete()
            paths = [batch.folder / file.name for file in batch.files]
            for path in paths:
                _check_content(path)
            yield paths

    def close(self) -> None:
        with self._lock:
            while self._batches:
                self._batches.popitem()[1].temporary.cleanup()


def safe_name(name: str) -> str:
    """Return a file's name with no folder, as a visible file's name on any system, keeping its ending."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    stem, suffix = os.path.splitext(last)  # noqa: PTH122 - it is not a path yet
    if not re.fullmatch(r"\.[A-Za-z0-9]{1,8}", suffix):
        stem, suffix = last, ""
    return as_file_name(stem.lstrip("~#. ")) + suffix


def _size_limit(suffix: str) -> int:
    if suffix == ".svg":
        return limits.SVG_FILE_BYTES
    return limits.DATA_FILE_BYTES if suffix in TEXT_SUFFIXES else limits.ASSET_FILE_BYTES


def _check_batch(files: list[AnnouncedFile]) -> None:
    if len(files) > limits.FILES_IN_AN_UPLOAD:
        raise Problem("limit", f"these are more than the limit of {limits.FILES_IN_AN_UPLOAD:,} files")
    if sum(file.size for file in files) > limits.UPLOAD_BYTES:
        most = limits.UPLOAD_BYTES // limits.MEGABYTE
        raise Problem("limit", f"together, these files are larger than the limit of {most:,} MB")
    seen = set()
    for file in files:
        if file.name.casefold() in seen:
            raise Problem("upload", f"two of these files would be called {file.name}", "rename one of them")
        seen.add(file.name.casefold())


def _check_content(path: Path) -> None:
    """Raise `Problem` unless a file is what its ending says. Whoever reads a card file checks that."""
    suffix = path.suffix.lower()
    if suffix in BITMAP_SUFFIXES:
        read_bitmap(path.read_bytes(), path.name)
    elif suffix == ".svg" and not _is_svg(path.read_bytes()):
        raise Problem("bad-image", f"{path.name} is damaged, or is not an SVG drawing", "save it again")
    elif suffix == ".pdf" and b"%PDF-" not in path.read_bytes()[:1024]:
        raise Problem("upload", f"{path.name} is not a PDF file", "download or export it again")
    elif suffix in font_file.SUFFIXES:
        try:
            font_file.read_font_file(path)
        except Problem as problem:
            message = problem.message.replace(display_path(path), path.name)
            raise Problem(problem.code, message, problem.hint) from None


def _is_svg(data: bytes) -> bool:
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", no_network=True))
    except etree.XMLSyntaxError:
        return False
    return bool(etree.QName(root).localname == "svg")


def _incomplete() -> Problem:
    return Problem("upload", "these files did not arrive whole", "drop them again")
