"""Pieces that are none of a shop's cards: images at their own size with bleed, and a cut path."""

import math
from dataclasses import replace

from pnpgen.core.diagnostics import Report
from pnpgen.export.face_images import DeckImages, Side
from pnpgen.export.image_jobs import ImageJob, ImageSpec, highest_dpi
from pnpgen.export.job import Deck
from pnpgen.graphics.cut_paths import cut_svg
from pnpgen.graphics.geometry import translation
from pnpgen.graphics.pieces import ART_BLEED, Face
from pnpgen.graphics.units import INCH, Size


def with_cut_path(deck: Deck, dpi: int, report: Report) -> DeckImages:
    """Plan a deck's images, and an SVG of exactly their size. One that is too large gets a lower dpi."""
    front = deck.pieces[0].front
    bled = Size(*(side + 2 * ART_BLEED for side in front.size))
    if (highest := highest_dpi(bled)) < dpi:
        message = f"{deck.component.id} is drawn at {highest} dpi: at {dpi} its image would be past the limit"
        hint = "--to pdf keeps its text and shapes sharp"
        deck.diagnose(report, "warning", "low-resolution", message, hint, "size")
        dpi = highest
    # Rounding down leaves no pixel beyond the bleed of a picture.
    across, down = (math.floor(side * dpi / INCH + 1e-6) for side in bled)
    spec = ImageSpec(dpi, (across, down))
    paper = Size(across * INCH / dpi, down * INCH / dpi)
    centred = translation((paper.width - front.size.width) / 2, (paper.height - front.size.height) / 2)

    def image_job(face: Face, side: Side) -> ImageJob:
        return ImageJob((replace(face, frame=face.unlined) if face.unlined else face,), spec)

    cut_file = cut_svg(paper, [front.cut_path.placed(centred)])
    return DeckImages(image_job, deck.component.cut == "card", cut_file)
