"""Checking a parsed file against a `Spec`, and saying what is wrong in plain words, at the right line."""

import re
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pnpgen.core.diagnostics import Problem, Report, Span, closest, did_you_mean
from pnpgen.core.spelling import edit_distance, folded, typo_of
from pnpgen.core.tree import Map, Seq, locate
from pnpgen.load.formats.yaml_hints import syntax_hint
from pnpgen.model.spec import Spec
from pnpgen.reading.column_names import count_names

S = TypeVar("S", bound=Spec)

_KINDS = {
    "string": "one value",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "dict": "keys with values",
    "model": "keys with values",
}
_COUNT_HINT = (
    'copies go on each card, as "count: 3" or in a count column; to check how many a deck has,'
    " add a rule such as {of: deck, count: 3} under rules:"
)
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def check_format(tree: Any, newest: int, report: Report) -> bool:
    """Tell whether this version can read the file. A file that names no format is of the first."""
    if not isinstance(tree, Map) or "format" not in tree:
        return True
    written, at = tree["format"], tree.spans["format"]
    if not isinstance(written, str) or not re.fullmatch("[1-9][0-9]{0,8}", written):
        report.error("format", '"format" should be a whole number from 1', at, hint=f"write format: {newest}")
    elif int(written) > newest:
        message = f"this file is in format {written}, and this pnpgen reads formats up to {newest}"
        report.error("format", message, at, hint="upgrade pnpgen to use it")
    else:
        return True
    return False


def validate(spec: type[S], tree: Any, report: Report, at: Span | None = None) -> S | None:
    """Return `tree` as a `spec`, or None after reporting all that is wrong.

    `at` places a tree that is a scalar.
    """
    try:
        return spec.model_validate(tree)
    except ValidationError as failure:
        for error in failure.errors(include_url=False):
            if problem := _explain(error):
                report.problem(problem, locate(tree, error["loc"]) if isinstance(tree, Map | Seq) else at)
    except Problem as problem:
        report.problem(problem, tree.at if isinstance(tree, Map | Seq) else at)
    return None


def _literals(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(map(str, get_args(annotation)))
    return [choice for inner in get_args(annotation) for choice in _literals(inner)]


def _explain(error: ErrorDetails) -> Problem | None:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if isinstance(problem := context.get("problem"), Problem):
        return problem
    steps = [step for step in error["loc"] if step != "[key]"]
    key = next((step for step in reversed(steps) if isinstance(step, str)), None)
    name = "this" if key is None else f'"{key}"' if key == steps[-1] else f'this item of "{key}"'
    known = context["spec"].annotations()
    if kind == "extra_forbidden":
        counts = "count_column" in known and count_names([key or ""])
        hint = _COUNT_HINT if counts else _key_hint(key or "", list(known))
        if key == "layout" and "front" in known:
            hint = 'did you mean "front"? It names the layout of the face'
        return Problem("unknown-key", f"there is no key {name} here", hint)
    if kind == "missing":
        written = value if isinstance(value, dict) else ()
        misspelt = any(closest(other, known) == key for other in written if other not in known)
        return None if misspelt else Problem("missing-key", f"{name} is missing")
    choices = _literals(known.get(context["key"])) if kind == "literal_error" else []
    if choices and isinstance(value, str):
        return Problem("value", f'{name} cannot be "{value}"', did_you_mean(value, choices))
    if wanted := f"one of {', '.join(choices)}" if choices else _KINDS.get(kind.partition("_")[0]):
        return Problem("type", f"{name} should be {wanted}, {_instead(value)}", _hint(kind, value))
    for bound, words in _BOUNDS.items():
        if bound in context:
            return Problem("value", f"{name} should be {words} {context[bound]}, {_instead(value)}")
    if kind == "too_short" and not value:
        return Problem("value", f"{name} should not be empty")
    return Problem("value", f"{name}: {context.get('error') or error['msg']}")


def _key_hint(key: str, known: list[str]) -> str | None:
    """Suggest a key that is a typo away, or that shares a word or a start with this one; else list them."""
    words, typed = re.split("[-_ ]", key.lower()), folded(key)
    related = (
        name
        for name in known
        if min(len(typed), len(name)) > 2
        and (
            name in words
            or typed in name.split("_")
            or typed.startswith(folded(name))
            or name.startswith(typed)
        )
    )
    near = (
        name for name in known if len(typed) > 4 and edit_distance(typed[:40], folded(name)) <= len(name) // 3
    )
    if meant := typo_of(key, known) or closest(key, related) or closest(key, near):
        return f'did you mean "{meant}"?'
    return f"the choices are {', '.join(known)}" if len(known) <= 20 else None


def _instead(value: Any) -> str:
    if isinstance(value, list | dict):
        return "not a list" if isinstance(value, list) else "not keys with values"
    return "but is blank" if value == "" else f'not "{str(value)[:60]}"'


def _hint(error_type: str, value: Any) -> str | None:
    if error_type in ("list_type", "tuple_type", "set_type"):
        return 'start each item on a line of its own with "- ", or write them like [a, b]'
    if error_type == "string_type":
        return 'text that starts with { or [, or holds ": ", goes in quotes'
    if error_type in ("dict_type", "model_type"):
        return syntax_hint(value) if isinstance(value, str) else 'write each as "key: value", with no dash'
    return None
