"""Reading a component's cards from its files, its sheets or the game file, and joining them."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen.core import limits
from pnpgen.core.diagnostics import Diagnostic, Problem, Report, did_you_mean, plural
from pnpgen.core.spelling import typo_of
from pnpgen.core.tree import Seq
from pnpgen.graphics.picture_files import is_pdf
from pnpgen.load.cards.card_file import SUFFIXES, CardFile, read_card_bytes
from pnpgen.load.cards.from_entries import assign_ids, make_cards
from pnpgen.load.cards.key_columns import guess_count_key, guess_id_key, named_key
from pnpgen.load.cards.key_warnings import warn_of_keys
from pnpgen.load.cards.translations import ValueReader
from pnpgen.load.entries import Entries, entries_of_list
from pnpgen.load.table.language_columns import mention_language_keys
from pnpgen.load.table.options import TableOptions
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.game import Card, Component, Game
from pnpgen.reading import column_names
from pnpgen.reading.title import choose_title

if TYPE_CHECKING:
    from pnpgen.load.workbook.reading import Workbook

_WARNINGS_SHOWN = 5  # of one code, in one file or sheet


@dataclass
class _Part:
    """The cards of one file or sheet, and what was reported of them."""

    report: Report = field(default_factory=Report)
    entries: Entries = field(default_factory=lambda: Entries([], {}, complete=False))
    cards: list[Card] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)


@dataclass
class CardReader:
    game: Game
    values: ValueReader
    by_shape: bool
    lone_workbook: "Workbook | None"
    """The lone file, if it has been opened already, to find its tabs."""

    def read(self, component: Component, spec: ComponentSpec, report: Report) -> None:
        """Give a component its cards, each with an id. Raises `Problem`."""
        parts: list[_Part] = []
        try:
            self._read_entries(component, spec, parts)
            for part in parts:
                self._make_cards(component, spec, part, parts)
            _warn_of_other_headings(parts)
            component.cards = [card for part in parts for card in part.cards]
            component.field_names = list(dict.fromkeys(name for part in parts for name in part.fields))
            component.complete = all(part.entries.complete for part in parts)
            component.left_out = [row for part in parts for row in part.entries.left_out]
            component.title_field = choose_title(component, component.by_shape)
            named_by = component.title_field or column_names.title_field(component.field_names)
            assign_ids(component.cards, named_by, parts[-1].report)
        finally:
            for part in parts:
                found = _warnings_named(part, component)
                is_a_tab = self.game.lone and len(self.game.spec.components) > 1  # their rows share numbers
                report.extend(replace(one, component=component.id) if is_a_tab else one for one in found)
        if not component.cards and component.complete:
            hint = "add a card to it" + (", under the row of headings" if parts[0].entries.is_table else "")
            raise Problem("no-cards", f"{component.id} has no cards", hint)

    def picture_folder(self, spec: ComponentSpec) -> Path | None:
        """Return the folder that a component's `cards` names, if it is one."""
        if len(spec.files) != 1:
            return None
        path = self.game.file if self.game.lone else self.game.resources.folder / spec.files[0]
        return path if os.path.isdir(path) else None  # noqa: PTH112 - Path raises on a long name

    def is_pdf_deck(self, spec: ComponentSpec) -> bool:
        return len(spec.files) == 1 and is_pdf(spec.files[0]) and not self.picture_folder(spec)

    def are_pictures(self, spec: ComponentSpec) -> bool:
        """Tell whether a component's cards are finished: a folder of pictures, or the pages of a PDF file."""
        return bool(self.picture_folder(spec)) or self.is_pdf_deck(spec)

    def _read_entries(self, component: Component, spec: ComponentSpec, parts: list[_Part]) -> None:
        if isinstance(spec.cards, Seq) and not spec.files:
            parts.append(part := _Part())
            part.entries = entries_of_list(spec.cards, part.report)
            return
        if folder := self.picture_folder(spec):
            from pnpgen.load.cards.picture_folder import read_picture_folder

            resources = self.game.resources
            prefix = "" if self.game.lone else spec.files[0].replace("\\", "/")
            parts.append(part := _Part())
            part.entries = read_picture_folder(resources.confine(folder, prefix), prefix, part.report)
            return
        paths = [self.game.file] if self.game.lone else [self._find(name, spec) for name in spec.files]
        if self.is_pdf_deck(spec):
            from pnpgen.load.cards.pdf_deck import read_pdf_deck

            parts.append(part := _Part())
            part.entries = read_pdf_deck(paths[0], component, spec, self.game.lone, part.report)
            return
        if pdf := next(filter(is_pdf, spec.files), None):
            raise Problem("card-file", f"{pdf} is listed with other files", "make it a component of its own")
        for names in (paths, [name.strip().lower() for name in spec.sheet]):
            if len(set(names)) < len(names):
                raise Problem(
                    "duplicate-key", f"{component.id} lists one file or sheet twice", "list it once"
                )
        languages = self.values.languages if self.values.named else []
        options, contents = TableOptions.of(spec, languages, self.game.lone), self.game.resources.contents
        files = []
        for path in paths:
            data = contents[path.resolve()] if path.resolve() in contents else read_card_bytes(path)
            self.values.charge_text(min(len(data), limits.DATA_FILE_BYTES))
            files.append(CardFile(path, data, component.id, options, self.lone_workbook))
        if spec.sheet and not any(file.workbook for file in files):
            message = f'{files[0].name} is not a workbook, so it has no sheet "{spec.sheet[0]}"'
            raise Problem("sheet", message)
        for file in files:
            for sheet in spec.sheet if file.workbook and spec.sheet else [None]:
                parts.append(part := _Part())
                part.entries = file.read(sheet, spec.encoding, part.report)
            if file.workbook:
                self.game.resources.embedded.update(file.workbook.pictures)

    def _find(self, name: str, spec: ComponentSpec) -> Path:
        resources = self.game.resources
        if (
            resources.contents
            and (path := resources.confine(resources.folder / name, name)) in resources.contents
        ):
            return path
        if found := resources.find(name):
            return found
        choices = [
            file
            for file in resources.names([""], [".pdf"] if is_pdf(name) else SUFFIXES, name)
            if file != "game.yaml"
        ]
        hint = "download it with pnpgen pull" if spec.source else did_you_mean(name, choices)
        raise Problem("missing-file", f'there is no card file "{name}"', hint)

    def _make_cards(self, component: Component, spec: ComponentSpec, part: _Part, parts: list[_Part]) -> None:
        entries, report, lone = part.entries, part.report, self.game.lone
        keys: dict[str, str | None] = {}
        guesses: list[tuple[str, str | None, Callable[[Entries, bool, Report], str | None]]] = [
            ("count", spec.count_column, partial(guess_count_key, by_shape=component.by_shape)),
            ("id", spec.id_column, guess_id_key),
        ]
        for role, name, guess in guesses:
            keys[role] = named_key(entries, name)
            try:
                if keys[role] or (name or "").lower() == "none":
                    continue
                if name is not None and not any(named_key(other.entries, name) for other in parts):
                    hint = did_you_mean(name, map(entries.heading, entries.keys))
                    code = "count-column" if role == "count" else "id-column"
                    raise Problem(code, f'there is no column "{name}"', hint)
                keys[role] = guess(entries, lone, report)
            except Problem as problem:
                at = component.spans.get(f"{role}_column", component.at)
                report.problem(problem, at, component=component.id)
                entries.complete = False
        warn_of_keys(entries, None if spec.count_column else keys["count"], lone, report)
        settings = ({*column_names.RESERVED} - keys.keys()) | {*keys.values()}
        stated = (named_key(entries, name) for name in component.roles.get("title", []))
        titles = {column_names.title_field(entries.keys), *stated} - {"id"}  # a field, even if also the id
        part.fields = [key for key in entries.keys if key not in settings or key in titles]
        part.cards = make_cards(component.id, entries, part.fields, keys, self.values, lone, report)
        mention_language_keys(entries, self.values.languages, report)
        if (count := keys["count"]) and count in entries.keys:
            component.count_heading = component.count_heading or entries.heading(count)
        for key in part.fields:
            component.field_spans.setdefault(key, entries.keys[key])
            if key in entries.headings:
                component.headings.setdefault(key, entries.headings[key])
        for role, column in keys.items():
            if column and column != role and (role == "id" or column_names.is_rare_count_name(column)):
                component.aliases.update(dict.fromkeys((column, entries.heading(column)), role))


