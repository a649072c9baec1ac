"""A rulebook's pages: numbered, with bookmarks, and if asked in the order of a folded booklet."""

import posixpath
from collections import defaultdict
from typing import NamedTuple

from pnpgen.compose import Composer
from pnpgen.compose.art import Art
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, did_you_mean, display_path, plural
from pnpgen.core.values import Translated, as_text, in_language
from pnpgen.graphics.description import digest
from pnpgen.graphics.frames import Colour, Frame, Item, Shape, placed
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.paper import paper_name, upright
from pnpgen.load.formats import decode
from pnpgen.model.game import Game
from pnpgen.model.printing import PrintSettings
from pnpgen.resources import bundled_encoding, read_bytes
from pnpgen.rulebook.flow import RulebookFlow
from pnpgen.rulebook.markdown import read_blocks
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.rows import PageRow, draw_rows, paginate
from pnpgen.rulebook.writer import GREY, Writer
from pnpgen.text.label import label

_ACCENT = Colour(0.2, 0.28, 0.36)
_FOOTER = 7 * MM
_SMALLEST = Size(70 * MM, 90 * MM)


class Rulebook(NamedTuple):
    pages: list[Page]
    is_booklet: bool
    summary: str
    fingerprint: str
    """A digest of what it says and shows, whatever the paper."""


def set_rulebook(game: Game, lang: str, art: Art, settings: PrintSettings, report: Report) -> Rulebook | None:
    """Set the pages of a game's rulebook, which it must have. Returns None if that cannot be read."""
    try:
        return _set(game, lang, art, settings, report)
    except Problem as problem:
        report.problem(problem, game.spec.at("rulebook"))
        return None


def _set(game: Game, lang: str, art: Art, settings: PrintSettings, report: Report) -> Rulebook | None:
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
    paper = upright(settings.paper)
    data = game.resources.contents.get(path) or read_bytes(path, limits.RULEBOOK_BYTES)
    text = decode(data, file, report, bundled_encoding(path))
    blocks = read_blocks(text, file, report)
    size = Size(paper.height / 2, paper.width) if settings.booklet else paper
    if size.width < _SMALLEST.width or size.height < _SMALLEST.height:
        raise Problem("paper-too-small", f"a page of {size} is too small for a rulebook", "use larger paper")
    side, top = (max(settings.margin, share * size.width) for share in (0.105, 0.085))
    width, height = size.width - 2 * side, size.height - 2 * top - _FOOTER
    # The text grows with the page, but less than it, so that lines stay about as long to read.
    writer = Writer(game, lang, art, file, min(max(10.5 * (size.width / MM / 210) ** 0.35, 8), 16), report)
    pictures = Pictures(writer, posixpath.dirname(name.replace("\\", "/")), settings.low_ink)
    accent = writer.heading.colour or _accent(Composer(game, lang, art))
    tint = None if settings.low_ink else Colour(*(1 - 0.08 * (1 - channel) for channel in accent[:3]))
    rows = RulebookFlow(writer, pictures, accent, tint, height).rows(blocks, width)
    if not rows and any(error.file == file for error in report.errors):
        return None
    if not rows:
        raise Problem(
            "rulebook", f"{file} is empty", "write the rules in it, or remove rulebook: from game.yaml"
        )
    rows += writer.credit_rows(width)
    for row in rows:
        if row.height > height:
            hint = "shorten it, or divide it"
            writer.error("overflow", "this is taller than a page, and cannot be split", row.line, hint)
    title = as_text(in_language(game.title, lang))

    def page(number: int, rows: list[PageRow]) -> Page:
        y = size.height - top - 3 * MM
        items: list[Item] = [
            draw_rows(rows, width).at(side, top),
            placed(label(art.fonts, title, 8, width=0.8 * width, lines=1, colour=GREY), side, y),
            placed(label(art.fonts, str(number), 8, width=width, colour=GREY, align="right"), side, y),
        ]
        return Page(size, Frame(tuple(items)), tuple(row.bookmark for row in rows if row.bookmark))

    pages = [page(*numbered) for numbered in enumerate(paginate(rows, height), 1)]
    summary = f"a rulebook of {plural(len(pages), 'page')}"
    if settings.booklet:
        pages = _booklet(pages)
        sheets = f"{plural(len(pages) // 2, 'sheet')} of {paper_name(paper)}"
        summary += f" on {sheets}, printed on both sides, flipped on the short edge, and folded"
    return Rulebook(pages, settings.booklet, summary, digest("\n".join(writer.said)))


def _accent(composer: Composer) -> Colour:
    """Find the dark colour that covers most of the first card, so that the headings match the cards."""
    card = next((card for card in composer.game.cards if card.count), None)
    piece = composer.compose(card).piece if card else None
    faces = [face for face in (piece.back, piece.front) if face] if piece else []
    areas: dict[object, float] = defaultdict(float)
    for leaf, (_, _, width, height), *_ in (mark for face in faces for mark in marks_of(face.frame)):
        if isinstance(leaf, Shape):
            areas[leaf.fill] += width * height
            if leaf.stroke:
                areas[leaf.stroke.colour] += 2 * (width + height) * leaf.stroke.width
    dark = [paint for paint in areas if isinstance(paint, Colour) and 0.15 < paint.lightness < 0.45]
    return max(dark, key=areas.__getitem__)._replace(alpha=1.0) if dark else _ACCENT


def _booklet(pages: list[Page]) -> list[Page]:
    """Put two pages on each side, so that the sheets, laid inside each other and folded, read in order."""
    size = pages[0].size
    pages = pages + [Page(size, Frame(()))] * (-len(pages) % 4)
    sides = []
    for index in range(len(pages) // 2):
        early, late = pages[index], pages[-1 - index]
        left, right = (early, late) if index % 2 else (late, early)
        frame = Frame((left.frame, placed(right.frame, size.width, 0.0)))
        sides.append(Page(Size(2 * size.width, size.height), frame, left.bookmarks + right.bookmarks))
    return sides
