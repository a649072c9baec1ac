"""Making a game of a card file, a folder of pictures or a download. Each tab of a workbook is a component."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pnpgen import pipeline
from pnpgen.core import limits
from pnpgen.core.diagnostics import Diagnostic, Report, Span, display_path
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.load import load_game, tab_id
from pnpgen.load.cards import ZIP_START, open_workbook, read_card_bytes
from pnpgen.load.notes_path import NOTES_FILE, notes_path
from pnpgen.load.record import RECORD_FILE, record_path
from pnpgen.model.game import Component, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.model.text_style import GameTextStyle
from pnpgen.resources import GAME_FILE, read_bytes
from pnpgen.starter.component_entry import PICTURES, component_entry
from pnpgen.starter.new_files import (
    ABOUT_GAME_FILE,
    ABOUT_LAYOUTS,
    FilesAndGuide,
    files_used,
    render_template,
    yaml_scalar,
)

Decks = dict[str, tuple[Game, Component]]
"""By the id that each will have: a deck, and the lone file's game that it was read in."""


def from_address(
    address: str, title: str, options: LoneOptions, report: Report, announce: Callable[[str], None]
) -> FilesAndGuide | None:
    """Make a game of the tab that the address shows or, with a sheet named, of that sheet of the workbook."""
    from pnpgen.starter.download import download, export_address
    from pnpgen.starter.pull import PULL_RECORD, digest, record_file

    data = download(export_address(address, "csv" if options.sheet is None else "xlsx"), announce)
    found = Report()
    with tempfile.TemporaryDirectory(prefix="pnpgen-") as folder:
        file = Path(folder, "deck.xlsx" if data.startswith(ZIP_START) else "deck.csv")
        file.write_bytes(data)
        made = from_card_file(file, title, options, found, address.strip())
    report.extend(without_folder(found, file.parent))
    if made is None:
        return None
    files, guide = made
    guide[file.name] = "your cards: edit the sheet, and then run pnpgen pull"
    return files | {PULL_RECORD: record_file({file.name: digest(data)})}, guide


def without_folder(report: Report, folder: Path) -> list[Diagnostic]:
    """Return a report's diagnostics with a temporary folder taken out of the names of its files."""

    def shortened(text: str) -> str:
        for name in (display_path(folder), display_path(folder.resolve())):
            text = text.replace(f"{name}{os.sep}", "").replace(f"{name}/", "").replace(name, folder.name)
        return text

    return [
        replace(
            one,
            file=one.file and shortened(one.file),
            message=shortened(one.message),
            hint=one.hint and shortened(one.hint),
        )
        for one in report
    ]


def from_card_file(
    file: Path, title: str, options: LoneOptions, report: Report, source: str | None = None
) -> FilesAndGuide | None:
    """Make a game with a copy of the file, which prints as the file did. Returns None if it is unreadable."""
    data = None if file.is_dir() else read_card_bytes(file)
    decks = _read_decks(file, data, options, report)
    if not decks or not report.ok:
        return None
    tabs = {name: game.spec.components[deck.id].sheet for name, (game, deck) in decks.items()}
    titles = {name: sheet[0] for name, sheet in tabs.items()} if len(decks) > 1 else {}
    return _game_files(file, data, title, decks, titles, source)


def from_lone_file(file: Path, options: LoneOptions, report: Report) -> FilesAndGuide | None:
    """Make a game that carries on from a lone file, with the same decks, ids, titles, record and notes."""
    data = None if file.is_dir() else read_card_bytes(file)
    read = _read_decks(file, data, options, report, other_tabs=False)
    lone = load_game(file, Report(), options)
    if not (read and lone and report.ok):
        return None
    decks = {_usable_id(deck.id): (game, deck) for game, deck in read.values()}
    titles = {name: str(deck.title) for name, (_, deck) in decks.items()}
    lang = options.lang if options.text_style else ""
    files, guide = _game_files(file, data, str(lone.title), decks, titles, None, lang)
    if os.path.lexists(record := record_path(lone)):
        files[RECORD_FILE] = read_bytes(lone.resources.confine(record, record.name), limits.ASSET_FILE_BYTES)
    if os.path.lexists(notes := notes_path(lone)):
        files[NOTES_FILE] = read_bytes(lone.resources.confine(notes, notes.name))
    return files, guide


def _usable_id(name: str) -> str:
    return f"{name}_cards" if name.lower() in WORDS_OF_EXPRESSIONS else name


