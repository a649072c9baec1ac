"""Colours that follow a field's value, by way of a table among a layout's vars."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from pnpgen.compose.scope import colours_of_types
from pnpgen.core.values import Translated, as_text
from pnpgen.edit.layout_editor import LayoutEditor
from pnpgen.load import as_id
from pnpgen.model.layout import ElementPath

MOST_SWATCHES = 30

_TINT = r"(?: (?:\d+%|\{\{[^{}]*\}\}%))?"
_VAR = re.compile(rf"\{{\{{\s*(\w+)\s*\}}\}}{_TINT}")
_LOOKUP = re.compile(
    rf"\{{\{{\s*(\w+)\[([\w.]+|card\['[^']*'\])\]\s*(?:\|\s*default\((?:'([^']*)'|[\w.]+)\)\s*)?\}}\}}{_TINT}"
)


class Lookup(NamedTuple):
    """A colour written as `{{ table[subject] | default('otherwise') }}`."""

    table: str
    subject: str
    otherwise: str | None


def var_named(written: Any, variables: Mapping[str, Any]) -> str | None:
    """Return the var that a colour is, or is a tint of."""
    found = _VAR.fullmatch(written) if isinstance(written, str) else None
    return found[1] if found and isinstance(variables.get(found[1]), str) else None


def lookup_in(written: Any, variables: Mapping[str, Any]) -> Lookup | None:
    found = _LOOKUP.fullmatch(written) if isinstance(written, str) else None
    return Lookup(*found.groups()) if found and isinstance(variables.get(found[1]), Mapping) else None


def spellings(values: Sequence[Any]) -> dict[str, list[str]]:
    """Group the filled values of a field, each with its text in every language."""
    found: dict[str, dict[str, None]] = {}
    for value in values:
        if text := as_text(value):
            texts = value.texts.values() if isinstance(value, Translated) else [text]
            found.setdefault(text, {}).update(dict.fromkeys(filter(None, texts)))
    return {text: list(texts) for text, texts in found.items()}


def follow_field(
    editor: LayoutEditor,
    path: ElementPath,
    key: Sequence[str],
    subject: str,
    values: Sequence[Any],
    otherwise: str,
    taken: Sequence[str],
) -> None:
    """Make a colour follow the expression `subject`, which has these values on the deck's cards.

    A table that this field has already is used again. `taken` holds names that a new table must not hide.
    """
    variables = editor.written(()).get("vars") or {}
    stem = as_id(subject.removeprefix("card[").lower()) + "_colours"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    table = next(name for name in names if name not in taken and not isinstance(variables.get(name), str))
    editor.set(path, key, f"{{{{ {table}[{subject}] | default('{otherwise}') }}}}")
    if table not in variables:
        groups = spellings(values)
        colours = {
            text: one.colour for first, one in colours_of_types(groups).items() for text in groups[first]
        }
        editor.put((), ["vars", table], colours)
