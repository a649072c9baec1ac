"""Finding where a game file names a field: in its components, terms, rules, setups and editions."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from jinja2 import nodes

from pnpgen.core.diagnostics import Problem
from pnpgen.core.tree import Map
from pnpgen.edit.structure.in_expressions import Names, in_expression, pieces_of
from pnpgen.edit.structure.mentions import Decks, Sought
from pnpgen.edit.structure.places import Place, Steps, mappings_of, parts_of, texts_of
from pnpgen.expressions import expression

_ATTACHED = "on a card"  # one pile for all that lies on or under any card
_INNER_STEPS = ("then", "else", "steps")
_NO_EXPRESSIONS = ("message", "do", "for_each", "pick", "roll", "take", "put", "random", "limit")


def in_game_file(tree: Map, sought: Sought) -> list[Place]:
    reader = _GameFileReader(tree, sought)
    places = (*reader.components(), *reader.terms(), *reader.rules(), *reader.setups(), *reader.editions())
    return [place for place in places if place.mentions]


def rule_names(decks: Decks) -> Names:
    """Give the names that a rule, a computed field or a filter sees."""
    return Names(decks, card=f"{next(iter(decks))}[id]" if len(decks) == 1 else None)


class _GameFileReader:
    def __init__(self, tree: Map, sought: Sought) -> None:
        self._tree, self._sought = tree, sought

    def components(self) -> Iterator[Place]:
        for steps, spec in mappings_of(self._tree.get("components"), ("components",)):
            own = frozenset([str(steps[-1])])
            for key in ("roles", "count_column", "id_column"):
                yield from self._names(spec.get(key), (*steps, key), own, any_case=True)
            yield from self._expressions(spec.get("computed"), (*steps, "computed"), rule_names(own))
            for inner, text in texts_of(spec.get("combine"), (*steps, "combine")):
                yield Place(inner, text, self._sought.in_braces(text, own))

    def terms(self) -> Iterator[Place]:
        game = self._sought.game
        users = defaultdict(set)
        for card in game.cards:
            for name in card.terms:
                users[name].add(card.component)
        for steps, text in texts_of(self._tree.get("terms"), ("terms",)):
            decks = frozenset(users[str(steps[1])] or game.components)
            literal = ((start, piece) for start, piece, is_code in pieces_of(text) if not is_code)
            found = [one for start, piece in literal for one in self._sought.in_braces(piece, decks, start)]
            yield Place(steps, text, found)

    def editions(self) -> Iterator[Place]:
        for steps, edition in mappings_of(self._tree.get("editions"), ("editions",)):
            named = frozenset(text for _, text in texts_of(edition.get("components"), ()))
            decks = named or frozenset(self._sought.game.components)
            yield from self._filter(edition.get("where"), (*steps, "where"), rule_names(decks))
            yield from self._rules(edition.get("rules"), (*steps, "rules"))

    def rules(self) -> Iterator[Place]:
        return self._rules(self._tree.get("rules"), ("rules",))

    def _rules(self, rules: Any, path: Steps) -> Iterator[Place]:
        for steps, rule in mappings_of(rules, path):
            own = frozenset(text for _, text in texts_of(rule.get("of"), ()))
            others = frozenset(text for _, text in texts_of(rule.get("refers_to"), ()))
            for key in ("field", "unique", "required"):
                yield from self._names(rule.get(key), (*steps, key), own)
            for inner, text in texts_of(rule.get("by"), (*steps, "by")):
                found = self._sought.in_name(text, own)
                yield Place(inner, text, found or in_expression(text, rule_names(own), self._sought).mentions)
            yield from self._expressions(rule.get("every"), (*steps, "every"), rule_names(own))
            yield from self._filter(rule.get("where"), (*steps, "where"), rule_names(own))
            yield from self._filter(rule.get("refers_where"), (*steps, "refers_where"), rule_names(others))

    def setups(self) -> Iterator[Place]:
        owners = [one for key in ("setups", "procedures") for one in mappings_of(self._tree.get(key), (key,))]
        all_steps = [
            one for steps, owner in owners for one in _steps_in(owner.get("steps"), (*steps, "steps"))
        ]
        piles = _Piles([step for _, step in all_steps], frozenset(self._sought.game.components))
        for steps, owner in owners:
            for key in ("measures", "hazards"):
                for inner, value in parts_of(owner.get(key), (*steps, key)):
                    yield from self._step_part(value, inner, piles)
        for steps, step in all_steps:
            yield from self._step_part(step, steps, piles)

    def _step_part(self, part: Any, steps: Steps, piles: "_Piles") -> Iterator[Place]:
        names = Names(piles=piles.of_node)
        if not isinstance(part, Map):
            yield from self._expressions(part, steps, names)
            return
        decks = piles.of_text(part.get("from") or part.get("pile") or part.get("in") or part.get("roll"))
        for key, value in part.items():
            if key in ("where", "top"):
                yield from self._filter(value, (*steps, key), replace(names, own=decks))
            elif key in ("by", "match"):
                yield from self._names(value, (*steps, key), decks)
            elif key == "let":
                yield from self._expressions(value, (*steps, key), names)
                for target in value if isinstance(value, Map) else ():
                    found = in_expression(target, names, self._sought).mentions
                    yield Place((*steps, key, target), target, found, is_key=True)
            elif key not in (*_INNER_STEPS, *_NO_EXPRESSIONS) and not isinstance(value, list):
                yield from self._step_part(value, (*steps, key), piles)

    def _names(self, value: Any, steps: Steps, decks: Decks, any_case: bool = False) -> Iterator[Place]:
        for inner, text in texts_of(value, steps):
            yield Place(inner, text, self._sought.in_name(text, decks, any_case))

    def _expressions(self, value: Any, steps: Steps, names: Names) -> Iterator[Place]:
        for inner, text in texts_of(value, steps):
            yield Place(inner, text, in_expression(text, names, self._sought).mentions)

    def _filter(self, where: Any, steps: Steps, names: Names) -> Iterator[Place]:
        if isinstance(where, Map):
            for key in where:
                yield Place((*steps, key), key, self._sought.in_name(key, names.own), is_key=True)
        else:
            yield from self._expressions(where, steps, names)


def _steps_in(steps: Any, path: Steps) -> Iterator[tuple[Steps, Map]]:
    for inner, step in mappings_of(steps, path):
        yield inner, step
        for key in _INNER_STEPS:
            yield from _steps_in(step.get(key), (*inner, key))


class _Piles:
    """Which components' cards may be in each pile of the setups, or be meant by each of their names.

    It follows every move, whatever its conditions, so it may name too many but never too few.
    """

    def __init__(self, steps: list[Map], components: Decks) -> None:
        self._holds: dict[str, Decks] = defaultdict(
            frozenset, {name: frozenset([name]) for name in components}
        )
        moves = [move for step in steps for move in self._moves(step)]
        before = None
        while before != self._holds:
            before = dict(self._holds)
            for source, target in moves:
                for name in _piles_in(target):
                    self._holds[name] |= self.of_text(source)

    @staticmethod
    def _moves(step: Map) -> Iterator[tuple[Any, Any]]:
        for _, part in mappings_of(step, ()):
            yield part.get("from") or part.get("card"), part.get("to")
        for steps, value in parts_of(step.get("let"), ()):
            yield value, steps[0]
        yield step.get("in"), step.get("for_each") or step.get("pick")

    def of_text(self, source: Any) -> Decks:
        return frozenset().union(*(self._holds[name] for name in _piles_in(source)))

    def of_node(self, node: nodes.Node) -> Decks:
        return frozenset().union(*(self._holds[name] for name in _pile_names(node)))


def _piles_in(source: Any) -> list[str]:
    with suppress(Problem):
        return _pile_names(expression(source).tree) if isinstance(source, str) else []
    return []


def _pile_names(node: nodes.Node) -> list[str]:
    match node:
        case nodes.Name():
            return [node.name]
        case nodes.Call(node=nodes.Name(name="on" | "under")):
            return [_ATTACHED]
        case nodes.Call(node=nodes.Name(name="top" | "bottom" | "nth"), args=[pile, *_]):
            return _pile_names(pile)
        case nodes.Getitem():
            return _pile_names(node.node)
        case nodes.CondExpr():
            return [name for part in (node.expr1, node.expr2) if part for name in _pile_names(part)]
    return []
