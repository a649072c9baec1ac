"""Runs the stages in order: load, check the rules and setups, compose, impose, and write.

Start-up is most of a small build, so what only some builds need is imported where it is used.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pnpgen.changes.built import INFO_KEY, BuiltCards
from pnpgen.compose import CardCache, ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem, Report, UsageError, faulty_cards
from pnpgen.core.files import MANIFEST, Content, output_folder, remove_own_pdf, write_together
from pnpgen.core.progress import Progress, silent
from pnpgen.core.values import in_language
from pnpgen.editions import check_cards, check_faces, compose_boxes, naming_edition
from pnpgen.graphics.pieces import Page, Piece
from pnpgen.impose import Plan, impose
from pnpgen.load import edition_of, editions_of, load_game, validate
from pnpgen.load.printers import find_printer
from pnpgen.model.game import Card, Game
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions
from pnpgen.model.printing import PrintSettings
from pnpgen.model.record import Look, Printed, Record
from pnpgen.model.selection import Copies, check_only, select, wanted_copies
from pnpgen.pdf.document import MAX_DPI, write_pdf
from pnpgen.rules import check_backs, check_rules
from pnpgen.text.fonts import FontBook

if TYPE_CHECKING:
    from pnpgen.rulebook import Rulebook


@dataclass(frozen=True)
class Request:
    """A game, and what is asked of it. `settings` overrides keys of the game file's `print` section."""

    game: str | os.PathLike[str]
    settings: Mapping[str, str | bool] = field(default_factory=dict)
    only: Sequence[str] = ()
    printer: str | None = None
    draft: bool = False
    lone: LoneOptions = NO_OPTIONS
    name: str | None = None
    """The name of the PDF, without its ending, in place of the game's."""
    changed: bool = False
    """Work from the print record: in its language, unless another is asked for."""
    max_dpi: int | None = None
    jpeg_quality: int | None = None
    cores: int = 1
    """How many cores may compose a deck. A worker imports the main module, which a script may not expect."""
    edition: str | None = None


class Loaded(NamedTuple):
    """A game, its print settings with the request's on top, the language, and any print record."""

    game: Game
    settings: PrintSettings
    lang: str
    record: Record


@dataclass(frozen=True)
class Reuse:
    """The game as read, and earlier work, for a caller that examines a game again and again."""

    game: Game
    art: Art
    cards: Mapping[str, CardCache]
    check_setups: Callable[[Game, Report], None]


@dataclass(frozen=True)
class Examined:
    """A game that has been through every check short of paper, with all its pieces in one language."""

    game: Game
    settings: PrintSettings
    lang: str
    record: Record
    art: Art
    cards: Mapping[Card, ComposedCard]
    faulty: set[tuple[str, str]]

    @property
    def pieces(self) -> list[Piece]:
        return [card.piece for card in self.cards.values()]


@dataclass(frozen=True)
class Built:
    files: list[Path]
    sheets: int
    summary: str
    rules: "Built | None" = None
    """The rulebook, if it was written beside these files."""
    cut_files: Sequence[Path] = ()
    """The files for a cutting machine, which are in a folder of their own."""

    @property
    def all_files(self) -> list[Path]:
        return [*self.files, *(self.rules.files if self.rules else ()), *self.cut_files]


