"""The fonts of one game: finding them by file or by name, and the bundled ones that stand behind them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Severity, Span, closest, did_you_mean, display_path
from pnpgen.graphics.font_file import SUFFIXES, unusable
from pnpgen.model.fonts import Features, FontFamily
from pnpgen.model.styles import NamedStyle
from pnpgen.resources import BUNDLED, Resources
from pnpgen.text.faces import (
    BOLD_ITALIC,
    REGULAR,
    STYLES,
    FontFace,
    FontStyle,
    face_in_file,
    face_named,
    read_faces,
    styles_of,
)
from pnpgen.text.installed import InstalledFonts
from pnpgen.text.stack import COMPLEX_SCRIPT, Family, FontStack
from pnpgen.text.styles import SpanStyle, span_style

if TYPE_CHECKING:
    from pnpgen.model.game import Game

_FOLDERS = ("fonts", "")
_FILE_AND_FACE = rf"(?i)(.*(?:{'|'.join(map(re.escape, SUFFIXES))}))(?:\s*#(.*))?"
_STYLE_KEYS = dict(zip(("regular", "bold", "italic", "bold_italic"), STYLES, strict=True))
# A font that lacks one of these usually has that look already.
_USUAL_FEATURES = frozenset(["lnum", "tnum", "pnum", "kern", "liga", "clig", "calt"])


def _bundled(*files: str) -> dict[FontStyle, FontFace]:
    paths = (BUNDLED / "fonts" / f"{file}.ttf" for file in files)
    return dict(zip(STYLES, map(FontFace, paths), strict=False))


_LATIN = Family(_bundled("NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic"))
_BEFORE_OWN = [
    _LATIN,
    Family(_bundled("PnPSansSC-Regular", "PnPSansSC-Bold")),
    Family(_bundled("PnPSansSCRare-Regular"), only=lambda char: "\u3400" <= char <= "\u9fff"),
    *(
        Family(_bundled(file), only=lambda char: not COMPLEX_SCRIPT.match(char), symbols=True)
        for file in ("NotoSansSymbols2-Regular", "NotoEmoji-Regular", "DejaVuSans")
    ),
]
_AFTER_OWN = Family(_bundled("DejaVuSans"))  # for its Arabic and Hebrew, where the game brings none


class Remark(NamedTuple):
    """Something to say of a font that can be used."""

    severity: Severity
    problem: Problem


class FontBook:
    """The fonts of one game, and its named styles."""

    def __init__(self, resources: Resources | None = None) -> None:
        self.installed = InstalledFonts()
        self.styles: dict[str, SpanStyle] = {}
        self.lone = False
        """The game is a lone card file, so hints cannot point to game.yaml."""
        self._resources = resources
        self._families: dict[str, Family | None] = {}
        self._found: dict[str, tuple[Family, list[Remark]] | Problem] = {}
        self._stacks: dict[tuple[str, bool, bool, Features, str], FontStack] = {}

    @classmethod
    def of(cls, game: "Game", report: Report) -> Self:
        """Load the bundled fonts and the game's own.

        A family that cannot be read is reported, and left out.
        """
        book = cls(game.resources)
        for name, spec in game.spec.fonts.items():
            book._families[name] = book._declared(spec, report)
        book.styles = {name: book._style(spec, report) for name, spec in game.spec.styles.items()}
        book.lone = game.lone
        return book

    def stack(
        self,
        name: str = "",
        bold: bool = False,
        italic: bool = False,
        features: Features = (),
        lang: str = "",
    ) -> FontStack:
        """Return the fonts to try for a family or file. The game's other families are the last resort."""
        key = name, bold, italic, features, lang
        if key not in self._stacks:
            families = [self._family(name), *_BEFORE_OWN, *self._families.values(), _AFTER_OWN]
            self._stacks[key] = FontStack(list(filter(None, families)), (bold, italic), features, lang)
        return self._stacks[key]

    def remarks(self, name: str, features: Features) -> list[Remark]:
        """Return the notes and warnings about a font that a layout or a style names, and its features."""
        family = self._family(name) or _LATIN
        own = self._find(name)[1] if name and name not in self._families else []
        return own + _feature_remarks(family, features)

    def _style(self, spec: NamedStyle, report: Report) -> SpanStyle:
        """Check a named style's font, and return the style.

        One without a font of its own may be used in any, so its features cannot be checked.
        """
        try:
            _report(self.remarks(spec.font, spec.features) if spec.font else [], report, spec.at("font"))
        except Problem as problem:
            report.problem(problem, spec.at("font"))
            return span_style(spec)._replace(font=None)
        return span_style(spec)

    def _family(self, name: str) -> Family | None:
        return (
            self._find(name)[0]
            if name and name not in self._families
            else self._families.get(name or "default")
        )

    def _declared(self, spec: FontFamily, report: Report) -> Family | None:
        named: dict[FontStyle, Family] = {}
        for key, style in _STYLE_KEYS.items():
            try:
                if name := getattr(spec, key):
                    named[style], remarks = self._find(name)
                    _report(remarks, report, spec.at(key))
            except Problem as problem:
                report.problem(problem, spec.at(key))
        if REGULAR not in named:
            return None
        faces = dict(named.pop(REGULAR).faces)
        for style, family in named.items():
            faces[style] = _as_style(family, style)
            both = _as_style(family, BOLD_ITALIC)
            if both.italic and both != faces[style]:
                faces[BOLD_ITALIC] = both
        family = Family(faces, spec.features, own=True)
        _report(_feature_remarks(family, spec.features), report, spec.at("features"))
        return family

    def _find(self, name: str) -> tuple[Family, list[Remark]]:
        """Find the family that a file, a `file#face` or a font's own name gives. A failure is cached too."""
        if name not in self._found:
            try:
                self._found[name] = self._look_up(name)
            except Problem as problem:
                self._found[name] = problem
        found = self._found[name]
        if isinstance(found, Problem):
            raise found.with_traceback(None)
        return found

    def _look_up(self, name: str) -> tuple[Family, list[Remark]]:
        written = re.fullmatch(_FILE_AND_FACE, name)
        file, choice = written.groups("") if written else (name, "")
        if path := self._file(file):
            faces, remarks = _from_file(path, choice.strip())
        elif written:
            known = self._resources.names(_FOLDERS, SUFFIXES, file) if self._resources else []
            raise Problem("unknown-font", f'there is no font file "{file}"', did_you_mean(file, known))
        else:
            faces, remarks = self._by_name(name)
        for face in {(face.path, face.number): face for face in faces.values()}.values():
            remarks += _file_remarks(face)
        return Family(faces, own=True), remarks

    def _file(self, name: str) -> Path | None:
        path = self._resources.find(name, _FOLDERS) if self._resources else None
        if path and path.stat().st_size > limits.ASSET_FILE_BYTES:
            most = limits.ASSET_FILE_BYTES // limits.MEGABYTE
            raise Problem("limit", f"{display_path(path)} is larger than the limit of {most} MB")
        return path

    def _by_name(self, name: str) -> tuple[dict[FontStyle, FontFace], list[Remark]]:
        """Find a font by its own name.

        One in the game's folders comes before an installed one, so that a copy takes its place.
        """
        own: list[FontFace] = []
        for file in self._resources.names(_FOLDERS, SUFFIXES) if self._resources else ():
            try:
                if path := self._file(file):
                    own += read_faces(path)
            except Problem:
                continue  # it is reported if the game names the file
        if face := face_named(own, name):
            return styles_of(face, own), []
        if face := face_named(self.installed.faces, name):
            faces = styles_of(face, self.installed.faces)
            files = ", ".join(dict.fromkeys(str(face.path) for face in faces.values()))
            hint = "copy the font into the game's fonts folder, so that the game builds on any computer"
            note = Problem("installed-font", f'"{name}" is a font installed on this computer: {files}', hint)
            return faces, [Remark("note", note)]
        match = closest(name, self._families) or closest(name, [f.family for f in own + self.installed.faces])
        hint = "name a font file, an installed font, or a family under fonts in game.yaml"
        raise Problem(
            "unknown-font", f'there is no font "{name}"', f'did you mean "{match}"?' if match else hint
        )


