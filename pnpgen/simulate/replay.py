"""One real deal, logged step by step, and the table that it leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, plural
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Game
from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.language.program import Instruction, Program, StepFailure
from pnpgen.simulate.play.chance import RandomChance
from pnpgen.simulate.play.maps import Laid
from pnpgen.simulate.play.table import SIDES, CardRef, Pieces, Pile, Table
from pnpgen.simulate.request import QUICK, SimulationRequest
from pnpgen.simulate.sampling import chances_for
from pnpgen.simulate.simulation import simulate
from pnpgen.simulate.tally import DealRef

_MOST_NAMED = 8
_MOST_TURNED_UP = 8  # more cards than this, taken from a face-down pile in one step, make another deck


class LogLine(NamedTuple):
    at: Span
    text: str


class CardOnTable(NamedTuple):
    """A card on the table, with what lies on and under it, top first."""

    card: Card
    on: list[Card]
    under: list[Card]


@dataclass(frozen=True)
class Replay:
    setup: str
    players: int
    log: list[LogLine]
    failure: LogLine | None
    measures: dict[str, Any]
    """Each measure's value, or None if it has none in this deal."""
    piles: dict[str, list[CardOnTable]]
    maps: dict[str, list[tuple[Laid, CardOnTable]]]
    players_groups: set[str]
    """The groups that have a pile for each player. `piles` leaves out those that are empty."""
    face_down: frozenset[str] = frozenset()
    """The piles that were shuffled, or dealt or cut from a pile that was."""


def replay(
    game: Game,
    request: SimulationRequest,
    report: Report,
    *,
    line: int | None = None,
    failing: bool = False,
    lang: str = "",
) -> Replay | None:
    """Play one deal, and log each step.

    It is a deal that fails or meets a hazard at `line`; or, if `failing`, any that fails; or else the first.
    """
    cases = request.cases(game)
    if not cases:
        return None
    name = next(iter(cases))
    chosen = _find(game, request, line) if failing or line else None
    name, players, deal = chosen or (name, cases[name][0], 0)
    program, _ = compile_setup(Source.of(game, name), report)
    if program is None:
        return None
    if line and not chosen:
        hint = "leave out --line to see an ordinary deal"
        raise UsageError("usage", f"no deal was found that fails, or meets a hazard, at line {line}", hint)
    replayed = None
    for chance in chances_for(deal, request.seed, players):
        replayed = _LoggingTable(program, players, request, chance, lang).play()
        if not (line and replayed.failure) or replayed.failure.at.line == line:
            break
    if replayed is None:
        raise Problem("limit", "such a deal exists, but finding its cards passes the limit on steps")
    if replayed.failure:
        report.error("setup-can-fail", f"this deal fails: {replayed.failure.text}", replayed.failure.at)
    return replayed


def _find(game: Game, request: SimulationRequest, line: int | None) -> tuple[str, int, DealRef] | None:
    quick = replace(request, effort=QUICK, runs=None)
    for attempt in (quick, request) if line else (quick,):
        for result in simulate(game, Report(), attempt):
            for found in (*result.failures, *(result.hazards + result.measure_errors if line else ())):
                if line in (None, found.at.line):
                    return result.setup, result.players, found.deal
    return None


