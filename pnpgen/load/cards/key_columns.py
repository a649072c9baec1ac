"""Finding the columns that hold each card's copies and its id."""

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.load.entries import Entries
from pnpgen.model.lone_options import how_to_set
from pnpgen.reading import column_names
from pnpgen.reading.copies import is_copies


def named_key(entries: Entries, name: str | None) -> str | None:
    """Return the key that a component's `count_column` or `id_column` names, in any letter case."""
    wanted = " ".join((name or "").lower().split())
    return next((key for key in entries.keys if key.lower() == wanted), None)


def guess_count_key(entries: Entries, lone: bool, report: Report, by_shape: bool = False) -> str:
    """Return `count` or, in a table or a lone file that lacks it, a key with a usual name for the copies."""
    if "count" in entries.keys or not (lone or entries.is_table):
        return "count"
    usual = column_names.count_names(entries.keys) or [
        key for key in entries.keys if column_names.is_rare_count_name(key) and _holds_copies(entries, key)
    ]
    if by_shape and not usual:
        usual = [
            key for key in entries.keys if column_names.is_count_phrase(key) and _holds_copies(entries, key)
        ]
    if not usual:
        return "count"
    first = entries.heading(usual[0])
    if len(usual) > 1:
        message = f'both "{first}" and "{entries.heading(usual[1])}" could be the number of copies'
        hint = f'call one of them "count", or {how_to_set("count_column", first, lone)}'
        if column_names.count_names(usual) and not lone:
            raise Problem("count-column", message, hint, entries.keys[usual[1]])
        report.warning(
            "count-column", f"{message}, so each card prints once", entries.keys[usual[1]], hint=hint
        )
        return "count"
    hint = f"if it is not, rename it, or {how_to_set('count_column', 'none', lone)}"
    message = f'"{first}" is taken as the number of copies'
    report.note("count-column", message, entries.keys[usual[0]], hint=hint)
    return usual[0]


def guess_id_key(entries: Entries, lone: bool, report: Report) -> str | None:
    """Return `id`, except in a lone file where it repeats, and so is a field like any other."""
    seen = set()
    for entry in entries.rows if lone and "id" in entries.keys else ():
        if isinstance(value := entry.values.get("id"), str) and (value := value.strip()):
            if value in seen:
                message = (
                    f'"{entries.heading("id")}" is read as an ordinary field, since "{value}" repeats in it'
                )
                hint = "to name the cards by it, give each card its own"
                report.note("id-column", message, entry.spans["id"], hint=hint)
                return None
            seen.add(value)
    return "id"


def _holds_copies(entries: Entries, key: str) -> bool:
    values = [value for entry in entries.rows if (value := entry.values.get(key))]
    return bool(values) and all(map(is_copies, values))
