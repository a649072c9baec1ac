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

    format: int = Field(
        FORMAT, description="The version of this file's format. A newer one than pnpgen knows is refused."
    )
    title: Translatable = Field("", description="The game's name. Left out, its folder's name.")
    languages: Languages = Field(
        [],
        description="Language codes, such as `[zh, en]`. The first is the default. Left out, those that the "
        "texts use.",
    )
    credits: Translatable = Field("", description="Who made the game; printed on the contents page.")
    ignore: Scalars = Field([], description="The codes of warnings to silence in the whole game.")
    fonts: dict[str, FontFamily] = Field(
        {}, description="The game's own font families, by name. Left out, the bundled fonts."
    )
    styles: dict[str, NamedStyle] = Field({}, description="Styles for words in card text, by name.")
    text_style: GameTextStyle = Field(
        default_factory=GameTextStyle.model_construct,
        description="Curly quotes, hyphenation and tables, for every layout and the rulebook. Left out, all "
        "three are off.",
    )
    terms: "dict[str, parts.Term]" = Field(
        {}, description="Keywords, numbers and reminders for card text, by name."
    )
    rulebook: Translatable = Field("", description="The rules, as a Markdown file.")
    rulebook_style: "parts.RulebookStyle | None" = Field(
        None, description="The rulebook's columns, cover, page and type. Left out, one column on white."
    )
    print: PrintSettings = Field(
        default_factory=PrintSettings.model_construct, description="Defaults for the options of `build`."
    )
    components: dict[str, ComponentSpec] = Field(
        {}, description="The decks, tokens, dice, boards and boxes, by id. A game needs at least one."
    )
    rules: "list[parts.Rule]" = Field([], description="What the rulebook says that the box holds.")
    setups: "dict[str, parts.Setup]" = Field({}, description="The ways to set the game up, by name.")
    procedures: "dict[str, parts.Procedure]" = Field({}, description="Steps that setups share, by name.")
    editions: "dict[str, parts.EditionSpec]" = Field(
        {}, description="A base game, an expansion or a demo, each printed by itself, by id."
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
