"""`export --to tgc` and `mpc`: cards at a print shop's pixels, and every other piece with a cut path."""

import math
from functools import partial

from pnpgen.core.diagnostics import Report, plural
from pnpgen.export.cut_pieces import with_cut_path
from pnpgen.export.edges import check_bleed, check_safe_zone
from pnpgen.export.face_images import DeckImages, Side, write_faces
from pnpgen.export.image_jobs import ImageJob, ImageSpec
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.run import ExportPlan
from pnpgen.export.shop_sizes import DPI, SHOPS, Shop, ShopSize
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import ART_BLEED, Face
from pnpgen.graphics.units import INCH, MM

_UNNOTICED = 0.2 * MM


def plan(job: ExportJob) -> ExportPlan:
    shop, report = SHOPS[job.target], job.report
    images = {}
    for deck in job.decks:
        nearest = shop.nearest(deck.pieces[0].front.size, deck.component.cut)
        if nearest and nearest.fits and not deck.component.dice:
            images[deck] = _as_shop_cards(shop, nearest, deck, report)
        else:
            _report_own_size(shop, nearest, deck, report)
            images[deck] = with_cut_path(deck, DPI, report)
        if deck.component.cut in ("card", "square"):
            check_bleed(deck, report)
    _note_extras(job)
    others = [deck.component.id for deck, drawn in images.items() if drawn.cut_file]
    remark = f"not the shop's cards, so with a cut path: {', '.join(others)}" if others else ""
    return ExportPlan(job.decks, partial(write_faces, job, images, cut_column=True), remark=remark)


def _report_own_size(shop: Shop, nearest: ShopSize | None, deck: Deck, report: Report) -> None:
    """Say that a deck is none of the shop's cards. Only for cards is that a surprise, and so a warning."""
    part = deck.component
    written = "so it is written at its own size, with bleed and a cut path"
    if nearest is None or part.cut != "card":
        message = f"{part.id} ({plural(deck.count, *deck.noun)}) is not a card of {shop.name}, {written}"
        hint = "order it apart from the decks"
        if nearest and nearest.is_near:
            hint += f", or make it a card with size: {nearest.name}"
        deck.diagnose(report, "note", "shop-size", message, hint)
        return
    message = f"{part.id} is {part.size}, which is not among the card sizes known for {shop.name}, {written}"
    cure = "and --nearest-size lays it out at that" if nearest.is_near else "too far off for --nearest-size"
    hint = f"the nearest is {nearest.name} ({nearest.trim}), {cure}; the sizes are {', '.join(shop.uploads)}"
    deck.diagnose(report, "warning", "shop-size", message, hint, "size")
    check_safe_zone(deck, Box(0, 0, *part.size), shop.safe, shop.name, report)
    deck.check_backs(report, "note", "only its fronts are written")


def _note_extras(job: ExportJob) -> None:
    """Name the extras, if they are all that an export of the game lacks."""
    written = {deck.component.id for deck in job.decks}
    missing = [part for part in job.game.components.values() if part.count and part.id not in written]
    if missing and all(part.extra for part in missing):
        names = [part.id for part in missing]
        message = f"extras are exported only when they are named: {', '.join(names)}"
        hint = f'for everything, add --only "count > 0" --only {",".join(names)}'
        job.report.note("left-out", message, missing[0].spans.get("extra"), hint=hint)


def _as_shop_cards(shop: Shop, card: ShopSize, deck: Deck, report: Report) -> DeckImages:
    """Check a deck against one of a shop's cards, and plan its images."""
    size, shape = deck.component.size, deck.component.cut
    if card.error > _UNNOTICED:
        where = f"the {card.name} card of {shop.name} ({card.trim})"
        message = f"{deck.component.id} is {size}, and is centred on {where}"
        deck.diagnose(report, "note", "shop-size", message, None, "size")
    cut = Box((size.width - card.trim.width) / 2, (size.height - card.trim.height) / 2, *card.trim)
    check_safe_zone(deck, cut, shop.safe, shop.name, report)
    deck.check_backs(report, "warning", f"{shop.name} will ask for one")

    is_turned = size.width > size.height or shape == "hex"
    # Where a shop's image is larger than pictures bleed, their last pixels are repeated out to its edge.
    across, down = (
        max(0, math.ceil((whole - (side + 2 * ART_BLEED) * DPI / INCH) / 2 - 0.01))
        for whole, side in zip(card.pixels, size[::-1] if is_turned else size, strict=True)
    )
    spec = ImageSpec(DPI, card.pixels, padding=(across, down))

    def image_job(face: Face, side: Side) -> ImageJob:
        """Make the image job for one face.

        A sideways card's back turns the other way, so that both tops lie along one edge.
        """
        if not is_turned:
            return ImageJob((face,), spec)
        return ImageJob((face,), spec, 90 if side == "front" else -90)

    return DeckImages(image_job, fills_slots=True)
