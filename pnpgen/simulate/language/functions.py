"""The functions of a setup's expressions."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from pnpgen.core.arithmetic import as_fraction, from_fraction
from pnpgen.core.diagnostics import Problem, plural
from pnpgen.core.number_hint import number_hint
from pnpgen.core.values import as_text, comparable
from pnpgen.expressions import Expression, operations
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.aggregates import DISTINCT, GREATEST, LARGEST_GROUP, SUM, Aggregate, Question
from pnpgen.simulate.play.inventory import Fields
from pnpgen.simulate.play.table import CardRef, Failure, Pieces, Pile, Subscriptable, Table


class Group(Subscriptable):
    """Piles that share a name, such as each player's hand. Those of a `numbered` group run from 0."""

    def __init__(self, table: Table, name: str, numbered: bool) -> None:
        self.table = table
        self.name = name
        self.numbered = numbered

    def __str__(self) -> str:
        return self.name

    def __getitem__(self, key: Any) -> Pile:
        key = _whole_as_int(key)
        if self.numbered:
            size = self.table.sizes.get(self.name, 0)
            if not isinstance(key, int) or not 0 <= key < size:
                hint = f"the first is {self}[0], and the last {self}[{size - 1}]" if size else None
                raise Failure(f"there is no {self}[{as_text(key)}]", hint)
        return self.table.pile(self.name, pile_key(key))


class Numbers(dict[Any, Any]):
    """A number for each player, or any other key. All start at 0. Each change makes a new one."""

    def __missing__(self, key: Any) -> Any:
        return self.get(pile_key(key), 0)


