"""The numbers of copies as variables: one for each set of cards that no rule or setup tells apart."""

import heapq
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple

from pnpgen.advice.copies import computes_from_count
from pnpgen.advice.suggest.rule_bounds import Bound, RuleBounds
from pnpgen.advice.suggest.simplex import Inequality
from pnpgen.advice.suggest.trials import Groups
from pnpgen.core import limits
from pnpgen.model.game import Card, Game

Point = Mapping[int, int]
"""How many copies each variable gains. Those left out gain none."""


class Variable(NamedTuple):
    cards: list[Card]
    cap: int
    """The most copies that each card may have."""

    @property
    def start(self) -> int:
        return sum(min(card.count, self.cap) for card in self.cards)

    def counts(self, change: int) -> dict[Card, int]:
        """Share a change among the cards, and return their new counts.

        Copies come off the cards that have most, and go to the cards in the box that have fewest.
        """
        counts = [min(card.count, self.cap) for card in self.cards]
        step = 1 if change > 0 else -1
        waiting = [(not count and step > 0, step * count, step * index) for index, count in enumerate(counts)]
        heapq.heapify(waiting)
        while change:
            spare, _, place = heapq.heappop(waiting)
            index = abs(place)
            if 0 <= counts[index] + step <= self.cap:
                counts[index] += step
                change -= step
                heapq.heappush(waiting, (spare, step * counts[index], place))
        return {card: count for card, count in zip(self.cards, counts, strict=True) if count != card.count}


class CopyModel:
    """Some of a game's `rules`, as rows about the gain of each variable.

    A card with more copies than a rule allows it loses those first, and gains are counted from there.
    """

    def __init__(
        self, game: Game, bounds: RuleBounds, rules: Collection[int], setups: Iterable[Groups]
    ) -> None:
        self.rules = rules
        cards = game.cards
        caps: dict[Card, dict[int | None, int]] = {card: {None: limits.COPIES_OF_A_CARD} for card in cards}
        roles: dict[Card, list[Hashable]] = {card: [card.component] for card in cards}
        conditions = []
        for rule, either in (condition for condition in bounds.conditions if condition.rule in rules):
            weights, least, most = either[0]
            if len(either) == 1 and list(weights.values()) == [1] and not least and most is not None:
                own = caps[next(iter(weights))]
                own[rule] = min(most, own.get(rule, most))
                continue
            conditions.append((rule, either))
            for place, bound in enumerate(either):
                for card, weight in bound.weights.items():
                    roles[card].append((len(conditions), place, weight))
        setups = list(setups)
        singly = not bounds.unbounded.isdisjoint(rules) or computes_from_count(game)
        alike: dict[Hashable, list[Card]] = {}
        faces = dict.fromkeys(card for card in cards if game.components[card.component].dice)
        for card in cards:
            key = *roles[card], *caps[card].items(), *(groups.index.get(card) for groups in setups)
            alike.setdefault(card if singly or card in faces else key, []).append(card)
        self.variables = [Variable(same, min(caps[same[0]].values())) for same in alike.values()]
        # A tie goes to cards that are in the box.
        self.variables.sort(key=lambda variable: not variable.start)
        self._index = {
            card: index for index, variable in enumerate(self.variables) for card in variable.cards
        }
        self._starts = [variable.start for variable in self.variables]
        self.capped = {card: one.cap for one in self.variables for card in one.cards if card.count > one.cap}
        self.rows = self._rows(Bound(dict.fromkeys(cards, 1), 0, limits.PIECES_IN_A_GAME), None)
        for face in faces:  # a die keeps its sides
            self.rows += self._rows(Bound({face: 1}, face.count, face.count), None)
        for index, (same, _) in enumerate(self.variables):
            capping, cap = min(caps[same[0]].items(), key=lambda entry: entry[1])
            self.rows += [Inequality({index: 1}, -self._starts[index])]
            self.rows += [Inequality({index: -1}, self._starts[index] - cap * len(same), capping)]
        self.alternatives: list[list[list[Inequality]]] = []
        """Each is some lists of rows, of which one at least must be met."""
        for rule, either in conditions:
            if len(either) == 1:
                self.rows += self._rows(either[0], rule)
            else:
                self.alternatives.append([self._rows(bound, rule) for bound in either])

    def _rows(self, bound: Bound, rule: int | None) -> list[Inequality]:
        weights = {self._index[card]: weight for card, weight in bound.weights.items()}
        now = sum(weight * self._starts[index] for index, weight in weights.items())
        rows = [Inequality(weights, bound.least - now, rule)]
        if bound.most is not None:
            rows.append(
                Inequality({index: -weight for index, weight in weights.items()}, now - bound.most, rule)
            )
        return rows

    def variables_of(self, groups: Groups) -> list[list[int]]:
        found = ({self._index[card] for card in group if card in self._index} for group in groups.cards)
        return [sorted(indices) for indices in found if indices]

    def unmet(self, point: Point) -> list[list[Inequality]] | None:
        """Return the first of the `alternatives` that a point does not meet."""
        for options in self.alternatives:
            if not any(all(row.total(point) >= row.least for row in rows) for rows in options):
                return options
        return None

    def allows(self, point: Point) -> bool:
        return all(row.total(point) >= row.least for row in self.rows) and not self.unmet(point)

    def copies(self, point: Point) -> dict[Card, int]:
        copies = dict(self.capped)
        for index, change in point.items():
            copies |= self.variables[index].counts(change)
        return copies

    def size(self, point: Point) -> int:
        """Return how many copies a point adds and removes."""
        return sum(map(abs, point.values())) + sum(card.count - cap for card, cap in self.capped.items())
