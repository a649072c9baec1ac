"""Answers the page's requests to edit. A request names a card, and never a file."""

import base64
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pnpgen.compose import Composer, report_findings
from pnpgen.compose.art import icon_folders
from pnpgen.core.diagnostics import Diagnostic, Problem, Report, Span
from pnpgen.core.values import as_text, in_language
from pnpgen.edit import CardEditor, Edit, Merged, file_changed, merge
from pnpgen.graphics.bitmaps.reading import digest_of
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.graphics.pieces import Piece
from pnpgen.load import load_components, load_layouts
from pnpgen.load.cards import read_card_bytes
from pnpgen.model.game import Card, Game
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.preview.card_history import CardHistory
from pnpgen.preview.card_views import Data, FaceTable, card_key
from pnpgen.preview.context import PageContext
from pnpgen.preview.rasteriser import BLEED
from pnpgen.preview.rebuilder import has_layouts
from pnpgen.preview.server import Action, as_diagnostic
from pnpgen.preview.views import gravest_first
from pnpgen.resources import Resources, game_folder, read_bytes
from pnpgen.rules import check_rules

_LARGEST_ICON = 200_000  # bytes; a larger one is offered by its name alone
_MOST_ICONS = 500
_VALUE = re.compile(r"\{\{.*?\bvalue\b")
_ICON_TYPES = {".svg": "svg+xml", ".jpg": "jpeg"}

_Texts = list[tuple[Annotated[tuple[str | int, ...], Field(min_length=1)], str]]


class CardAsked(BaseModel):
    key: str
    origin: str | None = None
    """The card's origin, which finds it even if the file has just changed and `key` is another's."""
    lang: str = ""


class DraftAsked(CardAsked):
    changes: _Texts = []
    base: _Texts | None = None
    """The texts that the page showed: its title and those typed over, with the whole of any such list."""


class EditAsked(DraftAsked):
    action: Literal["save", "add", "duplicate", "remove"]
    version: str
    """The file's version as the page last saw it. With a `base`, the rest of the file may change."""
    overrules: str = ""
    """The version of the file whose conflicts the page has shown, if the typed text is to win them."""
    title: str = ""
    """The title of a card that is added."""


class UndoAsked(BaseModel):
    redo: bool = False
    step: int | None = None
    """The step to undo, if it need not be the latest."""


def actions(page: PageContext) -> dict[str, Action]:
    editing = Editing(page)
    return {
        "form": page.action(CardAsked, editing.form),
        "inserts": page.action(CardAsked, editing.inserts),
        "quick-draft": page.action(DraftAsked, editing.quick_draft),
        "draft": page.action(DraftAsked, editing.draft),
        "edit": page.action(EditAsked, editing.edit),
        "undo": page.action(UndoAsked, editing.undo),
    }


