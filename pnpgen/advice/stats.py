"""The make-up of each deck. Every figure counts copies, so a card with `count: 3` is three cards."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product
from typing import Any, NamedTuple

from pnpgen.compose.art import Art
from pnpgen.core.arithmetic import as_fraction
from pnpgen.core.diagnostics import UsageError, did_you_mean
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, comparable, in_language, is_blank, items_of
from pnpgen.model.game import Card, Component, Game
from pnpgen.reading.summary import roles_of
from pnpgen.text.fonts import FontBook
from pnpgen.text.markup import parse
from pnpgen.text.terms import without_styles

MOST_BARS = 20
_MOST_KINDS = 12
_LONGEST_KIND = 40
_SENTENCE_OR_FILE = re.compile(r"[.!?。！？]$|\.[a-zA-Z]{3,4}$")
_MOST_ITEMS_CROSSED = 100


class Bar(NamedTuple):
    label: str
    cards: int
    span: tuple[float, float] | None = None
    """The least and the greatest number that it stands for."""


class UseCount(NamedTuple):
    """How often a term or an icon is printed, and on how many cards."""

    name: str
    uses: int
    cards: int


@dataclass(frozen=True)
class FieldStats:
    name: str
    values: list[Bar]
    """Numbers in order, and then other values, the commonest first."""
    keys: list[Any]
    """For each of `values`, its key in the field's column. Its label may be rounded or formatted."""
    blank: int
    telling: bool
    """Whether it sorts the cards into a few kinds or along a curve, as a name or a rule text does not."""

    @property
    def mean(self) -> Fraction | None:
        """The mean of the values that are numbers, provided that at least half are."""
        numbers = [(as_fraction(bar.span[0]), bar.cards) for bar in self.values if bar.span]
        cards = sum(cards for _, cards in numbers)
        if not cards or 2 * cards < sum(bar.cards for bar in self.values):
            return None
        return sum((number * cards for number, cards in numbers), Fraction(0)) / cards

    def bars(self, others: Callable[[int], str]) -> list[Bar]:
        """Return the values as they are shown: a curve has its gaps, and a long list is cut short."""
        curve = _curve([bar for bar in self.values if bar.span]) if self.mean is not None else []
        rest = [bar for bar in self.values if not (curve and bar.span)]
        return curve + shortened(rest, 3 if curve else MOST_BARS, others)


def shortened(bars: list[Bar], most: int, others: Callable[[int], str]) -> list[Bar]:
    """Cut a list down to `most` bars, of which the last then stands for all the smallest.

    `others` makes that bar's label from their number.
    """
    if len(bars) <= most:
        return bars
    ranked = sorted(bars, key=lambda bar: -bar.cards)
    cut = ranked[most - 1 :]
    return [*ranked[: most - 1], Bar(others(len(cut)), sum(bar.cards for bar in cut))]


@dataclass(frozen=True)
class CrossTable:
    """Cards counted by two fields. `cells` has a list for each of `rows`. A blank value is empty."""

    by: tuple[str, str]
    rows: list[str]
    columns: list[str]
    cells: list[list[int]]

    def shortened(self, others: Callable[[int], str], blank: str) -> "CrossTable":
        """Return the table as it is shown, with its last rows and columns added up if there are too many."""

        def spans(labels: list[str], most: int) -> list[tuple[str, slice]]:
            kept = labels if len(labels) <= most else labels[: most - 1]
            parts = [(label or blank, slice(index, index + 1)) for index, label in enumerate(kept)]
            if left := len(labels) - len(kept):
                parts.append((others(left), slice(len(kept), None)))
            return parts

        rows = spans(self.rows, 2 * MOST_BARS)
        columns = spans(self.columns, MOST_BARS)
        cells = [
            [sum(sum(row[across]) for row in self.cells[down]) for _, across in columns] for _, down in rows
        ]
        return CrossTable(self.by, [label for label, _ in rows], [label for label, _ in columns], cells)


@dataclass(frozen=True)
class ComponentStats:
    id: str
    title: str
    count: int
    designs: int
    """How many different cards it has."""
    fields: list[FieldStats]
    cross: CrossTable | None
    terms: list[UseCount]
    icons: list[UseCount]
    sides: int | None = None
    """Of dice, the sides of one die, which its fields' values are counted in."""

    def as_json(self) -> dict[str, Any]:
        fields = {
            field.name: {
                "mean": None if (mean := field.mean) is None else float(mean),
                "values": [{"value": bar.label, "count": bar.cards} for bar in field.values],
                "blank": field.blank,
            }
            for field in self.fields
        }
        return {
            "id": self.id,
            "title": self.title,
            "count": self.count,
            **({"sides": self.sides} if self.sides else {}),
            "designs": self.designs,
            "fields": fields,
            "cross": self.cross and vars(self.cross),
            "terms": [use._asdict() for use in self.terms],
            "icons": [use._asdict() for use in self.icons],
        }


