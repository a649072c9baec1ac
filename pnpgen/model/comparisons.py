"""Finding tests that cannot work as they were meant, in rules, filters and layouts.

They are a field compared with a value that no card has; a column of `Y` and `N` used as a condition, where
`N` is true like any other text; and sums or comparisons with a `1.200` that may mean 1200.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from jinja2 import nodes

from pnpgen.core.spelling import typo_of
from pnpgen.core.values import Flag, Translated, as_text, comparable, comparison_keys, is_blank, items_of
from pnpgen.expressions import Expression
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Component, Game

_NO = frozenset(
    "n f - – — × ✗ ✘ ☐ n/a na none nope off non nein nee nie não нет 无 無 没有 沒有 不 いいえ".split()
)
_YES = frozenset("y t x ✓ ✔ √ ☑ ○ on oui ja j si sí sì sim tak да 有 はい".split())
_CASES: dict[str, Callable[[str], str]] = {"lower": str.lower, "upper": str.upper, "trim": str, "string": str}
_ORDERS = ("lt", "lteq", "gt", "gteq")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_MAX_CHOICES = 2000  # values searched for a typo


class Suspicion(NamedTuple):
    code: str
    message: str
    hint: str | None
    value: str = ""
    """The value that no card has."""
    is_likely: bool = True
    """False for a value that is like no card's, which may be meant for cards yet to come."""


class _Field(NamedTuple):
    name: str
    owners: str
    values: list[Any]
    """Its different values, with the items of lists taken one by one."""


class ComparisonChecker:
    """Checks expressions that are evaluated for the cards of some components."""

    def __init__(self, game: Game, components: Sequence[Component], *, translated: bool = False) -> None:
        """With `translated`, expressions see each language in turn, as a layout's do, not only the first."""
        self._game = game
        self._components = tuple(components)
        self._translated = translated
        self._names = {"card", *game.components, *(name for part in components for name in part.value_names)}
        self._fields: dict[tuple[tuple[Component, ...], str], _Field | None] = {}

    def in_filter(self, where: CardFilter) -> Iterator[Suspicion]:
        if where.condition:
            yield from self.in_expression(where.condition, is_condition=True)
        for name, wanted in where.wanted.items():
            if field := self._field(self._components, name):
                present = {key for value in field.values for key in comparison_keys(value)}
                texts = [text for value in field.values for text in _texts(value)]
                yield from (
                    _absent(field, text, texts) for text in wanted if text and comparable(text) not in present
                )

    def in_expression(
        self, formula: Expression, *, is_condition: bool, hidden: Collection[str] = ()
    ) -> Iterator[Suspicion]:
        """Yield the suspicious tests in an expression.

        `hidden` are names that may mean something other than a field.
        """
        if all(name in hidden or name not in self._names for name in formula.names):
            return
        tree = nodes.Tuple([formula.tree], "load")
        conditions: list[nodes.Node] = [formula.tree] if is_condition else []
        for node in tree.find_all((nodes.Compare, nodes.CondExpr, nodes.Not, nodes.And, nodes.Or)):
            if isinstance(node, nodes.Compare):
                yield from self._in_comparison(node, hidden)
            elif isinstance(node, nodes.CondExpr | nodes.Not):
                conditions.append(node.test if isinstance(node, nodes.CondExpr) else node.node)
            elif isinstance(node, nodes.BinExpr):
                conditions.append(node.left)
        for condition in conditions:
            while isinstance(condition, nodes.And | nodes.Or):
                condition = condition.right
            if field := self._read_by(condition, hidden):
                yield from _as_condition(field, _NO)
        for operand in _number_operands(tree):
            if field := self._read_by(operand, hidden):
                yield from _as_number(field)

    def _in_comparison(self, node: nodes.Compare, hidden: Collection[str]) -> Iterator[Suspicion]:
        test, right = node.ops[0].op, node.ops[0].expr
        if test not in ("eq", "ne", "in", "notin"):
            return
        for one, other in ((node.expr, right), (right, node.expr)):
            is_list = isinstance(other, nodes.List | nodes.Tuple)
            if test in ("in", "notin") and one is node.expr and not is_list:
                continue
            items = other.iter_child_nodes() if is_list else [other]
            constants = [item.value for item in items if isinstance(item, nodes.Const)]
            case: Callable[[str], str] = str
            if isinstance(one, nodes.Filter) and one.name in _CASES and one.node:
                case, one = _CASES[one.name], one.node
            if not constants or not (field := self._read_by(one, hidden)):
                continue
            every_text = [case(text) for value in field.values for text in _texts(value)]
            texts = every_text if self._translated else [case(as_text(value)) for value in field.values]
            in_part = test in ("in", "notin") and not is_list
            for constant in constants:
                if isinstance(constant, bool):
                    yield from _as_condition(field, _YES if constant else _NO)
                elif not isinstance(constant, str) or not constant or constant in texts:
                    continue
                elif constant in every_text:
                    message = (
                        f'{field.name} is "{constant}" only in a translation, which this test does not see'
                    )
                    yield Suspicion("unknown-value", message, f'write it in "{self._game.languages[0]}"')
                elif not in_part:
                    yield _absent(field, constant, texts)
                elif not any(constant in text for text in texts):
                    words = (word.strip(".,:;!?*()") for text in texts for word in (text, *text.split()))
                    yield _absent(field, constant, list(words))

    def _read_by(self, node: nodes.Node, hidden: Collection[str]) -> _Field | None:
        """Find the field that `type`, `card['type']` or `deck[id].type` reads."""
        if isinstance(node, nodes.Name):
            return None if node.name in hidden else self._field(self._components, node.name)
        if not isinstance(node, nodes.Getattr | nodes.Getitem):
            return None
        key = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)
        holder = node.node.node if isinstance(node.node, nodes.Getattr | nodes.Getitem) else node.node
        if not (isinstance(key, str) and isinstance(holder, nodes.Name)) or holder.name in hidden:
            return None
        if self._field(self._components, holder.name):
            return None
        if holder is node.node:
            return self._field(self._components, key) if holder.name == "card" else None
        table = self._game.components.get(holder.name)
        return self._field((table,), key) if table else None

    def _field(self, components: tuple[Component, ...], name: str) -> _Field | None:
        if (components, name) not in self._fields:
            owners = [part for part in components if name in part.value_names]
            values = (part.value(card, name) for part in owners for card in part.cards)
            items = (item for value in values for item in items_of(value) if not is_blank(item))
            distinct = {tuple(_texts(item)): item for item in items}
            known = owners and all(part.complete for part in components)
            field = _Field(name, " or ".join(part.id for part in owners), list(distinct.values()))
            self._fields[components, name] = field if known else None
        return self._fields[components, name]


