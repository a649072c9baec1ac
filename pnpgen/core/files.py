"""Writing files so that a failure leaves the last output whole."""

import errno
import os
import re
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pnpgen.core.diagnostics import Problem, display_path

Content = bytes | Callable[[BinaryIO], None]
"""A file's bytes, or a function that writes them."""
MANIFEST = ".pnpgen-export.json"
"""The list of pnpgen's own files, in a folder that it replaces as a whole."""
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
"""The names that no file may have on Windows."""


def temporary_beside(path: Path) -> Path:
    """Return a hidden, unused name in the same folder, from which a rename to `path` is atomic."""
    return path.with_name(f".pnpgen-{uuid.uuid4().hex[:12]}.part")


def write_atomic(path: Path, data: bytes) -> None:
    write_together({path: data})


def write_together(files: Mapping[Path, Content]) -> None:
    """Write every file under a temporary name, and only then move each into place."""
    temporary = {path: temporary_beside(path) for path in files}
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with temporary[path].open("xb") as file:
                write_content(file, content)
                file.flush()
                os.fsync(file.fileno())
        for path in files:
            temporary[path].replace(path)
    except OSError as error:
        raise write_failure(path, error) from error
    finally:
        for part in temporary.values():
            with suppress(OSError):
                part.unlink()


def write_content(file: BinaryIO, content: Content) -> None:
    if isinstance(content, bytes):
        file.write(content)
    else:
        content(file)


def write_failure(path: Path, error: OSError) -> Problem:
    """Return the error that says why `path` could not be written."""
    reason = error.strerror or str(error)
    hint = None
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        reason = "the disk is full"
        hint = "free some room, or write elsewhere with --out"
    elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        reason = "it is locked or read-only"
        hint = "if it is open in a viewer, close it there and try again"
    elif error.errno == errno.ELOOP:
        reason = "a link in its path leads back to itself"
        hint = "remove that link, or use --out"
    elif isinstance(error, FileExistsError | NotADirectoryError):
        reason = "a file stands where its folder should be"
    return Problem("write", f"cannot write {display_path(path)}: {reason}; what was there is unchanged", hint)


def output_folder(out: Path, *names: str) -> Path:
    """Return a folder under `out`: by its real path, if `out` or a folder in it is a link.

    It is an error if `names` or a link leads outside `out`.
    """
    folder = out.joinpath(*names)
    try:
        with suppress(FileNotFoundError):
            folder.stat()  # `resolve` reports a loop of links differently in each version of Python
    except OSError as error:
        raise write_failure(folder, error) from error
    if not folder.resolve().is_relative_to(out.resolve()):
        message = f"{display_path(folder)} leads outside {display_path(out)}"
        raise Problem("path", message, "remove that link, or use --out")
    apparent = Path(os.path.normpath(out.parent.resolve().joinpath(out.name, *names)))
    return folder if folder.resolve() == apparent else folder.resolve()


def remove_own_pdf(path: Path) -> None:
    """Remove an outdated PDF, provided that it is one that pnpgen wrote."""
    try:
        if path.is_file() and not path.is_symlink() and _is_own_pdf(path):
            path.unlink()
    except OSError as error:
        raise write_failure(path, error) from error


def _is_own_pdf(path: Path) -> bool:
    """Tell whether pnpgen wrote a PDF. It is read in overlapping blocks, since it may be very large."""
    with path.open("rb") as file:
        last = b""
        while block := file.read(1 << 20):
            if b"/Creator (pnpgen)" in last + block:
                return True
            last = block[-32:]
    return False
