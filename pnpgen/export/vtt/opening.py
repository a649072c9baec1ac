"""What a setup says plainly about the start of a game: its players, and the cards that each is dealt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.expressions import Expression
from pnpgen.model.game import Game
from pnpgen.model.setup_steps import Deal, Move, Step

_USUAL_PLAYERS = (1, 2, 3, 4, 5, 6)


class OpeningDeal(NamedTuple):
    component: str
    counts: dict[int, int]
    """How many cards each player gets, by the number of players."""
    group: str
    """What the setup calls the players' piles."""


class SetAside(NamedTuple):
    ids: set[str]
    is_face_down: bool


@dataclass
class Opening:
    """The plain part of one setup. A game that has none gets the defaults."""

    setup: str = ""
    players: tuple[int, ...] = _USUAL_PLAYERS
    deals: list[OpeningDeal] = field(default_factory=list)
    set_aside: dict[str, list[SetAside]] = field(default_factory=dict)
    """For a component that is dealt, each group of cards that is taken out of it first."""
    not_dealt: dict[str, str] = field(default_factory=dict)
    """Why each other deal is not plain, by the group that it is to."""
    other_steps: dict[str, list[str]] = field(default_factory=dict)
    """The other things that the players do, each with the names that it is done to."""
    used: set[str] = field(default_factory=set)
    """The names that its steps take pieces from, or put them on."""
    shuffled: set[str] = field(default_factory=set)

    def leave_to_players(self, deals: list[OpeningDeal], reason: str) -> None:
        self.not_dealt |= {deal.group: reason for deal in deals}
        self.deals = [deal for deal in self.deals if deal not in deals]


def openings_of(game: Game) -> list[Opening]:
    """Read each setup of a game that has no errors."""
    return [_SetupReader(game.in_play, name).read() for name in game.spec.setups] or [Opening()]


