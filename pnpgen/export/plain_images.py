"""`export --to png`: an image of each face, at its own size."""

from functools import partial

from pnpgen.core.diagnostics import Problem
from pnpgen.export.cut_pieces import cut_file, for_a_shop
from pnpgen.export.edges import check_for_print
from pnpgen.export.face_images import DeckImages, write_faces
from pnpgen.export.image_jobs import ImageJob, ImageSpec, check_pixels, pixels_of
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.run import ExportPlan


def plan(job: ExportJob) -> ExportPlan:
    if job.options.bleed:
        job = for_a_shop(job)
    check_for_print(job, "only its fronts are written")
    images = {}
    for deck in job.decks:
        try:
            images[deck] = _images(deck, job.options.dpi, job.options.bleed)
        except Problem as problem:
            deck.diagnose(job.report, "error", problem.code, problem.message, problem.hint, "size")
    cut_column = any(drawn.cut_file for drawn in images.values())
    return ExportPlan(job.decks, partial(write_faces, job, images, cut_column=cut_column))


def _images(deck: Deck, dpi: float, bleed: float) -> DeckImages:
    front = deck.pieces[0].front
    pixels = pixels_of(front.size, dpi, bleed)
    check_pixels(deck.component.id, pixels, dpi)
    spec = ImageSpec(dpi, pixels, masked=front.cut in ("round", "hex") and not bleed)
    is_cards = front.cut == "card"
    cut = cut_file(deck, spec.paper) if bleed and not is_cards else b""
    return DeckImages(lambda face, side: ImageJob((face,), spec), is_cards, cut)
