"""An art field that names icons, in a component that does not state its role."""

import pytest

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1h7v7z"/></svg>'


def warnings(project, art, keys="front: classic", heading="art"):
    project.write("g/icons/anchor.svg", ICON)
    cards = ", ".join(f"{{name: C{number}, {heading}: {one}}}" for number, one in enumerate(art))
    project.write("g/game.yaml", f"components:\n  crew: {{{keys}, cards: [{cards}]}}\n")
    outcome = project.run("check", "g", "--json")
    assert outcome.status == 0
    return outcome.json["diagnostics"]


@pytest.mark.parametrize("front", ["classic", "party", "default"])
def test_the_warning_names_the_cure(project, front):
    art = ["a sketch", "anchor", "🌊"]
    [warning] = warnings(project, art, f"front: {front}", "image")
    assert (warning["code"], warning["severity"], warning["line"]) == ("column-role", "warning", 2)
    assert warning["message"].startswith('card "C1" and 1 other: "anchor" in "image" names an icon')
    assert "roles: {art: image}" in warning["hint"]
    assert warnings(project, art, f"front: {front}, roles: {{art: image}}", "image") == []


def test_words_pictures_and_a_refused_role_give_no_warning(project):
    assert warnings(project, ["a sketch"]) == []
    assert warnings(project, ["anchor"], "front: classic, roles: {art: none}") == []
    project.write("g/art/anchor.svg", ICON)
    assert warnings(project, ["anchor"]) == []
