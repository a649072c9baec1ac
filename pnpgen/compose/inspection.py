"""Where each element of a face lands, and how little room its text has left."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pnpgen.compose.art.lookup import Art
from pnpgen.compose.card_composer import CardComposer
from pnpgen.compose.elements.flow import ColumnNode, FlowNode
from pnpgen.compose.elements.picture_placing import fit_of
from pnpgen.compose.elements.shape import ShapeNode
from pnpgen.compose.elements.text import TextNode
from pnpgen.compose.findings import Findings
from pnpgen.compose.layout import measure
from pnpgen.compose.layout.draw import FaceDrawer
from pnpgen.compose.layout.nodes import DrawContext, Drawn, ElementNode
from pnpgen.compose.layout.resolve import restyled
from pnpgen.compose.scope.card_parts import SortedFields
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import TextStyle
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Box, rotation
from pnpgen.graphics.pieces import Face
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.layout import ElementPath


class PlacedElement(NamedTuple):
    """One element as it is drawn on one face. A repeat or a grid draws an element several times."""

    path: ElementPath
    node: ElementNode
    box: Box
    """Before any rotation, its own or its containers'."""
    room: Box
    """The box that it lies in, of which its percentages are shares."""
    context: DrawContext
    in_flow: bool
    """A row or column places it."""
    is_drawn: bool = True
    """False for where an element would lie, if it were not blank or hidden on this card."""

    @property
    def inner_context(self) -> DrawContext:
        turn = rotation(self.node.values.get("rotate", 0), self.box.centre)
        return self.context._replace(rotation=turn.then(self.context.rotation))

    @property
    def fit(self) -> str | None:
        """How an image fills its box, whether or not the layout says so."""
        drawings = self.node.drawings() if self.node.is_artwork and not self.node.is_blank else ()
        return next((fit_of(self.node, drawing) for drawing in drawings), None)

    def box_with(self, changes: Mapping[str, Any]) -> Box:
        """Return the box that it would have in its group, if these keys had these values."""
        node = copy.copy(self.node)
        node.values = node.values | dict(changes)
        node.sizes = {}
        return measure.position(node, self.room, self.context.scale)


class Strain(NamedTuple):
    """How hard a card presses on a layout. Of two, the greater is the harder."""

    shrunk: float
    """The share of its size that the most shrunken text has lost."""
    filled: float
    """The share of its box that the fullest text or column takes."""
    letters: int


class _TracingDrawer(FaceDrawer):
    def trace(self, nodes: tuple[ElementNode, ...], paths: Mapping[int, ElementPath]) -> list[PlacedElement]:
        self._paths = paths
        self._placed: list[PlacedElement] = []
        self._parents: list[tuple[ElementNode | None, Box]] = [(None, self.trim)]
        self.draw_group(nodes, self.trim, DrawContext())
        return self._placed

    def _shared(self, node: ElementNode, box: Box, context: DrawContext) -> Drawn:
        parent, room = self._parents[-1]
        path = self._paths.get(id(node.element.spec))
        is_cell = parent is not None and parent.element is node.element
        if path is not None and not is_cell:
            self._placed.append(PlacedElement(path, node, box, room, context, isinstance(parent, FlowNode)))
        if not node.children:
            return Drawn(Frame(()), ())
        self._parents.append((node, measure.inner(node, box)))
        drawn = self._node(node, box, context)
        self._parents.pop()
        return drawn


class FaceInspector(CardComposer):
    """Composes cards, and tells how each element came out on the card that was composed last."""

    def __init__(self, game: Game, lang: str, art: Art) -> None:
        super().__init__(game, lang, art)
        self._last: dict[str, tuple[Component, Scope, Face]] = {}

    def _face(self, component: Component, layout: str, scope: Scope) -> tuple[Face, Findings]:
        face, findings = super()._face(component, layout, scope)
        self._last[layout] = component, scope, face
        return face, findings

    def face(self, layout: str) -> Face:
        """Return the face that a layout drew. For a tuck box, that is one panel."""
        return self._last[layout][2]

    def placed(self, layout: str) -> list[PlacedElement]:
        """List the elements that a layout drew, from back to front."""
        component, scope, _ = self._last[layout]
        compiled = self._maker(component, layout).layout
        with suppress(Problem):  # composing has reported it
            _, (nodes, _) = self._resolver.face(compiled, scope)
            paths = {id(element): path for path, element in compiled.spec.by_path().items()}
            return _TracingDrawer(component.size, component.cut, 0).trace(nodes, paths)
        return []

    def not_drawn(self, layout: str, drawn: list[PlacedElement]) -> list[PlacedElement]:
        """List where the elements that are blank or hidden would lie, if their own keys say so."""
        component, card, _ = self._last[layout]
        compiled = self._maker(component, layout).layout
        scope, first = compiled.scope(card), {one.path: one for one in reversed(drawn)}
        groups = [one for one in first.values() if one.node.element.kind == "group"]
        found = []
        for group in (None, *groups):
            room = measure.inner(group.node, group.box) if group else Box(0, 0, *component.size)
            context = group.inner_context if group else DrawContext()
            for index, element in enumerate(group.node.element.children if group else compiled.elements):
                path = (*group.path, index) if group else (index,)
                if path in first:
                    continue
                with suppress(Problem):  # its keys may read what only its containers give it
                    outer = group.node.style if group else restyled(TextStyle(), compiled.style, scope)
                    values = {"shape": "rect"} | element.settings.values(scope)
                    node = ShapeNode(element, values, restyled(outer, element.style, scope))
                    box = measure.position(node, room, 1)
                    found.append(PlacedElement(path, node, box, room, context, False, is_drawn=False))
        return found

    def names(self, card: Card, layout: str) -> Scope:
        """Return what the expressions of a layout see on any card."""
        compiled = self._maker(self.game.components[card.component], layout).layout
        return compiled.scope(self._scopes.of(card))

    def fields(self, card: Card) -> SortedFields:
        """Return the fields of a card's component, sorted by role, length and whether they name pictures."""
        return self._scopes.of_component(self.game.components[card.component]).fields_of(card)

    def strain(self, layout: str) -> Strain:
        """Measure the elements whose content depends on the card."""
        shrunk = filled = 0.0
        letters = 0
        for _, node, box, _, context, in_flow, _ in self.placed(layout):
            room = measure.inner(node, box)
            if not (room.width and room.height and node.element.layout.varies(node.element.reads)):
                continue
            is_fixed = not in_flow and node.values.get("height") != "fit"
            if isinstance(node, TextNode):
                block = node.text.fit(node.style, node.values, room.width, room.height, context.scale)
                shrunk = max(shrunk, 1 - block.size / node.style.size)
                letters += node.text.length
                if is_fixed and block.lines and block.height:
                    lines = len(block.lines)
                    most = max(int(room.height * lines / block.height + 0.01), lines)
                    filled = max(filled, (lines - 1 + block.lines[-1].width / room.width) / most)
            elif is_fixed and isinstance(node, ColumnNode):
                filled = max(filled, node.arrange(room.width, room.height, 1).height / room.height)
        return Strain(round(shrunk, 2), round(min(filled, 1), 2), letters)
