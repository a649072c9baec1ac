import pytest

from pnpgen.changes.word_diff import changed_words

DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000"><circle cx="500" cy="500" r="{}"/></svg>'
)


def test_order_and_comments_change_nothing(printed):
    printed.cards = [dict(reversed(card.items())) for card in reversed(printed.cards)]
    layout = printed.project.folder / "cards/demo/layouts/spell.yaml"
    layout.write_text("# a comment\n" + layout.read_text())
    assert printed.work() == {}
    assert "nothing has changed" in printed.run("diff").out


def test_added_changed_and_removed(printed):
    printed.cards[0]["text"] = "Deal three damage to any target."
    printed.cards[1] = {"name": "Mirror", "cost": 5, "text": "Copy the last spell."}
    assert printed.work() == {
        "Spark": ("changed", 2, 2),
        "Mirror": ("added", 1, 0),
        "Undertow": ("removed", 0, 1),
    }
    said = printed.run("diff").out
    assert "text: Deal [-two-]{+three+} damage to any target." in said
    assert "Pull out 3 cards\n  from spells:\n    2 × Spark\n    1 × Undertow\n" in said
    assert "Print 3 cards with: pnpgen build demo --changed" in said


def test_json_of_a_retitled_card(printed):
    printed.cards[0]["name"] = "Ember"
    [card] = printed.run("diff", "--json").json["changed"]
    assert card.pop("stamp") != card.pop("old_stamp")
    assert card == {
        "component": "spells",
        "id": "Ember",
        "old_id": "Spark",
        "count": 2,
        "old_count": 2,
        "fields": {"name": {"old": "Spark", "new": "Ember"}},
        "faces": ["front"],
        "print": 2,
        "pull": 2,
    }
    assert "2 × Spark" in printed.run("diff").out


@pytest.mark.parametrize(
    ("edit", "work"),
    [
        ({"count": 4}, ("changed", 1, 0)),
        ({"count": 2}, ("changed", 0, 1)),
        ({"count": 0}, ("removed", 0, 3)),
        ({"count": 4, "cost": 9}, ("changed", 4, 3)),
        ({"count": 1, "cost": 9}, ("changed", 1, 3)),
        ({"count": 4, "notes": "too strong?"}, ("changed", 1, 0)),
    ],
)
def test_copies(printed, edit, work):
    printed.cards[2] |= edit
    assert printed.work() == {"Thicket": work}


def test_an_unprinted_field_is_shown_but_needs_no_reprint(printed):
    printed.cards[0]["notes"] = "too strong?"
    assert printed.work() == {"Spark": ("changed", 0, 0)}
    said = printed.run("diff").out
    assert "needs no reprint" in said
    assert "notes: {+too strong?+}" in said


def test_layout_and_art_count_for_the_cards_that_they_alter(demo):
    layout = "extends: spell\nelements: [{icon: dot, if: '{{ cost > 2 }}', y: 60mm, height: %s}]"
    demo.game["components"]["spells"]["front"] = "dotted"
    demo.write("layouts/dotted.yaml", layout % "7mm")
    demo.write("icons/dot.svg", DOT.format(400))
    demo.run("printed")
    demo.write("icons/dot.svg", DOT.format(300))
    assert demo.work() == {"Undertow": ("changed", 1, 1)}
    assert "front redrawn" in demo.run("diff").out
    demo.write("icons/dot.svg", DOT.format(400))
    demo.write("layouts/dotted.yaml", layout % "8mm")
    assert demo.work() == {"Undertow": ("changed", 1, 1)}


def test_a_new_back_changes_the_whole_deck(printed):
    printed.game["title"] = "Spellbound"
    assert [card["faces"] for card in printed.run("diff", "--json").json["changed"]] == [["back"]] * 3


def test_a_quoted_card_changes_those_that_quote_it(demo):
    scrolls = [{"id": "a", "teaches": "Spark"}, {"id": "b", "teaches": "Thicket"}]
    demo.game["components"]["scrolls"] = {"cards": scrolls, "front": "scroll"}
    demo.write("layouts/scroll.yaml", "elements: [{text: '{{ spells[teaches].text }}', inset: 5mm}]")
    demo.run("printed")
    demo.cards[2]["text"] = "Skip a turn."
    demo.cards[0]["cost"] = 0
    assert demo.work().keys() == {"Spark", "Thicket", "b"}


def test_paper_that_still_serves_is_neither_pulled_nor_printed(demo):
    demo.cards += [dict(demo.cards[1]), dict(demo.cards[1])]
    demo.run("printed")
    demo.cards[1]["count"] = 3
    del demo.cards[3:]
    demo.game["components"] = {"magic": {**demo.game["components"]["spells"], "title": "spells"}}
    assert {work[1:] for work in demo.work().values()} == {(0, 0)}


def test_renumbered_ids_need_no_reprint(demo):
    for number, card in enumerate(demo.cards):
        card["id"] = f"s{number}"
    demo.run("printed")
    demo.cards.insert(0, {"name": "Mirror", "cost": 5, "text": "Copy the last spell."})
    for number, card in enumerate(demo.cards):
        card["id"] = f"s{number}"
    assert demo.work() == {"s0": ("added", 1, 0), **dict.fromkeys(["s1", "s2", "s3"], ("changed", 0, 0))}