def _whole_as_int(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def pile_key(value: Any) -> Any:
    """Return the key by which a value names one pile of a group: 1, 01 and "1" are the same."""
    if type(value) is int:
        return value
    if isinstance(value, list | tuple | dict):
        raise Problem("expression", f'a pile cannot be named after the list "{as_text(value)[:40]}"')
    key = comparable(value)
    return as_text(key[1]) if isinstance(key, tuple) else key  # a tuple stands for yes or no


Cards = Pile | Group | Pieces


def pieces_in(table: Table, cards: Cards) -> Pieces:
    if isinstance(cards, Pile):
        return table.piles.get(cards, ())
    if isinstance(cards, tuple):
        return cards
    pieces = tuple([piece for pile in table.members(cards.name) for piece in table.piles.get(pile, ())])
    table.spend(len(pieces) // costs.COPIED)
    return pieces


def items_in(table: Table, found: Any) -> Sequence[Any]:
    """List the items of a loop: a group's piles, a pile's cards, a list's values, or so many players."""
    if isinstance(found, Group):
        return tuple(table.members(found.name))
    if isinstance(found, Pile | tuple):
        pieces = pieces_in(table, found)
        table.work += len(pieces) // costs.SCANNED
        return tuple(map(table.card_ref, pieces))
    return range(found) if isinstance(found, int) else tuple(found)


def whole_number(value: Any, least: int = 0) -> int:
    if type(value) is int and value >= least:
        return value
    if not isinstance(value, int | float) or value != int(value) or value < least:
        hint = "to divide and round down, write //" if isinstance(value, float) else number_hint(value)
        raise Problem("expression", f'"{as_text(value)}" is not a whole number of {least} or more', hint)
    return int(value)


def bare_number(number: float) -> float:
    """Return a number without the way that it was typed. A third stays exactly a third."""
    return from_fraction(as_fraction(number)) if isinstance(number, float) else int(number)


def not_a_number(formula: Expression, value: Any) -> Problem:
    return Problem(
        "expression",
        f'"{formula.source}" is "{as_text(value)[:40]}", which is not a number',
        number_hint(value),
    )


def _counting(table: Table, cards: Cards, /, **wanted: Any) -> Question:
    pieces = pieces_in(table, cards)
    table.work += len(pieces) * max(0, len(wanted) - 1) // costs.SCANNED
    return Question(pieces, table.inventory.matching(wanted), SUM)


def _count(table: Table, cards: Cards, /, **wanted: Any) -> int:
    return int(table.aggregate(_counting(table, cards, **wanted))) if wanted else len(pieces_in(table, cards))


def _exact(field: str, blank: Any, sign: int, use: str, fields: Fields) -> Any:
    """Return a field as an exact number, which can be added in any order with the same result."""
    if (value := fields[field]) == "":
        return blank
    if not isinstance(value, int | float):
        raise Problem(
            "expression", f'a {field} of "{as_text(value)[:40]}" cannot be {use}', number_hint(value)
        )
    exact = as_fraction(value)
    return sign * (exact.numerator if exact.denominator == 1 else exact)


def _plain(number: int | Fraction) -> int | float:
    return int(number) if number.denominator == 1 else from_fraction(Fraction(number))


def _totalling(table: Table, cards: Cards, field: str) -> Question:
    query = table.inventory.query(("total", field), partial(_exact, field, 0, 1, "added up"))
    return Question(pieces_in(table, cards), query, SUM)


def _total(table: Table, cards: Cards, field: str) -> Any:
    return _plain(table.aggregate(_totalling(table, cards, field)))


def _extreme(sign: int, table: Table, cards: Cards, field: str) -> Any:
    query = table.inventory.query((sign, field), partial(_exact, field, -math.inf, sign, "compared"))
    found = table.aggregate(Question(pieces_in(table, cards), query, GREATEST))
    return "" if found == -math.inf else _plain(sign * found)


def _grouping(aggregate: Aggregate, table: Table, cards: Cards, field: str) -> Question:
    query = table.inventory.query(
        ("value", field), lambda fields: None if (key := comparable(fields[field])) == "" else key
    )
    return Question(pieces_in(table, cards), query, aggregate)


def _by_value(aggregate: Aggregate, table: Table, cards: Cards, field: str) -> Any:
    return table.aggregate(_grouping(aggregate, table, cards, field))


def _pile_name(cards: Cards) -> str:
    return str(cards) if isinstance(cards, Pile) else "the pile"


def _end(end: str, table: Table, cards: Cards, number: Any = None) -> CardRef | Pieces:
    pieces = pieces_in(table, cards)
    if number is not None:
        count = whole_number(number)
        return pieces[:count] if end == "top" else pieces[max(0, len(pieces) - count) :]
    if not pieces:
        raise Failure(f"{_pile_name(cards)} is empty, so it has no {end} card")
    return table.card_ref(pieces[0 if end == "top" else -1])


def _nth(table: Table, cards: Cards, number: Any) -> CardRef:
    pieces, place = pieces_in(table, cards), whole_number(number, 1)
    if place > len(pieces):
        raise Failure(f"{_pile_name(cards)} has {plural(len(pieces), 'card')}, so it has no card {place:,}")
    return table.card_ref(pieces[place - 1])


def _quantified(every: bool, table: Table, found: Any, condition: Callable[[Any], Any]) -> bool:
    """Evaluate `all` or `any`, stopping at the first item that settles it."""
    for item in items_in(table, found):
        table.spend(table.instruction_cost)
        if isinstance(item, CardRef):
            holds = table.holds(item, lambda _, card: condition(card))
        else:
            holds = bool(condition(item))
        if holds != every:
            return not every
    return every


def _range(table: Table, *ends: Any) -> Any:
    numbers = operations.FUNCTIONS["range"](*map(_whole_as_int, ends))
    table.spend(len(numbers) // costs.SCANNED)
    return numbers


def _attached(side: str, table: Table, cards: CardRef | Cards) -> Pile | Pieces:
    if isinstance(cards, CardRef):
        return table.attached(side, cards.piece)
    holders = pieces_in(table, cards)
    carried = {pile.key: pieces for pile, pieces in table.piles.items() if pile.group == side}
    found = [piece for holder in holders if holder in carried for piece in carried[holder]]
    table.spend((len(holders) + len(table.piles) + len(found)) // costs.GROUPED)
    return tuple(found)


def _islands(table: Table, laid: Pile) -> int:
    return table.layouts[laid.group].islands if laid.group in table.layouts else 0


def _connected(table: Table, one: CardRef, other: CardRef) -> bool:
    for layout in table.layouts.values():
        table.work += len(layout.cards) // costs.SCANNED
        where = {laid.piece: laid.island for laid in layout.cards}
        if one.piece in where and other.piece in where:
            return where[one.piece] == where[other.piece]
    return False


class Function(NamedTuple):
    """A function that a setup's expressions may call.

    `run` takes the table, and then as many values as one of the counts in `arguments`. `form` says how it is
    type-checked.
    """

    run: Callable[..., Any]
    form: str
    arguments: tuple[int, ...]
    example: str
    reserved: bool = False
    """Whether its name is always taken. A setup that does not call one of the others may use its name."""


FUNCTIONS = {
    "count": Function(_count, "count", (1,), "count(hand[0]) or count(hand[0], type='trap')", True),
    "total": Function(_total, "field", (2,), "total(hand[0], 'cost')", True),
    "distinct": Function(partial(_by_value, DISTINCT), "field", (2,), "distinct(hand[0], 'suit')", True),
    "largest_group": Function(
        partial(_by_value, LARGEST_GROUP), "field", (2,), "largest_group(hand[0], 'rank')"
    ),
    "least": Function(partial(_extreme, -1), "field", (2,), "least(hand[0], 'cost')"),
    "greatest": Function(partial(_extreme, 1), "field", (2,), "greatest(hand[0], 'cost')"),
    "top": Function(partial(_end, "top"), "end", (1, 2), "top(deck) or top(deck, 3)", True),
    "bottom": Function(partial(_end, "bottom"), "end", (1, 2), "bottom(deck) or bottom(deck, 3)"),
    "nth": Function(_nth, "card", (2,), "nth(deck, 3)"),
    "on": Function(partial(_attached, "on"), "side", (1,), "on(card)", True),
    "under": Function(partial(_attached, "under"), "side", (1,), "under(card)", True),
    "islands": Function(_islands, "map", (1,), "islands(map)", True),
    "connected": Function(_connected, "laid", (2,), "connected(one_card, another)", True),
    "any": Function(partial(_quantified, False), "loop", (2,), "any(card in hand[0], card.cost > 3)"),
    "all": Function(
        partial(_quantified, True), "loop", (2,), "all(player in players, count(hand[player]) > 0)"
    ),
    "range": Function(_range, "range", (1, 2, 3), "range(5) or range(1, players + 1)"),
}
QUESTIONS: dict[str, Callable[..., Question]] = {
    "count": _counting,
    "total": _totalling,
    "distinct": partial(_grouping, DISTINCT),
}
"""The question that each of these functions asks. A search can observe two calls' sum or difference."""
ARITHMETIC = ("min", "max", "abs")
"""The functions of all expressions that a setup may call too."""
RESERVED = (*(name for name, function in FUNCTIONS.items() if function.reserved), *ARITHMETIC)
