"""Warnings that need no card to be drawn: a layout's tests that cannot work, and vars that nothing reads."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from jinja2 import nodes

from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.core.spelling import typo_of
from pnpgen.core.tree import Map, Seq
from pnpgen.expressions import Expression, template
from pnpgen.model.game import Component, Game
from pnpgen.model.layout import CONTAINERS, Layout
from pnpgen.model.spec import scalars
from pnpgen.resources import is_built_in

if TYPE_CHECKING:
    from pnpgen.model.comparisons import Suspicion

_SWITCHES = ("if", "bold", "italic", "bleed", "wrap", "clip")


class _Use(NamedTuple):
    """An expression in a layout."""

    formula: Expression
    is_condition: bool
    at: Span
    ignore: frozenset[str]
    """The codes of the warnings that its element silences."""


class _Contents:
    """The expressions and the vars of a layout, and of those that it uses."""

    def __init__(self, game: Game, layout: Layout) -> None:
        self.uses: list[_Use] = []
        self.vars: list[tuple[str, Span, frozenset[str]]] = []
        self.local_names = {"item"}
        self._game = game
        self._seen = {(layout.name, frozenset[str]())}
        self._add(layout.spec.written, frozenset())

    def _add(self, element: Any, ignore: frozenset[str]) -> None:
        if not isinstance(element, Map):
            return
        ignore = ignore.union(scalars(element.get("ignore") or []))
        for key, value in element.items():
            if key in ("elements", *CONTAINERS):
                for child in value:
                    self._add(child, ignore)
            elif key == "use" and value in self._game.layouts and (value, ignore) not in self._seen:
                self._seen.add((value, ignore))
                self._add(self._game.layouts[value].spec.written, ignore)
            elif key == "as":
                self.local_names.add(value)
            elif key not in ("id", "extends", "before", "use", "ignore"):
                self.uses += _uses(value, key, element.spans[key], ignore)
            if key == "vars":
                self.local_names.update(value)
                self.vars += ((name, at, ignore) for name, at in value.spans.items())


def _uses(value: Any, key: str, at: Span, ignore: frozenset[str]) -> Iterator[_Use]:
    if isinstance(value, Map):
        for name, item in value.items():
            yield from _uses(item, name if key == "style" else "", value.spans[name], ignore)
    elif isinstance(value, Seq):
        for item, place in zip(value, value.spans, strict=True):
            yield from _uses(item, "", place, ignore)
    elif "{{" in value:
        with suppress(Problem):  # a key that takes no template
            yield from (
                _Use(formula, key in _SWITCHES, at, ignore) for formula in template(value).expressions
            )


def names_read(game: Game, layout: Layout) -> set[str]:
    """Return every name that a layout's expressions read, and every key that they look up by its name."""
    names: set[str] = set()
    for formula in {use.formula for use in _Contents(game, layout).uses}:
        names |= formula.names
        for node in nodes.Tuple([formula.tree], "load").find_all((nodes.Getattr, nodes.Const)):
            names.add(str(node.value if isinstance(node, nodes.Const) else getattr(node, "attr", "")))
    return names


def check_layout_names(game: Game, report: Report) -> None:
    users: dict[str, list[Component]] = {}
    for component in game.components.values():
        for name in dict.fromkeys(name for card in component.cards for name in component.layouts_of(card)):
            if name in game.layouts:
                users.setdefault(name, []).append(component)
    contents = {name: _Contents(game, game.layouts[name]) for name in users}
    read = {name for found in contents.values() for use in found.uses for name in use.formula.names}
    reported: set[tuple[Span, str]] = set()

    def warn(code: str, message: str, at: Span, hint: str | None, layout: str) -> None:
        for component in users[layout]:
            if code not in component.ignore and (at, message) not in reported:
                reported.add((at, message))
                report.warning(code, message, at, hint=hint, component=component.id)

    for layout, found in contents.items():
        built_in = set(filter(is_built_in, {use.at.file for use in found.uses}))
        if uses := [use for use in found.uses if use.at.file not in built_in]:
            for suspicion, at in _faulty_tests(game, users[layout], uses, found.local_names):
                warn(suspicion.code, suspicion.message, at, suspicion.hint, layout)
        spec = game.layouts[layout].spec
        known = [name for name, _, _ in found.vars if name in read]
        for name, at, ignore in found.vars:
            if name in read or is_built_in(at.file) or "unused-var" in ignore:
                continue
            meant = typo_of(name, known)
            if meant or (spec.extends and known and at.file == spec.at().file):
                choices = ", ".join(list(dict.fromkeys(known))[:20])
                hint = (
                    f'did you mean "{meant}"?' if meant else f"the vars that the layout reads are {choices}"
                )
                warn("unused-var", f'nothing reads the var "{name}"', at, hint, layout)


def _faulty_tests(
    game: Game, components: list[Component], uses: list[_Use], hidden: set[str]
) -> Iterator[tuple["Suspicion", Span]]:
    from pnpgen.model.comparisons import ComparisonChecker

    own = ComparisonChecker(game, components, translated=True)
    # A layout, or its parent, may serve several decks, each of which has only some of the values it tests.
    whole_game = ComparisonChecker(game, list(game.components.values()), translated=True)
    for formula, is_condition, at, ignore in uses:
        for found in own.in_expression(formula, is_condition=is_condition, hidden=hidden):
            if found.code in ignore:
                continue
            in_no_deck = whole_game.in_expression(formula, is_condition=is_condition, hidden=hidden)
            if found.is_likely and (
                not found.value or any(other.is_likely and other.value == found.value for other in in_no_deck)
            ):
                yield found, at
