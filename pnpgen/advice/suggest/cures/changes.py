"""The changes that a cure is made of, and the game as it would be read after them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from pnpgen.core.diagnostics import Diagnostic, Report, Span
from pnpgen.core.tree import Map, Seq
from pnpgen.core.values import Translated, Value, read_value
from pnpgen.load.cards import TermReader, ValueReader, add_computed_fields
from pnpgen.model.edition_spec import EditionSpec
from pnpgen.model.game import Card, Game
from pnpgen.model.game_file import GameFile
from pnpgen.model.rules import Rule
from pnpgen.model.setup import Procedure, Setup
from pnpgen.model.terms import Term

KeyPath = tuple[str | int, ...]
Kind = Literal["value", "copies", "new-cards", "more-pieces", "term", "option", "step", "players", "rule"]

_TERM: TypeAdapter[Any] = TypeAdapter(Term)


class NewCount(NamedTuple):
    card: Card
    copies: int


class NewValue(NamedTuple):
    card: Card
    field: str
    text: str


class NewCard(NamedTuple):
    """A card to write. It is tried with the `needed` values, a stand-in name, and the rest from `like`."""

    card: Card
    like: Card
    needed: Mapping[str, str]


class NewSetting(NamedTuple):
    """Another value at a place in the game file."""

    path: KeyPath
    old: Any
    new: Any
    at: Span
    rule: Rule | None = None
    """If it is a rule's number, that rule, with the group that the number is for."""
    group: tuple[str, ...] = ()


Change = NewCount | NewValue | NewCard | NewSetting


@dataclass
class Cure:
    """Changes with which the rules and the setups have been run, and have passed."""

    kind: Kind
    changes: list[Change]
    sampled: list[str]
    """The setups that pass in a sample of deals, and not by proof."""
    others: list[NewValue] = field(default_factory=list)
    """The same value on other cards, each of which has passed as well."""
    untried: int = 0
    """How many more cards keep the rules with that value. The setups were not run for them."""
    evidence: Literal["", "order", "spelling"] = ""
    """What points to this value on this card."""
    nearest: bool = False
    """Whether every number between the old and the new is known to fail."""
    enough: int | None = None
    """How many of the new cards let the setups pass, whatever the rules say."""
    fewer_fail: bool = False
    """Whether the setups are known to fail with any fewer of them."""
    errors_left: list[Diagnostic] = field(default_factory=list)
    """In a game with editions, the errors that the rules and setups of its other parts then have."""

    @property
    def is_edit(self) -> bool:
        """Tell whether it can be made without anything being written by hand."""
        return not any(isinstance(change, NewCard) for change in self.changes)


def with_changes(game: Game, changes: Sequence[Change]) -> Game:
    """Return the game as it would be read after the changes. `game` is left as it is.

    A component is not `complete` if a change leaves one of its computed fields without a value.
    """
    spec = game.spec
    cards: dict[Card, Card] = {}
    added: list[Card] = []
    names: set[str] = set()
    for change in changes:
        match change:
            case NewCount(card, copies):
                cards[card] = replace(cards.get(card, card), count=copies)
                names.add("count")
            case NewValue(card, name, text):
                cards[card] = replace(cards.get(card, card), fields={**card.fields, name: read_value(text)})
                names.add(name)
            case NewCard(card):
                added.append(card)
                names.update(change.needed)
            case NewSetting(path, _, new):
                spec = _with_setting(spec, path, new)
                names.update([str(path[1])] if path[0] == "terms" else [])
    components = dict(game.components)
    for name in {card.component for card in (*cards, *added)}:
        own = [cards.get(card, card) for card in components[name].cards]
        own += [card for card in added if card.component == name]
        components[name] = replace(components[name], cards=own)
    changed = replace(game, components=components, spec=spec)
    if names:
        _derive_again(changed, names)
    return changed


def _with_setting(spec: GameFile, path: KeyPath, new: Any) -> GameFile:
    tree = _with_value(spec.written, path, new)
    section, key = str(path[0]), path[1]
    readers: dict[str, Callable[[Any], object]] = {
        "rules": Rule.model_validate,
        "setups": Setup.model_validate,
        "procedures": Procedure.model_validate,
        "editions": EditionSpec.model_validate,
        "terms": _TERM.validate_python,
    }
    parts = getattr(spec, section).copy()
    parts[key] = readers[section](tree[section][key])
    changed = spec.model_copy(update={section: parts})
    changed._source = tree
    return changed


def _with_value(tree: Any, path: KeyPath, new: Any) -> Any:
    if not path:
        return new
    copy: Any
    if isinstance(tree, Map):
        copy = Map(tree.at)
        copy.update(tree)
    else:
        copy = Seq(tree.at, tree.in_brackets)
        copy.extend(tree)
    copy.spans = tree.spans
    copy[path[0]] = _with_value(tree[path[0]], path[1:], new)
    return copy


def texts_in(value: Any) -> Iterable[str]:
    """Yield every text in a value or in a part of a file, keys and translations included."""
    if isinstance(value, Translated):
        yield from value.texts.values()
    elif isinstance(value, Mapping):
        yield from value
        yield from texts_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    else:
        yield str(value)


def _mentions(value: Any, names: set[str]) -> bool:
    return any(name in text for text in map(str.lower, texts_in(value)) for name in names)


def _derive_again(game: Game, changed: set[str]) -> None:
    """Work out anew the terms, braces and computed fields that may depend on the `changed` names."""
    computes = any(part.computed for part in game.spec.components.values())
    names = {name.lower() for name in changed}
    terms = {name.lower(): term.text for name, term in game.spec.terms.items()}
    while more := {name for name in terms.keys() - names if _mentions(terms[name], names)}:
        names |= more
    stale = {card for card in game.cards if computes or (card.typed and _mentions(dict(card.typed), names))}
    if not stale and names.isdisjoint(terms):
        return
    for key, part in game.components.items():
        computed = game.spec.components[key].computed
        cards = [_as_typed(card, computed) if card in stale else card for card in part.cards]
        field_names = [name for name in part.field_names if name not in computed]
        game.components[key] = replace(part, cards=cards, field_names=field_names)
    game.terms = {}
    values = ValueReader(game.spec.languages)
    reader = TermReader(game, values, Report()) if game.spec.reads_braces else None
    if reader and computes:
        reader.expand_cards(final=False)
    add_computed_fields(game, values, Report())
    if reader:
        reader.expand_cards(final=True)


def _as_typed(card: Card, computed: Mapping[str, object]) -> Card:
    fields: dict[str, Value] = {**card.fields, **card.typed}
    return replace(
        card, fields={key: fields[key] for key in fields if key not in computed}, typed={}, terms=()
    )
