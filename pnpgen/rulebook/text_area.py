"""Where on its pages a rulebook's text lies, and how large it is."""

from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, Size
from pnpgen.model.rulebook_style import RulebookStyle

FOOTER = 7 * MM
_SMALLEST_PAGE = Size(70 * MM, 90 * MM)
_SMALLEST_AREA = 30 * MM
_NARROWEST_COLUMN = 45 * MM


class TextArea(NamedTuple):
    page: Size
    box: Box
    """On a right-hand page, above any footer."""
    columns: int
    text_size: float

    @property
    def gutter(self) -> float:
        return 2 * self.text_size

    @property
    def column_width(self) -> float:
        return (self.box.width - self.gutter * (self.columns - 1)) / self.columns

    def on_page(self, number: int) -> Box:
        """Return the box on that page. A left-hand page mirrors a right-hand one."""
        mirrored = self.page.width - self.box.right
        return self.box if number % 2 or abs(mirrored - self.box.x) < 0.01 else self.box._replace(x=mirrored)


def text_area(page: Size, style: RulebookStyle, least_margin: float, has_footer: bool) -> TextArea:
    """Find the text's place. A page that is too narrow for two columns gets one."""
    if page.width < _SMALLEST_PAGE.width or page.height < _SMALLEST_PAGE.height:
        raise Problem("paper-too-small", f"a page of {page} is too small for a rulebook", "use larger paper")
    if style.margin:
        margins = [length.of(page.width) for length in style.margin]
    else:
        margins = [share * page.width for share in (0.085, 0.105 if style.columns == 1 else 0.08)] * 2
    top, outer, bottom, inner = (max(least_margin, margin) for margin in margins)
    box = Box(inner, top, page.width - (inner + outer), page.height - (top + bottom) - FOOTER * has_footer)
    if style.margin and min(box.width, box.height) < _SMALLEST_AREA:
        message = f"these margins leave no room for text on a page of {page}"
        hint = "make them smaller, or give them as percentages"
        raise Problem("paper-too-small", message, hint, style.at("margin"))
    columns = style.columns if box.width > 2.15 * _NARROWEST_COLUMN else 1
    # The text grows with the page, but less than it, so that lines stay about as long to read.
    size = (10.5 if columns == 1 else 9.75) * (page.width / MM / 210) ** 0.35
    return TextArea(page, box, columns, style.size or min(max(size, 8), 16))
