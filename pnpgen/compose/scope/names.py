"""The names that a layout's expressions see."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pnpgen.core.diagnostics import Problem


class ConstantTable(dict[str, Any]):
    """A table that never changes while a composer lasts, so that its identity can stand for its content."""

    def __repr__(self) -> str:
        return f"<table {id(self)}>"


def value_key(value: Any) -> object:
    """Return a key that two values share only if they are of one type, and are written alike."""
    kind = type(value)
    # Equal values may print differently (1 and +1), and equal prints may count differently (1 and "1").
    return value if kind is str or kind is bool else (kind, repr(value))


class Scope(dict[str, Any]):
    """Names in front of those of `outer`. Each of `lazy` is evaluated when it is first read.

    While a name is being evaluated it means what it does in `outer`, so `cost: "{{ cost or 0 }}"` works.
    """

    __slots__ = ("_lazy", "_outer", "_pending")

    def __init__(self, outer: Mapping[str, Any], lazy: Mapping[str, Callable[["Scope"], Any]]) -> None:
        self._outer = outer
        self._lazy = lazy
        self._pending: tuple[str, ...] = ()

    def __missing__(self, name: str) -> Any:
        evaluate = self._lazy.get(name)
        if evaluate is None or name in self._pending[-1:]:
            return self._outer[name]
        if name in self._pending:
            raise Problem("expression", f"these vars depend on each other: {', '.join(self._pending)}")
        self._pending += (name,)
        try:
            value = self[name] = evaluate(self)
        finally:
            self._pending = self._pending[:-1]
        return value

    def items(self) -> Iterator[tuple[str, Any]]:  # type: ignore[override]
        """Yield every name in reach, for "did you mean". Values not yet evaluated are given as None."""
        yield from super().items()
        yield from ((name, None) for name in self._lazy)
        yield from self._outer.items()
