"""How a game is laid out on paper."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.pieces import MAX_BLEED
from pnpgen.graphics.units import INCH, MM, PAPER_SIZES, Size, millimetres, parse_length, parse_size
from pnpgen.model.spec import Spec, parsed, scalar

Sides = Literal["single", "duplex", "duplex-short", "fold"]
Marks = Literal["corners", "lines", "outlines", "none"]
Cutter = Literal["silhouette", "cricut", "laser", "none"]

HOME_MARGIN = INCH / 4  # home printers reach this near to the paper's edge


def _up_to(name: str, most: float) -> Any:
    def read(raw: Any) -> float:
        length = parse_length(scalar(raw))
        if not 0 <= length <= most:
            raise Problem("length", f'the {name} "{raw}" is out of range', f"use 0 to {millimetres(most)}")
        return length

    return parsed(read)


_LENGTH = WithJsonSchema({"type": ["string", "number"]})
Paper = Annotated[
    Size,
    parsed(lambda raw: parse_size(scalar(raw), PAPER_SIZES)),
    WithJsonSchema({"type": "string", "examples": [*PAPER_SIZES, "200x300mm"]}),
]
Margin = Annotated[float, _up_to("margin", 100 * MM), _LENGTH]
Gap = Annotated[float, _up_to("gap", 100 * MM), _LENGTH]
Bleed = Annotated[float, _up_to("bleed", MAX_BLEED), _LENGTH]


class PrintSettings(Spec):
    """The `print` section of a game file, whose keys the options of `build` override."""

    lang: str | None = Field(
        None,
        description="The language to print. Labels and the contents page are in Chinese for `zh`, and "
        "otherwise in English. Left out, the game's first.",
    )
    paper: Paper = Field(
        default_factory=lambda: PAPER_SIZES["a4"],
        description="`a4`, `letter`, `a2`, `a3`, `a5`, `a6`, `legal`, `tabloid`, or a size such as "
        "`200x300mm`. `297x210mm` gives landscape pages. Left out, `a4`.",
    )
    sides: Sides | None = Field(
        None,
        description="Fronts only, both sides flipped on the long or the short edge, or backs across a fold. "
        "With no backs to print, it is always `single`. Left out, `duplex`.",
    )
    margin: Margin = Field(
        default_factory=lambda: HOME_MARGIN,
        description="How far ink stays from the paper's edge, but for a rulebook's background. Left out, "
        "`6.35mm`.",
    )
    gap: Gap | None = Field(
        None, description="The space between pieces. Left out, cards share cut lines unless `bleed` is set."
    )
    bleed: Bleed | None = Field(
        None,
        description="How far each piece's colour runs past its cut line, up to `10mm`. Left out, cards bleed "
        "only where no other card touches them.",
    )
    marks: Marks = Field("corners", description="How the cuts are marked.")
    cutter: Cutter = Field(
        "none", description="The machine to lay the sheets out for, and write cut files for."
    )
    contents: bool = Field(
        True,
        description="Open with a page of components, instructions and `credits`, which runs on to more pages "
        "if it must. A lone card file, `--only` and `--changed` have none.",
    )
    mix: bool = Field(True, description="Let components fill each other's part-empty sheets.")
    tokens_apart: bool = Field(False, description="Keep tokens on sheets of their own, for thicker card.")
    split: bool = Field(
        False, description="Also write fronts and backs as separate files, for feeding by hand."
    )
    low_ink: bool = Field(False, description="Turn fills into outlines and make light text dark.")
    booklet: bool = Field(False, description="Print the rulebook two pages to a side, to fold as a booklet.")
    stamp: bool = Field(
        False,
        description="Print a small code on each card's front, which tells a stale card from a fresh one.",
    )
