"""What is taken for each role, how that is shown, and how it is overruled."""

import json
import random
from unittest.mock import Mock

import pdfplumber
import pytest

from pnpgen.load.workbook.archive import WorkbookArchive
from tests.load.workbook.workbooks import xlsx

COLUMNS = {
    "Nr": ["1", "2", "3", "4", "5", "6"],
    "Laji": ["Eläin", "Eläin", "Eläin", "Sää", "Sää", "Sää"],
    "Kortti": ["Kettu", "Vanha Pöllö", "Jänis", "Sumu", "Kova Sade", "Halla"],
    "Koodi": ["A-01", "A-02", "A-03", "B-01", "B-02", "B-03"],
    "Kpl": ["3", "2", "1", "2", "2", "4"],
    "Toiminto": [f"Nosta {number} korttia ja hylkää yksi." for number in range(6)],
}


def table(names=COLUMNS):
    return "".join(
        ",".join(row) + "\n" for row in zip(*([name, *COLUMNS[name]] for name in names), strict=True)
    )


def reading(project, text, *options, name="deck.csv"):
    project.write(name, text)
    return project.run("list", name, "--json", *options).json["readings"][0]


def printed(project, *arguments):
    built = project.run("build", *arguments, "--json", "--no-contents", "--sides", "single")
    assert built.status == 0, built.out
    with pdfplumber.open(project.folder / built.json["games"][0]["files"][0]) as pdf:
        return "".join(char["text"] for page in pdf.pages for char in page.chars)


def looks(project, game, *options):
    """The cards as a print record holds them, and so their ids, copies and fingerprints."""
    record = project.folder / project.run("printed", game, "--json", *options).json["files"][0]
    cards = json.loads(record.read_text("utf-8"))["printed"][""]
    record.unlink()
    return sorted((card["id"], card["count"], card["front"]) for card in cards)


@pytest.mark.parametrize("seed", range(8))
def test_unknown_headings_are_read_by_shape_in_any_order(project, seed):
    found = reading(project, table(random.Random(seed).sample(list(COLUMNS), len(COLUMNS))))
    assert found["roles"] == {"title": "Kortti", "type": "Laji", "rules": "Toiminto"}
    assert (found["count"], found["count_totals"]) == (None, {"Kpl": 14})


def test_a_build_shows_the_reading_and_has_no_other_doubt(project):
    project.write("deck.csv", table() + "7,,,,,\n")
    built = project.run("build", "deck.csv")
    _, columns, copies, left_out, _ = built.out.splitlines()
    assert columns.startswith('Columns: title "Kortti" (short texts, nearly all different), type "Laji"')
    assert "one of each" in copies and '"Kpl" (14 cards)' in copies and "--count-column Kpl" in copies
    assert left_out.startswith("Left out: row 8 (a placeholder") and "deck.csv" not in built.err


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("任务牌,说明\n渡河,把两个棋子移到对岸\n筑桥,放置三块木板\n", {"title": "任务牌", "rules": "说明"}),
        ("Card,Nimi\n1,Kettu\n2,Sumu\n", {"title": "Nimi"}),
        ("Omistaja,CardTitle\nAda Berg,Fern\nBo Lind,Moss\n", {"title": "CardTitle"}),
        ("id,text\nFireball,Deal 3.\nWall,Block.\n", {"title": "id", "rules": "text"}),
        ("Kysymys\nMikä on lempivärisi?\nMinne haluaisit matkustaa?\n", {"rules": "Kysymys"}),
        ("name,color\nFern,#2a8a3a\nEmber,#d4451c\n", {"title": "name", "colour": "color"}),
        ("name,credits\nTug,2\nBarge,3\n", {"title": "name"}),
        ("name,credits\nTug,Ada\nBarge,Bo\n", {"title": "name", "footer": ["credits"]}),
        ("name,if you lose\nA,Discard your hand.\nB,Lose two lives.\n", {"title": "name"}),
        ("name,:type\nTug,Ship\nDock,Place\n", {"title": "name", "type": ":type"}),
        (
            "name,Ehto,Palkinto\nA,Omista yksi joki.,Saat kaksi jauhoa.\nB,Omista mylly.,Saat leivän.\n",
            {"title": "name"},
        ),
    ],
)
def test_headings_and_shape_are_weighed(project, text, roles):
    assert reading(project, text)["roles"] == roles


def test_a_mapping_is_not_the_rules(project):
    cards = [{"name": "Scout", "description": "Look at two cards.", "effect": {"kind": "peek"}}]
    assert reading(project, json.dumps(cards), name="deck.json")["roles"]["rules"] == "description"


@pytest.mark.parametrize(
    ("heading", "count", "candidates"),
    [
        ("Ilość w talii", "Ilość w talii", []),
        ("Quantity of wood", None, ["Quantity of wood"]),
        ("Cout", None, []),
    ],
)
def test_only_a_heading_makes_the_copies_sure(project, heading, count, candidates):
    found = reading(project, f"name,{heading}\nFox,3\nOwl,1\nHare,3\n")
    assert (found["count"], found["count_candidates"]) == (count, candidates)


