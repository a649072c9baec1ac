"""Embedding bitmaps. JPEG and PNG data passes through where it can; the rest is prepared on every core."""

import io
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image

from pnpgen.core.progress import Progress
from pnpgen.core.workers import cores
from pnpgen.graphics.bitmaps import png
from pnpgen.graphics.bitmaps.reading import decode, is_as_stored, open_bitmap
from pnpgen.graphics.bitmaps.scalable import ScalableBitmap
from pnpgen.graphics.frames import Bitmap
from pnpgen.pdf import MAX_DPI
from pnpgen.pdf.derived import PagePixels, file_of
from pnpgen.pdf.file import StreamedDocument
from pnpgen.pdf.pixels import low_ink, spread_colours

_TOLERANCE = 1.1  # art a little over the usual cap is not worth resampling
_PIXELS_AT_ONCE = 100_000_000  # across all threads, at up to 30 bytes each
_JPEG_QUALITY = 92
_MAX_JPEG_SIDE = 65_500
_IMAGE = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8}
_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


class _Job(NamedTuple):
    bitmap: Bitmap
    faint: bool
    size: tuple[int, int]
    jpeg_quality: int | None
    page_pixels: PagePixels


class _Encoded(NamedTuple):
    """An image's stream, and the entries of its dictionary that say how to read it."""

    content: bytes
    entries: dict[str, Any]


def write_images(
    document: StreamedDocument,
    images: Mapping[str, tuple[Bitmap, bool, float]],
    max_dpi: float,
    jpeg_quality: int | None,
    page_pixels: PagePixels,
    progress: Progress,
) -> None:
    """Write each named image: a bitmap, whether it is faint, and its greatest width in points."""
    jobs = [
        _Job(bitmap, faint, _size(bitmap, width, max_dpi), jpeg_quality, page_pixels)
        for bitmap, faint, width in images.values()
    ]
    with closing(_encode_all(jobs)) as encoded:
        for done, (name, (image, mask)) in enumerate(zip(images, encoded, strict=True), 1):
            reference = mask and document.write_stream(mask.content, _IMAGE | mask.entries)
            document.write_stream(image.content, _IMAGE | image.entries | {"SMask": reference}, name)
            progress("Placing pictures", done, len(jobs))


def _size(bitmap: Bitmap, points_wide: float, max_dpi: float) -> tuple[int, int]:
    scale = points_wide / 72 * max_dpi / bitmap.width
    if scale * (_TOLERANCE if max_dpi >= MAX_DPI else 1) >= 1:
        return bitmap.width, bitmap.height
    return round(bitmap.width * scale) or 1, round(bitmap.height * scale) or 1


def _encode_all(jobs: list[_Job]) -> Generator[tuple[_Encoded, _Encoded | None]]:
    """Encode the pictures on several threads, and yield them in order.

    Only a few wait in memory at a time.
    """
    sizes = (
        job.size if isinstance(job.bitmap, ScalableBitmap) else (job.bitmap.width, job.bitmap.height)
        for job in jobs
    )
    threads = min(cores(), _PIXELS_AT_ONCE // max(width * height for width, height in sizes) or 1)
    pool = ThreadPoolExecutor(threads)
    queued: deque[Future[tuple[_Encoded, _Encoded | None]]] = deque()
    try:
        for job in jobs:
            queued.append(pool.submit(_encode, job))
            if len(queued) > threads + 1:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=4)  # previews and exports draw a few cards at a time, which may share a large background
def _encode(job: _Job) -> tuple[_Encoded, _Encoded | None]:
    """Encode a picture's colours, and its mask if it has one."""
    bitmap, faint, size, jpeg_quality, page_pixels = job
    data = file_of(bitmap, size, page_pixels)
    with open_bitmap(data) as file:
        is_jpeg = file.format in ("JPEG", "MPO")
        original = None
        if not faint and size == file.size and is_as_stored(file, data):
            original = _jpeg_stream(data, file) if is_jpeg else _png_stream(data)
    if original and not jpeg_quality:
        return original, None
    image = decode(data, size).resize(size, Image.Resampling.LANCZOS, reducing_gap=2.0)
    alpha = None
    if image.mode == "RGBA":
        alpha = image.getchannel("A")
        image = spread_colours(image)
    if faint:
        image = low_ink(image, alpha)
    choices = []
    if original:
        choices.append(original)
    elif not is_jpeg:
        choices.append(_lossless(image))
    if (jpeg_quality or is_jpeg) and max(size) <= _MAX_JPEG_SIDE:
        choices.append(_jpeg(image, jpeg_quality or _JPEG_QUALITY))
    smallest = min(choices or [_lossless(image)], key=lambda choice: len(choice.content))
    return smallest, _lossless(alpha) if alpha and alpha.getextrema() != (255, 255) else None


def _jpeg(image: Image.Image, quality: int) -> _Encoded:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, subsampling="4:4:4" if quality >= 90 else "4:2:0")
    return _jpeg_stream(file.getvalue(), image)


def _jpeg_stream(data: bytes, image: Image.Image) -> _Encoded:
    space = _SPACES[len(image.getbands())]
    return _Encoded(
        data, {"Width": image.width, "Height": image.height, "ColorSpace": space, "Filter": "/DCTDecode"}
    )


def _lossless(image: Image.Image) -> _Encoded:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    encoded = _png_stream(file.getvalue())
    assert encoded is not None
    return encoded


def _png_stream(data: bytes) -> _Encoded | None:
    if (rows := png.plain_rows(data)) is None:
        return None
    width, height = rows.size
    space = _SPACES[rows.channels]
    if rows.palette:
        space = f"[/Indexed /DeviceRGB {len(rows.palette) // 3 - 1} <{rows.palette.hex()}>]"
    predictor = f"<< /Predictor 15 /Colors {rows.channels} /Columns {width} >>"
    entries = {"Width": width, "Height": height, "ColorSpace": space}
    return _Encoded(rows.compressed, entries | {"Filter": "/FlateDecode", "DecodeParms": predictor})
