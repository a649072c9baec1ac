"""Turning spans of text into glyphs: fonts, directions, sizes and the spacing between characters."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.typeface import Cluster
from pnpgen.model.fonts import Features
from pnpgen.text.breaks import OBJECT, SOFT_HYPHEN, classify
from pnpgen.text.fallback import attach, full_width_positions, missing_glyphs
from pnpgen.text.fonts import FontBook
from pnpgen.text.glyphs import Font
from pnpgen.text.hyphenation import hyphenation_points
from pnpgen.text.markup import TextSpan
from pnpgen.text.quotes import APOSTROPHE, marks_of_language
from pnpgen.text.shaped import CLOSING, ICON_HEIGHT, ICON_MARGIN, OPENING, PLAIN, Hyphen, Look, ShapedText
from pnpgen.text.stack import ATTACHED, COMPLEX_SCRIPT, INVISIBLE, MISSING, FontStack
from pnpgen.text.styles import UNSTYLED, BaseStyle

SCRIPT_GAP = 0.125  # between hanzi and Latin letters or digits

_SMALL_CAPS = 0.78  # the size of the capitals that imitate small ones
_SCRIPT_SIZE = 0.65  # of superscripts and subscripts
_SCRIPT_RISE = {1: 0.36, -1: -0.14}
_NO_LIGATURES: Features = (("liga", 0), ("clig", 0))
_COMPACT: Features = (*_NO_LIGATURES, ("kern", 0), ("calt", 0), ("locl", 0))
_DEFAULT = BaseStyle()

_CURSIVE = "\u0600-\u0a7f\ufb50-\ufdff\ufe70-\ufefc"
_JOINS_PREVIOUS = f"(?<=[{_CURSIVE}\u00ad\u200d])[{_CURSIVE}]"
_MARKS = OPENING + CLOSING
# Each pattern starts with its rarest characters, which makes it quick to find.
_AFTER_HANZI = re.compile("[ANRH](?<=I.)(?:(?<=[AN])|(?=N))")
_BEFORE_HANZI = re.compile("[ANU](?=I)")
_PUNCTUATION_PAIR = re.compile(f"[{_MARKS}](?=[{OPENING}]|(?<=[{CLOSING}])[{CLOSING}])")


def shape(
    spans: Sequence[TextSpan],
    fonts: FontBook,
    base: BaseStyle = _DEFAULT,
    icon_aspect: Callable[[str], float] = lambda name: 1.0,
) -> ShapedText:
    """Shape and measure text. A character that cannot be printed is an error, and a box stands in for it."""
    shaped = _Shaper(fonts, base, icon_aspect, compact=False).shape(spans)
    made: list[ShapedText] = []

    def compact() -> ShapedText:
        if not made:
            made.append(_Shaper(fonts, base, icon_aspect, compact=True).shape(spans))
        return made[0]

    shaped.compact = compact
    return shaped


class _Shaper:
    """Shapes one text."""

    def __init__(
        self, fonts: FontBook, base: BaseStyle, icon_aspect: Callable[[str], float], compact: bool
    ) -> None:
        self._fonts = fonts
        self._base = base
        self._icon_aspect = icon_aspect
        self._compact = compact
        self._shaped = ShapedText()

    def shape(self, spans: Sequence[TextSpan]) -> ShapedText:
        shaped = self._shaped
        texts = [OBJECT if span.icon else _clean(span.text) for span in spans]
        whole = "".join(texts)
        if "\u200e" in whole and not COMPLEX_SCRIPT.search(whole):  # a left-to-right mark has nothing to do
            texts = [text.replace("\u200e", "") for text in texts]
            whole = "".join(texts)
        wide = set() if whole.isascii() else full_width_positions(whole)
        chosen = []
        met_complex = False
        for span, text in zip(spans, texts, strict=True):
            stack = self._stack(span)
            chosen.append((span, stack, self._add_text(span, text, stack, wide)))
            met_complex |= stack.met_complex
            if self._base.smart_quotes:
                self._check_quotes(stack, text)
        shaped.classes = classify(shaped.text, korean_words=not self._compact)
        if self._base.smart_quotes:
            shaped.classes = _with_quotes_classified(shaped, self._base.lang)
        if complex_scripts := met_complex and COMPLEX_SCRIPT.search(whole):
            shaped.plain = False
            _find_directions(shaped)
        simple_script = shaped.plain
        for span, stack, keys in chosen:
            if simple_script and span.style is UNSTYLED and not span.icon:
                self._add_plain(stack, keys)
                continue
            shaped.plain = False
            if span.icon:
                self._add_icon(span, self._look(span))
            else:
                self._add_styled(span, stack, keys, self._look(span))
        if complex_scripts:
            _check_scripts(shaped)
        if self._base.hyphenate and not shaped.levels:
            _add_hyphens(shaped, self._base.lang)
        _measure(shaped)
        _add_spacing(shaped, self._base.tracking)
        return shaped

    def _check_quotes(self, stack: FontStack, text: str) -> None:
        """Warn if one of the game's fonts has straight quotes, but not the marks that take their place."""
        own = stack.keys[ord('"')]
        marks = dict.fromkeys(marks_of_language(self._base.lang).strip("「」『』") + APOSTROPHE)
        lacking = [mark for mark in marks if mark in text and stack.keys[ord(mark)] != own]
        if lacking and stack.fonts[own].description:
            name = stack.fonts[own].typeface.path.name
            message = f"the font {name} lacks {' and '.join(lacking)}, so another font's is printed"
            hint = "use a font that has it, or give this text smart_quotes: false"
            self._shaped.warnings.append(Problem("quote-font", message, hint))

    def _stack(self, span: TextSpan) -> FontStack:
        base = self._base
        style = span.style
        features = base.features + style.features
        if base.tracking or style.small_caps:
            features = _NO_LIGATURES + features
        if style.small_caps:
            features += (("smcp", 1),)
        if self._compact and not COMPLEX_SCRIPT.search(span.text):
            features = _COMPACT + features
        bold = span.bold or (base.bold if style.bold is None else style.bold)
        italic = span.italic != (base.italic if style.italic is None else style.italic)
        return self._fonts.stack(style.font or base.font, bold, italic, features, base.lang)

    def _add_text(self, span: TextSpan, text: str, stack: FontStack, wide: set[int]) -> str:
        """Add a span's characters, and give the key of each one's font."""
        shaped = self._shaped
        keys = INVISIBLE if span.icon else text.translate(stack.keys)
        if ATTACHED in keys:
            shaped.plain = False
            keys = attach(text, keys, stack, shaped.warnings)
        if MISSING in keys:
            pairs = list(zip(text, keys, strict=True))
            lost = dict.fromkeys(char for char, key in pairs if key == MISSING)
            shaped.errors.append(missing_glyphs(list(lost), self._fonts))
            text = "".join(["□" if key == MISSING else char for char, key in pairs])
            keys = keys.replace(MISSING, stack.keys[ord("□")])
        for position in wide:
            index = position - len(shaped.text)
            if 0 <= index < len(text):
                keys = keys[:index] + stack.wide_keys[text[index]] + keys[index + 1 :]
        shaped.text += text
        return keys

    def _look(self, span: TextSpan) -> Look:
        style = span.style
        size = min(max(style.scale * (style.size / self._base.size if style.size else 1.0), 1e-3), 1e3)
        scale, rise = (_SCRIPT_SIZE, _SCRIPT_RISE[style.script]) if style.script else (1.0, 0.0)
        return Look(size, size * scale, size * rise, style.colour, bool(style.underline))

    def _add_icon(self, span: TextSpan, look: Look) -> None:
        shaped = self._shaped
        number = None
        if span.number:
            plain = BaseStyle(span.style.font or self._base.font, bold=True, features=(("lnum", 1),))
            number = shape([TextSpan(span.number)], self._fonts, plain)
        start = len(shaped.clusters)
        shaped.segments.append((start, start + 1, None, look._replace(icon=span.text, number=number)))
        shaped.clusters.append(
            Cluster(OBJECT, (), ICON_HEIGHT * self._icon_aspect(span.text) + 2 * ICON_MARGIN)
        )

    def _add_plain(self, stack: FontStack, keys: str) -> None:
        """Shape a span of plain text. It gives what `_add_styled` would, in less time."""
        shaped = self._shaped
        fonts = stack.fonts
        text = shaped.text
        segments = shaped.segments
        clusters = shaped.clusters
        start = len(clusters)
        for run in stack.runs.findall(keys):
            key = run[0]
            end = start + len(run)
            if key == INVISIBLE:
                self._add_invisible(start, end)
            else:
                font = fonts[key]
                segments.append((start, end, font, PLAIN))
                clusters += font.shape_simple(text[start:end])
            start = end

    def _add_invisible(self, start: int, end: int) -> None:
        shaped = self._shaped
        shaped.segments.append((start, end, None, PLAIN))
        shaped.clusters += [Cluster(char, (), 0.0) for char in shaped.text[start:end]]

    def _add_styled(self, span: TextSpan, stack: FontStack, keys: str, look: Look) -> None:
        shaped = self._shaped
        first = len(self._shaped.clusters)
        text = shaped.text[first : first + len(keys)]
        levels = shaped.levels[first : first + len(keys)] if shaped.levels else [0] * len(keys)
        small = _imitated_small_caps(text, keys, stack) if span.style.small_caps else [False] * len(keys)
        start = first
        for (key, level, capitals), group in groupby(zip(keys, levels, small, strict=True)):
            end = start + len(list(group))
            if key == INVISIBLE:
                self._add_invisible(start, end)
            else:
                font = stack.fonts[key]
                own = look._replace(scale=look.scale * _SMALL_CAPS) if capitals else look
                clusters = font.shape(shaped.text, start, end, bool(level % 2), capitals)
                shaped.segments.append((start, end, font, own))
                shaped.clusters += clusters
            start = end
        if SOFT_HYPHEN in text:
            font = stack.fonts[stack.keys[ord("-")]]
            hyphen = Hyphen(font, look, font.shape("-", 0, 1)[0])
            found = (position for position in range(first, start) if shaped.classes[position] == "V")
            shaped.hyphens = (shaped.hyphens or {}) | {position + 1: hyphen for position in found}


