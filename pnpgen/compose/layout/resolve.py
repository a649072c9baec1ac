"""Evaluating a layout's elements for one card, into nodes."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.lookup import Art
from pnpgen.compose.findings import OF_AN_ICON_SET, Findings, make_findings
from pnpgen.compose.layout.fingerprint import node_fingerprint
from pnpgen.compose.layout.memo import Memo
from pnpgen.compose.layout.nodes import ElementNode, Resolved
from pnpgen.compose.scope.compiled import CompiledElement, CompiledLayout, Settings
from pnpgen.compose.scope.dependencies import TERMS, Dependency, Recorder
from pnpgen.compose.scope.formula import EvaluationError
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import PreparedText, TextPreparer, TextStyle
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span, did_you_mean
from pnpgen.core.values import as_text
from pnpgen.expressions.operations import Budget
from pnpgen.model.face_names import FaceName, face_name
from pnpgen.model.game import Game
from pnpgen.model.layout import MASK_SHAPES
from pnpgen.resources import is_built_in
from pnpgen.text.tables import tables_in
from pnpgen.text.terms import Expander

if TYPE_CHECKING:
    from pnpgen.compose.text.tabled import TabledText


class LimitExceeded(Problem):
    """A limit has been passed. Composing stops, since going on would only take longer."""


class Shown(NamedTuple):
    """A card's face as a picture, with any error that it has, and the number of its elements."""

    drawing: Drawing | None
    findings: Findings
    elements: int


class _Remembered(NamedTuple):
    resolved: Resolved
    elements: int
    dependencies: set[Dependency]


