import json
import os
from pathlib import Path

import openpyxl
import pytest

BOX = {"box": {"holds": ["spells"]}, "front": "plain", "extra": True}
FORMAT_1 = Path(__file__).with_name("format1") / "two-languages.printed.json"


def test_the_same_cards_give_the_same_bytes_with_a_card_on_each_line(printed):
    first = printed.record.read_bytes()
    printed.cards = [dict(reversed(card.items())) for card in reversed(printed.cards)]
    printed.game["print"] = {"stamp": True, "low_ink": True}
    printed.run("printed")
    assert printed.record.read_bytes() == first
    printed.cards[0]["cost"] = 7
    printed.run("printed")
    assert len(set(printed.record.read_bytes().splitlines()) - set(first.splitlines())) == 1


def test_a_record_in_format_1_opens(demo):
    demo.game["languages"] = ["en", "zh"]
    demo.write("printed.json", FORMAT_1.read_bytes())
    found = demo.run("diff", "--json").json
    spark = next(card for card in found["changed"] if card["id"] == "Spark")
    assert spark["fields"] == {
        "text": {"old": "Deal one damage to any target.", "new": demo.cards[0]["text"]}
    }
    assert (spark["old_count"], spark["old_stamp"]) == (4, "VPWL")
    assert [(card["component"], card["id"]) for card in found["removed"]] == [("tokens", "red")]
    assert "5 × colour: red" in demo.run("diff").out
    assert "1 × 火花" in demo.run("diff", "--lang", "zh").out


