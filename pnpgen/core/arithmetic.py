"""Arithmetic that gives what it would on paper: 0.1 + 0.2 is 0.3, and 1 / 49 * 49 is 1.

A float stands for the shortest decimal that writes it. Each operation is done on fractions, and its result is
rounded to a float once, so results that are equal on paper are equal floats.
"""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

_LARGEST_DENOMINATOR = 10**60  # past this a result is rounded, so that a loop cannot grow it without end
_LARGEST_EXACT_POWER = 100


class Quotient(float):
    """A result that no float writes exactly, such as a third, with the fraction that it stands for."""

    fraction: Fraction


@lru_cache(maxsize=4096)
def _decimal(number: float) -> Fraction:
    return Fraction(repr(number))


def as_fraction(number: float) -> Fraction:
    """Return the exact value that a number stands for."""
    if isinstance(number, int):
        return Fraction(int(number))
    return number.fraction if isinstance(number, Quotient) else _decimal(float(number))


def from_fraction(fraction: Fraction) -> float:
    """Return the nearest float, which `as_fraction` turns back into `fraction`."""
    nearest = float(fraction)
    if fraction.denominator > _LARGEST_DENOMINATOR or _decimal(nearest) == fraction:
        return nearest
    quotient = Quotient(nearest)
    quotient.fraction = fraction
    return quotient


def _exactly(action: Callable[..., Fraction], left: float, right: float) -> float:
    """Do an operation on the exact values of two numbers."""
    # Two quotients may be equal floats and different fractions, so the cache knows each by its fraction.
    return _cached_result(action, getattr(left, "fraction", left), getattr(right, "fraction", right))


@lru_cache(maxsize=4096, typed=True)  # fractions are slow, and every card of a deck repeats the same sums
def _cached_result(action: Callable[..., Fraction], *numbers: float | Fraction) -> float:
    return from_fraction(action(*[one if isinstance(one, Fraction) else as_fraction(one) for one in numbers]))


def _on_fractions(action: Callable[..., Fraction]) -> Callable[[float, float], float]:
    """Make an operation that keeps whole numbers whole, and is exact for the others."""

    def act(left: float, right: float) -> float:
        if isinstance(left, int) and isinstance(right, int):
            return action(left, right)  # type: ignore[return-value]
        return _exactly(action, left, right)

    return act


add = _on_fractions(operator.add)
subtract = _on_fractions(operator.sub)
multiply = _on_fractions(operator.mul)
_floor_divide = _on_fractions(operator.floordiv)
_remainder = _on_fractions(operator.mod)


def _divisor(number: float) -> float:
    if not number:
        raise ZeroDivisionError("division by zero")
    return number


def divide(left: float, right: float) -> float:
    return _exactly(operator.truediv, left, _divisor(right))


def floor_divide(left: float, right: float) -> float:
    return _floor_divide(left, _divisor(right))


def remainder(left: float, right: float) -> float:
    return _remainder(left, _divisor(right))


def power(base: float, exponent: float) -> float:
    """Raise to a power: exactly for a whole exponent, and to 15 digits for a root."""
    if exponent != int(exponent) or abs(exponent) > _LARGEST_EXACT_POWER:
        return float(f"{math.pow(base, exponent):.15g}")
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0:
        return int(base**exponent)
    return from_fraction(as_fraction(_divisor(base) if exponent < 0 else base) ** int(exponent))


def total(numbers: Iterable[float]) -> float:
    """Add numbers up. The order does not matter."""
    result: float = 0
    for number in numbers:
        result = add(result, number)
    return result
