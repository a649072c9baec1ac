"""Pieces as a shop prints and cuts them: with bleed, with no printed lines, and with a cut path."""

import math
from dataclasses import replace

from pnpgen.core.diagnostics import Report
from pnpgen.export.face_images import DeckImages
from pnpgen.export.image_jobs import ImageJob, ImageSpec, highest_dpi
from pnpgen.export.job import Deck, ExportJob
from pnpgen.graphics.cut_paths import cut_svg
from pnpgen.graphics.geometry import translation
from pnpgen.graphics.pieces import ART_BLEED, Piece
from pnpgen.graphics.units import INCH, Size


def for_a_shop(job: ExportJob) -> ExportJob:
    """Copy a job, with bleed in place of each box's lines, and with two sides to each standee."""
    return replace(job, decks=[_deck_for_a_shop(deck) for deck in job.decks])


def _deck_for_a_shop(deck: Deck) -> Deck:
    is_backless_standee = deck.component.cut == "standee" and not deck.is_two_sided
    pieces = [_piece_for_a_shop(piece) for piece in deck.pieces]
    return replace(deck, pieces=pieces, one_back=deck.one_back and not is_backless_standee)


def _piece_for_a_shop(piece: Piece) -> Piece:
    front = piece.front
    if front.unlined:
        return replace(piece, front=replace(front, frame=front.unlined))
    return replace(piece, back=piece.back or front) if front.cut == "standee" else piece


def cut_file(deck: Deck, paper: Size) -> bytes:
    """Write an SVG of the size `paper`, with the deck's cut path in its centre."""
    front = deck.pieces[0].front
    centred = translation((paper.width - front.size.width) / 2, (paper.height - front.size.height) / 2)
    return cut_svg(paper, [front.cut_path.placed(centred)])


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
    cut = cut_file(deck, spec.paper)
    return DeckImages(lambda face, side: ImageJob((face,), spec), deck.component.cut == "card", cut)