def _game_files(
    file: Path,
    data: bytes | None,
    title: str,
    decks: Decks,
    titles: dict[str, str],
    source: str | None,
    lang: str = "",
) -> FilesAndGuide:
    """Make the files. `lang` is the language of cards that name none."""
    first, deck = next(iter(decks.values()))
    games = dict.fromkeys(game for game, _ in decks.values())
    languages = [*dict.fromkeys(one for game in games for one in game.languages)] or lang.split()
    font = first.spec.fonts.get("default")
    entries = [component_entry(name, *read, titles.get(name), source) for name, read in decks.items()]
    files = render_template(
        "wrapper",
        title=yaml_scalar(title),
        languages=f"\nlanguages: [{', '.join(languages)}]" if languages else "",
        fonts=f"\nfonts:\n  default: {{regular: {yaml_scalar(font.regular)}}}" if font else "",
        text_style=_text_style(first),
        components="\n".join(entries),
        deck=next(iter(decks)),
        field=yaml_scalar(deck.title_field or next(iter(deck.field_names), "id")),
    )
    if deck.front != "default":
        del files["layouts/default.yaml"]
    for game in games:
        files |= files_used(game, Report())
    if data is None:
        names = {
            card.fields[side] for card in deck.cards for side in ("picture", "back") if side in card.fields
        }
        files = {name: content for name, content in files.items() if name not in names}
        cards = {
            f"{PICTURES}/{name}": read_bytes(file / str(name), limits.ASSET_FILE_BYTES) for name in names
        }
        about = {f"{PICTURES}/": "a copy of your pictures: each one here is a card"}
    else:
        cards, about = {file.name: data}, {file.name: "a copy of your cards: edit this one from now on"}
    guide = {GAME_FILE: ABOUT_GAME_FILE, **about}
    if any(name.startswith("layouts/") for name in files):
        guide["layouts/"] = ABOUT_LAYOUTS
    return files | cards, guide


def _text_style(lone: Game) -> str:
    """Write the keys that the lone file was given or, if it had none, an example as a comment."""
    given = [key for key, is_on in lone.spec.text_style if is_on]
    keys = ", ".join(f"{key}: true" for key in given or GameTextStyle.model_fields)
    return f"{'' if given else '# '}text_style: {{{keys}}}"


def _read_decks(
    file: Path, data: bytes | None, options: LoneOptions, report: Report, other_tabs: bool = True
) -> Decks:
    """Read the file as a lone one. Where that takes one sheet of a workbook, add the other tabs of cards."""
    found = Report()
    game = load_game(file, found, options)
    workbook = open_workbook(file, data) if game and data and len(options.sheets) != 1 else None
    said_in_the_game = ["count-column", "id-column", *(["sheet"] if workbook else [])]
    report.extend(one for one in found if one.severity != "note" or one.code not in said_in_the_game)
    if game is None:
        return {}
    if workbook is None:
        return {"deck": _only_deck(game)}
    tabs = {
        tab: (game, game.components[key]) for key, spec in game.spec.components.items() for tab in spec.sheet
    }
    if not tabs:
        [key] = game.components
        wanted = workbook.tabs_of_cards() if other_tabs else []
        tabs = _with_other_tabs(workbook.likely_sheets(key)[0], game, wanted, options, report)
    if others := [tab for tab in workbook.sheet_names if tab not in tabs and not workbook.is_empty(tab)]:
        message = f"these tabs are hidden or hold no cards that print, and are left out: {', '.join(others)}"
        hint = f'to see what one holds: pnpgen check "{display_path(file)}" --sheet NAME'
        report.note("sheet", message, Span(display_path(file)), hint=hint)
    decks: Decks = {}
    for tab in filter(tabs.__contains__, workbook.sheet_names):
        game, deck = tabs[tab]
        game.spec.components[deck.id].sheet = [tab]
        decks[tab_id(tab, list(decks)) if len(tabs) > 1 else "deck"] = game, deck
    return decks


def _only_deck(game: Game) -> tuple[Game, Component]:
    [deck] = game.components.values()
    return game, deck


def _with_other_tabs(chosen: str, game: Game, tabs: list[str], options: LoneOptions, report: Report) -> Decks:
    """Give the decks by their tabs. One that would stop the game from building is left out."""
    decks = {chosen: _only_deck(game)}
    for tab in tabs:
        if tab == chosen:
            continue
        own = replace(options, sheet=tab, role=None, count_column=None)
        examined = pipeline.check(pipeline.Request(game.file, lone=own), found := Report())
        if examined and found.ok and examined.game.languages == game.languages:
            report.extend(one for one in found if one.severity == "warning")
            decks[tab] = _only_deck(examined.game)
    return decks
