"""Downloading and marking as printed, in a real browser."""

import json
from pathlib import Path
from zipfile import ZipFile

import pdfplumber
import pytest
from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import save, tile


@pytest.fixture
def game(harbour, project):
    """The harbour, with no error and with a rulebook."""
    save(harbour / "game.yaml", "2-3", "2")
    save(harbour / "game.yaml", "rules:", "rulebook: rules.md\nrules:")
    project.write("cards/harbour/rules.md", "# Harbour\n\nSail.")
    return harbour


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def printing(page):
    press(page, "Print")
    expect(page.locator("#pages img").first).to_be_visible()
    return page


def download(page, link=None):
    """Press Download PDF or follow a link, and return the file's name and text."""
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click() if link else press(page, "Download PDF")
    return read(started.value)


def read(file):
    with pdfplumber.open(file.path()) as pdf:
        return file.suggested_filename, "\n".join(page.extract_text() for page in pdf.pages)


def mark(page):
    press(page, "Mark as printed")
    expect(page.locator("#outcome")).to_contain_text("Recorded")


def hulk_on_table(game):
    table = json.loads((game / "printed.json").read_text(encoding="utf-8"))["printed"]["en"]
    return next(card["fields"]["text"] for card in table if card["id"] == "hulk")


def test_what_was_downloaded_is_recorded_after_an_edit_a_reload_and_other_paper(show, game, project):
    page = printing(show(game))
    assert "Stays put." in download(page)[1]
    assert "Sail." in download(page, "harbour-rules.pdf")[1]
    save(game / "ships.yaml", "Stays put.", "Rots.")
    save(game / "rules.md", "Sail.", "Row.")
    page.reload()
    page.get_by_label("Paper").select_option("letter")
    expect(page.locator("#outcome")).to_contain_text("has changed since this download")
    mark(page)
    found = project.run("diff", "harbour", "--json").json
    assert ([card["id"] for card in found["changed"]], found["rulebook"]) == (["hulk"], "changed")


def test_an_outdated_download_that_was_never_printed_is_set_aside(show, game, project):
    project.run("printed", "harbour")
    save(game / "ships.yaml", "Stays put.", "Rots.")
    page = printing(show(game))
    page.get_by_label("Changed since last printed").check()
    expect(page.locator("#outcome li")).to_have_text(["1 × Hulk"])
    download(page)
    save(game / "ships.yaml", "Rots.", "Stays put.")
    save(game / "ports.yaml", "- {id: south, title: South, text: Warm., ship: sloop}\n", "")
    expect(page.locator("#outcome li")).to_have_text(["1 × South"])
    press(page, "I have not printed it")
    mark(page)
    assert "nothing has changed" in project.run("diff", "harbour").out


def test_with_no_download_it_asks_first(show, game, project):
    page = printing(show(game))
    press(page, "Mark as printed")
    press(page, "Cancel")
    expect(page.locator("#mark-question")).to_be_hidden()
    assert not (game / "printed.json").exists()
    press(page, "Mark as printed")
    press(page, "Record it as it is now")
    expect(page.locator("#outcome")).to_have_text("Recorded: 8 pieces on the table.")
    assert "nothing has changed" in project.run("diff", "harbour").out


def test_a_rulebook_that_was_not_downloaded_is_not_recorded_and_changed_offers_it(show, game, project):
    page = printing(show(game))
    download(page)
    mark(page)
    expect(page.locator("#outcome")).to_contain_text("The rulebook was not downloaded")
    page.get_by_label("Changed since last printed").check()
    for text in ("Sail.", "Row."):
        expect(page.locator("#outcome")).to_contain_text("The rulebook needs printing")
        name, printed = download(page)
        assert name == "harbour-rules.pdf" and text in printed
        mark(page)
        expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
        assert "nothing has changed" in project.run("diff", "harbour").out
        save(game / "rules.md", text, "Row.")


def test_the_file_comes_whatever_is_changed_while_it_is_made(show, game):
    page, held = printing(show(game)), []
    page.route("**/download", lambda route: held.append(route))
    with page.expect_download() as started:
        press(page, "Download PDF")
        page.get_by_label("Paper").select_option("letter")
        page.get_by_label("The rulebook").check()
        press(page, "中文")
        press(page, "Counts")
        held[0].continue_()
    name, text = read(started.value)
    assert name == "harbour.pdf" and "Hulk" in text


def test_each_tab_has_its_own_file_and_each_language_its_own_name(serve, visit, game):
    url = serve(game).url
    first, second = printing(visit(url)), printing(visit(url))
    download(first)
    save(game / "ships.yaml", "Stays put.", "Rots.")
    assert "Rots." in download(second)[1]
    first.reload()
    assert "Stays put." in download(first, "harbour.pdf")[1]
    mark(first)
    assert hulk_on_table(game) == "Stays put."
    press(second, "中文")
    expect(second.locator("#outcome a")).to_have_count(0)
    name, text = download(second)
    assert name == "harbour-zh.pdf" and "废船" in text