class LayoutResolver:
    """Builds the nodes of a game's faces in one language. `Resolver` documents the methods that nodes use."""

    def __init__(
        self,
        game: Game,
        art: Art,
        lang: str,
        recorder: Recorder,
        kinds: Mapping[str, type[ElementNode]],
        show: Callable[[FaceName, Span], Shown],
    ) -> None:
        cards = sum(len(component.cards) for component in game.components.values())
        self._game = game
        self._kinds = kinds
        self._show = show
        self._reads_braces = game.spec.reads_braces
        self.art = art
        self._lang = lang
        self._recorder = recorder
        self._texts = TextPreparer(art.fonts, art, lang, self._reads_braces)
        self._style = TextStyle(**dict(game.spec.text_style))
        self.budget = Budget()
        self._max_elements = min(limits.ELEMENTS_ON_A_FACE, limits.ELEMENTS_IN_A_GAME // max(cards, 1))
        self.elements = 0
        """How many the latest face has."""
        self._memos: dict[CompiledElement, Memo[_Remembered]] = {}

    def face(self, layout: CompiledLayout, card: Scope) -> tuple[Any, Resolved]:
        """Evaluate a layout for one card, and return its background and the nodes of its elements."""
        scope = layout.scope(card)
        self.elements = 0
        with self.budget:
            style = restyled(self._style, layout.style, scope)
            return layout.background.values(scope).get("background"), self.resolve_all(
                layout.elements, scope, style
            )

    def resolve_all(self, elements: list[CompiledElement], scope: Scope, style: TextStyle) -> Resolved:
        return joined([self._shared(element, scope, style) for element in elements])

    def _shared(self, element: CompiledElement, scope: Scope, style: TextStyle) -> Resolved:
        """Resolve an element, or reuse its nodes if an earlier card gave it the same values."""
        if (memo := self._memos.get(element)) is None:
            varying = (name for name in element.inputs if element.layout.varies([name]))
            memo = self._memos[element] = Memo(varying)
        if (key := memo.key(scope, style)) is None:
            return self._element(element, scope, style)
        if known := memo.get(key):
            self.count(element, known.elements)
            self._recorder.current |= known.dependencies
            return known.resolved
        before = self.elements
        outer = self._recorder.start()
        resolved = self._element(element, scope, style)
        memo[key] = _Remembered(resolved, self.elements - before, self._recorder.stop(outer))
        for node in resolved[0]:
            node.drawn = {}
        return resolved

    def _element(self, element: CompiledElement, scope: Scope, style: TextStyle) -> Resolved:
        """Resolve an element into no node, one, or one for each turn of its repeat."""
        try:
            if element.repeat is None:
                return self._node(element, scope, style)
            turns = _turns(element.spec.item_name, _items(element.repeat.value(scope)), scope)
            return joined([self._node(element, turn, style) for turn in turns])
        except LimitExceeded:
            raise
        except EvaluationError as error:
            return (), make_findings("error", error, element.origin, element.layout.through_vars(error.reads))
        except Problem as problem:
            return (), make_findings("error", problem, element.origin, element.names)

    def _node(self, element: CompiledElement, scope: Scope, style: TextStyle) -> Resolved:
        self.count(element)
        if element.vars:
            scope = Scope(scope, {})
            for name, formula in element.vars.items():
                scope[name] = formula.value(scope)
        if not (holds := element.condition.value(scope) if element.condition else True):
            return (), ()
        style = restyled(style, element.style, scope)
        node = self._kinds[element.kind](element, element.settings.values(scope), style)
        findings = node.resolve(self, scope)
        if node.is_blank:
            return (), findings
        if isinstance(holds, str):
            findings += _drawn_despite(holds, element)
        if "mask" in node.values:
            findings += self._mask(node)
        node.fingerprint = node_fingerprint(node)
        return (node,), findings

    def is_component(self, name: str) -> bool:
        return name in self._game.components

    def prepare_text(self, node: ElementNode, text: str) -> "PreparedText | TabledText":
        if self._reads_braces and "{" in text:
            text = self._expanded(text)
        self.count(node.element, len(text) // limits.CHARACTERS_TO_AN_ELEMENT)
        folders = node.element.layout.folders
        if node.style.tables and len(text) <= limits.TEXT_CHARACTERS and (tables := list(tables_in(text))):
            from pnpgen.compose.text.tabled import TabledText

            return TabledText(
                text, tables, node.style, lambda part, style: self._texts.prepare(part, folders, style)
            )
        return self._texts.prepare(text, folders, node.style)

    def _expanded(self, text: str) -> str:
        """Expand the terms in braces in a text.

        A card's braces were expanded as it was read, so any that are left are the layout's own.
        """
        expander = Expander(self._game, self._lang)
        try:
            return expander.expand(text)
        finally:
            self._recorder.current.update(
                Dependency(TERMS, "braces", inside) for inside in expander.references
            )

    def count(self, element: CompiledElement, elements: int = 1) -> None:
        self.elements += elements
        try:
            self.budget.check()
            if self.elements > (most := self._max_elements):
                raise Problem("limit", f"a face of this game may have {most:,} elements at most")
        except Problem as problem:
            raise LimitExceeded(problem.code, problem.message, at=element.origin.at) from None

    def _mask(self, node: ElementNode) -> Findings:
        name = node.values["mask"].strip() or "none"
        node.values = node.values | {"mask": name}
        if name in ("none", *MASK_SHAPES):
            return ()
        if "." not in name and not self.art.has_image(node.element.layout.folders, name):
            message = f'the mask "{name}" is neither a shape nor a picture'
            raise Problem("value", message, did_you_mean(name, MASK_SHAPES))
        node.mask, findings = self.open_picture(node, "mask")
        return findings

    def open_picture(self, node: ElementNode, key: str) -> tuple[Drawing | None, Findings]:
        if not (name := node.values[key].strip()):
            return None, ()
        origin = node.element.origin
        read = self.art.icon if key == "icon" else self.art.image
        reads = node.element.names if key == "mask" else None
        try:
            if key == "image" and (face := face_name(name)):
                shown = self._show(face, origin.at)
                self.count(node.element, shown.elements)
                return shown.drawing, shown.findings
            drawing = read(node.element.layout.folders, name)
            findings = [
                one
                for problem in drawing.warnings
                for one in make_findings("warning", problem, origin, reads)
            ]
        except LimitExceeded:
            raise
        except Problem as problem:
            drawing, findings = None, [*make_findings("error", problem, origin, reads)]
        named = [one if one.code in OF_AN_ICON_SET else one._replace(file_name=name) for one in findings]
        return drawing, tuple(named)


def loop_at(index: int, length: int) -> dict[str, int]:
    """Return what `loop` holds on one turn."""
    ends = {"first": index == 0, "last": index == length - 1}
    return {"index": index + 1, "index0": index, "length": length, **ends}


def joined(parts: list[Resolved]) -> Resolved:
    """Join the nodes of several elements, and keep each finding once."""
    nodes: list[ElementNode] = []
    findings: Findings = ()
    for more_nodes, more_findings in parts:
        nodes += more_nodes
        if more_findings:
            findings = tuple(dict.fromkeys(findings + more_findings))
    return tuple(nodes), findings


def restyled(style: TextStyle, changes: Settings, scope: Scope) -> TextStyle:
    values = changes.values(scope)
    return style._replace(**values) if values else style


def _turns(item_name: str, items: list[Any], scope: Scope) -> list[Scope]:
    """Make a scope for each turn of a repeat."""
    turns = [Scope(scope, {}) for _ in items]
    for index, (turn, item) in enumerate(zip(turns, items, strict=True)):
        turn["loop"] = loop_at(index, len(items))
        turn[item_name] = item
    return turns


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [{"key": key, "value": item} for key, item in value.items()]
    if isinstance(value, list):
        return value
    if value == "":
        return []
    if isinstance(value, int | float) and value >= 0 and value == int(value):
        return list(range(1, min(int(value), limits.ELEMENTS_ON_A_FACE + 1) + 1))
    hint = "for several words in one cell, write \"{{ field | split(',') }}\""
    raise Problem(
        "repeat", f'cannot repeat for "{as_text(value)}": it is neither a whole number nor a list', hint
    )


def _drawn_despite(word: str, element: CompiledElement) -> Findings:
    """Warn that a condition gave a word such as "no". Ready-made layouts mean only that it is not blank."""
    if "card_parts" in element.names or is_built_in(element.origin.at.file):
        return ()
    message = f'{element.origin.label} is drawn, since its if gives the text "{word}", which is not blank'
    hint = f"write false without quotes in place of that text, or compare it: ... != '{word}'"
    return make_findings("warning", Problem("truth-value", message, hint), element.origin, element.names)
