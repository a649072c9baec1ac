"""Layouts compiled for many cards: what is constant is set apart from what each card decides."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from pnpgen.compose.scope.formula import Formula
from pnpgen.compose.scope.names import ConstantTable, Scope
from pnpgen.graphics.frames import Origin
from pnpgen.model.layout import Element, Layout
from pnpgen.model.settings import Setting
from pnpgen.model.spec import Spec
from pnpgen.model.text_style import Style

_STYLE = frozenset(Style.model_fields)
_CONTROL = ("condition", "repeat")


class Settings:
    """Some of a spec's keys. Those that no card can alter are evaluated once."""

    def __init__(self, spec: Spec, wanted: Callable[[str], bool], layout: "CompiledLayout") -> None:
        given = {name: getattr(spec, name) for name in sorted(spec.model_fields_set)}
        chosen = {name: value for name, value in given.items() if isinstance(value, Setting) and wanted(name)}
        self.names = {name for setting in chosen.values() for name in setting.names}
        formulas = {name: layout.formula(setting, spec, name) for name, setting in chosen.items()}
        self._varying = {name: one for name, one in formulas.items() if layout.varies(chosen[name].names)}
        self._fixed = {name: one for name, one in formulas.items() if name not in self._varying}
        self._constant: dict[str, Any] | None = None

    def values(self, scope: Scope) -> dict[str, Any]:
        if self._constant is None:
            self._constant = {name: formula.value(scope) for name, formula in self._fixed.items()}
        if not self._varying:
            return self._constant
        return self._constant | {name: formula.value(scope) for name, formula in self._varying.items()}


class LayoutCompiler:
    def __init__(self, layouts: Mapping[str, Layout], lang: str) -> None:
        self.layouts = layouts
        self.lang = lang
        self._used: dict[tuple[str, frozenset[str]], CompiledLayout] = {}

    def used(self, name: str, ignore: frozenset[str]) -> "CompiledLayout":
        """Compile a layout that another uses, once however many elements use it."""
        if (name, ignore) not in self._used:
            self._used[name, ignore] = CompiledLayout(name, self, None, ignore)
        return self._used[name, ignore]


@lru_cache(maxsize=4)
def compiler_of(layouts: tuple[tuple[str, Layout], ...], lang: str) -> LayoutCompiler:
    """Return a compiler, which is reused for as long as the layouts are the same objects.

    In the preview they stay the same while cards change.
    """
    return LayoutCompiler(dict(layouts), lang)


class CompiledLayout:
    """A layout that is ready to be evaluated for many cards.

    `varying` holds the names that differ from card to card. It is None for a layout that another uses, where
    any name may have been given a new meaning.
    """

    def __init__(
        self,
        name: str,
        compiler: LayoutCompiler,
        varying: Collection[str] | None,
        ignore: frozenset[str] = frozenset(),
    ) -> None:
        spec = self.spec = compiler.layouts[name].spec
        self.folders = compiler.layouts[name].folders
        self.lang = compiler.lang
        elements = [element for top in spec.elements for element in top.walk()]
        local = {"loop", *(name for element in elements for name in (element.item_name, *element.vars))}
        self._varying = None if varying is None else local.union(varying)
        self._name_varies = cache(self._follows_card)
        self.style = Settings(spec.style or Style.model_construct(), lambda name: True, self)
        self.background = Settings(spec, lambda name: name == "background", self)
        self._vars = {name: self._var(name, setting) for name, setting in spec.vars.items()}
        self._constants: dict[str, Any] = {}
        self.elements = [CompiledElement(element, self, compiler, ignore, {}) for element in spec.elements]
        own = self.through_vars(self.style.names | self.background.names)
        self.names: frozenset[str] = own.union(*(element.names for element in self.elements))

    def scope(self, outer: Scope) -> Scope:
        """Put the layout's vars in front of `outer`. Those that no card can alter are evaluated only once."""
        scope = Scope(outer, self._vars)
        scope.update(self._constants)
        return scope

    def through_vars(self, names: Iterable[str]) -> frozenset[str]:
        """Return `names`, and every name that the layout's vars among them read in turn."""
        found, waiting = set(names), list(names)
        while waiting:
            if setting := self.spec.vars.get(waiting.pop()):
                waiting += setting.names - found
                found |= setting.names
        return frozenset(found)

    def varies(self, names: Collection[str]) -> bool:
        """Tell whether what reads these names may come out differently from one use to the next."""
        return any(map(self._name_varies, names))

    def _follows_card(self, name: str) -> bool:
        return self._varying is None or not self._varying.isdisjoint(self.through_vars([name]))

    def formula(self, setting: Setting, spec: Spec, *path: str) -> Formula:
        """Compile the setting that stands at `path` in `spec`."""
        return Formula(setting, self.lang, self._name_varies, spec, *path)

    def _var(self, name: str, setting: Setting) -> Callable[[Scope], Any]:
        formula = self.formula(setting, self.spec, "vars", name)

        def constant(scope: Scope) -> Any:
            value = formula.value(scope)
            value = ConstantTable(value) if isinstance(value, dict) else value
            return self._constants.setdefault(name, value)

        return formula.value if self.varies(setting.names) else constant


