"""Rows are told from cards by their shape: in a lone file, and in a game that asks for it."""

import pytest

CARDS = "Rain,Everyone discards a card.,3\nFog,Nobody attacks.,2\n"
MORE = "Fox,Steal a card.,2\nOwl,Look at the top card.,1\n"
HEAD = "name,text,count\n"
FOUR = ["Rain", "Fog", "Fox", "Owl"]

LEFT_OUT = {
    "sections": (f"{HEAD}Weather,,\n{CARDS}Animals,,\n{MORE}", [2, 5], "not-a-card"),
    "dashes": (f"{HEAD}{CARDS}--- Animals ---,,\n{MORE}", [4], "not-a-card"),
    "colon": (f"{HEAD}{CARDS}Animals:,,\n{MORE}", [4], "not-a-card"),
    "capitals": (f"{HEAD}{CARDS}ANIMALS,,\n{MORE}", [4], "not-a-card"),
    "after a blank": (f"{HEAD}{CARDS},,\nAnimals,,\n{MORE}", [5], "not-a-card"),
    "remark": (f"{HEAD}{CARDS}{MORE}These four still need another test.,,\n", [6], "not-a-card"),
    "placeholders": (f"{HEAD}{CARDS},,1\n{MORE},,0\n,tbd,\n", [4, 7, 8], "not-a-card"),
    "second table": (f"{HEAD}{CARDS}\nTitle,Effect,Qty\n{MORE}", [5], "second-table"),
}


def titles(loaded):
    return [str(card.fields[loaded.deck.title_field]) for card in loaded.deck.cards]


@pytest.mark.parametrize("kind", LEFT_OUT)
def test_a_row_that_is_no_card_is_left_out_and_named(load, kind):
    text, lines, _ = LEFT_OUT[kind]
    for loaded in (
        load("deck.csv", text),
        load("game.yaml", "components: {d: {cards: deck.csv, rows: cards}}"),
    ):
        assert (titles(loaded), loaded.deck.count, loaded.codes) == (FOUR, 8, [])
        assert [row.line for row in loaded.deck.left_out] == lines
        assert [found.line for found in loaded.report if found.code == "title-rows"] == lines[:1]


@pytest.mark.parametrize("kind", sorted(LEFT_OUT.keys() - {"second table"}))
def test_a_game_keeps_every_row_and_is_warned_unless_it_says_so(load, kind):
    text, lines, code = LEFT_OUT[kind]
    assert len(load("deck.csv", text, rows="all").cards) == 4 + len(lines)
    silent = load("game.yaml", "components: {d: {cards: deck.csv}}")
    stated = load("game.yaml", "components: {d: {cards: deck.csv, rows: all}}")
    assert (silent.cards, len(stated.cards)) == (stated.cards, 4 + len(lines))
    assert (silent.codes, stated.codes) == ([code], [])


@pytest.mark.parametrize(
    "rows",
    [
        f"Copper,,\nSilver,,\n{CARDS}Gold,,\n{MORE}",
        f"{CARDS}Blank,,\n{MORE}",
        f"Copper,,\n{CARDS}{MORE}Gold,,\n",
        f"{CARDS},Discard your whole hand.,\n{MORE}",
        f"{CARDS},,12\n{MORE}",
        f"{CARDS},7,\n{MORE}",
    ],
)
def test_a_sparse_card_is_kept(load, rows):
    assert len(load("deck.csv", HEAD + rows).cards) == rows.count("\n")


def test_each_table_is_read_under_its_own_headings(load):
    text = "Mazo,Nombre del Ave,Tamaño\nAves,Garza Real,Grande\nAves,Mirlo,Chico\n"
    text += "Mazo,Nombre del Pez,Río\nPeces,Trucha,Ebro\nPeces,Carpa,Tajo\n"
    loaded = load("deck.csv", text)
    assert titles(loaded) == ["Garza Real", "Mirlo", "Trucha", "Carpa"]
    assert [(fields.get("tamaño"), fields.get("río")) for *_, fields in loaded.cards[1:3]] == [
        ("Chico", None),
        (None, "Ebro"),
    ]


