"""What the table asks of the server in order to edit."""

import pytest

FILES = {
    "g/game.yaml": "components:\n  deck: {cards: [a.csv, b.yaml]}\n",
    "g/a.csv": "name,text\nSword,Hits hard.\nLamp,Shows the way.\n",
    "g/b.yaml": "- {name: Rope, text: Ties things.}\n- {name: Map, text: Folds badly.}\n",
}


@pytest.fixture
def client(project, serve):
    for name, content in FILES.items():
        project.write(name, content)
    return serve(project.folder / "g")


def files(project):
    return {name: (project.folder / name).read_text(encoding="utf-8") for name in FILES}


def row(card, **cells):
    typed = [{"key": key, "was": was, "text": text} for key, (was, text) in cells.items()]
    return {"origin": f"deck/{card}", "cells": typed}


def origins(client):
    return [one["origin"] for one in client.post("table", component="deck")[1]["rows"]]


BOTH = [
    row("Lamp", name=("Lamp", "Bow"), text=("Shows the way.", "Shoots far off.")),
    row("Rope", name=("Rope", "Key"), text=("Ties things.", "Opens any door.")),
]


def test_cards_of_two_files_change_as_one_step_and_stay_the_same_cards(project, client):
    before = origins(client)
    assert client.post("cells", component="deck", rows=BOTH)[0] == 200
    assert "Bow,Shoots far off." in files(project)["g/a.csv"]
    assert "{name: Key, text: Opens any door.}" in files(project)["g/b.yaml"]
    assert origins(client) == before
    assert client.post("undo")[0] == 200
    assert files(project) == FILES
    assert origins(client) == before


def test_one_locked_file_leaves_the_other_alone(project, client):
    project.write("g/~$b.yaml", "")
    status, refusal = client.post("cells", component="deck", rows=BOTH)
    assert (status, refusal["code"]) == (409, "file-locked")
    assert files(project) == FILES


def test_nothing_that_the_page_has_not_shown_is_replaced_or_removed(project, client):
    stale = row("Map", name=("Map", "Map"), text=("An older text.", "Mine."))
    _, answer = client.post("cells", component="deck", rows=[*BOTH, stale])
    assert answer == {
        "conflicts": [{"origin": "deck/Map", "key": "text", "part": None, "now": "Folds badly."}]
    }
    for unseen in (stale, row("Map", name=("Map", ""))):
        status, refusal = client.post("remove-rows", component="deck", rows=[unseen])
        assert (status, refusal["code"]) == (409, "file-changed")
    assert files(project) == FILES


def test_a_read_only_preview_changes_no_cell(project, client, serve):
    read_only = serve(project.folder / "g", read_only=True)
    for action in ("cells", "remove-rows"):
        assert read_only.post(action, component="deck", rows=BOTH)[0] == 403
    assert files(project) == FILES


def test_a_pasted_heading_becomes_a_field_in_each_file_if_it_can_be_a_name(project, client):
    def pasted(heading):
        cells = [{"key": heading, "text": "2", "adds_field": True}]
        rows = [{"origin": f"deck/{card}", "cells": cells} for card in ("Lamp", "Rope")]
        return client.post("cells", component="deck", rows=rows)

    assert pasted("=1+1")[1]["code"] == "field-name"
    assert files(project) == FILES
    assert [one["cells"][2] for one in pasted("Fame")[1]["deck"]["rows"]] == ["", "2", "2", ""]


def test_a_refusal_names_the_cell_and_the_cause(project, serve):
    project.write("h/game.yaml", "components:\n  deck: {cards: a.csv}\n")
    project.write("h/a.csv", "name,count,text\nSword,1,Hits.\nLamp,2,Shines.\n")
    headings = row("Lamp", name=("Lamp", "name"), count=("2", "count"), text=("Shines.", "text"))
    rows = [row("Sword", text=("Hits.", "Cuts.")), headings]
    status, refusal = serve(project.folder / "h").post("cells", component="deck", rows=rows)
    assert status == 409
    assert refusal["message"].startswith('row 2, column "count": ')
    assert "number" in refusal["message"]
