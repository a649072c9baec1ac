"""Compiles a setup to a flat list of instructions, and reports its errors."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, did_you_mean
from pnpgen.core.values import Flag
from pnpgen.expressions import Expression, expression
from pnpgen.model.game import Component, Game
from pnpgen.model.game_file import GameFile
from pnpgen.model.setup import Setup
from pnpgen.model.setup_steps import Require, Step, let_target
from pnpgen.simulate.language import card_steps, control_steps
from pnpgen.simulate.language.footprint import Footprint
from pnpgen.simulate.language.functions import RESERVED, bare_number, not_a_number
from pnpgen.simulate.language.program import Action, Instruction, Program
from pnpgen.simulate.language.symbols import NUMBER, SymbolTable, Type
from pnpgen.simulate.language.type_checker import AlreadyReported, TypeChecker
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.inventory import Inventory
from pnpgen.simulate.play.table import Failure, Table

_MOST_WRITTEN_IN_ALL_PASSES = 12 * limits.WRITTEN_STEPS


class Source(NamedTuple):
    """The inputs of a setup, in a form that can be pickled."""

    name: str
    spec: GameFile
    components: Mapping[str, Component]
    terms: Mapping[str, Any]

    @staticmethod
    def of(game: Game, name: str) -> "Source":
        return Source(name, game.spec, game.in_play.components, game.terms)

    @property
    def setup(self) -> Setup:
        return self.spec.setups[self.name]

    def is_faulty(self, procedure: str) -> bool:
        """Tell whether a procedure is written in the file, but was left out for errors of its own."""
        written = self.spec.at("procedures", procedure) is not self.spec.at("procedures")
        return written and procedure not in self.spec.procedures


class _TooLarge(Exception):
    pass


def _jump_only(table: Table) -> None:
    """Mark a jump. This never runs: instructions that lead to it are pointed at its target."""


def _require(step: Require, checker: TypeChecker) -> Action:
    checker.expression(step.that)

    def act(table: Table) -> None:
        if not step.that(table.names):
            unmet = f'"{step.that.source.strip()}" does not hold'
            raise Failure(f"{step.message.rstrip('.。')} ({unmet})" if step.message else unmet)

    return act


def _unless(condition: Expression, checker: TypeChecker) -> Action:
    checker.expression(condition)
    return lambda table: not condition(table.names)


def _measure(formula: Expression, given: Expression | None, yes_or_no: bool, checker: TypeChecker) -> Action:
    checker.expression(formula)
    if given:
        checker.expression(given)

    def act(table: Table) -> None:
        table.measured = None
        if given and not given(table.names):
            return
        value = formula(table.names)
        if yes_or_no or isinstance(value, bool | Flag):
            value = bool(value)
        elif isinstance(value, int | float):
            value = bare_number(value)
        else:
            raise not_a_number(formula, value)
        table.measured = value

    return act


class _Compiler:
    def __init__(self, source: Source, checker: TypeChecker) -> None:
        self.source = source
        self.checker = checker
        self.code: list[Instruction] = []
        self.end = 0
        self.written = 0
        self.complete = True
        self._loops: list[int] = []
        self._guards: list[int] = []
        self._calls: list[str] = []
        self._looping: set[str] = set()
        self._depth = 0

    def setup(self) -> None:
        setup = self.source.setup
        self._steps(setup.steps)
        self.end = len(self.code)
        self._add(setup.at("steps"), lambda checker: lambda table: None)
        for name, measure in setup.measures.items():
            self._add(setup.at("measures", name), partial(_measure, measure.value, measure.given, False))
        for name, hazard in setup.hazards.items():
            self._add(setup.at("hazards", name), partial(_measure, hazard.that, None, True))
            if name in setup.measures:
                message = f'"{name}" is both a measure and a hazard'
                self.checker.report.error("setup-name", message, setup.at("hazards", name))
        for instruction in reversed(self.code):
            instruction.next = self._skip_jumps(instruction.next)
            instruction.jump = self._skip_jumps(instruction.jump)

    def _skip_jumps(self, index: int) -> int:
        while 0 <= index < len(self.code) and self.code[index].act is _jump_only:
            index = self.code[index].next
        return index

    @contextmanager
    def _reporting(self, at: Span) -> Iterator[None]:
        self.checker.at = at
        try:
            yield
        except AlreadyReported:
            pass
        except Problem as problem:
            self.checker.report.problem(problem, at)

    def _add(self, at: Span, make: Callable[[TypeChecker], Action], verb: str = "") -> Instruction:
        """Add the action that `make` gives, with the footprint and cost that the checker collected."""
        checker = self.checker
        act: Action = _jump_only
        with self._reporting(at):
            act = make(checker)
        place = tuple(self._guards[-1:]), tuple(self._loops), len(self.code) + 1
        made = Instruction(act, at, 1 + checker.cost, checker.footprint, *place, verb=verb)
        self.code.append(made)
        self._count(checker.size // 16 + 1)
        checker.footprint, checker.cost, checker.size = Footprint(), 0, 0
        return made

    def _count(self, written: int) -> None:
        self.written += written
        if self.written > limits.WRITTEN_STEPS or self._depth > limits.NESTING:
            raise _TooLarge

    def _jump(self, at: Span) -> Instruction:
        self.checker.footprint.can_fail = False
        return self._add(at, lambda checker: _jump_only)

    def _steps(self, steps: list[Step]) -> None:
        self._depth += 1
        for step in steps:
            adds_no_instruction = step.do is not None or step.let == {}
            self._count(1 if adds_no_instruction else 0)
            with self._reporting(step.at()):
                self._step(step, step.at(step.verb))
        self._depth -= 1

    def _step(self, step: Step, at: Span) -> None:
        if step.move:
            self._add(at, partial(card_steps.move, step.move))
        elif step.shuffle:
            self._add(at, partial(card_steps.shuffle, step.shuffle))
        elif step.split:
            self._add(at, partial(card_steps.split, step.split))
        elif step.lay:
            self._add(at, partial(card_steps.find_place, step.lay))
            self._add(at, partial(card_steps.lay, step.lay))
        elif deal := step.deal:
            if deal.count and "player" in deal.count.names and "player" not in self._looping:
                with self._each("player", control_steps.players, NUMBER, at):
                    self._add(at, partial(card_steps.deal, deal, in_turn=True))
            else:
                self._add(at, partial(card_steps.deal, deal, in_turn=False))
        elif require := step.require:
            self._add(at, partial(_require, require), "require")
        elif step.let is not None:
            for target, formula in step.let.items():
                self._let(target, formula, step.at("let", target))
        elif step.pick:
            self._name(step.pick, at, partial(control_steps.pick, step.pick, step), "pick")
        elif step.roll and self._is_pile(step.roll):
            self._add(at, partial(card_steps.roll, expression(step.roll), step))
        elif step.roll:
            self._name(step.roll, at, partial(control_steps.roll, step.roll, step), "roll")
        elif step.do:
            self._do(step.do)
        elif step.condition:
            self._if(step, step.condition, at)
        else:
            self._repeat(step, at)

    def _is_pile(self, text: str) -> bool:
        """Tell whether a `roll` is of a pile, and not a name for a sum."""
        type_ = self.checker.names.get(text)
        return not text.isidentifier() or bool(type_ and type_.category in ("pile", "group"))

    def _let(self, target: str, formula: Expression, at: Span) -> None:
        try:
            name, key = let_target(target)
        except Problem:
            return  # it was reported when the names were declared
        if key:
            self._add(at, partial(control_steps.let_number, name, key, formula))
        else:
            self._name(name, at, partial(control_steps.let, name, formula), "let")

    def _name(self, name: str, at: Span, make: Callable[[TypeChecker], Action], verb: str) -> None:
        if name in self._looping:
            message = f'"{name}" belongs to the loop round this step'
            raise Problem("setup-name", message, "choose another name")
        self._add(at, make, verb)
        self.checker.attempted.add(name)

    def _do(self, name: str) -> None:
        procedures = self.source.spec.procedures
        if self.source.is_faulty(name):
            self.complete = False
        elif name not in procedures:
            raise Problem("unknown-name", f'there is no procedure "{name}"', did_you_mean(name, procedures))
        elif name in self._calls:
            circle = " -> ".join([*self._calls[self._calls.index(name) :], name])
            raise Problem("setup-step", f"a procedure cannot do itself: {circle}", "use repeat_until")
        else:
            self._calls.append(name)
            self._steps(procedures[name].steps)
            self._calls.pop()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Make the last instruction a guard of those added meanwhile: it decides whether they run."""
        self._guards.append(len(self.code) - 1)
        yield
        self._guards.pop()

    def _if(self, step: Step, condition: Expression, at: Span) -> None:
        test = self._add(at, partial(_unless, condition))
        with self._guarded():
            self._steps(step.then or [])
            past_else = self._jump(at)
            test.jump = len(self.code)
            self._steps(step.otherwise or [])
        past_else.next = len(self.code)

    def _repeat(self, step: Step, at: Span) -> None:
        if step.repeat_until:
            loop = self._loop(
                at, partial(control_steps.until, step.repeat_until, len(self._loops)), "repeat_until"
            )
        elif step.repeat:
            loop = self._each(None, control_steps.times(step.repeat, self.checker), NUMBER, at)
        else:
            self.checker.at = step.at("in")
            loop = self._each(step.for_each, *control_steps.items(step, self.checker), at)
        with loop:
            if step.for_each and step.where:
                type_ = self.checker.names.variables[step.for_each]
                skip = partial(control_steps.skip_unless, step.for_each, step.where, type_)
                self._add(step.at("where"), skip).jump = self._loops[-1]
            with self._guarded():
                self._steps(step.steps or [])

    @contextmanager
    def _loop(self, at: Span, head: Callable[[TypeChecker], Action], verb: str = "") -> Iterator[None]:
        self._loops.append(len(self.code))
        test = self._add(at, head, verb)
        with self._guarded():
            yield
        self._jump(at).next = self._loops[-1]
        self._loops.pop()
        test.jump = len(self.code)

    @contextmanager
    def _each(self, name: str | None, items: control_steps.Items, type_: Type, at: Span) -> Iterator[None]:
        variables = self.checker.names.variables
        self.checker.footprint.uses_players |= items is control_steps.players
        begin = self._add(at, lambda checker: control_steps.begin(items))
        begin.guards += (len(self.code),)  # neither it nor the head of the loop is any use alone
        begin.footprint.can_fail = bool(begin.footprint.formulas)
        if name:
            self.checker.names.refuse_taken(name)
            if name in variables:
                raise Problem("setup-name", f'the name "{name}" is in use already', "choose another name")
            over_players = items is control_steps.players and not self._loops
            variables[name] = type_._replace(turn=len(self.code) if over_players else None)
            self._looping.add(name)
        self.checker.footprint.assigns = name
        with self._guarded(), self._loop(at, lambda checker: control_steps.advance(name)):
            yield
        if name:
            del variables[name]
            self._looping.remove(name)


