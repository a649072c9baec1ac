"""The label at a page's edge that names the sheet and carries a ruler."""

from functools import cache, partial

from pnpgen.core.diagnostics import Report, Span
from pnpgen.graphics.frames import Frame, Shape, Stroke, placed
from pnpgen.graphics.geometry import Box, Outline, Transform, polyline, translation
from pnpgen.graphics.pieces import icon_credits
from pnpgen.graphics.units import MM
from pnpgen.impose.kit import Kit
from pnpgen.impose.marks import INK
from pnpgen.impose.paper import LABEL_DEPTH
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label
from pnpgen.text.markup import TextSpan
from pnpgen.text.shaping import shape

RULER_MM = 50
_FONT_SIZE = 6.5
_RULER_STROKE = Stroke(INK, 0.3)
_CAPTION = 10 * MM


def ruler(millimetres: int, depth: float) -> Shape:
    """Draw a line from the origin to the right, with its graduations standing on it."""
    outline: Outline = polyline([(0.0, 0.0), (millimetres * MM, 0.0)])
    for step in range(millimetres + 1):
        share = 1.0 if step % 10 == 0 else 0.65 if step % 5 == 0 else 0.35
        outline += polyline([(step * MM, 0.0), (step * MM, -depth * share)])
    return Shape(outline, stroke=_RULER_STROKE)


class SheetLabels:
    """Draws labels, which share one ruler and any wording that repeats."""

    def __init__(self, fonts: FontBook) -> None:
        self._fonts = fonts
        self._heading = cache(partial(label, fonts, size=_FONT_SIZE, colour=INK))
        self._details = cache(self._layout_details)
        caption = self._heading(f"{RULER_MM} mm")
        self._top = (LABEL_DEPTH - caption.bounds.height) / 2
        line = placed(ruler(RULER_MM, 2.2 * MM), _CAPTION, LABEL_DEPTH - 0.8 * MM)
        self._ruler = Frame((placed(caption, 0.0, self._top), line))

    def draw(self, box: Box, heading: str, *details: str) -> Frame:
        """Draw a label that fills `box`.

        Details that are too long for it are cut short; the heading never is, and may take the ruler's room.
        """
        ruler_at = max(box.width, box.height) - RULER_MM * MM - _CAPTION - 0.5 * MM
        head = self._heading(heading)
        x = head.bounds.right + 1.7 * MM
        if x > ruler_at:
            return Frame((placed(head, 0.5 * MM, self._top),), _along(box))
        rest = self._details(details, int((ruler_at - x) / MM) - 3)
        items = placed(head, 0.5 * MM, self._top), placed(rest, x, self._top + head.runs[0].y)
        return Frame((*items, placed(self._ruler, ruler_at, 0.0)), _along(box))

    def draw_line(self, box: Box, text: str) -> Frame:
        """Draw one line of text along `box`, with no ruler."""
        line = self._heading(text, width=max(box.width, box.height) - MM, lines=1)
        return Frame((placed(line, 0.5 * MM, self._top),), _along(box))

    def _layout_details(self, details: tuple[str, ...], width_mm: int) -> Frame:
        """Set the details on one line. Its baseline is on the origin, since the text may have shrunk."""
        joined = "  ".join(f"|  {detail}" for detail in details)
        text = label(self._fonts, joined, _FONT_SIZE, width=max(width_mm, 3) * MM, lines=1, colour=INK)
        return placed(text, 0.0, -text.runs[0].y)


def _along(box: Box) -> Transform:
    upwards = Transform(0.0, -1.0, 1.0, 0.0, box.x, box.bottom)
    return translation(box.x, box.y) if box.width > box.height else upwards


def check_titles(kit: Kit, report: Report) -> None:
    """Warn of the game's own words that would print as boxes on the labels and the contents page.

    Note any credit for icons that has no contents page to be printed on.
    """
    game = kit.game
    texts: list[tuple[str, str, Span, str | None]] = []
    for name in dict.fromkeys(piece.component for piece in kit.pieces):
        component = game.components[name]
        what = "the file's name" if game.lone else f"the title of {name}"
        texts.append((what, kit.title_of(name), component.spans.get("title", component.at), name))
    if not game.lone:
        texts.append(("the game's title", kit.title, game.spec.at("title"), None))
    if kit.settings.contents and not game.lone:
        texts.append(("the credits", kit.credits, game.spec.at("credits"), None))
    elif credits := icon_credits(kit.pieces):
        message = f"there is no contents page to credit the icons: {'; '.join(credits)}"
        report.note("icon-licence", message, hint="give that credit wherever you share these cards")
    for what, text, at, about in texts:
        for problem in shape([TextSpan(text)], kit.fonts).errors:
            hint = "rename the file, or add --font with a font that has it" if game.lone else problem.hint
            message = f"{problem.message}, so {what} will print with boxes"
            report.warning(problem.code, message, at, hint=hint, component=about)
