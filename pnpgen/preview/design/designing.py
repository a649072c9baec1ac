"""The actions of the Design tab: showing a face, drafting an edit, writing it, and measuring the deck."""

from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.edit import FileChange
from pnpgen.load import load_components, load_layouts
from pnpgen.model.game import Game
from pnpgen.preview.card_views import Data, FaceTable, card_key
from pnpgen.preview.context import PageContext
from pnpgen.preview.design import views
from pnpgen.preview.design.edits import Edited, edited, file_changes
from pnpgen.preview.design.open_face import OpenFace
from pnpgen.preview.design.requests import EditAsked, FaceAsked, LayoutEdit, SetValues, StrainAsked
from pnpgen.preview.design.strain import StrainSurvey
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.rasteriser import BLEED
from pnpgen.preview.server import Action
from pnpgen.resources import file_version, read_bytes


def actions(page: PageContext) -> dict[str, Action]:
    designing = Designing(page)
    return {
        "design": page.action(FaceAsked, designing.show),
        "design-draft": page.action(EditAsked, designing.draft),
        "design-edit": page.action(EditAsked, designing.edit),
        "design-strain": page.action(StrainAsked, designing.strain),
    }


class Designing:
    def __init__(self, page: PageContext) -> None:
        self._page = page
        self._face: OpenFace | None = None
        self._opened_with: object = None
        self._draft: tuple[OpenFace, LayoutEdit, Edited] | None = None
        self._survey: StrainSurvey | None = None
        self._run: tuple[str, int | None] = ("", None)  # of the latest edit, with its step's number

    def show(self, asked: FaceAsked) -> Data:
        return self._described(self._open(asked))

    def draft(self, asked: EditAsked) -> Data:
        """Return the picture and the boxes as an edit would leave them. Nothing is written."""
        face = self._edited(self._open(asked), asked.version, asked.edit).face
        table = FaceTable(face.game, BLEED)
        picture = views.picture_of(face, table)
        self._page.state.offer("design", table.faces)
        return picture

    def edit(self, asked: EditAsked) -> Data:
        self._page.changes.require_game()
        before = self._open(asked)
        after, selected = self._edited(before, asked.version, asked.edit)
        if after is not before:
            self._write(
                file_changes(before, after), _label(before, Edited(after, selected), asked.edit), asked.run
            )
        return self._described(after) | {"selected": selected}

    def strain(self, asked: StrainAsked) -> Data:
        """Measure some more of the layout's cards, as they are or as an edit would leave them."""
        face = self._open(asked)
        if asked.edit:
            face = self._edited(face, asked.version, asked.edit).face
        if not (self._survey and self._survey.face is face):
            self._survey = StrainSurvey(face, self._survey.worst if self._survey else ())
        self._survey.advance()
        table = FaceTable(face.game, BLEED)
        data = self._survey.as_data(table)
        self._page.state.offer("strain", table.faces)
        return data

    def _described(self, face: OpenFace) -> Data:
        table = FaceTable(face.game, BLEED)
        data = views.face_of(face, table)
        self._page.state.offer("design", table.faces)
        return data

    def _write(self, changes: list[FileChange], label: StepLabel, run: str) -> None:
        history = self._page.changes.history
        goes_on = bool(run and history.done) and self._run == (run, history.done[-1].number)
        step = self._page.changes.write(changes, label)
        if step and goes_on:
            history.join_latest()
        self._run = run, step

    def _edited(self, face: OpenFace, version: str, edit: LayoutEdit) -> Edited:
        if version != face.version:
            at = Span(display_path(face.file)) if face.name else None
            message = "the layout has been changed elsewhere since"
            raise Problem("file-changed", message, "look it over, and make the change again", at)
        if not (self._draft and self._draft[:2] == (face, edit)):
            self._draft = face, edit, edited(face, edit)
        return self._draft[2]

    def _open(self, asked: FaceAsked) -> OpenFace:
        """Read the face from its files. The last one serves again while they and the game are unchanged."""
        page, face = self._page, self._face
        shown, assets = page.rebuilder.game, page.rebuilder.assets
        state = (asked.key, asked.side, asked.lang, shown, assets, file_version(Path(page.request.game)))
        if face and state == self._opened_with and _is_current(face):
            return face
        game = load_components(Path(page.request.game), Report(), page.request.lone)
        card = next((card for card in game.cards if card_key(card) == asked.key), None) if game else None
        if not (game and card and shown and assets):
            raise Problem("no-card", "this card cannot be read from its file just now", "mend the file first")
        game.layouts = shown.layouts if _names(game) <= shown.layouts.keys() else load_layouts(game, Report())
        self._face = OpenFace(game, card, asked.side, game.language(asked.lang), assets.art)
        self._opened_with = state
        return self._face


def _names(game: Game) -> set[str]:
    return {name for card in game.cards for name in game.components[card.component].layouts_of(card)}


def _is_current(face: OpenFace) -> bool:
    return all(path.is_file() and read_bytes(path) == data for path, data in face.files.items())


def _label(before: OpenFace, after: Edited, edit: LayoutEdit) -> StepLabel:
    face, path = after if edit.do == "add" else (before, getattr(edit, "path", ()))
    element = face.spec.by_path()[path] if path else None
    title = (element.id or element.kind).replace("_", " ") if element else after.face.name
    match edit.do:
        case "place" | "move" | "free":
            return StepLabel("stepLayerMoved", title)
        case "add":
            return StepLabel("stepAdd", title)
        case "remove":
            return StepLabel("stepRemove", title)
        case "duplicate":
            return StepLabel("stepDuplicate", title)
        case "blank" | "own":
            return StepLabel("stepLayoutMade", title)
    if element:
        return StepLabel("stepLayerChanged", title)
    key = edit.values[0][0] if isinstance(edit, SetValues) and edit.values else getattr(edit, "key", ())
    if key[1:] and key[0] == "vars":
        return StepLabel("stepLayerChanged", key[-1].replace("_", " "))
    return StepLabel("stepFaceChanged")