def compile_setup(source: Source, report: Report) -> tuple[Program | None, int]:
    """Compile a setup, and return its program and the work that this took.

    The program is None if the setup has errors, or uses something that cannot be read.
    """
    names, found = SymbolTable(source.components, source.terms), Report()
    names.declare(source.setup, source.spec.procedures, found)
    try:
        first = _Compiler(source, TypeChecker(names, Report(), strict=False))
        first.setup()
        work = costs.COMPILED_STEP * first.written
        if not (first.complete and all(source.components[of].complete for of in first.checker.components)):
            return None, work
        # A loop carries cards and names back to earlier steps, so go over them until nothing more is learnt.
        written, learnt = 0, None
        while names.learnt() != learnt:
            learnt = names.learnt()
            names.start_pass()
            checker = TypeChecker(names, Report(), strict=True)
            last = _Compiler(source, checker)
            last.setup()
            written += last.written
            if written > _MOST_WRITTEN_IN_ALL_PASSES:
                raise _TooLarge
        work = costs.COMPILED_STEP * written
    except _TooLarge:
        limit = f"{limits.WRITTEN_STEPS:,} steps, or {limits.NESTING} inside one another"
        message = f"with its procedures written out, {source.name} passes the limit of {limit}"
        report.error("limit", message, source.setup.at("steps"))
        return None, 20 * limits.WRITTEN_STEPS
    found.extend(checker.report)
    for name in sorted({*RESERVED, "players"}.intersection(checker.components)):
        message = f'a setup cannot use a component called "{name}", since that name has another meaning'
        found.error("setup-name", message, source.components[name].at, hint="give it another id")
    assigned = {instruction.footprint.assigns for instruction in last.code}
    taken = {
        *assigned,
        *checker.item_names,
        *checker.components,
        *(names.types.keys() - source.components.keys()),
    }
    for name in sorted(checker.called.difference(RESERVED) & taken):
        message = f'{source.name} calls the function {name}(), so nothing else in it can be called "{name}"'
        found.error("setup-name", message, source.setup.at("steps"), hint="choose another name")
    names.check_unused_piles(checker.used_piles, found)
    report.extend(found)
    if not found.ok:
        return None, work
    inventory = Inventory(source.components[of] for of in checker.components)
    program = Program(
        source.name, source.setup, names, inventory, last.code, last.end, frozenset(checker.called)
    )
    return program, work + len(inventory.cards)
