"""A layout as evaluated for one card: a tree of plain values, with no conditions, repeats or expressions."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.elements.text import PreparedText, TextStyle
from pnpgen.compose.findings import Findings
from pnpgen.compose.scope.compiled import CompiledElement
from pnpgen.graphics.frames import Frame


class Drawn(NamedTuple):
    frame: Frame
    findings: Findings


@dataclass(slots=True, eq=False)
class Node:
    """One element to draw. `values` holds its keys other than the text style, and is shared by nodes."""

    element: CompiledElement
    kind: str
    values: dict[str, Any]
    style: TextStyle
    children: tuple["Node", ...] = ()
    text: PreparedText | None = None
    drawing: Drawing | None = None
    mask: Drawing | None = None
    fingerprint: str = ""
    sizes: dict[tuple[float, float | None, float], tuple[float, float]] = field(default_factory=dict)
    """Its natural size in each room. Without them, nested rows and columns take exponential time."""
    drawn: dict[Hashable, Drawn] | None = None
    """What it drew in each box so far; None unless other cards may share it."""
