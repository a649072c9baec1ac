"""Making an edition: the game with only that edition's cards, rules, setups and rulebook."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, UsageError, closest, did_you_mean, listed, plural
from pnpgen.core.tree import Map
from pnpgen.core.values import Translated, as_text, comparable, comparison_keys, in_language, items_of
from pnpgen.expressions.operations import FUNCTIONS, Budget
from pnpgen.load.components import fitted_box
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.game_file import GameFile

if TYPE_CHECKING:
    from pnpgen.model.edition_spec import EditionSpec

_MOST_NAMED = 10
_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_FILE_ENDINGS = ("rules", "fronts", "backs", "changed", "chosen", "replay")
"""What pnpgen adds to the name of a file. An edition that ended so would overwrite that file."""


def editions_of(game: Game) -> dict[str, Game]:
    """Make each of a game's editions that has no fault. `check_editions` reports the others."""
    return _EditionMaker(game, Report()).editions()


def edition_of(game: Game, name: str) -> Game | None:
    """Make the edition that `--edition` names. Returns None if it has a fault, which loading reports."""
    names = _names_written(game, "editions")
    if name not in names:
        hint = did_you_mean(name, names) if names else "name them under editions: in game.yaml"
        raise UsageError("unknown-edition", f'{game.name} has no edition "{name}"', hint)
    return editions_of(game).get(name)


def check_editions(game: Game, report: Report) -> None:
    """Report each edition's faults or, if there are none, warn of the cards that are in no edition."""
    editions = _EditionMaker(game, report).editions()
    if not editions or len(editions) < len(_names_written(game, "editions")):
        return
    taken = {card for edition in editions.values() for card in edition.cards}
    for part in game.components.values():
        if left := [card for card in part.cards if card.count and card not in taken]:
            _warn_of_left_out(game, part, left, report)


def _warn_of_left_out(game: Game, part: Component, cards: list[Card], report: Report) -> None:
    specs = game.spec.editions.values()
    filters = [spec.where for spec in specs if spec.where and part.id in (spec.components or [part.id])]
    fields = [name for name in part.field_names if any(name in where.names for where in filters)]
    if not fields or len(cards) > _MOST_NAMED:
        message = f'{part.id} has {plural(len(cards), "card")} in no edition, such as "{cards[0].id}"'
        hint = "correct an edition's where" if filters else f"add {part.id} to an edition's components"
        places = [card.at for card in cards] if filters else [part.at]
        report.add_merged("warning", "no-edition", message, places, hint=hint, component=part.id)
        return
    for card in cards:
        values = {name: as_text(part.value(card, name)) for name in fields}
        said = [f"its {name} is " + (f'"{value}"' if value else "blank") for name, value in values.items()]
        at, hint = card.where(fields[0]), "change the card, or an edition's where"
        for name, value in values.items():
            wanted = {text for where in filters for text in where.wanted.get(name, ())}
            if value not in wanted and (meant := closest(value, sorted(wanted))):
                at, hint = card.where(name), f'did you mean "{meant}"?'
        message = f'card "{card.id}" is in no edition: {listed(said)}'
        report.warning("no-edition", message, at, hint=hint, component=part.id, card=card.id)


