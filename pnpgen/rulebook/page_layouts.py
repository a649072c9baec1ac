"""A rulebook's cover and page background: layouts that are composed as cards of the page's size."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from pnpgen.compose import ComposedCard, Composer, FaceFinding, Findings
from pnpgen.compose.art import Art
from pnpgen.compose.scope import FACE, Dependency, names_read
from pnpgen.core.diagnostics import Report, Span
from pnpgen.core.values import Value, read_value
from pnpgen.graphics.frames import WHITE, Colour
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.paint import PAPER, PaintSampler
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import PAPER_SIZES, Size
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.rulebook_style import RulebookStyle

_COMPONENT = "rulebook pages"  # no game's component can have a space in its id
_SAMPLES = (0.1, 0.3, 0.5, 0.7, 0.9)


class PageLayouts:
    """Composes the layouts of a style. `margin` is their `safe` distance, unless they give their own."""

    def __init__(
        self, game: Game, style: RulebookStyle, lang: str, art: Art, size: Size, margin: float, report: Report
    ) -> None:
        self._game, self._style, self._lang, self._art = game, style, lang, art
        self._report = report
        self._reported: set[tuple[str, Span]] = set()
        whole = game.whole_game
        edition = whole.spec.editions.get(game.edition)
        self._fields: dict[str, Value] = {
            "title": game.title,
            "credits": game.spec.credits,
            "edition": (edition.title or game.edition) if edition else "",
        }
        fields = [*self._fields, "page_number", "page_side"]
        pages = Component(_COMPONENT, game.title, [], fields, "title", size, "board", "", None, style.at())
        layouts = dict(whole.layouts)
        for name in {style.cover, style.page} & layouts.keys():
            if (spec := layouts[name].spec).safe is None:
                layouts[name] = replace(layouts[name], spec=spec.model_copy(update={"safe": margin}))
        with_pages = replace(whole, components=whole.components | {_COMPONENT: pages}, layouts=layouts)
        self._composer = Composer(with_pages, lang, art)

    @property
    def prints_number(self) -> bool:
        """Tell whether the page's layout reads its number, and so takes the place of the footer."""
        return "page_number" in names_read(self._game, [self._style.page])

    def cover(self) -> Face | None:
        return self._face(self._style.cover, 1, "the rulebook's cover")

    def background(self, number: int) -> Face | None:
        return self._face(self._style.page, number, "the rulebook's page")

    def blank_page(self, number: int) -> Face | None:
        """Compose the page's layout with a blank `page_number`. The pages of text report its faults."""
        return self._composed(self._style.page, number, "").piece.front if self._style.page else None

    def paper(self, number: int, box: Box) -> Colour | None:
        """Return the usual colour of a page within `box`, or None if pages have no layout."""
        if (face := self.background(number)) is None:
            return None
        marks, sampler = marks_of(face.frame), PaintSampler()
        points = [(box.x + x * box.width, box.y + y * box.height) for x in _SAMPLES for y in _SAMPLES]
        colours = [sampler.at(marks, x, y, PAPER).colour or WHITE for x, y in points]
        return Colour(*map(median, zip(*colours, strict=True)))

    def fingerprints(self) -> list[str]:
        """Return those of the cover and the first pages, composed on A4 so that the paper does not count."""
        on_a4 = PageLayouts(self._game, self._style, self._lang, self._art, PAPER_SIZES["a4"], 0.0, Report())
        faces = on_a4.cover(), *map(on_a4.background, (1, 2, 3))
        return [face.fingerprint for face in faces if face]

    def _composed(self, layout: str, number: int, shown: str) -> ComposedCard:
        side = "right" if number % 2 else "left"
        fields = self._fields | {"page_number": read_value(shown), "page_side": side}
        card = Card(_COMPONENT, str(number), 1, fields, self._style.at(), {}, front_layout=layout)
        return self._composer.compose(card)

    def _face(self, layout: str, number: int, name: str) -> Face | None:
        if not layout:
            return None
        composed = self._composed(layout, number, str(number))
        # The game's own cards report their own errors.
        own = {(one.component, one.id) for one in self._game.cards}
        findings = [one for one in composed.findings[0] if one.shown not in own]
        self._report_once((*findings, *self._shown_from_outside(composed.dependencies)), name)
        return composed.piece.front

    def _shown_from_outside(self, dependencies: tuple[Dependency, ...]) -> Iterator[FaceFinding]:
        """Yield an error for each card that a page shows, and its edition is played without."""
        shown = {
            (one.component, one.card) for one in dependencies if one.field == FACE and not one.is_indirect
        }
        for card in self._game.whole_game.cards if shown else ():
            if (card.component, card.id) in shown and (problem := self._game.outside_problem(card)):
                yield FaceFinding("error", problem.code, problem.message, problem.hint, self._style.at())

    def _report_once(self, findings: Findings, name: str) -> None:
        """Report the findings that no earlier page had in that element."""
        for severity, code, message, hint, at, *_ in findings:
            if (code, at) not in self._reported:
                self._report.add(severity, code, f"{name}: {message}", at, hint=hint)
        self._reported.update((finding.code, finding.at) for finding in findings)
