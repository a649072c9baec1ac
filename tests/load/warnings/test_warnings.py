"""Files that can be read, but not as they were meant, and their look-alikes that are sound."""

import pytest

DECK = "name,count,text\nGold,5,Gain gold\nImp,2,Bite\n"


def warnings(loaded):
    assert loaded.report.ok, loaded.said
    return [(found.code, found.line) for found in loaded.report if found.severity == "warning"]


@pytest.fixture
def game(project, load):
    def with_cards(name, content, top="", more=""):
        project.write(name, content)
        return load("game.yaml", f"{top}components:\n  deck: {{cards: {name}{more}}}\n")

    return with_cards


@pytest.mark.parametrize(
    ("text", "code", "line", "said"),
    [
        ("name,cost,text\nSpark,Deal 2\nWall,1,Block\nImp,2,Bite\n", "short-row", 2, "has 2 cells, not 3"),
        ("name\tcost\ttext\nA\t1\tDeal 2.\nThen draw.\nB\t1\tBlock\n", "short-row", 3, "double quotes"),
        ("name,text\nA,Deal 2.\nThen draw.\nB,Block\n", "short-row", 3, "has 1 cell, not 2"),
        ("name,cost,text\nA,1,x\nB,2,y\nC,1\nD,2\nE,Deal 2\n", "short-row", 6, '"E"'),
        ("name,text,notes\nA,Draw 2, then pass\nB,Block,rare\n", "split-text", 2, 'rest of "Draw 2"'),
        ('name;text;notes\nA;"x;\ny";\nB;Wait; hope\n', "split-text", 4, "row 3, column C"),
        ("name,cost\nA,#REF!\n", "formula", 2, "column B"),
        ("name,cost\nA,#N/A\n", "formula", 2, "mend the formula"),
        ("name,cost\nA,=B2+1\n", "formula", 2, "type its result"),
        ("name,cost\nA,=SUM(B:B)\n", "formula", 2, "type its result"),
        ("name\nA\nCaf\ufffd\nTh\ufffd\n", "encoding", 3, "1 more line"),
        ("name\nItâ€™s\n", "encoding", 2, 'garbled "’"'),
        ("name\nCafÃ©\n", "encoding", 2, 'garbled "é"'),
        (f"name\n{'火球'.encode().decode('latin-1')}\n", "encoding", 2, 'garbled "火球"'),
        ("name,cuont\nA,5\n", "count-column", 1, 'call it "count"'),
        ("name,Qty (4 players)\nA,5\nB,2\n", "count-column", 1, "2 cards are printed once"),
    ],
)
def test_a_mistake_in_a_table_is_placed(load, text, code, line, said):
    loaded = load("deck.csv", text)
    assert warnings(loaded) == [(code, line)]
    assert said in loaded.said


@pytest.mark.parametrize(
    "text",
    [
        "name,text,notes\nA,x\nB,y\nC,z,rare\n",
        "name,text,\nA,x\nB,y,\nC,z,\n",
        "name, text, notes\nA, Draw, x\nB,Block,y\n",
        "name,text,notes\nA, Draw, x\nB, Block, y\n",
        "name,cost,text\nA,1, Draw\nB, 2,Block\nC,3,x\n",
        'name,text,notes\nA,"Draw 2, then pass",x\nB, "Wait, hope",y\n',
        "name,text\n#1,=\n#ff0000,= 2 gold\n=3,=X+1\n",
        "name\n«\xa0Un café\xa0»\n“IRMÃ”\n„též“\nNÃO\n2×½\nâme\nÅland\n",
        "name,county,amount,金币数量\nA,Kent,300,2\n",
        "name,count,copies\nA,1,3\n",
        "name,cost\nA,1\nSum,4\nTotal War,9\nSummon,14\nTotal Recall,3\n",
        "name,value\nJoker,\n,1\n,2\n,3\n",
        "value,count\n1,1\n2,1\n3,2\n",
        "name,cost,text\nWild,any,Copy a card\nA,1,x\nB,2,y\n",
        "name,cost,power\n火球,X,X\nA,1,1\nB,2,2\n",
    ],
)
def test_a_sound_table_gets_no_warning_and_keeps_its_rows(load, text):
    loaded = load("deck.csv", text)
    assert (warnings(loaded), len(loaded.cards)) == ([], text.count("\n") - 1)


@pytest.mark.parametrize(
    "heading", ["# of copies", "No. of cards", "数量（张）", "Copies in deck", "卡牌数量"]
)
def test_a_longer_name_for_the_copies_is_read(game, heading):
    assert game("a.csv", f"name,{heading}\nGold,5\n").cards == [("Gold", 5, {"name": "Gold"})]


