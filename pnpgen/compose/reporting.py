"""Turning what composing found into diagnostics, each against the right card and line."""

from collections.abc import Mapping
from typing import NamedTuple

from pnpgen.compose.blame import blamed_field
from pnpgen.compose.findings import FaceFinding, Findings
from pnpgen.compose.scope.dependencies import FACE, Dependency
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.values import Translated
from pnpgen.graphics.pieces import Piece
from pnpgen.model.game import Card, Game
from pnpgen.model.ignored import is_ignored_for
from pnpgen.resources import is_built_in

_MAX_LISTED = 20  # cards with one kind of fault in one element; of more, only the first few are listed
_FIRST_FEW = 10
_MAX_PICTURES = 3  # with one kind of warning in one element; more are summed up


class ComposedCard(NamedTuple):
    """A card's piece, and what was found while composing it.

    `findings` holds those of each side. They name no line of the card's file, so lines may move.
    """

    piece: Piece
    findings: tuple[Findings, ...]
    faulty: bool
    dependencies: tuple[Dependency, ...]

    @property
    def shown(self) -> list[tuple[str, str]]:
        """The component and id of each card whose face it shows."""
        faces = (one for one in self.dependencies if one.field == FACE and not one.is_indirect)
        return [(one.component, one.card or "") for one in faces]


class _Occurrence(NamedTuple):
    finding: FaceFinding
    card: Card
    is_back: bool
    field: str | None
    """The card's field that is to blame, if it is not the layout's fault."""


def report_findings(game: Game, lang: str, composed: Mapping[Card, ComposedCard], report: Report) -> None:
    """Report each finding. A layout's or a picture's own fault is given once, however many cards show it."""
    alike: dict[object, list[_Occurrence]] = {}
    reported = {(card.component, card.id) for card in composed}
    for card, one in composed.items():
        for side, findings in enumerate(one.findings):
            for finding in (finding for finding in findings if finding.shown not in reported):
                if finding.severity == "error" or not is_ignored_for(game, card, finding.code):
                    field = blamed_field(game.components[card.component], card, lang, finding)
                    occurrence = _Occurrence(finding, card, bool(side), field)
                    alike.setdefault(_group(occurrence), []).append(occurrence)
    merged = _with_pictures_merged([*alike.values()])
    kinds: dict[object, list[list[_Occurrence]]] = {}
    for occurrences in merged:
        kinds.setdefault(_kind(occurrences[0]), []).append(occurrences)
    rests = list(filter(None, map(_unlisted, kinds.values())))
    unlisted = {id(occurrences) for groups in rests for occurrences in groups}
    for occurrences in merged:
        if id(occurrences) not in unlisted:
            _report(game, lang, occurrences, report)
    for groups in rests:
        _report_rest([one for occurrences in groups for one in occurrences], report)


def _group(occurrence: _Occurrence) -> object:
    """Return a key that the occurrences of one diagnostic share."""
    finding, card, _, field = occurrence
    if field and finding.is_summed:
        return finding.code, finding.hint, card.component, field
    if field and not _is_about_picture(finding):
        return finding._replace(text=""), card, field
    return finding._replace(text="")


def _is_about_picture(finding: FaceFinding) -> bool:
    return bool(finding.file_name) and finding.severity == "warning"


def _with_pictures_merged(groups: list[list[_Occurrence]]) -> list[list[_Occurrence]]:
    """Join the groups of more than a few pictures whose warnings differ only in the file's name."""
    same_fault: dict[object, list[int]] = {}
    for index, (first, *_) in enumerate(groups):
        if _is_about_picture(finding := first.finding):
            wording = finding.message.replace(f'"{finding.file_name}"', "")
            same_fault.setdefault((_kind(first), wording, finding.hint), []).append(index)
    merged = dict(enumerate(groups))
    for indexes in same_fault.values():
        if len(indexes) > _MAX_PICTURES:
            merged[indexes[0]] = groups[indexes[0]] + [one for at in indexes[1:] for one in merged.pop(at)]
    return [*merged.values()]


def _unlisted(groups: list[list[_Occurrence]]) -> list[list[_Occurrence]]:
    """Choose the groups of one kind that are summed up rather than listed."""
    if _is_about_picture(groups[0][0].finding):
        return groups[_MAX_PICTURES:] if len(groups) > _MAX_PICTURES + 1 else []
    return groups[_FIRST_FEW:] if len(groups) > _MAX_LISTED else []


def _kind(occurrence: _Occurrence) -> object:
    finding = occurrence.finding
    return finding.severity, finding.code, finding.at, occurrence.card.component


def _report(game: Game, lang: str, occurrences: list[_Occurrence], report: Report) -> None:
    finding, card, is_back, field = occurrences[0]
    about = ["back"] if is_back else []
    in_every_language = finding.file_name and not isinstance(card.fields.get(field or ""), Translated)
    if lang and len(game.languages) > 1 and (field or finding.code == "overflow") and not in_every_language:
        about.append(lang)
    name = f'card "{card.id}"' + (f" ({', '.join(about)})" if about else "")
    others = len({one.card for one in occurrences}) - 1
    if others and not finding.is_summed:
        name += f" and {plural(others, 'other')}"
    at = finding.at if field is None else card.where(field)
    if finding.severity == "note" and is_built_in(at.file):
        at = card.where("back" if is_back else "")
    hint = finding.hint or (None if field is None else f"the layout asks for it at {finding.at}")
    message = f"{name}: {finding.message}"
    if others and finding.is_summed:
        message += f", as does markup like it on {plural(others, 'other card')}"
    _, *files = dict.fromkeys(one.finding.file_name for one in occurrences)
    if files:
        message += f"; the same goes for {_first_named(files, _MAX_LISTED)}"
    report.add(finding.severity, finding.code, message, at, hint=hint, component=card.component, card=card.id)


def _first_named(names: list[str], most: int) -> str:
    named = ", ".join(f'"{name}"' for name in names[:most])
    return f"{named} and so on" if len(names) > most else named


def _report_rest(rest: list[_Occurrence], report: Report) -> None:
    finding, card, _, field = rest[0]
    ids = list(dict.fromkeys(one.card.id for one in rest))
    named = _first_named(ids, 5)
    message = f"the same kind of problem is on {plural(len(ids), 'more card')} of {card.component}: {named}"
    hint = "mend those above and check again, or see them all in pnpgen preview"
    at = card.where(field or "")
    report.add(finding.severity, finding.code, message, at, hint=hint, component=card.component, card=card.id)
