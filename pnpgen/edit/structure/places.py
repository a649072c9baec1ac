"""A text of a YAML file that names a field."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pnpgen.core.tree import Map, Seq
from pnpgen.edit.structure.mentions import Mention

Steps = tuple[str | int, ...]


class Place(NamedTuple):
    steps: Steps
    text: str
    mentions: list[Mention]
    is_key: bool = False


def parts_of(value: Any, steps: Steps) -> Iterator[tuple[Steps, Any]]:
    """Yield each value that a mapping or a list holds, with the steps to it."""
    if isinstance(value, Map | Seq):
        for step, item in value.items() if isinstance(value, Map) else enumerate(value):
            yield (*steps, step), item


def texts_of(value: Any, steps: Steps) -> Iterator[tuple[Steps, str]]:
    """Yield each text at any depth, exactly as it is read, with the steps to it."""
    if isinstance(value, str):
        yield steps, value
    for inner, item in parts_of(value, steps):
        yield from texts_of(item, inner)


def mappings_of(value: Any, steps: Steps) -> Iterator[tuple[Steps, Map]]:
    return ((inner, item) for inner, item in parts_of(value, steps) if isinstance(item, Map))
