"""What is asked of a game, and reading the game that it names."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pnpgen.core.diagnostics import Report, UsageError
from pnpgen.load import edition_of, load_game, validate
from pnpgen.model.game import Game
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions
from pnpgen.model.printing import PrintSettings
from pnpgen.model.record import Record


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
    """How many cores may share the work. A worker imports the main module, which a script may not expect."""
    edition: str | None = None


class Loaded(NamedTuple):
    """A game, its print settings with the request's on top, the language, and any print record."""

    game: Game
    settings: PrintSettings
    lang: str
    record: Record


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
