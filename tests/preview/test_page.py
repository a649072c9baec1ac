"""The page, in a real browser."""

import re
import textwrap

import pytest
from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import front, open_card, save, tile, titles

NOTE_CHANGES = """() => {
  window.changes = [];
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      const ready = [...addedNodes].every((image) => image.complete && image.naturalWidth > 0);
      const key = target.closest(".tile")?.dataset.key;
      if (target.matches(".paper, .faces, .grid")) changes.push([key, addedNodes.length, ready]);
    }
  }).observe(document.getElementById("decks"), { childList: true, subtree: true });
}"""


def test_a_save_swaps_only_the_changed_pictures_and_never_for_a_blank(show, harbour):
    page = show(harbour)
    expect(page.locator("#decks img")).to_have_count(11)  # four fronts and their one back; three of both
    expect(tile(page, "ships/barge").locator(".copies")).to_have_text("×2")
    quoting = front(page, "ports/east").get_attribute("src")
    page.evaluate(NOTE_CHANGES)
    save(harbour / "ships.yaml", "en: Barge", "en: Lighter")
    expect(front(page, "ships/barge")).to_have_attribute("alt", "Lighter, Front")
    expect(front(page, "ports/east")).not_to_have_attribute("src", quoting)
    assert sorted(page.evaluate("changes")) == [["ports/east", 1, True], ["ships/barge", 1, True]]
    page.get_by_role("button", name="Changed", exact=True).click()
    expect(titles(page)).to_have_text(["Lighter", "East"])


def test_search_filters_language_and_overlays(show, harbour):
    page = show(harbour)
    page.get_by_role("searchbox").fill("SLIPS")
    expect(titles(page)).to_have_text(["Cutter"])
    page.get_by_role("searchbox").fill("zeppelin")
    page.get_by_role("button", name="Show all cards").click()
    page.locator("#filters").get_by_text("ships").click()
    page.locator("#filters").get_by_text("slow").click()
    expect(titles(page)).to_have_text(["Barge", "Hulk"])
    page.get_by_role("button", name="中文").click()
    expect(titles(page)).to_have_text(["驳船", "废船"])
    expect(page.locator(".dot.changed")).to_have_count(0)

    barge = tile(page, "ships/barge")
    expect(barge.locator("path:visible")).to_have_count(0)
    for name in ("Trim", "Bleed", "Safe zone"):
        page.get_by_role("button", name=name).click()
    widths = barge.locator("path").evaluate_all(
        "(paths) => paths.map((path) => path.getBBox().width * 25.4 / 72)"
    )
    assert widths == pytest.approx([63.5 + 6.35, 63.5, 63.5 - 6], abs=0.02)
    assert barge.locator(".picture").bounding_box()["width"] == pytest.approx(2.75 * 96, abs=0.1)


def test_pictures_come_when_near_and_as_fine_as_the_zoom_needs(show, project):
    deck = project.write("deck.csv", "title\n" + "".join(f"Card {n}\n" for n in range(200)))
    page = show(deck, height=700)
    expect(front(page, "deck/Card 0")).to_have_js_property("naturalWidth", 528)
    expect(tile(page, "deck/Card 199").locator("img")).to_have_count(0)
    page.locator("#cards").get_by_label("Zoom").fill("300")
    expect(front(page, "deck/Card 0")).to_have_js_property("naturalWidth", 792)

    save(deck, "Card 199", "Last card")
    page.locator("#toast button").click()
    expect(front(page, "deck/Last card")).to_be_in_viewport()


def test_a_problem_is_on_its_card_with_file_and_line(show, harbour):
    page = show(harbour, read_only=True)
    save(harbour / "ships.yaml", "Stays put.", "Goes on and on. " * 30)
    expect(tile(page, "ships/hulk").locator(".problem code")).to_have_text("ships.yaml:17")
    page.get_by_role("button", name="With problems").click()
    expect(titles(page)).to_have_text(["Hulk"])
    tile(page, "ships/hulk").get_by_role("button").click()
    expect(page.locator("#detail-faces img")).to_have_count(2)
    expect(page.locator("#detail .problem").first).to_contain_text("cards/harbour/ships.yaml:17")
    save(harbour / "ships.yaml", "Goes on and on. " * 30, "Rots.")
    expect(page.locator("#detail dd").last).to_have_text("Rots.")
    expect(page.locator("#detail .problem")).to_have_count(0)
    for name in ("Save", "Remove", "Undo"):
        expect(page.get_by_role("button", name=name)).to_have_count(0)


def test_a_broken_file_shows_over_the_last_good_cards_and_the_place_is_kept(show, harbour):
    page = show(harbour, height=500)
    decks, banner = page.locator("#decks"), page.get_by_role("alert")
    decks.evaluate("(decks) => (decks.scrollTop = 420)")
    save(harbour / "ships.yaml", "text: Slips", 'text: "Slips')
    expect(banner).to_contain_text("cards/harbour/ships.yaml:")
    expect(titles(page)).to_have_count(7)
    expect(decks).to_have_js_property("scrollTop", 420)
    save(harbour / "ships.yaml", 'text: "Slips', "text: Slides")
    expect(banner).to_be_hidden()
    expect(tile(page, "ships/cutter").locator(".dot.changed")).to_be_visible()
    expect(decks).to_have_js_property("scrollTop", 420)