class Editing:
    def __init__(self, page: PageContext) -> None:
        self._rebuilder, self._state = page.rebuilder, page.state
        self._changes = page.changes
        self._tracker = page.rebuilder.tracker
        self._history = CardHistory(self._tracker, self._load, page.changes.history)
        self._editor: CardEditor | None = None
        self._origin = ""  # of that editor's card
        self._opened_with: Game | None = None
        self._composer: Composer | None = None

    def form(self, asked: CardAsked) -> Data:
        editor = self._open(asked)
        fields = [
            {
                "steps": field.steps,
                "heading": editor.heading(str(field.steps[0])),
                "text": field.text,
                "locked": field.locked and as_diagnostic(field.locked),
                "isCount": field.steps == (editor.count_key,),
                "isId": field.steps == (editor.id_key,),
                "isTitle": field.steps[0] == editor.component.title_field,
                "isShort": editor.is_short(str(field.steps[0])),
                "canTranslate": editor.can_translate(field),
            }
            for field in editor.fields()
        ]
        return {"key": card_key(editor.card), "version": editor.version, "fields": fields}

    def quick_draft(self, asked: DraftAsked) -> Data:
        """Compose only the typed card, and return the faces that `draft` is likely to give.

        This takes a fraction of the time. The answer is empty if the whole game has to be read.
        """
        editor, shown, assets = self._open(asked), self._rebuilder.game, self._rebuilder.assets
        game, card = editor.game, editor.with_fields_changed(_merged(editor, asked).changes)
        if not (card and shown and assets):
            return {}
        game.layouts = shown.layouts
        lang = game.language(asked.lang)
        last = self._composer
        if not (last and last.game is game and last.lang == lang) or last.counts_towards_limit:
            last = self._composer = Composer(game, lang, assets.art)
        return self._faces(game, card, last.compose(card).piece)

    def _faces(self, game: Game, card: Card, piece: Piece) -> Data:
        table = FaceTable(game, BLEED)
        sides = table.sides(card, piece)
        self._state.offer("draft", table.faces)
        return {"sides": sides, "shapes": table.shapes}

    def draft(self, asked: DraftAsked) -> Data:
        """Return the card's faces and problems as they would be if saved. Nothing is written."""
        editor, report = self._open(asked), Report()
        game, card = editor.drafted(_merged(editor, asked).changes, report)
        shown, assets = self._rebuilder.game, self._rebuilder.assets
        if not (shown and assets):
            raise _no_card()
        game.layouts = shown.layouts
        if not has_layouts(game.components[card.component], game):
            game.layouts = load_layouts(game, report)
        report.silence(IgnoredWarnings(game))
        check_rules(game, report)
        lang = game.language(asked.lang)
        composer = Composer(game, lang, assets.art)
        composed = composer.compose(card)
        report_findings(game, lang, {card: composed}, report)
        problems = gravest_first(
            sorted((found for found in report if _concerns(found, card)), key=lambda found: not found.card)
        )
        if card.id != editor.card.id or not card.count:  # a layout that shows it may no longer find it
            keys, of_others = self._rebuilder.cards_showing(editor.card, lang), Report()
            others = {other: composer.compose(other) for other in game.cards if card_key(other) in keys}
            report_findings(game, lang, others, of_others)
            problems = [*(found for found in of_others if found.code == "unknown-card"), *problems]
        return self._faces(game, card, composed.piece) | {"problems": [found.as_json() for found in problems]}

    def edit(self, asked: EditAsked) -> Data:
        self._editor = None  # the game file may have changed too
        editor = self._open(asked)
        _refuse_conflicts(editor, asked)
        edit = _edit_of(editor, asked)
        card = edit.card or editor.card
        title = as_text(in_language(card.fields.get(editor.component.title_field or ""), asked.lang))
        step, origin = self._history.save(editor, edit, asked.action, title or card.id)
        self._after_writing()
        key = edit.card and card_key(edit.card)
        return {"key": key, "origin": origin, "version": digest_of(edit.after), "step": step}

    def undo(self, asked: UndoAsked) -> Data:
        if asked.redo:
            self._history.redo()
        else:
            self._history.undo(asked.step)
        self._after_writing()
        return {}

    def _after_writing(self) -> None:
        self._editor = None
        self._changes.publish_history()

    def inserts(self, asked: CardAsked) -> Data:
        """List the terms and icons that this card's text may use."""
        if not (game := self._rebuilder.game):
            raise _no_card()
        card = _find(game, asked.key)
        layouts = filter(None, map(game.layouts.get, game.components[card.component].layouts_of(card)))
        places = icon_folders(tuple(folder for layout in layouts for folder in layout.folders))
        resources = Resources(game_folder(game.file))
        names = dict.fromkeys(posixpath.splitext(file)[0] for file in resources.names(places, IMAGE_SUFFIXES))
        icons = [[name, _icon_address(resources, name, places)] for name in list(names)[:_MOST_ICONS]]
        texts = {name: in_language(term.text, asked.lang) for name, term in game.spec.terms.items()}
        terms = [[name, text, bool(_VALUE.search(text))] for name, text in texts.items()]
        return {"terms": terms, "icons": icons}

    def _open(self, asked: CardAsked) -> CardEditor:
        """Return an editor of the card. The last one is reused while its file and the game are unchanged."""
        self._changes.refuse_bundled()
        editor = self._editor
        if not (editor and self._serves_again(editor, asked)):
            editor, self._origin = self._new_editor(asked)
            self._editor, self._opened_with = editor, self._rebuilder.game
        self._tracker.note_use(self._origin, isinstance(asked, DraftAsked) and bool(asked.changes))
        return editor

    def _serves_again(self, editor: CardEditor, asked: CardAsked) -> bool:
        is_its_card = asked.origin == self._origin if asked.origin else asked.key == card_key(editor.card)
        is_current = self._opened_with is self._rebuilder.game
        return is_its_card and is_current and read_card_bytes(editor.path) == editor.data

    def _new_editor(self, asked: CardAsked) -> tuple[CardEditor, str]:
        """Read the game, and return an editor of the card, with the card's origin."""
        game = self._load({}, Report())
        if not game or not (component := game.components.get(asked.key.partition("/")[0])):
            raise _no_card()
        origins = self._tracker.origins(component) if component.complete else {}
        if asked.origin and component.complete:
            card = next((card for card, origin in origins.items() if origin == asked.origin), None)
        else:
            card = _find(game, asked.key)
        if not card:
            raise Problem("no-card", "this card is no longer in its file")
        return CardEditor(game, card, self._load), origins[card]

    def _load(self, contents: Mapping[Path, bytes], report: Report) -> Game | None:
        request = self._rebuilder.request
        return load_components(Path(request.game), report, request.lone, contents)


