"""What a fit found, as data."""

import dataclasses
from typing import Any, NamedTuple

from pnpgen.advice.fit.features import Feature
from pnpgen.model.game import Card, Component

_MOST_NAMED = 5


class Worth(NamedTuple):
    feature: Feature
    weight: float
    margin: float
    """Half the width of the weight's 95% interval."""

    @property
    def is_clear(self) -> bool:
        return abs(self.weight) > self.margin


class FittedCard(NamedTuple):
    card: Card
    title: str
    actual: float
    fitted: float
    """What the other cards say that its value should be."""
    stands_out: bool
    """Whether it is further off than the deck's scatter explains. If so, it has no part in the weights."""
    is_unusual: bool
    """Whether it lies so far beyond the other cards that its fitted value is rough."""

    @property
    def gap(self) -> float:
        return self.actual - self.fitted


class UnjudgedCard(NamedTuple):
    """A card that has something rare, or a word for a number, or else is unlike any other."""

    card: Card
    title: str
    actual: float
    rare: list[Feature]
    words: list[tuple[str, str]]
    """Each field of numbers in which it has a word such as X, and that word."""
    rest: float | None
    """What it comes to without the rare things and the words, if it has any."""


@dataclasses.dataclass
class Fit:
    """The fit of one field of one component. It has no `cards` if none could be made."""

    component: Component
    field: str
    numbered: int
    """How many different cards have a number in the field."""
    left_out: list[Card]
    """The cards that have none."""
    is_cost: bool = False
    """Whether a low value may be called cheap."""
    varies: bool = True
    needed: int = 0
    """How many cards a fit would need, if there are too few for one."""
    base: float = 0
    worths: list[Worth] = dataclasses.field(default_factory=list)
    cards: list[FittedCard] = dataclasses.field(default_factory=list)
    """The furthest off come first."""
    unjudged: list[UnjudgedCard] = dataclasses.field(default_factory=list)
    explained: float = 0
    """The share of the variance that is predicted, among the cards that do not stand out."""
    scatter: float = 0
    tied: list[list[Feature]] = dataclasses.field(default_factory=list)
    """In each list, the last follows exactly from the others, and so has no weight."""
    nearly_tied: list[list[Feature]] = dataclasses.field(default_factory=list)
    ignored: list[str] = dataclasses.field(default_factory=list)
    """Fields that say nothing of what a card does, such as serial numbers."""
    crowded_out: list[str] = dataclasses.field(default_factory=list)
    """What was left out since there are too few cards to weigh it too."""

    @property
    def heading(self) -> str:
        return self.component.heading(self.field)

    def furthest(self, sign: int) -> list[FittedCard]:
        """Return the cards that are worth naming, above (1) or below (-1) their fitted values."""
        off = [one for one in self.cards if sign * one.gap > 1.5 * self.scatter or one.stands_out]
        off = [one for one in off if sign * one.gap > 0]
        named = [one for place, one in enumerate(off) if one.stands_out or place < _MOST_NAMED]
        return named[: 3 * _MOST_NAMED]

    def as_json(self) -> dict[str, Any]:
        cards = [
            {
                "id": one.card.id,
                "actual": one.actual,
                "fitted": _tidy(one.fitted),
                "stands_out": one.stands_out,
            }
            for one in self.cards
        ]
        return {
            "field": self.field,
            "weights": {worth.feature.name: _tidy(worth.weight) for worth in self.worths},
            "base": _tidy(self.base) if cards else None,
            "explained": _tidy(self.explained) if cards else None,
            "cards": cards,
            "unjudged": [one.card.id for one in self.unjudged],
            "left_out": [card.id for card in self.left_out],
        }


def _tidy(number: float) -> float:
    """Round away the noise of the arithmetic."""
    return float(f"{round(number, 8):.7g}") + 0.0