def test_a_game_is_warned_of_a_second_table(load, project):
    project.write("deck.csv", "name,cost,text\nA,1,Hi\n\ntoken,value,\nGold,5,\n")
    loaded = load("game.yaml", "components: {d: {cards: deck.csv}}")
    assert ([(found.code, found.line) for found in loaded.report], len(loaded.cards)) == (
        [("second-table", 4)],
        3,
    )


@pytest.mark.parametrize(
    "headings",
    [
        ",Gives,,Needs,,\nName,Wood,Clay,Wood,Clay,Text\n",
        "Name,Gives,,Needs,,Text\n,Wood,Clay,Wood,Clay,\n",
        "Name,Gives,,Needs,,Text\nName,Wood,Clay,Wood,Clay,Text\n",
    ],
)
def test_two_rows_of_headings_are_joined(load, headings):
    loaded = load("deck.csv", f"{headings}Kiln,1,2,3,4,Bake.\nSaw,4,3,2,1,Cut.\n")
    assert [*loaded.deck.headings.values()] == [
        *("Name", "Gives Wood", "Gives Clay", "Needs Wood", "Needs Clay", "Text")
    ]
    assert (titles(loaded), loaded.codes) == (["Kiln", "Saw"], [])


@pytest.mark.parametrize("text", ["name,cost,power\nNamn,Kostnad,Styrka\n", "name,hp,cost\n称号,生命,花销\n"])
def test_translated_headings_are_left_out_of_a_lone_file(load, text):
    assert titles(load("deck.csv", f"{text}A,1,2\nB,2,3\n")) == ["A", "B"]
    assert load("game.yaml", "components: {d: {cards: deck.csv}}").codes == ["headings"]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("name,cost,text\nA,1,Go\nB,2,Run\n\nJoker,any,Wild\nC,3,Hop\nD,4,Skip\n", ["second-table"]),
        ("name,Deutsch,Español\ndog,Hund,perro\nname,Name,nombre\nhouse,Haus,casa\n", []),
        ("name,cost,text\nA,1,Deal three damage.\n,,Lose a turn\nB,2,Block one attack.\n", []),
        ("名称,效果\n火球,造成一点伤害。\n,摸两张牌\n护盾,抵挡一次攻击。\n", []),
        ("prompt,pick\nWhy?,1\nBees?,1\nA hug.,\nMy secret is:,\nCheese.,\n", []),
    ],
)
def test_a_card_that_is_like_a_heading_or_a_placeholder_is_kept(load, text, codes):
    loaded = load("deck.csv", text)
    assert (len(loaded.cards), loaded.codes) == (len(text.replace("\n\n", "\n").splitlines()) - 1, codes)


@pytest.mark.parametrize("upper", [",Cost,,Reward,", "Card,Cost,Cost,Reward,Reward"])
def test_groups_are_joined_to_headings_that_do_not_repeat(load, upper):
    loaded = load("deck.csv", f"{upper}\nName,Wood,Stone,Gold,Points\nHut,2,1,0,1\nMill,3,0,2,0\n")
    assert [*loaded.deck.headings.values()] == [
        "Name",
        "Cost Wood",
        "Cost Stone",
        "Reward Gold",
        "Reward Points",
    ]


def test_a_later_table_without_copies_is_warned_of(load):
    assert load("deck.csv", f"{HEAD}{CARDS}\nName,Text,Kpl\n{MORE}").codes == ["count-column"]


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        (
            "Nombre,Texto\nAraña,Roba una carta.\nNiño,¡Corre!\n"
            "Espada,Haz daño.\nDragón,Gana.\nRey,Pierde.\n",
            "cp1252",
        ),
        (
            "name,text\n" + "Fireball,Deal three damage to any target.\n" * 200 + "火球术,造成三点伤害\n",
            "gbk",
        ),
    ],
    ids=["spanish", "one row in Chinese"],
)
def test_text_is_read_rightly_or_gets_a_warning(load, text, codec):
    loaded = load("deck.csv", text.encode(codec))
    assert (
        titles(loaded) == [line.split(",")[0] for line in text.splitlines()[1:]] or "encoding" in loaded.codes
    )
