"""Small pictures as `data:` addresses. The page shows them only as images, in which no script can run."""

import base64
import io
from functools import lru_cache
from pathlib import Path

from pnpgen.core import limits
from pnpgen.graphics.bitmaps.reading import decode, open_bitmap
from pnpgen.graphics.geometry import Outline, extent
from pnpgen.preview.card_views import svg_path
from pnpgen.resources import file_version, read_bytes

_SVG_BYTES_TO_A_PIXEL = 2_000  # of the thumbnail's side; a larger drawing is offered by its name alone


def svg_address(svg: bytes) -> str:
    return _address("svg+xml", svg)


def outline_address(outline: Outline) -> str:
    view = " ".join(f"{number:.2f}" for number in extent(outline))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}"><path d="{svg_path(outline)}"/></svg>'
    return svg_address(svg.encode())


def picture_thumbnail(path: Path, pixels: int) -> str | None:
    """Return a picture that is at most so many pixels across and down, or None if it cannot be read."""
    return _thumbnail(path, pixels, file_version(path))


@lru_cache(maxsize=1024)
def _thumbnail(path: Path, pixels: int, version: object) -> str | None:
    try:
        if path.suffix.lower() == ".svg":
            return svg_address(read_bytes(path, pixels * _SVG_BYTES_TO_A_PIXEL))
        data = read_bytes(path, limits.ASSET_FILE_BYTES)
        with open_bitmap(data) as unread:
            if unread.width * unread.height > limits.IMAGE_PIXELS:
                return None
        image = decode(data, (pixels, pixels))
        image.thumbnail((pixels, pixels))
    except Exception:  # decoders raise whatever a damaged file happens to cause
        return None
    image.save(stored := io.BytesIO(), "WEBP", quality=85, method=0)
    return _address("webp", stored.getvalue())


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
