"""Finding where an expression reads a field, by its syntax tree."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from jinja2 import Environment, nodes
from jinja2.parser import Parser

from pnpgen.core.diagnostics import Problem, Span
from pnpgen.edit.structure.mentions import Decks, Mention, Sought, is_plain, shifted
from pnpgen.expressions import expression
from pnpgen.expressions.compiler import loop_parts, split_template

_JINJA = Environment()
_MARK = "pnpgen_mark_"
_TAKE_A_FIELD = ("total", "distinct", "largest_group", "least", "greatest")


class Kind(NamedTuple):
    """What a value is, where it may lead to the field.

    A `pair` is an item of a repeat over a `table`, and a `cell` one of a grid whose data is a table.
    """

    name: Literal["table", "pair", "cell", "card", "field"]
    decks: Decks


class Local(NamedTuple):
    kind: Kind | None
    var: Span | None
    """Where it is written, if it is a var."""


@dataclass(frozen=True)
class Names:
    """What the names in an expression mean."""

    own: Decks = frozenset()
    """The components whose fields go by their bare names."""
    local: Mapping[str, Local] = field(default_factory=dict)
    """Names that hide a field, such as a layout's vars."""
    card: str | None = None
    """An expression for the card itself, if there is one."""
    piles: Callable[[nodes.Node], Decks] | None = None
    """In a setup, gives the components whose cards may be in a pile."""

    def hiding(self, name: str, kind: Kind | None = None, var: Span | None = None) -> "Names":
        return replace(self, local={**self.local, name: Local(kind, var)})


class Found(NamedTuple):
    mentions: list[Mention]
    kind: Kind | None = None


class _Token(NamedTuple):
    start: int
    end: int
    previous: int
    """Where the token before it starts."""


def in_expression(source: str, names: Names, sought: Sought) -> Found:
    """Find the field in a bare expression. One that cannot be parsed has an error already, and gives none."""
    try:
        tree = expression(source).tree
    except Problem:
        return Found([])
    reader = _Reader(source, tree, sought)
    kind = reader.kind(tree, names)
    return Found(reader.mentions, kind)


def in_template(text: str, names: Names, sought: Sought) -> Found:
    """Find the field in the `{{ }}` of a text. It has a kind if it is one expression and no more."""
    found = [
        (start, in_expression(piece, names, sought)) for start, piece, is_code in pieces_of(text) if is_code
    ]
    is_lone = len(found) == 1 and text.startswith("{{") and text.endswith("}}")
    mentions = [mention for start, one in found for mention in shifted(one.mentions, start)]
    return Found(mentions, found[0][1].kind if is_lone else None)


def pieces_of(text: str) -> Iterator[tuple[int, str, bool]]:
    """Yield where each piece of a template starts, its text, and whether it is an expression."""
    try:
        pieces = split_template(text)
    except Problem:
        return
    start = 0
    for index, piece in enumerate(pieces):
        yield start, piece, index % 2 == 1
        start += len(piece) + len("{{")


def _all_nodes(tree: nodes.Expr) -> Iterator[nodes.Node]:
    return nodes.Tuple([tree], "load").find_all(nodes.Node)


def _tokens_by_node(source: str, tree: nodes.Expr, words: frozenset[str]) -> dict[int, _Token]:
    """Say where these words stand in the source, by the id of their node.

    Jinja's tree has no columns. So each word is given a numbered mark, and that is parsed beside it.
    """
    tokens: dict[str, _Token] = {}
    marked, start, previous = "", 0, 0
    for _, kind, text in _JINJA.lexer.tokeniter(source, None, None, "variable"):
        mark, end = f"{_MARK}{len(tokens)}", start + len(text)
        is_name = kind == "name" and text in words and is_plain(text)
        if is_name or (kind == "string" and text[1:-1] in words):
            tokens[mark] = _Token(start, end, previous)
            text = mark if is_name else f"'{mark}'"
        marked += text
        previous = previous if kind == "whitespace" else start
        start = end
    if not tokens:
        return {}
    twin = Parser(_JINJA, marked, state="variable").parse_expression()
    return {
        id(node): tokens[value]
        for node, other in zip(_all_nodes(tree), _all_nodes(twin), strict=True)
        for _, value in other.iter_fields()
        if isinstance(value, str) and value in tokens
    }


