"""Remembering what an element became, for the next card that gives it the same values."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from pnpgen.compose.scope.names import Scope, value_key
from pnpgen.core.diagnostics import Problem

T = TypeVar("T")

_MIN_ENTRIES = 300  # before the hit rate is judged


class Memo(dict[Hashable, T]):
    """Remembers results by the values of some names.

    It turns itself off, and frees its memory, when nearly every card turns out to differ.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(names)
        self._lookups = 0
        self._enabled = True

    def key(self, scope: Scope, style: Hashable) -> Hashable | None:
        """Return the key for the values in `scope`, or None if the memo has turned itself off."""
        if not self._enabled:
            return None
        self._lookups += 1
        if len(self) > _MIN_ENTRIES and len(self) > 0.8 * self._lookups:
            self._enabled = False
            self.clear()
            return None
        key: list[object] = [style]
        for name in self._names:
            try:
                key.append(value_key(scope[name]))
            except KeyError:
                key.append(None)
            except Problem as problem:
                key.append(problem.args)
        return tuple(key)
