"""A page's text without the cards in its pictures, which may be many thousands of marks."""

from collections.abc import Iterator
from dataclasses import replace

from pnpgen.graphics.frames import Frame, Origin

_GAP = Origin("shape", "a card's element")


def without_cards(frame: Frame, file: str, taken: list[Frame]) -> Frame:
    """Copy a frame, with gaps for whatever does not come from the rulebook's `file`. That goes in `taken`."""
    if frame.origin is None:
        items = (without_cards(one, file, taken) if isinstance(one, Frame) else one for one in frame.items)
        return replace(frame, items=tuple(items))
    if frame.origin.at.file == file:
        return frame
    taken.append(frame)
    return Frame((), origin=_GAP)


def with_cards(frame: Frame, taken: Iterator[Frame]) -> Frame:
    """Fill the gaps that `without_cards` left."""
    if frame.origin:
        return next(taken) if frame.origin is _GAP else frame
    items = (with_cards(one, taken) if isinstance(one, Frame) else one for one in frame.items)
    return replace(frame, items=tuple(items))