def test_a_slip_in_one_cell_does_not_hide_the_column_of_copies(project):
    assert reading(project, "name,Quantidade\nA,3\nB,'\nC,2\n")["count_totals"] == {"Quantidade": 6}
    assert project.run("list", "deck.csv", "--json").codes == ["count-column"]


def test_two_columns_of_copies_are_both_named(project):
    assert reading(project, "name,qty,copies\nA,3,2\nB,1,2\n")["count_totals"] == {"qty": 4, "copies": 4}


@pytest.mark.parametrize("layout", ["default", "classic", "party"])
def test_a_role_is_overruled_by_an_option_or_in_the_game(project, layout):
    project.write("deck.csv", table())
    roles = [
        "--role",
        "title=koodi",
        "--role",
        "hidden=Kortti",
        "--role",
        "hidden=Toiminto",
        "--role",
        "type=none",
    ]
    lone = printed(project, "deck.csv", "--layout", layout, *roles)
    assert "A-01" in lone and "Kettu" not in lone and "Nosta" not in lone and "Laji" in lone
    stated = "{title: Koodi, hidden: [Kortti, Toiminto], type: none}"
    project.write("game.yaml", f"components: {{d: {{cards: deck.csv, front: {layout}, roles: {stated}}}}}")
    assert looks(project, ".") == looks(project, "deck.csv", "--layout", layout, *roles)


def test_a_layout_that_extends_default_hides_a_field(project):
    project.write("deck.csv", "name,notes\nFox,SECRET too cheap by far\n")
    project.write("own.yaml", "extends: default\nroles: {hidden: [notes]}")
    assert "SECRET" not in printed(project, "deck.csv", "--layout", "own.yaml")


@pytest.mark.parametrize(
    ("option", "hint"),
    [
        ("titel=Kortti", '"title"'),
        ("title=Korti", '"Kortti"'),
        ("title", "title=Name"),
        ("count=Kpl", "--count-column Kpl"),
    ],
)
def test_a_mistyped_role_is_refused_with_the_cure(project, option, hint):
    project.write("deck.csv", table())
    outcome = project.run("list", "deck.csv", "--role", option, "--json")
    assert outcome.status == 2 and hint in outcome.json["diagnostics"][-1]["hint"]


def test_a_components_role_that_names_no_field_is_an_error_at_its_line(project):
    project.write("deck.csv", table())
    project.write("game.yaml", "components:\n  d:\n    cards: deck.csv\n    roles:\n      cost: Kppl\n")
    [error] = project.run("check", ".", "--json").found("unknown-field")
    assert (error["line"], error["hint"]) == (5, 'did you mean "Kpl"?')


MILL = "name,needs,effect\nMill,You must own a river tile.,Gain two flour.\nOven,,Bake one bread.\n"
MISREAD = [
    table(),
    MILL,
    "name,credits\nTug,2\nBarge,3\n",
    "name,color\nFern,#2a8a3a\nEmber,#d4451c\n",
]


def test_rules_after_a_labelled_text_have_their_own_label(project):
    project.write("deck.csv", MILL)
    text = printed(project, "deck.csv", "--layout", "classic")
    assert "river tile.EFFECTGain two flour." in text and text.count("EFFECT") == 1


@pytest.mark.parametrize("text", MISREAD)
def test_a_game_keeps_its_reading_and_the_hint_of_its_warning_ends_that(project, text):
    project.write("deck.csv", text)
    game = "components: {d: {cards: deck.csv, front: classic, %s}}"
    project.write("game.yaml", game % "")
    before = looks(project, ".")
    assert before != looks(project, "deck.csv", "--layout", "classic")
    warning = project.run("check", ".", "--json").found("column-role")[0]
    roles = warning["hint"][warning["hint"].index("roles:") : warning["hint"].index("}") + 1]
    project.write("game.yaml", game % roles)
    assert project.run("check", ".", "--json").found("column-role") == [] and looks(project, ".") != before


def test_a_lone_file_that_an_earlier_release_recorded_needs_no_reprint(project):
    project.write("deck.csv", table())
    project.write(
        "game.yaml", "components: {deck: {cards: deck.csv, front: classic, back: classic-back}}\ntitle: deck"
    )
    project.run("printed", ".")
    (project.folder / "printed.json").rename(project.folder / "deck.printed.json")
    lone = ["deck.csv", "--layout", "classic"]
    assert "nothing has changed" in project.run("diff", *lone).out
    assert "--role title=Kortti" in project.run("check", *lone).err
    (project.folder / "deck.printed.json").unlink()
    project.run("printed", *lone)
    assert reading(project, table())["title"] == "Kortti"


UNTIDY = [
    *MISREAD,
    "name,text,text\nA,b,c\nD,e,f\n",
    "Fireball,3,Deal three damage now.\nWall,1,Block the next attack.\n",
    "name,text,count\nWeather:,,\nRain,Discard a card.,3\nFog,Nobody attacks.,2\n"
    "\nTitle,Effect,Qty\nFox,Steal.,2\nOwl,Look.,1\n",
    "name,Number in deck,id\nFox,3,1\nOwl,1,1\n",
    "id,text\nFireball,Deal 3.\nWall,Block.\n",
    "Yes: no,#,[a]\nKettu,a: b,x\nSumu,c,y\n",
]


