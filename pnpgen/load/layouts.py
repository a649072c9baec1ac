"""Reading the layouts that a game uses, each with its parents merged in."""

import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, did_you_mean, display_path
from pnpgen.core.tree import Map, Seq, Translations
from pnpgen.core.values import is_translation
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.load.formats.yaml_file import read_yaml
from pnpgen.load.validation import check_format, validate
from pnpgen.model.game import Game
from pnpgen.model.layout import CONTAINERS, KINDS, LAYOUT_FORMAT, Element, Layout, LayoutFile
from pnpgen.model.spec import scalars
from pnpgen.resources import BUNDLED, Resources

FRONT_LAYOUT, BACK_LAYOUT = "picture", "picture-back"
"""The built-in layouts of a folder of pictures."""

_SUFFIXES = (".yaml", ".yml")
_FOLDERS = ("layouts", "")
# A game's own `default` may extend the built-in layout of that name, which then goes by a prefix.
_BUILT_IN = "\0"


def load_layouts(game: Game, report: Report) -> dict[str, Layout]:
    """Load every valid layout that the game's cards and rulebook name, and those that they use in turn."""
    loader = _LayoutLoader(game.resources, game.languages, report)
    for component in game.components.values():
        for side, name in (("front", component.front), ("back", component.back)):
            if name:
                loader.layout(name, component.spans.get(side, component.at))
        for card in component.cards:
            if card.front_layout:
                loader.layout(card.front_layout, card.where("front_layout"))
            if card.back_layout:
                loader.layout(card.back_layout, card.where("back_layout"))
    if style := game.spec.rulebook_style:
        for key, name in (("cover", style.cover), ("page", style.page)):
            if name:
                loader.layout(name, style.at(key))
    return {name: layout for name, layout in loader.layouts.items() if layout}


def load_layout(name: str, game: Game, report: Report) -> tuple[dict[str, Layout], list[Path]]:
    """Load one layout and those that it uses, and return the valid ones and every file that was read."""
    loader = _LayoutLoader(game.resources, game.languages, report)
    loader.layout(name, Span(display_path(game.file)))
    return {name: layout for name, layout in loader.layouts.items() if layout}, loader.files


def find_layout(name: str, resources: Resources) -> Path | None:
    return resources.find(name, _FOLDERS if name.endswith(_SUFFIXES) else _FOLDERS[:1], (*_SUFFIXES, ""))