class _EditionMaker:
    def __init__(self, game: Game, report: Report) -> None:
        self._game = game
        self._report = report
        self._specs = game.spec.editions
        self._budget = Budget()

    def editions(self) -> dict[str, Game]:
        if len(self._specs) > limits.EDITIONS:
            message = f"a game may have {limits.EDITIONS} editions at most"
            self._report.error("limit", message, self._game.spec.at("editions"))
            return {}
        picked: dict[str, dict[str, Component]] = {}
        needs: dict[str, list[str]] = {}
        for name, spec in self._specs.items():
            try:
                self._check_name(name)
                self._check_lists(spec)
                needs[name] = self._needs_of(name)
                with self._budget:
                    picked[name] = self._components(spec)
            except Problem as problem:
                problem.message = f'edition "{name}": {problem.message}'
                self._report.problem(problem, self._game.spec.at("editions", name))
        return {
            name: self._edition(name, components, [picked[other] for other in needs[name]])
            for name, components in picked.items()
            if components and picked.keys() >= set(needs[name])
        }

    def _check_name(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            hint = "it becomes part of a file's name, so use up to 40 letters, digits, - and _"
            raise Problem("id", "this cannot be the id of an edition", hint)
        ending = name.casefold().rpartition("-")[2]
        if ending in _FILE_ENDINGS:
            message = f'pnpgen\'s own files end in "-{ending}", so this id would overwrite one'
            raise Problem("id", message, "choose another id; its title may be anything")
        first = next(other for other in self._specs if other.casefold() == name.casefold())
        if first != name:
            message = f'on some computers it would overwrite the files of "{first}"'
            raise Problem("id", message, "choose ids that differ in more than their capitals")

    def _check_lists(self, spec: "EditionSpec") -> None:
        """Raise if a list names what the game file does not. What is there but faulty has its own error."""
        lists = [
            ("components", spec.components, "components", "unknown-component", "component"),
            ("setups", spec.setups, "setups", "unknown-name", "setup"),
            ("needs", spec.needs, "editions", "unknown-edition", "edition"),
        ]
        for key, names, part, code, noun in lists:
            known = _names_written(self._game, part)
            for index, name in enumerate(names or ()):
                if name not in known:
                    hint = did_you_mean(name, known)
                    raise Problem(code, f'there is no {noun} "{name}"', hint, spec.at(key, index))

    def _needs_of(self, name: str) -> list[str]:
        """List the editions that one needs, and those that they need in turn."""
        paths = {name: [name]}
        waiting = [name]
        for current in waiting:
            for other in self._specs[current].needs if current in self._specs else ():
                if other == name:
                    message = f"these need each other in a circle: {' → '.join([*paths[current], name])}"
                    hint = "an expansion needs its base, and the base needs nothing"
                    raise Problem("value", message, hint, self._specs[name].at("needs"))
                if other not in paths:
                    paths[other] = [*paths[current], other]
                    waiting.append(other)
        return waiting[1:]

    def _components(self, spec: "EditionSpec") -> dict[str, Component]:
        """Return the components that have cards in an edition, each with only those cards."""
        game = self._game
        parts = [
            part for part in game.components.values() if spec.components is None or part.id in spec.components
        ]
        is_whole = all(part.complete for part in parts)
        try:
            if spec.where and parts and is_whole:
                self._check_filter(spec.where, parts)
            cut = [replace(part, cards=list(self._picked(part, spec.where))) for part in parts]
        except Problem as problem:
            problem.at = spec.at("where")
            raise
        for part in cut:
            self._check_dice(part, spec)
        decks = {part.id: part for part in cut if part.cards or not part.complete}
        components = {}
        for name, part in decks.items():
            box = game.spec.components[name].box
            if not (box and part.box):
                components[name] = part
            elif held := [decks[one] for one in dict.fromkeys(box.holds) if one in decks]:
                components[name] = fitted_box(part, held, box)
        names = self._fields_read(spec.where) if spec.where else set()
        filtered = [part for part in cut if not names or not names.isdisjoint(_names_of(part))]
        if is_whole and not any(part.count for part in filtered if not part.box):
            message = f"there is no card where {spec.where}" if spec.where and parts else "it has no cards"
            hint = "correct its components or its where, or remove the edition"
            raise Problem("empty-edition", message, hint)
        return components

    def _check_dice(self, part: Component, spec: "EditionSpec") -> None:
        """Raise if an edition takes some of a die's faces and not all."""
        sides = self._game.components[part.id].total_count
        if part.dice and 0 < part.total_count < sides:
            message = f"its where leaves {part.id} with {part.total_count} of its {sides} sides"
            hint = "a die is in an edition whole or not at all; for another die, add another component"
            raise Problem("die-sides", message, hint, spec.at("where"))

    def _fields_read(self, where: CardFilter) -> set[str]:
        if where.condition:
            return set(where.names - self._game.shared.keys() - FUNCTIONS.keys())
        return set(where.names)

    def _check_filter(self, where: CardFilter, parts: list[Component]) -> None:
        """Raise if a filter names a field or a value that none of these components' cards has."""
        known = list(dict.fromkeys(name for part in parts for name in _names_of(part)))
        for name in sorted(self._fields_read(where) - set(known)):
            raise Problem("unknown-field", f'no card has a field "{name}"', did_you_mean(name, known))
        for name, texts in where.wanted.items():
            items = [
                item
                for part in parts
                if name in _names_of(part)
                for card in part.cards
                for item in items_of({"component": part.id, **part.values(card)}[name])
            ]
            present = {key for item in items for key in comparison_keys(item)}
            for text in texts:
                if text and comparable(text) not in present:
                    hint = did_you_mean(text, filter(None, map(as_text, items)))
                    raise Problem("unknown-value", f'no card has {name} "{text}"', hint)
        if where.condition:
            from pnpgen.model.comparisons import ComparisonChecker

            for found in ComparisonChecker(self._game, parts).in_filter(where):
                if found.is_likely:
                    raise Problem("unknown-value", found.message, found.hint)

    def _picked(self, part: Component, where: CardFilter | None) -> Iterator[Card]:
        """Yield the cards that pass a filter. A field that the component lacks leaves no card out."""
        names = self._fields_read(where) if where else set()
        own = names.intersection(_names_of(part))
        if where is None or (names and not own):
            yield from part.cards
            return
        if where.wanted:
            where = CardFilter({name: texts for name, texts in where.wanted.items() if name in own})
        blanks = dict.fromkeys(names, "") | {"component": part.id}
        for card in part.cards:
            self._budget.check()
            try:
                if where(blanks | self._game.scope(card)):
                    yield card
            except Problem as problem:
                problem.message = f'for card "{card.id}" ({card.at}), {problem.message}'
                raise

    def _edition(
        self, name: str, components: dict[str, Component], needs: list[dict[str, Component]]
    ) -> Game:
        game, spec = self._game, self._specs[name]
        needed = (card for other in needs for part in other.values() for card in part.cards)
        return replace(
            game,
            title=_joined_title(game, spec.title or name),
            components=components,
            spec=_game_file(game.spec, spec),
            edition=name,
            whole=game,
            needed=frozenset((card.component, card.id) for card in needed),
        )


def _names_written(game: Game, key: str) -> list[str]:
    """List the names under a key of the game file, including those of parts that have errors."""
    written = game.spec.written.get(key) if game.spec.written else None
    return list(written) if isinstance(written, Map) else []


def _names_of(part: Component) -> list[str]:
    return [*part.value_names, "component"]


def _joined_title(game: Game, own: str) -> str:
    texts = {}
    for lang in game.languages or [""]:
        colon = "：" if lang.startswith("zh") else ": "
        texts[lang] = f"{in_language(game.title, lang)}{colon}{in_language(own, lang)}"
    return Translated(texts) if len(texts) > 1 else next(iter(texts.values()))


def _game_file(whole: GameFile, edition: "EditionSpec") -> GameFile:
    """Copy the game file, with an edition's rules, setups and rulebook in place of the whole game's."""
    names = whole.setups if edition.setups is None else edition.setups
    setups = {name: setup for name, setup in whole.setups.items() if name in names}
    spec = whole.model_copy(update={"rules": edition.rules, "setups": setups})
    if edition.rulebook is not None and whole.written is not None:
        spec.rulebook = "" if edition.rulebook == "none" else edition.rulebook
        spec._source = Map(whole.written.at)
        for key, value in whole.written.items():
            if key != "rulebook":
                spec._source.put(key, value, whole.written.spans[key])
        spec._source.put("rulebook", edition.rulebook, edition.at("rulebook"))
    return spec