@pytest.mark.parametrize("layout", ["default", "classic"])
@pytest.mark.parametrize("text", UNTIDY)
def test_a_new_game_prints_as_its_lone_file_did(project, text, layout):
    project.write("deck.csv", text)
    assert project.run("new", "made", "--from", "deck.csv", "--layout", layout).status == 0
    assert looks(project, "made") == looks(project, "deck.csv", "--layout", layout)
    assert project.run("check", "made", "--json").found("column-role") == []


def test_a_later_edit_does_not_change_a_new_games_reading(project):
    project.write("deck.csv", table())
    project.run("new", "made", "--from", "deck.csv", "--count-column", "Kpl")
    before = project.run("list", "made", "--json").json["readings"][0]
    head, *rows = table().replace("Kettu", "Sumu").splitlines()
    project.write(
        "cards/made/deck.csv", "\n".join([f"{head},name,qty,type", *(f"{row},x,9,y" for row in rows)])
    )
    after = project.run("list", "made", "--json").json["readings"][0]
    assert (after["roles"], after["count"]) == (before["roles"], "Kpl")


TABS = {
    "Tools": [["Name", "Cost", "Qty"], ["Spade", 1, 3], ["Rake", 2, 2]],
    "Notes": [["Print it twice, and cut with care."], ["Then play."]],
    "Spells": [["Name", "Effect", "Kpl"], ["Bolt", "Deal 3.", 4], ["Ward", "Block.", 1]],
}


def test_every_tab_of_cards_prints_and_the_others_are_named(project):
    project.write("book.xlsx", xlsx(**TABS))
    built = project.run("build", "book.xlsx", "--count-column", "Kpl", "--role", "hidden=Cost")
    assert ": 10 cards" in built.out and 'Tab "Tools": 5 cards' in built.out and '"Notes"' in built.err
    assert project.run("printed", "book.xlsx", "--json").json["files"] == ["book.printed.json"]


def test_a_lone_workbook_is_opened_once_for_all_its_tabs(project, monkeypatch):
    project.write("book.xlsx", xlsx(**TABS))
    opened = Mock(wraps=WorkbookArchive)
    monkeypatch.setattr("pnpgen.load.workbook.reading.WorkbookArchive", opened)
    assert len(project.run("list", "book.xlsx", "--json").json["readings"]) == 2
    assert opened.call_count == 1


def test_a_fault_in_one_tab_hides_no_other(project):
    project.write("book.xlsx", xlsx(Bad=[["Name", "Qty"], ["Imp", "many"]], **TABS))
    listed = project.run("list", "book.xlsx", "--json")
    assert listed.codes == ["copies"] and {"Spade", "Bolt"} <= {
        card["title"] for card in listed.json["cards"]
    }


def test_a_sheet_called_cards_is_taken_alone_and_a_new_game_gains_the_tabs_that_print(project):
    long = [["Name", "Text"], ["Saga", "Many words. " * 400]]
    project.write("book.xlsx", xlsx(Cards=TABS["Tools"], Spells=TABS["Spells"], Long=long))
    assert len(project.run("list", "book.xlsx", "--json").json["readings"]) == 1
    assert "left out: Long" in project.run("new", "made", "--from", "book.xlsx").err
    assert ": 7 cards" in project.run("build", "made").out


def test_sheets_are_chosen_by_repeating_the_option(project):
    project.write("book.xlsx", xlsx(Other=TABS["Tools"], **TABS))
    chosen = ["book.xlsx", "--sheet", "spells", "--sheet", "Tools"]
    found = project.run("list", *chosen, "--json").json
    assert [reading["component"] for reading in found["readings"]] == ["spells", "tools"]
    assert {one["component"] for one in found["diagnostics"]} == {"tools"}
    project.run("new", "made", "--from", *chosen)
    assert ": 7 cards" in project.run("build", "made").out


def test_private_notes_take_no_role_and_are_named(project):
    rows = "".join(
        f"Card {n},{'done' if n < 3 else 'draft'},This one was far too strong.\n" for n in range(6)
    )
    assert reading(project, f"name,Status,Private notes\n{rows}")["roles"] == {"title": "name"}
    said = project.run("list", "deck.csv").out
    assert '"Status" and "Private notes": to leave that off, add --role hidden=' in said


def test_art_is_german_for_a_type(project):
    text = "Name,Art\nKatze,Tier\nRabe,Tier\nBann,Zauber\nFluch,Zauber\n"
    assert reading(project, text)["roles"] == {"title": "Name", "type": "Art"}


def test_an_unfinished_card_among_titled_ones_is_warned_of(project):
    project.write("deck.csv", "name,cost,text\nA,1,Go.\nB,2,Go.\nC,1,Go.\n,3,\n")
    assert [found["line"] for found in project.run("check", "deck.csv", "--json").found("no-title")] == [5]
