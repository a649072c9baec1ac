"""What composing finds wrong with a face, kept apart from the card so that cards can share it."""

from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Severity, Span
from pnpgen.graphics.frames import Origin
from pnpgen.text.foreign_markup import ForeignMarkup


class FaceFinding(NamedTuple):
    """A problem on a face, which is not yet tied to a card.

    `at` is in the layout. `reads` holds the names whose values are to blame, if any are.
    """

    severity: Severity
    code: str
    message: str
    hint: str | None
    at: Span
    reads: frozenset[str] = frozenset()
    file_name: str = ""
    """The picture that it is about, as the card or layout names it."""
    text: str = ""
    """The text of the element that it is about."""
    is_summed: bool = False
    """Whether one diagnostic serves for all the cards that have its like in one field."""
    shown: tuple[str, str] | None = None
    """The component and id of a card that the face shows, if the problem is that card's own."""


Findings = tuple[FaceFinding, ...]

# These are the layout's own fault, whichever card shows them.
_OF_THE_LAYOUT = ("unknown-field", "unknown-font", "translation", "safe-zone", "small-text", "layout")
OF_AN_ICON_SET = ("bad-icon-set", "icon-licence")


def make_findings(
    severity: Severity, problem: Problem, origin: Origin, reads: frozenset[str] | None = None
) -> Findings:
    """Turn an element's problem into one finding, or into none if the element ignores its code.

    It is blamed on the names that the element's content reads, unless `reads` gives others.
    """
    if severity != "error" and problem.code in origin.ignore:
        return ()
    blamed = origin.reads if reads is None else reads
    if problem.code in _OF_THE_LAYOUT or problem.code in OF_AN_ICON_SET:
        blamed = frozenset()
    finding = FaceFinding(
        severity, problem.code, problem.message, problem.hint, problem.at or origin.at, blamed
    )
    return (finding._replace(is_summed=isinstance(problem, ForeignMarkup)),)
