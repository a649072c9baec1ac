"""What an edition may say in `game.yaml`."""

from pydantic import Field

from pnpgen.model.card_filter import Where
from pnpgen.model.rules import Rule
from pnpgen.model.spec import Scalars, Spec, Translatable


class EditionSpec(Spec):
    """A part of the game that is printed by itself, such as a base game, an expansion or a demo."""

    title: Translatable = Field(
        "", description="Follows the game's title on the contents page and in the rulebook. Left out, its id."
    )
    components: Scalars | None = Field(None, description="Only these components. Left out, all of them.")
    where: Where | None = Field(
        None,
        description="Only these cards. A component that lacks the field is taken whole. Left out, all of "
        "them.",
    )
    needs: Scalars = Field(
        [],
        description="The editions that it is played with. Their cards count for references and setups, and "
        "are not printed. Left out, it stands alone.",
    )
    rules: list[Rule] = Field(
        [],
        description="Rules about this edition's own cards. Those at the top of the file are about the whole "
        "game.",
    )
    setups: Scalars | None = Field(
        None, description="The setups that must work with it; `[]` is none. Left out, every setup."
    )
    rulebook: Translatable | None = Field(
        None, description="Its own Markdown file, or `none`. Left out, the game's rulebook."
    )