@pytest.mark.parametrize(
    "total",
    ["Total cards,7,", "共计,7,", "小计：,7,", ",7,", "Total spells,7,", "Total,7", "Total: 7", "合计,7张,"],
)
@pytest.mark.parametrize("after", ["", "Elf,1,Hide\n"])
def test_a_total_is_left_out(load, total, after):
    loaded = load("deck.csv", f"{DECK}{total}\n{after}")
    if total == "Total: 7" and after:  # it may be a card's name, but its row is short
        assert warnings(loaded) == [("short-row", 4)]
    else:
        assert (warnings(loaded), loaded.deck.count) == ([("total-row", 4)], 7 + bool(after))


def test_each_section_may_have_its_sum(load):
    loaded = load("deck.csv", DECK + ",7,\nElf,,Hide\nOrc,2,Hit\nOgre,2,Eat\n,5,\n,12,\n")
    assert (loaded.deck.count, [line for _, line in warnings(loaded)]) == (12, [4, 8, 9])


def test_a_second_row_of_usual_headings_is_left_out(load):
    loaded = load("deck.csv", DECK.replace("\n", "\n名称,数量,效果\n", 1))
    assert (warnings(loaded), loaded.deck.count) == ([("headings", 2)], 7)


BOTH = "languages: [zh, en]\n"


@pytest.mark.parametrize(
    "headings",
    [
        "text,text_en",
        "text,Text (EN)",
        "text,text。en",
        "text,text（en）",
        "text-zh,text. en",
        "text.zh,text en",
    ],
)
def test_a_plain_spelling_of_a_language_is_a_translation(game, headings):
    loaded = game("a.csv", f"id,{headings}\na,火,Fire\n", BOTH)
    assert (loaded.cards, warnings(loaded)) == ([("a", 1, {"text": {"zh": "火", "en": "Fire"}})], [])


@pytest.mark.parametrize(
    "heading",
    ["text.eng", "text (English)", "English text", "en_text", "text.em", "英文效果", "txet_en", "text_zh"],
)
def test_a_heading_that_nearly_names_a_language_is_warned_of(game, heading):
    loaded = game("a.csv", f"id,text,{heading}\na,火,Fire\n", BOTH)
    assert warnings(loaded) == [("language", 1)]
    assert f'"{heading}" is a field of its own' in loaded.said


def test_a_language_in_a_yaml_key_is_warned_of(game):
    loaded = game("a.yaml", "- name: 火\n  name_en: Fire\n", BOTH)
    assert warnings(loaded) == [("language", 2)]
    assert '"en: ..." under "name:"' in loaded.said


@pytest.mark.parametrize(
    ("top", "headings"), [("", "name,name_en"), (BOTH, "tok,token"), (BOTH, "size,size.x")]
)
def test_other_headings_stay_fields(game, top, headings):
    loaded = game("a.csv", f"id,{headings}\na,x,y\n", top)
    assert (warnings(loaded), loaded.deck.field_names) == ([], headings.split(","))


@pytest.mark.parametrize(
    ("text", "code", "lines"),
    [
        ("- {name: A, count: 2}\n- {name: B, copies: 4}\n", "count-column", [2]),
        ("- {name: A}\n- {name: B, Qty: 4}\n", "count-column", [2]),
        (
            "- {name: A, Text: x}\n- {name: B, Text: x}\n- {name: C, text: x}\n- {name: D, text: x}\n",
            "rare-field",
            [1],
        ),
        ("- {name: A, text: x}\n- {name: B, text: x}\n- {name: C, Text: x}\n", "rare-field", [3]),
        ("- name: A\n- text: x\n- name: B\n  text: y\n", "split-card", [2]),
        ("- name: A\n  cost: 1\n- text: x\n  type: y\n", "split-card", [3]),
        ("- name: A\n- text: x\n- name: B\n- text: y\n", "split-card", [2, 4]),
        ("- name: A\n  text: Itâ€™s\n", "encoding", [2]),
        ("- {name: A, count: 2, copies: 4}\n- {name: B, copies: 1}\n", "", []),
        ("- {name: A, copies: the last spell}\n", "", []),
        ("- {name: A, x: 1, X: 2}\n- {name: B, x: 1}\n", "", []),
        ("- name: A\n- name: B\n  text: y\n- front_layout: default\n", "", []),
    ],
)
def test_mistakes_in_a_list_of_cards(game, text, code, lines):
    assert warnings(game("a.yaml", text)) == [(code, line) for line in lines]


def test_naming_the_count_column_settles_it(game):
    assert warnings(game("a.yaml", "- {name: B, copies: 4}\n", more=", count_column: none")) == []


