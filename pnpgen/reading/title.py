"""Which column holds the cards' titles."""

from collections.abc import Collection, Mapping

from pnpgen.core.lazy import lazy_pattern
from pnpgen.core.spelling import folded
from pnpgen.model.game import Component
from pnpgen.reading import column_names
from pnpgen.reading.columns import Column, columns_of
from pnpgen.reading.role_headings import is_private, is_role_heading

_ICON_WORD = lazy_pattern("[ií][ck][oô]n|图标|アイコン")
_TITLE_WORD = lazy_pattern("|".join(["名", *(word for word in column_names.TITLES if word != "card")]))


def title_among(columns: Mapping[str, Column]) -> str | None:
    """Choose the column with a usual heading, or else one of short texts that are nearly all different.

    A usual heading gives way only if there is nothing under it, or just numbers, as under `Card`.
    """
    usual = column_names.among(columns, column_names.TITLES)
    for name in usual:
        if columns[name].texts and not columns[name].is_numbers:
            return name
    if usual and columns[usual[0]].texts and usual[0].lower() != "card":
        return usual[0]
    candidates = [column for column in columns.values() if _may_be_title(column)]
    if not candidates:
        return next(iter(usual), None)
    return max(candidates, key=_likelihood).name


def _may_be_title(column: Column) -> bool:
    if is_role_heading(column.name) or is_private(column.name) or _ICON_WORD.match(folded(column.name)):
        return False
    if column.name != "id" and column_names.is_setting(column.name):
        return False
    if column.name == "id":
        return column.is_names and not all(text.islower() for text in column.texts)
    if _has_title_word(column):
        return column.is_words and column.variety > 0.2 and column.typical_length <= 60
    return column.is_names and len(column.texts) > 1  # one value has no shape


def _has_title_word(column: Column) -> bool:
    return bool(_TITLE_WORD.search(folded(column.name)))


def _likelihood(column: Column) -> tuple[bool, ...]:
    """Rank a candidate. Of equal ones, `max` takes the leftmost."""
    is_written_as_names = sum(text.islower() for text in column.texts) * 2 < len(column.texts)
    is_named = _has_title_word(column)
    return (
        column.name != "id",
        is_named and column.is_names,
        is_named,
        is_written_as_names,
        column.variety > 0.8,
    )


def fields_called(component: Component, names: Collection[str]) -> list[str]:
    """List the fields that these names mean, in any letter case. `id` counts as a field."""
    by_name = {name.casefold(): name for name in ("id", *component.field_names)}
    typed = (" ".join(name.casefold().split()) for name in names)
    return [by_name[name] for name in typed if name in by_name]


def component_columns(component: Component) -> dict[str, Column]:
    return columns_of(component.field_names, [card.fields for card in component.cards])


def choose_title(component: Component, by_shape: bool) -> str | None:
    """Choose a component's title field: the stated one, or else one that has no other stated role."""
    stated = component.roles.get("title", [])
    if (found := fields_called(component, stated)) or "none" in stated:
        return next(iter(found), None)
    taken = fields_called(component, [name for names in component.roles.values() for name in names])
    free = [name for name in component.field_names if name not in taken]
    if not by_shape:
        return column_names.title_field(free)
    columns = columns_of(free, [card.fields for card in component.cards])
    if "id" not in columns and all(card.id and card.id_written for card in component.cards):
        columns |= columns_of(["id"], [{"id": card.id} for card in component.cards])
    return title_among(columns)
