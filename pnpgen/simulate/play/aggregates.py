"""The ways of reducing many cards' answers to one number, in which their order does not matter."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from pnpgen.simulate.play.inventory import CardQuery


class Aggregate(NamedTuple):
    """Reduces answers to a number: `of` takes them all at once, and `fold` one at a time from `start`.

    `fold` takes the result so far, an answer and its copies. Except in `SUM`, it never lowers the result.
    """

    of: Callable[[list[Any]], Any]
    start: Any
    fold: Callable[[Any, Any, int], Any]
    copies_counted: float = 0
    """If not 0, an answer's copies must all be folded together, and more than so many make no difference."""


class Question(NamedTuple):
    """One number about some pieces, such as their total cost. `sign` is -1 where it is subtracted."""

    pieces: tuple[int, ...]
    query: CardQuery
    aggregate: Aggregate
    sign: int = 1


SUM = Aggregate(sum, 0, lambda total, answer, copies: total + answer * copies)
GREATEST = Aggregate(
    lambda answers: max(answers, default=-math.inf), -math.inf, lambda most, answer, _: max(most, answer)
)
DISTINCT = Aggregate(lambda answers: len(set(answers) - {None}), 0, lambda count, *_: count + 1, 1)
LARGEST_GROUP = Aggregate(
    lambda answers: max(Counter(answer for answer in answers if answer is not None).values(), default=0),
    0,
    lambda most, _, copies: max(most, copies),
    math.inf,
)
