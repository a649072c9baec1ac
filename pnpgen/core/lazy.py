"""Putting off imports and the compiling of patterns until they are used, since start-up time counts."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, cast


def lazy_names(package: str, **names_by_module: tuple[str, ...]) -> Callable[[str], Any]:
    """Make a package's `__getattr__`, which imports one of its modules when one of these names is asked for.

    The package imports the same names under `if TYPE_CHECKING`, for mypy and import-linter.
    """
    modules = {name: module for module, names in names_by_module.items() for name in names}

    def find(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled when first used. Call its methods: `re`'s functions refuse it.

    It suits a pattern that few games need. One with a wide range of characters takes milliseconds to compile.
    """
    return cast("re.Pattern[str]", _LazyPattern(source, flags))


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        """Take a method from the compiled pattern, and keep it, so that later calls cost nothing more."""
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method
