"""A card's values as they were typed: texts, and lists and mappings of them."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.load.formats import normalise

Steps = tuple[str | int, ...]
"""The keys and indexes that lead to one text of a card, such as ("name", "en") or ("tags", 2)."""

Changes = Mapping[Steps, str]
"""The new text at each place. A blank one removes an item from a list."""

Values = Mapping[str, Any]

_SPACE = " \t\n"


def texts_in(value: Any, steps: Steps = ()) -> Iterator[tuple[Steps, str]]:
    if isinstance(value, str):
        yield steps, value.strip(_SPACE)
    else:
        for step, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from texts_in(item, (*steps, step))


def as_read(text: str, in_table: bool) -> str:
    """Return a text as the loader will read it, however it is written."""
    return normalise(text).strip(None if in_table else _SPACE)


def with_text(value: Any, steps: Steps, text: str) -> Any:
    """Return a copy of `value` with `text` at `steps`. None marks the place of a removed item."""
    if not steps:
        return text
    step, rest = steps[0], steps[1:]
    if isinstance(step, str):
        mapping = dict(value or {})
        return mapping | {step: with_text(mapping.get(step, ""), rest, text)}
    items = list(value or [])
    if step < len(items):
        items[step] = with_text(items[step], rest, text) or None
    else:
        if items and items[-1] is None:
            items.pop()
        items.append(with_text("", rest, text))
    return items


def without_removed(value: Any) -> Any:
    """Give a copy of `value` without the places that `with_text` has marked."""
    if isinstance(value, Mapping):
        return {key: without_removed(item) for key, item in value.items()}
    return [without_removed(item) for item in value if item is not None] if isinstance(value, list) else value


def meaning(value: Any) -> Any:
    """Strip a value of outer spaces, blank keys and removed items, so that values of like cards are equal."""
    if isinstance(value, str):
        return normalise(value).strip(_SPACE)
    if isinstance(value, Mapping):
        return {key: kept for key, item in value.items() if (kept := meaning(item))} or ""
    return [meaning(item) for item in value if item is not None] or ""
