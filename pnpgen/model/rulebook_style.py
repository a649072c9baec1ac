"""How a rulebook's pages are designed."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.units import Length, parse_relative
from pnpgen.model.settings import type_size
from pnpgen.model.spec import Spec, parsed, scalar
from pnpgen.model.styles import TextColour


def _columns(raw: Any) -> int:
    if scalar(raw) not in ("1", "2"):
        raise Problem("value", f'a rulebook has 1 or 2 columns, not "{raw}"')
    return int(raw)


def _margins(raw: Any) -> tuple[Length, ...]:
    parts = [*map(parse_relative, scalar(raw).split())]
    if len(parts) not in (1, 2, 4) or any(min(part) < 0 for part in parts):
        raise Problem("length", f'"{raw}" should be one, two or four lengths, none of them negative')
    return tuple((parts * 4)[:4])


_TEXT = WithJsonSchema({"type": "string"})
Margins = Annotated[Any, parsed(_margins), _TEXT]
TextSize = Annotated[float | None, parsed(lambda raw: type_size(scalar(raw))), _TEXT]


class RulebookStyle(Spec):
    """The `rulebook_style` section of a game file. Headings follow the named style `heading`."""

    columns: Annotated[int, parsed(_columns), WithJsonSchema({"enum": [1, 2]})] = Field(
        1, description="How many columns of text a page has. Text that is under 97 mm wide stays in one."
    )
    cover: str = Field("", description="The layout of the first page.")
    page: str = Field(
        "", description="The layout that lies behind the text of every other page. Left out, white."
    )
    margin: Margins = Field(
        None,
        description="Room round the text: one length, two (top and bottom, sides), or four (top, outer, "
        "bottom, inner). A percentage is of the page's width. No side is less than the print "
        "`margin`. Left out, `8.5% 10.5%`, or `8.5% 8%` for two columns.",
    )
    font: str = Field(
        "",
        description="The text's family from the game's fonts, a file or an installed font. Left out, the "
        "default font.",
    )
    size: TextSize = Field(None, description="The text's size. Left out, it suits the page.")
    color: TextColour = Field(
        None,
        description="The text's colour. Captions, rules and the footer are paler shades of it. Left out, "
        "near "
        "black, or near white on a dark page.",
    )
    smart_quotes: bool | None = Field(
        None, description="Curl quotes. Left out, as in the game's `text_style`."
    )
    hyphenate: bool | None = Field(
        None, description="Hyphenate words. Left out, as in the game's `text_style`."
    )
