"""Showing a card's face on another face, as `image: card:deck/fireball` does.

Shown faces come from a composer of their own, and those that they show from the next, down to a limit. So no
composer is entered twice, and a face comes out the same whichever card was composed first.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, Protocol

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.findings import FaceFinding, Findings
from pnpgen.compose.layout.resolve import LimitExceeded, Shown
from pnpgen.compose.scope.dependencies import FACE, Dependency, Recorder
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span
from pnpgen.graphics.figures import cut_out
from pnpgen.graphics.frames import MINIATURE, TOKEN_MINIATURE, Colour, Frame, Stroke
from pnpgen.graphics.pieces import TOKEN_CUTS, Face
from pnpgen.model.face_names import FaceName
from pnpgen.model.game import Card, Game

_EDGE = Stroke(Colour(0.0, 0.0, 0.0, 0.35), 0.5)  # so that a white card shows on white


class ComposedSide(NamedTuple):
    face: Face
    findings: Findings
    dependencies: tuple[Dependency, ...]
    elements: int


class SideComposer(Protocol):
    stopped: Findings

    @property
    def counts_towards_limit(self) -> bool: ...

    def side(self, card: Card, is_back: bool) -> ComposedSide: ...


class _TooDeep(Exception):
    """Faces show one another past the limit. It is no `Problem`, so that it passes every element above."""

    def __init__(self, chain: list[tuple[FaceName, Span]]) -> None:
        self.chain = chain
        """Each face from the outermost inwards, with the element that shows it."""


class ShownFaces:
    """Draws the faces that one composer's layouts show. `depth` is how many faces lie round that one's."""

    def __init__(
        self, game: Game, recorder: Recorder, depth: int, new_composer: Callable[[], SideComposer]
    ) -> None:
        self._game = game
        self._recorder = recorder
        self._depth = depth
        self._new_composer = new_composer
        self._drawn: dict[FaceName, tuple[Shown, list[Dependency]]] = {}
        self._too_deep: dict[FaceName, list[tuple[FaceName, Span]]] = {}

    @cached_property
    def _composer(self) -> SideComposer:
        return self._new_composer()

    @property
    def counts_towards_limit(self) -> bool:
        return bool(self._too_deep) or ("_composer" in vars(self) and self._composer.counts_towards_limit)

    def show(self, name: FaceName, at: Span) -> Shown:
        """Draw the face that the element at `at` names, and record what it depends on."""
        self._recorder.current.add(Dependency(name.component, name.card_id, FACE, is_indirect=True))
        try:
            card = name.card_in(self._game)
        except Problem:
            self._recorder.current.add(Dependency(name.component, is_indirect=True))  # for the hint
            raise
        name = name._replace(card_id=card.id)
        if name not in self._drawn and name not in self._too_deep:
            try:
                self._drawn[name] = self._draw(card, name.is_back)
            except _TooDeep as error:
                self._too_deep[name] = error.chain
        if name in self._too_deep:
            chain = [(name, at), *self._too_deep[name]]
            if self._depth:
                raise _TooDeep(chain)
            return Shown(None, (_chain_error(chain),), 0)
        shown, dependencies = self._drawn[name]
        self._recorder.current.update(dependencies)
        return shown._replace(findings=tuple([one._replace(at=at) for one in shown.findings]))

    def _draw(self, card: Card, is_back: bool) -> tuple[Shown, list[Dependency]]:
        if self._depth >= limits.SHOWN_FACE_DEPTH:
            raise _TooDeep([])
        face, findings, read, elements = self._composer.side(card, is_back)
        for stop in self._composer.stopped:
            raise LimitExceeded(stop.code, stop.message, stop.hint, stop.at)
        frame = Frame(
            (cut_out(face, _EDGE).item,), origin=TOKEN_MINIATURE if face.cut in TOKEN_CUTS else MINIATURE
        )
        drawing = Drawing(*face.size, face.fingerprint, lambda ink, scale: frame, face=face)
        errors = [_as_shown(card, one) for one in findings if one.severity == "error"]
        dependencies = [one._replace(is_indirect=True) for one in read]
        dependencies.append(Dependency(card.component, card.id, FACE))
        return Shown(drawing, tuple(errors[:1]), elements), dependencies


def _as_shown(card: Card, error: FaceFinding) -> FaceFinding:
    """Turn an error of a card into one of the face that shows it."""
    if error.shown:
        return error
    message = f"it shows {card.component}/{card.id}, which has an error: {error.message}"
    return FaceFinding("error", "shown-card", message, error.hint, error.at, shown=(card.component, card.id))


def _chain_error(chain: list[tuple[FaceName, Span]]) -> FaceFinding:
    """Describe the circle in a chain, in the same words from wherever it is entered, or else its length."""
    names = [name for name, _ in chain]
    start = next((index for index, name in enumerate(names) if name in names[index + 1 :]), None)
    if start is None:
        message = f"faces may show one another {limits.SHOWN_FACE_DEPTH} deep at most, and these go on"
        message += ": " + " → ".join(map(str, names))
        return FaceFinding("error", "limit", message, "show fewer of them", chain[0][1])
    circle = chain[start + 1 : names.index(names[start], start + 1) + 1]
    first = circle.index(min(circle, key=lambda link: link[0]))
    circle = [*circle[first:], *circle[: first + 1]]
    message = f"a face cannot show itself: {' → '.join(str(name) for name, _ in circle)}"
    hint = "show another card here, or leave the picture off this one with if"
    return FaceFinding("error", "layout", message, hint, circle[1][1])
