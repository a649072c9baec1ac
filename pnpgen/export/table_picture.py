"""A picture of the table after a replayed deal: each map as it was laid, and then the piles."""

import math
from collections.abc import Callable, Container, Mapping
from functools import cache
from typing import NamedTuple

from pnpgen.core.diagnostics import plural
from pnpgen.graphics.figures import Figure, cut_out, in_rows, on_background, side_by_side, stacked
from pnpgen.graphics.frames import WHITE, Colour, Frame, Item, Stroke, placed
from pnpgen.graphics.geometry import Box, rotation, translation
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import MM, Size
from pnpgen.model.game import Card
from pnpgen.pdf.figure_png import figure_as_png
from pnpgen.simulate.play import UNITS_PER_POINT, Laid
from pnpgen.simulate.replay import CardOnTable, Replay
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_BACKGROUND = Colour(0.89, 0.91, 0.88)
_MAT = Colour(0.97, 0.98, 0.96)
_INK = Colour(0.16, 0.2, 0.18)
_ERROR_INK = Colour(0.72, 0.1, 0.1)
_EDGE = Stroke(Colour(0.35, 0.38, 0.36), 0.8)
_GAP = 10 * MM
_LEAST_WIDTH = 560 * MM
_PAGE_WIDTH = 440 * MM
_PILE_SCALE = 0.6
_LARGEST_CARD = Size(130 * MM, 90 * MM)  # a table with a larger piece in a pile is drawn to one scale
_FAN = 0.3  # how much of a covered card shows
_FANNED = 8  # a larger pile is drawn as a stack
_COVERED = 0.6  # of a card's shorter side, by what lies on it
_STICKING_OUT = 0.3  # of its shorter side, for a card that lies under another
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # clockwise from the top
_MOST_PILES = 150
_MOST_CARRIED = 12
_DPI = 110
_MOST_PIXELS = 4_000


class PlayersView(NamedTuple):
    """What it takes to draw the table as the players see it, rather than with every card turned up."""

    face_down: Container[str]
    """The names of piles and maps."""
    back_of: Callable[[Card], Face]


