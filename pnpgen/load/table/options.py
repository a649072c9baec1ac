"""How a component asks for its tables to be read."""

from collections.abc import Sequence
from typing import NamedTuple

from pnpgen.model.component_spec import ComponentSpec


class TableOptions(NamedTuple):
    languages: Sequence[str] = ()
    """Those that the game names."""
    lone: bool = False
    rows: str | None = None
    """`cards` or `all`. With neither, every row is a card, and one that does not look it gets a warning."""
    titles: Sequence[str] = ()
    """The headings that are stated for the title."""

    @classmethod
    def of(cls, spec: ComponentSpec, languages: Sequence[str], lone: bool) -> "TableOptions":
        return cls(languages, lone, spec.rows, spec.roles.title if spec.roles else ())

    @property
    def forgiving(self) -> bool:
        """Whether missing and repeated headings are warnings rather than errors."""
        return self.lone or self.rows is not None
