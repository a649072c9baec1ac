"""An export's input: the game, and the chosen pieces grouped into decks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report, Severity, plural
from pnpgen.core.entities import plain_title
from pnpgen.core.progress import Progress
from pnpgen.export.file_names import file_names
from pnpgen.export.options import ExportOptions
from pnpgen.graphics.pieces import Face, Page, Piece
from pnpgen.model.game import Card, Component, Game

PiecesByLanguage = dict[str, dict[Card, Piece]]


@dataclass(eq=False)
class Deck:
    """The chosen pieces of one component. `name` is safe as the name of a file."""

    component: Component
    name: str
    lang: str
    one_back: bool
    """Whether the whole component, chosen or not, has a single back."""
    pieces: list[Piece] = field(default_factory=list)
    sides: list[Piece] = field(default_factory=list)
    """For dice, the face on each side, chosen or not. The first side lies opposite the last."""

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in self.component.cards}

    @property
    def dice_count(self) -> int:
        """Return how many dice the chosen faces make, or 0 if any face would be left over."""
        faces = {piece.id: piece.count for piece in self.pieces}
        whole = self.component.whole_dice(faces) if self.component.dice else 0
        return whole if whole * len(self.sides) == sum(faces.values()) else 0

    @property
    def count(self) -> int:
        """Return how many pieces were chosen. Faces that make whole dice count as those dice."""
        return self.dice_count or sum(piece.count for piece in self.pieces)

    def with_whole_dice(self) -> "Deck":
        """Return the deck, with any loose faces made up to the dice that they belong to."""
        if not self.component.dice:
            return self
        dice = max(math.ceil(piece.count / self.cards[piece.id].count) for piece in self.pieces)
        faces = {side.id: replace(side, count=dice * self.cards[side.id].count) for side in self.sides}
        return replace(self, pieces=[*faces.values()])

    @property
    def title(self) -> str:
        return plain_title(self.component.title, self.lang)

    @property
    def is_two_sided(self) -> bool:
        return any(piece.back for piece in self.pieces)

    @property
    def is_tokens(self) -> bool:
        return self.pieces[0].is_token

    @property
    def noun(self) -> tuple[str, str]:
        """Return the singular and plural for its pieces."""
        if self.component.box:
            return "box", "boxes"
        if self.component.dice:
            return ("die", "dice") if self.dice_count else ("die face", "die faces")
        if (cut := self.component.cut) in ("board", "standee"):
            return cut, f"{cut}s"
        return ("token", "tokens") if self.is_tokens else ("card", "cards")

    def title_of(self, piece: Piece) -> str:
        title = self.cards[piece.id].fields.get(self.component.title_field or "")
        return " ".join(plain_title(title, self.lang).split())

    def diagnose(
        self, report: Report, severity: Severity, code: str, message: str, hint: str | None, key: str = ""
    ) -> None:
        """Add a diagnostic about the whole deck, located at its `key` in the game file."""
        at = self.component.spans.get(key, self.component.at)
        report.add(severity, code, message, at, hint=hint, component=self.component.id)

    def check_backs(self, report: Report, severity: Severity, result: str) -> None:
        bare = [piece for piece in self.pieces if piece.back is None]
        if not bare or self.component.cut != "card":
            return
        which = "" if len(bare) == len(self.pieces) else f' for card "{bare[0].id}"'
        if which and bare[1:]:
            which += f" and {plural(len(bare) - 1, 'other')}"
        message = f"{self.component.id} has no back{which}; {result}"
        hint = "write back: plain for it in game.yaml, or add a back_layout column that says plain"
        self.diagnose(report, severity, "no-back", message, hint if severity == "warning" else None)


@dataclass(frozen=True)
class ExportJob:
    """A target's `plan` function is given this. The game has been checked, and may have errors."""

    target: str
    options: ExportOptions
    game: Game
    lang: str
    decks: list[Deck]
    art: Art
    in_every_language: Callable[[], PiecesByLanguage]
    """Composes and checks the chosen pieces in each of the game's languages, or only in that of `--lang`."""
    set_rulebook: Callable[[], list[Page]]
    """Sets and checks the rulebook's pages, in reading order. With no rulebook there are none."""
    report: Report
    progress: Progress


def decks_of(game: Game, lang: str, every: Sequence[Piece], chosen: Sequence[Piece]) -> list[Deck]:
    """Group the chosen pieces into decks.

    Names come from the whole game, so that choosing fewer pieces renames no file.
    """
    names = file_names(game.components)
    backs: dict[str, set[Face | None]] = {}
    for piece in every:
        backs.setdefault(piece.component, set()).add(piece.back)
    decks: dict[str, Deck] = {}
    for piece in chosen:
        if (id_ := piece.component) not in decks:
            decks[id_] = Deck(game.components[id_], names[id_], lang, len(backs[id_]) == 1)
        decks[id_].pieces.append(piece)
    for id_, deck in decks.items():
        if deck.component.dice:
            faces = {piece.id: piece for piece in every if piece.component == id_}
            deck.sides = [faces[card.id] for card in deck.component.sides]
    return list(decks.values())