class _SetupReader:
    """Follows the steps that are always carried out, for as long as it knows what a pile holds."""

    def __init__(self, game: Game, name: str) -> None:
        self._game = game
        self._setup = game.spec.setups[name]
        self._opening = Opening(name, tuple(self._setup.players))
        self._names = {"terms": game.terms, **self._setup.options}
        self._piles = {id_: id_ for id_ in game.components}
        """The component in each pile whose cards are known."""
        self._taken: dict[str, list[SetAside]] = {}

    def read(self) -> Opening:
        self._carry_out(self._setup.steps)
        return self._opening

    def _carry_out(self, steps: list[Step]) -> None:
        for step in self._in_order(steps):
            if step.condition and (holds := self._decided(step.condition)) is not None:
                self._carry_out((step.then if holds else step.otherwise) or [])
            elif step.shuffle and not step.shuffle.top:
                self._note_use(step)
            elif step.deal:
                self._drop_emptied_hands(step)
                self._deal(step.deal)
                self._note_use(step)
            elif step.move and self._follow(step.move):
                self._note_use(step)
            else:
                self._drop_emptied_hands(step)
                for inner in self._with_inner(step):
                    self._forget(inner)

    def _decided(self, condition: Expression) -> bool | None:
        """Return whether a condition holds, if the terms and options decide that."""
        try:
            return bool(condition(self._names))
        except Problem:
            return None

    def _in_order(self, steps: list[Step]) -> Iterator[Step]:
        """Yield the steps, with those of each procedure in place of its `do`."""
        for step in steps:
            yield from self._in_order(self._game.spec.procedures[step.do].steps) if step.do else [step]

    def _with_inner(self, step: Step) -> Iterator[Step]:
        yield step
        for inner in self._in_order([*(step.then or ()), *(step.otherwise or ()), *(step.steps or ())]):
            yield from self._with_inner(inner)

    def _note_use(self, step: Step) -> None:
        names = {self._piles.get(name, name) for name in _piles_named(step)}
        self._opening.used |= names
        if step.shuffle:
            self._opening.shuffled |= names

    def _drop_emptied_hands(self, step: Step) -> None:
        """Leave a deal to the players if its cards move on: all of a `hand`, or any of another group."""
        move = step.move
        emptied = (
            {move.source.source.strip()} if move and move.source and not (move.where or move.count) else set()
        )
        taken_from = {name for inner in self._with_inner(step) for name in _sources(inner)} - {"hand"}
        deals = [deal for deal in self._opening.deals if deal.group in emptied | taken_from]
        self._opening.leave_to_players(deals, "its cards move on")

    def _forget(self, step: Step) -> None:
        """Forget the piles and values that a step may change."""
        self._note_use(step)
        for name in _piles_named(step):
            self._piles.pop(name, None)
        for name in step.let or ():
            self._names.pop(name, None)
        if step.deal:
            self._opening.not_dealt.setdefault(step.deal.to, "in an if or a loop")
        elif words := _in_words(step):
            verb, name = words
            self._opening.other_steps.setdefault(verb, []).append(name)

    def _follow(self, move: Move) -> bool:
        """Follow a move of a whole deck to a new pile, or of all its cards of some kind.

        Returns False for any other move.
        """
        source, target = move.source.source.strip() if move.source else "", move.to.source.strip()
        component = self._piles.get(source)
        if component is None:
            return False
        if move.where is None:
            if move.count or not target.isidentifier() or target in {*self._piles, *self._opening.used}:
                return False
            self._piles[target] = self._piles.pop(source)
            return True
        if any(deal.component == component for deal in self._opening.deals):
            return False
        taken = self._taken.setdefault(component, [])
        gone = {id_ for group in taken for id_ in group.ids}
        cards = [card for card in self._game.components[component].cards if card.id not in gone]
        with suppress(Problem):  # it reads something that only a real deal knows
            names = self._names | {"component": component}
            cards = [card for card in cards if move.where(names | self._game.scope(card))]
            if move.count is None or move.count(self._names) == sum(card.count for card in cards):
                is_face_down = not set(move.to.names).isdisjoint(self._setup.face_down)
                taken.append(SetAside({card.id for card in cards}, is_face_down))
                for name in move.to.names:
                    self._piles.pop(name, None)
                return True
        return False

    def _deal(self, deal: Deal) -> None:
        opening, source = self._opening, deal.source.source.strip()
        component = self._piles.get(source)
        if deal.to in self._setup.face_down:
            reason = "face down"
        elif deal.to in self._setup.face_up:
            reason = "face up"
        elif component is None:
            reason = f"earlier steps decide what {source} holds"
        elif component not in opening.shuffled:
            reason = "not shuffled"
        elif (counts := self._counts(deal.count)) is None:
            reason = "the number varies"
        else:
            opening.deals.append(OpeningDeal(component, counts, deal.to))
            opening.set_aside[component] = self._taken.get(component, [])
            return
        opening.not_dealt.setdefault(deal.to, reason)

    def _counts(self, count: Expression | None) -> dict[int, int] | None:
        """Return the size of a hand for each number of players, or None if it depends on more than that."""
        try:
            counts = {n: count(self._names | {"players": n}) if count else 1 for n in self._opening.players}
        except Problem:
            return None
        if not all(isinstance(value, int | float) and value >= 0 for value in counts.values()):
            return None
        return {players: int(value) for players, value in counts.items()}


def _in_words(step: Step) -> tuple[str, str] | None:
    """Say what a step does to the table, and to what. Returns None if it does nothing to it."""
    if step.move:
        target = step.move.to.source.strip().partition("[")[0]
        return "moving pieces to", target if target.isidentifier() else "the table"
    if verb := step.split or step.lay:
        return "laying out", verb.to
    if step.shuffle and step.shuffle.top:
        return "stacking", step.shuffle.pile.source.strip()
    return ("rolling", "dice") if step.roll else None


def _sources(step: Step) -> set[str]:
    """Return the names through which a step may take from a pile, not counting the steps inside it."""
    formulas = [
        *((step.move.source, step.move.card) if step.move else ()),
        *(verb.source for verb in (step.deal, step.split, step.lay) if verb),
    ]
    return {name for formula in formulas if formula for name in formula.names}


def _piles_named(step: Step) -> set[str]:
    """Return the names through which a step may reach a pile, not counting the steps inside it."""
    formulas = [
        step.move and step.move.to,
        *(step.let or {}).values(),
        step.shuffle and step.shuffle.pile,
        step.among,
    ]
    named = {name for formula in formulas if isinstance(formula, Expression) for name in formula.names}
    return named | _sources(step)