class CompiledElement:
    """An element that is ready to be evaluated for many cards.

    `reads` holds the names that it and its children read, and `names` adds those that the layout's vars among
    them read. `inputs` holds those of `reads` that it takes from outside, and does not define for itself.
    """

    def __init__(
        self,
        spec: Element,
        layout: CompiledLayout,
        compiler: LayoutCompiler,
        ignore: frozenset[str],
        sources: Mapping[str, set[str]],
    ) -> None:
        """`sources` holds what each repeat's item and each var of the elements round it was made from."""
        ignore = ignore.union(spec.ignore)
        for name, setting in [(spec.item_name, spec.repeat), *spec.vars.items()]:
            if setting is not None:
                sources = {**sources, name: _traced(setting.names, sources)}
        self.spec = spec
        self.layout = layout
        self.kind = spec.kind
        self.repeat = layout.formula(spec.repeat, spec, "repeat") if spec.repeat else None
        self.vars = {name: layout.formula(setting, spec, "vars", name) for name, setting in spec.vars.items()}
        self.condition = layout.formula(spec.condition, spec, "if") if spec.condition else None
        self.style = Settings(spec, lambda name: name in _STYLE, layout)
        self.settings = Settings(spec, lambda name: name not in _STYLE and name not in _CONTROL, layout)
        self.children = [CompiledElement(child, layout, compiler, ignore, sources) for child in spec.children]
        self.used = compiler.used(spec.use, ignore) if spec.use else None
        own = [item for item in (*vars(spec).values(), *spec.vars.values()) if isinstance(item, Setting)]
        self.reads: set[str] = {name for setting in own for name in setting.names}.union(
            *(child.reads for child in self.children), self.used.names if self.used else ()
        )
        self.names = layout.through_vars(self.reads)
        self.inputs: set[str] = self._inputs()
        content = getattr(spec, self.kind)
        self.origin = Origin(
            "text" if self.kind == "text" else "shape",
            f'the {self.kind} "{spec.id}"' if spec.id else f"the {self.kind}",
            spec.at(),
            layout.through_vars(_traced(content.names, sources))
            if isinstance(content, Setting)
            else self.names,
            ignore,
            spec.id or "",
        )

    def _inputs(self) -> set[str]:
        """Gather the names from the inside out, and drop each where a var or the repeat defines it."""
        spec = self.spec
        names = self.style.names.union(self.settings.names, *(child.inputs for child in self.children))
        if self.used:
            names |= self.used.names
        if spec.condition:
            names |= spec.condition.names
        for name, setting in reversed(spec.vars.items()):
            names = (names - {name}) | setting.names
        if spec.repeat is not None:
            names = (names - {"loop", spec.item_name}) | spec.repeat.names
        return names


def _traced(names: set[str], sources: Mapping[str, set[str]]) -> set[str]:
    return names.union(*(sources.get(name, ()) for name in names))