def test_cards_to_pull_are_named_by_what_they_say(project):
    opening = "When you are the first to enter the haunted house at night,"
    project.write(
        "deck.csv", f'name,text\nAmbush,"{opening} run."\nAmbush,"{opening} hide."\n,Lose a coin.\n'
    )
    project.run("printed", "deck.csv")
    project.write("deck.csv", f'name,text\nAmbush,"{opening} run."\n')
    pull = project.run("diff", "deck.csv").out.partition("Pull out")[2]
    assert "1 × Ambush (text: …" in pull
    assert "hide.)" in pull
    assert "1 × text: Lose a coin." in pull


def test_a_table_is_changed_only_in_its_own_language(demo):
    demo.game["languages"] = ["zh", "en"]
    demo.cards = [
        {"name": {"zh": "火花", "en": "Spark"}, "cost": 1, "text": {"zh": "抽两张牌。", "en": "Draw."}}
    ]
    demo.run("printed")
    demo.cards[0]["text"]["en"] = "Draw two."
    assert demo.work() == {}
    assert demo.run("diff", "--lang", "en", "--json", status=1).codes == ["no-record"]
    demo.run("printed", "--lang", "en")
    demo.cards[0]["text"]["zh"] = "抽三张牌。"
    demo.cards[0]["name"]["zh"] = "火星"
    assert demo.work("--lang", "en") == {}
    assert "抽[-两-]{+三+}张牌。" in demo.run("diff").out


def test_the_only_printed_language_is_the_one_meant(demo):
    demo.game["languages"] = ["zh", "en"]
    demo.cards = [{"name": "X", "cost": 1, "text": {"zh": "抽牌。", "en": "Draw."}}]
    demo.run("printed", "--lang", "en")
    demo.cards[0]["text"]["en"] = "Discard."
    assert demo.run("diff", "--json").json["lang"] == "en"
    assert "pnpgen printed demo --lang en" in demo.run("build", "--changed").out
    assert "Discard." in demo.pages("-changed")[0]


def test_naming_the_languages_later_keeps_the_record(printed):
    printed.game["languages"] = ["en", "zh"]
    assert printed.work() == {}


def test_a_broken_rule_does_not_stop_a_diff(printed):
    printed.game["rules"] = [{"of": "spells", "count": 6}]
    del printed.cards[1]
    assert printed.work() == {"Undertow": ("removed", 0, 1)}


@pytest.mark.parametrize("file", ["spells.yaml", "layouts/spell.yaml"])
def test_a_broken_file_is_not_taken_for_changed_cards(printed, file):
    printed.write(file, "- name: [")
    outcome = printed.project.run("diff", "demo", "--json")
    assert (outcome.status, outcome.codes) == (1, ["yaml"])
    assert "removed" not in outcome.json


def test_card_text_cannot_drive_the_terminal(printed):
    printed.cards[0]["notes"] = "\x1b]0;title\x07"
    assert "\\x1b]0;title\\x07" in printed.run("diff").out


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("Draw a card now", "Draw two cards now", [("a card", "two cards")]),
        ("抽2张牌，然后弃牌", "抽3张牌，随后弃牌", [("2", "3"), ("然", "随")]),
        ("花费10点HP", "花费12点MP", [("10", "12"), ("HP", "MP")]),
        ("", "New", [("", "New")]),
        ("a b", "a\nb", [(" ", "\n")]),
    ],
)
def test_changed_words(old, new, changes):
    stretches = changed_words(old, new)
    assert [part for part in stretches if part.old != part.new] == changes
    assert ["".join(side) for side in zip(*stretches, strict=True)] == [old, new]


def test_a_card_that_anothers_value_lays_out_anew_is_told_so(project):
    deck = "name,cost,text\nTea,2,Sell it.\nIdol,%s,Win.\n"
    project.write("d.csv", deck % "3")
    project.run("printed", "d.csv")
    project.write("d.csv", deck % "1200 gold coins")
    reason = "redrawn by a change outside this card, such as a layout, a picture or another card's value"
    assert project.run("diff", "d.csv").out.count(reason) == 1


def test_reprints_come_first_and_unprinted_edits_are_summed_up(demo):
    demo.cards += [{"name": f"Card {number}", "cost": 1, "text": "Wait."} for number in range(40)]
    demo.run("printed")
    for card in demo.cards:
        card |= {"artist": "Ann", "status": "done", "batch": 2}
    demo.cards[-1]["cost"] = 5
    lines = demo.run("diff").out.splitlines()
    assert "Card 39: print 1" in lines[3]
    assert lines[4:8] == [
        "           cost: [-1-]{+5+}",
        "",
        "Edits that need no reprint, on 42 cards",
        "  artist: Spark, Undertow, Thicket and 39 more",
    ]
    assert len(lines) < 20
    changed = demo.run("diff", "--json").json["changed"]
    assert [len(card["fields"]) for card in changed] == [3] * 42 + [4]
