"""Changing how a deck is read: in game.yaml, or in the options of a lone file's preview."""

from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.edit import FileChange, YamlDocument
from pnpgen.load import load_components, load_layouts
from pnpgen.load.cards import read_card_bytes
from pnpgen.model.game import Component, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.model.roles import SEVERAL, Roles
from pnpgen.preview.card_views import Data
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.server import Action
from pnpgen.preview.table.columns import COPIES, ID, NONE, SETTING, column_roles, heading_of
from pnpgen.preview.table.statement import Statement


class RoleAsked(BaseModel):
    component: str
    key: str
    role: str


class ReadingAsked(BaseModel):
    component: str
    change: Literal["all-rows", "card-rows", "classic"]


class NothingAsked(BaseModel):
    pass


def actions(page: PageContext) -> dict[str, Action]:
    return {
        "role": page.action(RoleAsked, lambda asked: _Overruling(page, asked.component).set_role(asked)),
        "reading": page.action(ReadingAsked, lambda asked: _Overruling(page, asked.component).change(asked)),
        "forget-reading": page.action(NothingAsked, lambda _: _forget(page)),
    }


def _forget(page: PageContext) -> Data:
    """Drop what a lone file's options say of its reading. That works even if their column has gone."""
    options = replace(page.request.lone, role=None, count_column=None, rows=None)
    page.rebuilder.change_request(replace(page.request, lone=options))
    return {}


class _Trial(NamedTuple):
    """The game as it would be read, and the options or the game file that would make it so."""

    game: Game
    options: LoneOptions
    data: bytes | None


class _Overruling:
    """Makes one change, after reading the game with it. Each method raises `Problem` if it cannot be had."""

    def __init__(self, page: PageContext, component: str) -> None:
        self._page, self._id = page, component
        self._file = Path(page.request.game)
        self._game = self._load(page.request.lone, None)
        self._deck = self._game.components[component]
        self._data = None if self._game.lone else read_card_bytes(self._file)
        self._stated = Statement.of(self._game, self._deck, page.request.lone)

    def set_role(self, asked: RoleAsked) -> Data:
        """State the role, and then rule out each other role that the column would take in its place."""
        key, roles = asked.key, column_roles(self._game, self._deck)
        if key not in roles or asked.role not in (*Roles.model_fields, COPIES, ID, NONE):
            raise Problem("unknown-field", f'{self._id} has no column "{key}" that can be the {asked.role}')
        heading = heading_of(self._deck, key, roles[key].role)
        stated = self._stated.without(heading)
        if asked.role not in (NONE, ID):
            others = _sharing(self._game, self._deck, asked.role, key)
            stated = stated.giving(asked.role, [*others, heading], self._game, self._deck)
        while True:
            trial = self._try(stated)
            deck = trial.game.components[self._id]
            now = column_roles(trial.game, deck)[key].role
            if now == asked.role:
                break
            stricter = stated.giving(now, _sharing(trial.game, deck, now, key), trial.game, deck)
            if now in (NONE, ID, SETTING) or stricter == stated:
                hint = f'see the roles of the layout "{deck.front}"' if now == "hidden" else None
                raise Problem("edit-elsewhere", f'"{heading}" cannot be given that role here', hint)
            stated = stricter
        self._refuse_other_tabs(trial.game, key)
        return self._apply(trial, StepLabel("stepRole", heading))

    def change(self, asked: ReadingAsked) -> Data:
        stated = self._stated
        match asked.change:
            case "all-rows":
                stated = replace(stated, rows="all")
            case "card-rows":
                stated = replace(stated, rows=None if self._deck.by_shape else "cards")
            case "classic":
                stated = replace(stated, front="classic")
        return self._apply(self._try(stated), StepLabel("stepReading", self._deck.title))

    def _try(self, stated: Statement) -> _Trial:
        options, data = self._page.request.lone, None
        if self._data is None:
            options = stated.as_options(options)
        else:
            document = YamlDocument(self._data, display_path(self._file))
            data = stated.written(document, self._id, self._stated).data
        return _Trial(self._load(options, data), options, data)

    def _load(self, options: LoneOptions, data: bytes | None) -> Game:
        report = Report()
        game = load_components(self._file, report, options, {self._file.resolve(): data} if data else {})
        deck = game.components.get(self._id) if game else None
        if not (game and deck and deck.complete):
            for found in sorted(report.errors, key=lambda found: found.component != self._id):
                raise Problem(found.code, found.message)
            raise Problem("unknown-component", f'there is no deck "{self._id}"')
        game.layouts = load_layouts(game, Report())
        return game

    def _refuse_other_tabs(self, after: Game, key: str) -> None:
        """Raise `Problem` if an option would change a workbook's tab that has no such column."""
        for name, tab in self._game.components.items() if after.lone else ():
            before, now = _role_names(self._game, tab), _role_names(after, after.components[name])
            if before != now and not (key in before and now):
                message = f'as an option for the whole workbook, this would also change the tab "{tab.title}"'
                hint = f'make a game of it: pnpgen new NAME --from "{display_path(self._file)}"'
                raise Problem("needs-game", message, hint)

    def _apply(self, trial: _Trial, label: StepLabel) -> Data:
        if trial.data is None:
            self._page.rebuilder.change_request(replace(self._page.request, lone=trial.options))
            return {"step": None}
        return {"step": self._page.changes.write([FileChange(self._file, self._data, trial.data)], label)}


def _role_names(game: Game, deck: Component) -> dict[str, str]:
    return {key: found.role for key, found in column_roles(game, deck).items()} if deck.complete else {}


def _sharing(game: Game, deck: Component, role: str, key: str) -> list[str]:
    """List the headings of the other columns that keep a role when this one joins it or leaves it."""
    roles = _role_names(game, deck) if role in SEVERAL else {}
    return [deck.heading(other) for other, its in roles.items() if its == role and other != key]
