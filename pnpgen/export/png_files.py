"""Rendering a batch of images to PNG files, through a PDF. Worker processes run this."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PIL import Image

from pnpgen.export.folder import StagedFile, digest_of
from pnpgen.export.image_jobs import ImageJob, ImageSpec
from pnpgen.pdf.document import MAX_DPI, render_pdf
from pnpgen.pdf.raster import rasterise_pages

Batch = list[tuple[ImageJob, Path]]
"""Images of one dpi, each with the file to write."""


def write_pngs(batch: Batch) -> list[StagedFile]:
    dpi = batch[0][0].spec.dpi
    pages = [job.pages() for job, _ in batch]
    pdf = render_pdf([page for each in pages for page in each], max_dpi=max(MAX_DPI, dpi))
    images = rasterise_pages(pdf, dpi)
    for (job, path), each in zip(batch, pages, strict=True):
        image = _assemble(job.spec, islice(images, len(each)))
        if job.spec.for_web:
            image.save(path, "WEBP", quality=88, method=1)
        else:
            image.save(path, "PNG", dpi=(dpi, dpi), compress_level=4)
    return [StagedFile(path, digest_of(path)) for _, path in batch]


def _assemble(spec: ImageSpec, pages: Iterator[Image.Image]) -> Image.Image:
    (width, height), (columns, rows) = spec.pixels, spec.grid
    if spec.grid != (1, 1):
        sheet = Image.new("RGB", (width * columns, height * rows))
        for slot, page in enumerate(pages):
            sheet.paste(page, (slot % columns * width, slot // columns * height))
        return sheet
    image = next(pages)
    if spec.masked:
        image.putalpha(next(pages).convert("L"))
    across, down = spec.padding
    for step in range(across):
        image.paste(image.crop((across, 0, across + 1, height)), (step, 0))
        image.paste(image.crop((width - across - 1, 0, width - across, height)), (width - 1 - step, 0))
    for step in range(down):
        image.paste(image.crop((0, down, width, down + 1)), (0, step))
        image.paste(image.crop((0, height - down - 1, width, height - down)), (0, height - 1 - step))
    return image
