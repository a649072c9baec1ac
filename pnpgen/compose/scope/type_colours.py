"""A colour and a number for each type of card."""

import re
from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from pnpgen.core.spelling import folded
from pnpgen.graphics.colours import COLOUR_CODE

# The first six differ in lightness by a tenth or more, so that they stay apart on a printer with no colour.
_PALETTE = {
    "#27549b": "blue 蓝 蓝色 藍 藍色 water 水",
    "#e6ad35": "yellow gold 黄 黄色 黃 黃色 金 金色",
    "#cf4936": "red 红 红色 紅 紅色 fire 火",
    "#5db568": "green 绿 绿色 綠 綠色 nature 木 草",
    "#47215f": "purple violet 紫 紫色",
    "#b4d6e4": "ice air 冰 风 風",
    "#17807f": "teal cyan 青 青色",
    "#ee8838": "orange 橙 橙色",
    "#eea3c0": "pink 粉 粉色",
    "#85562f": "brown 棕 棕色 earth 土",
    "#8b9097": "grey gray silver 灰 灰色 银 银色",
}
_ONLY_BY_NAME = {"#33343a": "black 黑 黑色 dark 暗", "#e9e4d4": "white 白 白色 light 光"}
_NAMED = {word: colour for colour, words in (_PALETTE | _ONLY_BY_NAME).items() for word in words.split()}
_SUBTYPE = re.compile(r"\s[-/]\s|[—–·:：,，(（]")


class TypeColour(NamedTuple):
    number: int
    colour: str


UNTYPED = TypeColour(0, "#5f7d94")


def main_type(text: str) -> str:
    """Return a type without its subtype: `Creature` for `Creature — Elf`."""
    return _SUBTYPE.split(text, maxsplit=1)[0].strip() or text.strip()


def type_colours(types: Iterable[str]) -> dict[str, TypeColour]:
    """Give each type a number and a colour, in the order first seen.

    A type that names a colour, as `Red` does, gets that one.
    """
    kinds = {text: folded(text) for text in dict.fromkeys(types)}
    named = {_NAMED[kind]: kind for kind in reversed(kinds.values()) if kind in _NAMED}
    named |= {kind: kind for kind in kinds.values() if COLOUR_CODE.fullmatch(kind)}
    own = {kind: colour for colour, kind in named.items()}
    spare = cycle([colour for colour in _PALETTE if colour not in named] or _PALETTE)
    numbered = enumerate(dict.fromkeys(kinds.values()), 1)
    colours = {kind: TypeColour(number, own.get(kind) or next(spare)) for number, kind in numbered}
    return {text: colours[kind] for text, kind in kinds.items()}
