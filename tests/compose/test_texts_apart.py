"""The built-in layouts keep each text apart from its neighbours, and a game without roles keeps its look."""

import pdfplumber
import pytest

from tests.reading.test_reading import printed

MILL = "name,needs,effect\nMill,Own a river tile.,Gain two flour.\n"


def test_a_token_labels_its_texts(project):
    project.write("deck.csv", MILL)
    text = printed(project, "deck.csv", "--layout", "classic", "--size", "36mm")
    assert "needs: Own" in text
    assert "effect: Gain" in text


def test_a_token_of_a_game_without_roles_stays_as_it_was(project):
    project.write("deck.csv", MILL)
    project.write("game.yaml", "components: {deck: {cards: deck.csv, front: classic, size: 36mm}}")
    assert "needs" not in printed(project, ".")


def test_party_labels_a_large_text_that_is_not_the_rules(project):
    project.write("deck.csv", "forfeit,text\nSing a song to us all.,Mime a penguin on an escalator.\n")
    assert "FORFEITSing" in printed(project, "deck.csv", "--layout", "party", "--role", "title=none")


@pytest.mark.parametrize(("roles", "is_even"), [(", roles: {title: name}", True), ("", False)])
def test_many_tags_share_a_left_edge(project, roles, is_even):
    project.write("deck.csv", "name,Xwoodland,Xmountainside,Xriverbank,Xmarsh,Xmeadowland\nMap,1,2,3,4,5\n")
    project.write("game.yaml", f"components: {{deck: {{cards: deck.csv, front: classic{roles}}}}}")
    built = project.run("build", ".", "--json", "--no-contents").json["games"][0]["files"][0]
    starts = {}
    with pdfplumber.open(project.folder / built) as pdf:
        for char in pdf.pages[0].chars:
            if char["text"] == "X":
                starts.setdefault(round(char["top"]), round(char["x0"], 1))
    assert len(starts) > 1
    assert (len(set(starts.values())) == 1) == is_even
