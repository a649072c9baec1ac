"""PDF files with one face on each page, for print shops that do their own imposition."""

from functools import partial
from typing import BinaryIO, Literal

from pnpgen.export.cut_pieces import cut_file, for_a_shop
from pnpgen.export.edges import check_for_print
from pnpgen.export.face_images import Side
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.quote import write_quote
from pnpgen.export.run import ExportPlan
from pnpgen.export.whole_game import note_extras, rulebook_pages, write_rulebook
from pnpgen.graphics.frames import Frame, placed
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.pdf.document import write_pdf


def plan(job: ExportJob) -> ExportPlan:
    job = for_a_shop(job)
    check_for_print(job, "that side stays blank")
    note_extras(job)
    rules = rulebook_pages(job)

    def write(folder: ExportFolder) -> None:
        for deck in job.decks:
            sides: list[Side] = ["front", "back"] if deck.is_two_sided else ["front"]
            files = {f"{side}s/": [side] for side in sides} if job.options.split else {"": sides}
            for subfolder, shown in files.items():
                folder.write(f"{subfolder}{deck.name}.pdf", partial(_write_pages, job, deck, shown))
            if deck.component.cut != "card":
                folder.write(f"cut/{deck.name}.svg", cut_file(deck, _page_size(job, deck)))
        write_rulebook(job, rules, folder)
        write_quote(job, rules, folder)

    return ExportPlan(job.decks, write, rulebook_pages=len(rules))


def _page_size(job: ExportJob, deck: Deck) -> Size:
    return Size(*(side + 2 * job.options.bleed for side in deck.pieces[0].front.size))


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
            pages.append(Page(_page_size(job, deck), frame, bookmarks, trim, whole))
    flip: Literal["long", "short"] = "short" if size.width > size.height else "long"
    duplex = flip if len(sides) == 2 else None
    write_pdf(pages, file, title=deck.title, lang=deck.lang, duplex=duplex, progress=job.progress)