def _from_file(path: Path, choice: str) -> tuple[dict[FontStyle, FontFace], list[Remark]]:
    if not (faces := read_faces(path)):
        raise unusable(path, "holds no font that can be read", "download or copy it again")
    face = face_in_file(faces, choice)
    remarks = []
    if not choice and len(families := dict.fromkeys(face.family for face in faces)) > 1:
        message = f'{display_path(path)} holds several fonts, and the first is used: "{face.name}"'
        hint = f'choose with "{path.name}#NAME"; the names are {", ".join(families)}'
        remarks.append(Remark("note", Problem("font-collection", message, hint)))
    return styles_of(face, faces), remarks


def _as_style(family: Family, style: FontStyle) -> FontFace:
    """Return the face for `bold` or `italic`: the one named, unless that name is of a whole family."""
    face = family.faces[REGULAR]
    bold, italic = style
    lacking = bold and face.weight <= 400, italic and not face.italic
    return family.faces.get(lacking) or family.faces.get((lacking[0], False), face)


def _file_remarks(face: FontFace) -> list[Remark]:
    typeface = face.open()
    font = display_path(face.path)
    problems = []
    permissions = int.from_bytes(typeface.table("OS/2")[8:10])
    if permissions & 0xF == 0x2 or permissions & 0x200:
        hint = "pnpgen embeds it all the same: read its licence before you share the PDF"
        problems.append(Problem("font-embedding", f"the font {font} forbids embedding in a PDF", hint))
    if typeface.has_pictures:
        hint = "a glyph without a plain outline comes from another font; for colour, use icons"
        problems.append(
            Problem("colour-font", f"the font {font} is in colour, and prints in one colour", hint)
        )
    elif typeface.draws_nothing:
        message = f"the font {font} has no outline for any character, so another font is used in its place"
        problems.append(Problem("font", message, "download or export it again"))
    return [Remark("warning", problem) for problem in problems]


def _feature_remarks(family: Family, features: Features) -> list[Remark]:
    remarks = []
    for tag, value in features:
        typeface = family.faces[REGULAR].open()
        if value and tag not in typeface.features | _USUAL_FEATURES:
            message = f'the font {typeface.path.name} has no feature "{tag}"'
            remarks.append(
                Remark(
                    "warning", Problem("font-feature", message, did_you_mean(tag, sorted(typeface.features)))
                )
            )
    return remarks


def _report(remarks: list[Remark], report: Report, at: Span) -> None:
    for severity, problem in remarks:
        report.add(severity, problem.code, problem.message, at, hint=problem.hint)
