"""Adding, changing and removing a game's terms."""

import re

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.edit.structure.decks import Texts, with_texts
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.model.terms import TermSpec

_NAME = re.compile(rf"\w[\w-]{{0,{limits.NAME_CHARACTERS - 1}}}")


def set_term(draft: GameDraft, name: str, text: Texts, meaning: Texts, is_new: bool) -> None:
    game = draft.game
    if is_new:
        if not _NAME.fullmatch(name):
            hint = "write one word, of letters, digits and underscores, as in hand_limit"
            raise Problem("term", f'"{name[:60]}" cannot be the name of a term', hint)
        if name in game.spec.terms:
            raise Problem("term", f'there is a term "{name}" already', "choose another name")
        if any(name in part.value_names for part in game.components.values()):
            raise Problem("term", f'"{name}" is the name of a field', "choose another name")
    elif name not in game.spec.terms:
        raise Problem("unknown-term", f'there is no term "{name}"')
    if not any(map(str.strip, text.values())):
        raise Problem("term", "a term needs the text that it prints")
    draft.change_game_file(lambda document: _with_term(document, name, text, meaning))


def _with_term(document: YamlDocument, name: str, text: Texts, meaning: Texts) -> YamlDocument:
    """Set a term, which keeps its short form for as long as it has only a text."""
    steps = ("terms", name)
    old = document.get(steps)
    if not (isinstance(old, dict) and old.keys() & TermSpec.model_fields.keys()):
        document = with_texts(document, steps, text)
        if not any(map(str.strip, meaning.values())):
            return document
        document = document.set(steps, "").set(steps, {"text": document.get(steps)})
    return with_texts(with_texts(document, (*steps, "text"), text), (*steps, "meaning"), meaning)


def remove_term(draft: GameDraft, name: str) -> None:
    if name not in draft.game.spec.terms:
        raise Problem("unknown-term", f'there is no term "{name}"')
    is_last = len(draft.game.spec.terms) == 1
    draft.change_game_file(lambda document: document.remove(("terms",) if is_last else ("terms", name)))