def examine(
    request: Request,
    report: Report,
    progress: Progress = silent,
    reuse: Reuse | None = None,
    *,
    game: Game | None = None,
    every_language: bool = False,
    every_edition: bool = False,
    assurance: bool = False,
    remedies: bool = True,
) -> Examined | None:
    """Load and check a game. Returns None if too little of it could be read to go on.

    With `assurance`, notes say which setups were proved and which only sampled. With `remedies`, a lone file
    that overflows is tried with other options, for the hint. With `every_edition`, a whole game's editions
    are checked too. An edition is held to the whole game's rules as well as to its own. `game` is as for
    `open_request`.
    """
    if (loaded := open_request(request, report, reuse.game if reuse else game)) is None:
        return None
    game = loaded.game
    others = [*editions_of(game).values()] if every_edition and not game.edition else []
    editions = [game] if game.edition else others
    check_rules(game.whole_game, report)
    for edition in editions:
        check_cards(edition, report)
    check_only(game, request.only, report)
    for played in (game, *others):
        with naming_edition(played, report, as_played=True) as found:
            if played.spec.setups and reuse:
                reuse.check_setups(played, found)
            elif played.spec.setups:
                from pnpgen.simulate import check_setups

                check_setups(played, found, assurance)
    fonts = FontBook.of(game, report)
    art = reuse.art if reuse else Art(game.resources, fonts)

    def compose(lang: str) -> dict[Card, ComposedCard]:
        if reuse:
            cards = _compose_changed(reuse, lang, report, progress)
            if game.whole is reuse.game:
                cards = {card: cards[card] for card in game.cards if card.count}
                cards |= compose_boxes(game, lang, art, report)
        else:
            cards = Composer(game, lang, art).compose_all(report, progress, request.cores)
        check_backs(game.whole_game, [card.piece for card in cards.values()], report)
        for edition in others:
            compose_boxes(edition, lang, art, report)
        for edition in editions:
            check_faces(edition, lang, cards, report)
        return cards

    cards = compose(loaded.lang)
    by_language = {loaded.lang: cards}
    for other in game.languages if every_language else ():
        if other != loaded.lang:
            in_other = compose(other)
            if game.lone:
                by_language[other] = in_other
    if remedies and game.lone and any(one.code == "overflow" for one in report):
        from pnpgen.overflow import Trial, offer_commands

        offer_commands(Trial(game, by_language, loaded.settings, art, progress), request.lone, report)
    _warn_of_outside_files(game, art, report)
    faulty = {(card.component, card.id) for card, composed in cards.items() if composed.faulty}
    return Examined(*loaded, art, cards, faulty | faulty_cards(report))


def _compose_changed(reuse: Reuse, lang: str, report: Report, progress: Progress) -> dict[Card, ComposedCard]:
    """Compose only the cards that are not in the cache.

    If the cards count towards a game-wide limit, all of them are composed, since it takes all to count it.
    """
    cache, found = reuse.cards[lang], Report()
    was_empty = len(cache) == 0
    composer = Composer(reuse.game, lang, reuse.art, cache)
    try:
        cards = composer.compose_all(found, progress)
    finally:
        if composer.counts_towards_limit:
            cache.clear()
    if composer.counts_towards_limit and not was_empty:
        return _compose_changed(reuse, lang, report, progress)
    report.extend(found)
    return cards


def _warn_of_outside_files(game: Game, art: Art, report: Report) -> None:
    for resources in (game.resources, art.resources):  # the preview's art has resources of its own
        resources.warn_of_outside_files(report, game.file)


def load(request: Request, report: Report) -> Game | None:
    return load_game(request.game, report, request.lone, request.edition)


def open_request(request: Request, report: Report, game: Game | None = None) -> Loaded | None:
    """Read the request's game, settings, language and print record. Returns None if the game is unreadable.

    `game` is the request's game, or the whole of it, if it has been read already.
    """
    overrides = _overrides(request.settings)
    if game is None:
        game = load(request, report)
    elif request.edition and not game.edition:
        game = edition_of(game, request.edition)
    if game is None:
        return None
    report.silence(IgnoredWarnings(game))
    settings = game.spec.print.model_copy(update=overrides)
    lang = game.language(settings.lang, report if "lang" in overrides else None)
    if not request.changed:
        return Loaded(game, settings, lang, Record())
    from pnpgen.changes.table import table_language
    from pnpgen.load.record import read_record

    record = read_record(game)
    return Loaded(game, settings, lang if "lang" in overrides else table_language(game, record, lang), record)


def _overrides(settings: Mapping[str, str | bool]) -> dict[str, object]:
    if not settings:
        return {}
    report = Report()
    asked = validate(PrintSettings, dict(settings), report)
    if asked is None:
        raise UsageError("usage", report.errors[0].message, report.errors[0].hint)
    return {name: getattr(asked, name) for name in asked.model_fields_set}


