"""What expressions can do with values. Every operation reads data alone, and its result is bounded."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from pnpgen.core import arithmetic, limits
from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.number_hint import number_hint
from pnpgen.core.values import as_text, read_value

_Number = int | float  # spelt out, the union would be built again at every check
_TABLES = (dict, Mapping)  # a dict is a Mapping, but much quicker to recognise


class UnknownName(Problem):
    """A name or key that is not there; `default` and `is defined` catch it."""


_did_you_mean = lru_cache(maxsize=256)(did_you_mean)


def name_hint(name: Any, choices: Iterable[Any]) -> str | None:
    """Make the hint for an unknown name. It is cached, since under `default` every card may miss it."""
    return _did_you_mean(str(name), tuple(map(str, choices)))


def lookup(holder: Any, key: Any, code: str = "unknown-field") -> Any:
    """Look up `holder[key]` or `holder.key`. A key matches as typed, or as the value that it looks like."""
    if isinstance(holder, _TABLES):
        try:
            return holder[key]
        except KeyError:
            for spelling in (as_text(key), read_value(as_text(key))):
                if spelling in holder:
                    return holder[spelling]
            for name in holder:
                if read_value(as_text(name)) == key:
                    return holder[name]
        message = f'there is no "{as_text(key)}"' if key != "" else "the value to look up is blank"
        raise UnknownName(code, message, name_hint(key, holder))
    if isinstance(key := _int_if_whole(key), int | slice):
        try:
            return holder[key] if isinstance(holder, list | tuple | range) else as_text(holder)[key]
        except IndexError:
            raise UnknownName("expression", f"there is no item {key} in {_quoted(holder)}") from None
    raise UnknownName(code, f'{_quoted(holder)} has no "{as_text(key)}"')


def _int_if_whole(value: Any) -> Any:
    """Return a decimal such as 1.5 * 2 as the whole number that it is, and any other value unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _whole(value: Any) -> int:
    """Return a value as a whole number. Raises `Problem` if it is none."""
    if isinstance(number := _int_if_whole(value), int):
        return number
    hint = "round it with | round or | int" if isinstance(value, float) else number_hint(value)
    raise Problem("expression", f"{_quoted(value)} is not a whole number", hint)


def _quoted(value: Any) -> str:
    text = as_text(value)
    return f'"{text[:40]}"' if text else "a blank value"


def weight(value: Any, room: int = limits.VALUE_SIZE) -> int:
    """Count the characters and items in a value, and stop once they pass `room`."""
    if isinstance(value, str | range):
        return len(value) or 1
    total = 1
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            total += weight(item, room - total)
            if total > room:
                break
    return total


def _check_size(size: float) -> None:
    if size > limits.VALUE_SIZE:
        raise Problem(
            "limit", f"the result would pass the limit of {limits.VALUE_SIZE:,} characters or items"
        )


class Budget:
    """A bound on the large values that one job's expressions make. They are charged while it is entered."""

    def __init__(self) -> None:
        self.spent = 0

    def __enter__(self) -> None:
        self._outer = _budget.set(self)

    def __exit__(self, *error: object) -> None:
        _budget.reset(self._outer)

    def check(self) -> None:
        if self.spent > (most := limits.EXPRESSION_WORK):
            raise Problem(
                "limit", f"the expressions make more than the limit of {most:,} characters and items"
            )


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)
_FREE_SIZE = 500  # smaller values cost nothing, so that no real deck comes near the limit


def _charge(size: int) -> None:
    if size > _FREE_SIZE and (budget := _budget.get()):
        budget.spent += size


