"""The pipeline as the reprint loop runs it: record the table, compare with it, and print what changed."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pnpgen.changes.built import INFO_KEY, BuiltCards, version_of
from pnpgen.changes.compare import Change, compare, name_shown_cards
from pnpgen.changes.print_run import PrintRun, record_after
from pnpgen.changes.snapshot import snapshot
from pnpgen.changes.table import changes_on_table, pick_changes
from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, display_path, plural
from pnpgen.core.files import write_atomic
from pnpgen.core.progress import Progress, silent
from pnpgen.graphics import font_file
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.impose import Plan
from pnpgen.load import edition_of, editions_of
from pnpgen.load.cards import SUFFIXES
from pnpgen.load.record import read_record, record_file, record_path
from pnpgen.model.game import Game
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.model.record import Printed, Record
from pnpgen.model.selection import Copies
from pnpgen.pipeline import (
    Built,
    Examined,
    Request,
    cards_on_paper,
    examine,
    lay_out,
    load,
    open_request,
    printed_cards,
    rulebook,
    rulebook_of,
    write_plans,
)
from pnpgen.resources import BUNDLED, find_game
from pnpgen.text.fonts import FontBook

RulebookChange = Literal["added", "changed", "removed"] | None

_MAX_NAMED = 20
GAME_SUFFIXES = (".md", *SUFFIXES, *IMAGE_SUFFIXES, *font_file.SUFFIXES)
"""The suffixes of every kind of file that a game could use."""


@dataclass(frozen=True)
class Reprint:
    """What `build --changed` made: the whole game, and the changed cards if there are any to print."""

    whole: Built
    changed: Built | None
    changes: list[Change]
    picked: list[Change]
    """The changes to the cards that the request picks."""
    examined: Examined
    rulebook: RulebookChange


@dataclass(frozen=True)
class Compared:
    game: Game
    lang: str
    changes: list[Change]
    rulebook: RulebookChange


@dataclass(frozen=True)
class Recorded:
    file: Path
    lang: str
    cards: list[Printed]
    outstanding: list[Change]
    """What is still to be printed or pulled out."""
    game: Game
    before: list[Printed]
    """The cards that were on the table until now."""


def reprint(request: Request, out: Path, report: Report, progress: Progress = silent) -> Reprint | None:
    """Write the whole game and, beside it, the changed cards among those that the request picks."""
    if (examined := examine(replace(request, changed=True), report, progress)) is None:
        return None
    changes, picked = changes_to_print(examined, request, report)
    plans = {"": lay_out(examined, replace(request, only=()), report, progress)}
    if copies := copies_to_print(picked):
        plans["-changed"] = lay_out_changes(examined, request, copies, report, progress)
    rules = rulebook_of(examined, report)
    if not (all(plans.values()) and (report.ok or request.draft)):
        return None
    whole, *changed = write_plans(
        examined, request, {name: plan for name, plan in plans.items() if plan}, rules, out, report, progress
    )
    of_rules = _rulebook_change(
        examined.record.rulebooks.get(examined.lang, ""), rules.fingerprint if rules else ""
    )
    return Reprint(whole, next(iter(changed), None), changes, list(picked), examined, of_rules)


def _rulebook_change(before: str, after: str) -> RulebookChange:
    if before == after:
        return None
    if not before:
        return "added"
    return "changed" if after else "removed"


def _rulebook_fingerprint(game: Game, lang: str, art: Art, report: Report) -> str:
    rules = rulebook(game, game.spec.print, lang, art, report)
    return rules.fingerprint if rules else ""


def changes_to_print(
    examined: Examined, request: Request, report: Report
) -> tuple[list[Change], dict[Change, int]]:
    """Return every change since the print record, and the request's picks with their copies to print."""
    table = _table(request, examined.game, examined.record, examined.lang, examined.art, report)
    cards = snapshot(examined.game, examined.pieces, examined.lang, table)
    return pick_changes(examined.game, table, cards, request.only)


def copies_to_print(picked: dict[Change, int]) -> Copies:
    return {(change.card.component, change.card.id): count for change, count in picked.items() if count}


def lay_out_changes(
    examined: Examined, request: Request, copies: Copies, report: Report, progress: Progress = silent
) -> Plan | None:
    packed = examined.settings.model_copy(update={} if "mix" in request.settings else {"mix": True})
    return lay_out(replace(examined, settings=packed), request, report, progress, copies)


