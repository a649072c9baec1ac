"""The names in a setup, with their types."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from jinja2 import nodes

from pnpgen.core.diagnostics import Problem, Report, Span, closest, did_you_mean
from pnpgen.core.values import as_text, comparable, comparison_keys, items_of
from pnpgen.expressions.operations import weight
from pnpgen.model.game import Component
from pnpgen.model.setup import Procedure, Setup
from pnpgen.model.setup_steps import Step, let_target, plain_name
from pnpgen.simulate.language.functions import RESERVED
from pnpgen.simulate.play.inventory import fields_of

_MOST_UNKNOWN_VALUES = 100

Category = Literal[
    "number", "text", "list", "card", "entry", "pile", "map", "view", "group", "numbers", "terms"
]
PLAIN = ("number", "text", "list")
DESCRIPTIONS: dict[Category, str] = {
    **dict.fromkeys(("number", "text", "list"), "a value"),
    "card": "a card",
    "entry": "a card's entry in its file",
    "pile": "a pile",
    "map": "a map",
    "view": "a look at some cards",
    "group": "a group of piles",
    "numbers": "a number for each player",
    "terms": "the table of terms",
}


class Type(NamedTuple):
    """The type of an expression: its category, and the piles that it is or comes from."""

    category: Category
    piles: frozenset[str] = frozenset()
    field: str | None = None
    """For a value, the field that it was read from. `piles` then names components."""
    turn: int | None = None
    """For a player or that player's pile, the outermost loop that is going round the players."""


NUMBER, TEXT, LIST = Type("number"), Type("text"), Type("list")


class FieldSummary(NamedTuple):
    """The values that a field has in one component."""

    category: Category
    largest: int
    spellings: dict[Any, str]


