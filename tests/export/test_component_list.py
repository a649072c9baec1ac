"""What a shop or a factory is told of each component, and the rulebook that goes with them."""

import pdfplumber
import pytest
from pytest import approx

from pnpgen.pdf.raster import rasterise_pages
from tests.export.games import GREEN, cards, colours, export, front_of, picture, quantities, write_game


def listed(outcome):
    name = "quote/components.csv" if outcome.folder.name == "pdf" else "components.csv"
    return {row["component"]: row for row in quantities(outcome.folder, name)}


def write_with_rules(project, booklet="false"):
    project.write(
        "cards/demo/game.yaml",
        f"""
        rulebook: rules.md
        print: {{paper: a4, booklet: {booklet}}}
        components:
          deck: {{back: plain, cards: [{{title: A}}]}}
          coins: {{shape: round, cards: [{{title: B}}]}}
          spare: {{shape: round, extra: true, cards: [{{title: C}}]}}
        """,
    )
    project.write("cards/demo/rules.md", "\n\n".join(f"Rule {number}." for number in range(80)))


@pytest.mark.parametrize(("target", "booklet", "size"), [("pdf", "true", 148.5), ("tgc", "false", 210)])
def test_the_rulebook_is_written_in_reading_order_and_listed(project, target, booklet, size):
    write_with_rules(project, booklet)
    outcome = export(project, target)
    row = listed(outcome)["rulebook"]
    with pdfplumber.open(outcome.folder / "rulebook/rulebook.pdf") as pdf:
        assert f"It has {len(pdf.pages)} pages" in row["note"]
        assert int(row["different_fronts"]) + int(row["different_backs"]) == len(pdf.pages)
        assert float(row["width_mm"]) == size == approx(pdf.pages[0].width * 25.4 / 72, abs=0.01)
        lines = [line for page in pdf.pages for line in page.extract_text().splitlines() if "Rule " in line]
    assert lines == [f"Rule {number}." for number in range(80)]
    assert [one["message"][-5:] for one in outcome.found("left-out")] == ["spare"]


def test_an_error_in_the_rulebook_leaves_it_out_and_stops_nothing_else(project):
    write_with_rules(project)
    project.write("cards/demo/rules.md", "Draw {nothing}.")
    outcome = export(project, "pdf")
    assert (outcome.status, list(listed(outcome))) == (0, ["deck", "coins"])
    [warning] = [one for one in outcome.found("left-out") if one["severity"] == "warning"]
    assert "rulebook" in warning["message"] and '"nothing"' in warning["message"]


def test_the_rulebook_goes_only_with_the_whole_game(project):
    write_with_rules(project)
    part = export(project, "pdf", "--only", "deck")
    assert list(listed(part)) == ["deck"] and "rulebook" in part.found("left-out")[0]["message"]
    whole = export(project, "pdf", "--only", "count > 0", "--only", "spare")
    assert list(listed(whole)) == ["deck", "coins", "spare", "rulebook"] and "left-out" not in whole.codes


def test_a_standee_with_no_back_shows_its_front_on_both_sides(project):
    mixed = cards(2)
    mixed[1]["back_layout"] = "green"
    write_game(
        project, bare={"shape": "standee", "cards": cards(2)}, mixed={"shape": "standee", "cards": mixed}
    )
    factory = export(project, "pdf")
    rows = listed(factory).values()
    assert [(row["printed_sides"], bool(row["note"])) for row in rows] == [("2", True), ("2", False)]
    pages = rasterise_pages((factory.folder / "mixed.pdf").read_bytes(), 10)
    assert [colours(page).pop() for page in pages] == [front_of(0), front_of(0), front_of(1), GREEN]
    shop = export(project, "tgc").folder
    backs = [colours(picture(shop / row["back"])).pop() for row in quantities(shop)]
    assert backs == [front_of(0), front_of(1), front_of(0), GREEN]


def test_a_die_has_the_size_of_its_faces_and_which_lie_opposite(project):
    faces = [{"title": name} for name in "ABCDEF"]
    project.write(
        "cards/demo/game.yaml",
        f"""
        components:
          cube: {{shape: die, print_as: cube, cards: {faces}}}
          four: {{shape: die, sides: 4, size: 20mm}}
        """,
    )
    assert [row["note"] for row in listed(export(project, "mpc")).values()] == [
        "Each face covers a whole side of the die. Opposite sides: A / F; B / E; C / D.",
        "The faces are round stickers, 13 mm across, smaller than the die.",
    ]


def test_a_shop_export_names_each_decks_product(project):
    sizes = {"a": "poker", "b": "3.5x2in", "c": "poker", "odd": "20x30mm"}
    write_game(project, **{name: {"size": size, "cards": cards(1)} for name, size in sizes.items()})
    outcome = export(project, "tgc")
    poker, business = (
        "Poker Deck, 2.5 × 3.5 in (63.5 × 88.9 mm)",
        "Business Deck, 2 × 3.5 in (50.8 × 88.9 mm)",
    )
    [note] = outcome.found("shop-product")
    assert note["message"] == f"at The Game Crafter, order a and c as {poker}; b as {business}"
    assert "second-hand" in note["hint"]
    assert [(row["width_mm"], row["bleed_mm"], row["product"]) for row in listed(outcome).values()] == [
        ("63.5", "3.175", poker),
        ("88.9", "3.175", business),
        ("63.5", "3.175", poker),
        ("20", "3.175", ""),
    ]


@pytest.mark.parametrize(
    ("only", "summary", "row"),
    [("attack/Hit:4", "4 die faces", ["square", "4", "1"]), ("attack:2", "2 dice", ["die", "2", "6"])],
)
def test_loose_faces_are_not_counted_as_dice(project, only, summary, row):
    faces = "[{name: Hit, count: 3}, {name: Miss, count: 3}]"
    project.write(
        "cards/demo/game.yaml", f"components: {{attack: {{shape: die, copies: 5, cards: {faces}}}}}"
    )
    entry = listed(export(project, "pdf", "--only", only))["attack"]
    assert [entry[key] for key in ("shape", "quantity", "printed_sides")] == row
    assert f": {summary}" in project.run("export", "demo", "--to", "png", "--only", only).out
    assert ": 2 dice" in project.run("export", "demo", "--to", "vtt", "--only", only).out
