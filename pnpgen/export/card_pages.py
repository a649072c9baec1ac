"""PDF files with one face on each page, for print shops that do their own imposition."""

from functools import partial
from typing import BinaryIO, Literal

from pnpgen.export.edges import check_for_print
from pnpgen.export.face_images import Side
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.quote import write_quote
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
            sides: list[Side] = ["front", "back"] if deck.is_two_sided else ["front"]
            files = {f"{side}s/": [side] for side in sides} if job.options.split else {"": sides}
            for subfolder, shown in files.items():
                folder.write(f"{subfolder}{deck.name}.pdf", partial(_write_pages, job, deck, shown))
        write_quote(job, folder)

    return ExportPlan(job.decks, write)


def _write_pages(job: ExportJob, deck: Deck, sides: list[Side], file: BinaryIO) -> None:
    """Write these sides of every copy in turn. A missing back is a blank page."""
    size, bleed = deck.pieces[0].front.size, job.options.bleed
    trim = Box(bleed, bleed, *size)
    whole = trim.grown(bleed)
    pages = []
    for piece in deck.pieces:
        faces = [piece.front if side == "front" else piece.back for side in sides]
        frames = [placed(face.frame, bleed, bleed) if face else Frame(()) for face in faces]
        for number, frame in enumerate(frames * piece.count):
            bookmarks = () if number else (deck.title_of(piece) or piece.id,)
            pages.append(Page(Size(whole.width, whole.height), frame, bookmarks, trim, whole))
    flip: Literal["long", "short"] = "short" if size.width > size.height else "long"
    duplex = flip if len(sides) == 2 else None
    write_pdf(pages, file, title=deck.title, lang=deck.lang, duplex=duplex, progress=job.progress)
