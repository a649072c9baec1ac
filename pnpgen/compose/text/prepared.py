"""A text element's words: parsed and shaped, fitted to a box, and turned into frame items."""

import math
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.lookup import Art, Folders
from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.text.items import text_items
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.description import describe
from pnpgen.graphics.frames import BLACK, Colour, Item, Origin, Stroke
from pnpgen.graphics.geometry import Box
from pnpgen.model.fonts import Features
from pnpgen.model.lone_options import how_to_turn_on
from pnpgen.text.fonts import FontBook, Remark
from pnpgen.text.foreign_markup import ForeignMarkup, foreign_marks
from pnpgen.text.hyphenation import LONG_WORD, missing_patterns, patterns_name
from pnpgen.text.lines import SIZE_STEP, TOLERANCE, Hyphenation, Spacing, TextBlock, fit
from pnpgen.text.markup import TextSpan, markup_mistakes, parse
from pnpgen.text.placement import ALIGNMENT, place
from pnpgen.text.quotes import curled, with_escapes_hidden
from pnpgen.text.shaped import ShapedText
from pnpgen.text.shaping import shape
from pnpgen.text.styles import UNSTYLED, BaseStyle
from pnpgen.text.tables import tables_in

LEGIBLE = 6.0  # points
HYPHENATING_SCALE = 1 - 1e-9
"""A row or column tries this scale before any that shrinks. Text keeps its size, and hyphens save lines."""
_LAST_SCALE = 0.03  # a row or column tries one this small only when nothing else has made it fit
_TITLE_WORDS = 5  # a text of no more words is taken for a title, which shrinks before it is hyphenated


class TextStyle(NamedTuple):
    """The text keys of a layout. Fingerprints hold each by its name, unless it has its default."""

    font: str = ""
    size: float = 9.0
    min_size: float = LEGIBLE
    color: Colour | None = BLACK
    bold: bool = False
    italic: bool = False
    line_height: float = 1.35
    paragraph_gap: float = 0.25
    tracking: float = 0.0
    features: Features = ()
    halo_width: float | None = None
    smart_quotes: bool = False
    hyphenate: bool = False
    tables: bool = False

    def sizes(self, scale: float, smallest_span: float) -> tuple[float, float]:
        """Return the size that a text starts from at a row's or column's `scale`, and its floor."""
        floor = min(self.min_size / smallest_span, self.size)
        if scale >= HYPHENATING_SCALE:
            return self.size, floor
        return max(floor, round(self.size * scale / SIZE_STEP) * SIZE_STEP), floor

    def hyphenation(self, values: dict[str, Any], scale: float, is_prose: bool = False) -> Hyphenation:
        """Choose where hyphens go. Justified text and a book's prose use them to even out their lines."""
        if not self.hyphenate:
            return "none"
        if is_prose or values.get("align") == "justify":
            return "even"
        return "needed" if scale == 1 else "tight"

    def hyphenation_hint(self, too_wide: str) -> str:
        """Return the end of a hint for some words that are too wide, if hyphens might help."""
        if self.hyphenate or not LONG_WORD.search(too_wide):
            return ""
        how = how_to_turn_on("hyphenate", lone=False)
        return f"; to break long words, {how}, and name any language but English, as in languages: [de]"


class DrawnText(NamedTuple):
    items: list[Item]
    lines: list[Box]


@dataclass(slots=True, eq=False)
class PreparedText:
    shaped: ShapedText
    icons: dict[str, Drawing]
    description: str
    """For the fingerprint: the words with their markup resolved, and the digests of icons and own fonts."""
    remarks: list[Remark]
    """Remarks on the layout's font and size, which hold whatever the words are."""
    _blocks: dict[tuple[Any, ...], tuple[float, float, TextBlock]] = field(default_factory=dict)

    @property
    def length(self) -> int:
        return len(self.shaped.text)

    def widest(self, block: TextBlock, style: TextStyle, width: float) -> str:
        """Return the widest line of a block that was fitted to this style and width."""
        line = max(block.lines, key=lambda line: line.width)
        return self.shaped.text[line.start : line.end]

    def findings(self, origin: Origin) -> Findings:
        findings: Findings = ()
        for problem in self.shaped.errors:
            findings += make_findings("error", problem, origin)
        for problem in self.shaped.warnings:
            findings += make_findings("warning", problem, origin)
        for severity, problem in self.remarks:
            findings += make_findings(severity, problem, origin, frozenset())
        return findings

    def fit(
        self,
        style: TextStyle,
        values: dict[str, Any],
        width: float,
        height: float,
        scale: float,
        is_prose: bool = False,
    ) -> TextBlock:
        """Break the text into lines that fit a room, shrinking it further than `scale` if need be."""
        size, floor = style.sizes(scale, smallest_span(self.shaped))
        hyphenation = style.hyphenation(values, scale, is_prose)
        lines = values.get("lines", math.inf)
        squeeze = scale < _LAST_SCALE
        key = (size, floor, style.line_height, style.paragraph_gap, lines, squeeze, hyphenation)
        # Lines that were found for more room serve for less, so long as they fit in it.
        if (last := self._blocks.get(key)) and last[2].fits:
            wide, high, block = last
            if block.width - TOLERANCE <= width <= wide and block.height - TOLERANCE <= height <= high:
                return block
        fit_with = partial(fit, self.shaped, size, floor, Spacing(*key[2:4]), width, height, lines, squeeze)
        shrinks_first = hyphenation != "none" and not (squeeze or is_prose) and self._is_short()
        block = fit_with("none" if shrinks_first else hyphenation)
        if shrinks_first and not block.fits:
            block = fit_with(hyphenation)
        self._blocks[key] = (width, height, block)
        return block

    def _is_short(self) -> bool:
        return sum(any(map(str.isalpha, word)) for word in self.shaped.text.split()) <= _TITLE_WORDS

    def draw(
        self,
        block: TextBlock,
        style: TextStyle,
        values: dict[str, Any],
        room: Box,
        align: str,
        origin: Origin,
    ) -> DrawnText:
        """Draw the fitted lines in `room`.

        `align` is that of the column round it, which serves if the element has none.
        """
        top = room.y + max(room.height - block.height, 0.0) * ALIGNMENT[values.get("valign", "top")]
        spacing = Spacing(style.line_height, style.paragraph_gap)
        placed = place(self.shaped, block, spacing, room.x, top, room.width, values.get("align", align))
        if not (lines := placed.line_boxes) or not style.color:
            return DrawnText([], [])
        reach = block.size / 10 if style.halo_width is None else style.halo_width
        halo = Stroke(values["halo"], 2 * reach, join=1) if values.get("halo") and reach > 0 else None
        return DrawnText(text_items(placed, style.color, halo, self.icons, origin), lines)


