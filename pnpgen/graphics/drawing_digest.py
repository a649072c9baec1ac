"""Telling whether two faces are drawn alike. A digest depends on the engine's version, so none is stored."""

from weakref import WeakKeyDictionary

from pnpgen.graphics.description import digest
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import IDENTITY
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.typeface import Typeface

_frames: WeakKeyDictionary[Frame, str] = WeakKeyDictionary()  # faces share most of their frames


def drawing_digest(face: Face | None) -> str:
    """Return a digest of what a face draws, or the empty string for no face."""
    return "" if face is None else digest(_describe((face.size, face.cut, face.frame)))


def _describe(part: object) -> str:
    if isinstance(part, float | int):
        return str(round(part * 100_000 + 0.0137))  # the offset keeps round figures off the rounding edge
    if isinstance(part, Frame):
        if (known := _frames.get(part)) is None:
            known = _frames[part] = _describe_frame(part)
        return known
    if isinstance(part, tuple):
        return f"({','.join(map(_describe, part))})"
    return repr((part.digest, part.index, part.variations) if isinstance(part, Typeface) else part)


def _describe_frame(frame: Frame) -> str:
    """Describe a frame by a digest for each thing drawn. A frame that only groups its items adds nothing."""
    inside = "".join(
        _describe(item) if isinstance(item, Frame) else digest(_describe(item)) for item in frame.items
    )
    if inside and frame.mask:
        inside = digest(inside + _describe(frame.mask))
    if not inside or (frame.transform, frame.clip, frame.opacity) == (IDENTITY, None, 1):
        return inside
    return digest(inside + _describe((frame.transform, frame.clip, frame.opacity)))
