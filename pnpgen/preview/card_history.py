"""The page's edits and their undoing, with the tracker told which card is which after each."""

from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.values import as_typed
from pnpgen.edit import CardEditor, Edit, History, SavedEdit, file_changed
from pnpgen.edit.card_editor import Loader
from pnpgen.load.cards import read_card_bytes
from pnpgen.model.game import Card
from pnpgen.preview.tracker import CardTracker


class _FileOrigins(NamedTuple):
    """The origins of the cards in one file, before a step and after it."""

    component: str
    file: str
    before: list[str]
    after: list[str]


class CardHistory:
    """Saves, undoes and redoes edits of cards.

    Each method raises `Problem`, and leaves the file alone, if it cannot do what is asked.
    """

    def __init__(self, tracker: CardTracker, load: Loader, history: History) -> None:
        self._tracker, self._load = tracker, load
        self._history = history
        self._orders: dict[int, _FileOrigins] = {}  # by the step's number

    def save(self, editor: CardEditor, edit: Edit, action: str, title: str) -> tuple[int | None, str]:
        """Write an edit, and return its step's number, if it changes anything, and its card's origin."""
        file = editor.card.at.file
        origins = self._tracker.origins(editor.component)
        before = [origin for card, origin in origins.items() if card.at.file == file]
        index = before.index(origins[editor.card])
        after: list[str | None] = [*before]
        if action == "remove":
            del after[index]
        elif action != "save":
            index = len(before) if action == "add" else index + 1
            after.insert(index, None)
        step = self._history.save(edit, action, title)
        if not step:
            return None, before[index]
        order = self._record(step, _FileOrigins(editor.component.id, file, before, []), after)
        return step.number, (order.before if action == "remove" else order.after)[index]

    def undo(self, number: int | None) -> None:
        """Undo the latest step, or the one with this number, whatever has been done since."""
        done = self._history.done
        step = next((step for step in done if step.number == number), None)
        if number is not None and not step:
            raise Problem("undo", "that change has been undone already, or is too old to undo")
        edit = step.edit if step else None
        if step and edit and not (step is done[-1] and read_card_bytes(edit.path) == edit.after):
            self._reverse(step, edit)
            return
        if step and step is not done[-1]:
            raise Problem("undo", "other changes have been made since; undo those first")
        step = self._history.undo()
        if step.edit:
            order = self._orders[step.number]
            self._tell_tracker(order, step.edit, step.edit.before, [*order.before])

    def redo(self) -> None:
        step = self._history.redo()
        if step.edit:
            order = self._orders[step.number]
            self._tell_tracker(order, step.edit, step.edit.after, [*order.after])

    def _reverse(self, step: SavedEdit, edit: Edit) -> None:
        """Bring a removed card back or remove an added one, as a new step, keeping all later changes."""
        order = self._orders[step.number]
        game = self._load({}, Report())
        component = game.components.get(order.component) if game else None
        if not (game and component and component.complete) or step.action == "save":
            raise file_changed(edit.path)
        origins = self._tracker.origins(component)
        cards = {origin: card for card, origin in origins.items() if card.at.file == order.file}
        (origin,) = {*order.before} ^ {*order.after}
        if edit.removed and cards and origin not in origins.values():
            now = [*cards]
            earlier = [other for other in order.before[: order.before.index(origin)] if other in cards]
            index = now.index(earlier[-1]) + 1 if earlier else 0
            restored = CardEditor(game, cards[now[0]], self._load).restored(edit.removed, index)
            added = self._history.save(restored, "add", step.title)
            assert added
            self._record(added, order._replace(before=now), [*now[:index], origin, *now[index:]])
        elif edit.card and origin in cards and _is_unchanged(edit.card, cards[origin]):
            editor = CardEditor(game, cards[origin], self._load)
            self.save(editor, editor.removed(), "remove", step.title)
        else:
            raise file_changed(edit.path)

    def _record(self, step: SavedEdit, order: _FileOrigins, after: list[str | None]) -> _FileOrigins:
        assert step.edit
        order = order._replace(after=self._tell_tracker(order, step.edit, step.edit.after, after))
        self._orders[step.number] = order
        self._orders = {kept.number: self._orders[kept.number] for kept in self._history.done if kept.edit}
        return order

    def _tell_tracker(
        self, order: _FileOrigins, edit: Edit, data: bytes, origins: list[str | None]
    ) -> list[str]:
        """Tell the tracker that the file now holds `data`, whose cards have these origins.

        Returns the origins, with a new one in place of each None.
        """
        game = self._load({edit.path: data}, Report())
        component = game.components.get(order.component) if game else None
        cards = [card for card in component.cards if card.at.file == order.file] if component else []
        if not component or len(cards) != len(origins):  # the game file is broken, or reads it otherwise
            return [origin or "" for origin in origins]
        found = self._tracker.origins(component, dict(zip(cards, origins, strict=True)))
        return [found[card] for card in cards]


def _is_unchanged(old: Card, new: Card) -> bool:
    return old.count == new.count and as_typed(old.fields) == as_typed(new.fields)