def _with_quotes_classified(shaped: ShapedText, lang: str) -> str:
    """Return the line breaking classes, put right for a language that closes with “ or opens with ”."""
    marks = marks_of_language(lang)
    if "“" not in marks[1::2] and "”" not in marks[::2]:
        return shaped.classes
    pairs = zip(shaped.text, shaped.classes, strict=True)
    return "".join(["Q" if char in "“”" else kind for char, kind in pairs])


def _add_hyphens(shaped: ShapedText, lang: str) -> None:
    """Add the places where the language's patterns let a word break, other than inside a ligature."""
    hyphens = shaped.hyphens or {}
    starts = [start for start, *_ in shaped.segments]
    for position in hyphenation_points(shaped.text, lang):
        _, _, font, look = shaped.segments[bisect_left(starts, position) - 1]
        if font and font.typeface.glyph("-") and shaped.clusters[position].text:
            hyphens[position] = Hyphen(font, look, next(iter(font.shape_simple("-"))))
    if hyphens:
        shaped.hyphens = hyphens
        shaped.hyphenates = True
        shaped.plain = False


def _clean(text: str) -> str:
    if not text.isascii():
        text = text.replace("\ufeff", "").replace(OBJECT, "")
        # The marks of complex scripts would change places, and so not copy out as typed.
        if not unicodedata.is_normalized("NFC", text) and not COMPLEX_SCRIPT.search(text):
            text = unicodedata.normalize("NFC", text)
    return text.replace("\t", " ")


