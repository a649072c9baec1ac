"""Recording what a card's layouts read of other cards."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pnpgen.compose.scope.names import ConstantTable

TERMS = ""
"""In place of a component, for a term that is read as `terms.name`, or for what stands in braces."""
FACE = ":face"
"""In place of a field, for all that a card's faces are made from. A blank id is that of the first card."""


class Dependency(NamedTuple):
    """One field of one card. With no field it is the whole card, and with no card the list of ids."""

    component: str
    card: str | None = None
    field: str | None = None
    is_indirect: bool = False
    """It bears on a face that the card shows, and the card does not name it."""


class Recorder:
    """Gathers dependencies in `current`. Recordings nest: an inner one also counts for the one round it."""

    def __init__(self) -> None:
        self.current: set[Dependency] = set()

    def start(self) -> set[Dependency]:
        """Begin a recording. What it returns is for `stop`."""
        outer, self.current = self.current, set()
        return outer

    def stop(self, outer: set[Dependency]) -> set[Dependency]:
        recorded, self.current = self.current, outer
        outer |= recorded
        return recorded

    def table(self, component: str, cards: dict[str, dict[str, Any]]) -> dict[str, Any]:
        """Wrap a component's cards, by id, in a table that records what is read of it."""
        rows = {card: _Row(values, self, Dependency(component, card)) for card, values in cards.items()}
        return _Cards(rows, self, Dependency(component))

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return _Row(values, self, Dependency(TERMS, "table"))


def _reads_all(method: Callable[..., Any]) -> Any:
    def read(table: "_RecordedTable", *arguments: Any) -> Any:
        table.recorder.current.add(table.dependency)
        return method(table, *arguments)

    return read


class _RecordedTable(ConstantTable):
    def __init__(self, content: dict[str, Any], recorder: Recorder, dependency: Dependency) -> None:
        super().__init__(content)
        self.recorder = recorder
        self.dependency = dependency

    __eq__ = _reads_all(dict.__eq__)
    __ne__ = _reads_all(dict.__ne__)
    get = _reads_all(dict.get)
    values = _reads_all(dict.values)
    items = _reads_all(dict.items)


class _Row(_RecordedTable):
    """One card's values. Its keys are those of every card of its component."""

    def __getitem__(self, field: str) -> Any:
        self.recorder.current.add(self.dependency._replace(field=str(field)))
        return super().__getitem__(field)


class _Cards(_RecordedTable):
    def __getitem__(self, card: str) -> Any:
        self.recorder.current.add(Dependency(self.dependency.component, str(card), "id"))
        return super().__getitem__(card)

    __contains__ = _reads_all(dict.__contains__)
    __iter__ = _reads_all(dict.__iter__)
    __reversed__ = _reads_all(dict.__reversed__)
    __len__ = _reads_all(dict.__len__)
    keys = _reads_all(dict.keys)
