"""A named style, which card text applies with `[some words]{name}`."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.colours import parse_colour
from pnpgen.graphics.units import Length, parse_relative
from pnpgen.model.fonts import FeatureList
from pnpgen.model.settings import type_size
from pnpgen.model.spec import Spec, parsed, scalar


def _size(raw: Any) -> Length:
    size = parse_relative(scalar(raw))
    if not size.share:
        return Length(type_size(raw))
    if size.points or not 0.1 <= size.share <= 10:
        raise Problem("length", f'the text size "{raw}" is not a percentage from 10% to 1000%')
    return size


_TEXT = WithJsonSchema({"type": "string"})
TextColour = Annotated[Any, parsed(lambda raw: parse_colour(scalar(raw))), _TEXT]
RelativeSize = Annotated[Any, parsed(_size), _TEXT]


class NamedStyle(Spec):
    """How some words differ from the text round them. What is left out stays as it is there."""

    color: TextColour = Field(None, description="The colour of the words and their icons.")
    font: str | None = Field(None, description="A family from the game's fonts, a file or an installed font.")
    size: RelativeSize = Field(
        None,
        description="A size such as `12pt`, or a percentage of the text round the words. It shrinks with "
        "that "
        "text, though not below the text's `min_size`. A line grows to hold larger words.",
    )
    bold: bool | None = Field(None, description="Set the words in bold.")
    italic: bool | None = Field(None, description="Set the words in italics.")
    underline: bool | None = Field(None, description="Underline the words.")
    small_caps: bool | None = Field(
        None,
        description="Set lower-case letters as small capitals: the font's own if it has them, and otherwise "
        "smaller capitals.",
    )
    features: FeatureList = Field((), description="OpenType features, such as `[lnum, -liga]`.")
