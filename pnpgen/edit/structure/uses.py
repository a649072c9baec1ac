"""Every use of a field in a game, and carrying a new name through them."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from pnpgen.core.diagnostics import Problem, Span, display_path
from pnpgen.core.tree import Map, locate
from pnpgen.core.values import Translated
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.structure.deck_file import DeckFile
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.structure.in_game_file import in_game_file
from pnpgen.edit.structure.in_layouts import in_layouts
from pnpgen.edit.structure.in_rulebook import in_rulebook
from pnpgen.edit.structure.mentions import Decks, Mention, Sought, rewritten
from pnpgen.edit.structure.places import Place, Steps
from pnpgen.edit.values import texts_in
from pnpgen.edit.yaml_document import Rewording
from pnpgen.resources import is_built_in

Obstacle = Literal["built-in", "shared", "other-deck", "name", "alias"]


class Use(NamedTuple):
    at: Span
    text: str
    obstacle: Obstacle | None
    """Why it cannot take the new name."""
    others: Decks
    """The other components that have a field of this name, and that it reads too."""
    in_rule: Steps | None = None
    """Where it is in the game file, if it is in a rule."""


class FieldUses:
    """Finds the uses of a field of the components `decks`. With `renames`, it changes those that it can."""

    def __init__(self, draft: GameDraft, sought: Sought, decks: Decks, renames: bool) -> None:
        self._draft, self._sought, self._decks, self._renames = draft, sought, decks, renames
        components = draft.game.components.values()
        self._having = frozenset(part.id for part in components if sought.spellings & {*part.value_names})
        self.found: list[Use] = []
        places = defaultdict(list)
        for path, place in in_layouts(draft, sought):
            places[path].append(place)
        if not draft.game.lone and isinstance(tree := draft.document(draft.game_file).tree, Map):
            places[draft.game_file] += in_game_file(tree, sought)
        for path, in_file in places.items():
            self._in_yaml(path, in_file)
        for path in self._rulebooks():
            self._in_rulebook(path)

    def _judged(
        self, at: Span, text: str, mentions: list[Mention], path: Path, in_rule: Steps | None = None
    ) -> list[Mention]:
        """Note the use that these mentions make, and return those of them that can be changed."""
        ours = [one for one in mentions if one.decks & self._decks]
        if not ours:
            return []
        others = frozenset[str]().union(*(one.decks for one in ours)) & self._having - self._decks
        free = [one for one in ours if one.new and not one.decks & others]
        obstacle: Obstacle | None = None
        if not path.is_relative_to(self._draft.game.resources.folder):
            obstacle, free = "built-in" if is_built_in(str(path)) else "shared", []
        elif len(free) < len(ours):
            obstacle = "other-deck" if others else "name"
        self.found.append(Use(at, " ".join(text.split()), obstacle, others, in_rule))
        return free if self._renames else []

    def _in_yaml(self, path: Path, places: list[Place]) -> None:
        document = self._draft.document(path)
        by_line: dict[Span, list[tuple[int, Rewording]]] = defaultdict(list)
        for place in places:
            at = locate(document.tree, place.steps)
            in_rule = place.steps if path == self._draft.game_file and place.steps[0] == "rules" else None
            if free := self._judged(at, place.text, place.mentions, path, in_rule):
                change = Rewording(place.steps, place.is_key, rewritten(place.text, free))
                by_line[at].append((len(self.found) - 1, change))
        changes: list[Rewording] = []
        for on_line in by_line.values():  # what aliases repeat is on one line, and changes together
            try:
                document.reworded(change for _, change in on_line)
                changes += (change for _, change in on_line)
            except Problem as problem:
                if problem.code != "edit-elsewhere":
                    raise
                for index, _ in on_line:
                    self.found[index] = self.found[index]._replace(obstacle="alias")
        if changes:
            self._draft.write(path, document.reworded(changes).data)

    def _rulebooks(self) -> Iterator[Path]:
        game = self._draft.game
        books = [game.spec.rulebook, *(edition.rulebook for edition in game.spec.editions.values())]
        names = [
            name for one in books for name in (one.texts.values() if isinstance(one, Translated) else [one])
        ]
        return iter(dict.fromkeys(filter(None, map(game.resources.find, filter(None, names)))))

    def _in_rulebook(self, path: Path) -> None:
        source = SourceText(self._draft.read(path), display_path(path), None)
        text = source.text
        splices = []
        for mention in in_rulebook(text, self._sought):
            at = Span(source.file, text.count("\n", 0, mention.start) + 1)
            braces = text[text.rindex("{", 0, mention.start) : text.index("}", mention.end) + 1]
            for one in self._judged(at, braces, [mention], path):
                splices.append(Splice(one.start, one.end, one.new or ""))
        self._draft.write(path, source.spliced(splices))

    def in_cards(self, file: DeckFile) -> None:
        """Find, and perhaps change, each `{field}` in the text of these cards."""
        count = len(self.found)
        for row in file.entries.rows:
            for steps, text in texts_in(row.values):
                mentions = self._sought.in_braces(text, self._decks)
                self._judged(row.spans[str(steps[0])], text, mentions, file.path)
        if self._renames and self.found[count:]:
            file.reword(lambda text: rewritten(text, self._sought.in_braces(text, self._decks)))
