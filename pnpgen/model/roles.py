"""The `roles` of a layout or a component: which field is the cost, which the type, and so on."""

from pydantic import Field

from pnpgen.model.spec import Scalars, Spec

SEVERAL = ("footer", "hidden")
"""The roles that take more than one field."""


class Roles(Spec):
    """The field that plays each part of a card, or `none`. Of several, the first that the cards have."""

    title: Scalars = Field([], description="The card's name, at the top.")
    subtitle: Scalars = Field([], description="A line in bold that opens the text.")
    cost: Scalars = Field([], description="The value in the top corner.")
    type: Scalars = Field([], description="The kind of card, under the art. It decides the card's colour.")
    colour: Scalars = Field(
        [], description="The card's own colour, such as `#2a8a3a`, in place of its type's."
    )
    art: Scalars = Field(
        [],
        description="The name of its picture, which is cropped to the window. A card with none shows its "
        "type's emblem, and any words in the field as a caption.",
    )
    rules: Scalars = Field(
        [], description="Its main text. In a deck with no title it is the longest field, under any heading."
    )
    flavour: Scalars = Field([], description="Text in italics, under the rest.")
    attack: Scalars = Field([], description="The value at the foot, beside a sword.")
    defence: Scalars = Field([], description="The value at the foot, beside a shield.")
    health: Scalars = Field([], description="The value at the foot, beside a heart.")
    footer: Scalars = Field([], description="Fields in small print in the border, such as the artist.")
    hidden: Scalars = Field([], description="Fields that are not printed, and that a gallery leaves out.")

    @property
    def stated(self) -> dict[str, list[str]]:
        """The names that are given for each role that has any."""
        return {role: names for role, names in self if names}
