"""Whether a rulebook's text can be read on its pages, by the checks that cards get."""

from collections.abc import Iterable

from pnpgen.compose import FaceFinding
from pnpgen.compose.finish import check_legibility
from pnpgen.core.diagnostics import Report, plural
from pnpgen.graphics.frames import Frame, Text
from pnpgen.graphics.marks import marks_of
from pnpgen.rulebook.own_marks import without_cards
from pnpgen.rulebook.pictures import PICTURE

_HINTS = {
    "contrast": "change the color in rulebook_style or in the style of these words, or what lies behind them",
    "overlap": "widen the margin in rulebook_style, or move that text in the page's layout",
}
_PICTURE_HINT = "give it another colour; in an SVG file, currentColor is that of the text"


def check_pages(pages: Iterable[tuple[Frame, Frame]], file: str, report: Report) -> None:
    """Check the text of each page on its background. Each kind of fault is reported once, at its first line.

    The cards in its pictures, and the background by itself, have had their own checks.
    """
    alike: dict[tuple[str, str], list[FaceFinding]] = {}
    for background, text in pages:
        beneath = marks_of(background)
        own = marks_of(without_cards(text, file, []))
        # Of two texts that print over each other, the earlier is blamed.
        marks = [*beneath, *own, *(one for one in beneath if type(one.leaf) is Text)]
        for finding in check_legibility(marks, is_prose=True):
            if finding.at.file == file:
                alike.setdefault((finding.code, finding.message), []).append(finding)
    for (code, message), (first, *others) in alike.items():
        lines = {one.at for one in others} - {first.at}
        more = f", here and on {plural(len(lines), 'more line')}" if lines else ""
        hint = _PICTURE_HINT if message.startswith(PICTURE) else _HINTS.get(code, first.hint)
        report.warning(code, message + more, first.at, hint=hint)
