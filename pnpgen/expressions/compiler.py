"""Jinja2 expressions, strict and sandboxed.

Jinja parses each expression once, and its tree becomes nested closures. Only the node kinds handled here can
run, and `a.b` reads nothing but a key of a mapping or an item of a list, so no expression can reach Python.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.parser import Parser

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.values import as_text
from pnpgen.expressions.operations import (
    BINARY,
    COMPARE,
    FUNCTIONS,
    OWN_FILTERS,
    OWN_TESTS,
    UnknownName,
    bounded,
    lookup,
    name_hint,
)

WORDS_OF_EXPRESSIONS = ("and", "or", "not", "in", "is", "if", "else", "true", "false", "none")

Scope = Mapping[str, Any]
Evaluator = Callable[[Scope], Any]
Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class _Jinja(Environment):
    """Lends its parser and filters. Filters that take `attribute=` look it up through here."""

    def getitem(self, obj: Any, argument: Any) -> Any:
        return lookup(obj, argument)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return lookup(obj, attribute)


def _borrowed(name: str) -> Callable[..., Any]:
    def call(value: Any, *args: Any, **named: Any) -> Any:
        result = _JINJA.call_filter(name, value, args, named)
        if isinstance(result, Undefined):
            raise UnknownName("expression", f"an empty list has no {name}")
        return list(result) if isinstance(result, Iterator) else result

    return call


_JINJA = _Jinja()
_JINJA_FILTERS = "capitalize first last lower max min reverse sort title trim unique upper"
FILTERS: dict[str, Callable[..., Any]] = {
    **{name: _borrowed(name) for name in _JINJA_FILTERS.split()},
    **OWN_FILTERS,
}
TESTS: dict[str, Any] = {
    **{name: _JINJA.tests[name] for name in ("mapping", "none", "number", "string")},
    **OWN_TESTS,
}


def _name(name: str) -> Evaluator:
    def read(scope: Scope) -> Any:
        try:
            return scope[name]
        except KeyError:
            choices = [key for key, value in scope.items() if not callable(value)]
            hint = name_hint(name, choices)
            for choice in choices:
                if not choice.isidentifier() and name in re.split(r"\W+", choice):
                    hint = f"a layout reads that field as card['{choice}']"
            raise UnknownName("unknown-field", f'there is no field "{name}"', hint) from None

    return read


def _arguments(node: nodes.Call | nodes.Filter | nodes.Test) -> Callable[..., Any]:
    """Make a closure that calls a function with any leading values and then the node's own arguments."""
    if node.dyn_args or node.dyn_kwargs:
        raise Problem("expression", "* and ** cannot be used in a call")
    args = [_compile(arg) for arg in node.args]
    named = {str(pair.key): _compile(pair.value) for pair in node.kwargs}
    match args, len(named):  # these are much the commonest calls, and setups make them millions of times
        case [], 0:
            return lambda scope, function, *first: function(*first)
        case [only], 0:
            return lambda scope, function, *first: function(*first, only(scope))
    return lambda scope, function, *first: function(
        *first, *[arg(scope) for arg in args], **{key: arg(scope) for key, arg in named.items()}
    )


def loop_parts(node: nodes.Node) -> tuple[str, nodes.Expr, nodes.Expr] | None:
    """Return the name, items and condition of a setup's `any(name in items, condition)` or `all(...)`."""
    match node:
        case nodes.Call(node=nodes.Name(name="any" | "all"), args=[nodes.Compare() as head, condition]):
            if isinstance(head.expr, nodes.Name) and [step.op for step in head.ops] == ["in"]:
                return head.expr.name, head.ops[0].expr, condition
    return None


def _loop_arguments(node: nodes.Call) -> Callable[..., Any] | None:
    """Make a closure as `_arguments` does, for `any` and `all`.

    The function gets the items, and the condition as a function of one item.
    """
    if not (parts := loop_parts(node)):
        return None
    name, items, condition = parts[0], _compile(parts[1]), _compile(parts[2])
    return lambda scope, function: function(items(scope), lambda item: condition({**scope, name: item}))