class _TableDrawer:
    def __init__(
        self, face_of: Callable[[Card], Face], fonts: FontBook, view: PlayersView | None = None
    ) -> None:
        self._fonts = fonts
        self._view = view
        self.card = cache(lambda card: cut_out(face_of(card), _EDGE))

    def _lying_in(self, pile: str, card: Card) -> Figure:
        if self._view and pile in self._view.face_down:
            return cut_out(self._view.back_of(card), _EDGE)
        return self.card(card)

    def words(self, text: str, size: float, colour: Colour = _INK, width: float | None = None) -> Figure:
        set_text = label(self._fonts, text, size, width=width, bold=True, colour=colour)
        return Figure(set_text, set_text.bounds.width, set_text.bounds.height)

    def _on(self, shown: CardOnTable, width: float, height: float) -> Item:
        """What lies on a card that takes up this much room, upright and centred at 0, 0."""
        blocks = [self.card(card) for card in shown.on[:_MOST_CARRIED][::-1]]
        if len(shown.on) > _MOST_CARRIED:
            blocks.append(self.words(f"+{len(shown.on) - _MOST_CARRIED}", 28))
        if self._view:  # only the card's middle is covered, so that its name and text show
            side = _COVERED * min(width, height)
            heap = in_rows(blocks, 2 * side, MM).within(side, side)
        else:
            heap = in_rows(blocks, 0.85 * width, MM).within(0.85 * width, 0.7 * height)
        return placed(heap.item, -heap.width / 2, -heap.height / 2)

    def _centred(self, block: Figure, degrees: float) -> Item:
        return Frame((block.item,), translation(-block.width / 2, -block.height / 2).then(rotation(degrees)))

    def _with_attached(
        self, pile: str, shown: CardOnTable, turns: int, width: float, height: float
    ) -> tuple[Item, Item]:
        """The cards under a card, askew so as to show; and the card with what lies on it. Centred at 0, 0."""
        askew = list(enumerate(shown.under[:3], 1))[::-1]
        under = Frame(tuple(self._centred(self.card(card), 90 * turns + 14 * depth) for depth, card in askew))
        face = self._centred(self._lying_in(pile, shown.card), 90 * turns)
        return under, Frame((face, self._on(shown, width, height)))

    def _sticking_out(self, under: list[Card], turns: int, box: Box, taken: list[Box]) -> Frame | None:
        """The cards under the card in `box`, stepping out on a side that is free. Returns None if none is."""
        cards = [self.card(card) for card in under[:3]]
        for side in range(turns, turns + 4):
            across, down = _SIDES[side % 4]
            items = []
            for depth, card in enumerate(cards, 1):
                width, height = (card.height, card.width) if turns % 2 else (card.width, card.height)
                out = depth * _STICKING_OUT * min(width, height)
                x = box.x + box.width / 2 + across * ((box.width - width) / 2 + out)
                y = box.y + box.height / 2 + down * ((box.height - height) / 2 + out)
                place = Box(x - width / 2, y - height / 2, width, height)
                items.append((placed(self._centred(card, 90 * turns), x, y), place))
            if not any(place.overlap(other, MM) for _, place in items for other in taken if other != box):
                taken += [place for _, place in items]
                return Frame(tuple(item for item, _ in reversed(items)))
        return None

    def island(self, name: str, cards: list[tuple[Laid, CardOnTable]]) -> Figure:
        lengths = ((c.x - c.across, c.y - c.down, 2 * c.across, 2 * c.down) for c, _ in cards)
        boxes = [Box(*(length / UNITS_PER_POINT for length in four)) for four in lengths]
        taken = list(boxes)
        sticking_out = [
            self._sticking_out(shown.under, laid.turns, box, taken) if self._view and shown.under else None
            for (laid, shown), box in zip(cards, boxes, strict=True)
        ]
        whole = Box.union(taken).grown(_GAP)
        beneath, faces, tags = [], [], []
        for (laid, shown), box, out in zip(cards, boxes, sticking_out, strict=True):
            x, y = laid.x / UNITS_PER_POINT - whole.x, laid.y / UNITS_PER_POINT - whole.y
            under, face = self._with_attached(name, shown, laid.turns, box.width, box.height)
            beneath.append(placed(out, -whole.x, -whole.y) if out else placed(under, x, y))
            faces.append(placed(face, x, y))
            if shown.under and not out:
                tag = self._tag(shown.under)
                tags.append(
                    placed(tag.item, x + box.width / 2 - tag.width - MM, y + box.height / 2 - tag.height - MM)
                )
        return Figure(Frame((*beneath, *faces, *tags)), whole.width, whole.height)

    def _tag(self, under: list[Card]) -> Figure:
        """Small copies of the cards under a card, whose neighbours may hide them altogether."""
        small = side_by_side([self.card(card).scaled(0.3) for card in under[:3]], MM)
        tag = stacked([self.words(f"↓ {len(under)}", 10, WHITE), small], MM / 2)
        return on_background(tag, MM, _INK, MM)

    def pile(
        self, name: str, caption: str, cards: list[CardOnTable], caption_size: float, scale: float | None
    ) -> Figure:
        """Draw a small pile fanned and a large one stacked. With no `scale`, it shrinks to one height."""
        fanned = len(cards) <= _FANNED
        items, x, width, height = [], 0.0, 0.0, 0.0
        for shown in _showing(cards)[::-1]:
            block = self.card(shown.card)
            drawn = Frame(self._with_attached(name, shown, 0, block.width, block.height))
            items.append(placed(drawn, x + block.width / 2, block.height / 2))
            width, height = max(width, x + block.width), max(height, block.height)
            x += block.width * _FAN if fanned else MM
        faces = Figure(Frame(tuple(items)), width, height)
        faces = faces.scaled(scale) if scale else faces.within(math.inf, _PILE_SCALE * _LARGEST_CARD.height)
        return stacked([self.words(caption, caption_size), faces], 2 * MM)


def table_figure(
    deal: Replay,
    face_of: Callable[[Card], Face],
    fonts: FontBook,
    titles: Mapping[str, str],
    view: PlayersView | None = None,
) -> Figure:
    """The table for a page, where it is shown small. `titles` has what each pile and map is called."""
    drawer = _TableDrawer(face_of, fonts, view)
    return on_background(_table(deal, drawer, titles, _PAGE_WIDTH, 22), _GAP, _BACKGROUND)


