"""The faces in font files, and choosing among them a family's regular, bold and italic."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean, display_path
from pnpgen.graphics.typeface import Typeface, Variations, font_data, open_typeface

FontStyle = tuple[bool, bool]
"""(bold, italic)"""
STYLES = REGULAR, BOLD, ITALIC, BOLD_ITALIC = (False, False), (True, False), (False, True), (True, True)

_NORMAL_WEIGHT = 400
_LIGHTEST_BOLD = 600
_BOLD_WEIGHT = 700
# The ids of entries in a font's name table.
_FAMILY = 1
_STYLE = 2
_FULL_NAME = 4
_POSTSCRIPT_NAME = 6
_WIDER_FAMILY = 16
_WIDER_STYLE = 17


class FontFace(NamedTuple):
    """One face in a file, or one instance of a variable font."""

    path: Path
    number: int = 0
    variations: Variations = ()
    family: str = ""
    style: str = ""
    aliases: frozenset[str] = frozenset()
    """Every name that it goes by, in every language, folded."""
    weight: float = _NORMAL_WEIGHT
    width: float = 100
    italic: bool = False

    @property
    def name(self) -> str:
        return f"{self.family} {self.style}".removesuffix(" Regular").strip()

    def open(self) -> Typeface:
        return open_typeface(self.path, self.number, self.variations)


def fold(name: str) -> str:
    return "".join(char for char in name.casefold() if char.isalnum())


def read_faces(path: Path, blob: Any = None) -> list[FontFace]:
    """Read the faces in a file.

    A variable font gives its regular first, then its bold and its named instances.
    """
    import uharfbuzz

    blob = uharfbuzz.Blob(font_data(path)) if blob is None else blob
    faces = (uharfbuzz.Face(blob, number) for number in range(uharfbuzz.Face(blob).count))
    return [found for number, face in enumerate(faces) for found in _instances(path, number, face)]


def _instances(path: Path, number: int, face: Any) -> Iterator[FontFace]:
    import uharfbuzz

    font = uharfbuzz.Font(face)
    tags = uharfbuzz.StyleTag
    naming = (_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _WIDER_FAMILY)
    names = (face.get_name(*entry) for entry in face.list_names() if entry.name_id in naming)
    default = FontFace(
        path,
        number,
        family=face.get_name(_WIDER_FAMILY) or face.get_name(_FAMILY) or path.stem,
        style=face.get_name(_WIDER_STYLE) or face.get_name(_STYLE) or "",
        aliases=frozenset(fold(name) for name in names if name),
        weight=font.get_style_value(tags.WEIGHT),
        width=font.get_style_value(tags.WIDTH),
        italic=bool(font.get_style_value(tags.ITALIC) or font.get_style_value(tags.SLANT_ANGLE)),
    )
    try:
        axes = {axis.tag: axis for axis in face.axis_infos}
    except UnicodeDecodeError:  # the table of axes is garbled
        axes = {}

    def instance(style: str, wanted: dict[str, float]) -> FontFace:
        at = {tag: wanted.get(tag, axis.default_value) for tag, axis in axes.items()}
        at = {tag: min(max(value, axes[tag].min_value), axes[tag].max_value) for tag, value in at.items()}
        slanted = bool(at.get("ital") or at.get("slnt")) if axes.keys() & {"ital", "slnt"} else default.italic
        return default._replace(
            variations=tuple(at.items()),
            style=style,
            aliases=frozenset(map(fold, (default.family, f"{default.family} {style}"))),
            weight=at.get("wght", default.weight),
            width=at.get("wdth", default.width),
            italic=slanted,
        )

    if not axes:
        yield default
        return
    for slant in ({}, {"ital": 1.0} if "ital" in axes else {"slnt": -12.0}):
        for weight in (_NORMAL_WEIGHT, _BOLD_WEIGHT):
            yield instance("", {"wght": weight, "wdth": 100, **slant})
    for named in face.named_instances:
        coordinates = dict(zip(axes, named.design_coords, strict=True))
        yield instance(face.get_name(named.subfamily_name_id) or "", coordinates)


def face_in_file(faces: Sequence[FontFace], choice: str) -> FontFace:
    """Return the face that the `choice` in `file#choice` names: by name, by style or by number from 0."""
    if not choice:
        return faces[0]
    meant = (face for face in faces if fold(choice) in (str(face.number), fold(face.style)))
    if face := next(meant, None) or face_named(faces, choice):
        return face
    message = f'the font {display_path(faces[0].path)} has no face "{choice}"'
    raise Problem("unknown-font", message, did_you_mean(choice, (face.name for face in faces)))


def face_named(faces: Sequence[FontFace], name: str) -> FontFace | None:
    """Return the face with this full name, or the most regular one of the family with this name."""
    wanted = fold(name)
    named = [face for face in faces if wanted in face.aliases or wanted == fold(face.name)]
    return min(named, key=lambda face: (face.italic, *_distance(face, _NORMAL_WEIGHT, 100)), default=None)


def styles_of(face: FontFace, among: Sequence[FontFace]) -> dict[FontStyle, FontFace]:
    """Return a family whose regular is `face`, with those of its other styles that are `among` the faces."""
    styles = {REGULAR: face}
    for bold, italic in [BOLD] if face.italic else STYLES[1:]:
        fitting = [
            other
            for other in among
            if other.family == face.family and other.italic == (italic or face.italic)
            if (other.weight >= max(_LIGHTEST_BOLD, face.weight + 1) if bold else _as_heavy(other, face))
        ]
        weight = max(_BOLD_WEIGHT, face.weight) if bold else face.weight
        if fitting:
            styles[bold, italic] = min(fitting, key=lambda other: _distance(other, weight, face.width))
    return styles


def _as_heavy(one: FontFace, other: FontFace) -> bool:
    return abs(one.weight - other.weight) <= 100


def _distance(face: FontFace, weight: float, width: float) -> tuple[float, float]:
    return abs(face.width - width), abs(face.weight - weight)