def _no_card() -> Problem:
    return Problem("no-card", "this card cannot be read from its file just now", "mend the file first")


def _find(game: Game, key: str) -> Card:
    name, _, card_id = key.partition("/")
    cards = game.components[name].cards if name in game.components else []
    if card := next((card for card in cards if card.id == card_id), None):
        return card
    raise _no_card()


def _texts(editor: CardEditor) -> dict[tuple[str | int, ...], str]:
    return {field.steps: field.text for field in editor.fields()}


def _merged(editor: CardEditor, asked: DraftAsked) -> Merged:
    if asked.base is None:
        return Merged(dict(asked.changes), [])
    return merge(dict(asked.base), dict(asked.changes), _texts(editor))


def _refuse_conflicts(editor: CardEditor, asked: EditAsked) -> None:
    """Raise `Problem` if the edit would replace or remove anything that the page has not shown."""
    if asked.base is None:
        if asked.version != editor.version:
            raise file_changed(editor.path)
        return
    now, at = _texts(editor), Span(editor.card.at.file, editor.card.at.line)
    if asked.action == "remove":
        if any(text and (steps, text) not in asked.base for steps, text in now.items()):
            raise Problem("file-changed", "this card has just been changed in the file", at=at)
    elif asked.action == "save" and asked.overrules != editor.version:
        if conflicts := _merged(editor, asked).conflicts:
            names = " and ".join(dict.fromkeys(f'"{editor.heading(str(steps[0]))}"' for steps in conflicts))
            raise Problem("file-changed", f"{names} changed in the file while you were typing", at=at)
        typed = dict(asked.changes)
        for steps, was in asked.base:
            is_title = steps[0] == editor.component.title_field
            if is_title and was and steps not in typed and was not in now.values():
                raise Problem("file-changed", f'this card was called "{was}" when you began typing', at=at)


def _edit_of(editor: CardEditor, asked: EditAsked) -> Edit:
    match asked.action:
        case "save":
            return editor.changed(_merged(editor, asked).changes)
        case "add":
            return editor.added(asked.title)
        case "duplicate":
            return editor.duplicated()
        case "remove":
            return editor.removed()


def _concerns(found: Diagnostic, card: Card) -> bool:
    """Tell whether a diagnostic is about this card, or is an error of its component, such as its count."""
    if found.card:
        return (found.component, found.card) == (card.component, card.id)
    lines = {at[:2] for at in (card.at, *card.spans.values())}
    return (found.file, found.line) in lines or (found.severity, found.component) == ("error", card.component)


def _icon_address(resources: Resources, name: str, places: tuple[str, ...]) -> str | None:
    with suppress(Problem):
        if path := resources.find(name, places, IMAGE_SUFFIXES):
            suffix = path.suffix.lower()
            kind = _ICON_TYPES.get(suffix, suffix[1:])
            return f"data:image/{kind};base64,{base64.b64encode(read_bytes(path, _LARGEST_ICON)).decode()}"
    return None
