"""Making a game of the open lone file, or a copy of the open bundled game, and carrying on there."""

from collections.abc import Callable
from dataclasses import replace

from pnpgen.core.diagnostics import Report
from pnpgen.model.lone_options import NO_OPTIONS
from pnpgen.pipeline import Request
from pnpgen.preview.card_views import Data
from pnpgen.preview.server import Action
from pnpgen.preview.session import Session
from pnpgen.preview.start.naming import Named, make_game, place
from pnpgen.preview.turns import Turns
from pnpgen.resources import GAME_FILE
from pnpgen.starter import from_path
from pnpgen.starter.from_card_file import from_lone_file
from pnpgen.starter.new_files import FilesAndGuide


def actions(session: Session, turns: Turns, switch: Callable[[Request], Session]) -> dict[str, Action]:
    """Give the actions for a game that cannot be changed in full where it is. `switch` opens another."""

    def files(name: str, report: Report) -> FilesAndGuide | None:
        if session.bundled:
            return from_path(session.file, name, NO_OPTIONS, report)
        return from_lone_file(session.file, session.request.lone, report)

    def own_copy(body: bytes) -> Data:
        name = Named.model_validate_json(body).name
        with turns.for_request():
            outcome = make_game(name, lambda report: files(name, report))
        if outcome.file is None:
            return {"problems": outcome.problems}
        opened = switch(replace(session.request, game=outcome.file, lone=NO_OPTIONS))
        return {"game": opened.served.id}

    needs_copy = session.bundled or session.file.name != GAME_FILE
    return {"place": place, "own-copy": own_copy} if needs_copy else {}
