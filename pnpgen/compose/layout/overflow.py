"""Saying how far something is from fitting, and what to do."""

from pathlib import Path

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout.nodes import DrawContext, ElementNode
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.units import MM
from pnpgen.resources import is_built_in


def excess(points: float) -> str:
    return f"{max(points / MM, 0.1):.1f} mm"


def overflow_findings(node: ElementNode, message: str, context: DrawContext, cure: str = "") -> Findings:
    """Report that a node does not fit, unless a row or column round it has been reported already.

    `cure` is added to the hint.
    """
    if context.overfull:
        return ()
    origin = node.element.origin
    built_in = is_built_in(origin.at.file)
    room = "use a larger size of card" if built_in else f"give it more room at {origin.at}"
    if built_in and Path(origin.at.file).stem == "classic" and node.element.spec.id == "body":
        room += "; to go on overleaf, give the card a back_layout of classic-continued"
    return make_findings("error", Problem("overflow", message, f"shorten the text, or {room}{cure}"), origin)