def printed_cards(game: Game, record: Record, lang: str, art: Art) -> list[Printed]:
    """Return the record's cards in one language, with fingerprints in the current format."""
    if not record.outdated:
        return record.tables.get(lang, [])
    from pnpgen.changes.format1 import upgraded

    def compose(version: Game) -> Callable[[Card], Look | None]:
        composer = Composer(version, lang, art)

        def fingerprints(card: Card) -> Look | None:
            composed = composer.compose(card)
            return None if composed.faulty else composed.piece.fingerprints

        return fingerprints

    return upgraded(game, record.tables.get(lang, []), lang, compose)


def chosen_pieces(examined: Examined, request: Request) -> list[Piece]:
    """Return the pieces that a request asks for, as they go on paper."""
    return _for_paper(examined, request, wanted_copies(examined.game, request.only), Report())


def _for_paper(examined: Examined, request: Request, copies: Copies, report: Report) -> list[Piece]:
    pieces, fonts = select(examined.pieces, copies), examined.art.fonts
    if examined.settings.low_ink:
        from pnpgen.compose.finish import LowInk

        pieces = list(map(LowInk().piece, pieces))
    if examined.settings.stamp:
        from pnpgen.changes.stamp import Stamper

        table = cards_on_paper(examined.game, examined.lang, examined.art)
        pieces = Stamper(_whole_decks(examined), fonts, table).stamp_all(pieces, report)
    if not request.draft:
        return pieces
    from pnpgen.compose.finish import mark_faulty

    lang = examined.lang
    return [mark_faulty(p, fonts, lang) if (p.component, p.id) in examined.faulty else p for p in pieces]


def _whole_decks(examined: Examined) -> list[Piece]:
    """Return the pieces with those of other editions, since the whole deck decides which side is stamped."""
    game = examined.game
    if not game.edition:
        return examined.pieces
    composer = Composer(game, examined.lang, examined.art)
    cards = [card for card in game.whole_game.cards if card.count and card.component in game.components]
    return [(examined.cards.get(card) or composer.compose(card)).piece for card in cards]


def cards_on_paper(game: Game, lang: str, art: Art) -> list[Printed]:
    """Return the recorded cards, for their stamps. A record that cannot be read has none."""
    from pnpgen.load.record import read_record

    with suppress(Problem):
        return printed_cards(game, read_record(game), lang, art)
    return []


def lay_out(
    examined: Examined,
    request: Request,
    report: Report,
    progress: Progress = silent,
    copies: Copies | None = None,
) -> Plan | None:
    """Plan the sheets that a request asks for or, with no contents page, those for just these `copies`."""
    printer = find_printer(request.printer)
    if printer and not request.printer:
        report.note("printer", "the saved calibration of your default printer is applied")
    return impose(
        examined.game,
        _for_paper(examined, request, copies or wanted_copies(examined.game, request.only), report),
        examined.settings,
        report,
        lang=examined.lang,
        fonts=examined.art.fonts,
        printer=printer,
        contents=not (request.only or copies),
        progress=progress,
    )


def rulebook(game: Game, settings: PrintSettings, lang: str, art: Art, report: Report) -> "Rulebook | None":
    if not game.spec.rulebook:
        return None
    from pnpgen.rulebook import set_rulebook

    with naming_edition(game, report) as found:
        book = set_rulebook(game, lang, art, settings, found)
    _warn_of_outside_files(game, art, report)
    return book


def check(
    request: Request, report: Report, progress: Progress = silent, reuse: Reuse | None = None
) -> Examined | None:
    """Make every check that a build makes, of the extras too, in every language unless one is asked for.

    Likewise every edition is checked, unless one is asked for.
    """
    every_language = "lang" not in request.settings
    examined = examine(
        request, report, progress, reuse, every_language=every_language, every_edition=True, assurance=True
    )
    if examined:
        copies = {(piece.component, piece.id): piece.count for piece in examined.pieces}
        lay_out(examined, request, report, progress, copies)
        game = examined.game
        for version in (game, *(() if game.edition else editions_of(game).values())):
            for lang in game.languages if every_language and game.languages else [examined.lang]:
                rulebook(version, examined.settings, lang, examined.art, report)
    return examined


