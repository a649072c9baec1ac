"""The steps that assign variables and loop."""

from collections.abc import Callable, Sequence
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.spelling import typo_of
from pnpgen.expressions import Expression
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.setup_steps import Step
from pnpgen.simulate.language.functions import (
    Numbers,
    bare_number,
    items_in,
    not_a_number,
    pile_key,
    whole_number,
)
from pnpgen.simulate.language.program import Action
from pnpgen.simulate.language.symbols import DESCRIPTIONS, NUMBER, PLAIN, TEXT, Type
from pnpgen.simulate.language.type_checker import CARDS, TypeChecker
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.inventory import value_key
from pnpgen.simulate.play.table import CardRef, Failure, Table

Items = Callable[[Table], Sequence[Any]]

_LONGEST_TEXT = 200
_LISTS = (list, tuple, dict)


def players(table: Table) -> Sequence[int]:
    return range(table.players)


def items(step: Step, checker: TypeChecker) -> tuple[Items, Type]:
    """Return a function that lists the items of a `for_each` or `pick`, and the type of each item."""
    among = step.among
    if among is None or (isinstance(among, Expression) and among.source.strip() == "players"):
        checker.footprint.uses_players = True
        return players, NUMBER
    if isinstance(among, list):
        values = tuple(among)
        checker.size += len(values)
        return lambda table: values, NUMBER if all(isinstance(v, int | float) for v in values) else TEXT
    type_ = checker.items(among.tree, checker.expression(among, (*CARDS, *PLAIN)))
    return lambda table: items_in(table, among(table.names)), type_


def times(number: Expression, checker: TypeChecker) -> Items:
    checker.expression(number)
    return lambda table: range(min(whole_number(number(table.names)), limits.SETUP_STEPS))


def begin(found: Items) -> Action:
    def act(table: Table) -> None:
        table.loops = (*table.loops, found(table))

    return act


def advance(name: str | None) -> Action:
    """Assign the next item of the innermost loop, or jump when there is none."""

    def act(table: Table) -> bool:
        left, table.loops = table.loops[-1], table.loops[:-1]
        if not left:
            table.names.pop(name or "", None)
            return True
        table.loops += (left[1:],)
        if name:
            table.names[name] = left[0]
            table.work += len(left) // costs.COPIED
        return False

    return act


def until(condition: Expression, depth: int, checker: TypeChecker) -> Action:
    checker.expression(condition)
    bit = 1 << depth

    def act(table: Table) -> bool:
        if condition(table.names):
            table.idle &= ~bit
            return True
        if table.idle & bit:
            reason = f'its steps change nothing, and "{condition.source}" is false'
            raise Failure(f"this loop can never end: {reason}")
        table.idle |= bit
        return False

    return act


def passes(name: str, where: CardFilter, type_: Type, checker: TypeChecker) -> Callable[[Table], bool]:
    """Return the test of whether the item that has this name passes a `where`."""
    fields = checker.filter(where, type_ if type_.category == "card" else None)
    if type_.category != "card":
        return lambda table: where(table.names)

    condition = where.condition or where

    def holds(table: Table, card: CardRef) -> Any:
        if not fields and card is table.names[name]:
            return condition(table.names)
        return condition({**table.names, name: card, **{field: card[field] for field in fields}})

    return lambda table: table.holds(table.names[name], holds)


def skip_unless(name: str, where: CardFilter, type_: Type, checker: TypeChecker) -> Action:
    checker.read(name)
    test = passes(name, where, type_, checker)
    return lambda table: not test(table)


def bind(name: str, type_: Type, checker: TypeChecker) -> None:
    """Declare a variable. It may be assigned again, with a value of the same category."""
    names = checker.names
    names.refuse_taken(name)
    type_ = Type(type_.category, frozenset() if type_.category in PLAIN else type_.piles)
    if before := names.variables.get(name) or names.final_variables.get(name):
        if (old := DESCRIPTIONS[before.category]) != (new := DESCRIPTIONS[type_.category]):
            message = f'"{name}" is {old} elsewhere, and cannot also be {new}'
            raise Problem("setup-name", message, "choose another name")
        type_ = Type("text" if before.category == "text" else type_.category, before.piles | type_.piles)
    names.variables[name] = type_
    checker.footprint.assigns = name