class _Reader:
    def __init__(self, source: str, tree: nodes.Expr, sought: Sought) -> None:
        self.mentions: list[Mention] = []
        self._source, self._sought = source, sought
        self._tokens = _tokens_by_node(
            source, tree, frozenset([sought.key]) if sought.key else sought.spellings
        )

    def kind(self, node: nodes.Node, names: Names) -> Kind | None:
        """Note the mentions within a node, and return what its value is."""
        match node:
            case nodes.Name():
                return self._name(node, names)
            case nodes.Getattr():
                return self._looked_up(self.kind(node.node, names), node.attr, node, names)
            case nodes.Getitem():
                self.kind(node.arg, names)
                key = node.arg.value if isinstance(node.arg, nodes.Const) else None
                return self._looked_up(self.kind(node.node, names), key, node.arg, names)
            case nodes.Call():
                return self._call(node, names)
            case nodes.Compare(expr=nodes.Const() as key, ops=[nodes.Operand(op="in" | "notin") as test]):
                self._looked_up(self.kind(test.expr, names), key.value, key, names)
                return None
            case nodes.CondExpr():
                self.kind(node.test, names)
                kinds = [self.kind(part, names) for part in (node.expr1, node.expr2) if part]
                return next(filter(None, kinds), None)
        kinds = [self.kind(child, names) for child in node.iter_child_nodes()]
        is_choice = isinstance(node, nodes.Or) or (isinstance(node, nodes.Filter) and node.name == "default")
        return next(filter(None, kinds), None) if is_choice else None

    def _name(self, node: nodes.Name, names: Names) -> Kind | None:
        sought = self._sought
        if node.name in names.local:
            kind, var = names.local[node.name]
            if var and not sought.key and (token := self._tokens.get(id(node))):
                self.mentions.append(Mention(token.start, token.end, None, frozenset(), var))
            return kind
        if node.name in sought.spellings and names.own:
            new = sought.respelt(node.name)
            if not is_plain(new) or new in names.local:
                self._note(node, names.card and names.card + _subscript(new), names.own, of_key=False)
            else:
                self._note(node, new, names.own, of_key=False)
            return Kind("field", names.own)
        if node.name == names.card:
            return Kind("card", names.own)
        if node.name in sought.game.components:
            return Kind("table", frozenset([node.name]))
        return Kind("card", names.piles(node)) if names.piles else None

    def _looked_up(self, holder: Kind | None, key: object, node: nodes.Node, names: Names) -> Kind | None:
        match holder:
            case Kind("table", decks):
                return Kind("card", decks)
            case Kind("pair", decks) if key == "value":
                return Kind("card", decks)
            case Kind("cell", decks) if key == "data":
                return Kind("card", decks)
            case Kind("card", decks) if key in self._sought.spellings:
                self._note_key(node, str(key), decks, of_key=False)
                return Kind("field", decks)
            case Kind("card", _) if names.piles and not isinstance(key, str):  # one pile of a group
                return holder
            case Kind("field", decks) if key == self._sought.key:
                self._note_key(node, str(key), decks, of_key=True)
        return None

    def _call(self, node: nodes.Call, names: Names) -> Kind | None:
        piles = names.piles
        if piles and (loop := loop_parts(node)):
            self.kind(loop[1], names)
            self.kind(loop[2], names.hiding(loop[0], Kind("card", piles(loop[1]))))
            return None
        for argument in (*node.args, *(pair.value for pair in node.kwargs)):
            self.kind(argument, names)
        if not (piles and node.args and isinstance(node.node, nodes.Name)):
            return None
        decks = piles(node.args[0])
        for pair in node.kwargs if node.node.name == "count" else ():
            new = self._sought.respelt(pair.key)
            self._note(pair, new if is_plain(new) else None, decks, of_key=False)
        if node.node.name in _TAKE_A_FIELD and isinstance(last := node.args[-1], nodes.Const):
            self._note_key(last, str(last.value), decks, of_key=False)
        return Kind("card", piles(node))

    def _note(self, node: nodes.Node, new: str | None, decks: Decks, of_key: bool) -> None:
        if (token := self._tokens.get(id(node))) and of_key == bool(self._sought.key):
            self.mentions.append(Mention(token.start, token.end, new, decks))

    def _note_key(self, node: nodes.Node, old: str, decks: Decks, of_key: bool) -> None:
        """Note a name that follows a dot, or stands in quotes."""
        if not (token := self._tokens.get(id(node))) or of_key != bool(self._sought.key):
            return
        new = self._sought.respelt(old)
        if isinstance(node, nodes.Const):
            self._note(node, _quoted(new, self._source[token.start]), decks, of_key)
        elif is_plain(new):
            self._note(node, new, decks, of_key)
        else:
            self.mentions.append(Mention(token.previous, token.end, _subscript(new), decks))


def _quoted(name: str, quote: str) -> str:
    quote = {"'": '"', '"': "'"}[quote] if quote in name else quote
    return quote + name + quote


def _subscript(name: str) -> str:
    return f".{name}" if is_plain(name) else "[{}]".format(_quoted(name, "'"))