def _with(**keys):
    card = {"component": "a", "id": "b", "count": 1, "fields": {}, "front": "00", **keys}
    return json.dumps({"format": 1, "printed": {"": [card]}})


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        ('{"format": 3, "table": []}', "format", "format 3"),
        ("", "record", "not whole JSON"),
        (b"\xff\x00\xfe", "record", "not whole JSON"),
        ("[" * 100_000, "record", "not whole JSON"),
        ('{"format": 1,\n<<<<<<< HEAD\n', "record", "merge conflict"),
        ('[{"name": "a card file"}]', "record", "no format"),
        ('{"format": 1, "printed": []}', "record", "no list of cards"),
        ('{"format": 1, "printed": {"": [3]}}', "record", "not a card"),
        (_with(count="2"), "record", '"count"'),
        (_with(count=-1), "record", '"count"'),
        (_with(fields={"a": 1}), "record", '"fields"'),
        (_with(front=None), "record", '"front"'),
        (_with(old_stamp="far too long"), "record", '"old_stamp"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_newer_or_damaged_record_is_refused_and_kept(demo, content, code, said):
    before = demo.write("printed.json", content).read_bytes()
    for command in (["printed"], ["diff"], ["build", "--changed"]):
        [error] = demo.run(*command, "--json", status=1).found(code)
        assert said in error["message"]
        assert error["file"] == "cards/demo/printed.json"
    assert demo.record.read_bytes() == before
    demo.run("build", "--stamp")


def test_a_game_with_errors_is_not_recorded(printed):
    before = printed.record.read_bytes()
    printed.game["rules"] = [{"of": "spells", "count": 6}]
    printed.cards[0]["count"] = 9
    assert "nothing was recorded" in printed.run("printed", status=1).out
    assert printed.record.read_bytes() == before


def test_a_lone_file_has_a_record_under_its_name(project):
    project.write("decks/loot.csv", "name\nSword\n")
    assert project.run("printed", "decks/loot.csv", "--json").json["files"] == ["decks/loot.printed.json"]
    project.write("decks/loot.csv", "name\nSword\nLamp\n")
    assert [card["id"] for card in project.run("diff", "decks/loot.csv", "--json").json["added"]] == ["Lamp"]


def test_each_sheet_of_a_workbook_has_its_own_record(project):
    book = openpyxl.Workbook()
    for name in ("Loot", "Spells"):
        sheet = book.create_sheet(name)
        sheet.append(["name"])
        sheet.append([f"A card of {name}"])
    book.save("book.xlsx")
    assert "Wrote book.Loot.printed.json" in project.run("printed", "book.xlsx", "--sheet", "Loot").out
    assert (
        'pnpgen printed book.xlsx --sheet "Spells"'
        in project.run("diff", "book.xlsx", "--sheet", "Spells").err
    )


def test_a_bundled_game_is_not_written_to(project):
    outcome = project.run("printed", "dark-forest", "--json")
    [error] = outcome.found("bundled-game")
    assert outcome.status == 2
    assert "--from dark-forest" in error["hint"]


def test_only_records_part_of_a_reprint(printed):
    printed.cards[0]["name"] = "Ember"
    printed.cards[2]["cost"] = 9
    del printed.cards[1]
    assert "Still to print or pull out: 2 changes" in printed.run("printed", "--only", "Ember").out
    assert printed.work() == {"Thicket": ("changed", 3, 3), "Undertow": ("removed", 0, 1)}
    printed.run("printed", "--only", "Undertow")
    assert printed.work() == {"Thicket": ("changed", 3, 3)}
    printed.run("printed", "--only", "Thicket:2")
    assert printed.work() == {"Thicket": ("changed", 1, 0)}
    printed.run("printed", "--only", "cost == 9")
    assert printed.work() == {}


def test_only_with_a_component_takes_in_its_removed_cards(printed):
    del printed.cards[1]
    printed.run("printed", "--only", "spells")
    assert printed.work() == {}


def test_only_starts_a_record_of_part_of_a_game(demo):
    demo.run("printed", "--only", "Spark,Thicket")
    assert demo.work() == {"Undertow": ("added", 1, 0)}


def test_only_keeps_merged_repeats_in_step(demo):
    demo.cards.append(dict(demo.cards[1]))
    demo.run("printed")
    demo.cards[1]["count"] = 2
    del demo.cards[-1]
    demo.run("printed", "--only", "Undertow")
    assert demo.work() == {}


def test_an_extra_is_followed_once_it_has_been_printed_by_name(demo):
    demo.game["components"]["box"] = BOX
    demo.run("printed")
    assert demo.work() == {}
    assert "demo-changed.pdf: 1 box on" in demo.run("build", "--changed", "--only", "box").out
    demo.run("printed", "--only", "box")
    demo.cards[0]["count"] = 40
    assert "The extra box has changed" in demo.run("build", "--changed").out
    demo.run("printed")
    assert demo.work() == {"box": ("changed", 1, 1)}
    demo.run("printed", "--only", "box")
    assert demo.work() == {}


def test_an_edit_between_build_and_printed_is_named(demo):
    demo.run("build", "--only", "Spark", "--out", "elsewhere")
    assert demo.run("printed", "--json", "--out", "elsewhere").codes == []
    demo.cards[1]["cost"] = 9
    demo.cards[2]["count"] = 4
    demo.cards[0]["note"] = "This is not printed."
    [warning] = demo.run("printed", "--json", "--out", "elsewhere").found("edited-since-build")
    assert warning["severity"] == "warning"
    assert warning["message"].endswith('elsewhere/demo/demo.pdf was built: "Undertow", "Thicket"')
    assert demo.run("printed", "--json", "--out", "elsewhere").codes == []


def test_only_a_pdf_in_the_same_language_is_compared(demo):
    demo.game["languages"] = ["en", "zh"]
    demo.cards[0]["name"] = {"en": "Spark", "zh": "火花"}
    demo.run("build", "--lang", "zh")
    demo.project.write("out/demo/notes.pdf", "not a PDF")
    assert demo.run("printed", "--json", "--lang", "en").codes == []
    demo.cards[0]["name"]["zh"] = "火星"
    assert demo.run("printed", "--json", "--lang", "zh").codes == ["edited-since-build"]


@pytest.mark.parametrize("options", [[], ["--split"]])
def test_the_warning_names_the_kit_and_no_file_beside_it(demo, options):
    demo.game["rulebook"] = "rules.md"
    demo.write("rules.md", "# Rules\n\nPlay.")
    demo.run("build", *options)
    os.utime(demo.pdf(), (0, 0))
    demo.cards[1]["cost"] = 9
    [warning] = demo.run("printed", "--json").found("edited-since-build")
    assert "out/demo/demo.pdf was built" in warning["message"]


@pytest.mark.parametrize("name", ["Wall", "spells/Wall", "Spark,Wall"])
def test_only_does_not_take_a_removed_card_for_the_one_that_has_its_id_now(demo, name):
    demo.cards += [
        {"name": "Wall", "cost": 1, "text": text} for text in ("Red bricks.", "Blue stones there.")
    ]
    demo.run("printed")
    del demo.cards[-2]
    demo.cards[-1]["text"] = "Blue stones over there."
    demo.run("printed", "--only", name)
    assert demo.work() == {"Wall": ("removed", 0, 1)}
    assert "Red bricks." in demo.run("diff").out
    demo.run("printed", "--only", "spells")
    assert demo.work() == {}
