"""A layout as evaluated for one card is a tree of nodes. Each kind of element subclasses `ElementNode`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.findings import Findings
from pnpgen.compose.scope.compiled import CompiledElement
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.text.prepared import PreparedText, TextStyle
from pnpgen.graphics.frames import Frame, Item
from pnpgen.graphics.geometry import IDENTITY, Box, Transform
from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import Size

if TYPE_CHECKING:
    from pnpgen.compose.text.tabled import TabledText

Resolved = tuple[tuple["ElementNode", ...], Findings]
Content = tuple[list[Item], Findings]


class Drawn(NamedTuple):
    frame: Frame
    findings: Findings


class DrawContext(NamedTuple):
    """A node inherits these values from the nodes round it."""

    scale: float = 1.0
    rotation: Transform = IDENTITY
    align: str = "start"
    clip: Box | None = None
    overfull: bool = False
    """A row or column round it has been reported as too full, which explains whatever is out of place."""
    alone: bool = False
    """Nothing else is drawn on the face."""


class Resolver(Protocol):
    """What a node may ask of the resolver, in `ElementNode.resolve`."""

    def resolve_all(self, elements: list[CompiledElement], scope: Scope, style: TextStyle) -> Resolved:
        """Evaluate some elements into nodes."""

    def is_component(self, name: str) -> bool:
        """Tell whether the game has a component of this id."""

    def prepare_text(self, node: "ElementNode", text: str) -> "PreparedText | TabledText":
        """Parse and shape a text in the node's style."""

    def open_picture(self, node: "ElementNode", key: str) -> tuple[Drawing | None, Findings]:
        """Read the picture that one of the node's keys names. It is None if it is blank or unreadable."""

    def count(self, element: CompiledElement, elements: int = 1) -> None:
        """Count so many elements towards the face's limit, and raise `Problem` if that is passed."""


class Drawer(Protocol):
    """What a node may ask of the drawer, in `ElementNode.draw`."""

    trim: Box
    cut: Cut
    finished_cards: bool
    """The cards' pictures come from a folder, and each is a whole card."""
    designed_size: Size | None
    """As in `Component`."""

    def draw_placed(self, placed: Iterable[tuple["ElementNode", Box]], context: DrawContext) -> Content:
        """Draw each node in the box that comes with it."""

    def draw_group(self, nodes: tuple["ElementNode", ...], parent: Box, context: DrawContext) -> Content:
        """Draw each node where its own keys place it within `parent`."""

    def with_bleed(self, box: Box, bleed: float) -> Box:
        """Extend the sides of a box that touch the cut, by `bleed`."""

    def check_safe_zone(self, node: "ElementNode", boxes: list[Box], context: DrawContext) -> Findings:
        """Report an error if any of the boxes is cut off, and a warning if one is too near the cut."""

    def check_on_face(self, node: "ElementNode", box: Box, context: DrawContext) -> Findings:
        """Warn if a node lies off the face, or runs off its edge when it must be seen whole."""


class ElementNode(ABC):
    """A node is one element to draw, with no conditions, repeats or expressions left in it.

    `values` holds its keys other than the text style. Nodes share that dictionary, so replace it and never
    change it. Cards share nodes too, so only `resolve` may change one.

    A kind implements the five abstract methods. The keys that any element may have (position, padding, fill,
    stroke, mask, shadow, rotate and opacity) are applied for it.
    """

    __slots__ = (
        "children",
        "drawn",
        "element",
        "fingerprint",
        "is_blank",
        "mask",
        "sizes",
        "style",
        "values",
    )

    content_keys: ClassVar[tuple[str, ...]] = ()
    """The fingerprint leaves out these keys as typed, because `describe` gives what they lead to."""

    keeps_natural_size: ClassVar[bool] = False
    """With an `aspect` and no width or height, it takes its natural size and does not fill its room."""
    rises_from_bottom: ClassVar[bool] = False
    """With `bottom` but no `y` or height, it is only as high as its content."""
    width_follows_row_height: ClassVar[bool] = False
    """In a row, its width is measured at the row's height."""
    fills_row_height: ClassVar[bool] = False
    """In a row, its box is as high as the row."""
    narrows_in_row: ClassVar[bool] = False
    """In a row that is too full, it may be made narrower and wrap."""

    is_outline: ClassVar[bool] = False
    """Its fill and stroke are all that it draws, so they are painted even when it names neither."""
    is_picture: ClassVar[bool] = False
    """It may cover its whole box, so its stroke is drawn over it, and enough of it must be in view."""
    is_artwork: ClassVar[bool] = False
    """A label must not hide it, and when it is alone on a face it is taken for a finished card."""
    must_be_whole: ClassVar[bool] = False
    """`Drawer.check_on_face` warns if any of it runs off the edge."""
    may_be_label: ClassVar[bool] = False
    """It gets a warning if it lacks a height, and its fill runs on far below its content."""

    def __init__(self, element: CompiledElement, values: dict[str, Any], style: TextStyle) -> None:
        self.element = element
        self.values = values
        self.style = style
        self.children: tuple[ElementNode, ...] = ()
        self.mask: Drawing | None = None
        self.fingerprint = ""
        self.is_blank = False
        """`resolve` sets this if there is nothing to draw. The node is then dropped, and takes no room."""
        self.sizes: dict[tuple[float, float | None, float], tuple[float, float]] = {}
        """Its natural size in each room. Without them, nested rows and columns take exponential time."""
        self.drawn: dict[Hashable, Drawn] | None = None
        """What it drew in each box so far; None unless other cards may share it."""

    @abstractmethod
    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        """Work out the content from `values`. Raise `Problem` for a value that cannot be drawn."""

    @abstractmethod
    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        """Return the width and height that the content asks for, in points and without padding.

        `width` is the most that it can have, and `height` is None unless it is settled. `scale` is the factor
        by which a row or column is shrinking its text.
        """

    @abstractmethod
    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        """Draw the content in `room`, which is the node's box less its padding."""

    def drawings(self) -> Iterable[Drawing]:
        """Return the pictures and icons that its content draws, so that their makers can be credited."""
        return ()

    @abstractmethod
    def describe(self) -> str:
        """Describe, for the fingerprint, whatever is drawn that `values` and the style do not say."""

    @staticmethod
    @abstractmethod
    def style_used(style: TextStyle) -> TextStyle:
        """Return the part of the text style that changes how this kind looks, for the fingerprint."""

    @property
    def aspect(self) -> float | None:
        """Return the width over the height if the content keeps its proportions, and otherwise None."""
        return None

    @property
    def fingerprinted_as(self) -> str:
        """Return the name that the fingerprint gives this kind."""
        return self.element.kind