def _known(kind: str, name: str, table: Mapping[str, Callable[..., Any]], *more: str) -> Callable[..., Any]:
    if name not in table:
        raise Problem("expression", f'there is no {kind} "{name}"', did_you_mean(name, [*table, *more]))
    return table[name]


def _call(node: nodes.Call) -> Evaluator:
    if not isinstance(node.node, nodes.Name):
        raise Problem("expression", "values have no methods", "use a filter, as in name | upper")
    name, call = node.node.name, _loop_arguments(node) or _arguments(node)

    def run(scope: Scope) -> Any:
        function = scope.get(name)
        if not callable(function):
            own = () if name in FUNCTIONS else (key for key, value in scope.items() if callable(value))
            function = _known("function", name, FUNCTIONS, *own)
        return call(scope, function)

    return run


_ABSENT = object()


def _optional(node: nodes.Node) -> Evaluator:
    read = _compile(node)

    def attempt(scope: Scope) -> Any:
        try:
            return read(scope)
        except UnknownName:
            return _ABSENT

    return attempt


def _default(value: Any, otherwise: Any = "", boolean: bool = False) -> Any:
    return otherwise if value is _ABSENT or value is None or value == "" or (boolean and not value) else value


def _filter(node: nodes.Filter | nodes.Test) -> Evaluator:
    assert node.node is not None
    call = _arguments(node)
    if isinstance(node, nodes.Test) and node.name in ("defined", "undefined"):
        maybe, wanted = _optional(node.node), node.name == "defined"
        return lambda scope: (maybe(scope) is not _ABSENT) == wanted
    if isinstance(node, nodes.Test):
        value, function = _compile(node.node), _known("test", node.name, TESTS, "defined")
    elif node.name == "default":
        value, function = _optional(node.node), _default
    else:
        value, function = _compile(node.node), _known("filter", node.name, FILTERS, "default")
    return lambda scope: bounded(call(scope, function, value(scope)))


def sum_of(function: str) -> str:
    """Return the key under which a scope may offer to add or subtract two calls without making them.

    Its value takes the second call's sign and the `Arguments` of each. It gives the result, or else None.
    """
    return f"sum of {function}"


_SIGNS = {"+": 1} | dict.fromkeys(("-", "eq", "ne", "lt", "lteq", "gt", "gteq"), -1)


def _call_and_offset(node: nodes.Node) -> tuple[str, nodes.Call, nodes.Expr] | None:
    """Split `f(a)`, `f(a) + 2` or `f(a) - margin` into the function's name, the call and the rest."""
    match node:
        case nodes.Call(node=nodes.Name(name=name)):
            return name, node, nodes.Const(0)
        case nodes.Add() | nodes.Sub() if isinstance(node.right, nodes.Const | nodes.Name):
            if isinstance(node.left, nodes.Call) and isinstance(node.left.node, nodes.Name):
                return node.left.node.name, node.left, type(node)(nodes.Const(0), node.right)
    return None


def _holds_arithmetic_on_calls(call: nodes.Call) -> bool:
    return any(inner.find(nodes.Call) for inner in call.find_all((nodes.BinExpr, nodes.Compare)))


