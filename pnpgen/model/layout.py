"""Layouts: what a layout file may say, and a layout with its parents merged in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from pnpgen.core.diagnostics import Problem
from pnpgen.model import settings as read
from pnpgen.model.layout_keys import (
    Anything,
    Color,
    Extent,
    Key,
    Length,
    OptionalColor,
    Paint,
    Relative,
    Switch,
    Text,
)
from pnpgen.model.roles import Roles
from pnpgen.model.settings import OneOf, key, kind
from pnpgen.model.spec import Points, Scalars, Spec
from pnpgen.model.text_style import Style

LAYOUT_FORMAT = 1

SHAPES = ("rect", "ellipse", "line", "polygon", "hexagon", "star", "path", "outline")
MASK_SHAPES = tuple([shape for shape in SHAPES if shape != "line"])


@dataclass(frozen=True)
class KindKey:
    """Marks a key of `Element` as a kind of element.

    `takes` lists the keys that it accepts, out of those that only some kinds do. A key that no kind lists is
    accepted by all.
    """

    takes: tuple[str, ...] = ()
    holds_elements: bool = False


_ALIGNING = ("align", "valign")
_TEXT_KEYS = (*Style.model_fields, *_ALIGNING, "padding", "lines", "halo")
_PICTURE_KEYS = ("color", "size", *_ALIGNING, "padding", "fit", "zoom", "flip", "tint", "turn")
_GROUP_KEYS = (*Style.model_fields, "padding", "clip")
_FLOW_KEYS = (*_GROUP_KEYS, *_ALIGNING, "gap")
_GRID_KEYS = (*_GROUP_KEYS, *_ALIGNING, "columns", "rows", "cells", "data")


def _name_the_kinds(schema: dict[str, Any]) -> None:
    schema["description"] = f"One thing on a face, with one of the keys {', '.join(KINDS)}."


class Element(Style):
    """An element is one thing on a face. It has exactly one of the keys that are marked with `KindKey`."""

    model_config = ConfigDict(json_schema_extra=_name_the_kinds)

    id: str | None = key(
        "A name for messages, and by which a layout that extends this one can change the element."
    )

    text: Annotated[Text, KindKey(_TEXT_KEYS)] = key(
        "Text, with `{{ field }}` where a card's value goes. Blank text draws nothing and takes no room."
    )
    shape: Annotated[Key, *kind(OneOf(*SHAPES)), KindKey()] = key(
        "A shape that fills the element's box: `rect`, `ellipse`, `line` (top left to bottom "
        "right; level if it has no height), `polygon`, `hexagon`, `star`, `path`, or `outline`, "
        "which is the shape of the piece itself."
    )
    image: Annotated[Text, KindKey((*_PICTURE_KEYS, "picture_bleed"))] = key(
        "A picture or a page of a PDF, named from the game's folder or the layout's; or a card of "
        "the game, as `card:deck/id`. A blank name draws nothing."
    )
    icon: Annotated[Text, KindKey(_PICTURE_KEYS)] = key(
        "A picture from an `icons` folder, by its name without the ending. A blank name draws nothing."
    )
    qr: Annotated[Text, KindKey(("color", "padding"))] = key(
        "A QR code of this text, such as a web address. Blank text draws nothing."
    )
    group: Annotated[list["Element"] | None, KindKey(_GROUP_KEYS, holds_elements=True)] = key(
        "Elements placed within this one's box."
    )
    row: Annotated[list["Element"] | None, KindKey((*_FLOW_KEYS, "wrap"), holds_elements=True)] = key(
        "Elements set side by side."
    )
    column: Annotated[list["Element"] | None, KindKey(_FLOW_KEYS, holds_elements=True)] = key(
        "Elements set one under another."
    )
    grid: Annotated[list["Element"] | None, KindKey(_GRID_KEYS, holds_elements=True)] = key(
        "Elements drawn in each cell of a grid, which they read as `cell`."
    )
    use: Annotated[str | None, KindKey(_GROUP_KEYS)] = key(
        "Another layout, drawn within this element's box. The element's `vars` override that layout's."
    )

    condition: Annotated[Key, *read.switch(read.holds)] = key(
        'Draw the element only when this is true, as in `"{{ cost > 0 }}"`. A field that is blank, 0, `no`, '
        "`false` or `否` is false. Any other text is true, and so is all text that an expression makes.",
        alias="if",
    )
    repeat: Annotated[Key, *kind(read.anything, {})] = key(
        "A number, a list or a mapping: draw the element once for each. `if` is tested on every turn."
    )
    item_name: str = Field("item", alias="as", description="What a repeat calls its item.")
    vars: dict[str, Anything] = Field(
        {}, description="Named values for this element and those inside it, evaluated in order."
    )
    ignore: Scalars = Field([], description="The codes of warnings to silence, here and inside it.")
    remove: bool = Field(False, description="Take away the parent layout's element with this id.")
    before: str | None = key(
        "Put this new element just before the parent layout's element with that id, in the same container."
    )
    order: Scalars = Field(
        [],
        description="The ids of elements to move to the end of this container, in that order, from wherever "
        "they are. One that leaves a row or column then needs an `x` and a `y`.",
    )

    x: Relative = key("The distance from the left of the face, or of the group that it is in.")
    y: Relative = key("The distance from the top.")
    right: Relative = key("The distance from the right.")
    bottom: Relative = key("The distance from the bottom.")
    inset: Relative = key("The distance from every side that is not given otherwise.")
    width: Extent = key("Its width; `fit` is that of its content. Left out, it reaches to the far side.")
    height: Extent = key("Its height; `fit` is that of its content. Left out, it reaches to the far side.")
    anchor: Annotated[Key, *kind(OneOf("corner", "center"))] = key(
        "With `center`, `x` and `y` give its centre, and each is the middle if left out. Left out, `corner`."
    )
    grow: Annotated[Key, *kind(read.number(0))] = key("Its share of the spare room in a row or column.")
    rotate: Annotated[Key, *kind(read.number())] = key("Degrees clockwise, about its centre.")
    opacity: Annotated[Key, *kind(read.number(0, 1))] = key("From 0, unseen, to 1.")
    bleed: Switch = key("Carry the sides that touch the cut line on past it.")

    fill: Paint = key(
        "The colour of a shape, or of the box behind any other element. A gradient is written "
        "`white to gold`."
    )
    angle: Annotated[Key, *kind(read.number())] = key(
        "The way that a gradient runs, as in CSS: 0 is up, 90 right and 180 down. Left out, 180."
    )
    radial: Switch = key(
        "Let a gradient spread from the middle, or from `focus`, to the furthest sides of the box."
    )
    stroke: Color = key("The colour of the outline.")
    stroke_width: Length = key("The thickness of the outline. Left out, `0.5pt`.")
    dash: Annotated[Key, *kind(read.lengths)] = key("The lengths of a dash and a gap, such as `2mm 1mm`.")
    radius: Relative = key("How far the corners are rounded.")
    mask: Text = key("A shape, or a picture whose opaque parts let the element show.")
    shadow: OptionalColor = key(
        'The colour of a shadow cast by all that the element draws, such as `"#0008"`.'
    )
    shadow_offset: Annotated[Key, *kind(read.offset)] = key(
        "How far the shadow falls right and down: one length or two. `0` with a blur makes a "
        "glow. Left out, `0.4mm`."
    )
    shadow_blur: Annotated[Key, *kind(read.distance)] = key(
        "How far the shadow's edge fades each way. Left out, `0`, a sharp edge."
    )
    padding: Annotated[Key, *kind(read.sides)] = key(
        "Room inside the box: one length, two (down, across) or four (top, right, bottom, left)."
    )

    align: Annotated[Key, *kind(OneOf("left", "center", "right", "justify"))] = key(
        "Where content sits across."
    )
    valign: Annotated[Key, *kind(OneOf("top", "middle", "bottom", "justify"))] = key(
        "Where content sits down."
    )
    lines: Annotated[Key, *kind(read.number(1))] = key("The most lines that the text may take.")
    halo: Color = key("The colour of a rim round the letters and icons, for text on a picture.")
    gap: Length = key("The room between the elements of a row or column.")
    wrap: Switch = key("Let a row go on to further lines.")
    clip: Switch = key("Hide whatever reaches outside the box.")
    fit: Annotated[Key, *kind(OneOf("cover", "contain", "stretch"))] = key(
        "How a picture fills its box; `cover` crops it. Left out, `cover` for bitmaps, and "
        "`contain` for SVG files, icons and cards."
    )
    zoom: Annotated[Key, *kind(read.zoom)] = key(
        "How much larger than its `fit` a picture is drawn: `1.5` or `150%`. It is cropped to its box."
    )
    focus: Annotated[Key, *kind(read.focus)] = key(
        "The point of a picture, across and down, that is kept as near the middle as cropping "
        "allows: `50% 20%`. Or a gradient's centre."
    )
    flip: Annotated[Key, *kind(OneOf("none", "horizontal", "vertical", "both"))] = key("Mirror a picture.")
    tint: OptionalColor = key(
        "A colour for a picture's darkest parts, while white stays white; a picture with nothing "
        "dark takes it all over. It recolours a PNG icon, which `color` does not."
    )
    turn: Annotated[Key, *kind(OneOf("none", "left", "right"))] = key(
        "A quarter turn for a picture that lies sideways to its box. Others are left alone. Left out, `none`."
    )
    picture_bleed: Annotated[Key, *kind(read.picture_bleed)] = key(
        "The bleed that an image which fills the face holds, such as `0` or `3mm`. It marks the "
        "picture as a finished card, which is never enlarged to fill the bleed. Left out, "
        "guessed."
    )
    sides: Annotated[Key, *kind(read.number(3, 360))] = key(
        "A polygon's corners or a star's points. Left out, 6 corners or 5 points."
    )
    inner: Annotated[Key, *kind(read.number(0, 1))] = key("How far out a star's notches lie. Left out, 0.5.")
    path: Text = key("SVG path data, in which the box runs from 0 to 100 both ways: `M0 0 L100 50 L0 100 Z`.")
    columns: Annotated[Key, *kind(read.count)] = key(
        "How many cells a grid has across. Left out, it follows from `data`."
    )
    rows: Annotated[Key, *kind(read.count)] = key(
        "How many cells a grid has down. Left out, it follows from `data`."
    )
    cells: Annotated[Key, *kind(OneOf("square", "rect", "hex", "flat-hex", "track"))] = key(
        "The cells' shape. `rect` is stretched to fill the box; `hex` stands on a corner, with "
        "every second row shifted right; `flat-hex` has every second column shifted down; and "
        "`track` has cells only round the edge. Left out, `square`."
    )
    data: Annotated[Key, *kind(read.anything, {})] = key(
        "What is in the cells: lines of words, a list of rows, or one list that fills row after "
        'row. A component in braces, as in `"{{ places }}"`, gives its cards. '
        "More data than cells is an error."
    )

    @property
    def kind(self) -> str:
        return next(name for name in KINDS if name in self.model_fields_set)

    @property
    def children(self) -> list["Element"]:
        return next(filter(None, (getattr(self, name) for name in CONTAINERS)), [])

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def _check_keys(self) -> None:
        given = self.model_fields_set
        kinds = [name for name in KINDS if name in given]
        if len(kinds) > 1:
            message = f"an element cannot be both {kinds[0]} and {kinds[1]}"
            raise Problem("layout", message, "make two elements of it")
        if not kinds:
            hint = f"give it one of {', '.join(KINDS)}, or the id of an element in the layout it extends"
            element = f"the element {self.id!r}" if self.id else "the element"
            raise Problem("layout", f"{element} does not say what it is", hint)
        for name in sorted(given & _KEYS_OF_SOME_KINDS):
            if name not in KINDS[kinds[0]].takes:
                advice = "a shape's colours are fill and stroke" if name == "color" else None
                raise Problem("layout", f'"{name}" does nothing for {kinds[0]} elements', advice)
        for name in sorted(given & NEEDS.keys()):
            if given.isdisjoint(NEEDS[name]):
                raise Problem("layout", f'"{name}" does nothing without {" or ".join(NEEDS[name])}')
        if kinds == ["grid"]:
            if self.repeat:
                raise Problem("layout", "a grid cannot repeat", "put it in a group that does")
            self.item_name = self.item_name if "item_name" in given else "cell"
        for child in self.row or self.column or ():
            for name in sorted(child.model_fields_set & _PLACING):
                advice = "use gap and padding, or put the element in a group"
                raise Problem("layout", f'"{name}" does nothing in a {kinds[0]}', advice, child.at(name))


KINDS = {
    name: mark
    for name, field in Element.model_fields.items()
    for mark in field.metadata
    if isinstance(mark, KindKey)
}
CONTAINERS = tuple([name for name, mark in KINDS.items() if mark.holds_elements])

_KEYS_OF_SOME_KINDS = {name for mark in KINDS.values() for name in mark.takes}
_PLACING = {"x", "y", "right", "bottom", "inset", "anchor"}
NEEDS = {
    **dict.fromkeys(["sides", "inner", "path"], ("shape", "mask")),
    **dict.fromkeys(["angle", "radial"], ("fill",)),
    **dict.fromkeys(["shadow_offset", "shadow_blur"], ("shadow",)),
    "focus": ("image", "icon", "radial"),
}


ElementPath = tuple[int, ...]
"""An element's index in a layout's `elements`, and then in each container below, with parents merged in."""


def _with_paths(elements: list[Element], above: ElementPath) -> Iterator[tuple[ElementPath, Element]]:
    for index, element in enumerate(elements):
        yield (*above, index), element
        yield from _with_paths(element.children, (*above, index))


class LayoutFile(Spec):
    """How one side of a card or token looks."""

    format: int = Field(
        LAYOUT_FORMAT, description="The version of the layout format. A newer one is refused."
    )
    extends: str | None = key("A layout to start from. Elements with the same id are merged.")
    vars: dict[str, Anything] = Field(
        {},
        description="Named values: constants, tables, lists or expressions. Each is evaluated when it is "
        "first read.",
    )
    roles: Roles | None = key("Which field is the cost, the type and so on, for the built-in layouts.")
    style: Style | None = key("The text style that every element starts from.")
    background: Paint = key("A fill for the whole face and its bleed.")
    safe: Points | None = key(
        "How far inside the cut line text must stay. Left out, `3mm`, or `1mm` on tokens and standees."
    )
    elements: list[Element] = Field([], description="What is drawn, from back to front.")
    order: Scalars = Field([], description="The ids of elements to move to the end of `elements`, in order.")

    def by_path(self) -> dict[ElementPath, Element]:
        """Return every element, each container ahead of what it holds."""
        return dict(_with_paths(self.elements, ()))


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    spec: LayoutFile
    folders: tuple[str, ...]
    """The folders of this layout and its parents, such as `layouts/my-game`, where its pictures may lie."""
