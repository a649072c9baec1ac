"""`export --to tgc` and `mpc`: cards at a print shop's pixels, and every other piece with a cut path."""

import math
from collections.abc import Mapping

from pnpgen.core.diagnostics import Report, listed, plural
from pnpgen.export.component_list import components_csv, list_components
from pnpgen.export.cut_pieces import for_a_shop, with_cut_path
from pnpgen.export.edges import check_bleed, check_safe_zone
from pnpgen.export.face_images import DeckImages, Side, write_faces
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob, ImageSpec
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.run import ExportPlan
from pnpgen.export.shop_sizes import DPI, SHOPS, Shop, ShopSize
from pnpgen.export.whole_game import note_extras, rulebook_pages, write_rulebook
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import ART_BLEED, Face
from pnpgen.graphics.units import INCH, MM, Size

_UNNOTICED = 0.2 * MM


def plan(job: ExportJob) -> ExportPlan:
    job = for_a_shop(job)
    shop, report = SHOPS[job.target], job.report
    images: dict[Deck, DeckImages] = {}
    cards: dict[Deck, ShopSize] = {}
    others: dict[Deck, ShopSize | None] = {}
    for deck in job.decks:
        nearest = shop.nearest(deck.pieces[0].front.size, deck.component.cut)
        if nearest and nearest.fits and not deck.component.dice:
            cards[deck] = nearest
            images[deck] = _as_shop_cards(shop, nearest, deck, report)
        else:
            if nearest and deck.component.cut == "card":
                _warn_of_own_size(shop, nearest, deck, report)
            else:
                others[deck] = nearest
            images[deck] = with_cut_path(deck, DPI, report)
        if deck.component.cut in ("card", "square"):
            check_bleed(deck, report)
    rules = rulebook_pages(job)
    _note_products(shop, cards, report)
    _note_other_pieces(shop, others, report)
    note_extras(job)

    def write(folder: ExportFolder) -> None:
        write_faces(job, images, folder, cut_column=True)
        write_rulebook(job, rules, folder)
        bleeds = [_bleed(cards[deck]) if deck in cards else ART_BLEED for deck in job.decks]
        products = [_product(cards[deck]) if deck in cards else "" for deck in job.decks]
        entries = list_components(job, bleeds, rules)
        folder.write("components.csv", components_csv(entries, [*products, ""] if rules else products))

    with_path = [deck.component.id for deck in job.decks if deck not in cards]
    remark = f"not the shop's cards, so with a cut path: {', '.join(with_path)}" if with_path else ""
    return ExportPlan(job.decks, write, remark=remark, rulebook_pages=len(rules))


def _bleed(card: ShopSize) -> float:
    """Return the least by which a shop's image reaches past its card."""
    sides = zip(sorted(card.pixels), sorted(card.trim), strict=True)
    return min(pixels * INCH / DPI - side for pixels, side in sides) / 2


def _product(card: ShopSize) -> str:
    """Name what to order, with its upright size in both units, since shops list either."""
    size = Size(*sorted(card.trim))
    inches = " × ".join(f"{round(side / INCH, 2):g}" for side in size)
    return f"{card.product or 'cards'}, {inches} in ({size})"


def _note_products(shop: Shop, cards: Mapping[Deck, ShopSize], report: Report) -> None:
    decks: dict[str, list[str]] = {}
    for deck, card in cards.items():
        decks.setdefault(_product(card), []).append(deck.component.id)
    if decks:
        orders = "; ".join(f"{listed(names)} as {product}" for product, names in decks.items())
        hint = "these names and sizes are second-hand, so compare them with the shop's page"
        report.note("shop-product", f"at {shop.name}, order {orders}", hint=hint)


def _note_other_pieces(shop: Shop, others: Mapping[Deck, ShopSize | None], report: Report) -> None:
    """Name in one note the tokens, dice, boards and boxes, each given with the shop's nearest card."""
    if not others:
        return
    names = listed([f"{deck.component.id} ({plural(deck.count, *deck.noun)})" for deck in others])
    message = f"not cards of {shop.name}, so written at their own size, with bleed and a cut path: {names}"
    hint = "order them apart from the decks; components.csv has their sizes"
    for deck, card in others.items():
        if card and card.is_near and not deck.component.dice:
            hint += f"; {deck.component.id} would be a card with size: {card.name}"
    report.note("shop-size", message, next(iter(others)).component.at, hint=hint)


def _warn_of_own_size(shop: Shop, nearest: ShopSize, deck: Deck, report: Report) -> None:
    part = deck.component
    written = "so it is written at its own size, with bleed and a cut path"
    message = f"{part.id} is {part.size}, which is not among the card sizes known for {shop.name}, {written}"
    cure = "and --nearest-size lays it out at that" if nearest.is_near else "too far off for --nearest-size"
    hint = f"the nearest is {nearest.name} ({nearest.trim}), {cure}; the sizes are {', '.join(shop.uploads)}"
    deck.diagnose(report, "warning", "shop-size", message, hint, "size")
    check_safe_zone(deck, Box(0, 0, *part.size), shop.safe, shop.name, report)
    deck.check_backs(report, "note", "only its fronts are written")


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