def figure(number: float | Fraction) -> str:
    """Write a number to about three figures, with no exponent. A half is rounded away from zero."""
    size = abs(float(number))
    places = 2 if size >= 0.1 or not size else min(12, 2 - math.floor(math.log10(size)))
    exact = number if isinstance(number, Fraction) else as_fraction(number)
    units = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    whole, decimals = divmod(units, 10**places)
    sign = "-" if exact < 0 and units else ""
    return f"{sign}{whole:,}.{decimals:0{places}}".rstrip("0").rstrip(".")


def chosen_components(game: Game, of: Sequence[str]) -> list[Component]:
    """Return the components named by `of`, or all but the boxes."""
    for name in of:
        if name not in game.components:
            message = f'{game.name} has no component "{name}"'
            raise UsageError("unknown-component", message, did_you_mean(name, game.components))
    return [game.components[name] for name in dict.fromkeys(of)] or [
        component for component in game.components.values() if not component.box
    ]


def deck_stats(
    game: Game, lang: str = "", of: Sequence[str] = (), by: Sequence[str] = ()
) -> list[ComponentStats]:
    """Work out the statistics of the components named by `of`, or of all.

    `by` picks fields, and two of them also give a cross-table.
    """
    components = chosen_components(game, of)
    columns = {component: field_columns(component, lang) for component in components if component.complete}
    asked = fields_asked(columns, by, all_needed=bool(of))
    art = Art(game.resources, FontBook())

    def icons(card: Card) -> list[str]:
        return list(icons_in(in_language(card.fields, lang), game, card, art))

    found: list[ComponentStats] = []
    for component, names in asked.items():
        cards = [card for card in component.cards if card.count]
        own = columns[component]
        hidden = roles_of(game, component, component.by_shape).hidden
        fields = [_field_stats(name, own[name], component, bool(by), hidden) for name in names]
        crossed = len(by) == len(fields) == 2
        found.append(
            ComponentStats(
                component.id,
                plain_title(component.title, lang),
                component.count,
                len(cards),
                fields,
                _cross_table(fields[0], fields[1], own, cards) if crossed else None,
                [] if by else _uses({card: card.terms for card in cards}),
                [] if by else _uses({card: icons(card) for card in cards}),
                component.total_count if component.dice else None,
            )
        )
    return found


ValuesByCard = dict[Card, dict[Any, Any]]
"""Each card's values in one field, by a key that is equal for values that look alike."""