def bounded(value: Any) -> Any:
    if not isinstance(value, _Number):
        size = weight(value)
        _check_size(size)
        _charge(1 + size // 100 if isinstance(value, str) else size)
    elif not abs(value) <= limits.NUMBER_SIZE:
        raise Problem("limit", "the result is too large a number")
    return value


def _numbers(action: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def act(left: Any, right: Any) -> Any:
        for side in (left, right):
            if not isinstance(side, _Number):
                raise Problem("expression", f"{_quoted(side)} is not a number", number_hint(side))
        return action(left, right)

    return act


def _power(base: float, exponent: float) -> float:
    if base < 0 and exponent != int(exponent):
        raise Problem("expression", f"{as_text(base)} is negative, so it has no power {as_text(exponent)}")
    return arithmetic.power(base, exponent)


_add_numbers = _numbers(arithmetic.add)
_multiply_numbers = _numbers(arithmetic.multiply)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, _Number) or isinstance(right, _Number):
        return _add_numbers(left, right)
    return left + right


def _multiply(left: Any, right: Any) -> Any:
    if isinstance(left, _Number) and isinstance(right, _Number):
        return arithmetic.multiply(left, right)
    for many, times in ((left, _int_if_whole(right)), (right, _int_if_whole(left))):
        # A symbol may be repeated, as in '★' * cost; a word or a blank is a number gone wrong.
        symbols = isinstance(many, str) and many and not any(map(str.isalnum, many))
        if (symbols or isinstance(many, list | tuple)) and isinstance(times, int):
            _check_size(weight(many) * times)
            return many * times
    return _multiply_numbers(left, right)


def _order(action: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    """Make a comparison in which a blank value is neither more nor less than a number."""

    def act(left: Any, right: Any) -> bool:
        try:
            return action(left, right)
        except TypeError:
            return False if left == "" or right == "" else bool(_numbers(action)(left, right))

    return act


def _contains(item: Any, holder: Any) -> bool:
    if isinstance(holder, str | int | float):
        return as_text(item) in as_text(holder)
    return item in holder or (isinstance(holder, Mapping) and as_text(item) in holder)


def _range(*ends: Any) -> list[int]:
    numbers = range(*map(_whole, ends))
    _check_size(len(numbers))
    _charge(len(numbers))
    return list(numbers)


def _replace(value: Any, old: Any, new: Any) -> str:
    text, old, new = as_text(value), as_text(old), as_text(new)
    _check_size(len(text) + text.count(old) * len(new))
    return text.replace(old, new)


def _join(items: Any, between: Any = "", attribute: Any = None) -> str:
    texts = [as_text(item if attribute is None else lookup(item, attribute)) for item in items]
    _check_size(len(texts) * len(as_text(between)))
    return as_text(between).join(texts)


def _pad(value: Any, width: int) -> str:
    """Put zeros in front of a number. A blank, and text that is no number, stay as they are."""
    width = _whole(width)
    _check_size(width)
    text = as_text(value)
    return text if isinstance(read_value(text), str) else text.zfill(width)


def _split(value: Any, at: str | None = None) -> list[Any]:
    return [read_value(part.strip()) for part in as_text(value).split(at) if part.strip()]


def _converted(kind: Callable[[Any], Any]) -> Callable[..., Any]:
    """Make the filter `int` or `float`.

    A blank is 0, and other text is an error unless a default is given.
    """

    def convert(value: Any, default: Any = None) -> Any:
        number = value if isinstance(value, _Number) else read_value(as_text(value).strip())
        if isinstance(number, str) and default is None and number != "":
            raise Problem("expression", f"{_quoted(value)} is not a number", number_hint(value))
        return (default or 0) if isinstance(number, str) else kind(number)

    return convert


def _nearest_whole(number: Fraction) -> int:
    whole = math.floor(abs(number) + Fraction(1, 2))
    return whole if number >= 0 else -whole


def _absolute(number: Any) -> Any:
    return max(_add_numbers(0, number), BINARY["-"](0, number))


def _round(value: Any, precision: int = 0, method: str = "common") -> float:
    """Round a number. Halves round away from zero, as players round them."""
    scale = Fraction(10) ** max(-30, min(int(precision), 30))
    scaled = arithmetic.as_fraction(_add_numbers(value, 0)) * scale
    ways = {"floor": math.floor, "ceil": math.ceil, "common": _nearest_whole}
    return arithmetic.from_fraction(lookup(ways, method, "expression")(scaled) / scale)


def _sum(items: Any, attribute: Any = None) -> Any:
    values = (item if attribute is None else lookup(item, attribute) for item in items)
    return reduce(_add_numbers, (value for value in values if value != ""), 0)


BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": _add,
    "-": _numbers(arithmetic.subtract),
    "*": _multiply,
    "/": _numbers(arithmetic.divide),
    "//": _numbers(arithmetic.floor_divide),
    "%": _numbers(arithmetic.remainder),
    "**": _numbers(_power),
}
COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "in": _contains,
    "notin": lambda item, holder: not _contains(item, holder),
    "lt": _order(operator.lt),
    "lteq": _order(operator.le),
    "gt": _order(operator.gt),
    "gteq": _order(operator.ge),
}
OWN_FILTERS: dict[str, Callable[..., Any]] = {
    "abs": _absolute,
    "float": _converted(lambda number: arithmetic.divide(number, 1)),
    "int": _converted(int),
    "join": _join,
    "length": lambda value: len(as_text(value) if isinstance(value, _Number) else value),
    "list": lambda value: list(as_text(value) if isinstance(value, _Number) else value),
    "map": lambda items, attribute: [lookup(item, attribute) for item in items],
    "pad": _pad,
    "replace": _replace,
    "round": _round,
    "split": _split,
    "string": as_text,
    "sum": _sum,
}
OWN_TESTS: dict[str, Callable[..., Any]] = {
    "divisibleby": _numbers(lambda number, by: arithmetic.remainder(number, by) == 0),
    "even": lambda number: BINARY["%"](number, 2) == 0,
    "odd": lambda number: BINARY["%"](number, 2) == 1,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": _absolute,
    "cos": lambda degrees: round(math.cos(math.radians(degrees)), 9),
    "max": max,
    "min": min,
    "range": _range,
    "sin": lambda degrees: round(math.sin(math.radians(degrees)), 9),
}
