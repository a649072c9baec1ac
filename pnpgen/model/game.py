"""A game as it was read: what every stage after loading works from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, did_you_mean, display_path, plural
from pnpgen.core.values import Value
from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import Size
from pnpgen.model.dice import Dice
from pnpgen.model.left_out import LeftOutRow
from pnpgen.resources import Resources

if TYPE_CHECKING:
    from pnpgen.model.game_file import GameFile
    from pnpgen.model.layout import Layout


@dataclass(slots=True, eq=False)
class Card:
    """One entry of a card file. `fields` holds the designer's own keys, in the order written.

    A card whose `count` is 0 is listed, but is not in the box.
    """

    component: str
    id: str
    count: int
    fields: dict[str, Value]
    at: Span
    spans: Mapping[str, Span]
    """Where each key, reserved ones included, was written."""
    id_written: bool = True
    """False when the id was made from the title or the content."""
    front_layout: str | None = None
    back_layout: str | None = None
    ignore: frozenset[str] = frozenset()
    """The codes of the warnings that are silenced for this card."""
    typed: Mapping[str, Value] = field(default_factory=dict)
    """For each field whose braces have been expanded in `fields`, the value as it was typed."""
    terms: tuple[str, ...] = ()
    """The terms that it uses in the first language, once for each use."""

    def where(self, key: str) -> Span:
        return self.spans.get(key, self.at)


@dataclass(frozen=True)
class TuckBox:
    """The inside of a box: the cards' width and height and the stack's depth, with room to slide in."""

    width: float
    height: float
    depth: float


@dataclass(eq=False)
class Component:
    """A deck, a set of tokens or of dice, a board or a box."""

    id: str
    title: str
    cards: list[Card]
    field_names: list[str]
    """Every field that any of its cards has, in the order first seen."""
    title_field: str | None
    size: Size
    cut: Cut
    front: str
    back: str | None
    at: Span
    spans: Mapping[str, Span] = field(default_factory=dict)
    extra: bool = False
    """Checked with the rest, but printed only when asked for by name."""
    box: TuckBox | None = None
    dice: Dice | None = None
    """If it is a set of dice, `cards` are the faces, and `size` and `cut` are those of one printed face."""
    complete: bool = True
    """False when its cards could not all be read, so that counting them would mislead."""
    headings: dict[str, str] = field(default_factory=dict)
    """A spreadsheet's fields are named in lower case. These are the headings that were typed otherwise."""
    field_spans: dict[str, Span] = field(default_factory=dict)
    """Where each field was first written: its heading, or its key."""
    count_heading: str | None = None
    """The heading or key that its copies were read from."""
    roles: dict[str, list[str]] = field(default_factory=dict)
    """The fields that it states for each role, as they were typed."""
    by_shape: bool = False
    """Whether the shape of a column may give it a role that no heading does."""
    left_out: list[LeftOutRow] = field(default_factory=list)
    picture_bleed: str = ""
    """As it was written; blank if it is to be guessed."""
    designed_size: Size | None = None
    """The size that its finished pictures were made for, if it is being laid out at another."""
    page_reading: str = ""
    """If its cards are the pages of a PDF file, a line that says how those were read."""
    aliases: dict[str, str] = field(default_factory=dict)
    """Columns that were read as `count` or `id`, which expressions may still call by their own names."""
    ignore: frozenset[str] = frozenset()
    """The codes of the warnings that are silenced for this component."""

    @property
    def count(self) -> int:
        """Return how many pieces of it are in the box. Dice count as dice, whatever their faces."""
        return self.dice.copies if self.dice and self.total_count else self.total_count

    @property
    def count_in_words(self) -> str:
        if self.dice:
            return f"{plural(self.count, 'die', 'dice')} of {self.dice.sides} sides"
        return plural(self.count, "card")

    @property
    def total_count(self) -> int:
        """Add up its cards' counts, which for dice gives the sides of one die."""
        return sum(card.count for card in self.cards)

    @property
    def has_stickers(self) -> bool:
        return self.dice is not None and self.dice.print_as == "stickers"

    @property
    def sides(self) -> list[Card]:
        """List the face on each side of a die. The first side lies opposite the last."""
        return [card for card in self.cards for _ in range(card.count)]

    def whole_dice(self, faces: Mapping[str, int]) -> int:
        """Return how many whole dice can be made from so many of each face, by its id."""
        if not self.dice or self.total_count != self.dice.sides:
            return 0
        return min(faces.get(card.id, 0) // card.count for card in self.cards if card.count)

    def printed_copies(self, card: Card) -> int:
        """Return how many times a card is printed: a die's face, once for each of its sides on each die."""
        return card.count * (self.dice.copies if self.dice else 1)

    @property
    def first_card(self) -> Card | None:
        """Return the first card that has copies or, if none has, the first."""
        return next((card for card in self.cards if card.count), next(iter(self.cards), None))

    @property
    def keeps_earlier_look(self) -> bool:
        """Tell whether it must print as releases before `roles` printed it, so that it needs no reprint.

        The role of the art does not count, so that giving one card a picture changes no other.
        """
        return not (self.by_shape or self.roles.keys() - {"art"})

    def heading(self, name: str) -> str:
        """Return a field's name as it was typed."""
        return self.headings.get(name, name)

    def layouts_of(self, card: Card) -> list[str]:
        """Return the layout of a card's front, and of its back if it has one."""
        return list(filter(None, (card.front_layout or self.front, card.back_layout or self.back)))

    def values(self, card: Card) -> dict[str, Any]:
        """Return what an expression sees of a card. A field that only other cards have is blank."""
        values = {"id": card.id, "count": card.count, **dict.fromkeys(self.field_names, ""), **card.fields}
        for name, heading in self.headings.items():
            values[heading] = values[name]
        for name, meaning in self.aliases.items():
            values.setdefault(name, getattr(card, meaning))
        return values

    def value(self, card: Card, name: str) -> Any:
        """Return one of a card's `values`, or a blank for a field that the component lacks."""
        return card.fields[name] if name in card.fields else self.values(card).get(name, "")

    @property
    def value_names(self) -> list[str]:
        """Return the keys of `values`."""
        return [*self.field_names, "id", "count", *self.headings.values(), *self.aliases]


class CardTable(Mapping[str, dict[str, Any]]):
    """A component as an expression sees it: each card's values, by the card's id."""

    def __init__(self, component: Component) -> None:
        self._component = component

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in self._component.cards}

    def __getitem__(self, card_id: str) -> dict[str, Any]:
        return self._component.values(self.cards[card_id])

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)


