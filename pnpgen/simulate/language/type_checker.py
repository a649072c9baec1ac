"""Checks the types in a setup's expressions, and records which piles and fields they read."""

from collections.abc import Iterable, Sequence
from typing import Any

from jinja2 import nodes

from pnpgen.core.diagnostics import Problem, Report, Span, did_you_mean
from pnpgen.expressions import Expression
from pnpgen.expressions.compiler import loop_parts
from pnpgen.model.card_filter import CardFilter
from pnpgen.simulate.language.footprint import TOGETHER, Detail, Footprint, Place, layout_of, size_of
from pnpgen.simulate.language.functions import ARITHMETIC, FUNCTIONS
from pnpgen.simulate.language.symbols import (
    DESCRIPTIONS,
    LIST,
    NUMBER,
    PLAIN,
    TEXT,
    Category,
    SymbolTable,
    Type,
)
from pnpgen.simulate.play import costs

CARDS: tuple[Category, ...] = ("pile", "map", "view", "group")
_FILTERS = ("abs", "default", "int", "length", "round")
_HINTS: dict[Category, str] = {
    "group": "name one of its piles, as in {0}[player] or {0}[0]; count({0}) counts them all",
    "pile": "count({0}) is how many cards it has, and top({0}) is its top card",
    "numbers": "name one of them, as in {0}[player] or {0}[0]",
    "terms": "name one of them, as in terms.hand_limit",
    "map": "cards join a map by lay, and stay there",
    "card": "read one of its fields after a dot; on(card) and under(card) are its piles",
}


class AlreadyReported(Exception):
    """A step uses a name whose own step was faulty, which has been said already."""


