"""Making the faces of one layout. Cards that look alike get the very same face."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.finish.legibility import check_legibility
from pnpgen.compose.layout.draw import FaceDrawer
from pnpgen.compose.layout.fingerprint import face_fingerprint
from pnpgen.compose.layout.nodes import DrawContext, ElementNode
from pnpgen.compose.layout.outlines import fill_of
from pnpgen.compose.layout.resolve import LayoutResolver, LimitExceeded
from pnpgen.compose.scope.compiled import CompiledLayout
from pnpgen.compose.scope.formula import EvaluationError
from pnpgen.compose.scope.names import Scope
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Frame, Origin, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.marks import MarkFinder
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.graphics.pieces import MAX_BLEED, Face, safe_distance
from pnpgen.model.game import Component


class _DrawnFace(NamedTuple):
    face: Face
    findings: Findings
    legibility: Findings


class FaceMaker:
    def __init__(self, layout: CompiledLayout, component: Component, resolver: LayoutResolver) -> None:
        self.layout = layout
        self._size, self._cut = component.size, component.cut
        self._resolver = resolver
        are_finished = any(
            card.at.file.lower().endswith((*IMAGE_SUFFIXES, ".pdf")) for card in component.cards[:1]
        )
        self._drawer = FaceDrawer(
            self._size,
            self._cut,
            safe_distance(self._cut, layout.spec.safe),
            are_finished,
            component.designed_size,
        )
        self._marks = MarkFinder()
        self._faces: dict[tuple[str, tuple[ElementNode, ...]], _DrawnFace] = {}

    def face(self, card: Scope) -> tuple[Face, Findings]:
        try:
            background, (nodes, findings) = self._resolver.face(self.layout, card)
        except LimitExceeded:
            raise
        except Problem as problem:
            background, nodes = None, ()
            reads = problem.reads if isinstance(problem, EvaluationError) else self.layout.names
            origin = Origin("shape", at=self.layout.spec.at())
            findings = make_findings("error", problem, origin, self.layout.through_vars(reads))
        fingerprint = face_fingerprint(self._size, self._cut, background, nodes)
        if (made := self._faces.get((fingerprint, nodes))) is None:
            made = self._draw(background, nodes, fingerprint)
            if all(node.drawn is not None for node in nodes):
                self._faces[fingerprint, nodes] = made
        findings += made.findings
        # An error leaves things out or out of place, which explains whatever cannot be seen.
        faulty = findings and any(one.severity == "error" for one in findings)
        return made.face, findings if faulty else findings + made.legibility

    def would_change(self, face: Face, card: Scope) -> bool:
        """Tell whether another scope would give another face, without drawing it."""
        try:
            background, (nodes, _) = self._resolver.face(self.layout, card)
        except Problem:
            return False
        return face_fingerprint(self._size, self._cut, background, nodes) != face.fingerprint

    def _draw(self, background: Any, nodes: tuple[ElementNode, ...], fingerprint: str) -> _DrawnFace:
        items, findings = self._drawer.draw_group(
            nodes, self._drawer.trim, DrawContext(alone=_is_one_picture(nodes))
        )
        if background:
            items.insert(0, _background(background, self._drawer.trim))
        frame = Frame(tuple(items))
        legibility = check_legibility(self._marks.of(frame))
        credits = tuple(dict.fromkeys(_credits(nodes))) if self._resolver.art.has_credits else ()
        return _DrawnFace(Face(self._size, self._cut, frame, fingerprint, credits), findings, legibility)


def _credits(nodes: tuple[ElementNode, ...]) -> Iterator[str]:
    for node in nodes:
        for drawing in filter(None, (*node.drawings(), node.mask)):
            yield from drawing.face.credits if drawing.face else filter(None, [drawing.credit])
        yield from _credits(node.children)


def _is_one_picture(nodes: tuple[ElementNode, ...]) -> bool:
    return len(nodes) == 1 and (nodes[0].is_artwork or _is_one_picture(nodes[0].children))


@lru_cache(maxsize=256)
def _background(paint: Any, trim: Box) -> Frame:
    """Draw a face's background.

    The frame is cached, so that the PDF can store it once for all the faces that have it.
    """
    return Frame((Shape(rectangle(trim.grown(MAX_BLEED)), fill_of({"fill": paint}, trim)),))
