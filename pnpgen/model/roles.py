"""A layout's `roles`: which field is the cost, which the type, and so on, where the headings do not say."""

from pydantic import Field

from pnpgen.model.spec import Scalars, Spec


class Roles(Spec):
    """The field that plays each part of a card, or `none`. Of several, the first that the cards have."""

    title: Scalars = Field([], description="The card's name.")
    subtitle: Scalars = Field([], description="A line that opens the text.")
    cost: Scalars = Field([], description="The value in the top corner.")
    type: Scalars = Field([], description="The kind of card, which decides its colour.")
    art: Scalars = Field([], description="The name of its picture.")
    rules: Scalars = Field([], description="Its main text.")
    flavour: Scalars = Field([], description="Text in italics, under the rest.")
    attack: Scalars = Field([], description="The value beside a sword.")
    defence: Scalars = Field([], description="The value beside a shield.")
    health: Scalars = Field([], description="The value beside a heart.")
    footer: Scalars = Field([], description="Fields in small print at the foot, such as the artist.")
    hidden: Scalars = Field([], description="Fields that are not printed, and that a gallery leaves out.")
