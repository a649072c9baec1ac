"""Rendering images on every core. Each batch is a small PDF of its own, so memory stays flat."""

from collections.abc import Iterable, Iterator, Mapping

from pnpgen.core.progress import Progress
from pnpgen.core.workers import WorkerPool, cores
from pnpgen.export.folder import ExportFolder, StagedFile
from pnpgen.export.image_jobs import ImageJob
from pnpgen.export.png_files import write_pngs

_BATCH_PIXELS = 10_000_000
_BATCH_IMAGES = 64
_PARALLEL_PIXELS = 30_000_000  # fewer pixels than this are drawn before other processes could start
_PIXELS_AT_ONCE = 250_000_000  # across all workers, at about ten bytes each


def add_pngs(images: Mapping[str, ImageJob], folder: ExportFolder, progress: Progress) -> None:
    """Add each image to `folder` under its name."""
    files = render_pngs(images.values(), folder, progress)
    for name, image in images.items():
        folder.add(name, files[image])


def render_pngs(
    images: Iterable[ImageJob], folder: ExportFolder, progress: Progress
) -> dict[ImageJob, StagedFile]:
    """Render each distinct image as a PNG file, staged in `folder`."""
    distinct = list(dict.fromkeys(images))
    batches = list(_batches(distinct))
    areas = [image.spec.area for image in distinct]
    workers = 1
    if sum(areas) >= _PARALLEL_PIXELS:
        workers = min(cores(), len(batches), _PIXELS_AT_ONCE // max(areas))
    files: list[StagedFile] = []
    hint = "the computer may be short of memory; try a lower --dpi, or fewer cards with --only"
    with WorkerPool(workers, "drawing images", hint) as pool:
        work = ([(image, folder.temporary_path()) for image in batch] for batch in batches)
        for done in pool.map(write_pngs, work):
            files += done
            progress("Drawing images", len(files), len(distinct))
    return dict(zip(distinct, files, strict=True))


def _batches(images: list[ImageJob]) -> Iterator[list[ImageJob]]:
    """Divide the images into batches of one dpi.

    The batches do not depend on the number of cores, so neither does any output.
    """
    batch: list[ImageJob] = []
    area = 0
    for image in images:
        area += image.spec.area
        if batch and (
            area > _BATCH_PIXELS or len(batch) == _BATCH_IMAGES or image.spec.dpi != batch[0].spec.dpi
        ):
            yield batch
            batch, area = [], image.spec.area
        batch.append(image)
    if batch:
        yield batch
