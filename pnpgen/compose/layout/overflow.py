"""Saying how far something is from fitting, and what to do."""

from pathlib import Path

from pnpgen.compose.elements.nodes import Node
from pnpgen.core.diagnostics import Problem, plural
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM
from pnpgen.resources import is_built_in
from pnpgen.text.lines import Block


def excess(points: float) -> str:
    return f"{max(points / MM, 0.1):.1f} mm"


def overflow(node: Node, message: str) -> Problem:
    origin = node.element.origin
    built_in = is_built_in(origin.at.file)
    room = "use a larger size of card" if built_in else f"give it more room at {origin.at}"
    if built_in and Path(origin.at.file).stem == "classic" and node.element.spec.id == "body":
        room += "; to go on overleaf, give the card a back_layout of classic-continued"
    return Problem("overflow", message, f"shorten the text, or {room}")


def text_overflow(node: Node, block: Block, room: Box) -> str:
    assert node.text is not None
    widest = max(block.lines, key=lambda line: line.width)
    if block.width > room.width + 0.05:
        word = node.text.shaped.text[widest.start : widest.end]
        reason = f'"{word[:40]}" is {excess(block.width - room.width)} too wide'
    elif len(block.lines) > node.values.get("lines", len(block.lines)):
        reason = f"it takes {len(block.lines)} lines, and may have {node.values['lines']:g}"
    else:
        reason = f"at {plural(len(block.lines), 'line')} it is {excess(block.height - room.height)} too high"
    return f"{node.element.origin.label} does not fit, even at {block.size:g}pt: {reason}"
