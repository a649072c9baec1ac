"""A room as the program's widgets. An id is a kind and a number, so that none tells what a card is."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pnpgen.core.catalogue import Wording
from pnpgen.export.tabletop_images import blank_face
from pnpgen.export.vtt import routines
from pnpgen.export.vtt.opening import Opening
from pnpgen.export.vtt.room import RIM, Place, Room, scaled
from pnpgen.export.vtt.routines import BACK, FRONT, Operation
from pnpgen.export.vtt.stocks import Stock
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import CARD_CORNER, Face, Piece
from pnpgen.graphics.units import MM, Size

Widget = dict[str, Any]

_READING_SCALE = 7 / MM
_MOST_ENLARGED = Size(720, 880)
_LEAST_IN_A_HAND = 14  # how many cards the hand must have room for
_TITLE_STYLE = "font-size: 14px; color: #333; white-space: nowrap; overflow: hidden; text-overflow: ellipsis"
_HINT_STYLE = "font-size: 13px; color: #999; display: flex; align-items: center; justify-content: center"
_HOLDER_STYLE = "background: #00000010"
_EDGE_STYLE = "box-shadow: inset 0 0 0 0.5px #aaa; border-radius: {}px"


def faces_of(piece: Piece) -> tuple[Face, Face]:
    """Return a piece's back and front. With no back, a card is grey behind, and the rest show their front."""
    blank = blank_face(piece.front.size) if piece.front.cut == "card" else piece.front
    return piece.back or blank, piece.front


def widgets_of(room: Room, opening: Opening, addresses: Mapping[Face, str], lang: str) -> dict[str, Widget]:
    return _WidgetMaker(room, addresses, lang).make(opening)


