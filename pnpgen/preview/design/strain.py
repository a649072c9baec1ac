"""Finding the cards that strain a layout most, a few at a time, so that a drag's drafts are not held up."""

import time
from collections.abc import Collection
from typing import NamedTuple

from pnpgen.compose import FaceFinding, FaceInspector, Strain
from pnpgen.core.values import as_text, in_language
from pnpgen.graphics.pieces import Face
from pnpgen.model.game import Card
from pnpgen.model.ignored import is_ignored_for
from pnpgen.preview.card_views import Data, FaceTable, card_key
from pnpgen.preview.design.contrast import weak_texts
from pnpgen.preview.design.open_face import OpenFace

_SHOWN = 5
_SLICE = 0.02  # seconds of composing for each request
_GRAVITY = {"error": 2, "warning": 1}


class _Measured(NamedTuple):
    gravity: int
    has_weak_text: bool
    strain: Strain
    card: Card
    face: Face
    finding: FaceFinding | None


class StrainSurvey:
    """Composes the cards of a face's layout, beginning with `likely` ones and then the wordiest."""

    def __init__(self, face: OpenFace, likely: Collection[str] = ()) -> None:
        self.face = face
        self._inspector = FaceInspector(face.game, face.lang, face.art)
        self._waiting = sorted(face.users(), key=lambda card: (card_key(card) in likely, _length(card)))
        self._total = len(self._waiting)
        self._faulty = 0
        self._worst: list[_Measured] = []

    @property
    def worst(self) -> list[str]:
        return [card_key(one.card) for one in self._worst]

    def advance(self) -> None:
        """Measure a few more cards."""
        ends = time.monotonic() + _SLICE
        while self._waiting:
            measured = self._measure(self._waiting.pop())
            self._faulty += measured.gravity > 0
            self._worst = sorted([*self._worst, measured], key=lambda one: one[:3], reverse=True)[:_SHOWN]
            if time.monotonic() > ends:
                break

    def _measure(self, card: Card) -> _Measured:
        game, name = self.face.game, self.face.name
        side = game.components[card.component].layouts_of(card).index(name)
        findings = [
            found
            for found in self._inspector.compose(card).findings[side]
            if found.severity == "error"
            or (found.severity == "warning" and not is_ignored_for(game, card, found.code))
        ]
        gravest = max(findings, key=lambda found: _GRAVITY[found.severity], default=None)
        gravity = _GRAVITY[gravest.severity] if gravest else 0
        face = self._inspector.face(name)
        return _Measured(gravity, bool(weak_texts(face)), self._inspector.strain(name), card, face, gravest)

    def as_data(self, table: FaceTable) -> Data:
        by_look: dict[str, Data] = {}
        for one in self._worst:
            entry = self._entry(one, table)
            by_look.setdefault(entry["look"], entry)
        return {
            "total": self._total,
            "checked": self._total - len(self._waiting),
            "faulty": self._faulty,
            "cards": [*by_look.values()],
        }

    def _entry(self, one: _Measured, table: FaceTable) -> Data:
        card, found = one.card, one.finding
        title = card.fields.get(self.face.game.components[card.component].title_field or "")
        side = table.side(one.face, self.face.name)
        return {
            "key": card_key(card),
            "title": as_text(in_language(title, self.face.lang)) or card.id,
            "look": side["look"],
            "shape": table.shapes[side["shape"]],
            "hasWeakText": one.has_weak_text,
            "shrunk": one.strain.shrunk,
            "filled": one.strain.filled,
            "problem": found and {"severity": found.severity, "code": found.code, "message": found.message},
        }


def _length(card: Card) -> int:
    return sum(len(as_text(value)) for value in card.fields.values())
