"""What `game.yaml` may say."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.fonts import FontFamily
from pnpgen.model.printing import PrintSettings
from pnpgen.model.spec import SCALARS_SCHEMA, Scalars, Spec, Translatable, parsed, scalars
from pnpgen.model.styles import NamedStyle
from pnpgen.model.text_style import GameTextStyle

if TYPE_CHECKING:
    from pnpgen.model import game_parts as parts

FORMAT = 1
"""The newest game file format that this version reads."""

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


def _languages(raw: Any) -> list[str]:
    codes = scalars(raw)
    for code in codes:
        if not _LANGUAGE.fullmatch(code):
            hint = "write codes in lower case, as in languages: [zh, en]"
            raise Problem("language", f'"{code}" is not a language code', hint)
    return list(dict.fromkeys(codes))


Languages = Annotated[list[str], parsed(_languages), WithJsonSchema(SCALARS_SCHEMA)]


class GameFile(Spec):
    """A game: its components, what the rulebook says of them, and how it is set up and printed."""

    format: int = Field(FORMAT, description="The version of this file's format.")
    title: Translatable = Field("", description="The game's name; its folder's name if left out.")
    languages: Languages = Field([], description="Language codes; the first is the default.")
    credits: Translatable = Field("", description="Who made the game; printed on the contents page.")
    ignore: Scalars = Field([], description="The codes of warnings to silence in the whole game.")
    fonts: dict[str, FontFamily] = Field({}, description="The game's own font families, by name.")
    styles: dict[str, NamedStyle] = Field({}, description="Styles for words in card text, by name.")
    text_style: GameTextStyle = Field(
        default_factory=GameTextStyle.model_construct, description="Curly quotes, hyphenation and tables."
    )
    terms: "dict[str, parts.Term]" = Field(
        {}, description="Keywords, numbers and reminders for card text, by name."
    )
    rulebook: Translatable = Field("", description="A Markdown file, or one for each language.")
    rulebook_style: "parts.RulebookStyle | None" = Field(
        None, description="Its columns, cover, page and type."
    )
    print: PrintSettings = Field(
        default_factory=PrintSettings.model_construct, description="Defaults for printing."
    )
    components: dict[str, ComponentSpec] = Field({}, description="The decks, tokens and boxes, by id.")
    rules: "list[parts.Rule]" = Field([], description="What the rulebook says that the box holds.")
    setups: "dict[str, parts.Setup]" = Field({}, description="The ways to set the game up, by name.")
    procedures: "dict[str, parts.Procedure]" = Field({}, description="Steps that setups share, by name.")
    editions: "dict[str, parts.EditionSpec]" = Field(
        {}, description="Parts that are printed by themselves, by id."
    )

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """Import the parts that a lone card file never has. pydantic calls this when it first needs them."""
        from pnpgen.model import game_parts

        options["_types_namespace"] = {"parts": game_parts}
        return super().model_rebuild(**options)

    @property
    def reads_braces(self) -> bool:
        """Tell whether braces in card text name terms and styles. Otherwise they print as typed."""
        return bool(self.terms or self.styles)
