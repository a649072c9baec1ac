"""The print shops' card sizes. Shops pad some sizes, so the pixels are listed rather than calculated."""

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pnpgen.core.diagnostics import Report, plural
from pnpgen.export.edges import check_bleed, check_safe_zone
from pnpgen.export.face_images import ImageJobFactory, Side, write_faces
from pnpgen.export.image_jobs import ImageJob, ImageSpec
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.run import ExportPlan
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import ART_BLEED, Face
from pnpgen.graphics.units import INCH, MM, Size, parse_size

DPI = 300
_SIZE_TOLERANCE = 0.7 * MM  # so that 70x120mm is taken for the tarot size
_UNNOTICED = 0.2 * MM


class Shop(NamedTuple):
    """A print shop's requirements.

    `safe` is how far inside the trim text must stay. `uploads` has the pixels for each upright size.
    """

    name: str
    safe: float
    uploads: dict[str, tuple[int, int]]
    shaped: Mapping[str, dict[str, tuple[int, int]]] = {}
    """The same for round and six-sided cards. A hexagon is uploaded lying on a flat side."""


SHOPS = {
    "tgc": Shop(
        "The Game Crafter",
        INCH / 8,
        {
            "poker": (825, 1125),
            "euro-poker": (825, 1125),
            "bridge": (750, 1125),
            "mini": (600, 825),
            "tarot": (900, 1500),
            "square": (900, 900),
            "jumbo": (1125, 1725),
            "1.25x1.75in": (450, 600),
            "1.75x3.5in": (600, 1125),
            "2x3.5in": (675, 1125),
            "2.2x3.43in": (750, 1125),
            "2.5x2.5in": (825, 825),
            "3.5x3.5in": (1125, 1125),
        },
        {"round": {"3.5in": (1125, 1125)}, "hex": {"3.25x3.75in": (1200, 1050)}},
    ),
    "mpc": Shop(
        "MakePlayingCards",
        36 * INCH / DPI,
        {
            "poker": (822, 1122),
            "euro-poker": (816, 1110),
            "bridge": (747, 1122),
            "mini": (597, 822),
            "tarot": (897, 1497),
            "1.75x3.5in": (597, 1122),
            "2x3.5in": (672, 1122),
            "3.5x5.75in": (1122, 1797),
        },
    ),
}


def plan(job: ExportJob) -> ExportPlan:
    factories = {}
    for deck in job.decks:
        if factory := _image_jobs(SHOPS[job.target], deck, job.report):
            factories[deck] = factory
    write = partial(write_faces, factories, progress=job.progress, paired=job.options.paired_names)
    return ExportPlan(list(factories), write)


def _image_jobs(shop: Shop, deck: Deck, report: Report) -> ImageJobFactory | None:
    """Check a deck against a shop's requirements. None, with a warning, if the shop cannot make it."""
    id_, size = deck.component.id, deck.pieces[0].front.size
    shape, upright = deck.component.cut, Size(*sorted(size))
    uploads = shop.uploads if shape in ("card", "square") else shop.shaped.get(shape, {})
    errors = {
        name: max(abs(ours - theirs) for ours, theirs in zip(upright, parse_size(name), strict=True))
        for name in uploads
    }
    sideways = size.width > size.height
    if shape != "card" and (sideways or min(errors.values(), default=math.inf) > _SIZE_TOLERANCE):
        message = f"{id_} ({plural(deck.count, *deck.noun)}) is left out: only cards go to {shop.name}"
        hint = "pnpgen build prints it, and --to png draws it"
        if shape in shop.shaped:
            hint += f"; the shop's {shape} cards are {' or '.join(uploads)}"
        deck.diagnose(report, "warning", "left-out", message, hint)
        return None
    nearest = min(errors, key=errors.__getitem__)
    trim, pixels = parse_size(nearest), uploads[nearest]
    if errors[nearest] > _SIZE_TOLERANCE:
        message = f"{id_} is left out: its size, {size}, is not among the card sizes known for {shop.name}"
        hint = f"the nearest is {nearest} ({trim}); the sizes are {', '.join(shop.uploads)}"
        deck.diagnose(report, "warning", "shop-size", message, hint, "size")
        return None
    if errors[nearest] > _UNNOTICED:
        message = f"{id_} is {size}, and is centred on the {nearest} card of {shop.name} ({trim})"
        deck.diagnose(report, "note", "shop-size", message, None, "size")

    width, height = trim[::-1] if sideways else trim
    cut = Box((size.width - width) / 2, (size.height - height) / 2, width, height)
    check_safe_zone(deck, cut, shop.safe, shop.name, report)
    if shape in ("card", "square"):
        check_bleed(deck, report)
    deck.check_backs(report, "warning", f"{shop.name} will ask for one")

    # Where a shop's image is larger than pictures bleed, their last pixels are repeated out to its edge.
    across, down = (
        max(0, math.ceil((whole - (side + 2 * ART_BLEED) * DPI / INCH) / 2 - 0.01))
        for whole, side in zip(pixels, upright[::-1] if shape == "hex" else upright, strict=True)
    )
    spec = ImageSpec(DPI, pixels, padding=(across, down))

    def image_job(face: Face, side: Side) -> ImageJob:
        """Make the image job for one face.

        A sideways card's back turns the other way, so that both tops lie along one edge.
        """
        if not (sideways or shape == "hex"):
            return ImageJob((face,), spec)
        return ImageJob((face,), spec, 90 if side == "front" else -90)

    return image_job