class _LayoutLoader:
    def __init__(self, resources: Resources, languages: list[str], report: Report) -> None:
        self.files: list[Path] = []
        self.languages = languages
        self.resources = resources
        self.report = report
        self.layouts: dict[str, Layout | None] = {}
        self._trees: dict[str, tuple[Map, tuple[str, ...]] | None] = {}

    def layout(self, name: str, at: Span, users: tuple[str, ...] = ()) -> Layout | None:
        if self._report_cycle(name, users, "uses", at):
            return None
        if name not in self.layouts:
            merged = self._tree(name, at, ())
            if merged:
                _mark_translations(merged[0], self.languages)
            spec = validate(LayoutFile, merged[0], self.report) if merged else None
            uses = [part for top in (spec.elements if spec else ()) for part in top.walk() if part.use]
            used = [self.layout(str(part.use), part.at("use"), (*users, name)) for part in uses]
            self.layouts[name] = Layout(name, spec, merged[1]) if merged and spec and all(used) else None
        return self.layouts[name]

    def _report_cycle(self, name: str, chain: tuple[str, ...], verb: str, at: Span) -> bool:
        if name in chain:
            self.report.error(
                "layout", f'the layout "{name}" {verb} itself: {" → ".join((*chain, name))}', at
            )
        elif len(chain) > limits.NESTING:
            self.report.error("limit", f"layouts are nested more than {limits.NESTING} deep", at)
        return name in chain or len(chain) > limits.NESTING

    def _tree(self, name: str, at: Span, chain: tuple[str, ...]) -> tuple[Map, tuple[str, ...]] | None:
        if self._report_cycle(name, chain, "extends", at):
            return None
        if name not in self._trees:
            try:
                self._trees[name] = self._read(name, chain)
            except Problem as problem:
                self.report.problem(problem, at)
                return None
        return self._trees[name]

    def _read(self, name: str, chain: tuple[str, ...]) -> tuple[Map, tuple[str, ...]] | None:
        if name.lower().endswith(IMAGE_SUFFIXES):
            hint = f"name a layout that holds it: elements: [{{image: {name}, bleed: true}}]"
            raise Problem("unknown-layout", f'"{name}" is a picture, not a layout', hint)
        if name.startswith(_BUILT_IN) and name[1:].isidentifier():
            path = BUNDLED / "layouts" / f"{name.removeprefix(_BUILT_IN)}.yaml"
        elif found := find_layout(name, self.resources):
            path = found
        else:
            known = [
                posixpath.splitext(file)[0] for file in self.resources.names(_FOLDERS[:1], _SUFFIXES, name)
            ]
            hint = did_you_mean(name, known) or f"it would be the file layouts/{name}.yaml"
            raise Problem("unknown-layout", f'there is no layout "{name}"', hint)
        self.files.append(path)
        tree = read_yaml(path, self.report, self.resources.contents.get(path))
        if tree is None:
            return None
        if not isinstance(tree, Map):
            raise Problem("layout", f'the layout "{name}" should be a mapping with the key "elements"')
        if not check_format(tree, LAYOUT_FORMAT, self.report):
            return None
        _check_ids(tree.get("elements"), {}, self.report)
        folders = (posixpath.join("layouts", posixpath.dirname(name)).rstrip("/"),)
        parent_name = tree.get("extends")
        if not (parent_name and isinstance(parent_name, str)):
            return _merge(Map(tree.at), tree, self.report), folders
        if parent_name == name and name.isidentifier() and (BUNDLED / "layouts" / f"{name}.yaml").is_file():
            parent_name = _BUILT_IN + name
        parent = self._tree(parent_name, tree.spans["extends"], (*chain, name))
        return parent and (_merge(parent[0], tree, self.report), (*folders, *parent[1]))


def _child_lists(element: Any) -> list[Seq]:
    found = (element.get(name) for name in CONTAINERS) if isinstance(element, Map) else ()
    return [children for children in found if isinstance(children, Seq)]


def _mark_translations(settings: Any, languages: list[str]) -> None:
    """Tell translated values from tables, in a layout or an element, as card files tell them."""
    for name, value in settings.items() if isinstance(settings, Map) else ():
        if name in ("elements", *CONTAINERS) and isinstance(value, Seq):
            for element in value:
                _mark_translations(element, languages)
        elif name in ("vars", "style") and isinstance(value, Map):
            value.update({key: _marked(item, languages) for key, item in value.items()})
        else:
            settings[name] = _marked(value, languages)


def _marked(value: Any, languages: list[str]) -> Any:
    if isinstance(value, Seq):
        value[:] = [_marked(item, languages) for item in value]
    if not isinstance(value, Map):
        return value
    marked = (Translations if is_translation(value, languages) else Map)(value.at)
    for key, item in value.items():
        marked.put(key, _marked(item, languages), value.spans[key])
    return marked


def _check_ids(elements: Any, seen: dict[str, Span], report: Report) -> None:
    for element in elements if isinstance(elements, Seq) else ():
        if isinstance(element, Map) and isinstance(name := element.get("id"), str):
            if name in seen:
                message = f'the element id "{name}" is used twice; it is also on line {seen[name].line}'
                report.error("duplicate-id", message, element.spans["id"])
            seen[name] = element.spans["id"]
        for children in _child_lists(element):
            _check_ids(children, seen, report)


def _copy(node: Any) -> Any:
    if isinstance(node, Map):
        mapping = Map(node.at)
        for name, value in node.items():
            mapping.put(name, _copy(value), node.spans[name])
        return mapping
    if isinstance(node, Seq):
        items = Seq(node.at)
        for value, at in zip(node, node.spans, strict=True):
            items.put(_copy(value), at)
        return items
    return node