def test_a_game_that_is_broken_from_the_start_and_a_page_in_chinese(show, harbour):
    save(harbour / "game.yaml", "[en, zh]", "[en, zh")
    page = show(harbour, locale="zh-CN")
    expect(page.get_by_role("alert")).to_contain_text("无法完整读取游戏")
    expect(page.get_by_role("alert")).to_contain_text("cards/harbour/game.yaml:")
    save(harbour / "game.yaml", "[en, zh", "[en, zh]")
    expect(titles(page)).to_have_count(7)
    expect(page.locator("#tabs button")).to_contain_text(["卡牌", "打印", "清点", "开局"])


def test_card_text_stays_text(show, project):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    page = show(project.write("deck.yaml", f"- {{title: '{markup}', '{markup}': '{markup} :nothing:'}}"))
    expect(titles(page)).to_have_text([markup])
    page.locator(".faces").click()
    expect(page.locator("#form h3").nth(1)).to_have_text(markup)
    expect(page.locator("b, [onerror]")).to_have_count(0)


def test_sheets_counts_and_setups(show, harbour):
    page = show(harbour)
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.locator("#pages img")).to_have_count(4)
    page.get_by_role("button", name="Setups").click()
    expect(page.locator(".verdicts tbody tr").first.locator("td")).to_have_text(["Sound", "Impossible"])
    expect(page.locator(".advice")).to_contain_text("Play usual with at most 2 players")
    save(harbour / "game.yaml", "count: 5", "count: 5-6")
    expect(page.locator(".advice li")).to_have_count(1)
    expect(page.locator(".advice")).to_contain_text("That changes 1 copy")
    save(harbour / "game.yaml", "count: 5-6", "count: 5")
    save(harbour / "ships.yaml", "count: 2", "count: 3")
    expect(page.locator(".verdicts tbody tr").first.locator("td")).to_have_text(["Sound", "Sound"])
    page.get_by_role("button", name="Counts").click()
    expect(page.locator("#counts tr.main").first.locator("td")).to_have_text(
        ["6", "5", "Change the rule to 6+1"]
    )
    expect(page.locator(".chart", has_text="kind").locator("dd")).to_have_text(["4", "2"])


def test_search_covers_every_language_and_the_words_on_the_face(show, harbour):
    save(
        harbour / "layouts/port.yaml",
        "elements:",
        "elements:\n  - {text: {en: Haven, zh: 避风港}, y: 70mm, x: 5mm}",
    )
    page = show(harbour)
    page.get_by_role("searchbox").fill("避风")
    expect(titles(page)).to_have_text(["North", "South", "East"])
    page.get_by_role("searchbox").fill("快艇")
    page.keyboard.press("Enter")
    expect(page.locator("#detail-title")).to_have_text("Cutter")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("#detail-faces img").first).to_have_attribute("alt", "快艇, Front")


@pytest.mark.parametrize("width", [390, 640, 1280])
def test_every_view_fits_the_window_and_the_large_card_is_large(show, harbour, width):
    page = show(harbour, width=width, height=800)

    def assert_inside(selector):
        expect(page.locator(selector).first).to_be_visible()
        boxes = page.locator(f"{selector}:visible").evaluate_all(
            "(all) => all.map((e) => e.getBoundingClientRect())"
        )
        assert all(box["left"] >= 0 and box["right"] <= width for box in boxes), selector

    assert_inside("#decks .picture")
    assert_inside(":is(#top, #cards) button")
    small = tile(page, "ships/sloop").locator(".picture").bounding_box()["width"]
    open_card(page, "ships/sloop")
    expect(page.get_by_label("title English")).to_be_visible()
    assert_inside("#detail :is(.picture, textarea, #actions button)")
    assert page.locator("#detail .picture").first.bounding_box()["width"] > 1.1 * small
    assert page.locator("#detail-title").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    (box := page.get_by_label("text", exact=True)).fill(":nothing:")
    expect(page.locator("#detail .problem").first).to_be_in_viewport()
    expect(box).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    for tab, selector in [
        ("Print", "#sheets :is(.picture, select)"),
        ("Counts", "#counts .panel"),
        ("Setups", "#setups .panel"),
    ]:
        page.get_by_role("button", name=tab, exact=True).click()
        assert_inside(selector)


@pytest.mark.parametrize(
    ("old", "new", "view"), [("from: ships", "from: shisp", "setups"), ("count: 5", "cuont: 5", "counts")]
)
def test_a_fault_in_a_setup_or_a_rule_is_in_its_view_and_on_its_tab(show, harbour, old, new, view):
    save(harbour / "game.yaml", "2-3", "2")
    page = show(harbour)
    save(harbour / "game.yaml", old, new)
    expect(page.locator("#tabs .troubled")).to_have_attribute("data-view", view)
    page.locator("#tabs .troubled").click()
    expect(page.locator(f"#{view} .problem")).to_contain_text(new.replace("from: ", "").partition(":")[0])


