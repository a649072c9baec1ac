"""Which pages of a PDF file are the backs of its cards."""

import re
from collections import Counter
from collections.abc import Sequence

from pnpgen.core.diagnostics import Problem, Report, Span, display_path, plural
from pnpgen.graphics.pdf_files.pages import PdfPage, look_of
from pnpgen.model.component_spec import Backs
from pnpgen.model.lone_options import how_to_set

BACKS_IN_WORDS: dict[Backs, str] = {
    "none": "no page is a back",
    "first": "the first page is the back of them all",
    "last": "the last page is the back of them all",
    "alternate": "each front is followed by its back",
    "second-half": "the second half of the pages are the backs",
}
_NAMED_A_BACK = re.compile(r"(card ?)?back|背面|卡背|牌背", re.IGNORECASE)


def pair_pages(pages: Sequence[PdfPage], backs: Backs, lone: bool) -> list[tuple[PdfPage, PdfPage | None]]:
    """List each front with its back. Raises `Problem` if the pages do not divide that way."""
    if backs == "none":
        return [(page, None) for page in pages]
    has = f"{display_path(pages[0].file.path)} has {plural(len(pages), 'page')}"
    if len(pages) == 1:
        raise Problem(
            "pdf-backs", f"{has}, which cannot be both a front and a back", how_to_set("backs", "none", lone)
        )
    if backs == "first":
        return [(page, pages[0]) for page in pages[1:]]
    if backs == "last":
        return [(page, pages[-1]) for page in pages[:-1]]
    if len(pages) % 2:
        hint = f"add the missing page or, if one page is the back of all, {how_to_set('backs', 'last', lone)}"
        raise Problem("pdf-backs", f"{has}, so not every front has a back", hint)
    half = len(pages) // 2
    fronts, rest = (pages[::2], pages[1::2]) if backs == "alternate" else (pages[:half], pages[half:])
    return list(zip(fronts, rest, strict=True))


def warn_of_likely_backs(pages: Sequence[PdfPage], lone: bool, at: Span, report: Report) -> None:
    """Warn if pages that are printed as cards repeat as backs do, or are named as one."""
    looks = [look_of(page).digest for page in pages]
    half = len(looks) // 2
    is_one_pair_repeated = half > 1 and looks[0] != looks[1] and looks == looks[:2] * half
    if is_one_pair_repeated or _are_backs(looks[1::2], looks[::2]):
        sign, how = "every second page looks like a back", how_to_set("backs", "alternate", lone)
    elif _are_backs(looks[::2], looks[1::2]):
        sign = "every second page, from the first, looks like a back"
        how = f"export each front before its back, and {how_to_set('backs', 'alternate', lone)}"
    elif _second_half_are_backs(looks):
        sign, how = "the second half of the pages look like backs", how_to_set("backs", "second-half", lone)
    elif half and _NAMED_A_BACK.fullmatch(pages[-1].name):
        sign, how = f'the last page is named "{pages[-1].name}"', how_to_set("backs", "last", lone)
    elif half and _NAMED_A_BACK.fullmatch(pages[0].name):
        sign, how = f'the first page is named "{pages[0].name}"', how_to_set("backs", "first", lone)
    else:
        return
    hint = f"for backs, {how}; if all are cards, {how_to_set('backs', 'none', lone)}"
    report.warning("pdf-backs", f"{sign}, but every page is printed as a card", at, hint=hint)


def _second_half_are_backs(looks: list[str]) -> bool:
    """Tell backs from the copies of a card that end a deck: among those, some page is like no other."""
    half, odd = divmod(len(looks), 2)
    return not odd and 1 not in Counter(looks[half:]).values() and _are_backs(looks[half:], looks[:half])


def _are_backs(looks: list[str], fronts: list[str]) -> bool:
    """Tell whether pages repeat, much more than the fronts do, and none of them is among the fronts."""
    kinds = set(looks)
    return 0 < 2 * len(kinds) <= min(len(looks), len(set(fronts))) and kinds.isdisjoint(fronts)
