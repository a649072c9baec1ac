"""Where everything lies in the room, at the largest scale that leaves space to play.

The seats are along the top, and the hand and the main buttons along the bottom. Between them, the stocks are
at the left, and the boards in the playing area at the right. Lengths are in the room's own units.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from pnpgen.core.diagnostics import Problem
from pnpgen.export.vtt.stocks import Stock
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, Size, millimetres

ROOM = Size(1600, 1000)
RIM = 4  # of a holder, round its pieces
MAIN_BUTTONS = 3

_GAP = 10
_SEAT = Size(130, 32)
_MAIN_BUTTON = Size(150, 32)
_BUTTON = Size(62, 22)
_TITLE = Size(200, 22)  # a longer title is cut short, unless its stock is wider
_LETTER_WIDTH = 8  # in a title; a Chinese character takes two
_LEAST_HAND = MAIN_BUTTONS * (_MAIN_BUTTON.height + RIM)
_MOST_SCALE = 1.7 / MM  # a poker card is then about as large as the program's own cards
_LEAST_PIECE = 8  # a smaller piece cannot be picked up
_LEAST_PLAY_WIDTH = 800
_STEP = 0.96
_MOST_STACKS = (1000, 30, 8, 1)
_WORTH_SPREADING = 0.7  # the share of the best scale that must remain with more stacks


class Place(NamedTuple):
    """A stock with a box for each of its stacks and buttons."""

    stock: Stock
    title: Box | None
    cells: list[Box]
    buttons: list[Box]

    @property
    def bounds(self) -> Box:
        return Box.union([*self.cells, *self.buttons, *([self.title] if self.title else [])])

    def moved(self, across: float, down: float) -> "Place":
        def move(box: Box) -> Box:
            return box._replace(x=box.x + across, y=box.y + down)

        title = move(self.title) if self.title else None
        return Place(self.stock, title, list(map(move, self.cells)), list(map(move, self.buttons)))


class Room(NamedTuple):
    scale: float
    """Units to the point."""
    seats: list[Box]
    hand: Box
    buttons: list[Box]
    places: list[Place]


def arrange(stocks: list[Stock], seats: int) -> Room:
    """Lay the room out, with a stack for each different piece of a supply unless that costs much scale.

    Raises `Problem` if the smallest piece would be too small to pick up.
    """
    choices = dict.fromkeys(tuple(stock.with_stacks_up_to(most) for stock in stocks) for most in _MOST_STACKS)
    rooms = [_largest(choice, seats) for choice in choices]
    if fitting := [room for room in rooms if room]:
        best = max(room.scale for room in fitting)
        return next(room for room in fitting if room.scale >= _WORTH_SPREADING * best)
    smallest = min(stocks, key=lambda stock: min(stock.size))
    largest = max(stocks, key=lambda stock: max(stock.size))
    message = (
        f"the game does not fit on a virtual table: {smallest.deck.component.id} "
        f"({millimetres(min(smallest.size))}) would be too small to pick up"
    )
    hint = f"choose fewer components with --only; the largest is {largest.deck.component.id} ({largest.size})"
    raise Problem("table-full", message, hint, smallest.deck.component.at)


def scaled(size: Size, scale: float) -> Size:
    return Size(round(size.width * scale, 2), round(size.height * scale, 2))


def _largest(stocks: Sequence[Stock], seats: int) -> Room | None:
    least = _LEAST_PIECE / min(min(stock.size) for stock in stocks)
    smallest = _at_scale(stocks, seats, least)
    scale = _MOST_SCALE
    while smallest and scale > least:
        if room := _at_scale(stocks, seats, scale):
            return room
        scale *= _STEP
    return smallest


def _at_scale(stocks: Sequence[Stock], seat_count: int, scale: float) -> Room | None:
    inside = Box(0, 0, *ROOM).grown(-_GAP)
    seats = _grid(_SEAT, seat_count, int((inside.width + _GAP) // (_SEAT.width + _GAP)), inside.x, inside.y)
    held = [stock.size.height * scale + 2 * RIM for stock in stocks if stock.kind == "draw"]
    hand_height = math.ceil(max([_LEAST_HAND, *held]))
    hand_left = inside.x + _MAIN_BUTTON.width + _GAP
    hand = Box(hand_left, inside.bottom - hand_height, inside.right - hand_left, hand_height)
    buttons = [
        Box(inside.x, hand.y + row * (_MAIN_BUTTON.height + RIM), *_MAIN_BUTTON)
        for row in range(MAIN_BUTTONS)
    ]
    top = seats[-1].bottom + _GAP
    middle = Box(inside.x, top, inside.width, hand.y - _GAP - top)

    boards = [_place(stock, scale, 0) for stock in stocks if stock.kind == "board"]
    for width in range(200, int(middle.width) - _LEAST_PLAY_WIDTH + 1, 58):
        others = [_place(stock, scale, width) for stock in stocks if stock.kind != "board"]
        if (at_left := _packed(others, middle._replace(width=width))) is not None:
            left = max((place.bounds.right + _GAP for place in at_left), default=middle.x)
            if (at_right := _centred(boards, middle._replace(x=left, width=middle.right - left))) is not None:
                return Room(scale, seats, hand, buttons, at_left + at_right)
    return None


def _grid(size: Size, count: int, columns: int, x: float, y: float) -> list[Box]:
    across, down = size.width + _GAP, size.height + _GAP
    return [Box(x + n % columns * across, y + n // columns * down, *size) for n in range(count)]


def _place(stock: Stock, scale: float, most_width: float) -> Place:
    """Lay one stock out at 0, 0: its title, its stacks in rows, and its buttons."""
    rim = RIM if stock.kind in ("draw", "supply") else 0
    cell = Size(*(side + 2 * rim for side in scaled(stock.size, scale)))
    columns = max(1, int((most_width + _GAP) // (cell.width + _GAP)))
    is_titled = stock.kind != "board"
    cells = _grid(cell, len(stock.stacks), columns, 0, _TITLE.height if is_titled else 0)
    width = max(Box.union(cells).width, stock.button_count * _BUTTON.width)
    letters = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in stock.deck.title)
    width = max(width, min((letters + 1) * _LETTER_WIDTH, _TITLE.width))
    title = Box(0, 0, width, _TITLE.height - RIM) if is_titled else None
    buttons = [
        Box(n * _BUTTON.width, cells[-1].bottom + RIM, _BUTTON.width - 2, _BUTTON.height)
        for n in range(stock.button_count)
    ]
    return Place(stock, title, cells, buttons)


def _packed(places: list[Place], area: Box) -> list[Place] | None:
    """Pack the places into `area`, draw decks first and then the tallest. Returns None if they do not fit."""
    spaces = [area]
    packed = []
    for place in sorted(places, key=lambda place: (place.stock.kind != "draw", -place.bounds.height)):
        bounds = place.bounds
        fitting = [box for box in spaces if box.width >= bounds.width and box.height >= bounds.height]
        if not fitting:
            return None
        space = min(fitting, key=lambda box: (box.y, box.x))
        packed.append(place.moved(space.x, space.y))
        spaces = list(dict.fromkeys(_without(spaces, packed[-1].bounds.grown(_GAP))))
    return packed


def _without(spaces: Sequence[Box], taken: Box) -> Iterator[Box]:
    """Yield the free rectangles, which may overlap, that remain to the right of `taken` and below it."""
    for space in spaces:
        if space.overlap(taken, 0.01) is None:
            yield space
            continue
        if space.right - taken.right >= _TITLE.height:
            yield space._replace(x=taken.right, width=space.right - taken.right)
        if space.bottom - taken.bottom >= _TITLE.height:
            yield space._replace(y=taken.bottom, height=space.bottom - taken.bottom)


def _centred(places: list[Place], area: Box) -> list[Place] | None:
    if not (packed := _packed(places, area)):
        return packed
    bounds = Box.union([place.bounds for place in packed])
    return [
        place.moved((area.right - bounds.right) / 2, (area.bottom - bounds.bottom) / 2) for place in packed
    ]
