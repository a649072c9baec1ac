"""The table during a search, where shuffled cards stay undecided and each question about them branches.

A question with few outcomes is answered by drawing from the pools. One with many, such as a hand's total, is
kept as an *observation*: the cards stay undecided, and every later chance is conditioned on the answer.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import accumulate, groupby
from math import comb
from typing import Any, NoReturn

from pnpgen.core.diagnostics import Problem
from pnpgen.simulate.exact.hand_odds import HandOdds
from pnpgen.simulate.exact.lazy_shuffle import Classifier, Members, Pools
from pnpgen.simulate.exact.observations import Contradiction, MustDraw, Observation, as_deal, observed_in
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.aggregates import SUM, Question
from pnpgen.simulate.play.chance import ScriptedChance
from pnpgen.simulate.play.costs import Meter, SearchTooLarge
from pnpgen.simulate.play.inventory import CardQuery, Inventory
from pnpgen.simulate.play.table import SIDES, CardRef, Pieces, Pile, State, Table

MOST_DRAWN_OUTCOMES = 20
"""A question that would draw more different hands than this is kept as an observation."""
_MOST_HANDS = 3
_MOST_OBSERVATIONS = 10
_MOST_DICE_WORK = 200_000


class _NeedsMore(Exception):
    """A condition asks about more than the fields of one undecided card."""


class _KindRef(CardRef):
    """Stands in for any card of one kind."""

    def __init__(self, table: Table, kind: int) -> None:
        self._fields = table.inventory.kind_fields[kind]

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __getattr__(self, name: str) -> NoReturn:
        raise _NeedsMore

    def __eq__(self, other: object) -> NoReturn:
        raise _NeedsMore


@lru_cache(maxsize=64)
def _dice_ways(dice: int, sides: int) -> list[int]:
    """Count the ways to roll each sum, from the least."""
    ways = [1]
    for _ in range(dice):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return ways


class LazyTable(Table):
    def __init__(self, inventory: Inventory, players: int, hand_odds: HandOdds, meter: Meter) -> None:
        super().__init__(inventory, players)
        self.identities = inventory.kinds
        self.pools = Pools({})
        self.observations: tuple[Observation, ...] = ()
        self.likelihood = (1, 1)
        """The chance of the observations, given the pools: so many ways out of so many."""
        self.script = ScriptedChance()
        self.random = True
        """False while it makes no difference what comes of a shuffle or a roll."""
        self.dice_in_order = True
        """False while it makes no difference which of a pile's dice shows which of the rolled faces."""
        self.asks_more_than_counts = False
        """Whether the instruction also asks for a total or the like, which drawing its counts would slow."""
        self.must_draw: set[int] = set()
        self.meter = meter
        self._hand_odds = hand_odds
        self._pinned: set[int] = set()
        self._stale = self._probing = False
        self._questions = 0

    def state(self) -> State:
        return super().state(), self.identities, self.pools.contents, self.observations, self.likelihood

    def restore(self, state: State) -> None:
        common, identities, pools, self.observations, self.likelihood = state
        super().restore(common)
        self.identities, self.pools = identities.copy(), Pools(pools)
        self._pinned, self._stale, self._questions = set(), False, 0
        self.work += (len(identities) + 2 * len(pools)) // costs.COPIED

    def attached(self, side: str, piece: int) -> Pile:
        self._pinned.add(piece)
        return super().attached(side, piece)

    def forget_pinned(self) -> None:
        self._pinned = set()

    def tracked(self) -> set[int]:
        """Return the pieces that have a name, are in a loop or a map, or carry something or are about to."""
        loops = [loop for loop in self.loops if isinstance(loop, tuple)]
        self.work += (len(self.names) + len(self.piles) + sum(map(len, loops))) // costs.GROUPED
        values = [*self.names.values(), *(item for loop in loops for item in loop)]
        piles = [value for value in values if type(value) is Pile]
        piles += [pile for pile, pieces in self.piles.items() if pieces]
        return {
            *self._pinned,
            *(value.piece for value in values if type(value) is CardRef),
            *(pile.key for pile in piles if pile.group in SIDES),
            *(laid.piece for layout in self.layouts.values() for laid in layout.cards),
        }

    def _draw(self, identity: int, count: int, classify: Classifier) -> Counter[int]:
        if identity >= 0:
            return Counter({identity: count})
        if self._probing:
            raise _NeedsMore
        self._stale = True
        return self.pools.draw(identity, count, classify, self.script)

    def _mix(self, pieces: Iterable[int], identities: Mapping[int, int]) -> None:
        placeholder = self.pools.placeholder(identities)
        for piece in pieces:
            self.identities[piece] = placeholder

    def _classify(self, pieces: Iterable[int], classify: Classifier) -> Counter[int]:
        """Decide how many pieces are of each class, but not which."""
        alike: dict[int, list[int]] = {}
        for piece in pieces:
            alike.setdefault(self.identities[piece], []).append(piece)
        found: Counter[int] = Counter()
        for identity, run in alike.items():
            drawn = self._draw(identity, len(run), classify)
            found.update(drawn)
            self._mix(run, drawn)
        return found

    def look(self, piece: int, query: CardQuery) -> Any:
        if (identity := self.identities[piece]) < 0:
            (identity,) = self._draw(identity, 1, partial(self.pools.answer, query))
            self.identities[piece] = identity
        return query[self.pools.example(identity)]

    def field(self, piece: int, name: str) -> Any:
        return self.look(piece, self.inventory.field(name))

    def holds(self, card: CardRef, condition: Callable[[Table, CardRef], Any]) -> bool:
        """Test a condition on a card.

        If it reads only the card's fields, decide just whether it holds, and leave the fields undecided.
        """
        answers = None
        if self.identities[card.piece] < 0 and not self._probing:
            kinds = [kind for kind in self.pools.reachable([self.identities[card.piece]]) if kind >= 0]
            self.pools.work += len(kinds) * self.instruction_cost
            self._probing = True
            try:
                with suppress(_NeedsMore, Problem):
                    answers = {kind: bool(condition(self, _KindRef(self, kind))) for kind in kinds}
            finally:
                self._probing = False
        return bool(
            condition(self, card) if answers is None else self.look(card.piece, CardQuery("", answers.get))
        )

    def aggregate(self, question: Question) -> Any:
        pieces, query, aggregate, _ = question
        self.spend(len(pieces) // costs.SCANNED)
        if (value := self._observe(question)) is not None:
            return value
        drawn = self._classify(pieces, partial(self.pools.answer, query))
        example = self.pools.example
        return aggregate.of(
            [answer for one, copies in drawn.items() for answer in [query[example(one)]] * copies]
        )

    def observe_sum(self, first: Question, second: Question) -> int | None:
        """Observe the signed sum of two answers, which has far fewer values than the pair.

        Returns None if they have to be answered one at a time.
        """
        self.spend((len(first.pieces) + len(second.pieces)) // costs.SCANNED)
        if self._known([first]) is not None or self._known([second._replace(sign=1)]) is not None:
            return None
        value: int | None = self._observe(first, second)
        return value

    def partition(self, pieces: Pieces, query: CardQuery) -> dict[Any, Pieces]:
        """Group the pieces by their answers.

        For each run of interchangeable pieces, decide only how many give each answer, since any of them will
        do.
        """
        tracked, observed = self.tracked(), observed_in(self.observations)
        runs = groupby(pieces, lambda p: (self.identities[p], observed.get(p), p if p in tracked else None))
        for identity, run in [(key[0], list(run)) for key, run in runs if key[0] < 0]:
            groups: dict[Any, Members] = {}
            for inner, copies in self._draw(identity, len(run), partial(self.pools.answer, query)).items():
                groups.setdefault(query.attempt(self.pools.example(inner)), {})[inner] = copies
            for identities in groups.values():
                size = sum(identities.values())
                self._mix(run[:size], identities)
                del run[:size]
        self.work += len(pieces) // costs.SCANNED
        parts: dict[Any, list[int]] = {}
        for piece in pieces:
            parts.setdefault(query[self.pools.example(self.identities[piece])], []).append(piece)
        return {answer: tuple(part) for answer, part in parts.items()}

    def _shuffle(self, pieces: Pieces) -> Pieces:
        """Shuffle by choosing a place for each tracked piece.

        The others stay where they are, and exchange identities.
        """
        if not self.random:
            return pieces
        tracked = self.tracked()
        order = [piece for piece in pieces if piece not in tracked]
        self.reweigh()
        self._mix_shuffled(order)
        for piece in pieces:
            if piece in tracked:
                self.script.scale(1, len(order) + 1)
                order.insert(self.script.choose(len(order) + 1), piece)
        return tuple(order)

    def _mix_shuffled(self, pieces: Sequence[int]) -> None:
        if self.observations:
            self._forget_observations_of(set(pieces))
        if pieces:
            self._mix(pieces, self.pools.expanded(self.identities[piece] for piece in pieces))
            self.pools.discard_unused(self.identities)
            self.work += len(self.identities) // costs.COPIED

    def _forget_observations_of(self, shuffled: set[int]) -> None:
        """Drop the observations that a shuffle makes void.

        Keep one if the shuffle stays inside its hand or outside it. Drop it if the hand is reshuffled with
        all the cards that it was drawn from. Otherwise raise `MustDraw`.
        """
        broken = [
            one
            for one in self.observations
            if not all(shuffled <= hand or shuffled.isdisjoint(hand) for hand in one.hands)
        ]
        if not broken:
            return
        identities, reachable = self.identities, self.pools.reachable
        inside = reachable(identities[piece] for piece in shuffled)
        outside = reachable(one for piece, one in enumerate(identities) if piece not in shuffled)
        strays = (piece for one in broken for hand in one.hands for piece in hand - shuffled)
        if min(inside & outside, default=0) < 0 or any(identities[piece] < 0 for piece in strays):
            raise MustDraw(broken)
        self.observations = tuple(
            one for one in self.observations if not any(one is other for other in broken)
        )
        self.likelihood = self.chance_of_observations()

    def _roll(self, dice: int, sides: int) -> int:
        if not self.random:
            return dice
        if dice * dice * sides > _MOST_DICE_WORK:
            raise SearchTooLarge
        ways = _dice_ways(dice, sides)
        choice = self.script.choose(len(ways))
        self.script.scale(ways[choice], sides**dice)
        return dice + choice

    def _roll_sides(self, dice: Sequence[int]) -> list[int]:
        """Choose how many of each set of like dice show each kind of face, or else the face of each die."""
        if not self.random:
            return [1] * len(dice)
        kinds, sides = self.inventory.kinds, self.inventory.sides
        alike: dict[object, list[int]] = {}
        for die in dice:
            alike.setdefault(die if self.dice_in_order else kinds[sides[die][0]], []).append(die)
        landed: dict[int, int] = {}
        outcomes = 1
        for group in alike.values():
            faces = [kinds[piece] for piece in sides[group[0]]]
            outcomes *= comb(len(group) + len(set(faces)) - 1, len(group))
            if outcomes > _MOST_DICE_WORK:
                raise SearchTooLarge
            landed.update(zip(group, self._choose_sides(len(group), faces), strict=True))
        return [landed[die] for die in dice]

    def _choose_sides(self, dice: int, faces: list[int]) -> list[int]:
        """Choose what some like dice show, in no order. `faces` holds the kind on each side."""
        chosen: list[int] = []
        sides = len(faces)
        for kind, own in Counter(faces).items():
            showing = left = dice - len(chosen)
            if own < sides:
                showing = self.script.choose(left + 1)
                ways = comb(left, showing) * own**showing * (sides - own) ** (left - showing)
                self.script.scale(ways, sides**left)
            chosen += [faces.index(kind) + 1] * showing
            sides -= own
        return chosen

    def _worth_observing(self, question: Question, added: bool) -> bool:
        """Say whether to observe a question. Expressions take `added` answers only as whole numbers."""
        pools, query = self.pools, question.query
        bag = pools.expanded(map(self.identities.__getitem__, question.pieces))
        if not (undecided := {pool: copies for pool, copies in bag.items() if pool < 0}):
            return False
        possible = [query.attempt(kind) for kind in pools.reachable(bag) if kind >= 0]
        if any(isinstance(answer, Problem) for answer in possible):
            return False
        if added and question.aggregate is SUM and not all(isinstance(answer, int) for answer in possible):
            return False
        outcomes = 1
        for pool, copies in undecided.items():
            answers = len({query.key(kind) for kind in pools.reachable([pool]) if kind >= 0})
            copies = min(copies, pools.contents[pool].size - copies, MOST_DRAWN_OUTCOMES)
            outcomes *= comb(copies + answers - 1, copies)
        if self.observations or (added and self.asks_more_than_counts):
            return outcomes > 1
        counts_matches = isinstance(possible[0], bool)
        return outcomes > MOST_DRAWN_OUTCOMES and sum(undecided.values()) > 1 and not counts_matches

    def _known(self, questions: Sequence[Question]) -> Any:
        wanted = Observation(tuple(questions), self.instruction)
        for known in self.observations:
            if known.asked == wanted.asked and known.hands == wanted.hands:
                return known.value
        return None

    def _observe(self, *questions: Question) -> Any:
        """Choose an answer and keep it as an observation. Returns None if it is better to draw the cards."""
        if self.observations and (value := self._known(questions)) is not None:
            return value
        asked = Observation(questions, self.instruction)
        if self.instruction in self.must_draw or self._probing:
            return None
        # Scripts that have made the same choices so far come here with the same table.
        self._questions += 1
        script, key = self.script, (self._questions, *self.script.made)
        if key in script.memo:
            if (found := script.memo[key]) is None:
                return None
            identities, contents, values, ways, total = found
            self.identities, self.pools.contents = identities.copy(), contents.copy()
        elif all(self._worth_observing(question, len(questions) > 1) for question in questions):
            choices = len(script.made)
            ways, total = self._odds_of_last((*self.observations, asked))
            values = sorted(ways)
            if len(script.made) == choices:
                script.memo[key] = self.identities.copy(), self.pools.contents.copy(), values, ways, total
        else:
            script.memo[key] = None
            return None
        if not values:
            raise Contradiction
        value = values[script.choose(len(values))]
        self.observations += (asked._replace(value=value),)
        self._set_likelihood(ways[value], total)
        return value

    def reweigh(self) -> None:
        """Scale the script's chance by how much the latest draws have changed that of the observations."""
        if self.observations and self._stale:
            self._set_likelihood(*self.chance_of_observations())

    def _set_likelihood(self, ways: int, total: int) -> None:
        if not ways:
            raise Contradiction
        self.script.scale(ways * self.likelihood[1], total * self.likelihood[0])
        self.likelihood, self._stale = (ways, total), False

    def chance_of_observations(self) -> tuple[int, int]:
        if not self.observations:
            return 1, 1
        ways, total = self._odds_of_last(self.observations)
        return ways.get(self.observations[-1].value, 0), total

    def _odds_of_last(self, observations: Sequence[Observation]) -> tuple[dict[Any, int], int]:
        """Count the deals for each value of the last observation, given the others' values, and all deals."""
        hands: dict[tuple[int, ...], list[int]] = {}
        for piece, terms in sorted(observed_in(observations).items()):
            hands.setdefault(terms, []).append(piece)
        undecided = sum(any(self.identities[piece] < 0 for piece in hand) for hand in hands.values())
        if undecided > _MOST_HANDS or len(observations) > _MOST_OBSERVATIONS:
            raise MustDraw(observations)
        drawn = {terms: self._classify(pieces, self.pools.innermost) for terms, pieces in hands.items()}
        deal = as_deal(observations, drawn, self.pools.contents)
        self.meter.spent += len(deal.batches) * (2 + len(observations))
        odds = self._hand_odds.of(deal, self.meter)
        return odds.ways.get(tuple(observation.value for observation in observations[:-1]), {}), odds.total
