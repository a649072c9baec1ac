"""The fonts that the page offers, and the family that some uploaded files make."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.spelling import folded
from pnpgen.graphics import font_file
from pnpgen.graphics.geometry import Outline, Transform, transformed
from pnpgen.model.game import Game
from pnpgen.preview.art.thumbnails import outline_address
from pnpgen.preview.card_views import Data
from pnpgen.resources import BUNDLED, Resources
from pnpgen.text.faces import read_faces
from pnpgen.text.fonts import FontBook
from pnpgen.text.markup import TextSpan
from pnpgen.text.shaping import shape
from pnpgen.text.styles import BaseStyle

_SAMPLE = "Quick brown fox 123"
_BOLD_FROM = 600  # weight
_WEIGHTS = {"regular": 400, "bold": 700, "italic": 400, "bold_italic": 700}


def font_choices(game: Game, query: str) -> list[Data]:
    """List the game's families, and then the files in its `fonts` folder, each with a sample."""
    resources = Resources(game.resources.folder)
    files = resources.names(["fonts"], font_file.SUFFIXES)
    own = [file for file in files if not (BUNDLED / "fonts" / file).exists()]
    book = FontBook.of(game, Report())
    choices = []
    for name in dict.fromkeys(["", *(name for name in game.spec.fonts if name != "default"), *own]):
        if folded(query) in folded(name):
            with suppress(Problem):  # the game's problems name a font that it uses and that cannot be read
                choices.append({"name": name, "source": "/fonts", "src": _sample(book, name)})
    return choices


def _sample(book: FontBook, name: str) -> str | None:
    segments = shape([TextSpan(_SAMPLE)], book, BaseStyle(font=name)).segments
    typeface = next(font.typeface for _, _, font, _ in segments if font)
    outline: Outline = ()
    scale, pen = 100 / typeface.em, 0.0
    for glyph in map(typeface.glyph, _SAMPLE):
        outline += transformed(typeface.outline(glyph), Transform(scale, 0.0, 0.0, -scale, pen, 0.0))
        pen += 100 * typeface.advance(glyph)
    return outline_address(outline) if outline else None


def family_name(paths: Iterable[Path], game: Game) -> str:
    """Choose a name that the game has not used for the family of these files. Raises `Problem`."""
    first, *others = dict.fromkeys(read_faces(path)[0].family for path in paths)
    if others:
        hint = "choose the regular, bold and italic of one font"
        raise Problem("upload", f'these files are of several fonts, "{first}" and "{others[0]}"', hint)
    stem = "-".join(re.findall(r"\w+", first.lower())) or "font"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in ("default", *game.spec.fonts))


def family_of(files: Mapping[Path, str]) -> dict[str, str]:
    """Sort font files into the styles of one family, as game.yaml has it. `files` gives each its name."""
    faces = [read_faces(path)[0] for path in files]
    family = {}
    for style, weight in _WEIGHTS.items():
        kind = "bold" in style, "italic" in style
        suiting = [face for face in faces if (face.weight >= _BOLD_FROM, face.italic) == kind]
        if suiting := suiting or (faces if style == "regular" else []):
            family[style] = files[min(suiting, key=lambda face: abs(face.weight - weight)).path]
    return family
