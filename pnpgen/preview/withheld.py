"""Finding out which parts of a game some work reads, by withholding each part until it is touched."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NoReturn

from pnpgen.model.game import Card, Component, Game
from pnpgen.resources import Resources


class Withheld(BaseException):
    """The work touched a part that it was not given. `except Exception` does not catch it."""


class NeededParts:
    """The parts that the work has touched so far.

    Only parts that change with most edits are withheld at first: the cards' values and lines, and the
    layouts. All else is always given.
    """

    def __init__(self, needed: Iterable[str] = ()) -> None:
        self._needed = set(needed)

    def copy(self) -> "NeededParts":
        return NeededParts(self._needed.copy())

    def of(self, game: Game) -> Game:
        """Copy a game, with a stand-in for each part that has not been needed."""
        components = {name: self._component(part) for name, part in game.components.items()}
        resources = Resources(game.resources.folder)
        return replace(game, components=components, resources=resources, **self._attributes(game, "layouts"))

    def _component(self, component: Component) -> Component:
        cards = [self._card(card) for card in component.cards]
        return replace(component, cards=cards, **self._attributes(component, "field_spans", "left_out"))

    def _card(self, card: Card) -> Card:
        fields = {
            name: self._given(f"{card.component}[{name}]", value) for name, value in card.fields.items()
        }
        return replace(card, fields=fields, **self._attributes(card, "at", "spans", "typed", "terms"))

    def _attributes(self, owner: object, *names: str) -> dict[str, Any]:
        return {name: self._given(f"{type(owner).__name__}.{name}", getattr(owner, name)) for name in names}

    def _given(self, part: str, value: object) -> Any:
        return value if part in self._needed else _StandIn(part, self._needed)


class _StandIn:
    """Replaces a withheld part.

    It can be passed on and pickled. Any other use, `isinstance` included, raises `Withheld`.
    """

    __slots__ = ("_needed", "_part")

    def __init__(self, part: str, needed: set[str]) -> None:
        self._part = part
        self._needed = needed

    def __getattribute__(self, name: str) -> Any:
        if name not in ("_needed", "_part", "_touch", "__reduce_ex__"):
            self._touch()
        return object.__getattribute__(self, name)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return _StandIn, (self._part, set())

    def _touch(self, *arguments: object) -> NoReturn:
        self._needed.add(self._part)
        raise Withheld

    # Python looks these up on the class, past `__getattribute__`.
    __bool__ = __hash__ = __repr__ = __format__ = __index__ = __float__ = _touch
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _touch
    __len__ = __iter__ = __contains__ = __getitem__ = _touch
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _touch