class _LoggingTable(Table):
    """A table that logs each step."""

    def __init__(
        self, program: Program, players: int, request: SimulationRequest, chance: RandomChance, lang: str
    ) -> None:
        super().__init__(program.inventory, players)
        self._program = program
        self._lang = lang
        self._log: list[LogLine] = []
        self._players_groups: set[str] = set()
        self._face_down: set[Pile] = set()
        self.chance = chance
        program.prepare(self, request.options)

    def _write(self, text: str) -> None:
        self._log.append(LogLine(self._program.code[self.instruction].at, text))

    def _title(self, piece: int) -> str:
        card = self.inventory.cards[piece]
        component = self.inventory.components[card.component]
        title = card.fields.get(component.title_field or "") or card.id
        if self.inventory.is_unrolled(piece):
            title = component.title
        return " ".join(as_text(in_language(title, self._lang)).split())

    def _titles(self, pieces: Pieces) -> str:
        if len(pieces) > _MOST_NAMED:
            return plural(len(pieces), "card")
        counts = Counter(map(self._title, pieces)).items()
        return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts)

    def _place(self, pile: Pile, preposition: str) -> str:
        if pile.group in SIDES:
            side = f"from {pile.group}" if preposition == "from" else pile.group.replace("on", "onto")
            return f"{side} {self._title(pile.key)}"
        return f"{preposition} {pile}"

    def shift(self, source: Pile, target: Pile, taken: Pieces, left: Pieces, beneath: bool = False) -> None:
        super().shift(source, target, taken, left, beneath)
        self._follow_faces(source, target, taken, left)
        step = self._program.code[self.instruction]
        written = (formula.source.replace(" ", "") for formula in step.footprint.formulas)
        if self.sizes.get(target.group) == self.players or f"{target.group}[player]" in written:
            self._players_groups.add(target.group)
        if target.group in self.layouts:
            laid = self.layouts[target.group].cards[-1]
            where = f"to start a separate part of {target}" if laid.island else f"to start {target}"
            if laid.beside is not None:
                where = f"against {self._title(laid.beside)}, {laid.symbol} to {laid.symbol}"
            self._write(f"lay {self._titles(taken)} {where}")
        elif taken:
            to = self._place(target, "to the bottom of" if beneath else "to")
            self._write(f"move {self._titles(taken)} {self._place(source, 'from')} {to}")

    def _follow_faces(self, source: Pile, target: Pile, taken: Pieces, left: Pieces) -> None:
        """Note whether cards stay face down. A few that go to a shared pile, such as a market, turn up."""
        was_down = source in self._face_down
        if not left:
            self._face_down.discard(source)
        is_deck = not left or len(taken) > _MOST_TURNED_UP
        is_new = len(self.piles.get(target, ())) == len(taken)
        if was_down and taken and (target.key is not None or (is_deck and is_new)):
            self._face_down.add(target)

    def reorder(self, pile: Pile, pieces: Pieces) -> None:
        super().reorder(pile, pieces)
        if pieces:
            self._face_down.add(pile)
        self._write(f"shuffle {pile} ({plural(len(pieces), 'card')})")

    def roll_dice(self, pile: Pile, dice: Sequence[int]) -> None:
        before = self.piles.get(pile, ())
        super().roll_dice(pile, dice)
        if dice:
            faces = [now for was, now in zip(before, self.piles[pile], strict=True) if was in dice]
            some = plural(len(dice), "die", "dice")
            self._write(f"roll {some} {self._place(pile, 'in')}: {', '.join(map(self._title, faces))}")

    def _log_step(self, done: Instruction) -> None:
        name = done.footprint.assigns
        if done.verb == "require":
            self._write(f"check that {done.footprint.formulas[0].source.strip()}")
        elif name and done.verb:
            if isinstance(value := self.names[name], CardRef):
                self._write(f"{name} is {self._title(value.piece)}")
            elif done.footprint.rolls:
                self._write(f"{done.verb} {as_text(value)} as {name}")

    def play(self) -> Replay:
        program, cards = self._program, self.inventory.cards
        ending = program.play(self, self._log_step)

        def shown(piece: int) -> CardOnTable:
            on, under = ([cards[one] for one in self.piles.get(self.pile(side, piece), ())] for side in SIDES)
            return CardOnTable(cards[piece], on, under)

        piles = sorted(self.piles, key=lambda pile: pile.number)
        drawn_apart = (*SIDES, *self.layouts)
        groups = list(dict.fromkeys(pile.group for pile in piles if pile.group not in drawn_apart))
        piles.sort(key=lambda pile: groups.index(pile.group) if pile.group in groups else -1)
        if isinstance(ending, StepFailure):
            failure, values = LogLine(program.code[ending.instruction].at, ending.message), []
        else:
            failure, values = None, [None if isinstance(value, StepFailure) else value for value in ending]
        return Replay(
            program.name,
            self.players,
            self._log,
            failure,
            dict(zip(program.measures, values, strict=False)),
            {str(p): list(map(shown, self.piles[p])) for p in piles if self.piles[p] and p.group in groups},
            {
                name: [(laid, shown(laid.piece)) for laid in layout.cards]
                for name, layout in self.layouts.items()
            },
            self._players_groups,
            frozenset(str(pile) for pile in self._face_down if pile.group in groups),
        )