def mark_printed(request: Request, out: Path, report: Report, progress: Progress = silent) -> Recorded | None:
    """Record the cards that a request picks as being on the table. A game with errors is not recorded."""
    refuse_bundled(request.game)
    examined = examine(replace(request, changed=True), report, progress)
    if examined is None:
        return None
    game, lang = examined.game, examined.lang
    rules = None if request.only else _rulebook_fingerprint(game, lang, examined.art, report)
    if not report.ok:
        return None
    record = _up_to_date(game, examined.record, examined.art)
    before = record.tables.get(lang, [])
    cards = snapshot(game, examined.pieces, lang, before)
    record = record_after(record, PrintRun(game, lang, cards, request.only, rulebook=rules))
    table = record.tables[lang]
    _note_outdated(game, examined.record, report)
    _check_built(_kit_files(game, out), lang, cards, _versions(table) - _versions(before), report)
    write_atomic(record_path(game), record_file(record))
    left = [change for change in changes_on_table(game, table, cards) if change.to_print or change.to_pull]
    return Recorded(record_path(game), lang, table, left, game, before)


def current_record(game: Game) -> Record:
    """Read a game's record from its file, and return it with fingerprints in the current format."""
    art = Art(game.resources, FontBook.of(game, Report()))
    return _up_to_date(game, read_record(game), art)


def record_run(run: PrintRun) -> Record:
    """Add a print run to its game's record, whatever has been done to the game since, and return that."""
    record = record_after(current_record(run.game), run)
    write_atomic(record_path(run.game), record_file(record))
    return record


def _up_to_date(game: Game, record: Record, art: Art) -> Record:
    """Return the record with fingerprints in the current format."""
    tables = {lang: printed_cards(game, record, lang, art) for lang in record.tables}
    return Record(tables, record.rulebooks, terms=record.terms)


def _kit_files(game: Game, out: Path) -> list[Path]:
    """List the built PDFs, newest first, without the rulebooks, fronts and backs that lie beside them."""
    pdfs = set(filter(Path.is_file, (out / game.name).glob("*.pdf")))
    endings = ["-fronts", "-backs", *(["-rules"] if game.spec.rulebook else [])]
    beside = {pdf.with_stem(pdf.stem + ending) for pdf in pdfs for ending in endings}
    own = {pdf for pdf in pdfs - beside if _edition_named_by(pdf, game) == game.edition}
    return sorted(own, key=lambda path: -path.stat().st_mtime_ns)


def _edition_named_by(pdf: Path, game: Game) -> str:
    stem = re.sub("(-changed)?(-fronts|-backs|-rules)?$", "", pdf.stem)
    return next((name for name in game.spec.editions if stem == f"{game.name}-{name}"), "")


def _versions(cards: list[Printed]) -> set[bytes]:
    return {version_of(card.component, card.look, card.count) for card in cards}


def _check_built(
    pdfs: list[Path], lang: str, cards: list[Printed], recorded: set[bytes], report: Report
) -> None:
    """Warn of newly `recorded` cards that differ from those in the newest PDF of their language."""
    from pnpgen.pdf.raster import metadata

    for pdf in pdfs:
        if (built := BuiltCards.parse(metadata(pdf, INFO_KEY))) and built.lang == lang:
            unbuilt = recorded - built.versions
            if edited := [card for card in cards if not unbuilt.isdisjoint(_versions([card]))]:
                names = ", ".join(f'"{card.label}"' for card in edited[:_MAX_NAMED])
                names += f" and {len(edited) - _MAX_NAMED:,} more" if edited[_MAX_NAMED:] else ""
                message = (
                    f"{plural(len(edited), 'card')} changed after {display_path(pdf)} was built: {names}"
                )
                hint = "they are recorded as they are now; if you printed that file, reprint them with --only"
                report.warning("edited-since-build", message, hint=hint)
            return


def _note_outdated(game: Game, record: Record, report: Report) -> None:
    if record.outdated:
        message = "this record is from pnpgen 0.1, and cannot tell if a layout, picture or font has changed"
        hint = "if one has, print its cards with --only; pnpgen printed brings the record up to date"
        report.note("old-record", message, Span(display_path(record_path(game))), hint=hint)


def is_bundled(asked: str | os.PathLike[str]) -> bool:
    """Return whether a GAME argument means one of the games that come with pnpgen.

    In a checkout of pnpgen, the bundled games are the user's own when they are reached by a path.
    """
    own = BUNDLED.name != "_bundled" and (Path(asked).exists() or Path("cards", asked).exists())
    return find_game(asked).resolve().is_relative_to(BUNDLED / "cards") and not own


