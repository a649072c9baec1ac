"""What each part of the page has at hand to answer its requests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import BaseModel

from pnpgen.pipeline import Request
from pnpgen.preview.game_changes import GameChanges
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.server import Action
from pnpgen.preview.state import PreviewState
from pnpgen.preview.turns import Turns
from pnpgen.preview.uploads import Uploads

Asked = TypeVar("Asked", bound=BaseModel)


@dataclass(frozen=True)
class PageContext:
    rebuilder: Rebuilder
    state: PreviewState
    changes: GameChanges
    turns: Turns
    uploads: Uploads = field(default_factory=Uploads)

    @property
    def request(self) -> Request:
        """Return the request with the options that are in force now."""
        return self.rebuilder.request

    def action(self, kind: type[Asked], answer: Callable[[Asked], object]) -> Action:
        """Make an action that reads its request as a `kind`, and answers while no other work is running."""

        def in_turn(body: bytes) -> object:
            with self.turns.for_request():
                return answer(kind.model_validate_json(body))

        return in_turn
