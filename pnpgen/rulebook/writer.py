"""Setting a rulebook's text with the engine that sets cards, and reporting its problems by line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from pnpgen.compose import OF_AN_ICON_SET, FaceFinding
from pnpgen.compose.art import Art
from pnpgen.compose.elements import PreparedText, TextPreparer, TextStyle
from pnpgen.core.catalogue import Wording, catalogue_language
from pnpgen.core.diagnostics import Problem, Report, Severity, Span, did_you_mean
from pnpgen.graphics.frames import Colour, Frame, Item, Origin
from pnpgen.graphics.geometry import Box
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Game
from pnpgen.model.rulebook_style import RulebookStyle
from pnpgen.rulebook.blocks import ImageLink, SourceLine, joined
from pnpgen.rulebook.inline import PAGE_LINK, literal
from pnpgen.rulebook.palette import Palette
from pnpgen.rulebook.rows import PageRow, spaced
from pnpgen.text.lines import FIRST_LINE
from pnpgen.text.styles import UNSTYLED
from pnpgen.text.terms import Expander, as_plain


class Paragraph(NamedTuple):
    text: PreparedText
    style: TextStyle
    line: int

    @property
    def plain(self) -> str:
        return " ".join(self.text.shaped.text.replace("\ufffc", "").split())

    def width(self, room: float) -> float:
        """Measure how wide the text is in that room. With no room, it is as wide as its longest word."""
        return self.text.fit(self.style._replace(hyphenate=False), {}, room, float("inf"), 1).width


class _RulebookExpander(Expander):
    """Adds `{count deck}` and `{count deck type=person}`, which count what is in an edition's own box."""

    def __init__(self, game: Game, lang: str) -> None:
        super().__init__(game.in_play, lang)
        self._counted = self.game.components | game.components

    def reference(self, inside: str, follows_bracket: bool) -> str:
        parts = inside.split(None, 2)
        word, name, where = parts + [""] * (3 - len(parts))
        if word != "count" or word in self.game.spec.terms:
            return super().reference(inside, follows_bracket)
        if name not in self.game.components:
            hint = did_you_mean(name, self.game.components)
            raise Problem("unknown-component", f'there is no component "{name}"', hint)
        if not where:
            return str(self._counted[name].count)
        passes = CardFilter.from_option(where)
        cards = [card for card in self._counted[name].cards if card.count and passes(self.game.scope(card))]
        if not cards:
            raise Problem("unknown-value", f"{name} has no card where {passes}")
        return str(sum(card.count for card in cards))


def _body_style(game: Game, lang: str, size: float, ink: Colour) -> TextStyle:
    own, of_game = game.spec.rulebook_style or RulebookStyle.model_construct(), game.spec.text_style
    return TextStyle(
        font=own.font,
        size=size,
        min_size=size,
        color=ink,
        line_height=1.55 if lang[:2] == "zh" else 1.4,
        tables=of_game.tables,
        smart_quotes=of_game.smart_quotes if own.smart_quotes is None else own.smart_quotes,
        hyphenate=of_game.hyphenate if own.hyphenate is None else own.hyphenate,
    )


