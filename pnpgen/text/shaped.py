"""Text that has been shaped and measured. Widths are in ems, so one shaping serves every size."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Colour
from pnpgen.graphics.typeface import Cluster
from pnpgen.text.glyphs import Font

ICON_HEIGHT = 1.1
ICON_MARGIN = 0.06
BLANK_HALF = 0.5  # the empty part of a full-width punctuation mark

OPENING = "（［｛〈《「『【〔〖“‘"
CLOSING = "）］｝〉》」』】〕〗、。，．：；！？”’"


class Look(NamedTuple):
    """How a segment differs from the whole text. Lengths are in ems of the whole text."""

    size: float = 1.0
    """The size of its span."""
    scale: float = 1.0
    """The size of its glyphs, which is less for a superscript or for imitated small capitals."""
    rise: float = 0.0
    colour: Colour | None = None
    underline: bool = False
    icon: str = ""
    number: "ShapedText | None" = None
    """What is printed on the icon."""


PLAIN = Look()

Segment = tuple[int, int, Font | None, Look]
"""The characters from a start to an end: text in a font, or one icon, or nothing to draw."""


class Hyphen(NamedTuple):
    """What ends a line that breaks inside a word."""

    font: Font
    look: Look
    cluster: Cluster

    @property
    def width(self) -> float:
        return self.cluster.advance * self.look.scale


@dataclass(slots=True)
class ShapedText:
    """Shaped text, in which character i starts at `edges[i]`, after the extra space `shifts[i]`.

    Characters count in reading order. A cluster and its whole width belong to its first character.
    """

    text: str = ""
    classes: str = ""
    segments: list[Segment] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)
    widths: list[float] = field(default_factory=list)
    shifts: dict[int, float] = field(default_factory=dict)
    edges: list[float] = field(default_factory=list)
    plain: bool = True
    """It all runs left to right, and has no marks, joiners, soft hyphens, icons or span styles."""
    scales: list[float] | None = None
    """The size of each character's span, as a factor, if a span has a size of its own."""
    levels: list[int] | None = None
    """Each character's bidi level, if any runs right to left."""
    rtl_paragraphs: frozenset[int] = frozenset()
    """Where each right-to-left paragraph starts."""
    hyphens: dict[int, Hyphen] | None = None
    """The hyphen to draw at each place where a word may break, by the position of the word's rest."""
    hyphenates: bool = False
    """Hyphenation was asked for, so `hyphens` has more places than the soft hyphens that were typed."""
    compact: "Callable[[], ShapedText] | None" = None
    """The same text without kerning, ligatures, hanging indents or whole Korean words; None if this is that.

    Any of those may cost a line, so they are given up before the text is said not to fit.
    """
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def blank_half(self, position: int, marks: str) -> float:
        """Return the empty half of the character at `position`, if it is one of `marks` at full width."""
        if self.text[position] not in marks:
            return 0.0
        scale = self.scales[position] if self.scales else 1.0
        return BLANK_HALF * scale if self.widths[position] > 0.95 * scale else 0.0
