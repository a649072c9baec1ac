"""Shuffles whose outcome is decided only as far as the setup looks at it.

A piece's *identity* is a kind (0 or more), or a *placeholder* (below 0) for an unknown member of a *pool*:
the identities that were shuffled together, with their counts. A pool has as many placeholders as members.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache

from pnpgen.simulate.play import costs
from pnpgen.simulate.play.chance import ScriptedChance
from pnpgen.simulate.play.costs import SearchTooLarge
from pnpgen.simulate.play.inventory import CardQuery

Members = dict[int, int]
Classifier = Callable[[int], Hashable | None]
"""Returns an identity's class, or None if that takes a draw from its pool."""

_MOST_OUTCOMES = 200
_DEEPEST = 60
_MOST_WORK = 200_000


@lru_cache(maxsize=4096)
def _odds(size: int, marked: int, drawn: int) -> tuple[int, tuple[tuple[int, int], ...]]:
    """Return the fewest marked members that a draw can hold, and the chance of each number from there up."""
    least, most = max(0, drawn + marked - size), min(marked, drawn)
    if most - least > _MOST_OUTCOMES:
        raise SearchTooLarge
    weights = [Fraction(1)]
    for held in range(least, most):
        rise = Fraction((marked - held) * (drawn - held), (held + 1) * (size - marked - drawn + held + 1))
        weights.append(weights[-1] * rise)
    total = sum(weights)
    return least, tuple((weight / total).as_integer_ratio() for weight in weights)


class Pool(Members):
    """The identities that were shuffled together, with their counts.

    A pool is never changed, so states can share it and its cached properties.
    """

    @cached_property
    def size(self) -> int:
        return sum(self.values())

    @cached_property
    def placeholders(self) -> list[tuple[int, int]]:
        return sorted(member for member in self.items() if member[0] < 0)

    @cached_property
    def kinds(self) -> frozenset[tuple[int, int]]:
        return frozenset(member for member in self.items() if member[0] >= 0)


class Pools:
    def __init__(self, contents: Mapping[int, Pool]) -> None:
        self.contents = dict(contents)
        self.work = 0

    def _spend(self, steps: int, depth: int) -> None:
        self.work += steps
        if depth > _DEEPEST or self.work > _MOST_WORK:
            raise SearchTooLarge

    def placeholder(self, identities: Mapping[int, int]) -> int:
        """Return the identity that each piece has once these are shuffled together."""
        if len(identities) == 1:
            return next(iter(identities))
        pool = min(self.contents, default=0) - 1
        self.contents[pool] = Pool(identities)
        return pool

    def reachable(self, identities: Iterable[int]) -> set[int]:
        """Return these identities, and every kind and placeholder that they may turn out to be."""
        seen = set(identities)
        waiting = list(seen)
        while waiting:
            if (identity := waiting.pop()) < 0:
                new = self.contents[identity].keys() - seen
                waiting += new
                seen |= new
        self.work += len(seen) // costs.EVALUATED
        return seen

    def discard_unused(self, identities: Iterable[int]) -> None:
        self.contents = {pool: self.contents[pool] for pool in self.reachable(identities) if pool < 0}

    def expanded(self, identities: Iterable[int]) -> Counter[int]:
        """Count identities, with a pool's contents in place of a full set of its placeholders.

        The two are the same where order does not matter.
        """
        bag, contents = Counter(identities), self.contents
        while whole := [one for one, copies in bag.items() if one < 0 and copies == contents[one].size]:
            self.work += len(bag) // costs.BUILT + 1
            for pool in whole:
                del bag[pool]
                bag.update(contents[pool])
        return bag

    def answer(self, query: CardQuery, identity: int, depth: int = 0) -> Hashable | None:
        """Return the key of the one answer that an identity can give, or None if it can give several.

        With its query given, this is a `Classifier`.
        """
        if identity >= 0:
            return query.key(identity)
        self._spend(1 + len(self.contents[identity]) // costs.EVALUATED, depth)
        found = None
        for inner in self.contents[identity]:
            key = query.key(inner) if inner >= 0 else self.answer(query, inner, depth + 1)
            if key is None or found not in (None, key):
                return None
            found = key
        return found

    def innermost(self, identity: int) -> Hashable | None:
        """Classify so that a draw goes on until only kinds, and placeholders for pools of kinds, are left."""
        if identity >= 0:
            return "kind"
        return None if self.contents[identity].placeholders else identity

    def example(self, identity: int) -> int:
        while identity < 0:
            identity = next(iter(self.contents[identity]))
        return identity

    def draw(
        self, identity: int, count: int, classify: Classifier, script: ScriptedChance, depth: int = 0
    ) -> Counter[int]:
        """Replace `count` placeholders with identities that each have a class, deciding no more than that."""
        if classify(identity) is not None:
            return Counter({identity: count})
        classes: dict[object, Members] = {}
        for inner, copies in self.contents[identity].items():
            found = classify(inner)
            classes.setdefault(inner if found is None else (found,), {})[inner] = copies
        size = self.contents[identity].size
        self._spend(2 + len(self.contents[identity]) // costs.BUILT, depth)
        taken: Members = {}
        left: Members = {}
        for members in classes.values():
            marked = sum(members.values())
            share, odds = _odds(size, marked, count)
            choice = script.choose(len(odds))
            script.scale(*odds[choice])
            share += choice
            self._spend(1 + len(odds) ** 2 // costs.GROUPED, depth)
            if 0 < share < marked:
                placeholder = self.placeholder(members)
                taken[placeholder], left[placeholder] = share, marked - share
            elif share:
                taken.update(members)
            else:
                left.update(members)
            size, count = size - marked, count - share
        self.contents[identity] = Pool(left)
        drawn: Counter[int] = Counter()
        for inner, copies in taken.items():
            drawn.update(self.draw(inner, copies, classify, script, depth + 1))
        return drawn
