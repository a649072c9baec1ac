import shutil
import time
from pathlib import Path

import pytest
from PIL import Image

from pnpgen.preview.watcher import MAX_FOLDERS, folders_of, matters
from tests.preview.browser import save


def codes(news):
    return {found["code"] for found in news["problems"]["list"]}


def first_look(news):
    return news["cards"]["components"][0]["cards"][0]["sides"][0]["look"]


@pytest.mark.parametrize(
    "name",
    [".a.yaml.swp", "a.yaml~", "#a.yaml#", "~$a.xlsx", ".~lock.a.ods#", "4913", "a.tmp", "out", "a.pdf"],
)
def test_temporary_files_and_output_are_passed_over(name):
    assert matters(Path("game", "a.yaml")) and not matters(Path("game", name))


@pytest.mark.parametrize("name", ["a.ttf", "a.otc", "a.woff", "a.WOFF2"])
def test_a_new_font_of_any_kind_is_noticed(name):
    assert matters(Path("game", "fonts", name))


def test_a_lone_file_does_not_have_its_neighbours_folders_watched(project):
    deck = project.write("deck.csv", "title\nAce\n")
    project.write("Photos/2024/a.png", b"")
    project.write("icons/suits/a.svg", "")
    inside = {path for path in folders_of(deck) if path.is_relative_to(project.folder) and path.exists()}
    assert inside == {project.folder, project.folder / "icons", project.folder / "icons/suits"}


def test_a_game_in_a_huge_folder_has_only_so_many_watched_and_never_out(harbour):
    for name in ["out", ".git", *(f"deep/{number}" for number in range(2 * MAX_FOLDERS))]:
        (harbour / name).mkdir(parents=True)
    folders = folders_of(harbour / "game.yaml")
    assert len(folders) == MAX_FOLDERS
    assert harbour / "layouts" in folders and not {harbour / "out", harbour / ".git"} & folders


def test_a_layout_is_followed_into_a_project_folder_that_was_not_there(harbour, project, serve):
    client = serve(harbour)
    good = first_look(client.until())
    layout = (harbour / "layouts/ship.yaml").read_text()
    shutil.move(harbour / "layouts", project.folder / "aside")
    client.until(lambda news: "unknown-layout" in codes(news))
    shutil.move(project.folder / "aside", project.folder / "layouts")
    client.until(lambda news: "unknown-layout" not in codes(news))
    (project.folder / "layouts/ship.yaml").write_text(layout.replace("14pt", "16pt"))
    assert client.until(lambda news: first_look(news) != good)["status"]["broken"] == []


def test_a_lone_file_follows_a_picture_that_appears_in_a_new_folder(project, serve):
    deck = project.write("deck.csv", "title,art\nAce,art/big/ace.png\n")
    client = serve(deck)
    without = first_look(client.until())
    (project.folder / "art/big").mkdir(parents=True)
    Image.new("RGB", (900, 900), "red").save(project.folder / "art/big/ace.png")
    client.until(lambda news: first_look(news) != without and "bad-image" not in codes(news))
    save(deck, "Ace", "King")
    news = client.until(lambda news: news["cards"]["components"][0]["cards"][0]["id"] == "King")
    assert first_look(news) != without


@pytest.mark.parametrize(
    ("old", "new", "file", "content"),
    [
        ("rules:", "rulebook: rules.txt\nrules:", "cards/harbour/rules.txt", "# Rules\n"),
        ("rules:", "rulebook: out/rules.md\nrules:", "cards/harbour/out/rules.md", "# Rules\n"),
        ("ports.yaml", "data/ports.csv", "data/ports.csv", "id,title,text,ship\nwest,West,Wet.,sloop\n"),
        ("front: port", "front: .drafts/port", "layouts/.drafts/port.yaml", "elements: [{text: Port}]\n"),
    ],
)
def test_a_file_that_was_looked_for_is_noticed_wherever_it_appears(
    harbour, project, serve, old, new, file, content
):
    missing = {"missing-file", "unknown-layout"}
    (project.folder / file).parent.mkdir(parents=True, exist_ok=True)
    save(harbour / "game.yaml", old, new)
    client = serve(harbour)
    client.until(lambda news: missing & codes(news))
    time.sleep(1)  # the watcher reads everything again when it takes on a folder, which would hide a fault
    project.write(file, content)
    client.until(lambda news: not missing & codes(news))
