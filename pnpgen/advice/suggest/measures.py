"""Telling which measures have a value in every deal, whatever the copies are."""

from jinja2 import nodes

from pnpgen.core.values import is_blank
from pnpgen.expressions import Expression
from pnpgen.model.game import Game


def may_lack_value(formula: Expression | None, game: Game) -> bool:
    """Return whether some deck could leave a formula without a value, which `check` may call an error.

    Only sums and comparisons of numbers, counts of cards and totals of numeric fields are known to be safe.
    """
    return formula is not None and not _has_value(formula.tree, game)


def _has_value(node: nodes.Node, game: Game) -> bool:
    match node:
        case nodes.Const(value=int() | float()):
            return True
        case nodes.Add() | nodes.Sub() | nodes.Mul() | nodes.And() | nodes.Or() | nodes.Not():
            return all(_has_value(child, game) for child in node.iter_child_nodes())
        case nodes.Compare(expr=first, ops=[nodes.Operand(op=comparison, expr=second)]):
            return comparison not in ("in", "notin") and _has_value(first, game) and _has_value(second, game)
        case nodes.Call(node=nodes.Name(name="count"), args=[pile], kwargs=wanted):
            return _is_plain_pile(pile) and all(isinstance(one.value, nodes.Const) for one in wanted)
        case nodes.Call(node=nodes.Name(name="total"), args=[pile, nodes.Const(value=field)], kwargs=[]):
            values = (card.fields.get(field) for card in game.cards)
            return _is_plain_pile(pile) and all(is_blank(v) or isinstance(v, int | float) for v in values)
    return False


def _is_plain_pile(node: nodes.Node) -> bool:
    match node:
        case nodes.Name() | nodes.Getitem(node=nodes.Name(), arg=nodes.Const(value=0)):
            return True
    return False