class SymbolTable:
    def __init__(self, components: Mapping[str, Component], terms: Mapping[str, Any]) -> None:
        self.terms = terms
        self.components = components
        self.types = {"players": NUMBER} | {name: Type("pile", frozenset([name])) for name in components}
        self.variables: dict[str, Type] = {}
        self.final_variables: dict[str, Type] = {}
        """Each variable's type at the end of the last pass, which a loop may carry back."""
        self.made: dict[str, tuple[str, list[Span]]] = {}
        """For each pile that the steps make: how, and where."""
        self.per_player: set[str] = set()
        self.split_by: dict[str, str] = {}
        self.flows: dict[str, set[str]] = {}
        """The piles that each pile takes cards from."""
        self.checked: set[tuple[str, str]] = set()
        """Each component and field whose edge symbols have been checked."""
        self._unknown_values = 0
        self._columns: dict[tuple[str, str], FieldSummary] = {}
        self._contents: dict[frozenset[str], list[str]] = {}

    def get(self, name: str) -> Type | None:
        found = self.variables.get(name) or self.types.get(name)
        return found or (Type("terms") if name == "terms" and self.terms else None)

    def start_pass(self) -> None:
        self.final_variables, self.variables = self.variables, {}
        self.checked, self._unknown_values = set(), 0

    def learnt(self) -> object:
        """Summarise what is known of which cards can reach which names.

        A pass leaves the summary unchanged only when there is no more to learn.
        """
        return sum(map(len, self.flows.values())), {name: one.piles for name, one in self.variables.items()}

    def made_by(self, how: str) -> list[str]:
        return [name for name, (made, _) in self.made.items() if made == how]

    def piles_sharing_cards(self, piles: frozenset[str]) -> frozenset[str]:
        """Return every pile that a card from one of these could be in."""
        components = set(self.contents(piles))
        others = (*self.components, *self.flows)
        return frozenset(pile for pile in others if components.intersection(self.contents(frozenset([pile]))))

    def choices(self) -> list[str]:
        return [*self.variables, *self.types]

    def refuse_taken(self, name: str) -> None:
        plain_name(name)
        if name in RESERVED or name in self.types:
            taken = "a function" if name in RESERVED else DESCRIPTIONS[self.types[name].category]
            raise Problem("setup-name", f'"{name}" is already the name of {taken}', "choose another name")

    def declare(self, setup: Setup, procedures: Mapping[str, Procedure], report: Report) -> None:
        """Name the options, every pile that some step puts cards in, and the players' numbers."""
        for name, default in setup.options.items():
            try:
                self.refuse_taken(name)
                self.types[name] = NUMBER if isinstance(default, int | float) else TEXT
            except Problem as problem:
                report.problem(problem, setup.at("options", name))
        steps = list(_every_step(setup.steps, procedures))
        variables = {name for step in steps for name in (step.for_each, step.pick, *(step.let or ()))}
        if "terms" in variables or any(step.roll == "terms" for step in steps):
            self.terms = {}
        made = [(step, *pile) for step in steps if (pile := _pile_made(step))]
        for step, name, category, how in sorted(made, key=lambda entry: entry[3] == "move"):
            if how == "move" and (name in variables or (name in self.types and name not in self.made)):
                continue
            at = step.at(step.verb, "to")
            try:
                if how not in ("move", self.made.get(name, ("",))[0]) or name not in self.made:
                    self.refuse_taken(name)
                    self.types[name], self.made[name] = Type(category, frozenset([name])), (how, [])
                self.made[name][1].append(at)
            except Problem as problem:
                report.problem(problem, at)
            if step.split and step.split.by:
                self.split_by[name] = step.split.by
        for step, target in [(one, target) for one in steps for target in one.let or ()]:
            try:
                name, key = let_target(target)
                if key and name not in self.per_player:
                    self.refuse_taken(name)
                    self.types[name] = Type("numbers")
                    self.per_player.add(name)
            except Problem as problem:
                report.problem(problem, step.at("let", target))
        self._check_faces(setup, report)

    def _check_faces(self, setup: Setup, report: Report) -> None:
        piles = [*self.made, *self.components]
        for key, names in (("face_up", setup.face_up), ("face_down", setup.face_down)):
            for name in names:
                if name not in piles:
                    message = f'there is no pile "{name}" in this setup'
                    report.error("unknown-name", message, setup.at(key), hint=did_you_mean(name, piles))
                elif key == "face_down" and name in setup.face_up:
                    report.error("setup-name", f'"{name}" is both face up and face down', setup.at(key))

    def flow(self, source: Type, target: Type) -> None:
        for pile in target.piles:
            if not source.piles <= self.flows.setdefault(pile, set()):
                self.flows[pile] |= source.piles
                self._contents.clear()

    def contents(self, piles: frozenset[str]) -> list[str]:
        """List the components whose cards can reach these piles."""
        if piles not in self._contents:
            seen, waiting = set(piles), list(piles)
            while waiting:
                new = self.flows.get(waiting.pop(), set()) - seen
                seen |= new
                waiting += new
            self._contents[piles] = [name for name in self.components if name in seen]
        return self._contents[piles]

    def dice_in(self, cards: Type) -> list[str]:
        """List the sets of dice that can reach these piles."""
        return [name for name in self.contents(cards.piles) if self.components[name].dice]

    def fields(self, components: Iterable[str]) -> list[str]:
        return [*(name for of in components for name in self.components[of].value_names), "component"]

    def column(self, of: str, field: str) -> FieldSummary:
        if (of, field) not in self._columns:
            component = self.components[of]
            values = [fields_of(component, card).get(field, "") for card in component.cards]
            numeric = all(isinstance(v, int | float) or v == "" for v in values)
            listed = any(isinstance(value, list | dict) for value in values)
            self._columns[of, field] = FieldSummary(
                "list" if listed else "number" if numeric else "text",
                max(map(weight, values), default=0),
                {
                    key: as_text(item)
                    for value in values
                    for item in items_of(value)
                    for key in comparison_keys(item)
                },
            )
        return self._columns[of, field]

    def check_value(self, read: Type, value: Any, report: Report, at: Span) -> None:
        """Report a value that no card has. Unless it looks misspelt, the cards may just be missing."""
        if read.field is None or not read.piles or value == "":
            return
        of = [name for name in self.components if name in read.piles]
        columns = [self.column(name, read.field).spellings for name in of]
        if any(comparable(value) in column for column in columns):
            return
        self._unknown_values += 1
        if self._unknown_values > _MOST_UNKNOWN_VALUES:
            return
        present = [text for column in columns for text in list(column.values())[:300] if 0 < len(text) < 80]
        message = f'no card of {" or ".join(of)} has {read.field} "{as_text(value)}"'
        if isinstance(value, str) and closest(value[:80], present):
            report.error("unknown-value", message, at, hint=did_you_mean(value[:80], present))
        else:
            listed = did_you_mean("", present)
            report.warning("unknown-value", message, at, hint=listed)

    def check_unused_piles(self, read: set[str], report: Report) -> None:
        """Report a pile that one step fills and none reads, and whose name is nearly another's."""
        piles = [name for name, type_ in self.types.items() if type_.piles][:200]
        for name, (_, places) in list(self.made.items())[:200]:
            if name not in read and len(places) == 1 and self.types[name].category == "pile":
                for other in get_close_matches(name, [pile for pile in piles if pile != name], 1, 0.74):
                    respelt = sorted(other) == sorted(name)
                    if respelt or (abs(len(other) - len(name)) == 1 and not name[-1].isdigit()):
                        message = f'nothing else uses the pile "{name}"'
                        report.warning("unknown-name", message, places[0], hint=f'did you mean "{other}"?')


def _every_step(steps: list[Step], procedures: Mapping[str, Procedure]) -> Iterator[Step]:
    waiting, seen = steps[::-1], set()
    while waiting:
        step = waiting.pop()
        yield step
        inner = [*(step.steps or ()), *(step.then or ()), *(step.otherwise or ())]
        if step.do and step.do in procedures and step.do not in seen:
            seen.add(step.do)
            inner = procedures[step.do].steps
        waiting += inner[::-1]


def _pile_made(step: Step) -> tuple[str, Category, str] | None:
    """Return the name that a step puts cards in, the category that this gives it, and the kind of step."""
    if step.deal:
        return step.deal.to, "group", "deal"
    if step.split:
        return step.split.to, "group", "cut" if step.split.by is None else "split"
    if step.lay:
        return step.lay.to, "map", "lay"
    match step.move and step.move.to.tree:
        case nodes.Name(name=name):
            return name, "pile", "move"
        case nodes.Getitem(node=nodes.Name(name=name)):
            return name, "group", "move"
    return None
