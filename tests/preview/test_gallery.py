import pytest
from playwright.sync_api import expect

from tests.export.games import KOREAN, write_korean_game
from tests.faces import STAR
from tests.preview.browser import front, open_card, save, titles


@pytest.fixture
def export(project, harbour):
    """Gives the outcome, and the files that are there afterwards."""
    save(harbour / "game.yaml", "2-3", "2")

    def export(*options):
        outcome = project.run("export", "harbour", "--to", "html", "--dpi", "60", "--json", *options)
        files = (project.folder / "out/harbour/html").rglob("*.*")
        return outcome, {file.name: file.read_bytes() for file in files}

    return export


@pytest.mark.parametrize("width", [390, 1280])
def test_the_gallery_opens_from_disk(export, project, harbour, visit, width):
    markup = "</script><img src=x onerror=alert(1)>$script"
    save(harbour / "game.yaml", "en: Harbour", f"en: '{markup}'")
    save(harbour / "ports.yaml", "Cold.", f"'{markup}'")
    assert export()[0].status == 0
    page = visit((project.folder / "out/harbour/html/index.html").as_uri(), width=width, height=800)
    expect(page).to_have_title(markup)
    expect(front(page, "ships/sloop")).to_have_js_property("naturalWidth", 150)
    page.get_by_role("searchbox").fill("驳船")
    expect(titles(page)).to_have_text(["Barge", "East"])
    page.get_by_role("searchbox").fill("")
    if width < 600:
        page.get_by_role("button", name="Filters").click()
    page.locator("#filters").get_by_text("ships").click()
    page.locator("#filters").get_by_text("slow").click()
    page.get_by_role("button", name="中文").click()
    expect(titles(page)).to_have_text(["驳船", "废船"])
    page.locator("#filters").get_by_text("ports").click()
    open_card(page, "ports/north")
    expect(page.locator("#detail dd").nth(2)).to_have_text(markup)
    if width < 600:
        page.locator("#detail").get_by_role("button", name="Back").click()
    expect(page.locator("#detail").get_by_alt_text("North, Back")).to_be_visible()
    page.go_back()
    expect(page.locator("#detail")).to_be_hidden()
    expect(page.locator("[onerror]")).to_have_count(0)


def test_it_is_the_same_each_time_and_holds_only_what_was_asked_for(export, project):
    everything = export()[1]
    assert export()[1] == everything and str(project.folder).encode() not in everything["index.html"]
    some = export("--lang", "en", "--only", "barge")[1]
    assert len([name for name in some if name.endswith(".webp")]) == 2
    assert b"Barge" in some["index.html"] and not any(
        word.encode() in some["index.html"] for word in ("驳船", "Sloop")
    )


def test_an_error_in_any_language_stops_it(export, harbour):
    save(harbour / "ships.yaml", "废船", "废船" * 100)
    outcome, files = export()
    assert (outcome.status, "overflow" in outcome.codes, files) == (1, True, {})


def test_korean_is_found_across_the_end_of_a_line(project):
    assert project.run("export", write_korean_game(project), "--to", "html", "--dpi", "20").status == 0
    assert KOREAN in (project.folder / "out/g/html/index.html").read_text(encoding="utf-8")


NOTED = """
components:
  deck:
    front: face
    cards:
      - {name: Ogre, text: "Pay **2** :coin:, <i>once</i>.", cost: 2, rating: 2, notes: Ask Sam, traitor: yes}
"""
FACE = """
elements:
  - inset: 5mm
    column: [{text: "{{ name }} {{ cost }}"}, {text: "{{ text }}", bold: "{{ traitor }}"}]
"""


def noted_gallery(project, layout):
    project.write("g/game.yaml", NOTED)
    project.write("g/layouts/face.yaml", layout)
    project.write("g/icons/coin.svg", STAR)
    [note] = project.run("export", "g", "--to", "html", "--dpi", "20", "--json").found("unprinted-field")
    return note["message"], (project.folder / "out/g/html/index.html").read_text(encoding="utf-8")


def test_fields_that_no_face_prints_are_named_and_markup_is_not_shown(project):
    message, page = noted_gallery(project, FACE)
    assert message.endswith('"rating", "notes" and "traitor"')
    assert "Ask Sam" in page and "Pay 2 [coin], once." in page and "**2**" not in page


def test_hidden_fields_are_left_out(project):
    message, page = noted_gallery(project, FACE + "roles: {hidden: [Notes]}")
    assert message.endswith('"rating" and "traitor"')
    assert "Ask Sam" not in page


def test_a_link_to_a_card_keeps_its_language(export, project, visit):
    export()
    page = visit((project.folder / "out/harbour/html/index.html").as_uri())
    page.get_by_role("button", name="中文").click()
    open_card(page, "ships/barge")
    expect(visit(page.url).locator("#detail-title")).to_have_text("驳船")