class TypeChecker:
    """Collects the `footprint` and the `cost` of one instruction at a time."""

    def __init__(self, names: SymbolTable, report: Report, strict: bool) -> None:
        self.names = names
        self.report = report
        self.strict = strict
        """False on the first pass, while it is not yet known which cards reach which piles."""
        self.called: set[str] = set()
        self.item_names: set[str] = set()
        self.used_piles: set[str] = set()
        """The piles that some step takes cards from or looks at."""
        self.mentioned: set[str] = set()
        self.attempted: set[str] = set()
        """The names that steps so far have tried to give."""
        self.at = Span("")
        self.footprint = Footprint()
        self.cost = 0
        self.size = 0
        self._fields: dict[str, Type] = {}
        self._items: dict[str, Type] = {}
        """The names that `any` and `all` have given, while their conditions are checked."""
        self._node_cost = 1

    @property
    def components(self) -> list[str]:
        """The components that the setup uses."""
        return [name for name in self.names.components if name in self.mentioned]

    def expression(self, formula: Expression, allowed: Sequence[str] = PLAIN) -> Type:
        self._node_cost = 1
        type_ = self._expect(formula.tree, allowed)
        self.footprint.formulas.append(formula)
        size = 1 + sum(1 for _ in formula.tree.find_all(nodes.Node))
        self.size += size
        self.cost += size * self._node_cost // costs.EVALUATED
        return type_

    def read(self, name: str) -> None:
        self.footprint.reads.append((Place(name), Detail.ORDER))

    def read_cards(self, cards: Type, detail: Detail, together: bool = False) -> None:
        """Note how much of some piles matters. A view's piles were noted when it was made."""
        if cards.category != "view":
            self.used_piles |= cards.piles
            scope = TOGETHER if together else cards.turn
            self.footprint.reads += [(Place(name, scope), detail) for name in sorted(cards.piles)]

    def refuse_dice(self, cards: Type, verb: str, hint: str) -> None:
        """Raise if dice can be among some cards, to which a step does what only cards allow."""
        if dice := self.names.dice_in(cards):
            raise Problem("setup-step", f"{dice[0]} is a set of dice, and dice cannot be {verb}", hint)

    def items(self, node: nodes.Node, found: Type) -> Type:
        """Return the type of each item that a loop goes through, given that of the whole."""
        if isinstance(node, nodes.Name) and node.name == "players":
            return NUMBER
        if isinstance(node, nodes.List):
            return TEXT if self._common_type(node.items) != NUMBER else NUMBER
        if (
            found.category == "list"
            and isinstance(node, nodes.Call)
            and FUNCTIONS.get(getattr(node.node, "name", ""))
        ):
            return NUMBER
        if found.category not in CARDS:
            hint = "write a pile, a group of piles, players, a list such as [1, 2], or range(3)"
            raise Problem("expression", f"a loop cannot go through {DESCRIPTIONS[found.category]}", hint)
        self.read_cards(found, Detail.SIZE if found.category == "group" else Detail.ORDER)
        return Type("pile" if found.category == "group" else "card", found.piles)

    def field(self, cards: Type, name: str, *others: str) -> Type:
        """Note that a field is read of the cards that `cards` stands for."""
        of = list(cards.piles) if cards.category == "entry" else self.names.contents(cards.piles)
        if cards.category != "entry":
            self.footprint.fields.add(name)
        if not (self.strict and of):
            return NUMBER
        if name not in (fields := self.names.fields(of)):
            message = f'no card of {" or ".join(of)} has a field "{name}"'
            raise Problem("unknown-field", message, did_you_mean(name, [*fields, *others]))
        columns = [self.names.column(component, name) for component in of]
        largest = max(column.largest for column in columns)
        category = max((column.category for column in columns), key=PLAIN.index)
        self._node_cost = max(self._node_cost, largest // (8 if category == "list" else 200))
        return Type(category, frozenset(of), name)

    def filter(self, where: CardFilter, cards: Type | None) -> list[str]:
        """Check a `where`, and return the fields that it reads by their bare names."""
        if cards is None:
            if where.condition is None:
                raise Problem("setup-step", "only cards have fields", 'write a condition, as in "player > 0"')
            self.expression(where.condition)
            return []
        if where.condition is None:
            for name, values in where.wanted.items():
                self._compared(self.field(cards, name), values)
            self.cost += len(where.wanted) * self._node_cost // costs.BUILT
            return list(where.wanted)
        fields = self.names.fields(self.names.contents(cards.piles))
        calls = calls_in(where.condition)
        called = {call.node.name for call in calls if isinstance(call.node, nodes.Name)}
        called |= {parts[0] for call in calls if (parts := loop_parts(call))}
        known = {name for name in where.names if self.names.get(name) or name in self.attempted}
        bare = sorted(name for name in where.names - called if name in fields or name not in known)
        for name in bare:
            if (
                (type_ := self.names.get(name))
                and not type_.piles
                and name != "players"
                and type_.category != "terms"
            ):
                hint = "give the setup's one another name"
                raise Problem("setup-name", f'"{name}" is both a field and a name in the setup', hint)
        self._fields = {name: self.field(cards, name, *self.names.choices()) for name in bare}
        try:
            self.expression(where.condition)
        finally:
            self._fields = {}
        return bare

    def _expect(self, node: nodes.Node, allowed: Sequence[Any] = PLAIN) -> Type:
        type_ = self._infer(node)
        if type_.category not in allowed:
            name = node.name if isinstance(node, nodes.Name) else None
            hint = _HINTS.get(type_.category, "").format(name or "pile") or None
            subject = f'"{name}"' if name else "this"
            raise Problem(
                "expression",
                f"{subject} is {DESCRIPTIONS[type_.category]}, and {DESCRIPTIONS[allowed[0]]} is needed",
                hint,
            )
        return type_

    def _common_type(self, parts: Iterable[nodes.Node]) -> Type:
        return Type(max((self._expect(part).category for part in parts), key=PLAIN.index, default="number"))

    def _infer(self, node: nodes.Node) -> Type:
        match node:
            case nodes.Const(value=value):
                return NUMBER if isinstance(value, int | float) else TEXT
            case nodes.Name(name=name):
                return self._name(name)
            case nodes.Getattr():
                return self._item(node.node, nodes.Const(node.attr))
            case nodes.Getitem():
                return self._item(node.node, node.arg)
            case nodes.Call(node=nodes.Name(name=name)):
                return self._call(name, node)
            case nodes.Compare():
                return self._compare(node)
            case nodes.Filter(name=name) if name not in _FILTERS:
                hint = f"it can use {', '.join(_FILTERS)}"
                raise Problem("expression", f'a setup cannot use the filter "{name}"', hint)
        widest = self._common_type(node.iter_child_nodes())
        if isinstance(node, nodes.Mul) and widest != NUMBER:  # a repeated text or list can be very long
            self._node_cost = max(self._node_cost, 50_000 if widest == LIST else 100)
        if isinstance(node, nodes.List | nodes.Tuple | nodes.Dict):
            return LIST
        if isinstance(node, nodes.Concat):
            return TEXT
        return NUMBER if isinstance(node, nodes.UnaryExpr | nodes.Test) else widest

    def _name(self, name: str) -> Type:
        if local := self._items.get(name) or self._fields.get(name):
            return local
        if (type_ := self.names.get(name)) is None:
            if name in self.attempted:
                raise AlreadyReported
            hint = did_you_mean(name, self.names.choices()[-300:])
            if name == "player":
                hint = '"player" is known in the count of a deal, and in the steps of "for_each: player"'
            elif not (hint or "").startswith("did"):
                hint = f"if it is text, write '{name}'" + (f"; otherwise {hint}" if hint else "")
            raise Problem("unknown-name", f'there is no pile, option or name "{name}"', hint)
        self.mentioned.add(name)
        how = self.names.made.get(name, ("",))[0]
        if name in self.names.variables or type_.category == "numbers":
            self.read(name)
        elif how == "cut":
            self.read(size_of(name))
        self.footprint.uses_players |= name == "players" or how == "deal"
        return type_

    def _item(self, holder: nodes.Node, key: nodes.Node) -> Type:
        named = holder.name if isinstance(holder, nodes.Name) else ""
        if named in self.names.components and named not in self._fields:
            self._expect(key)
            self.mentioned.add(named)
            return Type("entry", frozenset([named]))
        type_ = self._expect(holder, ("card", "entry", "group", "numbers", "terms", *PLAIN))
        if type_.category == "terms":
            return self._term(key)
        if type_.category in ("card", "entry"):
            if not (isinstance(key, nodes.Const) and isinstance(key.value, str)):
                raise Problem("expression", "a field must be written out, as in card.cost")
            return self.field(type_, key.value)
        index = self._expect(key)
        if type_.category == "numbers":
            return NUMBER
        if type_.category == "group":
            if named in self.names.split_by and isinstance(key, nodes.Const):
                self._compared(self.field(type_, self.names.split_by[named]), [key.value])
            return Type("pile", type_.piles, turn=index.turn)
        if isinstance(holder, nodes.Dict):
            return self._common_type(pair.value for pair in holder.items)
        return self._common_type(holder.items) if isinstance(holder, nodes.List) else Type(type_.category)

    def _term(self, key: nodes.Node) -> Type:
        if not isinstance(key, nodes.Const):
            raise Problem("expression", "a term must be written out, as in terms.hand_limit")
        if key.value not in (terms := self.names.terms):
            raise Problem("unknown-name", f'there is no term "{key.value}"', did_you_mean(key.value, terms))
        return NUMBER if isinstance(terms[key.value], int | float) else TEXT

    def _compare(self, node: nodes.Compare) -> Type:
        parts = [node.expr, *(step.expr for step in node.ops)]
        equality = all(step.op in ("eq", "ne") for step in node.ops)
        first = self._expect(parts[0], (*PLAIN, "card") if equality else PLAIN)
        if first.category == "card":
            self.refuse_dice(first, "compared", "compare a field of their faces")
        allowed = ["card"] if first.category == "card" else PLAIN
        types = [first, *(self._expect(part, allowed) for part in parts[1:])]
        if len(parts) == 2 and equality:
            self._compared(types[0], _constants(parts[1]))
            self._compared(types[1], _constants(parts[0]))
        elif node.ops[0].op in ("in", "notin") and isinstance(parts[1], nodes.List | nodes.Tuple):
            self._compared(types[0], _constants(parts[1]))
        return NUMBER

    def _compared(self, read: Type, values: Iterable[Any]) -> None:
        for value in values:
            self.size += 1
            self.names.check_value(read, value, self.report, self.at)

    def _call(self, name: str, node: nodes.Call) -> Type:
        if name in ARITHMETIC:
            return self._common_type(node.iter_child_nodes(exclude=("node",)))
        if name not in FUNCTIONS:
            hint = did_you_mean(name, [*FUNCTIONS, *ARITHMETIC])
            raise Problem("expression", f'there is no function "{name}"', hint)
        self.called.add(name)
        _, form, arguments, example, _ = FUNCTIONS[name]
        misused = Problem("expression", f"{name}() cannot be used like this", f"write it like {example}")
        if len(node.args) not in arguments or (node.kwargs and form != "count"):
            raise misused
        self.cost += 1
        match form, node.args:
            case "loop", _ if parts := loop_parts(node):
                return self._quantified(*parts)
            case "range", ends:
                self._common_type(ends)
                return LIST
            case "map", [laid]:
                self.read(layout_of(min(self._expect(laid, ["map"]).piles)))
            case "laid", cards:
                for card in cards:
                    self._expect(card, ["card"])
                for laid_name in self.names.made_by("lay"):
                    self.read(layout_of(laid_name))
            case "side", [holder]:
                return self._side(name, self._expect(holder, ("card", *CARDS)))
            case (("end" | "card"), [pile, *number]):
                source = self._expect(pile, ("pile", "map", "view"))
                self.read_cards(source, Detail.ORDER)
                self._common_type(number)
                return Type("view" if number and form == "end" else "card", source.piles)
            case "count", [pile]:
                source = self._summed(pile, Detail.CONTENTS if node.kwargs else Detail.SIZE)
                for pair in node.kwargs:
                    self._expect(pair.value)
                    self._compared(self.field(source, str(pair.key)), _constants(pair.value))
            case "field", [pile, nodes.Const(value=str(field))]:
                self.field(self._summed(pile, Detail.CONTENTS), field)
            case _:
                raise misused
        return NUMBER

    def _summed(self, node: nodes.Node, detail: Detail) -> Type:
        cards = self._expect(node, CARDS)
        self.read_cards(cards, detail, together=cards.category == "group")
        return cards

    def _side(self, side: str, holder: Type) -> Type:
        piles = Type("pile", frozenset([side]))
        if holder.category == "card":
            self.refuse_dice(holder, "given piles of their own", "use a named pile")
            return piles
        self.read_cards(holder, Detail.ORDER)
        self.read_cards(piles, Detail.ORDER)
        return piles._replace(category="view")

    def _quantified(self, name: str, among: nodes.Node, condition: nodes.Node) -> Type:
        self.names.refuse_taken(name)
        self.item_names.add(name)
        outer = self._items
        self._items = {**outer, name: self.items(among, self._infer(among))}
        try:
            self._expect(condition)
        finally:
            self._items = outer
        return NUMBER


def calls_in(formula: Expression) -> list[nodes.Call]:
    return list(nodes.Tuple([formula.tree], "load").find_all(nodes.Call))


def _constants(node: nodes.Node) -> list[Any]:
    items = node.items if isinstance(node, nodes.List | nodes.Tuple) else [node]
    return [item.value for item in items if isinstance(item, nodes.Const)]
