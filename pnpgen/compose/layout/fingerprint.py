"""Fingerprints of what the designer said of a face: its text, style, geometry, pictures and fonts.

Print records store them, so they must not depend on how the engine typesets or draws. The tests pin some.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pnpgen.compose.elements.nodes import Node
from pnpgen.compose.elements.text import TextStyle
from pnpgen.graphics.description import describe, digest
from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import Size

_CONTENT = ("text", "image", "icon", "data")  # described by what they lead to, and not as they were typed
_DEFAULTS = {
    "anchor": "corner",
    "angle": 180,
    "cells": "square",
    "clip": False,
    "flip": "none",
    "focus": None,
    "gap": 0,
    "mask": "none",
    "opacity": 1,
    "padding": (0, 0, 0, 0),
    "radial": False,
    "rotate": 0,
    "shadow": None,
    "shadow_blur": 0,
    "tint": None,
    "turn": "none",
    "wrap": False,
    "zoom": 1,
}


def node_fingerprint(node: Node) -> str:
    """The fingerprint of a node whose children have theirs."""
    values = node.values | {"mask": node.mask.digest} if node.mask else node.values
    keys = _keys(node.kind, tuple([pair for pair in values.items() if pair[0] not in _CONTENT]), node.style)
    if node.text:
        return digest(keys + node.text.description)
    if node.drawing:
        return digest(keys + node.drawing.digest)
    return digest(keys + "".join([child.fingerprint for child in node.children]))


def face_fingerprint(size: Size, cut: Cut, background: Any, nodes: Iterable[Node]) -> str:
    return digest(_face(size, cut, background) + "".join([node.fingerprint for node in nodes]))


@lru_cache(maxsize=1024)
def _keys(kind: str, values: tuple[tuple[str, Any], ...], style: TextStyle) -> str:
    said = {key: value for key, value in values if _DEFAULTS.get(key, ...) != value}
    # A font counts by its file, which the text's description has, and a container only hands its style on.
    used = {
        "text": style._replace(font=""),
        "icon": TextStyle(size=style.size, color=style.color),
        "image": TextStyle(color=style.color),
    }
    return describe({"kind": kind, **said, "style": used.get(kind, TextStyle())})


@lru_cache(maxsize=64)
def _face(size: Size, cut: Cut, background: Any) -> str:
    return describe({"width": size.width, "height": size.height, "shape": cut, "background": background})