def _binary(operator: str, left: nodes.Node, right: nodes.Node) -> Evaluator:
    """Compile an arithmetic operation, or a single comparison."""
    a, b = _compile(left), _compile(right)
    act, finish = (COMPARE[operator], bool) if operator in COMPARE else (BINARY[operator], bounded)
    first, second = _call_and_offset(left), _call_and_offset(right)
    if (
        not (first and second and first[0] == second[0] and operator in _SIGNS)
        # A pair's arguments are compiled and evaluated twice, so nested pairs would take exponential time.
        or any(map(_holds_arithmetic_on_calls, (first[1], second[1])))
    ):
        return lambda scope: finish(act(a(scope), b(scope)))
    key, calls = sum_of(first[0]), [_arguments(first[1]), _arguments(second[1])]
    offsets = [_compile(first[2]), _compile(second[2])]

    def together(scope: Scope) -> tuple[int, int] | None:
        """Return two numbers that the operator treats as it would the two sides."""
        try:
            arguments = [call(scope, lambda *args, **named: (args, named)) for call in calls]
            more, other = (offset(scope) for offset in offsets)
        except (Problem, TypeError):  # the sides then raise theirs in the usual order
            return None
        both = scope[key](_SIGNS[operator], *arguments) if type(more) is type(other) is int else None
        return None if both is None else (both + more, other)

    def run(scope: Scope) -> Any:
        if key in scope and (numbers := together(scope)):
            return finish(act(*numbers))
        return finish(act(a(scope), b(scope)))

    return run


def _compare(node: nodes.Compare) -> Evaluator:
    if len(node.ops) == 1:
        return _binary(node.ops[0].op, node.expr, node.ops[0].expr)
    first = _compile(node.expr)
    chain = [(COMPARE[step.op], _compile(step.expr)) for step in node.ops]

    def compare(scope: Scope) -> bool:
        left = first(scope)
        for holds, operand in chain:
            right = operand(scope)
            if not holds(left, right):
                return False
            left = right
        return True

    return compare


def _compile(node: nodes.Node | None) -> Evaluator:
    match node:
        case None:
            return lambda scope: None
        case nodes.Const(value=constant):
            bounded(constant)
            return lambda scope: constant
        case nodes.Name():
            return _name(node.name)
        case nodes.Getattr():
            a, key = _compile(node.node), node.attr
            return lambda scope: lookup(a(scope), key)
        case nodes.Getitem():
            a, b = _compile(node.node), _compile(node.arg)
            code = "unknown-field" if isinstance(node.arg, nodes.Const) else "unknown-value"
            return lambda scope: lookup(a(scope), b(scope), code)
        case nodes.Slice():
            a, b, c = _compile(node.start), _compile(node.stop), _compile(node.step)
            return lambda scope: slice(a(scope), b(scope), c(scope))
        case nodes.List() | nodes.Tuple():
            items = [_compile(item) for item in node.items]
            return lambda scope: bounded([item(scope) for item in items])
        case nodes.Dict():
            pairs = [(_compile(pair.key), _compile(pair.value)) for pair in node.items]
            return lambda scope: bounded({key(scope): value(scope) for key, value in pairs})
        case nodes.Concat():
            items = [_compile(item) for item in node.nodes]
            return lambda scope: bounded("".join([as_text(item(scope)) for item in items]))
        case nodes.CondExpr():
            a, b, c = _compile(node.expr1), _compile(node.test), _compile(node.expr2 or nodes.Const(""))
            return lambda scope: a(scope) if b(scope) else c(scope)
        case nodes.And():
            a, b = _compile(node.left), _compile(node.right)
            return lambda scope: a(scope) and b(scope)
        case nodes.Or():
            a, b = _compile(node.left), _compile(node.right)
            return lambda scope: a(scope) or b(scope)
        case nodes.Not():
            a = _compile(node.node)
            return lambda scope: not a(scope)
        case nodes.UnaryExpr():
            a, sign = _compile(node.node), BINARY[node.operator]
            return lambda scope: sign(0, a(scope))
        case nodes.BinExpr():
            return _binary(node.operator, node.left, node.right)
        case nodes.Compare():
            return _compare(node)
        case nodes.Filter() | nodes.Test():
            return _filter(node)
        case nodes.Call():
            return _call(node)
    raise Problem("expression", "this kind of expression is not supported")


