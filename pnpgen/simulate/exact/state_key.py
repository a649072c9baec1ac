"""Keys for merging search states that the rest of the setup cannot tell apart."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

from pnpgen.simulate.exact.lazy_table import LazyTable
from pnpgen.simulate.exact.observations import observed_in
from pnpgen.simulate.exact.slicing import Needs
from pnpgen.simulate.language.footprint import TOGETHER, Detail
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.costs import SearchTooLarge
from pnpgen.simulate.play.inventory import value_key


class Need(NamedTuple):
    """How much matters of each pile of one name, of all together, and of those of players yet to go."""

    each: Detail = Detail.NOTHING
    together: Detail = Detail.NOTHING
    waiting: Detail = Detail.NOTHING


def needs_by_name(needs: Needs, outer_loop: int | None) -> dict[str, Need]:
    by_name: dict[str, Need] = {}
    for (name, scope), detail in needs.items():
        if scope == TOGETHER:
            part = "together"
        elif scope is not None and scope == outer_loop:
            part = "waiting"
        else:
            part = "each"
        need = by_name.get(name, Need())
        by_name[name] = need._replace(**{part: max(detail, getattr(need, part))})
    return by_name


def state_key(
    table: LazyTable, needs: dict[str, Need], variables: Sequence[str], first_waiting: int
) -> Hashable:
    """Return a key that is equal for tables from which the rest of the setup goes the same way.

    All that is not needed must have been removed from the table.
    """
    describer = _Describer(table)
    piles: list[Hashable] = []
    together: dict[str, list[int]] = {}
    for pile in sorted(table.piles, key=lambda pile: pile.number):
        pieces, need = table.piles[pile], needs[pile.group]
        gone = isinstance(pile.key, int) and pile.key < first_waiting
        if detail := max(need.each, Detail.NOTHING if gone else need.waiting):
            piles.append((pile.number, describer.pile(pieces, detail)))
        if need.together > need.each:
            together.setdefault(pile.group, []).extend(pieces)
    piles += [(name, describer.pile(together[name], needs[name].together)) for name in sorted(together)]
    table.work += costs.STATE_KEY + len(table.piles) + len(variables) // costs.BUILT
    return (
        tuple(piles),
        tuple([value_key(table.names.get(name)) for name in variables]),
        describer.tracked(),
        describer.observations(),
        tuple(describer.pools),
        tuple(table.layouts.items()),
        tuple(table.sizes.values()),
        tuple([loop if isinstance(loop, range) else tuple(map(value_key, loop)) for loop in table.loops]),
    )


class _Describer:
    """Describes pieces by their identities and observations, numbering pools in the order met."""

    def __init__(self, table: LazyTable) -> None:
        self._table = table
        self._observed = observed_in(table.observations)
        self._labels: dict[int, int] = {}
        self.pools: list[object] = []

    def _label(self, identity: int, depth: int = 0) -> int:
        if identity >= 0:
            return identity
        if identity not in self._labels:
            if depth > 100:
                raise SearchTooLarge
            pool = self._table.pools.contents[identity]
            self._table.work += 1 + len(pool.placeholders) // 2
            if len(pool) == 1:
                self._labels[identity] = self._label(next(iter(pool)), depth + 1)
            else:
                inner = sorted([(self._label(one, depth + 1), copies) for one, copies in pool.placeholders])
                self.pools.append((pool.kinds, *inner))
                self._labels[identity] = -len(self.pools)
        return self._labels[identity]

    def _piece(self, piece: int) -> tuple[int, tuple[int, ...]]:
        return self._label(self._table.identities[piece]), self._observed.get(piece, ())

    def pile(self, pieces: Sequence[int], detail: Detail) -> Hashable:
        table = self._table
        if detail == Detail.SIZE:
            return len(pieces)
        if self._observed:
            table.work += len(pieces) // costs.BUILT
            described = list(map(self._piece, pieces))
            return tuple(described if detail == Detail.ORDER else sorted(described))
        table.work += 1 + len(pieces) // costs.GROUPED
        identities = map(table.identities.__getitem__, pieces)
        if detail == Detail.ORDER:
            runs = tuple([(self._label(identity), len(list(run))) for identity, run in groupby(identities)])
            table.work += len(runs) // costs.BUILT
            return runs
        bag: Counter[int] = Counter()
        for identity, copies in sorted(table.pools.expanded(identities).items()):
            bag[self._label(identity)] += copies
        table.work += 1 + len(bag) // costs.BUILT
        return tuple(sorted(bag.items()))

    def tracked(self) -> Hashable:
        """Describe the place and identity of each piece that the setup refers to individually."""
        table = self._table
        if not (tracked := table.tracked()):
            return ()
        table.work += len(table.identities) // costs.GROUPED + len(tracked)
        places = {
            piece: (pile.number, place)
            for pile, pieces in table.piles.items()
            if not tracked.isdisjoint(pieces)
            for place, piece in enumerate(pieces)
            if piece in tracked
        }
        return tuple([(piece, places.get(piece), self._piece(piece)) for piece in sorted(tracked)])

    def observations(self) -> Hashable:
        if not self._observed:
            return ()
        asked = [(one.asked, one.value) for one in self._table.observations]
        return tuple(asked), tuple(sorted(map(self._piece, self._observed)))