def field_columns(component: Component, lang: str) -> dict[str, ValuesByCard]:
    """Gather the cards' values by field.

    A list gives a card several values. Each key of a mapping is a field of its own, as `cost.wood` is.
    """
    columns: dict[str, ValuesByCard] = {}
    for name in component.field_names:
        for card in (card for card in component.cards if card.count):
            value = in_language(card.fields.get(name, ""), lang)
            parts = {f"{name}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
            for part, held in parts.items():
                items = (item for item in items_of(held) if not is_blank(item))
                if keyed := {comparable(item): item for item in items}:
                    columns.setdefault(part, {})[card] = keyed
    return columns


def fields_asked(
    columns: dict[Component, dict[str, ValuesByCard]], by: Sequence[str], all_needed: bool
) -> dict[Component, list[str]]:
    """Return the components that have every field of `by`, with those fields' own spellings."""
    asked = {}
    for component, own in columns.items():
        spelt = {name.casefold(): name for name in own}
        names = [name if name in own else spelt.get(name.casefold(), "") for name in by]
        if all(names):
            asked[component] = list(dict.fromkeys(names or own))
        elif all_needed:
            missing = by[names.index("")]
            message = f'no card of {component.id} has a field "{missing}"'
            raise UsageError("unknown-field", message, did_you_mean(missing, own))
    if columns and not asked:
        known = {name.casefold(): name for own in columns.values() for name in own}
        for name in by:
            if name.casefold() not in known:
                hint = did_you_mean(name, known.values())
                raise UsageError("unknown-field", f'no card has a field "{name}"', hint)
        raise UsageError("unknown-field", f"no one component has {' and '.join(by)}")
    return asked


def is_number(key: Any) -> bool:
    return isinstance(key, int | float)


def _field_stats(
    name: str, column: ValuesByCard, component: Component, asked: bool, hidden: list[str]
) -> FieldStats:
    cards = Counter[Any]()
    designs = Counter[Any]()
    labels: dict[Any, str] = {}
    for card, values in column.items():
        for key, value in values.items():
            cards[key] += card.count
            designs[key] += 1
            labels.setdefault(key, without_styles(as_text(value)) if name in card.typed else as_text(value))
    numbers = sorted(filter(is_number, cards))
    others = [key for key, _ in cards.most_common() if not is_number(key)]
    values_in_order = [Bar(labels[key], cards[key], (key, key)) for key in numbers]
    values_in_order += [Bar(labels[key], cards[key]) for key in others]
    blank = component.total_count - sum(card.count for card in column)
    if 2 * len(numbers) >= len(cards):
        serial = (
            len(numbers) > 6 and max(cards.values()) == 1 and numbers[-1] - numbers[0] == len(numbers) - 1
        )
        telling = not serial
    else:
        # If each card has a value of its own, and some are sentences or file names, they are not kinds.
        kinds = max(designs.values()) > 1 or not any(map(_SENTENCE_OR_FILE.search, labels.values()))
        few = kinds and len(cards) <= _MOST_KINDS and max(cards.values()) > 1
        shared = few or 2 * len(cards) <= designs.total()
        telling = shared and max(map(len, labels.values())) <= _LONGEST_KIND
    telling = telling and name != component.title_field and len(cards) + bool(blank) > 1
    field = name if name in component.field_names else name.rpartition(".")[0]
    telling = telling and field not in hidden
    return FieldStats(name, values_in_order, numbers + others, blank, asked or telling)


def _curve(numbers: list[Bar]) -> list[Bar]:
    """Make a bar for each whole number in the range or, if those are too many, for equal spans of it."""
    spans = {bar.span[0]: bar for bar in numbers if bar.span}
    least, most = min(spans), max(spans)
    whole = all(number == int(number) for number in spans)
    if whole and most - least < MOST_BARS:
        return [spans.get(n) or Bar(str(n), 0, (n, n)) for n in range(int(least), int(most) + 1)]
    if len(numbers) <= MOST_BARS:
        return numbers
    widths = (digit * Fraction(10) ** power for power in count(0 if whole else -30) for digit in (1, 2, 5))
    reach = as_fraction(most) - as_fraction(least)
    width = next(width for width in widths if reach / width < MOST_BARS - 1)
    cards = Counter[int]()
    for number, bar in spans.items():
        cards[as_fraction(number) // width] += bar.cards
    short = 1 if whole else 0  # a span of whole numbers ends one before the next starts
    ends = [(n, float(n * width), float((n + 1) * width - short)) for n in range(min(cards), max(cards) + 1)]
    return [Bar(f"{as_text(low)}–{as_text(high)}", cards[n], (low, high)) for n, low, high in ends]


def _cross_table(
    down: FieldStats, across: FieldStats, columns: dict[str, ValuesByCard], cards: list[Card]
) -> CrossTable:
    cells = Counter[tuple[Any, ...]]()
    for card in cards:
        keys = [list(columns[field.name].get(card, [""]))[:_MOST_ITEMS_CROSSED] for field in (down, across)]
        for pair in product(*keys):
            cells[pair] += card.count
    rows = _labels(down)
    heads = _labels(across)
    row_keys, head_keys = (f.keys + [""] * bool(f.blank) for f in (down, across))
    table = [[cells[row, head] for head in head_keys] for row in row_keys]
    return CrossTable((down.name, across.name), rows, heads, table)


def _labels(field: FieldStats) -> list[str]:
    labels = [bar.label for bar in field.values]
    return [*labels, ""] if field.blank else labels


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def icons_in(value: Any, game: Game, card: Card, art: Art) -> Iterator[str]:
    """Yield the name of each icon in a value of a card."""
    layouts = filter(None, map(game.layouts.get, game.components[card.component].layouts_of(card)))
    folders = tuple(folder for layout in layouts for folder in layout.folders)
    for text in texts_in(value):
        if ":" in text:
            spans = parse(text, lambda name: art.has_icon(folders, name))
            yield from (span.text for span in spans if span.icon)


def _uses(names: dict[Card, Sequence[str]]) -> list[UseCount]:
    uses = Counter[str]()
    cards = Counter[str]()
    for card, used in names.items():
        for name, times in Counter(used).items():
            uses[name] += times * card.count
            cards[name] += card.count
    return [UseCount(name, times, cards[name]) for name, times in uses.most_common()]