def _warn_of_other_headings(parts: list[_Part]) -> None:
    """Warn of a heading that nearly matches one of the first file's.

    A later file or sheet that heads a column differently from the first would make two fields of it.
    """
    first = parts[0]
    for part in parts[1:]:
        missing = [name for name in first.fields if name not in part.fields]
        title = column_names.title_field(first.fields)
        for name in (name for name in part.fields[:200] if name not in first.fields):
            other_title = title in missing and name == column_names.title_field(part.fields)
            if meant := title if other_title else typo_of(name, missing[:200]):
                message = (
                    f'"{part.entries.heading(name)}" is not the field "{meant}" that the other cards have'
                )
                hint = f'did you mean "{first.entries.heading(meant)}"?'
                part.report.warning("rare-field", message, part.entries.keys[name], hint=hint)


def _warnings_named(part: _Part, component: Component) -> Iterator[Diagnostic]:
    """Name the component in each warning, and the one card on its line. Sum up all but the first few."""
    on_line: dict[object, list[Card]] = {}
    for card in part.cards if any(found.severity == "warning" for found in part.report) else ():
        for line in {at[:2] for at in (card.at, *card.spans.values())}:
            on_line.setdefault(line, []).append(card)
    counts, first_hidden = Counter[str](), dict[str, Diagnostic]()
    for found in part.report:
        if found.severity == "warning":
            cards = on_line.get((found.file or "", found.line), [])
            named = cards[0].id if len(cards) == 1 else None
            found = replace(found, component=component.id, card=named or None)
            counts[found.code] += not (cards and all(found.code in card.ignore for card in cards))
            if counts[found.code] > _WARNINGS_SHOWN:
                first_hidden.setdefault(found.code, found)
                continue
        yield found
    for code, found in first_hidden.items():
        more = counts[code] - _WARNINGS_SHOWN - 1
        summary = f"; {plural(more, 'more warning')} of this kind {'follows' if more == 1 else 'follow'}"
        yield replace(found, message=found.message + summary, card=None) if more else found
