"""What a layout can read about a card: its fields, other components' cards, and the built-in names."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from pnpgen.compose.art.lookup import Art
from pnpgen.compose.scope.card_parts import Labelled, SortedFields
from pnpgen.compose.scope.compiled import LayoutCompiler, compiler_of
from pnpgen.compose.scope.continuation import Break, divided, last_break
from pnpgen.compose.scope.dependencies import Dependency, Recorder
from pnpgen.compose.scope.names import Scope
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.values import in_language
from pnpgen.graphics.units import MM
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.ignored import is_ignored_for
from pnpgen.model.roles import Roles
from pnpgen.reading.columns import text_length
from pnpgen.reading.roles import unknown_fields

WHOLE_CARD = frozenset(["card", "card_tags", "card_texts", "card_image", "card_parts", "card_rest"])
"""Names whose values are made from all of a card's fields."""
NUMBERING = ("card_number", "card_total")
"""Names whose values change when another card comes or goes, so that reading one is a `Dependency`."""


def names_read(game: Game, layouts: Iterable[str], compiler: LayoutCompiler | None = None) -> frozenset[str]:
    """Return the names that some of a game's layouts read."""
    compiler = compiler or compiler_of(tuple(game.layouts.items()), game.language(""))
    names = frozenset[str]()
    for layout in filter(game.layouts.get, layouts):
        with suppress(RecursionError):  # composing reports it
            names |= compiler.used(layout, frozenset()).names
    return names


class CardScopes:
    def __init__(self, game: Game, lang: str, art: Art) -> None:
        self.recorder = Recorder()
        self._game = game
        self._lang = lang
        self._art = art
        self.compiler = compiler_of(tuple(game.layouts.items()), lang)
        tables = {name: partial(self._table, component) for name, component in game.components.items()}
        self._of_game = Scope({"lang": lang, "game_title": in_language(game.title, lang)}, tables)
        if game.shared.get("terms") is game.terms:
            self._of_game["terms"] = self.recorder.terms(in_language(game.terms, lang))
        self.of_component = cache(self._of_component)

    def of(self, card: Card, at: Break | None = None, is_full: bool = False) -> Scope:
        """Make the scope of a card. `at` is where the card's texts go on to its back."""
        component = self._game.components[card.component]
        names, values = self.of_component(component), self._values(component, card)
        numbering = {name: partial(self._recorded_number, card, name) for name in NUMBERING}
        scope = Scope(names.shared, names.lazy(card, values, at, is_full) | numbering)
        scope.update(values)
        return scope

    def full(self, card: Card) -> Scope | None:
        """Make a scope that asks the front to save room. Returns None if it is not to be asked."""
        names = self.of_component(self._game.components[card.component])
        return self.of(card, is_full=True) if names.may_save_room(card) else None

    def continued(self, card: Card, front_fits: Callable[[Scope], bool]) -> Scope | None:
        """Make a scope in which the end of a card's text goes on its back, for a front that is too full.

        Returns None if the back does not take text, or if no break makes the front fit.
        """
        component = self._game.components[card.component]
        names = self.of_component(component)
        if not names.continues(card):
            return None
        texts = names.fields_of(card).texts(self._values(component, card))
        at = last_break(texts, lambda at: front_fits(self.of(card, at)), self._reads_tables())
        return at and self.of(card, at)

    def _reads_tables(self) -> bool:
        """Tell whether the game, or any part of a layout, has the key `tables`."""
        specs = [layout.spec for layout in self._game.layouts.values()]
        styles = [spec.style for spec in specs if spec.style]
        styles += [part for spec in specs for top in spec.elements for part in top.walk()]
        return self._game.spec.text_style.tables or any(style.tables is not None for style in styles)

    def varying(self, component: Component) -> set[str]:
        """Return the names that may differ from card to card.

        Tables count, so that each card records its reads.
        """
        return {*component.value_names, *self._game.shared, *NUMBERING, *WHOLE_CARD, "card_title"}

    def check(self, report: Report) -> None:
        """Report what is wrong with whole fields, rather than with one face."""
        for layout in self._game.layouts.values():
            for problem in unknown_fields(self._game, layout.spec.roles) if layout.spec.roles else ():
                report.problem(problem)
        for component in self._game.components.values():
            self.of_component(component).check_pictures(report)

    def _recorded_number(self, card: Card, name: str, scope: Scope) -> int | None:
        self.recorder.current.add(Dependency(card.component, card.id, name))
        return self.of_component(self._game.components[card.component]).number(card.id, name)

    def _values(self, component: Component, card: Card) -> dict[str, Any]:
        values = component.values(card)
        return in_language(values, self._lang) if self._lang else values

    def _table(self, component: Component, scope: Scope) -> dict[str, Any]:
        cards = {card.id: self._values(component, card) for card in component.cards}
        return self.recorder.table(component.id, cards)

    def _of_component(self, component: Component) -> "ComponentNames":
        return ComponentNames(component, self._game, self._of_game, self.compiler, self._art)


