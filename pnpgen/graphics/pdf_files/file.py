"""A PDF file as it was when it was checked, and the jobs that PDFium does on it."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, Self

from PIL import Image

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.graphics.pdf_files import pdfium_process

Area = tuple[float, float, float, float]
"""Left, bottom, right and top, in a page's own coordinates."""

_ENDS = 4096  # bytes at each end of a file, among which its first and last lines lie


class PdfFile(NamedTuple):
    path: Path
    version: tuple[int, ...]

    @classmethod
    def at(cls, path: Path) -> Self:
        """Check that a file is a whole PDF of no more than the limit. Raises `Problem`."""
        name = display_path(path)
        try:
            size = path.stat().st_size
            file = cls(path, _version(path))
            with path.open("rb") as stream:
                start = stream.read(_ENDS)
                stream.seek(max(size - _ENDS, 0))
                end = stream.read(_ENDS)
        except OSError as error:
            raise Problem("unreadable", f"{name} cannot be read: {error.strerror}") from error
        if size > limits.ASSET_FILE_BYTES:
            most = limits.ASSET_FILE_BYTES // limits.MEGABYTE
            raise Problem("limit", f"{name} is larger than the limit of {most} MB", "export it in parts")
        if b"%PDF-" not in start:
            raise file._unusable("is not a PDF file" if size else "is an empty file")
        if b"%%EOF" not in end:  # PDFium would draw what there is of it, and say nothing
            raise file._unusable("is damaged: its end is missing")
        return file

    def ask(self, do: str, **job: Any) -> Any:
        """Have `pdfium_process` survey or examine the file, and return its answer."""
        return json.loads(self._run(job | {"do": do}, limits.PDF_TRIAL_SECONDS))

    def draw(self, page: int, area: Area, pixels: tuple[int, int], seconds: int, **how: bool) -> Image.Image:
        """Draw an area of a page, counted from 0, as RGBA. `how` may hold `on_white` and `unrotated`."""
        job = {"do": "render", "page": page, "area": area, "pixels": pixels, **how}
        return Image.frombytes("RGBA", pixels, self._run(job, seconds), "raw", "BGRA")

    def _run(self, job: dict[str, Any], seconds: int) -> bytes:
        # Without `site`, Python starts in half the time, but has to be told where the library is.
        library = find_spec("pypdfium2")
        assert library and library.origin
        job = job | {"file": str(self.path), "library": str(Path(library.origin).parents[1])}
        job |= {"seconds": seconds, "memory": limits.PDF_MEMORY_BYTES}
        command = [sys.executable, "-I", "-S", pdfium_process.__file__]
        done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True)
        name = display_path(self.path)
        if not self.path.exists() or _version(self.path) != self.version:
            message = f"{name} was changed or removed after it had been checked"
            raise Problem("bad-pdf", message, "wait until it has been saved or copied, and try again")
        if not done.returncode:
            return done.stdout
        if b"Timeout (" in done.stderr:
            message = f"{name} takes longer to read or draw than the limit of {seconds} seconds"
            raise Problem("limit", message, "export it flattened, or as PNG files")
        reason = done.stderr.strip().rpartition(b"\n")[2]
        if reason == b"locked":
            raise self._unusable("is locked with a password", "export it again without one")
        raise self._unusable("has no pages" if reason == b"empty" else "is damaged, or too complex to draw")

    def _unusable(self, fault: str, hint: str = "export or download it again") -> Problem:
        return Problem("bad-pdf", f"{display_path(self.path)} {fault}", hint)


def _version(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