class Writer:
    """Sets the text of one rulebook. `said` gathers what it says, for its fingerprint."""

    def __init__(
        self, game: Game, lang: str, art: Art, file: str, size: float, palette: Palette, report: Report
    ) -> None:
        self.game = game
        self.lang = lang
        self.art = art
        self.is_styled = game.spec.rulebook_style is not None
        self.linked_pages: dict[int, int | None] = {}
        """The page to print for each heading that a link leads to, by the heading's line."""
        self.said: list[str] = []
        self.credits: set[str] = set()
        """The credits of the icons that it has set."""
        self.palette = palette
        self.body = _body_style(game, lang, size, palette.ink)
        self.folders = tuple(dict.fromkeys(one for layout in game.layouts.values() for one in layout.folders))
        self.heading = art.fonts.styles.get("heading", UNSTYLED)
        self.file = file
        self.report = report
        self._texts = TextPreparer(art.fonts, art, lang, reads_styles=True, from_markdown=True)
        self._of_style: dict[str, Span] = {}
        """Where to report each problem that any text in the style would have, by its message."""
        if style := game.spec.rulebook_style:
            self._note_problems(self.body, style.at("font"))
            self._note_problems(self.heading_style(1.0), game.spec.at("styles", "heading"))
        elif self.body.hyphenate:
            self._note_problems(self.body, game.spec.at("text_style"))

    def _note_problems(self, style: TextStyle, at: Span) -> None:
        try:
            findings = self._texts.prepare("1", (), style).findings(Origin("text"))
        except Problem as problem:
            raise Problem(problem.code, problem.message, problem.hint, problem.at or at) from None
        for finding in findings:
            self._of_style.setdefault(finding.message, at)

    def style(self, scale: float = 1.0, *, bold: bool = False, colour: Colour | None = None) -> TextStyle:
        size = self.body.size * scale
        return self.body._replace(size=size, min_size=size, bold=bold, color=colour or self.palette.ink)

    def heading_style(self, scale: float) -> TextStyle:
        own = self.heading
        style = self.style(scale, bold=True, colour=self.palette.accent)
        style = style._replace(font=own.font or style.font, min_size=self.body.size, line_height=1.2)
        if not self.is_styled:
            return style
        size = style.size * own.scale
        return style._replace(
            size=size, bold=own.bold is not False, italic=bool(own.italic), features=own.features
        )

    @contextmanager
    def trial(self) -> Iterator[Report]:
        """Set text only to measure it: what it says is forgotten, and its problems go to another report."""
        report, said = self.report, self.said
        self.report, self.said = Report(), []
        try:
            yield self.report
        finally:
            self.report, self.said = report, said

    def marked(
        self,
        items: Sequence[Item],
        line: int,
        name: str = "the text",
        role: Literal["text", "picture"] = "text",
    ) -> tuple[Item, ...]:
        """Tie items to their line, for the checks of legibility that a rulebook with a style gets."""
        if not self.is_styled:
            return tuple(items)
        return (Frame(tuple(items), origin=Origin(role, name, Span(self.file, line))),)

    def add(self, severity: Severity, problem: Problem, line: int) -> None:
        at = problem.at if problem.at and problem.code in OF_AN_ICON_SET else Span(self.file, line)
        at = self._of_style.get(problem.message, at)
        self.report.add(severity, problem.code, problem.message, at, hint=problem.hint)

    def error(self, code: str, message: str, line: int, hint: str | None = None) -> None:
        self.add("error", Problem(code, message, hint), line)

    def paragraph(self, lines: Sequence[SourceLine], style: TextStyle) -> Paragraph:
        markup = [self._expanded(line) for line in lines]
        try:
            text = self._texts.prepare(joined(markup), self.folders, style)
        except Problem as problem:
            self.add("error", problem, lines[0].number)
            text = self._texts.prepare("", self.folders, style)
        if findings := text.findings(Origin("text")):
            first_lines = self._first_lines(lines, markup, style)
            for finding in findings:
                self.add(finding.severity, Problem(*finding[1:5]), first_lines.get(finding, lines[0].number))
        self.said.append(text.description)
        self.credits.update(icon.credit for icon in text.icons.values() if icon.credit)
        return Paragraph(text, style, lines[0].number)

    def _first_lines(
        self, lines: Sequence[SourceLine], markup: list[str], style: TextStyle
    ) -> dict[FaceFinding, int]:
        """Set each line of a paragraph alone, to find the first that has each of its problems."""
        first_lines: dict[FaceFinding, int] = {}
        for line, text in zip(lines, markup, strict=True):
            with suppress(Problem):  # it is too long, as the whole paragraph was
                for finding in self._texts.prepare(text, self.folders, style).findings(Origin("text")):
                    first_lines.setdefault(finding, line.number)
        return first_lines

    def phrase(self, markup: str, line: int, style: TextStyle) -> Paragraph:
        return self.paragraph([SourceLine(line, markup)], style)

    def own_words(self, text: str, line: int, style: TextStyle) -> Paragraph:
        """Prepare plain text that pnpgen adds, which is no part of the fingerprint."""
        return Paragraph(self._texts.prepare(literal(text), (), style), style, line)

    def credit_rows(self, width: float) -> list[PageRow]:
        """Set a line of small print for each icon set that the rulebook has drawn from."""
        wording = Wording("paper", self.lang)
        style = self.style(0.75, colour=self.palette.grey)
        rows = []
        for credit in sorted(self.credits):
            rows += self.rows(self.own_words(wording("icon-credit", credit=credit), 1, style), width)
        return spaced(rows, 1.5 * self.body.size) if rows else []

    def note_untranslated(self, what: str, cure: str, line: int) -> None:
        """Note words that pnpgen supplies, if it has none in the rulebook's language."""
        if self.lang.partition("-")[0] not in ("", catalogue_language(self.lang)):
            problem = Problem("translation", f'the "{self.lang}" rulebook has {what}, untranslated', cure)
            self.add("note", problem, line)

    def caption(self, image: ImageLink) -> Paragraph:
        return self.phrase(image.caption, image.line, self.style(0.85, colour=self.palette.grey))

    def _expanded(self, line: SourceLine) -> str:
        expander = _RulebookExpander(self.game, self.lang)
        typed = PAGE_LINK.sub(lambda link: self._page_of(int(link[1])), line.markup)
        try:
            markup = expander.expand(typed)
        except Problem as problem:
            self.add("error", problem, line.number)
            return as_plain(typed)
        for warning in expander.warnings:
            self.add("warning", warning, line.number)
        return markup

    def _page_of(self, heading: int) -> str:
        """Return the words after a link that give its heading's page, which is 0 until that is known."""
        if (page := self.linked_pages.setdefault(heading, 0)) is None:
            return ""
        if self.lang[:2] not in ("", "en", "zh"):
            return f" (→\u00a0{page})"
        wording = Wording("paper", self.lang)
        return wording("page-link", page=page)

    def rows(
        self, paragraph: Paragraph, width: float, align: str = "start", *, is_prose: bool = True
    ) -> list[PageRow]:
        """Set a paragraph as a row for each line.

        A page takes at least two of its lines, and leaves at least two. Only prose is hyphenated to
        even out its lines.
        """
        text, style, line = paragraph
        block = text.fit(
            style, {}, width, float("inf"), 1, is_prose=is_prose and style.size <= self.body.size
        )
        if not block.fits:
            word = text.widest(block, style, width)
            hint = f"shorten it, or give it more room{style.hyphenation_hint(word)}"
            self.error("overflow", f'"{word[:40]}" is too wide for its place', line, hint)
        if align == "start" and 0 in text.shaped.rtl_paragraphs:
            align = "right"
        leading = (style.line_height - FIRST_LINE) * block.size
        rows = []
        room = Box(0.0, leading / 2, width, 0.0)
        origin = Origin("text", "the text", Span(self.file, line))
        for index, one in enumerate(block.lines):
            items, boxes = text.draw(block._replace(lines=[one]), style, {}, room, align, origin)
            height = leading + (boxes[0].height if boxes else FIRST_LINE * block.size)
            keep = len(block.lines) > 1 and index in (0, len(block.lines) - 2)
            rows.append(PageRow(self.marked(items, line), height, line, keep_with_next=keep))
        return rows
