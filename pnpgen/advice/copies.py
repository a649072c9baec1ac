"""A game with other numbers of copies, and the names by which its formulas can tell."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from jinja2 import nodes

from pnpgen.core.diagnostics import Report
from pnpgen.expressions import Expression
from pnpgen.load.cards import ValueReader, add_computed_fields
from pnpgen.model.game import Card, Game

Copies = Mapping[Card, int]
"""New counts for some of a game's cards."""


def with_copies(game: Game, copies: Copies) -> Game:
    """Return the game as it would be read if its card files gave these counts. `game` is left as it is."""
    components = dict(game.components)
    for name in {card.component for card, count in copies.items() if count != card.count}:
        cards = [replace(c, count=copies[c]) if c in copies else c for c in components[name].cards]
        components[name] = replace(components[name], cards=cards)
    changed = replace(game, components=components)
    if computes_from_count(game):
        _compute_again(changed)
    return changed


def computes_from_count(game: Game) -> bool:
    """Return whether some computed field changes with the number of copies."""
    names = count_names(game)
    return any(names.intersection(spec.computed) for spec in game.spec.components.values())


def _compute_again(game: Game) -> None:
    for name, component in game.components.items():
        computed = game.spec.components[name].computed
        cards = [
            replace(card, fields={key: value for key, value in card.fields.items() if key not in computed})
            for card in component.cards
        ]
        field_names = [key for key in component.field_names if key not in computed]
        game.components[name] = replace(component, cards=cards, field_names=field_names)
    add_computed_fields(game, ValueReader(game.languages), Report())


def count_names(game: Game) -> set[str]:
    """Return `count`, the columns that were read as it, and the fields computed from any of these."""
    names = {"count"}
    for component in game.components.values():
        names.update(alias for alias, meaning in component.aliases.items() if meaning == "count")
    for spec in game.spec.components.values():
        for name, formula in spec.computed.items():
            if not names.isdisjoint(fields_named(formula)):
                names.add(name)
    return names


def fields_named(formula: Expression) -> set[str]:
    """Return every word in a formula that could be the name of a field."""
    return set(_words(formula.tree))


def _words(node: nodes.Node) -> Iterator[str]:
    if word := field_word(node):
        yield word
    for child in operands(node):
        yield from _words(child)


def field_word(node: nodes.Node) -> str | None:
    match node:
        case (
            nodes.Name(name=word)
            | nodes.Getattr(attr=word)
            | nodes.Keyword(key=word)
            | nodes.Const(value=str(word))
        ):
            return str(word)
    return None


def operands(node: nodes.Node) -> Iterator[nodes.Node]:
    """Return a node's children, but for the name of the function that it calls."""
    return node.iter_child_nodes(exclude=("node",) if isinstance(node, nodes.Call) else ())