def _table(
    deal: Replay, drawer: _TableDrawer, titles: Mapping[str, str], width: float, caption_size: float
) -> Figure:
    shown_piles = list(deal.piles.items())[:_MOST_PILES]
    pieces = [drawer.card(one.card) for _, cards in shown_piles for one in _showing(cards)]
    scale = _common_scale(pieces, has_maps=bool(deal.maps))
    if scale:  # the picture shrinks to fit its widest piece, and the captions must not
        growth = max(1.0, scale * max(piece.width for piece in pieces) / width)
        width, caption_size = growth * width, growth * caption_size
    maps = []
    for name, cards in deal.maps.items():
        islands: dict[int, list[tuple[Laid, CardOnTable]]] = {}
        for laid, shown in cards:
            islands.setdefault(laid.island, []).append((laid, shown))
        for number, island in islands.items():
            caption = titles.get(name, name) + f" ({number + 1}/{len(islands)})" * (len(islands) > 1)
            maps.append(
                stacked([drawer.words(caption, 1.3 * caption_size), drawer.island(name, island)], 2 * MM)
            )
    width = max([width, *(block.width for block in maps)])
    drawn = {
        name: drawer.pile(
            name, _caption(name, titles.get(name, name), len(cards)), cards, caption_size, scale
        )
        for name, cards in shown_piles
    }
    shared, seats = _seated(drawn, deal, 0.6 * width)
    width = max([width, *(2 * seat.width + 1.1 * _GAP for seat in seats)])  # two seats to a row
    piles = shared + seats
    if len(deal.piles) > _MOST_PILES:
        piles.append(drawer.words(f"and {plural(len(deal.piles) - _MOST_PILES, 'more pile')}", caption_size))
    laid_out = in_rows(maps, width, _GAP)
    if not maps:
        table = in_rows(piles, width, _GAP)
    elif laid_out.width < 0.6 * width:
        table = side_by_side([laid_out, in_rows(piles, width - laid_out.width, _GAP)], _GAP)
    else:
        table = stacked([laid_out, in_rows(piles, width, _GAP)], _GAP)
    return table._replace(width=max(table.width, width))


def _showing(pile: list[CardOnTable]) -> list[CardOnTable]:
    """Return the cards of a pile that are drawn."""
    return pile if len(pile) <= _FANNED else pile[:4]


def _common_scale(pieces: list[Figure], has_maps: bool) -> float | None:
    """Choose one scale for all piles if a large piece lies among others. Maps are at their true size."""
    sizes = {(piece.width, piece.height) for piece in pieces}
    has_large = any(width > _LARGEST_CARD.width or height > _LARGEST_CARD.height for width, height in sizes)
    if not has_large:
        return None
    if has_maps:
        return 1.0
    return _PILE_SCALE if len(sizes) > 1 else None


def _caption(pile: str, title: str, cards: int) -> str:
    """One of a group that holds a single card is "Role 3", with no count."""
    return title if cards == 1 and "[" in pile else f"{title} (×{cards:,})"


def _seated(piles: Mapping[str, Figure], deal: Replay, room: float) -> tuple[list[Figure], list[Figure]]:
    """The shared piles; and, if each player has several, a mat for each player with theirs on it."""
    members: dict[str, list[str]] = {}
    for name in piles:
        members.setdefault(name.partition("[")[0], []).append(name)
    dealt = []
    for group, names in members.items():
        seated = {f"{group}[{player}]" for player in range(deal.players)}
        if set(names) == seated or (group in deal.players_groups and set(names) < seated):
            dealt.append(group)
    if len(dealt) < 2:
        return list(piles.values()), []
    shared = [piles[name] for group, names in members.items() if group not in dealt for name in names]
    seats = []
    for player in range(deal.players):
        if own := [piles[name] for group in dealt if (name := f"{group}[{player}]") in piles]:
            seats.append(on_background(in_rows(own, room, _GAP / 2), _GAP / 4, _MAT, 3 * MM))
    return shared, seats


def table_picture(deal: Replay, title: str, face_of: Callable[[Card], Face], fonts: FontBook) -> bytes:
    """The table as a PNG file."""
    drawer = _TableDrawer(face_of, fonts)
    table = _table(deal, drawer, {}, _LEAST_WIDTH, 15)
    parts = [drawer.words(f"{title}: {deal.setup}, {plural(deal.players, 'player')}", 30, width=table.width)]
    if failure := deal.failure:
        message = f"Fails at line {failure.at.line}: {failure.text}"
        parts.append(drawer.words(message, 20, _ERROR_INK, table.width))
    return figure_as_png(
        on_background(stacked([*parts, table], _GAP), _GAP, _BACKGROUND), _DPI / 72, _MOST_PIXELS
    )
