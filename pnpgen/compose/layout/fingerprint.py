"""Fingerprints of what the designer said of a face: its text, style, geometry, pictures and fonts.

Print records store them, so they must not depend on how the engine typesets or draws. The tests pin some.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from pnpgen.compose.layout.nodes import ElementNode
from pnpgen.compose.text.prepared import TextStyle
from pnpgen.graphics.description import describe, digest
from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import Size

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


def node_fingerprint(node: ElementNode) -> str:
    """Return the fingerprint of a node. Its children must have theirs already."""
    values = node.values | {"mask": node.mask.digest} if node.mask else node.values
    content_keys = node.content_keys
    typed = tuple([pair for pair in values.items() if pair[0] not in content_keys])
    return digest(_keys(node.fingerprinted_as, typed, node.style, node.style_used) + node.describe())


def face_fingerprint(size: Size, cut: Cut, background: Any, nodes: Iterable[ElementNode]) -> str:
    return digest(_face(size, cut, background) + "".join([node.fingerprint for node in nodes]))


@lru_cache(maxsize=1024)
def _keys(
    kind: str,
    values: tuple[tuple[str, Any], ...],
    style: TextStyle,
    style_used: Callable[[TextStyle], TextStyle],
) -> str:
    said = {key: value for key, value in values if _DEFAULTS.get(key, ...) != value}
    return describe({"kind": kind, **said, "style": style_used(style)})


@lru_cache(maxsize=64)
def _face(size: Size, cut: Cut, background: Any) -> str:
    return describe({"width": size.width, "height": size.height, "shape": cut, "background": background})
