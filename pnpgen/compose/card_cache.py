"""Keeping composed cards from one reading of a game to the next, so that only changed ones are composed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple, TypeVar

from pnpgen.compose.reporting import ComposedCard
from pnpgen.compose.scope.card_scope import NUMBERING, CardScopes
from pnpgen.compose.scope.dependencies import FACE, TERMS, Dependency
from pnpgen.core.diagnostics import Problem
from pnpgen.core.snapshot import snapshot
from pnpgen.model.game import Card, Game
from pnpgen.model.layout import Layout
from pnpgen.model.spec import Spec
from pnpgen.resources import Resources
from pnpgen.text.terms import Expander

AnySpec = TypeVar("AnySpec", bound=Spec)

_content_of = attrgetter(*(field.name for field in fields(Card) if field.name not in ("at", "spans")))
"""All of a card but its lines, which are looked up only when its findings are reported."""


def settings_of(game: Game) -> Game:
    """Copy a game without the parts that are often edited, and so are not to redraw every card.

    Its cards, layouts and terms are followed one by one, and no face reads its rules or setups. Any other key
    of the game file is kept without being named here.
    """
    spec = _without(game.spec, "terms", "rules", "setups", "procedures", "editions")
    spec.components = {name: _without(part, "cards") for name, part in spec.components.items()}
    resources = Resources(game.resources.folder)
    return replace(game, spec=spec, resources=resources, components={}, layouts={}, terms={})


def _without(spec: AnySpec, *keys: str) -> AnySpec:
    """Copy a spec, with these keys at their defaults and without the text that it was read from."""
    return type(spec).model_construct(**{key: value for key, value in spec if key not in keys})


class CardVersions:
    """Gives version values for one reading of a game.

    They differ whenever a card does, or what it reads of other cards.
    """

    def __init__(self, game: Game, scopes: CardScopes) -> None:
        self._game = game
        self._scopes = scopes
        self._layout = cache(self._layout_version)
        self.of_dependency = cache(self._dependency_version)
        shared = snapshot((settings_of(game), [*game.spec.terms], [*game.terms]))
        self._components = {
            name: snapshot(
                (
                    shared,
                    replace(part, cards=[], field_spans={}, left_out=[]),
                    scopes.of_component(part).inferred,
                )
            )
            for name, part in game.components.items()
        }

    def of_card(self, card: Card) -> object:
        layouts = [*map(self._layout, self._game.components[card.component].layouts_of(card))]
        return self._components[card.component], snapshot(_content_of(card)), layouts

    def _dependency_version(self, dependency: Dependency) -> object:
        component, card, field, _ = dependency
        if component == TERMS and card == "table":
            return snapshot(self._game.terms if field is None else self._game.terms.get(field))
        if component == TERMS:
            return [_expansion(self._game, lang, f"{{{field}}}") for lang in self._game.languages or [""]]
        if (table := self._game.tables.get(component)) is None:
            return None
        if field == FACE:
            shown = table.cards.get(card) if card else self._game.components[component].first_card
            return shown and self.of_card(shown)
        values = [*table] if card is None else table.get(card)
        if card is not None and field in NUMBERING and field not in (values or ()):
            return self._scopes.of_component(self._game.components[component]).number(card, field)
        value = values.get(field) if isinstance(values, dict) and field is not None else values
        return self._components[component], snapshot(value)

    def _layout_version(self, name: str) -> bytes:
        if (layout := self._game.layouts.get(name)) is None:
            return b""
        used = [self._layout(part.use) for top in layout.spec.elements for part in top.walk() if part.use]
        return snapshot((_own_version(layout), used))


@lru_cache(maxsize=256)
def _own_version(layout: Layout) -> bytes:
    return snapshot(vars(layout) | {"spec": layout.spec.written})


def _expansion(game: Game, lang: str, text: str) -> object:
    try:
        return Expander(game, lang).expand(text)
    except Problem as problem:
        return problem.args


class _Entry(NamedTuple):
    version: object
    dependencies: dict[Dependency, object]
    card: ComposedCard

    def is_current(self, version: object, versions: CardVersions) -> bool:
        """Tell whether the card, and all that it read of other cards, is as it was when it was composed."""
        return self.version == version and all(
            versions.of_dependency(one) == was for one, was in self.dependencies.items()
        )


class CardCache:
    """Keeps the composed cards of one language.

    It is valid for as long as the game's fonts and pictures are unchanged.
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def clear(self) -> None:
        self._entries = {}

    def cards(
        self, cards: Sequence[Card], versions: CardVersions, compose: Callable[[Card], ComposedCard]
    ) -> Iterator[ComposedCard]:
        """Yield each card, from the cache if it is unchanged. Any other cards in the cache are dropped."""
        keys = [(card.component, card.id) for card in cards]
        entries = self._entries = {key: self._entries[key] for key in keys if key in self._entries}
        for key, card in zip(keys, cards, strict=True):
            entry = entries.get(key)
            version = versions.of_card(card)
            if entry is None or not entry.is_current(version, versions):
                made = compose(card)
                dependencies = {one: versions.of_dependency(one) for one in made.dependencies}
                entry = entries[key] = _Entry(version, dependencies, made)
            yield entry.card