def _find_directions(shaped: ShapedText) -> None:
    """Set the bidi level of each character, if any runs right to left.

    A paragraph runs the way of its first letter or, if it has none, the way of the whole text's.
    """
    from pnpgen.text.bidi import base_level, resolve_levels

    levels: list[int] = []
    rtl = set()
    usual = base_level(shaped.text) or 0
    for paragraph in shaped.text.split("\n"):
        own = base_level(paragraph)
        base = usual if own is None else own
        if base:
            rtl.add(len(levels))
        levels += [*resolve_levels(paragraph, base), base]
    if any(levels):
        shaped.levels = levels
        shaped.rtl_paragraphs = frozenset(rtl)


def _imitated_small_caps(text: str, keys: str, stack: FontStack) -> list[bool]:
    """Tell for each character whether a capital has to stand in for it. A mark goes with its letter."""
    imitated: list[bool] = []
    for char, key in zip(text, keys, strict=True):
        if imitated and stack.keys[ord(char)] == ATTACHED:
            imitated.append(imitated[-1])
        else:
            imitated.append(char.islower() and _needs_capital(stack.fonts[key], char.upper()[0]))
    return imitated


def _needs_capital(font: Font, capital: str) -> bool:
    return "smcp" not in font.typeface.features and bool(font.typeface.glyph(capital))


def _check_scripts(shaped: ShapedText) -> None:
    for start, end, font, _ in shaped.segments:
        letter = COMPLEX_SCRIPT.search(shaped.text, start, end)
        if font and letter and font.lacks_rules_for(letter[0]):
            script = unicodedata.name(letter[0], "this").split()[0].title()
            message = (
                f"the font {font.typeface.path.name} has {script} letters, but no rules for joining them"
            )
            shaped.warnings.append(Problem("unsupported-script", message, f"use a font made for {script}"))
            return


def _measure(shaped: ShapedText) -> None:
    shaped.widths = [cluster.advance for cluster in shaped.clusters]
    if not shaped.plain and any(look.scale != 1 or look.size != 1 for _, _, _, look in shaped.segments):
        looks = [look for start, end, _, look in shaped.segments for _ in range(start, end)]
        shaped.widths = [width * look.scale for width, look in zip(shaped.widths, looks, strict=True)]
        shaped.scales = [look.size for look in looks]


def _add_spacing(shaped: ShapedText, tracking: float) -> None:
    text = shaped.text
    classes = shaped.classes
    shifts = shaped.shifts
    if tracking:
        joined = () if shaped.plain else {letter.start() for letter in re.finditer(_JOINS_PREVIOUS, text)}
        starts = (position for position in range(1, len(text)) if shaped.clusters[position].text)
        shifts.update({position: tracking for position in starts if position not in joined})
    if "I" in classes:
        for pattern, side in ((_AFTER_HANZI, 0), (_BEFORE_HANZI, 1)):
            for position in map(re.Match.start, pattern.finditer(classes)):
                if classes[position] != "A" or text[position].isalnum():  # the class A holds symbols too
                    shifts[position + side] = tracking + SCRIPT_GAP
    for position in map(re.Match.end, _PUNCTUATION_PAIR.finditer(text)):
        first, second = shaped.blank_half(position - 1, _MARKS), shaped.blank_half(position, _MARKS)
        if first and second:
            shifts[position] = tracking - min(first, second)
    steps = shaped.widths.copy()
    for position, shift in shifts.items():
        steps[position - 1] += shift
    shaped.edges = list(accumulate(steps, initial=0.0))
