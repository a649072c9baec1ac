"""What a search knows of some undecided cards as a whole, such as their total, without knowing the cards."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pnpgen.simulate.exact.hand_results import Batch, Hand, HandDeal, HandTerm
from pnpgen.simulate.exact.lazy_shuffle import Members
from pnpgen.simulate.play.aggregates import SUM, Question


class Observation(NamedTuple):
    """The answer to one question, or the signed sum of the answers to two."""

    questions: tuple[Question, ...]
    instruction: int
    value: Any = None

    @property
    def asked(self) -> Hashable:
        """What is asked, but not of which pieces."""
        return tuple([(query.name, aggregate, sign) for _, query, aggregate, sign in self.questions])

    @property
    def hands(self) -> list[frozenset[int]]:
        return [frozenset(question.pieces) for question in self.questions]


class Contradiction(Exception):
    """The choices made contradict an earlier observation."""


class MustDraw(Exception):
    """These observations cannot be kept, so the search must start again and draw their cards instead."""

    def __init__(self, observations: Iterable[Observation]) -> None:
        self.instructions = {observation.instruction for observation in observations}


def _questions(observations: Sequence[Observation]) -> list[Question]:
    return [question for observation in observations for question in observation.questions]


def observed_in(observations: Sequence[Observation]) -> dict[int, tuple[int, ...]]:
    """Return, for each observed piece, the numbers of the questions about it."""
    found: dict[int, tuple[int, ...]] = {}
    for number, question in enumerate(_questions(observations)):
        for piece in question.pieces:
            found[piece] = (*found.get(piece, ()), number)
    return found


def as_deal(
    observations: Sequence[Observation],
    drawn: Mapping[tuple[int, ...], Counter[int]],
    contents: Mapping[int, Members],
) -> HandDeal:
    """Put the observations in a form that is the same for all tables on which they have the same odds.

    `drawn` has the identities of the pieces in each combination of questions. No pool holds another.
    """
    questions = _questions(observations)
    pools: dict[object, tuple[int, Members]] = {}
    hands = []
    for observed, identities in sorted(drawn.items()):
        for one, copies in identities.items():
            name, members = (one, contents[one]) if one < 0 else ((one, observed), {one: copies})
            hands.append(Hand(pools.setdefault(name, (len(pools), members))[0], copies, observed))
    batches: Counter[tuple[int, tuple[Any, ...]]] = Counter()
    numbers: dict[Any, int] = {}
    for pool, members in pools.values():
        asked = {term for hand in hands if hand.pool == pool for term in hand.terms}
        for kind, copies in members.items():
            answers = []
            for term, (_, query, aggregate, _) in enumerate(questions):
                answer = query[kind] if term in asked else None
                if aggregate.copies_counted and answer is not None:
                    answer = numbers.setdefault((query.name, answer), len(numbers))
                answers.append(answer)
            batches[pool, tuple(answers)] += copies
    terms = []
    for result, (some, _, value) in enumerate(observations):
        only_rises = len(some) == 1 and some[0].aggregate is not SUM
        known = value if only_rises and result + 1 < len(observations) else None
        terms += [HandTerm(aggregate, query.name, result, sign, known) for _, query, aggregate, sign in some]
    dealt = tuple(Batch(pool, copies, answers) for (pool, answers), copies in batches.items())
    return HandDeal(tuple(hands), dealt, tuple(terms))
