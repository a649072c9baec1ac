"""A PDF file with one finished card on each page, as a list of cards with their size and backs."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, Span, display_path, listed, plural
from pnpgen.graphics.pdf_files.file import PdfFile
from pnpgen.graphics.pdf_files.pages import SAME, PdfPage, look_of, read_pages
from pnpgen.graphics.units import CARD_SIZES, MM, PAPER_SIZES, Size, parse_length
from pnpgen.load.cards.pdf_backs import BACKS_IN_WORDS, pair_pages, warn_of_likely_backs
from pnpgen.load.entries import Entries, Entry
from pnpgen.load.layouts import BACK_LAYOUT
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.game import Component
from pnpgen.model.lone_options import how_to_set

_NARROWEST_SHEET = 180 * MM
_WIDEST_GUESSED_BLEED = 4 * MM
_MERE_NUMBER = re.compile(r"((page|slide|folie|seite|diapositive|幻灯片|页面?) ?)?[0-9]*", re.IGNORECASE)
_MAX_NAMED = 5


def read_pdf_deck(
    path: Path, component: Component, spec: ComponentSpec, lone: bool, report: Report
) -> Entries:
    """List a file's cards, and give the component their size unless it states one. Raises `Problem`."""
    at = Span(display_path(path))
    pages, creator = read_pages(PdfFile.at(path))
    stated = None if spec.picture_bleed in ("", "auto") else parse_length(spec.picture_bleed)
    sizes = [_card_size(page, stated) for page in pages]
    usual = Counter(sizes).most_common(1)[0][0]
    page = pages[sizes.index(usual)]
    if spec.shape != "board":
        _check_not_sheets(page, creator, component.size if spec.size else None, lone, report)
    if min(usual) < 3 * MM:
        raise Problem("size", f"the pages of {at} are {page.size}, which leaves no card inside the cut")
    if not spec.size:
        component.size = usual
        _warn_of_other_sizes(pages, sizes, usual, at, report)
    pairs = pair_pages(pages, spec.backs or "none", lone)
    if spec.backs is None:
        warn_of_likely_backs(pages, lone, at, report)
    if blank := [front for front, _ in pairs if look_of(front).is_blank]:
        message = f"these pages are blank, and are printed as blank cards: {_numbers(blank)}"
        report.warning("pdf-pages", message, at, hint="if that is not meant, export the file without them")
    component.page_reading = _in_words(page, component.size, stated, spec, lone)
    if not (spec.size and spec.backs):
        report.note("pdf-pages", component.page_reading, at)
    return _entries(pairs, spec.files[0], at)


def _entries(pairs: list[tuple[PdfPage, PdfPage | None]], file: str, at: Span) -> Entries:
    entries = Entries([], {})
    for front, back in pairs:
        name = f"Page {front.number}" if _MERE_NUMBER.fullmatch(front.name) else front.name
        values = {"name": name, "picture": f"{file}#{front.number}"}
        spans = dict.fromkeys(values, at._replace(cell=f"page {front.number}"))
        if back:
            values |= {"back": f"{file}#{back.number}", "back_layout": BACK_LAYOUT}
            spans |= dict.fromkeys(("back", "back_layout"), at._replace(cell=f"page {back.number}"))
        entries.rows.append(Entry(values, spans["name"], spans))
        entries.keys |= dict.fromkeys(values, at)
    return entries


