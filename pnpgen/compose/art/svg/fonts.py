"""Fonts for the text in an SVG file: the game's and the bundled ones, so that every computer prints alike."""

import hashlib
import unicodedata
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.bitmaps.svg_bitmap import DEFAULT_FAMILY
from pnpgen.resources import BUNDLED, Resources, file_version

_FOLDERS = ("fonts", "")
_SUFFIXES = (".ttf", ".otf", ".ttc")
_ANY_SANS = ("sans-serif", "sans", "system-ui")


def choose_fonts(root: Any, resources: Resources, warn: Callable[[str], None]) -> list[Path]:
    """Choose a drawing's font files, and change each `font-family` to the one family that will be used."""
    if root.find(".//text") is None:
        return []
    files = _font_files(resources)
    fonts = [_describe(file, file_version(file)) for file in files]
    families = {family.casefold(): family for family, _ in fonts} | dict.fromkeys(_ANY_SANS, DEFAULT_FAMILY)
    chinese = []
    for text in root.xpath(".//text//text()[normalize-space()]"):
        holder = text.getparent().getparent() if text.is_tail else text.getparent()
        wanted = holder.xpath("string(ancestor-or-self::*[@font-family != 'inherit'][1]/@font-family)")
        name, family = _family(wanted, families)
        if wanted and family == DEFAULT_FAMILY and name.casefold() not in families:
            warn(f'its text is set in {family}, since the game has no font "{name[:40]}"')
        printing = [char for char in dict.fromkeys(text) if unicodedata.category(char)[0] not in "CZ"]
        if missing := _missing(printing, [known for _, known in fonts]):
            warn(f'no font has the characters "{missing}" of its text')
        elif family != DEFAULT_FAMILY and (
            missing := _missing(printing, [k for f, k in fonts if f == family])
        ):
            warn(f'some of its text is set in another font, since {family} lacks "{missing}"')
        elif (
            family == DEFAULT_FAMILY
            and _missing(printing, [fonts[0][1]])
            and not _missing(printing, [fonts[1][1]])
        ):
            chinese.append(holder)
    for node in root.xpath("descendant-or-self::*[@font-family != 'inherit']"):
        node.set("font-family", f'"{_family(node.get("font-family"), families)[1]}"')
    for node in chinese:  # as a fallback, resvg would ignore the weight
        node.set("font-family", f'"{fonts[1][0]}"')
    return files


def digests_of_own_fonts(root: Any, files: list[Path]) -> str:
    """Digest the game's fonts that a drawing names, for its fingerprint. Call it after `choose_fonts`."""
    named = set(root.xpath("descendant-or-self::*/@font-family"))
    own = [file for file in files if not file.is_relative_to(BUNDLED / "fonts")]
    used = [file for file in own if f'"{_describe(file, file_version(file))[0]}"' in named]
    return "".join(sorted(_digest(file, file_version(file)) for file in used))


@lru_cache(maxsize=64)
def _digest(path: Path, version: object) -> str:
    """Digest a font file.

    `Typeface.digest` will not do: resvg draws with fonts that a `Typeface` refuses, such as bitmap fonts.
    """
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def _family(wanted: str, families: Mapping[str, str]) -> tuple[str, str]:
    """Return the first name in a `font-family` list, and the first of its families that is available."""
    names = [name.strip("\"' ") for name in wanted.split(",")]
    return names[0], next(filter(None, (families.get(name.casefold()) for name in names)), DEFAULT_FAMILY)


def _missing(characters: list[str], fonts: list[Container[int]]) -> str:
    return "".join(char for char in characters if not any(ord(char) in font for font in fonts))[:20]


def _font_files(resources: Resources) -> list[Path]:
    """List the font files: Latin, Chinese, then the rest.

    The order matters, since resvg takes a missing character from the first font that has it.
    """
    files = [BUNDLED / "fonts" / name for name in ("NotoSans-Regular.ttf", "PnPSansSC-Regular.ttf")]
    for name in resources.names(_FOLDERS, _SUFFIXES):
        with suppress(Problem):  # a link that leads outside the game
            files += filter(None, [resources.find(name, _FOLDERS)])
    return list(dict.fromkeys(files))


@lru_cache(maxsize=64)
def _describe(path: Path, version: object) -> tuple[str, Container[int]]:
    """Read a font's family and characters. A damaged font has neither."""
    import uharfbuzz

    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path))
    names = uharfbuzz.OTNameIdPredefined
    return face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or "", face.unicodes
