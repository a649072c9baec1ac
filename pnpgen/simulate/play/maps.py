"""Cards laid edge to edge by matching symbols. Lengths are whole numbers, so edges meet exactly."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.values import as_text
from pnpgen.graphics.units import Size

EDGES = ("top", "right", "bottom", "left")
UNITS_PER_POINT = 100
_OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Tile(NamedTuple):
    """Half a card's width and height, and its symbols, each with the number of its edge."""

    across: int
    down: int
    symbols: tuple[tuple[int, str], ...]


class Laid(NamedTuple):
    """A card in a map: its centre, half its extent as it lies, and its clockwise quarter turns."""

    piece: int
    island: int
    x: int
    y: int
    across: int
    down: int
    turns: int
    beside: int | None
    """The piece that it was laid against, and the symbol that joins them."""
    symbol: str


Opening = tuple[int, str, int, int, int, int]
"""A symbol that nothing has been laid against: its island, itself, x, y, the way it faces, and its piece."""


class CardMap(NamedTuple):
    cards: tuple[Laid, ...] = ()
    openings: tuple[Opening, ...] = ()
    islands: int = 0


EMPTY = CardMap()


def tile(size: Size, symbols: Any, field: str) -> Tile:
    if symbols == "":
        symbols = {}
    if not isinstance(symbols, Mapping):
        hint = "give a symbol for some of the edges, as in {top: star, left: moon}"
        raise Problem("setup-map", f'{field} is "{as_text(symbols)[:40]}", which names no edges', hint)
    for edge in symbols:
        if edge not in EDGES:
            raise Problem("setup-map", f'{field} has no edge called "{edge}"', did_you_mean(edge, EDGES))
    marked = ((number, as_text(symbols.get(edge))) for number, edge in enumerate(EDGES))
    across, down = (round(side * UNITS_PER_POINT / 2) for side in size)
    return Tile(across, down, tuple(pair for pair in marked if pair[1]))


def _find_place(layout: CardMap, piece: int, card: Tile) -> tuple[Laid, int, int]:
    """Find the first place in which a card fits.

    Returns that place, the index of the opening that it closes, and the number of places tried.
    """
    tried = 0
    for index, (island, wanted, at_x, at_y, facing, beside) in enumerate(layout.openings):
        for edge, symbol in card.symbols:
            if symbol != wanted:
                continue
            tried += 1
            turns = (facing + 2 - edge) % 4
            across, down = (card.down, card.across) if turns % 2 else (card.across, card.down)
            step_x, step_y = _OUTWARDS[facing]
            x, y = at_x + step_x * across, at_y + step_y * down
            for other in layout.cards:
                overlaps = abs(other.x - x) < other.across + across and abs(other.y - y) < other.down + down
                if overlaps and other.island == island:
                    break
            else:
                return Laid(piece, island, x, y, across, down, turns, beside, symbol), index, tried
    return Laid(piece, layout.islands, 0, 0, card.across, card.down, 0, None, ""), -1, tried


def lay(layout: CardMap, piece: int, card: Tile) -> tuple[CardMap, int]:
    """Return the layout with one more card, and how many cards and symbols had to be looked at."""
    laid, closed, tried = _find_place(layout, piece, card)
    _, island, x, y, across, down, turns, _, _ = laid
    openings = list(layout.openings)
    joined = (openings.pop(closed)[4] + 2) % 4 if closed >= 0 else None
    for edge, symbol in card.symbols:
        if (facing := (edge + turns) % 4) != joined:
            step_x, step_y = _OUTWARDS[facing]
            openings.append((island, symbol, x + step_x * across, y + step_y * down, facing, piece))
    if island < layout.islands - 1:
        openings.sort(key=lambda opening: opening[0])
    islands = layout.islands + 1 if closed < 0 else layout.islands
    grown = CardMap((*layout.cards, laid), tuple(openings), islands)
    return grown, len(openings) + tried * len(layout.cards)