def _card_size(page: PdfPage, stated_bleed: float | None) -> Size:
    """Work out the size of a page's card. Where nothing shows the cut, it may be a known size with bleed."""
    bleed = page.bleed if stated_bleed is None else stated_bleed
    size = Size(*(side - 2 * (bleed or 0.0) for side in page.size))
    upright = sorted(size)

    def misfit(known: Size) -> tuple[bool, float]:
        across, down = ((mine - theirs) / 2 for mine, theirs in zip(upright, known, strict=True))
        has_bleed = across > SAME
        return has_bleed, abs(across - down) + abs(across - (3.1 * MM if has_bleed else 0)) / 4

    fitting = [known for known in CARD_SIZES.values() if _alike(size, known)]
    if bleed is None and not fitting:
        margins = {known: page.bleed_round(known) for known in CARD_SIZES.values()}
        fitting = [known for known, margin in margins.items() if margin and margin <= _WIDEST_GUESSED_BLEED]
    if fitting:
        known = min(fitting, key=misfit)
        return known if size.width <= size.height else Size(known.height, known.width)
    return Size(*(round(side / MM, 1) * MM for side in size))


def _alike(one: Size, other: Size, within: float = SAME) -> bool:
    """Tell whether two sizes are the same, either way up."""
    return all(abs(a - b) <= within for a, b in zip(sorted(one), sorted(other), strict=True))


def _name_of(size: Size, names: dict[str, Size], within: float = 0.01) -> str:
    return next((name for name, known in names.items() if _alike(size, known, within)), "")


def _check_not_sheets(page: PdfPage, creator: str, stated: Size | None, lone: bool, report: Report) -> None:
    """Refuse pages that are sheets of paper. With a smaller size stated, only warn that they are shrunk."""
    size, at = page.trimmed.size, Span(display_path(page.file.path))
    paper = _name_of(size, PAPER_SIZES, 2 * MM)
    is_ours = creator == "pnpgen" and bool(paper) and page.bleed is None
    if min(size) < _NARROWEST_SHEET and not is_ours:
        return
    named = f"{paper.capitalize()} sheets" if paper else f"sheets of {size}"
    if stated is None:
        message = f"the pages of {at} are whole {named}, not single cards"
        hint = (
            "print it as it is, at actual size; or export it with one card on each page, at the card's size; "
            f"or, if each page is one card, {how_to_set('size', 'poker', lone)}"
        )
        if is_ours:
            hint = "pnpgen made it: print it as it is, at actual size, or build the game that it came from"
        raise Problem("pdf-sheets", message, hint, at)
    if min(stated) < _NARROWEST_SHEET:
        message = f"the pages are whole {named}, and each is shrunk to one card of {stated}"
        hint = "if a page holds several cards, print the file as it is, at actual size"
        report.warning("pdf-sheets", message, at, hint=hint)


def _warn_of_other_sizes(
    pages: Sequence[PdfPage], sizes: list[Size], usual: Size, at: Span, report: Report
) -> None:
    others = {page: size for page, size in zip(pages, sizes, strict=True) if not _alike(size, usual)}
    if others:
        first, size = next(iter(others.items()))
        message = (
            f"the cards are {usual}, but page {first.number} is {size}; "
            f"these pages are scaled to fit: {_numbers(list(others))}"
        )
        hint = "export the pages of each size as a file of their own, and make each a component"
        report.warning("pdf-pages", message, at, hint=hint)


def _numbers(pages: list[PdfPage]) -> str:
    more = [plural(len(pages) - _MAX_NAMED, "other")] if pages[_MAX_NAMED:] else []
    return listed([*(str(page.number) for page in pages[:_MAX_NAMED]), *more])


def _in_words(page: PdfPage, size: Size, stated_bleed: float | None, spec: ComponentSpec, lone: bool) -> str:
    """Say what was decided, and how to overrule it."""
    name = _name_of(size, CARD_SIZES)
    cards = f"{size} ({name})" if name else str(size)
    bleed = page.bleed_round(size) if stated_bleed is None else stated_bleed
    if bleed is None:
        cards += f", scaled from {page.size}"
    else:
        cards += f" with {round(bleed / MM, 1):g} mm of bleed" if bleed else " with no bleed of their own"
    how = "add --size, --picture-bleed or --backs" if lone else "write size, picture_bleed or backs"
    return f"Pages: cards of {cards}; {BACKS_IN_WORDS[spec.backs or 'none']}. To change that, {how}."