def build(request: Request, out: Path, report: Report, progress: Progress = silent) -> Built | None:
    """Write a game's PDF, and its rulebook unless cards are picked. With errors, only a draft is written."""
    if (examined := examine(request, report, progress)) is None:
        return None
    return write_examined(examined, request, out, report, progress)


def write_examined(
    examined: Examined, request: Request, out: Path, report: Report, progress: Progress = silent
) -> Built | None:
    """Do the rest of `build`, for a game that has been examined."""
    plan = lay_out(examined, request, report, progress)
    rules = rulebook(examined.game, examined.settings, examined.lang, examined.art, report)
    if not (plan and (report.ok or request.draft)):
        return None
    return write_plans(examined, request, {"": plan}, None if request.only else rules, out, progress, report)[
        0
    ]


def write_plans(
    examined: Examined,
    request: Request,
    plans: Mapping[str, Plan],
    rules: "Rulebook | None",
    out: Path,
    progress: Progress,
    report: Report | None = None,
) -> list[Built]:
    """Write each plan under the PDF's name and its ending, and remove what earlier builds left beside it."""
    game, name = examined.game, request.name or examined.game.file_name
    folder = output_folder(out, game.name)
    title = in_language(game.title, examined.lang)
    cards = BuiltCards.of(examined.lang, [(p.component, p.fingerprints, p.count) for p in examined.pieces])
    write = partial(
        write_pdf,
        title=title,
        lang=examined.lang,
        max_dpi=request.max_dpi or MAX_DPI,
        jpeg_quality=request.jpeg_quality,
        info={INFO_KEY: str(cards)},
        progress=progress,
    )
    files: dict[Path, Content] = {}
    built = []
    for ending, plan in plans.items():
        parts: dict[str, list[Page]] = {"": plan.pages}
        if examined.settings.split and plan.duplex:
            parts |= {"-fronts": plan.fronts, "-backs": plan.backs}
        made = {
            folder / f"{name}{ending}{half}.pdf": partial(write, pages, duplex=None if half else plan.duplex)
            for half, pages in parts.items()
        }
        files |= made
        built.append(Built(list(made), plan.sheets, plan.summary))
    if rules:
        path = folder / f"{name}-rules.pdf"
        files[path] = partial(write, rules.pages, duplex="short" if rules.is_booklet else None)
        sheets = len(rules.pages) // 2 if rules.is_booklet else len(rules.pages)
        built[0] = replace(built[0], rules=Built([path], sheets, rules.summary))
    with _cut_files(
        examined, name, plans, out, Report() if report is None else report, progress
    ) as cut_files:
        write_together(files)
    for ending in ("-fronts", "-backs", "-changed", "-changed-fronts", "-changed-backs"):
        if (stale := folder / f"{name}{ending}.pdf") not in files:
            remove_own_pdf(stale)
    return [replace(one, cut_files=paths) for one, paths in zip(built, cut_files, strict=True)]


def _cut_files(
    examined: Examined, name: str, plans: Mapping[str, Plan], out: Path, report: Report, progress: Progress
) -> AbstractContextManager[list[list[Path]]]:
    """Stage the cut files of each plan. With none, those of an earlier build of these PDFs are removed."""
    game = examined.game
    folder = game.with_edition("cut") if name == game.file_name else f"{name}-cut"
    by_pdf = {name + ending: plan.cuts for ending, plan in plans.items()}
    if not (any(by_pdf.values()) or os.path.lexists(out / game.name / folder / MANIFEST)):
        return nullcontext([[] for _ in plans])
    from pnpgen.export.cut_files import staged_cut_files

    path = output_folder(out, game.name, folder)
    return staged_cut_files(path, by_pdf, examined.settings.cutter, report, progress)
