"""The steps that a setup is written in."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import Value, read_value
from pnpgen.expressions import Expression, expression
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.model.card_filter import Where
from pnpgen.model.spec import SCALARS_SCHEMA, Formula, Spec, Translatable, parsed, scalar, scalars, short_for


def plain_name(raw: Any) -> str:
    """Read a name that an expression can hold."""
    name = scalar(raw)
    if not name.isidentifier() or name.lower() in WORDS_OF_EXPRESSIONS:
        hint = "use letters, digits and underscores, as in draw_pile, and no word such as in, if or not"
        raise Problem("setup-name", f'"{name}" cannot be a name', hint)
    return name


def let_target(text: str) -> tuple[str, Expression | None]:
    """Return the name that a `let` sets and, in `gold[player]`, the expression for whose number it is."""
    match = re.fullmatch(r"([^\[]*)\[(.*)\]\s*", text, re.DOTALL)
    return (match[1].strip(), expression(match[2])) if match else (text, None)


def _things(raw: Any) -> list[Value] | Expression:
    return list(map(read_value, scalars(raw))) if isinstance(raw, list) else expression(scalar(raw))


def _name_or_pile(raw: Any) -> str:
    text = scalar(raw)
    return expression(text).source if "[" in text or "(" in text else plain_name(text)


NameOrPile = Annotated[str, parsed(_name_or_pile), WithJsonSchema({"type": "string"})]
Name = Annotated[str, parsed(plain_name), WithJsonSchema({"type": "string"})]
FieldName = Annotated[str, parsed(scalar), WithJsonSchema({"type": "string"})]
Things = Annotated[list[Value] | Expression, parsed(_things), WithJsonSchema(SCALARS_SCHEMA)]


class Move(Spec):
    """Put cards from one pile onto another, in the same order."""

    source: Formula | None = Field(
        None,
        alias="from",
        description="The pile to take from. Without `count` it may be a group, whose first pile ends up on "
        "top.",
    )
    card: Formula | None = Field(None, description="One card to take, wherever it lies, in place of `from`.")
    to: Formula = Field(description="The pile to put them on, or `on(card)` or `under(card)`.")
    count: Formula | None = Field(None, description="How many. Left out, all of them.")
    where: Where | None = Field(None, description="Take only such cards; with `count`, the first so many.")
    take: Literal["top", "bottom"] = Field(
        "top", description="The end of the pile that `count` cards come from."
    )
    put: Literal["top", "bottom"] = Field("top", description="The end of the pile that they go to.")

    def _check_keys(self) -> None:
        if (self.source is None) == (self.card is None):
            raise Problem("setup-step", 'a move needs either "from" or "card"')
        if self.card is not None and not (self.count is None and self.where is None):
            raise Problem("setup-step", 'a move of one "card" takes no "count" or "where"')
        if self.take == "bottom" and self.count is None:
            raise Problem("setup-step", '"take: bottom" needs a "count"')


class Shuffle(Spec):
    """Put a pile in a random order."""

    pile: Formula = Field(description="The pile. Of a group of piles, each is shuffled apart.")
    top: Where | None = Field(
        None, description="Shuffle again until the top card is such a card. It fails if no card could be."
    )


class Deal(Spec):
    """Give each player cards from the top of a pile."""

    source: Formula = Field(alias="from", description="The pile to deal from.")
    to: Name = Field(
        description="The name of the players' piles: `hand` makes `hand[0]`, `hand[1]` and so on."
    )
    count: Formula | None = Field(
        None, description="How many each player gets in turn. It may use `player`. Left out, 1."
    )


class Split(Spec):
    """Make one pile into a group of piles."""

    source: Formula = Field(alias="from", description="The pile to split.")
    to: Name = Field(description="The name of the group.")
    by: FieldName | None = Field(
        None, description="A field. There is a pile for each of its values, such as `suits['sun']`."
    )
    piles: Formula | None = Field(
        None,
        description="Cut it into this many piles, as evenly as possible, larger piles first. They are "
        "numbered from 0.",
    )

    def _check_keys(self) -> None:
        if (self.by is None) == (self.piles is None):
            raise Problem("setup-step", 'a split needs either "by" or "piles"')


class Lay(Spec):
    """Lay the top card of a pile into a map, so that one of its edge symbols meets an equal one."""

    source: Formula = Field(alias="from", description="The pile to take the card from.")
    to: Name = Field(description="The name of the map.")
    match: FieldName = Field(
        description="The field that gives a card's symbols, under `top`, `right`, `bottom` and `left`."
    )


class Require(Spec):
    """Something that must hold, or the setup has failed."""

    that: Formula = Field(description="The condition.")
    message: Translatable | None = Field(None, description="What to say when it does not hold.")


# Each verb, with the keys that it needs beside it and those that it may have.
_VERBS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    **dict.fromkeys(["move", "shuffle", "deal", "split", "lay", "require", "let", "do"], ((), ())),
    "if": (("then",), ("else",)),
    "repeat": (("steps",), ()),
    "repeat_until": (("steps",), ()),
    "for_each": (("steps",), ("in", "where")),
    "pick": ((), ("in", "where", "most", "random")),
    "roll": ((), ("dice", "sides", "where")),
}


class Step(Spec):
    """One thing that the players do to set the game up."""

    move: Move | None = Field(
        None, description="Put cards or tokens from one pile onto another, in the same order."
    )
    shuffle: Annotated[Shuffle, short_for("pile", str | Shuffle)] | None = Field(
        None, description="Shuffle a pile: `shuffle: deck` is short for `shuffle: {pile: deck}`."
    )
    deal: Deal | None = Field(None, description="Deal each player cards from the top of a pile.")
    split: Split | None = Field(None, description="Split one pile into a group of piles.")
    lay: Lay | None = Field(None, description="Lay the top card of a pile into a map.")
    require: Require | None = Field(None, description="Fail unless a condition holds.")
    let: dict[str, Formula] | None = Field(
        None,
        description="Name a card, a pile, a number or a short text, from here on. `gold[player]` is a number "
        "for one player, or for any other key, and starts at 0.",
    )
    do: Name | None = Field(None, description="Carry out a procedure.")
    condition: Formula | None = Field(None, alias="if", description="Carry out `then` only if this holds.")
    then: list["Step"] | None = Field(None, description="The steps for when `if` holds.")
    otherwise: list["Step"] | None = Field(None, alias="else", description="The steps for when it does not.")
    repeat: Formula | None = Field(None, description="Carry out `steps` this many times.")
    repeat_until: Formula | None = Field(
        None,
        description="Carry out `steps` until this holds. It is asked before each round, and a round that "
        "changes nothing fails.",
    )
    for_each: Name | None = Field(
        None,
        description="Carry out `steps` with this name for each thing in turn. `where` is asked when each "
        "one's turn comes.",
    )
    pick: Name | None = Field(
        None,
        description="Give this name to the first thing that passes `where`, or to the one with `most`. It "
        "fails if there is none.",
    )
    among: Things | None = Field(
        None,
        alias="in",
        description="For `for_each` and `pick`: a pile (its cards, from the top), a map (its cards, as "
        "laid), "
        "a group (its piles), a list of values or a `range`. Left out, the players, numbered from "
        "0.",
    )
    where: Where | None = Field(None, description="For `for_each`, `pick` and `roll`: pass over all others.")
    most: Formula | None = Field(
        None, description="For `pick`: the one for which this is greatest, and the first of a tie."
    )
    random: bool | None = Field(
        None, description="For `pick`: any one, each as likely as another; with `most`, any of a tie."
    )
    roll: NameOrPile | None = Field(
        None, description="Roll the game's dice in this pile, or give this name to the sum of numbered dice."
    )
    dice: Formula | None = Field(None, description="For `roll`: how many numbered dice. Left out, 1.")
    sides: Formula | None = Field(
        None, description="For `roll`: the sides of each die, numbered from 1. Left out, 6."
    )
    steps: list["Step"] | None = Field(
        None, description="The steps of `repeat`, `repeat_until` or `for_each`."
    )

    def _written(self) -> list[str]:
        fields = type(self).model_fields
        return [field.alias or name for name, field in fields.items() if getattr(self, name) is not None]

    @property
    def verb(self) -> str:
        return next(key for key in self._written() if key in _VERBS)

    def _check_keys(self) -> None:
        written = self._written()
        verbs = [key for key in written if key in _VERBS]
        if not verbs:
            raise Problem("setup-step", "this step does nothing", f"start it with one of {', '.join(_VERBS)}")
        if len(verbs) > 1:
            hint = 'start each step with its own "- "; steps that depend on an "if" go under its "then"'
            raise Problem("setup-step", f'one step has both "{verbs[0]}" and "{verbs[1]}"', hint)
        needed, optional = _VERBS[verbs[0]]
        for key in written:
            if key not in (verbs[0], *needed, *optional):
                beside = ", ".join([*needed, *optional])
                hint = f"it takes {beside}" if beside else f'if it belongs to "{verbs[0]}", indent it further'
                raise Problem("setup-step", f'"{key}" cannot stand beside "{verbs[0]}"', hint)
        for key in needed:
            if key not in written:
                raise Problem("setup-step", f'"{verbs[0]}" needs "{key}" beside it')
