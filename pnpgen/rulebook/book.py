"""Setting a rulebook: from its file and its style to pages, if asked in the order of a folded booklet."""

import posixpath
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, did_you_mean, display_path, plural
from pnpgen.core.entities import plain_title
from pnpgen.core.values import Translated, as_text, in_language
from pnpgen.graphics.description import describe, digest
from pnpgen.graphics.frames import Frame, placed
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.impose.paper import paper_name, upright
from pnpgen.load.formats import decode
from pnpgen.model.game import Card, Game
from pnpgen.model.printing import PrintSettings
from pnpgen.model.rulebook_style import RulebookStyle
from pnpgen.resources import bundled_encoding, read_bytes
from pnpgen.rulebook.flow import RulebookFlow
from pnpgen.rulebook.markdown import read_blocks
from pnpgen.rulebook.page_layouts import PageLayouts
from pnpgen.rulebook.pages import PageMaker
from pnpgen.rulebook.palette import choose_palette
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.text_area import text_area
from pnpgen.rulebook.writer import Writer
from pnpgen.text.styles import UNSTYLED


class Rulebook(NamedTuple):
    pages: list[Page]
    is_booklet: bool
    summary: str
    fingerprint: str
    """A digest of what it says and shows, whatever the paper."""
    reading_order: list[Page]
    """Its single pages, even if it is a booklet."""


def set_rulebook(
    game: Game,
    lang: str,
    art: Art,
    settings: PrintSettings,
    report: Report,
    composed: Mapping[Card, ComposedCard],
) -> Rulebook | None:
    """Set the pages of a game's rulebook, which it must have. Returns None if that cannot be read.

    It composes only those of its cards that are not in `composed`.
    """
    try:
        return _set(game, lang, art, settings, report, composed)
    except Problem as problem:
        report.problem(problem, game.spec.at("rulebook"))
        return None


def _read(game: Game, lang: str, report: Report) -> tuple[str, str, str]:
    """Return the folder of the rulebook's file within the game, its name in messages, and its text."""
    names = game.spec.rulebook
    if isinstance(names, Translated) and lang and not names.texts.get(lang):
        raise Problem(
            "translation", f'the rulebook has no "{lang}" file', "or name one file for every language"
        )
    name = as_text(in_language(names, lang))
    if (path := game.resources.find(name)) is None:
        hint = did_you_mean(name, game.resources.names([""], [".md"], name))
        raise Problem("missing-file", f'there is no rulebook file "{name}"', hint)
    file = display_path(path)
    data = game.resources.contents.get(path) or read_bytes(path, limits.RULEBOOK_BYTES)
    return (
        posixpath.dirname(name.replace("\\", "/")),
        file,
        decode(data, file, report, bundled_encoding(path)),
    )


def _set(
    game: Game,
    lang: str,
    art: Art,
    settings: PrintSettings,
    report: Report,
    composed: Mapping[Card, ComposedCard],
) -> Rulebook | None:
    folder, file, text = _read(game, lang, report)
    blocks = read_blocks(text, file, report, prints_pages=game.spec.rulebook_style is not None)
    paper = upright(settings.paper)
    size = Size(paper.height / 2, paper.width) if settings.booklet else paper
    style = game.spec.rulebook_style or RulebookStyle.model_construct()
    layouts = PageLayouts(game, style, lang, art, size, settings.margin, report)
    area = text_area(size, style, settings.margin, has_footer=not layouts.prints_number)
    first_page = 2 if style.cover else 1
    heading = art.fonts.styles.get("heading", UNSTYLED)
    page_colour = layouts.paper(first_page, area.on_page(first_page))
    composer = Composer(game, lang, art)

    @cache
    def compose(card: Card) -> ComposedCard:
        return composed.get(card) or composer.compose(card)

    first = next((compose(card).piece for card in composer.game.cards if card.count), None)
    palette = choose_palette(first, page_colour, style.color, heading.colour, settings.low_ink)
    writer = Writer(game, lang, art, file, area.text_size, palette, report)
    pictures = Pictures(writer, compose, folder, settings.low_ink)
    flow = RulebookFlow(writer, pictures, area)
    rows = flow.book(blocks)
    if not rows and any(error.file == file for error in report.errors):
        return None
    if not rows:
        raise Problem(
            "rulebook", f"{file} is empty", "write the rules in it, or remove rulebook: from game.yaml"
        )
    in_order, count = PageMaker(writer, layouts, area, settings).pages(rows, lambda: flow.book(blocks))
    pages = _booklet(in_order) if settings.booklet else in_order
    summary = f"a rulebook of {plural(count, 'page')}"
    if settings.booklet:
        sheets = f"{plural(len(pages) // 2, 'sheet')} of {paper_name(paper)}"
        summary += f" on {sheets}, printed on both sides, flipped on the short edge, and folded"
    if game.spec.rulebook_style:
        looks = style.columns, style.margin, style.size, style.color, heading._replace(font=None)
        writer.said += [describe(looks), *layouts.fingerprints()]
        writer.said += [] if layouts.prints_number else [plain_title(game.title, lang)]  # the footer has it
    return Rulebook(pages, settings.booklet, summary, digest("\n".join(writer.said)), in_order)


def _booklet(pages: list[Page]) -> list[Page]:
    """Put two pages on each side, so that the sheets, laid inside each other and folded, read in order."""
    size = pages[0].size
    sides = []
    for index in range(len(pages) // 2):
        early, late = pages[index], pages[-1 - index]
        left, right = (early, late) if index % 2 else (late, early)
        frame = Frame((left.frame, placed(right.frame, size.width, 0.0)))
        sides.append(Page(Size(2 * size.width, size.height), frame, left.bookmarks + right.bookmarks))
    return sides
