"""What a shop's blade may spoil: text too near the cut, and art that stops at it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from pnpgen.core.diagnostics import Report, Span, plural
from pnpgen.core.values import as_text, in_language
from pnpgen.export.job import Deck, ExportJob
from pnpgen.graphics.frames import WHITE, Picture, Shape, Text
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.marks import Mark, MarkFinder
from pnpgen.graphics.pieces import ART_BLEED, clearance
from pnpgen.graphics.units import MM, millimetres
from pnpgen.model.game import Card

_EDGES = ("left", "top", "right", "bottom")
_SLACK = 0.02 * MM
_AT_THE_CUT = 0.3 * MM
_QUOTED = 24  # characters


class _Fault(NamedTuple):
    """Faults of one `kind` on one side of a deck are reported together."""

    kind: Hashable
    message: str
    words: str = ""


def check_for_print(job: ExportJob, without_back: str) -> None:
    """Check the backs, and any bleed that is asked for. `without_back` says what happens without one."""
    bleed = job.options.bleed
    for deck in job.decks:
        deck.check_backs(job.report, "note", without_back)
        if bleed and deck.component.cut in ("card", "square"):
            check_bleed(deck, job.report)
    if bleed > ART_BLEED + 0.01 * MM:
        message = f"pictures reach {ART_BLEED / MM:.4g} mm past the cut; only flat colour fills a wider bleed"
        job.report.note("no-bleed", message)


def check_safe_zone(deck: Deck, cut: Box, safe: float, shop: str, report: Report) -> None:
    def fault(mark: Mark) -> _Fault | None:
        if not (isinstance(text := mark.leaf, Text) and text.runs):
            return None
        gap, edge = min(zip(mark.bounds.gaps(cut), _EDGES, strict=True))
        if (shape := deck.component.cut) in ("round", "hex"):
            corners = (
                at for line in text.lines or [text.bounds] for at in mark.transform.box(line).corners()
            )
            gap = min(clearance(deck.component.size, shape, corner) for corner in corners)
        if gap >= safe - _SLACK:
            return None
        words = "".join(run.text for run in text.runs if run.y == text.runs[0].y)
        quote = words if len(words) <= _QUOTED else f"{words[:_QUOTED]}…"
        where = f"{millimetres(max(gap, 0))} from the {edge} edge, outside the safe zone of {shop}"
        return _Fault((edge, round(gap / MM, 1)), f'"{quote}" is {where}', words)

    hint = f"keep text {safe / MM:.4g} mm inside the cut, or the shop's blade may clip it"
    _report(deck, fault, "safe-zone", hint, report)


def check_bleed(deck: Deck, report: Report) -> None:
    trim = Box(0, 0, *deck.pieces[0].front.size)

    def fault(mark: Mark) -> _Fault | None:
        is_art = isinstance(mark.leaf, Picture) or (isinstance(mark.leaf, Shape) and _is_panel(mark.leaf))
        seen = mark.visible() if is_art else None
        box = seen and seen.overlap(trim.grown(MM), _AT_THE_CUT)
        if box and any(abs(gap) < _AT_THE_CUT for gap in box.gaps(trim)):
            return _Fault("", "its art stops at the cut, so a sliver of what is under it may show")
        return None

    _report(deck, fault, "no-bleed", "write bleed: true on that element of the layout", report)


def _is_panel(shape: Shape) -> bool:
    if shape.fill in (None, WHITE) or not 4 <= len(shape.outline) <= 6:
        return False
    corners = {xy for _, xy in shape.outline if xy}
    return len(corners) == 4 and len({xy[0] for xy in corners}) == len({xy[1] for xy in corners}) == 2


def _report(deck: Deck, check: Callable[[Mark], _Fault | None], code: str, hint: str, report: Report) -> None:
    marks = MarkFinder()
    found: dict[tuple[str, Hashable], dict[str, _Fault]] = {}
    for piece in (piece for piece in deck.pieces if code not in deck.cards[piece.id].ignore):
        for side, face in (("", piece.front), (" (back)", piece.back)):
            for mark in marks.of(face.frame) if face else ():
                if code not in mark.origin.ignore and (fault := check(mark)):
                    found.setdefault((side, fault.kind), {}).setdefault(piece.id, fault)
    for (side, _), showing in found.items():
        (id_, fault), *others = showing.items()
        name = f'card "{id_}"{side}' + (f" and {plural(len(others), 'other')}" if others else "")
        at = _source(deck.cards[id_], fault.words, deck.lang)
        report.warning(code, f"{name}: {fault.message}", at, hint=hint, component=deck.component.id, card=id_)


def _source(card: Card, words: str, lang: str) -> Span:
    """Find where the field that holds `words` was written, or failing that the card."""
    texts = {name: as_text(in_language(value, lang)).replace("*", "") for name, value in card.fields.items()}
    holding = [name for name, text in texts.items() if words and words in text]
    return card.where(min(holding, key=lambda name: len(texts[name]))) if holding else card.at