class TextPreparer:
    def __init__(
        self, fonts: FontBook, art: Art, lang: str, reads_styles: bool, from_markdown: bool = False
    ) -> None:
        """Text `from_markdown` has had its marks checked by that parser, which knows what is code."""
        self._from_markdown = from_markdown
        self._fonts = fonts
        self._art = art
        self._lang = lang
        self._styles = fonts.styles if reads_styles else None
        self._recent = lru_cache(maxsize=128)(self._prepare)

    def prepare(self, text: str, folders: Folders, style: TextStyle) -> PreparedText:
        looks = style.font, style.bold, style.italic, style.tracking, style.features, style.size
        return self._recent(text, folders, BaseStyle(*looks, self._lang, style.smart_quotes, style.hyphenate))

    def _prepare(self, text: str, folders: Folders, base: BaseStyle) -> PreparedText:
        if len(text) > limits.TEXT_CHARACTERS:
            raise Problem("limit", f"a text may have {limits.TEXT_CHARACTERS:,} characters at most")
        is_icon = partial(self._art.has_icon, folders)
        icons = {}
        errors = []
        if base.smart_quotes:
            text = with_escapes_hidden(text)
        try:
            spans = parse(text, is_icon, self._styles)
        except Problem as problem:
            spans, errors = parse(text, is_icon), [problem]
        warnings = list(markup_mistakes(text, spans, is_icon))
        if not self._from_markdown:
            warnings += foreign_marks(text, "".join([span.text for span in spans if not span.icon]))
            if any(tables_in(text)):
                hint = f"to set it as a table, {how_to_turn_on('tables', self._fonts.lone)}"
                warnings.append(ForeignMarkup("markup", "this table prints as typed, with its bars", hint))
        if base.smart_quotes:
            spans = curled(spans, base.lang)
        for index, span in enumerate(spans):
            if span.icon:
                try:
                    icons[span.text] = self._art.icon(folders, span.text)
                    warnings += icons[span.text].warnings
                except Problem as problem:
                    errors.append(problem)
                    spans[index] = TextSpan(f":{span.text}:")
        shaped = shape(spans, self._fonts, base, lambda name: icons[name].aspect)
        shaped.errors += errors
        shaped.warnings += warnings
        if base.size * smallest_span(shaped) < LEGIBLE - TOLERANCE < base.size:
            message = f"a style sets some words below {LEGIBLE:g}pt, which is too small to read"
            shaped.warnings.append(
                Problem("small-text", message, "raise the size of the style or of the text")
            )
        remarks = self._fonts.remarks(base.font, base.features) if base.font or base.features else []
        said = [_normalised(span, icons, base) for span in spans]
        own = dict.fromkeys([font.description for _, _, font, _ in shaped.segments if font])
        description = describe(said) + "".join(own)
        if base.hyphenate and (unhyphenated := missing_patterns(base.lang)):
            remarks = [*remarks, Remark("warning", unhyphenated)]
        if base.hyphenate and LONG_WORD.search(shaped.text) and (patterns := patterns_name(base.lang)):
            description += f"hyphenated:{patterns}"
        return PreparedText(shaped, icons, description, remarks)


def smallest_span(shaped: ShapedText) -> float:
    """Return the size of the smallest span, as a factor on the text's size of at most 1."""
    return min([1.0, *shaped.scales]) if shaped.scales else 1.0


def _normalised(span: TextSpan, icons: dict[str, Drawing], base: BaseStyle) -> TextSpan:
    """Normalise a span for the fingerprint.

    Its icon and font count by their files, and all ways to make it bold count as one.
    """
    if span.icon:
        span = span._replace(text=icons[span.text].digest)
    if (style := span.style) is UNSTYLED:
        return span
    italic = span.italic != (style.italic is not None and style.italic != base.italic)
    lighter = False if style.bold is False and base.bold else None
    rest = style._replace(font=style.font and "own", bold=lighter, italic=None)
    return span._replace(bold=span.bold or bool(style.bold), italic=italic, style=rest)