class _WidgetMaker:
    def __init__(self, room: Room, addresses: Mapping[Face, str], lang: str) -> None:
        self._room = room
        self._addresses = addresses
        self._wording = Wording("table", lang)
        self._widgets: dict[str, Widget] = {}
        self._numbers: Counter[str] = Counter()
        self._seats: list[str] = []
        self._draw_piles: dict[str, str] = {}
        self._put_back: list[Operation] = []
        self._shuffling: list[Operation] = []
        self._random = random.Random(0)

    def make(self, opening: Opening) -> dict[str, Widget]:
        for index, box in enumerate(self._room.seats, 1):
            style = "font-size: 16px; border-width: 4px; box-sizing: border-box; overflow: hidden"
            empty = self._wording("sit")
            self._seats.append(self._add("seat", box, index=index, displayEmpty=empty, css=style))
        for place in self._room.places:
            if place.title:
                self._add_text(place.title, place.stock.deck.title, _TITLE_STYLE)
            adders = {"draw": self._add_draw_deck, "board": self._add_board, "dice": self._add_dice}
            adders.get(place.stock.kind, self._add_supply)(place)
        self._add_hand(opening)
        self._add_main_buttons(opening)
        return self._widgets

    def _add(self, kind: str, box: Box | None = None, **properties: Any) -> str:
        """Add a widget, and return its id. The kinds `text` and `board` are the program's plain widget."""
        self._numbers[kind] += 1
        widget: Widget = {"id": f"{kind}{self._numbers[kind]}"}
        if kind not in ("text", "board"):
            widget["type"] = kind
        if box:
            widget |= {name: round(length, 2) for name, length in box._asdict().items()}
        widget |= properties
        self._widgets[widget["id"]] = widget
        return str(widget["id"])

    def _add_text(self, box: Box, text: str, style: str) -> str:
        return self._add("text", box, text=text, css=style, movable=False, clickable=False, layer=-4)

    def _add_button(self, box: Box, text: str, routine: list[Operation], **properties: Any) -> None:
        style = f"font-size: {box.height // 2:g}px; border-width: 1px"
        self._add("button", box, text=text, clickRoutine=routine, css=style, borderRadius=5, **properties)

    def _add_hand(self, opening: Opening) -> None:
        hand = self._room.hand
        widths = [place.cells[0].width for place in self._room.places if place.stock.kind == "draw"]
        widest = max(widths, default=hand.height)
        cards = max(_LEAST_IN_A_HAND, 2 * sum(max(deal.counts.values()) for deal in opening.deals))
        self._add_text(hand, self._wording("hand"), _HINT_STYLE)
        self._add(
            "holder",
            hand,
            id="hand",
            childrenPerOwner=True,
            hidePlayerCursors=True,
            stackOffsetX=max(1, int(min(widest, (hand.width - widest) / (cards - 1)))),
            onEnter={"activeFace": FRONT, "rotation": 0},
            onLeave={"activeFace": BACK},
            css=_HOLDER_STYLE,
        )

    def _add_main_buttons(self, opening: Opening) -> None:
        wording, boxes = self._wording, iter(self._room.buttons)
        piles = dict.fromkeys(self._draw_piles[deal.component] for deal in opening.deals)
        dealing = [step for pile in piles for step in routines.shuffle(pile)]
        for deal in opening.deals:
            dealing += routines.deal_by_players(self._draw_piles[deal.component], self._seats, deal.counts)
        if dealing:
            self._add_button(next(boxes), wording("deal-hands"), dealing)
        if self._draw_piles:
            self._add_button(next(boxes), wording("rotate"), routines.rotate_last_moved())
        asking = routines.confirm(wording("put-back-question"), wording("put-back"), wording("cancel"))
        routine = asking + self._put_back + self._shuffling
        # The file's own order is the same every time, so face-down piles are shuffled as the game is loaded.
        self._add_button(next(boxes), wording("put-back"), routine, gameStartRoutine=self._shuffling)

    def _add_draw_deck(self, place: Place) -> None:
        stock, wording = place.stock, self._wording
        draw = self._add_stack(stock, place.cells[0], stock.stacks[0], BACK)
        discards = self._add_stack(stock, place.cells[1], [], FRONT)
        self._add_text(place.cells[1], wording("discards"), f"{_HINT_STYLE}; overflow: hidden")
        for box, pieces, is_down in zip(place.cells[2:], stock.stacks[2:], stock.face_down, strict=True):
            self._add_stack(stock, box, pieces, BACK if is_down else FRONT)
        self._draw_piles[stock.deck.component.id] = draw
        first, second, third = place.buttons
        self._add_button(first, wording("shuffle"), routines.shuffle(draw))
        self._add_button(second, wording("deal-one"), routines.deal(draw, self._seats, 1))
        self._add_button(third, wording("reshuffle"), routines.reshuffle(discards, draw))

    def _add_supply(self, place: Place) -> None:
        for box, pieces in zip(place.cells, place.stock.stacks, strict=True):
            self._add_stack(place.stock, box, pieces, FRONT)

    def _add_stack(self, stock: Stock, box: Box, pieces: list[Piece], face: int) -> str:
        """Add a holder with the pieces that belong in it, and return its id."""
        defaults, cut = self._piece_defaults(stock), stock.deck.component.cut
        # A secret card that is dropped on a player aid by mistake must stay face down.
        keeps_face = cut == "card" and face == FRONT and bool(pieces)
        holder = self._add(
            "holder",
            box,
            dropTarget={"type": "card", "group": defaults["group"]},
            onEnter={"rotation": 0} | ({} if keeps_face else {"activeFace": face}),
            css=_HOLDER_STYLE,
        )
        if not pieces:
            return holder
        size = {"width": defaults["width"], "height": defaults["height"]}
        picture = {"type": "image", "x": 0, "y": 0, **size, "color": "transparent"}
        if cut != "hex":
            picture["css"] = _EDGE_STYLE.format(defaults["borderRadius"])
        sides = ("back", "front")
        templates = [{"objects": [picture | {"dynamicProperties": {"value": side}}]} for side in sides]
        types = {
            f"type{number}": dict(zip(sides, map(self._addresses.__getitem__, faces_of(piece)), strict=True))
            for number, piece in enumerate(pieces)
        }
        deck = self._add(
            "deck", parent=holder, cardDefaults=defaults, faceTemplates=templates, cardTypes=types
        )
        copies = [name for name, piece in zip(types, pieces, strict=True) for _ in range(piece.count)]
        if face == BACK:
            self._random.shuffle(copies)
            self._shuffling += routines.shuffle(holder)
        where: Widget = {"parent": holder, "x": RIM, "y": RIM}
        if copies[1:]:
            where = {"parent": self._add("pile", **where, **size, **defaults["onPileCreation"])}
        for z, name in enumerate(reversed(copies), 1):
            self._add("card", deck=deck, cardType=name, activeFace=face, z=z, **where)
        self._put_back += routines.recall(holder, face)
        return holder

    def _piece_defaults(self, stock: Stock) -> Widget:
        """Return what the pieces of a stock have in common.

        All cards of one size are alike in this, so that they mix in piles and behave alike face down.
        """
        component, scale = stock.deck.component, self._room.scale
        cut, size = component.cut, scaled(stock.size, scale)
        group = f"cards {size.width:g} x {size.height:g}" if cut == "card" else component.id
        is_small = min(size) < 50
        is_played = cut == "card" or stock.kind == "draw"
        return {
            **size._asdict(),
            "group": group,
            "enlarge": self._enlargement(stock),
            "layer": 0 if is_played else 1,  # tokens stay above the cards that they lie on
            "turnBy": (60 if cut == "hex" else 90) if is_played else 0,
            "borderRadius": {"card": round(CARD_CORNER * scale, 2), "round": size.width}.get(cut, 0),
            "onPileCreation": {
                "group": group,  # only pieces that agree in all of these join in a pile
                "handleSize": 14 if is_small else 24,
                "handleOffset": 9,
                "handleCSS": f"font-size: {9 if is_small else 13}px; color: #222",
                "pileSnapRange": 4 if is_small else 10,
            },
        }

    def _enlargement(self, stock: Stock) -> float:
        size = stock.size
        scale = min(_READING_SCALE, _MOST_ENLARGED.width / size.width, _MOST_ENLARGED.height / size.height)
        return round(max(1, scale / self._room.scale), 2)

    def _add_board(self, place: Place) -> None:
        [[piece]], [box] = place.stock.stacks, place.cells
        faces = [{"image": self._addresses[face]} for face in (piece.front, piece.back) if face]
        # One board is fixed. Several are mats or parts of a map, which the players lay out.
        movable = place.stock.deck.count > 1
        board = self._add("board", box, faces=faces, movable=movable, clickable=False, layer=-4)
        self._put_back += routines.restore(board, x=round(box.x, 2), y=round(box.y, 2), activeFace=0)
        for button in place.buttons:
            self._add_button(button, self._wording("turn-over"), routines.turn_over(board))

    def _add_dice(self, place: Place) -> None:
        stock, dice = place.stock, []
        faces = [{"image": self._addresses[side.front]} for side in stock.deck.sides]
        look = {"imageScale": 1, "borderRadius": "50%" if stock.deck.component.cut == "round" else "12%"}
        for box in place.cells:
            die = self._add("dice", box, faces=faces, movable=True, enlarge=self._enlargement(stock), **look)
            self._put_back += routines.restore(die, x=round(box.x, 2), y=round(box.y, 2))
            dice.append(die)
        self._add_button(place.buttons[0], self._wording("roll"), routines.roll(dice))