def test_after_a_restart_the_download_is_said_to_be_gone(visit, game):
    with Preview(Request(game)) as first:
        page = printing(visit(first.url))
        download(page)
        address = page.get_by_role("link", name="harbour.pdf").get_attribute("href")
    expect(page.locator("#outcome a:visible")).to_have_count(0)
    with Preview(Request(game)):
        expect(page.locator("#outcome")).to_contain_text("no longer has your last download")
        press(page, "Mark as printed")
        expect(page.locator("#mark-question")).to_be_visible()
        assert page.goto(first.url + address[1:]).status == 410
        expect(page.locator("body")).to_contain_text("press Download PDF again")
    assert not (game / "printed.json").exists()


def test_the_cards_to_pull_out_are_listed_by_deck_and_need_no_download(show, game, project):
    save(game / "game.yaml", "count: 5", "count: 4-5")
    project.run("printed", "harbour")
    save(game / "ships.yaml", "count: 2", "count: 1")
    save(game / "ports.yaml", "- {id: south, title: South, text: Warm., ship: sloop}\n", "")
    listed = "  from ships:\n    1 × Barge, leaving 1\n  from ports:\n    1 × South\n"
    assert listed in project.run("diff", "harbour").out
    page = printing(show(game))
    page.get_by_label("Changed since last printed").check()
    expected = ["From ships", "1 × Barge, leaving 1", "From ports", "1 × South"]
    expect(page.locator("#outcome :is(h4, li)")).to_have_text(expected)
    mark(page)
    assert "nothing has changed" in project.run("diff", "harbour").out


def test_the_games_own_paper_stays_in_the_list(show, game):
    save(game / "game.yaml", "rules:", "print: {paper: 200x300mm}\nrules:")
    page = printing(show(game))
    page.get_by_label("Paper").select_option("letter")
    expect(page.locator("#summary")).to_contain_text("Letter")
    page.get_by_label("Paper").select_option("200 × 300 mm")
    expect(page.locator("#summary")).to_contain_text("200 × 300 mm")


@pytest.mark.parametrize(
    ("locale", "paper", "sides"),
    [("en-GB", "“Paper: A", "“Sides: One side, folded”"), ("zh-CN", "“纸张: A", "“单双面: 单面打印后对折”")],
)
def test_hints_name_the_controls_of_the_page(show, harbour, locale, paper, sides):
    save(harbour / "game.yaml", "back: ship}", "back: ship, size: 120x180mm}")
    page = show(harbour, locale=locale)
    page.locator("[data-view=sheets]").click()
    page.locator("[name=sides]").select_option("single")
    expect(page.locator("#outcome .hint")).to_have_text(f"without a duplex printer, use {sides}")
    page.locator("[name=paper]").select_option("a6")
    expect(page.locator("#outcome .error .hint").last).to_contain_text(paper)
    expect(page.locator("#problem-list")).to_contain_text("setup-impossible")
    assert not [hint for hint in page.locator(".hint").all_text_contents() if "--" in hint]


def test_a_hint_with_any_other_option_is_left_to_the_terminal_and_quoted_text_stays(show, harbour):
    hints = {
        "save it again; or add --unheard-of 3": "save it again; pnpgen check, in a terminal, says more",
        'did you mean "wait; --then go"?': 'did you mean "wait; --then go"?',
        "run: pnpgen calibrate --sides duplex": "pnpgen check, in a terminal, says more",
        "use --paper a3 or --bleed 0, or make it smaller with --size": "use “Paper: A3”, or make it smaller",
    }
    reword = (
        "async (hints) => { const { hintOf } = await import('./shared/hints.js'); return hints.map(hintOf); }"
    )
    assert show(harbour).evaluate(reword, [{"hint": hint} for hint in hints]) == list(hints.values())


def choose_only(page, *keys):
    press(page, "Cards")
    if page.get_by_role("button", name="Clear", exact=True).is_visible():
        press(page, "Clear")
    for key in keys:
        tile(page, key).locator(".tick-box").click(force=True)
    press(page, f"Print {len(keys)} chosen")


def still_to_print(project):
    return [card["id"] for card in project.run("diff", "harbour", "--json").json["changed"]]


