"""What the Design tab asks. It names a card, a side and an element, and never a file."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from pnpgen.core import limits
from pnpgen.edit.layout_elements import NewKind
from pnpgen.graphics.units import LONGEST
from pnpgen.model.layout import ElementPath

_Points = Annotated[float, Field(ge=-LONGEST, le=LONGEST)]
_Key = Annotated[tuple[str, ...], Field(min_length=1, max_length=3)]


class _OnElement(BaseModel):
    path: ElementPath
    replaces: list[str] = []
    """The expressions that the page has shown, and that the designer has chosen to replace."""


class SetValues(_OnElement):
    do: Literal["set"]
    values: list[tuple[_Key, str | None]]
    """A value of None takes the file's own value away."""


class Place(_OnElement):
    do: Literal["place"]
    box: tuple[_Points, _Points, _Points, _Points]
    turn: int = 0
    """Which of the times that the element is drawn the box is for."""


class Follow(_OnElement):
    do: Literal["follow"]
    key: _Key
    field: str
    otherwise: Annotated[str, StringConstraints(pattern=r"^[#\w %]+$")]


class Move(_OnElement):
    do: Literal["move"]
    index: int


class Rename(_OnElement):
    do: Literal["rename"]
    name: Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]


class Rearrange(_OnElement):
    do: Literal["remove", "duplicate", "free", "plain"]


class Add(BaseModel):
    do: Literal["add"]
    kind: NewKind
    field: str = ""
    content: str = ""
    """What it shows if no field does. For a picture, a blank means whichever each card is given."""


class NewLayout(BaseModel):
    do: Literal["blank", "own"]
    """`own` gives this side of the deck a layout of its own, which extends the one that it shares."""


LayoutEdit = Annotated[
    SetValues | Place | Follow | Move | Rename | Rearrange | Add | NewLayout, Field(discriminator="do")
]


class FaceAsked(BaseModel):
    key: str
    side: Literal["front", "back"] = "front"
    lang: str = ""


class EditAsked(FaceAsked):
    version: str
    """Of the layout's elements, as the page last saw them."""
    edit: LayoutEdit
    run: str = ""
    """Edits that follow each other and have the same run are one step of Undo."""


class StrainAsked(FaceAsked):
    version: str = ""
    edit: LayoutEdit | None = None
