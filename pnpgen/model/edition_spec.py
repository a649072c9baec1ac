"""What an edition may say in `game.yaml`."""

from pydantic import Field

from pnpgen.model.card_filter import Where
from pnpgen.model.rules import Rule
from pnpgen.model.spec import Scalars, Spec, Translatable


class EditionSpec(Spec):
    """A part of the game that is printed by itself, such as a base game, an expansion or a demo."""

    title: Translatable = Field("", description="The edition's name in print; its id if left out.")
    components: Scalars | None = Field(None, description="Only these components. Left out, all of them.")
    where: Where | None = Field(
        None, description="Only these cards. A component that lacks the field is taken whole."
    )
    needs: Scalars = Field([], description="The editions that it is played with. They are not printed.")
    rules: list[Rule] = Field([], description="What the rulebook says that this edition's box holds.")
    setups: Scalars | None = Field(None, description="The setups that must work with it. Left out, all.")
    rulebook: Translatable | None = Field(
        None, description="Its own Markdown file, or none. Left out, the game's rulebook."
    )