def _merge(parent: Map, child: Map, report: Report) -> Map:
    merged: Map = _copy(parent)
    merged.at = child.at
    if not isinstance(merged.get("elements"), Seq):
        merged.put("elements", Seq(child.at), child.at)
    inherited = _by_id(merged["elements"])
    _override(merged, _copy(child), merged["elements"], report)
    if isinstance(merged["elements"], Seq):
        known = inherited | _by_id(merged["elements"])
        _apply_order(merged, merged["elements"], known, report)
    return merged


def _by_id(elements: Seq) -> dict[str, Map]:
    return {name: siblings[position] for name, (siblings, position) in _index(elements).items()}


def _apply_order(holder: Map, root: Seq, known: Mapping[str, Map], report: Report) -> None:
    """Move the elements that each `order` names, and drop that key, so that it is not inherited.

    `known` includes the elements whose container has been removed.
    """
    lists = [root] if holder.get("elements") is root else _child_lists(holder)
    at = holder.spans.get("order", holder.at)
    if "order" in holder and not lists:
        report.error("layout", '"order" does nothing for an element that holds no others', at)
    for into in lists:
        for name in map(str, scalars(holder.pop("order", None) or [])):
            if name not in known or _is_removed(known[name]):
                message = f'there is no element "{name}" to put in order'
                report.error("layout", message, at, hint=did_you_mean(name, known))
            elif _holds(known[name], holder):
                report.error("layout", f'the element "{name}" cannot be moved into itself', at)
            else:
                if place := _index(root).get(name):
                    del place[0][place[1]], place[0].spans[place[1]]
                into.put(known[name], known[name].at)
        for element in [element for element in into if isinstance(element, Map)]:
            _apply_order(element, root, known, report)


def _holds(element: Any, inner: Map) -> bool:
    children = (child for children in _child_lists(element) for child in children)
    return element is inner or any(_holds(child, inner) for child in children)


def _override(target: Map, changes: Map, root: Seq, report: Report) -> None:
    """Merge a child's keys into its parent's: `vars` and `style` key by key, and elements by id."""
    if any(name in changes and name not in target for name in KINDS):
        for name in KINDS:
            if name not in changes:
                target.pop(name, None)
    for name, value in changes.items():
        old = target.get(name)
        if name in ("elements", *CONTAINERS) and isinstance(old, Seq) and isinstance(value, Seq):
            for element, at in zip(value, value.spans, strict=True):
                _place(element, at, old, root, report)
        elif name in ("vars", "style", "roles") and isinstance(old, Map) and isinstance(value, Map):
            for inner in value:
                old.put(inner, value[inner], value.spans[inner])
        else:
            target.put(name, value, changes.spans[name])


def _index(elements: Seq) -> dict[str, tuple[Seq, int]]:
    """Return where each element with an id stands, at any depth."""
    found = {}
    for position, element in enumerate(elements):
        if isinstance(element, Map) and isinstance(element.get("id"), str):
            found[element["id"]] = (elements, position)
        for children in _child_lists(element):
            found.update(_index(children))
    return found


def _is_removed(element: Map) -> bool:
    return str(element.get("remove", "")).lower() in ("true", "yes")


def _place(element: Any, at: Span, into: Seq, root: Seq, report: Report) -> None:
    if not isinstance(element, Map) or not element.keys() & {"id", "before"}:
        into.put(element, at)
        return
    places = _index(root)
    name, before = str(element.get("id", "")), str(element.get("before", ""))
    removed = _is_removed(element)
    if name in places:
        siblings, position = places[name]
        if removed:
            siblings[position].put("remove", "true", at)
            del siblings[position], siblings.spans[position]
        else:
            _override(siblings[position], element, root, report)
    elif before in places:
        siblings, position = places[before]
        siblings.insert(position, element)
        siblings.spans.insert(position, at)
    elif before or removed or (places and element.keys() <= Element.annotations().keys() - KINDS):
        wanted = before or name
        message = f'there is no element "{wanted}" to {"put this before" if before else "change"}'
        report.error("layout", message, at, hint=did_you_mean(wanted, places))
    else:
        into.put(element, at)
