"""A saved object for Tabletop Simulator: decks of cards, tiles for tokens, boards, figurines and dice."""

import itertools
import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from pnpgen.core.diagnostics import plural
from pnpgen.core.entities import plain_title
from pnpgen.export.file_names import file_names
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.render_pool import render_pngs
from pnpgen.export.run import ExportPlan
from pnpgen.export.tabletop_dice import CUSTOM_DIE, cube_image, die_object
from pnpgen.export.tabletop_images import CardSheet, fitting_dpi, sheets_of, tile_images
from pnpgen.graphics.pieces import Piece
from pnpgen.graphics.units import CARD_SIZES, MM, Size
from pnpgen.model.dice import Dice
from pnpgen.text.printed import printed_words

State = dict[str, Any]

_TILE_TYPES = {"square": 0, "hex": 1, "round": 2}
_SIX_SIDED = 1
_USUAL_DIE = 16 * MM  # has a scale of 1
# Lengths on the table are in the program's own units. These are the sizes at a scale of 1.
_CARD_HEIGHT = 3.06
_TILE_HEIGHT = 2.0
_BAG_WIDTH = 2.4
_DIE_WIDTH = 1.2
_BOARD_HEIGHT = 16.0
_FIGURINE_HEIGHT = 2.0
_UNITS = _CARD_HEIGHT / CARD_SIZES["poker"].height  # per point, so that a poker card has a scale of 1
_ROW_WIDTH = 28.0
_GAP = 0.6


def plan(job: ExportJob) -> ExportPlan:
    decks = _decks_on_table(job, job.options.dpi)
    return ExportPlan(decks, partial(_write, job, decks))


def _decks_on_table(job: ExportJob, dpi: float) -> list[Deck]:
    """Choose the decks that go on the table, and report anything that is left out or substituted."""
    decks = decks_for_table(job)
    for deck in decks:
        id_, size = deck.component.id, deck.component.size
        if dice := deck.component.dice:
            _check_dice(job, deck, dice.sides)
        elif deck.component.cut == "board":
            if any(piece.back for piece in deck.pieces):
                message = f"the back of {id_} is left out: a board on the table has one side"
                deck.diagnose(job.report, "note", "left-out", message, None, "back")
        elif (lower := fitting_dpi(size, dpi)) < dpi:
            message = f"{id_} is drawn at {lower:g} dpi, to keep its images within 4096 pixels"
            deck.diagnose(job.report, "note", "dpi", message, None, "size")
        deck.check_backs(job.report, "warning", "a plain grey one is used")
    return [deck for deck in decks if not deck.component.dice or die_object(deck.component.dice.sides)]


def decks_for_table(job: ExportJob) -> list[Deck]:
    """Return the decks as a virtual table takes them: with whole dice, and with no boxes, which are noted."""
    for deck in job.decks:
        if deck.component.box:
            boxes = f"{deck.component.id} ({plural(deck.count, *deck.noun)})"
            message = f"{boxes} is left out: a virtual table needs no box"
            deck.diagnose(job.report, "note", "left-out", message, None)
    return [deck.with_whole_dice() for deck in job.decks if not deck.component.box]


def _check_dice(job: ExportJob, deck: Deck, sides: int) -> None:
    id_, kind = deck.component.id, die_object(sides)
    if kind is None:
        message = f"{id_} is left out: Tabletop Simulator has no die with {sides} sides"
        deck.diagnose(job.report, "warning", "left-out", message, None, "sides")
    elif kind != CUSTOM_DIE and _key_to_numbers(deck):
        message = f"the faces of {id_} are left out: only a cube shows its own, so it is a numbered die"
        hint = "its description on the table says which face each number stands for"
        deck.diagnose(job.report, "warning", "left-out", message, hint, "sides")


def _key_to_numbers(deck: Deck) -> str:
    """List the face that each number of a die stands for. It is blank if they are just those numbers."""
    names = [deck.title_of(piece) or printed_words(piece.front) or piece.id for piece in deck.sides]
    if all(name == str(number) for number, name in enumerate(names, 1)):
        return ""
    return "\n".join(f"{number}: {name}" for number, name in enumerate(names, 1))


