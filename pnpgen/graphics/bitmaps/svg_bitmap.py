"""An SVG drawing that prints as a bitmap. resvg renders it once the size that it needs is known."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.bitmaps import resvg_process
from pnpgen.graphics.bitmaps.scalable import ScalableBitmap

DEFAULT_FAMILY = "Noto Sans"
_GENERIC_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")


@dataclass(frozen=True)
class SvgBitmap(ScalableBitmap):
    """`source` is SVG content that links to no file."""

    view: tuple[float, float] = (1.0, 1.0)
    """The size of that content, in its own units."""
    fonts: tuple[Path, ...] = ()
    name: str = field(default="", compare=False)

    def render(self, width: int, height: int, seconds: float = limits.SVG_SECONDS) -> bytes:
        """Render the drawing as a PNG file of exactly this size."""
        assert isinstance(self.source, bytes)
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {self.view[0]!r} {self.view[1]!r}" preserveAspectRatio="none">'
            f"{self.source.decode()}</svg>"
        )
        options = {"svg_string": document, "dpi": 96, "skip_system_fonts": True}
        options |= {f"{generic}_family": DEFAULT_FAMILY for generic in _GENERIC_FAMILIES}
        options["font_files"] = [str(font) for font in self.fonts]
        # Without `site`, Python starts in half the time, but has to be told where the library is.
        library = find_spec("resvg_py")
        assert library and library.origin
        job: dict[str, object] = {"options": options, "library": str(Path(library.origin).parents[1])}
        job |= {"seconds": seconds, "memory": limits.SVG_MEMORY_BYTES}
        command = [sys.executable, "-I", "-S", resvg_process.__file__]
        deadline = time.monotonic() + seconds
        done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True)
        if done.returncode and time.monotonic() >= deadline:
            message = f"{self.name} takes longer to draw than the limit of {seconds:g} seconds"
            raise Problem("limit", message, "export it as a PNG")
        if done.returncode:
            raise Problem(
                "bad-image", f"{self.name} is not a usable SVG file: it cannot be drawn", "export it as a PNG"
            )
        return done.stdout
