"""Making a game of a card file, a folder of pictures or a download. Each tab of a workbook is a component."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import Report, Span, display_path
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.load import BACK_LAYOUT, FRONT_LAYOUT, as_id, load_game
from pnpgen.load.cards import ERRORS_IN_A_GAME, RESERVED, ZIP_START, open_workbook, read_card_bytes
from pnpgen.model.game import Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.resources import GAME_FILE, read_bytes
from pnpgen.starter.new_files import (
    ABOUT_GAME_FILE,
    ABOUT_LAYOUTS,
    FilesAndGuide,
    files_used,
    render_template,
    yaml_scalar,
)

_PICTURES = "pictures"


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
    temporary = display_path(file)
    report.extend(
        replace(
            one,
            file=one.file and one.file.replace(temporary, file.name),
            message=one.message.replace(temporary, file.name),
        )
        for one in found
    )
    if made is None:
        return None
    files, guide = made
    guide[file.name] = "your cards: edit the sheet, and then run pnpgen pull"
    return files | {PULL_RECORD: record_file({file.name: digest(data)})}, guide


def from_card_file(
    file: Path, title: str, options: LoneOptions, report: Report, source: str | None = None
) -> FilesAndGuide | None:
    """Make a game with a copy of the file, which prints as the file did. Returns None if it is unreadable."""
    data = None if file.is_dir() else read_card_bytes(file)
    decks = _read_decks(file, data, options, report)
    if not decks or not report.ok:
        return None
    first = next(iter(decks.values()))
    [deck] = first.components.values()
    languages = dict.fromkeys(lang for game in decks.values() for lang in game.languages)
    font = first.spec.fonts.get("default")
    files = render_template(
        "wrapper",
        title=yaml_scalar(title),
        languages=f"\nlanguages: [{', '.join(languages)}]" if languages else "",
        fonts=f"\nfonts:\n  default: {{regular: {yaml_scalar(font.regular)}}}" if font else "",
        components="\n".join(_component(name, game, len(decks) > 1, source) for name, game in decks.items()),
        deck=next(iter(decks)),
        field=yaml_scalar(deck.title_field or next(iter(deck.field_names), "id")),
    )
    if deck.front != "default":
        del files["layouts/default.yaml"]
    for game in decks.values():
        files |= files_used(game, Report())
    if data is None:
        names = {
            card.fields[side] for card in deck.cards for side in ("picture", "back") if side in card.fields
        }
        files = {name: content for name, content in files.items() if name not in names}
        cards = {
            f"{_PICTURES}/{name}": read_bytes(file / str(name), limits.ASSET_FILE_BYTES) for name in names
        }
        about = {f"{_PICTURES}/": "a copy of your pictures: each one here is a card"}
    else:
        cards, about = {file.name: data}, {file.name: "a copy of your cards: edit this one from now on"}
    guide = {GAME_FILE: ABOUT_GAME_FILE, **about}
    if any(name.startswith("layouts/") for name in files):
        guide["layouts/"] = ABOUT_LAYOUTS
    return files | cards, guide


def _read_decks(file: Path, data: bytes | None, options: LoneOptions, report: Report) -> dict[str, Game]:
    """Read the file, or each of its tabs, as a lone card file, keyed by its future component's id."""
    workbook = open_workbook(file, data) if data and options.sheet is None else None
    tabs = workbook.table_sheets() if workbook else []
    if not workbook or len(tabs) < 2:
        game = _read(file, options, report)
        return {"deck": game} if game else {}
    decks: dict[str, Game] = {}
    for tab in tabs:
        found = Report()
        game = _read(file, replace(options, sheet=tab), found)
        if not found.ok and (tab not in workbook.card_sheets() or found.errors[0].code == "no-cards"):
            continue
        report.extend(found)
        name = as_id(tab.lower())
        while name in decks or name in WORDS_OF_EXPRESSIONS:
            name += "_cards"
        if game:
            decks[name] = game
    used = {
        sheet for game in decks.values() for spec in game.spec.components.values() for sheet in spec.sheet
    }
    if report.ok and (others := [tab for tab in workbook.sheet_names if tab not in used]):
        message = f"these tabs are hidden or hold no table of cards, and are left out: {', '.join(others)}"
        report.add("note" if decks else "error", "sheet", message, Span(display_path(file)))
    return decks


def _read(file: Path, options: LoneOptions, report: Report) -> Game | None:
    """Read a lone card file as strictly as a game's.

    Some of a lone file's warnings would stop a game from building, so they are errors here.
    """
    found = Report()
    game = load_game(file, found, options)
    for one in found:
        if one.code in ERRORS_IN_A_GAME:
            report.extend([replace(one, severity="error")])
        elif one.severity != "note" or one.code not in ("count-column", "id-column"):  # the game file says it
            report.extend([one])
    return game


def _component(name: str, game: Game, titled: bool, source: str | None) -> str:
    [deck], [spec] = game.components.values(), game.spec.components.values()
    read_as_count = (key for card in deck.cards for key in card.spans if key not in card.fields)
    keys = {
        "title": spec.sheet[0] if titled else None,
        "cards": _PICTURES if game.file.is_dir() else game.file.name,
        "source": source,
        "sheet": "".join(spec.sheet),
        "encoding": spec.encoding,
        "count_column": spec.count_column
        or next((key for key in read_as_count if key not in RESERVED), None),
        "picture_bleed": spec.picture_bleed,
        "id_column": "none" if "id" in deck.field_names else None,
    }
    has_backs = deck.front == FRONT_LAYOUT and "back" in deck.field_names and not game.file.is_dir()
    back = BACK_LAYOUT if has_backs else deck.back
    front_comment = "  # layouts/default.yaml" if deck.front == "default" else ""
    lines = [f"{key}: {yaml_scalar(value)}" for key, value in keys.items() if value]
    lines += [
        f"size: {yaml_scalar(spec.size or 'poker')}  # or bridge, mini, tarot, or a size such as 63x88mm",
        f"front: {yaml_scalar(deck.front)}{front_comment}",
        f"back: {yaml_scalar(back)}" if back else "# back: plain",
    ]
    return "\n    ".join([f"  {name}:", *lines])
