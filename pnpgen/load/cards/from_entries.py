"""Making cards from entries: their counts, fields, combinations and ids."""

import hashlib
import itertools
import json
import math
import re
from collections import ChainMap
from dataclasses import replace
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.tree import Map
from pnpgen.core.values import as_text, as_typed, is_blank
from pnpgen.load.cards.translations import ValueReader
from pnpgen.load.entries import Entries, Entry
from pnpgen.model.game import Card
from pnpgen.model.lone_options import how_to_set
from pnpgen.reading import column_names
from pnpgen.reading.copies import read_copies


def make_cards(
    component: str,
    entries: Entries,
    fields: list[str],
    keys: dict[str, str | None],
    reader: ValueReader,
    lone: bool,
    report: Report,
) -> list[Card]:
    """Make a card for each entry. `keys` say which key holds the `count` and which the `id`, if any.

    A card with no id of its own is left with a blank one for `assign_ids`.
    """
    value, kept, cards = reader.value, set(fields), []
    reader.charge(len(entries.rows) * len(entries.keys))

    def setting(entry: Entry, key: str | None) -> str:
        text = entry.values.get(key, "") if key else ""
        if isinstance(text, str):
            return text
        report.error("type", f'"{key}" should be one value', entry.spans[key or ""], component=component)
        entries.complete = False
        return ""

    for entry in entries.rows:
        values = {key: value(raw) for key, raw in entry.values.items() if key in kept}
        card = Card(component, setting(entry, keys["id"]).strip(), 1, values, entry.at, entry.spans)
        card.front_layout = setting(entry, "front_layout").strip() or None
        card.back_layout = setting(entry, "back_layout").strip() or None
        if codes := entry.values.get("ignore_warnings"):
            card.ignore = frozenset(re.findall(r"[^\s,;，]+", as_text(codes)))
        try:
            card.count = read_copies(setting(entry, keys["count"]))
        except Problem as problem:
            if problem.hint:
                problem.hint += (
                    f"; if this column is not the copies, {how_to_set('count_column', 'none', lone)}"
                )
            report.problem(
                problem, card.where(keys["count"] or ""), component=component, card=card.id or None
            )
            entries.complete = False
        cards.append(card)
    return cards


def combined(cards: list[Card], combine: Map, reader: ValueReader) -> list[Card]:
    """Return each card crossed with every combination of the listed values."""
    ways = math.prod(map(len, combine.values()))
    if len(cards) * ways > limits.PIECES_IN_A_GAME:
        message = f"these combinations make more than the limit of {limits.PIECES_IN_A_GAME:,} cards"
        raise Problem("limit", message, at=combine.at)
    for key, at in combine.spans.items():
        if key in column_names.RESERVED or any(key in card.fields for card in cards):
            message = f'"{key}" cannot be combined, since the cards have it already'
            raise Problem("duplicate-key", message, "give the combined field another name", at)
    choices = [[reader.value(raw) for raw in values] for values in combine.values()]
    repeated: list[tuple[list[Any], int]] = [([card.fields for card in cards], ways)]
    repeated += [(values, len(cards) * ways // len(values)) for values in choices]
    for values, times in repeated:
        reader.charge(len(values) * times)
        reader.charge_text(len(json.dumps(as_typed(values), ensure_ascii=False)) * times)
    made = []
    for card in cards:
        spans: Any = ChainMap(combine.spans, card.spans)  # type: ignore[arg-type]
        for chosen in itertools.product(*choices):
            card_id = "-".join(map(as_text, [card.id, *chosen] if card.id else chosen))
            fields = {**card.fields, **dict(zip(combine, chosen, strict=True))}
            made.append(replace(card, id=card_id, fields=fields, spans=spans))
    number_repeats(made, set())
    return made


def assign_ids(cards: list[Card], title_field: str | None, report: Report) -> None:
    """Give every card an id of its own: as written, or its title, or a digest of its content."""
    written: dict[str, Card] = {}
    unnamed = []
    for card in cards:
        if not card.id:
            title = " ".join(as_text(card.fields.get(title_field or "", "")).split())
            card.id, card.id_written = title or _digest(card), False
            unnamed.append(card)
        elif (first := written.setdefault(card.id, card)) is not card:
            at, before = card.where("id"), first.where("id")
            in_one_place = first.at.file == card.at.file and not first.at.cell
            both = f"on lines {before.line} and {at.line}" if in_one_place else f"here and at {before}"
            hint = "give each card its own id, or write id_column: none; for copies of one card, use count"
            message = f'the id "{card.id}" is used twice, {both}'
            report.error("duplicate-id", message, at, hint=hint, component=card.component, card=card.id)
            unnamed.append(card)
    number_repeats(unnamed, set(written))


def number_repeats(cards: list[Card], taken: set[str]) -> None:
    """Number the ids that repeat.

    The second `Ambush` becomes `Ambush-2`, unless a card is called that already.
    """
    in_use = taken | {card.id for card in cards}
    last: dict[str, int] = {}
    for card in cards:
        if (stem := card.id) in taken:
            number = next(n for n in itertools.count(last.get(stem, 1) + 1) if f"{stem}-{n}" not in in_use)
            card.id, last[stem] = f"{stem}-{number}", number
            in_use.add(card.id)
        taken.add(card.id)


def _digest(card: Card) -> str:
    filled = {key: as_typed(value) for key, value in card.fields.items() if not is_blank(value)}
    return hashlib.sha256(json.dumps(filled, sort_keys=True).encode()).hexdigest()[:8]
