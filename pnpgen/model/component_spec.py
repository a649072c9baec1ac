"""What a component may say in `game.yaml`."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import read_value
from pnpgen.graphics.pieces import MAX_BLEED
from pnpgen.graphics.units import CARD_SIZES, MM, millimetres, parse_length, parse_size
from pnpgen.model.dice import PrintAs
from pnpgen.model.roles import Roles
from pnpgen.model.spec import SCALAR_SCHEMA, Formula, Points, Scalars, Spec, Translatable, parsed, scalar


def _cards(raw: Any) -> str | list[Any]:
    if isinstance(raw, dict) or raw == "":
        hint = 'write cards: deck.csv, or start each card on a line of its own with "- "'
        raise Problem("type", '"cards" should be the name of a file, or a list of files or of cards', hint)
    return raw if isinstance(raw, list) else scalar(raw)


def _combine(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict) or not raw or not all(isinstance(v, list) and v for v in raw.values()):
        hint = "write it like combine: {suit: [sun, moon], rank: [1, 2, 3]}"
        raise Problem("type", '"combine" should give a list of values for each field', hint)
    return raw


def read_picture_bleed(raw: Any) -> str:
    if (text := scalar(raw)) != "auto" and not 0 <= parse_length(text) <= MAX_BLEED:
        raise Problem("length", f"a picture's bleed is from 0 to {millimetres(MAX_BLEED)}, not {text}")
    return text


def _size(raw: Any) -> str:
    text = scalar(raw)
    parse_size(text)
    return text


def _whole_number(least: int, most: int) -> tuple[Any, ...]:
    def read(raw: Any) -> int:
        number = read_value(text := scalar(raw))
        if not (isinstance(number, int) and least <= number <= most):
            raise Problem("value", f'this should be a whole number from {least} to {most:,}, not "{text}"')
        return int(number)

    return parsed(read), WithJsonSchema({"type": "integer", "minimum": least, "maximum": most})


Backs = Literal["none", "first", "last", "alternate", "second-half"]
Cards = Annotated[
    str | list[Any],
    parsed(_cards),
    WithJsonSchema(
        {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": ["object", "string"]}}]}
    ),
]
Combine = Annotated[
    dict[str, Any],
    parsed(_combine),
    WithJsonSchema({"type": "object", "additionalProperties": {"type": "array", "minItems": 1}}),
]
PictureBleed = Annotated[str, parsed(read_picture_bleed), WithJsonSchema(SCALAR_SCHEMA)]
SizeText = Annotated[
    str, parsed(_size), WithJsonSchema({"anyOf": [{"enum": [*CARD_SIZES]}, {"type": "string"}]})
]


class BoxSpec(Spec):
    """A tuck box, sized from the cards that go in it."""

    holds: Scalars = Field(description="The components that go in the box.")
    thickness: Points = Field(
        default_factory=lambda: 0.32 * MM,
        description="The thickness of one card. Measure a stack and divide, above all for sleeved cards. "
        "Left "
        "out, `0.32mm`.",
    )
    turn: bool | None = Field(
        None,
        description="Whether sideways and upright decks are turned to lie alike, for a smaller box."
        " Left out, they are not, and the note `box-size` says if that would help.",
    )


class ComponentSpec(Spec):
    """A deck, a set of tokens or of dice, a board or a box."""

    title: Translatable = Field("", description="Its name for people. Left out, its id.")
    cards: Cards | None = Field(
        None,
        description="A .yaml, .json, .csv, .tsv, .xlsx or .ods file, or a list of them; a folder of "
        "pictures; "
        "a PDF of cards; or a list of cards written in place.",
    )
    combine: Combine | None = Field(
        None, description="Lists of values by field; every combination of them becomes a card."
    )
    size: SizeText | None = Field(
        None,
        description="A preset, `63x88mm`, `2.5x3.5in`, or one length for both sides. Left out, `poker`; "
        "tokens `20mm`; standees `25x40mm`; boards `420x420mm`; dice `16mm`, or `20mm` with more "
        "than 8 sides.",
    )
    shape: Literal["card", "round", "square", "hex", "board", "standee", "die"] = Field(
        "card",
        description="The kind of piece. `round`, `square` and `hex` make tokens, and a board may span "
        "several "
        "sheets.",
    )
    copies: Annotated[int, *_whole_number(1, 100)] = Field(1, description="How many of this die there are.")
    sides: Annotated[int, *_whole_number(2, 100)] = Field(6, description="How many sides this die has.")
    print_as: PrintAs = Field("stickers", description="Stickers for a blank die, or a paper cube to fold.")
    front: str = Field(
        "",
        description="The layout of the face. Left out, `default`; `picture` for a folder or a PDF; `die` for "
        "dice.",
    )
    back: str = Field(
        "",
        description="The layout of the back. `plain` is built in, and `default` repeats the face. Left out, "
        "no back.",
    )
    extra: bool = Field(
        False, description="Check it with the rest, but print it only when `--only` names it."
    )
    sheet: Scalars = Field(
        [], description="Which sheet of a workbook holds the cards, or a list of sheets. Left out, chosen."
    )
    encoding: str | None = Field(
        None, description="The card file's text encoding, such as `gbk` or `big5`. Left out, detected."
    )
    picture_bleed: PictureBleed = Field(
        "", description="The bleed that its finished pictures hold, such as `0` or `3mm`. Left out, guessed."
    )
    backs: Backs | None = Field(None, description="Which pages of its PDF file are backs. Left out, `none`.")
    count_column: str | None = Field(
        None, description="The column that holds the copies, or `none`. Left out, found by its heading."
    )
    id_column: str | None = Field(
        None,
        description="The column that holds each card's id, or `none` to make `id` an ordinary field. Left "
        "out, `id`.",
    )
    roles: Roles | None = Field(
        None,
        description="The column that plays each role, as in `{title: Karta, hidden: [notes]}`. Left out, its "
        "layout's roles, and the headings.",
    )
    rows: Literal["cards", "all"] | None = Field(
        None,
        description="`cards` leaves out a table's section titles and placeholders, and `all` prints every "
        "row. Left out, every row, with a warning.",
    )
    computed: dict[str, Formula] = Field({}, description="More fields, each given by an expression.")
    source: str | None = Field(
        None, description="The https address from which `pull` downloads the card file."
    )
    box: BoxSpec | None = Field(None, description="Makes the component a tuck box.")
    ignore: Scalars = Field([], description="The codes of warnings to silence for this component.")

    @property
    def files(self) -> list[str]:
        """Return the names of its card files."""
        if isinstance(self.cards, str):
            return [self.cards]
        named = self.cards or []
        are_files = all(isinstance(name, str) for name in named) and any("." in name for name in named)
        return list(named) if are_files else []
