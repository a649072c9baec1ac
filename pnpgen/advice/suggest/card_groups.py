"""Which cards a part of a setup cannot tell apart, so that only their total matters to it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from jinja2 import nodes
from pydantic import BaseModel

from pnpgen.advice.copies import count_names, field_word, fields_named, operands
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_text, items_of
from pnpgen.expressions import Expression
from pnpgen.expressions.operations import COMPARE
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Component, Game
from pnpgen.simulate.exact import make_slice
from pnpgen.simulate.language import Detail, Program
from pnpgen.simulate.play import Meter, SearchTooLarge, fields_of, value_key

Test = Callable[[Any], Hashable]
"""All that one use of a field learns of its value."""


def card_groups(game: Game, program: Program, questions: Iterable[int], meter: Meter) -> list[list[Card]]:
    """Group the cards that the instructions in `questions` cannot tell apart.

    Decks with the same total in each group give them the same outcomes, as often. A card that is in no group
    makes no difference to them.
    """
    singly = [[card] for card in game.cards]
    try:
        part = make_slice(program, questions, meter)
    except SearchTooLarge:
        return singly
    footprints = [program.code[index].footprint for index in part.kept]
    formulas = [formula for footprint in footprints for formula in footprint.formulas]
    fields = {name for footprint in footprints for name in footprint.fields}
    if not count_names(game).isdisjoint(fields.union(*map(fields_named, formulas))):
        return singly
    tests: dict[str, list[Test]] = {}
    uses = [use for formula in formulas for use in _formula_uses(formula.tree)]
    for name, test in (*uses, *_step_uses([program.setup.steps, game.spec.procedures])):
        tests.setdefault(name, []).append(test)
    read = [(name, test) for name in sorted(fields) for test in tests.get(name, [value_key])]
    groups: list[list[Card]] = []
    for component in (game.in_play.components[name] for name in program.inventory.components):
        needed = [detail for place, detail in part.needs[0].items() if place.name == component.id]
        detail = max(needed, default=Detail.NOTHING)
        looked_up = _looked_up(component, formulas)
        keys = {}
        for card in component.cards if detail or looked_up else ():
            values = fields_of(component, card)
            results = [_result(test, values.get(name, "")) for name, test in read if detail > Detail.SIZE]
            keys[card] = card if card in looked_up else tuple(results)
        meter.spent += len(keys) * (1 + len(read))
        if detail == Detail.ORDER:  # the pile starts in the order of its file
            groups += [list(run) for _, run in groupby(keys, keys.get)]
        else:
            alike: dict[Hashable, list[Card]] = {}
            for card, key in keys.items():
                alike.setdefault(key, []).append(card)
            groups += alike.values()
    own = set(game.cards)  # an edition is played with other cards too, whose copies stay as they are
    return [kept for group in groups if (kept := [card for card in group if card in own])]


def _looked_up(component: Component, formulas: list[Expression]) -> set[Card]:
    """Return the cards that `deck[id]` may ask for, which works only while the card has a copy."""
    ids = set()
    for node in nodes.Tuple([formula.tree for formula in formulas], "load").find_all(nodes.Expr):
        match node:
            case nodes.Getattr(node=nodes.Name(name=component.id), attr=key):
                ids.add(key)
            case nodes.Getitem(node=nodes.Name(name=component.id), arg=nodes.Const(value=key)):
                ids.add(as_text(key))
            case nodes.Getitem(node=nodes.Name(name=component.id)):
                return set(component.cards)
    return {card for card in component.cards if card.id in ids}


def _result(test: Test, value: Any) -> Hashable:
    with suppress(Problem, TypeError):
        return test(value)
    return Problem, value_key(value)


def _matches(wanted: list[str]) -> Test:
    picks = CardFilter({"value": wanted})
    return lambda value: picks({"value": value})


def _constant(node: nodes.Node) -> Any:
    """Return the value of a constant or a list of them, or None."""
    if isinstance(node, nodes.List) and all(isinstance(item, nodes.Const) for item in node.items):
        return list(map(_constant, node.items))
    return node.value if isinstance(node, nodes.Const) else None


def _compared(compare: Callable[[Any, Any], Any], constant: Any, value: Any) -> bool:
    return bool(compare(value, constant))


def _formula_uses(node: nodes.Node) -> Iterator[tuple[str, Test]]:
    """Yield each field that a formula reads, with what the formula learns of it.

    A comparison with a constant learns only its result. Any other use may learn the value.
    """
    match node:
        case nodes.Keyword(key=name, value=wanted) if (constant := _constant(wanted)) is not None:
            yield name, _matches(list(map(as_text, items_of(constant))))
            return
        case nodes.Compare(expr=nodes.Name() | nodes.Getattr() as read, ops=[step]) if (
            constant := _constant(step.expr)
        ) is not None:
            yield field_word(read) or "", partial(_compared, COMPARE[step.op], constant)
            node = read
        case _ if word := field_word(node):
            yield word, value_key
    for child in operands(node):
        yield from _formula_uses(child)


def _step_uses(part: Any) -> Iterator[tuple[str, Test]]:
    """Yield the uses outside formulas: filters written as values, and keys such as `by` that name a field."""
    if isinstance(part, CardFilter):
        yield from ((name, _matches(wanted)) for name, wanted in part.wanted.items())
    elif isinstance(part, str):
        yield part, value_key
    elif isinstance(part, BaseModel | dict | list):
        for inner in part if isinstance(part, list) else dict(part).values():
            yield from _step_uses(inner)