class Expression:
    """A bare expression, as rules and setups write them. Calling it with a scope gives its value.

    A scope's callable values are the functions that the expression may call. Any failure is a `Problem`.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        if len(source) > limits.EXPRESSION_CHARACTERS:
            raise Problem(
                "limit", f"an expression may have {limits.EXPRESSION_CHARACTERS:,} characters at most"
            )
        try:
            parser = Parser(_JINJA, source, state="variable")
            self.tree: nodes.Expr = parser.parse_expression()
            if not parser.stream.eos:
                raise TemplateSyntaxError(f"unexpected {parser.stream.current.value!r}", 1)
            self._run = _compile(self.tree)
        except TemplateSyntaxError as error:
            reason = str(error.message).replace("end of template", "end")
            raise Problem("expression", f'cannot read "{source.strip()}": {reason}', _hint(source)) from None
        except RecursionError:
            raise Problem("limit", "the expression is nested too deeply") from None
        self.names = frozenset(node.name for node in nodes.Tuple([self.tree], "load").find_all(nodes.Name))

    def __call__(self, scope: Scope) -> Any:
        try:
            return self._run(scope)
        except (ArithmeticError, TypeError, ValueError, AttributeError, TemplateError) as error:
            raise Problem("expression", f'cannot work out "{self.source.strip()}": {error}') from None

    @property
    def may_be_undefined(self) -> bool:
        """Tell whether it allows for a name that is not defined, with `default` or `is defined`."""
        calls = nodes.Tuple([self.tree], "load").find_all((nodes.Filter, nodes.Test))
        return any(call.name in ("default", "defined", "undefined") for call in calls)

    def __reduce__(self) -> tuple[Any, ...]:
        return Expression, (self.source,)


def _hint(source: str) -> str | None:
    if "{{" in source:
        return "leave out the {{ }} here"
    if re.search("[“”‘’，（）＝]", source):
        return "use plain quotes, commas and brackets, not curly or full-width ones"
    if re.search(r"(?<![=!<>])=(?!=)", source):
        return "to compare two values, write =="
    return None


expression = lru_cache(maxsize=4096)(Expression)

_INSIDE = re.compile(r""""[^"]*"|'[^']*'|[{}]""")


def split_template(source: str) -> list[str]:
    """Split a template into literal text and expression sources by turns, starting with text."""
    pieces, position = [], 0
    while (start := source.find("{{", position)) >= 0:
        depth = 0
        for token in _INSIDE.finditer(source, start + 2):
            if depth == 0 and source.startswith("}}", token.start()):
                break
            depth += {"{": 1, "}": -1}.get(token[0], 0)
        else:
            raise Problem("expression", f'"{source[:80]}" has a {{{{ that is not closed')
        pieces += [source[position:start], source[start + 2 : token.start()]]
        position = token.start() + 2
    return [*pieces, source[position:]]


class Template:
    """Text with `{{ }}` expressions in it. A lone expression gives its own value, not text."""

    def __init__(self, source: str) -> None:
        if len(source) > limits.TEXT_CHARACTERS:
            raise Problem("limit", f"a text may have {limits.TEXT_CHARACTERS:,} characters at most")
        pieces = split_template(source)
        if any("{%" in literal for literal in pieces[::2]):
            raise Problem("expression", "{% %} blocks are not supported", "use an element's if or repeat")
        self._parts = [
            expression(piece) if i % 2 else piece for i, piece in enumerate(pieces) if piece or i % 2
        ]
        self.expressions = [part for part in self._parts if not isinstance(part, str)]
        self.names = frozenset(name for part in self.expressions for name in part.names)
        self.lone = self.expressions[0] if self.expressions and len(self._parts) == 1 else None
        """The expression, if the text holds nothing else."""

    def __call__(self, scope: Scope) -> Any:
        return self.lone(scope) if self.lone else self.fill(scope, as_text)

    def fill(self, scope: Scope, write: Callable[[Any], str]) -> str:
        """Return the text, with each expression's value as `write` writes it."""
        text = "".join([part if isinstance(part, str) else write(part(scope)) for part in self._parts])
        bounded(text)
        return text


template = lru_cache(maxsize=4096)(Template)
