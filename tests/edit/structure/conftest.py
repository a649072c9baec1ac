import pytest

from pnpgen.edit.file_changes import apply_changes
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.load import load_components


@pytest.fixture
def changed(project):
    """Makes a change to a draft of the game in the folder g, writes it, and gives what the change gave."""

    def changed(change, file="g/game.yaml"):
        path = project.folder / file
        draft = GameDraft(lambda contents, report: load_components(path, report, contents=contents))
        outcome = change(draft)
        apply_changes(draft.changes)
        return outcome

    return changed
