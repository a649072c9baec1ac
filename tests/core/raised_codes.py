"""Finds the diagnostic codes that source code raises, from its syntax tree.

A code is a string that is given for the parameter or field `code` of something that also takes a `message`
or a `hint`, or that has a code for its default. It may be written in place, in either branch of a
conditional, or in a variable or constant of the same module.
"""

import ast
from typing import NamedTuple

SEVERITIES = ("error", "warning", "note")
NEVER_REPORTED = ("StepFailure",)  # its code only tells the simulation why a step stopped


class Raised(NamedTuple):
    """`code` is None where it is computed, and `severity` where whatever is given a `Problem` decides it."""

    code: str | None
    severity: str | None
    place: str


def raised_codes(sources):
    """Return every place that raises a code in `sources`, which holds each module's text by its name."""
    trees = {name: ast.parse(text) for name, text in sources.items()}
    signatures = _signatures(trees.values())
    return [found for name, tree in trees.items() for found in _in_module(name, tree, signatures)]


def _parameters(node):
    if isinstance(node, ast.ClassDef):
        return [line.target.id for line in node.body if isinstance(line, ast.AnnAssign)]
    return [argument.arg for argument in node.args.args if argument.arg != "self"]


def _default_code(node):
    if isinstance(node, ast.FunctionDef):
        defaults = dict(zip(_parameters(node)[::-1], node.args.defaults[::-1], strict=False))
        return defaults.get("code")
    return None


def _signatures(trees):
    """Return the parameters of each function and class that takes a code, by its name."""
    kinds = (ast.FunctionDef, ast.ClassDef)
    definitions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, kinds)]
    signatures = {}
    for node in definitions:
        names = _parameters(node)
        takes_text = "message" in names or "hint" in names
        if "code" in names and (takes_text or _default_code(node)) and node.name not in NEVER_REPORTED:
            signatures[node.name] = names
    signatures["Problem"] = signatures.pop("__init__")
    for node in definitions:
        if isinstance(node, ast.ClassDef) and any(ast.unparse(base) in signatures for base in node.bases):
            has_own = any(getattr(line, "name", "") == "__init__" for line in node.body)
            if not has_own:
                signatures[node.name] = signatures[ast.unparse(node.bases[0])]
    return signatures


def _in_module(name, tree, signatures):
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    for node in parents:
        if default := _default_code(node):
            yield Raised(default.value, None, f"{name}:{node.lineno}")
        if not isinstance(node, ast.Call):
            continue
        callee = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if callee == "__init__":
            callee = _base_class(node, parents)
        parameters = signatures.get(callee, [])
        arguments = dict(zip(parameters, node.args, strict=False))
        arguments |= {keyword.arg: keyword.value for keyword in node.keywords}
        # Other things share these names, such as an SVG document's `warn`, but take only one argument.
        if not parameters or "code" not in arguments or len(arguments) < 2:
            continue
        for code in _strings(arguments["code"], parents):
            for severity in _severities(node, callee, arguments, parents) or [None]:
                yield Raised(code, severity, f"{name}:{node.lineno}")


def _base_class(node, parents):
    while not isinstance(node, ast.ClassDef):
        node = parents[node]
    return ast.unparse(node.bases[0]) if node.bases else ""


def _severities(call, callee, arguments, parents):
    """Return the severities at which a call raises its code, as far as its own statement tells."""
    parent = parents[call]
    if callee in SEVERITIES:
        return [callee]
    if "severity" in arguments:
        return _strings(arguments["severity"], parents)
    if isinstance(parent, ast.Raise):
        return ["error"]
    if isinstance(parent, ast.Call) and parent.args:  # as in found("warning", Problem(...))
        return [text for text in _strings(parent.args[0], parents) if text in SEVERITIES]
    return []


def _strings(node, parents):
    """Return the strings that an expression can come to, with None for one that it builds."""
    match node:
        case ast.Constant(value=str()):
            return [node.value]
        case ast.IfExp():
            return _strings(node.body, parents) + _strings(node.orelse, parents)
        case ast.JoinedStr() | ast.BinOp():
            return [None]
        case ast.Name():
            return [text for value in _assigned(node, parents) for text in _strings(value, parents)]
    return []


def _assigned(name, parents):
    """Return what is assigned to a variable in its function, or to a constant in its module."""
    scope = name
    while scope in parents and (name.id.isupper() or not isinstance(scope, ast.FunctionDef)):
        scope = parents[scope]
    values = []
    for node in ast.walk(scope):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(ast.unparse(target) == name.id for target in targets):
                values.append(node.value)
    return values