def _write(job: ExportJob, decks: list[Deck], folder: ExportFolder) -> None:
    dpi = job.options.dpi
    base_url = job.options.base_url
    sheets = {deck: list(sheets_of(deck.pieces, dpi)) for deck in decks if deck.component.cut == "card"}
    cubes = {
        deck: cube_image(deck) for deck in decks if deck.sides and die_object(len(deck.sides)) == CUSTOM_DIE
    }
    stems = {image: f"{deck.name}-sides" for deck, image in cubes.items()}
    for deck in (deck for deck in decks if not deck.sides):
        for image, stem in _images(deck, sheets.get(deck, []), dpi):
            stems.setdefault(image, f"{deck.name}-{stem}")
    urls = {}
    for image, file in render_pngs(stems, folder, job.progress).items():
        # The program caches an image by its address for ever, so a changed image needs a new one.
        name = f"{stems[image]}-{file.digest[:8]}.png"
        folder.add(name, file)
        local = "file:///" + (folder.path.resolve() / name).as_posix().removeprefix("/")
        urls[image] = f"{base_url.rstrip('/')}/{quote(name)}" if base_url else local

    table = _Table(urls)
    for deck in decks:
        if deck in sheets:
            table.add_cards(deck, sheets[deck])
            continue
        if dice := deck.component.dice:
            table.add_dice(deck, dice, cubes.get(deck))
            continue
        add = {"board": table.add_boards, "standee": table.add_figurines}.get(
            deck.component.cut, table.add_tokens
        )
        for piece in deck.pieces:
            add(deck, piece, *tile_images(piece, dpi))
    saved = {"SaveName": plain_title(job.game.title, job.lang), "ObjectStates": table.objects}
    folder.write(f"{job.game.file_name}.json", json.dumps(saved, indent=1).encode())


def _images(deck: Deck, sheets: list[CardSheet], dpi: float) -> Iterator[tuple[ImageJob, str]]:
    for number, sheet in enumerate(sheets, 1):
        yield sheet.faces, f"fronts-{number}"
        yield sheet.backs, f"backs-{number}" if sheet.backs.faces[1:] else "back"
    if not sheets:
        names = file_names(deck.cards)
        for piece in deck.pieces:
            top, bottom = tile_images(piece, dpi)
            yield top, f"{names[piece.id]}-front"
            yield bottom, "back" if deck.one_back else f"{names[piece.id]}-back"


