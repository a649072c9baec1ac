"""Reading a game's files into a `Game`."""

import gc
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, display_path
from pnpgen.graphics.picture_files import is_pdf
from pnpgen.load.cards.component_cards import CardReader
from pnpgen.load.cards.translations import ValueReader, check_translations
from pnpgen.load.components import load_component, size_box, within_limits
from pnpgen.load.editions import check_editions, edition_of
from pnpgen.load.layouts import load_layouts
from pnpgen.load.lone_file import add_matching_back, lone_game_file, warn_of_link
from pnpgen.load.names import as_file_name
from pnpgen.load.notes_path import refuse_notes
from pnpgen.load.record import keeps_earlier_reading
from pnpgen.load.warnings.fields import check_fields
from pnpgen.load.warnings.ignored_codes import check_ignored_codes
from pnpgen.load.warnings.layouts import check_layout_names
from pnpgen.load.warnings.roles import check_stated_roles, warn_of_roles
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.game import Game
from pnpgen.model.game_file import GameFile
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions, option_name
from pnpgen.resources import GAME_FILE, Resources, find_game, game_folder, given_name

if TYPE_CHECKING:
    from pnpgen.load.workbook.reading import Workbook


def load_game(
    target: str | os.PathLike[str],
    report: Report,
    options: LoneOptions = NO_OPTIONS,
    edition: str | None = None,
) -> Game | None:
    """Load the game that a GAME argument means, as far as it can be read; None if nothing usable can be.

    A target that does not exist raises `UsageError`, and so do `options` for any but a lone card file.
    With `edition`, the whole game is read and its problems are reported, and that edition is returned.
    """
    game = load_components(find_game(target), report, options)
    if game is not None:
        game.layouts = load_layouts(game, report)
        check_fields(game, report)
        check_layout_names(game, report)
        check_ignored_codes(game, report)
        warn_of_roles(game, report)
        check_editions(game, report)
        if game.spec.terms:
            from pnpgen.load.warnings.terms import warn_of_terms_by_hand

            warn_of_terms_by_hand(game, report)
        game.resources.warn_of_outside_files(report, game.file)
        report.silence(IgnoredWarnings(game))
    return edition_of(game, edition) if game and edition is not None else game


def load_components(
    file: Path,
    report: Report,
    options: LoneOptions = NO_OPTIONS,
    contents: Mapping[Path, bytes] | None = None,
) -> Game | None:
    """Load a game without its layouts. `contents` are read in place of those files."""
    resources = Resources(game_folder(file))
    resources.contents = contents or {}
    lone = file.name != GAME_FILE
    read: tuple[GameFile, set[str]] | None = None
    workbook = None
    if lone:
        refuse_notes(file)
        spec, workbook = lone_game_file(file, options, resources, report)
        read = spec, set()
        warn_of_link(file, resources, report)
    elif key := next(iter(options.given), None):
        component_key = {"layout": "front", "role": "roles"}.get(key, key)
        where = "under fonts:" if key == "font" else f"as a component's {component_key}:"
        hint = f"in a game, write it {where} in {GAME_FILE}"
        raise UsageError("usage", f"{option_name(key)} is for a lone card file", hint)
    else:
        from pnpgen.load.game_file import read_game_file

        try:
            read = read_game_file(file, report, resources.contents.get(resources.confine(file, GAME_FILE)))
        except Problem as problem:
            report.problem(problem, Span(display_path(file)))
    if read is None:
        return None
    with _gc_paused():
        game = _assemble(file, *read, resources, workbook, report)
    if lone:
        add_matching_back(game, options)
    return None if lone and not any(part.cards for part in game.components.values()) else game


def _assemble(
    file: Path,
    spec: GameFile,
    unknown: set[str],
    resources: Resources,
    workbook: "Workbook | None",
    report: Report,
) -> Game:
    lone = file.name != GAME_FILE
    name = given_name(file)
    values = ValueReader(spec.languages)
    spec.title, spec.credits = values.text(spec.title), values.text(spec.credits)
    game = Game(as_file_name(name), file, spec.title or name, values.languages, {}, spec, resources, lone)
    by_shape = lone and not file.is_dir() and not is_pdf(file) and not keeps_earlier_reading(game)
    for part in spec.components.values() if by_shape else ():
        part.rows = part.rows or "cards"
    reader, remaining = CardReader(game, values, by_shape, workbook), limits.PIECES_IN_A_GAME
    for key, part in spec.components.items():
        at = Span(display_path(file)) if lone else spec.at("components", key)
        if key in unknown or min(remaining, values.remaining) < 0:  # the reason is in the report already
            game.components[key] = load_component(key, ComponentSpec.model_construct(), at, reader, Report())
        else:
            game.components[key] = load_component(key, part, at, reader, report)
            remaining -= within_limits(game.components[key], remaining, report)
    for key, part in spec.components.items():
        if part.box and game.components[key].cut == "box":
            size_box(game.components[key], part.box, game, report)
    terms = None
    if spec.reads_braces:
        from pnpgen.load.cards.terms import TermReader

        terms = TermReader(game, values, report)
    if values.any_translated:
        check_translations(game, report)
    if terms:
        terms.expand_cards(final=False)
    if any(part.computed for part in spec.components.values()):
        from pnpgen.load.cards.computed import add_computed_fields

        add_computed_fields(game, values, report)
    if terms:
        terms.expand_cards(final=True)
    check_stated_roles(game, report)
    return game


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Cards are many small objects with no cycles, so collecting garbage among them is time lost."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
