"""What the page asks about pictures, icons and fonts."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import FileChange, YamlDocument
from pnpgen.model.game import Game
from pnpgen.preview.art.card_pictures import CardPictures, WhichCard
from pnpgen.preview.art.fonts import family_name, family_of, font_choices
from pnpgen.preview.art.framing import framing_of
from pnpgen.preview.art.new_files import NewFiles
from pnpgen.preview.art.search import ArtSearch
from pnpgen.preview.card_views import Data, card_key
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.server import Action
from pnpgen.resources import read_bytes

_Share = Annotated[float, Field(ge=0, le=1)]


class SearchAsked(BaseModel):
    query: Annotated[str, Field(max_length=200)] = ""
    pictures: bool = False
    """Whether the game's pictures are offered as well as icons."""
    source: str = ""
    offset: Annotated[int, Field(ge=0)] = 0


class FramingAsked(WhichCard):
    lang: str = ""


class PresentAsked(BaseModel):
    lang: str = ""


class PictureAsked(WhichCard):
    name: Annotated[str, Field(max_length=500)]
    """A picture's name from the game's folder, an icon's or an emoji. A blank removes the picture."""


class FrameAsked(WhichCard):
    focus: tuple[_Share, _Share]
    zoom: Annotated[float, Field(ge=1, le=10)]


class FileUse(BaseModel):
    use: Literal["picture", "icon", "icon-set", "font", "font-family", "game-font"]
    card: WhichCard | None = None
    """The card whose picture it becomes."""


class FilesAsked(BaseModel):
    batch: str
    uses: list[FileUse]
    """One for each file of the batch."""


def actions(page: PageContext) -> dict[str, Action]:
    art = _ArtRequests(page)
    return {
        "art-search": page.action(SearchAsked, art.search),
        "art-fonts": page.action(SearchAsked, art.fonts),
        "art-framing": page.action(FramingAsked, art.framing),
        "art-present": page.action(PresentAsked, art.present),
        "art-picture": page.action(PictureAsked, art.set_picture),
        "art-frame": page.action(FrameAsked, art.set_frame),
        "art-files": page.action(FilesAsked, art.add_files),
    }


class _ArtRequests:
    def __init__(self, page: PageContext) -> None:
        self._page = page
        self._search = ArtSearch()

    def _shown_game(self) -> Game:
        if game := self._page.rebuilder.game:
            return game
        raise Problem("no-card", "the game cannot be read just now", "mend its files first")

    def search(self, asked: SearchAsked) -> Data:
        return self._search.page(self._shown_game(), asked.query, asked.pictures, asked.source, asked.offset)

    def fonts(self, asked: SearchAsked) -> Data:
        return {"items": font_choices(self._shown_game(), asked.query)}

    def framing(self, asked: FramingAsked) -> Data:
        cards = CardPictures(self._page)
        return framing_of(cards, cards.find(asked), cards.game.language(asked.lang))

    def present(self, asked: PresentAsked) -> Data:
        """Tell what each card's picture field holds, which a new picture would replace."""
        cards = CardPictures(self._page)
        return {"pictures": {card_key(card): text for card, text in cards.present(asked.lang).items()}}

    def set_picture(self, asked: PictureAsked) -> Data:
        cards = CardPictures(self._page)
        cards.set_picture(card := cards.find(asked), asked.name)
        step = self._write(cards.changes(), StepLabel("stepPicture", cards.title(card)))
        return step | {"isPrinted": cards.prints_picture(card)}

    def set_frame(self, asked: FrameAsked) -> Data:
        cards = CardPictures(self._page)
        cards.set_frame(card := cards.find(asked), asked.focus, asked.zoom)
        return self._write(cards.changes(), StepLabel("stepFrame", cards.title(card)))

    def add_files(self, asked: FilesAsked) -> Data:
        with self._page.uploads.taken(asked.batch) as paths:
            self._page.changes.require_game()
            if len(paths) != len(asked.uses):
                raise Problem("upload", "these files did not arrive whole", "drop them again")
            return self._add_files(dict(zip(paths, asked.uses, strict=True)))

    def _add_files(self, uses: dict[Path, FileUse]) -> Data:
        cards = CardPictures(self._page)
        files = NewFiles(cards.game)
        names = files.add_icon_sets([path for path, one in uses.items() if one.use == "icon-set"])
        given = []
        for path, one in uses.items():
            if one.use == "picture" and one.card:
                given.append(card := cards.find(one.card))
                names[path] = files.add_picture(path, cards.folder_of(card))
                cards.set_picture(card, names[path])
            elif one.use == "picture":
                names[path] = files.add_picture(path)
            elif one.use == "icon":
                names[path] = files.add_icon(path)
            elif one.use != "icon-set":
                names[path] = files.add_font(path)
        changes = cards.changes()
        if of_game := {path: names[path] for path, one in uses.items() if one.use == "game-font"}:
            changes = _with_font(changes, cards.game, "default", family_of(of_game))
        if of_family := {path: names[path] for path, one in uses.items() if one.use == "font-family"}:
            family = family_name(of_family, cards.game)
            changes = _with_font(changes, cards.game, family, family_of(of_family))
            names |= dict.fromkeys(of_family, family)
        if len(uses) > 1:
            label = StepLabel("stepFiles", str(len(uses)))
        elif given:
            label = StepLabel("stepPicture", cards.title(given[0]))
        else:
            label = StepLabel("stepFile", next(iter(uses)).name)
        step = self._write([*files.changes, *changes], label)
        return step | {
            "names": [names[path] for path in uses],
            "isPrinted": all(map(cards.prints_picture, given)),
        }

    def _write(self, changes: list[FileChange], label: StepLabel) -> Data:
        return {"step": self._page.changes.write(changes, label), "label": label}


def _with_font(changes: list[FileChange], game: Game, name: str, family: dict[str, str]) -> list[FileChange]:
    """Add a family of fonts to some changes, which may change the game file already."""
    path = game.file.resolve()
    before = read_bytes(path)
    earlier = next((one for one in changes if one.path == path), FileChange(path, before, before))
    document = YamlDocument(earlier.after or b"", game.spec.at().file).set(("fonts", name), family)
    return [*(one for one in changes if one is not earlier), earlier._replace(after=document.data)]