class _Table:
    """The objects, laid out in rows so that none lies on another."""

    def __init__(self, urls: Mapping[ImageJob, str]) -> None:
        self.objects: list[State] = []
        self._urls = urls
        self._guids = itertools.count(0xA00000)
        self._keys = itertools.count(1)
        self._x = self._z = self._row_depth = 0.0

    def add_cards(self, deck: Deck, sheets: list[CardSheet]) -> None:
        size = deck.component.size
        place = self._place(size, size.height * _UNITS / _CARD_HEIGHT)
        place["rotZ"] = 180 if any(piece.back for piece in deck.pieces) else 0
        cards, images = [], {}
        for sheet in sheets:
            key = next(self._keys)
            columns, rows = sheet.faces.spec.grid
            image = images[str(key)] = {
                "FaceURL": self._urls[sheet.faces],
                "BackURL": self._urls[sheet.backs],
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": len(sheet.backs.faces) > 1,
            }
            for slot, piece in enumerate(sheet.pieces):
                card = {"CardID": 100 * key + slot, "CustomDeck": {str(key): image}}
                card |= {"Hands": True, "HideWhenFaceDown": True, "SidewaysCard": False}
                card["Description"] = printed_words(piece.front)
                title = deck.title_of(piece) or piece.id
                cards += [self._object("Card", title, place, **card) for _ in range(piece.count)]
        ids = [card["CardID"] for card in cards]
        whole = self._object(
            "Deck", deck.title, place, DeckIDs=ids, CustomDeck=images, ContainedObjects=cards
        )
        self.objects.append(whole if cards[1:] else cards[0])

    def add_tokens(self, deck: Deck, piece: Piece, top: ImageJob, bottom: ImageJob) -> None:
        """Add the copies of one token. One token lies loose, and several of a kind come in a bag."""
        size = piece.front.size
        room = size if piece.count == 1 else Size(_BAG_WIDTH / _UNITS, _BAG_WIDTH / _UNITS)
        place = self._place(room, 1.0)
        scale = round(size.height * _UNITS / _TILE_HEIGHT, 4)
        lying = place | {"scaleX": scale, "scaleZ": scale, "rotY": place["rotY"] - top.degrees}
        width, height = top.spec.pixels
        tile = {"Type": _TILE_TYPES[piece.front.cut], "Thickness": 0.1, "Stackable": False}
        tile["Stretch"] = width == height  # without it, the tile takes the shape of its image
        image = {"ImageURL": self._urls[top], "ImageSecondaryURL": self._urls[bottom], "CustomTile": tile}
        title = deck.title_of(piece) or (piece.id if deck.pieces[1:] else deck.title)
        # A name shows on either side, and would give away a token that lies face down.
        name = title if top == bottom else deck.title
        tiles = [self._object("Custom_Tile", name, lying, CustomImage=image) for _ in range(piece.count)]
        bag = self._object("Bag", title, place, ContainedObjects=tiles)
        self.objects.append(bag if tiles[1:] else tiles[0])

    def add_boards(self, deck: Deck, piece: Piece, top: ImageJob, bottom: ImageJob) -> None:
        size = piece.front.size
        image = {"ImageURL": self._urls[top], "WidthScale": round(size.width / size.height, 4)}
        for _ in range(piece.count):
            place = self._place(size, size.height * _UNITS / _BOARD_HEIGHT)
            title = deck.title_of(piece) or deck.title
            self.objects.append(self._object("Custom_Board", title, place, CustomImage=image, Locked=True))

    def add_figurines(self, deck: Deck, piece: Piece, front: ImageJob, back: ImageJob) -> None:
        size = piece.front.size
        image = {"ImageURL": self._urls[front], "ImageSecondaryURL": self._urls[back]}
        for _ in range(piece.count):
            place = self._place(Size(size.width, size.width), size.height * _UNITS / _FIGURINE_HEIGHT)
            place["scaleY"] = place["scaleX"]
            title = deck.title_of(piece) or piece.id
            self.objects.append(self._object("Figurine_Custom", title, place, CustomImage=image))

    def add_dice(self, deck: Deck, dice: Dice, cube: ImageJob | None) -> None:
        more: State = {"Description": _key_to_numbers(deck)}
        if cube:
            more["CustomImage"] = {"ImageURL": self._urls[cube], "CustomDice": {"Type": _SIX_SIDED}}
        scale = dice.size / _USUAL_DIE
        room = scale * _DIE_WIDTH / _UNITS
        for _ in range(deck.count):
            place = self._place(Size(room, room), scale)
            place["scaleY"] = place["scaleX"]
            self.objects.append(self._object(str(die_object(dice.sides)), deck.title, place, **more))

    def _object(self, kind: str, nickname: str, place: State, **more: Any) -> State:
        return {
            "GUID": f"{next(self._guids):06x}",
            "Name": kind,
            "Nickname": nickname,
            "Transform": place,
            "ColorDiffuse": dict.fromkeys("rgb", 0.6 if kind in ("Bag", "Custom_Tile") else 1.0),
            **more,
        }

    def _place(self, size: Size, scale: float) -> State:
        width, depth = (side * _UNITS + _GAP for side in size)
        if self._x and self._x + width > _ROW_WIDTH:
            self._z -= self._row_depth
            self._x = self._row_depth = 0.0
        x, z = self._x + (width - _ROW_WIDTH) / 2, self._z - depth / 2
        self._x += width
        self._row_depth = max(self._row_depth, depth)
        position = {"posX": round(x, 3), "posY": 2, "posZ": round(z, 3)}
        scales = {"scaleX": round(scale, 4), "scaleY": 1, "scaleZ": round(scale, 4)}
        return {**position, "rotX": 0, "rotY": 180, "rotZ": 0, **scales}
