"""The files for a cutting machine: an SVG, a DXF, or a PNG with a clear background."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob, ImageSpec, pixels_of
from pnpgen.export.render_pool import add_pngs
from pnpgen.graphics.cut_paths import CutPath, CutSheet, cut_svg
from pnpgen.graphics.dxf import cut_dxf
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.pieces import Face
from pnpgen.model.printing import Cutter

_DPI = 300


@contextmanager
def staged_cut_files(
    path: Path, by_pdf: Mapping[str, Sequence[CutSheet]], cutter: Cutter, report: Report, progress: Progress
) -> Iterator[list[list[Path]]]:
    """Make the cut files of each PDF, which is given by its name, and yield their paths.

    They replace the last build's in the folder at `path` only if the block ends without an error.
    """
    with ExportFolder(path, report) as folder:
        names = [_add_files(pdf, sheets, cutter, folder, progress) for pdf, sheets in by_pdf.items()]
        folder.check_targets()
        yield [[path / name for name in of_pdf] for of_pdf in names]
        folder.commit()


def _add_files(
    pdf: str, sheets: Sequence[CutSheet], cutter: Cutter, folder: ExportFolder, progress: Progress
) -> list[str]:
    if cutter == "cricut":
        images = {f"{pdf}-{one.name}.png": _image(one, one.picture) for one in sheets if one.picture}
        add_pngs(images, folder, progress)
        return list(images)
    writers = {"dxf": cut_dxf, "svg": cut_svg} if cutter == "silhouette" else {"svg": cut_svg}
    names = []
    for sheet in sheets:
        for ending, write in writers.items():
            names.append(f"{sheet.name}.{ending}")
            folder.write(names[-1], write(sheet.size, sheet.paths))
    return names


def _image(sheet: CutSheet, picture: Frame) -> ImageJob:
    outline = tuple(segment for path in sheet.paths for segment in path.outline)
    face = Face(sheet.size, "box", picture, net=CutPath(outline))
    return ImageJob((face,), ImageSpec(_DPI, pixels_of(sheet.size, _DPI), masked=True))