def test_a_count_on_a_component_is_shown_where_to_go(game):
    error = game("a.csv", DECK, more=", count: 3").error
    assert (error.code, error.line) == ("unknown-key", 2)
    assert "on each card" in error.hint
    assert "rules:" in error.hint


@pytest.mark.parametrize("heading", ["@count", "item-count", "Quantità", "Количество", "수량", "Ilość"])
def test_other_tools_and_languages_names_for_the_copies_are_read(game, heading):
    loaded = game("a.csv", f"name,{heading}\nGold,5\n")
    assert (loaded.cards, loaded.deck.values(loaded.deck.cards[0])[heading]) == (
        [("Gold", 5, {"name": "Gold"})],
        5,
    )
    assert game("a.csv", f"name,{heading}\nGold,lots\n").cards[0][1] == 1


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('name,text\nA,"Run!\nB,Draw\nC,Move 6"\nD,x\n', [("stray-quote", 2)]),
        ('name;text;cost\nZ;x;0\nA;"Run!;1\nB;Move 6";2\n', [("stray-quote", 3)]),
        ('name,text\nA,"Draw 1.\nThen, pass."\nB,"One\nTwo"\n', []),
        ('name,cost,text\nA,1,"Gain\n1,000 gold"\n', []),
        ("name,cost,text\nA,1,Hi\n\nWild,any,Copy a card.\nB,2,Ho\n", []),
        ("name,cost,text\nA,1,Hi\n\nBolt,X,Burn\nB,2,Ho\n", []),
        ("name,type\nA,Beast\nB,beast\nC,Beast\n", [("rare-value", 3)]),
        ("name,type\nA,Fire spell\nB,fire-spell\n", [("rare-value", 3)]),
        ("name,type\nA,spell\nB,spell.\nC,ｓｐｅｌｌ\n", [("rare-value", 3)]),
        ("name,type,rare\nOrc,R,yes\norc,r,Yes\n", []),
    ],
)
def test_rows_that_may_not_be_as_meant(load, text, found):
    assert warnings(load("deck.csv", text)) == found


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- name: A\n  text: [Tap]\n", [2]),
        ("- name: A\n  text:\n    en: [Tap]\n    zh: 横置\n", [3]),
        ("- {name: A, does: Draw one}\n- {name: B, does: Lose one}\n- {name: C, does: [Tap]}\n", [3]),
        ("- {name: A, tags: [fire]}\n- {name: B, tags: ice}\n- {name: C, tags: ice}\n", []),
        ("- name: A\n  text:\n    - Tap\n", []),
        ("- {name: A, text: [Tap]}\n- {name: B, text: [Draw, Pass]}\n", []),
        ('- name: A\n  text: "Run!\n- name: B\n  text: Move 6"\n', [2]),
        ('- name: A\n  text: "Choose\n    one: draw"\n', []),
    ],
)
def test_yaml_that_swallows_brackets_or_cards(load, text, lines):
    assert warnings(load("a.yaml", text)) == [("yaml", line) for line in lines]


@pytest.mark.parametrize("quote", "\"'")
def test_an_unclosed_quote_is_placed_where_it_opens(load, quote):
    text = '- name: A\n  text: "Run\n- name: B\n  cost: 1\n- name: C\n  text: "Hide"\n'
    error = load("a.yaml", text.replace('"', quote)).error
    assert (error.line, error.hint) == (2, "a quote on this line is never closed")


def test_many_warnings_of_one_kind_are_summed_up(load):
    rows = "".join(f"c{index},#REF!,{'formula' * (index < 10)}\n" for index in range(50))
    loaded = load("deck.csv", f"name,cost,ignore_warnings\n{rows}")
    assert [line for _, line in warnings(loaded)] == [12, 13, 14, 15, 16, 17]
    assert "34 more warnings of this kind" in loaded.said


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "name.en,name.it\nFire,Fuoco\n"), ("a.yaml", "- name: {en: Fire, it: Fuoco}")],
)
def test_a_lone_file_may_use_any_language(load, name, text):
    assert load(name, text).cards == [("Fire", 1, {"name": {"en": "Fire", "it": "Fuoco"}})]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("name.en,name.de,flavour,art\nFire,Feuer,It burns so bright.,a b.png\n", "translation"),
        ("name,name_de\nFire,Feuer\n", "language"),
    ],
)
def test_text_that_stays_in_one_language_is_noted(load, text, code):
    assert [(found.severity, found.code) for found in load("a.csv", text).report] == [("note", code)]


def test_a_field_with_a_column_for_just_one_language_is_told_which_to_add(load):
    [found] = load("a.csv", "name.en,name.de,flavour.en\nFire,Feuer,Hot.\n").report
    assert found.hint == 'to translate it, give it the columns "flavour.en" and "flavour.de"'
