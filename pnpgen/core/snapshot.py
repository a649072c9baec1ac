"""Cache keys that are made from whole values, so that no part of a value can be forgotten."""

import hashlib
from collections.abc import Iterator
from types import BuiltinFunctionType, FunctionType
from typing import Any

_SCALARS = frozenset([str, int, float, bool, bytes, type(None)])
_NAMED = (type, FunctionType, BuiltinFunctionType)


def snapshot(value: object) -> bytes:
    """Digest all that a value holds, down to its types and the lines that it was written on.

    The value must pickle and have no cycles. Its pickle would not do as a key, since that also depends on
    which equal parts are one object.
    """
    return hashlib.sha256(repr(_plain(value)).encode()).digest()


def _plain(value: Any) -> object:
    """Reduce a value to lists and scalars, taking an object apart as pickle does."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list or issubclass(kind, tuple):
        return [kind.__name__, *map(_plain, value)]
    if kind is dict:
        return ["dict", *map(_plain, value), *map(_plain, value.values())]
    if kind in (set, frozenset):
        return ["set", *sorted(map(_plain, value), key=repr)]
    if issubclass(kind, _NAMED):
        return ["name", value.__module__, value.__qualname__]
    parts = value.__reduce_ex__(4)
    return ["object", *(_plain(list(part) if isinstance(part, Iterator) else part) for part in parts)]
