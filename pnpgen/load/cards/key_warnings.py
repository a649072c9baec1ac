"""Warnings about misspelt keys, stray dashes and brackets, and unused columns of copies."""

import re
from collections import Counter
from itertools import pairwise

from pnpgen.core.diagnostics import Report, closest, plural
from pnpgen.core.tree import Map, Seq
from pnpgen.load.entries import Entries, Entry
from pnpgen.model.lone_options import how_to_set
from pnpgen.reading import column_names
from pnpgen.reading.copies import is_copies
from pnpgen.reading.role_headings import is_role_heading

_MAX_KEYS, _MAX_SHAPES = 200, 200


def warn_of_keys(entries: Entries, counted_by: str | None, lone: bool, report: Report) -> None:
    """Warn of a file's doubtful keys.

    `counted_by` is None if no other key can have been meant for the copies.
    """
    if len(entries.keys) > _MAX_KEYS:
        return
    reported: set[str] = set()
    if not entries.is_table:
        uses = Counter(key for entry in entries.rows for key in entry.values)
        reported = _other_spellings(entries, uses, report)
        reported |= _rare_keys(entries, uses, reported, report)
        _stray_dashes(entries.rows, report)
        _bracketed_texts(entries, report)
    if counted_by is not None:
        for key in entries.keys:
            if key != counted_by and key not in reported and _suggests_copies(key):
                _unread_copies(entries, key, counted_by, lone, report)


def _other_spellings(entries: Entries, uses: Counter[str], report: Report) -> set[str]:
    """Warn of `Text` on some cards and `text` on others.

    A card that has both shows that they are two fields.
    """
    usual: dict[str, str] = {}
    reported = set()
    for key in sorted(uses, key=lambda key: (-uses[key], key != key.lower())):
        meant = usual.setdefault(re.sub("[-_ ]", "", key.casefold()), key)
        if meant != key and not any(key in row.values and meant in row.values for row in entries.rows):
            message = f'"{key}", on {plural(uses[key], "card")}, is not the field "{meant}" that others have'
            hint = f'did you mean "{meant}"?'
            places = [row.spans[key] for row in entries.rows if key in row.values]
            report.add_merged("warning", "rare-field", message, places, hint=hint)
            reported.add(key)
    return reported


def _rare_keys(entries: Entries, uses: Counter[str], reported: set[str], report: Report) -> set[str]:
    """Warn of keys that one card alone has, and that look like a typo for a usual or reserved one."""
    usual = [*(key for key in uses if uses[key] > 1), *column_names.RESERVED[1:]]
    rare = set()
    for entry in entries.rows:
        for key in entry.values:
            if uses[key] > 1 or key in column_names.RESERVED or key in reported:
                continue
            meant = closest(key, (other for other in usual if other not in entry.values))
            if meant and _one_typo_apart(key.lower(), meant.lower()):
                message = f'no other card has a field "{key}"'
                hint = f'did you mean "{meant}"?'
                report.warning("rare-field", message, entry.spans[key], hint=hint)
                rare.add(key)
    return rare


def _one_typo_apart(typed: str, meant: str) -> bool:
    """Tell whether two words differ only by their letters' order or one letter too many or too few."""
    differ = (Counter(typed) - Counter(meant)) + (Counter(meant) - Counter(typed))
    letters = "".join(differ.elements())
    return not letters or (len(letters) == 1 and letters.isalpha() and len(meant) > 3)


def _stray_dashes(rows: list[Entry], report: Report) -> None:
    """Warn of two neighbours with no key in common, which together would make a card like the others."""
    shapes = list(dict.fromkeys(frozenset(row.values) for row in rows))[:_MAX_SHAPES]
    naming = {"id", *column_names.among({key for shape in shapes for key in shape}, column_names.TITLES)}
    nameless = sum(naming.isdisjoint(row.values) for row in rows)

    def halves(first: Entry, second: Entry) -> bool:
        one, other = set(first.values), set(second.values)
        in_json = second.at.file.endswith((".json", ".jsonl"))
        if one & other or in_json or _in_braces(first) or _in_braces(second):
            return False
        if any(one | other <= shape for shape in shapes):
            return True
        unnamed = bool(one & naming) and not other & {*naming, "front_layout", "back_layout"}
        return unnamed and (nameless == 1 or len(one) == len(other) == 1)

    hint = 'if the two are one card, put a space in place of this "-"; only a card\'s first line has a dash'
    for _, second in (pair for pair in pairwise(rows) if halves(*pair)):
        message = (
            f'a new card starts at "{next(iter(second.values))}", but looks like the rest of the one above'
        )
        report.warning("split-card", message, second.at, hint=hint)


def _bracketed_texts(entries: Entries, report: Report) -> None:
    """YAML reads `text: [Tap]` as a list, which prints without its brackets."""
    for key in entries.keys:
        values = [row.values[key] for row in entries.rows if key in row.values]
        values = [
            text for value in values for text in (value.values() if isinstance(value, Map) else [value])
        ]
        lists = [value for value in values if isinstance(value, Seq) and value]
        if not lists:
            continue
        texts = [value for value in values if value and isinstance(value, str)]
        is_text = column_names.among([key], column_names.TITLES + column_names.TEXTS)
        is_prose = len(texts) > len(lists) and all(" " in text or len(text.encode()) > 20 for text in texts)
        if (is_text or is_prose) and (len(texts) > len(lists) or all(len(items) == 1 for items in lists)):
            for items in lists:
                if items.in_brackets and all(isinstance(item, str) for item in items):
                    typed = f"[{', '.join(items)[:40]}]"
                    message = f"YAML reads {typed} as a list, so its brackets do not print"
                    report.warning(
                        "yaml", message, items.at, hint=f'put the text in quotes: {key}: "{typed}"'
                    )


def _in_braces(entry: Entry) -> bool:
    return len({at.line for at in entry.spans.values()}) < len(entry.spans)


def _suggests_copies(key: str) -> bool:
    stem = re.sub(r"\s?[(（\[].*", "", key.lower())
    names = ("count", "copies", "quantity")
    is_typo = any(stem[:1] == name[0] and _one_typo_apart(stem, name) for name in names)
    return (is_typo and not is_role_heading(key)) or column_names.mentions_copies(key)


def _unread_copies(entries: Entries, key: str, counted_by: str, lone: bool, report: Report) -> None:
    rows = [row for row in entries.rows if row.values.get(key)]
    are_copies = 2 * sum(is_copies(row.values[key]) for row in rows) > len(rows)
    if are_copies and all(counted_by not in row.values for row in rows):
        message = f'"{entries.heading(key)}" is not taken as the number of copies, so'
        message += (
            " this card is printed once" if len(rows) == 1 else f" {len(rows):,} cards are printed once each"
        )
        column = counted_by if counted_by in entries.keys else "none"
        hint = f'if it is that, call it "{counted_by}"; if not, {how_to_set("count_column", column, lone)}'
        places = [entries.keys[key], *(row.spans[key] for row in rows)]
        report.add_merged("warning", "count-column", message, places, hint=hint)
