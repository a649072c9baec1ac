"""The files of a new game, and a guide to them."""

import json
import os
from pathlib import Path
from string import Template

import yaml

from pnpgen import pipeline
from pnpgen.compose import Composer
from pnpgen.core import limits
from pnpgen.core.diagnostics import Report
from pnpgen.graphics import font_file
from pnpgen.load.notes_path import is_named_as_notes
from pnpgen.load.record import RECORD_FILE
from pnpgen.model.game import Game
from pnpgen.resources import BUNDLED, GAME_FILE, read_bytes

Files = dict[str, bytes]
"""Contents by their paths in the game's folder."""
FilesAndGuide = tuple[Files, dict[str, str]]

_TEMPLATES = Path(__file__).parent / "templates"
_FOLDER_OF = dict.fromkeys(font_file.SUFFIXES, "fonts") | dict.fromkeys([".yaml", ".yml"], "layouts")
ABOUT_GAME_FILE = "what is in the box, the rules' counts, and the setup"
ABOUT_LAYOUTS = "how the cards look"


def from_template(title: str) -> FilesAndGuide:
    return render_template("sample", title=yaml_scalar(title)), {
        GAME_FILE: ABOUT_GAME_FILE,
        "ingredients.yaml": "one deck's cards",
        "potions.yaml": "another deck's cards",
        "rules.md": "the rulebook",
        "layouts/": ABOUT_LAYOUTS,
        "icons/": "pictures for the cards and their text",
    }


def blank_deck(title: str, lang: str) -> FilesAndGuide:
    """Give one small deck in `classic`, with no rule that a new card could break. `lang` is en or zh."""
    files = render_template("blank", title=yaml_scalar(title))
    cards = files["cards.zh.csv" if lang == "zh" else "cards.csv"]
    guide = {GAME_FILE: ABOUT_GAME_FILE, "cards.csv": "the cards"}
    return {GAME_FILE: files[GAME_FILE], "cards.csv": cards}, guide


def from_game(game: Game, report: Report) -> FilesAndGuide:
    """Copy a game's folder and all that it takes from its project, but not its print record or notes."""
    resources = game.resources
    files = files_used(game, report)
    own_layouts = {
        folder for layout in game.layouts.values() for folder in layout.folders if folder != "layouts"
    }
    places = [(root, root / folder) for root in reversed(resources.roots) for folder in sorted(own_layouts)]
    for root, place in [*places, (resources.folder, resources.folder)]:
        for path in _walk(place):
            name = Path(os.path.relpath(path, root)).as_posix()
            if not name.endswith(RECORD_FILE) and not (
                name.startswith(("out/", "../")) or is_named_as_notes(path)
            ):
                files[name] = read_bytes(resources.confine(path, name), limits.ASSET_FILE_BYTES)
    layouts = {"layouts/": ABOUT_LAYOUTS} if any(name.startswith("layouts/") for name in files) else {}
    decks = (name for part in game.spec.components.values() for name in part.files)
    return files, {GAME_FILE: ABOUT_GAME_FILE, **dict.fromkeys(decks, "cards"), **layouts}


def files_used(game: Game, report: Report) -> Files:
    """Return the files that the cards and rules are made from, apart from the built-in layouts and fonts."""
    for lang in game.languages or [""]:
        composer = Composer(game, lang)
        composer.pieces(Report())
        pipeline.rulebook(game, game.spec.print, lang, composer.art, Report())
    game.resources.warn_of_outside_files(report, game.file)
    files = {}
    for path in sorted(game.resources.used):
        if path in game.resources.embedded.values():
            if folder := _FOLDER_OF.get(path.suffix.lower()):  # a workbook's pictures stay in it
                files[f"{folder}/{path.name}"] = read_bytes(path, limits.ASSET_FILE_BYTES)
        elif path.parent != BUNDLED / "layouts" and not path.is_relative_to(BUNDLED / "fonts"):
            root = next(root for root in game.resources.roots if path.is_relative_to(root))
            files[path.relative_to(root).as_posix()] = read_bytes(path, limits.ASSET_FILE_BYTES)
    return files


def _walk(folder: Path) -> list[Path]:
    """Return the files in a folder at any depth, apart from hidden ones."""
    found = []
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(place, name) for name in names if not name.startswith(".")]
    return found


def render_template(template: str, **values: str) -> Files:
    folder = _TEMPLATES / template
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in _walk(folder)}
    return files | {GAME_FILE: Template(files[GAME_FILE].decode()).substitute(values).encode()}


def yaml_scalar(text: str) -> str:
    """Return `text` as a YAML value, in quotes if it needs them."""
    plain = yaml.safe_dump([text], allow_unicode=True, default_flow_style=True).strip() == f"[{text}]"
    return text if plain else json.dumps(text, ensure_ascii=False)
