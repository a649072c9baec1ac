"""A kit that has been laid out: all that its pages are drawn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pnpgen.core.catalogue import Wording
from pnpgen.core.entities import plain_title
from pnpgen.core.values import in_language
from pnpgen.graphics.pieces import Piece, icon_credits
from pnpgen.graphics.units import Size
from pnpgen.impose.cutters import FLAT_CUTTERS
from pnpgen.impose.paper import Correction, paper_name
from pnpgen.impose.sheets import PrintSheet
from pnpgen.model.game import Game
from pnpgen.model.piece_counts import piece_counts
from pnpgen.model.printing import PrintSettings, Sides
from pnpgen.text.fonts import FontBook
from pnpgen.text.markup import TextSpan
from pnpgen.text.quotes import curled, with_escapes_hidden

if TYPE_CHECKING:
    from pnpgen.impose.boards import BoardSheet

_NOUNS = {"card": "cards", "token": "tokens", "standee": "standees", "board": "boards", "box": "boxes"}
_NOUNS |= {"die": "dice", "die face": "die-faces"}


@dataclass(frozen=True)
class Kit:
    game: Game
    pieces: Sequence[Piece]
    sheets: Sequence[PrintSheet]
    tiles: Sequence["BoardSheet"]
    """The sheets of boards that are larger than the paper. They follow the others."""
    settings: PrintSettings
    paper: Size
    sides: Sides
    lang: str
    fonts: FontBook
    corrected: Correction

    @property
    def sheet_count(self) -> int:
        return len(self.sheets) + len(self.tiles)

    @property
    def paper_name(self) -> str:
        """The paper as it was asked for, though a Silhouette turns it."""
        return paper_name(self.settings.paper if self.settings.cutter == "silhouette" else self.paper)

    @cached_property
    def hand_cut_sheets(self) -> list[int]:
        """The numbers of the sheets that no machine cuts."""
        numbers = [number for number, sheet in enumerate(self.sheets, 1) if sheet.template.cutter == "none"]
        return [*numbers, *range(len(self.sheets) + 1, self.sheet_count + 1)]

    @cached_property
    def sticker_sheets(self) -> list[int]:
        """The numbers of the sheets of dice's stickers, which hold nothing else."""
        firsts = (self.game.components[sheet.pieces[0].component] for sheet in self.sheets)
        return [number for number, part in enumerate(firsts, 1) if part.has_stickers]

    @cached_property
    def has_loose_backs(self) -> bool:
        """Whether a machine cuts backs as pieces of their own."""
        if self.sides == "single" or (self.sides != "fold" and self.settings.cutter != "cricut"):
            return False
        sheets = (sheet for sheet in self.sheets if sheet.template.cutter in FLAT_CUTTERS)
        return any(piece.back for sheet in sheets for piece in sheet.pieces)

    @cached_property
    def wording(self) -> Wording:
        return Wording("paper", self.lang)

    @cached_property
    def title(self) -> str:
        return self.translated(self.game.title)

    @cached_property
    def totals(self) -> list[tuple[str, str, int]]:
        """What one is called, what several are, and how many there are: of each kind of piece."""
        counts = Counter[str]()
        for piece in self.pieces:
            if not self.game.components[piece.component].dice:
                counts["token" if piece.is_token else piece.front.cut] += piece.count
        copies = ((piece.component, piece.id, piece.count) for piece in self.pieces)
        counts["die"], counts["die face"], _ = piece_counts(self.game, copies)
        return [(one, many, counts[one]) for one, many in _NOUNS.items() if counts[one]]

    @cached_property
    def credits(self) -> str:
        """The game's own credits, and then those of its icons."""
        lines = [self.wording("icon-credit", credit=credit) for credit in icon_credits(self.pieces)]
        return "\n".join([self.translated(self.game.spec.credits).strip(), *lines]).strip()

    def title_of(self, component: str) -> str:
        return self.translated(self.game.components[component].title)

    def translated(self, text: str | None) -> str:
        """Return a title or the credits in the kit's language, with the quotes that the cards have."""
        if not self.game.spec.text_style.smart_quotes:
            return plain_title(text or "", self.lang)
        typed = with_escapes_hidden(in_language(text or "", self.lang))
        return curled([TextSpan(plain_title(typed, self.lang))], self.lang)[0].text
