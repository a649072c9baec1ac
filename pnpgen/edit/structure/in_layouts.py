"""Finding where the layouts that a game uses read a field."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pnpgen.core.diagnostics import Span
from pnpgen.core.tree import Map, Seq, locate
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.structure.in_expressions import Kind, Names, in_template
from pnpgen.edit.structure.mentions import Mention, Sought, is_plain
from pnpgen.edit.structure.places import Place, Steps, mappings_of, texts_of
from pnpgen.model.layout import CONTAINERS


def in_layouts(draft: GameDraft, sought: Sought) -> Iterator[tuple[Path, Place]]:
    """Yield each place with its file.

    Names are read in a layout with its parents merged in, where it is known which of them are vars.
    """
    reader = _LayoutReader(sought)
    for component in draft.game.components.values():
        for name in dict.fromkeys(name for card in component.cards for name in component.layouts_of(card)):
            reader.layout(name, Names(frozenset([component.id]), card="card"))
    if style := draft.game.spec.rulebook_style:
        for name in (style.cover, style.page):
            reader.layout(name, Names())
    stand_ins = _stand_ins([*reader.found.values()])
    found = {where: _merged(mentions, stand_ins) for where, mentions in reader.found.items()}
    for file in dict.fromkeys(at.file for at in (*(at for at, _, _ in found), *stand_ins)):
        path = Path(file).resolve()
        tree = draft.document(path).tree
        for steps, text in texts_of(tree, ()):
            if mentions := found.get((locate(tree, steps), text, steps[0] == "roles")):
                yield path, Place(steps, text, mentions)
        for steps in dict.fromkeys(
            _var_steps(steps) for steps, _ in texts_of(tree, ()) if "vars" in steps[:-1]
        ):
            name = str(steps[-1])
            if name in sought.spellings and (like := stand_ins.get(locate(tree, steps))):
                yield path, Place(steps, name, [like._replace(start=0, end=len(name))], is_key=True)


def _var_steps(steps: Steps) -> Steps:
    return steps[: steps.index("vars") + 2]


def _stand_ins(texts: list[list[Mention]]) -> dict[Span, Mention]:
    """Find the vars that stand in for the field, each with a mention that says what becomes of it.

    A layout may read a name from the card for one deck and from a var for another, as when it is drawn with
    `use`. The var then has to be renamed with the field.
    """
    found: dict[Span, Mention] = {}
    for mentions in texts:
        for read in (one for one in mentions if one.var):
            for field in (one for one in mentions if one.start == read.start and not one.var):
                assert read.var
                known = found.get(read.var, field)
                is_bare = is_plain(field.new or "") and known.new == field.new
                found[read.var] = field._replace(
                    new=field.new if is_bare else None, decks=field.decks | known.decks
                )
    return found


def _merged(mentions: list[Mention], stand_ins: dict[Span, Mention]) -> list[Mention]:
    """Make one of the mentions that each deck has of one word. The longest wording suits them all."""
    merged: dict[int, Mention] = {}
    for one in mentions:
        if one.var and one.var not in stand_ins:
            continue
        own = stand_ins[one.var]._replace(start=one.start, end=one.end) if one.var else one
        other = merged.get(own.start, own)
        new = max(own.new, other.new, key=len) if own.new and other.new else None
        merged[own.start] = own._replace(new=new, decks=own.decks | other.decks)
    return list(merged.values())


class _LayoutReader:
    def __init__(self, sought: Sought) -> None:
        self._sought = sought
        self.found: dict[tuple[Span, str, bool], list[Mention]] = defaultdict(list)
        """By where a text is, the text, and whether it is one of the `roles`."""

    def layout(self, name: str, names: Names) -> None:
        layout = self._sought.game.layouts.get(name)
        if not (layout and (tree := layout.spec.written)):
            return
        for steps, text in texts_of(tree.get("roles"), ("roles",)):
            if mentions := self._sought.in_name(text, names.own, any_case=True):
                self.found[locate(tree, steps), text, True] += mentions
        variables = tree.get("vars") or Map(tree.at)
        inner = names
        for key, at in variables.spans.items():
            inner = inner.hiding(key, None, at)
        for (
            key,
            at,
        ) in variables.spans.items():  # within its own value, a var's name means what it does outside
            local = {name: meant for name, meant in inner.local.items() if name != key}
            outside = replace(names, local={**names.local, **local})
            inner = inner.hiding(key, self._setting(variables, key, outside), at)
        for key in ("style", "background"):
            self._setting(tree, key, inner)
        self._elements(tree.get("elements"), inner)

    def _elements(self, elements: Any, names: Names) -> None:
        for _, element in mappings_of(elements if isinstance(elements, Seq) else None, ()):
            self._element(element, names)

    def _element(self, element: Map, names: Names) -> None:
        if "repeat" in element:
            kind = self._setting(element, "repeat", names)
            item = Kind("pair", kind.decks) if kind and kind.name == "table" else None
            names = names.hiding("loop").hiding(element.get("as", "item"), item)
        for key in element.get("vars") or ():
            names = names.hiding(key, self._setting(element["vars"], key, names), element["vars"].spans[key])
        data = self._setting(element, "data", names)
        cell = Kind("cell", data.decks) if data and data.name == "table" else None
        for key, value in element.items():
            if key in CONTAINERS:
                self._elements(
                    value, names.hiding(element.get("as", "cell"), cell) if key == "grid" else names
                )
            elif key == "use":
                self.layout(value, names)
            elif key not in ("repeat", "vars", "data"):
                self._setting(element, key, names)

    def _setting(self, holder: Map, key: str, names: Names) -> Kind | None:
        """Note the mentions in a key's value, and return what that is."""
        kind = None
        for steps, text in texts_of(holder.get(key), (key,)):
            if "{{" in text:
                mentions, kind = in_template(text, names, self._sought)
                if mentions:
                    self.found[locate(holder, steps), text, False] += mentions
        return kind if isinstance(holder.get(key), str) else None