def refuse_bundled(asked: str | os.PathLike[str], what: str = "record") -> None:
    if is_bundled(asked):
        name = find_game(asked).resolve().parent.name
        hint = f"make a copy of your own, and work on that: pnpgen new my-{name} --from {name}"
        raise UsageError("bundled-game", f"{name} is part of pnpgen, where no {what} can be kept", hint)


def _table(
    request: Request, game: Game, record: Record, lang: str, art: Art, report: Report
) -> list[Printed]:
    if lang not in record.tables:
        refuse_bundled(request.game)
        in_lang = f" in {lang}" if record.tables and lang else ""
        command = f"pnpgen printed {display_path(game.file if game.lone else game.file.parent)}"
        options = [
            ("--lang", (in_lang or "lang" in request.settings) and lang),
            ("--edition", game.edition),
            *request.lone.flags,
        ]
        command += "".join(f' {name} "{value}"' for name, value in options if value)
        hint = f"print it all once, and then run: {command}"
        if not record.tables and (recorded := _recorded_parts(game)):
            hint = f"there is a record {recorded}; otherwise {hint}"
        raise Problem("no-record", f"{game.file_name} has not been recorded as printed{in_lang}", hint)
    _note_outdated(game, record, report)
    return printed_cards(game, record, lang, art)


def _recorded_parts(game: Game) -> str:
    """Say how to ask for each print record that a game and its editions have."""
    parts = [game.whole_game, *editions_of(game.whole_game).values()]
    return ", and ".join(
        f"with --edition {part.edition}" if part.edition else "without --edition"
        for part in parts
        if part.edition != game.edition and record_path(part).exists()
    )


def diff(request: Request, since: str | None, report: Report, progress: Progress = silent) -> Compared | None:
    """Find what has changed since the print record was made, or since a commit.

    Rules and setups are not run.
    """
    found = Report()
    if (loaded := open_request(replace(request, changed=since is None), found)) is None:
        report.extend(found.errors)
        return None
    game, _, lang, record = loaded
    art = Art(game.resources, FontBook.of(game, found))
    composed = _composed(game, lang, art, found, progress)
    rules = "" if composed is None else _rulebook_fingerprint(game, lang, art, found)
    report.extend(found.errors)
    report.silence(IgnoredWarnings(game))
    if composed is None:
        return None
    pieces = [one.piece for one in composed]
    shown = {(one.piece.component, one.piece.id): one.shown for one in composed}
    if since is None:
        table = _table(request, game, record, lang, art, report)
        changes = name_shown_cards(changes_on_table(game, table, snapshot(game, pieces, lang, table)), shown)
        return Compared(game, lang, changes, _rulebook_change(record.rulebooks.get(lang, ""), rules))
    from pnpgen.changes.history import game_at

    then = Report()
    with game_at(game, since, GAME_SUFFIXES) as (file, temporary):
        old = load(replace(request, game=file, edition=None), then)
        if old and game.edition:
            if game.edition not in old.spec.editions:
                raise Problem("git", f'at "{since}" the game had no edition "{game.edition}"')
            old = edition_of(old, game.edition)
        if old:
            old_art = Art(old.resources, FontBook.of(old, then))
            earlier = _composed(old, lang, old_art, then, progress)
            old_rules = _rulebook_fingerprint(old, lang, old_art, then)
        first = str(then.errors[0]).replace(f"{display_path(temporary)}{os.sep}", "") if then.errors else ""
    faults, hint = plural(len(then.errors), "error"), first.partition("\n")[0]
    if old is None or earlier is None:
        raise Problem("git", f'at "{since}" the game had {faults}, and its cards cannot be read', hint)
    if not then.ok:
        report.warning(
            "git", f'at "{since}" the game had {faults}, so some cards may be misjudged', hint=hint
        )
    on_paper = cards_on_paper(game, lang, art)
    before = snapshot(old, [one.piece for one in earlier], lang, on_paper)
    changes = name_shown_cards(compare(before, snapshot(game, pieces, lang, on_paper)), shown)
    return Compared(game, lang, changes, _rulebook_change(old_rules, rules))


def _composed(
    game: Game, lang: str, art: Art, report: Report, progress: Progress
) -> list[ComposedCard] | None:
    """Compose every piece of a game.

    Returns None if cards or layouts could not be read, since those would pass for removed or blank.
    """
    parts = game.components.values()
    layouts = {part.front for part in parts} | {part.back for part in parts if part.back}
    if not all(part.complete for part in parts) or not layouts <= game.layouts.keys():
        return None
    return list(Composer(game, lang, art).compose_all(report, progress).values())
