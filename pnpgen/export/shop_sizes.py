"""The print shops' card sizes. Shops pad some sizes, so the pixels are listed rather than calculated."""

from collections.abc import Mapping
from typing import NamedTuple

from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import INCH, MM, Size, parse_size

DPI = 300
_SIZE_TOLERANCE = 0.7 * MM  # so that 70x120mm is taken for the tarot size
_FURTHEST = 0.2  # the share by which a side may change when a deck is laid out again


class Upload(NamedTuple):
    """The pixels that a shop wants for one of its cards, and its name for that product if we know it."""

    pixels: tuple[int, int]
    product: str = ""


class ShopSize(NamedTuple):
    """One of a shop's cards, compared with a piece. `trim` lies the same way up as that piece."""

    name: str
    trim: Size
    pixels: tuple[int, int]
    product: str
    error: float
    """The most by which a side differs from the piece's."""
    share: float
    """The most by which a side differs, as a share of the piece's side."""

    @property
    def fits(self) -> bool:
        return self.error <= _SIZE_TOLERANCE

    @property
    def is_near(self) -> bool:
        """Tell whether a deck that is laid out again at this size is still much the same deck."""
        return self.share <= _FURTHEST


class Shop(NamedTuple):
    """A print shop's requirements.

    `safe` is how far inside the trim text must stay. `uploads` has an entry for each upright size.
    """

    name: str
    safe: float
    uploads: dict[str, Upload]
    shaped: Mapping[str, dict[str, Upload]] = {}
    """The same for round and six-sided cards. A hexagon is uploaded lying on a flat side."""

    def nearest(self, size: Size, cut: Cut) -> "ShopSize | None":
        """Find the card of this shape whose sides differ least from `size`. None if the shop has none."""
        sideways = size.width > size.height
        uploads = self.uploads if cut in ("card", "square") else self.shaped.get(cut, {})
        if sideways and cut != "card":
            return None
        found = []
        for name, upload in uploads.items():
            trim = Size(*parse_size(name)[:: -1 if sideways else 1])
            gaps = [abs(ours - theirs) for ours, theirs in zip(size, trim, strict=True)]
            share = max(gap / side for gap, side in zip(gaps, size, strict=True))
            found.append(ShopSize(name, trim, *upload, max(gaps), share))
        return min(found, key=lambda one: one.share, default=None)


SHOPS = {
    "tgc": Shop(
        "The Game Crafter",
        INCH / 8,
        {
            "poker": Upload((825, 1125), "Poker Deck"),
            "euro-poker": Upload((825, 1125), "Euro Poker Deck"),
            "bridge": Upload((750, 1125), "Bridge Deck"),
            "mini": Upload((600, 825), "Mini Deck"),
            "tarot": Upload((900, 1500), "Tarot Deck"),
            "square": Upload((900, 900), "Euro Square Deck"),
            "jumbo": Upload((1125, 1725), "Jumbo Deck"),
            "1.25x1.75in": Upload((450, 600), "Micro Deck"),
            "1.75x3.5in": Upload((600, 1125), "Domino Deck"),
            "2x3.5in": Upload((675, 1125), "Business Deck"),
            "2.2x3.43in": Upload((750, 1125), "US Game Deck"),
            "2.5x2.5in": Upload((825, 825), "Small Square Deck"),
            "3.5x3.5in": Upload((1125, 1125), "Square Deck"),
        },
        {
            "round": {"3.5in": Upload((1125, 1125), "Circle Deck")},
            "hex": {"3.25x3.75in": Upload((1200, 1050), "Hex Deck")},
        },
    ),
    "mpc": Shop(
        "MakePlayingCards",
        36 * INCH / DPI,
        {
            "poker": Upload((822, 1122), "Blank Poker Cards"),
            "euro-poker": Upload((816, 1110), "Custom Game Cards (63 x 88mm)"),
            "bridge": Upload((747, 1122), "Blank Bridge Cards"),
            "mini": Upload((597, 822)),
            "tarot": Upload((897, 1497), "Blank Tarot Cards"),
            "1.75x3.5in": Upload((597, 1122)),
            "2x3.5in": Upload((672, 1122)),
            "3.5x5.75in": Upload((1122, 1797)),
        },
    ),
}