class ComponentNames:
    """The built-in names of one component: `shared` by its cards, and `lazy`, which each card evaluates."""

    def __init__(
        self, component: Component, game: Game, outer: Scope, compiler: LayoutCompiler, art: Art
    ) -> None:
        self._component = component
        self._game = game
        self._compiler = compiler
        self._numbers = {card.id: number for number, card in enumerate(component.cards, 1)}
        self._fields = cache(partial(self._sorted_fields, art))
        self._names_read = cache(partial(names_read, game, compiler=compiler))
        self.shared = Scope(outer, {})
        self.shared.update(
            component_title=in_language(component.title, compiler.lang),
            face_width=round(component.size.width / MM, 4),
            face_height=round(component.size.height / MM, 4),
            face_shape=component.cut,
            picture_bleed=component.picture_bleed,
        )

    def lazy(
        self, card: Card, values: dict[str, Any], at: Break | None, is_full: bool
    ) -> dict[str, Callable[[Scope], Any]]:
        title = self._component.title_field
        fields = self.fields_of(card)

        def parts(scope: Scope) -> dict[str, Any]:
            texts = divided(fields.texts(values), at)[0] if at else fields.texts(values)
            return fields.parts(card, values) | {
                "texts": texts,
                "length": sum([text_length(one["value"]) for one in texts]),
                "may_continue": self.continues(card),
                "continues": bool(at),
                "is_full": is_full,
                "earlier_look": self._component.keeps_earlier_look,
            }

        def rest(scope: Scope) -> list[Labelled]:
            return divided(fields.texts(values), at)[1] if at else []

        return {
            "card": lambda scope: {name: values[name] for name in self._component.value_names},
            "card_title": lambda scope: values[title] if title else "",
            "card_image": lambda scope: fields.image(values),
            "card_tags": lambda scope: fields.others(values, short=True),
            "card_texts": lambda scope: fields.others(values, short=False),
            "card_parts": parts,
            "card_rest": rest,
        }

    def number(self, card_id: str, name: str) -> int | None:
        """Return a card's value for one of the names in `NUMBERING`."""
        return self._numbers.get(card_id) if name == "card_number" else len(self._numbers)

    def fields_of(self, card: Card) -> SortedFields:
        return self._fields(tuple(self._component.layouts_of(card)))

    def continues(self, card: Card) -> bool:
        """Tell whether a card's text may go on to its back, which is so if that layout reads `card_rest`."""
        return "card_rest" in self._read_by(self._component.layouts_of(card)[1:])

    def may_save_room(self, card: Card) -> bool:
        """Tell whether a card's front can know that it is full, and has no back to go on to."""
        front = self._component.layouts_of(card)[:1]
        return "card_parts" in self._read_by(front) and not self.continues(card)

    @property
    def inferred(self) -> object:
        """Return the values that its layouts read and that were concluded from all its cards.

        These may change when any card does.
        """
        found: list[object] = [self._component.picture_bleed]
        for layouts in self._cards_by_layouts():
            names, fields = self._read_by(layouts), self._fields(layouts)
            if names & WHOLE_CARD - {"card"}:
                found += [
                    fields.pictures.folders,
                    fields.pictures.required,
                    fields.long_fields,
                    fields.icon_field,
                ]
            if names & {"card_parts", "card_rest"}:
                found += [fields.roles, fields.colours, fields.number_fields]
        return found

    def check_pictures(self, report: Report) -> None:
        for layouts, cards in self._cards_by_layouts().items():
            if (names := self._read_by(layouts)) & WHOLE_CARD - {"card"}:
                fields, is_ignored = self._fields(layouts), partial(is_ignored_for, self._game)
                for field, found, problem in fields.unprinted_pictures(cards, names, is_ignored):
                    others = f" and {plural(len(found) - 1, 'other')}" if found[1:] else ""
                    message = f'card "{found[0].id}"{others}: {problem.message}'
                    about = {"hint": problem.hint, "component": self._component.id, "card": found[0].id}
                    report.warning(problem.code, message, found[0].where(field), **about)

    def _cards_by_layouts(self) -> dict[tuple[str, ...], list[Card]]:
        cards: dict[tuple[str, ...], list[Card]] = {}
        for card in self._component.cards:
            if card.count:
                cards.setdefault(tuple(self._component.layouts_of(card)), []).append(card)
        return cards

    def _read_by(self, layouts: Iterable[str]) -> frozenset[str]:
        return self._names_read(tuple(layouts))

    def _sorted_fields(self, art: Art, layouts: tuple[str, ...]) -> SortedFields:
        """Sort the fields for the cards that have these layouts. The front's `roles` hold for both sides."""
        front = self._game.layouts.get(layouts[0])
        roles = (front and front.spec.roles) or Roles.model_construct()
        return SortedFields(self._component, roles, self._read_by(layouts[1:]), self._compiler.lang, art)