def _assign(table: Table, name: str, value: Any) -> None:
    if isinstance(value, _LISTS) or (isinstance(value, str) and len(value) > _LONGEST_TEXT):
        raise Problem("expression", f'"{name}" can stand for a card, a pile, a number or a short text')
    if table.idle and value_key(table.names.get(name)) != value_key(value):
        table.idle = 0
    table.names[name] = value


def let(name: str, formula: Expression, checker: TypeChecker) -> Action:
    type_ = checker.expression(formula, (*PLAIN, "card", "pile"))
    bind(name, TEXT if type_.category == "list" else type_, checker)
    return lambda table: _assign(table, name, formula(table.names))


def let_number(name: str, key: Expression, formula: Expression, checker: TypeChecker) -> Action:
    """Set one player's number."""
    checker.expression(key)
    checker.expression(formula)
    checker.read(name)
    checker.footprint.updates = name

    def act(table: Table) -> None:
        whose = pile_key(key(table.names))
        value = formula(table.names)
        numbers = table.names[name]
        if not isinstance(value, int | float):
            raise not_a_number(formula, value)
        table.spend(len(numbers) // costs.BUILT)
        value = bare_number(value)
        if value_key(value) != value_key(numbers[whose]):
            entries = sorted({**numbers, whose: value}.items(), key=lambda entry: repr(entry[0]))
            table.names[name] = Numbers(entries)
            table.idle = 0

    return act


def roll(name: str, step: Step, checker: TypeChecker) -> Action:
    if step.where:
        hint = did_you_mean(name, checker.names.choices())
        raise Problem("setup-step", f'"where" chooses among dice, and "{name}" is not a pile of them', hint)
    _warn_if_like_dice(name, step, checker)
    for formula in filter(None, (step.dice, step.sides)):
        checker.expression(formula)
    bind(name, NUMBER, checker)
    checker.footprint.rolls = True

    def act(table: Table) -> None:
        dice = whole_number(step.dice(table.names)) if step.dice else 1
        sides = whole_number(step.sides(table.names), 1) if step.sides else 6
        _assign(table, name, table.roll(dice, sides))

    return act


def _warn_if_like_dice(name: str, step: Step, checker: TypeChecker) -> None:
    sets = [part.id for part in checker.names.components.values() if part.dice]
    if not (step.dice or step.sides) and (meant := typo_of(name, sets)):
        message = f'this names the roll of a numbered die "{name}", and does not roll {meant}'
        hint = f'did you mean "{meant}"? If not, add sides: 6'
        checker.report.warning("unknown-name", message, checker.at, hint=hint)


def pick(name: str, step: Step, checker: TypeChecker) -> Action:
    found, type_ = items(step, checker)
    bind(name, type_, checker)
    footprint, first = checker.footprint, len(checker.footprint.reads)
    wanted = passes(name, step.where, type_, checker) if step.where else None
    if step.most:
        checker.expression(step.most)
    footprint.reads[first:] = [read for read in footprint.reads[first:] if read[0].name != name]
    footprint.rolls = bool(step.random)
    cost = 1 + checker.cost

    def act(table: Table) -> None:
        before, most = table.names.get(name), None
        best: list[Any] = []
        for item in found(table):
            table.spend(cost)
            table.names[name] = item
            if wanted and not wanted(table):
                continue
            score = step.most(table.names) if step.most else 0
            if step.most and not isinstance(score, int | float):
                raise not_a_number(step.most, score)
            if most is None or score > most:
                best, most = [], score
            if score == most:
                best.append(item)
            if not (step.most or step.random):
                break
        if not best:
            which = f" where {step.where}" if step.where else ""
            raise Failure(f"there is nothing{which} to pick as {name}")
        table.names[name] = before
        _assign(table, name, best[table.roll(1, len(best)) - 1 if step.random else 0])

    return act
