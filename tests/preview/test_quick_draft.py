"""The quick face that follows a keystroke is the one that reading the whole game then gives."""

import shutil

import pytest

from pnpgen import pipeline
from pnpgen.preview.editing import CardAsked, DraftAsked
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.state import PreviewState
from pnpgen.resources import BUNDLED
from tests.preview import interleavings
from tests.preview.browser import save


def editing_of(file):
    request, state = pipeline.Request(file), PreviewState()
    rebuilder = Rebuilder(request, state)
    rebuilder.read()
    return interleavings.editing_of(request, rebuilder, state), rebuilder.game


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_a_quick_draft_is_the_draft_with_terms_translations_and_mistakes(project, lang):
    shutil.copytree(BUNDLED / "cards" / "archetype3", project.folder / "mine")
    editing, game = editing_of(project.folder / "mine" / "game.yaml")
    card = game.components["events"].cards[0]
    key, term = f"events/{card.id}", next(iter(game.terms))
    assert ("danger", lang) in [field["steps"] for field in editing.form(CardAsked(key=key))["fields"]]
    looks = set()
    for text in ["New words", f"Use {{{term}}} twice", "{name}: **now**", "{unclosed", "{no such term}"]:
        asked = DraftAsked(key=key, lang=lang, changes=[(("danger", lang), text)])
        sides = editing.quick_draft(asked)["sides"]
        assert sides == editing.draft(asked)["sides"]
        looks.add(str(sides))
    assert len(looks) == 5


def test_there_is_no_quick_draft_of_a_change_that_reaches_beyond_its_field(harbour):
    def quick_draft(field, text):
        editing, _ = editing_of(harbour / "game.yaml")
        return editing.quick_draft(DraftAsked(key="ships/hulk", lang="en", changes=[((field,), text)]))

    assert quick_draft("text", "Rots.")["sides"]
    assert quick_draft("id", "wreck") == quick_draft("count", "3") == {}
    save(harbour / "game.yaml", "cards: ships.yaml", "cards: ships.yaml, computed: {shout: text | upper}")
    assert quick_draft("text", "Rots.") == {}
