"""A game's cards as the data that the page draws, for the preview and for the gallery."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, in_language
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.geometry import Outline
from pnpgen.graphics.pieces import Face, Piece, safe_distance
from pnpgen.graphics.units import millimetres
from pnpgen.model.game import Card, Component, Game
from pnpgen.text.printed import printed_words

_FACES_KEPT = 10_000

Data = dict[str, Any]
FieldTexts = Callable[[Card, str], dict[str, str]]
"""Gives the fields that are shown of a card, in a language."""

look_of = lru_cache(maxsize=_FACES_KEPT)(drawing_digest)
"""Returns a face's look: a digest that names its picture, and is equal for faces drawn alike."""
_printed = lru_cache(maxsize=_FACES_KEPT)(printed_words)


def card_key(card: Card) -> str:
    return f"{card.component}/{card.id}"


def field_texts(card: Card, lang: str) -> dict[str, str]:
    return {name: as_text(in_language(value, lang)) for name, value in card.fields.items()}


class FaceTable:
    """Gathers the faces that some data names, and their shapes. Their pictures have this much `bleed`."""

    def __init__(self, game: Game, bleed: float) -> None:
        self.faces: dict[str, Face] = {}
        self.shapes: list[Data] = []
        self._game, self._bleed = game, bleed
        self._indexes: dict[object, int] = {}

    def sides(self, card: Card, piece: Piece) -> list[Data]:
        layouts = self._game.components[card.component].layouts_of(card)
        faces = zip((piece.front, piece.back), layouts, strict=False)
        return [self.side(face, layout) for face, layout in faces if face]

    def side(self, face: Face, layout: str) -> Data:
        """Add the face that a layout drew, and return its look and the index of its shape."""
        look = look_of(face)
        self.faces[look] = face
        safe = self._game.layouts[layout].spec.safe if layout in self._game.layouts else None
        if (kind := (face.size, face.cut, safe)) not in self._indexes:
            self._indexes[kind] = len(self.shapes)
            self.shapes.append(self._shape(face, safe))
        return {"look": look, "shape": self._indexes[kind]}

    def _shape(self, face: Face, safe: float | None) -> Data:
        shape = {"width": face.size.width, "height": face.size.height, "cut": face.cut, "bleed": self._bleed}
        guides = {
            "trim": svg_path(face.outline()),
            "outer": svg_path(face.outline(self._bleed)),
            "safe": "" if face.cut == "box" else svg_path(face.outline(-safe_distance(face.cut, safe))),
        }
        return shape | guides if self._bleed else shape


def svg_path(outline: Outline) -> str:
    return " ".join(
        " ".join(["Z" if verb == "h" else verb.upper(), *(f"{number:.2f}" for number in numbers)])
        for verb, numbers in outline
    )


def cards(
    game: Game,
    lang: str,
    pieces: Mapping[Card, Piece | None],
    table: FaceTable,
    places: bool = False,
    texts_of: FieldTexts = field_texts,
) -> Data:
    """Describe the cards that are keys of `pieces`. One with no copies has no piece, and so no sides."""

    def entry(component: Component, card: Card) -> Data:
        texts = texts_of(card, lang)
        piece = pieces[card]
        return {
            "key": card_key(card),
            "id": card.id,
            "title": plain_title(texts.get(component.title_field or "", ""), lang) or card.id,
            "count": 0 if not piece else card.count if component.dice else piece.count,
            "at": str(card.at) if places else None,
            "fields": [[component.headings.get(name, name), text] for name, text in texts.items() if text],
            "sides": table.sides(card, piece) if piece else [],
        }

    components = [
        {
            "id": part.id,
            "title": plain_title(part.title, lang),
            "size": millimetres(part.dice.size) if part.dice else str(part.size),
            **({"dice": {"n": part.dice.copies, "sides": part.dice.sides}} if part.dice else {}),
            "extra": part.extra,
            "cards": [entry(part, card) for card in part.cards if card in pieces],
        }
        for part in game.components.values()
    ]
    return {"title": plain_title(game.title, lang), "components": components, "shapes": table.shapes}


def search_texts(
    languages: Iterable[tuple[str, Mapping[Card, Piece | None]]], texts_of: FieldTexts = field_texts
) -> dict[str, str]:
    """Return the text to search for each card: its fields and the words on its front, in every language."""
    texts: dict[str, dict[str, None]] = {}
    for lang, pieces in languages:
        for card, piece in pieces.items():
            fields = texts_of(card, lang).values()
            found = [*fields, *(_printed(piece.front).splitlines() if piece else ())]
            texts.setdefault(card_key(card), {}).update(dict.fromkeys(found))
    return {key: "\n".join(found) for key, found in texts.items()}
