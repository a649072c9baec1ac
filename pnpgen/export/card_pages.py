"""PDF files with one face on each page, for print shops that do their own imposition."""

from functools import partial
from typing import BinaryIO, Literal

from pnpgen.core.progress import Progress
from pnpgen.export.edges import check_for_print
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.run import ExportPlan
from pnpgen.graphics.frames import Frame, placed
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.pdf.document import write_pdf


def plan(job: ExportJob) -> ExportPlan:
    check_for_print(job, "that side stays blank")

    def write(folder: ExportFolder) -> None:
        for deck in job.decks:
            folder.write(f"{deck.name}.pdf", partial(_write_pages, deck, job.options.bleed, job.progress))

    return ExportPlan(job.decks, write)


def _write_pages(deck: Deck, bleed: float, progress: Progress, file: BinaryIO) -> None:
    """Write every copy's front, each followed by its back if any card of the deck has one."""
    size = deck.pieces[0].front.size
    trim = Box(bleed, bleed, *size)
    whole = trim.grown(bleed)
    two_sided = any(piece.back for piece in deck.pieces)
    pages = []
    for piece in deck.pieces:
        faces = (piece.front, piece.back) if two_sided else (piece.front,)
        frames = [placed(face.frame, bleed, bleed) if face else Frame(()) for face in faces]
        for number, frame in enumerate(frames * piece.count):
            bookmarks = () if number else (deck.title_of(piece) or piece.id,)
            pages.append(Page(Size(whole.width, whole.height), frame, bookmarks, trim, whole))
    flip: Literal["long", "short"] = "short" if size.width > size.height else "long"
    duplex = flip if two_sided else None
    write_pdf(pages, file, title=deck.title, lang=deck.lang, duplex=duplex, progress=progress)