def test_an_earlier_batch_stays_listed_until_it_is_recorded_dismissed_or_covered(show, game, project):
    project.run("printed", "harbour")
    save(game / "ships.yaml", "Stays put.", "Rots.")
    save(game / "ships.yaml", "Slips past.", "Darts.")
    page = show(game)
    others = page.locator("#outcome .earlier")
    for keys, listed in (["hulk"], 0), (["sloop"], 1), (["cutter"], 2), (["cutter", "barge"], 2):
        choose_only(page, *(f"ships/{key}" for key in keys))
        download(page)
        expect(page.locator("#outcome > .files")).to_contain_text(keys[-1].title())
        expect(others).to_have_count(listed)
    expect(others).to_contain_text(["It holds: Hulk", "It holds: Sloop"])
    expect(page.locator("#outcome li")).to_have_text(["1 × Cutter"])
    mark(page)
    assert still_to_print(project) == ["hulk"]
    others.last.get_by_role("button", name="I have not printed it").click()
    press(page, "Record this one as printed")
    expect(others).to_have_count(0)
    assert still_to_print(project) == []


def test_a_download_of_changed_cards_replaces_only_one_that_it_covers(show, game, project):
    project.run("printed", "harbour")
    page = printing(show(game))
    page.get_by_label("Changed since last printed").check()
    for old, new, held, listed in (
        ("Stays put.", "Rots.", ["Hulk"], 0),
        ("Rots.", "Sinks.", ["Hulk"], 0),
        ("Slips past.", "Darts.", ["Cutter", "Hulk"], 0),
        ("Sinks.", "Stays put.", ["Cutter"], 1),
    ):
        save(game / "ships.yaml", old, new)
        expect(page.locator("#outcome li")).to_contain_text(held)
        with page.expect_response("**/download") as answer:
            download(page)
        link = page.locator("#outcome > .files a").first
        expect(link).to_have_attribute("href", answer.value.json()["files"][0][1])
        expect(page.locator("#outcome .earlier")).to_have_count(listed)
    expect(page.locator("#outcome .earlier")).to_contain_text("It holds: Cutter, Hulk")


def test_a_rulebook_that_was_recorded_by_itself_is_not_said_to_be_left_out(show, game):
    page = printing(show(game))
    download(page)
    page.get_by_label("The rulebook").check()
    download(page)
    mark(page)
    page.get_by_label("The whole game").check()
    mark(page)
    expect(page.locator("#outcome .remark")).to_have_text(["Recorded: 8 pieces on the table."])


def test_new_backs_that_a_file_of_fronts_lacks_are_named_before_and_after_marking(show, game, project):
    project.run("printed", "harbour")
    save(game / "ports.yaml", "Cold.", "Icy.")  # the text is on its back
    save(game / "ships.yaml", "Stays put.", "Rots.")
    page = printing(show(game))
    page.get_by_label("Changed since last printed").check()
    page.locator("[name=sides]").select_option("single")
    assert "Icy." not in download(page)[1]
    expect(page.locator("#outcome")).to_contain_text("lacks the new backs of ports.")
    mark(page)
    expect(page.locator("#outcome")).to_contain_text("backs of ports are recorded too, though they were not")
    save(game / "ships.yaml", "Rots.", "Sinks.")
    expect(page.locator("#outcome li")).to_have_text(["1 × Hulk"])
    download(page)
    expect(page.locator("#outcome")).to_contain_text("It holds: Hulk")
    mark(page)
    expect(page.locator("#outcome")).not_to_contain_text("new backs")


def test_what_stopped_a_download_is_shown_until_it_is_mended(show, harbour):
    page = printing(show(harbour))
    press(page, "Download PDF")
    expect(page.locator("#outcome")).to_contain_text("Nothing was made")
    with page.expect_response("**/sheets"):
        save(harbour / "ships.yaml", "Stays put.", "Rots.")
    expect(page.locator("#status")).to_have_text("Up to date")
    expect(page.locator("#outcome")).to_contain_text("Nothing was made")
    expect(page.locator("#outcome .problem")).to_contain_text(["setup-impossible"])
    save(harbour / "game.yaml", "2-3", "2")
    expect(page.locator("#outcome")).not_to_contain_text("Nothing was made")


def test_a_cutters_files_come_in_a_zip_beside_the_pdf(show, game, project):
    page = printing(show(game))
    page.get_by_label("Cut with").select_option("silhouette")
    _, text = download(page)
    with page.expect_download() as started:
        page.get_by_role("link", name="harbour-cut.zip").click()
    with ZipFile(started.value.path()) as archive:
        held = {name: archive.read(name) for name in archive.namelist()}
    assert project.run("build", "harbour", "--cutter", "silhouette").status == 0
    assert held == {path.name: path.read_bytes() for path in Path("out/harbour/cut").glob("cut-*")}
    assert held
    assert all(Path(name).stem in text for name in held)


def test_a_cricuts_main_download_is_its_pictures(show, game):
    page = printing(show(game))
    page.get_by_label("Cut with").select_option("cricut")
    expect(page.locator("#summary")).to_contain_text("for a Cricut")
    with page.expect_download() as started:
        press(page, "Download pictures")
    assert started.value.suggested_filename == "harbour-cut.zip"
    expect(page.locator("#outcome")).to_contain_text("Upload each picture")
    expect(page.locator("#outcome")).not_to_contain_text("100%")
    mark(page)