def _texts(value: Any) -> list[str]:
    return list(value.texts.values()) if isinstance(value, Translated) else [as_text(value)]


def _absent(field: _Field, wanted: str, texts: list[str]) -> Suspicion:
    choices = list(dict.fromkeys(texts))[:_MAX_CHOICES]
    message = f'no card of {field.owners} has {field.name} "{wanted}"'
    if meant := typo_of(wanted, choices):
        return Suspicion("unknown-value", message, f'did you mean "{meant}"?', wanted)
    are_few = 0 < len(choices) <= 20 and max(map(len, choices)) <= 40
    return Suspicion(
        "unknown-value", message, f"the choices are {', '.join(choices)}" if are_few else None, wanted, False
    )


def _number_operands(tree: nodes.Node) -> Iterator[nodes.Node]:
    """Yield both sides of each sum and each comparison by size."""
    for node in tree.find_all((nodes.Compare, nodes.BinExpr)):
        if isinstance(node, nodes.Compare) and any(step.op in _ORDERS for step in node.ops):
            yield from (node.expr, *(step.expr for step in node.ops))
        elif isinstance(node, nodes.BinExpr) and not isinstance(node, nodes.And | nodes.Or):
            yield from (node.left, node.right)


def _as_number(field: _Field) -> Iterator[Suspicion]:
    """Report a `1.200` among whole numbers. Nobody pads one decimal with zeros and leaves the others bare."""
    decimals = {str(value): value for value in field.values if isinstance(value, float)}
    padded = [text for text, value in decimals.items() if text.endswith("0") and comparable(text) == value]
    has_whole = any(isinstance(value, int) for value in field.values)
    if padded and has_whole and all(map(_THOUSANDS.fullmatch, decimals)):
        message = f'the {field.name} "{padded[0]}" counts as {float(padded[0]):g}'
        hint = f"if it is thousands, write {padded[0].replace('.', '')}, or keep the cards in xlsx or ods"
        yield Suspicion("ambiguous-number", message, hint)


def _as_condition(field: _Field, misread: frozenset[str]) -> Iterator[Suspicion]:
    """Report a field of yes and no words that is used as a condition.

    `misread` are the words on which the test gives the opposite of what they mean.
    """
    words = [as_text(value) for value in field.values if not isinstance(value, Flag) and value not in (0, 1)]
    if {word.casefold() for word in words} <= _YES | _NO:
        for word in [word for word in words if word.casefold() in misread][:1]:
            meant = "true" if misread is _YES else "false"
            message = f'{field.name} is tested as true or false, but its "{word}" is not read as {meant}'
            yes = next((word for word in words if word.casefold() in _YES), None)
            compare = f"{field.name} == '{yes}'" if yes else f"{field.name} != '{word}'"
            hint = f"write yes and no in that field, or compare it: {compare}"
            yield Suspicion("truth-value", message, hint)
