import json

from tests.faces import write_game


def test_an_export_names_the_credit_that_its_icons_need(project):
    info = {"name": "Arms", "author": {"name": "The Armoury"}, "license": {"title": "CC BY 4.0"}}
    icons = {"shield": {"body": '<path d="M0 0H16V16H0Z"/>'}}
    project.write("g/icons/arms.json", json.dumps({"prefix": "arms", "info": info, "icons": icons}))
    write_game(project, "elements: [{icon: arms/shield, x: 9mm, y: 9mm, width: 9mm}]")
    [note] = project.run("export", "g", "--to", "png", "--dpi", "20", "--json").found("icon-licence")
    assert "The Armoury · CC BY 4.0" in note["message"]