@dataclass(eq=False)
class Game:
    name: str
    file: Path
    """Its `game.yaml`, or the lone card file or folder of pictures."""
    title: str
    languages: list[str]
    """The first is the default. Empty for a game that names none."""
    components: dict[str, Component]
    spec: "GameFile"
    """The rest of the game file: rules, setups, print settings, fonts and credits."""
    resources: Resources
    lone: bool = False
    layouts: dict[str, "Layout"] = field(default_factory=dict)
    """Every layout that its cards use and that could be read, by name."""

    terms: dict[str, Value] = field(default_factory=dict)
    """What each term prints, with X for any value. One that needs a card or a number is left out."""

    edition: str = ""
    """If this is one edition of a game, its id. `components` and `spec` then hold only what is its own."""
    whole: "Game | None" = None
    """The game that this is an edition of."""
    needed: frozenset[tuple[str, str]] = frozenset()
    """The component and id of each card in the editions that this one is played with."""

    @property
    def whole_game(self) -> "Game":
        return self.whole or self

    @property
    def file_name(self) -> str:
        """Return the name of its output files, without their endings."""
        return self.with_edition(self.name)

    def with_edition(self, name: str) -> str:
        """Add the id of any edition to the name of an output file or folder."""
        return f"{name}-{self.edition}" if self.edition else name

    @property
    def in_play(self) -> "Game":
        """Return an edition as it is played, with those that it needs. Other cards have no copies."""
        return replace(self, components=self._components_in_play) if self.whole else self

    @cached_property
    def _components_in_play(self) -> dict[str, Component]:
        components = {}
        for name, part in self.whole_game.components.items():
            cards = {
                card.id: card if (name, card.id) in self.needed else replace(card, count=0)
                for card in part.cards
            }
            cards |= self.tables[name].cards if name in self.tables else {}
            components[name] = replace(self.components.get(name, part), cards=[*cards.values()])
        return components

    def outside_problem(self, card: Card) -> Problem | None:
        """Return the problem of naming a card that the whole game has, and this edition is played without."""
        table = self.tables.get(card.component)
        own = table.cards.get(card.id) if table is not None else None
        if not self.whole or (own and own.count) or (card.component, card.id) in self.needed:
            return None
        if not self.whole.tables[card.component].cards[card.id].count:
            return None
        hint = "name another card, put that one in this edition, or list its edition under needs"
        return Problem("outside-edition", f"{card.component}/{card.id} is not in this edition", hint)

    @property
    def cards(self) -> list[Card]:
        """Return the cards of every component, including those that have no copies."""
        return [card for component in self.components.values() for card in component.cards]

    @cached_property
    def tables(self) -> dict[str, CardTable]:
        return {name: CardTable(component) for name, component in self.components.items()}

    @cached_property
    def shared(self) -> dict[str, Any]:
        """Return the names that every card's expressions see."""
        return {**({"terms": self.terms} if self.spec.terms else {}), **self.whole_game.tables}

    def scope(self, card: Card) -> dict[str, Any]:
        """Return what a rule or filter sees: the card's values, every component by its id, and any terms."""
        return {**self.shared, **self.components[card.component].values(card)}

    def language(self, asked: str | None, report: Report | None = None) -> str:
        """Return the language that `--lang` means. Left out, it is the default; "" if the game names none."""
        if asked and self.languages and asked not in self.languages:
            raise UsageError(
                "language", f'{self.name} has no language "{asked}"', did_you_mean(asked, self.languages)
            )
        sets_its_text = self.lone and (self.spec.text_style.smart_quotes or self.spec.text_style.hyphenate)
        if asked and report is not None and not (self.languages or sets_its_text):
            message = f'{self.name} has no "{asked}" translation, so its cards are as they were written'
            hint = (
                f'to translate a field, give it a text for each language, as in "name.en" and "name.{asked}"'
            )
            if asked.partition("-")[0] in ("en", "zh"):  # these also choose the words on the sheets
                report.note("language", message)
            else:
                report.warning("language", message, Span(display_path(self.file)), hint=hint)
        return asked or next(iter(self.languages), "")