def test_the_open_card_is_followed_through_a_new_id_and_said_to_be_gone(show, project):
    deck = project.write("deck.csv", "name,text\nOgre,Big.\nImp,Small.\nBat,Flies.\n")
    page = show(deck)
    open_card(page, "deck/Imp")
    save(deck, "Ogre,Big.\nImp", "Gnome")
    expect(page.locator("#detail-title")).to_have_text("Gnome")
    save(deck, "Gnome,Small.\n", "")
    expect(page.get_by_text("no longer in the game")).to_be_visible()
    expect(page.locator("#detail-title")).to_have_text("Gnome")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Changed", exact=True).click()
    expect(page.locator(".removed")).to_have_text("Removed: Ogre, Gnome")


def test_a_page_carries_on_after_a_reload_and_after_a_restart(visit, harbour):
    with Preview(Request(harbour)) as first:
        page = visit(first.url, height=500)
        expect(titles(page)).to_have_count(7)
        page.locator("#decks").evaluate("(decks) => (decks.scrollTop = 420)")
        page.reload()
        expect(page.locator("#decks")).to_have_js_property("scrollTop", 420)
        open_card(page, "ships/hulk")
        page.get_by_label("text", exact=True).fill("Rots.")
    expect(page.get_by_role("alert")).to_contain_text("has stopped")
    banner, detail = (page.locator(name).bounding_box() for name in ("#banner", "#detail"))
    assert banner["y"] + banner["height"] <= detail["y"]
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#refusal")).to_contain_text("has stopped")
    with Preview(Request(harbour)):
        expect(page.get_by_role("alert")).to_be_hidden()
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#refusal")).to_be_empty()
    assert "text: Rots." in (harbour / "ships.yaml").read_text(encoding="utf-8")


def test_every_error_of_a_rule_is_in_counts(show, harbour, project):
    rules = """rules:
  - {of: ports, field: ship, refers_to: ships}
  - {of: ports, same_back: true}
  - {of: ships, unique: kind}
  - {of: ships, every: "kind == 'fast'"}"""
    save(harbour / "game.yaml", "rules:", rules)
    save(harbour / "ports.yaml", "title: South, text: Warm.", "title: North, text: Cold.")
    save(harbour / "layouts/port.yaml", "ships[ship].title", "ship")
    page = show(harbour)
    save(harbour / "ships.yaml", "id: sloop", "id: yawl")
    page.get_by_role("button", name="Counts").click()
    errors = [one for one in project.run("check", "harbour", "--json").json["diagnostics"] if one["card"]]
    assert {one["code"] for one in errors} == {"reference", "same-back", "unique", "every"}
    expect(page.locator("#counts .problem .message")).to_have_count(len(errors))
    shown = page.locator("#counts .problem .message").all_text_contents()
    assert sorted(shown) == sorted(one["message"] for one in errors)


def test_in_all_leaves_out_the_extras_and_says_so(show, harbour):
    box = "components:\n  box: {box: {holds: [ships]}, front: plain, extra: true}"
    save(harbour / "game.yaml", "components:", box)
    page = show(harbour)
    page.get_by_role("button", name="Counts").click()
    expect(page.locator("#counts tr.main").first).to_contain_text("printed on request")
    expect(page.locator("#counts tfoot th")).to_have_text("In all, without those printed on request")
    expect(page.locator("#counts tfoot td").first).to_have_text("8")


def test_search_ignores_accents_and_the_kind_of_apostrophe(show, project):
    names = ["Café", "Cafe", "Witch’s Hat", "King's Road", "ガラス", "カラス"]
    page = show(project.write("deck.csv", "name,text\n" + "".join(f"{name},Some words.\n" for name in names)))
    found = {
        "cafe": names[:2],
        "witch's": [names[2]],
        "CAFÉ": names[:2],
        "king’s": [names[3]],
        "カラ": [names[5]],
    }
    for typed, wanted in found.items():
        page.get_by_role("searchbox").fill(typed)
        expect(titles(page)).to_have_text(wanted)


def test_setups_mark_just_the_figures_that_were_sampled(show, project):
    project.write("g/deck.csv", "name,price\n" + "".join(f"c{n},{n**3}\n" for n in range(60)))
    setup = """
        components: {deck: {cards: deck.csv}}
        setups:
          usual:
            players: 2
            steps: [{shuffle: deck}, {deal: {from: deck, to: hand, count: 20}}]
            measures:
              left: count(deck)
              wealth: "total(hand[0], 'price')"
              ahead: "total(hand[0], 'price') > total(hand[1], 'price')"
        """
    page = show(project.write("g/game.yaml", textwrap.dedent(setup)))
    page.get_by_role("button", name="Setups").click()
    rows = page.locator(".verdicts tr")
    expect(rows.filter(has_text="Known from")).to_contain_text("but ≈ is an estimate from")
    expect(rows.filter(has_text="left").locator("td")).to_have_text("20")
    for name in ("wealth", "ahead"):
        expect(rows.filter(has_text=name).locator("td")).to_have_text(re.compile("^≈ .*95% interval .+ to "))
